"""Where elements and scales lie. An index is one array for each axis, and the arrays broadcast together."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance._generated.enums import LayoutTag, SchemeTag
from conformance.arrays.numbers import Array

Fields = dict[str, Any]
Index = Sequence[Array]


def whole(shape: Sequence[int]) -> Index:
    return np.ix_(*map(np.arange, shape))


def _dot(index: Index, strides: Sequence[int]) -> Array:
    return sum((positions * stride for positions, stride in zip(index, strides, strict=True)), np.zeros((), np.int64))


def _strides(tag: int, shape: Sequence[int], stated: Sequence[int] | None = None) -> Sequence[int]:
    if tag == LayoutTag.STRIDED:
        return stated or ()
    return [math.prod(shape[axis + 1 :] if tag == LayoutTag.ROW_MAJOR else shape[:axis]) for axis in range(len(shape))]


def row_major(index: Index, shape: Sequence[int]) -> Array:
    return _dot(index, _strides(LayoutTag.ROW_MAJOR, shape))


def _tiled(layout: Fields, index: Index, shape: Sequence[int]) -> Array:
    tile = layout["tile_shape"]
    grid = [-(-length // size) for length, size in zip(shape, tile, strict=True)]
    which, inside = zip(*map(np.divmod, index, tile), strict=True)
    start = _dot(which, _strides(layout["outer_layout"], grid, layout["outer_strides"])) * math.prod(tile)
    if layout["inner_layout"] == LayoutTag.TILED:
        return np.asarray(start + _tiled(layout["inner_tiles"], inside, tile))
    return np.asarray(start + _dot(inside, _strides(layout["inner_layout"], tile, layout["inner_strides"])))


def _interleaved(index: Index, bits: Sequence[int]) -> Array:
    rank = len(index)
    spread = [sum((index[axis] >> bit & 1) << bit * rank for bit in range(bits[axis])) for axis in range(rank)]
    return _dot(list(map(np.asarray, spread)), [1 << axis for axis in range(rank)])


def _hilbert(index: Index, order: int) -> Array:
    """Skilling's transform, as the spec gives it."""
    point, levels = list(np.broadcast_arrays(*index)), [1 << bit for bit in reversed(range(1, order))]
    for level in levels:
        for axis in range(len(point)):
            is_set = point[axis] & level != 0
            exchanged = np.where(is_set, 0, (point[0] ^ point[axis]) & level - 1)
            point[0] = point[0] ^ np.where(is_set, level - 1, exchanged)
            point[axis] = point[axis] ^ exchanged
    for axis in range(1, len(point)):
        point[axis] = point[axis] ^ point[axis - 1]
    flips = np.zeros_like(point[0])
    for level in levels:
        flips ^= np.where(point[-1] & level, level - 1, 0)
    return _interleaved([positions ^ flips for positions in reversed(point)], [order] * len(point))


def stored_shape(fields: Fields) -> list[int]:
    """The shape with the padding that the buffer holds: edge tiles, or partial blocks."""
    layout, scheme = fields["layout"], fields["quantization"] or {}
    units = list(layout.get("tile_shape") or [1] * len(fields["shape"]))
    if "block_size" in scheme and layout["layout_tag"] in (LayoutTag.ROW_MAJOR, LayoutTag.COLUMN_MAJOR):
        units[scheme["axis"]] = scheme["block_size"]
    return [-(-length // unit) * unit for length, unit in zip(fields["shape"], units, strict=True)]


def dense_addresses(fields: Fields, index: Index) -> Array:
    layout, shape = fields["layout"], stored_shape(fields)
    match layout["layout_tag"]:
        case LayoutTag.TILED:
            return _tiled(layout, index, shape)
        case LayoutTag.MORTON:
            return _interleaved(index, layout["morton_bits"])
        case LayoutTag.HILBERT:
            return _hilbert(index, layout["hilbert_order"])
    return _dot(index, _strides(layout["layout_tag"], shape, layout.get("strides")))


def address_range(fields: Fields) -> range:
    """The addresses that buffer 0 has to hold, padding included."""
    layout, shape = fields["layout"], stored_shape(fields)
    if "nnz" in layout:
        return range(layout["nnz"])
    if "page_size" in layout:
        return range(layout["num_pages"] * layout["page_size"] * math.prod(shape[1:]))
    if "morton_bits" in layout:
        return range(max(2 ** sum(layout["morton_bits"]), int(dense_addresses(fields, _last(shape))) + 1))
    if "strides" in layout and all(shape):
        reaches = [stride * (length - 1) for stride, length in zip(layout["strides"], shape, strict=True)]
        return range(sum(min(reach, 0) for reach in reaches), sum(max(reach, 0) for reach in reaches) + 1)
    if "tile_shape" in layout and all(shape):
        addresses = dense_addresses(fields, whole(shape))
        return range(int(addresses.min()), int(addresses.max()) + 1)
    return range(math.prod(shape))


def _last(shape: Sequence[int]) -> Index:
    return [np.array(max(length - 1, 0)) for length in shape]


def token_slots(page_size: int, pages: Array, starts: Array, lengths: Sequence[int]) -> Array:
    """The place in the pool of each token, sequence after sequence."""
    counts = np.array(lengths, np.int64)
    sequences = np.repeat(np.arange(len(counts)), counts)
    page, inside = np.divmod(np.arange(counts.sum()) - (counts.cumsum() - counts)[sequences], page_size)
    return np.asarray(pages[starts[sequences] + page] * page_size + inside)


def parameter_grid(fields: Fields) -> list[int]:
    """How many scales there are along each axis. A paged tensor in blocks has one for each slot of its pool."""
    scheme, layout, shape = fields["quantization"], fields["layout"], fields["shape"]
    if scheme["scheme_tag"] == SchemeTag.PER_TENSOR_AFFINE:
        return [1] * len(shape)
    if "block_size" not in scheme:
        return [length if axis == scheme["axis"] else 1 for axis, length in enumerate(shape)]
    if "page_size" in layout:
        return [layout["num_pages"] * layout["page_size"], 1, 1]
    return [-(-n // scheme["block_size"]) if axis == scheme["axis"] else n for axis, n in enumerate(shape)]


def parameter_indices(fields: Fields, index: Index) -> Array:
    """For a paged tensor, the first array of `index` holds slots."""
    scheme, grid = fields["quantization"], parameter_grid(fields)
    if scheme["scheme_tag"] == SchemeTag.PER_TENSOR_AFFINE:
        return np.zeros((), np.int64)
    axis = scheme["axis"]
    if "block_size" not in scheme or "page_size" in fields["layout"]:
        return np.asarray(index[axis])
    line = row_major([*index[:axis], *index[axis + 1 :]], grid[:axis] + grid[axis + 1 :])
    return np.asarray(line * grid[axis] + index[axis] // scheme["block_size"])
