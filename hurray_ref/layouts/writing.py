"""Buffers that hold given elements in a given layout."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from hurray_ref._generated import (
    BlockPaged,
    BufferHandle,
    ColumnMajor,
    CompositeHead,
    Coo,
    Csc,
    Csf,
    Csr,
    ElementType,
    Hilbert,
    Layout,
    Morton,
    PrivateLayout,
    RowMajor,
    Strided,
    Tiled,
)
from hurray_ref._generated.tensor import TensorDescriptorFields
from hurray_ref.descriptor import geometry
from hurray_ref.descriptor.geometry import Shape, SparseLayout
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import Array
from hurray_ref.kernels.memory import aligned_zeros
from hurray_ref.layouts import curves, paged, sparse, storage, strided
from hurray_ref.resource_limits import limits
from hurray_ref.wire.errors import ArgumentTypeError, InvalidArgumentError
from hurray_ref.wire.kinds import Unsigned

_DEFAULT_PAGE_SIZE = 16


class Stored(NamedTuple):
    layout: Layout
    byte_offset: int
    buffers: list[Array]
    # For a paged tensor, the slot of each token.
    slots: Array | None = None


def layout_for(wanted: Layout | str, shape: Shape, lengths: Sequence[int] | None) -> Layout:
    """A layout, given whole or by a name from which its fields follow."""
    if not isinstance(wanted, str):
        if not isinstance(wanted, Layout) or isinstance(wanted, CompositeHead | PrivateLayout):
            raise ArgumentTypeError(f"Cannot lay elements out in a {type(wanted).__name__}.")
        return wanted
    bits = max([1, *((length - 1).bit_length() for length in shape)])
    sequences = shape[:1] if lengths is None else lengths
    makers: dict[str, Callable[[], Layout]] = {
        "row_major": RowMajor,
        "column_major": ColumnMajor,
        # Equal bit counts leave no holes among the addresses.
        "morton": lambda: Morton((bits,) * len(shape)),
        "hilbert": lambda: Hilbert(bits, len(shape)),
        "coo": lambda: Coo(0, is_sorted=True),
        "csr": lambda: Csr(0),
        "csc": lambda: Csc(0),
        "csf": lambda: Csf(0, tuple(range(len(shape)))),
        "block_paged": lambda: BlockPaged(
            _DEFAULT_PAGE_SIZE, sum(geometry.ceil_div(n, _DEFAULT_PAGE_SIZE) for n in sequences), len(sequences)
        ),
    }
    if wanted not in makers:
        raise InvalidArgumentError(
            f"Unknown layout {wanted!r}. Choose from {', '.join(makers)}, or pass one such as hr.Tiled((8, 8))."
        )
    return makers[wanted]()


def _check_suits_shape(layout: Layout, shape: Shape) -> None:
    """Runs the grammar's rules before the layout's fields are used. Those on sizes have to wait for the buffers."""
    handles = (BufferHandle(0),) * getattr(layout, "buffer_count", 1)
    TensorDescriptorFields(ElementType.UINT8, shape, handles, layout=layout)


def store(
    source: TensorDescriptor,
    elements: Array,
    layout: Layout,
    *,
    byte_offset: int | None = None,
    lengths: Sequence[int] | None = None,
    is_stored: Array | None = None,
) -> Stored:
    """`source` gives the element type and the scheme. A sparse layout keeps `is_stored`, or else all non-zero bits."""
    shape, bits = elements.shape, source.element_bits
    _check_suits_shape(layout, shape)
    if lengths is not None and not isinstance(layout, BlockPaged):
        raise InvalidArgumentError("Only a block-paged tensor takes lengths.")
    if isinstance(layout, SparseLayout):
        is_stored = elements != np.zeros((), elements.dtype) if is_stored is None else is_stored
        layout, values, indices = sparse.compress(layout, elements, is_stored)
        return Stored(layout, byte_offset or 0, [storage.to_buffer(values, bits), *indices])
    if isinstance(layout, BlockPaged):
        slots, indices = paged.paginate(layout, shape[0], lengths)
        limits.check_dense(
            layout.num_pages * layout.page_size * shape[1] * shape[2] * elements.itemsize, elements.nbytes
        )
        pool = np.zeros((layout.num_pages * layout.page_size, *shape[1:]), elements.dtype)
        pool[slots] = elements
        return Stored(layout, byte_offset or 0, [storage.to_buffer(pool, bits), *indices], slots)
    return _store_dense(source, elements, layout, byte_offset)


def _store_dense(source: TensorDescriptor, elements: Array, layout: Layout, byte_offset: int | None) -> Stored:
    bits, shape = source.element_bits, geometry.stored_shape(layout, source.quantization, elements.shape)
    lowest, stop = geometry.address_range(layout, shape)
    before = geometry.packed_size(-lowest, bits)
    byte_offset = before if byte_offset is None else Unsigned(8).coerce(byte_offset, "byte_offset")
    if byte_offset < before:
        raise InvalidArgumentError(f"These strides need a byte_offset of at least {before}, not {byte_offset}.")
    origin = before * 8 // bits
    limits.check_dense(byte_offset + (origin + stop) * elements.itemsize, elements.nbytes)
    stored = aligned_zeros((origin + stop) * elements.itemsize).view(elements.dtype)
    if elements.size and isinstance(layout, curves.Curve):
        curves.write(layout, stored, elements)
    elif elements.size:
        assert isinstance(layout, strided.StridedLayout)
        if isinstance(layout, Strided | Tiled):
            is_used = np.zeros(stored.size, np.bool_)
            strided.View(layout, elements.shape, shape, is_used, origin).write(np.broadcast_to(True, elements.shape))
            if np.count_nonzero(is_used) < elements.size:
                raise InvalidArgumentError("These strides put several elements at the same address.")
        strided.View(layout, elements.shape, shape, stored, origin).write(elements)
    return Stored(layout, byte_offset, [storage.to_buffer(stored, bits, byte_offset - before)])
