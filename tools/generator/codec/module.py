"""What the emitters of one generated module share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tools.generator.model import Field, Grammar, Step
from tools.generator.records import Record
from tools.generator.source import Source


@dataclass
class Module:
    grammar: Grammar
    records: dict[str, Record]
    out: Source = field(default_factory=Source)
    # Module-level values that the methods use, by name.
    globals: dict[str, str] = field(default_factory=dict)

    def struct_format(self, fields: Iterable[Field]) -> str:
        return self.grammar.byte_order + "".join(str(field.struct_code) for field in fields)

    def struct(self, fields: list[Field]) -> str:
        name = "_" + "_".join(f"BYTES{f.width}" if f.type == "bytes" else str(f.type).upper() for f in fields)
        self.globals[name] = f"= Struct({self.struct_format(fields)!r})"
        return name

    def array_structs(self, field: Field) -> str:
        name = f"_{str(field.type).upper()}_ARRAYS"
        self.globals[name] = f"= ArrayStructs({self.grammar.byte_order!r}, {field.struct_code!r})"
        return name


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
