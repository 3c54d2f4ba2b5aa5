"""The matrix and the failures as one page that needs no other file."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files

from conformance.runner.reports import causes, tallies
from conformance.runner.reports.failure import describe_failure, graded_heading
from conformance.runner.reports.text import one_line
from conformance.runner.results import Result, Verdict
from conformance.suite import LEVELS, Vector, manifest

_MAX_FAILURES_OF_A_RULE = 25


def _listed_failures(verdict: Verdict) -> Iterator[Result]:
    seen: Counter[str] = Counter()
    for result in sorted(tallies.failures(verdict), key=lambda result: not result.is_unexpected):
        seen[result.vector.topic] += 1
        if seen[result.vector.topic] <= _MAX_FAILURES_OF_A_RULE:
            yield result


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def report(verdicts: list[Verdict], suite: list[Vector]) -> str:
    # Imported late: most runs write no HTML.
    import jinja2

    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["one_line"] = one_line
    helpers = {
        "conclusion": tallies.conclusion,
        "notes": tallies.notes,
        "listed_failures": _listed_failures,
        "heading": graded_heading,
        "cause_heading": causes.heading,
        "example_of": causes.example_of,
        "describe_failure": describe_failure,
    }
    script = _source("page.js")
    return environment.from_string(_source("page.html.jinja"), helpers).render(
        verdicts=verdicts,
        vector_count=len(suite),
        upstream_commit=manifest()["upstream_commit"],
        tables=tallies.matrix(verdicts, suite, all_rules=True),
        failing_topics=tallies.failing_topics(verdicts),
        legend=tallies.legend(verdicts),
        levels=LEVELS,
        limit=_MAX_FAILURES_OF_A_RULE,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
