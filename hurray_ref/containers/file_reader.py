"""Reads a `.hrry` file through a read-only mapping. A tensor costs nothing until it is asked for."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple, Self, cast

import numpy as np

from hurray_ref._generated import CompositeHead
from hurray_ref._generated.violations import broken
from hurray_ref.containers import metadata as metadata_codec
from hurray_ref.containers.file_structure import Structure
from hurray_ref.containers.mapping import map_file
from hurray_ref.containers.output import PathLike
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.resource_limits import limits
from hurray_ref.tensors import composite_rules
from hurray_ref.tensors.composite import Composite
from hurray_ref.tensors.tensor import Tensor, assemble
from hurray_ref.wire.errors import HurrayError, InvalidArgumentError
from hurray_ref.wire.reading import byte_view


def open(path: PathLike, *, allow_private: bool = False) -> File:
    """Maps a file and reads its index."""
    return File(map_file(path), allow_private=allow_private)


def load(path: PathLike, *, allow_private: bool = False) -> dict[str, Tensor]:
    """All tensors of a file by name, as read-only views of its mapping."""
    with open(path, allow_private=allow_private) as file:
        file.structure.read_metadata()
        return dict(file.tensors())


class Described(NamedTuple):
    """A descriptor, and where its buffers lie from the start of the tensor's data."""

    descriptor: TensorDescriptor
    ranges: list[tuple[int, int]]
    data_length: int


class Rows:
    """Turns the rows of an index into tensors."""

    def __init__(self, structure: Structure, allow_private: bool) -> None:
        self.structure, self.data, self.allow_private = structure, structure.data, allow_private
        # The layers of a model repeat a few descriptors.
        self._described: dict[bytes, Described] = {}

    def describe(self, row: int, location: tuple[int, ...] | None = None) -> Described:
        offset, length, data_offset, data_length, _ = location or self.structure.index.locations[row].item()
        try:
            if row in self.structure.misplaced_rows:
                raise self.structure.misplaced_rows[row]
            if length > limits.max_descriptor_bytes:
                raise limits.descriptor_error(length, offset)
            raw = self.data[offset : offset + length].tobytes()
            described = self._described.get(raw) or self._described.setdefault(raw, self._decode(offset, length))
            if described.data_length != data_length:
                found = f"a data length of {data_length}, for buffers that take {described.data_length}"
                is_outside = data_offset + described.data_length > self.structure.trailer_offset
                rule_id = "tensor_location.inside_file" if is_outside else "tensor_location.data_length_matches"
                raise broken(rule_id, found, offset=int(self.structure.index.places[row]))
        except HurrayError as error:
            raise self.structure.naming(row, error) from None
        return described

    def _decode(self, offset: int, length: int) -> Described:
        region = self.data[: self.structure.trailer_offset]
        descriptor, own_length = TensorDescriptor.decode(region, offset, allow_private=self.allow_private)
        if own_length != length:
            found = f"{length} in the index and {own_length} in the descriptor"
            raise broken("tensor_location.descriptor_length_matches", found, offset=offset)
        ranges, end = [], 0
        for handle in descriptor.buffers:
            start = end + -end % self.structure.header.data_buffer_alignment
            end = start + handle.byte_size
            ranges.append((start, end))
        return Described(descriptor, ranges, end)

    def tensor(self, row: int, location: tuple[int, ...] | None = None, depth: int = 1) -> tuple[Tensor, int]:
        """A tensor, with its members if it is a head, and the row after them."""
        location = location or self.structure.index.locations[row].item()
        descriptor, ranges, data_length = self.describe(row, location)
        data = self.data[location[2] : location[2] + data_length]
        if len(ranges) == 1:
            return assemble(descriptor, (data,)), row + 1
        if ranges:
            return assemble(descriptor, tuple([data[start:stop] for start, stop in ranges])), row + 1
        names, following = self.structure.index.names, row + 1
        members: list[Tensor] = []
        member_names = []
        try:
            composite_rules.check_depth(depth)
            while len(members) < cast("CompositeHead", descriptor.layout).member_count and following < len(names):
                member_names.append(names[following].decode())
                member, following = self.tensor(following, depth=depth + 1)
                members.append(member)
            return Composite(descriptor, members, member_names), following
        except HurrayError as error:
            error.offset = location[0] if error.offset is None else error.offset
            raise self.structure.naming(row, error) from None


class File(Mapping[str, Tensor]):
    """An open file: a read-only mapping from names to tensors, in the order in which they were written.

    The members of a composite are not listed, but can be asked for by name. Tensors and arrays stay valid after
    the file is closed. `File(data)` reads a file that is already in memory.
    """

    def __init__(self, data: Any, *, allow_private: bool = False) -> None:
        self._open_rows: Rows | None = Rows(Structure(byte_view(data).toreadonly()), allow_private)

    @property
    def _rows(self) -> Rows:
        if self._open_rows is None:
            raise InvalidArgumentError("The file is closed. Take what you need from it inside the `with` statement.")
        return self._open_rows

    @property
    def structure(self) -> Structure:
        return self._rows.structure

    @cached_property
    def metadata(self) -> dict[str, Any]:
        """The file's keys and values. They are read on first use."""
        return {entry.key: metadata_codec.to_python(entry.value) for entry in self.structure.read_metadata().entries}

    def _row_of(self, name: object) -> int | None:
        return self.structure.index.row_of.get(name.encode(errors="surrogatepass")) if isinstance(name, str) else None

    def __getitem__(self, name: str) -> Tensor:
        if (row := self._row_of(name)) is None:
            raise KeyError(name)
        return self._rows.tensor(row)[0]

    def __contains__(self, name: object) -> bool:
        return self._row_of(name) is not None

    def tensors(self) -> Iterator[tuple[str, Tensor]]:
        """The same as `items()`, without looking each name up."""
        rows, index = self._rows, self.structure.index
        row, locations = 0, index.locations.tolist()
        while row < len(locations):
            name = index.names[row].decode()
            tensor, row = rows.tensor(row, locations[row])
            yield name, tensor

    @cached_property
    def _names(self) -> list[str]:
        index = self.structure.index
        is_listed, following = np.ones(len(index.names), np.bool_), 0
        # Only a row without data can be a head.
        for row in np.flatnonzero(index.locations["data_length"] == 0).tolist():
            if row >= following:
                following = self._rows.tensor(row)[1]
                is_listed[row + 1 : following] = False
        return [name.decode() for name in compress(index.names, is_listed.tolist())]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def close(self) -> None:
        """Lets go of the mapping, which ends once no tensor or array uses it."""
        self._open_rows = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
