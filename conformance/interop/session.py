"""Has each port write, has every port read the result, and says who is at fault."""

import re
from dataclasses import replace
from itertools import permutations
from typing import Any, NamedTuple

from conformance.contents import OnDisk
from conformance.interop import quantizers
from conformance.interop.findings import Attempt, Clash, Difference, Disagreement, Effect, Fault, Findings, Role
from conformance.interop.questions import Question, Questions
from conformance.interop.sources import PRODUCTS, Source, is_ruled_valid, source_of
from conformance.recipes.digests import LARGEST_HASHED, digest
from conformance.runner import interruption
from conformance.runner.comparing import is_hex
from conformance.runner.port import Answered, Port
from conformance.runner.reports.text import one_line
from conformance.runner.results import BREAKDOWNS, Outcome, Result
from conformance.suite import Vector, load_suite, manifest

_OUTPUT_LINES = 6
_RULE = re.compile(r"breaks (\w+\.\w+)")


class _Written(NamedTuple):
    """`data` is None if nothing came that a reader could be given."""

    data: Any
    fault: Fault | None
    # A copied file lasts as long as this does.
    answered: Answered | None = None


class _Reading(NamedTuple):
    operation: str
    point: str | None
    result: Result


# For each reader that can be asked, its answers on some bytes.
_Readings = dict[int, list[_Reading]]


class Session:
    """The ports have been started. Only one vector's data is held at a time."""

    def __init__(self, ports: list[Port]) -> None:
        self.ports = ports
        self.findings = Findings([port.impl for port in ports], [port.claims for port in ports])
        self._refusals: dict[tuple[int, str], bool] = {}

    def try_vector(self, vector: Vector) -> None:
        interruption.check()
        if vector.operation not in PRODUCTS:
            if vector.point:
                self._compare_readers(vector)
        elif not self.offering(vector):
            return
        if source := source_of(vector):
            _Exchange(self, vector, source).run()

    def offering(self, vector: Vector) -> list[int]:
        return [at for at, port in enumerate(self.ports) if port.claims.offer(vector) and not port.gave_up]

    def ask(self, position: int, vector: Vector) -> Answered | Result:
        port = self.ports[position]
        port.ask(port.prepare(vector))
        return port.collect()

    def read(self, vector: Vector) -> dict[int, Result]:
        """The judged answer of each port that claims it."""
        results = {at: _judged(self.ask(at, vector), vector) for at in self.offering(vector)}
        return {at: result for at, result in results.items() if result.outcome is not Outcome.NOT_RUN}

    def note(self, attempt: Attempt, result: Result) -> Fault | None:
        if not result.is_failure:
            self.findings.passes.append(attempt)
            return None
        output = "\n".join(one_line(line, 200) for line in result.output.splitlines()[-_OUTPUT_LINES:])
        fault = Fault(
            attempt, _symptom(result), one_line(result.detail), output, result.outcome in BREAKDOWNS, result.broken_rule
        )
        self.findings.faults.append(fault)
        return fault

    def refuses_point(self, position: int, point: str) -> bool:
        """A port that takes the suite's data on a point cannot plead that point against another port's."""
        if (position, point) not in self._refusals:
            claims = self.ports[position].claims
            own = [vector for vector in load_suite() if vector.point == point and claims.offer(vector)]
            results = [_judged(self.ask(position, vector), vector) for vector in own]
            self._refusals[position, point] = not own or any(map(_is_refusal, results))
        return self._refusals[position, point]

    def _compare_readers(self, vector: Vector) -> None:
        """On the suite's own bytes, so that a difference shows even if no port here writes such data."""
        results = self.read(vector)
        sound = {
            at: result
            for at, result in results.items()
            if not self.note(Attempt(at, Role.READER, vector, vector.operation), result)
        }
        for one, other in permutations(sound, 2):
            self.findings.compared.add((one, other))
            if difference := _difference(str(vector.point), (one, sound[one]), (other, sound[other])):
                self.findings.differences.setdefault(difference, vector.id)


class _Exchange:
    """All that is done with one source."""

    def __init__(self, session: Session, vector: Vector, source: Source) -> None:
        self.session, self.findings, self.vector, self.source = session, session.findings, vector, source
        self.questions = Questions(source, session.findings.claims)
        # Most writers make the same bytes, which each reader then gets once.
        self._readings: dict[tuple[str, bool], _Readings] = {}
        self._controls: dict[int, Fault | None] = {}

    def run(self) -> None:
        wrote, declined = [], []
        for writer in self.session.offering(self.source.request):
            if (written := self._write(writer)) is None:
                declined += [] if self.session.ports[writer].gave_up else [writer]
            elif written.fault:
                self._hand_on_wrong(writer, written.data, written.fault)
            else:
                wrote.append(writer)
                self._hand_on(writer, written.data)
        if self.vector.point and not self.source.origin:
            for difference in (Difference(self.vector.point, Clash.DECLINES, a, b) for a in declined for b in wrote):
                self.findings.differences.setdefault(difference, self.vector.id)

    def _write(self, writer: int) -> _Written | None:
        """None if the port lawfully declines."""
        request = self.source.request
        answered = self.session.ask(writer, request)
        data = None
        if isinstance(answered, Result):
            result = answered
        elif self.source.is_optional and _is_declined(answered, request):
            return None
        elif request.operation == "tensor.quantize" and "ok" in answered.reply:
            data, result = _judged_quantizer(answered, request)
        else:
            data, result = _data_of(answered), answered.judged(request)
        if result.outcome is Outcome.NOT_RUN or (result.outcome not in BREAKDOWNS and self._misses_point(data, result)):
            return None
        # A wrong copy may have any size, and would take any time to hand on.
        if result.is_failure and isinstance(data, OnDisk) and len(data) > LARGEST_HASHED:
            data = None
        fault = self.session.note(Attempt(writer, Role.WRITER, self.vector, request.operation), result)
        return _Written(data, fault, answered if isinstance(answered, Answered) else None)

    def _misses_point(self, data: Any, result: Result) -> bool:
        """A writer may correct doubtful fields, or have no way to say what makes the vector's bytes doubtful."""
        origin = self.source.origin
        if origin is None or not origin.point:
            return False
        return result.is_failure or not (is_ruled_valid(origin) or data == origin.request["hex"])

    def _read(self, data: Any, *, is_right: bool) -> _Readings:
        key = "" if data == self.questions.ours else digest(data), is_right
        if key not in self._readings:
            readings = self._readings[key] = {}
            for question in self.questions.on(data, is_right=is_right):
                for reader, result in self.session.read(question.vector).items():
                    readings.setdefault(reader, []).append(self._reading(reader, question, result))
        return self._readings[key]

    def _reading(self, reader: int, question: Question, result: Result) -> _Reading:
        point = question.vector.point
        if question.point and _is_refusal(result) and self.session.refuses_point(reader, question.point):
            point, result = question.point, replace(result, outcome=Outcome.PASS)
        # The vector has the writer's bytes, which are not to be kept.
        return _Reading(question.vector.operation, point, replace(result, vector=self.vector))

    def _note_readings(self, reader: int, writer: int | None, readings: list[_Reading]) -> Fault | None:
        faults = [
            self.session.note(Attempt(reader, Role.READER, self.vector, reading.operation, writer), reading.result)
            for reading in readings
        ]
        return next(filter(None, faults), None)

    def _count(self, writer: int, reader: int, disagreement: Disagreement | None) -> None:
        cell = self.findings.cells[writer, reader]
        cell.exchanges[PRODUCTS[self.source.request.operation]] += 1
        if disagreement:
            cell.failed += 1
            self.findings.disagreements.append(disagreement)

    def _hand_on(self, writer: int, data: Any) -> None:
        everyone = self._read(data, is_right=True)
        own = next((reading.result for reading in everyone.get(writer, ())), None)
        for reader, readings in everyone.items():
            fault = self._note_readings(reader, writer, readings)
            disagreement = Disagreement((writer, reader), self.vector, _effect(readings), None, fault)
            self._count(writer, reader, disagreement if fault else None)
            for _, point, result in readings:
                if not point or result.is_failure:
                    continue
                if _is_refusal(result):
                    self.findings.refused.setdefault(Difference(point, Clash.REFUSES, reader, writer), self.vector.id)
                elif own and (difference := _other_values(point, (reader, result), (writer, own))):
                    self.findings.differences.setdefault(difference, self.vector.id)
                else:
                    continue
                self.findings.cells[writer, reader].points.add(point)

    def _hand_on_wrong(self, writer: int, data: Any, fault: Fault) -> None:
        """No answer to wrong bytes is wrong, short of a breakdown. A reader is judged on ours in their place."""
        ours = self.questions.ours
        controls = {} if ours is None else self._read(ours, is_right=True)
        everyone = {} if data is None else self._read(data, is_right=False)
        is_quantized = self.source.request.operation == "tensor.quantize"
        for reader in sorted(controls.keys() | everyone.keys()):
            readings = everyone.get(reader, [])
            if reader not in self._controls:
                self._controls[reader] = self._note_readings(reader, None, controls.get(reader, []))
            effect, control = _effect(readings), self._controls[reader]
            # A quantizer's readers are compared with its codes, and it is those that are wrong.
            if is_quantized and effect is Effect.UNHARMED:
                effect = Effect.MISREADS
            is_shared = bool(control) and (effect is Effect.UNHARMED or (is_quantized and reader == writer))
            breakdowns = [reading for reading in readings if reading.result.outcome in BREAKDOWNS]
            of_reader = control or self._note_readings(reader, writer, breakdowns)
            self._count(
                writer, reader, Disagreement((writer, reader), self.vector, effect, fault, of_reader, is_shared)
            )


def _judged(answered: Answered | Result, vector: Vector) -> Result:
    return answered.judged(vector) if isinstance(answered, Answered) else answered


def _is_refusal(result: Result) -> bool:
    return "error" in (result.reply or {}) and result.outcome not in BREAKDOWNS


def _is_declined(answered: Answered, request: Vector) -> bool:
    return bool(answered.reply.keys() & {"error", "unsupported"}) and answered.judged(request).outcome not in BREAKDOWNS


def _data_of(answered: Answered) -> Any:
    operation, data = answered.question.vector.operation, answered.reply.get("ok")
    if operation == "file.copy":
        return answered.question.staged.out if "ok" in answered.reply else None
    if operation == "tensor.pack":
        return data if isinstance(data, list) and all(map(is_hex, data)) else None
    return data if is_hex(data) else None


def _judged_quantizer(answered: Answered, request: Vector) -> tuple[Any, Result]:
    data = answered.reply["ok"]
    try:
        detail = quantizers.code_fault(request.request, quantizers.tensor_of(request.request, data))
    except quantizers.UnusableError as error:
        data, detail = None, str(error)
    return data, Result(request, Outcome.FAIL if detail else Outcome.PASS, detail or "", output=answered.output)


def _difference(point: str, one: tuple[int, Result], other: tuple[int, Result]) -> Difference | None:
    """How one port's lawful answer on a contested point parts from another's."""
    if _is_refusal(one[1]):
        return None if _is_refusal(other[1]) else Difference(point, Clash.REFUSES, one[0], other[0])
    return _other_values(point, one, other)


def _other_values(point: str, *answers: tuple[int, Result]) -> Difference | None:
    """That is mutual, so it is said of the port that is further from our ruling."""
    results = [result for _, result in answers]
    if any(own.is_failure or _is_refusal(own) for own in results) or {*results[0].readings} & {*results[1].readings}:
        return None
    order = list(manifest()["points"][point]["readings"])
    nearer, further = sorted(answers, key=lambda answer: min(map(order.index, answer[1].readings)))
    return Difference(point, Clash.OTHER_VALUES, further[0], nearer[0])


def _effect(readings: list[_Reading]) -> Effect:
    """The worst of them."""
    failures = [reading.result for reading in readings if reading.result.is_failure]
    if any(result.outcome in BREAKDOWNS for result in failures):
        return Effect.BREAKS_DOWN
    if any(not _is_refusal(result) and not result.is_unsupported for result in failures):
        return Effect.MISREADS
    return Effect.REFUSES if failures else Effect.UNHARMED if readings else Effect.NO_BYTES


def _symptom(result: Result) -> str:
    if result.outcome in BREAKDOWNS:
        return str(result.outcome)
    if result.is_unsupported:
        return "unsupported"
    if _is_refusal(result):
        return f"refusal {re.sub('[0-9]+', '', one_line((result.reply or {})['error'], 40))}"
    if rule := _RULE.search(result.detail):
        return f"rule {rule[1]}"
    return "wrong"
