"""Buffer 0 as a flat array of bit patterns, and the arrays that are made from it."""

import math

import numpy as np

from hurray_ref._generated.violations import broken
from hurray_ref.descriptor import geometry
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels import packing
from hurray_ref.kernels.dtypes import Array, DType, bits_dtype
from hurray_ref.kernels.memory import aligned_zeros
from hurray_ref.resource_limits import limits
from hurray_ref.wire.errors import LimitError

_LARGEST_ARRAY = np.iinfo(np.intp).max
# Columns to copy at a time from a transposed view: few enough that their cache lines stay put.
_STRIP = 32


def stored_elements(descriptor: TensorDescriptor, data: memoryview) -> tuple[Array, int]:
    """The elements that the layout can address, and the position of address 0 among them."""
    bits = descriptor.element_bits
    start, stop = geometry.byte_range(descriptor, descriptor.static_shape)
    used = np.frombuffer(data, np.uint8)[start:stop]
    origin = (descriptor.byte_offset - start) * 8 // bits
    if bits >= 8:
        return used.view(bits_dtype(bits)), origin
    check_unused_bits(descriptor, data)
    return packing.unpack(used, bits), origin


def to_buffer(elements: Array, bits: int, padding_before: int = 0) -> Array:
    packed = packing.pack(elements, bits) if bits < 8 else contiguous(elements).reshape(-1).view(np.uint8)
    if not padding_before:
        return packed
    buffer = aligned_zeros(padding_before + len(packed))
    buffer[padding_before:] = packed
    return buffer


def check_unused_bits(descriptor: TensorDescriptor, data: memoryview) -> None:
    """Only the layouts that store one unbroken run of elements have a last one."""
    layout, bits = descriptor.layout, descriptor.element_bits
    if bits < 8 and isinstance(layout, geometry.ImplicitLayout | geometry.SparseLayout):
        shape = geometry.stored_shape(layout, descriptor.quantization, descriptor.static_shape)
        used_bits = geometry.address_range(layout, shape)[1] * bits
        last = data[descriptor.byte_offset + used_bits // 8 : descriptor.min_data_size]
        if int.from_bytes(last, "little") >> used_bits % 8:
            raise broken("tensor.unused_bits_zero", f"the bytes {last.hex(' ')} at the end of buffer 0")


def check_expressible(shape: geometry.Shape, item_size: int) -> None:
    if math.prod(filter(None, shape)) * item_size > _LARGEST_ARRAY:
        raise LimitError(f"NumPy has no array of the shape {list(shape)} with {item_size}-byte elements.")


def check_affordable(descriptor: TensorDescriptor, shape: geometry.Shape, item_size: int) -> None:
    limits.check_dense(math.prod(shape) * item_size, sum(handle.byte_size for handle in descriptor.buffers))
    check_expressible(shape, item_size)


def new_array(descriptor: TensorDescriptor, dtype: DType) -> Array:
    """Zeros in the tensor's shape."""
    check_affordable(descriptor, descriptor.static_shape, dtype.itemsize)
    return np.zeros(descriptor.static_shape, dtype)


def contiguous(array: Array) -> Array:
    """The array in row-major memory, copied only if need be."""
    if array.flags.c_contiguous:
        return array
    result = np.empty(array.shape, array.dtype)
    is_transposed = array.ndim > 1 and 0 < min(map(abs, array.strides[:-1])) < abs(array.strides[-1])
    step = _STRIP if is_transposed and array.size >= array.shape[-1] * _STRIP else array.shape[-1]
    for start in range(0, array.shape[-1], step):
        result[..., start : start + step] = array[..., start : start + step]
    return result
