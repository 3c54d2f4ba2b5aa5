"""A run as one page that needs no other file."""

import base64
import hashlib
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from conformance._generated.rules import RULES
from conformance.runner.reports import links, page_data, tallies, templating
from conformance.runner.reports.contrast import contrasts_of
from conformance.runner.reports.failure import failure_sections
from conformance.runner.reports.fates import Fate
from conformance.runner.reports.terms import TERMS
from conformance.runner.reports.text import one_line
from conformance.runner.results import Result, Verdict
from conformance.suite import LEVELS, Vector

# The order of an account: what went wrong, what it rests on, and how to see it again. The rest is folded away.
_LEADING = ("Problem", "Known", "Case", "Point", "Ruling", "Spec", "Erratum", "Output", "Rerun")


class Topic(NamedTuple):
    """A rule, or what else vectors are grouped by, with a cell for each level and port."""

    name: str
    levels: dict[str, list[tallies.Cell]]


def report(verdicts: list[Verdict], suite: list[Vector], site: str | None = None) -> str:
    environment = templating.environment()
    account = environment.get_template("account.html.jinja", globals={"site": site})

    def account_of(result: Result, verdict: Verdict) -> str:
        sections = dict(failure_sections(result, verdict, is_portable=True))
        leading = [(label, sections.pop(label)) for label in _LEADING if label in sections]
        # The page says more of the rule than these do.
        folded = [(label, lines) for label, lines in sections.items() if label not in ("Rule", "See")]
        rule, contrasts = RULES.get(links.rule_of(result) or ""), contrasts_of(result)
        return account.render(vector=result.vector, rule=rule, contrasts=contrasts, leading=leading, folded=folded)

    script = files(__package__).joinpath("templates/run.js").read_text(encoding="utf-8")
    return environment.get_template("run.html.jinja").render(
        verdicts=verdicts,
        names=_names(verdicts),
        suite_size=len(suite),
        topics=list(_topics(verdicts)),
        profiles=tallies.profile_matrix(verdicts, suite)[1:],
        readings=tallies.reading_matrix(verdicts)[1:],
        outcome_of=_outcome,
        notes_of=tallies.notes,
        account_of=account_of,
        data=page_data.data_of(verdicts, account_of),
        rules=RULES,
        levels=LEVELS,
        fates=list(Fate),
        terms=TERMS,
        site=site,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _names(verdicts: list[Verdict]) -> list[str]:
    """Ports of one name get the number of their --impl."""
    names = [one_line(templating.plain(verdict.name)) or "port" for verdict in verdicts]
    return [f"{name} ({number})" if names.count(name) > 1 else name for number, name in enumerate(names, 1)]


def _outcome(verdict: Verdict) -> tallies.Cell:
    """Counts in the short words of the filters, which the page explains."""
    return tallies.outcome_cell(verdict)._replace(counts=tallies.counts_of(verdict.results))


def _topics(verdicts: list[Verdict]) -> Iterator[Topic]:
    groups = [tallies.by_topic(verdict) for verdict in verdicts]
    # A failure also links to a rule that a writer broke, of which the run may have no vector.
    linked = {rule for verdict in verdicts for result in verdict.results if (rule := links.rule_of(result))}
    for name in sorted(linked | {name for name, _ in groups[0]}):
        levels = {level: [group[name, level] for group in groups] for level in LEVELS if (name, level) in groups[0]}
        yield Topic(one_line(name), {level: list(map(_cell, ports)) for level, ports in levels.items()})


def _cell(results: list[Result]) -> tallies.Cell:
    return tallies.Cell("", tallies.tone_of(results), tallies.counts_of(results))
