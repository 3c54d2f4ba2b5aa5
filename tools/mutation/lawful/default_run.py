"""Gives each lawful port a default run. Where it answers as the reference does, the reference's result stands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from conformance.runner.asking import Question
from conformance.runner.assessment import assess
from conformance.runner.function_port import Answer, FunctionPort
from conformance.runner.grading import Standard
from conformance.runner.results import Extent, Result, Verdict
from conformance.suite import Json, Vector
from hurray_ref.adapter import answer
from tools.mutation.lawful.lawful_port import LawfulPort


class _AsksMoreError(Exception):
    """The port puts a request of its own to the reference."""


def _may_depart(port: LawfulPort, request: Json, reply: Json) -> bool:
    def remembered(asked: Json) -> Json:
        if asked is not request:
            raise _AsksMoreError
        return reply

    try:
        # The reply to a copy says nothing of the file that was written.
        return request["op"] == "file.copy" or port.change(request, remembered) != reply
    except Exception:
        # The port's own run meets any real error again, and reports it.
        return True


class _Survey(FunctionPort):
    """The reference's run. It shows each request and reply to the ports, to learn which of them answer otherwise."""

    def __init__(self, ports: Sequence[LawfulPort]) -> None:
        super().__init__(self._answer)
        self.ports = ports
        self.to_ask: dict[str, set[str]] = defaultdict(set)
        self._vector: Vector | None = None

    def _receive(self, question: Question) -> tuple[Json, str]:
        self._vector = question.vector
        return super()._receive(question)

    def _answer(self, request: Json) -> Json:
        reply, vector = answer(request), self._vector
        for port in self.ports:
            is_shown = vector and request["op"] in port.operations and (port.at_size or not vector.recipe)
            if vector and is_shown and _may_depart(port, request, reply):
                self.to_ask[port.id].add(vector.id)
        return reply


class _Candidate(FunctionPort):
    def __init__(self, port: LawfulPort, to_ask: set[str], known: dict[str, Result]) -> None:
        super().__init__(_asking_once(port))
        self.port, self.to_ask, self.known = port, to_ask, known

    def run(self, vectors: Iterable[Vector]) -> Iterator[Result]:
        own = []
        for vector in vectors:
            if self.claims.offer(vector) and vector.id not in self.to_ask:
                yield replace(self.known[vector.id])
            elif self.port.at_size or not vector.recipe:
                own.append(vector)
        yield from super().run(own)

    def _receive(self, question: Question) -> tuple[Json, str]:
        """A port in a process of its own may print only so much."""
        reply, output = super()._receive(question)
        is_too_long = isinstance(reply.get("ok"), str) and len(reply["ok"]) > question.max_output
        return {"bug": "The reply is longer than the runner allows."} if is_too_long else reply, output


def _asking_once(port: LawfulPort) -> Answer:
    """However often a port hands on its request, the reference works on it once."""

    def port_answer(request: Json) -> Json:
        reply = cache(lambda: answer(request))
        return port.around(lambda asked: reply() if asked is request else answer(asked))(request)

    return port_answer


@dataclass(frozen=True)
class Finding:
    port: LawfulPort
    # What is wrong, a line each. A port without any has passed.
    faults: list[str]


def _faults(port: LawfulPort, verdict: Verdict, *, departs: bool) -> Iterator[str]:
    yield from (f"{result.vector.id}: {result.detail}" for result in verdict.unexpected)
    yield from verdict.problems
    yield from (f"It does not earn {name}." for name in verdict.claims.profiles if name not in verdict.earned)
    if port.reading and port.reading[1] not in verdict.readings.get(port.reading[0], ()):
        yield "The report does not name its reading."
    if not departs:
        yield "It never departs from the reference, so it shows nothing."


def try_all(ports: Sequence[LawfulPort], suite: list[Vector]) -> Iterator[Finding]:
    with _Survey(ports) as survey:
        known = {result.vector.id: result for result in survey.run(suite)}
    for port in ports:
        to_ask = survey.to_ask[port.id]
        verdict = assess(_Candidate(port, to_ask, known), suite, Standard(), Extent.WHOLE)
        asked = (result for result in verdict.results if result.vector.id in to_ask and result.reply)
        departs = verdict.claims != survey.claims or any(own.reply != known[own.vector.id].reply for own in asked)
        yield Finding(port, list(_faults(port, verdict, departs=departs)))
