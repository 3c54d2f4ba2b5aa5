"""An implementation under test. Its adapter is restarted whenever it breaks down."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Iterable, Iterator
from types import TracebackType
from typing import Self

from conformance.runner.judging import judge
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


class Port:
    def __init__(self, impl: str, timeout: float) -> None:
        self.impl, self.timeout = impl, timeout
        self.gave_up: str | None = None
        self._process: Process | None = None

    def __enter__(self) -> Self:
        try:
            self.claims = _claims(self._start())
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._stop(patiently=error is None)

    def _start(self) -> Json:
        self._process = Process(command_of(self.impl))
        try:
            return self._process.ask({"op": "hello", "protocol": PROTOCOL}, max(self.timeout, MIN_START_SECONDS))
        except PortError as error:
            output = self._process.recent_output
            raise CannotRunError(
                f"after hello it {error.detail}" + (f". It printed:\n{output}" if output else "")
            ) from None

    def _stop(self, *, patiently: bool = False) -> None:
        process, self._process = self._process, None
        if process:
            process.close(patiently=patiently)

    def attempt(self, vector: Vector) -> Result:
        if not self.claims.cover(vector) or vector.operation not in self.claims.operations:
            return Result(vector, Outcome.SKIPPED)
        if self._process is None:
            self._start()
        assert self._process is not None
        try:
            result = judge(vector, self._process.ask(vector.request, self.timeout))
        except PortError as error:
            result = Result(vector, error.outcome, f"The port {error.detail}.", output=self._process.recent_output)
            self._stop()
        else:
            result.output = self._process.recent_output
        return result

    def run(self, vectors: Iterable[Vector]) -> Iterator[Result]:
        streak: list[Outcome] = []
        has_answered = False
        for vector in vectors:
            if self.gave_up:
                yield Result(vector, Outcome.NOT_RUN if self.claims.cover(vector) else Outcome.SKIPPED)
                continue
            try:
                result = self.attempt(vector)
            except CannotRunError as error:
                self.gave_up = f"The port could not be restarted: {error}"
                result = Result(vector, Outcome.NOT_RUN)
            yield result
            if result.reply is not None:
                streak, has_answered = [], True
            elif result.outcome in _PATIENCE:
                streak.append(result.outcome)
                is_hopeless = not has_answered and len(streak) >= _PATIENCE_BEFORE_FIRST_ANSWER
                if is_hopeless or streak.count(result.outcome) >= _PATIENCE[result.outcome]:
                    self.gave_up = f"We gave up after {len(streak)} breakdowns in a row, the last on {vector.id}."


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
