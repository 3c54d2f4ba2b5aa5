"""Reads streams and files with the Kaitai parser, and checks how their parts lie.

This is the suite's second opinion on its own vectors, and the judge of what a port writes. It leaves alone
the rules on what descriptors say: a writer is handed valid ones, and has to repeat them.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import google_crc32c

from conformance._generated.construct_grammar import CONSTANTS, ENTRIES
from conformance.contents import Contents, chunks
from conformance.suite import Json
from conformance.wire.errors import BrokenRuleError
from conformance.wire.parsing import parse
from conformance.wire.spelling import spell

_FILE = CONSTANTS["file_header"]
_HEADER_SIZE, _TRAILER_SIZE = (ENTRIES[name].sizeof() for name in ("file_header", "file_trailer"))
# How far we look for the end of a descriptor, beyond any length that an index gives. The longest has about 12 KiB.
_DESCRIPTOR_ROOM = 1 << 14


def _require(holds: object, rule_id: str) -> None:
    if not holds:
        raise BrokenRuleError(rule_id)


def round_up(offset: int, alignment: int) -> int:
    return offset + -offset % alignment


class Located(NamedTuple):
    """A tensor of a stream or a file."""

    name: str
    descriptor: bytes
    parsed: Any
    buffers: list[slice]


def stream_tensors(data: bytes) -> Iterator[Located]:
    position = 0
    while position < len(data):
        descriptor, length = parse("tensor_descriptor", data, position)
        ends = list(accumulate((handle.byte_size for handle in descriptor.body.buffers), initial=position + length))
        _require(ends[-1] <= len(data), "tensor.buffers_present")
        yield Located("", data[position : ends[0]], descriptor, [slice(*pair) for pair in pairwise(ends)])
        position = ends[-1]


def _in_hex(data: Contents, buffer: slice) -> str:
    return data[buffer].hex()


def _spelled(tensor: Located, data: Contents, spell_buffer: Callable[[Contents, slice], str]) -> Json:
    buffers = [spell_buffer(data, buffer) for buffer in tensor.buffers]
    return {"descriptor": spell("tensor_descriptor", tensor.parsed), "buffers": buffers}


def read_stream(data: bytes) -> Json:
    return {"tensors": [_spelled(tensor, data, _in_hex) for tensor in stream_tensors(data)]}


class File:
    """A file that a port has just written is fresh, and is also held to the rules that readers tolerate."""

    def __init__(self, data: Contents, *, is_fresh: bool = False) -> None:
        self.data, self.is_fresh = data, is_fresh
        self.header = parse("file_header", data[:_HEADER_SIZE])[0]
        self.end = max(len(data) - _TRAILER_SIZE, _HEADER_SIZE)
        self.trailer = trailer = parse("file_trailer", data[self.end :])[0]
        # The parts that are not padding, in the order in which they have to lie.
        self.parts = [(0, _HEADER_SIZE)]
        self.sections = [(trailer.metadata_offset, trailer.metadata_length)] if trailer.metadata_length else []
        self.sections.append((trailer.index_offset, trailer.index_length))
        for offset, length in self.sections:
            _require(offset + length <= self.end, "file_trailer.sections_inside_file")
            _require(offset % _FILE["section_alignment"] == 0, "file_trailer.sections_aligned")

    def has(self, flag: str) -> bool:
        return bool(self.header.flags & _FILE[flag])

    def entries(self, entry: str, offset: int, length: int) -> list[Any]:
        section, used = parse(entry, self.data[offset : offset + length])
        _require(used == length or self.header.version_minor, "file_trailer.no_spare_bytes")
        return list(section.entries)

    def metadata(self) -> list[Json]:
        is_present = len(self.sections) > 1
        _require(is_present or not self.has("has_metadata"), "file_header.flag_has_metadata")
        _require(self.has("has_metadata") or not (is_present and self.is_fresh), "file_header.metadata_has_flag")
        entries = self.entries("file_metadata", *self.sections[0]) if is_present else []
        _require(len({entry.key for entry in entries}) == len(entries), "file_metadata.keys_unique")
        return [spell("metadata_entry", entry) for entry in entries]

    def tensors(self) -> list[Located]:
        """In the order in which they were written."""
        offset, length = self.sections[-1]
        if self.has("has_checksum"):
            actual = google_crc32c.value(self.data[offset : offset + length])
            _require(actual == self.trailer.index_crc32c, "file_trailer.checksum_matches")
        else:
            _require(self.trailer.index_crc32c == 0, "file_trailer.checksum_has_flag")
        entries = self.entries("file_index", offset, length)
        names = [entry.name.encode() for entry in entries]
        _require(len(set(names)) == len(names), "file_index.names_unique")
        _require(names == sorted(names) or not self.has("sorted_index"), "file_index.sorted_as_marked")
        entries.sort(key=lambda entry: entry.location.descriptor_offset)
        tensors = [self._tensor(entry.name, entry.location) for entry in entries]
        starts = [entry.location.descriptor_offset for entry in entries]
        _require(starts[:1] in ([], [self.header.first_descriptor_offset]), "file_trailer.sections_in_order")
        for tensor, start, following in zip(tensors, starts, starts[1:], strict=False):
            is_tight = following - start - len(tensor.descriptor) < _FILE["section_alignment"]
            _require(tensor.buffers or is_tight or not self.is_fresh, "tensor_location.head_not_padded")
        return tensors

    def _tensor(self, name: str, location: Any) -> Located:
        offset, position = location.descriptor_offset, location.data_offset
        alignment = self.header.data_buffer_alignment
        ends = (offset + location.descriptor_length, position + location.data_length)
        _require(max(ends) <= self.end, "tensor_location.inside_file")
        is_aligned = offset % _FILE["section_alignment"] == 0 and (
            position % alignment == 0 or not location.data_length
        )
        _require(is_aligned, "tensor_location.aligned")
        window = self.data[offset : min(ends[0] + _DESCRIPTOR_ROOM, self.end)]
        descriptor, length = parse("tensor_descriptor", window)
        _require(length == location.descriptor_length, "tensor_location.descriptor_length_matches")
        self.parts.append((offset, length))
        buffers = []
        for handle in descriptor.body.buffers:
            position = location.data_offset + round_up(position - location.data_offset, alignment)
            _require(position + handle.byte_size <= self.end, "tensor_location.inside_file")
            self.parts += [(position, handle.byte_size)] if handle.byte_size else []
            buffers.append(slice(position, position + handle.byte_size))
            position += handle.byte_size
        _require(position == ends[1], "tensor_location.data_length_matches")
        return Located(name, window[:length], descriptor, buffers)

    def check_padding(self) -> None:
        parts = [*self.parts, *self.sections, (self.end, 0)]
        gaps = [(start + length, following) for (start, length), (following, _) in pairwise(parts)]
        _require(all(start <= stop for start, stop in gaps), "file_trailer.sections_in_order")
        padding = (chunk for start, stop in gaps for chunk in chunks(self.data, start, stop))
        _require(all(chunk == bytes(len(chunk)) for chunk in padding), "file_header.padding_zero")


def list_members(tensors: list[Json]) -> None:
    """Gives each head the names of its direct members."""
    waiting: list[Json] = []
    for tensor in tensors:
        if waiting:
            waiting[-1]["members"].append(tensor["name"])
        if not tensor["buffers"]:
            tensor["members"] = []
            waiting.append(tensor)
        waiting = [head for head in waiting if len(head["members"]) < int(head["descriptor"]["layout"]["member_count"])]


def read_file(
    data: Contents, *, is_fresh: bool = False, spell_buffer: Callable[[Contents, slice], str] = _in_hex
) -> Json:
    file = File(data, is_fresh=is_fresh)
    tensors = [{"name": tensor.name, **_spelled(tensor, data, spell_buffer)} for tensor in file.tensors()]
    list_members(tensors)
    contents = {"tensors": tensors, "metadata": file.metadata()}
    file.check_padding()
    return contents
