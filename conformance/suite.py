"""Loads the vectors and their manifest."""

import difflib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from conformance.contents import OnDisk

VECTORS = Path(__file__).with_name("vectors")
RECIPES = Path(__file__).with_name("recipes") / "recipes.jsonl"
DEFAULT_TIMEOUT = 10.0
LEVELS = ("must", "strict", "contested", "advisory")
# The attributes of a vector by which commands can choose it.
FILTERS = ("id", "rule", "profile", "point")

Json = dict[str, Any]


class CannotRunError(Exception):
    """Something other than a port's answers keeps us from judging it."""


@dataclass(frozen=True)
class Vector:
    """One line of a vector file. `vectors/schema.json` describes the fields.

    A large vector has a recipe. Its request then holds only the operation, and its `ok` nothing.
    In a vector of the disk profile, the request's `path` and the answer's `out` hold the contents of those files.
    """

    id: str
    profile: str
    level: str
    doc: str
    request: Json
    needs: list[str] = field(default_factory=list)
    rule: str | None = None
    expect: Json | None = None
    twin: str | None = None
    point: str | None = None
    readings: dict[str, Json] | None = None
    mark: Json | None = None
    shape: list[int] | None = None
    recipe: Json = field(default_factory=dict)
    # About how many characters the request and the answer take. A port's time and output grow with it.
    size: int = field(default=0, compare=False)

    @property
    def operation(self) -> str:
        return str(self.request["op"])

    @property
    def is_huge(self) -> bool:
        return "huge" in self.recipe

    @property
    def topic(self) -> str:
        """What reports group it by."""
        return self.rule or self.point or "/".join(self.id.split("/")[:2])

    @property
    def expectations(self) -> dict[str, Json]:
        """The right answers by reading. A vector that is not contested has one, without a name."""
        return self.readings or {"": self.expect or {}}

    @property
    def data(self) -> bytes | None:
        """What a reader is given, or else what a writer may answer."""
        is_written = self.operation.endswith((".encode", ".write"))
        spelled = next(iter(self.expectations.values())).get("ok") if is_written else self.request.get("hex")
        return None if spelled is None else bytes.fromhex(spelled)

    def needing(self, claims: Iterable[str]) -> Vector:
        return replace(self, needs=sorted({*self.needs, *claims} - {self.profile}))

    def as_line(self) -> str:
        return json.dumps(self.as_json(), separators=(",", ":")) + "\n"

    def as_json(self) -> Json:
        return {key: value for key, value in vars(self).items() if value is not None and key not in ("recipe", "size")}


@cache
def manifest() -> Json:
    loaded: Json = json.loads((VECTORS / "manifest.json").read_bytes())
    return loaded


def load_suite(*, with_large: bool = False) -> list[Vector]:
    """The files are read once in a process, so callers share the vectors and must not change them."""
    return [*_small_vectors(), *_large_vectors()] if with_large else list(_small_vectors())


@cache
def _small_vectors() -> list[Vector]:
    return [vector for name in manifest()["files"] for vector in read_vectors(VECTORS / name)]


@cache
def _large_vectors() -> list[Vector]:
    """A line without an id is a heading, and sets fields for the recipes below it."""
    vectors, heading, shared = [], Json(), Json()
    for line in json.loads(f"[{','.join(RECIPES.read_text().splitlines())}]"):
        if "id" not in line:
            shared = line.pop("shared", shared)
            heading |= line
            continue
        own = {key: line.pop(key) for key in ("id", "size", "twin", "rule", "expect") if key in line}
        vectors.append(Vector(**{"expect": {"ok": None}, **heading, **own}, recipe=shared | line))
    return vectors


def load_vectors(paths: list[Path]) -> list[Vector]:
    """The vectors in some files or folders, with their twins. Without paths, the suite."""
    if not paths:
        return load_suite(with_large=True)
    files = [file for path in paths for file in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path])]
    vectors: dict[str, Vector] = {}
    for vector in (vector for file in files for vector in read_vectors(file)):
        if vectors.setdefault(vector.id, vector) != vector:
            raise CannotRunError(f"Two different vectors have the id {vector.id!r}.")
    if missing := {vector.twin for vector in vectors.values()} - {None, *vectors}:
        vectors |= {vector.id: vector for vector in load_suite() if vector.id in missing}
    return list(vectors.values())


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise CannotRunError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CannotRunError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def read_vectors(path: Path) -> list[Vector]:
    vectors = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                vectors.append(_checked(Vector(**json.loads(line), size=len(line)), path))
            except (ValueError, TypeError, KeyError, AttributeError, OSError) as error:
                raise CannotRunError(f"{path}, line {number}, is not a vector: {error}") from None
    return vectors


def _checked(vector: Vector, path: Path) -> Vector:
    if vector.level not in LEVELS or vector.profile not in manifest()["profiles"] or not vector.operation:
        raise ValueError("its level or profile is unknown")
    if not all(answer.keys() & {"ok", "error"} for answer in vector.expectations.values()):
        raise ValueError("it expects neither `ok` nor `error`")
    return _with_files(vector, path.parent) if "path" in vector.request else vector


def _with_files(vector: Vector, folder: Path) -> Vector:
    """A saved vector of the disk profile names its files, from its own folder."""
    places = [
        (vector.request, "path"),
        *((answer, "out") for answer in vector.expectations.values() if "out" in answer),
    ]
    for message, key in places:
        message[key] = OnDisk((folder / message[key]).absolute())
    return replace(vector, size=vector.size + sum(len(message[key]) for message, key in places))


def suggestion(word: str, choices: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(choices), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def select(vectors: list[Vector], **patterns: list[str]) -> list[Vector]:
    """Keeps the vectors that match, for each attribute named, one of its shell-style patterns."""
    chosen = vectors
    for attribute, given in patterns.items():
        values = {getattr(vector, attribute) for vector in vectors} - {None} if given else set()
        wanted = set()
        for pattern in given:
            if not (matching := {value for value in values if fnmatchcase(value, pattern)}):
                raise CannotRunError(f"No vector has the {attribute} {pattern!r}.{suggestion(pattern, values)}")
            wanted |= matching
        chosen = [vector for vector in chosen if not given or getattr(vector, attribute) in wanted]
    if not chosen:
        raise CannotRunError("No vector is left to run.")
    return chosen


def of_scale(vectors: list[Vector], *, quick: bool = False, huge: bool = False) -> list[Vector]:
    """Without the huge vectors unless they are asked for, and for a quick run without any that has a recipe."""
    kept = [vector for vector in vectors if not (vector.recipe and (quick or (vector.is_huge and not huge)))]
    if not kept:
        raise CannotRunError(f"No vector is left to run: {'leave out --quick' if quick else 'these need --huge'}.")
    return kept


def with_twins(chosen: list[Vector], suite: list[Vector]) -> list[Vector]:
    """A rejection counts only beside its valid twin, so a selection takes its twins along."""
    wanted = {vector.id for vector in chosen} | {vector.twin for vector in chosen}
    return [vector for vector in suite if vector.id in wanted]
