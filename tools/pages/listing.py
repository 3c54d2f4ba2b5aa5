"""Shows the bytes of a vector: a field to a line, or as rows of hex."""

import json
from collections.abc import Collection, Iterator

from conformance.runner.reports.text import table
from tools.pages.field_words import flag_bits, sentinel
from tools.pages.markdown import code
from tools.pages.places import Part, tag_names

_LINE, _ROW, _MOST_ROWS = 8, 16, 16


def _label(part: Part) -> str:
    return part.path or ("(not read)" if any(part.raw) else "(padding)")


def meaning(part: Part) -> str:
    if not part.place:
        return ""
    field, value = part.place.field, part.value
    if field.name == "magic" and part.raw.isalpha():
        return part.raw.decode()
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float):
        return f"{value:.9g}".replace("nan", "NaN").replace("inf", "infinity")
    if not isinstance(value, int):
        return ""
    if field.enum:
        return tag_names(field.enum).get(value, "")
    if field.absent and value == field.absent.value:
        return sentinel(part.place.record, field)
    flags = {name: mask for name, mask in flag_bits(part.place.record, field).items() if value & mask}
    if flags and sum(flags.values()) == value:
        return ", ".join(flags)
    return f"{value:#010x}" if field.name.endswith("crc32c") else str(int(value))


def _lines(part: Part) -> Iterator[list[str]]:
    if len(part.raw) > _LINE and not any(part.raw):
        yield [f"{part.start:5d}", f"{len(part.raw)} bytes of 00", _label(part), meaning(part)]
        return
    for at in range(0, len(part.raw), _LINE):
        words = ["", ""] if at else [_label(part), meaning(part)]
        yield [f"{part.start + at:5d}", part.raw[at : at + _LINE].hex(" "), *words]


def by_field(parts: list[Part]) -> str:
    """Leaves no byte out. A long run of zeros is given by its length."""
    return code(table([line for part in parts for line in _lines(part)], indent=""))


def in_rows(data: bytes, marked: Collection[int]) -> str:
    """Carets point at the marked offsets, which may lie past the end. Of long data, only the rows near them show."""
    count = -(-max([len(data), *(offset + 1 for offset in marked)]) // _ROW)
    near = sorted({offset // _ROW + step for offset in marked or [0] for step in (-1, 0, 1)} & {*range(count)})
    lines, following = [], 0
    for row in range(count) if count <= _MOST_ROWS else near[:_MOST_ROWS]:
        start = row * _ROW
        carets = " ".join("^^" if offset in marked else "  " for offset in range(start, start + _ROW))
        lines += ["  ..."] if row > following else []
        lines += [f"{start:5d}  {data[start : start + _ROW].hex(' ')}", f"       {carets}"]
        following = row + 1
    lines += ["  ..."] if following < count else []
    return code(line.rstrip() for line in lines if line.strip())
