"""Memory for results, and for the work in between."""

import ctypes
import math
from typing import Any

import numpy as np

from hurray_ref._generated import BufferHandle
from hurray_ref.kernels.dtypes import Array


def aligned_zeros(size: int, alignment: int = BufferHandle.min_alignment) -> Array:
    """Bytes that keep the promise of a buffer handle."""
    block = np.zeros(size + alignment, np.uint8)
    start = -ctypes.addressof(ctypes.c_char.from_buffer(block.data)) % alignment
    return block[start : start + size]


class Scratch(dict[str, Array]):
    """One thread's temporary arrays, by purpose. Reuse keeps them in cache, and keeps page faults away."""

    def array(self, purpose: str, shape: tuple[int, ...], dtype: Any) -> Array:
        held = self.get(purpose)
        if held is not None and held.dtype == dtype:
            if held.shape == shape:
                return held
            if held.size >= (count := math.prod(shape)):
                return held.reshape(-1)[:count].reshape(shape)
        held = self[purpose] = np.empty(shape, dtype)
        return held
