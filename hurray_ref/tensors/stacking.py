"""Quantizes many small arrays in one call, since a call costs far more than the elements of one.

Each group of elements is quantized on its own. So where a group is one run of row-major memory, the groups of several
arrays can be stacked as the rows of one matrix, and its buffers cut apart again.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from hurray_ref._generated import PerChannelAffine
from hurray_ref.descriptor.geometry import BlockScheme, Shape
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import Array
from hurray_ref.tensors.arranging import resized
from hurray_ref.tensors.quantize import quantize
from hurray_ref.tensors.tensor import QuantizedTensor, Tensor, assemble


class Stacker:
    """For one scheme and its options. Shapes have at least one element, the options' axis, and only whole blocks."""

    def __init__(self, scheme: str, options: dict[str, Any]) -> None:
        self.scheme, self.options = scheme, options
        self._example_of_rank: dict[int, TensorDescriptor] = {}
        self.row_length = lru_cache(maxsize=1024)(self._row_length)
        self._descriptor = lru_cache(maxsize=1024)(self._describe)

    def _example(self, shape: Shape) -> TensorDescriptor:
        if len(shape) not in self._example_of_rank:
            self._example_of_rank[len(shape)] = quantize(np.ones(shape), self.scheme, **self.options).descriptor
        return self._example_of_rank[len(shape)]

    def _row_length(self, shape: Shape) -> int | None:
        """The size of a group, if each is one run of elements whose codes fill whole bytes."""
        example = self._example(shape)
        scheme = example.quantization
        if isinstance(scheme, BlockScheme) and scheme.axis == len(shape) - 1:
            length = scheme.block_size
        elif isinstance(scheme, PerChannelAffine) and scheme.axis == 0:
            length = math.prod(shape[1:])
        else:
            return None
        return None if length * example.element_bits % 8 else length

    def quantize_rows(self, rows: Array) -> QuantizedTensor:
        """`rows` holds the groups of arrays that have the same `row_length`."""
        has_channels = self.scheme == PerChannelAffine.scheme_tag.name.lower()
        options: dict[str, Any] = self.options | {"axis": 0 if has_channels else 1}
        return quantize(rows, self.scheme, **options)

    def split(self, joined: Tensor, shapes: Sequence[Shape]) -> Iterator[Tensor]:
        """The tensors that `quantize` would give for each of the arrays."""
        row_count, row_length = joined.descriptor.static_shape
        row_sizes = tuple(len(buffer) // row_count for buffer in joined.buffers)
        edges = np.cumsum([0, *map(math.prod, shapes)]) // row_length
        parts = [
            [buffer[start:stop] for start, stop in pairwise((edges * size).tolist())]
            for buffer, size in zip(joined.buffers, row_sizes, strict=True)
        ]
        for shape, buffers in zip(shapes, zip(*parts, strict=True), strict=True):
            yield assemble(self._descriptor(shape, row_length, row_sizes), buffers)

    def _describe(self, shape: Shape, row_length: int, row_sizes: tuple[int, ...]) -> TensorDescriptor:
        row_count = math.prod(shape) // row_length
        return resized(self._example(shape), shape, [row_count * size for size in row_sizes])
