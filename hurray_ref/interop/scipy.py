"""Conversion to and from `scipy.sparse`."""

from typing import Any

import numpy as np

from hurray_ref._generated import BufferHandle, Coo, Csc, Csr
from hurray_ref.descriptor.geometry import SparseLayout
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import as_bits, element_type_of
from hurray_ref.layouts import sparse, storage
from hurray_ref.tensors.tensor import PlainTensor, Tensor
from hurray_ref.wire.errors import ArgumentTypeError, UnsupportedError


def from_scipy(matrix: Any) -> PlainTensor:
    """A CSR or CSC tensor for those formats, and COO for any other. Duplicates are summed, as SciPy reads them."""
    import scipy.sparse

    if not scipy.sparse.issparse(matrix):
        raise ArgumentTypeError(f"Expected a scipy.sparse array, got {type(matrix).__name__}.")
    is_compressed = matrix.format in ("csr", "csc") and matrix.ndim == 2
    matrix = matrix.copy() if is_compressed else matrix.tocoo(copy=True)
    matrix.sum_duplicates()
    element_type = element_type_of(matrix.dtype)
    if is_compressed:
        layout: SparseLayout = (Csr if matrix.format == "csr" else Csc)(matrix.nnz)
        indices = [matrix.indices, matrix.indptr]
    else:
        order = np.lexsort(matrix.coords[::-1])
        layout, indices = Coo(matrix.nnz, is_sorted=True), [np.stack(matrix.coords, axis=1)[order]]
        matrix.data = matrix.data[order]
    values = storage.to_buffer(as_bits(matrix.data, element_type.bits), element_type.bits)
    buffers = [values, *(index.astype(sparse.INDEX) for index in indices)]
    handles = tuple(BufferHandle(buffer.nbytes) for buffer in buffers)
    return PlainTensor(TensorDescriptor(element_type, matrix.shape, handles, layout=layout), buffers)


def to_scipy(tensor: Tensor) -> Any:
    """A `csr_array` or `csc_array` for those layouts, and a `coo_array` for COO and CSF. It shares no memory."""
    import scipy.sparse

    if not isinstance(tensor, PlainTensor) or not isinstance(layout := tensor.descriptor.layout, SparseLayout):
        raise ArgumentTypeError(f"Expected a plain sparse tensor, got {tensor!r}.")
    descriptor, shape = tensor.descriptor, tensor.descriptor.static_shape
    if tensor.dtype.isbuiltin != 1 or tensor.dtype == np.float16 or max(shape) > np.iinfo(np.int64).max:
        raise UnsupportedError(f"SciPy has no sparse {descriptor.type_name} of the shape {list(shape)}.")
    positions = sparse.positions(layout, shape, tensor.buffers)
    values = storage.stored_elements(descriptor, tensor.buffers[0])[0][: layout.nnz].view(tensor.dtype)
    if isinstance(layout, Csr | Csc):
        indices = (np.frombuffer(buffer, np.int64) for buffer in tensor.buffers[1:])
        maker = scipy.sparse.csr_array if isinstance(layout, Csr) else scipy.sparse.csc_array
        return maker((values, *indices), shape=shape, copy=True)
    coordinates = tuple(axis.view(np.int64) for axis in sparse.coordinates_of(positions, shape))
    return scipy.sparse.coo_array((values, coordinates), shape=shape, copy=True)
