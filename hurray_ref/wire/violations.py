"""Turns a broken rule into its exception."""

import reprlib
from collections.abc import Mapping
from typing import Any

from hurray_ref.wire.errors import HurrayError
from hurray_ref.wire.reading import Bytes


class Violations:
    """The generated package makes the one instance, from its rules and its error classes."""

    def __init__(self, rules: Mapping[str, Any], errors: Mapping[str, type[HurrayError]]) -> None:
        self._rules, self._errors = rules, errors

    def broken(self, rule_id: str, found: str, *, offset: int | None = None, field: str | None = None) -> HurrayError:
        """`found` continues the sentence "Found ...", and the rule's own sentence says what was expected."""
        rule = self._rules[rule_id]
        message = f"Found {found}. Expected: {rule.doc}"
        return self._errors[rule.error](message, rule=rule_id, offset=offset, field=field or rule.field)

    def violation(self, rule_id: str, offset: int, /, **fields: object) -> HurrayError:
        found = ", ".join(f"{name} = {_spelled(value)}" for name, value in fields.items())
        return self.broken(rule_id, found, offset=offset)

    def truncation(self, rule_id: str, fields: str, offset: int, needed: int, end: int) -> HurrayError:
        error = self.broken(rule_id, f"{max(end - offset, 0)} of the {needed} bytes of {fields}", offset=offset)
        error.missing = offset + needed - end
        return error

    def read_text(self, data: Bytes, offset: int, size: int, rule_id: str) -> str:
        try:
            return str(data[offset : offset + size], "utf-8")
        except UnicodeDecodeError as error:
            found = f"text that is not UTF-8 ({error.reason})"
            raise self.broken(rule_id, found, offset=offset + error.start) from None


def _spelled(value: object) -> str:
    if isinstance(value, bytes):
        return value[:32].hex(" ") + (" ..." if len(value) > 32 else "")
    if isinstance(value, int) and value > 9:
        return f"{value} ({value:#x})"
    if isinstance(value, list):
        return f"[{value[0]}{', ...' if len(value) > 1 else ''}]" if value else "[]"
    return reprlib.repr(value)
