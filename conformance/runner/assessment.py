"""One whole run of one implementation."""

from __future__ import annotations

import sys
from collections.abc import Iterable

from conformance._generated.rules import RULES
from conformance.runner.grading import Standard, grade
from conformance.runner.port import Port
from conformance.runner.results import Extent, Outcome, Result, Verdict
from conformance.suite import Vector


def assess(port: Port, vectors: list[Vector], standard: Standard, extent: Extent) -> Verdict:
    impl = port.impl
    in_scope = [vector for vector in vectors if impl != "kaitai" or _grammar_decides(vector)]
    with port:
        answered = {result.vector.id: result for result in port.run(_with_progress(in_scope))}
    results = [answered.get(vector.id) or Result(vector, Outcome.SKIPPED) for vector in vectors]
    options = ["--impl", impl, *["--strict"] * standard.strict, *["--strict-errors"] * standard.strict_errors]
    verdict = Verdict(impl, options, port.claims, results, extent)
    if port.gave_up:
        verdict.problems.append(port.gave_up)
    grade(verdict, standard)
    return verdict


def _grammar_decides(vector: Vector) -> bool:
    """A bare parser of the grammar is not judged on the rules that are coded by hand."""
    can_be_refused = any("error" in answer for answer in vector.expectations.values())
    return not can_be_refused or vector.rule not in RULES or RULES[vector.rule].in_grammar


def _with_progress(vectors: list[Vector]) -> Iterable[Vector]:
    if not sys.stderr.isatty():
        return vectors
    from tqdm import tqdm

    return tqdm(vectors, unit=" vectors", leave=False)
