"""The matrix and the failures as one page that needs no other file."""

from __future__ import annotations

import base64
import hashlib
from collections import Counter
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from string import Template

from conformance.runner.reports import tallies
from conformance.runner.reports.failure import describe_failure, heading
from conformance.runner.reports.text import one_line
from conformance.runner.results import Verdict
from conformance.suite import LEVELS, Vector, manifest

_MAX_FAILURES_OF_A_RULE = 25


def _text(text: object) -> str:
    return escape(one_line(text))


def _cell(text: str) -> str:
    is_bad = any(word in text for word in ("fail", "crash", "bug", "timeout", "bad_reply", "not earned", "no one"))
    tone = "bad" if is_bad else "good" if text == "pass" or text.endswith("earned") else "plain"
    return f'<td class="{tone}">{_text(text)}</td>'


def _table(title: str, rows: tallies.Rows, failing: set[tuple[str, str]]) -> str:
    def row(cells: list[str]) -> str:
        marks = ""
        if title == "Rules":
            marks = f' data-level="{_text(cells[1])}" data-failing="{(cells[0], cells[1]) in failing:d}"'
        return f'<tr{marks}><th scope="row">{_text(cells[0])}</th>{"".join(map(_cell, cells[1:]))}</tr>'

    header, body = "".join(f"<th>{_text(cell)}</th>" for cell in rows[0]), "\n".join(map(row, rows[1:]))
    return (
        f'<h2>{title}</h2><div class="wide"><table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table></div>'
    )


def _summary(verdict: Verdict) -> str:
    items = "".join(f"<li>{_text(note)}</li>" for note in (*verdict.problems, *tallies.notes(verdict)))
    conclusion = f'<p class="{"good" if verdict.is_as_expected else "bad"}">{_text(tallies.conclusion(verdict))}</p>'
    return f"<section><h2>{_text(verdict.name)}</h2>{conclusion}<ul>{items}</ul></section>"


def _failures(verdicts: list[Verdict]) -> Iterator[str]:
    for position, verdict in enumerate(verdicts):
        seen: Counter[str] = Counter()
        for result in sorted(tallies.failures(verdict), key=lambda result: not result.is_unexpected):
            seen[result.vector.topic] += 1
            if seen[result.vector.topic] <= _MAX_FAILURES_OF_A_RULE:
                marks = f'data-port="{position}" data-level="{result.vector.level}"'
                marks += f' data-unexpected="{result.is_unexpected:d}"'
                title = f"{verdict.name}: {heading(result)}{', known' * (result.known_reason is not None)}"
                account = escape("\n".join(describe_failure(result, verdict)))
                yield f"<details {marks}><summary>{_text(title)}</summary><pre>{account}</pre></details>"


def report(verdicts: list[Verdict], suite: list[Vector]) -> str:
    page, script = (files(__package__).joinpath(name).read_text(encoding="utf-8") for name in ("page.html", "page.js"))
    failing = tallies.failing_topics(verdicts)
    tables = {t: _table(t, rows, failing) for t, rows in tallies.matrix(verdicts, suite, all_rules=True).items()}
    return Template(page).substitute(
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        about=f"{len(suite)} vectors, for upstream commit {manifest()['upstream_commit'][:7]}.",
        summaries="\n".join(map(_summary, verdicts)),
        profiles=tables["Profiles"],
        rules=tables["Rules"],
        readings=tables.get("Readings", ""),
        ports="".join(f'<option value="{n}">{_text(verdict.name)}</option>' for n, verdict in enumerate(verdicts)),
        levels="".join(f"<option>{level}</option>" for level in LEVELS),
        limit=_MAX_FAILURES_OF_A_RULE,
        failures="\n".join(_failures(verdicts)),
    )
