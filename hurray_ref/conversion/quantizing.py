"""Quantizes the tensors of a model that suit a scheme, and keeps count of the error."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from hurray_ref.descriptor.geometry import SparseLayout
from hurray_ref.kernels.dtypes import Array
from hurray_ref.layouts.storage import contiguous
from hurray_ref.tensors.quantize import quantize
from hurray_ref.tensors.tensor import FloatTensor, Tensor, assemble
from hurray_ref.wire.errors import HurrayError, InvalidArgumentError

_PIECE = 1 << 15


class Quantizer:
    def __init__(self, scheme: str, options: dict[str, Any], keep: list[str]) -> None:
        self.scheme, self.options, self.keep = scheme, options, keep
        # Wrong options should stop the run, and not leave every tensor as it is.
        axis = options.get("axis") or 0
        if abs(axis) > 32:
            raise InvalidArgumentError(f"No tensor worth quantizing has an axis {axis}.")
        shape = [1] * (abs(axis) + 2)
        self.axis = -1 if options.get("axis") is None else axis
        shape[self.axis] = min(max(options.get("block_size") or 64, 1), 1 << 20)
        self.block_size = getattr(quantize(np.ones(shape, np.float32), scheme, **options).scheme, "block_size", 1)
        # The names of the tensors that were left as they are, by reason.
        self.left: dict[str, list[str]] = defaultdict(list)
        # For each quantized tensor, the sums of the squared errors and of the squared values.
        self.squares: dict[str, tuple[float, float]] = {}
        self._restored = np.empty(0, np.float32)

    def __call__(self, name: str, tensor: Tensor) -> Tensor:
        if reason := self._reason_to_leave(name, tensor):
            self.left[reason].append(name)
            return tensor
        values = contiguous(tensor.to_numpy())
        try:
            quantized = quantize(values, self.scheme, **self.options)
        except HurrayError as error:
            self.left[error.message.partition(". ")[0].rstrip(".")].append(name)
            return tensor
        if self._restored.size < values.size:
            # Letting go first keeps the two from being in memory together.
            del self._restored
            self._restored = np.empty(values.size, np.float32)
        restored = quantized.dequantize(self._restored[: values.size].reshape(values.shape))
        self.squares[name] = _squares(values.reshape(-1), restored.reshape(-1))
        shard = tensor.descriptor.shard
        return assemble(replace(quantized.descriptor, shard=shard), quantized.buffers) if shard else quantized

    def _reason_to_leave(self, name: str, tensor: Tensor) -> str | None:
        shape, descriptor = tensor.shape, tensor.descriptor
        if any(fnmatchcase(name, pattern) for pattern in self.keep):
            return "kept by --keep"
        if not isinstance(tensor, FloatTensor):
            return f"{tensor.kind}, not plain floats"
        if not 16 <= descriptor.element_bits <= 64:
            return f"already {descriptor.type_name}"
        if len(shape) < 2 or not all(shape):
            return "not a matrix"
        if isinstance(descriptor.layout, SparseLayout):
            return "sparse"
        if not -len(shape) <= self.axis < len(shape):
            return f"no axis {self.axis}"
        # Readers of the spec disagree on where the line after a partial block starts.
        if descriptor.static_shape[self.axis] % self.block_size:
            return f"axis {self.axis} is no multiple of {self.block_size}"
        return None

    def relative_error(self, *names: str) -> float:
        """The root mean square of the error over that of the values."""
        errors, values = (math.fsum(column) for column in zip(*(self.squares[name] for name in names), strict=True))
        return math.sqrt(errors / values) if values else 0.0


@np.errstate(all="ignore")
def _squares(values: Array, restored: Array) -> tuple[float, float]:
    errors = total = 0.0
    for start in range(0, len(values), _PIECE):
        part, rest = values[start : start + _PIECE], restored[start : start + _PIECE]
        size = float(part @ part) if part.dtype == np.float32 else 0.0
        # Float32 is several times as fast, and will do unless the squares leave its range.
        if not 1e-20 < size < 1e30:
            part, rest = part.astype(np.float64), rest.astype(np.float64)
            size = float(part @ part)
        rest -= part
        errors, total = errors + float(rest @ rest), total + size
    return errors, total
