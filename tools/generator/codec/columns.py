"""Emits a reader that takes a long table as NumPy columns, and so builds no record for an entry.

The table is a count and then entries, each the length of a text, that text, and a record of fixed size.
"""

from tools.generator.codec.checks import Checker
from tools.generator.codec.module import Module
from tools.generator.model import Check, Field, Grammar, Type
from tools.generator.records import records
from tools.generator.source import Source, commas
from tools.generator.syntax import GrammarError

_IMPORTS = """\
from itertools import pairwise
from typing import Any, NamedTuple
import numpy as np
from ..wire.reading import is_text"""


def columns_module(grammar: Grammar) -> str:
    module = Module(grammar, records(grammar))
    for type_ in grammar.types.values():
        if type_.has_columns:
            ColumnReader(module, type_).emit()
    head = Source()
    head.docstring("Long tables as columns. Where one has a fault, the reader of its record says which.")
    head.add(_IMPORTS, *module.constants.lines)
    with head.block("class Columns(NamedTuple):"):
        head.add("texts: list[bytes]", "records: np.ndarray[Any, Any]")
        head.add("# Where each record starts, and where the table ends.", "places: np.ndarray[Any, Any]", "end: int")
    return f"{head}{module.out}"


class ColumnReader(Checker):
    def __init__(self, module: Module, table: Type) -> None:
        super().__init__(module)
        self.table, (self.count, entries) = table, table.fields
        self.entry = module.grammar.types[entries.calls[0].type]
        self.length, self.text, self.nested = self.entry.fields
        self.record = module.grammar.types[self.nested.calls[0].type]
        is_fixed = all(field.is_fixed for field in (self.count, self.length, *self.record.fields))
        if not is_fixed or self.text.type != "str" or table.checks or module.grammar.byte_order != "<":
            raise GrammarError(f"{table.name} cannot be read as columns")

    def emit(self) -> None:
        out, define = self.out, self.module.constants.define
        columns = commas(f"({field.name!r}, '<{field.struct_code}')" for field in self.record.fields)
        dtype = define(self.record.name.upper(), f"= np.dtype([{columns}])")
        size = sum(field.width for field in self.record.fields)
        fixed = define(f"{self.entry.name}_without_{self.text.name}".upper(), f"= {self.length.width + size}")
        with out.block(f"def {self.table.name}(data: bytes) -> Columns | None:"):
            self.walk(fixed)
            text, nested = self.text.name, self.nested.name
            out.add(f"{text} = [data[start + {self.length.width} : stop - {size}] for start, stop in pairwise(starts)]")
            out.add("bounds = np.array(starts, np.intp)", f"places = bounds[1:] - {size}")
            out.add("# A record at every byte, of which those at the right places are taken.")
            out.add(f"{nested} = np.ndarray(max(len(data) - {size - 1}, 0), {dtype}, data, strides=(1,))[places]")
            self.after_columns()
            with out.block(f"if not is_text(b'\\0'.join({text})):"):
                out.add("return None")
            checks = [*self.entry.checks, *self.record.checks]
            for name in dict.fromkeys(name for check in checks for name in check.expression.names):
                out.add(
                    f"{name} = " + (f"np.diff(bounds) - {fixed}" if name == self.length.name else f"{nested}[{name!r}]")
                )
            self.checks(checks)
            out.add(f"return Columns({text}, {nested}, places, pos)")

    def walk(self, fixed: str) -> None:
        out, count, length = self.out, self.count, self.length
        out.add(f"{length.name}: Any")
        self.read(count, f"int.from_bytes(data[:{count.width}], 'little')")
        out.add(f"pos = {count.width}", "starts = [pos]")
        with out.block("try:"), out.block(f"for _ in range({count.name}):"):
            digits = ["data[pos]", *(f"data[pos + {place}] * {256**place}" for place in range(1, length.width))]
            self.read(length, " + ".join(digits))
            out.add(f"pos += {length.name} + {fixed}", "starts.append(pos)")
        with out.block("except IndexError:"):
            out.add("return None")
        with out.block("if pos > len(data):"):
            out.add("return None")

    def read(self, field: Field, source: str) -> None:
        self.out.add(f"{field.name} = {source}")

    def after_columns(self) -> None:
        """For a subclass that changes them."""

    def condition(self, check: Check) -> str:
        return f"np.all({super().condition(check)})"

    def refusal(self, check: Check) -> str:
        return f"return None  # {check.rule.id}"
