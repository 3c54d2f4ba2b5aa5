"""Makes a tensor of what a quantizer has chosen, and judges it without a view on which scales are best."""

import math
from functools import cache
from typing import Any

import numpy as np

from conformance._generated.construct_grammar import CONSTANTS
from conformance._generated.enums import ElementType, SchemeTag
from conformance.arrays import addressing, writing
from conformance.arrays.addressing import Fields
from conformance.arrays.numbers import Array, numbers_of, pattern_type
from conformance.arrays.reading import ZERO_POINT_TYPE, Stored, scale_type
from conformance.cases.kit import fields as make
from conformance.cases.kit.claims import needs_of
from conformance.cases.kit.schemes import SHORT_NAMES
from conformance.cases.large.drafts import label, scheme_of, tensor
from conformance.recipes.noise import draws
from conformance.runner.comparing import is_hex
from conformance.suite import Json, Vector
from conformance.wire.errors import BrokenRuleError

E = ElementType
S = SchemeTag
_USUAL = (
    (S.PER_TENSOR_AFFINE, E.INT8, True),
    (S.PER_TENSOR_AFFINE, E.UINT8, False),
    (S.PER_CHANNEL_AFFINE, E.INT8, True),
    (S.PER_CHANNEL_AFFINE, E.UINT8, False),
    (S.PER_BLOCK_AFFINE, E.INT8, True),
    (S.PER_BLOCK_AFFINE, E.INT4, True),
    (S.PER_BLOCK_AFFINE, E.UINT4, False),
    (S.NF4, E.UINT4, True),
    (S.MXFP, E.FLOAT8_E4M3, True),
    (S.MXFP, E.FLOAT4_E2M1, True),
)
# Shapes, with the axis and the size of their blocks.
_LARGE = (((5, 256), 1, 32), ((128, 33), 0, 64), ((67, 1088), 1, 64))
# A code may miss by so many of the widest steps, which leaves room for any way to round.
_STEPS = 1.5
# It may also have been chosen before its scale was rounded to 16 bits, or in float32.
_RELATIVE_ERROR = 2.0**-6
# Below this, a float16 scale underflows, and each quantizer has its own remedy.
_SMALLEST_JUDGED = 2.0**-14


class UnusableError(Exception):
    """A quantizer's answer makes no tensor."""


@cache
def large_requests() -> list[Vector]:
    """The suite's own are all small, since only our conventions give them an answer. These have none."""
    return [_request(*usual, *large) for usual in _USUAL for large in _LARGE]


def _request(tag: S, storage: E, symmetric: bool, shape: tuple[int, int], axis: int, size: int) -> Vector:
    id_ = f"interop/{SHORT_NAMES[tag]}/quantize/{make.name_of(storage)}-{label(shape)}"
    scheme, noise = scheme_of(tag, axis, size), draws(id_, math.prod(shape))
    # Rows and columns differ in size, so that a scale out of place shows.
    sizes = 2.0 ** (np.arange(shape[0])[:, None] % 3 - np.arange(shape[1]) // size % 3)
    values = ((noise / 2**31 - 1).reshape(shape) * sizes).astype("<f4").tobytes().hex()
    numbers = {"element_type": storage, "scale_type": scale_type(scheme)}
    numbers |= {key: scheme[key] for key in ("scheme_tag", "axis", "block_size") if key in scheme}
    request: Json = {"op": "tensor.quantize", **{key: str(int(number)) for key, number in numbers.items()}}
    request |= {"shape": list(map(str, shape)), "symmetric": symmetric, "values": values}
    needs = needs_of(fields_of(request))
    doc = "Values of mixed size."
    return Vector(id_, "numerics", "advisory", doc, request, expect={"ok": None}, size=2 * len(values)).needing(needs)


def fields_of(request: Json) -> Fields:
    """The tensor that a request asks for, without its handles."""
    scheme = scheme_of(
        S(int(request["scheme_tag"])),
        int(request.get("axis", 0)),
        int(request.get("block_size", 0)),
        symmetric=request["symmetric"],
        scale_type=int(request["scale_type"]),
    )
    return tensor(E(int(request["element_type"])), list(map(int, request["shape"])), scheme=scheme)


def tensor_of(request: Json, answer: Any) -> Stored:
    """Row-major, with the very codes and parameters of the answer. Raises if that would be no valid tensor."""
    fields = fields_of(request)
    scheme, storage, groups = (
        fields["quantization"],
        fields["element_type"],
        math.prod(addressing.parameter_grid(fields)),
    )
    codes = _array(answer, "elements", storage, math.prod(fields["shape"]))
    if storage.bits < 8 and (codes >> storage.bits).any():
        raise UnusableError(f"A code has more than the {storage.bits} bits of its type.")
    scales = _array(answer, "scales", scale_type(scheme), groups)
    zero_points = np.zeros(groups, pattern_type(ZERO_POINT_TYPE.bits))
    if not request["symmetric"]:
        zero_points = _array(answer, "zero_points", ZERO_POINT_TYPE, groups)
    scale_numbers, zeros = numbers_of(scale_type(scheme), scales), numbers_of(ZERO_POINT_TYPE, zero_points)
    if rule := _broken_rule(scheme["scheme_tag"], storage, scale_numbers, zeros):
        raise UnusableError(f"What the port chose breaks {BrokenRuleError(rule)}")
    if scheme["scheme_tag"] is S.PER_TENSOR_AFFINE:
        scheme = make.per_tensor(float(scale_numbers[0]), int(zeros[0]))
    own = writing.layout_buffers(fields, codes.reshape(fields["shape"]))
    buffers = writing.with_parameters(scheme, own, scales.tobytes(), zero_points.tobytes())
    return Stored(fields | {"quantization": scheme, "buffers": [make.handle(len(own)) for own in buffers]}, buffers)


def _array(answer: Any, key: str, element_type: E, count: int) -> Array:
    spelled, kind = answer.get(key) if isinstance(answer, dict) else None, pattern_type(element_type.bits)
    if not is_hex(spelled):
        raise UnusableError(f"The answer needs `{key}`, as bytes in lowercase hex.")
    if len(spelled) // 2 != count * kind.itemsize:
        raise UnusableError(f"`{key}` has {len(spelled) // 2} bytes; expected {count * kind.itemsize}.")
    return np.frombuffer(bytes.fromhex(spelled), kind)


def _broken_rule(tag: S, storage: E, scales: Array, zero_points: Array) -> str | None:
    is_finite, has_zero, levels = np.isfinite(scales).all(), not scales.all(), _levels(tag, storage)
    is_outside = zero_points.min() < levels[0] or zero_points.max() > levels[-1]
    broken = {
        S.PER_TENSOR_AFFINE: {
            "scale_finite": not is_finite,
            "scale_not_zero": has_zero,
            "zero_point_in_range": is_outside,
        },
        S.PER_CHANNEL_AFFINE: {"scales_usable": has_zero or not is_finite, "zero_points_in_range": is_outside},
        S.PER_BLOCK_AFFINE: {"scales_usable": has_zero or not is_finite},
        S.NF4: {"scales_usable": (scales < 0).any() or not is_finite},
    }
    if tag is S.MXFP:
        return None if is_finite else "tensor.e8m0_not_nan"
    return next((f"{tag.name.lower()}.{rule}" for rule, is_broken in broken[tag].items() if is_broken), None)


def _numbers(tag: S, storage: E, codes: Array) -> Array:
    """What codes are worth before their zero point and scale."""
    return np.array(CONSTANTS["nf4"]["levels"])[codes] if tag is S.NF4 else numbers_of(storage, codes).astype(float)


def _levels(tag: S, storage: E) -> Array:
    """Sorted. Of a wide integer only the ends."""
    half = 1 << storage.bits - 1
    codes = np.arange(2 * half) if storage.bits <= 8 else np.array([0, half - 1, half, 2 * half - 1])
    numbers = _numbers(tag, storage, codes.astype(pattern_type(storage.bits)))
    return np.unique(numbers[np.isfinite(numbers)])


@np.errstate(all="ignore")
def code_fault(request: Json, stored: Stored) -> str | None:
    """Whatever the scales are, each code has to be near its value under them."""
    tag, storage, shape = (
        stored.fields["quantization"]["scheme_tag"],
        stored.fields["element_type"],
        stored.fields["shape"],
    )
    given = np.frombuffer(bytes.fromhex(request["values"]), "<f4").astype(float).reshape(shape)
    scales, zero_points = stored.parameters(addressing.whole(shape))
    levels, chosen = _levels(tag, storage), _numbers(tag, storage, stored.elements())
    exact = given / scales + zero_points
    nearest = exact.clip(levels[0], levels[-1])
    step = np.diff(levels).max() if storage.bits <= 8 else 1
    is_near = abs(chosen - nearest) <= _STEPS * step + _RELATIVE_ERROR * (abs(nearest) + abs(zero_points))
    # Past its largest level, a float may saturate or overflow.
    is_overflow = ~np.isfinite(chosen) & (exact != nearest)
    wrong = np.argwhere(~is_near & ~is_overflow & (abs(given) >= _SMALLEST_JUDGED))
    if not len(wrong):
        return None
    at = tuple(wrong[0])
    return (
        f"Under the port's own scale, element {wrong[0].tolist()} is worth {stored.values()[at]:.6g}, "
        f"but it was given {given[at]:.6g}. {len(wrong)} of {given.size} codes are that far off."
    )
