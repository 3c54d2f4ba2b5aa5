"""The streams and files of recipes."""

import struct
from base64 import b64decode
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import google_crc32c

from conformance._generated.construct_grammar import CONSTANTS
from conformance.arrays.addressing import Fields
from conformance.arrays.reading import Stored
from conformance.contents import Patchwork
from conformance.recipes import filling, holes, long_metadata
from conformance.suite import Json
from conformance.wire.building import Built, build, locate
from conformance.wire.containers import list_members, round_up
from conformance.wire.parsing import tensor_fields
from conformance.wire.spelling import spell

_FILE = CONSTANTS["file_header"]


class Part(NamedTuple):
    name: str
    descriptor: bytes
    tensor: Stored


def stored(fields: Fields, seed: str) -> Stored:
    if "member_count" in fields["layout"]:
        return Stored(fields, [])
    return holes.filled(fields, seed) if holes.has_holes(fields) else filling.filled(fields, seed)


def damaged(tensor: Stored, buffer: int, offset: int, spelled: str) -> Stored:
    buffers, new = list(tensor.buffers), bytes.fromhex(spelled)
    buffers[buffer] = buffers[buffer][:offset] + new + buffers[buffer][offset + len(new) :]
    return Stored(tensor.fields, buffers, tensor.lengths)


def _repeated(name: str, descriptor: bytes, count: int, step: int, seed: str) -> Iterator[Part]:
    """Each shard starts `step` further along axis 0 than the one before."""
    fields, names = tensor_fields(descriptor), [name.format(number) for number in range(count)]
    if step:
        first, path = Built(descriptor, locate("tensor_descriptor", descriptor)), "shard.shard_offset[0]"
        for number, own in enumerate(names):
            start, *others = fields["shard"]["shard_offset"]
            moved = fields | {"shard": fields["shard"] | {"shard_offset": [start + number * step, *others]}}
            yield Part(own, first.patched(path, start + number * step).data, stored(moved, f"{seed} {own}"))
    elif count > 1000:
        # So many are plain bytes, which one call can fill.
        data, size = (
            filling.codes(fields, seed, count * fields["shape"][0]).tobytes(),
            fields["buffers"][0]["byte_size"],
        )
        yield from (
            Part(own, descriptor, Stored(fields, [data[n * size : n * size + size]])) for n, own in enumerate(names)
        )
    else:
        yield from (Part(own, descriptor, stored(fields, f"{seed} {own}")) for own in names)


@cache
def _index_codecs() -> tuple[struct.Struct, struct.Struct, struct.Struct]:
    """Construct would take seconds for a long index, so only the widths of its fields come from it."""
    location = dict.fromkeys(("descriptor_offset", "descriptor_length", "data_offset", "data_length"), 0)
    spans = build("file_index", {"entries": [{"name": "n", "location": location}]}).spans.values()
    count, length, *others = (span.codec.fmtstr for span in spans if hasattr(span.codec, "fmtstr"))
    return struct.Struct(count), struct.Struct(length), struct.Struct("<" + "".join(code[1:] for code in others))


class Container:
    """A recipe's `tensors` are groups of a count, descriptors by name and a step. A group repeats like layers do."""

    def __init__(self, recipe: Json, seed: str) -> None:
        self.recipe, self.seed = recipe, seed

    @cached_property
    def parts(self) -> list[Part]:
        parts: list[Part] = []
        for count, descriptors, step in self.recipe["tensors"]:
            columns = (_repeated(name, b64decode(own), count, step, self.seed) for name, own in descriptors.items())
            parts += [part for layer in zip(*columns, strict=True) for part in layer]
        if "damage" in self.recipe:
            position, *where = self.recipe["damage"]
            parts[position] = parts[position]._replace(tensor=damaged(parts[position].tensor, *where))
        return parts

    @cached_property
    def _metadata(self) -> list[long_metadata.Entry]:
        return list(long_metadata.entries(self.recipe.get("metadata", []), self.seed))

    @property
    def stream(self) -> bytes:
        data = b"".join(piece for part in self.parts for piece in (part.descriptor, *part.tensor.buffers))
        return data[: len(data) - self.recipe.get("cut", 0)]

    @property
    def stream_contents(self) -> Json:
        descriptors = {part.descriptor: part.tensor.fields for part in self.parts}
        spelled = {raw: spell("tensor_descriptor", fields) for raw, fields in descriptors.items()}
        return {"tensors": [{"descriptor": spelled[p.descriptor], "buffers": p.tensor.buffers} for p in self.parts]}

    @property
    def file_contents(self) -> Json:
        pairs = zip(self.parts, self.stream_contents["tensors"], strict=True)
        tensors = [{"name": part.name, **spelled} for part, spelled in pairs]
        list_members(tensors)
        return {"tensors": tensors, "metadata": list(map(long_metadata.spelled, self._metadata))}

    @cached_property
    def file(self) -> Patchwork:
        section = long_metadata.encoded(self._metadata) if self._metadata else b""
        return file_of(
            self.parts, section, **{key: self.recipe[key] for key in ("is_sorted", "alignment") if key in self.recipe}
        )


def file_of(
    parts: Sequence[Part], section: bytes = b"", *, is_sorted: bool = False, alignment: int = _FILE["min_alignment"]
) -> Patchwork:
    """`section` is the metadata."""
    flags = _FILE["has_checksum"] | (_FILE["has_metadata"] if section else 0)
    header = {
        "version_minor": 0,
        "flags": flags | (_FILE["sorted_index"] if is_sorted else 0),
        "data_buffer_alignment": alignment,
        "first_descriptor_offset": _FILE["min_descriptor_offset"],
        "tensor_count_hint": _FILE["unknown_count"],
    }
    layout, locations = _Layout(build("file_header", header).data), []
    for name, descriptor, tensor in parts:
        offset = layout.place(descriptor)
        start, *_ = [layout.place(buffer, alignment) for buffer in tensor.buffers] or [layout.end]
        locations.append((name.encode(), offset, len(descriptor), start, layout.end - start))
    trailer = {"metadata_offset": layout.place(section) if section else 0, "metadata_length": len(section)}
    index = _index(sorted(locations) if is_sorted else locations)
    trailer |= {"index_offset": layout.place(index), "index_length": len(index)}
    layout.place(build("file_trailer", trailer | {"index_crc32c": google_crc32c.value(index)}).data, 1)
    return Patchwork(layout.end, layout.runs)


def _index(locations: Sequence[tuple[Any, ...]]) -> bytes:
    count, length, location = _index_codecs()
    entries = (length.pack(len(name)) + name + location.pack(*numbers, 0) for name, *numbers in locations)
    return count.pack(len(locations)) + b"".join(entries)


class _Layout:
    def __init__(self, header: bytes) -> None:
        self.runs, self.end = [(0, header)], len(header)

    def place(self, data: bytes | Patchwork, alignment: int = _FILE["section_alignment"]) -> int:
        start = round_up(self.end, alignment)
        self.runs += [(start, data)] if isinstance(data, bytes) else [(start + at, run) for at, run in data.runs]
        self.end = start + len(data)
        return start
