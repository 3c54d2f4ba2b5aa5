"""Judges a port from its own pytest run, with one test for each vector."""

from __future__ import annotations

import json
import os
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

import pytest

from conformance.runner.assessment import assess
from conformance.runner.grading import Standard
from conformance.runner.judging import judge
from conformance.runner.known_failures import KnownFailures
from conformance.runner.port import PROTOCOL, Port
from conformance.runner.process import REPLY_KINDS
from conformance.runner.reports.failure import describe_failure
from conformance.runner.results import Outcome, Result, Verdict
from conformance.suite import DEFAULT_TIMEOUT, Json, Vector, load_suite

Answer = Callable[[Json], Json]


class _Function(Port):
    """A port in this process, where a debugger and a coverage tool can see it."""

    def __init__(self, answer: Answer) -> None:
        super().__init__("ADAPTER", DEFAULT_TIMEOUT)
        self._answer = answer

    def _start(self) -> Json:
        return self._answer({"op": "hello", "protocol": PROTOCOL})

    def _ask(self, vector: Vector) -> Json:
        try:
            reply = json.loads(json.dumps(self._answer(json.loads(json.dumps(vector.request)))))
        except Exception:
            return {"bug": traceback.format_exc()}
        is_reply = isinstance(reply, dict) and len(reply.keys() & set(REPLY_KINDS)) == 1
        return reply if is_reply else {"bug": f"not a reply: {reply!r}"}

    def run(self, vectors: Iterable[Vector]) -> Iterator[Result]:
        return (judge(v, self._ask(v)) if self.claims.offer(v) else Result(v, Outcome.SKIPPED) for v in vectors)


def vector_tests(
    port: Answer | str,
    *,
    known_failures: str | os.PathLike[str] | None = None,
    strict: bool = False,
    require: Iterable[str] = (),
) -> Callable[[str], None]:
    """A test function for pytest to collect, as in `test_hurray = vector_tests(answer)`.

    `port` is a function from a request to its reply, both without `seq`, or the command line of an adapter.
    The last test, `run`, fails on a stale known failure, and on a profile in `require` that is not earned.
    """
    suite = load_suite()
    ids = [vector.id for vector in suite]

    # Twins and contested points tie vectors together, so all are judged at once.
    @cache
    def judged() -> tuple[Verdict, dict[str, Result]]:
        subject = Port(port, DEFAULT_TIMEOUT) if isinstance(port, str) else _Function(port)
        verdict = assess(subject, suite, Standard(strict, required_profiles=tuple(require)), is_whole_suite=True)
        if known_failures:
            KnownFailures(Path(known_failures)).excuse(verdict, ids)
        return verdict, {result.vector.id: result for result in verdict.results}

    @pytest.mark.parametrize("vector_id", [*ids, "run"])
    def test(vector_id: str) -> None:
        verdict, results = judged()
        if (result := results.get(vector_id)) is None:
            if verdict.problems:
                pytest.fail("\n".join(verdict.problems), pytrace=False)
        elif result.is_unexpected:
            pytest.fail("\n".join(describe_failure(result, verdict)[:-1]), pytrace=False)
        elif result.is_failure:
            pytest.xfail(result.known_reason or f"The level is {result.vector.level}.")
        elif result.outcome is not Outcome.PASS:
            pytest.skip(result.detail or "Not claimed.")

    return test
