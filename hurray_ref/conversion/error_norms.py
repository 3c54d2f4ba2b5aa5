"""How far quantized values lie from the originals: the Euclidean norms of the errors and of the values."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from hurray_ref.kernels.dtypes import Array

type Norms = tuple[float, float]

_PIECE = 1 << 15


@np.errstate(all="ignore")
def norms(values: Array, restored: Array) -> Norms:
    """Both arrays are flat. `restored` is overwritten."""
    errors = total = 0.0
    for start in range(0, len(values), _PIECE):
        part, rest = values[start : start + _PIECE], restored[start : start + _PIECE]
        unit, size = 1.0, float(part @ part) if part.dtype == np.float32 else 0.0
        # Float32 is several times as fast, and will do unless the squares leave its range.
        if not 1e-20 < size < 1e30:
            unit = float(np.abs(part).max()) or 1.0
            part, rest = part.astype(np.float64) / unit, rest.astype(np.float64) / unit
            size = float(part @ part)
        rest -= part
        errors, total = math.hypot(errors, unit * math.sqrt(rest @ rest)), math.hypot(total, unit * math.sqrt(size))
    return errors, total


@np.errstate(all="ignore")
def norms_of_runs(values: Array, restored: Array, sizes: Sequence[int]) -> Iterator[Norms]:
    """The same for several small tensors that lie one after another."""
    wide, stops = values.astype(np.float64), np.cumsum(sizes)
    starts = stops - sizes
    errors, totals = (np.sqrt(np.add.reduceat(np.square(part), starts)) for part in (restored - wide, wide))
    # The squares of tiny float64 values vanish.
    for run in np.flatnonzero(totals < 1e-100):
        part = slice(starts[run], stops[run])
        errors[run], totals[run] = norms(values[part], restored[part])
    return zip(errors.tolist(), totals.tolist(), strict=True)
