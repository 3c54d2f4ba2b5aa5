"""Row-major, column-major, strided and tiled: the layouts that are one NumPy view of the stored elements."""

import math
from typing import Any

import numpy as np

from hurray_ref._generated import ColumnMajor, RowMajor, Strided, Tiled
from hurray_ref.descriptor.geometry import Digits, Shape, axis_digits, ceil_div
from hurray_ref.kernels.dtypes import Array
from hurray_ref.layouts.storage import check_expressible

StridedLayout = RowMajor | ColumnMajor | Strided | Tiled


def _needed(digits: Digits, length: int) -> Digits:
    """The digits that an index below `length` can set. A tile may be far larger than its tensor."""
    needed: Digits = []
    for count, stride in reversed(digits):
        if min(count, length) > 1:
            needed.insert(0, (min(count, length), stride))
        length = ceil_div(length, count)
    return needed


class View:
    """The stored elements with an axis for each digit. Merged, these axes give the tensor and its padding."""

    def __init__(self, layout: StridedLayout, shape: Shape, stored_shape: Shape, stored: Array, origin: int) -> None:
        axes = list(map(_needed, axis_digits(layout, stored_shape), shape))
        counts = tuple(count for digits in axes for count, _ in digits)
        check_expressible(counts, stored.itemsize)
        strides = tuple(stride * stored.itemsize for digits in axes for _, stride in digits)
        self.digits = np.ndarray(counts, stored.dtype, stored.view(np.uint8).data, origin * stored.itemsize, strides)
        self.padded_shape = tuple(math.prod(count for count, _ in digits) for digits in axes)
        self.real: Any = (*map(slice, shape), ...)
        self.needs_copy = any(len(digits) > 1 for digits in axes)

    def read(self) -> Array:
        elements: Array = self.digits.reshape(self.padded_shape)[self.real]
        return elements

    def write(self, elements: Array) -> None:
        if elements.shape == self.padded_shape:
            self.digits[...] = elements.reshape(self.digits.shape)
            return
        # Only real elements are written, since strides may put padding on top of one.
        padded, is_real = np.zeros(self.padded_shape, elements.dtype), np.zeros(self.padded_shape, np.bool_)
        padded[self.real], is_real[self.real] = elements, True
        np.copyto(self.digits, padded.reshape(self.digits.shape), where=is_real.reshape(self.digits.shape))
