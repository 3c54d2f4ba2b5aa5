"""How each scheme chooses its parameters and its codes.

Hurray defines only the way back, so these are conventions: those of ONNX for the affine schemes, of
bitsandbytes for NF4, and of the OCP's conversion, which rounds the scale down, for MXFP.
"""

import math
from typing import Any, Protocol

import ml_dtypes
import numpy as np

from hurray_ref._generated import ElementType
from hurray_ref.descriptor.geometry import integer_range
from hurray_ref.kernels import extremes
from hurray_ref.kernels.dequantizing import levels, widen
from hurray_ref.kernels.dtypes import DTYPES, Array
from hurray_ref.kernels.memory import Scratch
from hurray_ref.wire.errors import InvalidArgumentError

_FLOAT32 = np.finfo(np.float32)
_MANTISSA_BITS, _ZERO = np.int32(_FLOAT32.nmant), np.float32(0)
_E8M0 = DTYPES[ElementType.FLOAT8_E8M0]


class Quantizer(Protocol):
    measure: extremes.Measure

    def choose(self, measured: Array) -> tuple[Array, Array | None]:
        """Scales in their stored type, and zero points if there are any."""

    def encode(self, values: Array, scales: Array, zero_points: Array | None, codes: Array, scratch: Scratch) -> None:
        """Fills `codes`, whose items are integers of the storage type's width or of one byte."""


class _IntegerCodes:
    """`clip(round(value / scale) + zero point)`, with ties to even."""

    def __init__(self, storage: ElementType) -> None:
        self.lowest, self.highest = integer_range(storage)
        self.work_type: Any = np.float64 if storage.bits > _FLOAT32.nmant else np.float32
        self.bounds = self.work_type(self.lowest), self.work_type(self.highest)
        self.risky_scale = float(_FLOAT32.max) / (1 << storage.bits + 1)

    def encode(self, values: Array, scales: Array, zero_points: Array | None, codes: Array, scratch: Scratch) -> None:
        steps = np.divide(values, scales, out=scratch.array("work", values.shape, np.float32))
        np.rint(steps, out=steps)
        if extremes.farthest(scales) > self.risky_scale:
            # Rounding up would carry a value near the end of float32 over it.
            np.copyto(steps, np.trunc(np.nextafter(steps, np.float32(0))), where=np.isinf(steps * scales))
        steps = steps.astype(self.work_type, copy=False)
        if zero_points is not None:
            steps += zero_points.astype(self.work_type)
        self._store(steps, codes)

    def _store(self, steps: Array, codes: Array) -> None:
        codes[...] = steps.clip(*self.bounds, out=steps)


class Affine(_IntegerCodes):
    def __init__(self, storage: ElementType, scale_type: ElementType, *, symmetric: bool, in_blocks: bool) -> None:
        super().__init__(storage)
        self.storage, self.scale_type, self.symmetric = storage, scale_type, symmetric
        # The spec subtracts in int32, so chosen codes lie no further apart than that can hold.
        is_halved = storage.bits == 32 and not (symmetric and self.lowest)
        chosen = (self.lowest // 2, self.highest // 2) if is_halved else (self.lowest, self.highest)
        self.chosen_range, self.highest_zero_point = tuple(map(np.float32, chosen)), self.work_type(chosen[1])
        if symmetric and self.lowest:
            # With few codes the lowest is too dear to leave out, so a block's peak is mapped onto it.
            self.measure = extremes.PEAK if in_blocks and storage.bits < 8 else extremes.MAGNITUDE
        else:
            self.measure = extremes.REACH
        info = ml_dtypes.finfo(DTYPES[scale_type])
        self.smallest_scale = np.float32(max(float(info.smallest_subnormal), float(_FLOAT32.smallest_normal)))
        self.largest_scale = float(info.max)

    def choose(self, measured: Array) -> tuple[Array, Array | None]:
        lowest, highest = self.chosen_range
        if self.measure is not extremes.REACH:
            return self._storable(measured[0], lowest if self.measure is extremes.PEAK else highest), None
        below, above = measured[0], measured[1]
        if self.symmetric:
            if below.any():
                raise InvalidArgumentError(
                    f"Symmetric {self.storage.name.lower()} has no code for negative values, but there are some. "
                    "Pass symmetric=False, or use a signed storage type."
                )
            return self._storable(above, highest), None
        span = below + above
        steps: Any = highest - lowest
        if extremes.highest(span) == math.inf:
            halving = np.where(np.isinf(span), np.float32(0.5), np.float32(1))
            span, steps = below * halving + above * halving, steps * halving
        scales = self._storable(span, steps)
        zero_points = np.rint(lowest + below / widen(scales)).astype(self.work_type, copy=False)
        if lowest:
            zero_points[span == 0] = 0
        return scales, np.minimum(zero_points, self.highest_zero_point).astype(np.int32)

    def _storable(self, span: Array, steps: Any) -> Array:
        scales = span / steps
        sizes = np.abs(scales)
        if extremes.lowest(sizes) < self.smallest_scale:
            # The format has no scale of 0. A group of zeros gets 1, and a tiny one the smallest that there is.
            scales = np.where(span == 0, np.float32(1), np.copysign(np.maximum(sizes, self.smallest_scale), scales))
        stored: Array = scales.astype(DTYPES[self.scale_type], copy=False)
        if extremes.highest(sizes) > self.largest_scale and np.isinf(stored).any():
            raise InvalidArgumentError(
                f"These values need a scale of {sizes.max():.3g}, beyond {self.scale_type.name.lower()}. "
                'Pass scale_type="float32" or "bfloat16".'
            )
        return stored


class NarrowAffine(Affine):
    """For codes narrower than a byte, and scales of our own choice."""

    def _store(self, steps: Array, codes: Array) -> None:
        # Such steps overshoot by half their range at most. So they fit a byte, where clipping is faster.
        small = codes.view(np.int8)
        small[...] = steps
        small.clip(np.int8(self.lowest), np.int8(self.highest), out=small)


class NormalFloat:
    """The nearest level, with ties going to the lower one."""

    measure = extremes.MAGNITUDE

    def __init__(self, storage: ElementType) -> None:
        table = levels(storage, is_nf4=True)
        self.midpoints = list((table[:-1] + table[1:]) / 2)

    def choose(self, measured: Array) -> tuple[Array, Array | None]:
        return measured[0], None

    def encode(self, values: Array, scales: Array, zero_points: Array | None, codes: Array, scratch: Scratch) -> None:
        if extremes.lowest(scales) < _FLOAT32.smallest_normal:
            # The reciprocal of a subnormal can overflow. A power of two lifts both sides without rounding.
            lift = np.where((scales > 0) & (scales < _FLOAT32.smallest_normal), np.float32(2**64), np.float32(1))
            values, scales = values * lift, np.maximum(scales * lift, _FLOAT32.smallest_normal)
        reciprocals = np.reciprocal(scales)
        scaled = np.multiply(values, reciprocals, out=scratch.array("work", values.shape, np.float32))
        is_above = scratch.array("flags", values.shape, np.bool_)
        counts = is_above.view(np.uint8)
        np.greater(scaled, self.midpoints[0], out=codes.view(np.bool_))
        for midpoint in self.midpoints[1:]:
            np.greater(scaled, midpoint, out=is_above)
            codes += counts


def _shared_exponents(magnitudes: Array, largest_code_value: float) -> Array:
    """The power of two that brings a block's largest magnitude into the top binade of the storage type."""
    top_binade = int(largest_code_value).bit_length() - 1
    exponents = (magnitudes.view(np.int32) >> _MANTISSA_BITS) - top_binade
    return np.maximum(exponents, 1).astype(np.uint8).view(_E8M0)


class MicroscaledInteger(_IntegerCodes):
    measure = extremes.MAGNITUDE

    def choose(self, measured: Array) -> tuple[Array, Array | None]:
        return _shared_exponents(measured[0], self.highest), None


class MicroscaledFloat:
    """The nearest narrow float, with ties to even, saturating, and with the sign of zero kept."""

    measure = extremes.MAGNITUDE

    def __init__(self, storage: ElementType) -> None:
        info = ml_dtypes.finfo(DTYPES[storage])
        self.levels, self.largest = levels(storage), np.float32(info.max)
        self.risky_scale = float(_FLOAT32.max) / float(info.max)
        self.sign_bit = np.uint8(1 << storage.bits - 1)
        self.smallest_normal = np.float32(info.smallest_normal)
        lowest_binade = self.smallest_normal.view(np.int32) >> _MANTISSA_BITS
        # Adding a float whose last place is the narrow type's makes the hardware round for us. That float
        # also carries the code's exponent in its low bits, so the sum's low byte is the code.
        self.magic_per_binade = np.int32((1 << _FLOAT32.nmant) + (1 << info.nmant))
        self.magic_base = np.int32((_FLOAT32.nmant - info.nmant << _FLOAT32.nmant) - (lowest_binade << info.nmant))

    def choose(self, measured: Array) -> tuple[Array, Array | None]:
        return _shared_exponents(measured[0], float(self.largest)), None

    def encode(self, values: Array, scales: Array, zero_points: Array | None, codes: Array, scratch: Scratch) -> None:
        sizes = np.divide(values, scales, out=scratch.array("work", values.shape, np.float32))
        signs = np.signbit(sizes, out=scratch.array("flags", values.shape, np.bool_)).view(np.uint8)
        bits = np.abs(sizes, out=sizes).clip(_ZERO, self.largest, out=sizes).view(np.int32)
        magic = scratch.array("magic", values.shape, np.int32)
        sizes.clip(self.smallest_normal, self.largest, out=magic.view(np.float32))
        magic >>= _MANTISSA_BITS
        magic *= self.magic_per_binade
        magic += self.magic_base
        sizes += magic.view(np.float32)
        codes[...] = bits
        if extremes.highest(scales) > self.risky_scale:
            # Only a caller's own scale can round a value up beyond float32.
            codes -= np.isinf(self.levels[codes] * scales)
        signs *= self.sign_bit
        codes |= signs
