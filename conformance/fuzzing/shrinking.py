"""Makes a failing plan as plain and as small as it can be while it still fails."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from random import Random

import hypothesis
from hypothesis import strategies as st
from hypothesis.errors import Flaky, HypothesisWarning, NoSuchExample

from conformance.fuzzing.plans import Plan

_SETTINGS = hypothesis.settings(max_examples=50, database=None, deadline=None, verbosity=hypothesis.Verbosity.quiet)
# The numbers that set the cost of an input, and so are lowered first.
SIZES = ("tensors", "members", "values", "count", "hole_bytes")
_PASSES = 3


class Shrinker:
    """`fails` makes the input of a plan, and so fills in its choices. `plan` is always the best so far."""

    def __init__(self, plan: Plan, fails: Callable[[Plan], bool]) -> None:
        self.plan, self._fails = plan, fails
        self._passing: set[frozenset[tuple[str, object]]] = set()

    def _tries(self, **changes: object) -> bool:
        candidate = self.plan.but(**changes)
        choices = frozenset(candidate.given.items())
        if choices in self._passing or not self._fails(candidate):
            self._passing.add(choices)
            return False
        self.plan = candidate
        return True

    def simplify(self) -> None:
        """Drops each choice that the failure does not need."""
        for name in list(self.plan.made):
            if name in self.plan.picked or name in self.plan.raised:
                self._tries(**self.plan.rounded | {name: None})

    def shrink(self) -> None:
        for _ in range(_PASSES):
            before = self.plan.made
            for name in sorted(self.plan.raised, key=lambda name: name not in SIZES):
                if name in self.plan.raised:
                    self._lower(name)
            self.simplify()
            if self.plan.made == before:
                return

    def _lower(self, name: str) -> None:
        lowest = self.plan.raised[name]

        @cache
        def fails_at(number: int) -> bool:
            return bool(number >= self.plan.made.get(name, lowest) or self._tries(**{name: number}))

        # Most limits are powers of two, and small inputs are cheap. So those come first, from below.
        powers = (1 << power for power in range(lowest.bit_length(), self.plan.made[name].bit_length()))
        next((power for power in powers if fails_at(power + 1) or fails_at(power)), None)
        highest = self.plan.made.get(name, lowest)
        if any(fails_at(number) for number in range(max(highest - 2, lowest), highest)):
            # Hypothesis cannot be handed a start. Most of this range stands for the known failure, so it begins there.
            numbers = st.integers(lowest, 16 * highest)
            with warnings.catch_warnings(action="ignore", category=HypothesisWarning), suppress(NoSuchExample, Flaky):
                hypothesis.find(numbers, fails_at, settings=_SETTINGS, random=Random(0))
        # A fault in a tail spares every so many sizes, and stops a search by halves early. These steps keep the tail.
        for step in (1 << power for power in reversed(range(2, highest.bit_length() - 1))):
            while (lower := self.plan.made.get(name, lowest) - step) >= lowest and fails_at(lower):
                pass
