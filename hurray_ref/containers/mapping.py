"""Files as read-only memory."""

from __future__ import annotations

import mmap
import os
from typing import IO

from hurray_ref.containers.output import PathLike, as_path


def map_open_file(file: IO[bytes]) -> memoryview:
    # Neither an empty file nor a pipe can be mapped, and both have the size 0.
    if not os.fstat(file.fileno()).st_size:
        return memoryview(file.read())
    return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def map_file(path: PathLike) -> memoryview:
    with as_path(path).open("rb") as file:
        return map_open_file(file)
