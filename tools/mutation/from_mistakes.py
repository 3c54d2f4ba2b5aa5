"""Ports with one of the mistakes in `mistakes/`, which are edits of the reference's source."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from tools.generator.loader import read_document
from tools.mutation.mutant import Mutant
from tools.mutation.reloading import PACKAGE, reload_with


def _edited(id_: str, edits: list[list[str]], choice: str) -> dict[Path, str]:
    sources: dict[Path, str] = {}
    for name, old, new in edits:
        path = PACKAGE / f"{name}.py"
        source = sources.get(path) or path.read_text()
        if source.count(old) != 1:
            raise LookupError(f"{id_}: {name}.py has {old!r} {source.count(old)} times. Bring the mistake up to date.")
        sources[path] = source.replace(old, new.replace("OLD", old).replace("EACH", choice))
    return sources


def mutants() -> Iterator[Mutant]:
    for path in sorted(Path(__file__).with_name("mistakes").glob("*.yaml")):
        for name, mistake in read_document(path).items():
            for choice in map(str, mistake.get("each", [""])):
                id_ = f"{path.stem}/{name}/{choice.lower()}".removesuffix("/")
                install = partial(reload_with, _edited(id_, mistake["edits"], choice))
                mutant = Mutant(id_, mistake["doc"].replace("EACH", choice.lower()), install)
                yield replace(mutant, is_guarded=True, level="must") if path.stem == "hidden" else mutant
