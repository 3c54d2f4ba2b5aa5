"""Writes the files that a user asks for: each whole or not at all, and none that is write-protected."""

import errno
import os
import secrets
import stat
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from conformance.suite import CannotRunError


def real(path: Path) -> Path:
    """Where the links lead. Unlike `Path.resolve`, this leaves a loop for the next use to report."""
    return Path(os.path.realpath(path))


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """The error of a failed write names no file, or only our draft."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = "it leads into a loop of symbolic links" if error.errno == errno.ELOOP else error.strerror or error
        raise CannotRunError(f"Cannot write {path}: {cause}.") from None


def attempt(write: Callable[[], None]) -> str:
    """The message if it fails, so that the other files can be written first."""
    try:
        write()
    except CannotRunError as error:
        return str(error)
    return ""


def check_folder(folder: Path) -> None:
    """Finds out, without making the folder, whether files could be written in it."""
    with naming(folder):
        _try_folder(real(folder))


def check_file(path: Path) -> None:
    with naming(path):
        status = _status(path)
        if status is None:
            _try_folder(real(path).parent)
        elif stat.S_ISDIR(status.st_mode):
            raise OSError("it is a folder")
        # The system lets root write anything, but a file without any write bit was protected on purpose.
        elif not status.st_mode & 0o222 or not os.access(path, os.W_OK):
            raise OSError("it is write-protected")


def is_stream(path: Path) -> bool:
    """Whether writing adds to what is there: a device, a pipe, or a file that our own output goes to."""
    return path.exists() and (not real(path).is_file() or _own_output(path) is not None)


def write_text(path: Path, text: str) -> None:
    check_file(path)
    with naming(path):
        if output := _own_output(path):
            print(text, end="", file=output, flush=True)
        elif is_stream(path):
            path.write_bytes(text.encode())
        else:
            _replace(path, text.encode())


def append_text(path: Path, text: str) -> None:
    """Adds a paragraph to a file that others write too."""
    check_file(path)
    if not path.is_file() or not path.stat().st_size:
        write_text(path, text)
        return
    with naming(path):
        _overwrite(path, f"\n\n{text}".encode(), path.stat().st_size)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft, which takes the file's place once it is complete. A link to the file stays a link."""
    target = real(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".unfinished-{secrets.token_hex(6)}")
    draft.touch(exist_ok=False)
    try:
        yield draft
        if old := _status(target):
            draft.chmod(stat.S_IMODE(old.st_mode))
            # Only root may give a file away, and only on POSIX.
            with suppress(AttributeError, OSError):
                os.chown(draft, old.st_uid, old.st_gid)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _replace(path: Path, data: bytes) -> None:
    try:
        with replacing(path) as draft, draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        # A file may be open to us although its folder is not, as when it is mounted into a container.
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY) or not path.is_file():
            raise
        _overwrite(path, data, 0)


def _overwrite(path: Path, data: bytes, start: int) -> None:
    """Writes in place, and puts the old bytes back if that fails."""

    def put(contents: bytes) -> None:
        with path.open("r+b") as file:
            file.seek(start)
            file.write(contents)
            file.truncate()

    old = path.read_bytes()[start:]
    try:
        put(data)
    except OSError:
        with suppress(OSError):
            put(old)
        raise


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _try_folder(folder: Path) -> None:
    nearest = next((own for own in (folder, *folder.parents) if _status(own)), folder)
    if not nearest.is_dir():
        raise OSError(f"{nearest} is not a folder")
    tempfile.TemporaryFile(dir=nearest).close()


def _own_output(path: Path) -> TextIO | None:
    for output in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):
            if os.path.samestat(path.stat(), os.fstat(output.fileno())):
                return output
    return None


def check_reports(paths: Mapping[str, Path], inputs: Iterable[Path] = ()) -> None:
    """Before the work, which may be long. `paths` has the file of each option."""
    uses = {real(path): "this run reads" for path in inputs}
    for name, path in paths.items():
        check_file(path)
        if not is_stream(path) and not _is_step_summary(path):
            if use := uses.get(real(path)):
                raise CannotRunError(f"--{name} would overwrite {path}, which {use}. Choose another name.")
            uses[real(path)] = f"--{name} writes"


def write_report(path: Path, text: str) -> None:
    (append_text if _is_step_summary(path) else write_text)(path, text)


def _is_step_summary(path: Path) -> bool:
    """All commands of a step in GitHub Actions add to one file."""
    summary = os.environ.get("GITHUB_STEP_SUMMARY", "")
    return bool(summary) and real(path) == real(Path(summary))
