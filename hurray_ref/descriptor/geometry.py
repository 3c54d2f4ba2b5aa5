"""Exact arithmetic on shapes: which addresses a layout uses, and how many bytes they take."""

from collections.abc import Sequence
from itertools import accumulate, chain
from math import gcd, prod
from operator import mul
from typing import Any

from hurray_ref._generated import (
    BlockPaged,
    ColumnMajor,
    Coo,
    Csc,
    Csf,
    Csr,
    ElementType,
    Hilbert,
    Layout,
    LayoutTag,
    Morton,
    Mxfp,
    Nf4,
    PerBlockAffine,
    PerChannelAffine,
    RowMajor,
    Scheme,
    Strided,
    Tiled,
)
from hurray_ref._generated.tensor import TensorDescriptorFields

type Shape = tuple[int, ...]
# An index along one axis, written in a mixed radix: (how many values, step in elements) for each digit,
# most significant first. A strided axis has one digit, and each level of tiling adds one.
type Digits = list[tuple[int, int]]
BlockScheme = PerBlockAffine | Nf4 | Mxfp
SparseLayout = Coo | Csr | Csc | Csf
ImplicitLayout = RowMajor | ColumnMajor

# More address bits than any buffer has. A hostile bit count is cut to this, so that `1 << bits` stays small.
_BEYOND_ANY_BUFFER = 128


def ceil_div(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def packing_group(bits: int) -> tuple[int, int]:
    """The fewest elements that fill whole bytes, and how many bytes that is."""
    shared = gcd(bits, 8)
    return 8 // shared, bits // shared


def packed_size(count: int, bits: int) -> int:
    """Bytes for `count` elements. Narrow elements come in whole groups."""
    if bits % 8 == 0:
        return count * bits // 8
    elements, size = packing_group(bits)
    return ceil_div(count, elements) * size


def element_bits(descriptor: TensorDescriptorFields) -> int:
    named: Any = descriptor.element_type
    bits: int = named.bits if descriptor.extension_type is None else descriptor.extension_type.bit_width
    return bits


def stored_shape(layout: Layout, scheme: Scheme | None, shape: Shape) -> Shape:
    """The shape that addresses are computed from. Where strides are implicit, a partial block is stored whole."""
    if not isinstance(scheme, BlockScheme) or not isinstance(layout, ImplicitLayout):
        return shape
    axis = scheme.axis
    spare = -shape[axis] % scheme.block_size
    return (*shape[:axis], shape[axis] + spare, *shape[axis + 1 :]) if spare else shape


def implicit_strides(tag: LayoutTag, shape: Sequence[int]) -> list[int]:
    if tag == LayoutTag.COLUMN_MAJOR:
        return list(accumulate(shape, mul, initial=1))[:-1]
    return implicit_strides(LayoutTag.COLUMN_MAJOR, shape[::-1])[::-1]


def _single_digits(shape: Shape, strides: Sequence[int]) -> list[Digits]:
    return [[digit] for digit in zip(shape, strides, strict=True)]


def axis_digits(layout: RowMajor | ColumnMajor | Strided | Tiled, shape: Shape) -> list[Digits]:
    if not isinstance(layout, Tiled):
        strides = layout.strides if isinstance(layout, Strided) else implicit_strides(layout.layout_tag, shape)
        return _single_digits(shape, strides)
    tile = layout.tile_shape
    grid = list(map(ceil_div, shape, tile))
    outer = layout.outer_strides or implicit_strides(layout.outer_layout, grid)
    if layout.inner_tiles:
        inner = axis_digits(layout.inner_tiles, tile)
    else:
        inner = _single_digits(tile, layout.inner_strides or implicit_strides(layout.inner_layout, tile))
    tile_size = prod(tile)
    axes = zip(grid, outer, inner, strict=True)
    return [[(count, stride * tile_size), *inside] for count, stride, inside in axes]


def morton_address(index: int, axis: int, rank: int) -> int:
    """What one index adds to a Morton address: its bits, spread `rank` places apart."""
    return int(("0" * (rank - 1)).join(f"{index:b}"), 2) << axis


def _span(counts: Sequence[int], strides: Sequence[int]) -> tuple[int, int]:
    lowest = highest = 0
    for axis, stride in enumerate(strides):
        if stride < 0:
            lowest += (counts[axis] - 1) * stride
        else:
            highest += (counts[axis] - 1) * stride
    return lowest, highest + 1


def address_range(layout: Layout, shape: Shape) -> tuple[int, int]:
    """The lowest element address that buffer 0 has to hold, and the one after the highest."""
    if isinstance(layout, ImplicitLayout):
        return 0, prod(shape)
    if isinstance(layout, Strided):
        return (0, 0) if 0 in shape else _span(shape, layout.strides)
    if isinstance(layout, Tiled) and 0 not in shape:
        if not (layout.outer_strides or layout.inner_strides or layout.inner_tiles):
            return 0, prod(map(ceil_div, shape, layout.tile_shape)) * prod(layout.tile_shape)
        return _span(*zip(*chain.from_iterable(axis_digits(layout, shape)), strict=True))
    if isinstance(layout, SparseLayout):
        return 0, layout.nnz
    if isinstance(layout, BlockPaged):
        return 0, layout.num_pages * layout.page_size * prod(shape[1:])
    if isinstance(layout, Hilbert) or 0 in shape:
        return 0, prod(shape)
    assert isinstance(layout, Morton)
    # With unequal bit counts the formula leaves holes, and reaches past the size that the spec gives.
    last = sum(morton_address(length - 1, axis, len(shape)) for axis, length in enumerate(shape))
    return 0, max(last + 1, 1 << min(sum(layout.morton_bits), _BEYOND_ANY_BUFFER))


def byte_range(descriptor: TensorDescriptorFields, shape: Shape) -> tuple[int, int]:
    """The part of buffer 0 that the layout uses. It starts below 0 if `byte_offset` is too small."""
    layout, bits, offset = descriptor.layout, element_bits(descriptor), descriptor.byte_offset
    if descriptor.quantization is not None:
        shape = stored_shape(layout, descriptor.quantization, shape)
    lowest, stop = address_range(layout, shape)
    return offset - packed_size(-lowest, bits) if lowest else offset, offset + packed_size(stop, bits)


def parameter_count(layout: Layout, scheme: PerChannelAffine | BlockScheme, shape: Shape) -> int:
    """How many scales a tensor has."""
    if isinstance(scheme, PerChannelAffine):
        return shape[scheme.axis]
    if isinstance(layout, BlockPaged):
        return layout.num_pages * layout.page_size
    length = shape[scheme.axis]
    return length and ceil_div(length, scheme.block_size) * (prod(shape) // length)


def integer_range(element_type: ElementType) -> tuple[int, int]:
    """The lowest and the highest value."""
    if element_type.kind == "signed":
        return -(1 << element_type.bits - 1), (1 << element_type.bits - 1) - 1
    return 0, (1 << element_type.bits) - 1
