"""Scales and zero points that the caller of `quantize` supplies."""

from typing import Any

import numpy as np

from hurray_ref._generated import ElementType, Mxfp, PerTensorAffine
from hurray_ref.descriptor.geometry import integer_range
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import Array
from hurray_ref.kernels.pieces import Grouping
from hurray_ref.tensors import contents
from hurray_ref.tensors.arranging import as_array
from hurray_ref.wire.errors import ArgumentTypeError, InvalidArgumentError


def fill(
    descriptor: TensorDescriptor,
    grouping: Grouping,
    scales: Array,
    zero_points: Array | None,
    scale: Any,
    zero_point: Any,
) -> None:
    """Checks `scale` and `zero_point`, and stores them in the tensor's own arrays."""
    scheme: Any = descriptor.quantization
    storage = ElementType(descriptor.element_type)
    if scale is None:
        raise InvalidArgumentError("A zero_point means nothing without its scale. Pass both, or neither.")
    if zero_point is None and zero_points is not None:
        raise InvalidArgumentError("With a scale of your own, symmetric=False needs your zero_point too.")
    given = as_array(scale)
    if not np.can_cast(given.dtype, np.float64) or given.dtype == np.bool_:
        raise ArgumentTypeError(f"Expected real numbers for scale, got {given.dtype}.")
    if isinstance(scheme, Mxfp) and given.dtype == np.uint8:
        raise ArgumentTypeError("Scales are values. For E8M0 bytes, pass scale.view(ml_dtypes.float8_e8m0fnu).")
    with np.errstate(all="ignore"):
        target = _place(given, scales, grouping, "scale")
        if isinstance(scheme, Mxfp) and (target.astype(np.float64) != given.astype(np.float64)).any():
            raise InvalidArgumentError(
                "Every MXFP scale is a power of two that E8M0 can hold, but not all of these are."
            )
    if isinstance(scheme, PerTensorAffine):
        PerTensorAffine(scales.item())
    contents.check_parameters(scheme, storage, scales, None)
    if zero_point is not None:
        _fill_zero_points(as_array(zero_point), zero_points, grouping, storage)


def _fill_zero_points(given: Array, zero_points: Array | None, grouping: Grouping, storage: ElementType) -> None:
    if given.dtype == np.bool_ or not (given.dtype.kind == "u" or np.can_cast(given.dtype, np.int64)):
        raise ArgumentTypeError(f"Expected integers for zero_point, got {given.dtype}.")
    if zero_points is None:
        if given.any():
            raise InvalidArgumentError("A symmetric tensor has no zero point but 0. Pass symmetric=False.")
        return
    lowest, highest = integer_range(storage)
    highest = min(highest, np.iinfo(zero_points.dtype).max)
    if given.size and not lowest <= int(given.min()) <= int(given.max()) <= highest:
        raise InvalidArgumentError(
            f"Expected zero points from {lowest} to {highest}, got {given.min()} to {given.max()}."
        )
    _place(given, zero_points, grouping, "zero_point")


def _place(given: Array, stored: Array, grouping: Grouping, name: str) -> Array:
    """Copies the parameters in, and returns the stored ones arranged like the given ones."""
    target = stored if given.shape in ((), stored.shape) else grouping.as_grid(stored)
    if given.shape not in ((), target.shape):
        raise InvalidArgumentError(
            f"Expected one {name}, or an array of the shape {stored.shape} or {target.shape}, got {given.shape}."
        )
    target[...] = given if given.dtype.isbuiltin == 1 or given.dtype == target.dtype else given.astype(np.float64)
    return target
