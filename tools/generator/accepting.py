"""Turns a rule that picks a set of tags for each case of a switch into a table on the class of each case."""

import ast
from types import SimpleNamespace

from tools.generator.expressions import Expression, Literal
from tools.generator.model import Grammar, Switch, Type
from tools.generator.syntax import GrammarError


def add_table(grammar: Grammar, header: Type, constant: str, rule: str, test: str) -> None:
    """`test` is the method that asks the table."""
    assert header.body and isinstance(header.body.type, Switch)
    switch, check = header.body.type, next(check for check in grammar.checks if check.rule.id == rule)
    header.membership_tests[test] = constant
    for label, call in switch.cases.items():
        case, branch = SimpleNamespace(**{switch.on: grammar.enum_value(switch.enum, label)}), check.expression.tree
        while isinstance(branch, ast.IfExp):
            is_taken = eval(Expression(branch.test).python(lambda _: "case"), {"case": case})
            branch = branch.body if is_taken else branch.orelse
        members: list[ast.expr] = [node for node in ast.walk(branch) if isinstance(node, Literal) and node.member]
        if not members:
            raise GrammarError(f"{call.type}: the rule {rule} accepts nothing for it")
        grammar.types[call.type].constants[constant] = Expression(ast.List(members))
