"""The operations on descriptors and on single tensors."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

import hurray_ref as hr
from hurray_ref._generated.violations import broken
from hurray_ref.descriptor.buffer_rules import zero_point_index
from hurray_ref.kernels.dtypes import Array, as_bits, dtype_of
from hurray_ref.layouts import writing
from hurray_ref.wire.kinds import Nested

Json = dict[str, Any]
Operations = dict[str, Callable[[Json], Any]]

_SCHEME = Nested(lambda: tuple(hr.QuantizationDescriptor.__subclasses__()), "scheme_tag")


def data_of(request: Json) -> bytes:
    return bytes.fromhex(request["hex"])


def _decoder(entry: Any) -> Callable[[Json], Json]:
    def decode(request: Json) -> Json:
        descriptor, consumed = entry.decode(data_of(request))
        return {"descriptor": descriptor.to_json(), "consumed": str(consumed)}

    return decode


def _descriptor(request: Json) -> hr.TensorDescriptor:
    return hr.TensorDescriptor.decode(data_of(request))[0]


def _encode_scheme(request: Json) -> str:
    scheme: hr.Scheme = _SCHEME.class_of(request["descriptor"]).from_json(request["descriptor"])
    return scheme.encode().hex()


def _lengths(request: Json) -> list[int] | None:
    return list(map(int, request["lengths"])) if "lengths" in request else None


def _bits(array: Array, descriptor: hr.TensorDescriptor) -> Array:
    return as_bits(array, descriptor.element_bits)


def _elements(tensor: hr.Tensor, lengths: list[int] | None) -> Array:
    read = tensor.codes if isinstance(tensor, hr.QuantizedTensor) else tensor.to_numpy
    return _bits(read(lengths=lengths), tensor.descriptor)


@np.errstate(invalid="ignore")
def _values(tensor: hr.Tensor, lengths: list[int] | None) -> Array:
    read = tensor.dequantize if isinstance(tensor, hr.QuantizedTensor) else tensor.to_numpy
    return read(lengths=lengths).astype(np.float32, copy=False)


def listed(tensor: hr.Tensor, want: str, request: Json) -> memoryview:
    """The bytes of a tensor's "elements" or "values", once its buffers are checked."""
    tensor.validate()
    array = {"elements": _elements, "values": _values}[want](tensor, _lengths(request))
    return array.ravel().view(np.uint8).data


def _lister(want: str) -> Callable[[Json], str]:
    def answer(request: Json) -> str:
        tensor = hr.Tensor(_descriptor(request), list(map(bytes.fromhex, request["buffers"])))
        return listed(tensor, want, request).hex()

    return answer


def _pack(request: Json) -> list[str]:
    descriptor, given = _descriptor(request), bytes.fromhex(request["elements"])
    dtype, shape, scheme = dtype_of(descriptor), descriptor.static_shape, descriptor.quantization
    if len(given) != math.prod(shape) * dtype.itemsize:
        raise broken("tensor.buffers_present", f"{len(given)} bytes of elements for the shape {list(shape)}")
    elements = as_bits(np.frombuffer(given, dtype).reshape(shape), descriptor.element_bits)
    if descriptor.element_bits < 8 and np.frombuffer(given, np.uint8).max(initial=0) >> descriptor.element_bits:
        raise hr.InvalidArgumentError(f"An element has more than {descriptor.element_bits} bits.")
    options: Json = {"byte_offset": descriptor.byte_offset, "lengths": _lengths(request)}
    buffers: list[Any] = writing.store(descriptor, elements, descriptor.layout, **options).buffers
    parameters: dict[int, bytes] = {}
    for index, key in (
        (getattr(scheme, "scale_buffer_index", None), "scales"),
        (zero_point_index(scheme), "zero_points"),
    ):
        if index is not None:
            parameters[index] = parameters.get(index, b"") + bytes.fromhex(request[key])
    tensor = hr.Tensor(descriptor, [*buffers, *(parameters[index] for index in sorted(parameters))])
    tensor.validate()
    return [buffer.hex() for buffer in tensor.buffers]


def _quantize(request: Json) -> Json:
    values = np.frombuffer(bytes.fromhex(request["values"]), np.float32).reshape(list(map(int, request["shape"])))
    options: Json = {key: int(request[key]) for key in ("axis", "block_size", "scale_type") if key in request}
    scheme, storage = hr.SchemeTag(int(request["scheme_tag"])), hr.ElementType(int(request["element_type"]))
    tensor = hr.quantize(values, scheme, storage=storage, symmetric=request["symmetric"], **options)
    zero_points = np.zeros(len(tensor.scales), np.int32) if tensor.zero_points is None else tensor.zero_points
    return {
        "elements": _elements(tensor, None).tobytes().hex(),
        "scales": tensor.scales.tobytes().hex(),
        "zero_points": "" if request["symmetric"] else zero_points.tobytes().hex(),
    }


OPERATIONS: Operations = {
    "quant.decode": _decoder(hr.QuantizationDescriptor),
    "quant.encode": _encode_scheme,
    "tensor.decode": _decoder(hr.TensorDescriptor),
    "tensor.encode": lambda request: hr.TensorDescriptor.from_json(request["descriptor"]).encode().hex(),
    "tensor.buffer_size": lambda request: str(_descriptor(request).min_data_size),
    "tensor.elements": _lister("elements"),
    "tensor.values": _lister("values"),
    "tensor.pack": _pack,
    "tensor.quantize": _quantize,
}
