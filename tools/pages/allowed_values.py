"""The values that a field may hold, found by trying values on the rules of its own structure."""

import ast
import math
from collections.abc import Callable

from tools.generator.expressions import Expression
from tools.generator.model import Field
from tools.generator.records import Record
from tools.pages.field_words import either, flag_bits, number, tagged
from tools.pages.places import tag_names

_FLOATS = {"zero": 0.0, "infinity": math.inf, "NaN": math.nan}
_MOST_LISTED = 4


def _clauses(record: Record, field: Field) -> list[Expression]:
    """Those on this field alone, or on it and one other plain number."""
    numbers = {
        other.name for other in record.wire_fields if other.is_fixed and other.type != "bytes" and not other.enum
    }
    checks = (check for type_ in (record.outer, record.type) for check in type_.checks if not check.guards)
    return [
        clause
        for check in checks
        for clause in check.expression.clauses
        if clause.names == [field.name]
        or (len(clause.names) == 2 and field.name in clause.names and numbers >= {*clause.names})
    ]


def _test(field: Field, clauses: list[Expression]) -> Callable[[float], bool]:
    """A value passes a clause if it does so beside some small value of the other field."""
    compiled = [
        compile(clause.python(lambda name: "own" if name == field.name else "other", by_key=True), field.name, "eval")
        for clause in clauses
    ]
    return lambda value: all(
        any(eval(code, {"own": [value] if field.count else value, "other": other}) for other in range(256))
        for code in compiled
    )


def _tags(enum: str, clauses: list[Expression], passes: Callable[[int], bool]) -> str:
    members = tag_names(enum)
    named = ", ".join(tagged(enum, name) for value, name in members.items() if passes(value))
    private = [value for value in range(256) if clauses and value not in members and passes(value)]
    return f"{named}, or a private tag from `{private[0]:#04x}` to `{private[-1]:#04x}`" if private else named


def _integers(field: Field, clauses: list[Expression], passes: Callable[[int], bool]) -> str:
    """A verdict changes only at a number that a rule names, or with the low bits, or at a power of two."""
    highest = (1 << 8 * field.width) - 1
    named = (node.value for clause in clauses for node in ast.walk(clause.tree) if isinstance(node, ast.Constant))
    edges = [*(value for value in named if isinstance(value, int)), *(1 << bit for bit in range(65))]
    tried = sorted({edge + step for edge in edges for step in range(-8, 9) if 0 <= edge + step <= highest})
    good = list(filter(passes, tried))
    first, last = good[0], good[-1]
    if good == tried:
        return ""
    if len(good) <= _MOST_LISTED:
        return either([str(value) for value in good])
    if good == [value for value in tried if first <= value <= last]:
        return f"{first} or more" if last == highest else f"{first} to {number(last)}"
    if all(value.bit_count() == 1 for value in good):
        return f"A power of two from {first}" + ("" if 2 * last > highest else f" to {last}")
    step = math.gcd(*good[_MOST_LISTED:])
    assert step > 1, f"There are no words for the values of {field.name}."
    small = [str(value) for value in good if value % step]
    return either([*small, f"a multiple of {step}"]) if small else f"A multiple of {step} from {first}"


def allowed(record: Record, field: Field) -> str:
    """Empty if the field may hold anything, until other fields narrow it."""
    clauses = _clauses(record, field)
    passes = _test(field, clauses)
    if record.is_variant and record.tag and field.enum == record.tag[0]:
        return tagged(*record.tag)
    if field.enum:
        return _tags(field.enum, clauses, passes)
    if flags := flag_bits(record, field):
        listed = [f"`{name}`&nbsp;(`{mask:#04x}`)" for name, mask in flags.items()]
        return f"Any of the flags {', '.join(listed)}" if len(listed) > 1 else f"0, or the flag {listed[0]}"
    if field.derive and field.derive.is_constant and isinstance(fixed := field.derive.value, bytes):
        return f"The letters {fixed.decode()} (`{fixed.hex(' ')}`)" if any(fixed) else "Zeros"
    if not clauses:
        return ""
    if field.type in ("f4", "f8"):
        refused = [name for name, value in _FLOATS.items() if not passes(value)]
        return f"Anything but {either(refused)}" if refused else ""
    return _integers(field, clauses, passes)
