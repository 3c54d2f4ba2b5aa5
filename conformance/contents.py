"""The contents of files, which may be too large to hold. Like `bytes`, each has a length and can be sliced."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

CHUNK = 1 << 18


class Patchwork:
    """Runs of bytes at rising offsets. Between them, `fill` repeats."""

    def __init__(self, size: int, runs: list[tuple[int, bytes]], fill: bytes = b"\0") -> None:
        self.size, self.runs, self.fill = size, runs, fill
        self._starts = [start for start, _ in runs]

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, part: slice) -> bytes:
        start, stop, _ = part.indices(self.size)
        length, skip = max(stop - start, 0), start % len(self.fill)
        data = bytearray(self.fill[skip:] + self.fill[:skip]) * -(-length // len(self.fill))
        for at, run in self.runs[max(bisect_right(self._starts, start) - 1, 0) : bisect_left(self._starts, stop)]:
            inside, offset = (run[start - at : stop - at], 0) if at < start else (run[: stop - at], at - start)
            data[offset : offset + len(inside)] = inside
        return bytes(memoryview(data)[:length])

    @cached_property
    def solid_chunks(self) -> list[int]:
        """Where the chunks start that are no holes."""
        if any(self.fill):
            return list(range(0, self.size, CHUNK))
        return sorted({start for at, run in self.runs for start in range(at - at % CHUNK, at + len(run), CHUNK)})

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            for start in self.solid_chunks:
                file.seek(start)
                file.write(self[start : start + CHUNK])
            file.truncate(self.size)


class OnDisk:
    """A file that is read only where it is sliced."""

    def __init__(self, path: Path) -> None:
        self.path, self.size = path, path.stat().st_size

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, part: slice) -> bytes:
        start, stop, _ = part.indices(self.size)
        with self.path.open("rb") as file:
            file.seek(start)
            return file.read(max(stop - start, 0))


Contents = bytes | Patchwork | OnDisk


def chunks(contents: Contents, start: int = 0, stop: int | None = None, size: int = 4 * CHUNK) -> Iterator[bytes]:
    stop = len(contents) if stop is None else stop
    return (contents[at : min(at + size, stop)] for at in range(start, stop, size))
