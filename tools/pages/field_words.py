"""Says in words what the grammar says of a field in expressions: its type, its size and when it is present."""

import ast
import re

from tools.generator.expressions import Expression, Literal
from tools.generator.model import Call, Field
from tools.generator.records import Record
from tools.pages.places import grammar, structures

_KINDS = {"u": "uint", "s": "int", "f": "float"}
_TIMES = "\N{MULTIPLICATION SIGN}"


def number(value: int) -> str:
    """Sentinels are easier to know in hex."""
    return f"`{value:#x}`" if value >= 0xFFFF_FFFE else str(value)


def byte_count(count: int) -> str:
    return "1 byte" if count == 1 else f"{count} bytes"


def either(choices: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))


def tagged(enum: str, name: str) -> str:
    return f"`{name}`&nbsp;(`{grammar().enum_value(enum, name):#04x}`)"


def flag_bits(record: Record, field: Field) -> dict[str, int]:
    """The name and the mask of each flag, if the field holds flags. The grammar spells masks in hex."""
    if field.name not in ("flags", "computed_mask"):
        return {}
    return {
        name: constant.value
        for name, constant in record.constants.items()
        if constant.python().startswith("0x") and constant.value.bit_count() == 1
    }


def sentinel(record: Record, field: Field) -> str:
    """What the grammar calls the value that stands for an absent one."""
    assert field.absent
    return next(name for name, own in record.constants.items() if own.value == field.absent.value).replace("_", " ")


def type_name(field: Field) -> str:
    """For a field that holds no structure."""
    assert isinstance(field.type, str)
    if field.type in ("bytes", "str"):
        return "UTF-8 text" if field.type == "str" else "bytes"
    return f"{_KINDS[field.type[0]]}{8 * field.width}"


def fixed_size(record: Record) -> int | None:
    return sum(field.width for field in record.wire_fields) if record.is_fixed else None


def size(field: Field) -> str:
    if field.size and not field.struct_code:
        return field.size.python()
    if isinstance(field.type, Call):
        width = fixed_size(structures()[field.type.type])
    else:
        width = field.width if field.struct_code else None
    if width is None:
        return "varies" if field.calls else "the rest"
    return f"{width} {_TIMES} {field.count.python()}" if field.count else str(width)


def condition(record: Record, expression: Expression) -> str:
    match expression.tree:
        case ast.Compare(ast.BinOp(ast.Name(name), ast.BitAnd(), Literal(value=mask)), [ast.NotEq()]):
            field = next(field for field in record.wire_fields if field.name == name)
            flag = next(flag for flag, own in flag_bits(record, field).items() if own == mask)
            return f"Present only if the flag `{flag}` is set."
        case ast.Compare(ast.Name(name), [ast.Eq()], [Literal(member=(enum, member))]):
            return f"Present only if `{name}` is {tagged(enum, member)}."
    raise ValueError(f"There are no words for the condition {expression.python()}.")


def measure(field: Field) -> str:
    """What a length or a count is of."""
    match field.derive and field.derive.tree:
        case ast.Attribute(ast.Name(name), "_sizeof"):
            return f"The number of bytes in `{name}`."
        case ast.Attribute(ast.Name(name), "size"):
            return f"The number of items in `{name}`."
    return ""


def prose(text: str) -> str:
    """A sentence of the grammar or of a vector, with its arithmetic as a reader would write it."""
    text = re.sub(r"`2 \*\* (\w+)`", r"2<sup>`\1`</sup>", text)
    text = re.sub(r"\b2 ?\*\* ?(-?\d+)", r"2<sup>\1</sup>", text)
    text = re.sub(r"\b1 (spare )?bytes", r"1 \1byte", text)
    return " ".join(text.replace(" * ", f" {_TIMES} ").split())
