"""The grammar as callers see it. They never write lengths, flags, sentinels or reserved bytes.

A type whose last attribute the binding calls its `body` is a header for that body, and the two become one record.
If the body is a switch, the header becomes a base class and each case a variant of it.
"""

import ast
from dataclasses import dataclass, replace

from tools.generator.expressions import Expression
from tools.generator.model import Call, Field, Grammar, Step, Switch, Type, class_name


@dataclass(frozen=True)
class Record:
    type: Type
    header: Type | None
    # The enum and member by which a switch picks this record.
    tag: tuple[str, str] | None

    @property
    def is_variant(self) -> bool:
        return self.header is not None and self.tag is not None

    @property
    def is_base(self) -> bool:
        return self.type.body is not None

    @property
    def outer(self) -> Type:
        return self.header or self.type

    @property
    def name(self) -> str:
        return self.type.name if self.is_variant else self.outer.name

    @property
    def class_name(self) -> str:
        return class_name(self.name) + ("Fields" if self.outer.is_extended else "")

    @property
    def context(self) -> list[Field]:
        """Parameters that only the enclosing record can supply."""
        return [] if self.header else [parameter for parameter in self.type.params if not parameter.is_kept]

    @property
    def header_steps(self) -> list[Step]:
        return self.header.steps if self.header else []

    @property
    def wire_fields(self) -> list[Field]:
        """Every field in wire order. A header's field is derived as the body's parameter of that name says."""
        params = {parameter.name: parameter for parameter in self.type.params}
        fields = []
        for field in self.header_steps:
            if not isinstance(field, Field) or field.is_body:
                continue
            if self.tag and field.enum == self.tag[0]:
                fields.append(replace(field, derive=Expression(ast.Attribute(ast.Name("self"), field.name))))
            else:
                fields.append(replace(field, derive=params[field.name].derive) if field.name in params else field)
        return fields + self.type.fields

    @property
    def api_fields(self) -> list[Field]:
        """What the constructor takes: first the fields that have no default."""
        fields = []
        for field in self.type.fields:
            if field.derive is None:
                fields.append(field)
            if field.keep_rest:
                fields.append(Field(field.keep_rest, "bytes", default='b""', is_reported=False))
        fields += [parameter for parameter in self.type.params if parameter.is_kept]
        return sorted(fields, key=lambda field: field.default is not None)

    @property
    def is_fixed(self) -> bool:
        return not self.is_base and not self.context and all(field.is_fixed for field in self.wire_fields)

    @property
    def constants(self) -> dict[str, Expression]:
        return self.type.constants if self.is_variant else self.outer.constants | self.type.constants


def records(grammar: Grammar) -> dict[str, Record]:
    """One record for each type, by the name that other types call it."""
    found = {}
    for type_ in grammar.types.values():
        if type_.is_rules_only or (type_.body and isinstance(type_.body.type, Call)):
            continue
        callers = grammar.callers(type_.name)
        header = next((caller for caller, field in callers if field.is_body), None)
        tags = (
            (field.type.enum, label)
            for _, field in callers
            if isinstance(field.type, Switch)
            for label, call in field.type.cases.items()
            if call.type == type_.name
        )
        record = Record(type_, header, next(tags, None))
        found[record.name] = record
    return found


def alternatives(field: Field, known: dict[str, Record]) -> list[Record]:
    """The concrete records that a field can hold."""
    found = []
    for call in field.calls:
        record = known[call.type]
        found += alternatives(record.type.body, known) if record.type.body else [record]
    return found


def switch_of(field: Field, known: dict[str, Record]) -> Switch | None:
    """The switch that picks among a field's alternatives, be it the field's own or that of its type's body."""
    if isinstance(field.type, Call) and (body := known[field.type.type].type.body):
        return switch_of(body, known)
    return field.type if isinstance(field.type, Switch) else None
