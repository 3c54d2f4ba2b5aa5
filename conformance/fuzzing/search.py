"""Searches for disagreements, and shrinks one of each rule."""

from __future__ import annotations

import hashlib
import json
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random

import hypothesis
from hypothesis.errors import Flaky, HypothesisWarning, NoSuchExample, Unsatisfiable

from conformance._generated.rules import RULES
from conformance.fuzzing import unsettled
from conformance.fuzzing.inputs import PROFILES, Input, inputs
from conformance.runner import interruption
from conformance.runner.port import Port
from conformance.runner.results import BREAKDOWNS, Outcome, Result
from conformance.suite import CannotRunError, Vector, load_suite

_ROUND = hypothesis.settings(max_examples=60, database=None, deadline=None, verbosity=hypothesis.Verbosity.quiet)
# Calls for shrinking one finding. A count and not a time, so that a seed always gives the same findings.
_SHRINKING_CALLS = 250
# On a busy machine a short search would try next to nothing. So it runs over, by at most so long, to try so many.
_LEAST_INPUTS, _MOST_OVERTIME = 100, 20.0


@dataclass(frozen=True)
class Finding:
    result: Result
    twin: Vector | None = None

    @property
    def group(self) -> tuple[str, str]:
        """A rule, or an operation for valid input, and how the port went wrong."""
        vector = self.result.vector
        return vector.rule or vector.operation, self.result.outcome


class _StopError(BaseException):
    """Not an `Exception`, which Hypothesis would take for a failure to shrink."""


def _named(vector: Vector) -> Vector:
    digest = hashlib.sha256(json.dumps(vector.request).encode()).hexdigest()[:12]
    return replace(vector, id=f"fuzz/{vector.operation.replace('.', '-')}/{digest}")


class Search:
    def __init__(self, port: Port, reference: Port) -> None:
        self.port, self.reference = port, reference
        self.findings: dict[tuple[str, str], Finding] = {}
        self.counts: Counter[str] = Counter()
        # The suite grades some cases of a rule more mildly than the rule. We cannot tell which case we have met.
        self._mild_rules = {vector.rule for vector in load_suite() if vector.level == "strict"}
        claims = port.claims
        self.operations = [op for op in claims.operations if op in PROFILES and PROFILES[op] <= set(claims.profiles)]
        if not self.operations:
            raise CannotRunError("The port claims nothing that can be fuzzed.")

    def run(self, seed: int, seconds: float) -> Iterator[None]:
        """Yields after each round, until the time is up or the port is beyond use."""
        random, deadline = Random(seed), time.monotonic() + seconds

        def is_over() -> bool:
            overtime = _MOST_OVERTIME if self.counts.total() < _LEAST_INPUTS and not self.findings else 0
            return time.monotonic() > deadline + overtime or bool(self.port.gave_up)

        for operation in cycle(self.operations):
            interruption.check()
            if is_over():
                return
            self._round(operation, Random(random.getrandbits(64)), is_over)
            yield

    def _round(self, operation: str, random: Random, is_over: Callable[[], bool]) -> None:
        known, target, calls = set(self.findings), None, 0

        def is_new_disagreement(given: Input) -> bool:
            nonlocal target, calls
            calls += target is not None
            if is_over() or calls > _SHRINKING_CALLS:
                raise _StopError
            finding = self._disagreement(given)
            if finding is None or finding.group in known or finding.group != (target := target or finding.group):
                return False
            candidates = (finding, self.findings.get(finding.group, finding))
            self.findings[finding.group] = min(candidates, key=lambda found: len(str(found.result.vector.request)))
            return True

        quietly = warnings.catch_warnings(action="ignore", category=HypothesisWarning)
        with quietly, suppress(NoSuchExample, Unsatisfiable, Flaky, _StopError):
            hypothesis.find(inputs(operation, self.port.claims), is_new_disagreement, settings=_ROUND, random=random)

    def _disagreement(self, given: Input) -> Finding | None:
        valid = _named(given.valid)
        (own,) = self.reference.run([valid])
        if own.outcome is not Outcome.PASS:
            raise CannotRunError(f"The reference and the oracle disagree, which is our fault: {valid.as_line()}")
        if finding := self._put(valid, None):
            return finding
        if given.changed is None or given.changed.request == valid.request:
            return None
        (own,) = self.reference.run([given.changed])
        reply, changed = own.reply or {}, _named(given.changed)
        if "ok" in reply:
            return self._put(replace(changed, expect={"ok": reply["ok"]}), None)
        if (rule := RULES.get(reply.get("rule") or "")) is None:
            self.counts["beyond the reference's limits"] += 1
            return None
        # The reader of a stream or file may leave the contents of buffers to whoever uses them.
        is_mild = rule.id in self._mild_rules or (rule.error == "invalid_data" and changed.operation.endswith(".read"))
        level = "strict" if is_mild and rule.level == "must" else rule.level
        doc = f"{changed.doc} It differs from its twin at {(changed.mark or {})['field']}."
        refusal = replace(changed, expect={"error": rule.error}, rule=rule.id, level=level, twin=valid.id, doc=doc)
        return self._put(refusal, valid)

    def _put(self, vector: Vector, twin: Vector | None) -> Finding | None:
        structures = unsettled.structures(vector)
        vector = vector.needing(need for fields in structures for need in unsettled.needs(fields))
        (result,) = self.port.run([vector])
        if result.outcome in (Outcome.SKIPPED, Outcome.NOT_RUN):
            return None
        self.counts["refusals" if twin else "valid inputs"] += 1
        if not result.is_failure:
            return None
        in_doubt = vector.level == "contested" or any(unsettled.doubts(vector, fields) for fields in structures)
        if in_doubt and result.outcome not in BREAKDOWNS:
            self.counts["disagreements that the spec leaves open"] += 1
            return None
        # A breakdown fails at every level. Saved as advisory, its vector claims no more than that.
        return Finding(replace(result, vector=replace(vector, level="advisory" if in_doubt else vector.level)), twin)
