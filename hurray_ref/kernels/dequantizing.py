"""`scale * (level of the code - zero point)`, in float32: the one formula behind all five schemes."""

import math
from functools import cache

import numpy as np

from hurray_ref._generated import ElementType, Nf4
from hurray_ref.descriptor.geometry import ceil_div
from hurray_ref.kernels import packing, workers
from hurray_ref.kernels.dtypes import DTYPES, Array
from hurray_ref.kernels.extremes import farthest
from hurray_ref.kernels.memory import Scratch
from hurray_ref.kernels.pieces import Grouping, Piece, pieces

# Below this size, a zero point and a code of up to 16 bits subtract exactly in float32.
_SMALL_ZERO_POINT = 1 << 23


@cache
def levels(storage: ElementType, is_nf4: bool = False) -> Array:
    """The float32 value of every code of a type of up to 8 bits."""
    if is_nf4:
        return np.array(Nf4.levels, np.float32)
    with np.errstate(invalid="ignore"):
        return np.arange(1 << storage.bits, dtype=np.uint8).view(DTYPES[storage]).astype(np.float32)


@cache
def _table(storage: ElementType, is_nf4: bool) -> Array:
    """The levels of two or four codes at once, since a lookup costs the same for each."""
    together, single = min(16 // storage.bits, 4), levels(storage, is_nf4)
    # The first code is in the lowest bits of an index, and so on the last axis of the grid.
    grid = np.stack(np.meshgrid(*[single] * together, indexing="ij", copy=False)[::-1], axis=-1)
    return grid.view(f"V{4 * together}").ravel()


def widen(scales: Array) -> Array:
    """Scales as contiguous float32."""
    return np.asarray(scales, np.float32, order="C")


def _look_up(data: Array, storage: ElementType, is_nf4: bool, start: int, out: Array, scratch: Scratch) -> None:
    """The levels of the narrow codes from `start` on."""
    bits, table = storage.bits, _table(storage, is_nf4)
    unit = 2 if bits == 8 else 4
    first, stop = start // unit * unit, ceil_div(start + len(out), unit) * unit
    indices = data[first * bits // 8 : stop * bits // 8]
    if bits == 6:
        indices = packing.spread(indices, bits, scratch, to_pairs=True)
    elif bits > 2:
        indices = (np.append(indices, np.uint8(0)) if len(indices) % 2 else indices).view("<u2")
    wide = scratch.array("indices", indices.shape, np.intp)
    wide[...] = indices
    whole = out if stop - first == len(out) else scratch.array("levels", (stop - first,), np.float32)
    # The table covers every index, so "wrap" only spares `take` its bounds check and its copy.
    table.take(wide, out=whole.view(table.dtype), mode="wrap")
    if whole is not out:
        out[...] = whole[start - first :][: len(out)]


def dequantize(
    data: Array,
    storage: ElementType,
    grouping: Grouping,
    scales: Array,
    zero_points: Array | None,
    out: Array,
    *,
    is_nf4: bool = False,
    threads: int | None = None,
) -> None:
    """`data` is the bytes of row-major codes, with partial blocks padded. `out` has the grouping's shape."""
    scale_grid = grouping.as_grid(scales)
    zero_grid = None if zero_points is None else grouping.as_grid(zero_points)
    is_plain_integer = storage.bits >= 8 and storage.kind != "float"
    size = storage.bits // 8

    def work(piece: Piece, scratch: Scratch) -> None:
        target = out[piece.box]
        is_direct = piece.real is None and target.flags.c_contiguous
        result = target.reshape(piece.view) if is_direct else scratch.array("result", piece.view, np.float32)
        if is_plain_integer:
            codes = data[piece.start * size :][: math.prod(piece.view) * size].view(DTYPES[storage]).reshape(piece.view)
            result[...] = codes
        else:
            codes = result
            _look_up(data, storage, is_nf4, piece.start, result.reshape(-1), scratch)
        if zero_grid is not None:
            zeros = zero_grid[piece.grid_box]
            if storage.bits <= 16 and farthest(zeros) < _SMALL_ZERO_POINT:
                result -= widen(zeros).reshape(piece.scales_view)
            else:
                np.subtract(codes, zeros.reshape(piece.scales_view), out=result, dtype=np.float64)
        result *= widen(scale_grid[piece.grid_box]).reshape(piece.scales_view)
        if not is_direct:
            target[...] = result.reshape(piece.shape)[piece.real or ...]

    threads = workers.thread_count(threads)
    workers.for_each(work, pieces(grouping, workers.piece_size(threads)), threads)
