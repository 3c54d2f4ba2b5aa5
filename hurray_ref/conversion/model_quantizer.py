"""Quantizes the tensors of a model that suit a scheme, with a count of the error."""

import math
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from hurray_ref.conversion.error_norms import Norms, norms, norms_of_runs
from hurray_ref.conversion.model import in_place_of
from hurray_ref.descriptor.geometry import SparseLayout
from hurray_ref.kernels.dtypes import Array, DType
from hurray_ref.layouts.storage import contiguous
from hurray_ref.tensors.quantize import quantize
from hurray_ref.tensors.stacking import Stacker
from hurray_ref.tensors.tensor import FloatTensor, Tensor
from hurray_ref.wire.errors import HurrayError, InvalidArgumentError


class ModelQuantizer:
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
        self.norms: dict[str, Norms] = {}
        self._restored = np.empty(0, np.float32)
        self._stacker = Stacker(scheme, options)
        self._ahead: dict[str, tuple[Tensor, Norms]] = {}

    def work_ahead(self, tensors: Mapping[str, Tensor]) -> None:
        """Quantizes some small tensors together. The calls for them then only collect the results."""
        alike: dict[tuple[int, DType], dict[str, Array]] = defaultdict(dict)
        for name, tensor in tensors.items():
            if not self.reason_to_leave(name, tensor):
                values = tensor.to_numpy()
                if row_length := self._stacker.row_length(values.shape):
                    alike[row_length, values.dtype][name] = values
        for (row_length, _), arrays in alike.items():
            # After a refusal each is tried on its own, which finds the one at fault.
            with suppress(HurrayError):
                self._quantize_together(arrays, row_length)

    def _quantize_together(self, arrays: dict[str, Array], row_length: int) -> None:
        values = np.concatenate(list(arrays.values()), axis=None)
        joined = self._stacker.quantize_rows(values.reshape(-1, row_length))
        joined.validate()
        tensors = self._stacker.split(joined, [array.shape for array in arrays.values()])
        measured = norms_of_runs(values, joined.dequantize().reshape(-1), [array.size for array in arrays.values()])
        self._ahead.update(zip(arrays, zip(tensors, measured, strict=True), strict=True))

    def __call__(self, name: str, tensor: Tensor) -> Tensor:
        """The same tensor if it is left as it is, and otherwise a new one that has been validated."""
        if name in self._ahead:
            quantized, self.norms[name] = self._ahead.pop(name)
            return in_place_of(tensor, quantized)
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
        self.norms[name] = norms(values.reshape(-1), restored.reshape(-1))
        quantized.validate()
        return in_place_of(tensor, quantized)

    def keeps(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self.keep)

    def reason_to_leave(self, name: str, tensor: Tensor) -> str | None:
        shape, descriptor = tensor.shape, tensor.descriptor
        if self.keep and self.keeps(name):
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
        errors = math.hypot(*[self.norms[name][0] for name in names])
        values = math.hypot(*[self.norms[name][1] for name in names])
        return errors / values if values else 0.0
