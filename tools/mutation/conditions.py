"""The ways in which a port can get one of the grammar's conditions slightly wrong."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator

from tools.generator.expressions import Expression, Literal, literal
from tools.mutation.slips import one_sided


def _replaced(expression: Expression, old: ast.expr, new: ast.expr) -> Expression:
    return Expression(copy.deepcopy(expression.tree, {id(old): new}))


def variants(expression: Expression) -> Iterator[tuple[str, str, Expression]]:
    """Each with its kind, and what sets it apart from others of that kind."""
    nodes = list(ast.walk(expression.tree))
    for node in (node for node in nodes if isinstance(node, ast.Compare)):
        bound = node.comparators[0]
        is_number = isinstance(bound, Literal) and isinstance(bound.value, int | float)
        if is_number or not isinstance(node.ops[0], ast.Eq | ast.NotEq):
            for sign, operator in (("+", ast.Add()), ("-", ast.Sub())):
                moved = _replaced(expression, bound, ast.BinOp(bound, operator, literal(1, "1")))
                yield "bound-moved", f"{Expression(node).python()} {sign} 1", moved
        for slip in one_sided(node):
            yield "one-sided", Expression(slip).python(), _replaced(expression, node, slip)
    for choice in (node for node in nodes if isinstance(node, ast.BoolOp)):
        for clause in choice.values:
            rest = [value for value in choice.values if value is not clause]
            shorter = ast.BoolOp(choice.op, rest) if len(rest) > 1 else rest[0]
            yield "clause-dropped", Expression(clause).python(), _replaced(expression, choice, shorter)
