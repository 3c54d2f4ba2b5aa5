"""Writing bytes safely, to any binary file object or over an existing file."""

from __future__ import annotations

import io
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from hurray_ref.wire.errors import ArgumentTypeError, UnsupportedError
from hurray_ref.wire.kinds import wrong_type
from hurray_ref.wire.reading import Bytes

PathLike: TypeAlias = str | os.PathLike[str]

_BUFFER_SIZE = 1 << 18


def as_path(path: Any) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", "a string or a Path", path)
    return Path(path)


def check_binary(file: Any, method: str) -> None:
    if isinstance(file, io.TextIOBase) or not hasattr(file, method):
        hint = 'Use open(path, "rb") or "wb", sys.stdin.buffer, or socket.makefile.'
        raise ArgumentTypeError(f"Expected a binary file object, got {type(file).__name__}. {hint}")


def write_all(file: BinaryIO, data: Bytes) -> None:
    """An unbuffered file may take only part of the bytes."""
    while len(data):
        written: int | None = file.write(data)
        if written is None and isinstance(file, io.RawIOBase):
            raise UnsupportedError("The file is non-blocking, and is full.")
        data = b"" if written is None or written == len(data) else memoryview(data)[written:]


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` only once it is whole. Mappings of the old file stay valid."""
    if as_path(path).exists() and not as_path(path).is_file():
        # A pipe or a device is not ours to replace.
        with as_path(path).open("wb") as file:
            yield file
        return
    target = as_path(path).resolve()
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb", _BUFFER_SIZE) as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = os.fspath(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
