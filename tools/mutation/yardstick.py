"""Judges a sample of universalmutator's mutants of the C example, as a measure that we did not design.

Install `universalmutator` anywhere, and run `python -m tools.mutation.yardstick PATH/TO/mutate`. It rewrites
`yardstick.json`, and keeps the reasons there for the mutants that still survive.
"""

import hashlib
import json
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from conformance.runner.grading import Standard, grade
from conformance.runner.port import Port
from conformance.runner.results import Extent, Verdict
from conformance.suite import CannotRunError, Vector, load_suite
from tools.generate import ROOT
from tools.mutation.trial import spread_out

RESULTS = Path(__file__).with_name("yardstick.json")
_EXAMPLE = ROOT / "examples/c"
# The other files speak the suite's protocol, and not the format.
_FILES = ("bytes.c", "numbers.c", "quantization.c", "tensor.c", "values.c")
_SAMPLE_SIZE = 300
_TIMEOUT = 2.0


class Edit(NamedTuple):
    file: str
    old: str
    new: str
    source: str

    @property
    def id(self) -> str:
        return f"{self.file}: {self.old} => {self.new}"


def _edits(tool: str, folder: Path) -> Iterator[Edit]:
    for file in _FILES:
        made = folder / f"mutants of {file}"
        made.mkdir()
        subprocess.run([tool, file, "--noCheck", "--mutantDir", made], cwd=folder, check=True, capture_output=True)
        original = (folder / file).read_text().splitlines()
        for source in sorted(path.read_text() for path in made.iterdir()):
            lines = source.splitlines()
            at = next((at for at, pair in enumerate(zip(original, lines, strict=False)) if len(set(pair)) > 1), None)
            if at is not None:
                new = " ".join(line.strip() for line in lines[at : at + 1 + len(lines) - len(original)])
                yield Edit(file, original[at].strip(), new, source)


def _compiled(folder: Path, file: str, source: str) -> bytes | None:
    (folder / file).write_text(source)
    command = ["cc", "-std=c23", "-O1", "-Werror=implicit-function-declaration", "-c", file]
    status = subprocess.run(command, cwd=folder, capture_output=True).returncode
    return None if status else (folder / file).with_suffix(".o").read_bytes()


def _links(folder: Path) -> bool:
    command = ["cc", "-o", "adapter", *sorted(path.name for path in folder.glob("*.o")), "-lm"]
    return not subprocess.run(command, cwd=folder, capture_output=True).returncode


def _is_caught(folder: Path, suite: list[Vector]) -> bool:
    results = []
    try:
        with Port(str(folder / "adapter"), _TIMEOUT) as port:
            for result in port.run(vector for vector in suite if port.claims.offer(vector)):
                if result.is_failure and result.vector.level != "advisory":
                    return True
                results.append(result)
    except CannotRunError:
        return True
    grade(Verdict("", [], port.claims, results, Extent.WHOLE), Standard(strict=True))
    return any(result.fails_run for result in results)


def _outcomes(edits: list[Edit], folder: Path) -> Iterator[tuple[Edit, str]]:
    suite = spread_out(load_suite())
    sound = {path.name: _compiled(folder, path.name, path.read_text()) for path in _EXAMPLE.glob("*.c")}
    if not _links(folder) or _is_caught(folder, suite):
        raise RuntimeError("The example fails without a mutation.")
    for edit in edits:
        code = _compiled(folder, edit.file, edit.source)
        if code == sound[edit.file]:
            yield edit, "same code"
        elif not code or not _links(folder):
            yield edit, "does not build"
        else:
            yield edit, "caught" if _is_caught(folder, suite) else "survived"
        (folder / edit.file).with_suffix(".o").write_bytes(sound[edit.file] or b"")


def main(tool: str) -> None:
    reasons = json.loads(RESULTS.read_bytes())["survivors"] if RESULTS.exists() else {}
    counts, survivors = Counter[str](), {}
    with TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(_EXAMPLE, Path(temporary, "c")))
        # The order of a hash is random, and yet keeps most of the sample when the example changes.
        edits = sorted(_edits(tool, folder), key=lambda edit: hashlib.sha256(edit.id.encode()).digest())
        for edit, outcome in _outcomes(edits, folder):
            counts[outcome] += 1
            if outcome == "survived":
                survivors[edit.id] = reasons.get(edit.id, "")
                print(f"Survived: {edit.id}", flush=True)
            if counts["caught"] + counts["survived"] == _SAMPLE_SIZE:
                break
    results = {"generated": len(edits), "drawn": counts, "survivors": dict(sorted(survivors.items()))}
    RESULTS.write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
