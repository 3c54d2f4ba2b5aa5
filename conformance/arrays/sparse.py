"""The index arrays of the sparse layouts, to and from the coordinates of their entries."""

from collections.abc import Sequence

import numpy as np

from conformance._generated.enums import LayoutTag
from conformance.arrays.addressing import Fields, Index
from conformance.arrays.numbers import Array


def _axis_order(layout: Fields, rank: int) -> list[int]:
    return [1, 0] if layout["layout_tag"] == LayoutTag.CSC else list(layout.get("mode_order") or range(rank))


def coordinates(layout: Fields, rank: int, arrays: Sequence[Array]) -> Index:
    """Those of each entry, in the order of buffer 0."""
    if layout["layout_tag"] == LayoutTag.COO:
        return tuple(arrays[0].reshape(-1, rank).T)
    if layout["layout_tag"] == LayoutTag.CSF:
        levels = [arrays[1]]
        for level in range(1, rank):
            levels = [*(np.repeat(above, np.diff(arrays[2 * level])) for above in levels), arrays[2 * level + 1]]
    else:
        levels = [np.repeat(np.arange(len(arrays[1]) - 1), np.diff(arrays[1])), arrays[0]]
    return tuple(levels[level] for level in np.argsort(_axis_order(layout, rank)))


def compressed(layout: Fields, is_stored: Array) -> tuple[Index, list[Array]]:
    """The coordinates of the entries in the layout's order, and its index arrays."""
    order = _axis_order(layout, is_stored.ndim)
    levels = np.nonzero(is_stored.transpose(order))
    entries = tuple(levels[level] for level in np.argsort(order))
    if layout["layout_tag"] == LayoutTag.COO:
        return entries, [np.stack(levels, axis=1)]
    if layout["layout_tag"] != LayoutTag.CSF:
        return entries, [levels[1], np.searchsorted(levels[0], np.arange(is_stored.shape[order[0]] + 1))]
    # A node is named by the first entry below it.
    arrays, parents, starts_node = [], np.zeros(1, np.int64), np.zeros(len(levels[0]), np.bool_)
    for positions in levels:
        starts_node |= np.diff(positions, prepend=-1) != 0
        nodes = np.flatnonzero(starts_node)
        arrays += [np.append(np.searchsorted(nodes, parents), len(nodes)), positions[nodes]]
        parents = nodes
    return entries, arrays
