"""The extreme values of each group in a piece, from which scales are chosen.

Floats are compared by their bits. That is faster, and it sorts NaN and infinity above every finite
value, so they cannot hide.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from hurray_ref.kernels.dtypes import Array
from hurray_ref.kernels.memory import Scratch

View = tuple[int, int, int]

_SIGN = np.uint32(1 << 31)
_ZERO = np.int32(0)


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


@lru_cache(maxsize=4)
def _row_starts(size: int, length: int) -> Array:
    return np.arange(0, size, length)


def _largest(keys: Array, scales_view: View) -> Array:
    before, middle, after = keys.shape
    in_blocks = scales_view == (before, 1, after)
    if (after if in_blocks else before) == 1:
        # Each group is one run of memory. This is several times as fast as `max` where the runs are short.
        found: Array = np.maximum.reduceat(keys.reshape(-1), _row_starts(keys.size, middle if in_blocks else after))
    else:
        found = np.maximum.reduce(keys, 1 if in_blocks else (0, 2))
    return found.reshape(1, *scales_view)


def _magnitude(values: Array, scales_view: View, scratch: Scratch) -> Array:
    magnitudes = np.abs(values, out=scratch.array("work", values.shape, np.float32))
    return _largest(magnitudes.view(np.int32), scales_view).view(np.float32)


def _reach(values: Array, scales_view: View, scratch: Scratch) -> Array:
    """How far each group reaches below zero and above it. Neither is negative."""
    below = _largest(values.view(np.uint32), scales_view) ^ _SIGN
    both: Array = np.concatenate([below.view(np.int32), _largest(values.view(np.int32), scales_view)])
    return np.maximum(both, _ZERO, out=both).view(np.float32)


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
