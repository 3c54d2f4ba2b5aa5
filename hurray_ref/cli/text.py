"""Wording for the terminal. Names and metadata are untrusted."""

from collections.abc import Sequence
from typing import Any

from hurray_ref import RULES, HurrayError


def shown(text: str) -> str:
    """Escapes, line breaks and direction overrides are spelled out."""
    return text if text.isprintable() else repr(text)[1:-1]


def size(count: int) -> str:
    power = min(max(count.bit_length() - 1, 0) // 10, 6)
    return f"{count / 1024**power:.1f} {'KMGTPE'[power - 1]}iB" if power else f"{count} B"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    # One very long name should not push every other row out.
    widths = [min(max(map(len, column)), 80) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def level_of(fault: HurrayError) -> str:
    """A rule's level, "tolerated" if readers let it pass, or "limit" for a bound of ours."""
    rule = RULES.get(fault.rule or "")
    return "limit" if rule is None else "tolerated" if rule.tolerated else rule.level


def fault_line(fault: HurrayError) -> str:
    return f"{level_of(fault)}: {shown(str(fault))}"


def fault_json(fault: HurrayError) -> dict[str, Any]:
    places = {name: getattr(fault, name) for name in ("rule", "code", "offset", "field", "tensor", "message")}
    return {"level": level_of(fault), **places}
