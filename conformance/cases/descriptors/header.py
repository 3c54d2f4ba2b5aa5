"""The fixed header and the shape."""

from conformance._generated.enums import ElementType, LayoutTag
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases
from conformance.cases.kit.fields import DYNAMIC, PRIVATE_TAGS, tensor
from conformance.cases.kit.sample import Sample

BASIC = Sample(
    "tensor/header",
    "spec-example",
    "The worked example in the spec's page on metadata. Its buffer is larger than its elements need.",
    tensor(ElementType.FLOAT32, (3, 4), [192]),
)
_FULL = Sample(
    "tensor/header",
    "four-sections",
    "Quantization, shard, statistics and member sections, which lie in this order.",
    tensor(
        ElementType.INT8,
        (2, 3),
        [6, 8],
        make.strided(3, 1),
        quantization=make.per_channel(),
        shard=make.shard((9, 8), (4, 5)),
        statistics=make.statistics(0x01, nnz=5),
        composite_member={"member_role": 0},
    ),
)


def magic_and_versions() -> Cases:
    yield from BASIC.both_ways()
    for name, magic in {
        "first": b"IRRY",
        "second": b"HSRY",
        "third": b"HRSY",
        "last": b"HRRZ",
        "reversed": b"YRRH",
        "lowercase": b"hrry",
    }.items():
        yield BASIC.patched(f"magic-{name}", "tensor_descriptor.magic", "magic", magic)
    yield BASIC.patched("major-0", "tensor_descriptor.major_not_zero", "version_major", 0)
    for major in (2, 0x81, 0xFF):
        yield BASIC.patched(f"major-{major}", "tensor_descriptor.major_not_newer", "version_major", major)
    for minor in (1, 2, 0x80, 0xFF):
        yield BASIC.with_(f"minor-{minor}", "A later minor version that adds nothing.", version_minor=minor).decoded()
        doc = "A later minor version with more fields, which count as consumed."
        yield BASIC.with_(f"minor-{minor}-longer", doc, version_minor=minor, later_fields=b"\xa5" * minor).decoded()
    doc = "The descriptor is longer than 16 bits can count."
    yield BASIC.with_("minor-1-over-64-kib", doc, version_minor=1, later_fields=bytes(2**16)).decoded()
    for spare in (1, 3):
        doc = f"{spare} spare bytes at minor version 0."
        yield BASIC.arguably_broken(
            "spare-descriptor-bytes",
            f"spare-{spare}",
            doc,
            "tensor.no_spare_bytes",
            "later_fields",
            later_fields=bytes(spare),
        )


def lengths() -> Cases:
    yield BASIC.with_("then-data", "The buffer follows the descriptor, and is not counted.").decoded(
        followed_by=b"\x07" * 48
    )
    for sample in (BASIC, _FULL):
        yield from sample.both_ways()
        yield from sample.truncations()
        for length in range(0 if sample is BASIC else 61, len(sample.built.data)):
            rule = "length_minimum" if length < 20 else "complete"
            doc = f"All bytes are there, but the descriptor claims only {length} of them."
            yield sample.patched(
                f"{sample.name}-length-{length}", f"tensor_descriptor.{rule}", "descriptor_length", length, doc
            )
    yield BASIC.patched("length-one-too-many", "tensor_descriptor.complete", "descriptor_length", 62)
    yield from BASIC.high_bytes("tensor_descriptor.complete", "descriptor_length", "length")


def flags() -> Cases:
    for bit in range(5, 32):
        yield BASIC.patched(f"flag-bit-{bit}", "tensor.known_flags", "flags", 1 << bit)
    # A reader without an optional section may skip it by the descriptor's length.
    for bit, needs in ((0, ()), (1, ()), (3, ("statistics",)), (4, ("composites",))):
        name, doc = f"flag-bit-{bit}-without-section", "A flag promises a section that is not there."
        yield BASIC.patched(name, "tensor_descriptor.complete", "flags", 1 << bit, doc).needing(*needs)
    later = BASIC.with_("minor-1", "A later minor version that adds nothing.", version_minor=1)
    yield later.patched("minor-1-flag-bit-5", "tensor.known_flags", "flags", 1 << 5).or_accepted(
        "later-flags", later.answer
    )


def unknown_tags() -> Cases:
    # Room for any type, so that no port can refuse these merely for their size.
    for tag in sorted(set(range(256)) - set(ElementType)):
        rule = "private_type_described" if tag in PRIVATE_TAGS else "element_type_known"
        yield BASIC.patched("", f"tensor.{rule}", "element_type", tag).but(id=f"tensor/type-tag/reject/{tag:02x}")
    for tag in sorted(set(range(256)) - {*LayoutTag, *PRIVATE_TAGS}):
        yield BASIC.patched("", "tensor.layout_known", "layout_tag", tag).but(id=f"tensor/layout-tag/reject/{tag:02x}")
    for tag in (0x0C, 0xEF, *PRIVATE_TAGS, 0xFF):
        layout = {"layout_tag": tag, "extension_layout_id": 0x8877665544332211, "extension_data": bytes(range(tag % 5))}
        rule = "private_layout.agreed" if tag in PRIVATE_TAGS else "tensor.layout_known"
        case = BASIC.broken(
            "", "A well-formed private layout that nobody has agreed on.", rule, "layout_tag", layout=layout
        )
        yield case.but(id=f"tensor/layout-tag/reject/{tag:02x}-with-extension-fields")
    for tag, buffers in ((0x00, [192]), (0x0C, [192]), (0xEF, [192]), (0xFF, [192]), (0xF0, [])):
        layout = {"layout_tag": tag, "extension_layout_id": 1, "extension_data": b""}
        rule = "tensor.layout_known" if buffers else "tensor.only_head_has_no_buffers"
        name, doc = f"layout-{tag:02x}-{len(buffers)}-buffers", "Fields that no agreement could make valid."
        yield BASIC.refusal(name, doc, rule, layout=layout, buffers=list(map(make.handle, buffers)))


def shapes() -> Cases:
    plain = Sample("tensor/shape", "vector", "One axis.", tensor(ElementType.UINT8, (5,), [5]))
    yield from plain.both_ways()
    yield from plain.with_("scalar", "No axis, and one element.", shape=[], buffers=[make.handle(1)]).both_ways()
    for rank in (2, 3, 8, 9, 32, 33, 63, 64):
        sample = plain.with_(f"rank-{rank}", f"{rank} axes.", "tensor.rank_limit", shape=[1] * (rank - 1) + [5])
        yield from sample.both_ways()
    yield from sample.broken_both_ways("rank-65", "65 axes.", "tensor.rank_limit", "rank", shape=[1] * 64 + [5])
    yield from plain.high_bytes("tensor.rank_limit", "rank", "rank")
    yield plain.patched("rank-all-ones", "tensor.rank_limit", "rank", 2**32 - 1)
    for length in (2**8, 2**16, 2**31, 2**32, 2**53 + 1, 2**63, 0x8877665544332211, 2**64 - 2):
        doc = f"An axis of {length:#x}, with a buffer to match."
        yield from plain.with_(f"length-{length:x}", doc, shape=[length], buffers=[make.handle(length)]).both_ways()
    yield from plain.high_bytes("tensor.data_buffer_size", "shape[0]", "length")
    for name, shape in {"0": [0], "3x0x5": [3, 0, 5], "0x0": [0, 0], "huge-then-0": [2**63, 2**63, 0]}.items():
        yield from plain.with_(
            f"empty-{name}", "No elements, and no bytes.", shape=shape, buffers=[make.handle(0)]
        ).both_ways()
    for name, shape in {"first": [DYNAMIC, 5], "last": [5, DYNAMIC], "all": [DYNAMIC] * 3}.items():
        yield from plain.with_(
            f"dynamic-{name}", "A dynamic axis, from which no size may be computed.", shape=shape
        ).both_ways()


def overflows() -> Cases:
    empty = Sample("tensor/shape", "empty-float32", "No elements.", tensor(ElementType.FLOAT32, (2**32, 0), [0]))
    for name, shape, size in (
        ("count-wraps-to-0", [2**32, 2**32], 0),
        ("count-wraps-to-4", [2**63 + 1, 4], 16),
        ("count-wraps-in-32-bits", [2**16, 2**16], 0),
        ("bytes-wrap-to-0", [2**62], 0),
        ("bytes-wrap-to-4", [2**62 + 1], 4),
        ("bits-wrap-to-32", [2**59 + 1], 4),
        ("rounds-in-a-double", [2**53 + 1], 2**55),
    ):
        doc = f"{size} bytes suit this shape only if the arithmetic is inexact."
        changes = {"shape": shape, "buffers": [make.handle(size)]}
        yield from empty.broken_both_ways(name, doc, "tensor.data_buffer_size", "buffers[0].byte_size", **changes)
    doc = "As many elements as 64 bits can count, all at one address."
    most = tensor(ElementType.UINT8, (2**32 + 1, 2**32 - 1), [1], make.strided(0, 0))
    broadcast = Sample("tensor/shape", "most-elements", doc, most, "tensor.element_count_fits")
    doc = "2**64 elements at one address."
    yield broadcast.arguably_broken(
        "element-count", "too-many", doc, "tensor.element_count_fits", "shape", shape=[2**32] * 2
    )


CASES = (magic_and_versions, lengths, flags, unknown_tags, shapes, overflows)
