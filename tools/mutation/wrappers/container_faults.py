"""Faults of readers and writers of streams and files."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import hurray_ref as hr
from conformance.runner.function_port import Answer
from conformance.suite import Json
from tools.mutation.wrappers.wrapper import Wrapper

# Changes a list of tensors and metadata. None means that it does not apply.
Change = Callable[[Json], Json | None]

_STREAMS, _FILES = ("stream.read", "stream.write", "stream.pipe"), ("file.read", "file.write", "file.copy")
_CONTENT_RULES = (
    *("per_channel_affine.scales_usable", "per_channel_affine.zero_points_in_range", "tensor.e8m0_not_nan"),
    *("coo.coordinates_in_bounds", "csr.coordinates_in_bounds", "csc.pointers_ordered", "csf.coordinates_in_bounds"),
    "block_paged.pages_in_pool",
)


def _changing(change: Change, request: Json, right: Answer) -> Json:
    """On the way into a writer, or on the way out of a reader."""
    if request["op"].endswith(".write"):
        return right(request if (changed := change(request)) is None else request | changed)
    reply = right(request)
    if "ok" not in reply:
        return reply
    if request["op"] != "file.copy":
        return reply if (changed := change(reply["ok"])) is None else {"ok": reply["ok"] | changed}
    contents = right({"op": "file.read", "hex": Path(request["out"]).read_bytes().hex()})["ok"]
    if changed := change(contents):
        written = right({"op": "file.write", **contents, **changed})
        Path(request["out"]).write_bytes(bytes.fromhex(written.get("ok", "")))
    return reply


def _count_wraps(key: str, limit: int, contents: Json) -> Json | None:
    listed = contents[key]
    return {key: listed[: len(listed) % limit]} if len(listed) >= limit else None


def _members_wrap(contents: Json) -> Json | None:
    head, *others = contents["tensors"] or [{"descriptor": {"layout": {}}}]
    layout = head["descriptor"]["layout"]
    if int(layout.get("member_count", 0)) < 256:
        return None
    narrow = layout | {"member_count": str(int(layout["member_count"]) % 256)}
    return {"tensors": [head | {"descriptor": head["descriptor"] | {"layout": narrow}}, *others]}


def _each_array(change: Callable[[list[Json]], list[Json]], contents: Json) -> Json | None:
    entries = [
        entry | {"value": entry["value"] | {"elements": change(entry["value"]["elements"])}}
        if "elements" in entry["value"]
        else entry
        for entry in contents["metadata"]
    ]
    return None if entries == contents["metadata"] else {"metadata": entries}


def _wrapped(limit: int, elements: list[Json]) -> list[Json]:
    return elements[: len(elements) % limit]


def _without_marks(elements: list[Json]) -> list[Json]:
    return [
        own | {"value": own["value"].removeprefix("\ufeff")} if own["value_tag"] == "1" else own for own in elements
    ]


def _chunk_lost(size: int, is_first: bool, contents: Json) -> Json | None:
    """The first buffer of a tensor, or else the later ones."""
    tensors = [
        tensor
        | {
            "buffers": [
                own[: 2 * size].ljust(len(own), "0") if (at == 0) == is_first else own
                for at, own in enumerate(tensor["buffers"])
            ]
        }
        for tensor in contents["tensors"]
    ]
    return None if tensors == contents["tensors"] else {"tensors": tensors}


def _out_cut(size: int, request: Json, right: Answer) -> Json:
    reply, out = right(request), Path(request["out"])
    if "ok" in reply and (length := out.stat().st_size) > size:
        out.write_bytes(out.read_bytes()[:size].ljust(length, b"\0"))
    return reply


def _refusing(is_beyond: Callable[[hr.File, Json], bool], request: Json, right: Answer) -> Json:
    reply = right(request)
    if "ok" not in reply:
        return reply
    file = hr.open(request["path"]) if "path" in request else hr.File(bytes.fromhex(request["hex"]))
    return {"error": "truncated"} if is_beyond(file, request) else reply


def _metadata_beyond(size: int, file: hr.File, request: Json) -> bool:
    return file.structure.trailer.metadata_length > size


def _entry_beyond(limit: int, file: hr.File, request: Json) -> bool:
    return file.structure.index.listed_names.index(request["name"].encode()) >= limit


def _places(file: hr.File, name: str) -> dict[str, int]:
    """The highest of each kind of number that reading one tensor takes."""
    index, trailer, descriptor = file.structure.index, file.structure.trailer, file[name].descriptor
    location, size = (
        index.locations[index.row_of[name.encode()]],
        max((own.byte_size for own in descriptor.buffers), default=0),
    )
    strides = [abs(stride) for stride in getattr(descriptor.layout, "strides", [0])]
    reach = sum(stride * (length - 1) for stride, length in zip(strides, descriptor.static_shape, strict=False))
    return {
        "index-offset": trailer.index_offset,
        "metadata-offset": trailer.metadata_offset,
        "descriptor-offset": int(location["descriptor_offset"]),
        "data-offset": int(location["data_offset"]),
        "data-length": int(location["data_length"]),
        "buffer-size": size,
        "byte-offset": descriptor.byte_offset,
        "stride": max(strides),
        "address": reach,
        "bit-position": 8 * size if descriptor.element_bits < 8 else 0,
        "pool": size if isinstance(descriptor.layout, hr.BlockPaged) else 0,
    }


def _number_beyond(kind: str, limit: int, file: hr.File, request: Json) -> bool:
    return _places(file, request["name"])[kind] >= limit


class _Trusting(io.RawIOBase):
    """Takes one read for a full one, where the size asked for is in a range."""

    def __init__(self, pipe: Any, sizes: range) -> None:
        self.pipe, self.sizes = pipe, sizes

    def read(self, size: int = -1) -> bytes:
        part: bytes = self.pipe.read(size)
        return part.ljust(size, b"\0") if part and size in self.sizes else part


def _one_read(sizes: range, request: Json, right: Answer) -> Json:
    copy = io.BytesIO()
    with Path(request["path"]).open("rb", buffering=0) as pipe:
        try:
            source: Any = _Trusting(pipe, sizes)
            hr.write_stream(copy, hr.read_stream(source))
        except hr.HurrayError as error:
            return {"error": error.code}
    return right({"op": "stream.read", "hex": copy.getvalue().hex()})


def _unchecked(rule: str, request: Json, right: Answer) -> Json:
    """No vector looks at what a port says of input that it should have refused."""
    reply = right(request)
    return {"ok": {}} if reply.get("rule") == rule else reply


def wrappers() -> Iterator[Wrapper]:
    for operation in (*_STREAMS, *_FILES):
        changes: list[tuple[str, str, Change]] = [
            ("narrow-index", "tensors-256", partial(_count_wraps, "tensors", 256)),
            ("narrow-index", "members-256", _members_wrap),
            *(
                ("chunk-crossed", f"first-{size}", partial(_chunk_lost, size, True))
                for size in (4096, 8192, 65536, 1 << 20)
            ),
            *(("chunk-crossed", f"later-{size}", partial(_chunk_lost, size, False)) for size in (4096, 8192, 65536)),
        ]
        if operation in _FILES:
            changes.append(("mark-dropped", "", partial(_each_array, _without_marks)))
            for limit in (256,) if operation == "file.copy" else (256, 65536):
                changes.append(("narrow-index", f"entries-{limit}", partial(_count_wraps, "metadata", limit)))
                changes.append(("narrow-index", f"array-{limit}", partial(_each_array, partial(_wrapped, limit))))
        yield from (Wrapper(kind, variant, operation, partial(_changing, change)) for kind, variant, change in changes)
    for operation, powers in {
        "file.read": (12, 16, 20, 23),
        "file.copy": (12, 16, 20),
        "file.fetch": (12, 20, 24),
    }.items():
        for size in (1 << power for power in powers):
            yield Wrapper(
                "fixed-metadata-read", str(size), operation, partial(_refusing, partial(_metadata_beyond, size))
            )
    for size in (4096, 65536, 1 << 20, 1 << 24):
        yield Wrapper("chunk-crossed", str(size), "file.fetch", partial(_out_cut, size))
    for limit in (256, 65536):
        yield Wrapper(
            "narrow-index", f"tensors-{limit}", "file.fetch", partial(_refusing, partial(_entry_beyond, limit))
        )
    kinds = ("index-offset", "metadata-offset", "descriptor-offset", "data-offset", "data-length", "buffer-size")
    for kind in (*kinds, "byte-offset", "stride", "address", "bit-position", "pool"):
        for power in (31, 32):
            yield Wrapper(
                "32-bits",
                f"{kind}-{power}",
                "file.fetch",
                partial(_refusing, partial(_number_beyond, kind, 1 << power)),
            )
    for sizes in (range(2, 11), range(11, 200), range(200, 4096), range(4096, 65536), range(65536, 1 << 32)):
        yield Wrapper("one-read", f"from-{sizes.start}", "stream.pipe", partial(_one_read, sizes))
    for operation in ("stream.read", "file.read", "stream.pipe", "file.fetch"):
        yield from (
            Wrapper("contents-unchecked", rule, operation, partial(_unchecked, rule)) for rule in _CONTENT_RULES
        )
