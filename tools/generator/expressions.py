"""Kaitai expressions. Without the `?:` operator and casts they are Python, so Python parses them."""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

_ALLOWED_NODES = (
    ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.List,
    ast.Load, ast.And, ast.Or, ast.Not, ast.Invert, ast.USub, ast.Add, ast.Sub, ast.Mult, ast.Mod, ast.BitAnd,
    ast.BitOr, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE,
)  # fmt: skip
_METHODS = {"size": "len", "min": "min", "max": "max"}
_ENUM_SEPARATOR = "__member__"


class GrammarError(Exception):
    """The grammar is wrong, or leaves the subset that the generator knows."""


class Literal(ast.Constant):
    """A constant that remembers how the grammar spells it, so that generated code reads alike."""

    text: str
    member: tuple[str, str] | None


def literal(value: Any, text: str, member: tuple[str, str] | None = None) -> Literal:
    node = Literal(value)
    node.text, node.member = text, member
    return node


@dataclass(frozen=True)
class Expression:
    tree: ast.expr

    @cached_property
    def names(self) -> list[str]:
        """The fields that it uses, from left to right."""
        found: list[str] = []

        def note(name: str) -> str:
            found.append(name.partition(".")[0])
            return "_"

        self.python(note)
        return list(dict.fromkeys(found))

    @property
    def is_constant(self) -> bool:
        return not self.names

    @property
    def value(self) -> Any:
        return eval(self.python(), {"__builtins__": {}})

    @property
    def is_boolean(self) -> bool:
        negation = isinstance(self.tree, ast.UnaryOp) and isinstance(self.tree.op, ast.Not)
        return negation or isinstance(self.tree, ast.BoolOp | ast.Compare)

    def python(
        self,
        lookup: Callable[[str], str] = str,
        *,
        by_key: bool = False,
        member: Callable[[str, str], str] | None = None,
    ) -> str:
        """As Python. `lookup` spells a field, and also the writer's `field._sizeof` and `field._present`."""
        return ast.unparse(_Renderer(lookup, by_key, member).visit(copy.deepcopy(self.tree)))


def parse(
    text: object, enums: Mapping[str, Mapping[str, int]], instance: Callable[[str], Expression | None]
) -> Expression:
    """Parses an expression, and writes out the enum members and instances that it names."""
    source = " ".join(str(text).split()).replace("::", _ENUM_SEPARATOR)
    try:
        tree = ast.parse(source, mode="eval").body
    except SyntaxError:
        raise GrammarError(f"cannot parse the expression {text!r}") from None
    for node in ast.walk(tree):
        if not isinstance(node, _ALLOWED_NODES) or (isinstance(node, ast.Compare) and len(node.ops) > 1):
            raise GrammarError(f"unsupported {type(node).__name__} in {text!r}")
    return Expression(_Resolver(source, enums, instance).visit(tree))


@dataclass
class _Resolver(ast.NodeTransformer):
    source: str
    enums: Mapping[str, Mapping[str, int]]
    instance: Callable[[str], Expression | None]

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return literal(node.value, self.source[node.col_offset : node.end_col_offset])

    def visit_Name(self, node: ast.Name) -> ast.expr:
        enum, is_member, name = node.id.partition(_ENUM_SEPARATOR)
        if is_member:
            if name not in self.enums.get(enum, {}):
                raise GrammarError(f"no enum member {enum}::{name}")
            value = self.enums[enum][name]
            return literal(value, f"{value:#04x}", (enum, name))
        formula = self.instance(node.id)
        return copy.deepcopy(formula.tree) if formula else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        node.value = self.visit(node.value)
        return node.value if node.attr == "to_i" else node


@dataclass
class _Renderer(ast.NodeTransformer):
    lookup: Callable[[str], str]
    by_key: bool
    member: Callable[[str, str], str] | None

    def visit_Literal(self, node: Literal) -> ast.expr:
        return ast.Name(self.member(*node.member) if self.member and node.member else node.text)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return _verbatim(self.lookup(node.id))

    def visit_List(self, node: ast.List) -> ast.expr:
        return ast.Tuple([self.visit(item) for item in node.elts])

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        if node.attr.startswith("_") and isinstance(node.value, ast.Name):
            return _verbatim(self.lookup(f"{node.value.id}.{node.attr}"))
        owner = self.visit(node.value)
        if node.attr in _METHODS:
            return ast.Call(ast.Name(_METHODS[node.attr]), [owner], [])
        return ast.Subscript(owner, ast.Constant(node.attr)) if self.by_key else ast.Attribute(owner, node.attr)


def _verbatim(source: str) -> ast.expr:
    is_atom = re.fullmatch(r"[\w.]+(\([^()]*\))?", source)
    return ast.Name(source if is_atom else f"({source})")
