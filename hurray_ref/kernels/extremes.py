"""The extreme values of each group in a piece, from which scales are chosen.

Floats are compared by their bits. That is faster, and it sorts NaN and infinity above every finite
value, so they cannot hide.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hurray_ref.kernels.dtypes import Array
from hurray_ref.kernels.memory import Scratch

View = tuple[int, int, int]

_SIGN = np.uint32(1 << 31)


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
    if scales_view == (before, 1, 1) and after == 1:
        # Several times as fast as `max` on short rows.
        return np.maximum.reduceat(keys.reshape(-1), _row_starts(keys.size, middle)).reshape(1, *scales_view)
    axes = tuple(axis for axis, length in enumerate(scales_view) if length == 1)
    return np.reshape(np.maximum.reduce(keys, axes), (1, *scales_view))


def _magnitude(values: Array, scales_view: View, scratch: Scratch) -> Array:
    magnitudes = np.abs(values, out=scratch.array("work", values.shape, np.float32))
    return _largest(magnitudes.view(np.int32), scales_view).view(np.float32)


def _reach(values: Array, scales_view: View, scratch: Scratch) -> Array:
    """How far each group reaches below zero and above it. Neither is negative."""
    below = _largest(values.view(np.uint32), scales_view) ^ _SIGN
    above = _largest(values.view(np.int32), scales_view)
    return np.concatenate([below.view(np.int32), above]).clip(0, np.iinfo(np.int32).max).view(np.float32)


def _peak(values: Array, scales_view: View, scratch: Scratch) -> Array:
    """The first element of the largest magnitude in each block."""
    below, above = _reach(values, scales_view, scratch)
    peak: Array = np.copysign(np.maximum(below, above), above - below)
    is_tied = (below == above) & (above > 0)
    if is_tied.any():
        before, after = np.divmod(np.flatnonzero(is_tied), scales_view[2])
        blocks = values[before, :, after]
        peak[before, 0, after] = blocks[np.arange(len(blocks)), np.abs(blocks).argmax(axis=1)]
    return peak[None]


MAGNITUDE = Measure(_magnitude, np.maximum)
REACH = Measure(_reach, np.maximum)
PEAK = Measure(_peak, lambda earlier, later: np.where(np.abs(later) > np.abs(earlier), later, earlier))
