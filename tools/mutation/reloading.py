"""Imports the reference afresh, with other source for some of its modules."""

import ast
import importlib
import sys
from collections.abc import Mapping
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

import hurray_ref

PACKAGE = Path(hurray_ref.__file__).parent


@cache
def original_code() -> dict[Path, CodeType]:
    return {path: compile(path.read_bytes(), path, "exec") for path in PACKAGE.rglob("*.py")}


def reload_with(sources: Mapping[Path, str | ast.Module]) -> None:
    code = original_code() | {path: compile(source, path, "exec") for path, source in sources.items()}

    class Loader(SourceFileLoader):
        def get_code(self, fullname: str) -> CodeType:
            return code[Path(self.path)]

    class Finder:
        @staticmethod
        def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
            spec = PathFinder.find_spec(name, path or [str(PACKAGE.parent)]) if _is_ours(name) else None
            if spec:
                spec.loader = Loader(name, str(spec.origin))
            return spec

    for name in list(filter(_is_ours, sys.modules)):
        del sys.modules[name]
    sys.meta_path.insert(0, Finder)
    importlib.import_module("hurray_ref.adapter")


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == PACKAGE.name
