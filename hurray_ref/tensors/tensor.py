"""`Tensor`, and its subclass for each kind of element."""

import math
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Self, cast

import numpy as np

from hurray_ref._generated import BlockPaged, CompositeHead, ElementType, ExtensionType, Layout, RowMajor, Scheme
from hurray_ref._generated.rules import RULES
from hurray_ref._generated.violations import broken
from hurray_ref.descriptor.geometry import SparseLayout
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import DTYPES, Array, DType, as_bits, dtype_of
from hurray_ref.layouts import storage
from hurray_ref.layouts.paged import PageTable
from hurray_ref.layouts.reading import read_elements, token_slots
from hurray_ref.resource_limits import limits
from hurray_ref.tensors import arranging, contents, values
from hurray_ref.wire.errors import ArgumentTypeError, HurrayError, InvalidArgumentError
from hurray_ref.wire.kinds import wrong_type
from hurray_ref.wire.reading import byte_view

_NO_VIEW = "This tensor's elements cannot be viewed without a copy."


class Kind(StrEnum):
    """What the elements of a tensor mean. Members compare equal to their names."""

    FLOAT = "float"
    INT = "int"
    BOOL = "bool"
    QUANTIZED = "quantized"
    COMPLEX = "complex"
    PRIVATE = "private"
    COMPOSITE = "composite"


class Tensor:
    """A descriptor with its buffers. `Tensor(descriptor, buffers)` gives the subclass for its kind, without a copy."""

    __slots__ = ("buffers", "descriptor")

    kind: ClassVar[Kind]
    descriptor: TensorDescriptor
    buffers: tuple[memoryview, ...]

    def __new__(cls, descriptor: TensorDescriptor, buffers: Iterable[Any]) -> Self:
        if not isinstance(descriptor, TensorDescriptor):
            raise wrong_type("descriptor", "a TensorDescriptor", descriptor)
        if not isinstance(buffers, list | tuple):
            raise wrong_type("buffers", "a list of bytes-like objects", buffers)
        if isinstance(descriptor.layout, CompositeHead):
            raise ArgumentTypeError("A head has members in place of buffers. Use hr.Composite(descriptor, members).")
        views = tuple(map(_buffer_view, buffers))
        sizes, declared = list(map(len, views)), [handle.byte_size for handle in descriptor.buffers]
        if sizes != declared:
            raise broken("tensor.buffers_present", f"buffers of {sizes} bytes for handles of {declared}")
        return assemble(descriptor, views)._narrowed(cls)

    @staticmethod
    def from_numpy(
        array: Any,
        layout: Layout | str | None = None,
        *,
        byte_offset: int | None = None,
        lengths: Sequence[int] | None = None,
    ) -> PlainTensor:
        """A tensor of an array's elements. Row-major memory is shared, not copied. See `with_layout` for the rest."""
        tensor = cast("PlainTensor", assemble(*arranging.describe_array(array)))
        if layout is None and byte_offset is None and lengths is None:
            return tensor
        return tensor.with_layout(layout or RowMajor(), byte_offset=byte_offset, lengths=lengths)

    @staticmethod
    def from_bits(
        bits: Any, element_type: ElementType | int | str, extension_type: ExtensionType | None = None
    ) -> PlainTensor:
        """A row-major tensor of any type, even `float128` or a private one, from an array of its bit patterns."""
        return cast("PlainTensor", assemble(*arranging.describe_bits(bits, element_type, extension_type)))

    @property
    def shape(self) -> tuple[int | None, ...]:
        """The logical shape. A dynamic axis is `None`."""
        return self.descriptor.shape

    @property
    def element_type(self) -> ElementType | int:
        """The stored type. For a quantized tensor, that of its codes."""
        return self.descriptor.element_type

    @property
    def nbytes(self) -> int:
        """The size of all buffers."""
        return sum(map(len, self.buffers))

    def as_quantized(self) -> QuantizedTensor:
        """This same tensor with a narrower static type, or an error. Nothing is converted."""
        return self._narrowed(QuantizedTensor)

    def as_float(self) -> FloatTensor:
        """Like `as_quantized`, for plain floats."""
        return self._narrowed(FloatTensor)

    def as_int(self) -> IntTensor:
        """Like `as_quantized`, for plain integers."""
        return self._narrowed(IntTensor)

    def as_bool(self) -> BoolTensor:
        """Like `as_quantized`, for booleans."""
        return self._narrowed(BoolTensor)

    def _narrowed[Narrowed: Tensor](self, wanted: type[Narrowed]) -> Narrowed:
        if isinstance(self, wanted):
            return self
        expected = getattr(wanted, "kind", "plain")
        raise ArgumentTypeError(f"Expected {expected} handle, got {self.kind}. {self._way_to(expected)}")

    def _way_to(self, expected: str) -> str:
        if expected == Kind.QUANTIZED:
            return "hr.quantize makes one from floats."
        return "Convert its elements with to_numpy().astype(...)."

    def to_numpy(self, *, copy: bool = False, lengths: Sequence[int] | None = None) -> Array:
        """The logical elements: a view of the buffer where NumPy can express one, unless `copy` is set.

        Types narrower than a byte take one byte each, with ml_dtypes' types. `float128` and private types come as
        raw bits. A paged tensor may need the `lengths` of its sequences. A quantized tensor refuses.
        """
        raise ArgumentTypeError(f"Expected a plain handle, got {self.kind}. {self._way_to('plain')}")

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        array = self.to_numpy(copy=bool(copy))
        if copy is False and not self._is_viewed_by(array):
            raise InvalidArgumentError(_NO_VIEW)
        if dtype is not None and array.dtype != dtype:
            limits.check_dense(array.size * np.dtype(dtype).itemsize, self.nbytes)
        return np.asarray(array, dtype, copy=None if copy else copy)

    def _is_viewed_by(self, array: Array) -> bool:
        return not array.size or any(np.may_share_memory(array, np.asarray(buffer)) for buffer in self.buffers[:1])

    def token(self, sequence: int, index: int) -> Array:
        """The values of one token of a block-paged tensor, in the shape (heads, head size)."""
        if not isinstance(self.descriptor.layout, BlockPaged):
            raise ArgumentTypeError(
                f"Only a block-paged tensor has tokens, not {type(self.descriptor.layout).__name__}."
            )
        found: Array = self._values(PageTable(self.descriptor.layout, self.buffers).slot_of(sequence, index))[0]
        return found

    def _values(self, slots: Array | None) -> Array:
        raise NotImplementedError

    def with_layout(
        self, layout: Layout | str, *, byte_offset: int | None = None, lengths: Sequence[int] | None = None
    ) -> Self:
        """The same elements in new buffers.

        `layout` is one such as `hr.Tiled((8, 8))`, or a name: "row_major", "column_major", "morton", "hilbert",
        "coo", "csr", "csc", "csf" or "block_paged". A sparse layout's `nnz` is counted anew. `byte_offset` defaults
        to the least that works. `lengths` are those of the sequences, to or from a paged layout.
        """
        return cast("Self", assemble(*arranging.rearrange(self.descriptor, self.buffers, layout, byte_offset, lengths)))

    def faults(self) -> Iterator[HurrayError]:
        """Every rule that the buffers break, including those that readers tolerate."""
        return contents.faults(self.descriptor, self.buffers)

    def validate(self) -> None:
        """Raises the first fault in the buffers that readers do not tolerate."""
        for fault in self.faults():
            if fault.rule is None or not RULES[fault.rule].tolerated:
                raise fault

    def __reduce__(self) -> tuple[Any, ...]:
        return Tensor, (self.descriptor, [bytes(buffer) for buffer in self.buffers])

    def __repr__(self) -> str:
        descriptor = self.descriptor
        scheme = f", {descriptor.quantization}" if descriptor.quantization else ""
        return f"{type(self).__name__}({descriptor.type_name}, {list(self.shape)}, {descriptor.layout}{scheme})"


class PlainTensor(Tensor):
    """A tensor whose elements are its values."""

    __slots__ = ()

    @property
    def dtype(self) -> DType:
        """The type of the array that `to_numpy` gives."""
        return dtype_of(self.descriptor)

    def to_numpy(self, *, copy: bool = False, lengths: Sequence[int] | None = None) -> Array:
        descriptor = self.descriptor
        dtype = _SIMPLY_VIEWED.get(descriptor.element_type)
        if type(descriptor.layout) is RowMajor and dtype is not None and lengths is None and all(descriptor.shape):
            # What `_values` comes to in the commonest case, at a tenth of its cost for a small tensor.
            array = np.ndarray(descriptor.static_shape, dtype, self.buffers[0], descriptor.byte_offset)
        else:
            array = self._values(token_slots(descriptor, self.buffers, lengths))
        if copy and np.may_share_memory(array, np.asarray(self.buffers[0])):
            storage.check_affordable(descriptor, array.shape, array.itemsize)
            return array.copy() if array.flags.c_contiguous else storage.contiguous(array)
        return storage.contiguous(array) if copy else array

    def _values(self, slots: Array | None) -> Array:
        elements = read_elements(self.descriptor, self.buffers, slots)
        if self.element_type == ElementType.FLOAT8_E8M0:
            is_sparse = isinstance(self.descriptor.layout, SparseLayout)
            contents.check_e8m0(storage.stored_elements(self.descriptor, self.buffers[0])[0] if is_sparse else elements)
        return elements.view(self.dtype)

    def __dlpack__(self, **options: Any) -> Any:
        if self.dtype.kind not in "biufc" or self.dtype.isbuiltin != 1:
            raise BufferError(f"NumPy cannot export {self.descriptor.type_name} by DLPack. Use to_numpy().")
        copy = options.pop("copy", None)
        array = self.to_numpy(copy=bool(copy))
        if copy is False and not self._is_viewed_by(array):
            raise BufferError(_NO_VIEW)
        return array.__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return np.empty(0).__dlpack_device__()


class FloatTensor(PlainTensor):
    __slots__ = ()
    kind = Kind.FLOAT


class IntTensor(PlainTensor):
    __slots__ = ()
    kind = Kind.INT


class BoolTensor(PlainTensor):
    __slots__ = ()
    kind = Kind.BOOL


class ComplexTensor(PlainTensor):
    __slots__ = ()
    kind = Kind.COMPLEX


class PrivateTensor(PlainTensor):
    __slots__ = ()
    kind = Kind.PRIVATE


class QuantizedTensor(Tensor):
    """A tensor of codes, which a scheme turns into real values."""

    __slots__ = ()
    kind = Kind.QUANTIZED

    @property
    def scheme(self) -> Scheme:
        """The quantization descriptor."""
        return cast("Scheme", self.descriptor.quantization)

    @property
    def scales(self) -> Array:
        """A flat array in the stored type and order, where the blocks of one line are neighbours."""
        return contents.parameters(self.descriptor, self.buffers)[0]

    @property
    def zero_points(self) -> Array | None:
        """Like `scales`, or `None` if the tensor is symmetric."""
        return contents.parameters(self.descriptor, self.buffers)[1]

    def codes(self, *, lengths: Sequence[int] | None = None) -> Array:
        """The raw codes in the logical shape. These are not the values."""
        slots = token_slots(self.descriptor, self.buffers, lengths)
        return read_elements(self.descriptor, self.buffers, slots).view(DTYPES[self.element_type])

    def dequantize(
        self, out: Array | None = None, *, threads: int | None = None, lengths: Sequence[int] | None = None
    ) -> Array:
        """The values as float32, in a new array or in `out`. `threads` limits the threads used on a large tensor."""
        slots = token_slots(self.descriptor, self.buffers, lengths)
        return values.dequantize(self.descriptor, self.buffers, slots, out, threads)

    def _values(self, slots: Array | None) -> Array:
        return values.dequantize(self.descriptor, self.buffers, slots, None, None)

    def _way_to(self, expected: str) -> str:
        return "Call dequantize() for its values, or codes() for its raw codes."


_CLASS_OF_KIND = {"float": FloatTensor, "bool": BoolTensor, "complex": ComplexTensor}
_CLASS_OF_TYPE: dict[int, type[Tensor]] = {tag: _CLASS_OF_KIND.get(tag.kind, IntTensor) for tag in ElementType}
# The types that are neither packed nor checked.
_SIMPLY_VIEWED: dict[int, DType] = {
    t: DTYPES[t] for t in ElementType if t.bits >= 8 and t is not ElementType.FLOAT8_E8M0
}


def assemble(descriptor: TensorDescriptor, buffers: tuple[memoryview, ...]) -> Tensor:
    """For byte views that are known to have the sizes in the descriptor."""
    is_plain = descriptor.quantization is None
    tensor = object.__new__(_CLASS_OF_TYPE.get(descriptor.element_type, PrivateTensor) if is_plain else QuantizedTensor)
    tensor.descriptor, tensor.buffers = descriptor, buffers
    return tensor


def dense_size(tensor: Tensor) -> int:
    """The bytes that an array of its values takes, or 0 if its shape is not known."""
    item_size = np.float32().itemsize if tensor.descriptor.quantization else dtype_of(tensor.descriptor).itemsize
    return math.prod(length or 0 for length in tensor.shape) * item_size


def _buffer_view(buffer: Any) -> memoryview:
    # ml_dtypes' arrays do not offer the buffer protocol, but their bits do.
    is_array = isinstance(buffer, np.ndarray) and not buffer.dtype.hasobject
    return byte_view(as_bits(buffer, 8 * buffer.itemsize) if is_array else buffer, "a buffer")
