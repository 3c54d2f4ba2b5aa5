"""Leads a quantizer over an array, piece by piece."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

import numpy as np

from hurray_ref._generated import ElementType
from hurray_ref.kernels import packing, workers
from hurray_ref.kernels.dequantizing import widen
from hurray_ref.kernels.dtypes import DTYPES, Array
from hurray_ref.kernels.extremes import farthest
from hurray_ref.kernels.memory import Scratch
from hurray_ref.kernels.pieces import Grouping, Piece, pieces
from hurray_ref.kernels.quantizers import Quantizer
from hurray_ref.wire.errors import InvalidArgumentError


class _NotFiniteError(Exception):
    pass


class QuantizeJob:
    """One job. It fills `data`, which must be zeros, and on request `scales` and `zero_points` too."""

    def __init__(
        self,
        values: Array,
        grouping: Grouping,
        quantizer: Quantizer,
        storage: ElementType,
        buffers: tuple[Array, Array, Array | None],
        threads: int | None,
    ) -> None:
        self.values, self.quantizer, self.storage = values, quantizer, storage
        self.data, scales, zero_points = buffers
        self.scales = grouping.as_grid(scales)
        self.zero_points = None if zero_points is None else grouping.as_grid(zero_points)
        self.threads = workers.thread_count(threads)
        self.pieces = pieces(grouping, workers.piece_size(self.threads))

    def run(self, *, choose_parameters: bool) -> None:
        try:
            if choose_parameters and self.pieces and self.pieces[0].has_whole_groups:
                return workers.for_each(self._choose_and_encode, self.pieces, self.threads)
            if choose_parameters:
                self._choose_across_pieces()
            workers.for_each(self._encode_checked, self.pieces, self.threads)
        except _NotFiniteError:
            raise self._first_bad_value() from None

    def _load(self, piece: Piece, scratch: Scratch) -> Array:
        """The piece as contiguous float32. Padding is zero, which changes no group's extremes."""
        source = self.values[piece.box]
        if piece.real is None and source.dtype == np.float32 and source.flags.c_contiguous:
            return source.reshape(piece.view)
        values = scratch.array("values", piece.shape, np.float32)
        values[piece.real or ...] = source
        _clear_padding(values, piece)
        return values.reshape(piece.view)

    def _measure(self, values: Array, piece: Piece, scratch: Scratch) -> Array:
        measured = self.quantizer.measure.take(values, piece.scales_view, scratch)
        if not math.isfinite(farthest(measured)):
            raise _NotFiniteError
        return measured

    def _choose(self, measured: Array, piece: Piece) -> tuple[Array, Array | None]:
        scales, zero_points = self.quantizer.choose(measured)
        self.scales[piece.grid_box] = scales.reshape(piece.grid_shape)
        if self.zero_points is not None and zero_points is not None:
            self.zero_points[piece.grid_box] = zero_points.reshape(piece.grid_shape)
        return scales, zero_points

    def _choose_and_encode(self, piece: Piece, scratch: Scratch) -> None:
        values = self._load(piece, scratch)
        scales, zero_points = self._choose(self._measure(values, piece, scratch), piece)
        self._encode(values, widen(scales), zero_points, piece, scratch)

    def _choose_across_pieces(self) -> None:
        """For groups that no piece holds whole: measures all the pieces that share them, and then chooses."""
        sharing: dict[tuple[int, ...], list[Piece]] = defaultdict(list)
        for piece in self.pieces:
            sharing[tuple(part.start for part in piece.grid_box)].append(piece)
        merge = self.quantizer.measure.merge

        def measure(parts: Sequence[Piece], scratch: Scratch) -> Array:
            return reduce(merge, (self._measure(self._load(part, scratch), part, scratch) for part in parts))

        def choose(parts: Sequence[Piece], scratch: Scratch) -> None:
            # Where all pieces share their groups, the threads share the pieces instead.
            runs = workers.for_runs(measure, parts, self.threads) if len(sharing) == 1 else [measure(parts, scratch)]
            self._choose(reduce(merge, runs), parts[0])

        workers.for_each(choose, list(sharing.values()), self.threads)

    def _encode_checked(self, piece: Piece, scratch: Scratch) -> None:
        values = self._load(piece, scratch)
        if not np.isfinite(values, out=scratch.array("flags", values.shape, np.bool_)).all():
            raise _NotFiniteError
        scales = widen(self.scales[piece.grid_box]).reshape(piece.scales_view)
        zero_points = None if self.zero_points is None else self.zero_points[piece.grid_box].reshape(piece.scales_view)
        self._encode(values, scales, zero_points, piece, scratch)

    def _encode(self, values: Array, scales: Array, zero_points: Array | None, piece: Piece, scratch: Scratch) -> None:
        bits, kind = self.storage.bits, self.storage.kind
        if bits < 8:
            codes = scratch.array("codes", piece.view, np.int8 if kind == "signed" else np.uint8)
        else:
            stored = self.data[piece.start * bits // 8 :][: math.prod(piece.view) * bits // 8]
            codes = stored.view(np.uint8 if kind == "float" else DTYPES[self.storage]).reshape(piece.view)
        self.quantizer.encode(values, scales, zero_points, codes, scratch)
        if piece.real:
            _clear_padding(codes.reshape(piece.shape), piece)
        if bits < 8:
            packing.pack_into(self.data, piece.start, codes.reshape(-1), bits, scratch)

    @np.errstate(all="ignore")
    def _first_bad_value(self) -> InvalidArgumentError:
        scratch = Scratch()
        for piece in self.pieces:
            is_finite = np.isfinite(self._load(piece, scratch))
            if not is_finite.all():
                inside = np.unravel_index(is_finite.argmin(), piece.shape)
                index = tuple(int(part.start + offset) for part, offset in zip(piece.box, inside, strict=True))
                return InvalidArgumentError(
                    f"Cannot quantize {float(self.values[index])} at index {index}: it is not a finite float32. "
                    "Replace such values first, as np.nan_to_num does."
                )
        return InvalidArgumentError("The array changed while it was being quantized.")


def _clear_padding(array: Array, piece: Piece) -> None:
    for axis, part in enumerate(piece.real or ()):
        array[(slice(None),) * axis + (slice(part.stop, None),)] = 0
