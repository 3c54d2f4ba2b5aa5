"""The shard, statistics, extension type and composite member sections."""

from conformance._generated.enums import ElementType, LayoutTag
from conformance.cases.kit.case import Cases
from conformance.cases.kit.fields import (
    DYNAMIC,
    PRIVATE_TAGS,
    Fields,
    extension_type,
    handle,
    name_of,
    shard,
    statistics,
    tensor,
)
from conformance.cases.kit.sample import Sample
from conformance.cases.kit.specimens import DATA_LAYOUTS, specimen

_PLAIN = tensor(ElementType.UINT8, (2, 3), [6])
# The statistics agree with it and with each other, since a writer may check them.
_REAL = tensor(ElementType.FLOAT64, (3, 4), [96])
_STATISTICS_OF_BIT: list[dict[str, float]] = [
    {"nnz": 5},
    {"sparsity_ratio": 1 - 5 / 12},
    {"value_min": -3.3, "value_max": 2.2, "value_abs_max": 3.3},
    {"value_mean": -0.4, "value_stddev": 1.1},
    {"nm_n": 2, "nm_m": 4},
    {"has_nan": 1, "has_inf": 0},
]


def shards() -> Cases:
    rule = "shard.inside_parent"
    corner = Sample(
        "tensor/shard", "far-corner", "It ends with its parent.", _PLAIN | {"shard": shard((9, 8), (7, 5))}, rule
    )
    yield from corner.both_ways()
    yield from corner.with_("whole", "It is all of its parent.", shard=shard((2, 3), (0, 0))).both_ways()
    wide = shard((0x8877665544332211, 2**64 - 2), (0x8877665544332200, 2**64 - 5))
    yield from corner.with_("wide", "Every byte of the fields is used.", shard=wide).both_ways()
    yield from corner.with_("scalar", "A shard section of no bytes.", shape=[], shard=shard((), ())).both_ways()
    yield from corner.with_(
        "empty-at-end", "No rows, after the last.", shape=[0, 3], buffers=[handle(0)], shard=shard((9, 8), (9, 5))
    ).both_ways()
    for name, section in {
        "first-axis": shard((9, 8), (8, 5)),
        "last-axis": shard((9, 8), (7, 6)),
        "parent-too-small": shard((1, 8), (0, 0)),
        "end-wraps": shard((9, 8), (2**64 - 1, 5)),
        "end-wraps-in-wide-parent": shard((9, 2**64 - 2), (0, 2**64 - 2)),
        "rounds-in-a-double": shard((2**53, 8), (2**53 - 1, 5)),
    }.items():
        yield from corner.broken_both_ways(
            name, "The shard passes the end of its parent.", rule, "shard", shard=section
        )
    yield from corner.high_bytes(rule, "shard.shard_offset[1]", "offset")
    rule = "shard.shapes_static"
    yield from corner.broken_both_ways(
        "dynamic-parent", "A dynamic parent.", rule, "shard", shard=shard((9, DYNAMIC), (7, 5))
    )
    changes = {"shape": [DYNAMIC, 3], "shard": shard((DYNAMIC, 8), (0, 5))}
    yield from corner.broken_both_ways(
        "dynamic-shard", "A dynamic shard of a dynamic parent.", rule, "shape[0]", **changes
    )
    forbidden = {LayoutTag.CSF: "tensor.csf_not_sharded", LayoutTag.BLOCK_PAGED: "tensor.paged_not_sharded"}
    for tag in DATA_LAYOUTS:
        whole = specimen(tag).sample(f"tensor/{name_of(tag)}", "int16", f"A small {name_of(tag)} tensor of int16.")
        section = shard([length + 1 for length in whole.fields["shape"]], [1] * len(whole.fields["shape"]))
        if tag in forbidden:
            yield from whole.broken_both_ways(
                "shard", "This layout is never a shard.", forbidden[tag], "flags", shard=section
            )
        else:
            yield from whole.with_("shard", "The layout as a shard.", shard=section).both_ways()


def statistics_fields() -> Cases:
    known = {name: value for fields in _STATISTICS_OF_BIT for name, value in fields.items()}
    full = Sample(
        "tensor/statistics", "all", "Every statistic is computed.", _REAL | {"statistics": statistics(0x3F, **known)}
    )
    yield from full.both_ways()
    yield from full.with_("none", "No statistic is computed.", statistics=statistics(0)).both_ways()
    for bit, fields in enumerate(_STATISTICS_OF_BIT):
        yield from full.with_(
            f"bit-{bit}", "One bit of the mask.", statistics=statistics(1 << bit, **fields)
        ).both_ways()
    for bit in range(6, 32):
        yield full.patched(f"mask-bit-{bit}", "statistics.known_mask_bits", "statistics.computed_mask", 0x3F | 1 << bit)
    yield from full.reserved_bytes("statistics.reserved_zero", "statistics.reserved")
    yield from full.reserved_bytes("statistics.reserved_tail_zero", "statistics.reserved_tail")
    huge = {
        "element_type": ElementType.UINT8,
        "shape": [2**64 - 2],
        "buffers": [handle(2**64 - 2)],
        "statistics": statistics(0x01, nnz=0x8877665544332211),
    }
    yield from full.with_("wide-count", "Every byte of the count is used.", None, **huge).both_ways()
    infinity = float("inf")
    edges: dict[str, tuple[int, Fields]] = {
        "sparsity-0": (1, {"sparsity_ratio": 0.0}),
        "sparsity-1": (1, {"sparsity_ratio": 1.0}),
        "infinite-range": (2, {"value_min": -infinity, "value_max": infinity, "value_abs_max": infinity}),
        "negative-zero": (2, {"value_min": -0.0, "value_max": 2.2, "value_abs_max": 2.2}),
        "stddev-0": (3, {"value_mean": 2.2, "value_stddev": 0.0}),
        "not-a-number": (3, {"value_mean": bytes.fromhex("000000000000f87f")}),
        "no-pattern": (4, {"nm_n": 0, "nm_m": 0}),
        "wide-pattern": (4, {"nm_n": 2, "nm_m": 200}),
        "widest-pattern": (4, {"nm_n": 255, "nm_m": 255}),
        "has-infinity": (5, {"has_nan": 0, "has_inf": 1}),
    }
    for name, (bit, edge) in edges.items():
        doc = "A statistic at the edge of its range."
        yield from full.with_(name, doc, statistics=statistics(1 << bit, **edge)).both_ways()


def impossible_statistics() -> Cases:
    for name, bit, rule, field, value in (
        ("sparsity-below-0", 1, "sparsity_is_fraction", "sparsity_ratio", -5e-324),
        ("sparsity-above-1", 1, "sparsity_is_fraction", "sparsity_ratio", 1 + 2**-52),
        ("stddev-negative", 3, "stddev_not_negative", "value_stddev", -5e-324),
        ("n-above-m", 4, "n_within_m", "nm_n", 5),
        ("nan-marker-2", 5, "markers_boolean", "has_nan", 2),
        ("nan-marker-80", 5, "markers_boolean", "has_nan", 0x80),
        ("inf-marker-2", 5, "markers_boolean", "has_inf", 2),
        ("inf-marker-80", 5, "markers_boolean", "has_inf", 0x80),
    ):
        section = statistics(1 << bit, **_STATISTICS_OF_BIT[bit])
        twin = Sample("tensor/statistics", f"bit-{bit}", "One bit of the mask.", _REAL | {"statistics": section})
        yield twin.patched(name, f"statistics.{rule}", f"statistics.{field}", value)
        mask, doc = 0x3F ^ 1 << bit, "A field that is not computed may hold anything, and is not graded."
        unknown = twin.with_(f"{name}-not-computed", doc, statistics=statistics(mask, **{field: value}))
        graded = {"consumed": unknown.answer["consumed"], "descriptor": {"statistics": {"computed_mask": str(mask)}}}
        yield unknown.decoded().but(expect={"ok": graded})
    for tag in (tag for tag in LayoutTag if tag.kind == "sparse"):
        doc = "The statistics count the stored entries."
        sample = specimen(tag).with_(statistics=statistics(0x01, nnz=4)).sample("tensor/statistics", name_of(tag), doc)
        for count in (3, 5):
            yield sample.patched(
                f"{name_of(tag)}-count-{count}", "statistics.nnz_matches_layout", "statistics.nnz", count
            )
        uncounted = sample.with_(f"{name_of(tag)}-uncounted", "No count is computed.", statistics=statistics(0))
        yield uncounted.decoded().or_refused("uncounted-entries", "statistics.nnz_matches_layout", sample.decoded())


def extension_types() -> Cases:
    fields = tensor(0xF0, (9,), [27], extension_type=extension_type(24, is_signed=1))
    integer = Sample("tensor/extension", "int24", "A private integer of three bytes.", fields)
    for tag in PRIVATE_TAGS:
        yield from integer.with_(f"tag-{tag:02x}", "Each private tag.", element_type=tag).both_ways()
    for tag in (0xEF, 0xFF):
        yield integer.patched(f"tag-{tag:02x}", "tensor.element_type_known", "element_type", tag)
    yield integer.patched("named-type", "tensor.named_type_not_described", "element_type", ElementType.INT16)
    for width, factor, size in (
        (1, 8, 2),
        (2, 4, 3),
        (4, 2, 5),
        (8, 1, 9),
        (16, 1, 18),
        (0x8899AAB8, 1, 9 * 0x8899AAB8 // 8),
    ):
        changes = {"extension_type": extension_type(width, factor), "buffers": [handle(size)]}
        sample = integer.with_(f"width-{width}", f"Nine elements of {width} bits.", None, **changes)
        yield from sample.both_ways()
        yield sample.sized(size)
        yield sample.patched(
            f"width-{width}-one-byte-short", "tensor.data_buffer_size", "buffers[0].byte_size", size - 1
        )
    for width, factor in (
        (0, 0),
        (0, 1),
        (1, 1),
        (1, 7),
        (1, 9),
        (3, 2),
        (4, 1),
        (4, 0),
        (5, 1),
        (6, 1),
        (7, 1),
        (8, 0),
        (8, 2),
        (24, 0),
        (4, 130),
    ):
        doc, section = f"{width} bits, {factor} to a byte.", extension_type(width, factor)
        yield integer.broken(
            f"width-{width}-factor-{factor}",
            doc,
            "extension_type.width_packs",
            "extension_type",
            extension_type=section,
        )
    for width in (9, 12):
        doc, rule = f"{width} bits, one to a byte.", "extension_type.width_whole_bytes"
        yield integer.arguably_broken(
            "extension-width", f"width-{width}", doc, rule, "extension_type", extension_type=extension_type(width)
        )
    details = {
        "is_float": 1,
        "sign_bits": 1,
        "exponent_bits": 7,
        "mantissa_bits": 16,
        "exponent_bias": 63,
        "has_nan": 1,
    }
    real = integer.with_("float24", "A private float of three bytes.", extension_type=extension_type(24, **details))
    yield from real.both_ways()
    widest = extension_type(400, is_float=1, exponent_bits=150, mantissa_bits=250, exponent_bias=0x8899AABB, has_inf=1)
    yield from real.with_(
        "float400", "Every bit of the fields is used.", extension_type=widest, buffers=[handle(450)]
    ).both_ways()
    for field in ("is_float", "is_signed", "sign_bits", "has_nan", "has_inf"):
        for value in (2, 0x81):
            name, twin = f"{field.replace('_', '-')}-{value:02x}", integer if field == "is_signed" else real
            yield twin.patched(name, "extension_type.markers_boolean", f"extension_type.{field}", value)
    yield real.patched("signed-float", "extension_type.float_not_signed_integer", "extension_type.is_signed", 1)
    for field in ("sign_bits", "exponent_bits", "mantissa_bits", "exponent_bias"):
        name, rule = f"integer-with-{field.replace('_', '-')}", "extension_type.integer_has_no_float_fields"
        yield integer.patched(name, rule, f"extension_type.{field}", 1)
    yield from integer.reserved_bytes("extension_type.reserved_zero", "extension_type.reserved")
    yield from integer.reserved_bytes("extension_type.reserved_tail_zero", "extension_type.reserved_tail")
    doc = "Statistics lie before the extension type, although their flag is the higher one."
    others = {
        "statistics": statistics(0x01, nnz=7),
        "shard": shard((10,), (1,)),
        "composite_member": {"member_role": 0},
    }
    yield from integer.with_("among-sections", doc, None, **others).both_ways()


def members() -> Cases:
    sections = {"shard": shard((2, 3), (0, 0)), "composite_member": {"member_role": 1}}
    base = Sample("tensor/member", "base", "The base of an overlay.", _PLAIN | sections)
    yield from base.both_ways()
    yield from base.with_("correction", "A correction in an overlay.", composite_member={"member_role": 0}).both_ways()
    for role in (2, 0x81, 0xFF):
        yield base.patched(f"role-{role:02x}", "composite_member.role_known", "composite_member.member_role", role)
    yield from base.reserved_bytes("composite_member.reserved_zero", "composite_member.reserved")


CASES = (shards, statistics_fields, impossible_statistics, extension_types, members)
