"""COO, CSR, CSC and CSF. Each comes down to the row-major position of every stored value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hurray_ref._generated import Coo, Csc, Csf, Csr, LayoutTag
from hurray_ref.descriptor.geometry import Shape, SparseLayout, implicit_strides
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import DTYPES, Array
from hurray_ref.wire.violations import broken

INDEX = DTYPES[TensorDescriptor.index_type]


def check_pointers(rule_id: str, pointers: Array, total: int) -> None:
    if pointers[0] != 0 or pointers[-1] != total:
        raise broken(rule_id, f"pointers from {pointers[0]} to {pointers[-1]}, for {total} entries")
    if (falls := pointers[1:] < pointers[:-1]).any():
        raise broken(rule_id, f"a pointer that falls, at index {falls.argmax() + 1}")


def check_bounds(rule_id: str, indices: Array, length: int) -> None:
    if len(indices) and int(indices.max()) >= length:
        raise broken(rule_id, f"{indices.max()} at index {indices.argmax()}, where the bound is {length}")


def _steps(shape: Shape, order: LayoutTag = LayoutTag.ROW_MAJOR) -> list[np.uint64]:
    # Only an empty tensor can have a step beyond 64 bits, and there no value has a position.
    return [np.uint64(stride % 2**64) for stride in implicit_strides(order, shape)]


def _descend(name: str, parents: Array, pointers: Array, coordinates: Array, length: int, step: np.uint64) -> Array:
    """From the positions of the nodes on one level to those of their children."""
    check_pointers(f"{name}.pointers_ordered", pointers, len(coordinates))
    check_bounds(f"{name}.coordinates_in_bounds", coordinates, length)
    starts = pointers.view(np.int64)
    is_in_order = np.ones(len(coordinates) + 1, np.bool_)
    np.greater(coordinates[1:], coordinates[:-1], out=is_in_order[1:-1])
    is_in_order[starts] = True
    if not is_in_order.all():
        at = is_in_order.argmin()
        raise broken(f"{name}.coordinates_rise", f"{coordinates[at]} after {coordinates[at - 1]}, at index {at}")
    children = np.repeat(parents, np.diff(starts))
    children += coordinates if step == 1 else coordinates * step
    return children


def _coo_positions(layout: Coo, shape: Shape, coordinates: Array) -> Array:
    columns = coordinates.reshape(-1, len(shape)).T
    # One pass over all coordinates is faster than one over each axis, and usually settles it.
    if len(coordinates) and int(coordinates.max()) >= min(shape):
        for column, length in zip(columns, shape, strict=True):
            check_bounds("coo.coordinates_in_bounds", column, length)
    steps = _steps(shape)
    found: Array = columns[0] * steps[0]
    for column, step in zip(columns[1:], steps[1:], strict=True):
        found += column if step == 1 else column * step
    if (found[1:] <= found[:-1]).any():
        ordered = np.sort(found.astype(np.min_scalar_type(found.max())))
        if (repeats := ordered[1:] == ordered[:-1]).any():
            index = [int(axis[0]) for axis in coordinates_of(ordered[1:][repeats][:1].astype(INDEX), shape)]
            raise broken("coo.coordinates_unique", f"the position {index} twice")
        if layout.is_sorted:
            raise broken("coo.sorted_as_marked", f"entry {(found[1:] < found[:-1]).argmax() + 1} out of order")
    return found


def positions(
    layout: SparseLayout, shape: Shape, buffers: Sequence[memoryview], order: LayoutTag = LayoutTag.ROW_MAJOR
) -> Array:
    """Checks the index buffers, and returns the position of each stored value. COO knows row-major order only."""
    indices = [np.frombuffer(buffer, INDEX) for buffer in buffers[1 : layout.buffer_count]]
    steps = _steps(shape, order)
    if isinstance(layout, Coo):
        return _coo_positions(layout, shape, indices[0])
    if isinstance(layout, Csf):
        nodes = np.zeros(1, INDEX)
        for level, axis in enumerate(layout.mode_order):
            nodes = _descend("csf", nodes, indices[2 * level], indices[2 * level + 1], shape[axis], steps[axis])
        return nodes
    outer, inner = (0, 1) if isinstance(layout, Csr) else (1, 0)
    lines = np.arange(shape[outer], dtype=INDEX) * steps[outer]
    return _descend(layout.layout_tag.name.lower(), lines, indices[1], indices[0], shape[inner], steps[inner])


def coordinates_of(flat: Array, shape: Shape) -> list[Array]:
    return [
        flat // max(step, np.uint64(1)) % np.uint64(max(n, 1)) for step, n in zip(_steps(shape), shape, strict=True)
    ]


def compress(layout: SparseLayout, elements: Array, is_stored: Array) -> tuple[SparseLayout, Array, list[Array]]:
    """The layout with its entry count, the values in its order, and its index buffers."""
    order = (
        layout.mode_order if isinstance(layout, Csf) else (1, 0) if isinstance(layout, Csc) else range(elements.ndim)
    )
    mask = is_stored.transpose(order)
    coordinates = np.nonzero(mask)
    values = elements.transpose(order)[coordinates]
    if isinstance(layout, Coo):
        indices = [np.stack(coordinates, axis=1)]
    elif isinstance(layout, Csf):
        indices = _tree(coordinates)
    else:
        indices = [coordinates[1], np.searchsorted(coordinates[0], np.arange(len(mask) + 1))]
    return replace(layout, nnz=len(values)), values, [index.astype(INDEX) for index in indices]


def _tree(coordinates: tuple[Array, ...]) -> list[Array]:
    """The pointers and coordinates of each level, for entries in sorted order."""
    count = len(coordinates[0])
    opens_node, parents, levels = np.arange(count) == 0, np.zeros(1, np.intp), []
    for axis in coordinates:
        opens_node[1:] |= axis[1:] != axis[:-1]
        nodes = np.flatnonzero(opens_node)
        levels += [np.append(np.searchsorted(nodes, parents), len(nodes)), axis[nodes]]
        parents = nodes
    return levels
