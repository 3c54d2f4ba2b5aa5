"""Writes a `.hrry` file in one forward pass."""

from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import ExitStack
from types import TracebackType
from typing import Any, BinaryIO, Self

import google_crc32c

from hurray_ref._generated import FileHeader, FileIndex, FileTrailer, IndexEntry, TensorLocation
from hurray_ref._generated.violations import broken
from hurray_ref.containers import metadata as metadata_codec
from hurray_ref.containers.output import PathLike, check_binary, replacing, write_all
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.tensors.arranging import describe_array
from hurray_ref.tensors.composite import Composite
from hurray_ref.tensors.contents import any_bytes_will_do
from hurray_ref.tensors.tensor import Tensor, assemble
from hurray_ref.wire.errors import HurrayError, InvalidArgumentError
from hurray_ref.wire.kinds import wrong_type
from hurray_ref.wire.reading import Bytes

_NOWHERE = TensorLocation(0, 0, 0, 0)
_MAX_ENCODINGS = 1024


def save(path: PathLike, tensors: Mapping[str, Any], metadata: Mapping[str, Any] | None = None) -> None:
    """Writes tensors or arrays by name. Until the new file is whole, the old one at `path` stays as it is."""
    if not isinstance(tensors, Mapping):
        raise wrong_type("tensors", "a dict of names and tensors", tensors)
    with FileWriter(path, metadata) as writer:
        for name, tensor in tensors.items():
            writer.add(name, tensor)


def save_valid(path: PathLike, tensors: Iterable[tuple[str, Tensor]], metadata: Mapping[str, Any]) -> None:
    """Like `save`, for a caller that has validated each tensor itself."""
    with FileWriter(path, metadata) as writer:
        for name, tensor in tensors:
            try:
                writer._add_valid(name, tensor)
            except HurrayError as error:
                error.tensor = name
                raise


class FileWriter:
    """Writes one tensor at a time, for models that do not fit in memory. Use it in a `with` statement.

    A path is replaced only if the statement ends without an error. A binary file object is simply written to.
    """

    def __init__(
        self,
        target: PathLike | BinaryIO,
        metadata: Mapping[str, Any] | None = None,
        *,
        alignment: int = FileHeader.min_alignment,
    ) -> None:
        self._target = target
        self._metadata = metadata_codec.encode({} if metadata is None else metadata)
        flags = FileHeader.has_checksum
        if self._metadata:
            flags |= FileHeader.has_metadata
        self._header = FileHeader(flags, data_buffer_alignment=alignment)
        self._zeros = memoryview(bytes(alignment))
        self._entries: dict[str, IndexEntry] = {}
        self._good_name_sizes: set[int] = set()
        self._encodings: dict[int, tuple[bytes, TensorDescriptor]] = {}
        self._file: Any = None
        self._position = 0

    def __enter__(self) -> Self:
        with ExitStack() as cleanup:
            target: Any = self._target
            self._file = target if hasattr(target, "write") else cleanup.enter_context(replacing(target))
            check_binary(self._file, "write")
            self._entries, self._position = {}, 0
            self._append(self._header.encode(), 1)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        try:
            if error is not None:
                self._cleanup.__exit__(kind, error, trace)
                return
            with self._cleanup:
                self._finish()
        finally:
            self._file = None

    def add(self, name: str, tensor: Any) -> None:
        """Appends a tensor or an array. A composite's members are named `name.0` and so on, unless they have names."""
        self._check_open()
        try:
            if isinstance(tensor, Tensor):
                tensor.validate()
                self._add_valid(name, tensor)
            else:
                self._add_array(name, tensor)
        except HurrayError as error:
            error.tensor = str(name)
            raise

    def _add_array(self, name: str, array: Any) -> None:
        descriptor, buffers = describe_array(array)
        if not any_bytes_will_do(descriptor):
            assemble(descriptor, buffers).validate()
        self._check_name(name)
        self._write_tensor(name, descriptor, buffers)

    def _add_valid(self, name: str, tensor: Tensor) -> None:
        self._check_name(name)
        if not isinstance(tensor, Composite):
            self._write_tensor(name, tensor.descriptor, tensor.buffers)
            return
        # All is checked before the first byte is written, so that a refusal leaves the file in good order.
        parts: dict[str, Tensor] = {name: tensor}
        for member_name, member in _named_members(name, tensor):
            self._check_name(member_name, parts)
            parts[member_name] = member
        for part_name, part in parts.items():
            self._write_tensor(part_name, part.descriptor, part.buffers)

    def _check_name(self, name: str, pending: Container[str] = ()) -> None:
        # An entry's own checks cost half as much as saving a small tensor. To them, texts differ only in their size.
        if type(name) is not str or not name.isprintable():
            IndexEntry(name, _NOWHERE)
        elif (size := len(name.encode())) not in self._good_name_sizes:
            IndexEntry(name, _NOWHERE)
            self._good_name_sizes.add(size)
        if name in self._entries or name in pending:
            raise broken("file_index.names_unique", f"the name {name!r:.80} twice")

    def _check_open(self) -> None:
        if self._file is None:
            raise InvalidArgumentError("The writer is outside its `with` statement, or an earlier write has failed.")

    def _append(self, data: Bytes, alignment: int = FileHeader.section_alignment) -> int:
        """Returns where the data starts."""
        padding = -self._position % alignment
        # If the write fails, we no longer know where we are, and so the writer stays closed.
        file, self._file = self._file, None
        write_all(file, self._zeros[:padding])
        write_all(file, data)
        self._file = file
        self._position += padding + len(data)
        return self._position - len(data)

    def _encoded(self, descriptor: TensorDescriptor) -> bytes:
        """The layers of a model share a few descriptors. They are known by identity, since hashing one is slow."""
        known = self._encodings.get(id(descriptor))
        if known is None:
            if len(self._encodings) == _MAX_ENCODINGS:
                self._encodings.clear()
            # While we hold the descriptor, no other can take its id.
            known = self._encodings[id(descriptor)] = descriptor.encode(), descriptor
        return known[0]

    def _write_tensor(self, name: str, descriptor: TensorDescriptor, buffers: tuple[memoryview, ...]) -> None:
        encoded = self._encoded(descriptor)
        offset = self._append(encoded)
        starts = [self._append(buffer, self._header.data_buffer_alignment) for buffer in buffers]
        data_offset = starts[0] if starts else self._position
        location = TensorLocation.unchecked(
            descriptor_offset=offset,
            descriptor_length=len(encoded),
            data_offset=data_offset,
            data_length=self._position - data_offset,
        )
        self._entries[name] = IndexEntry.unchecked(name=name, location=location)

    def _finish(self) -> None:
        self._check_open()
        metadata_offset = self._append(self._metadata) if self._metadata else 0
        index = FileIndex.unchecked(entries=tuple(self._entries.values())).encode()
        trailer = FileTrailer(
            self._append(index), len(index), metadata_offset, len(self._metadata), google_crc32c.value(index)
        )
        self._append(trailer.encode(), 1)


def _named_members(name: str, composite: Composite) -> Iterator[tuple[str, Tensor]]:
    names = composite.member_names or [f"{name}.{position}" for position in range(len(composite.members))]
    for member_name, member in zip(names, composite.members, strict=True):
        yield member_name, member
        if isinstance(member, Composite):
            yield from _named_members(member_name, member)
