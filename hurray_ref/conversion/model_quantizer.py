"""Quantizes the tensors of a model that suit a scheme, with a count of the error, and dequantizes them."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from hurray_ref._generated import CompositionRule
from hurray_ref.descriptor.geometry import SparseLayout
from hurray_ref.kernels.dtypes import Array, dtype_of
from hurray_ref.layouts.storage import contiguous
from hurray_ref.tensors.composite import Composite
from hurray_ref.tensors.quantize import quantize
from hurray_ref.tensors.tensor import FloatTensor, QuantizedTensor, Tensor, assemble
from hurray_ref.wire.errors import HurrayError, InvalidArgumentError, UnsupportedError

_PIECE = 1 << 15


def _in_place_of(old: Tensor, new: Tensor) -> Tensor:
    shard, role = old.descriptor.shard, old.descriptor.composite_member
    return assemble(replace(new.descriptor, shard=shard, composite_member=role), new.buffers) if shard or role else new


def dequantized(tensor: Tensor, dtype: Any = np.float32) -> Tensor:
    """The members of a composite too. Those of a partition or an overlay take the type of their head."""
    if isinstance(tensor, Composite):
        is_group = getattr(tensor.descriptor.layout, "composition_rule", None) is CompositionRule.GROUP
        members = [dequantized(m, np.float32 if is_group else dtype_of(tensor.descriptor)) for m in tensor.members]
        return Composite(tensor.descriptor, members, tensor.member_names)
    if not isinstance(tensor, QuantizedTensor):
        return tensor
    # A sparse correction replaces only where it has entries, and a dense one everywhere.
    if tensor.descriptor.composite_member and isinstance(tensor.descriptor.layout, SparseLayout):
        raise UnsupportedError("A sparse quantized member of an overlay cannot be dequantized on its own.")
    return _in_place_of(tensor, Tensor.from_numpy(tensor.dequantize().astype(dtype, copy=False)))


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
        # For each quantized tensor, the Euclidean norms of its errors and of its values.
        self.norms: dict[str, tuple[float, float]] = {}
        self._restored = np.empty(0, np.float32)

    def __call__(self, name: str, tensor: Tensor) -> Tensor:
        if reason := self.reason_to_leave(name, tensor):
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
        self.norms[name] = _norms(values.reshape(-1), restored.reshape(-1))
        return _in_place_of(tensor, quantized)

    def keeps(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self.keep)

    def reason_to_leave(self, name: str, tensor: Tensor) -> str | None:
        shape, descriptor = tensor.shape, tensor.descriptor
        if self.keeps(name):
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
        errors, values = (math.hypot(*column) for column in zip(*(self.norms[name] for name in names), strict=True))
        return errors / values if values else 0.0


@np.errstate(all="ignore")
def _norms(values: Array, restored: Array) -> tuple[float, float]:
    errors = total = 0.0
    for start in range(0, len(values), _PIECE):
        part, rest = values[start : start + _PIECE], restored[start : start + _PIECE]
        unit, size = 1.0, float(part @ part) if part.dtype == np.float32 else 0.0
        # Float32 is several times as fast, and will do unless the squares leave its range.
        if not 1e-20 < size < 1e30:
            unit = float(np.abs(part).max()) or 1.0
            part, rest = part.astype(np.float64) / unit, rest.astype(np.float64) / unit
            size = float(part @ part)
        rest -= part
        errors, total = math.hypot(errors, unit * math.sqrt(rest @ rest)), math.hypot(total, unit * math.sqrt(size))
    return errors, total
