"""When to give up on a port that keeps breaking down. One that is merely slow is never given up on."""

from collections.abc import Container

from conformance.runner.results import Outcome

# Breakdowns in a row. A port may well crash on each of 256 tags and then recover,
# so crashes get more patience than hangs, which cost a whole timeout each.
IN_A_ROW = {Outcome.TIMEOUT: 5, Outcome.BAD_REPLY: 25, Outcome.CRASH: 300}
BEFORE_FIRST_ANSWER = 25
# The time that breakdowns and the restarts after them may take in all. A long timeout raises it.
SECONDS_TO_LOSE, TIMEOUTS_TO_LOSE = 90.0, 3


class Patience:
    def __init__(self, timeout: float, expected: Container[str]) -> None:
        """The vectors in `expected` are known failures, so the user has accepted the time that they take."""
        self._limit, self._expected = max(SECONDS_TO_LOSE, TIMEOUTS_TO_LOSE * timeout), expected
        self._in_a_row: list[Outcome] = []
        self._has_answered = self._is_restart_lost = False
        self._has_hung = False
        self._count, self._lost, self._start_seconds = 0, 0.0, 0.0

    def note_start(self, seconds: float) -> None:
        self._start_seconds = seconds
        if self._is_restart_lost:
            self._lost += seconds

    def note_answer(self) -> None:
        self._in_a_row, self._has_answered = [], True

    def note_breakdown(self, outcome: Outcome, vector_id: str, seconds: float) -> str | None:
        """Returns the reason to give up, if this is one too many."""
        self._in_a_row.append(outcome)
        is_hopeless = not self._has_answered and len(self._in_a_row) >= BEFORE_FIRST_ANSWER
        if is_hopeless or self._in_a_row.count(outcome) >= IN_A_ROW[outcome]:
            return f"We gave up after {len(self._in_a_row)} breakdowns in a row, the last on {vector_id}."
        self._is_restart_lost = vector_id not in self._expected
        if not self._is_restart_lost:
            return None
        self._count += 1
        self._lost += seconds
        self._has_hung |= outcome is Outcome.TIMEOUT
        # However slowly a port starts, it gets one restart.
        if self._count > 1 and self._lost + self._start_seconds > self._limit:
            return (
                f"We gave up after {self._count} breakdowns, the last on {vector_id}. "
                f"With their restarts, they cost over {self._limit:g} s."
            )
        return None

    def wait_for(self, vector_id: str, seconds: float, at_least: float) -> float:
        """A large request may take minutes. A port that has hung before gets only the time that is left."""
        if not self._has_hung or vector_id in self._expected:
            return seconds
        return min(seconds, max(self._limit - self._lost, at_least))
