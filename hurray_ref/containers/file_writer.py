"""Writes a `.hrry` file in one forward pass."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from types import TracebackType
from typing import Any, BinaryIO, Self

import google_crc32c

from hurray_ref._generated import FileHeader, FileIndex, FileTrailer, IndexEntry, TensorLocation
from hurray_ref.containers import metadata as metadata_codec
from hurray_ref.containers.output import PathLike, check_binary, replacing, write_all
from hurray_ref.tensors.composite import Composite, as_tensor
from hurray_ref.tensors.tensor import Tensor
from hurray_ref.wire.errors import HurrayError, InvalidArgumentError
from hurray_ref.wire.kinds import wrong_type
from hurray_ref.wire.reading import Bytes
from hurray_ref.wire.violations import broken

_NOWHERE = TensorLocation(0, 0, 0, 0)


def save(path: PathLike, tensors: Mapping[str, Any], metadata: Mapping[str, Any] | None = None) -> None:
    """Writes tensors or arrays by name. Until the new file is whole, the old one at `path` stays as it is."""
    if not isinstance(tensors, Mapping):
        raise wrong_type("tensors", "a dict of names and tensors", tensors)
    with FileWriter(path, metadata) as writer:
        for name, tensor in tensors.items():
            writer.add(name, tensor)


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
        self._header = FileHeader(
            FileHeader.has_checksum | FileHeader.has_metadata * bool(self._metadata), data_buffer_alignment=alignment
        )
        self._zeros = memoryview(bytes(alignment))
        self._entries: dict[str, IndexEntry] = {}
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
            whole = as_tensor(tensor)
            whole.validate()
            # All is checked before the first byte is written, so that a refusal leaves the file in good order.
            IndexEntry(name, _NOWHERE)
            parts: dict[str, Tensor] = {}
            for part_name, part in _named_parts(name, whole):
                if part_name in parts or part_name in self._entries:
                    raise broken("file_index.names_unique", f"the name {part_name!r:.80} twice")
                parts[part_name] = part
        except HurrayError as error:
            error.tensor = str(name)
            raise
        for part_name, part in parts.items():
            self._entries[part_name] = IndexEntry.unchecked(name=part_name, location=self._write_tensor(part))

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

    def _write_tensor(self, tensor: Tensor) -> TensorLocation:
        descriptor = tensor.descriptor.encode()
        offset = self._append(descriptor)
        starts = [self._append(buffer, self._header.data_buffer_alignment) for buffer in tensor.buffers]
        data_offset = starts[0] if starts else self._position
        return TensorLocation.unchecked(
            descriptor_offset=offset,
            descriptor_length=len(descriptor),
            data_offset=data_offset,
            data_length=self._position - data_offset,
        )

    def _finish(self) -> None:
        self._check_open()
        metadata_offset = self._append(self._metadata) if self._metadata else 0
        index = FileIndex.unchecked(entries=tuple(self._entries.values())).encode()
        trailer = FileTrailer(
            self._append(index), len(index), metadata_offset, len(self._metadata), google_crc32c.value(index)
        )
        self._append(trailer.encode(), 1)


def _named_parts(name: str, tensor: Tensor) -> Iterator[tuple[str, Tensor]]:
    yield name, tensor
    if isinstance(tensor, Composite):
        names = tensor.member_names or [f"{name}.{position}" for position in range(len(tensor.members))]
        for member_name, member in zip(names, tensor.members, strict=True):
            IndexEntry(member_name, _NOWHERE)
            yield from _named_parts(member_name, member)
