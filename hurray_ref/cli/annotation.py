"""The bytes of an input, one field a line, as far as the grammar can follow them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

from hurray_ref import FileHeader, FileTrailer, HurrayError
from hurray_ref._generated import outlines
from hurray_ref.cli.inputs import Input
from hurray_ref.cli.text import fault_line, shown
from hurray_ref.wire.walk import Span, Walk, spans_of

_SHOWN_BYTES = 8
_COLORS, _FAULT_COLOR, _GAP_COLOR = ("36", "32", "33", "35", "34"), "1;31", "2"


class Part(NamedTuple):
    """A field or a buffer, and the structure or tensor that it belongs to. A gap has neither path nor owner."""

    owner: str
    span: Span


def _parts(
    owner: str, outline: Callable[[Walk], None], data: memoryview, start: int, end: int | None = None
) -> list[Part]:
    return [Part(owner, span) for span in spans_of(outline, data, start, end)]


def _values(parts: list[Part], suffix: str) -> list[int]:
    return [span.value for _, span in parts if span.path.endswith(suffix) and isinstance(span.value, int)]


def _tensor(owner: str, data: memoryview, start: int, data_offset: int = 0, alignment: int = 1) -> list[Part]:
    parts = _parts(owner, outlines.tensor_descriptor, data, start)
    position = data_offset or (parts[-1].span.stop if parts else start)
    for index, size in enumerate(_values(parts, "byte_size")):
        position += -position % alignment
        if size and position < len(data):
            parts.append(Part(owner, Span(f"buffer {index}", position, min(position + size, len(data)), b"")))
        position += size
    return parts


def _stream(data: memoryview, last_start: int) -> Iterator[Part]:
    """After a fault, nothing says where the next tensor starts."""
    position, count = 0, 0
    while position <= last_start and (parts := _tensor(f"#{count}", data, position)):
        yield from parts
        position, count = parts[-1].span.stop, count + 1


def _file(data: memoryview) -> Iterator[Part]:
    header, trailer_offset = _parts("header", outlines.file_header, data, 0), len(data) - FileTrailer.encoded_len
    yield from header
    if trailer_offset < FileHeader.encoded_len:
        return
    trailer = _parts("trailer", outlines.file_trailer, data, trailer_offset)
    yield from trailer
    if trailer[-1].span.value != FileTrailer.magic:
        # The file is probably cut short, but the header still knows where the first tensor is.
        yield from _parts("#0", outlines.tensor_descriptor, data, _values(header, "first_descriptor_offset")[0])
        return
    sections = {}
    for name, outline in (("metadata", outlines.file_metadata), ("index", outlines.file_index)):
        (start,), (length,) = _values(trailer, f"{name}_offset"), _values(trailer, f"{name}_length")
        sections[name] = _parts(name, outline, data, start, start + length)
        yield from sections[name]
    entries: dict[str, dict[str, object]] = defaultdict(dict)
    for _, span in sections["index"]:
        entries[span.path.partition(".")[0]][span.path.rpartition(".")[2]] = span.value
    alignment = _values(header, "data_buffer_alignment")[0] or 1
    starts = {entry.get("descriptor_offset"): entry for entry in entries.values()}
    for place, entry in starts.items():
        if isinstance(place, int) and isinstance(offset := entry.get("data_offset"), int):
            yield from _tensor(str(entry.get("name", "")), data, place, offset, alignment)


def parts_of(source: Input, faults: list[HurrayError]) -> list[Part]:
    """In order, with the gaps between them."""
    data = source.data
    if source.kind == "file":
        found = list(_file(data))
    elif source.kind == "stream":
        found = list(_stream(data, min((f.offset or 0 for f in faults if f.tensor is None), default=len(data))))
    else:
        found = _parts(
            "", outlines.tensor_descriptor if source.kind == "descriptor" else outlines.quantization_descriptor, data, 0
        )
    parts, position = [], 0
    for part in [*sorted(found, key=lambda part: part.span.start), Part("", Span("", len(data), len(data), b""))]:
        if part.span.start > position:
            parts.append(Part("", Span("", position, part.span.start, b"")))
        if part.span.path:
            parts.append(part)
        position = max(position, part.span.stop)
    return parts


def value_of(span: Span) -> str:
    if isinstance(span.value, IntEnum):
        return f"{span.value.value} ({span.value.name.lower()})"
    return "" if isinstance(span.value, bytes) else f"{span.value!r:.60}"


def lines(source: Input, parts: list[Part], faults: list[HurrayError], *, colored: bool) -> Iterator[str]:
    def paint(text: str, color: str) -> str:
        return f"\x1b[{color}m{text}\x1b[0m" if colored else text

    starts, faults_of = [part.span.start for part in parts], defaultdict(list)
    for fault in faults:
        faults_of[bisect_right(starts, fault.offset or 0) - 1].append(fault)
    owner, width = "", min(max((len(part.span.path) for part in parts), default=0), 48)
    yield from (paint(fault_line(fault), _FAULT_COLOR) for fault in faults_of[-1])
    for position, (own, span) in enumerate(parts):
        if own and own != owner:
            owner = own
            yield paint(f"{shown(own):.200}:", "1")
        raw, length = source.data[span.start : span.stop], span.stop - span.start
        spelled = raw.hex(" ") if length <= _SHOWN_BYTES else f"{raw[:3].hex(' ')} .. ({length})"
        color = _FAULT_COLOR if faults_of[position] else _COLORS[position % len(_COLORS)] if span.path else _GAP_COLOR
        text = f"{spelled:<{3 * _SHOWN_BYTES}} {span.path or '(no field)':<{width}}  {value_of(span)}".rstrip()
        yield f"{span.start:>10}  {paint(text, color)}"
        yield from (paint(f"{'':>10}  ^ {fault_line(fault)}", _FAULT_COLOR) for fault in faults_of[position])
