"""Files whose fields lie just below or above the right value, and whose parts touch or overlap by one byte."""

from conformance._generated.enums import ElementType, ValueTag
from conformance.cases.containers.composites import GROUP, head
from conformance.cases.containers.files import LEAN, LENIENT, ONE
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases
from conformance.cases.kit.container import File, value
from conformance.cases.kit.example import dense, sparse

E = ElementType
# This family has the twins already, and each would cost a page of hex.
_FAMILY = "file/index"
_ORDER = "file_trailer.sections_in_order"
_EIGHT = dense(E.UINT8, (8,))
# A head takes no page.
_HEAD = head(GROUP, 0, (1,))
_TOUCHING = File("touching", "A descriptor follows a buffer without padding.", [("a", _EIGHT), ("b", _HEAD)])


def _lowered(magic: bytes, position: int) -> bytes:
    return bytes(byte - 1 if at == position else byte for at, byte in enumerate(magic))


def comparisons() -> Cases:
    for part, magic in (("header", b"HRRYFILE"), ("trailer", b"HRRY")):
        family, rule, target = f"file/{part}", f"file_{part}.magic", f"{part}.magic"
        for position in range(len(magic)):
            yield LEAN.patched(family, f"magic-byte-{position}-lower", rule, target, _lowered(magic, position))
    checksum, rule = int.from_bytes(File("", "", []).lay_out()[0][-12:-8], "little"), "file_trailer.checksum_matches"
    for name, step in (("lower", -1), ("higher", 1)):
        yield LEAN.patched("file/trailer", f"checksum-{name}", rule, "trailer.index_crc32c", checksum + step)
    doc = "The header points at byte 64, and the first descriptor lies at 72."
    yield _TOUCHING.broken(
        _FAMILY, "first-descriptor-later", doc, _ORDER, tensors=[("b", _HEAD)], gaps={"descriptor 0": 8}
    )
    # Whether or not a section may have spare bytes, the count has to be that of the tensors.
    low = _TOUCHING.patched(_FAMILY, "count-too-low", "file_trailer.no_spare_bytes", "index.num_entries", 1)
    yield low.but(level="strict")


def sections() -> Cases:
    """In a later minor version and without a checksum, no other rule objects to the longer section."""
    yield LENIENT.patched(_FAMILY, "index-into-trailer", "file_trailer.sections_inside_file", "trailer.index_length", 9)
    changes = {
        "header": {"version_minor": 1, "flags": 1},
        "metadata": [("k", value(ValueTag.BOOL, True))],
        "patches": {"trailer.metadata_length": 17},
    }
    doc = "The metadata's last byte is the index's first."
    yield LENIENT.broken(_FAMILY, "metadata-into-index", doc, _ORDER, **changes).needing("file_metadata")


def overlaps() -> Cases:
    nine = {"descriptor 0.buffers[0].byte_size": 9, "index.entries[0].location.data_length": 9}
    doc = "A buffer's last byte is the next descriptor's first."
    yield _TOUCHING.broken(_FAMILY, "buffer-into-descriptor", doc, _ORDER, patches=nine)
    doc = "A buffer's last byte is the index's first."
    yield ONE.broken(_FAMILY, "buffer-into-index", doc, _ORDER, tensors=[("w", _EIGHT)], patches=nine)
    longer = _EIGHT.with_(version_minor=1, later_fields=b"abc")
    late = {"first_descriptor_offset": 4096 - 56}
    doc = "The descriptor ends on a page boundary, and the buffer follows without padding."
    flush = File("descriptor-fills-page", doc, [("w", longer)], header=late)
    patches = {"descriptor 0.descriptor_length": 57, "index.entries[0].location.descriptor_length": 57}
    yield flush.broken(_FAMILY, "descriptor-into-buffer", "The two share one byte.", _ORDER, patches=patches)
    changes = {"tensors": [("w", dense(E.UINT8, (1,)))], "gaps": {"data 0": 8}}
    doc = "A buffer of one byte starts at 4104."
    yield ONE.broken(_FAMILY, "one-byte-unaligned", doc, "tensor_location.aligned", **changes)


def padding() -> Cases:
    entry = sparse(E.UINT8, (2,), make.coo(), {(1,): 7})
    for name, doc, tensor, offset in (
        ("lone-padding-byte", "The only byte of padding after a buffer is not zero.", dense(E.UINT8, (7,)), 4103),
        ("padding-between-buffers", "A byte between two buffers is not zero.", entry, 4097),
    ):
        file = File(name, doc, [("w", tensor)])
        data, mark = bytearray(file.lay_out()[0]), {"field": "padding", "offset": offset, "length": 1}
        data[offset] = 1
        case = ONE.read(_FAMILY).refused(name, doc, "file_header.padding_zero", {"hex": data.hex()}, mark)
        yield case.needing(*file.needs())


def members() -> Cases:
    tensors = [("group", head(GROUP, 1, (1,))), ("m", sparse(E.UINT8, (2, 2), make.csr(), {}))]
    yield File("member-of-three-buffers", "A sparse member.", tensors, members={"group": ["m"]}).read(_FAMILY)


CASES = (comparisons, sections, overlaps, padding, members)
