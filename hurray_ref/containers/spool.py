"""For formats whose header comes first, but is known only once all tensors have been seen."""

import tempfile
from typing import BinaryIO, Self

from hurray_ref.containers.output import PathLike, as_path, blaming, mode_to_replace
from hurray_ref.wire.reading import Bytes

_PIECE = 1 << 20


class Spool:
    """Keeps bytes in a nameless file beside `path`, where there has to be room for them anyway."""

    def __init__(self, path: PathLike) -> None:
        self._path, self.size = as_path(path), 0

    def __enter__(self) -> Self:
        # A target that we may not replace is refused before the work.
        mode_to_replace(self._path)
        try:
            self._file = tempfile.TemporaryFile(dir=self._path.parent)
        except OSError as error:
            error.filename = str(self._path)
            raise
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        with blaming(self._path):
            self._file.close()
            if isinstance(error, OSError):
                raise error

    def add(self, data: Bytes) -> tuple[int, int]:
        """Returns where the bytes start and stop."""
        self.size += self._file.write(data)
        return self.size - len(data), self.size

    def copy(self, start: int, stop: int, target: BinaryIO) -> None:
        self._file.seek(start)
        for position in range(start, stop, _PIECE):
            target.write(self._file.read(min(_PIECE, stop - position)))
