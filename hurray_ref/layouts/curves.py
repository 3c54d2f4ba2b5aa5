"""Morton and Hilbert order. Each gives the addresses of a box of elements, and the rest is a gather."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from hurray_ref._generated import Hilbert, Morton
from hurray_ref.descriptor.geometry import Shape, morton_address
from hurray_ref.kernels import workers
from hurray_ref.kernels.dtypes import Array
from hurray_ref.kernels.memory import Scratch
from hurray_ref.kernels.pieces import Box, boxes

Curve = Morton | Hilbert
type Addresses = Callable[[Box], Array]

_PIECE = 1 << 17
# The curve is worked out for one cube of about this many address bits in each orientation, and then reused.
_CELL_BITS = 12


def _morton(shape: Shape) -> tuple[list[Box], Addresses]:
    """Each axis adds its own bits to an address."""
    parts = []
    for axis, length in enumerate(shape):
        part = np.zeros(1, np.intp)
        while len(part) < length:
            part = np.concatenate([part, part[: length - len(part)] + morton_address(len(part), axis, len(shape))])
        parts.append(part)

    def addresses(box: Box) -> Array:
        return reduce(np.add.outer, (part[range_] for part, range_ in zip(parts, box, strict=True)))

    return list(boxes(shape, _PIECE)), addresses


def hilbert_address(coordinates: list[Array], order: int) -> Array:
    """Skilling's algorithm, on whole arrays of points."""
    axes = [np.array(axis, np.intp) for axis in np.broadcast_arrays(*coordinates)]
    for bit in range(order - 1, 0, -1):
        below = (1 << bit) - 1
        for axis in axes:
            inverted = (axis >> bit & 1) * below
            swapped = (axes[0] ^ axis) & (below ^ inverted)
            axis ^= swapped
            axes[0] ^= swapped | inverted
    address, parity = np.zeros_like(axes[0]), np.zeros_like(axes[0])
    for bit in range(order - 1, -1, -1):
        for axis in axes:
            # The bits so far are a Gray code, and their running parity is its value.
            parity ^= axis >> bit & 1
            address += address + parity
    return address


def _hilbert(shape: Shape, order: int) -> tuple[list[Box], Addresses]:
    """The cube is a grid of cells. The curve fills one after another, each in one of a few orientations."""
    rank = len(shape)
    side = 1 << min(order, _CELL_BITS // rank)
    if side < 4 or side == shape[0]:
        return list(boxes(shape, _PIECE)), lambda box: hilbert_address(list(np.ogrid[box]), order)
    grid, cell_size = (shape[0] // side,) * rank, side**rank
    origins = np.indices(grid).reshape(rank, -1, 1) * side
    # Where the curve passes one corner and its neighbours fixes how it is turned.
    corners = hilbert_address(list(origins + np.eye(rank, rank + 1, dtype=np.intp)[:, None] * (side - 1)), order)
    visits = (corners % cell_size // (cell_size >> rank) << rank * np.arange(rank + 1)).sum(axis=1)
    _, examples, orientations = np.unique(visits, return_index=True, return_inverse=True)
    inside = np.indices((side,) * rank).reshape(rank, 1, -1)
    patterns = (hilbert_address(list(origins[:, examples] + inside), order) % cell_size).reshape(-1, *(side,) * rank)
    starts = (corners[:, 0] // cell_size * cell_size).reshape(grid)

    def addresses(box: Box) -> Array:
        cells = tuple(slice(part.start // side, part.stop // side) for part in box)
        # Axes alternate between the cell and the place in it, which is row-major order once they are merged.
        alternating = tuple(index for part in cells for index in (part, None))
        places = (np.arange(side).reshape(-1, *(1,) * (2 * (rank - axis) - 3)) for axis in range(rank - 1))
        result: Array = patterns[(orientations.reshape(grid)[alternating[:-1]], *places)]
        result += starts[alternating]
        return result.reshape([part.stop - part.start for part in box])

    cell_boxes = boxes(grid, _PIECE // cell_size)
    return [tuple(slice(part.start * side, part.stop * side) for part in box) for box in cell_boxes], addresses


def _for_each_box(layout: Curve, shape: Shape, work: Callable[[Box, Array], None]) -> None:
    all_boxes, addresses = _morton(shape) if isinstance(layout, Morton) else _hilbert(shape, layout.hilbert_order)

    def work_on(box: Box, _: Scratch) -> None:
        work(box, addresses(box))

    workers.for_each(work_on, all_boxes, workers.thread_count(None))


def read(layout: Curve, stored: Array, out: Array) -> Array:
    def gather(box: Box, addresses: Array) -> None:
        out[box] = stored.take(addresses)

    # `take` would copy unaligned elements anew for each box.
    stored = np.require(stored, requirements="A")
    _for_each_box(layout, out.shape, gather)
    return out


def write(layout: Curve, stored: Array, elements: Array) -> None:
    def scatter(box: Box, addresses: Array) -> None:
        stored[addresses] = elements[box]

    _for_each_box(layout, elements.shape, scatter)
