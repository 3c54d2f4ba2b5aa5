"""Finds the rows of the structures' tables that an expression reads, or that the bytes of a vector belong to."""

import ast
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from conformance.suite import Vector
from conformance.wire.annotating import annotate
from conformance.wire.spelling import ENTRY_OF_FAMILY
from tools.generate import load_grammar
from tools.generator.expressions import Expression
from tools.generator.model import Call, Check, Field, Type
from tools.generator.records import Record, alternatives, records, switch_of

grammar = cache(load_grammar)
# Whether a field that has several possible structures can hold this one.
type Choice = Callable[[Field, Record], bool]


class Place(NamedTuple):
    structure: str
    name: str

    @property
    def record(self) -> Record:
        return structures()[self.structure]

    @property
    def field(self) -> Field:
        return next(field for field in self.record.wire_fields if field.name == self.name)


class Part(NamedTuple):
    """A run of a vector's bytes. A buffer has no place, and bytes that nothing claims have no path either."""

    start: int
    raw: bytes
    path: str
    value: Any
    place: Place | None

    @property
    def stop(self) -> int:
        return self.start + len(self.raw)


@cache
def structures() -> dict[str, Record]:
    return records(grammar())


def tag_names(enum: str) -> dict[int, str]:
    return {member.value: member.name for member in grammar().enums[enum]}


def record_of(type_name: str) -> Record | None:
    """The structure that shows the fields of a type, if it has any of its own."""
    return next((r for r in structures().values() if type_name in (r.name, r.type.name)), None)


def paths(node: ast.AST) -> Iterator[tuple[str, ...]]:
    """The dotted names in an expression, such as `buffers.byte_size` for `buffers[0].byte_size`."""
    names, inner = list[str](), node
    while isinstance(inner, ast.Attribute | ast.Subscript):
        if isinstance(inner, ast.Attribute):
            names.insert(0, inner.attr)
        else:
            yield from paths(inner.slice)
        inner = inner.value
    if isinstance(inner, ast.Name):
        yield (inner.id, *names)
    else:
        for child in ast.iter_child_nodes(inner):
            yield from paths(child)


def _inside(field: Field, path: tuple[str, ...], choice: Choice) -> Iterator[Place]:
    for record in alternatives(field, structures()):
        if choice(field, record):
            yield from _follow(record, path, choice)


def _follow(record: Record, path: tuple[str, ...], choice: Choice) -> Iterator[Place]:
    name, rest = path[0], path[1:]
    field = next((field for field in record.wire_fields if field.name == name), None)
    if field:
        # What is left of the path may be a method, as in `buffers.size`.
        yield from (rest and list(_inside(field, rest, choice))) or [Place(record.name, name)]


def _read_in(type_: Type, expression: Expression, choice: Choice) -> Iterator[Place]:
    record, parameters = record_of(type_.name), {parameter.name: parameter for parameter in type_.params}
    for path in paths(expression.tree):
        if record and (found := list(_follow(record, path, choice))):
            yield from found
        elif (parameter := parameters.get(path[0])) and parameter.calls:
            yield from _inside(parameter, path[1:], choice)
        elif parameter:
            position = type_.params.index(parameter)
            for caller, field in grammar().callers(type_.name):
                for call in (call for call in field.calls if call.type == type_.name):
                    yield from _read_in(caller, call.arguments[position], choice)


def read_by(type_: Type, check: Check) -> set[Place]:
    """Its guards only say when a rule applies, but they may rule some schemes or layouts out."""

    def is_guarded_in(field: Field, record: Record) -> bool:
        switch = switch_of(field, structures())
        if not switch or not record.tag:
            return True
        tag = str(grammar().enum_value(*record.tag))
        return all(
            eval(guard.python(named=lambda node: tag if isinstance(node, ast.Name | ast.Attribute) else None))
            for guard in check.guards
            if {path[-1] for path in paths(guard.tree)} == {switch.on}
        )

    return set(_read_in(type_, check.expression, is_guarded_in))


def _entry_and_path(operation: str, path: str) -> tuple[str, str]:
    if entry := ENTRY_OF_FAMILY.get(operation.partition(".")[0]):
        return entry, path
    if path.startswith("#"):
        return "tensor_descriptor", path.partition(" ")[2]
    section, _, rest = path.partition(".")
    return f"file_{section}", rest


def parts(vector: Vector) -> list[Part]:
    """All of a vector's bytes, in order."""
    data, found, latest = vector.data or b"", [], dict[str, Any]()

    def is_tagged(field: Field, record: Record) -> bool:
        switch = switch_of(field, structures())
        if not switch:
            return True
        cases = {grammar().enum_value(switch.enum, name): call for name, call in switch.cases.items()}
        call = cases.get(latest.get(switch.on, -1), switch.default)
        return call is not None and call.type == record.type.name

    for note in annotate(vector.operation, data):
        place = None
        if note.path:
            entry, path = _entry_and_path(vector.operation, note.path)
            names = tuple(re.sub(r"\[\d+\]", "", path).split("."))
            latest[names[-1]] = note.value
            place = next(_inside(Field(entry, Call(entry, ())), names, is_tagged), None)
            # A scheme's header can be read even if its tag names no scheme.
            place = place or next(_follow(structures()[entry], names, is_tagged), None)
        found.append(Part(note.start, data[note.start : note.stop], note.path, note.value, place))
    return found
