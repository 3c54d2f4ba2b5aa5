"""The files and named pipes of the disk profile. The runner owns them, and removes them."""

import array
import os
import shutil
import tempfile
import threading
import weakref
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path

from conformance.contents import CHUNK, Contents, OnDisk, Patchwork
from conformance.runner.posix import require_posix
from conformance.suite import CannotRunError, Json

_SPARE_BYTES = 1 << 22
_POLL_SECONDS = 1e-4


class _Temporary:
    """A path whose file is removed once nothing refers to it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        weakref.finalize(self, _remove, path)


def _remove(path: Path) -> None:
    # Whatever else a port has put there goes with the folder.
    with suppress(OSError):
        path.unlink()


class _Feeder(threading.Thread):
    """Fills a named pipe. Each piece waits until the one before has been read, so every read is cut there."""

    def __init__(self, path: Path, data: bytes, sizes: list[int]) -> None:
        super().__init__(daemon=True)
        self.path, self.data, self.sizes = path, memoryview(data), sizes
        self.stopped, self.was_opened = threading.Event(), False

    def run(self) -> None:
        while not self.was_opened and not self.stopped.wait(_POLL_SECONDS):
            # Opening fails until there is a reader, and writing fails once the reader has left.
            with suppress(OSError):
                pipe = os.open(self.path, os.O_WRONLY | os.O_NONBLOCK)
                self.was_opened = True
                try:
                    self._feed(pipe)
                finally:
                    os.close(pipe)

    def _feed(self, pipe: int) -> None:
        import fcntl
        import termios

        rest, sizes, unread = self.data, cycle(self.sizes), array.array("i", [0])
        while rest and not self.stopped.is_set():
            fcntl.ioctl(pipe, termios.FIONREAD, unread)
            if unread[0]:
                self.stopped.wait(_POLL_SECONDS)
            else:
                rest = rest[os.write(pipe, rest[: next(sizes)]) :]


class Staged:
    """A request whose files exist."""

    def __init__(self, request: Json, files: list[_Temporary], feeder: _Feeder | None = None) -> None:
        self.request, self._files, self._feeder = request, files, feeder

    def start(self) -> None:
        if self._feeder:
            self._feeder.start()

    def stop(self) -> None:
        if self._feeder and self._feeder.is_alive():
            self._feeder.stopped.set()
            self._feeder.join()

    @property
    def out(self) -> OnDisk | None:
        """Only a regular file is ever opened, as a pipe could hang us."""
        path = self.request.get("out")
        return OnDisk(Path(path)) if path and Path(path).is_file() else None

    def omission(self, reply: Json) -> str:
        """What the port has left undone, although its reply says that it is done."""
        if self._feeder and not self._feeder.was_opened and reply.keys() & {"ok", "error"}:
            return "The port answered without opening the pipe."
        if "out" in self.request and "ok" in reply and self.out is None:
            return "The port answered ok, but wrote no regular file at `out`."
        return ""


class Scratch:
    """A temporary folder, made on first use."""

    def __init__(self) -> None:
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._numbers = count()
        # Several requests in a row may be on one file.
        self._latest: tuple[Contents, _Temporary] | None = None

    def close(self) -> None:
        folder, self._folder, self._latest = self._folder, None, None
        if folder:
            folder.cleanup()

    def stage(self, request: Json, out_size: int) -> Staged:
        if "path" not in request:
            return Staged(request, [])
        try:
            return self._stage(dict(request), out_size)
        except OSError as error:
            raise _no_disk(error.strerror) from None

    def _stage(self, request: Json, out_size: int) -> Staged:
        contents = request["path"]
        if request["op"] == "stream.pipe":
            require_posix()
            pipe, sizes = self._new("pipe"), list(map(int, request.pop("pieces")))
            os.mkfifo(pipe.path)
            return Staged(request | {"path": str(pipe.path)}, [pipe], _Feeder(pipe.path, contents[:], sizes))
        files = [self._new("out"), *([] if isinstance(contents, OnDisk) else [self._saved(contents)])]
        _require_room(files[0].path.parent, out_size)
        source = contents if isinstance(contents, OnDisk) else files[1]
        return Staged(request | {"path": str(source.path), "out": str(files[0].path)}, files)

    def _new(self, suffix: str) -> _Temporary:
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="hurray-", ignore_cleanup_errors=True)
        return _Temporary(Path(self._folder.name, f"{next(self._numbers)}.{suffix}").absolute())

    def _saved(self, contents: Patchwork) -> _Temporary:
        if self._latest is None or self._latest[0] is not contents or not self._latest[1].path.is_file():
            self._latest, file = None, self._new("hrry")
            _require_room(file.path.parent, len(contents.solid_chunks) * CHUNK)
            contents.save(file.path)
            self._latest = contents, file
        return self._latest[1]


def _require_room(folder: Path, size: int) -> None:
    """A port that finds the disk full is not to blame."""
    if (free := shutil.disk_usage(folder).free) < size + _SPARE_BYTES:
        raise _no_disk(f"{(size + _SPARE_BYTES) >> 20} MiB are needed, and {free >> 20} MiB are free")


def _no_disk(cause: str | None) -> CannotRunError:
    return CannotRunError(
        f"There is too little disk for a test file in {tempfile.gettempdir()}: {cause}. "
        "Make room, or set TMPDIR to another folder."
    )
