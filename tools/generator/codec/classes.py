"""Emits the codec's modules: the classes, and what they import."""

import ast
import struct

from tools.generator import tables
from tools.generator.codec.checks import Checker
from tools.generator.codec.columns import columns_module
from tools.generator.codec.module import Module
from tools.generator.codec.outlines import outlines_module
from tools.generator.codec.reader import Reader
from tools.generator.codec.writer import Writer
from tools.generator.expressions import Expression, Literal
from tools.generator.model import Field, Grammar, class_name
from tools.generator.records import Record, alternatives, records, switch_of
from tools.generator.source import Source, as_tuple, commas
from tools.generator.type_loader import member_source

# The formatter drops the names that a module does not use.
_IMPORTS = """\
from collections.abc import Iterator
from dataclasses import dataclass
from struct import Struct
from typing import Any, ClassVar, Self
from ..wire import kinds
from ..wire.errors import {root}
from ..wire.reading import ArrayStructs, Bytes, new, names_in, without_sentinel
from ..wire.records import Entry, FixedEntry, Record
from .violations import broken, read_text, truncation, violation
from ..wire.writing import fitting, inconsistency, with_sentinel"""


def codec_modules(grammar: Grammar) -> dict[str, str]:
    """The source of each module of the codec's package, by module name."""
    known = records(grammar)
    exports = {"enums": [class_name(name) for name in grammar.enums]}
    sources = {
        "enums": tables.enums_module(grammar),
        "rules": tables.rules_module(grammar),
        "errors": tables.errors_module(grammar),
        "violations": tables.violations_module(),
        "outlines": outlines_module(grammar),
        "columns": columns_module(grammar),
    }
    for name in dict.fromkeys(record.type.module for record in known.values()):
        own = [record for record in known.values() if record.type.module == name]
        sources[name] = _records_module(Module(grammar, known), name, own, exports)
        exports[name] = [record.class_name for record in own if not record.outer.is_extended]
        exports[name] += [field.union for record in own for field in record.type.fields if field.union]
    exports["errors"] = [tables.error_class(code) for code in grammar.errors]
    package = Source()
    package.docstring("The public names of the codec.")
    package.add(*_import_lines(exports), f"__all__ = {sorted(name for names in exports.values() for name in names)}")
    return sources | {"__init__": str(package)}


def _import_lines(exports: dict[str, list[str]]) -> list[str]:
    return [f"from .{module} import {commas(names)}" for module, names in exports.items()]


def _records_module(module: Module, name: str, own: list[Record], earlier: dict[str, list[str]]) -> str:
    for record in own:
        _Class(module, record).emit()
    for field in (field for record in own for field in record.type.fields if field.union):
        members = " | ".join(record.class_name for record in alternatives(field, module.records))
        module.out.add(f"{field.union} = {members}")
    for type_ in module.grammar.types.values():
        if type_.is_rules_only and type_.module == name:
            Checker(module).emit_faults(type_)
    head = Source()
    head.docstring(f"Readers and writers for the {name} part of the format.")
    head.add(
        _IMPORTS.format(root=tables.error_class(module.grammar.id)), *_import_lines(earlier), *module.constants.lines
    )
    return f"{head}{module.out}"


def _item_type(constant: Expression) -> str:
    """The class of a constant, or of the items of a constant list."""
    item = constant.tree.elts[0] if isinstance(constant.tree, ast.List) else constant.tree
    if isinstance(item, Literal) and item.member:
        return class_name(item.member[0])
    return type(Expression(item).value).__name__


class _Class:
    def __init__(self, module: Module, record: Record) -> None:
        self.module, self.out, self.record = module, module.out, record

    def emit(self) -> None:
        out, record = self.out, self.record
        if not record.is_base:
            out.add("@dataclass(frozen=True)")
        with out.block(f"class {record.class_name}({self.base_class()}):"):
            out.docstring((record.type if record.is_variant else record.outer).doc)
            if record.type.body:
                self.shared_by_variants(record.type.body)
            else:
                self.fields()
                self.class_variables()
                self.constructors()
                self.properties()
            Reader(self.module, record).emit()
            if not record.is_base:
                Writer(self.module, record).emit()

    def base_class(self) -> str:
        record = self.record
        entry = "FixedEntry" if record.is_fixed else "Entry"
        if record.is_variant:
            return class_name(record.outer.name) + (", FixedEntry" if record.is_fixed else "")
        return entry if record.outer.is_entry else "Record"

    def shared_by_variants(self, body: Field) -> None:
        variants = alternatives(body, self.module.records)
        enum = str(variants[0].tag and variants[0].tag[0])
        self.out.add(f"{enum}: ClassVar[{class_name(enum)}]")
        self.constants()
        for method, constant in self.record.type.membership_tests.items():
            item = _item_type(variants[0].constants[constant])
            self.out.add(f"{constant}: ClassVar[tuple[{item}, ...]]", "@classmethod")
            with self.out.block(f"def {method}(cls, value: int | str) -> bool:"):
                self.out.add(f"return kinds.Tag({item}).coerce(value, 'value') in cls.{constant}")

    def fields(self) -> None:
        for field in self.record.api_fields:
            self.out.add(self.parameter(field))
            self.out.docstring(field.doc)
        self.out.add("")

    def parameter(self, field: Field, *, required: bool = False) -> str:
        default = f" = {field.default}" if field.default and not required else ""
        return f"{field.name}: {self.annotation(field)}{default}"

    def annotation(self, field: Field) -> str:
        if field.calls:
            bodies = (self.module.records[call.type].type.body for call in field.calls)
            union = field.union or next((body.union for body in bodies if body), None)
            one = union or " | ".join(record.class_name for record in alternatives(field, self.module.records))
        elif field.enum:
            one = class_name(field.enum) + (" | int" if field.is_open else "")
        else:
            one = "bool" if field.is_bool else {"u": "int", "f": "float", "b": "bytes"}.get(str(field.type)[0], "int")
            one = "str" if field.type == "str" else one
        one += " | None" if field.absent else ""
        return (f"tuple[{one}, ...]" if field.count else one) + (" | None" if field.condition else "")

    def kind(self, field: Field) -> str:
        if field.calls:
            classes = as_tuple(record.class_name for record in alternatives(field, self.module.records))
            switch = switch_of(field, self.module.records)
            one = f"kinds.Nested(lambda: {classes}{f', {switch.enum!r}' if switch else ''})"
        elif field.enum:
            one = f"kinds.Tag({class_name(field.enum)}, {field.width})"
        elif field.is_bool or field.type in ("bytes", "str"):
            one = "kinds.Boolean()" if field.is_bool else "kinds.Text()" if field.type == "str" else "kinds.Blob()"
        else:
            one = f"kinds.{ {'u': 'Unsigned', 's': 'Signed', 'f': 'Float'}[str(field.type)[0]] }({field.width})"
        if field.absent:
            one = f"kinds.Optional({one}, {self.module.constants.spell(field.absent.tree)})"
        if field.count:
            one = f"kinds.Many({one})"
        return f"kinds.Optional({one})" if field.condition else one

    def class_variables(self) -> None:
        out, record = self.out, self.record
        if record.tag:
            out.add(f"{record.tag[0]}: ClassVar[{class_name(record.tag[0])}] = {member_source(*record.tag)}")
        self.constants()
        if record.is_fixed and record.wire_fields:
            wire_format = self.module.struct_format(record.wire_fields)
            out.add(f"encoded_len: ClassVar[int] = {struct.calcsize(wire_format)}")
            out.add(f"_struct: ClassVar[Struct] = {self.module.struct(record, record.wire_fields)}")
        out.add(f"_kinds: ClassVar = {{{commas(f'{f.name!r}: {self.kind(f)}' for f in record.api_fields)}}}")
        if record.tag:
            out.add(f"_tag: ClassVar = {record.tag[0]!r}")
        if unreported := [repr(field.name) for field in record.api_fields if not field.is_reported]:
            out.add(f"_unreported: ClassVar = {as_tuple(unreported)}")
        if record.type.params and not record.header:
            out.add("_needs_context: ClassVar = True")

    def constants(self) -> None:
        for name, constant in self.record.constants.items():
            kind = _item_type(constant)
            kind = f"tuple[{kind}, ...]" if isinstance(constant.value, tuple) else kind
            spelled = (
                self.module.constants.spell(constant.tree) if kind == "int" else constant.python(member=member_source)
            )
            self.out.add(f"{name}: ClassVar[{kind}] = {spelled}")

    def constructors(self) -> None:
        fields = {field.name: field for field in self.record.api_fields}
        always_listed = set(fields).intersection(*self.record.type.constructors.values())
        for method, names in self.record.type.constructors.items():
            # A field that sets this form apart from the others is the reason to call it, so it has no default.
            parameters = commas(self.parameter(fields[name], required=name not in always_listed) for name in names)
            self.out.add("@classmethod")
            with self.out.block(f"def {method}(cls, {parameters.replace(' | None', '')}) -> Self:"):
                for name in names:
                    if fields[name].absent:
                        with self.out.block(f"if {name} is None:"):
                            self.out.add(f"raise inconsistency(cls, 'a {name} in its {method} form')")
                self.out.add(f"return cls({commas(f'{name}={name}' for name in names)})")

    def properties(self) -> None:
        writer = Writer(self.module, self.record)
        for name, formula in self.record.type.properties.items():
            self.out.add("@property")
            with self.out.block(f"def {name}(self) -> {'bool' if formula.is_boolean else 'int'}:"):
                self.out.add(f"return {writer.render(formula)}")
