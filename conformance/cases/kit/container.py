"""Streams and files of example tensors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import google_crc32c

from conformance._generated.enums import ValueTag
from conformance.cases.kit.case import Case, Cases, accepted, mark_at
from conformance.cases.kit.claims import container_needs
from conformance.cases.kit.example import Example
from conformance.cases.kit.fields import Fields, is_memberless
from conformance.suite import Json
from conformance.wire.building import Built, build
from conformance.wire.containers import round_up
from conformance.wire.spelling import spell

HAS_METADATA, SORTED, HAS_CHECKSUM = 1, 2, 4


def _descriptor(tensor: Example) -> bytes:
    return build("tensor_descriptor", tensor.fields).data


def _contents(tensor: Example) -> Json:
    return {"descriptor": spell("tensor_descriptor", tensor.fields), "buffers": [data.hex() for data in tensor.buffers]}


def stream_needs(tensors: Iterable[Example], *, to_write: bool = False) -> set[str]:
    return container_needs([tensor.fields for tensor in tensors], to_write=to_write)


def stream_bytes(tensors: Iterable[Example]) -> bytes:
    return b"".join(_descriptor(tensor) + b"".join(tensor.buffers) for tensor in tensors)


def stream_contents(tensors: Iterable[Example]) -> Json:
    return {"tensors": list(map(_contents, tensors))}


def stream_read(family: str, name: str, doc: str, tensors: Sequence[Example], rule: str | None = None) -> Case:
    request = {"op": "stream.read", "hex": stream_bytes(tensors).hex()}
    return accepted(
        f"{family}/read/{name}", doc, "streams", stream_needs(tensors), request, stream_contents(tensors), rule=rule
    )


def stream_both_ways(family: str, name: str, doc: str, tensors: Sequence[Example]) -> Cases:
    yield stream_read(family, name, doc, tensors)
    request, needs = {"op": "stream.write", **stream_contents(tensors)}, stream_needs(tensors, to_write=True)
    case = accepted(f"{family}/write/{name}", doc, "streams", needs, request, stream_bytes(tensors).hex())
    yield case.or_declined("memberless-writing") if any(is_memberless(tensor.fields) for tensor in tensors) else case


def value(tag: ValueTag, content: Any) -> Fields:
    return {"value_tag": tag, "value": content}


def array(tag: ValueTag, contents: Iterable[Any]) -> Fields:
    return {"value_tag": ValueTag.ARRAY, "element_tag": tag, "elements": [value(tag, content) for content in contents]}


@dataclass(frozen=True)
class File:
    """A file, and the freedoms that a writer has in laying it out. A name or key may be raw bytes."""

    name: str
    doc: str
    tensors: Sequence[tuple[str | bytes, Example]]
    metadata: Sequence[tuple[str | bytes, Fields]] = ()
    # The direct members of each head.
    members: dict[str, list[str]] = field(default_factory=dict)
    header: Fields = field(default_factory=dict)
    # The order of the index, as positions in `tensors`.
    index_order: Sequence[int] | None = None
    # Zeros to add after the padding before a part: "descriptor 1", "data 0", "metadata", "index" or "trailer".
    gaps: dict[str, int] = field(default_factory=dict)
    # Bytes to add at the end of "metadata" or "index".
    spare: dict[str, bytes] = field(default_factory=dict)
    # Values to put into fields once all is built, such as {"index.num_entries": 3}. The checksum follows suit.
    patches: dict[str, int | bytes] = field(default_factory=dict)
    rule: str | None = None
    # Its rejections leave the tensors out, as each costs a page of hex.
    is_lean: bool = False

    def with_(self, name: str, doc: str, **changes: Any) -> File:
        return replace(replace(self, name=name, doc=doc, rule=None), **changes)

    def lay_out(self) -> tuple[bytes, Json | None]:
        """The bytes, and where the last patch went."""
        data, marks = bytearray(), []
        flags = HAS_CHECKSUM | (HAS_METADATA if self.metadata else 0)
        header = {"version_minor": 0, "flags": flags, "data_buffer_alignment": 4096, "first_descriptor_offset": 64}
        header |= {"tensor_count_hint": len(self.tensors), **self.header}

        def place(part: str, content: bytes | Built, alignment: int) -> int:
            data.extend(bytes(round_up(len(data), alignment) - len(data) + self.gaps.get(part, 0)))
            start = len(data)
            for target, new in self.patches.items():
                if isinstance(content, Built) and target.startswith(f"{part}."):
                    path = target.removeprefix(f"{part}.")
                    content = content.patched(path, new)
                    marks.append(mark_at(target, content.spans[path], start))
            data.extend((content.data if isinstance(content, Built) else content) + self.spare.get(part, b""))
            return start

        place("header", build("file_header", header), 1)
        data.extend(bytes(header["first_descriptor_offset"] - len(data)))
        entries = []
        for position, (name, tensor) in enumerate(self.tensors):
            offset = place(f"descriptor {position}", build("tensor_descriptor", tensor.fields), 8 if position else 1)
            length, alignment = len(data) - offset, header["data_buffer_alignment"]
            starts = [
                place("" if n else f"data {position}", buffer, alignment) for n, buffer in enumerate(tensor.buffers)
            ]
            start = starts[0] if starts else len(data)
            location = {
                "descriptor_offset": offset,
                "descriptor_length": length,
                "data_offset": start,
                "data_length": len(data) - start,
            }
            entries.append({"name": name, "location": location})
        trailer = {"metadata_offset": 0, "metadata_length": 0}
        if self.metadata or header["flags"] & HAS_METADATA:
            start = place("metadata", build("file_metadata", {"entries": self._metadata_entries}), 8)
            trailer = {"metadata_offset": start, "metadata_length": len(data) - start}
        listed = [entries[position] for position in self.index_order or range(len(entries))]
        start = place("index", build("file_index", {"entries": listed}), 8)
        checksum = google_crc32c.value(bytes(data[start:])) if header["flags"] & HAS_CHECKSUM else 0
        trailer |= {"index_offset": start, "index_length": len(data) - start, "index_crc32c": checksum}
        place("trailer", build("file_trailer", trailer), 1)
        return bytes(data), marks[-1] if marks else None

    @property
    def _metadata_entries(self) -> list[Fields]:
        return [{"key": key, "value": content} for key, content in self.metadata]

    @property
    def contents(self) -> Json:
        tensors = [
            {"name": name, **_contents(tensor)}
            | ({} if tensor.buffers else {"members": self.members.get(str(name), [])})
            for name, tensor in self.tensors
        ]
        return {"tensors": tensors, "metadata": [spell("metadata_entry", entry) for entry in self._metadata_entries]}

    def needs(self, *, to_write: bool = False) -> set[str]:
        own = stream_needs((tensor for _, tensor in self.tensors), to_write=to_write)
        return own | ({"file_metadata"} if self.metadata else set())

    def read(self, family: str) -> Case:
        request = {"op": "file.read", "hex": self.lay_out()[0].hex()}
        return accepted(
            f"{family}/read/{self.name}", self.doc, "files", self.needs(), request, self.contents, rule=self.rule
        )

    def written(self, family: str) -> Case:
        request, needs = {"op": "file.write", **self.contents}, self.needs(to_write=True)
        return accepted(f"{family}/write/{self.name}", self.doc, "files", needs, request, self.lay_out()[0].hex())

    def both_ways(self, family: str) -> Cases:
        yield self.read(family)
        yield self.written(family)

    def broken(self, family: str, name: str, doc: str, rule: str, **changes: Any) -> Case:
        data, mark = self.with_(name, doc, **({"tensors": []} if self.is_lean else {}) | changes).lay_out()
        return self.read(family).refused(name, doc, rule, {"hex": data.hex()}, mark)

    def patched(self, family: str, name: str, rule: str, target: str, new: int | bytes) -> Case:
        doc = f"{target} is {new.hex(' ') if isinstance(new, bytes) else hex(new)}."
        return self.broken(family, name, doc, rule, patches={**self.patches, target: new})
