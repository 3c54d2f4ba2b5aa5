"""`.hrry` files, which hold everything."""

from pathlib import Path

from hurray_ref._generated import RowMajor
from hurray_ref.containers import file_reader
from hurray_ref.containers import metadata as metadata_codec
from hurray_ref.containers.file_writer import save_valid
from hurray_ref.conversion.model import Format, Item, Model, at_hand
from hurray_ref.wire.errors import HurrayError


def _read(path: Path) -> Model:
    file = file_reader.open(path)
    items = [
        Item(name, tensor.nbytes, at_hand(tensor), type(tensor.descriptor.layout) is not RowMajor)
        for name, tensor in file.tensors()
    ]
    return Model(items, file.metadata, [path])


def _holds(key: str, value: object) -> bool:
    try:
        metadata_codec.encode({key: value})
    except HurrayError:
        return False
    return True


HRRY = Format(".hrry", _read, save_valid, prepare=lambda _, tensor, __: tensor, holds=_holds)
