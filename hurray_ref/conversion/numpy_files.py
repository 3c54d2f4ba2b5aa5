"""`.npy` and `.npz` files. Nothing is ever unpickled."""

import io
import math
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from hurray_ref.containers.mapping import map_file, refuse_lfs_pointer
from hurray_ref.containers.output import replacing
from hurray_ref.conversion.model import Format, Item, Metadata, Model, as_plain
from hurray_ref.descriptor.geometry import Shape
from hurray_ref.kernels.dtypes import Array, DType
from hurray_ref.layouts.storage import contiguous
from hurray_ref.tensors.arranging import bytes_of
from hurray_ref.tensors.tensor import Tensor
from hurray_ref.wire.errors import HurrayError, InvalidArgumentError, LimitError, UnsupportedError

_SUFFIX = ".npy"
_LONGEST_NAME = 0xFFFF
_PIECE = 1 << 18


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except HurrayError:
        raise
    # NumPy's header parser and each of ZIP's decompressors have errors of their own.
    except Exception as error:
        raise InvalidArgumentError(f"The file is damaged: {error!s:.200}") from None


@lru_cache(maxsize=1024)
def _parsed(major: int, header: bytes) -> tuple[Shape, bool, DType]:
    """NumPy parses a header as Python source, which takes longer than converting a small array."""
    try:
        return (npy.read_array_header_1_0 if major == 1 else npy.read_array_header_2_0)(io.BytesIO(header))
    except ValueError as error:
        # NumPy writes this name for ml_dtypes' float8_e5m2, and cannot read it back.
        if str(error).endswith("'<f1'"):
            raise UnsupportedError("NumPy cannot read the float8_e5m2 that it saved. Save it with hr.save.") from None
        raise


def _header(file: IO[bytes], size: int) -> dict[str, Any]:
    """The arguments of `np.ndarray` for the rest of a .npy file, which has `size` bytes in all."""
    major, _ = npy.read_magic(file)
    length = file.read(2 if major == 1 else 4)
    shape, is_fortran, dtype = _parsed(major, length + file.read(int.from_bytes(length, "little")))
    if dtype.hasobject:
        raise UnsupportedError("It holds pickled objects, which can run code. Save arrays of numbers.")
    if (needed := math.prod(shape) * dtype.itemsize) != (present := size - file.tell()):
        raise ValueError(f"its shape takes {needed} bytes, but {present} follow the header")
    return {"shape": shape, "dtype": dtype, "order": "F" if is_fortran else "C"}


def _read_npy(path: Path) -> Model:
    data = map_file(path)
    with path.open("rb") as file, _reading():
        array = np.ndarray(**_header(file, len(data)), buffer=data, offset=file.tell())
    return Model([Item(path.stem, array.nbytes, partial(Tensor.from_numpy, array))], {}, [path])


def _load_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Tensor:
    with _reading(), archive.open(member) as file:
        header, size = _header(file, member.file_size), member.file_size - file.tell()
        try:
            data = np.empty(size, np.uint8)
        except MemoryError:
            raise LimitError(
                f"Its {size} bytes do not fit in memory. Unzip the .npz and convert the .npy, which is only mapped."
            ) from None
        for start in range(0, size, _PIECE):
            data.data[start : start + _PIECE] = file.read(_PIECE)
        array = np.ndarray(**header, buffer=data)
    return Tensor.from_numpy(array)


def _read_npz(path: Path) -> Model:
    with path.open("rb") as file:
        refuse_lfs_pointer(file.read(_PIECE))
    with _reading():
        archive = zipfile.ZipFile(path)
    load = partial(_load_member, archive)
    items = [Item(m.filename.removesuffix(_SUFFIX), m.file_size, partial(load, m)) for m in archive.infolist()]
    return Model(items, {}, [path])


def _prepare(name: str, tensor: Tensor, metadata: Metadata) -> Array:
    plain = as_plain(tensor, "NumPy's format")
    # It would save the others as bytes without a type.
    if plain.dtype.isbuiltin != 1:
        raise UnsupportedError(f"NumPy's format has no {plain.descriptor.type_name}. Write .hrry.")
    if "\0" in name:
        raise UnsupportedError("A name in a ZIP file cannot hold a NUL.")
    if len(f"{name}{_SUFFIX}".encode()) > _LONGEST_NAME:
        raise UnsupportedError(f"A name in a ZIP file has at most {_LONGEST_NAME} bytes, with its suffix.")
    return plain.to_numpy()


def _write_array(file: IO[bytes], array: Array) -> None:
    """NumPy's own writer goes around the file object, and loses the error of its last write."""
    header = npy.header_data_from_array_1_0(array)
    npy.write_array_header_1_0(file, header)
    file.write(bytes_of(contiguous(array.T if header["fortran_order"] else array)))


def _write_npy(path: Path, arrays: Iterator[tuple[str, Array]], metadata: Metadata) -> None:
    names = []
    with replacing(path) as file:
        for name, array in arrays:
            names.append(name)
            if len(names) > 1:
                raise UnsupportedError(
                    f"A .npy file holds one tensor, so there is no room for {name!r:.80}. Write .npz."
                )
            _write_array(file, array)
        if not names:
            raise UnsupportedError("A .npy file holds one tensor, but there is none.")


def _write_npz(path: Path, arrays: Iterator[tuple[str, Array]], metadata: Metadata) -> None:
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays:
            if {name, name + _SUFFIX * 2} & archive.NameToInfo.keys():
                raise UnsupportedError(f"NumPy would mix {name!r:.80} up with a name that differs by {_SUFFIX}.")
            with archive.open(name + _SUFFIX, "w", force_zip64=True) as member:
                _write_array(member, array)


NPY = Format(".npy", _read_npy, _write_npy, _prepare, holds=lambda *_: False)
NPZ = Format(".npz", _read_npz, _write_npz, _prepare, holds=lambda *_: False)
