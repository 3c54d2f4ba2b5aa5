"""A second copy of the reference, which reads on past the rules that a port does not check."""

import ast
import importlib
import sys
from collections.abc import Callable, Collection
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from conformance.runner.function_port import Answer
from conformance.suite import Json
from tools.mutation.lawful.lawful_port import Change
from tools.mutation.reloading import PACKAGE

_COPY = "lenient_ref"
_waived: set[str] = set()


def _raise_unless_waived(error: BaseException) -> None:
    if getattr(error, "rule", None) not in _waived:
        raise error


class _Waivable(ast.NodeTransformer):
    def visit_Raise(self, node: ast.Raise) -> ast.stmt:
        return ast.Expr(ast.Call(ast.Name("raise_unless_waived", ast.Load()), [node.exc], [])) if node.exc else node


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        tree = _Waivable().visit(ast.parse(Path(self.path).read_text().replace(PACKAGE.name, _COPY)))
        code: CodeType = compile(ast.fix_missing_locations(tree), self.path, "exec")
        return code

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["raise_unless_waived"] = _raise_unless_waived
        super().exec_module(module)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        top, *rest = name.split(".")
        if top != _COPY:
            return None
        place = PACKAGE.joinpath(*rest)
        file = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        return spec_from_file_location(name, file, loader=_Loader(name, str(file))) if file.is_file() else None


@cache
def _copy() -> Answer:
    sys.meta_path.insert(0, _Finder)
    answer: Answer = importlib.import_module(f"{_COPY}.adapter").answer
    return answer


def answer_without(rules: Collection[str], request: Json) -> Json:
    _waived.update(rules)
    try:
        return _copy()(request)
    finally:
        _waived.clear()


def waiving(rules: Collection[str], when: Callable[[Json, Json], object] = lambda request, reply: True) -> Change:
    """`when` sees the request and the lenient reply, for a port that waives the rules only in some cases."""

    def change(request: Json, reference: Answer) -> Json:
        strict = reference(request)
        if strict.get("rule") not in rules:
            return strict
        lenient = answer_without(rules, request)
        # Where the fault cannot be read past, as with tiles of no elements, any port has to give up.
        return lenient if "ok" in lenient and when(request, lenient) else strict

    return change
