"""The readings under which a port works out other addresses, sizes or numbers than the reference."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np

import hurray_ref as hr
from conformance.runner.function_port import Answer
from conformance.suite import Json
from hurray_ref.descriptor import geometry
from hurray_ref.kernels.dtypes import Array, as_bits
from hurray_ref.layouts import curves, storage
from hurray_ref.tensors import composite
from tools.mutation.lawful.lawful_port import ONE_TENSOR, Change, Readings
from tools.mutation.lawful.subjects import composite_of, descriptors_of, tensor_of, where
from tools.mutation.lawful.waiving import answer_without

_VALUES, _MERGING = ("tensor.values",), ("composite.elements",)
_SIZE_RULES = ("tensor.data_buffer_size",)


def _fields(request: Json, reply: Json) -> Json | None:
    """The descriptor, even if the reference finds its data buffer too small."""
    if "ok" in reply:
        return descriptors_of(request, reply)[0].to_json()
    if reply.get("rule") not in _SIZE_RULES:
        return None
    decoded = answer_without(_SIZE_RULES, {"op": "tensor.decode", "hex": request["hex"]})
    return decoded["ok"]["descriptor"] if "ok" in decoded else None


def _tight_six_bits(request: Json, reference: Answer) -> Json:
    fields = _fields(request, reply := reference(request))
    if not fields or int(fields["element_type"]) not in (hr.ElementType.FLOAT6_E2M3, hr.ElementType.FLOAT6_E3M2):
        return reply
    with patch.object(geometry, "packed_size", lambda count, bits: geometry.ceil_div(count * bits, 8)):
        return reference(dict(request))


def _compacted_address(bits: list[int], index: int, axis: int, rank: int) -> int:
    """An axis that has run out of bits takes no more turns."""
    return sum(
        1 << sum(min(count, level + 1 if other < axis else level) for other, count in enumerate(bits))
        for level in range(index.bit_length())
        if index >> level & 1
    )


def _compacted_morton(request: Json, reference: Answer) -> Json:
    fields = _fields(request, reply := reference(request))
    bits = list(map(int, fields["layout"].get("morton_bits", ()))) if fields else []
    if len(set(bits)) < 2:
        return reply
    address = partial(_compacted_address, bits)
    with patch.object(geometry, "morton_address", address), patch.object(curves, "morton_address", address):
        return reference(dict(request))


def _has_padded_lines(tensor: hr.TensorDescriptor) -> bool:
    return geometry.stored_shape(tensor.layout, tensor.quantization, tensor.static_shape) != tensor.shape


def _unpadded(request: Json, reference: Answer) -> Json:
    """Stated strides leave no room for padding, so it states those of the logical shape."""
    reply = reference(request)
    if "ok" not in reply or not _has_padded_lines(tensor := descriptors_of(request, reply)[0]):
        return reply
    strides = geometry.implicit_strides(hr.LayoutTag(tensor.layout.layout_tag), tensor.static_shape)
    return reference(request | {"hex": replace(tensor, layout=hr.Strided(tuple(strides))).encode().hex()})


def _computing(values_of: Callable[[hr.QuantizedTensor, Array], Array]) -> Change:
    """`values_of` gets the tensor and its codes."""

    @np.errstate(all="ignore")
    def change(request: Json, reference: Answer) -> Json:
        tensor = tensor_of(request).as_quantized()
        lengths = list(map(int, request["lengths"])) if "lengths" in request else None
        return {"ok": values_of(tensor, tensor.codes(lengths=lengths)).astype(np.float32).tobytes().hex()}

    return change


def _wide_codes(scheme: type) -> Callable[[hr.TensorDescriptor], bool]:
    return lambda tensor: (
        isinstance(tensor.quantization, scheme)
        and tensor.element_bits == 32
        and not isinstance(tensor.layout, geometry.SparseLayout)
    )


def _wrapping(tensor: hr.QuantizedTensor, codes: Array) -> Array:
    scheme: Any = tensor.scheme
    difference = (codes.astype(np.int64) - scheme.zero_point).astype(np.int32)
    return np.asarray(difference.astype(np.float32) * np.float32(scheme.scale))


def _rounded_once(tensor: hr.QuantizedTensor, codes: Array) -> Array:
    scheme: Any = tensor.scheme
    along_axis = (-1, *(1,) * (codes.ndim - scheme.axis - 1))
    zero_points = 0 if tensor.zero_points is None else tensor.zero_points.reshape(along_axis)
    return np.asarray((codes.astype(np.float64) - zero_points) * tensor.scales.reshape(along_axis))


def _as_dense_codes(tensor: hr.QuantizedTensor, codes: Array) -> Array:
    """The same codes and parameters, in a row-major tensor."""
    sparse: Any = tensor.descriptor
    scheme, count, bits = sparse.quantization, sparse.layout.buffer_count, sparse.element_bits
    data = storage.to_buffer(as_bits(codes, bits), bits)
    indices = {name: getattr(scheme, name, None) for name in ("scale_buffer_index", "zero_point_buffer_index")}
    dense = replace(
        sparse,
        layout=hr.RowMajor(),
        buffers=(replace(sparse.buffers[0], byte_size=len(data)), *sparse.buffers[count:]),
        quantization=replace(scheme, **{name: index - count + 1 for name, index in indices.items() if index}),
    )
    return hr.Tensor(dense, [data, *tensor.buffers[count:]]).as_quantized().dequantize()


def _whole_boxes(request: Json, reference: Answer) -> Json:
    with patch.object(composite, "_stored_entries", lambda member: ...):
        return reference(dict(request))


def _adds_floats(tensor: hr.TensorDescriptor) -> bool:
    is_sum = getattr(tensor.layout, "combine_op", None) == hr.CombineOp.ADD
    return is_sum and getattr(tensor.element_type, "kind", None) == "float"


@np.errstate(all="ignore")
def _corrections_first(request: Json, reference: Answer) -> Json:
    overlay: Any = composite_of(request)
    if not _adds_floats(overlay.descriptor):
        return reference(request)
    base, *corrections = overlay.members
    merged = np.array(overlay._value_of(base))
    # Adding a negative zero changes nothing, not even the sign of a zero.
    total = np.full_like(merged, -0.0)
    for member in corrections:
        starts, entries = member.descriptor.shard.shard_offset, composite._stored_entries(member)
        box = total[tuple(slice(start, start + length) for start, length in zip(starts, member.shape, strict=True))]
        box[entries] += overlay._value_of(member)[entries]
    return {"ok": (merged + total).tobytes().hex()}


READINGS: Readings = {
    "six-bit-size/accepted": (("tensor.decode", "tensor.buffer_size"), _tight_six_bits),
    "morton-holes/compacted": ((*ONE_TENSOR, "tensor.pack"), _compacted_morton),
    "partial-block-lines/unpadded": (("tensor.elements", "tensor.values"), _unpadded),
    "affine-overflow/wrapping": (_VALUES, where(_wide_codes(hr.PerTensorAffine), _computing(_wrapping))),
    "channel-precision/exact": (_VALUES, where(_wide_codes(hr.PerChannelAffine), _computing(_rounded_once))),
    "sparse-missing-entry/code_zero": (
        _VALUES,
        where(
            lambda tensor: tensor.quantization and isinstance(tensor.layout, geometry.SparseLayout),
            _computing(_as_dense_codes),
        ),
    ),
    "sparse-correction/whole_box": (_MERGING, _whole_boxes),
    "overlay-rounding/corrections_first": (_MERGING, where(_adds_floats, _corrections_first)),
}
