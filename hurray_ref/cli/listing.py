"""Reads as much of an input as it can."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from hurray_ref import HurrayError, QuantizationDescriptor, TensorDescriptor
from hurray_ref.cli.inputs import Input

if TYPE_CHECKING:
    from hurray_ref.tensors.tensor import Tensor


class Entry(NamedTuple):
    name: str
    descriptor: TensorDescriptor
    # None for a descriptor that comes without its buffers.
    load: Callable[[], Tensor] | None = None


@dataclass
class Contents:
    entries: list[Entry] = field(default_factory=list)
    metadata: dict[str, Any] = field(default_factory=dict)
    scheme: QuantizationDescriptor | None = None
    faults: list[HurrayError] = field(default_factory=list)


def read_contents(source: Input) -> Contents:
    """The faults are those met on the way. No buffer is looked at."""
    contents = Contents()
    try:
        if source.kind == "quantization":
            contents.scheme = QuantizationDescriptor.decode(source.data)[0]
        elif source.kind == "descriptor":
            descriptor = TensorDescriptor.decode(source.data, allow_private=source.allow_private)[0]
            contents.entries.append(Entry("#0", descriptor))
        else:
            (_read_file if source.kind == "file" else _read_stream)(source, contents)
    except HurrayError as fault:
        contents.faults.append(fault)
    return contents


def _read_file(source: Input, contents: Contents) -> None:
    from hurray_ref.containers.file_reader import Rows
    from hurray_ref.containers.file_structure import Structure
    from hurray_ref.containers.metadata import to_python

    structure = Structure(source.data, contents.faults.append)
    rows = Rows(structure, source.allow_private)
    for row, name in enumerate(structure.index.names):
        try:
            if row not in structure.misplaced_rows:
                load = partial(lambda row: rows.tensor(row)[0], row)
                contents.entries.append(Entry(name.decode(), rows.describe(row).descriptor, load))
        except HurrayError as fault:
            contents.faults.append(fault)
    contents.metadata = {entry.key: to_python(entry.value) for entry in structure.read_metadata().entries}


def _read_stream(source: Input, contents: Contents) -> None:
    from hurray_ref.containers.stream import MappedParts

    def load(start: int) -> Tensor:
        rest = MappedParts(source.data[start:], source.allow_private)
        return next(rest.bound(iter(rest)))

    parts = MappedParts(source.data, source.allow_private)
    for position, part in enumerate(parts):
        descriptor = part if isinstance(part, TensorDescriptor) else part.descriptor
        contents.entries.append(Entry(f"#{position}", descriptor, partial(load, parts.start)))


def all_faults(source: Input) -> list[HurrayError]:
    """Those in buffers and padding too."""
    if source.kind in ("file", "stream"):
        from hurray_ref.containers.validation import file_faults, stream_faults

        return (file_faults if source.kind == "file" else stream_faults)(
            source.data, allow_private=source.allow_private
        )
    contents = read_contents(source)
    return [*contents.faults, *(fault for entry in contents.entries for fault in entry.descriptor.tolerated_faults())]
