"""Helpers of the generated readers."""

from collections.abc import Iterable
from enum import IntEnum
from struct import Struct
from typing import Any

from hurray_ref.wire.errors import ArgumentTypeError

Bytes = bytes | bytearray | memoryview

# A reader has checked its record already, so it passes by the constructor.
new = object.__new__


class ArrayStructs(dict[int, Struct]):
    """The `Struct` for each length of an array of one primitive."""

    _LONGEST_KEPT = 256

    def __init__(self, byte_order: str, code: str) -> None:
        self._byte_order, self._code = byte_order, code

    def __missing__(self, count: int) -> Struct:
        layout = Struct(f"{self._byte_order}{count}{self._code}")
        if count <= self._LONGEST_KEPT:
            self[count] = layout
        return layout


def byte_view(data: Any, what: str = "data") -> memoryview:
    """The bytes of any buffer, without a copy unless they are scattered."""
    try:
        view = memoryview(data)
    except TypeError, ValueError:
        hint = " For hex, use bytes.fromhex." if isinstance(data, str) else ""
        raise ArgumentTypeError(f"Expected bytes for {what}, got {type(data).__name__}.{hint}") from None
    return view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())


def is_text(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data


def names_in(enum: type[IntEnum], tags: Iterable[int]) -> str:
    names = {member.value: member.name.lower() for member in enum}
    return ", ".join(names.get(tag, str(tag)) for tag in tags)


def without_sentinel(values: tuple[int, ...], sentinel: int) -> tuple[int | None, ...]:
    return tuple(None if value == sentinel else value for value in values)
