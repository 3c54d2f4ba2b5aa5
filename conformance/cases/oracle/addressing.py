"""Where each element and each scale lies, by the spec's formulas."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from conformance._generated.enums import LayoutTag, SchemeTag

Index = tuple[int, ...]
Fields = dict[str, Any]


def indices(shape: Sequence[int]) -> list[Index]:
    """In logical row-major order."""
    return list(itertools.product(*map(range, shape)))


def row_major(index: Sequence[int], shape: Sequence[int]) -> int:
    address = 0
    for position, length in zip(index, shape, strict=True):
        address = address * length + position
    return address


def _simple(tag: int, strides: Sequence[int] | None, index: Sequence[int], shape: Sequence[int]) -> int:
    if tag == LayoutTag.STRIDED:
        return sum(position * stride for position, stride in zip(index, strides or (), strict=True))
    return row_major(index, shape) if tag == LayoutTag.ROW_MAJOR else row_major(index[::-1], shape[::-1])


def _tiled(layout: Fields, index: Sequence[int], shape: Sequence[int]) -> int:
    tile = layout["tile_shape"]
    grid = [-(-length // size) for length, size in zip(shape, tile, strict=True)]
    which, inside = zip(*map(divmod, index, tile), strict=True)
    start = _simple(layout["outer_layout"], layout["outer_strides"], which, grid) * math.prod(tile)
    if layout["inner_layout"] == LayoutTag.TILED:
        return int(start + _tiled(layout["inner_tiles"], inside, tile))
    return int(start + _simple(layout["inner_layout"], layout["inner_strides"], inside, tile))


def _morton(bits: Sequence[int], index: Sequence[int]) -> int:
    return sum(
        (index[axis] >> bit & 1) << bit * len(index) + axis for axis in range(len(index)) for bit in range(bits[axis])
    )


def hilbert_point(address: int, rank: int, order: int) -> Index:
    """From the address to the point: the opposite direction to the one that the reference takes."""
    point = [sum((address >> bit * rank + rank - 1 - axis & 1) << bit for bit in range(order)) for axis in range(rank)]
    point = [point[0] ^ point[-1] >> 1, *(later ^ earlier for earlier, later in itertools.pairwise(point))]
    for bit in range(1, order):
        low_bits = (1 << bit) - 1
        for axis in reversed(range(rank)):
            if point[axis] >> bit & 1:
                point[0] ^= low_bits
            else:
                difference = (point[0] ^ point[axis]) & low_bits
                point[0] ^= difference
                point[axis] ^= difference
    return tuple(point)


def padded_shape(layout: Fields, shape: Sequence[int], scheme: Fields | None = None) -> list[int]:
    """The shape with the padding that the buffer has to hold: edge tiles, or partial blocks."""
    units = list(layout.get("tile_shape") or [1] * len(shape))
    if scheme and "block_size" in scheme and layout["layout_tag"] in (LayoutTag.ROW_MAJOR, LayoutTag.COLUMN_MAJOR):
        units[scheme["axis"]] = scheme["block_size"]
    return [-(-length // unit) * unit for length, unit in zip(shape, units, strict=True)]


def address(layout: Fields, index: Index, shape: Sequence[int]) -> int:
    """For a dense layout other than Hilbert's."""
    tag = layout["layout_tag"]
    if tag == LayoutTag.MORTON:
        return _morton(layout["morton_bits"], index)
    return _tiled(layout, index, shape) if tag == LayoutTag.TILED else _simple(tag, layout.get("strides"), index, shape)


def addresses(layout: Fields, shape: Sequence[int]) -> dict[Index, int]:
    """The element address of every index of a dense layout."""
    if layout["layout_tag"] == LayoutTag.HILBERT:
        return {hilbert_point(at, len(shape), layout["hilbert_order"]): at for at in range(math.prod(shape))}
    return {index: address(layout, index, shape) for index in indices(shape)}


def parameter_count(scheme: Fields, shape: Sequence[int]) -> int:
    if scheme["scheme_tag"] == SchemeTag.PER_TENSOR_AFFINE:
        return 1
    axis = scheme["axis"]
    if "block_size" not in scheme:
        return int(shape[axis])
    return int(-(-shape[axis] // scheme["block_size"]) * math.prod(shape[:axis]) * math.prod(shape[axis + 1 :]))


def parameter_index(scheme: Fields, index: Index, shape: Sequence[int]) -> int:
    if scheme["scheme_tag"] == SchemeTag.PER_TENSOR_AFFINE:
        return 0
    axis = scheme["axis"]
    if "block_size" not in scheme:
        return int(index[axis])
    line = row_major(index[:axis] + index[axis + 1 :], [*shape[:axis], *shape[axis + 1 :]])
    return int(line * -(-shape[axis] // scheme["block_size"]) + index[axis] // scheme["block_size"])


def sparse_arrays(layout: Fields, shape: Sequence[int], stored: Sequence[Index]) -> tuple[list[Index], list[list[int]]]:
    """The entries in the layout's order, and its index arrays. COO keeps the order that it is given."""
    tag = layout["layout_tag"]
    if tag == LayoutTag.COO:
        return list(stored), [[position for index in stored for position in index]]
    order = layout.get("mode_order") or ([0, 1] if tag == LayoutTag.CSR else [1, 0])
    entries = sorted(stored, key=lambda index: [index[axis] for axis in order])
    paths = [tuple(index[axis] for axis in order) for index in entries]
    if tag != LayoutTag.CSF:
        pointers = [sum(path[0] < line for path in paths) for line in range(shape[order[0]] + 1)]
        return entries, [[path[1] for path in paths], pointers]
    arrays, parents = [], [tuple[int, ...]()]
    for level in range(len(shape)):
        nodes = sorted({path[: level + 1] for path in paths})
        arrays += [
            [*(sum(node[:-1] < parent for node in nodes) for parent in parents), len(nodes)],
            [node[-1] for node in nodes],
        ]
        parents = nodes
    return entries, arrays
