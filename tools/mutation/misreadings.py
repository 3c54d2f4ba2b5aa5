"""The ways in which a port can read one field wrongly."""

import struct
from collections.abc import Callable, Iterator
from typing import Any

from tools.generator.model import Field

Misreading = Callable[[Any], Any]

_DOUBLE_BITS = 53


def _as_integer(value: int, bits: int, is_signed: bool) -> int:
    value %= 1 << bits
    return value - (1 << bits) if is_signed and value >> bits - 1 else value


def _as_float32(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def misreadings(field: Field, *, has_flags: bool) -> Iterator[tuple[str, str, str, Misreading]]:
    """Each with its kind, what sets it apart from others of that kind, and a description."""
    width, bits, letter = field.width, 8 * field.width, str(field.type)[0]
    if field.type == "bytes":
        expected = field.derive.value if field.derive else b""
        yield (
            "field-narrowed",
            "",
            "only its first half is read",
            lambda raw: raw[: width // 2] + expected[width // 2 :],
        )
        return
    if width > 1:
        code = str(field.struct_code)
        yield (
            "field-swapped",
            "",
            "read as big-endian",
            lambda v: struct.unpack(f">{code}", struct.pack(f"<{code}", v))[0],
        )
    if letter == "f":
        if width == 8:
            yield "field-narrowed", "", "read as a float32", _as_float32
        return
    is_signed = letter == "s"
    yield "field-sign", "", "read with the other signedness", lambda value: _as_integer(value, bits, not is_signed)
    if width > 1:
        yield "field-narrowed", "", f"read as {bits // 2} bits", lambda value: _as_integer(value, bits // 2, is_signed)
    if bits > _DOUBLE_BITS:
        yield "field-rounded", "", "read through a double, as JavaScript would", lambda value: int(float(value))
    for bit in range(bits if has_flags else 0):
        yield "flag-ignored", f"/bit-{bit}", f"bit {bit} is ignored", _without(1 << bit)


def _without(mask: int) -> Misreading:
    return lambda value: value & ~mask
