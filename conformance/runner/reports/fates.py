"""What became of a vector in a graded run, in the words that the reports count by."""

from enum import StrEnum

from conformance.runner.results import Claims, Outcome, Result
from conformance.suite import Vector


class Fate(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    KNOWN = "known"
    MISSED = "missed"
    UNPROVEN = "unproven"
    SKIPPED = "skipped"
    NOT_RUN = "not run"


# A wrong answer or a breakdown, whether it fails the run or not.
FAILURES = (Fate.FAILED, Fate.KNOWN, Fate.MISSED)
_OF_OUTCOME = {
    Outcome.PASS: Fate.PASSED,
    Outcome.UNPROVEN: Fate.UNPROVEN,
    Outcome.SKIPPED: Fate.SKIPPED,
    Outcome.NOT_RUN: Fate.NOT_RUN,
}


def fate_of(result: Result) -> Fate:
    if result.outcome in _OF_OUTCOME:
        return _OF_OUTCOME[result.outcome]
    if result.is_unexpected:
        return Fate.FAILED
    return Fate.MISSED if result.known_reason is None else Fate.KNOWN


def reason_of(result: Result, claims: Claims) -> str:
    """Empty for a pass."""
    if result.outcome is Outcome.SKIPPED:
        return _why_skipped(result.vector, claims)
    return "The run ended before it had an answer." if result.outcome is Outcome.NOT_RUN else result.detail


def _why_skipped(vector: Vector, claims: Claims) -> str:
    if vector.profile not in claims.profiles:
        return f"The port does not claim the profile {vector.profile}."
    if lacking := claims.lacking(vector):
        return f"The port does not claim {', '.join(sorted(lacking))}."
    if vector.operation not in claims.operations:
        return f"The port does not offer the operation {vector.operation}."
    return "The port claims grammar_only, and the grammar alone does not decide this rule."
