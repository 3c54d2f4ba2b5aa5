"""Scales over rectangular blocks. Burn's and Hurray's groups are both special cases of these."""

import math
from typing import NamedTuple

import numpy as np

from hurray_ref.descriptor.geometry import Shape
from hurray_ref.kernels.dtypes import Array, DType


class Grid(NamedTuple):
    """`scales` is float32, with an entry for each block of `extents` in a tensor of `shape`."""

    shape: Shape
    extents: Shape
    scales: Array

    def over(self, extents: Shape) -> Grid:
        """For other blocks, each with the scale of its first element."""
        scales = self.scales
        for axis, (length, old, new) in enumerate(zip(self.shape, self.extents, extents, strict=True)):
            if old != new:
                scales = scales.take(np.arange(0, length, new) // old, axis)
        return Grid(self.shape, extents, scales)

    def fits(self, extents: Shape) -> bool:
        """Whether `over` would leave each element its scale."""
        common = tuple(map(math.gcd, self.extents, extents))
        return np.array_equal(self.over(extents).over(common).scales, self.over(common).scales)

    def for_each_element(self) -> Array:
        return self.over((1,) * len(self.shape)).scales


@np.errstate(all="ignore")
def narrowed(values: Array, dtype: DType) -> Array | None:
    """The values in another type, if it holds them all exactly."""
    narrow = values.astype(dtype)
    return narrow if np.array_equal(narrow.astype(values.dtype), values) else None
