"""An expression of the grammar, with its instances and enum members written out, and how it reads in Python."""

import ast
import copy
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

# What `_index` is called in Python.
INDEX = "index"

_METHODS = {"size": "len", "min": "min", "max": "max"}

# Gives the source for a node that has a name of its own, or nothing.
Namer = Callable[[ast.expr], str | None]


class Literal(ast.Constant):
    """A constant that remembers how the grammar spells it, so that generated code reads alike."""

    text: str
    member: tuple[str, str] | None


class Members(ast.Set):
    """Members of one enum, to the right of `in`. `label` is the instance or rule that lists them, unless it is all."""

    enum: str
    label: str | None


class Instance(NamedTuple):
    """The instance that a part of an expression was written out from. It has a value only where `guards` hold."""

    type: str
    name: str
    guards: frozenset[str]


def literal(value: Any, text: str, member: tuple[str, str] | None = None) -> Literal:
    node = Literal(value)
    node.text, node.member = text, member
    return node


def member_of(enum: str, name: str, value: int) -> Literal:
    return literal(value, f"{value:#04x}", (enum, name))


def membership(tested: ast.expr, enum: str, members: list[ast.expr], label: str | None) -> ast.Compare:
    listed = Members(members)
    listed.enum, listed.label = enum, label
    return ast.Compare(tested, [ast.In()], [listed])


def instance_of(node: ast.AST) -> Instance | None:
    found: Instance | None = getattr(node, "instance", None)
    return found


@dataclass(frozen=True)
class Expression:
    """The tree reads nested structures as records. Where wire values read otherwise, a node has a `wire` form too."""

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
        return not any(isinstance(node, ast.Name) for node in ast.walk(self.tree))

    @property
    def value(self) -> Any:
        return eval(self.python(), {"__builtins__": {}})

    @property
    def is_boolean(self) -> bool:
        if isinstance(self.tree, ast.IfExp):
            return Expression(self.tree.body).is_boolean
        negation = isinstance(self.tree, ast.UnaryOp) and isinstance(self.tree.op, ast.Not)
        return negation or isinstance(self.tree, ast.BoolOp | ast.Compare)

    @property
    def is_membership(self) -> bool:
        return isinstance(self.tree, ast.Compare) and isinstance(self.tree.comparators[0], Members)

    @property
    def clauses(self) -> list[Expression]:
        """The parts that `and` joins."""
        tree = self.tree
        if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And) and not instance_of(tree):
            return list(map(Expression, tree.values))
        return [self]

    def unnamed(self) -> Expression:
        """The formula of an instance, in place of its name."""
        tree = copy.copy(self.tree)
        vars(tree).pop("instance", None)
        return Expression(tree)

    def python(
        self,
        lookup: Callable[[str], str] = str,
        *,
        by_key: bool = False,
        member: Callable[[str, str], str] | None = None,
        named: Namer | None = None,
    ) -> str:
        """As Python. `lookup` spells a field, and also the writer's `field._sizeof` and `field._present`.

        With `by_key`, structures are mappings of wire values.
        """
        return ast.unparse(_Renderer(lookup, by_key, member, named).visit(copy.deepcopy(self.tree)))


@dataclass
class _Renderer(ast.NodeTransformer):
    lookup: Callable[[str], str]
    by_key: bool
    member: Callable[[str, str], str] | None
    named: Namer | None

    def visit(self, node: Any) -> Any:
        if self.named and isinstance(node, ast.expr) and (name := self.named(node)):
            return ast.Name(name)
        if self.by_key and hasattr(node, "wire"):
            return self.visit(node.wire)
        return super().visit(node)

    def visit_Literal(self, node: Literal) -> ast.expr:
        return ast.Name(self.member(*node.member) if self.member and node.member else node.text)

    def visit_Members(self, node: Members) -> ast.expr:
        return ast.Set([self.visit(item) for item in node.elts])

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Name(INDEX) if node.id == "_index" else _verbatim(self.lookup(node.id))

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        return node.body if ast.dump(node.body) == ast.dump(node.orelse) else node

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
