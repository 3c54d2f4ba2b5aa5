"""`.npy` and `.npz` files. Nothing is ever unpickled."""

from __future__ import annotations

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tokenize import TokenError

from numpy.lib import format as npy

from hurray_ref.containers.output import replacing
from hurray_ref.conversion.model import Format, Item, Metadata, Model, as_plain
from hurray_ref.kernels.dtypes import Array
from hurray_ref.tensors.tensor import Tensor
from hurray_ref.wire.errors import InvalidArgumentError, UnsupportedError

_SUFFIX = ".npy"
_LONGEST_NAME = 0xFFFF


@contextmanager
def _numpy_errors() -> Iterator[None]:
    try:
        yield
    except (
        ValueError,
        EOFError,
        RuntimeError,
        MemoryError,
        OverflowError,
        TokenError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise InvalidArgumentError(f"The file is damaged, or holds pickled objects. NumPy says: {error}") from None


def _read_npy(path: Path) -> Model:
    with _numpy_errors():
        array = npy.open_memmap(path, "r")
    return Model([Item(path.stem, array.nbytes, partial(Tensor.from_numpy, array))], {}, [path])


def _read_npz(path: Path) -> Model:
    def load(member: zipfile.ZipInfo) -> Tensor:
        with _numpy_errors(), archive.open(member) as file:
            array = npy.read_array(file, allow_pickle=False)
        return Tensor.from_numpy(array)

    with _numpy_errors():
        archive = zipfile.ZipFile(path)
    items = [Item(m.filename.removesuffix(_SUFFIX), m.file_size, partial(load, m)) for m in archive.infolist()]
    return Model(items, {}, [path])


def _prepare(name: str, tensor: Tensor, metadata: Metadata) -> Array:
    plain = as_plain(tensor, "NumPy's format")
    # It would save the others as bytes without a type.
    if plain.dtype.isbuiltin != 1:
        raise UnsupportedError(f"NumPy's format has no {plain.descriptor.type_name}.")
    if "\0" in name:
        raise UnsupportedError("A name in a ZIP file cannot hold a NUL.")
    if len(f"{name}{_SUFFIX}".encode()) > _LONGEST_NAME:
        raise UnsupportedError(f"A name in a ZIP file has at most {_LONGEST_NAME} bytes, with its suffix.")
    return plain.to_numpy()


def _write_npy(path: Path, arrays: Iterator[tuple[str, Array]], metadata: Metadata) -> None:
    names = []
    with replacing(path) as file:
        for name, array in arrays:
            names.append(name)
            if len(names) > 1:
                raise UnsupportedError(
                    f"A .npy file holds one tensor, so there is no room for {name!r:.80}. Write .npz."
                )
            npy.write_array(file, array, allow_pickle=False)
        if not names:
            raise UnsupportedError("A .npy file holds one tensor, but there is none.")


def _write_npz(path: Path, arrays: Iterator[tuple[str, Array]], metadata: Metadata) -> None:
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays:
            if {name, name + _SUFFIX * 2} & archive.NameToInfo.keys():
                raise UnsupportedError(f"NumPy would mix {name!r:.80} up with a name that differs by {_SUFFIX}.")
            with archive.open(name + _SUFFIX, "w", force_zip64=True) as member:
                npy.write_array(member, array, allow_pickle=False)


NPY = Format(".npy", _read_npy, _write_npy, _prepare, holds=lambda _: False)
NPZ = Format(".npz", _read_npz, _write_npz, _prepare, holds=lambda _: False)
