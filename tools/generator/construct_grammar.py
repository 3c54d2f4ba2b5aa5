"""Emits the grammar for Construct, which builds bytes from wire values as well as it parses them."""

import ast

from tools.generator.expressions import INDEX, Expression, instance_of
from tools.generator.model import Call, Check, Field, Grammar, Switch, Type, class_name
from tools.generator.naming import Constants
from tools.generator.source import Source, commas

_HEAD = """\
from typing import Any
from construct import Array, Bytes, Construct, FormatField, GreedyBytes, If, Rebuild, Struct, Switch
from ..runtime.constructs import Call, Entry, Float, Item, Named, Parameter, Rule, Text, Window, WithBody
from ..runtime.constructs import by_case, size_of"""


def construct_module(grammar: Grammar) -> str:
    out, names = Source(), Constants(grammar)
    primitives = {str(f.type): f.struct_code for t in grammar.types.values() for f in t.fields if f.type != "bytes"}
    for name, code in sorted(primitives.items()):
        if code:
            # Construct spells 32-bit integers with the letter L.
            maker, letter = "Float" if name.startswith("f") else "FormatField", code.replace("I", "L").replace("i", "l")
            out.add(f"{name.upper()} = {maker}({grammar.byte_order!r}, {letter!r})")
    for type_ in grammar.types.values():
        if not type_.is_rules_only:
            out.add("", f"{type_.name.upper()}: Construct = {_Structure(names, type_).source()}")
    entries = (name for name, type_ in grammar.types.items() if type_.is_entry)
    out.add("", f"ENTRIES = {{{commas(f'{name!r}: {name.upper()}' for name in entries)}}}")
    constants = {
        name: {key: constant.value for key, constant in type_.constants.items()}
        for name, type_ in grammar.types.items()
        if type_.constants
    }
    out.add("", f"CONSTANTS: dict[str, dict[str, Any]] = {constants!r}")
    enums = {f.name: class_name(f.enum) for type_ in grammar.types.values() for f in type_.fields if f.enum}
    out.add("", f"FIELD_ENUMS: dict[str, Any] = {{{commas(f'{name!r}: {enum}' for name, enum in enums.items())}}}")
    head = Source()
    head.docstring("The grammar as Construct structures.")
    head.add(_HEAD, f"from .enums import {commas(map(class_name, grammar.enums))}")
    head.add(f"UPSTREAM_COMMIT = {grammar.upstream_commit!r}", *names.lines)
    return f"{head}{out}"


def _lookup(name: str) -> str:
    name, _, attribute = name.partition(".")
    if attribute == "_sizeof":
        return f"size_of(this, {name!r})"
    return f"this.{name} is not None" if attribute else f"this.{name}"


class _Structure:
    def __init__(self, names: Constants, type_: Type) -> None:
        self.names, self.grammar, self.type = names, names.grammar, type_

    def spell(self, expression: Expression) -> str:
        return expression.python(_lookup, by_key=True, named=self.name)

    def name(self, node: ast.expr) -> str | None:
        """An instance becomes a function of the structure that asks for it."""
        instance = instance_of(node)
        if instance is None or Expression(node).is_constant:
            return self.names(node)
        formula = self.spell(Expression(node).unnamed())
        return f"{self.names.function(instance.name, 'this', formula)}(this)"

    def function(self, expression: Expression) -> str:
        return f"lambda this: {self.spell(expression)}"

    def rule(self, check: Check) -> str:
        holds = self.spell(check.expression)
        if check.count:
            holds = f"all(({holds}) for {INDEX} in range({self.spell(check.count)}))"
        guards = " and ".join(f"({self.spell(guard)})" for guard in check.guards)
        return f"Rule({check.rule.id!r}, lambda this: {holds}{f', when=lambda this: {guards}' if guards else ''})"

    def source(self) -> str:
        type_ = self.type
        members = [f"Parameter({parameter.name!r})" for parameter in type_.params]
        for step in type_.steps:
            if isinstance(step, Check):
                members.append(self.rule(step))
            else:
                members.append(f"Named({step.name!r}, {self.field(step)})")
        source = f"Struct({''.join(f'{member}, ' for member in members)})"
        if type_.body:
            source = f"WithBody({source}, {type_.body.name!r})"
        if type_.is_entry:
            events = commas(f"{r.when.replace('-', '_')}={r.id!r}" for r in type_.declared_rules if r.when)
            source = f"Entry({source}, {events})"
        return source

    def field(self, field: Field) -> str:
        source = self.one_value(field)
        if field.count:
            source = f"Array({self.function(field.count)}, Item({source}))"
        if derive := self.derivation(field):
            source = f"Rebuild({source}, {derive})"
        return f"If({self.function(field.condition)}, {source})" if field.condition else source

    def one_value(self, field: Field) -> str:
        size = field.size and (field.size.python() if field.size.is_constant else self.function(field.size))
        if isinstance(field.type, str):
            if field.type in ("bytes", "str"):
                return f"{'Text' if field.type == 'str' else 'Bytes'}({size})" if size else "GreedyBytes"
            return field.type.upper()
        source = self.call(field.type) if isinstance(field.type, Call) else self.switch(field.type)
        return f"Window({size}, {source}, {field.keep_rest!r})" if size else source

    def call(self, call: Call) -> str:
        given = zip(self.grammar.types[call.type].params, call.arguments, strict=True)
        arguments = (f"{parameter.name}={self.function(argument)}" for parameter, argument in given)
        return f"Call({commas([f'lambda: {call.type.upper()}', *arguments])})"

    def switch(self, switch: Switch) -> str:
        cases = self.by_tag(switch, {label: self.call(call) for label, call in switch.cases.items()})
        default = f", default={self.call(switch.default)}" if switch.default else ""
        return f"Switch(lambda this: this.{switch.on}, {cases}{default})"

    def by_tag(self, switch: Switch, sources: dict[str, str]) -> str:
        items = (f"{self.names.tag(switch.enum, label)}: {item}" for label, item in sources.items())
        return f"{{{commas(items)}}}"

    def derivation(self, field: Field) -> str | None:
        if field.derive:
            return self.spell(field.derive) if field.derive.is_constant else self.function(field.derive)
        body = self.type.body
        if body is None or not isinstance(body.type, Switch):
            return None
        derivations = {
            label: self.function(parameter.derive)
            for label, call in body.type.cases.items()
            for parameter in self.grammar.types[call.type].params
            if parameter.name == field.name and parameter.derive
        }
        return f"by_case({body.type.on!r}, {self.by_tag(body.type, derivations)})" if derivations else None
