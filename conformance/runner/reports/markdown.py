"""The matrix as Markdown, for a pull request or the summary of a CI job."""

import re

from conformance.runner.reports import causes, tallies
from conformance.runner.reports.failure import describe_failure, heading
from conformance.runner.reports.text import one_line
from conformance.runner.results import Verdict
from conformance.suite import Vector

_MAX_FAILURES, _MAX_CAUSES, _LONGEST = 20, 20, 1000
# An underscore inside a word means nothing. The colon, the `@` and `www.` would make links.
_MARKUP = re.compile(
    r"[\\`*\[\]<>&|#!~@$]|:(?! )|(?<=www)\.|(?<![^\W_])_|_(?![^\W_])"
    r"|^[-+=\s]|(?<=\d)[.)](?= )",
    re.IGNORECASE,
)


def escaped(text: str) -> str:
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", text)


def _text(text: str) -> str:
    return escaped(one_line(text, _LONGEST))


def table(rows: list[list[str]]) -> list[str]:
    """The cells are Markdown already."""
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return [header, "|" + "---|" * len(rows[0]), *body, ""]


def _causes(verdict: Verdict) -> list[str]:
    lines = []
    for number, cause in enumerate(verdict.causes, 1):
        lines += [_text(causes.heading(number, verdict)), ""]
        if number <= _MAX_CAUSES:
            lines += [*(f"    {line}" for line in causes.example_of(cause, verdict, is_brief=True)), ""]
    return lines


def report(verdicts: list[Verdict], suite: list[Vector]) -> str:
    lines = ["# Hurray conformance", ""]
    for verdict in verdicts:
        lines += [f"## {_text(verdict.name)}", "", *_causes(verdict)]
        lines += [
            *(f"- {_text(n)}" for n in (tallies.conclusion(verdict), *verdict.problems, *tallies.notes(verdict))),
            "",
        ]
    for title, rows in tallies.matrix(verdicts, suite).items():
        lines += [f"## {title}", "", *table([[_text(cell.text) for cell in row] for row in rows])]
        if title == "Profiles":
            lines += [*map(_text, tallies.legend(verdicts)), ""]
    for verdict in verdicts:
        if failures := [result for result in tallies.failures(verdict) if result.is_unexpected]:
            shown = failures[:_MAX_FAILURES]
            lines += [f"## Failures of {_text(verdict.name)}", "", f"{len(shown)} of {len(failures)}:", ""]
            # Nothing can close an indented code block from within.
            lines += [f"    {line}" for r in shown for line in (heading(r), *describe_failure(r, verdict), "")]
    return "\n".join(lines)
