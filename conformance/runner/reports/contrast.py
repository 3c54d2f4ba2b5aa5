"""An expected answer beside the one that a port gave, with the part that differs set apart."""

import json
import re
from collections.abc import Iterable
from itertools import groupby, takewhile
from operator import itemgetter
from typing import NamedTuple

from conformance.runner.replies import REPLY_KINDS
from conformance.runner.reports import portable
from conformance.runner.reports.text import one_line
from conformance.runner.results import Result
from conformance.suite import Json

# Words differ as a whole, and numbers by the digit.
_TOKEN = re.compile(r"\b[A-Za-z_]{2,40}\b|.")
# Tokens to show around the first that differs.
_BEFORE, _AFTER = 32, 64


class Piece(NamedTuple):
    text: str
    differs: bool


Marked = list[Piece]


class Contrast(NamedTuple):
    # Empty if the whole answers are compared.
    place: str
    expected: Marked
    got: Marked


def contrasts_of(result: Result) -> list[Contrast]:
    """Where whole answers are compared on a contested point, there is one for each reading that it does not fit."""
    # Long values are cut short, perhaps before they differ.
    if result.sides and result.sides.expected != result.sides.got:
        place, expected, got = map(one_line, result.sides)
        return [Contrast(place, *marked(expected, got))]
    if "ok" in (result.reply or {}) and not _is_whole(result):
        return []
    got = _spelled(result.reply) if result.reply else f"no usable answer ({result.outcome})"
    return [
        Contrast(_place(name, answer, result), *marked(_spelled(answer), got))
        for name, answer in result.vector.expectations.items()
        if not (name and name in result.readings)
    ]


def _is_whole(result: Result) -> bool:
    """A large answer is not kept, and a file is no part of a reply. Either still differs from a refusal."""
    answers = result.vector.expectations.values()
    is_large = result.vector.recipe or _is_abridged(result.reply or {})
    return not any("out" in answer or ("ok" in answer and is_large) for answer in answers)


def _is_abridged(reply: Json) -> bool:
    return isinstance(reply.get("ok"), str) and reply["ok"].endswith(" characters)")


def _place(reading: str, answer: Json, result: Result) -> str:
    if reading:
        return f"Under the reading {reading}"
    is_written = result.vector.operation.endswith((".encode", ".write")) and "ok" in answer.keys() & (
        result.reply or {}
    )
    return "Against our bytes, which need not be the only right ones" if is_written else ""


def _spelled(answer: Json) -> str:
    """The answer of a large vector is not at hand."""
    kept = {kind: answer[kind] for kind in REPLY_KINDS if kind in answer}
    return '{"ok": ...}' if kept == {"ok": None} or _is_abridged(kept) else json.dumps(kept)


def marked(one: str, other: str) -> tuple[Marked, Marked]:
    """Marks what lies between their common start and their common end, and in texts of one shape only what differs."""
    first, second = (_TOKEN.findall(portable.text(text)) for text in (one, other))
    start = _common(first, second)
    if len(first) == len(second):
        differing = list(map(str.__ne__, first, second))
        return _window(first, differing, start), _window(second, differing, start)
    end = _common(reversed(first[start:]), reversed(second[start:]))
    expected, got = (
        _window(own, [start <= at < len(own) - end for at in range(len(own))], start) for own in (first, second)
    )
    return expected, got


def _common(first: Iterable[str], second: Iterable[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def _window(tokens: list[str], differing: list[bool], start: int) -> Marked:
    shown = slice(max(start - _BEFORE, 0), start + _AFTER)
    runs = groupby(zip(tokens[shown], differing[shown], strict=True), key=itemgetter(1))
    pieces = [Piece("".join(token for token, _ in run), differs) for differs, run in runs]
    gap = [Piece("...", differs=False)]
    return [*(gap if shown.start else []), *pieces, *(gap if shown.stop < len(tokens) else [])]
