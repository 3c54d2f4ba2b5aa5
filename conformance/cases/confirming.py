"""Holds each finished vector against the Kaitai parser, before it may be written."""

from conformance._generated.rules import RULES
from conformance.cases.kit.points import POINTS
from conformance.runner.comparing import compare
from conformance.suite import Json, Vector
from conformance.wire.containers import read_file, read_stream
from conformance.wire.errors import BrokenRuleError
from conformance.wire.parsing import parse
from conformance.wire.spelling import ENTRY_OF_FAMILY, spell
from conformance.wire.written import read_back


class UnconfirmedError(Exception):
    """A case and the parser disagree. The spec decides which of them is wrong."""


def ruling(vector: Vector) -> Json:
    """The answer under our own reading of the spec."""
    return vector.expectations[POINTS[vector.point]["ruling"] if vector.point else ""]


def _read(vector: Vector, data: bytes) -> Json:
    family = vector.operation.partition(".")[0]
    if family not in ENTRY_OF_FAMILY:
        return read_file(data) if family == "file" else read_stream(data)
    descriptor, consumed = parse(ENTRY_OF_FAMILY[family], data)
    return {"descriptor": spell(ENTRY_OF_FAMILY[family], descriptor), "consumed": str(consumed)}


def _objection(vector: Vector) -> object:
    expected, action = ruling(vector), vector.operation.partition(".")[2]
    if vector.point and set(vector.expectations) != set(POINTS[vector.point]["readings"]):
        return "its readings are not those of its point"
    if action in ("encode", "write"):
        if "error" in expected:
            return None
        said = read_back(vector.operation, bytes.fromhex(expected["ok"]))
        return None if {"op": vector.operation, **said} == vector.request else "its bytes say something else"
    if "hex" not in vector.request:
        return None
    try:
        found = _read(vector, bytes.fromhex(vector.request["hex"]))
    except BrokenRuleError as error:
        return None if "error" in expected and error.rule.id == vector.rule else error
    if "error" in expected:
        rule = vector.rule or ""
        is_parsers_rule = rule and (RULES[rule].in_grammar or rule.startswith(("file_", "tensor_location")))
        return "the parser accepts it" if is_parsers_rule else None
    return compare(vector, expected, found) if action in ("decode", "read") else None


def confirm(vectors: list[Vector]) -> None:
    objections = [f"{vector.id}: {objection}" for vector in vectors if (objection := _objection(vector))]
    if objections:
        raise UnconfirmedError("\n".join(objections))
