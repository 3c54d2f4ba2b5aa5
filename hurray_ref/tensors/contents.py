"""The rules on what buffers hold, other than the index buffers, which their layouts check."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds

from hurray_ref._generated import (
    BlockPaged,
    ElementType,
    LayoutTag,
    Nf4,
    PerChannelAffine,
    PerTensorAffine,
    PrivateLayout,
    Scheme,
)
from hurray_ref._generated.violations import broken
from hurray_ref.descriptor import geometry
from hurray_ref.descriptor.buffer_rules import zero_point_index
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels import extremes, packing
from hurray_ref.kernels.dtypes import DTYPES, Array, bits_dtype
from hurray_ref.kernels.pieces import boxes
from hurray_ref.layouts import paged, sparse, storage
from hurray_ref.layouts.reading import read_elements, token_slots
from hurray_ref.resource_limits import limits
from hurray_ref.wire.errors import HurrayError, UnsupportedError

ZERO_POINT = DTYPES[TensorDescriptor.zero_point_type]
_PIECE = 1 << 18


def parameters(descriptor: TensorDescriptor, buffers: Sequence[memoryview]) -> tuple[Array, Array | None]:
    """A quantized tensor's scales and zero points, unchecked, as flat arrays in the format's order."""
    scheme: Any = descriptor.quantization
    if isinstance(scheme, PerTensorAffine):
        zero_points = np.array([scheme.zero_point], ZERO_POINT) if scheme.zero_point else None
        return np.array([scheme.scale], np.float32), zero_points
    count = geometry.parameter_count(descriptor.layout, scheme, descriptor.static_shape)
    scales = np.frombuffer(buffers[scheme.scale_buffer_index], DTYPES[scheme.scale_type], count)
    if (index := zero_point_index(scheme)) is None:
        return scales, None
    # In a shared buffer, the zero points follow the scales.
    offset = scales.nbytes if index == scheme.scale_buffer_index else 0
    return scales, np.frombuffer(buffers[index], ZERO_POINT, count, offset)


def _check_between(rule_id: str, shown: Array, keys: Callable[[Array], Array], lowest: int, highest: int) -> None:
    """Checks `lowest <= keys(element) <= highest`, in bounded memory."""
    if not shown.size:
        return
    for box in boxes(shown.shape, _PIECE) if shown.size > _PIECE else [(slice(0, None),) * shown.ndim]:
        part = keys(shown[box])
        if extremes.lowest(part) < lowest or extremes.highest(part) > highest:
            inside = np.unravel_index(((part < lowest) | (part > highest)).argmax(), part.shape)
            index = tuple(int(range_.start + offset) for range_, offset in zip(box, inside, strict=True))
            raise broken(rule_id, f"{shown[index]} at index {index[0] if len(index) == 1 else list(index)}")


def check_e8m0(codes: Array) -> None:
    # A broadcast axis repeats its elements, so one of them will do.
    codes = np.atleast_1d(codes[(*(slice(None if stride else 1) for stride in codes.strides), ...)])
    # Other strides may repeat them too.
    start, stop = byte_bounds(codes)
    limits.check_dense(codes.size, stop - start)
    _check_between("tensor.e8m0_not_nan", codes, np.asarray, 0x00, 0xFE)
    _check_between("tensor.e8m0_not_zero", codes, np.asarray, 0x01, 0xFF)


def _finite_bits(scale_type: ElementType) -> tuple[Any, int]:
    """The mask of a float's magnitude, and the largest magnitude that is finite, as bits."""
    unsigned = bits_dtype(scale_type.bits)
    return unsigned.type((1 << scale_type.bits - 1) - 1), int(np.array(np.inf, DTYPES[scale_type]).view(unsigned)) - 1


def check_parameters(scheme: Scheme, storage_type: ElementType, scales: Array, zero_points: Array | None) -> None:
    if isinstance(scheme, PerTensorAffine):
        return
    if scheme.scale_type is ElementType.FLOAT8_E8M0:
        return check_e8m0(scales.view(np.uint8))
    rule_id = f"{scheme.scheme_tag.name.lower()}.scales_usable"
    mask, largest = _finite_bits(scheme.scale_type)
    if isinstance(scheme, Nf4):
        # Adding 0 turns -0 into +0, and leaves every other negative number above `largest`.
        with np.errstate(invalid="ignore"):
            _check_between(rule_id, scales, lambda part: (part + np.float32(0)).view(mask.dtype), 0, largest)
    else:
        _check_between(rule_id, scales, lambda part: part.view(mask.dtype) & mask, 1, largest)
    if isinstance(scheme, PerChannelAffine) and zero_points is not None:
        lowest, highest = geometry.integer_range(storage_type)
        _check_between("per_channel_affine.zero_points_in_range", zero_points, np.asarray, lowest, highest)


def faults(descriptor: TensorDescriptor, buffers: Sequence[memoryview]) -> Iterator[HurrayError]:
    """Every broken rule that can be found without making the tensor dense, tolerated ones included."""
    yield from descriptor.tolerated_faults()
    if None in descriptor.shape or any_bytes_will_do(descriptor):
        return
    checks = [_check_scales] if isinstance(descriptor.layout, PrivateLayout) else _CHECKS
    for check in checks:
        try:
            check(descriptor, buffers)
        except HurrayError as fault:
            yield fault


def any_bytes_will_do(descriptor: TensorDescriptor) -> bool:
    is_simple = len(descriptor.buffers) == 1 and descriptor.element_bits >= 8
    return is_simple and descriptor.element_type != ElementType.FLOAT8_E8M0


def _check_indices(descriptor: TensorDescriptor, buffers: Sequence[memoryview]) -> None:
    if isinstance(descriptor.layout, geometry.SparseLayout):
        sparse.check(descriptor.layout, descriptor.static_shape, buffers)
    elif isinstance(descriptor.layout, BlockPaged):
        paged.PageTable(descriptor.layout, buffers)


def _check_scales(descriptor: TensorDescriptor, buffers: Sequence[memoryview]) -> None:
    # The scales of unused slots are undefined, and a paged tensor does not say which slots those are.
    if descriptor.quantization and not has_slot_scales(descriptor):
        storage_type = ElementType(descriptor.element_type)
        check_parameters(descriptor.quantization, storage_type, *parameters(descriptor, buffers))


def has_slot_scales(descriptor: TensorDescriptor) -> bool:
    return isinstance(descriptor.layout, BlockPaged) and isinstance(descriptor.quantization, geometry.BlockScheme)


def _check_data(descriptor: TensorDescriptor, buffers: Sequence[memoryview]) -> None:
    storage.check_unused_bits(descriptor, buffers[0])
    if descriptor.element_type != ElementType.FLOAT8_E8M0 or 0 in descriptor.shape:
        return
    if isinstance(descriptor.layout, geometry.SparseLayout):
        check_e8m0(storage.stored_elements(descriptor, buffers[0])[0])
    else:
        with suppress(UnsupportedError):
            check_e8m0(read_elements(descriptor, buffers, token_slots(descriptor, buffers, None)))


def _check_block_padding(descriptor: TensorDescriptor, buffers: Sequence[memoryview]) -> None:
    scheme: Any = descriptor.quantization
    layout, shape, bits = descriptor.layout, descriptor.static_shape, descriptor.element_bits
    stored = geometry.stored_shape(layout, scheme, shape)
    if stored == shape or 0 in shape:
        return
    # Storage is lines of `period` elements, of which the first `real` are not padding.
    stride = geometry.implicit_strides(LayoutTag(layout.layout_tag), stored)[scheme.axis]
    period, real, count = stored[scheme.axis] * stride, shape[scheme.axis] * stride, math.prod(stored)
    data = np.frombuffer(buffers[0], np.uint8)[descriptor.byte_offset : descriptor.min_data_size]
    for start in range(0, count, _PIECE):
        packed = data[start * bits // 8 : (start + _PIECE) * bits // 8]
        used = start + np.flatnonzero(packing.unpack(packed, bits) if bits < 8 else packed)
        if len(in_padding := used[used % period >= real]):
            raise broken("tensor.block_padding_zero", f"a code that is not zero at address {in_padding[0]}")


_CHECKS = [_check_indices, _check_scales, _check_data, _check_block_padding]
