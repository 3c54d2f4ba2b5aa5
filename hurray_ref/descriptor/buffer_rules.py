"""Rules on the buffer table: how many buffers there are, where, and how large."""

from __future__ import annotations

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
from hurray_ref.descriptor.geometry import BlockScheme, Shape, SparseLayout, byte_range, parameter_count
from hurray_ref.wire.errors import HurrayError
from hurray_ref.wire.violations import broken

_INDEX_SIZE = TensorDescriptorFields.index_type.bits // 8
_ZERO_POINT_SIZE = TensorDescriptorFields.zero_point_type.bits // 8


def zero_point_index(scheme: object) -> int | None:
    index: int | None = getattr(scheme, "zero_point_buffer_index", None)
    return index


def check_buffers(descriptor: TensorDescriptorFields) -> None:
    layout, buffers = descriptor.layout, descriptor.buffers
    # Of the schemes, only this one has no buffers.
    scheme: Any = None if type(descriptor.quantization) is PerTensorAffine else descriptor.quantization
    # We cannot know how many buffers a private layout has, only that buffer 0 is one of them.
    is_private = type(layout) is PrivateLayout
    expected = layout_count = getattr(layout, "buffer_count", 1)
    if scheme is not None:
        expected += _check_parameter_indices(scheme, layout_count, len(buffers))
    if len(buffers) != expected and not is_private:
        raise broken("tensor.buffer_count", f"{len(buffers)} buffers in place of {expected}", field="num_buffers")
    if len(buffers) > 1:
        _check_colocation(buffers)
    shape: Any = descriptor.shape
    if None in shape:
        return
    if buffers and not is_private:
        _check_layout_sizes(descriptor, shape, layout_count)
    if scheme is not None:
        _check_parameter_sizes(descriptor, scheme, parameter_count(layout, scheme, shape))
    if prod(shape) >> 64:
        raise broken("tensor.element_count_fits", f"the shape {list(shape)}", field="shape")


def _check_colocation(buffers: tuple[BufferHandle, ...]) -> None:
    device, memory_class = buffers[0].device, buffers[0].memory_class
    for handle in buffers:
        if handle.device != device or handle.memory_class != memory_class:
            index, field = buffers.index(handle), "device" if handle.device != device else "memory_class"
            found = f"another {field} at buffer {index}"
            raise broken("tensor.buffers_colocated", found, field=f"buffers[{index}].{field}")


def _check_parameter_indices(scheme: PerChannelAffine | BlockScheme, layout_count: int, buffer_count: int) -> int:
    """Returns how many buffers the scheme adds. Scales and zero points may share one."""
    scales, zero_points = scheme.scale_buffer_index, zero_point_index(scheme)
    for field, index in (("scale_buffer_index", scales), ("zero_point_buffer_index", zero_points)):
        if index is not None and not layout_count <= index < buffer_count:
            found = f"{field} = {index} with {buffer_count} buffers, {layout_count} of them the layout's"
            if index >= buffer_count:
                raise broken("tensor.parameter_buffer_exists", found, field=f"quantization.{field}")
            if index < layout_count:
                raise broken("tensor.parameter_buffer_separate", found, field=f"quantization.{field}")
    return 1 if zero_points is None or zero_points == scales else 2


def _wrong_size(rule_id: str, descriptor: TensorDescriptorFields, index: int, needed: int) -> HurrayError:
    size = descriptor.buffers[index].byte_size
    found = f"{size} bytes in buffer {index}, where {needed if needed < 1 << 64 else 'over 2**64'} are needed"
    return broken(rule_id if size < needed else "tensor.exact_buffer_size", found, field=f"buffers[{index}].byte_size")


def _check_layout_sizes(descriptor: TensorDescriptorFields, shape: Shape, layout_count: int) -> None:
    layout, buffers = descriptor.layout, descriptor.buffers
    start, stop = byte_range(descriptor, shape)
    if start < 0:
        raise broken("tensor.data_buffer_size", f"an element {-start} bytes before buffer 0", field="byte_offset")
    if stop > buffers[0].byte_size or (type(layout) is Hilbert and stop != buffers[0].byte_size):
        raise _wrong_size("tensor.data_buffer_size", descriptor, 0, stop)
    if layout_count > 1:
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
