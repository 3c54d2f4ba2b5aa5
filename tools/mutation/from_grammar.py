"""Ports whose readers are generated from the grammar with one fault in it."""

from __future__ import annotations

import importlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import hurray_ref as hr
from hurray_ref.containers.file_index import Index
from tools.generator.codec.module import Module
from tools.generator.codec.reader import Reader
from tools.generator.expressions import Expression, literal
from tools.generator.model import Check, Field, Grammar
from tools.generator.records import Record, records
from tools.mutation.conditions import variants
from tools.mutation.misreadings import Misreading, misreadings
from tools.mutation.mutant import Mutant


class FaultyReader(Reader):
    """It passes the field `misread` through a function, and tests `condition` in place of the check `miscoded`."""

    misread = ""
    miscoded: Check | None = None
    condition: Expression

    def check(self, check: Check) -> None:
        if check is not self.miscoded:
            return super().check(check)
        with self.out.block(f"if not ({self.condition.python()}):"):
            self.out.add(f"raise violation({check.rule.id!r}, pos)")

    def fixed_fields(self, fields: list[Field]) -> None:
        super().fixed_fields(fields)
        self.out.add(*(f"{field.name} = misreading({field.name})" for field in fields if field.name == self.misread))

    def values(self, field: Field) -> None:
        super().values(field)
        if field.count and field.name == self.misread:
            self.out.add(f"{field.name} = tuple(map(misreading, {field.name}))")


def install(grammar: Grammar, record: Record, misreading: Misreading | None = None, **fault: Any) -> None:
    module = Module(grammar, records(grammar))
    reader = FaultyReader(module, record)
    vars(reader).update(fault)
    reader.emit()
    scope: dict[str, Any] = vars(importlib.import_module(f"hurray_ref._generated.{record.type.module}")) | {
        "misreading": misreading
    }
    exec(str(module.out), scope)
    method = Reader.method(record)
    faulty = scope[method].__func__
    if reader.misread in (parameter.name for parameter in record.type.params):
        # The header has read this field, and passes it on first among the parameters.
        assert misreading
        sound = faulty

        def faulty(cls: type, data: bytes, pos: int, end: int, flags: int, *others: int) -> Any:
            return sound(cls, data, pos, end, misreading(flags), *others)

    setattr(scope[record.class_name], method, classmethod(faulty))
    _read_index_by_grammar()


def _read_index_by_grammar() -> None:
    """The reference scans a file's index in bulk, which would hide a fault in the generated reader."""
    scan = Index.__init__

    def read(self: Index, section: bytes, offset: int) -> None:
        index, used = hr.FileIndex.decode(section)
        for entry in index.entries:
            fields = vars(entry.location)
            if any(not 0 <= value < 1 << 64 for value in fields.values()):
                raise hr.InvalidIndexError("No file has such an offset.")
        scan(self, index.encode() + section[used:], offset)

    Index.__init__ = read  # type: ignore[method-assign]


def _of_checks(grammar: Grammar, record: Record, checks: list[Check]) -> Iterator[Mutant]:
    for check in checks:
        rule, faulty = check.rule, partial(install, grammar, record, miscoded=check)
        always = Expression(literal(True, "True"))
        yield Mutant(f"rule-dropped/{rule.id}", f"Not checked: {rule.doc}", partial(faulty, condition=always), rule.id)
        seen: Counter[str] = Counter()
        for kind, detail, condition in variants(check.expression):
            id_ = f"{kind}/{rule.id}/{detail}"
            seen[id_] += 1
            id_ += f" (occurrence {seen[id_]})" * (seen[id_] > 1)
            yield Mutant(id_, f"Checks `{condition.python()}`.", partial(faulty, condition=condition), rule.id)


def _of_fields(grammar: Grammar, record: Record, fields: list[Field]) -> Iterator[Mutant]:
    for field in filter(lambda field: field.struct_code, fields):
        has_flags = field.name in ("flags", "computed_mask")
        for kind, detail, doc, misreading in misreadings(field, has_flags=has_flags):
            faulty = partial(install, grammar, record, misreading, misread=field.name)
            yield Mutant(
                f"{kind}/{record.name}.{field.name}{detail}", f"{field.name}: {doc}.", faulty, record.type.name
            )


def _of_tables() -> Iterator[Mutant]:
    for scheme in hr.QuantizationDescriptor.__subclasses__():
        for tag in hr.ElementType:
            types, name = tuple({*scheme.valid_storage_types} ^ {tag}), tag.name.lower()
            yield Mutant(
                f"table-changed/{scheme.scheme_tag.name.lower()}.valid_storage_types/{name}",
                f"{name} is {'allowed' if tag in types else 'refused'}.",
                partial(setattr, scheme, "valid_storage_types", types),
                "tensor.storage_type_suits_scheme",
            )
    for code in range(len(hr.Nf4.levels)):
        levels = np.array(hr.Nf4.levels, np.float32)
        levels.view(np.uint32)[code] += 1
        install_levels = partial(setattr, hr.Nf4, "levels", tuple(levels.tolist()))
        yield Mutant(f"table-changed/nf4.levels/{code}", "This level is off in its last bit.", install_levels, "nf4")


def mutants(grammar: Grammar) -> Iterator[Mutant]:
    for record in records(grammar).values():
        steps = Reader(Module(grammar, {}), record).steps
        fields = [step for step in steps if isinstance(step, Field)]
        yield from _of_checks(grammar, record, [step for step in steps if isinstance(step, Check)])
        # Each scheme can misread the header's flags on its own.
        flags = [replace(parameter, derive=None) for parameter in record.type.params if record.is_variant]
        yield from _of_fields(grammar, record, flags + fields)
    yield from _of_tables()
