"""`.hrry` files, which hold everything."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from hurray_ref.containers import file_reader
from hurray_ref.containers.file_writer import FileWriter
from hurray_ref.conversion.model import Format, Item, Metadata, Model
from hurray_ref.tensors.tensor import Tensor


def _read(path: Path) -> Model:
    file = file_reader.open(path)
    return Model(
        [Item(name, t.nbytes, partial(file.__getitem__, name)) for name, t in file.tensors()], file.metadata, [path]
    )


def _write(path: Path, tensors: Iterator[tuple[str, Tensor]], metadata: Metadata) -> None:
    with FileWriter(path, metadata) as writer:
        for name, tensor in tensors:
            writer.add(name, tensor)


HRRY = Format(".hrry", _read, _write, prepare=lambda _, tensor, __: tensor, holds=lambda _: True)
