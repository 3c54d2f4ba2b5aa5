"""The extreme values of each group in a piece, from which scales are chosen.

Floats are compared by their bits. That is faster, and it sorts NaN and infinity above every finite
value, so they cannot hide.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from hurray_ref.kernels.dtypes import Array
from hurray_ref.kernels.memory import Scratch

View = tuple[int, int, int]

_SIGN = np.uint32(1 << 31)
_NOT_NEGATIVE = np.int32(0), np.int32(np.iinfo(np.int32).max)
# NumPy moves four floats as one item about as fast as it moves one.
_LANES = 4
_ALL_LANES = np.dtype((np.void, _LANES * np.float32().itemsize))
_SHORT_BLOCK = 32
_MANY_BLOCKS = 1 << 10


def highest(array: Array) -> Any:
    """`max`, at a fifth of its fixed cost, which is most of what a small tensor pays. NaN wins here too."""
    return array.item(array.argmax())


def lowest(array: Array) -> Any:
    return array.item(array.argmin())


def farthest(array: Array) -> Any:
    """The largest magnitude."""
    return max(highest(array), -lowest(array))


class Measure(NamedTuple):
    # Gives an array shaped like the piece's scales, behind one more axis for the numbers of each group.
    take: Callable[[Array, View, Scratch], Array]
    # Joins the results of an earlier and a later part of the same groups.
    merge: Callable[[Array, Array], Array]


def _folded(values: Array, scales_view: View, scratch: Scratch) -> Array:
    """Short blocks as a matrix, where each has `_LANES` neighbouring columns. Anything else stays as it is.

    NumPy pays for each run of memory that it reduces, so a few long rows are faster than many short blocks.
    """
    blocks, length, _ = values.shape
    if scales_view != (blocks, 1, 1) or blocks < _MANY_BLOCKS or length > _SHORT_BLOCK or length % _LANES:
        return values
    folded = scratch.array("work", (length // _LANES, blocks * _LANES), np.float32)
    folded.view(_ALL_LANES)[...] = values.reshape(blocks, length).view(_ALL_LANES).T
    return folded


def _largest(keys: Array, scales_view: View) -> Array:
    if keys.ndim == 2:
        found: Array = np.maximum.reduce(keys)
        while len(found) > scales_view[0]:
            found = np.maximum(found[::2], found[1::2])
        return found.reshape(1, *scales_view)
    before, middle, after = keys.shape
    in_blocks = scales_view == (before, 1, after)
    if (after if in_blocks else before) == 1:
        # Each group is one run of memory. This is several times as fast as `max` where the runs are short.
        found = np.maximum.reduceat(keys.reshape(-1), np.arange(0, keys.size, middle if in_blocks else after))
    else:
        found = np.maximum.reduce(keys, 1 if in_blocks else (0, 2))
    return found.reshape(1, *scales_view)


def _magnitude(values: Array, scales_view: View, scratch: Scratch) -> Array:
    values = _folded(values, scales_view, scratch)
    magnitudes = np.abs(values, out=scratch.array("work", values.shape, np.float32))
    return _largest(magnitudes.view(np.int32), scales_view).view(np.float32)


def _reach(values: Array, scales_view: View, scratch: Scratch) -> Array:
    """How far each group reaches below zero and above it. Neither is negative."""
    values = _folded(values, scales_view, scratch)
    below = _largest(values.view(np.uint32), scales_view) ^ _SIGN
    both: Array = np.concatenate([below.view(np.int32), _largest(values.view(np.int32), scales_view)])
    return both.clip(*_NOT_NEGATIVE, out=both).view(np.float32)


def _peak(values: Array, scales_view: View, scratch: Scratch) -> Array:
    """The first element of the largest magnitude in each block."""
    reach = _reach(values, scales_view, scratch)
    lead = reach[1] - reach[0]
    peak: Array = np.copysign(np.maximum(reach[0], reach[1]), lead)
    if np.count_nonzero(lead) < lead.size:
        before, after = np.divmod(np.flatnonzero((lead == 0) & (peak != 0)), scales_view[2])
        blocks = values[before, :, after]
        peak[before, 0, after] = blocks[np.arange(len(blocks)), np.abs(blocks).argmax(axis=1)]
    return peak[None]


MAGNITUDE = Measure(_magnitude, np.maximum)
REACH = Measure(_reach, np.maximum)
PEAK = Measure(_peak, lambda earlier, later: np.where(np.abs(later) > np.abs(earlier), later, earlier))
