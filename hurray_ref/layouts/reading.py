"""A tensor's elements in logical order, whatever its layout."""

import math
from collections.abc import Sequence

import numpy as np

from hurray_ref._generated import BlockPaged, Csc, LayoutTag, PrivateLayout, Strided
from hurray_ref.descriptor.geometry import SparseLayout, stored_shape
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import Array
from hurray_ref.layouts import curves, paged, sparse, storage, strided
from hurray_ref.wire.errors import InvalidArgumentError, UnsupportedError


def token_slots(
    descriptor: TensorDescriptor, buffers: Sequence[memoryview], lengths: Sequence[int] | None
) -> Array | None:
    """For a paged tensor, where each token is. `lengths` means nothing to any other."""
    if isinstance(descriptor.layout, BlockPaged):
        return paged.PageTable(descriptor.layout, buffers).slots(descriptor.static_shape[0], lengths)
    if lengths is not None:
        raise InvalidArgumentError("Only a block-paged tensor takes lengths.")
    return None


def _picked(descriptor: TensorDescriptor, layout: Strided, buffer: memoryview) -> Array:
    """Narrow elements that lie far apart, without unpacking all that is between them."""
    bits, data, shape = descriptor.element_bits, np.frombuffer(buffer, np.uint8), descriptor.static_shape
    # The stride of an axis with one element may be anything.
    steps = (
        np.arange(length) * (stride if length > 1 else 0) for length, stride in zip(shape, layout.strides, strict=True)
    )
    byte, shift = np.divmod(8 * descriptor.byte_offset + bits * sum(np.ix_(*steps)), 8)
    pairs = data[byte] + 256 * data.take(byte + 1, mode="clip").astype(np.uint16)
    return np.asarray(pairs >> shift & (1 << bits) - 1, np.uint8)


def read_elements(descriptor: TensorDescriptor, buffers: Sequence[memoryview], slots: Array | None = None) -> Array:
    """Bit patterns, as a view of buffer 0 wherever NumPy can express one. `slots` picks a paged tensor's tokens."""
    layout, shape = descriptor.layout, descriptor.static_shape
    if isinstance(layout, PrivateLayout):
        raise UnsupportedError("Only its owners know where a private layout keeps its elements. Use its buffers.")
    if isinstance(layout, Strided) and descriptor.element_bits < 8 and 0 < math.prod(shape) < len(buffers[0]) >> 6:
        return _picked(descriptor, layout, buffers[0])
    stored, origin = storage.stored_elements(descriptor, buffers[0])
    if isinstance(layout, SparseLayout):
        # Filling the result in the order of the stored values is several times as fast.
        by_columns = isinstance(layout, Csc)
        positions = sparse.positions(
            layout, shape, buffers, LayoutTag.COLUMN_MAJOR if by_columns else LayoutTag.ROW_MAJOR
        )
        dense = storage.new_array(descriptor, stored.dtype).reshape(-1)
        dense[positions.view(np.int64)] = stored[: layout.nnz]
        return dense.reshape(shape, order="F" if by_columns else "C")
    if isinstance(layout, BlockPaged):
        assert slots is not None
        pool_shape = (layout.num_pages * layout.page_size, *shape[1:])
        storage.check_expressible(pool_shape, stored.itemsize)
        storage.check_affordable(descriptor, (len(slots), *shape[1:]), stored.itemsize)
        return stored[: pool_shape[0] * shape[1] * shape[2]].reshape(pool_shape)[slots]
    if 0 in shape:
        return storage.new_array(descriptor, stored.dtype)
    if isinstance(layout, curves.Curve):
        return curves.read(layout, stored, np.empty(shape, stored.dtype))
    assert isinstance(layout, strided.StridedLayout)
    view = strided.View(layout, shape, stored_shape(layout, descriptor.quantization, shape), stored, origin)
    if view.needs_copy:
        storage.check_affordable(descriptor, view.padded_shape, stored.itemsize)
    return view.read()
