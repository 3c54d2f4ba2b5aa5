"""What the emitters of one generated module share."""

from collections.abc import Iterable, Iterator

from tools.generator.model import Field, Grammar, Step
from tools.generator.naming import Constants
from tools.generator.records import Record
from tools.generator.source import Source


class Module:
    def __init__(self, grammar: Grammar, records: dict[str, Record]) -> None:
        self.grammar, self.records = grammar, records
        self.out, self.constants = Source(), Constants(grammar)

    def struct_format(self, fields: Iterable[Field]) -> str:
        return self.grammar.byte_order + "".join(str(field.struct_code) for field in fields)

    def struct(self, record: Record, fields: list[Field]) -> str:
        """It is named after its record and, if that has more fields, after its first and its last."""
        ends = dict.fromkeys((fields[0].name, fields[-1].name))
        part = "" if len(fields) == len(record.wire_fields) else "_" + "_to_".join(ends)
        return self.constants.define(f"_{record.name}{part}".upper(), f"= Struct({self.struct_format(fields)!r})")

    def array_structs(self, record: Record, field: Field) -> str:
        definition = f"= ArrayStructs({self.grammar.byte_order!r}, {field.struct_code!r})"
        return self.constants.define(f"_{record.name}_{field.name}".upper(), definition)


def runs(steps: Iterable[Step]) -> Iterator[list[Field] | Step]:
    """Gathers neighbouring fixed-width fields into lists, so that one `struct` call serves them."""
    run: list[Field] = []
    for step in steps:
        if isinstance(step, Field) and step.is_fixed:
            run.append(step)
            continue
        if run:
            yield run
            run = []
        yield step
    if run:
        yield run
