"""Recognises the shapes that wrong elements take after the usual mistakes."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from conformance.arrays.numbers import Array
from conformance.runner.differences import BYTE_ORDER, NO_SIGN_EXTENSION, Pattern, by_factor

# Fewer wrong elements than this fit many a shape by chance.
_TELLING = 3
# The arithmetic shapes are tried on so many of the wrong elements, spread evenly.
_SAMPLE = 4096
_TOLERANCE = 1e-5


@dataclass(frozen=True)
class Stretch:
    """The elements of an answer as bit patterns. Of a very long one, a stretch that has the first wrong element."""

    got: Array
    wanted: Array
    # The positions in the stretch at which they differ.
    wrong: Array
    start: int
    shape: Sequence[int]

    @property
    def first(self) -> int:
        return self.start + int(self.wrong[0])

    @property
    def is_whole(self) -> bool:
        return len(self.got) == math.prod(self.shape)

    @property
    def sample(self) -> Array:
        return self.wrong[:: len(self.wrong) // _SAMPLE + 1]

    def comes_from(self, places: Array) -> bool:
        """Whether each wrong element of the sample is the right one of another place, if that place exists."""
        exists = (places >= 0) & (places < len(self.wanted))
        is_same = self.got[self.sample[exists]] == self.wanted[places[exists]]
        return bool(2 * exists.sum() > len(places) and is_same.all())


def pattern_of(stretch: Stretch, *, are_values: bool, signed_widths: Collection[int] = ()) -> Pattern | None:
    """`signed_widths` has the bits of the signed integer types that the elements may come from."""
    with np.errstate(all="ignore"):
        return (
            (_rounding(stretch) if are_values else None)
            or _zeros(stretch)
            or _moved(stretch)
            or (_arithmetic(stretch, signed_widths) if are_values else _bits(stretch, signed_widths))
            or _right_at_first(stretch)
        )


def _bytes(elements: Array) -> Array:
    return np.ascontiguousarray(elements).view(np.uint8).reshape(len(elements), -1)


def _floats(stretch: Stretch) -> tuple[Array, Array]:
    got, wanted = (own[stretch.sample].view("<f4").astype(float) for own in (stretch.got, stretch.wanted))
    return got, wanted


def _rounding(stretch: Stretch) -> Pattern | None:
    got, wanted = _floats(stretch)
    if (got == wanted).all():
        return Pattern("Only the sign of zero is wrong.")
    if not got.any() and (abs(wanted) < np.finfo(np.float32).tiny).all():
        return Pattern("Subnormal values are flushed to zero.")
    if (abs(got - wanted) <= 2 * np.spacing(abs(wanted).astype(np.float32))).all():
        return Pattern("Only the last bits are wrong, as from another rounding.")
    return None


def _zeros(stretch: Stretch) -> Pattern | None:
    if _bytes(stretch.got[stretch.sample]).any():
        return None
    if _bytes(stretch.got[stretch.wrong[0] :]).any():
        return Pattern("The wrong elements are zeros.") if len(stretch.wrong) >= _TELLING else None
    if not stretch.start and not _bytes(stretch.got).any():
        return Pattern("The answer is all zeros.")
    return Pattern("It ends in a tail of zeros.", f"It ends in a tail of zeros, from element {stretch.first:,} on.")


def _moved(stretch: Stretch) -> Pattern | None:
    at = stretch.sample
    if len(at) > 1 and stretch.comes_from(at ^ 1):
        return Pattern("Neighbours are swapped.")
    if len(at) < _TELLING:
        return None
    period = 1 << max(stretch.first.bit_length() - 1, 0)
    if period > _TELLING and not stretch.start and stretch.comes_from(at % period):
        return Pattern("It starts over, as if an index wrapped.", f"It starts over at element {period:,}.")
    if any(stretch.comes_from(at + step) for step in (1, -1)):
        return Pattern("The elements are shifted by one place.")
    if stretch.is_whole and len(stretch.shape) > 1:
        forwards, backwards = tuple(stretch.shape), tuple(reversed(stretch.shape))
        for seen, stored in ((forwards, backwards), (backwards, forwards)):
            if stretch.comes_from(np.ravel_multi_index(np.unravel_index(at, seen)[::-1], stored)):
                return Pattern("The axes are transposed.")
    if len(stretch.wrong) < _SAMPLE and np.array_equal(np.sort(stretch.got[at]), np.sort(stretch.wanted[at])):
        return Pattern("The elements are right, but out of order.")
    return None


def _arithmetic(stretch: Stretch, signed_widths: Collection[int]) -> Pattern | None:
    got, wanted = _floats(stretch)
    is_usable = np.isfinite(got) & np.isfinite(wanted) & (abs(wanted) >= np.finfo(np.float32).tiny)
    if 2 * is_usable.sum() <= len(got):
        return None
    got, wanted = got[is_usable], wanted[is_usable]
    are_several = len(np.unique(wanted)) > 1
    if are_several and got[0] and np.allclose(got / wanted, got[0] / wanted[0], rtol=_TOLERANCE, atol=0):
        return by_factor(got[0] / wanted[0])
    if any(_lacks_sign(stretch, got, wanted, bits) for bits in signed_widths):
        return NO_SIGN_EXTENSION
    if are_several and np.allclose(got - wanted, got[0] - wanted[0], rtol=_TOLERANCE, atol=0):
        return Pattern("It is off by a constant.", f"It is off by the constant {got[0] - wanted[0]:.6g}.")
    return _bits(stretch, ())


def _lacks_sign(stretch: Stretch, got: Array, wanted: Array, bits: int) -> bool:
    """A negative code that is read as unsigned grows by 2^bits. That gives its scale, and so the code itself."""
    codes = wanted / (got - wanted) * 2.0**bits
    are_whole = np.allclose(codes, codes.round(), rtol=_TOLERANCE, atol=0.01)
    # The other codes stay right. An ignored zero point would move them too.
    is_selective = len(stretch.wrong) < len(stretch.got) or (codes < 0).all()
    return bool(are_whole and is_selective and (got > wanted).all() and (got > 0).all() and abs(codes).max() < 2**bits)


def _bits(stretch: Stretch, signed_widths: Collection[int]) -> Pattern | None:
    got, wanted = _bytes(stretch.got[stretch.sample]), _bytes(stretch.wanted[stretch.sample])
    if np.array_equal(got, wanted[:, ::-1]):
        return BYTE_ORDER
    if len(got) < _TELLING or got.shape[1] > 1:
        return None
    if np.array_equal(got, wanted << 4 | wanted >> 4):
        return Pattern("The halves of each byte are swapped.")
    if any(np.array_equal(got, wanted | 0xFF << bits & 0xFF) for bits in signed_widths if bits < 8):
        return Pattern("The sign is extended, where only the stored bits belong.")
    return None


def _right_at_first(stretch: Stretch) -> Pattern | None:
    """Narrow elements are often right by chance, so the start has to be long and much of the rest wrong."""
    rest = len(stretch.got) - int(stretch.wrong[0])
    if stretch.first < 16 or 5 * len(stretch.wrong) < 2 * rest or rest < _TELLING:
        return None
    return Pattern("It is right up to some element.", f"It is right up to element {stretch.first:,}.")
