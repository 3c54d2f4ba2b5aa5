"""One-token slips in a Python expression."""

import ast
import re
from collections.abc import Iterator

_ONE_SIDED: dict[type, tuple[ast.cmpop, ...]] = {ast.Eq: (ast.LtE(), ast.GtE()), ast.NotEq: (ast.Lt(), ast.Gt())}
_OTHER_END: dict[type, ast.cmpop] = {ast.Lt: ast.LtE(), ast.LtE: ast.Lt(), ast.Gt: ast.GtE(), ast.GtE: ast.Gt()}
_OTHER_OPERATOR: dict[type, ast.operator] = {
    **{ast.Add: ast.Sub(), ast.Sub: ast.Add(), ast.Mult: ast.Add(), ast.FloorDiv: ast.Mult()},
    **{ast.Mod: ast.FloorDiv(), ast.LShift: ast.RShift(), ast.RShift: ast.LShift()},
}
# A member of an enum, or a word: code that chooses by these has no order to get wrong.
_TAG = re.compile(r"[A-Z]\w+\.[A-Z0-9_]+|'.*'|b''")


def _with_operator(node: ast.Compare, position: int, operator: ast.cmpop) -> ast.Compare:
    return ast.Compare(node.left, [*node.ops[:position], operator, *node.ops[position + 1 :]], node.comparators)


def one_sided(node: ast.Compare) -> Iterator[ast.Compare]:
    """An equality as an order. Against 0 that would change nothing or everything, as no count is negative."""
    operators = _ONE_SIDED.get(type(node.ops[0]), ())
    bound = node.comparators[0]
    if not (isinstance(bound, ast.Constant) and bound.value == 0 and isinstance(bound.value, int)):
        yield from (_with_operator(node, 0, operator) for operator in operators)


def _bounds_moved(node: ast.Compare) -> Iterator[ast.Compare]:
    """Each bound by one, in both directions."""
    raised = set()
    for position, operator in enumerate(node.ops):
        if type(operator) in _OTHER_END:
            yield _with_operator(node, position, _OTHER_END[type(operator)])
            raised.add(position + isinstance(operator, ast.LtE | ast.Gt))
    for position in sorted(raised):
        operands = [node.left, *node.comparators]
        operands[position] = ast.BinOp(operands[position], ast.Add(), ast.Constant(1))
        yield ast.Compare(operands[0], node.ops, operands[1:])


def slips(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Each with its kind."""
    if isinstance(node, ast.Compare):
        if not _TAG.fullmatch(ast.unparse(node.comparators[0])):
            yield from (("code-one-sided", slip) for slip in one_sided(node))
        yield from (("code-bound-moved", slip) for slip in _bounds_moved(node))
    elif isinstance(node, ast.BinOp) and type(node.op) in _OTHER_OPERATOR:
        yield "code-arithmetic", ast.BinOp(node.left, _OTHER_OPERATOR[type(node.op)], node.right)
        if isinstance(node.op, ast.Add | ast.Sub) and ast.unparse(node.right) == "1":
            yield "code-one-dropped", node.left
    elif isinstance(node, ast.AugAssign) and type(node.op) in _OTHER_OPERATOR:
        yield "code-arithmetic", ast.AugAssign(node.target, _OTHER_OPERATOR[type(node.op)], node.value)
