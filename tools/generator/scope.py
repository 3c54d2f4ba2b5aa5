"""Resolves the names in an expression: fields, enum members, and the instances of its own type and of nested ones."""

import ast
import copy
from dataclasses import dataclass, field, replace
from typing import Any

from tools.generator import syntax
from tools.generator.expressions import Expression, Instance, Literal, literal, member_of, membership
from tools.generator.syntax import GrammarError

Yaml = dict[str, Any]

# KSY tests for an enum's members only as it reads a value, so a rule that comes later reads the last byte again.
_READ_AGAIN = {"pos": "_io.pos - 1", "type": "u1", "valid": {"in-enum": True}}
_SHORTEST_SET = 3


@dataclass(frozen=True)
class Scope:
    """The names of one type. Seen from another type, they are reached through `owner`, and only where `guards` hold."""

    document: Yaml
    bindings: Yaml
    type: str
    owner: ast.expr | None = None
    guards: frozenset[str] = field(default_factory=frozenset)

    def parse(self, text: object) -> Expression:
        tree, source = syntax.parse(text)
        return Expression(_Resolver(self, source).visit(tree))

    def members(self, enum: str) -> dict[str, Literal]:
        listed = self.document["enums"].get(enum, {})
        names = {value: member if isinstance(member, str) else member["id"] for value, member in listed.items()}
        return {name: member_of(enum, name, value) for value, name in names.items()}

    def in_enum(self, tested: ast.expr, enum: str) -> ast.expr:
        return membership(tested, enum, list(self.members(enum).values()), label=None)

    def resolve(self, name: str) -> ast.expr:
        source = self.document["types"][self.type]
        if name in source.get("instances", {}):
            return self._instance(name, source["instances"][name])
        attributes: list[Yaml] = [*source.get("params", []), *source.get("seq", [])]
        declared = next((attribute for attribute in attributes if attribute["id"] == name), {})
        if self.owner is None:
            node: ast.expr = ast.Name(name)
        elif not declared or "-derive" in declared:
            raise GrammarError(f"a record of {self.type} has no {name!r}")
        elif name == self.bindings.get(self.type, {}).get("body"):
            # A header and its body are one record.
            node = _marked(copy.copy(self.owner), wire=ast.Attribute(self.owner, name))
        else:
            node = ast.Attribute(self.owner, name)
        holds = str(declared.get("type")).partition("(")[0]
        return _marked(node, holds=holds, guards=self._guards(declared))

    def _guards(self, source: Yaml) -> frozenset[str]:
        clauses = self.parse(source["if"]).clauses if "if" in source else []
        return self.guards | {clause.python() for clause in clauses}

    def _instance(self, name: str, source: Yaml) -> ast.expr:
        if "value" not in source:
            if any(source.get(key) != value for key, value in _READ_AGAIN.items()):
                raise GrammarError(f"instance {name} has no value, and does not read a tag again")
            return _marked(ast.Name(name), reads_again=source["enum"])
        tree = self.parse(source["value"]).tree
        if self.owner is not None and name in self.bindings.get(self.type, {}).get("properties", []):
            return _marked(ast.Attribute(self.owner, name), wire=tree)
        if isinstance(tree, ast.Compare) and Expression(tree).is_membership:
            _marked(tree.comparators[0], label=name.removeprefix("is_"))
        return _marked(tree, instance=Instance(self.type, name, self._guards(source)))


def _marked(node: ast.expr, **marks: Any) -> ast.expr:
    vars(node).update(marks)
    return node


@dataclass
class _Resolver(ast.NodeTransformer):
    scope: Scope
    source: str

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return literal(node.value, self.source[node.col_offset : node.end_col_offset])

    def visit_Name(self, node: ast.Name) -> ast.expr:
        enum, is_member, name = node.id.partition(syntax.ENUM_SEPARATOR)
        if is_member:
            if name not in self.scope.members(enum):
                raise GrammarError(f"no enum member {enum}::{name}")
            return self.scope.members(enum)[name]
        if node.id in ("true", "false"):
            return literal(node.id == "true", node.id.capitalize())
        return node if node.id == "_index" else self.scope.resolve(node.id)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        return _marked(node, **{key: value for key, value in vars(node.value).items() if key in ("holds", "guards")})

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        owner = node.value = self.visit(node.value)
        if node.attr == "to_i":
            return _marked(owner)
        if node.attr.startswith(syntax.CAST_PREFIX):
            # No guard that a reader tests is spelled like this one, so what follows a cast is never computed early.
            return _marked(owner, holds=node.attr.removeprefix(syntax.CAST_PREFIX), guards=owner.guards | {node.attr})
        is_nested = getattr(owner, "holds", None) in self.scope.document["types"]
        if not is_nested or node.attr == "size" or node.attr.startswith("_"):
            return node
        found = replace(self.scope, type=owner.holds, owner=owner, guards=owner.guards).resolve(node.attr)
        return _marked(found, access=ast.Attribute(owner, node.attr))

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        """KSY needs a cast for each case of a switch to reach what they all have. A record is simply asked."""
        self.generic_visit(node)
        accesses = [getattr(branch, "access", None) for branch in (node.body, node.orelse)]
        if accesses[0] and accesses[1] and ast.dump(accesses[0]) == ast.dump(accesses[1]):
            return _marked(copy.copy(accesses[0]), access=accesses[0], wire=node)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        enum = getattr(node.comparators[0], "reads_again", None)
        return self.scope.in_enum(node.left, enum) if enum and isinstance(node.ops[0], ast.Eq) else node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        """KSY has no `in`, and so lists the members of a set one comparison at a time."""
        self.generic_visit(node)
        tests = [test for test in node.values if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)]
        members: list[Any] = [test.comparators[0] for test in tests]
        is_set = isinstance(node.op, ast.Or) and len(tests) == len(node.values) >= _SHORTEST_SET
        if is_set and len({ast.dump(t.left) for t in tests}) == 1 and all(getattr(m, "member", 0) for m in members):
            return membership(tests[0].left, members[0].member[0], members, "_or_".join(m.member[1] for m in members))
        return node
