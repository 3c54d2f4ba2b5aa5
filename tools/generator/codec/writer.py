"""Emits a record's writer. It derives the fields that callers never give, and leaves the rules to the reader."""

from tools.generator.codec.module import Module, runs
from tools.generator.expressions import Expression
from tools.generator.model import Field, Switch
from tools.generator.records import Record
from tools.generator.source import as_tuple, commas


class Writer:
    def __init__(self, module: Module, record: Record) -> None:
        self.module, self.out, self.record = module, module.out, record
        self.fields = {field.name: field for field in record.wire_fields}
        self.locals: set[str] = set()

    def emit(self) -> None:
        out, record = self.out, self.record
        if record.is_fixed and record.outer.is_entry:
            with out.block("def _values(self) -> tuple[Any, ...]:"):
                out.add(f"return {as_tuple(map(self.value, self.fields))}")
            return
        signature = commas(["self", *(f"{parameter.name}: int" for parameter in record.context)])
        with out.block(f"def _write({signature}) -> bytes:"):
            for name, field in self.fields.items():
                if field.derive and not field.derive.is_constant and "_sizeof" not in field.derive.python():
                    out.add(f"{name} = {self.fitted_value(field)}")
                    self.locals.add(name)
            for field in self.fields.values():
                self.check_consistency(field)
            for field in self.fields.values():
                if field.struct_code is None:
                    self.encode_variable_field(field)
            own = self.parts(record.type.fields)
            if record.header:
                out.add(f"body_bytes = {_joined(own)}")
                own = [*self.parts(record.wire_fields[: -len(record.type.fields)]), "body_bytes"]
            out.add(f"return {_joined(own)}")

    def render(self, expression: Expression) -> str:
        return expression.python(self.value, named=self.module.constants)

    def value(self, name: str) -> str:
        """Source for the value that a field has on the wire."""
        name, _, attribute = name.partition(".")
        if attribute:
            return f"len({name}_bytes)" if attribute == "_sizeof" else f"self.{name} is not None"
        field = self.fields.get(name)
        if field is None or name in self.locals:
            return name
        if field.derive:
            return self.render(field.derive)
        if field.absent and not field.count:
            return f"{self.render(field.absent)} if self.{name} is None else self.{name}"
        return f"self.{name}"

    def is_given(self, expression: Expression) -> bool:
        """Whether it depends on the caller, rather than on fields that we derive to suit."""
        return all(name not in self.fields or not self.fields[name].derive for name in expression.names)

    def check_consistency(self, field: Field) -> None:
        name = field.name

        def refuse_if(condition: str, expectation: str) -> None:
            with self.out.block(f"if {condition}:"):
                self.out.add(f'raise inconsistency(self, f"{expectation}")')

        if field.condition and self.is_given(field.condition):
            spelled = field.condition.python(member=lambda _, member: member)
            refuse_if(
                f"(self.{name} is not None) != ({self.render(field.condition)})", f"{name} exactly when {spelled}"
            )
        if field.count and self.is_given(field.count):
            count = self.render(field.count)
            present = f"self.{name} is not None and " if field.condition else ""
            refuse_if(f"{present}len(self.{name}) != {count}", f"{{{count}}} entries in {name}")
        if field.keep_rest and field.condition:
            refuse_if(f"self.{field.keep_rest} and self.{name} is None", f"no {field.keep_rest} without {name}")
        if isinstance(field.type, Switch):
            switch = field.type
            if field.count:
                on = self.value(switch.on)
                refuse_if(f"any(item.{switch.enum} != {on} for item in self.{name})", f"{name} of type {switch.on}")
            if switch.default:
                fallback = self.module.records[switch.default.type].class_name
                labelled = as_tuple(self.module.constants.tag(switch.enum, label) for label in switch.cases)
                refuse_if(
                    f"isinstance(self.{name}, {fallback}) and self.{name}.{switch.enum} in {labelled}",
                    f"a {switch.enum} in {fallback} that has no class of its own",
                )

    def encode_variable_field(self, field: Field) -> None:
        name = field.name
        if field.calls:
            encoded = self.nested(field, "item" if field.count else f"self.{name}")
            if field.count:
                encoded = f'b"".join([{encoded} for item in self.{name}])'
        else:
            encoded = f"self.{name}.encode()" if field.type == "str" else f"self.{name}"
        if field.keep_rest:
            encoded += f" + self.{field.keep_rest}"
        self.out.add(
            f"{name}_bytes = " + (f'b"" if self.{name} is None else {encoded}' if field.condition else encoded)
        )

    def nested(self, field: Field, owner: str) -> str:
        """One call for each distinct argument list among the field's alternatives."""
        by_arguments: dict[str, list[str]] = {}
        for call in field.calls:
            callee = self.module.records[call.type]
            given = zip(callee.type.params, call.arguments, strict=True)
            arguments = commas(self.render(argument) for parameter, argument in given if not parameter.is_kept)
            by_arguments.setdefault(arguments, []).append(callee.class_name)
        *tested, (last_arguments, _) = by_arguments.items()
        choices = [
            f"{owner}._write({given}) if isinstance({owner}, {as_tuple(names)}) else " for given, names in tested
        ]
        return "".join(choices) + f"{owner}._write({last_arguments})"

    def parts(self, fields: list[Field]) -> list[str]:
        parts = []
        for run in runs(fields):
            if isinstance(run, list):
                parts.append(self.packed(run))
            elif isinstance(run, Field):
                parts.append(self.part(run))
        return parts

    def packed(self, fields: list[Field]) -> str:
        return f"{self.module.struct(self.record, fields)}.pack({commas(map(self.fitted_value, fields))})"

    def fitted_value(self, field: Field) -> str:
        value = self.value(field.name)
        if field.derive and "len(" in value:
            return f"fitting({value}, {field.width}, {field.name!r})"
        return value

    def part(self, field: Field) -> str:
        name = field.name
        if field.struct_code is None:
            return f"{name}_bytes"
        if field.count:
            items = f"with_sentinel(self.{name}, {self.render(field.absent)})" if field.absent else f"self.{name}"
            packed = f"{self.module.array_structs(self.record, field)}[len(self.{name})].pack(*{items})"
        else:
            packed = self.packed([field])
        if field.condition is None:
            return packed
        present = self.render(field.condition) if field.derive else f"self.{name} is not None"
        return f'({packed} if {present} else b"")'


def _joined(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f'b"".join([{commas(parts)}])' if parts else 'b""'
