"""The reference behind the conformance suite's adapter protocol: `python -m hurray_ref.adapter`."""

from __future__ import annotations

import io
import json
import sys
import traceback
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import hurray_ref as hr
from hurray_ref._generated.rules import RULES
from hurray_ref.containers.validation import file_faults
from hurray_ref.kernels.dtypes import Array, as_bits, dtype_of
from hurray_ref.tensors.composite import bind, in_write_order
from hurray_ref.wire.kinds import Nested

Json = dict[str, Any]

_OTHER_FEATURES = ["statistics", "extension_types", "composites", "file_metadata"]
_SCHEME = Nested(lambda: tuple(hr.QuantizationDescriptor.__subclasses__()), "scheme_tag")


def _hello(request: Json) -> Json:
    optional = (tag for enum in (hr.ElementType, hr.LayoutTag, hr.SchemeTag) for tag in enum if tag.tier > 1)
    layouts = (tag for tag in hr.LayoutTag if tag is not hr.LayoutTag.ROW_MAJOR and tag.kind != "virtual")
    written = (f"writes_{tag.name.lower()}" for tag in layouts)
    return {
        "name": "hurray-ref",
        "version": hr.__version__,
        "profiles": ["quantization", "reader", "writer", "numerics", "streams", "files"],
        "features": [*(tag.name.lower() for tag in optional), *written, *_OTHER_FEATURES],
    }


def _data(request: Json) -> bytes:
    return bytes.fromhex(request["hex"])


def _decoder(entry: Any) -> Callable[[Json], Json]:
    def decode(request: Json) -> Json:
        descriptor, consumed = entry.decode(_data(request))
        return {"descriptor": descriptor.to_json(), "consumed": str(consumed)}

    return decode


def _descriptor(request: Json) -> hr.TensorDescriptor:
    return hr.TensorDescriptor.decode(_data(request))[0]


def _tensor(request: Json) -> tuple[hr.Tensor, list[int] | None]:
    tensor = hr.Tensor(_descriptor(request), [bytes.fromhex(buffer) for buffer in request["buffers"]])
    tensor.validate()
    return tensor, list(map(int, request["lengths"])) if "lengths" in request else None


def _hex(array: Array, descriptor: hr.TensorDescriptor) -> str:
    return as_bits(array, descriptor.element_bits).tobytes().hex()


def _elements(request: Json) -> str:
    tensor, lengths = _tensor(request)
    read = tensor.codes if isinstance(tensor, hr.QuantizedTensor) else tensor.to_numpy
    return _hex(read(lengths=lengths), tensor.descriptor)


@np.errstate(invalid="ignore")
def _values(request: Json) -> str:
    tensor, lengths = _tensor(request)
    read = tensor.dequantize if isinstance(tensor, hr.QuantizedTensor) else tensor.to_numpy
    return read(lengths=lengths).astype(np.float32).tobytes().hex()


def _pack(request: Json) -> list[str]:
    descriptor = _descriptor(request)
    elements = np.frombuffer(bytes.fromhex(request["elements"]), dtype_of(descriptor)).reshape(descriptor.static_shape)
    tensor = hr.Tensor.from_bits(elements, descriptor.element_type, descriptor.extension_type)
    return [
        buffer.hex() for buffer in tensor.with_layout(descriptor.layout, byte_offset=descriptor.byte_offset).buffers
    ]


def _quantize(request: Json) -> Json:
    values = np.frombuffer(bytes.fromhex(request["values"]), np.float32).reshape(list(map(int, request["shape"])))
    options: Json = {key: int(request[key]) for key in ("axis", "block_size", "scale_type") if key in request}
    scheme, storage = hr.SchemeTag(int(request["scheme_tag"])), hr.ElementType(int(request["element_type"]))
    tensor = hr.quantize(values, scheme, storage=storage, symmetric=request["symmetric"], **options)
    zero_points = np.zeros(len(tensor.scales), np.int32) if tensor.zero_points is None else tensor.zero_points
    return {
        "elements": _hex(tensor.codes(), tensor.descriptor),
        "scales": tensor.scales.tobytes().hex(),
        "zero_points": "" if request["symmetric"] else zero_points.tobytes().hex(),
    }


def _read_stream(request: Json) -> list[hr.Tensor]:
    tensors = list(hr.read_stream(io.BytesIO(_data(request))))
    for tensor in tensors:
        tensor.validate()
    return tensors


def _merge(request: Json) -> str:
    (composite,) = _read_stream(request)
    return _hex(composite.to_numpy(), composite.descriptor)


def _spelled(tensor: hr.Tensor) -> Json:
    return {"descriptor": tensor.descriptor.to_json(), "buffers": [buffer.hex() for buffer in tensor.buffers]}


def _stream_contents(request: Json) -> Json:
    return {"tensors": [_spelled(part) for tensor in _read_stream(request) for part in in_write_order(tensor)]}


def _named(name: str, tensor: hr.Tensor) -> Iterator[Json]:
    if not isinstance(tensor, hr.Composite):
        yield {"name": name, **_spelled(tensor)}
        return
    yield {"name": name, **_spelled(tensor), "members": list(tensor.member_names or ())}
    for member in zip(tensor.member_names or (), tensor.members, strict=True):
        yield from _named(*member)


def _file_contents(request: Json) -> Json:
    data = memoryview(_data(request))
    for fault in file_faults(data):
        if not (fault.rule and RULES[fault.rule].tolerated):
            raise fault
    file = hr.File(data)
    return {
        "tensors": [part for name, tensor in file.items() for part in _named(name, tensor)],
        "metadata": [entry.to_json() for entry in file.structure.read_metadata().entries],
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
    entries = map(hr.MetadataEntry.from_json, request["metadata"])
    with hr.FileWriter(output, {entry.key: entry.value for entry in entries}) as writer:
        for tensor in _given_tensors(request):
            writer.add(*with_names(tensor))
    return output.getvalue().hex()


OPERATIONS: dict[str, Callable[[Json], Any]] = {
    "hello": _hello,
    "quant.decode": _decoder(hr.QuantizationDescriptor),
    "quant.encode": lambda request: _SCHEME.from_json(request["descriptor"])._write().hex(),
    "tensor.decode": _decoder(hr.TensorDescriptor),
    "tensor.encode": lambda request: hr.TensorDescriptor.from_json(request["descriptor"]).encode().hex(),
    "tensor.buffer_size": lambda request: str(_descriptor(request).min_data_size),
    "tensor.elements": _elements,
    "tensor.values": _values,
    "tensor.pack": _pack,
    "tensor.quantize": _quantize,
    "composite.elements": _merge,
    "stream.read": _stream_contents,
    "stream.write": _write_stream,
    "file.read": _file_contents,
    "file.write": _write_file,
}


def answer(request: Json) -> Json:
    if request["op"] not in OPERATIONS:
        return {"unsupported": request["op"]}
    try:
        return {"ok": OPERATIONS[request["op"]](request)}
    except hr.HurrayError as error:
        return {"error": error.code, "message": str(error), "rule": error.rule}
    except Exception as error:
        return {"bug": type(error).__name__, "message": traceback.format_exc()}


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        sys.stdout.write(f"\n{json.dumps({'seq': request['seq'], **answer(request)})}\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
