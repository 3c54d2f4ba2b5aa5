"""The metadata section of a file."""

from dataclasses import replace

from conformance._generated.enums import ValueTag
from conformance.cases.containers.files import LEAN, ONE, SPECIAL_NAMES
from conformance.cases.kit.case import Cases, refusal
from conformance.cases.kit.container import HAS_CHECKSUM, HAS_METADATA, File, array, value
from conformance.cases.kit.fields import Fields, name_of

_FAMILY = "file/metadata"
_MIXED = {"error": "invalid_argument"}
_VALUES: dict[ValueTag, list[object]] = {
    ValueTag.TEXT: ["llama", "", "gr\u00fc\u00df \U0001f600", "a\x00b", "x" * 300],
    ValueTag.INT64: [-1, 0, 2**53 + 1, 2**63 - 1, -(2**63)],
    ValueTag.UINT64: [3, 0, 2**53 + 1, 2**63, 2**64 - 1],
    ValueTag.FLOAT64: [0.1, -0.0, 5e-324, float("inf"), bytes.fromhex("230100000000f87f")],
    ValueTag.BOOL: [True, False],
    ValueTag.BYTES: [b"\xff\x00\xc0", b"", bytes(range(256))],
}


def _file(name: str, doc: str, *entries: tuple[str | bytes, Fields]) -> File:
    return LEAN.with_(name, doc, metadata=entries)


def _single(tag: ValueTag) -> File:
    return _file(f"one-{name_of(tag)}", f"One value of {name_of(tag)}.", ("k", value(tag, _VALUES[tag][0])))


def valid() -> Cases:
    for tag, contents in _VALUES.items():
        name = name_of(tag)
        entries = [(f"key {position}", value(tag, content)) for position, content in enumerate(contents)]
        yield from _file(name, f"Values of {name}.", *entries).both_ways(_FAMILY)
        after = ("after", value(ValueTag.BOOL, True))
        yield from _file(
            f"{name}-array", "Elements have no tag of their own.", ("k", array(tag, contents)), after
        ).both_ways(_FAMILY)
        empty = _file(
            f"{name}-array-empty", "An empty array, whose type need not be kept.", ("k", array(tag, [])), after
        )
        yield empty.read(_FAMILY)
        yield empty.written(_FAMILY).or_declined("empty-array-writing")
    number = value(ValueTag.INT64, 7)
    keys = [(key, number) for key in ("k", "K", "\u00e9", "e\u0301", "k" * 0x8102)]
    yield from _file("keys", "Keys are bytes, and may be longer than a signed 16-bit length.", *keys).both_ways(_FAMILY)
    doc = "Neither a byte order mark nor a word of JavaScript is special."
    yield from _file("special-keys", doc, *((key, value(ValueTag.TEXT, key)) for key in SPECIAL_NAMES)).both_ways(
        _FAMILY
    )
    yield from _file("with-tensor", "A key may be the name of a tensor.", ("w", number)).both_ways(_FAMILY)
    yield ONE.with_("no-entries", "A section that counts no entries.", header={"flags": HAS_METADATA}).read(_FAMILY)
    flagged = _single(ValueTag.INT64)
    unflagged = flagged.with_(
        "without-flag",
        "Only the trailer knows of the section.",
        header={"flags": HAS_CHECKSUM},
        rule="file_header.metadata_has_flag",
    )
    case = unflagged.read(_FAMILY).or_refused(
        "unflagged-metadata", "file_header.metadata_has_flag", flagged.read(_FAMILY)
    )
    readings = {
        "trailer": {"ok": flagged.contents},
        "flag": {"ok": ONE.contents},
        "refused": refusal("file_header.metadata_has_flag"),
    }
    yield case.contested("unflagged-metadata", **readings)


def broken() -> Cases:
    number, entry = _single(ValueTag.INT64), "metadata.entries[0]"
    for tag in (0x00, 0x08, 0x82, 0xEF, 0xF0, 0xFE, 0xFF):
        yield number.patched(
            _FAMILY, f"value-tag-{tag:02x}", "metadata_entry.value_tag_known", f"{entry}.value_tag", tag
        )
    listed = _file("one-array", "An array of one number.", ("k", array(ValueTag.INT64, [7])))
    for tag in (0x00, 0x08, 0x82, 0xF0, 0xFF):
        yield listed.patched(
            _FAMILY, f"element-tag-{tag:02x}", "array_value.element_tag_known", f"{entry}.value.element_tag", tag
        )
    nothing = _file("one-empty-array", "An empty array.", ("k", array(ValueTag.INT64, [])))
    yield nothing.patched(
        _FAMILY, "array-of-arrays", "array_value.not_nested", f"{entry}.value.element_tag", ValueTag.ARRAY
    )
    for tag in (0x00, 0x08):
        case = nothing.patched(
            _FAMILY, f"empty-element-tag-{tag:02x}", "array_value.element_tag_known", f"{entry}.value.element_tag", tag
        )
        yield case.but(level="strict")
    flags = _file("two-bools", "An array of two booleans.", ("k", array(ValueTag.BOOL, [True, False])))
    for byte in (2, 0x80, 0xFF):
        yield _single(ValueTag.BOOL).patched(
            _FAMILY, f"bool-{byte:02x}", "bool_value.boolean", f"{entry}.value.value", byte
        )
        yield flags.patched(
            _FAMILY, f"bool-element-{byte:02x}", "bool_value.boolean", f"{entry}.value.elements[1].value", byte
        )
    for name, file, path, own in (
        ("count", number, "metadata.num_entries", 1),
        ("element-count", listed, f"{entry}.value.num_elements", 1),
        ("text-length", _single(ValueTag.TEXT), f"{entry}.value.len_value", 5),
        ("bytes-length", _single(ValueTag.BYTES), f"{entry}.value.len_value", 3),
    ):
        for more in (1, 2**8, 2**16, 2**24):
            yield file.patched(_FAMILY, f"{name}-{own + more:x}", "file_metadata.complete", path, own + more)
        # A later minor version allows spare bytes, so nothing else gives the field away.
        lenient = file.with_(f"{file.name}-minor-1", file.doc, header={"version_minor": 1})
        yield lenient.patched(_FAMILY, f"{name}-negative-if-signed", "file_metadata.complete", path, 2**32 - 1)
    yield number.patched(_FAMILY, "key-length-101", "file_metadata.complete", f"{entry}.len_key", 0x101)
    # The entries are whole, and a reader may go by their count and ignore the length.
    short = number.patched(_FAMILY, "section-one-byte-short", "file_metadata.complete", "trailer.metadata_length", 15)
    yield short.but(level="strict")
    excesses = {"metadata_offset": (2**16, 2**24, 2**32, 2**63), "metadata_length": (2**16, 2**24)}
    for field, own in (("metadata_offset", 64), ("metadata_length", 16)):
        for more in excesses[field]:
            name = f"{field.replace('_', '-')}-{own + more:x}"
            case = number.patched(_FAMILY, name, "file_trailer.sections_inside_file", f"trailer.{field}", own + more)
            yield case.but(level="strict") if field == "metadata_length" else case
    yield number.broken(
        _FAMILY, "unaligned", "The section starts at byte 68.", "file_trailer.sections_aligned", gaps={"metadata": 4}
    )
    # A port that refuses every file without tensors would pass the lean rejections unseen.
    whole = replace(number, is_lean=False)
    for file, name, rule, path, new in (
        (number, "value-tag", "metadata_entry.value_tag_known", f"{entry}.value_tag", 0x08),
        (number, "count", "file_metadata.complete", "metadata.num_entries", 2**16),
        (listed, "element-tag", "array_value.element_tag_known", f"{entry}.value.element_tag", 0x08),
        (nothing, "array-of-arrays", "array_value.not_nested", f"{entry}.value.element_tag", ValueTag.ARRAY),
        (flags, "bool", "bool_value.boolean", f"{entry}.value.elements[1].value", 2),
    ):
        yield replace(file, is_lean=False).patched(_FAMILY, f"{name}-beside-tensor", rule, path, new)
    one, other = value(ValueTag.INT64, 1), value(ValueTag.TEXT, "x")
    for name, rule, doc, entries in (
        (
            "same-key",
            "file_metadata.keys_unique",
            "The first and the last key are the same.",
            [("k", one), ("j", one), ("k", other)],
        ),
        ("same-entry", "file_metadata.keys_unique", "One entry appears twice.", [("k", one), ("k", one)]),
        ("empty-key", "metadata_entry.key_not_empty", "A key is empty.", [("", one)]),
        ("key-not-text", "file_metadata.text_is_utf8", "A key is not UTF-8.", [(b"\xff", one)]),
        (
            "string-not-text",
            "file_metadata.text_is_utf8",
            "A string is not UTF-8.",
            [("k", value(ValueTag.TEXT, b"\xc0\xaf"))],
        ),
    ):
        yield whole.broken(_FAMILY, name, doc, rule, metadata=entries)
    doc = "A key is empty."
    request = whole.with_("", doc, metadata=[("", one)]).contents
    yield whole.written(_FAMILY).refused("empty-key", doc, "metadata_entry.key_not_empty", request)
    numbers = _file("two-numbers", "An array of two numbers.", ("k", array(ValueTag.INT64, [7, 8]))).written(_FAMILY)
    for name, second in (("number-and-text", other), ("signed-and-unsigned", value(ValueTag.UINT64, 2**63))):
        mixed = array(ValueTag.INT64, []) | {"elements": [one, second]}
        doc, request = "The elements of an array differ in type.", _file("", "", ("k", mixed)).contents
        yield numbers.refused(name, doc, "array_value.not_nested", request).but(rule=None, expect=_MIXED)
    spare = whole.broken(
        _FAMILY,
        "spare-bytes",
        "Zeros follow the last entry.",
        "file_trailer.no_spare_bytes",
        spare={"metadata": bytes(1)},
    )
    yield spare.or_accepted("spare-section-bytes", number.contents)


CASES = (valid, broken)
