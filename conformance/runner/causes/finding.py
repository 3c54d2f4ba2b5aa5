"""The causes of a verdict's unexpected failures."""

from conformance.runner.causes.grouping import groups_of
from conformance.runner.causes.population import Population
from conformance.runner.causes.wording import summary_of
from conformance.runner.results import Cause, Outcome, Result, Verdict


def causes_of(verdict: Verdict) -> list[Cause]:
    """Largest first. Known failures, and misses that do not fail the run, speak neither for a trait nor against it."""
    failures = [result for result in verdict.unexpected if result.outcome is not Outcome.NOT_RUN]
    if not failures:
        return []
    passes = (result for result in verdict.results if result.outcome is Outcome.PASS)
    population = Population(failures, passes, {result.vector.id: result.vector for result in verdict.results})
    causes = []
    for group in groups_of(population):
        example = min(population.members(group.failing), key=_bulk)
        members = population.members(group.failing | group.strays)
        causes.append(Cause(summary_of(group, population), members, example))
    return causes


def _bulk(result: Result) -> tuple[bool, int]:
    """A contested vector has several answers, and so makes a poor example."""
    return bool(result.vector.point), result.vector.size
