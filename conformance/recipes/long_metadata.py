"""Long metadata sections. Construct would take seconds, so only the widths of their fields come from it."""

import struct
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from conformance._generated.enums import ValueTag
from conformance.recipes.noise import draws, noise
from conformance.suite import Json
from conformance.wire.building import build

_SAMPLES: dict[ValueTag, Any] = {ValueTag.TEXT: "", ValueTag.BYTES: b""}
# What tokenizers put before a word, and what careless code drops from there.
_PREFIXES = ("", "", "", "##", "\u0120", "\u2581", "\ufeff", " ", "\n", "\0", '"', "\\", "\U0001f600", "e\u0301")


class Entry(NamedTuple):
    key: str
    tag: ValueTag
    values: Sequence[Any]
    is_array: bool


def _words(seed: str, count: int) -> list[str]:
    text = noise(seed, 4 * count).hex()
    return [
        _PREFIXES[draw % len(_PREFIXES)] + text[8 * at : 8 * at + (draw >> 16) % 9]
        for at, draw in enumerate(draws(f"{seed} words", count).tolist())
    ]


def _values(tag: ValueTag, seed: str, count: int) -> Sequence[Any]:
    if tag in _SAMPLES:
        return _words(seed, count) if tag is ValueTag.TEXT else [word.encode() for word in _words(seed, count)]
    integers = np.frombuffer(noise(seed, 8 * count), "<u8" if tag is ValueTag.UINT64 else "<i8")
    return list({ValueTag.BOOL: integers < 0, ValueTag.FLOAT64: integers / 2**50}.get(tag, integers).tolist())


def entries(plan: list[list[Any]], seed: str) -> Iterator[Entry]:
    """Each item of a plan is a key, a form, a type and a count.

    The forms: an "array" of that many, that many "entries" with numbered keys, or one "long" value of that size.
    """
    for key, form, name, count in plan:
        tag, own_seed = ValueTag[name.upper()], f"{seed} {key}"
        if form == "array":
            yield Entry(key, tag, _values(tag, own_seed, count), True)
        elif form == "entries":
            yield from (Entry(key.format(n), tag, [own], False) for n, own in enumerate(_values(tag, own_seed, count)))
        elif tag is ValueTag.BYTES:
            yield Entry(key, tag, [noise(own_seed, count)], False)
        else:
            # Characters of three bytes at every alignment, for the sake of readers that decode piece by piece.
            text = noise(own_seed, count // 2).hex().replace("00", "\u2581")
            yield Entry(key, tag, ["\u2581" * min(count // 4, 30_000) + text], False)


@cache
def _codec(path: str, tag: ValueTag = ValueTag.TEXT) -> struct.Struct:
    value = {"value_tag": ValueTag.ARRAY, "element_tag": tag, "elements": [{"value": _SAMPLES.get(tag, 0)}]}
    spans = build("file_metadata", {"entries": [{"key": "k", "value": value}]}).spans
    return struct.Struct(next(span for name, span in spans.items() if name.endswith(path)).codec.fmtstr)


def _payloads(tag: ValueTag, values: Sequence[Any]) -> bytes:
    if tag not in _SAMPLES:
        return b"".join(map(_codec("elements[0].value", tag).pack, values))
    length = _codec("len_value", tag).pack
    return b"".join([length(len(raw)) + raw for raw in (map(str.encode, values) if tag is ValueTag.TEXT else values)])


def encoded(section: Sequence[Entry]) -> bytes:
    key_length, tag_field = _codec("len_key"), _codec("value_tag")
    parts = [_codec("num_entries").pack(len(section))]
    for key, tag, values, is_array in section:
        parts += [key_length.pack(len(key.encode())), key.encode(), tag_field.pack(ValueTag.ARRAY if is_array else tag)]
        if is_array:
            parts += [_codec("element_tag").pack(tag), _codec("num_elements").pack(len(values))]
        parts.append(_payloads(tag, values))
    return b"".join(parts)


_SPELLINGS: dict[ValueTag, Any] = {
    ValueTag.FLOAT64: lambda value: struct.pack(">d", value).hex(),
    ValueTag.BOOL: bool,
    ValueTag.BYTES: bytes.hex,
}


def spelled(entry: Entry) -> Json:
    tag, spell = str(int(entry.tag)), _SPELLINGS.get(entry.tag, str)
    values = [{"value_tag": tag, "value": spell(value)} for value in entry.values]
    array = {"value_tag": str(int(ValueTag.ARRAY)), "element_tag": tag, "elements": values}
    return {"key": entry.key, "value": array if entry.is_array else values[0]}
