"""Files as read-only memory."""

import mmap
import os
from typing import IO

from hurray_ref.containers.output import PathLike, as_path
from hurray_ref.wire.errors import InvalidArgumentError
from hurray_ref.wire.reading import Bytes

# Otherwise a mapping holds a descriptor of its file for as long as any array uses it.
_UNTRACKED = {"trackfd": False} if os.name == "posix" else {}
_LFS_POINTER = b"version https://git-lfs"


def refuse_lfs_pointer(data: Bytes) -> None:
    if data[: len(_LFS_POINTER)] == _LFS_POINTER:
        raise InvalidArgumentError(
            "This is a Git LFS pointer, not the file that it stands for. "
            "Run `git lfs install` and `git lfs pull` in its repository."
        )


def map_open_file(file: IO[bytes]) -> memoryview:
    # Neither an empty file nor a pipe can be mapped, and both have the size 0.
    is_mappable = os.fstat(file.fileno()).st_size > 0
    data = memoryview(
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ, **_UNTRACKED) if is_mappable else file.read()
    )
    refuse_lfs_pointer(data)
    return data


def map_file(path: PathLike) -> memoryview:
    with as_path(path).open("rb") as file:
        return map_open_file(file)
