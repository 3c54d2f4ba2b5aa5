"""Descriptors and buffers for the elements of an array, or of a tensor in another layout."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np

from hurray_ref._generated import (
    BlockPaged,
    BufferHandle,
    ExtensionType,
    Layout,
    PerBlockAffine,
    PerChannelAffine,
    PerTensorAffine,
)
from hurray_ref.descriptor.geometry import Shape, SparseLayout, packed_size
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import Array, DType, as_bits, bits_dtype, element_type_of
from hurray_ref.layouts import storage, writing
from hurray_ref.layouts.reading import read_elements, token_slots
from hurray_ref.tensors import contents, values
from hurray_ref.wire.errors import ArgumentTypeError, UnsupportedError

type Parts = tuple[TensorDescriptor, tuple[memoryview, ...]]

_DESCRIPTOR_FIELDS = [field.name for field in fields(TensorDescriptor)]


def as_array(source: Any) -> Array:
    if isinstance(source, np.ma.MaskedArray):
        raise ArgumentTypeError("Hurray has no masks, so a masked array would lose its own. Pass array.filled(...).")
    try:
        return np.asarray(source)
    except ValueError as error:
        if isinstance(error, ArgumentTypeError):
            raise
        raise ArgumentTypeError(f"Expected an array, got a {type(source).__name__} that is none: {error}") from None


def bytes_of(array: Array) -> memoryview:
    return array.ravel().view(np.uint8).data


def resized(descriptor: TensorDescriptor, shape: Shape, sizes: Iterable[int]) -> TensorDescriptor:
    """The same descriptor for another shape of its rank, with buffers of the `sizes` that the shape needs.

    It is not checked again, which would take several times as long as saving or converting a small tensor.
    """
    handles = [
        BufferHandle.unchecked(**vars(handle) | {"byte_size": size})
        for handle, size in zip(descriptor.buffers, sizes, strict=True)
    ]
    values = {name: getattr(descriptor, name) for name in _DESCRIPTOR_FIELDS}
    return TensorDescriptor.unchecked(**values | {"shape": shape, "buffers": tuple(handles)})


@lru_cache(maxsize=1024)
def row_major_descriptor(dtype: DType, shape: Shape) -> TensorDescriptor:
    element_type = element_type_of(dtype)
    size = packed_size(math.prod(shape), element_type.bits)
    smallest = (1,) * len(shape)
    if size == 0 or shape == smallest:
        return TensorDescriptor(element_type, shape, (BufferHandle(size),))
    return resized(row_major_descriptor(dtype, smallest), shape, [size])


def describe_array(source: Any) -> Parts:
    array = source if type(source) is np.ndarray else as_array(source)
    descriptor = row_major_descriptor(array.dtype, array.shape)
    bits = descriptor.element_bits
    if bits < 8 or not array.dtype.isnative or not array.flags.c_contiguous:
        array = storage.to_buffer(as_bits(array, bits), bits)
    return descriptor, (bytes_of(array),)


def describe_bits(source: Any, element_type: Any, extension_type: ExtensionType | None) -> Parts:
    array = as_array(source)
    empty = TensorDescriptor(element_type, (0,), (BufferHandle(0),), extension_type=extension_type)
    bits, size = empty.element_bits, bits_dtype(empty.element_bits).itemsize
    if array.itemsize != size or array.dtype.hasobject:
        raise ArgumentTypeError(f"Expected {size}-byte items for the bits of {empty.type_name}, got {array.dtype}.")
    data = storage.to_buffer(as_bits(array, bits), bits)
    return replace(empty, shape=array.shape, buffers=(BufferHandle(len(data)),)), (bytes_of(data),)


def rearrange(
    descriptor: TensorDescriptor,
    buffers: Sequence[memoryview],
    wanted: Layout | str,
    byte_offset: int | None,
    lengths: Sequence[int] | None,
) -> Parts:
    layout = writing.layout_for(wanted, descriptor.static_shape, lengths)
    from_paged, to_paged = isinstance(descriptor.layout, BlockPaged), isinstance(layout, BlockPaged)
    slots = token_slots(descriptor, buffers, None if to_paged and not from_paged else lengths)
    elements, is_stored = read_elements(descriptor, buffers, slots), None
    storage.check_affordable(descriptor, elements.shape, elements.itemsize)
    if descriptor.quantization:
        if isinstance(descriptor.layout, SparseLayout) or contents.has_slot_scales(descriptor):
            raise UnsupportedError("These codes mean something else in another layout. Dequantize them first.")
        if isinstance(layout, SparseLayout):
            is_stored = values.dequantize(descriptor, buffers, slots, None, None) != 0
    stored = writing.store(
        descriptor,
        elements,
        layout,
        byte_offset=byte_offset,
        lengths=lengths if to_paged else None,
        is_stored=is_stored,
    )
    scheme, parameters = _moved_parameters(descriptor, buffers, stored)
    views = tuple(bytes_of(array) for array in (*stored.buffers, *parameters))
    statistics = None if isinstance(layout, SparseLayout) else descriptor.statistics
    handles = tuple(BufferHandle(len(view)) for view in views)
    changes = {"layout": stored.layout, "byte_offset": stored.byte_offset, "statistics": statistics}
    return replace(descriptor, buffers=handles, quantization=scheme, **changes), views  # type: ignore[arg-type]


def _moved_parameters(
    descriptor: TensorDescriptor, buffers: Sequence[memoryview], stored: writing.Stored
) -> tuple[Any, list[Array]]:
    """The scheme and its arrays, placed after the new layout's buffers."""
    scheme: Any = descriptor.quantization
    if scheme is None or isinstance(scheme, PerTensorAffine):
        return scheme, []
    arrays = [array for array in contents.parameters(descriptor, buffers) if array is not None]
    if isinstance(stored.layout, BlockPaged):
        if not isinstance(scheme, PerChannelAffine):
            raise UnsupportedError(
                'A paged tensor has one scale for each token: quantize "per_channel_affine", axis 0.'
            )
        if scheme.axis == 0:
            # The format spells a scale for each token as blocks of one page, with an entry for each slot.
            scheme = PerBlockAffine(0, stored.layout.page_size, 0)
            pools = [np.ones(stored.layout.num_pages * stored.layout.page_size, array.dtype) for array in arrays]
            for pool, array in zip(pools, arrays, strict=True):
                pool[stored.slots] = array
            arrays = pools
    indices = dict(
        zip(("scale_buffer_index", "zero_point_buffer_index")[: len(arrays)], count(len(stored.buffers)), strict=False)
    )
    return replace(scheme, **indices), arrays
