"""Emits the parts of a grammar that are plain tables: enums, rules and error classes."""

from tools.generator.model import Grammar, class_name
from tools.generator.source import Source, commas


def enums_module(grammar: Grammar) -> str:
    out = Source()
    out.docstring("The tags of the format.")
    out.add("from enum import IntEnum", "from typing import Self")
    for name, members in grammar.enums.items():
        attributes = {key: type(value) for key, value in members[0].attributes.items()}
        with out.block(f"class {class_name(name)}(IntEnum):"):
            if attributes:
                out.add(*(f"{key}: {kind.__name__}" for key, kind in attributes.items()))
                # Defaults let a type checker accept a lookup by value, such as `Enum(3)`.
                parameters = commas(f"{key}: {kind.__name__} = {kind()!r}" for key, kind in attributes.items())
                with out.block(f"def __new__(cls, value: int, {parameters}) -> Self:"):
                    out.add("member = int.__new__(cls, value)", "member._value_ = value")
                    out.add(*(f"member.{key} = {key}" for key in attributes), "return member")
            for member in members:
                values = [f"{member.value:#04x}", *(repr(member.attributes[key]) for key in attributes)]
                out.add(f"{member.name.upper()} = {commas(values)}")
    return str(out)


def rules_module(grammar: Grammar) -> str:
    out = Source()
    out.docstring("Every rule of the format, by its permanent id.")
    out.add("from typing import NamedTuple")
    with out.block("class Rule(NamedTuple):"):
        out.add("id: str", "level: str", "error: str", "doc: str", "source: str")
        out.add("# Whether any parser of the grammar checks it. The other rules are coded by hand.")
        out.add("in_grammar: bool", "# The field to blame, for a rule that is one expression.", "field: str | None")
        out.add("# Whether readers let the fault pass, and only a validator reports it.", "tolerated: bool")
    with out.block("_RULES = ["):
        for rule in grammar.rules:
            values = (rule.id, rule.level, rule.error, rule.doc, rule.source, rule.in_grammar, rule.field)
            out.add(f"Rule({commas(map(repr, (*values, rule.tolerated)))}),")
    out.add("]", "RULES = {rule.id: rule for rule in _RULES}")
    return str(out)


def error_class(code: str) -> str:
    return f"{class_name(code)}Error"


def errors_module(grammar: Grammar) -> str:
    root = error_class(grammar.id)
    out = Source()
    out.docstring("One exception for each error code.")
    out.add(f"from ..wire.errors import {root}")
    for code, doc in grammar.errors.items():
        with out.block(f"class {error_class(code)}({root}):"):
            out.docstring(doc)
            out.add(f"code = {code!r}")
    out.add(f"ERRORS: dict[str, type[{root}]] = {{")
    out.add(*(f"{code!r}: {error_class(code)}," for code in grammar.errors), "}")
    return str(out)


def violations_module() -> str:
    out = Source()
    out.docstring("The functions that turn a broken rule into its exception.")
    out.add("from ..wire.violations import Violations", "from .errors import ERRORS", "from .rules import RULES")
    out.add("_VIOLATIONS = Violations(RULES, ERRORS)")
    out.add(*(f"{name} = _VIOLATIONS.{name}" for name in ("broken", "violation", "truncation", "read_text")))
    return str(out)
