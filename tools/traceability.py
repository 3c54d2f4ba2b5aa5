"""The statements of the spec, each with the rules and vectors that test it or the reason why none does."""

from functools import cache
from typing import Any, NamedTuple

from tools.generate import ROOT
from tools.generator.loader import read_document


class Statement(NamedTuple):
    file: str
    headings: list[str]
    text: str
    # One of `kinds()`. The tests hold it against the levels of the vectors.
    kind: str
    rules: list[str]
    vector_patterns: list[str]
    reason: str | None


@cache
def _document() -> dict[str, Any]:
    return read_document(ROOT / "spec/statements.yaml")


def kinds() -> dict[str, str]:
    """What becomes of a port that breaks a statement of each kind, from the strongest kind to the weakest."""
    return dict(_document()["kinds"])


def _statement(file: str, headings: str, text: str, evidence: str) -> Statement:
    if reason := _document()["reasons"].get(evidence):
        return Statement(file, headings.split(" | "), text, "untested", [], [], reason)
    words = evidence.split()
    kind = words.pop(0) if words[0] in kinds() else "tested"
    rules, patterns = [word for word in words if "/" not in word], [word for word in words if "/" in word]
    return Statement(file, headings.split(" | "), text, kind, rules, patterns, None)


@cache
def statements() -> list[Statement]:
    return [
        _statement(file, headings, text, evidence)
        for file, sections in _document()["files"].items()
        for headings, entries in sections.items()
        for text, evidence in entries.items()
    ]
