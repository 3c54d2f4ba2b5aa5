"""Searches for disagreements, and shrinks one of each cause."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from conformance.fuzzing.changes import Change
from conformance.fuzzing.containers import MOST_TENSORS
from conformance.fuzzing.expecting import LARGEST_ANSWERED, expected, reviewed
from conformance.fuzzing.findings import Finding
from conformance.fuzzing.inputs import Input, input_of, operations_of
from conformance.fuzzing.known import Known
from conformance.fuzzing.plans import Plan, UnfitError
from conformance.fuzzing.schedule import Case, cases
from conformance.fuzzing.shrinking import Shrinker
from conformance.runner import interruption
from conformance.runner.port import Port
from conformance.runner.results import BREAKDOWNS, Outcome, Result
from conformance.suite import CannotRunError, Json, Vector

# Calls for shrinking one finding. A count and not a time, so that a seed always gives the same findings.
_SHRINKING_CALLS = 400
# On a busy machine a short search would try next to nothing. So it runs over, by at most so long, to try so many.
# A finding may take the same overtime to shrink.
_LEAST_INPUTS, _MOST_OVERTIME = 100, 20.0
# More new findings than this in one operation tend to be one fault, seen from all sides.
_FINDINGS_OF_A_GROUP = 4
_CASES_IN_A_ROUND = 16
# The characters of the largest file that we ask a port to write.
_LARGEST_WRITTEN = 1 << 26

# Gives the reference's replies to many requests.
Batched = Callable[[list[Json]], list[Json]]
# By the id of a vector: its valid input, and the change to that.
_Asked = dict[str, tuple[Input, Change | None]]


class _StopError(BaseException):
    """Not an `Exception`, which Hypothesis would take for a failure to shrink."""


class Search:
    def __init__(self, port: Port, reference: Port, batched: Batched, known: Known) -> None:
        self.port, self.reference, self._batched, self.known = port, reference, batched, known
        self.counts: Counter[str] = Counter()
        self._findings: list[Finding] = []
        self._unshrunk: list[Finding] = []
        self.excused: list[Finding] = []
        # Each breakdown costs a restart, so the search leaves a rule alone once it has one.
        self._breaking_rules: set[str] = set()
        self._serials = count()
        self._deadline = 0.0
        if not operations_of(port.claims):
            raise CannotRunError("The port claims nothing that can be fuzzed.")

    @property
    def findings(self) -> list[Finding]:
        """The new ones. A search that was cut short may not have shrunk the last."""
        return [*self._findings, *(own for own in self._unshrunk[:1] if not self.known.entry_for(own))]

    def run(self, seed: int, seconds: float) -> Iterator[None]:
        """Yields after each round, until the time is up or the port is beyond use."""
        self._deadline = time.monotonic() + seconds
        coming = cases(seed, self.port.claims, self._most_written())
        while not self._is_over():
            for finding in self._failures(self._round(coming), is_search=True):
                if self._is_news(finding, self._unshrunk):
                    self._unshrunk.append(finding)
            while self._unshrunk:
                self._settle()
            yield

    def _is_over(self) -> bool:
        interruption.check()
        overtime = _MOST_OVERTIME if self.counts.total() < _LEAST_INPUTS and not self._findings else 0
        return time.monotonic() > self._deadline + overtime or bool(self.port.gave_up)

    def _round(self, coming: Iterator[Case | None]) -> Iterator[Case]:
        for _ in range(_CASES_IN_A_ROUND):
            if self._unshrunk or self._is_over():
                return
            if case := next(coming):
                yield case

    def _most_written(self) -> int:
        """A writer may pad each tensor to 2 MiB. Its file of one tensor shows how many we can ask for."""
        if "file.write" not in operations_of(self.port.claims):
            return 0
        (result,) = self.port.run([input_of(Plan({}, 0), "file.write", self.port.claims).valid])
        written = (result.reply or {}).get("ok")
        return min(_LARGEST_WRITTEN // len(written), MOST_TENSORS) if isinstance(written, str) and written else 0

    def _failures(self, batch: Iterable[Case], *, is_search: bool) -> Iterator[Finding]:
        """While the port works on one input, we make the next. What is asked for shrinking is not counted."""
        asked: _Asked = {}
        counts = self.counts if is_search else Counter[str]()
        # The results for changes follow that for their valid input, and say nothing if it has failed.
        failed: Input | None = None
        for result in self.port.run(own for case in batch for own in self._vectors(case, asked, is_search=is_search)):
            given, change = asked.pop(result.vector.id)
            if result.outcome in (Outcome.SKIPPED, Outcome.NOT_RUN):
                continue
            counts["refusals" if result.vector.rule else "valid inputs"] += 1
            if not result.is_failure or given is failed:
                continue
            if change is None:
                failed = given
                yield Finding(given, None, result)
            elif not is_search or self._is_news(Finding(given, change, result), self._unshrunk):
                result, is_open = reviewed(result, self.port.claims)
                if result.is_failure and is_open:
                    counts["disagreements that the spec leaves open"] += 1
                elif result.is_failure:
                    yield Finding(given, change, result)

    def _vectors(self, case: Case, asked: _Asked, *, is_search: bool) -> Iterator[Vector]:
        def numbered(vector: Vector, change: Change | None) -> Vector:
            interruption.check()
            asked[id_ := f"fuzz/input/{next(self._serials)}"] = case.given, change
            return replace(vector, id=id_)

        yield numbered(case.given.valid, None)
        changed = {change: own for change in case.changes if (own := change.made_in(case.given))}
        for (change, own), reply in zip(changed.items(), self._replies(list(changed.values())), strict=True):
            if (vector := expected(own, reply)) and not (is_search and vector.rule in self._breaking_rules):
                yield numbered(vector, change)

    def _replies(self, vectors: list[Vector]) -> list[Json]:
        """The reference's. Only a port can be given files."""
        interruption.check()
        if any("path" in vector.request or vector.size > LARGEST_ANSWERED for vector in vectors):
            return [result.reply or {} for result in self.reference.run(vectors)]
        return self._batched([vector.request for vector in vectors]) if vectors else []

    def _is_news(self, finding: Finding, waiting: Iterable[Finding] = ()) -> bool:
        if sum(own.group == finding.group for own in self._findings) >= _FINDINGS_OF_A_GROUP:
            return False
        return not any(own.explains(finding) for own in (*self._findings, *self.excused, *waiting))

    def _settle(self) -> None:
        """Shrinks the first that waits, and files it as new or as known."""
        first = self._unshrunk[0]
        # The cause of a finding on a changed input is plain without shrinking.
        if self._is_news(first) and not (first.change and self.known.entry_for(first)):
            self._confirm(first)
            shrinker = Shrinker(first.given.plan, self._failing_like(first))
            with suppress(_StopError):
                shrinker.simplify()
                # A port may waive dozens of the milder rules, and those must not use up the time.
                if first.level == "must" and self._is_news(self._unshrunk[0]):
                    shrinker.shrink()
        smallest = self._unshrunk[0]
        is_repeat = any(own.identity == smallest.identity for own in (*self._findings, *self.excused))
        if self._is_news(smallest) and not is_repeat:
            if smallest is not first:
                self._confirm(smallest)
            (self.excused if self.known.entry_for(smallest) else self._findings).append(smallest)
            if smallest.raw.outcome in BREAKDOWNS and smallest.raw.vector.rule:
                self._breaking_rules.add(smallest.raw.vector.rule)
        del self._unshrunk[0]

    def _confirm(self, finding: Finding) -> None:
        """The oracle has answered the valid input. No port is blamed unless the reference agrees."""
        own: Result = next(self.reference.run([finding.given.valid]))
        if own.outcome is not Outcome.PASS:
            self._unshrunk.clear()
            what = f"{own.vector.operation} with {finding.given.plan.made}. {own.detail}"
            raise CannotRunError(f"The reference and the oracle disagree, which is our fault: {what}")

    def _failing_like(self, first: Finding) -> Callable[[Plan], bool]:
        calls = count()

        def fails(plan: Plan) -> bool:
            interruption.check()
            is_late = time.monotonic() > self._deadline + _MOST_OVERTIME
            if next(calls) >= _SHRINKING_CALLS or is_late or self.port.gave_up:
                raise _StopError
            try:
                given = input_of(plan, first.given.valid.operation, self.port.claims)
            except UnfitError:
                return False
            for found in list(self._failures([Case(given, [first.change] if first.change else [])], is_search=False)):
                if (found.group, found.change, found.level) == (first.group, first.change, first.level):
                    self._unshrunk[0] = found
                    return True
            return False

        return fails
