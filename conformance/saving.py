"""Writes vectors out in full."""

from dataclasses import replace
from pathlib import Path

from conformance.contents import Contents, Patchwork, chunks
from conformance.runner import output_files
from conformance.suite import Vector


class Saver:
    """The files of a disk vector go beside its line, which names them from its own folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Several vectors in a row may be on one file.
        self._latest: tuple[Contents, str] | None = None

    def line(self, vector: Vector) -> str:
        if "path" not in vector.request:
            return vector.as_line()
        source, expect = vector.request["path"], dict(vector.expect or {})
        stem = f"files/{vector.id.replace('/', '.')}"
        if self._latest is None or self._latest[0] is not source:
            self._latest = source, self._file(f"{stem}.{'stream' if 'pieces' in vector.request else 'hrry'}", source)
        if "out" in expect:
            expect["out"] = self._latest[1] if expect["out"] is source else self._file(f"{stem}.out", expect["out"])
        return replace(vector, request=vector.request | {"path": self._latest[1]}, expect=expect).as_line()

    def _file(self, name: str, contents: Contents) -> str:
        path = self.folder / name
        output_files.check_file(path)
        with output_files.naming(path), output_files.replacing(path) as draft:
            if isinstance(contents, Patchwork):
                contents.save(draft)
            else:
                with draft.open("wb") as file:
                    file.writelines(chunks(contents))
        return name
