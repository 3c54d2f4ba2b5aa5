"""Emits a record's reader. It takes fields and checks rules in the grammar's order, as any Kaitai parser does."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from tools.generator.codec.checks import Checker
from tools.generator.codec.module import Module, runs
from tools.generator.expressions import Expression, member_of, membership
from tools.generator.model import Call, Check, Field, Step, Switch, Type
from tools.generator.records import Record
from tools.generator.source import as_tuple, commas


def blamed_params(type_: Type) -> list[str]:
    """Parameters whose position the caller passes along, so that an error can point at them."""
    blamed = {check.blamed for check in type_.checks}
    return [parameter.name for parameter in type_.params if parameter.name in blamed]


def _in_reading_order(type_: Type) -> Iterator[Step]:
    """To take a run of fixed fields at once, the rules among them wait for its end."""
    waiting: list[Check] = []
    for step in type_.steps:
        if isinstance(step, Check) and type_.is_read_at_once:
            waiting.append(step)
            continue
        if isinstance(step, Field) and not step.is_fixed:
            yield from waiting
            waiting = []
        yield step
    yield from waiting


class Reader(Checker):
    def __init__(self, module: Module, record: Record) -> None:
        super().__init__(module)
        self.record = record
        self.steps = [*([] if record.is_variant else record.header_steps), *_in_reading_order(record.type)]
        self.fields = {step.name: step for step in self.steps if isinstance(step, Field)}
        # How far before `pos` each field starts, for as long as that is a constant.
        self.behind: dict[str, int] = {}

    def emit(self) -> None:
        record, out = self.record, self.out
        takes_params = record.is_variant or not record.header
        params = [parameter.name for parameter in record.type.params if takes_params]
        params += [f"{name}_at" for name in blamed_params(record.type) if takes_params]
        signature = commas(["cls", "data: Bytes", "pos: int", "end: int", *(f"{name}: int" for name in params)])
        result = "Any" if record.is_base else "Self"
        out.add("@classmethod")
        with out.block(f"def {self.method(record)}({signature}) -> tuple[{result}, int]:"):
            parts: list[Any] = list(runs(self.steps))
            for kind, group in groupby(enumerate(parts), lambda item: type(item[1])):
                if kind is Check:
                    self.checks([self.spared_for_members(check) for _, check in group])
                    continue
                for position, part in group:
                    if isinstance(part, list):
                        self.fixed_fields(part)
                    else:
                        self.variable_field(part, parts[position + 1 :])
            if not record.is_base:
                self.build_record()

    def spared_for_members(self, check: Check) -> Check:
        """A rule that all members of an enum keep is tested only for other values, which is quicker."""
        name, *others = check.expression.names
        enum = self.fields[name].enum if name in self.fields else None
        if others or enum is None or check.guards or check.expression.is_membership:
            return check
        members = self.module.grammar.enums[enum]
        if not all(eval(check.expression.python(), {name: member.value}) for member in members):
            return check
        listed: list[ast.expr] = [member_of(enum, member.name, member.value) for member in members]
        is_unnamed = membership(ast.Name(name), enum, listed, label=None)
        is_unnamed.ops = [ast.NotIn()]
        return replace(check, guards=(Expression(is_unnamed),))

    @staticmethod
    def method(record: Record) -> str:
        return "_read_body" if record.is_variant else "_read"

    def position(self, name: str) -> str:
        return f"pos - {self.behind[name]}" if name in self.behind else f"{name}_at"

    def require(self, size: str, name: str) -> None:
        rule = self.module.grammar.rule_when("end-of-input", self.record.type)
        with self.out.block(f"if pos + {size} > end:"):
            self.out.add(f"raise truncation({rule.id!r}, {name!r}, pos, {size}, end)")

    def fixed_fields(self, fields: list[Field]) -> None:
        width = sum(field.width for field in fields)
        first, last = fields[0].name, fields[-1].name
        self.require(str(width), first if first == last else f"{first} to {last}")
        if [field.type for field in fields] == ["u1"]:
            self.out.add(f"{first} = data[pos]")
        else:
            targets = as_tuple(field.name for field in fields)
            self.out.add(f"{targets} = {self.module.struct(self.record, fields)}.unpack_from(data, pos)")
        self.out.add(f"pos += {width}")
        for field in fields:
            self.behind[field.name] = 0
            self.behind = {name: distance + field.width for name, distance in self.behind.items()}

    def condition(self, check: Check) -> str:
        condition = self.spell(check.expression)
        for name in check.expression.names:
            if name in self.fields and self.fields[name].type == "bytes" and self.fields[name].is_fixed:
                # The same test, several times as fast.
                condition = condition.replace(f"max({name}) == 0", f"{name} == {bytes(self.fields[name].width)!r}")
        return condition

    def refusal(self, check: Check) -> str:
        if check.blamed is None:
            return f"raise {self.error(check)}"
        found = commas(f"{name}={name}" for name in check.expression.names)
        return f"raise violation({check.rule.id!r}, {self.position(check.blamed)}, {found})"

    def blamed_in(self, parts: list[list[Field] | Step]) -> set[str]:
        names = {part.blamed for part in parts if isinstance(part, Check) and part.blamed}
        for call in (call for part in parts if isinstance(part, Field) for call in part.calls):
            names.update(self.blamed_arguments(call))
        return names

    def blamed_arguments(self, call: Call) -> list[str]:
        callee = self.module.grammar.types[call.type]
        arguments = {p.name: argument for p, argument in zip(callee.params, call.arguments, strict=True)}
        return [arguments[name].names[0] for name in blamed_params(callee)]

    def variable_field(self, field: Field, rest: list[list[Field] | Step]) -> None:
        out = self.out
        if field.is_body and isinstance(field.type, Call):
            if field.size:
                self.require(f"({self.spell(field.size)})", field.name)
                out.add(f"end = pos + {self.spell(field.size)}")
            return
        blamed_later = self.blamed_in(rest)
        out.add(*(f"{name}_at = {self.position(name)}" for name in self.behind if name in blamed_later))
        if field.name in blamed_later:
            out.add(f"{field.name}_at = pos")
        if field.condition:
            out.add(f"{field.name}: Any = None", *([f'{field.keep_rest} = b""'] if field.keep_rest else []))
            with self.guarded(field.condition):
                self.values(field)
        else:
            self.values(field)
        self.behind.clear()

    def values(self, field: Field) -> None:
        out, name = self.out, field.name
        if field.count and field.struct_code:
            count = field.count.python()
            self.require(f"{field.width} * {count}", name)
            out.add(f"{name} = {self.module.array_structs(self.record, field)}[{count}].unpack_from(data, pos)")
            out.add(f"pos += {field.width} * {count}")
        elif field.count:
            out.add(f"{name}: Any = []")
            with out.block(f"for _ in range({field.count.python()}):"):
                self.nested(field, "item, pos", "end")
                out.add(f"{name}.append(item)")
        elif field.struct_code:
            self.fixed_fields([field])
        elif field.calls and field.size:
            self.require(field.size.python(), name)
            out.add(f"stop = pos + {field.size.python()}")
            self.nested(field, f"{name}, pos", "stop")
            out.add(*([f"{field.keep_rest} = bytes(data[pos:stop])"] if field.keep_rest else []), "pos = stop")
        elif field.calls:
            self.nested(field, f"{name}, pos", "end")
        else:
            self.run_of_bytes(field)

    def run_of_bytes(self, field: Field) -> None:
        if field.size is None:
            self.out.add(f'{field.name} = bytes(data[pos:end]) if pos < end else b""', "pos = end")
            return
        size = field.size.python()
        self.require(size, field.name)
        if field.type == "str":
            rule = self.module.grammar.rule_when("bad-text", self.record.type)
            self.out.add(f"{field.name} = read_text(data, pos, {size}, {rule.id!r})")
        else:
            self.out.add(f"{field.name} = bytes(data[pos : pos + {size}])")
        self.out.add(f"pos += {size}")

    def nested(self, field: Field, targets: str, end: str) -> None:
        out = self.out

        def call(call: Call) -> None:
            callee = self.module.records[call.type]
            arguments = [argument.python() for argument in call.arguments]
            arguments += map(self.position, self.blamed_arguments(call))
            result = f"{callee.class_name}.{self.method(callee)}({commas(['data', 'pos', end, *arguments])})"
            out.add(f"return {result}" if field.is_body else f"{targets} = {result}")

        if isinstance(field.type, Call):
            return call(field.type)
        assert isinstance(field.type, Switch)
        switch = field.type
        if not field.is_body and not field.condition:
            out.add(f"{targets.partition(',')[0]}: Any")
        for position, (label, case) in enumerate(switch.cases.items()):
            tag = self.module.constants.tag(switch.enum, label)
            with out.block(f"{'elif' if position else 'if'} {switch.on} == {tag}:"):
                call(case)
        with out.block("else:"):
            if switch.default:
                call(switch.default)
            else:
                out.add(f'raise AssertionError(f"no rule refused {switch.on} {{{switch.on}}}")')

    def build_record(self) -> None:
        fields = self.record.api_fields
        if not fields:
            self.out.add("return new(cls), pos")
            return
        self.out.add("record = new(cls)", "fields = record.__dict__")
        for field in fields:
            assignment = f"fields[{field.name!r}] = {self.api_value(field)}"
            # An absent field is served by its default in the class, which saves the time to store it.
            is_optional = field.default == 'b""' or (field.condition and field.default == "None")
            self.out.add(f"if {field.name}: {assignment}" if is_optional and not field.struct_code else assignment)
        self.out.add("return record, pos")

    def api_value(self, field: Field) -> str:
        name = field.name
        if field.enum:
            return f"{self.module.constants.members(field.enum)}.get({name}, {name})"
        if field.absent and field.count:
            sentinel = self.spell(field.absent)
            return f"without_sentinel({name}, {sentinel}) if {sentinel} in {name} else {name}"
        if field.absent:
            return f"None if {name} == {self.spell(field.absent)} else {name}"
        if field.count and field.calls:
            return f"tuple({name})"
        return f"{name} != 0" if field.is_bool else name
