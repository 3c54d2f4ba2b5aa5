"""Writing bytes safely, to any binary file object or over an existing file."""

import errno
import io
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from hurray_ref.wire.errors import ArgumentTypeError, UnsupportedError
from hurray_ref.wire.kinds import wrong_type
from hurray_ref.wire.reading import Bytes

PathLike = str | os.PathLike[str]

_BUFFER_SIZE = 1 << 18
_NO_ROOM = (errno.EFBIG, errno.ENOSPC, errno.EDQUOT)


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
    while size := len(data):
        written: int | None = file.write(data)
        if written == size:
            return
        if written is None:
            if isinstance(file, io.RawIOBase):
                raise UnsupportedError("The file is non-blocking, and is full.")
            return
        data = memoryview(data)[written:]


def mode_to_replace(path: PathLike) -> int | None:
    """The mode of the file at `path`, if there is one. A rename would get past its write protection, so we refuse."""
    try:
        mode = as_path(path).stat().st_mode
    except FileNotFoundError:
        return None
    if not mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) or not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is write-protected", os.fspath(path))
    return mode


@contextmanager
def blaming(path: PathLike) -> Iterator[None]:
    """A write that finds no room does not say for which file."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            error.filename = error.filename or os.fspath(path)
        raise


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` only once it is whole. Mappings of the old file stay valid."""
    mode = mode_to_replace(path)
    if mode is not None and not stat.S_ISREG(mode):
        # A pipe or a device is not ours to replace.
        with blaming(path), as_path(path).open("wb") as file:
            yield file
        return
    target = as_path(path).resolve()
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")
    try:
        with blaming(path), draft.open("xb", _BUFFER_SIZE) as file:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))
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
