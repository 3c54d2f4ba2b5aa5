"""COO, CSR, CSC and CSF. Each comes down to the row-major position of every stored value."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hurray_ref._generated import Coo, Csc, Csf, Csr, LayoutTag
from hurray_ref._generated.violations import broken
from hurray_ref.descriptor.geometry import Shape, SparseLayout, implicit_strides
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import DTYPES, Array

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


def _check_level(name: str, pointers: Array, coordinates: Array, length: int) -> None:
    check_pointers(f"{name}.pointers_ordered", pointers, len(coordinates))
    check_bounds(f"{name}.coordinates_in_bounds", coordinates, length)
    is_in_order = np.ones(len(coordinates) + 1, np.bool_)
    np.greater(coordinates[1:], coordinates[:-1], out=is_in_order[1:-1])
    is_in_order[pointers.view(np.int64)] = True
    if not is_in_order.all():
        at = is_in_order.argmin()
        raise broken(f"{name}.coordinates_rise", f"{coordinates[at]} after {coordinates[at - 1]}, at index {at}")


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


def _levels(layout: Csr | Csc | Csf, buffers: Sequence[memoryview]) -> list[tuple[int, Array, Array]]:
    """The axis, the pointers and the coordinates of each compressed level."""
    indices = [np.frombuffer(buffer, INDEX) for buffer in buffers[1 : layout.buffer_count]]
    if isinstance(layout, Csf):
        return [(axis, indices[2 * level], indices[2 * level + 1]) for level, axis in enumerate(layout.mode_order)]
    return [(1 if isinstance(layout, Csr) else 0, indices[1], indices[0])]


def check(layout: SparseLayout, shape: Shape, buffers: Sequence[memoryview]) -> None:
    """It takes a byte of memory for each entry. COO takes more, as it has to compare whole positions."""
    if isinstance(layout, Coo):
        _coo_positions(layout, shape, np.frombuffer(buffers[1], INDEX))
        return
    for axis, pointers, coordinates in _levels(layout, buffers):
        _check_level(layout.layout_tag.name.lower(), pointers, coordinates, shape[axis])


def positions(
    layout: SparseLayout, shape: Shape, buffers: Sequence[memoryview], order: LayoutTag = LayoutTag.ROW_MAJOR
) -> Array:
    """Checks the index buffers, and returns the position of each stored value. COO knows row-major order only."""
    if isinstance(layout, Coo):
        return _coo_positions(layout, shape, np.frombuffer(buffers[1], INDEX))
    check(layout, shape, buffers)
    steps, outer = _steps(shape, order), 0 if isinstance(layout, Csr) else 1
    nodes: Array = (
        np.zeros(1, INDEX) if isinstance(layout, Csf) else np.arange(shape[outer], dtype=INDEX) * steps[outer]
    )
    for axis, pointers, coordinates in _levels(layout, buffers):
        nodes = np.repeat(nodes, np.diff(pointers.view(np.int64)).astype(np.intp, copy=False))
        nodes += coordinates if steps[axis] == 1 else coordinates * steps[axis]
    return nodes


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
    # NumPy takes fewer arrays of indices than a tensor may have axes.
    values = elements.transpose(order)[mask]
    indices: list[Array]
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
