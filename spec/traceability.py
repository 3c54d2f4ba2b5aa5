"""The statements of the spec, each with the rules and vectors that test it or the reason why none does."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

from spec.generator.loader import read_document


class Statement(NamedTuple):
    file: str
    headings: list[str]
    text: str
    rules: list[str]
    vector_patterns: list[str]
    reason: str | None


@cache
def statements() -> list[Statement]:
    document = read_document(Path(__file__).with_name("statements.yaml"))
    return [
        Statement(
            file,
            headings.split(" | "),
            text,
            rules=[word for word in evidence.split() if "/" not in word and word not in document["reasons"]],
            vector_patterns=[word for word in evidence.split() if "/" in word],
            reason=document["reasons"].get(evidence),
        )
        for file, sections in document["files"].items()
        for headings, entries in sections.items()
        for text, evidence in entries.items()
    ]
