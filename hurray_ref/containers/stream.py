"""The bare stream: each descriptor, then its buffers in table order, with nothing in between."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO

import numpy as np

from hurray_ref._generated import BufferHandle, FileHeader, TruncatedError
from hurray_ref._generated.violations import broken
from hurray_ref.containers.output import check_binary, write_all
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.memory import aligned_zeros
from hurray_ref.resource_limits import limits
from hurray_ref.tensors.composite import as_tensor, bind, in_write_order
from hurray_ref.tensors.tensor import Tensor, assemble
from hurray_ref.wire.errors import ArgumentTypeError, HurrayError, UnsupportedError

_READ_SIZE = 1 << 20
# A declared size is not trusted: a buffer grows by this factor each time that it has really been filled.
_GROWTH = 8


def write_stream(file: BinaryIO, tensors: Iterable[Any]) -> None:
    """Writes tensors or arrays one at a time, flushing after each. A stream has no names."""
    check_binary(file, "write")
    if isinstance(tensors, Mapping | Tensor | np.ndarray):
        hint = "A stream has no names: pass its .values()." if isinstance(tensors, Mapping) else "Put it in a list."
        raise ArgumentTypeError(f"Expected a sequence of tensors, got one {type(tensors).__name__}. {hint}")
    for tensor in map(as_tensor, tensors):
        tensor.validate()
        for part in in_write_order(tensor):
            write_all(file, part.descriptor.encode())
            for buffer in part.buffers:
                write_all(file, buffer)
        if hasattr(file, "flush"):
            file.flush()


def read_stream(file: BinaryIO, *, allow_private: bool = False) -> Iterator[Tensor]:
    """Yields each tensor as soon as it has arrived, and never reads ahead. A stream that is cut short is an error."""
    check_binary(file, "read")
    parts = StreamParts(file, allow_private)
    return parts.bound(iter(parts))


class StreamParts:
    """The tensors of a stream, with each head as a bare descriptor."""

    def __init__(self, file: BinaryIO, allow_private: bool) -> None:
        self.file, self.allow_private = file, allow_private
        self.position = 0
        # Where the latest descriptor starts.
        self.start = 0

    def __iter__(self) -> Iterator[Tensor | TensorDescriptor]:
        while prefix := self._read(TensorDescriptor.prefix_length):
            self.start = self.position - len(prefix)
            descriptor = self._descriptor(prefix)
            yield (
                assemble(descriptor, tuple(map(self._buffer, descriptor.buffers))) if descriptor.buffers else descriptor
            )

    def bound(self, parts: Iterator[Tensor | TensorDescriptor]) -> Iterator[Tensor]:
        """Whole tensors. A composite's fault is placed at the member that brought it to light."""
        try:
            yield from bind(parts)
        except HurrayError as error:
            error.offset = self.start if error.offset is None else error.offset
            raise

    def _read(self, size: int) -> bytes:
        """Fewer bytes than asked for only at the end of the stream."""
        parts = []
        while size and (part := self.file.read(size)) != b"":
            if part is None:
                raise UnsupportedError("The file is non-blocking, and has no bytes ready.")
            parts.append(part)
            size -= len(part)
            self.position += len(part)
        return b"".join(parts)

    def _descriptor(self, data: bytes) -> TensorDescriptor:
        try:
            try:
                return TensorDescriptor.decode(data)[0]
            except TruncatedError as cut:
                # The prefix has passed its rules, and the reader knows from it how much is to come.
                if len(data) + cut.missing > limits.max_descriptor_bytes:
                    raise limits.descriptor_error(len(data) + cut.missing, 0) from None
                data += self._read(cut.missing)
            return TensorDescriptor.decode(data, allow_private=self.allow_private)[0]
        except HurrayError as error:
            error.offset = self.start + (error.offset or 0)
            if data.startswith(FileHeader.magic):
                error.message += " This is a .hrry file, not a stream: use hr.load."
            raise

    def _cut(self, filled: int, size: int) -> HurrayError:
        found = f"the end of the stream after {filled} of a buffer's {size} bytes"
        return broken("tensor.buffers_present", found, offset=self.position)

    def _buffer(self, handle: BufferHandle) -> memoryview:
        alignment = min(max(handle.alignment, BufferHandle.min_alignment), BufferHandle.page_alignment)
        size, filled = handle.byte_size, 0
        buffer = aligned_zeros(min(size, _READ_SIZE), alignment).data
        while filled < size:
            if filled == len(buffer):
                grown = aligned_zeros(min(size, filled * _GROWTH), alignment).data
                grown[:filled], buffer = buffer, grown
            part = self._read(min(len(buffer) - filled, _READ_SIZE))
            if not part:
                raise self._cut(filled, size)
            buffer[filled : filled + len(part)] = part
            filled += len(part)
        return buffer


class MappedParts(StreamParts):
    """The same for a stream that is in memory or mapped. Its buffers are views, which need not be aligned."""

    def __init__(self, data: memoryview, allow_private: bool) -> None:
        self.data, self.allow_private, self.position, self.start = data, allow_private, 0, 0

    def _take(self, size: int) -> memoryview:
        taken = self.data[self.position :][:size]
        self.position += len(taken)
        return taken

    def _read(self, size: int) -> bytes:
        return bytes(self._take(size))

    def _buffer(self, handle: BufferHandle) -> memoryview:
        buffer = self._take(handle.byte_size)
        if len(buffer) < handle.byte_size:
            raise self._cut(len(buffer), handle.byte_size)
        return buffer
