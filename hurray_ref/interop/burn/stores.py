"""Burn's stores. The bit order is Hurray's, but each line along the packed axis is padded to whole words."""

import math
from typing import Any

import numpy as np

from hurray_ref.descriptor.geometry import Shape, ceil_div
from hurray_ref.interop.burn.scheme import Native, PackedNative, PackedU32, Scheme, Value
from hurray_ref.kernels import packing
from hurray_ref.kernels.dtypes import DTYPES, Array, as_bits
from hurray_ref.layouts.storage import check_expressible, to_buffer
from hurray_ref.tensors.arranging import as_array
from hurray_ref.wire.errors import ArgumentTypeError, InvalidArgumentError
from hurray_ref.wire.reading import byte_view


def _word(scheme: Scheme) -> tuple[int, int]:
    """The codes in a word, and its bytes."""
    if isinstance(scheme.store, PackedU32):
        return 32 // scheme.value.storage.bits, 4
    return 2 if isinstance(scheme.store, PackedNative) and scheme.value is Value.E2M1 else 1, 1


def _is_sign_extended(scheme: Scheme) -> bool:
    """Whether a narrow code fills its byte as an int8. In the other stores, the spare bits are zero."""
    return isinstance(scheme.store, Native) and scheme.value.storage.kind == "signed"


def packed_axis(scheme: Scheme, rank: int) -> int:
    """In the buffer, this axis is swapped with the last, for codes and scales alike. A scalar counts as rank 1."""
    dim, rank = 0 if isinstance(scheme.store, Native) else scheme.store.dim, max(rank, 1)
    if dim >= rank:
        raise InvalidArgumentError(f"{scheme.store} needs at least {dim + 1} axes, but the tensor has {rank}.")
    return rank - 1 - dim


def packed_shape(scheme: Scheme, shape: Shape) -> Shape:
    """The shape in words, with the axes in their logical order."""
    axis = packed_axis(scheme, len(shape))
    return tuple(ceil_div(length, _word(scheme)[0]) if n == axis else length for n, length in enumerate(shape or (1,)))


def packed_size(scheme: Scheme, shape: Shape) -> int:
    return math.prod(packed_shape(scheme, shape)) * _word(scheme)[1]


def swapped(shape: Shape, axis: int) -> list[int]:
    lengths = list(shape or (1,))
    lengths[axis], lengths[-1] = lengths[-1], lengths[axis]
    return lengths


def pack(scheme: Scheme, codes: Any) -> bytes:
    """The bytes for an array of codes: integers within the value's width, or ml_dtypes' floats of its type."""
    given, storage = as_array(codes), scheme.value.storage
    if given.dtype != DTYPES[storage]:
        if storage.kind == "float" or given.dtype.kind not in "iu":
            raise ArgumentTypeError(f"Expected codes of {DTYPES[storage]} for {scheme.value}, got {given.dtype}.")
        if (given.astype(DTYPES[storage]).astype(np.int8) != given).any():
            raise InvalidArgumentError(f"Codes from {given.min()} to {given.max()} do not fit {scheme.value}.")
    (count, size), axis = _word(scheme), packed_axis(scheme, given.ndim)
    wide = given.astype(np.int8) if storage.kind == "signed" else given
    wide = wide if _is_sign_extended(scheme) else as_bits(wide, storage.bits)
    lines = np.atleast_1d(wide).view(np.uint8).swapaxes(axis, -1)
    if spare := -lines.shape[-1] % count:
        lines = np.pad(lines, [(0, 0)] * (lines.ndim - 1) + [(0, spare)])
    return to_buffer(lines, 8 * size // count).tobytes()


def unpack(scheme: Scheme, shape: Shape, values: Any) -> Array:
    """The inverse of `pack`, in the logical shape and in the dtype of the value's Hurray type."""
    stored, storage = np.frombuffer(byte_view(values), np.uint8), scheme.value.storage
    if len(stored) != packed_size(scheme, shape):
        raise InvalidArgumentError(f"Expected {packed_size(scheme, shape)} bytes of codes, got {len(stored)}.")
    (count, size), axis = _word(scheme), packed_axis(scheme, len(shape))
    *others, length = swapped(shape, axis)
    check_expressible((*others, length + count), 1)
    if count > size:
        stored = packing.unpack(stored, storage.bits)
    elif storage.bits < 8:
        narrow = as_bits(stored, storage.bits)
        if _is_sign_extended(scheme) and (narrow.view(DTYPES[storage]).astype(np.int8) != stored.view(np.int8)).any():
            raise InvalidArgumentError(f"Some bytes hold a code that does not fit {scheme.value}.")
        stored = narrow
    lines = stored.reshape(*others, ceil_div(length, count) * count)[..., :length]
    return lines.swapaxes(axis, -1).reshape(shape).view(DTYPES[storage])
