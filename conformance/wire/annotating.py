"""Names each run of bytes in the input or the output of a vector."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from construct import Bytes, Container

from conformance._generated.construct_grammar import ENTRIES
from conformance.wire.building import locate
from conformance.wire.spelling import ENTRY_OF_FAMILY


class Note(NamedTuple):
    start: int
    stop: int
    path: str
    value: Any = None


def _fields(entry: str, data: bytes, start: int = 0, prefix: str = "", length: int | None = None) -> dict[str, Note]:
    spans = locate(entry, data[start:][:length])
    return {
        path: Note(
            start + span.start, start + span.stop, prefix + path, None if isinstance(span.codec, Bytes) else span.value
        )
        for path, span in spans.items()
        if span.stop > span.start and not isinstance(span.value, Container | list)
    }


def _tensor(data: bytes, start: int, prefix: str, data_offset: int = 0, alignment: int = 1) -> Iterator[Note]:
    fields = _fields("tensor_descriptor", data, start, prefix)
    yield from fields.values()
    position = data_offset or max((note.stop for note in fields.values()), default=start)
    for index, size in enumerate(note.value for path, note in fields.items() if path.endswith("].byte_size")):
        position += -position % alignment
        if size and position < len(data):
            yield Note(position, min(position + size, len(data)), f"{prefix}buffer {index}")
        position += size


def _stream(data: bytes) -> Iterator[Note]:
    position, count = 0, 0
    while notes := list(_tensor(data, position, f"#{count} ")):
        yield from notes
        position, count = max(note.stop for note in notes), count + 1


def _file(data: bytes) -> Iterator[Note]:
    header = _fields("file_header", data, 0, "header.")
    yield from header.values()
    trailer_offset = len(data) - ENTRIES["file_trailer"].sizeof()
    if trailer_offset < ENTRIES["file_header"].sizeof():
        return
    trailer = _fields("file_trailer", data, trailer_offset, "trailer.")
    metadata, index = (
        _fields(f"file_{name}", data, trailer[f"{name}_offset"].value, f"{name}.", trailer[f"{name}_length"].value)
        for name in ("metadata", "index")
    )
    yield from (*trailer.values(), *metadata.values(), *index.values())
    places = (note.value for path, note in index.items() if path.endswith(("descriptor_offset", "data_offset")))
    for count, (start, data_offset) in enumerate(zip(places, places, strict=False)):
        yield from _tensor(data, start, f"#{count} ", data_offset, header["data_buffer_alignment"].value or 1)


def annotate(operation: str, data: bytes) -> list[Note]:
    """In order and without gaps. What no field claims has an empty path."""
    family = operation.partition(".")[0]
    if family in ENTRY_OF_FAMILY:
        found = list(_fields(ENTRY_OF_FAMILY[family], data).values())
    else:
        found = list(_file(data) if family == "file" else _stream(data))
    notes, position = [], 0
    for note in [*sorted(found, key=lambda note: note.start), Note(len(data), len(data), "")]:
        if note.start > position:
            notes.append(Note(position, note.start, ""))
        if note.path:
            notes.append(note)
        position = max(position, note.stop)
    return notes
