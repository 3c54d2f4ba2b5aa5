"""What elements are worth as float32: narrow types widened, and each scheme dequantized."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from conformance._generated.enums import ElementType, SchemeTag
from conformance.cases.data.elements import special_patterns
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Case, Cases, noise
from conformance.cases.kit.example import Example, dense, quantized, spelled_values
from conformance.cases.kit.fields import NO_BUFFER, Fields, name_of
from conformance.cases.kit.schemes import BLOCK_SCALE_TYPES, SHORT_NAMES, STORAGE_TYPES
from conformance.cases.oracle import numbers
from conformance.cases.oracle.packing import packed, unpacked

E = ElementType
_LARGEST = numbers.value_of(E.FLOAT32, 0x7F7FFFFF)


def _case(tensor: Example, name: str, doc: str, rule: str | None = None) -> Case:
    return tensor.evaluated(f"values/{SHORT_NAMES[tensor.fields['quantization']['scheme_tag']]}", name, doc, rule)


def _codes(
    storage: ElementType, values: Sequence[float], shape: Sequence[int] = (), scheme: Fields | None = None
) -> Example:
    return dense(
        storage, shape or (len(values),), elements=[numbers.bits_of(storage, v) for v in values], scheme=scheme
    )


def widened() -> Cases:
    for element_type in (tag for tag in E if tag.bits <= 16 or tag is E.FLOAT32):
        patterns = special_patterns(element_type)
        doc = "Every code." if element_type.bits <= 8 else "The ends of each range."
        yield dense(element_type, (len(patterns),), elements=patterns).evaluated(
            "values/type", name_of(element_type), doc
        )


def _variants(tag: SchemeTag, axis: int) -> Iterator[tuple[str, Fields, int]]:
    """Each form of a scheme, with a length for its axis."""
    if tag is SchemeTag.PER_CHANNEL_AFFINE:
        yield "symmetric", make.per_channel(axis), 5
        yield "asymmetric", make.per_channel(axis, 1, 2), 5
    elif tag is SchemeTag.PER_BLOCK_AFFINE:
        for scale_type in BLOCK_SCALE_TYPES:
            yield f"symmetric-{name_of(scale_type)}", make.per_block(axis, 4, 1, NO_BUFFER, scale_type), 8
            yield f"asymmetric-{name_of(scale_type)}", make.per_block(axis, 2, 1, 2, scale_type), 6
    else:
        yield (
            ("blocks-of-8", make.nf4(axis, 8), 16)
            if tag is SchemeTag.NF4
            else ("blocks-of-16", make.mxfp(axis, 16), 32)
        )


def every_form_on_every_axis() -> Cases:
    for tag in list(SchemeTag)[1:]:
        for storage in STORAGE_TYPES[tag]:
            for axis in range(3):
                for label, scheme, length in _variants(tag, axis):
                    shape = [2, 3]
                    shape.insert(axis, length)
                    # Per-channel gives no precision, so its codes stay where every precision agrees.
                    small = noise(axis, 6 * length, 23) if storage.bits == 32 else None
                    least = -(2**22) if storage.kind == "signed" else 0
                    signed = [numbers.bits_of(storage, least + code) for code in small] if small else None
                    tensor = quantized(dense(storage, shape, elements=signed), scheme)
                    yield _case(
                        tensor, f"{name_of(storage)}-{label}-axis-{axis}", f"The shape {shape}, along axis {axis}."
                    )


def every_code() -> Cases:
    for storage in STORAGE_TYPES[SchemeTag.PER_TENSOR_AFFINE]:
        lowest, highest = numbers.limits_of(storage)
        for end, zero_point in (("lowest", lowest), ("zero", 0), ("highest", highest)):
            # The spec subtracts in int32, so wide codes stay close enough for that.
            if storage.bits == 32:
                zero_point = min(zero_point, 2**31 - 1)
                near = [
                    zero_point + step * (-1 if end == "highest" else 1)
                    for step in (0, 1, 2**24 + 1, 2**24 + 3, 2**31 - 1)
                ]
                codes = _codes(storage, near)
            else:
                patterns = special_patterns(storage)
                codes = dense(storage, (len(patterns),), elements=patterns)
            doc = f"Codes against the zero point {zero_point}. The difference needs more bits than a code has."
            yield _case(quantized(codes, make.per_tensor(0.1, zero_point)), f"{name_of(storage)}-zero-point-{end}", doc)
    levels = dense(E.UINT4, (16,), elements=range(16))
    yield _case(quantized(levels, make.nf4(0, 16), [1.0]), "levels", "The sixteen levels themselves.")
    for storage in STORAGE_TYPES[SchemeTag.MXFP]:
        patterns = special_patterns(storage)
        codes = dense(storage, (len(patterns),), elements=patterns)
        for exponent, doc in ((0, "at a scale of 1"), (-126, "down into the subnormals"), (127, "up into infinity")):
            tensor = quantized(codes, make.mxfp(0, len(patterns)), [2.0**exponent])
            yield _case(tensor, f"{name_of(storage)}-scale-{exponent + 127:02x}", f"Every code, {doc}.")
    every_scale = [2.0 ** (byte - 127) for byte in range(1, 255)]
    ones = _codes(E.INT4, [1] * 16 * 254, (254, 16))
    yield _case(quantized(ones, make.mxfp(1, 16), every_scale), "every-scale", "Every valid scale byte.")


def edges() -> Cases:
    ramp = _codes(E.INT8, [-128, -3, -1, 0, 1, 2, 3, 127])
    for name, scale in {
        "one": 1.0,
        "negative": -0.3,
        "subnormal": 2.0**-149,
        "into-subnormals": 1.7 * 2.0**-128,
        "largest": _LARGEST,
    }.items():
        yield _case(
            quantized(ramp, make.per_tensor(scale, 1)),
            f"scale-{name}",
            f"The scale {scale:.9g}. Zero keeps the sign that it gets.",
        )
    yield _case(quantized(dense(E.INT4, (), elements=[9]), make.per_tensor(0.25, 3)), "scalar", "A scalar.")
    yield _case(
        quantized(dense(E.INT4, (5,), lead=3), make.per_tensor(0.25, 3)), "offset", "The codes start three bytes in."
    )
    shifted = quantized(dense(E.INT8, (2, 4), lead=5), make.per_block(1, 2, 1, 2))
    yield _case(shifted, "offset", "The byte offset moves the codes, but not the scales.")
    for scale_type in BLOCK_SCALE_TYPES:
        usable = [
            value
            for bits in special_patterns(scale_type)
            if 0 < abs(value := numbers.value_of(scale_type, bits)) <= _LARGEST
        ]
        tensor = quantized(_codes(E.INT8, [1, -77] * len(usable)), make.per_block(0, 2, scale_type=scale_type), usable)
        yield _case(
            tensor, f"{name_of(scale_type)}-scale-ends", "Subnormal, largest and negative scales, widened without loss."
        )
    far = quantized(_codes(E.UINT4, [0, 15, 7, 8]), make.per_block(0, 2, 1, 2), [0.5, 3.0], [-221, 70000])
    yield _case(far, "zero-points-beyond-storage", "Unlike a channel's, a block's zero point has no range to keep to.")
    for scheme in (make.per_channel(0, 2, 1), make.per_block(1, 2, 2, 1)):
        yield _case(
            quantized(dense(E.INT8, (3, 4)), scheme),
            "zero-points-first",
            "The indices, not the order, say which buffer is which.",
        )
    zeros = quantized(dense(E.UINT4, (3, 8)), make.nf4(1, 8), [0.0, 1.0, 2.0**-149])
    yield (twin := _case(zeros, "zero-scales", "NF4 allows a scale of zero.", "nf4.scales_usable"))
    zeros = quantized(dense(E.UINT4, (3, 8)), make.nf4(1, 8), [-0.0, 1.0, 2.0**-149])
    negative = _case(zeros, "negative-zero-scale", "The first scale is -0.", "nf4.scales_usable")
    yield negative.or_refused("negative-zero-scale", "nf4.scales_usable", twin)
    for storage, scheme in (
        (E.INT8, make.per_tensor()),
        (E.INT8, make.per_channel(0)),
        (E.INT4, make.per_block(1, 32)),
        (E.UINT4, make.nf4(1)),
    ):
        yield _case(quantized(dense(storage, (2, 0)), scheme), "empty", "No elements.")
    for tag, scheme in (
        (E.INT4, make.per_block(0, 128)),
        (E.UINT4, make.nf4(0, 128)),
        (E.FLOAT4_E2M1, make.mxfp(0, 128)),
    ):
        yield _case(quantized(dense(tag, (256,)), scheme), "blocks-of-128", "The block size is read, not assumed.")


def stated_outright() -> Cases:
    """Mistakes that ports of other formats have made, with answers that no oracle was asked for."""
    ones, scales = [1] * 8, [1.0, 2.0, 4.0, 8.0]
    for name, tensor, answer in (
        (
            "low-nibble-first",
            quantized(dense(E.UINT4, (8,), elements=unpacked(b"\xf0\x77\x77\x77", 4)), make.nf4(0, 8), [1.0]),
            [-1, 1, 0, 0, 0, 0, 0, 0],
        ),
        ("int4-sign", quantized(dense(E.INT4, (3,), elements=[8, 15, 7]), make.per_tensor(1.0)), [-8, -1, 7]),
        (
            "int2-sign",
            quantized(dense(E.INT2, (4,), elements=unpacked(b"\xe4", 2)), make.per_tensor(1.0)),
            [0, 1, -2, -1],
        ),
        (
            "scales-along-axis-0",
            quantized(_codes(E.INT8, ones, (4, 2)), make.per_block(0, 2), scales),
            [1, 4, 1, 4, 2, 8, 2, 8],
        ),
        (
            "blocks-stay-in-their-row",
            quantized(_codes(E.INT8, ones, (2, 4)), make.per_block(1, 2), scales),
            [1, 1, 2, 2, 4, 4, 8, 8],
        ),
        ("unsigned-minus-zero-point", quantized(_codes(E.UINT8, [0]), make.per_tensor(1.0, 128)), [-128]),
        ("signed-minus-zero-point", quantized(_codes(E.INT8, [127]), make.per_tensor(1.0, -128)), [255]),
        ("scale-multiplies", quantized(_codes(E.INT8, [3]), make.per_tensor(0.5)), [1.5]),
        ("integers-have-no-hidden-scale", quantized(_codes(E.INT8, [64] * 16), make.mxfp(0, 16), [128.0]), [8192] * 16),
    ):
        yield _case(tensor, name, "The answer is stated outright.").but(expect={"ok": spelled_values(answer)})


def partial_blocks() -> Cases:
    shape: tuple[int, ...]
    for storage, scheme, shape in (
        (E.INT8, make.per_block(0, 4, 1, 2), (7,)),
        (E.INT4, make.per_block(0, 4), (5,)),
        (E.UINT2, make.per_block(0, 8, 1, 2), (11,)),
        (E.UINT4, make.nf4(0, 8), (13,)),
        (E.UINT8, make.per_block(0, 2, 1, 2), (5, 3)),
    ):
        tensor = quantized(dense(storage, shape, scheme=scheme), scheme)
        name = f"{name_of(storage)}-partial-{'x'.join(map(str, shape))}"
        yield _case(tensor, name, "The last block is short, and has its own scale.")
        yield tensor.read("data/quantized", name, "The codes of a quantized tensor, without their padding.")
        count = len(tensor.elements)
        stored = unpacked(tensor.buffers[0], storage.bits)
        dirty = tensor.with_buffers(
            [packed(stored[:count] + [1] * (len(stored) - count), storage.bits), *tensor.buffers[1:]]
        )
        yield _case(
            dirty, f"{name}-dirty", "The padding is not zero, and a reader ignores it.", "tensor.block_padding_zero"
        )
    for storage, scheme, shape in (
        (E.INT8, make.per_block(1, 2), (2, 3)),
        (E.INT4, make.per_block(1, 4, 1, 2), (2, 5, 3)),
        (E.UINT4, make.nf4(1, 8), (4, 11)),
    ):
        tensor = quantized(dense(storage, shape, scheme=scheme), scheme)
        unpadded = replace(tensor, elements=unpacked(tensor.buffers[0], storage.bits)[: len(tensor.elements)])
        case = _case(
            tensor, f"{name_of(storage)}-partial-lines", f"Each line of the shape {list(shape)} ends in a short block."
        )
        yield case.contested(
            "partial-block-lines",
            padded=case.vector.expectations[""],
            unpadded={"ok": spelled_values(unpadded.values())},
        )


def contested_arithmetic() -> Cases:
    for name, storage, code, zero_point in (("int32", E.INT32, 2**31 - 1, -2), ("uint32", E.UINT32, 2**32 - 1, 5)):
        case = _case(
            quantized(_codes(storage, [code]), make.per_tensor(0.5, zero_point)),
            f"{name}-overflow",
            "The difference passes int32.",
        )
        wrapped = numbers.value_of(E.INT32, (code - zero_point) % 2**32)
        yield case.contested(
            "affine-overflow",
            exact=case.vector.expectations[""],
            wrapping={"ok": spelled_values([numbers.dequantized(wrapped, 0.5)])},
        )
    code, scale = 2**24 + 1, 3.0
    case = _case(
        quantized(_codes(E.INT32, [code]), make.per_channel(), [scale]), "precision", "The code is no float32."
    )
    yield case.contested(
        "channel-precision", float32=case.vector.expectations[""], exact={"ok": spelled_values([code * scale])}
    )
    for scheme in (make.per_channel(0, 1, 1), make.per_block(0, 2, 1, 1, E.FLOAT16)):
        twin = _case(
            quantized(dense(E.INT8, (4,)), scheme | {"zero_point_buffer_index": 2}),
            "separate-buffers",
            "A buffer each.",
        )
        shared = _case(
            quantized(dense(E.INT8, (4,)), scheme), "shared-buffer", "The zero points follow the scales in one buffer."
        )
        yield shared.or_refused("shared-parameter-buffer", "tensor.buffer_count", twin)


def bad_parameters() -> Cases:
    for storage, scheme in (
        (E.INT8, make.per_channel(0)),
        *((E.INT8, make.per_block(1, 8, scale_type=scale_type)) for scale_type in BLOCK_SCALE_TYPES),
        (E.UINT4, make.nf4(1, 8)),
    ):
        tensor, scale_type = quantized(dense(storage, (3, 8)), scheme), numbers.scale_type_of(scheme)
        twin = _case(tensor, f"three-{name_of(scale_type)}-scales", "The tensor whose scales other vectors damage.")
        infinity, sign = numbers.bits_of(scale_type, float("inf")), 1 << scale_type.bits - 1
        bad = {
            "infinity": infinity,
            "negative-infinity": infinity | sign,
            "nan": sign - 1,
            "signalling-nan": infinity + 1,
        }
        bad |= {"negative": sign | 1} if storage is E.UINT4 else {"zero": 0, "negative-zero": sign}
        rule = f"{scheme['scheme_tag'].name.lower()}.scales_usable"
        for name, bits in bad.items():
            for position in (0, 2):
                label = f"{name_of(scale_type)}-scale-{position}-{name}"
                yield tensor.damaged(
                    twin, label, f"Scale {position} is {bits:#x}.", rule, 1, position, bits, scale_type.bits // 8
                )
    tensor = quantized(_codes(E.INT8, [1] * 48), make.mxfp(0, 16), [1.0] * 3)
    twin = _case(tensor, "three-scales", "The tensor whose scales other vectors damage.")
    for position in (0, 2):
        yield tensor.damaged(
            twin, f"scale-{position}-ff", "The scale byte 0xff.", "tensor.e8m0_not_nan", 1, position, 0xFF, 1
        )
        yield tensor.damaged(
            twin, f"scale-{position}-00", "The scale byte 0x00.", "tensor.e8m0_not_zero", 1, position, 0x00, 1
        )
    rule = "per_channel_affine.zero_points_in_range"
    for storage in STORAGE_TYPES[SchemeTag.PER_CHANNEL_AFFINE]:
        lowest, highest = numbers.limits_of(storage)
        ends = [lowest, min(highest, 2**31 - 1)]
        tensor = quantized(_codes(storage, [ends[0] + 1, ends[1] - 1]), make.per_channel(0, 1, 2), [0.5, 2.0], ends)
        twin = _case(tensor, f"{name_of(storage)}-zero-point-ends", "The lowest and the highest zero point.", rule)
        yield twin
        for position, beyond in enumerate((lowest - 1, highest + 1)):
            if -(2**31) <= beyond < 2**31:
                name = f"{name_of(storage)}-zero-point-{('below', 'above')[position]}"
                yield tensor.damaged(twin, name, f"The zero point {beyond}.", rule, 2, position, beyond, 4)


CASES = (
    widened,
    every_form_on_every_axis,
    every_code,
    edges,
    stated_outright,
    partial_blocks,
    contested_arithmetic,
    bad_parameters,
)
