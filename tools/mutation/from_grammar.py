"""Ports whose readers are generated from the grammar with one fault in it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

import hurray_ref as hr
from tools.generator.expressions import Expression, literal
from tools.generator.model import Check, Field, Grammar
from tools.generator.records import Record, records
from tools.mutation.conditions import variants
from tools.mutation.faulty_readers import Fault, install_in_record, install_in_rules
from tools.mutation.misreadings import misreadings
from tools.mutation.mutant import Mutant

Install = Callable[[Fault], None]


def _of_checks(grammar: Grammar, checks: list[Check], install: Install) -> Iterator[Mutant]:
    for check in checks:
        rule, dropped = check.rule, Fault(check=replace(check, expression=Expression(literal(True, "True"))))
        yield Mutant(f"rule-dropped/{rule.id}", f"Not checked: {rule.doc}", partial(install, dropped), rule.id)
        seen: Counter[str] = Counter()
        for kind, detail, changed in variants(grammar, check):
            id_ = f"{kind}/{rule.id}/{detail}"
            seen[id_] += 1
            if seen[id_] > 1:
                id_ += f" (occurrence {seen[id_]})"
            doc = f"Checks `{changed.expression.python()}`."
            yield Mutant(id_, doc, partial(install, Fault(check=changed)), rule.id)


def _of_fields(record: Record, fields: list[Field], install: Install) -> Iterator[Mutant]:
    for field in filter(lambda field: field.struct_code, fields):
        has_flags = field.name in ("flags", "computed_mask")
        for kind, detail, doc, misreading in misreadings(field, has_flags=has_flags):
            faulty = partial(install, Fault(field.name, misreading))
            yield Mutant(
                f"{kind}/{record.name}.{field.name}{detail}", f"{field.name}: {doc}.", faulty, record.type.name
            )


def _of_levels() -> Iterator[Mutant]:
    for code in range(len(hr.Nf4.levels)):
        levels = np.array(hr.Nf4.levels, np.float32)
        levels.view(np.uint32)[code] += 1
        install_levels = partial(setattr, hr.Nf4, "levels", tuple(levels.tolist()))
        yield Mutant(f"table-changed/nf4.levels/{code}", "This level is off in its last bit.", install_levels, "nf4")


def mutants(grammar: Grammar) -> Iterator[Mutant]:
    for record in records(grammar).values():
        install = partial(install_in_record, grammar, record)
        types = [record.type] if record.is_variant or not record.header else [record.header, record.type]
        yield from _of_checks(grammar, [check for type_ in types for check in type_.checks], install)
        # Each scheme can misread the header's flags on its own.
        flags = [replace(parameter, derive=None) for parameter in record.type.params if record.is_variant]
        yield from _of_fields(record, flags + [field for type_ in types for field in type_.fields], install)
    for type_ in grammar.types.values():
        if type_.is_rules_only:
            yield from _of_checks(grammar, type_.checks, partial(install_in_rules, grammar, type_))
    yield from _of_levels()
