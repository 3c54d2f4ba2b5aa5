"""Kaitai's expressions are Python but for a few spellings, so Python parses them once those are rewritten."""

import ast
import re

ENUM_SEPARATOR = "__member__"
CAST_PREFIX = "as__"

_ALLOWED_NODES = (
    ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Name, ast.Constant, ast.Attribute, ast.Subscript,
    ast.List, ast.Load, ast.And, ast.Or, ast.Not, ast.Invert, ast.USub, ast.Add, ast.Sub, ast.Mult, ast.FloorDiv,
    ast.Mod, ast.LShift, ast.BitAnd, ast.BitOr, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE,
)  # fmt: skip


class GrammarError(Exception):
    """The grammar is wrong, or leaves the subset that the generator knows."""


def parse(text: object) -> tuple[ast.expr, str]:
    """The tree, and the Python source that its positions refer to."""
    source = " ".join(str(text).split()).replace("::", ENUM_SEPARATOR).replace("/", "//")
    # Python's integers have no width, so a cast to one means nothing here.
    source = re.sub(r"\.as<[us][1248]>", "", source)
    source = _with_conditionals(re.sub(r"\.as<(\w+)>", rf".{CAST_PREFIX}\1", source)).strip()
    try:
        tree = ast.parse(source, mode="eval").body
    except SyntaxError:
        raise GrammarError(f"cannot parse the expression {text!r}") from None
    for node in ast.walk(tree):
        if not isinstance(node, _ALLOWED_NODES) or (isinstance(node, ast.Compare) and len(node.ops) > 1):
            raise GrammarError(f"unsupported {type(node).__name__} in {text!r}")
    return tree, source


def _with_conditionals(source: str) -> str:
    """Rewrites `a ? b : c`, from the innermost brackets out. A conditional in the place of `b` needs brackets."""
    if inner := re.search(r"\([^()]*\)|\[[^][()]*\]", source):
        # Each bracket hides behind a mark of its own while the text around it is rewritten.
        mark = f"\0{source.count('(') + source.count('[')}\0"
        around = _with_conditionals(source[: inner.start()] + mark + source[inner.end() :])
        return around.replace(mark, inner[0][0] + _with_conditionals(inner[0][1:-1]) + inner[0][-1])
    test, is_conditional, branches = source.partition("?")
    if not is_conditional:
        return source
    chosen, _, other = branches.partition(":")
    return f"{chosen} if {test} else {_with_conditionals(other)}"
