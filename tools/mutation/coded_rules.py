"""Ports that lack one of the rules that are coded by hand."""

import ast
import builtins
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from hurray_ref import RULES
from tools.mutation.mutant import Mutant
from tools.mutation.reloading import PACKAGE, reload_with


class _DroppedError(Exception):
    """Raised where the dropped rule's error would be made, to skip the statement that would report it."""


class _Skipping(ast.NodeTransformer):
    def visit_Raise(self, node: ast.Raise | ast.Expr) -> ast.stmt:
        wrapper = ast.parse("with skipping_dropped(): pass").body[0]
        assert isinstance(wrapper, ast.With)
        wrapper.body = [node]
        return wrapper

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        return self.visit_Raise(node) if "broken(" in ast.unparse(node) else node


@cache
def _skipping_sources() -> dict[Path, str]:
    paths = (path for path in PACKAGE.rglob("*.py") if "import broken" in path.read_text())
    return {path: ast.unparse(_Skipping().visit(ast.parse(path.read_text()))) for path in paths}


def drop(rule_id: str) -> None:
    def refuse_dropped(reported: str) -> None:
        if reported == rule_id:
            raise _DroppedError

    vars(builtins).update(skipping_dropped=partial(suppress, _DroppedError), refuse_dropped=refuse_dropped)
    violations = PACKAGE / "wire/violations.py"
    lookup = "rule = self._rules[rule_id]"
    hooked = violations.read_text().replace(lookup, f"refuse_dropped(rule_id); {lookup}")
    reload_with(_skipping_sources() | {violations: hooked})


def mutants() -> Iterator[Mutant]:
    _skipping_sources()
    for rule in RULES.values():
        # The reference lets tolerated faults pass, so there is no check to drop.
        if not rule.in_grammar and not rule.tolerated:
            yield Mutant(f"coded-rule-dropped/{rule.id}", f"Not checked: {rule.doc}", partial(drop, rule.id), rule.id)
