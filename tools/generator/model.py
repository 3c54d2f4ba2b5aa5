"""A grammar as data, checked and with its constants folded in."""

import struct
from dataclasses import dataclass, field
from typing import NamedTuple

from tools.generator.expressions import Expression

STRUCT_CODES = {
    "u1": "B", "u2": "H", "u4": "I", "u8": "Q", "s1": "b", "s2": "h", "s4": "i", "s8": "q", "f4": "f", "f8": "d",
}  # fmt: skip


def class_name(identifier: str) -> str:
    return "".join(word.capitalize() for word in identifier.split("_"))


@dataclass(frozen=True)
class Member:
    name: str
    value: int
    attributes: dict[str, int | str]


@dataclass(frozen=True)
class Rule:
    id: str
    level: str
    error: str
    doc: str
    source: str
    in_grammar: bool
    field: str | None = None
    when: str | None = None
    tolerated: bool = False
    coded_because: str = ""


class Message(NamedTuple):
    """The path of the field at fault, and what was found. Both are templates for f-strings."""

    field: str
    found: str


@dataclass(frozen=True)
class Check:
    """A rule that the grammar states as an expression. It applies `count` times, and only where its `guards` hold."""

    rule: Rule
    expression: Expression
    parser_paths: tuple[str, ...]
    guards: tuple[Expression, ...] = ()
    count: Expression | None = None
    message: Message | None = None

    @property
    def blamed(self) -> str | None:
        """The field whose position the reader gives with the error."""
        return self.rule.field


@dataclass(frozen=True)
class Call:
    type: str
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Switch:
    on: str
    enum: str
    cases: dict[str, Call]
    default: Call | None

    @property
    def calls(self) -> list[Call]:
        return [*self.cases.values(), *([self.default] if self.default else [])]


@dataclass(frozen=True)
class Field:
    """An attribute or a parameter. `type` is a primitive such as "u4", "bytes", "str", or a user type."""

    name: str
    type: str | Call | Switch
    doc: str = ""
    enum: str | None = None
    size: Expression | None = None
    count: Expression | None = None
    condition: Expression | None = None
    derive: Expression | None = None
    absent: Expression | None = None
    default: str | None = None
    keep_rest: str | None = None
    union: str | None = None
    is_bool: bool = False
    is_open: bool = False
    is_body: bool = False
    is_kept: bool = False
    is_reported: bool = True

    @property
    def struct_code(self) -> str | None:
        """How `struct` spells one value of this field, if its width is fixed."""
        if self.type == "bytes" and self.size and self.size.is_constant:
            return f"{self.size.value}s"
        return STRUCT_CODES.get(self.type) if isinstance(self.type, str) else None

    @property
    def width(self) -> int:
        return struct.calcsize(f"<{self.struct_code}")

    @property
    def is_fixed(self) -> bool:
        return self.struct_code is not None and self.count is None and self.condition is None

    @property
    def calls(self) -> list[Call]:
        if isinstance(self.type, str):
            return []
        return self.type.calls if isinstance(self.type, Switch) else [self.type]


Step = Field | Check


@dataclass
class Type:
    name: str
    doc: str
    module: str
    params: list[Field] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    constants: dict[str, Expression] = field(default_factory=dict)
    properties: dict[str, Expression] = field(default_factory=dict)
    declared_rules: list[Rule] = field(default_factory=list)
    constructors: dict[str, list[str]] = field(default_factory=dict)
    membership_tests: dict[str, str] = field(default_factory=dict)
    is_entry: bool = False
    is_extended: bool = False
    is_read_at_once: bool = False
    has_columns: bool = False
    is_rules_only: bool = False

    @property
    def fields(self) -> list[Field]:
        return [step for step in self.steps if isinstance(step, Field)]

    @property
    def checks(self) -> list[Check]:
        return [step for step in self.steps if isinstance(step, Check)]

    @property
    def body(self) -> Field | None:
        return next((field for field in self.fields if field.is_body), None)


@dataclass(frozen=True)
class Grammar:
    id: str
    upstream_commit: str
    byte_order: str
    enums: dict[str, list[Member]]
    errors: dict[str, str]
    types: dict[str, Type]

    @property
    def rules(self) -> list[Rule]:
        return [rule for name in self.types for rule in self.rules_of(name)]

    @property
    def checks(self) -> list[Check]:
        return [check for type_ in self.types.values() for check in type_.checks]

    def rules_of(self, name: str) -> list[Rule]:
        """The rules about a type. Those that need what lies around it are checked in another."""
        checked = [check.rule for check in self.checks if check.rule.id.startswith(f"{name}.")]
        return checked + self.types[name].declared_rules

    def enum_value(self, enum: str, name: str) -> int:
        return next(member.value for member in self.enums[enum] if member.name == name)

    def callers(self, name: str) -> list[tuple[Type, Field]]:
        return [
            (type_, field)
            for type_ in self.types.values()
            for field in type_.fields
            if type_.name != name and any(call.type == name for call in field.calls)
        ]

    def entry_of(self, type_: Type) -> Type:
        """The nearest entry point around a type. Its rules say what running out of input means."""
        return type_ if type_.is_entry else self.entry_of(self.callers(type_.name)[0][0])

    def rule_when(self, event: str, type_: Type) -> Rule:
        return next(rule for rule in self.entry_of(type_).declared_rules if rule.when == event)
