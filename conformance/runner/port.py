"""An implementation under test. Its adapter is restarted whenever it breaks down."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Iterable, Iterator
from types import TracebackType
from typing import NamedTuple, Self

from conformance.runner.asking import OUTPUT_FOR_ANY, Question, encoded, question_of
from conformance.runner.disk import Scratch
from conformance.runner.judging import judge
from conformance.runner.probing import as_probe, graded_probe, is_probe
from conformance.runner.process import PortError, Process
from conformance.runner.results import Claims, Outcome, Result
from conformance.suite import CannotRunError, Json, Vector, manifest, suggestion

PROTOCOL = "1"
BUILT_IN = {
    "reference": "hurray_ref.adapter",
    "kaitai": "conformance.adapters.kaitai",
    "pyhurray": "conformance.adapters.upstream.pyhurray",
}
MIN_START_SECONDS = 5.0
# Breakdowns in a row after which we give up. A port may well crash on each of 256 tags and then recover,
# so crashes get more patience than hangs, which cost a whole timeout each.
_PATIENCE = {Outcome.TIMEOUT: 5, Outcome.BAD_REPLY: 25, Outcome.CRASH: 300}
_PATIENCE_BEFORE_FIRST_ANSWER = 25


def command_of(impl: str) -> list[str]:
    if impl in BUILT_IN:
        return [sys.executable, "-m", BUILT_IN[impl]]
    try:
        command = shlex.split(impl)
    except ValueError as error:
        raise CannotRunError(f"cannot split the command line: {error}") from None
    if not command:
        raise CannotRunError("the command line is empty")
    return command


class Answered(NamedTuple):
    question: Question
    reply: Json
    output: str

    def judged(self, vector: Vector) -> Result:
        staged = self.question.staged
        if omission := staged.omission(self.reply):
            return Result(vector, Outcome.FAIL, omission, output=self.output)
        return judge(vector, self.reply, self.output, staged.out)


class Port:
    def __init__(self, impl: str, timeout: float) -> None:
        self.impl, self.timeout = impl, timeout
        self.gave_up: str | None = None
        self._process: Process | None = None
        self._breakdowns: list[Outcome] = []
        self._has_answered = False
        self._scratch = Scratch()
        self._asked: Question | None = None

    def __enter__(self) -> Self:
        try:
            self.claims = _claims(self._start())
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        try:
            self._stop(patiently=error is None)
        finally:
            if self._asked:
                self._asked.staged.stop()
            self._scratch.close()

    def _start(self) -> Json:
        self._process = Process(command_of(self.impl))
        try:
            self._process.send(encoded({"op": "hello", "protocol": PROTOCOL}), OUTPUT_FOR_ANY)
            return self._process.receive(max(self.timeout, MIN_START_SECONDS))
        except PortError as error:
            output = self._process.recent_output
            raise CannotRunError(
                f"after hello it {error.detail}" + (f". It printed:\n{output}" if output else "")
            ) from None

    def _stop(self, *, patiently: bool = False) -> None:
        process, self._process = self._process, None
        if process:
            process.close(patiently=patiently)

    def run(self, vectors: Iterable[Vector]) -> Iterator[Result]:
        """One request at a time. While the port works, we judge its last reply and prepare the next request.

        So results come out of order.
        """
        for vector in vectors:
            if not self.claims.offer(vector) and not is_probe(self.claims, vector):
                yield Result(vector, Outcome.SKIPPED)
            elif self.gave_up:
                yield Result(vector, Outcome.NOT_RUN)
            else:
                question = self.prepare(vector)
                previous = self._asked and self.collect()
                self.ask(question)
                if previous:
                    yield self._judged(previous)
        if self._asked:
            yield self._judged(self.collect())

    def _judged(self, outcome: Answered | Result) -> Result:
        vector = outcome.question.vector if isinstance(outcome, Answered) else outcome.vector
        is_claimed = self.claims.cover(vector)
        if isinstance(outcome, Answered):
            outcome = outcome.judged(vector if is_claimed else as_probe(self.claims, vector, outcome.reply))
        return outcome if is_claimed else graded_probe(self.claims, vector, outcome)

    def prepare(self, vector: Vector) -> Question:
        return question_of(vector, self._scratch)

    def ask(self, question: Question) -> None:
        """Returns while the port works. `collect` waits for its reply."""
        self._asked = question
        question.staged.start()
        self._send(question)

    def collect(self) -> Answered | Result:
        """The reply, or the result of a breakdown."""
        question = self._asked
        assert question
        try:
            answered = Answered(question, *self._receive(question))
        except PortError as error:
            if self._process is None:
                return Result(question.vector, Outcome.NOT_RUN)
            output = self._process.recent_output
            self._note_breakdown(error.outcome, question.vector)
            return Result(question.vector, error.outcome, f"The port {error.detail}.", output=output)
        finally:
            self._asked = None
            question.staged.stop()
        self._breakdowns, self._has_answered = [], True
        return answered

    def _send(self, question: Question) -> None:
        if self._process is None and not self.gave_up:
            try:
                self._start()
            except CannotRunError as error:
                self._stop()
                self.gave_up = f"The port could not be restarted: {error}"
        if self._process:
            self._process.send(question.line, question.max_output)

    def _receive(self, question: Question) -> tuple[Json, str]:
        if self._process is None:
            raise PortError(Outcome.NOT_RUN, "was given up on")
        return self._process.receive(question.seconds(self.timeout)), self._process.recent_output

    def _note_breakdown(self, outcome: Outcome, vector: Vector) -> None:
        self._stop()
        self._breakdowns.append(outcome)
        is_hopeless = not self._has_answered and len(self._breakdowns) >= _PATIENCE_BEFORE_FIRST_ANSWER
        if is_hopeless or self._breakdowns.count(outcome) >= _PATIENCE[outcome]:
            self.gave_up = f"We gave up after {len(self._breakdowns)} breakdowns in a row, the last on {vector.id}."


def _claims(reply: Json) -> Claims:
    hello = reply.get("ok")
    if not isinstance(hello, dict) or not all(isinstance(hello.get(key), str) for key in ("name", "version")):
        raise CannotRunError(f"its reply to hello needs `ok` with a name and a version, but was {reply}")
    lists = {"operations": list(manifest()["operations"]), **hello}
    for key in ("profiles", "features", "operations"):
        if not isinstance(lists.get(key), list):
            raise CannotRunError(f"its reply to hello needs a list of {key}")
        for name in map(str, lists[key]):
            if name not in manifest()[key]:
                raise CannotRunError(f"it claims {name!r}, not one of the {key}.{suggestion(name, manifest()[key])}")
    return Claims(hello["name"][:80], hello["version"][:80], lists["profiles"], lists["features"], lists["operations"])
