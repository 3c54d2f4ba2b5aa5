"""The operations on paths and pipes."""

from functools import lru_cache
from pathlib import Path

import hurray_ref as hr
from hurray_ref.adapter.containers import stream_contents
from hurray_ref.adapter.tensors import Json, Operations, listed


@lru_cache(maxsize=1)
def _opened(path: str, *version: int) -> hr.File:
    """A check fetches every tensor of a file in turn, and its index need be read only once."""
    return hr.open(path)


def _fetch(request: Json) -> Json:
    status = Path(request["path"]).stat()
    file = _opened(request["path"], status.st_ino, status.st_size, status.st_ctime_ns)
    if request["name"] not in file:
        raise hr.InvalidArgumentError(f"The file has no tensor {request['name']!r:.80}.")
    tensor = file[request["name"]]
    Path(request["out"]).write_bytes(listed(tensor, request["want"], request))
    return {"descriptor": tensor.descriptor.to_json()}


def _copy(request: Json) -> Json:
    with hr.open(request["path"]) as file:
        metadata = {entry.key: entry.value for entry in file.structure.read_metadata().entries}
        hr.save(request["out"], dict(file.tensors()), metadata)
    return {}


def _read_pipe(request: Json) -> Json:
    with Path(request["path"]).open("rb", buffering=0) as pipe:
        return stream_contents(pipe)


OPERATIONS: Operations = {"file.fetch": _fetch, "file.copy": _copy, "stream.pipe": _read_pipe}
