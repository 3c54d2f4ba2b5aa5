"""The operations on streams and files that travel in hex."""

import io
from collections.abc import Iterator
from typing import BinaryIO

import hurray_ref as hr
from hurray_ref._generated.rules import RULES
from hurray_ref.adapter.tensors import Json, Operations, data_of, listed
from hurray_ref.containers.file_reader import Rows
from hurray_ref.containers.validation import tensor_faults
from hurray_ref.tensors.composite import bind, in_write_order


def _merge(request: Json) -> str:
    (composite,) = hr.read_stream(io.BytesIO(data_of(request)))
    return listed(composite, "elements", request).hex()


def _spelled(tensor: hr.Tensor) -> Json:
    return {"descriptor": tensor.descriptor.to_json(), "buffers": [buffer.hex() for buffer in tensor.buffers]}


def stream_contents(file: BinaryIO) -> Json:
    tensors: list[Json] = []
    for tensor in hr.read_stream(file):
        tensor.validate()
        tensors += map(_spelled, in_write_order(tensor))
    return {"tensors": tensors}


def _named(name: str, tensor: hr.Tensor) -> Iterator[Json]:
    if not isinstance(tensor, hr.Composite):
        yield {"name": name, **_spelled(tensor)}
        return
    yield {"name": name, **_spelled(tensor), "members": list(tensor.member_names or ())}
    for member in zip(tensor.member_names or (), tensor.members, strict=True):
        yield from _named(*member)


def _file_contents(request: Json) -> Json:
    file = hr.File(data_of(request))
    metadata = file.structure.read_metadata()
    for fault in tensor_faults(Rows(file.structure, allow_private=False)):
        if not (fault.rule and RULES[fault.rule].tolerated):
            raise fault
    return {
        "tensors": [part for name, tensor in file.items() for part in _named(name, tensor)],
        "metadata": [entry.to_json() for entry in metadata.entries],
    }


def _given_tensors(request: Json) -> Iterator[hr.Tensor]:
    def parts() -> Iterator[hr.Tensor | hr.TensorDescriptor]:
        for given in request["tensors"]:
            descriptor = hr.TensorDescriptor.from_json(given["descriptor"])
            yield (
                hr.Tensor(descriptor, list(map(bytes.fromhex, given["buffers"]))) if descriptor.buffers else descriptor
            )

    return bind(parts())


def _write_stream(request: Json) -> str:
    output = io.BytesIO()
    hr.write_stream(output, _given_tensors(request))
    return output.getvalue().hex()


def _write_file(request: Json) -> str:
    names = (given["name"] for given in request["tensors"])

    def with_names(tensor: hr.Tensor) -> tuple[str, hr.Tensor]:
        name = next(names)
        if not isinstance(tensor, hr.Composite):
            return name, tensor
        members = list(map(with_names, tensor.members))
        return name, hr.Composite(tensor.descriptor, [member for _, member in members], [name for name, _ in members])

    output = io.BytesIO()
    entries = map(hr.MetadataEntry._part_from_json, request["metadata"])
    with hr.FileWriter(output, {entry.key: entry.value for entry in entries}) as writer:
        for tensor in _given_tensors(request):
            writer.add(*with_names(tensor))
    return output.getvalue().hex()


OPERATIONS: Operations = {
    "composite.elements": _merge,
    "stream.read": lambda request: stream_contents(io.BytesIO(data_of(request))),
    "stream.write": _write_stream,
    "file.read": _file_contents,
    "file.write": _write_file,
}
