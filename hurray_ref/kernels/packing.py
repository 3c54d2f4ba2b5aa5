"""Elements narrower than a byte. They are packed from the lowest bit up, in groups that fill whole bytes.

A group is handled as one word with a byte for each element. Packing closes the gaps between pairs of
elements, then between pairs of pairs, and unpacking opens them again. Where a group fills just one byte, one
multiplication closes all gaps at once.
"""

import threading
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from hurray_ref.descriptor.geometry import ceil_div, packed_size, packing_group
from hurray_ref.kernels.dtypes import Array, DType
from hurray_ref.kernels.memory import Scratch, aligned_zeros

_PIECE = 1 << 18
_SHARED_GROUPS = threading.Lock()


class _Step(NamedTuple):
    gap: Any
    lower_halves: Any
    upper_halves: Any


@cache
def _steps(bits: int) -> tuple[DType, list[_Step]]:
    """The word of a group, and the steps that pack it. The masks are those of the packed side of a step."""
    elements, _ = packing_group(bits)
    word, steps, run = np.dtype(f"<u{elements}"), [], 1
    while run < elements:
        lower = sum((1 << run * bits) - 1 << 8 * start for start in range(0, elements, 2 * run))
        steps.append(_Step(*map(word.type, (run * (8 - bits), lower, lower << run * bits))))
        run *= 2
    return word, steps


def _group_words(packed: Array, bits: int, scratch: Scratch) -> Array:
    word, (_, size) = _steps(bits)[0], packing_group(bits)
    words = scratch.array("words", (len(packed) // size,), word)
    if size == 1:
        words[...] = packed
    elif len(words):
        # A word read at each group runs one byte into the next, which the masks drop. The last has no next.
        words[:-1] = np.ndarray(len(words) - 1, word, packed, strides=(size,))
        words[-1] = int.from_bytes(packed[-size:].data, "little")
    return words


def spread(packed: Array, bits: int, scratch: Scratch, *, to_pairs: bool = False) -> Array:
    """Whole groups, with each element in a byte of its own, or else each pair in two bytes. Lives in `scratch`."""
    words = _group_words(packed, bits, scratch)
    upper = scratch.array("halves", words.shape, words.dtype)
    for step in reversed(_steps(bits)[1][to_pairs:]):
        np.bitwise_and(words, step.upper_halves, out=upper)
        upper <<= step.gap
        words &= step.lower_halves
        words |= upper
    return words.view("<u2" if to_pairs else np.uint8)


def unpack(packed: Array, bits: int) -> Array:
    """A byte for each element of some whole groups, zero-extended."""
    elements, size = packing_group(bits)
    codes, scratch = np.empty(len(packed) // size * elements, np.uint8), Scratch()
    for start in range(0, len(codes), _PIECE):
        stop = start + _PIECE
        codes[start:stop] = spread(packed[start * bits // 8 : stop * bits // 8], bits, scratch)
    return codes


@cache
def _gathering(bits: int) -> tuple[Any, Any, Any]:
    """For groups of one byte: the mask of a word's elements, the factor that lines them up, and where they land."""
    word = _steps(bits)[0]
    top_byte = 8 * (word.itemsize - 1)
    mask = sum((1 << bits) - 1 << 8 * position for position in range(word.itemsize))
    factor = sum(1 << top_byte - (8 - bits) * position for position in range(word.itemsize))
    return word.type(mask), word.type(factor), word.type(top_byte)


def _pack_groups(codes: Array, bits: int, out: Array, scratch: Scratch) -> None:
    (word, steps), (_, size) = _steps(bits), packing_group(bits)
    source = codes.view(word)
    words = scratch.array("words", source.shape, word)
    if size == 1:
        mask, factor, top_byte = _gathering(bits)
        np.bitwise_and(source, mask, out=words)
        words *= factor
        words >>= top_byte
        out[...] = words
        return
    upper = scratch.array("halves", source.shape, word)
    for step in steps:
        np.right_shift(source, step.gap, out=upper)
        upper &= step.upper_halves
        source = np.bitwise_and(source, step.lower_halves, out=words)
        words |= upper
    np.ndarray(len(words), "<u2", out, strides=(size,))[...] = words
    words >>= 16
    out[2::size] = words


def pack_into(buffer: Array, start: int, codes: Array, bits: int, scratch: Scratch) -> None:
    """Stores bytes as the elements from `start` on, dropping their high bits. The place must still be zero."""
    elements, size = packing_group(bits)
    groups = buffer[start // elements * size : ceil_div(start + len(codes), elements) * size]
    if start % elements == 0 and len(codes) % elements == 0:
        return _pack_groups(codes, bits, groups, scratch)
    widened = np.zeros(len(groups) // size * elements, np.uint8)
    widened[start % elements :][: len(codes)] = codes
    packed = np.empty_like(groups)
    _pack_groups(widened, bits, packed, scratch)
    # The first and last group also belong to the neighbours, which other threads may be writing.
    with _SHARED_GROUPS:
        groups |= packed


def pack(codes: Array, bits: int) -> Array:
    """The buffer for some bytes, each of which holds one element in its low bits."""
    flat, buffer, scratch = np.ravel(codes), aligned_zeros(packed_size(codes.size, bits)), Scratch()
    for start in range(0, len(flat), _PIECE):
        pack_into(buffer, start, flat[start : start + _PIECE], bits, scratch)
    return buffer
