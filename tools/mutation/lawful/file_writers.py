"""Ports that lay their files out in another way than the reference."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import google_crc32c

from conformance.runner.function_port import Answer
from conformance.suite import Json
from hurray_ref._generated import FileHeader, FileIndex, FileMetadata, FileTrailer, IndexEntry, TensorLocation
from hurray_ref.containers.file_reader import Rows
from hurray_ref.containers.file_structure import Structure
from tools.mutation.lawful.lawful_port import LawfulPort


@dataclass(frozen=True)
class Style:
    """The defaults are the reference's choices."""

    alignment: int = FileHeader.min_alignment
    first_descriptor: int = FileHeader.encoded_len
    index_alignment: int = FileHeader.section_alignment
    has_checksum: bool = True
    sorts_index: bool = False
    counts_tensors: bool = False
    pads_last_buffer: bool = False
    aligns_empty_tensors: bool = True
    reverses_tensors: bool = False
    reverses_metadata: bool = False
    always_has_metadata: bool = False


def _append(file: bytearray, data: bytes | memoryview, alignment: int = FileHeader.section_alignment) -> int:
    file += bytes(-len(file) % alignment)
    file += data
    return len(file) - len(data)


def _row_order(rows: Rows, style: Style) -> list[int]:
    """A head keeps its members behind it."""
    families, row = [], 0
    while row < len(rows.structure.index.names):
        families.append(range(row, row := rows.tensor(row)[1]))
    return [row for family in (families[::-1] if style.reverses_tensors else families) for row in family]


def _append_tensor(file: bytearray, rows: Rows, row: int, style: Style) -> IndexEntry:
    offset, length, data_offset, _, _ = rows.structure.index.locations[row].item()
    described = rows.describe(row)
    alignment = style.alignment if described.data_length or style.aligns_empty_tensors else 1
    start, data = _append(file, rows.data[offset : offset + length]), rows.data[data_offset:]
    buffers = [_append(file, data[first:stop], alignment) for first, stop in described.ranges] or [len(file)]
    location = TensorLocation(start, length, buffers[0], len(file) - buffers[0])
    if style.pads_last_buffer and described.ranges:
        _append(file, b"", alignment)
    return IndexEntry.unchecked(name=rows.structure.index.names[row].decode(), location=location)


def _metadata(structure: Structure, style: Style) -> bytes:
    entries = structure.read_metadata().entries
    section = FileMetadata.unchecked(entries=entries[::-1] if style.reverses_metadata else entries)
    return section.encode() if entries or style.always_has_metadata else b""


def restyled(original: bytes, style: Style) -> bytearray:
    structure = Structure(memoryview(original))
    rows, metadata = Rows(structure, allow_private=False), _metadata(structure, style)
    flags = {
        FileHeader.has_metadata: bool(metadata),
        FileHeader.sorted_index: style.sorts_index,
        FileHeader.has_checksum: style.has_checksum,
    }
    header = replace(
        structure.header,
        flags=sum(flag for flag, is_set in flags.items() if is_set),
        data_buffer_alignment=style.alignment,
        first_descriptor_offset=style.first_descriptor,
        tensor_count_hint=len(structure.index.names) if style.counts_tensors else structure.header.tensor_count_hint,
    )
    file = bytearray(header.encode().ljust(style.first_descriptor, b"\0"))
    entries = [_append_tensor(file, rows, row, style) for row in _row_order(rows, style)]
    if style.sorts_index:
        entries.sort(key=lambda entry: entry.name.encode())
    metadata_offset = _append(file, metadata) if metadata else 0
    index = FileIndex.unchecked(entries=tuple(entries)).encode()
    index_offset = _append(file, index, style.index_alignment)
    checksum = google_crc32c.value(index) if style.has_checksum else 0
    return file + FileTrailer(index_offset, len(index), metadata_offset, len(metadata), checksum).encode()


def _port(name: str, freedom: str, heading: str, style: Style, *, copies: bool = False) -> LawfulPort:
    def change(request: Json, reference: Answer) -> Json:
        reply = reference(request)
        if "ok" not in reply:
            return reply
        if request["op"] == "file.write":
            return {"ok": restyled(bytes.fromhex(reply["ok"]), style).hex()}
        out = Path(request["out"])
        out.write_bytes(restyled(out.read_bytes(), style))
        return reply

    operations = ("file.write", "file.copy") if copies else ("file.write",)
    return LawfulPort(f"file/{name}", freedom, f"file-format.md § {heading}", operations, change, at_size=copies)


def ports() -> Iterator[LawfulPort]:
    for name, alignment in (("16 KiB", 1 << 14), ("64 KiB", 1 << 16), ("2 MiB", 1 << 21)):
        id_ = f"alignment-{name.lower().replace(' ', '-')}"
        yield _port(id_, f"Buffers start at multiples of {name}.", "File Header", Style(alignment=alignment))
    yield _port("sorted-index", "The index is sorted by name, and flagged so.", "File Flags", Style(sorts_index=True))
    yield _port("no-checksum", "The index has no checksum.", "File Flags", Style(has_checksum=False))
    yield _port("count-hint", "The header has the true number of tensors.", "File Header", Style(counts_tensors=True))
    yield _port(
        "later-first-descriptor",
        "Zeros lie between the header and the first descriptor.",
        "File Header",
        Style(first_descriptor=1000),
    )
    yield _port(
        "page-after-last-buffer",
        "A tensor's last buffer is padded to a page.",
        "Writer Protocol",
        Style(pads_last_buffer=True),
    )
    yield _port(
        "empty-tensors-unpadded",
        "A tensor without data gets no page of its own.",
        "Empty Tensors",
        Style(aligns_empty_tensors=False),
    )
    yield _port(
        "tensors-backwards",
        "Tensors are written last to first, each head still before its members.",
        "Writer Protocol",
        Style(reverses_tensors=True),
    )
    yield _port(
        "metadata-backwards",
        "Metadata entries are written last to first.",
        "KV Section Encoding",
        Style(reverses_metadata=True),
    )
    yield _port(
        "empty-metadata-section",
        "A file without metadata still has the section, with no entries.",
        "KV Section Encoding",
        Style(always_has_metadata=True),
    )
    yield _port("index-on-a-page", "The index starts on a page.", "Index Section", Style(index_alignment=4096))
    yield _port(
        "many-choices",
        "It also copies files, with another alignment, another order, a sorted index, a count and no checksum.",
        "Writer Protocol",
        Style(8192, 128, has_checksum=False, sorts_index=True, counts_tensors=True, reverses_tensors=True),
        copies=True,
    )
