"""How a wrong answer differs from the right one."""

from typing import NamedTuple


class Pattern(NamedTuple):
    """A known shape of a wrong answer, as a sentence."""

    general: str
    # The same with this answer's numbers, if it has any.
    particular: str = ""

    @property
    def words(self) -> str:
        return self.particular or self.general


class Sides(NamedTuple):
    """The first place that is wrong, with what should stand there and what does."""

    place: str
    expected: str
    got: str


class Difference(NamedTuple):
    detail: str
    # Of the first field that differs.
    path: str = ""
    pattern: Pattern | None = None
    sides: Sides | None = None
    # The rule that the port's own bytes break.
    broken_rule: str | None = None


NO_SIGN_EXTENSION = Pattern("A sign extension is missing.")
BYTE_ORDER = Pattern("The byte order is reversed.")
_WIDTHS = (8, 16, 32, 64)


def by_factor(factor: float) -> Pattern:
    return Pattern("It is off by a constant factor.", f"It is off by a constant factor of {factor:.6g}.")


def integer_pattern(wanted: int, got: int) -> Pattern | None:
    for bits in _WIDTHS:
        if wanted < 0 and got == wanted + (1 << bits):
            return NO_SIGN_EXTENSION
        if got < 0 and wanted == got + (1 << bits):
            return Pattern("An unsigned number is taken as signed.")
        if got == wanted % (1 << bits):
            return Pattern("The high bits are lost.")
        if all(0 <= own < 1 << bits for own in (wanted, got)) and (
            wanted.to_bytes(bits // 8, "little") == got.to_bytes(bits // 8, "big")
        ):
            return BYTE_ORDER
    return Pattern("It is rounded, as by a float64.") if abs(wanted) < 1 << 64 and got == float(wanted) else None
