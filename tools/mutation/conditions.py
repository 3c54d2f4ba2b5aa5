"""The ways in which a port can get one of the grammar's rules slightly wrong."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import replace

from tools.generator.expressions import Expression, Literal, Members, instance_of, literal, member_of
from tools.generator.model import Check, Grammar
from tools.mutation.slips import one_sided


def _replaced(expression: Expression, old: ast.expr, new: ast.expr) -> Expression:
    return Expression(copy.deepcopy(expression.tree, {id(old): new}))


def _nodes(expression: Expression) -> list[ast.AST]:
    """Without the tests that choose a branch by a tag, or by an instance that other rules try."""
    nodes = list(ast.walk(expression.tree))
    tests = [node.test for node in nodes if isinstance(node, ast.IfExp)]
    by_tag = [test for test in tests if instance_of(test) or any(getattr(n, "member", None) for n in ast.walk(test))]
    left_out = {id(part) for test in by_tag for part in ast.walk(test)}
    return [node for node in nodes if id(node) not in left_out]


def _comparisons(expression: Expression) -> Iterator[tuple[str, str, Expression]]:
    for node in _nodes(expression):
        if not isinstance(node, ast.Compare) or isinstance(bound := node.comparators[0], Members):
            continue
        is_number = isinstance(bound, Literal) and isinstance(bound.value, int | float)
        if is_number or not isinstance(node.ops[0], ast.Eq | ast.NotEq):
            for sign, operator in (("+", ast.Add()), ("-", ast.Sub())):
                moved = _replaced(expression, bound, ast.BinOp(bound, operator, literal(1, "1")))
                yield "bound-moved", f"{Expression(node).python()} {sign} 1", moved
        for slip in one_sided(node):
            yield "one-sided", Expression(slip).python(), _replaced(expression, node, slip)


def _clauses(expression: Expression) -> Iterator[tuple[str, str, Expression]]:
    for choice in (node for node in _nodes(expression) if isinstance(node, ast.BoolOp)):
        for clause in choice.values:
            rest = [value for value in choice.values if value is not clause]
            shorter = ast.BoolOp(choice.op, rest) if len(rest) > 1 else rest[0]
            yield "clause-dropped", Expression(clause).python(), _replaced(expression, choice, shorter)


def _sets(grammar: Grammar, expression: Expression, *, may_add: bool) -> Iterator[tuple[str, str, Expression]]:
    """Each member in turn is left out or let in. So is each value beside a member, where all of them are listed."""
    for listed in (node for node in _nodes(expression) if isinstance(node, Members)):
        names = {member.value: member.name for member in grammar.enums[listed.enum]}
        own = {Expression(item).value for item in listed.elts}
        beside = {value + step for value in own for step in (-1, 1) if value + step >= 0}
        others = beside if listed.label is None else set(names)
        for value in sorted(own | others if may_add else own):
            changed = copy.copy(listed)
            changed.elts = [member_of(listed.enum, names.get(tag, ""), tag) for tag in sorted(own ^ {value})]
            detail = f"{listed.label or listed.enum}/{names.get(value, f'{value:#04x}')}"
            yield "table-changed", detail, _replaced(expression, listed, changed)


def variants(grammar: Grammar, check: Check) -> Iterator[tuple[str, str, Check]]:
    """Each with its kind, and what sets it apart from others of that kind."""
    expression = check.expression
    for kind, detail, changed in (
        *_comparisons(expression),
        *_clauses(expression),
        *_sets(grammar, expression, may_add=True),
    ):
        yield kind, detail, replace(check, expression=changed)
    if check.guards:
        *outer, innermost = check.guards
        for _, detail, changed in _sets(grammar, innermost, may_add=False):
            yield "case-forgotten", detail, replace(check, guards=(*outer, changed))
    if check.count:
        for detail, index in (
            ("first", literal(0, "0")),
            ("last", ast.BinOp(check.count.tree, ast.Sub(), literal(1, "1"))),
        ):
            is_skipped = ast.Compare(ast.Name("_index"), [ast.Eq()], [index])
            skipping = Expression(ast.BoolOp(ast.Or(), [is_skipped, expression.tree]))
            yield "item-skipped", detail, replace(check, expression=skipping)
