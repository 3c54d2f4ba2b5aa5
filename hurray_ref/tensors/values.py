"""The real values of a quantized tensor in any layout. Each case is reduced to the row-major kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hurray_ref._generated import Nf4, RowMajor
from hurray_ref.descriptor.geometry import Shape, SparseLayout
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels import dequantizing
from hurray_ref.kernels.dtypes import Array
from hurray_ref.kernels.pieces import Grouping
from hurray_ref.layouts import sparse, storage
from hurray_ref.layouts.reading import read_elements
from hurray_ref.tensors import contents
from hurray_ref.wire.errors import ArgumentTypeError, InvalidArgumentError


def grouping_of(scheme: object, shape: Shape) -> Grouping:
    return Grouping(shape or (1,), getattr(scheme, "axis", None), getattr(scheme, "block_size", None))


def _output(descriptor: TensorDescriptor, shape: Shape, out: Any) -> Array:
    if out is None:
        storage.check_affordable(descriptor, shape, np.float32().itemsize)
        return np.empty(shape, np.float32)
    if not isinstance(out, np.ndarray) or out.dtype != np.float32:
        raise ArgumentTypeError(f"Expected a float32 array for out, got {getattr(out, 'dtype', type(out).__name__)}.")
    if out.shape != shape or not out.flags.writeable:
        found = out.shape if out.flags.writeable else "a read-only one"
        raise InvalidArgumentError(f"Expected a writable array of the shape {shape} for out, got {found}.")
    return out


def dequantize(
    descriptor: TensorDescriptor, buffers: Sequence[memoryview], slots: Array | None, out: Any, threads: int | None
) -> Array:
    scheme: Any = descriptor.quantization
    storage_type: Any = descriptor.element_type
    layout, shape = descriptor.layout, descriptor.static_shape
    shape = shape if slots is None else (len(slots), *shape[1:])
    result = _output(descriptor, shape, out)
    grouping = grouping_of(scheme, shape)
    scales, zero_points = contents.parameters(descriptor, buffers)
    if slots is not None and contents.has_slot_scales(descriptor):
        grouping = Grouping(shape, axis=0)
        scales, zero_points = scales[slots], None if zero_points is None else zero_points[slots]
    contents.check_parameters(scheme, storage_type, scales, zero_points)
    target, positions = result if shape else result[None], None
    if type(layout) is RowMajor or isinstance(layout, SparseLayout):
        storage.check_unused_bits(descriptor, buffers[0])
        data = np.frombuffer(buffers[0], np.uint8)[descriptor.byte_offset :]
    else:
        data = storage.to_buffer(padded(read_elements(descriptor, buffers, slots), grouping), storage_type.bits)
    if isinstance(layout, SparseLayout):
        # Each entry becomes a channel of its own, with the parameters of its place in the tensor.
        positions = sparse.positions(layout, shape, buffers)
        group = np.zeros(len(positions), np.int64)
        for axis, extent, count in zip(
            sparse.coordinates_of(positions, shape), grouping.extents, grouping.grid_shape, strict=True
        ):
            group = group * count + axis.view(np.int64) // extent
        scales, zero_points = grouping.as_grid(scales).take(group), _at(zero_points, grouping, group)
        grouping, target = Grouping((layout.nnz,), axis=0), np.empty(layout.nnz, np.float32)
    if target.size:
        dequantizing.dequantize(
            data, storage_type, grouping, scales, zero_points, target, is_nf4=type(scheme) is Nf4, threads=threads
        )
    if positions is not None:
        result[...] = 0
        result.put(positions.view(np.int64), target)
    return result


def _at(parameters: Array | None, grouping: Grouping, group: Array) -> Array | None:
    return None if parameters is None else grouping.as_grid(parameters).take(group)


def padded(codes: Array, grouping: Grouping) -> Array:
    spare = [(0, -length % extent) for length, extent in zip(codes.shape, grouping.extents, strict=True)]
    return np.pad(codes, spare) if any(after for _, after in spare) else codes
