"""Data that is the same on every machine and never periodic, so that an element out of place shows."""

import hashlib

import numpy as np

from conformance.arrays.numbers import Array


def salted(seed: str, salt: int) -> str:
    """A recipe has a salt where its id alone would give data that shows too little."""
    return f"{seed} {salt}" if salt else seed


def noise(seed: str, size: int) -> bytes:
    return hashlib.shake_128(seed.encode()).digest(size)


def draws(seed: str, count: int) -> Array:
    """Numbers below 2 ** 32."""
    return np.frombuffer(noise(seed, 4 * count), "<u4").astype(np.int64)


def ranks(seed: str, count: int) -> Array:
    """Numbers that all differ, so that every way to sort them agrees."""
    return draws(seed, count) << 30 | np.arange(count)


def shuffled(seed: str, count: int) -> Array:
    return np.argsort(ranks(seed, count))
