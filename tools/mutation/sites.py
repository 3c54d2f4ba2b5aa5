"""The expressions of the reference's own code that carry the format's logic.

Left out are messages, guards that raise an error about the Python API or a resource limit, the functions in
`_LEFT_OUT`, and the choice of a faster path.
"""

import ast
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from tools.mutation.reloading import PACKAGE

_FILES = ("descriptor/*.py", "tensors/composite_rules.py", "tensors/contents.py", "layouts/*.py", "containers/*.py")
_LEFT_OUT = (
    # They exist only for speed or to bound memory, and a plain port has no such code.
    *(
        "curves._hilbert",
        "storage.contiguous",
        "reading._picked",
        "contents.any_bytes_will_do",
        "file_writer.FileWriter._encoded",
        "stream.StreamParts._buffer",
        "*.with_scheme",
    ),
    # They serve only the Python API and the command line.
    *(
        "file_reader.File.tensors",
        "output.*",
        "metadata.*",
        "mapping.*",
        "spool.*",
        "stream.MappedParts.*",
        "writing.layout_for",
    ),
    *("validation.file_faults", "paged.PageTable.slot_of", "paged.PageTable._forced_lengths", "storage.check_[ea]*"),
    # They only word a message, or find what lets readers pass.
    *("buffer_rules._wrong_size", "sparse.coordinates_of", "file_structure._header"),
    *("*.tolerated_faults", "contents._check_block_padding"),
)
# What is assigned to these goes only into an error's text or position.
_MESSAGE_NAMES = {
    *("found", "field", "index", "index, field", "at", "inside", "pair", "rule_id"),
    *("error.offset", "error.message", "self.position", "self.start"),
}
_API_ERRORS = ("InvalidArgumentError", "ArgumentTypeError", "UnsupportedError", "LimitError", "limits.")


class Function(NamedTuple):
    path: Path
    # With its class, if it has one.
    name: str
    tree: ast.FunctionDef

    @property
    def label(self) -> str:
        return f"{self.path.stem}.{self.name}"


def _definitions(body: list[ast.stmt], owner: str = "") -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in body:
        if isinstance(node, ast.FunctionDef):
            yield owner + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from _definitions(node.body, f"{node.name}.")


def functions() -> Iterator[Function]:
    for path in (path for pattern in _FILES for path in sorted(PACKAGE.glob(pattern))):
        for name, tree in _definitions(ast.parse(path.read_text()).body):
            function = Function(path, name, tree)
            if not any(fnmatchcase(function.label, pattern) for pattern in _LEFT_OUT):
                yield function


def _is_left_out(node: ast.AST) -> bool:
    match node:
        case ast.Raise() | ast.Assert() | ast.JoinedStr() | ast.arguments():
            return True
        case ast.Assign(targets=[target]) | ast.AugAssign(target=target):
            return ast.unparse(target).strip("()") in _MESSAGE_NAMES
        case ast.Call(func=called):
            return ast.unparse(called).startswith(("broken", "limits.", "storage.check_affordable"))
        case ast.If(body=[*_, ast.Raise(exc=ast.Call(func=called))], orelse=[]):
            return ast.unparse(called).startswith(_API_ERRORS)
        case ast.If(body=[ast.Return(value=ast.Call(func=ast.Name(id="_picked")))]):
            return True
        case ast.Compare(comparators=[ast.Name(id="_PIECE")]):
            return True
    return False


def expressions(node: ast.AST) -> Iterator[ast.AST]:
    """All that lies below `node` and is not left out, in the order of the source."""
    for child in ast.iter_child_nodes(node):
        if not _is_left_out(child):
            yield child
            yield from expressions(child)
