"""`hurray-conformance export`: writes every vector out in full, for use without the runner."""

import hashlib
import json
import shutil
import tempfile
from argparse import Namespace
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from conformance.recipes.deriving import in_full
from conformance.runner import interruption, output_files
from conformance.runner.reports.text import printable
from conformance.saving import Saver
from conformance.suite import FILTERS, CannotRunError, Vector, load_suite, manifest, of_scale, select, with_twins


def main(options: Namespace) -> int:
    suite, folder = load_suite(with_large=True), options.folder
    chosen = select(suite, **{name: getattr(options, name) for name in FILTERS})
    vectors = with_twins(of_scale(chosen, quick=options.quick, huge=options.huge), suite)
    output_files.check_folder(folder)
    if folder.exists() and any(folder.iterdir()):
        raise CannotRunError(f"Nothing was written, because {folder} exists and is not an empty folder.")
    with output_files.naming(folder):
        output_files.real(folder).mkdir(parents=True, exist_ok=True)
        # An export that is cut short would pass for a whole one, so it leaves nothing.
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as draft:
            _write(vectors, Path(draft))
            for path in Path(draft).iterdir():
                shutil.move(path, folder)
    print(printable(f"Wrote {len(vectors)} vectors to {folder}."))
    return 0


def _file_name(vector: Vector) -> str:
    """Those of the disk profile name files, and so are kept apart from the lines that hold all that they need."""
    family = vector.id.partition("/")[0]
    return "disk/disk.jsonl" if vector.profile == "disk" else f"{family}.jsonl"


def _write(vectors: list[Vector], folder: Path) -> None:
    counts, saver = Counter(map(_file_name, vectors)), Saver(folder / "disk")
    with ExitStack() as stack:
        files: dict[str, TextIO] = {}
        for name in counts:
            (folder / name).parent.mkdir(exist_ok=True)
            files[name] = stack.enter_context((folder / name).open("w", encoding="utf-8", newline="\n"))
        for vector in tqdm(vectors, unit=" vectors", leave=False, disable=None):
            interruption.check()
            files[_file_name(vector)].write(saver.line(in_full(vector)))
    listed = {name: {"vectors": count, "sha256": _digest(folder / name)} for name, count in counts.items()}
    (folder / "manifest.json").write_text(json.dumps(manifest() | {"files": listed}, indent=1) + "\n", encoding="utf-8")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
