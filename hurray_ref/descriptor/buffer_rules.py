"""The rules on the sizes of buffers, whose sums and products are beyond KSY."""

from math import prod
from typing import Any

from hurray_ref._generated import (
    BlockPaged,
    BufferHandle,
    Coo,
    Csf,
    Csr,
    Hilbert,
    Layout,
    PerChannelAffine,
    PerTensorAffine,
    PrivateLayout,
)
from hurray_ref._generated.tensor import TensorDescriptorFields
from hurray_ref._generated.violations import broken
from hurray_ref.descriptor.geometry import BlockScheme, Shape, SparseLayout, byte_range, parameter_count
from hurray_ref.wire.errors import HurrayError

_INDEX_SIZE = TensorDescriptorFields.index_type.bits // 8
_ZERO_POINT_SIZE = TensorDescriptorFields.zero_point_type.bits // 8


def zero_point_index(scheme: object) -> int | None:
    index: int | None = getattr(scheme, "zero_point_buffer_index", None)
    return index


def check_sizes(descriptor: TensorDescriptorFields) -> None:
    layout, scheme = descriptor.layout, descriptor.quantization
    shape: Any = descriptor.shape
    if None in shape:
        return
    if descriptor.buffers and type(layout) is not PrivateLayout:
        _check_layout_sizes(descriptor, shape)
    # Of the schemes, only this one has no buffers.
    if scheme is not None and not isinstance(scheme, PerTensorAffine):
        _check_parameter_sizes(descriptor, scheme, parameter_count(layout, scheme, shape))
    if prod(shape) >> 64:
        raise broken("tensor.element_count_fits", f"the shape {list(shape)}", field="shape")


def _wrong_size(rule_id: str, descriptor: TensorDescriptorFields, index: int, needed: int) -> HurrayError:
    size = descriptor.buffers[index].byte_size
    found = f"{size} bytes in buffer {index}, where {needed if needed < 1 << 64 else 'over 2**64'} are needed"
    return broken(rule_id if size < needed else "tensor.exact_buffer_size", found, field=f"buffers[{index}].byte_size")


def _check_layout_sizes(descriptor: TensorDescriptorFields, shape: Shape) -> None:
    layout: Any = descriptor.layout
    buffers = descriptor.buffers
    start, stop = byte_range(descriptor, shape)
    if start < 0:
        raise broken("tensor.data_buffer_size", f"an element {-start} bytes before buffer 0", field="byte_offset")
    if stop > buffers[0].byte_size or (type(layout) is Hilbert and stop != buffers[0].byte_size):
        raise _wrong_size("tensor.data_buffer_size", descriptor, 0, stop)
    if layout.buffer_count > 1:
        for index, needed in enumerate(_index_sizes(layout, shape, buffers), 1):
            if buffers[index].byte_size != needed:
                raise _wrong_size("tensor.index_buffer_size", descriptor, index, needed)


def _index_sizes(layout: Layout, shape: Shape, buffers: tuple[BufferHandle, ...]) -> list[int]:
    """The right size of each index buffer. Where only its own size gives a buffer's length, that is taken."""
    if isinstance(layout, BlockPaged):
        width = layout.index_type.bits // 8
        return [buffers[1].byte_size // width * width, (layout.num_seqs + 1) * width]
    assert isinstance(layout, SparseLayout)
    if isinstance(layout, Coo):
        return [layout.nnz * len(shape) * _INDEX_SIZE]
    if not isinstance(layout, Csf):
        return [layout.nnz * _INDEX_SIZE, (shape[0 if isinstance(layout, Csr) else 1] + 1) * _INDEX_SIZE]
    nodes = [1, *(handle.byte_size // _INDEX_SIZE for handle in buffers[2 : layout.buffer_count - 1 : 2]), layout.nnz]
    return [count * _INDEX_SIZE for level in range(len(shape)) for count in (nodes[level] + 1, nodes[level + 1])]


def _check_parameter_sizes(
    descriptor: TensorDescriptorFields, scheme: PerChannelAffine | BlockScheme, count: int
) -> None:
    sizes = {scheme.scale_buffer_index: count * scheme.scale_type.bits // 8}
    if (index := zero_point_index(scheme)) is not None:
        sizes[index] = sizes.get(index, 0) + count * _ZERO_POINT_SIZE
    for index, needed in sizes.items():
        if descriptor.buffers[index].byte_size != needed:
            raise _wrong_size("tensor.parameter_buffer_size", descriptor, index, needed)
