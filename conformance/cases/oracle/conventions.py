"""Our conventions for choosing scales and codes, for the values of one group at a time."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from conformance._generated.enums import ElementType, SchemeTag
from conformance.cases.oracle.numbers import FORMATS, NF4_LEVELS, bits_of, dequantized, float32, limits_of, rounded


class Group(NamedTuple):
    codes: list[int]
    scale: float
    zero_point: int = 0


def quantized(
    values: Sequence[float], scheme: SchemeTag, storage: ElementType, scale_type: ElementType, *, symmetric: bool
) -> Group:
    largest = max(map(abs, values))
    if scheme is SchemeTag.NF4:
        lift = 2.0**64 if largest < 2.0**-126 else 1.0
        reciprocal = float32(1 / (largest * lift)) if largest else 0.0
        midpoints = [float32(low + high) / 2 for low, high in pairwise(NF4_LEVELS)]
        return Group(
            [sum(midpoint < float32(value * lift * reciprocal) for midpoint in midpoints) for value in values], largest
        )
    if scheme is not SchemeTag.MXFP:
        return _affine(values, storage, scale_type, symmetric, in_blocks=scheme is SchemeTag.PER_BLOCK_AFFINE)
    top = FORMATS[storage].max if storage in FORMATS else limits_of(storage)[1]
    scale = 2.0 ** max(math.frexp(largest)[1] - math.frexp(top)[1] if largest else -126, -126)
    if storage in FORMATS:
        return Group([bits_of(storage, rounded(storage, value / scale, saturate=True)) for value in values], scale)
    return Group([_integer_code(value, scale, 0, storage) for value in values], scale)


def _integer_code(value: float, scale: float, zero_point: int, storage: ElementType) -> int:
    steps = round(Fraction(float32(value / scale)))
    if math.isinf(dequantized(steps, scale)):
        # The next whole float32 toward zero.
        steps = int(math.copysign(abs(steps) - max(1, 2 ** ((abs(steps) - 1).bit_length() - 24)), steps))
    lowest, highest = limits_of(storage)
    return bits_of(storage, min(max(steps + zero_point, lowest), highest))


def _affine(
    values: Sequence[float], storage: ElementType, scale_type: ElementType, symmetric: bool, in_blocks: bool
) -> Group:
    lowest, highest = limits_of(storage)
    if storage.bits == 32 and not (symmetric and lowest):
        lowest, highest = lowest // 2, highest // 2
    low, high, peak = min(*values, 0), max(*values, 0), max(values, key=abs)
    if not symmetric:
        span = float32(high - low)
        ideal = (float32(high / 2 - low / 2) * 2 if math.isinf(span) else span) / float32(highest - lowest)
    elif lowest and in_blocks and storage.bits < 8:
        ideal = peak / lowest
    else:
        ideal = abs(peak) / float32(highest)
    smallest = 2.0 ** (-24 if scale_type is ElementType.FLOAT16 else -126)
    scale = rounded(scale_type, math.copysign(max(abs(float32(ideal)), smallest), ideal)) if peak else 1.0
    zero_point = 0
    if peak and not symmetric:
        zero_point = min(max(round(Fraction(float32(lowest + float32(-low / scale)))), lowest), highest)
    return Group([_integer_code(value, scale, zero_point, storage) for value in values], scale, zero_point)
