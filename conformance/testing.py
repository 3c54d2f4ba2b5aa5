"""Judges a port from its own pytest run, with one test for each vector."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import pytest

from conformance.runner.assessment import assess
from conformance.runner.causes.finding import causes_of
from conformance.runner.function_port import Answer, FunctionPort
from conformance.runner.grading import Standard
from conformance.runner.known_failures import KnownFailures
from conformance.runner.port import Port
from conformance.runner.reports.failure import describe_failure
from conformance.runner.reports.text import printable
from conformance.runner.results import Extent, Outcome, Result, Verdict
from conformance.suite import DEFAULT_TIMEOUT, CannotRunError, load_suite, of_scale


def vector_tests(
    port: Answer | str,
    *,
    known_failures: str | os.PathLike[str] | None = None,
    strict: bool = False,
    require: Iterable[str] = (),
    quick: bool = False,
) -> Callable[[str], None]:
    """A test function for pytest to collect, as in `test_hurray = vector_tests(answer)`.

    `port` is a function from a request to its reply, both without `seq`, or the command line of an adapter.
    The last test, `run`, fails on a stale known failure, and on a profile in `require` that is not earned.
    `quick` leaves out the large vectors, and so earns no profile.
    """
    suite = load_suite(with_large=True)
    vectors = of_scale(suite, quick=quick)

    def judge() -> Verdict:
        known = KnownFailures(Path(known_failures)) if known_failures else None
        ids = [vector.id for vector in suite]
        listed = known.matching(ids) if known else ()
        subject = Port(port, DEFAULT_TIMEOUT, listed) if isinstance(port, str) else FunctionPort(port)
        standard = Standard(strict, required_profiles=tuple(require))
        verdict = assess(subject, vectors, standard, Extent.QUICK if quick else Extent.WHOLE)
        if known:
            known.excuse(verdict, ids)
        verdict.causes = causes_of(verdict)
        return verdict

    # Twins and contested points tie vectors together, so all are judged at once.
    @cache
    def judged() -> tuple[Verdict, dict[str, Result]] | str:
        try:
            verdict = judge()
        except CannotRunError as error:
            # Returned, and so cached. Or each of thousands of tests would wait for the port to start.
            return printable(f"Cannot judge the port: {error}")
        return verdict, {result.vector.id: result for result in verdict.results}

    @pytest.mark.parametrize("vector_id", [*(vector.id for vector in vectors), "run"])
    def test(vector_id: str) -> None:
        if isinstance(found := judged(), str):
            pytest.fail(found, pytrace=False)
        verdict, results = found
        if (result := results.get(vector_id)) is None:
            if verdict.problems:
                pytest.fail("\n".join(verdict.problems), pytrace=False)
        elif result.outcome is Outcome.NOT_RUN:
            pytest.fail(printable(verdict.problems[0]), pytrace=False)
        elif result.is_unexpected:
            summaries = [cause.summary for cause in verdict.causes if any(own is result for own in cause.results)]
            pytest.fail("\n".join([*summaries, *describe_failure(result, verdict)[:-1]]), pytrace=False)
        elif result.is_failure:
            pytest.xfail(result.known_reason or f"The level is {result.vector.level}.")
        elif result.outcome is not Outcome.PASS:
            pytest.skip(result.detail or "Not claimed.")

    return test
