"""The account of one vector or one failure, as every report gives it."""

from __future__ import annotations

import json
import shlex

from conformance._generated.rules import RULES
from conformance.runner.reports.text import hex_dump, one_line, printable
from conformance.runner.results import Result, Verdict
from conformance.suite import Json, Vector, manifest
from conformance.wire.spelling import ENTRY_OF_FAMILY

Sections = list[tuple[str, list[str]]]


def render(sections: Sections) -> list[str]:
    return [
        f"  {'' if position else label:<9} {printable(line)}".rstrip()
        for label, lines in sections
        for position, line in enumerate(lines)
    ]


def describe_vector(vector: Vector, path: str = "") -> Sections:
    sections = [("Case", [vector.doc])]
    if rule := RULES.get(vector.rule or ""):
        sections.append(("Rule", [f"{rule.id}: {rule.doc}", f"({rule.source})"]))
    if point := manifest()["points"].get(vector.point):
        sections.append(("Point", [f"{vector.point}: {point['doc']}"]))
    answers = [f"{name}: " * bool(name) + _answer(answer) for name, answer in vector.expectations.items()]
    return [*sections, *_input(vector, path), ("Expected", answers)]


def describe_failure(result: Result, verdict: Verdict) -> list[str]:
    sections = describe_vector(result.vector, result.path)
    if result.reply is not None:
        sections.append(("Actual", [_answer(result.reply)]))
    sections.append(("Problem", [one_line(result.detail)]))
    sections.append(("Output", [f"| {line}" for line in result.output.split("\n")[-12:] if result.output]))
    command = ["python", "-m", "conformance.runner", *verdict.rerun_options, "--id", result.vector.id]
    # A contested answer is right or wrong only beside the port's other answers on the point.
    if result.vector.point and result.readings:
        command[-2:] = ["--point", result.vector.point]
    return render([*sections, ("Rerun", [shlex.join(command)])])


def _answer(answer: Json) -> str:
    return one_line(json.dumps({key: value for key, value in answer.items() if key != "seq"}), 400)


def _input(vector: Vector, path: str) -> Sections:
    request, mark = vector.request, _mark_of_field(vector, path) or vector.mark or {}
    parts = {"Input": request.get("hex")} | {f"Buffer {i}": data for i, data in enumerate(request.get("buffers", []))}
    marked = f"Buffer {mark['buffer']}" if "buffer" in mark else "Input"
    others = {key: value for key, value in request.items() if key not in ("hex", "buffers")}
    sections = [("Request", [one_line(json.dumps(others), 800)])]
    for label, data in parts.items():
        if data is not None:
            where = (mark["offset"], mark["length"], mark["field"]) if mark and label == marked else ()
            sections.append((label, hex_dump(bytes.fromhex(data), *where)))
    return sections


def _mark_of_field(vector: Vector, path: str) -> Json | None:
    """Where the field lies that the port decoded wrongly."""
    if not vector.operation.endswith(".decode") or not path.startswith("descriptor."):
        return None
    from conformance.wire.building import locate

    field = path.removeprefix("descriptor.")
    span = locate(ENTRY_OF_FAMILY[vector.operation.partition(".")[0]], bytes.fromhex(vector.request["hex"])).get(field)
    return {"field": field, "offset": span.start, "length": span.stop - span.start} if span else None
