"""Sends the example of a cause to a fresh process, to tell a wrong answer from state that an earlier request left."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from conformance.runner.causes.wording import count_failing
from conformance.runner.interruption import Interrupted
from conformance.runner.reports.text import one_line
from conformance.runner.results import Cause, Outcome, Result, Verdict
from conformance.suite import CannotRunError, Vector

# Judges a fresh process on some vectors and their twins, as a run with a filter would.
Rerun = Callable[[list[Vector]], Verdict]

# Each retry costs a start of the port, and that of a hang a whole timeout. None begins after this long.
SECONDS_TO_RETRY = 20.0
_MOST_RETRIED = 10
_WINDOW_GROWTH = 8
_ENDS_THE_PROCESS = (Outcome.CRASH, Outcome.TIMEOUT, Outcome.BAD_REPLY)


class _OutOfTimeError(Exception):
    pass


class Retries:
    def __init__(self, verdict: Verdict, rerun: Rerun, filters: list[str]) -> None:
        """`filters` are the options that chose the vectors of the run."""
        self._verdict, self._rerun, self._filters = verdict, rerun, filters
        self._deadline = time.monotonic() + SECONDS_TO_RETRY

    def checked(self, causes: list[Cause]) -> list[Cause]:
        """The causes whose examples pass alone become one. Nothing here changes a verdict."""
        leaks = []
        with suppress(_OutOfTimeError, CannotRunError, Interrupted):
            for cause in causes[:_MOST_RETRIED]:
                # Mixed readings show only among the other answers on their point.
                if not (cause.example.vector.point and cause.example.readings) and not self._fails(cause.example, []):
                    leaks.append(cause)
        if not leaks:
            return causes
        others = [cause for cause in causes if all(cause is not leak for leak in leaks)]
        return sorted([self._leak(leaks), *others], key=lambda cause: -len(cause.results))

    def _fails(self, example: Result, before: list[Vector]) -> bool:
        if time.monotonic() > self._deadline:
            raise _OutOfTimeError
        results = self._rerun([*before, example.vector]).results
        return any(result.fails_run for result in results if result.vector.id == example.vector.id)

    def _leak(self, leaks: list[Cause]) -> Cause:
        results, example = [result for leak in leaks for result in leak.results], leaks[0].example
        words, selection = self._reproduction(example, f"{count_failing(len(results))}, but {example.vector.id}")
        summary = one_line(f"{words} In the run: {leaks[0].summary}")
        return replace(leaks[0], summary=summary, results=results, selection=selection)

    def _history(self, example: Result) -> list[Vector]:
        """What its process had been sent before it."""
        history: list[Vector] = []
        for result in self._verdict.results:
            if result is example:
                break
            if result.outcome in _ENDS_THE_PROCESS:
                history.clear()
            else:
                history.append(result.vector)
        return history

    def _reproduction(self, example: Result, contrast: str) -> tuple[str, list[str]]:
        """What to say, and the options that choose the fewest vectors with which we have seen the example fail."""
        history = self._history(example)
        # The last `enough` requests make it fail, and the last `too_few` do not.
        too_few, enough, is_confirmed = 0, len(history), False
        # The search has its own time, or many causes would leave it none.
        self._deadline = time.monotonic() + SECONDS_TO_RETRY
        leaks = f"State leaks between requests: {contrast} passes in a fresh process."
        with suppress(_OutOfTimeError, CannotRunError, Interrupted):
            while too_few < enough - 1 or (too_few < enough and not is_confirmed):
                size = (too_few + enough) // 2 if is_confirmed else min(too_few * _WINDOW_GROWTH or 1, enough)
                if self._fails(example, history[-size:]):
                    enough, is_confirmed = size, True
                else:
                    too_few = size
            if not is_confirmed:
                unsteady = f"The port is not deterministic: {contrast} passed when we sent the same requests again."
                return unsteady, self._span(history, example)
            culprit = history[-enough]
            if enough == 1 or self._fails(example, [culprit]):
                scale = ["--huge"] if culprit.is_huge or example.vector.is_huge else []
                return f"{leaks} It fails after {culprit.id}.", ["--id", culprit.id, "--id", example.vector.id, *scale]
        return leaks, self._span(history[len(history) - enough :], example)

    def _span(self, before: list[Vector], example: Result) -> list[str]:
        return [*self._filters, "--span", (before or [example.vector])[0].id, example.vector.id]
