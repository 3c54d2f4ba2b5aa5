"""The matrix as Markdown, for a pull request or the summary of a CI job."""

import re

from conformance.runner.reports import causes, links, portable, tallies
from conformance.runner.reports.failure import describe_failure, heading
from conformance.runner.reports.text import one_line
from conformance.runner.results import Result, Verdict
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
    return escaped(one_line(portable.text(text), _LONGEST))


def table(rows: list[list[str]]) -> list[str]:
    """The cells are Markdown already."""
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return [header, "|" + "---|" * len(rows[0]), *body, ""]


def _linked(text: str, site: str | None) -> str:
    """A link if the text is the id of a rule."""
    address = links.on_site(text, site)
    return f"[{_text(text)}]({address})" if address else _text(text)


def _account(lines: list[str], result: Result, site: str | None) -> list[str]:
    # Nothing can close an indented code block from within. Nor can it hold a link, so that follows.
    block, rule = [*(f"    {line}" for line in lines), ""], links.rule_of(result)
    return [*block, f"See the rule {_linked(rule, site)}.", ""] if rule and site else block


def _causes(verdict: Verdict, site: str | None) -> list[str]:
    lines = []
    for number, cause in enumerate(verdict.causes, 1):
        lines += [_text(causes.heading(number, verdict)), ""]
        if number <= _MAX_CAUSES:
            lines += _account(causes.example_of(cause, verdict, is_brief=True, is_portable=True), cause.example, site)
    return lines


def report(verdicts: list[Verdict], suite: list[Vector], site: str | None = None) -> str:
    lines = ["# Hurray conformance", ""]
    for verdict in verdicts:
        lines += [f"## {_text(verdict.name)}", "", *_causes(verdict, site)]
        lines += [
            *(f"- {_text(n)}" for n in (tallies.conclusion(verdict), *verdict.problems, *tallies.notes(verdict))),
            "",
        ]
    for title, rows in tallies.matrix(verdicts, suite).items():
        cells = [[_linked(first.text, site), *(_text(cell.text) for cell in rest)] for first, *rest in rows]
        lines += [f"## {title}", "", *table(cells)]
        if title == "Profiles":
            lines += [*map(_text, tallies.legend(verdicts)), ""]
    for verdict in verdicts:
        if failures := [result for result in tallies.failures(verdict) if result.is_unexpected]:
            shown = failures[:_MAX_FAILURES]
            lines += [f"## Failures of {_text(verdict.name)}", "", f"{len(shown)} of {len(failures)}:", ""]
            for result in shown:
                lines += _account([heading(result), *describe_failure(result, verdict, is_portable=True)], result, site)
    return "\n".join(lines)
