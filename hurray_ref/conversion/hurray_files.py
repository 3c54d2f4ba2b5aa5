"""`.hrry` files, which hold everything."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from hurray_ref._generated import RowMajor
from hurray_ref.containers import file_reader
from hurray_ref.containers import metadata as metadata_codec
from hurray_ref.containers.file_writer import FileWriter
from hurray_ref.conversion.model import Format, Item, Metadata, Model
from hurray_ref.tensors.tensor import Tensor
from hurray_ref.wire.errors import HurrayError


def _read(path: Path) -> Model:
    file = file_reader.open(path)
    items = [
        Item(name, tensor.nbytes, partial(file.__getitem__, name), type(tensor.descriptor.layout) is not RowMajor)
        for name, tensor in file.tensors()
    ]
    return Model(items, file.metadata, [path])


def _holds(key: str, value: object) -> bool:
    try:
        metadata_codec.encode({key: value})
    except HurrayError:
        return False
    return True


def _write(path: Path, tensors: Iterator[tuple[str, Tensor]], metadata: Metadata) -> None:
    with FileWriter(path, metadata) as writer:
        for name, tensor in tensors:
            writer.add(name, tensor)


HRRY = Format(".hrry", _read, _write, prepare=lambda _, tensor, __: tensor, holds=_holds)
