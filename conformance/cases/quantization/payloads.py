"""The fields of each scheme."""

from conformance._generated.enums import ElementType
from conformance.cases.kit.case import Cases
from conformance.cases.kit.fields import NO_BUFFER, name_of, per_channel
from conformance.cases.kit.sample import Sample
from conformance.cases.quantization.samples import (
    MXFP,
    NF4,
    PER_BLOCK,
    PER_BLOCK_SYMMETRIC,
    PER_CHANNEL,
    PER_CHANNEL_SYMMETRIC,
    PER_TENSOR,
)

_VALID_SCALES = {
    "one": 0x3F800000,
    "negative": 0xBF000000,
    "all-bytes-differ": 0x3DCC12E7,
    "smallest-subnormal": 0x00000001,
    "smallest-negative-subnormal": 0x80000001,
    "largest-subnormal": 0x007FFFFF,
    "smallest-normal": 0x00800000,
    "largest": 0x7F7FFFFF,
    "largest-negative": 0xFF7FFFFF,
    "nan-if-byte-swapped": 0x3F80C07F,
}
_BAD_SCALES = {
    "zero": (0x00000000, "scale_not_zero"),
    "negative-zero": (0x80000000, "scale_not_zero"),
    "infinity": (0x7F800000, "scale_finite"),
    "negative-infinity": (0xFF800000, "scale_finite"),
    "quiet-nan": (0x7FC00000, "scale_finite"),
    "negative-nan": (0xFFC00000, "scale_finite"),
    "signalling-nan": (0x7F800001, "scale_finite"),
    "all-ones": (0xFFFFFFFF, "scale_finite"),
}


def _scheme(sample: Sample) -> str:
    return str(sample.fields["scheme_tag"].name.lower())


def per_tensor() -> Cases:
    for name, bits in _VALID_SCALES.items():
        yield from PER_TENSOR.with_(
            f"scale-{name}", f"The scale {bits:#010x}.", scale=bits.to_bytes(4, "little")
        ).both_ways()
    for name, (bits, rule) in _BAD_SCALES.items():
        doc, scale = f"The scale {bits:#010x}.", bits.to_bytes(4, "little")
        yield from PER_TENSOR.broken_both_ways(f"scale-{name}", doc, f"per_tensor_affine.{rule}", "scale", scale=scale)
    for zero_point in (0, 1, -1, 255, 256, -128, -129, 65536, 0x12345678, -0x12345678, 2**31 - 1, -(2**31)):
        doc = f"The zero point {zero_point}. Its range is a matter for the tensor."
        yield from PER_TENSOR.with_(
            f"zero-point-{zero_point}".replace("--", "-minus-"), doc, zero_point=zero_point
        ).both_ways()


def reserved() -> Cases:
    for sample in (PER_TENSOR, PER_CHANNEL, PER_BLOCK):
        yield from sample.reserved_bytes(f"{_scheme(sample)}.reserved_zero", "reserved")


def indices() -> Cases:
    doc = "The example in the spec's page on per-channel affine."
    yield from Sample("quant/per-channel", "spec-example", doc, per_channel(0, 1, 2)).both_ways()
    for sample in (PER_CHANNEL, PER_BLOCK, NF4, MXFP):
        scheme = _scheme(sample)
        for axis in (0, 1, 63):
            yield from sample.with_(f"axis-{axis}", f"Axis {axis}.", axis=axis).both_ways()
        # After the 129 buffers of a CSF tensor of rank 64.
        last = {"scale_buffer_index": 129} | ({"zero_point_buffer_index": 130} if "scale_type" in sample.fields else {})
        yield from sample.with_(
            "last-buffers", "The highest indices that a named layout leaves.", None, **last
        ).both_ways()
        for field in sorted(sample.fields.keys() & {"axis", "scale_buffer_index", "zero_point_buffer_index"}):
            point, rule = (
                ("lone-axis", "tensor.axis_exists")
                if field == "axis"
                else ("lone-index", "tensor.parameter_buffer_exists")
            )
            values = [0x100, 0x10000, 0x1000000, 0x7F345678, 0x80000000, 0xFFFFFFFE]
            if field == "axis":
                values.append(NO_BUFFER)
            for value in values:
                doc = f"No tensor could have {field} {value:#x}, but a port that accepts it must read all its bytes."
                wide = sample.with_(f"{field.replace('_', '-')}-{value:x}", doc, None, **{field: value})
                yield wide.decoded().or_refused(point, rule, sample.decoded())
        doc, rule = "The scale index is the sentinel.", f"{scheme}.has_scale_buffer"
        # Even a writer can only tell from the tensor's table that the index is wrong.
        for case in sample.broken_both_ways(
            "no-scale-buffer", doc, rule, "scale_buffer_index", scale_buffer_index=NO_BUFFER
        ):
            yield case.but(level="strict")


def symmetry() -> Cases:
    field = "zero_point_buffer_index"
    for asymmetric, symmetric in ((PER_CHANNEL, PER_CHANNEL_SYMMETRIC), (PER_BLOCK, PER_BLOCK_SYMMETRIC)):
        scheme = _scheme(symmetric)
        yield asymmetric.patched("asymmetric-without-index", f"{scheme}.asymmetric_has_zero_points", field, NO_BUFFER)
        for index in (0, 2, 0xFF, 0xFFFF, 0x7FFFFFFF, 0xFFFFFFFE):
            case = symmetric.patched(
                f"symmetric-with-index-{index:x}", f"{scheme}.symmetric_has_no_zero_points", field, index
            )
            yield case.or_accepted("symmetric-block-index", symmetric.answer) if asymmetric is PER_BLOCK else case


def scale_types() -> Cases:
    block_types = (ElementType.FLOAT16, ElementType.BFLOAT16, ElementType.FLOAT32)
    for scale_type in block_types:
        for sample in (PER_BLOCK, PER_BLOCK_SYMMETRIC):
            name = f"{sample.name}-{name_of(scale_type)}-scales"
            yield from sample.with_(name, f"Scales of {name_of(scale_type)}.", scale_type=scale_type).both_ways()
    for sample, allowed, rule in (
        (PER_CHANNEL, (ElementType.FLOAT32,), "per_channel_affine.scale_type_float32"),
        (PER_BLOCK, block_types, "per_block_affine.scale_type_allowed"),
    ):
        for tag in sorted({0x00, 0x05, 0x83, 0xF0, 0xFF, *ElementType} - set(allowed)):
            doc = f"The scale type is {tag:#04x}."
            yield from sample.broken_both_ways(f"scale-type-{tag:02x}", doc, rule, "scale_type", scale_type=tag)


def block_sizes() -> Cases:
    for sample, lowest, highest in ((PER_BLOCK, 2, 2**31), (NF4, 8, 2**31), (MXFP, 16, 2048)):
        powers = [2**exponent for exponent in range(32)]
        others = [0, lowest - 1, lowest + 1, lowest * 3, 96, 2047, 2049, 0x10020, 0x1000020, 0x80000020, 0xFFFFFFFF]
        for size in sorted({*powers, *others}):
            name, doc = f"block-size-{size}", f"Blocks of {size}."
            if size in powers and lowest <= size <= highest:
                yield from sample.with_(name, doc, block_size=size).both_ways()
            else:
                if size < lowest:
                    fault = "minimum"
                elif sample is MXFP and size > highest:
                    fault = "maximum"
                else:
                    fault = "power_of_two"
                yield from sample.broken_both_ways(
                    name, doc, f"{_scheme(sample)}.block_size_{fault}", "block_size", block_size=size
                )


CASES = (per_tensor, reserved, indices, symmetry, scale_types, block_sizes)
