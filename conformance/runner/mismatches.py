"""Says which elements differ, in answers of any size."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from conformance.contents import CHUNK, Contents, chunks
from conformance.runner.differences import Difference, Pattern, Sides
from conformance.runner.patterns import Stretch, pattern_of


@dataclass(frozen=True)
class Mismatch:
    count: int
    total: int
    first: tuple[int, ...]
    got: bytes
    wanted: bytes
    # Along each axis, the lowest and the highest index of a wrong element.
    box: list[tuple[int, int]]
    pattern: Pattern | None = None

    def difference(self, *, are_values: bool) -> Difference:
        got, wanted = (show(raw, are_values=are_values) for raw in (self.got, self.wanted))
        place = f"Element {list(self.first)}"
        detail = f"{place} is {got}; expected {wanted}. {self.spread}"
        return Difference(detail, pattern=self.pattern, sides=Sides(place, wanted, got))

    def of_bytes(self, owner: str) -> Difference:
        """`owner` leads up to the byte, as in "In buffer 1,"."""
        sides = Sides(f"{owner} byte {self.first[0]}", self.wanted.hex(), self.got.hex())
        detail = f"{sides.place} is {sides.got}; expected {sides.expected}."
        return Difference(detail, pattern=self.pattern, sides=sides)

    @property
    def spread(self) -> str:
        ranges = ", ".join(str(low) if low == high else f"{low}..{high}" for low, high in self.box)
        return f"{self.count} of {self.total} differ" + (f", all within [{ranges}]." if self.count > 1 else ".")


def show(raw: bytes, *, are_values: bool) -> str:
    return f"0x{raw[::-1].hex()}" + (f" ({np.frombuffer(raw, '<f4')[0]:.9g})" if are_values else "")


def mismatch(
    expected: Contents,
    actual: Contents,
    shape: Sequence[int],
    *,
    are_values: bool,
    signed_widths: Callable[[], Collection[int]] = tuple,
) -> Mismatch | None:
    """Both have the same length. Among values, any NaN stands for any other.

    `signed_widths` is called only if they differ, as it may have a file to read.
    """
    total, found = math.prod(shape), None
    width = len(expected) // max(total, 1)
    for number, pair in enumerate(
        zip(*(chunks(own, size=CHUNK * width or 1) for own in (actual, expected)), strict=True)
    ):
        if pair[0] == pair[1]:
            continue
        got, wanted = (np.frombuffer(own, f"<u{width}" if width in (1, 2, 4, 8) else f"V{width}") for own in pair)
        differs = got != wanted
        if are_values:
            differs &= ~(np.isnan(got.view("<f4")) & np.isnan(wanted.view("<f4")))
        if len(wrong := np.flatnonzero(differs)):
            axes = np.unravel_index(number * CHUNK + wrong, shape) if shape else ()
            box, at = [(int(axis.min()), int(axis.max())) for axis in axes], wrong[0]
            first = tuple(int(axis[0]) for axis in axes)
            if not found:
                stretch = Stretch(got, wanted, wrong, number * CHUNK, shape)
                pattern = pattern_of(stretch, are_values=are_values, signed_widths=signed_widths())
                found = Mismatch(0, total, first, got[at].tobytes(), wanted[at].tobytes(), box, pattern)
            box = [(min(old[0], new[0]), max(old[1], new[1])) for old, new in zip(found.box, box, strict=True)]
            found = replace(found, count=found.count + len(wrong), box=box)
    return found


def with_one_nan(values: bytes) -> bytes:
    """Float32s, with the oracle's NaN in place of any other."""
    floats = np.frombuffer(values, "<f4")
    return np.where(np.isnan(floats), np.float32("nan"), floats).tobytes()
