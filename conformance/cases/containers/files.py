"""Files: header, tensors, index and trailer. Buffers take a page each, so most cases hold one or none."""

from dataclasses import replace

from conformance._generated.enums import ElementType, LayoutTag
from conformance.cases.containers.composites import BASE, CORRECTION, GROUP, OVERLAY, PARTITION, at, head
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases
from conformance.cases.kit.container import HAS_CHECKSUM, SORTED, File
from conformance.cases.kit.example import dense, quantized, sparse
from conformance.cases.kit.specimens import bad_tensors, specimen

E = ElementType
_ODD, _MATRIX = dense(E.UINT8, (3,)), dense(E.FLOAT32, (2, 2))
ONE = File("one", "One tensor.", [("w", _MATRIX)])
LEAN = replace(ONE, is_lean=True)
_EMPTY = File("no-tensors", "A file with no tensors.", [])
SPECIAL_NAMES = ("\ufeffw", "w", "__proto__", "constructor")
# With spare bytes allowed and no checksum, nothing but the field itself gives a wrong length away.
LENIENT = LEAN.with_("lenient", "A later minor version, and no checksum.", header={"version_minor": 1, "flags": 0})
_TWO = File("two", "Two tensors, not in the order of their names.", [("b", _ODD), ("a", _MATRIX)])


def valid() -> Cases:
    family = "file/tensors"
    names = ["layers.0/attn weight", "Z", "z", "\u00e9", "e\u0301", "\U0001f600", "\uff5e", "a\x00b", '"\\\n']
    for file in (
        ONE,
        _TWO,
        ONE.with_("scalar", "A scalar.", tensors=[("s", dense(E.INT64, ()))]),
        ONE.with_(
            "empty-tensor", "An empty buffer, then another tensor.", tensors=[("e", dense(E.INT8, (3, 0))), ("w", _ODD)]
        ),
        ONE.with_(
            "quantized",
            "Each buffer starts on a page.",
            tensors=[("q", quantized(dense(E.INT8, (3, 2)), make.per_channel(0, 2, 1)))],
        ),
        ONE.with_("sparse", "Three buffers.", tensors=[("m", specimen(LayoutTag.CSR))]),
        ONE.with_(
            "empty-first-buffers",
            "Empty buffers take no page.",
            tensors=[("m", sparse(E.INT8, (4, 5), make.csr(), {}))],
        ),
        ONE.with_(
            "whole-page",
            "A full page needs no padding after it.",
            tensors=[("q", quantized(dense(E.INT32, (1, 1024)), make.per_channel()))],
        ),
        ONE.with_(
            "names",
            "Names are bytes: neither case nor Unicode forms are folded.",
            tensors=[(name, _ODD) for name in names],
        ),
        ONE.with_(
            "special-names",
            "Neither a byte order mark nor a word of JavaScript is special.",
            tensors=[(name, _ODD) for name in SPECIAL_NAMES],
        ),
        ONE.with_("long-name", "A name longer than a signed 16-bit length.", tensors=[("n" * 0x8102, _ODD)]),
    ):
        yield from file.both_ways(family)
    for minor in (1, 0x81):
        doc, tail = "A later minor version uses the header's last bytes.", {"header.reserved_tail": b"\1" * 28}
        later = ONE.with_(f"later-header-field-minor-{minor}", doc, header={"version_minor": minor}, patches=tail)
        yield later.read(family).or_refused("later-header-bytes", "file_header.reserved_tail_zero", ONE.read(family))
    by_bytes = sorted(range(len(names)), key=lambda position: names[position].encode())
    for file in (
        ONE.with_("no-checksum", "No checksum flag, and a zero in its place.", header={"flags": 0}),
        ONE.with_("count-unknown", "The count hint is the sentinel.", header={"tensor_count_hint": 2**64 - 1}),
        ONE.with_("count-too-low", "A reader does not rely on the hint.", header={"tensor_count_hint": 0}),
        ONE.with_("count-huge", "A reader does not rely on the hint.", header={"tensor_count_hint": 2**62}),
        ONE.with_("later-minor", "A later minor version.", header={"version_minor": 0x81}),
        ONE.with_(
            "later-index-field",
            "A later minor version adds to the index.",
            header={"version_minor": 1},
            spare={"index": b"more"},
        ),
        ONE.with_(
            "later-descriptor",
            "Descriptors have their own version.",
            tensors=[("w", _ODD.with_(version_minor=1, later_fields=b"x"))],
        ),
        ONE.with_("late-first-descriptor", "Zeros follow the header.", header={"first_descriptor_offset": 0x10108}),
        ONE.with_(
            "alignment-8192",
            "Buffers start on the file's own boundary.",
            tensors=[("m", specimen(LayoutTag.COO))],
            header={"data_buffer_alignment": 8192},
        ),
        _TWO.with_(
            "padded-to-pages", "Each tensor is padded to a whole page.", gaps={"descriptor 1": 4088, "index": 4080}
        ),
        _TWO.with_(
            "sorted", "The index is sorted by name.", header={"flags": HAS_CHECKSUM | SORTED}, index_order=[1, 0]
        ),
        ONE.with_(
            "sorted-by-bytes",
            "UTF-8 order differs from UTF-16 order.",
            tensors=[(name, _ODD) for name in names],
            header={"flags": SORTED},
            index_order=by_bytes,
        ),
    ):
        yield file.read(family)
    # With a tensor, the largest alignment would make a vector of 4 MiB.
    widest = _EMPTY.with_("alignment-2-mib", "The largest alignment.", header={"data_buffer_alignment": 2**21})
    for file in (_EMPTY, widest):
        yield file.read(family).or_refused("empty-file", "file_index.complete", ONE.read(family))
    unaligned = ONE.with_(
        "empty-buffer-unaligned",
        "An empty buffer lies right after its descriptor.",
        tensors=[("e", dense(E.INT8, (0,)))],
        patches={"index.entries[0].location.data_offset": 120},
    )
    yield unaligned.read(family).or_refused("empty-buffer-place", "tensor_location.aligned", ONE.read(family))
    for name, rule, tensors in (
        ("empty-name", "index_entry.name_not_empty", [("", _ODD)]),
        ("same-name", "file_index.names_unique", [("w", _ODD), ("w", _MATRIX)]),
    ):
        doc = "The names are not allowed."
        yield ONE.broken(family, name, doc, rule, tensors=tensors)
        yield ONE.written(family).refused(name, doc, rule, ONE.with_(name, doc, tensors=tensors).contents)


def header() -> Cases:
    family = "file/header"
    for position in range(8):
        magic = bytearray(b"HRRYFILE")
        magic[position] ^= 0x20
        yield LEAN.patched(family, f"magic-byte-{position}", "file_header.magic", "header.magic", bytes(magic))
    for major, rule in ((0, "major_not_zero"), (2, "major_not_newer"), (0x81, "major_not_newer")):
        yield LEAN.patched(family, f"major-{major}", f"file_header.{rule}", "header.version_major", major)
    for bit in range(3, 32):
        yield LEAN.patched(
            family, f"flag-bit-{bit}", "file_header.known_flags", "header.flags", HAS_CHECKSUM | 1 << bit
        )
    for alignment in (0, 64, 2048, 4095, 4097, 12288, 2**21 + 1, 2**22, 2**31, 0x10001000):
        yield LEAN.patched(
            family, f"alignment-{alignment}", "file_header.alignment_allowed", "header.data_buffer_alignment", alignment
        )
    for offset in (0, 56, 63, 65, 68):
        yield LEAN.patched(
            family,
            f"first-descriptor-{offset}",
            "file_header.first_descriptor_placed",
            "header.first_descriptor_offset",
            offset,
        )
    doc, rule = "The header points at byte 68, and the index lies at 72.", "file_header.first_descriptor_placed"
    yield LEAN.broken(family, "first-descriptor-unaligned", doc, rule, header={"first_descriptor_offset": 68})
    for offset in (72, 2**32 + 64, 2**63 + 64):
        yield ONE.patched(
            family,
            f"first-descriptor-{offset:x}",
            "file_trailer.sections_in_order",
            "header.first_descriptor_offset",
            offset,
        )
    for path, size, rule in (
        ("header.reserved", 2, "file_header.reserved_zero"),
        ("header.reserved_tail", 28, "file_header.reserved_tail_zero"),
        ("trailer.reserved", 4, "file_trailer.reserved_zero"),
    ):
        for position in range(size):
            name = f"{path.replace('.', '-').replace('_', '-')}-byte-{position}"
            yield LEAN.patched(family, name, rule, path, (1 << 8 * position).to_bytes(size, "little"))
    yield LEAN.patched(family, "metadata-flag-alone", "file_header.flag_has_metadata", "header.flags", HAS_CHECKSUM | 1)
    data = _EMPTY.lay_out()[0]
    for length in range(len(data)):
        if length < 64:
            rule = "file_header.complete"
        elif length < 104:
            rule = "file_trailer.complete"
        else:
            rule = "file_trailer.magic"
        yield LEAN.read(family).refused(
            f"cut-at-{length}", f"The file ends after {length} bytes.", rule, {"hex": data[:length].hex()}
        )
    yield LEAN.read(family).refused(
        "byte-added", "A byte follows the trailer.", "file_trailer.magic", {"hex": f"{data.hex()}0a"}
    )


def trailer() -> Cases:
    family, unsummed = "file/trailer", LEAN.with_("no-checksum", "No checksum.", header={"flags": 0})
    for position, magic in enumerate((b"hRRY", b"HrRY", b"HRrY", b"HRRy")):
        yield LEAN.patched(family, f"magic-byte-{position}", "file_trailer.magic", "trailer.magic", magic)
    for field, values in (
        ("index_offset", (72, 2**16 + 64, 2**32 + 64, 2**63 + 64, 2**64 - 8)),
        ("index_length", (9, 2**16 + 8, 2**32 + 8, 2**63 + 8, 2**64 - 56)),
    ):
        for value in values:
            yield unsummed.patched(
                family,
                f"{field.replace('_', '-')}-{value:x}",
                "file_trailer.sections_inside_file",
                f"trailer.{field}",
                value,
            )
    yield LENIENT.patched(
        family, "index-end-wraps", "file_trailer.sections_inside_file", "trailer.index_length", 2**64 - 8
    )
    for length in (0, 7):
        yield unsummed.patched(family, f"index-length-{length}", "file_index.complete", "trailer.index_length", length)
    yield unsummed.broken(
        family, "index-unaligned", "The index starts at byte 68.", "file_trailer.sections_aligned", gaps={"index": 4}
    )
    yield unsummed.patched(family, "index-in-header", "file_trailer.sections_in_order", "trailer.index_offset", 48)
    for value in (1, 2**31):
        yield unsummed.patched(
            family, f"checksum-{value:x}-without-flag", "file_trailer.checksum_has_flag", "trailer.index_crc32c", value
        )
    for field in ("metadata_offset", "metadata_length"):
        yield unsummed.patched(
            family, f"{field.replace('_', '-')}-alone", "file_trailer.metadata_located", f"trailer.{field}", 64
        )
    data, rule = ONE.lay_out()[0], "file_trailer.checksum_matches"
    checksum = int.from_bytes(data[-12:-8], "little")
    for name, value in (("low-bit", checksum ^ 1), ("high-bit", checksum ^ 2**31), ("inverted", checksum ^ 0xFFFFFFFF)):
        yield ONE.patched(family, f"checksum-{name}", rule, "trailer.index_crc32c", value)
    yield ONE.patched(family, "checksum-0", rule, "trailer.index_crc32c", 0).or_accepted("zero-checksum", ONE.contents)
    yield ONE.read(family).refused(
        "name-changed", "One bit of the index has flipped.", rule, {"hex": data.replace(b"\1\0w", b"\1\0v").hex()}
    )
    spare = ONE.broken(
        family,
        "spare-index-bytes",
        "Zeros follow the last entry.",
        "file_trailer.no_spare_bytes",
        spare={"index": bytes(8)},
    )
    yield spare.or_accepted("spare-section-bytes", ONE.contents)


def beside_a_tensor() -> Cases:
    """A port that refuses every file without tensors passes the lean rejections unseen, but not these."""
    family, unsummed = "file/whole", ONE.with_("no-checksum", "No checksum.", header={"flags": 0})
    for name, rule, target, new in (
        ("magic", "file_header.magic", "header.magic", b"HRRYFILe"),
        ("major-2", "file_header.major_not_newer", "header.version_major", 2),
        ("flag-bit-3", "file_header.known_flags", "header.flags", 1 << 3),
        ("flag-bit-31", "file_header.known_flags", "header.flags", 1 << 31),
        ("trailer-magic", "file_trailer.magic", "trailer.magic", b"HRRy"),
        ("index-length-10000", "file_trailer.sections_inside_file", "trailer.index_length", 2**16),
    ):
        yield unsummed.patched(family, name, rule, target, new)


def index() -> Cases:
    family, entry = "file/index", "index.entries[0].location"
    for count in (2, 2**16 + 1, 2**48 + 1, 2**63 + 1):
        yield ONE.patched(family, f"count-{count:x}", "file_index.complete", "index.num_entries", count)
    yield LENIENT.patched(family, "count-negative-if-signed", "file_index.complete", "index.num_entries", 2**63)
    for length in (2, 0x101, 0xFFFF):
        yield ONE.patched(family, f"name-length-{length:x}", "file_index.complete", "index.entries[0].len_name", length)
    for name, raw in {
        "stray-byte": b"\xff",
        "overlong": b"\xc0\xaf",
        "surrogate": b"\xed\xa0\x80",
        "cut": b"a\xc3",
    }.items():
        yield ONE.broken(
            family, f"name-{name}", "The name is not UTF-8.", "file_index.names_are_text", tensors=[(raw, _MATRIX)]
        )
    for bit in range(32):
        yield ONE.patched(family, f"flag-bit-{bit}", "tensor_location.no_flags", f"{entry}.flags", 1 << bit)
    for field, rule, values in (
        ("descriptor_offset", "inside_file", (8192, 2**32 + 64, 2**64 - 8)),
        ("descriptor_length", "descriptor_length_matches", (0, 60, 62, 0x13D)),
        ("descriptor_length", "inside_file", (2**16 + 61, 2**24 + 61)),
        ("data_offset", "inside_file", (8192, 2**32 + 4096, 2**64 - 4096)),
        ("data_length", "data_length_matches", (0, 15)),
    ):
        for value in values:
            yield ONE.patched(
                family, f"{field.replace('_', '-')}-{value:x}", f"tensor_location.{rule}", f"{entry}.{field}", value
            )
    # The buffer itself is whole, so a reader that goes by the handles has nothing to refuse.
    for value in (2**16 + 16, 2**32 + 16, 2**64 - 4096):
        yield ONE.patched(
            family, f"data-length-{value:x}", "tensor_location.inside_file", f"{entry}.data_length", value
        ).but(level="strict")
    yield _TWO.patched(family, "data-length-4", "tensor_location.data_length_matches", f"{entry}.data_length", 4)
    for size in (2**20, 2**48, 2**63):
        yield ONE.patched(
            family, f"buffer-of-{size:x}", "tensor_location.inside_file", "descriptor 0.buffers[0].byte_size", size
        )
    yield ONE.patched(family, "descriptor-type", "tensor.element_type_known", "descriptor 0.element_type", 0x47)
    yield ONE.patched(family, "descriptor-magic", "tensor_descriptor.magic", "descriptor 0.magic", b"HRRX")
    yield ONE.broken(
        family, "data-unaligned", "The buffer starts at 4160.", "tensor_location.aligned", gaps={"data 0": 64}
    )
    yield _TWO.broken(
        family,
        "descriptor-unaligned",
        "The second descriptor starts at 4108.",
        "tensor_location.aligned",
        gaps={"descriptor 1": 4},
    )
    yield _TWO.patched(family, "not-sorted", "file_index.sorted_as_marked", "header.flags", HAS_CHECKSUM | SORTED)
    yield _TWO.patched(family, "data-overlaps", "file_trailer.sections_in_order", f"{entry}.data_offset", 8192)
    data = _TWO.lay_out()[0]
    for name, offset in (("after-descriptor", 117), ("before-buffer", 4095), ("after-buffer", 4099)):
        dirty, mark = data[:offset] + b"\1" + data[offset + 1 :], {"field": "padding", "offset": offset, "length": 1}
        yield _TWO.read(family).refused(
            f"padding-{name}", "A byte of padding is not zero.", "file_header.padding_zero", {"hex": dirty.hex()}, mark
        )


def composites() -> Cases:
    family = "file/composite"
    left, right = (at(dense(E.UINT8, (2,), elements=[start, 9]), (4,), (start,)) for start in (0, 2))
    tensors = [("whole", head(PARTITION, 2, (4,))), ("z", left), ("a", right), ("m", _ODD)]
    file = File("partition", "A head, two members and another tensor.", tensors, members={"whole": ["z", "a"]})
    yield from file.both_ways(family)
    doc = "Members follow their head in the file, not in the index."
    yield file.with_("sorted", doc, header={"flags": HAS_CHECKSUM | SORTED}, index_order=[2, 3, 0, 1]).read(family)
    nested = [
        ("outer", head(GROUP, 2, (1,))),
        ("inner", head(GROUP, 1, (1,))),
        ("x", _ODD),
        ("y", left.with_(shard=None)),
    ]
    yield from File(
        "nested", "A group in a group.", nested, members={"outer": ["inner", "y"], "inner": ["x"]}
    ).both_ways(family)
    rule = "tensor_location.head_not_padded"
    padded = file.with_(
        "padded-head", "The first member starts on the next page.", gaps={"descriptor 1": 4096 - 112}, rule=rule
    )
    yield padded.read(family).or_refused("padded-head", rule, file.read(family))
    yield file.broken(
        family, "torn", "One of two members is there.", "composite_head.all_members_present", tensors=tensors[:2]
    )
    doc, rule = "The second half is missing.", "composite_head.parts_cover_head"
    yield file.broken(family, "gap", doc, rule, tensors=[("whole", head(PARTITION, 1, (4,))), ("z", left)])
    base = at(dense(E.UINT8, (4,)), (4,), (0,), BASE)
    layers = [("sum", head(OVERLAY, 2, (4,))), ("z", base), ("a", at(right, (4,), (2,), CORRECTION))]
    yield from File("overlay", "A base and a correction.", layers, members={"sum": ["z", "a"]}).both_ways(family)
    doc, rule = "An overlay without members has no base.", "composite_head.overlay_has_members"
    yield file.broken(family, "overlay-of-0", doc, rule, tensors=[("sum", head(OVERLAY, 0, (4,))), ("m", _ODD)])
    twice = [*tensors[:2], ("a", left)]
    yield file.broken(
        family, "overlap", "Both members cover the same half.", "composite_head.parts_disjoint", tensors=twice
    )
    deep = [*((f"head {depth}", head(GROUP, 1, (1,))) for depth in range(10)), ("x", _ODD)]
    yield file.broken(family, "10-heads", "Ten heads inside each other.", "composite_head.depth_limit", tensors=deep)


def bad_contents() -> Cases:
    """Each buffer costs a page of hex, so the other faults are left to the recipes."""
    for name, doc, rule, checker, sound, unsound in bad_tensors()[:2]:
        file = File(f"sound-{name}", "The tensor that another vector damages.", [("w", sound)])
        data = file.with_(name, doc, tensors=[("w", unsound)]).lay_out()[0]
        yield file.read("file/tensors").needing(checker).refused(name, doc, rule, {"hex": data.hex()})


CASES = (valid, header, trailer, beside_a_tensor, index, composites, bad_contents)
