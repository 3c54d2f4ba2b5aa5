"""Cuts a tensor into pieces that fit the cache, and says which scales each piece needs.

The elements that share a scale are a group: a block, a channel or the whole tensor. A piece is seen as a
3-D array, against which its scales broadcast: (blocks, block size, rest) against (blocks, 1, rest), or
(before, channels, after) against (1, channels, 1). No data is ever transposed.
"""

import itertools
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hurray_ref.descriptor.geometry import Shape, ceil_div
from hurray_ref.kernels.dtypes import Array

type Box = tuple[slice, ...]

# For one piece. Choosing scales takes a dozen temporary arrays of their size.
_MAX_SCALES = 1 << 15


class Piece(NamedTuple):
    # Its place in the tensor, and its shape there. The part beyond the tensor is the padding of a partial block.
    box: Box
    shape: Shape
    # The part of the piece that is not padding, or None if that is all of it.
    real: Box | None
    # The address of its first element in row-major storage.
    start: int
    # Its place in the grid of scales, and its shape there.
    grid_box: Box
    grid_shape: Shape
    view: tuple[int, int, int]
    scales_view: tuple[int, int, int]
    has_whole_groups: bool


class Grouping(NamedTuple):
    """Without an axis, one scale serves all. Without a block size, there is one for each index of the axis."""

    shape: Shape
    axis: int | None = None
    block_size: int | None = None

    @property
    def extents(self) -> Shape:
        """The shape of one group."""
        if self.block_size:
            return tuple(self.block_size if axis == self.axis else 1 for axis in range(len(self.shape)))
        return tuple(1 if axis == self.axis else max(length, 1) for axis, length in enumerate(self.shape))

    @property
    def grid_shape(self) -> Shape:
        if self.block_size:
            return tuple(map(ceil_div, self.shape, self.extents))
        return tuple(length if axis == self.axis else 1 for axis, length in enumerate(self.shape))

    def as_grid(self, parameters: Array) -> Array:
        """Parameters in the format's order, where the blocks of one line are neighbours, as a view of the grid."""
        shape, order = _grid_arrangement(self)
        return parameters.reshape(shape).transpose(order)


@lru_cache(maxsize=256)
def _grid_arrangement(grouping: Grouping) -> tuple[Shape, list[int]]:
    axes = sorted(range(len(grouping.shape)), key=lambda axis: axis == grouping.axis)
    return tuple(grouping.grid_shape[axis] for axis in axes), [axes.index(axis) for axis in range(len(axes))]


def boxes(shape: Shape, limit: int, extents: Shape | None = None) -> Iterator[Box]:
    """Boxes of at most `limit` elements, in row-major order and each contiguous in it.

    The cut is made at a multiple of the extent on its axis or, failing that, at a power of two.
    """
    cut = next(axis for axis in range(len(shape)) if math.prod(shape[axis + 1 :]) <= limit)
    step = limit // math.prod(shape[cut + 1 :])
    extent = extents[cut] if extents else 1
    step = step // extent * extent or 1 << step.bit_length() - 1
    rest = [slice(0, length) for length in shape[cut + 1 :]]
    for leading in itertools.product(*map(range, shape[:cut])):
        for start in range(0, shape[cut], step):
            yield (*(slice(index, index + 1) for index in leading), slice(start, min(start + step, shape[cut])), *rest)


@lru_cache(maxsize=64)
def pieces(grouping: Grouping, limit: int) -> list[Piece]:
    if 0 in grouping.shape:
        return []
    extents = grouping.extents
    stored = tuple(count * extent for count, extent in zip(grouping.grid_shape, extents, strict=True))
    while math.prod(_piece(grouping, extents, stored, next(boxes(stored, limit, extents))).grid_shape) > _MAX_SCALES:
        limit //= 2
    return [_piece(grouping, extents, stored, box) for box in boxes(stored, limit, extents)]


def _piece(grouping: Grouping, extents: Shape, stored: Shape, box: Box) -> Piece:
    shape = tuple(part.stop - part.start for part in box)
    real = tuple(max(min(part.stop, length) - part.start, 0) for part, length in zip(box, grouping.shape, strict=True))
    grid_box = tuple(slice(part.start // e, ceil_div(part.stop, e)) for part, e in zip(box, extents, strict=True))
    size, axis = math.prod(shape), grouping.axis
    if axis is None:
        view, scales_view = (1, 1, size), (1, 1, 1)
    else:
        after = math.prod(shape[axis + 1 :])
        middle = min(shape[axis], grouping.block_size or shape[axis])
        view = (size // middle // after, middle, after)
        scales_view = (view[0], 1, after) if grouping.block_size else (1, middle, 1)
    return Piece(
        box=box,
        shape=shape,
        real=None if real == shape else tuple(map(slice, real)),
        start=sum(part.start * math.prod(stored[axis + 1 :]) for axis, part in enumerate(box)),
        grid_box=grid_box,
        grid_shape=tuple(part.stop - part.start for part in grid_box),
        view=view,
        scales_view=scales_view,
        has_whole_groups=all(length % extent == 0 for length, extent in zip(shape, extents, strict=True)),
    )
