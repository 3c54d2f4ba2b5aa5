"""Ports with a one-token slip in the reference's own code for rules, addressing and containers."""

import ast
import copy
import importlib
import inspect
from collections import Counter
from collections.abc import Iterator
from functools import partial
from types import CodeType
from typing import Any

from tools.mutation.mutant import Mutant
from tools.mutation.reloading import PACKAGE
from tools.mutation.sites import Function, expressions, functions
from tools.mutation.slips import slips


def _live(function: Function) -> Any:
    """The function object under its decorators."""
    found: Any = importlib.import_module(".".join(function.path.relative_to(PACKAGE.parent).with_suffix("").parts))
    for name in function.name.split("."):
        found = vars(found)[name]
    return inspect.unwrap(getattr(found, "fget", None) or getattr(found, "func", found))


def _code_in(code: CodeType, name: str) -> CodeType:
    return next(inner for inner in code.co_consts if isinstance(inner, CodeType) and inner.co_name == name)


def install(function: Function, old: ast.AST, new: ast.AST) -> None:
    """Swaps the code of one function, which is far cheaper than importing the reference again."""
    tree = copy.deepcopy(function.tree, {id(old): new})
    # Inside a class, so that `super()` compiles as it did.
    holder = ast.ClassDef("Holder", bases=[], keywords=[], body=[tree], decorator_list=[])
    code = compile(f"from __future__ import annotations\n{ast.unparse(holder)}", function.path, "exec")
    _live(function).__code__ = _code_in(_code_in(code, "Holder"), tree.name)


def mutants() -> Iterator[Mutant]:
    seen: Counter[str] = Counter()
    for function in functions():
        for old in expressions(function.tree):
            for kind, new in slips(old):
                assert isinstance(old, ast.expr | ast.stmt)
                id_ = f"{kind}/{function.label}/{ast.unparse(old if kind == 'code-one-dropped' else new)}"
                seen[id_] += 1
                yield Mutant(
                    id_ if seen[id_] == 1 else f"{id_} (occurrence {seen[id_]})",
                    f"In place of `{ast.unparse(old)}`.",
                    partial(install, function, old, new),
                    is_guarded=True,
                    # A cached function runs for one vector, and serves the others too.
                    line=None
                    if "cache" in map(ast.unparse, function.tree.decorator_list)
                    else (str(function.path), old.lineno),
                )
