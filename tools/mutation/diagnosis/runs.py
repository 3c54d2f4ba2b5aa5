"""The results of faulty ports. Only the vectors that can reach a fault are sent, as the others pass."""

import importlib
import json
import multiprocessing
import resource
import signal
import warnings
from base64 import b64decode
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import cache

from conformance.runner.function_port import FunctionPort
from conformance.runner.grading import Standard, grade
from conformance.runner.judging import judge
from conformance.runner.results import Claims, Extent, Outcome, Result, Verdict
from conformance.suite import Json, Vector, load_suite, manifest, of_scale
from hurray_ref.adapter import answer
from tools.mutation.mutant import Mutant
from tools.mutation.reach import Reach
from tools.mutation.wrappers.wrapper import Wrapper

_MEMORY = 4 << 30
_SECONDS_FOR_A_MUTANT = 60
# A fork finds its work here, as a mutant cannot be pickled.
_work: list[tuple[Mutant, list[Vector]]] = []


def _ruled(vector: Vector) -> Json:
    return vector.expectations[manifest()["points"][vector.point]["ruling"] if vector.point else ""]


@cache
def _right_results() -> dict[str, Result]:
    return {
        vector.id: judge(vector, _ruled(vector)) if vector.point else Result(vector, Outcome.PASS, reply=_ruled(vector))
        for vector in of_scale(load_suite(with_large=True))
    }


def verdict_of(changed: list[Result], *, quick: bool) -> Verdict:
    """Of a run with `--strict`, in which all other answers are right."""
    by_id = _right_results() | {result.vector.id: result for result in changed}
    results = [replace(result) for result in by_id.values() if not (quick and result.vector.recipe)]
    claims = Claims("", "", [], [], [])
    verdict = Verdict("", [], claims, results, Extent.QUICK if quick else Extent.WHOLE)
    grade(verdict, Standard(strict=True))
    return verdict


def _answer_as_mutant() -> list[Result]:
    mutant, vectors = _work[-1]
    mutant.install()
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    signal.alarm(_SECONDS_FOR_A_MUTANT)
    warnings.simplefilter("ignore")
    faulty, results = importlib.import_module("hurray_ref.adapter").answer, []
    for vector in vectors:
        reply = json.loads(json.dumps(faulty(vector.request)))
        results.append(judge(vector, {"error": "internal"} if mutant.is_guarded and "bug" in reply else reply))
    return [result for result in results if result.is_failure or result.vector.point]


def of_mutants(mutants: list[Mutant]) -> Iterator[list[Result] | None]:
    """On the small vectors, on which they are caught. None stands for a mutant that hangs or kills its process."""
    reach = Reach(load_suite(), {mutant.line for mutant in mutants if mutant.line})
    for mutant in mutants:
        _work[:] = [(mutant, reach.vectors(mutant.line))]
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
            try:
                yield pool.submit(_answer_as_mutant).result()
            except BrokenProcessPool:
                yield None


def _is_touched(wrapper: Wrapper, vector: Vector) -> bool:
    descriptor = {"hex": b64decode(vector.recipe["tensor"]).hex()} if "tensor" in vector.recipe else {}
    return wrapper.touches(vector.request | descriptor)


def of_wrapper(wrapper: Wrapper) -> list[Result]:
    vectors = [vector for vector in of_scale(load_suite(with_large=True)) if _is_touched(wrapper, vector)]
    with FunctionPort(wrapper.around(answer)) as port:
        return [result for result in port.run(vectors) if result.is_failure or result.vector.point]
