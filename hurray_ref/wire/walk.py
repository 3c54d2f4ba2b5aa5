"""Finds where each field of a structure lies, as far as the bytes allow and whatever rules they break."""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import Any, NamedTuple

from hurray_ref.wire.reading import Bytes

# Far above the nesting that any rule allows, and far below Python's recursion limit.
_MAX_DEPTH = 64


class Span(NamedTuple):
    path: str
    start: int
    stop: int
    value: int | float | bytes | str


class _DeadEndError(Exception):
    pass


class Walk:
    def __init__(self, data: Bytes, start: int, end: int) -> None:
        self.data, self.position, self.end = data, start, end
        self.spans: list[Span] = []
        self._path: list[str] = []

    def _take(self, name: str, size: int | None, convert: Callable[[bytes], Any]) -> Any:
        start, stop = self.position, self.end if size is None else self.position + size
        if stop > self.end:
            self.give_up()
        value = convert(bytes(self.data[start:stop]))
        if stop > start:
            self.spans.append(Span(".".join(filter(None, [*self._path, name])), start, stop, value))
        self.position = stop
        return value

    def number(self, name: str, layout: str, enum: type[IntEnum] | None = None) -> Any:
        def convert(raw: bytes) -> Any:
            (value,) = struct.unpack(layout, raw)
            return next((member for member in enum or () if member == value), value)

        return self._take(name, struct.calcsize(layout), convert)

    def blob(self, name: str, size: int | None) -> None:
        self._take(name, size, bytes)

    def text(self, name: str, size: int) -> None:
        self._take(name, size, lambda raw: raw.decode(errors="replace"))

    def give_up(self) -> None:
        raise _DeadEndError

    @contextmanager
    def inside(self, name: str, size: int | None = None, rest: str | None = None) -> Iterator[None]:
        if len(self._path) > _MAX_DEPTH:
            self.give_up()
        outer_end = self.end
        if size is not None:
            self.end = min(self.position + max(size, 0), outer_end)
        self._path.append(name)
        yield
        self._path.pop()
        if size is not None:
            self.blob(rest or "rest", None)
        self.end = outer_end


def spans_of(outline: Callable[[Walk], None], data: Bytes, start: int = 0, end: int | None = None) -> list[Span]:
    """`outline` is one of the functions in `_generated.outlines`."""
    walk = Walk(data, start, len(data) if end is None else min(end, len(data)))
    with suppress(_DeadEndError):
        outline(walk)
    return walk.spans
