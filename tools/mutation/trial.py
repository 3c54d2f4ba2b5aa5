"""Puts one mutant before the runner's judge, in a process of its own."""

import importlib
import json
import multiprocessing
import os
import resource
import signal
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

from conformance.runner.grading import Standard, grade
from conformance.runner.judging import judge
from conformance.runner.results import Claims, Extent, Outcome, Result, Verdict
from conformance.suite import Vector, manifest
from tools.mutation.mutant import Mutant
from tools.mutation.reach import Reach

_MEMORY = 4 << 30
_SECONDS_FOR_A_REQUEST = 10


class Finding(NamedTuple):
    """`how` is the level of a wrong answer, "breakdown", "reading" for another permitted one, or "" for nothing."""

    how: str
    # The vector or the contested point that shows it.
    witness: str = ""


TOO_SLOW = Finding("breakdown", "no answer in time")


def spread_out(suite: list[Vector]) -> list[Vector]:
    """One vector of each topic before a second of any, so that a broad fault shows early."""
    topics = defaultdict(list)
    for vector in suite:
        topics[vector.topic, vector.operation].append(vector)
    return [vector for rank in zip_longest(*topics.values()) for vector in rank if vector]


def _find(mutant: Mutant, suite: list[Vector]) -> Finding:
    answer = importlib.import_module("hurray_ref.adapter").answer
    results: list[Result] = []
    structure = mutant.target.partition(".")[0]
    if mutant.level:
        suite = [vector for vector in suite if vector.level == mutant.level]
    if mutant.target:
        suite = sorted(suite, key=lambda v: (v.rule != mutant.target, not (v.rule or "").startswith(structure)))
    for vector in suite:
        signal.alarm(_SECONDS_FOR_A_REQUEST)
        reply = json.loads(json.dumps(answer(vector.request)))
        result = judge(vector, {"error": reply["bug"]} if mutant.is_guarded and "bug" in reply else reply)
        # A wrong answer says more than a breakdown, which a slip in the mutant itself could cause.
        if result.outcome is Outcome.FAIL and vector.level != "advisory":
            return Finding(vector.level, vector.id)
        results.append(result)
    verdict = Verdict("", [], Claims("", "", [], [], []), results, Extent.WHOLE)
    grade(verdict, Standard(strict=True))
    for result in sorted(results, key=lambda result: result.outcome is not Outcome.FAIL):
        if result.is_failure:
            return Finding(result.vector.level if result.outcome is Outcome.FAIL else "breakdown", result.vector.id)
    others = (
        point for point, fitting in verdict.readings.items() if manifest()["points"][point]["ruling"] not in fitting
    )
    return next((Finding("reading", point) for point in others), Finding(""))


def _try(mutant: Mutant, reach: Reach, parent: Connection) -> None:
    mutant.install()
    parent.send(Finding("breakdown", "the process died"))
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    warnings.simplefilter("ignore")
    parent.send(_find(mutant, reach.vectors(mutant.line)))


def try_all(mutants: Sequence[Mutant], suite: list[Vector]) -> Iterator[tuple[Mutant, Finding]]:
    """In the order in which they finish. A mutant that cannot be installed is our fault, and raises."""
    reach = Reach(suite, {mutant.line for mutant in mutants if mutant.line})
    waiting, running = list(reversed(mutants)), dict[Any, tuple[Mutant, Any, Connection, Connection]]()
    while waiting or running:
        while waiting and len(running) < (os.cpu_count() or 1):
            mutant, (ours, theirs) = waiting.pop(), multiprocessing.Pipe(duplex=False)
            process = multiprocessing.get_context("fork").Process(target=_try, args=(mutant, reach, theirs))
            process.start()
            running[process.sentinel] = mutant, process, ours, theirs
        for sentinel in wait(list(running)):
            mutant, process, ours, _ = running.pop(sentinel)
            process.join()
            if process.exitcode > 0:
                raise RuntimeError(f"Could not try {mutant.id}.")
            while ours.poll():
                finding = ours.recv()
            yield mutant, TOO_SLOW if process.exitcode == -signal.SIGALRM else finding
