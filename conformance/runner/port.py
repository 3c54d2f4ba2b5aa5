"""An implementation under test. Its adapter is restarted whenever it breaks down."""

import shlex
import sys
import time
from collections.abc import Container, Iterable, Iterator
from types import TracebackType
from typing import NamedTuple, Self

from conformance.runner import interruption
from conformance.runner.asking import OUTPUT_FOR_ANY, Question, encoded, question_of
from conformance.runner.judging import judge
from conformance.runner.patience import Patience
from conformance.runner.probing import as_probe, graded_probe, is_probe
from conformance.runner.process import Process
from conformance.runner.replies import PortError, Replies
from conformance.runner.reports.text import printable
from conformance.runner.results import Claims, Outcome, Result
from conformance.runner.staging import Scratch
from conformance.suite import CannotRunError, Json, Vector, manifest, suggestion

PROTOCOL = "1"
BUILT_IN = {
    "reference": "hurray_ref.adapter",
    "kaitai": "conformance.adapters.kaitai",
    "pyhurray": "conformance.adapters.upstream.pyhurray",
}
# A JVM or `cargo run` may need a minute. As the wait is long, we say after a while what it is for.
MIN_START_SECONDS = 100.0
_QUIET_START_SECONDS = 5.0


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
    seconds: float

    def judged(self, vector: Vector) -> Result:
        staged = self.question.staged
        if omission := staged.omission(self.reply):
            return Result(vector, Outcome.FAIL, omission, output=self.output)
        return judge(vector, self.reply, self.output, staged.out)


class Port:
    def __init__(self, impl: str, timeout: float, known_failures: Container[str] = ()) -> None:
        self.impl, self.timeout = impl, timeout
        # Until it has answered `hello`.
        self.claims = Claims(impl[:80], "", [], [], [])
        self.gave_up: str | None = None
        self._process: Process | None = None
        self._patience = Patience(timeout, known_failures)
        self._replies = Replies()
        self._scratch = Scratch()
        self._asked: Question | None = None
        self._asked_at = 0.0
        self.has_started = False

    def __enter__(self) -> Self:
        try:
            self.claims = _claims(self._start())
        except BaseException:
            self._stop()
            raise
        self.has_started = True
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        try:
            self._stop(patiently=error is None)
        finally:
            if self._asked:
                self._asked.staged.stop()
            self._scratch.close()

    def _start(self) -> Json:
        interruption.check()
        began, limit = time.monotonic(), max(self.timeout, MIN_START_SECONDS)
        process = self._process = Process(command_of(self.impl), self._replies)
        try:
            process.send(encoded({"op": "hello", "protocol": PROTOCOL}), OUTPUT_FOR_ANY)
            reply = process.wait_for_reply(min(_QUIET_START_SECONDS, limit))
            if reply is None and not self.has_started:
                self._announce_wait(limit)
            reply = reply or process.receive(limit, since=began)
        except PortError as error:
            interruption.check()
            output = process.recent_output
            raise CannotRunError(
                f"after hello it {error.detail}" + (f". It printed:\n{output}" if output else "")
            ) from None
        self._patience.note_start(time.monotonic() - began)
        return reply

    def _announce_wait(self, limit: float) -> None:
        miss = self._replies.near_miss
        hint = "If it has started, it has to end its reply with a newline, and flush."
        hint = f"If a line that it printed was meant as its reply, it {miss}." if miss else hint
        print(printable(f"Waiting up to {limit:g} s for {self.impl} to answer hello. {hint}"), file=sys.stderr)

    def _stop(self, *, patiently: bool = False) -> None:
        process, self._process = self._process, None
        if process:
            process.close(patiently=patiently)

    def is_asked(self, vector: Vector) -> bool:
        return self.claims.offer(vector) or is_probe(self.claims, vector)

    def run(self, vectors: Iterable[Vector]) -> Iterator[Result]:
        """One request at a time. While the port works, we judge its last reply and prepare the next request.

        So results come out of order.
        """
        for vector in vectors:
            if not self.is_asked(vector):
                yield Result(vector, Outcome.SKIPPED)
            elif self.gave_up:
                yield Result(vector, Outcome.NOT_RUN)
            else:
                question = self.prepare(vector)
                previous = self.collect() if self._asked else None
                # A breakdown is handed on before the restart, which may be interrupted.
                if isinstance(previous, Result):
                    yield self._judged(previous)
                self.ask(question)
                if isinstance(previous, Answered):
                    yield self._judged(previous)
        if self._asked:
            yield self._judged(self.collect())

    def _judged(self, outcome: Answered | Result) -> Result:
        vector = outcome.question.vector if isinstance(outcome, Answered) else outcome.vector
        is_claimed, seconds = self.claims.cover(vector), outcome.seconds
        if isinstance(outcome, Answered):
            outcome = outcome.judged(vector if is_claimed else as_probe(self.claims, vector, outcome.reply))
        result = outcome if is_claimed else graded_probe(self.claims, vector, outcome)
        result.seconds = seconds
        return result

    def prepare(self, vector: Vector) -> Question:
        return question_of(vector, self._scratch)

    def ask(self, question: Question) -> None:
        """Returns while the port works. `collect` waits for its reply."""
        self._asked = question
        question.staged.start()
        self._send(question)
        self._asked_at = time.monotonic()

    def collect(self) -> Answered | Result:
        """The reply, or the result of a breakdown."""
        question = self._asked
        assert question
        try:
            answered = Answered(question, *self._receive(question), time.monotonic() - self._asked_at)
        except PortError as error:
            return self._broken_down(question.vector, error)
        finally:
            self._asked = None
            question.staged.stop()
        self._patience.note_answer()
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
        allowed = question.seconds(self.timeout)
        granted = self._patience.wait_for(question.vector.id, allowed, at_least=self.timeout)
        try:
            return self._process.receive(granted), self._process.recent_output
        except PortError as error:
            if error.outcome is Outcome.TIMEOUT and granted < allowed:
                self.gave_up = f"We gave up waiting for {question.vector.id}, as the port had hung before."
                self._stop()
            raise

    def _broken_down(self, vector: Vector, error: PortError) -> Result:
        # The signal that ends us may have reached the port too, which is no fault of its own.
        interruption.check()
        if self._process is None:
            return Result(vector, Outcome.NOT_RUN)
        output, seconds = self._process.recent_output, time.monotonic() - self._asked_at
        self._stop()
        self.gave_up = self._patience.note_breakdown(error.outcome, vector.id, seconds)
        return Result(vector, error.outcome, f"The port {error.detail}.", output=output, seconds=seconds)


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
    grammar_only = hello.get("grammar_only", False)
    if not isinstance(grammar_only, bool):
        raise CannotRunError("in its reply to hello, grammar_only has to be true or false")
    name, version = hello["name"][:80], hello["version"][:80]
    return Claims(name, version, lists["profiles"], lists["features"], lists["operations"], grammar_only)
