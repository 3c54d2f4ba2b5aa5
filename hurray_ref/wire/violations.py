"""Turns a broken rule into its exception."""

from __future__ import annotations

import reprlib

from hurray_ref._generated.errors import ERRORS
from hurray_ref._generated.rules import RULES
from hurray_ref.wire.errors import HurrayError


def broken(rule_id: str, found: str, *, offset: int | None = None, field: str | None = None) -> HurrayError:
    """`found` continues the sentence "Found ...", and the rule's own sentence says what was expected."""
    rule = RULES[rule_id]
    message = f"Found {found}. Expected: {rule.doc}"
    return ERRORS[rule.error](message, rule=rule_id, offset=offset, field=field or rule.field)


def violation(rule_id: str, offset: int, /, **fields: object) -> HurrayError:
    return broken(rule_id, ", ".join(f"{name} = {_spelled(value)}" for name, value in fields.items()), offset=offset)


def truncation(rule_id: str, fields: str, offset: int, needed: int, end: int) -> HurrayError:
    error = broken(rule_id, f"{max(end - offset, 0)} of the {needed} bytes of {fields}", offset=offset)
    error.missing = offset + needed - end
    return error


def _spelled(value: object) -> str:
    if isinstance(value, bytes):
        return value[:32].hex(" ") + (" ..." if len(value) > 32 else "")
    if isinstance(value, int) and value > 9:
        return f"{value} ({value:#x})"
    if isinstance(value, list):
        return f"[{value[0]}{', ...' if len(value) > 1 else ''}]" if value else "[]"
    return reprlib.repr(value)
