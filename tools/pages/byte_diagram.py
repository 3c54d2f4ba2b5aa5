"""Draws the fields of a structure, eight bytes to a row."""

import textwrap

from tools.generator.model import Field
from tools.pages.svg import Figure

_COLUMNS, _BYTE, _ROW, _GUTTER, _TOP = 8, 70, 38, 34, 16


def _label(name: str, size: int) -> list[str]:
    words = textwrap.wrap(name.replace("_", "_ "), size * 11, break_long_words=False)
    return [word.replace("_ ", "_") for word in words]


def diagram(title: str, fields: list[tuple[Field, str]]) -> Figure:
    """Each field comes with the words for its size. One that varies takes a dashed row, and offsets start anew."""
    figure, row, offset, sign = Figure(f"The bytes of {title}"), 0, 0, ""
    for column in range(_COLUMNS):
        figure.text(_GUTTER + (column + 0.5) * _BYTE, _TOP / 2 - 2, str(column), font=11)
    for number, (field, size) in enumerate(fields):
        tone = None if field.name.startswith("reserved") else number
        if not field.is_fixed:
            row += offset % _COLUMNS > 0
            figure.box(
                _GUTTER, _TOP + row * _ROW, (_COLUMNS * _BYTE, _ROW), tone, f"{field.name} ({size})", dashed=True
            )
            row, offset, sign = row + 1, 0, "+"
            continue
        stop = offset + field.width
        while offset < stop:
            column = offset % _COLUMNS
            length = min(stop - offset, _COLUMNS - column)
            if column == 0:
                figure.text(_GUTTER - 6, _TOP + (row + 0.5) * _ROW, f"{sign}{offset}", "end", font=11)
            place, lines = (_GUTTER + column * _BYTE, _TOP + row * _ROW), _label(field.name, length)
            figure.box(*place, (length * _BYTE, _ROW), tone, *lines, font=12 if length > 1 else 10)
            offset += length
            row += offset % _COLUMNS == 0
    return figure
