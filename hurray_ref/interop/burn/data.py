"""Burn's `TensorData`: a type, a shape, and one buffer."""

import math
import reprlib
import sys
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Self

import numpy as np

from hurray_ref._generated import ElementType
from hurray_ref.descriptor.geometry import Shape, ceil_div
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.interop.burn import stores
from hurray_ref.interop.burn.grids import Grid, narrowed
from hurray_ref.interop.burn.scheme import Scheme
from hurray_ref.kernels import dequantizing
from hurray_ref.kernels.dtypes import DTYPES, Array, as_bits
from hurray_ref.kernels.pieces import Grouping
from hurray_ref.layouts.storage import to_buffer
from hurray_ref.tensors.arranging import as_array
from hurray_ref.tensors.tensor import Kind
from hurray_ref.tensors.values import padded
from hurray_ref.wire import kinds
from hurray_ref.wire.errors import ArgumentTypeError, InvalidArgumentError, LimitError
from hurray_ref.wire.reading import byte_view

# Of two names for one type, the first is the one that we write.
PLAIN_TYPES = {
    **{f"F{bits}": ElementType[f"FLOAT{bits}"] for bits in (16, 32, 64)},
    **{f"I{bits}": ElementType[f"INT{bits}"] for bits in (8, 16, 32, 64)},
    **{f"U{bits}": ElementType[f"UINT{bits}"] for bits in (8, 16, 32, 64)},
    "BF16": ElementType.BFLOAT16,
    "Flex32": ElementType.FLOAT32,
}
BOOL_TYPES = {"Bool(Native)": ElementType.UINT8, "Bool(U8)": ElementType.UINT8, "Bool(U32)": ElementType.UINT32}
_GLOBAL_SCALE = np.dtype(np.float32)


class Exactness(StrEnum):
    """With `BYTES`, codes and scales are the same bytes. With `VALUES`, the elements are equal as numbers."""

    BYTES = "byte-exact"
    VALUES = "value-exact"


class Converted[T](NamedTuple):
    """The result of a conversion, and how exact it was."""

    tensor: T
    exactness: Exactness


@dataclass(frozen=True, repr=False)
class TensorData:
    """`dtype` is a `Scheme`, or Burn's name for a plain type, such as "F32", "I8" or "Bool(Native)"."""

    dtype: Scheme | str
    shape: Shape
    data: Any
    param_id: int | None = None

    def __post_init__(self) -> None:
        fields = self.__dict__
        fields["data"], fields["shape"] = byte_view(self.data), _checked_shape(self.shape)
        fields["param_id"] = kinds.Optional(kinds.Unsigned(8)).coerce(self.param_id, "param_id")
        if isinstance(self.dtype, Scheme):
            size = sum(self._sizes())
        elif isinstance(self.dtype, str) and (stored := (PLAIN_TYPES | BOOL_TYPES).get(self.dtype)):
            size = math.prod(self.shape) * stored.bits // 8
        else:
            raise InvalidArgumentError(
                f"Unknown dtype {self.dtype!r:.60}. Pass a Scheme, or one of {', '.join(PLAIN_TYPES | BOOL_TYPES)}."
            )
        if len(self.data) != size:
            raise InvalidArgumentError(f"The shape {list(self.shape)} needs {size} bytes here, not {len(self.data)}.")

    @classmethod
    def quantized(cls, scheme: Scheme, codes: Any, scales: Any, global_scale: float | None = None) -> Self:
        """From codes in the logical shape, and scales in row-major order that the scheme's type holds exactly."""
        shape, given = as_array(codes).shape, as_array(scales)
        grid_shape = _grid_shape(scheme, shape)
        if given.size != math.prod(grid_shape):
            raise InvalidArgumentError(f"Expected scales in the shape {list(grid_shape)}, got {list(given.shape)}.")
        if scheme.is_two_level != (global_scale is not None):
            raise InvalidArgumentError("A scheme takes a global_scale exactly if it has a block and a tensor_scale.")
        stored = narrowed(given.astype(np.float32), DTYPES[scheme.scale_type.storage])
        if stored is None:
            raise InvalidArgumentError(f"Not all of these scales are values of {scheme.scale_type}.")
        ordered = np.atleast_1d(stored.reshape(grid_shape)).swapaxes(stores.packed_axis(scheme, len(shape)), -1)
        last = b"" if global_scale is None else _GLOBAL_SCALE.type(global_scale).tobytes()
        return cls(scheme, shape, b"".join([stores.pack(scheme, codes), ordered.tobytes(), last]))

    @property
    def kind(self) -> Kind:
        """Float, int, bool or quantized, as with Burn's handles."""
        if isinstance(self.dtype, Scheme):
            return Kind.QUANTIZED
        if self.dtype in BOOL_TYPES:
            return Kind.BOOL
        return Kind.FLOAT if PLAIN_TYPES[self.dtype].kind == "float" else Kind.INT

    @property
    def scheme(self) -> Scheme:
        """The scheme, or an error for a plain tensor."""
        if not isinstance(self.dtype, Scheme):
            raise ArgumentTypeError(f"Expected quantized handle, got {self.kind}. Use to_numpy().")
        return self.dtype

    def to_numpy(self) -> Array:
        """The elements of a plain tensor. A quantized one refuses."""
        if isinstance(self.dtype, Scheme):
            raise ArgumentTypeError("Expected a plain handle, got quantized. Call dequantize(), or codes().")
        stored = np.frombuffer(self.data, DTYPES[(PLAIN_TYPES | BOOL_TYPES)[self.dtype]]).reshape(self.shape)
        return np.asarray(stored != 0) if self.dtype in BOOL_TYPES else stored

    def _sizes(self) -> tuple[int, int, int]:
        scheme = self.scheme
        scales = math.prod(_grid_shape(scheme, self.shape)) * scheme.scale_type.storage.bits // 8
        global_scale = _GLOBAL_SCALE.itemsize if scheme.is_two_level else 0
        return stores.packed_size(scheme, self.shape), scales, global_scale

    def split(self) -> tuple[memoryview, memoryview, memoryview]:
        """The bytes of the codes, of the scales, and of the global scale, which only two levels have."""
        codes, scales, _ = self._sizes()
        return self.data[:codes], self.data[codes : codes + scales], self.data[codes + scales :]

    def codes(self) -> Array:
        """The raw codes in the logical shape. These are not the values."""
        return stores.unpack(self.scheme, self.shape, self.split()[0])

    @property
    def scales(self) -> Array:
        """One for each block, in their stored type, with the tensor's axes."""
        grid_shape, axis = _grid_shape(self.scheme, self.shape), stores.packed_axis(self.scheme, len(self.shape))
        stored = np.frombuffer(self.split()[1], DTYPES[self.scheme.scale_type.storage])
        return stored.reshape(stores.swapped(grid_shape, axis)).swapaxes(axis, -1).reshape(grid_shape)

    @property
    def global_scale(self) -> float | None:
        """The scale above those of the blocks, if there are two levels."""
        return float(np.frombuffer(self.split()[2], _GLOBAL_SCALE)[0]) if self.scheme.is_two_level else None

    @np.errstate(all="ignore")
    def grid(self) -> Grid:
        """What each code is multiplied by. Burn rounds the product of two levels to float32 first."""
        scales = self.scales.astype(np.float32)
        if self.global_scale is not None:
            scales *= np.float32(self.global_scale)
        return Grid(self.shape, self.scheme.extents(self.shape), scales)

    def dequantize(self) -> Array:
        """The float32 values, bit for bit those of Burn's CPU backend."""
        values, grid, storage = np.empty(self.shape, np.float32), self.grid(), self.scheme.value.storage
        if values.size:
            grouping = Grouping(self.shape or (1,))
            if grid.scales.size > 1:
                grouping = Grouping(self.shape, len(self.shape) - 1, grid.extents[-1])
            scales = grid.over(grouping.extents[: len(self.shape)]).scales.reshape(-1)
            codes = padded(as_bits(np.atleast_1d(self.codes()), storage.bits), grouping)
            out = values.reshape(grouping.shape)
            dequantizing.dequantize(to_buffer(codes, storage.bits), storage, grouping, scales, None, out)
        return values

    def __repr__(self) -> str:
        return f"TensorData({self.dtype!r}, {list(self.shape)})"


def _checked_shape(given: Any) -> Shape:
    # A list may come from a file, and be too long to go through.
    is_too_long = isinstance(given, list) and len(given) > TensorDescriptor.max_rank
    shape: Shape = given if is_too_long else kinds.Many(kinds.Unsigned(8)).coerce(given, "shape")
    if len(shape) > TensorDescriptor.max_rank:
        raise InvalidArgumentError(f"Expected at most {TensorDescriptor.max_rank} axes, got {len(shape)}.")
    if math.prod(filter(None, shape)) * 8 > sys.maxsize:
        raise LimitError(f"The shape {reprlib.repr(list(shape))} is too large for an array.")
    return shape


def _grid_shape(scheme: Scheme, shape: Shape) -> Shape:
    return (1,) * len(shape) if scheme.block is None else tuple(map(ceil_div, shape, scheme.extents(shape)))
