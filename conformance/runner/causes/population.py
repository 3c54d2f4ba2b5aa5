"""The judged vectors of a run as the bits of integers, so that a condition is tried on thousands at once."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from conformance.runner.causes.facts import KINDS, Fact, facts_of
from conformance.runner.causes.symptoms import Way, symptom_of
from conformance.runner.results import Result
from conformance.suite import Vector

# A set of vectors: bit n stands for the result at position n.
Bits = int
# The other counts mostly rise and fall with one of these.
_SIZES = ("elements", "tensors", "members", "metadata entries", "array elements")
_COST_OF_SIZE, _COST_OF_COUNT, _COST_OF_FIELD, _COST_OF_CEILING = 5, 10, 15, 5
# So many of a measure's values are tried as its threshold.
_THRESHOLDS = 12


class Condition(NamedTuple):
    kind: str
    words: str
    cost: float
    holds: Bits
    # For a threshold, the vectors on its other side. Those that lack the count or the field are on neither.
    beyond: Bits = 0


def bits_of(positions: Iterable[int]) -> Bits:
    found = 0
    for position in positions:
        found |= 1 << position
    return found


def positions_of(bits: Bits) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class _Measure:
    """One count or field, with the vectors on each side of any value."""

    def __init__(self, name: str, is_count: bool, positions: Mapping[int, list[int]]) -> None:
        self.name, self.is_count, self.values = name, is_count, sorted(positions)
        # Entry n has the vectors whose value is below `values[n]`.
        self.below = list(accumulate((bits_of(positions[value]) for value in self.values), or_, initial=0))
        self.all = self.below[-1]
        self.cost = _COST_OF_SIZE if name in _SIZES else _COST_OF_COUNT if is_count else _COST_OF_FIELD

    def span(self, some: Bits) -> range:
        """From the lowest to the highest of their values, as positions in `values`."""
        lowest = bisect_right(self.below, False, key=lambda below: bool(below & some)) - 1
        return range(lowest, bisect_left(self.below, True, key=lambda below: below & some == some))

    @property
    def _kind(self) -> str:
        return "size" if self.name == "elements" else "at least"

    def at_least(self, at: int) -> Condition:
        value = self.values[at]
        words = f"from {value:,} {self.name} up" if self.is_count else f"where {self.name} is {value:,} or more"
        if self.is_count and value == 1:
            words = f"with any {self.name}"
        return Condition(self._kind, words, self.cost, self.all ^ self.below[at], self.below[at])

    def at_most(self, at: int) -> Condition:
        value = self.values[at]
        words = f"up to {value:,} {self.name}" if self.is_count else f"where {self.name} is at most {value:,}"
        if self.is_count and value == 0:
            words = f"with no {self.name}"
        holds = self.below[at + 1]
        return Condition("at most", words, self.cost + _COST_OF_CEILING, holds, self.all ^ holds)


def scope_of(vector: Vector) -> tuple[str, bool]:
    """A failure is compared only with vectors of its operation, and valid input only with valid input."""
    return vector.operation, all("error" in answer for answer in vector.expectations.values())


class Population:
    def __init__(self, failures: Sequence[Result], passes: Iterable[Result], suite: Mapping[str, Vector]) -> None:
        self.suite = suite
        scopes = {scope_of(result.vector) for result in failures}
        self.results = [*failures, *(result for result in passes if scope_of(result.vector) in scopes)]
        # Of the failures, which come first among the results.
        self.symptoms = list(map(symptom_of, failures))
        self.passed = (1 << len(self.results)) - (1 << len(failures))
        by_scope, by_fact = defaultdict(list), defaultdict(list)
        by_value: dict[tuple[str, bool], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for position, result in enumerate(self.results):
            facts = facts_of(result.vector, suite)
            by_scope[scope_of(result.vector)].append(position)
            for fact in facts.plain:
                by_fact[fact].append(position)
            for numbers in (facts.counts, facts.fields):
                for name, value in numbers.items():
                    by_value[name, numbers is facts.counts][value].append(position)
        self._scopes = [bits_of(positions) for positions in by_scope.values()]
        # In a fixed order, so that a tie always falls the same way.
        failing = sorted((fact for fact, positions in by_fact.items() if positions[0] < len(failures)), key=str)
        self._conditions = [_condition(fact, bits_of(by_fact[fact])) for fact in failing]
        self._measures = [_Measure(*key, by_value[key]) for key in sorted(by_value) if len(by_value[key]) > 1]

    @cached_property
    def rules_erring_both_ways(self) -> set[str | None]:
        """A check with a wrong bound often refuses some valid twins, and lets some bad input pass."""
        ways = [(result.vector, symptom.way) for result, symptom in zip(self.results, self.symptoms, strict=False)]
        refused = {vector.id for vector, way in ways if way is Way.REFUSES}
        lax = {vector.rule for vector, way in ways if way is Way.ACCEPTS}
        return lax & {vector.rule for vector in self.suite.values() if vector.twin in refused}

    def members(self, some: Bits) -> list[Result]:
        return [self.results[position] for position in positions_of(some)]

    def scopes(self, failing: Bits) -> list[Bits]:
        return [scope for scope in self._scopes if scope & failing]

    def peers(self, failing: Bits) -> Bits:
        """The vectors that passed in the same operations."""
        return self.passed & sum(self.scopes(failing))

    def shared_by(self, failing: Bits) -> list[Condition]:
        found = [condition for condition in self._conditions if condition.holds & failing == failing]
        for measure in self._measures:
            if measure.all & failing == failing:
                span = measure.span(failing)
                found += [measure.at_least(span[0]), measure.at_most(span[-1])]
        return found

    def met_among(self, failing: Bits) -> list[Condition]:
        found = [condition for condition in self._conditions if condition.holds & failing]
        found += [Condition("scope", "", KINDS["type"].cost, scope) for scope in self.scopes(failing)]
        for measure in self._measures:
            if some := measure.all & failing:
                span = measure.span(some)
                found += map(measure.at_least, span[:: len(span) // _THRESHOLDS + 1])
        return found


def _condition(fact: Fact, holds: Bits) -> Condition:
    kind, value = fact
    return Condition(kind, KINDS[kind].words.format(value), KINDS[kind].cost, holds)
