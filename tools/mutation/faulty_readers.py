"""Generates the reference's readers again, with one fault in them."""

import importlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import hurray_ref as hr
from hurray_ref._generated import columns
from hurray_ref.containers import file_structure
from hurray_ref.kernels.dtypes import Array
from tools.generator.codec.checks import Checker
from tools.generator.codec.columns import ColumnReader
from tools.generator.codec.module import Module
from tools.generator.codec.reader import Reader
from tools.generator.expressions import Expression
from tools.generator.model import Check, Field, Grammar, Type
from tools.generator.records import Record, records
from tools.mutation.misreadings import Misreading


@dataclass(frozen=True)
class Fault:
    """The field `misread` goes through `misreading`, or `check` stands in for the check of the same rule."""

    misread: str = ""
    misreading: Misreading | None = None
    check: Check | None = None


class _Faulty(Checker):
    fault: Fault

    def spell(self, expression: Expression) -> str:
        # Written out, since a name would bring the right formula back.
        return expression.python()

    def changed(self, check: Check) -> Check:
        return self.fault.check if self.fault.check and self.fault.check.rule == check.rule else check

    def checks(self, checks: Sequence[Check], depth: int = 0) -> None:
        super().checks(checks if depth else list(map(self.changed, checks)), depth)

    def error(self, check: Check) -> str:
        return f"broken({check.rule.id!r}, 'a fault')"

    def misread(self, *fields: Field) -> None:
        self.out.add(*(f"{f.name} = misreading({f.name})" for f in fields if f.name == self.fault.misread))


class _FaultyReader(_Faulty, Reader):
    def spared_for_members(self, check: Check) -> Check:
        return check

    def refusal(self, check: Check) -> str:
        return f"raise violation({check.rule.id!r}, pos)"

    def fixed_fields(self, fields: list[Field]) -> None:
        super().fixed_fields(fields)
        self.misread(*fields)

    def values(self, field: Field) -> None:
        super().values(field)
        if field.count and field.name == self.fault.misread:
            self.out.add(f"{field.name} = tuple(map(misreading, {field.name}))")


class _FaultyColumnReader(_Faulty, ColumnReader):
    def read(self, field: Field, source: str) -> None:
        super().read(field, source)
        self.misread(field)

    def after_columns(self) -> None:
        if self.fault.misread in (field.name for field in self.record.fields):
            self.out.add(f"misread_column({self.nested.name}[{self.fault.misread!r}], misreading)")


def _misread_column(column: Array, misreading: Misreading) -> None:
    values = list(map(misreading, column.tolist()))
    if min(values, default=0) < 0 or max(values, default=0) >> 8 * column.itemsize:
        raise hr.InvalidIndexError("No file has such an offset.")
    column[:] = values


def _compiled(emitter: _Faulty, module: str) -> dict[str, Any]:
    scope = dict(vars(importlib.import_module(f"hurray_ref._generated.{module}")))
    scope |= {"misreading": emitter.fault.misreading, "misread_column": _misread_column}
    exec("\n".join([*emitter.module.constants.lines, str(emitter.out)]), scope)
    return scope


def install_in_rules(grammar: Grammar, type_: Type, fault: Fault) -> None:
    checker = _Faulty(Module(grammar, {}))
    checker.fault, name = fault, f"{type_.name}_faults"
    checker.emit_faults(type_)
    setattr(file_structure, name, _compiled(checker, type_.module)[name])


def install_in_record(grammar: Grammar, record: Record, fault: Fault) -> None:
    reader = _FaultyReader(Module(grammar, records(grammar)), record)
    reader.fault, method = fault, Reader.method(record)
    reader.emit()
    scope = _compiled(reader, record.type.module)
    faulty = sound = scope[method].__func__
    if (misreading := fault.misreading) and fault.misread in (parameter.name for parameter in record.type.params):
        # The header has read this field, and passes it on first among the parameters.
        def faulty(cls: type, data: bytes, pos: int, end: int, flags: int, *others: int) -> Any:
            return sound(cls, data, pos, end, misreading(flags), *others)

    setattr(scope[record.class_name], method, classmethod(faulty))
    for table in (type_ for type_ in grammar.types.values() if type_.has_columns):
        by_columns = _FaultyColumnReader(Module(grammar, {}), table)
        if record.type in (table, by_columns.entry, by_columns.record):
            by_columns.fault = fault
            by_columns.emit()
            setattr(columns, table.name, _compiled(by_columns, "columns")[table.name])
