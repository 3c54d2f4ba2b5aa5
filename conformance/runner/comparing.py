"""Finds the first place where an answer is wrong. Each operation has its own idea of equal."""

from __future__ import annotations

import json
import math
import re
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

from conformance.suite import Json, Vector


class Difference(NamedTuple):
    detail: str
    path: str = ""


def compare(vector: Vector, expected: Json, actual: Any) -> Difference | None:
    if actual == expected["ok"]:
        return None
    if isinstance(expected["ok"], str) and vector.operation in _COMPARISONS and not _is_hex(actual):
        return Difference(f"Expected bytes in lowercase hex, got {_brief(actual)}.")
    return _COMPARISONS.get(vector.operation, _by_fields)(vector, expected, actual)


def _is_hex(value: object) -> bool:
    return isinstance(value, str) and len(value) % 2 == 0 and re.fullmatch("[0-9a-f]*", value) is not None


def _brief(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 100 else f"{text[:100]}..."


def field_difference(expected: Any, actual: Any, path: str = "") -> Difference | None:
    """Compares the fields that `expected` has. A reply may have more."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            inner = f"{path}.{key}" if path else key
            if key not in actual and value is not None:
                return Difference(f"{inner} is missing; expected {_brief(value)}.", inner)
            if found := field_difference(value, actual.get(key), inner):
                return found
        return None
    if isinstance(expected, list) and isinstance(actual, list):
        if len(expected) != len(actual):
            return Difference(f"{path or 'ok'} has {len(actual)} entries; expected {len(expected)}.", path)
        pairs = enumerate(zip(expected, actual, strict=True))
        return next(filter(None, (field_difference(*pair, f"{path}[{index}]") for index, pair in pairs)), None)
    if expected == actual:
        return None
    if _is_hex(expected) and _is_hex(actual) and len(expected) > 32:
        return Difference(f"{path or 'ok'}: {_byte_difference(expected, actual)}", path)
    hint = " The protocol has no JSON numbers: use a string." if type(actual) in (int, float) else ""
    return Difference(f"{path or 'ok'} is {_brief(actual)}; expected {_brief(expected)}.{hint}", path)


def _byte_difference(expected: str, actual: str) -> str:
    if len(expected) != len(actual):
        return f"got {len(actual) // 2} bytes; expected {len(expected) // 2}."
    at = next(at for at in range(0, len(expected), 2) if expected[at : at + 2] != actual[at : at + 2])
    return f"byte {at // 2} is {actual[at : at + 2]}; expected {expected[at : at + 2]}."


def _by_fields(vector: Vector, expected: Json, actual: Any) -> Difference | None:
    return field_difference(expected["ok"], actual)


def _by_elements(vector: Vector, expected: Json, actual: str) -> Difference | None:
    shape, are_values = vector.shape or [], vector.operation == "tensor.values"
    if len(actual) != len(expected["ok"]):
        return Difference(f"Wrong number of elements: {_byte_difference(expected['ok'], actual)}")
    width = 8 if are_values else len(actual) // max(math.prod(shape), 1)
    wrong = []
    for position in range(len(actual) // width):
        pair = [bytes.fromhex(text[position * width : (position + 1) * width]) for text in (actual, expected["ok"])]
        if pair[0] != pair[1] and not (are_values and all(math.isnan(_float(raw)) for raw in pair)):
            wrong.append((position, pair))
    if not wrong:
        return None
    position, pair = wrong[0]
    got, wanted = (f"0x{raw[::-1].hex()}" + (f" ({_float(raw):.9g})" if are_values else "") for raw in pair)
    index = [position // math.prod(shape[axis + 1 :]) % length for axis, length in enumerate(shape)]
    return Difference(f"Element {index} is {got}; expected {wanted}. {len(wrong)} of {len(actual) // width} differ.")


def _float(raw: bytes) -> float:
    return float(struct.unpack("<f", raw)[0])


def _by_defined_bits(vector: Vector, expected: Json, actual: Any) -> Difference | None:
    """A writer may put anything in the bits of buffer 0 that `free` sets."""
    free = expected.get("free")
    if free and isinstance(actual, list) and actual and _is_hex(actual[0]) and len(actual[0]) == len(free):
        actual = [f"{int(actual[0], 16) & ~int(free, 16):0{len(free)}x}", *actual[1:]]
    return field_difference(expected["ok"], actual, "buffers")


def _in_order(contents: Any) -> Any:
    """A file's tensors and metadata may be listed in any order."""
    if not isinstance(contents, dict):
        return contents
    ordered = dict(contents)
    for section, key in (("tensors", "name"), ("metadata", "key")):
        entries = contents.get(section)
        if isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries):
            ordered[section] = sorted(entries, key=lambda entry: str(entry.get(key)))
    return ordered


def _by_names(vector: Vector, expected: Json, actual: Any) -> Difference | None:
    return field_difference(_in_order(expected["ok"]), _in_order(actual))


def _by_parsing(vector: Vector, expected: Json, actual: str) -> Difference | None:
    """A writer has some freedom, so other bytes are right if they break no rule and say the same."""
    # Imported late: most runs never need the parser.
    from conformance.wire.errors import BrokenRuleError
    from conformance.wire.written import header_fault, read_back

    asked = {key: value for key, value in vector.request.items() if key != "op"}
    try:
        found = field_difference(_in_order(asked), _in_order(read_back(vector.operation, bytes.fromhex(actual))))
    except BrokenRuleError as error:
        return Difference(f"What the port wrote breaks {error}")
    detail = found.detail if found else None
    if not found and vector.operation == "file.write":
        detail = header_fault(bytes.fromhex(actual), len(asked["tensors"]))
    return Difference(f"In what the port wrote, {detail}") if detail else None


_COMPARISONS: dict[str, Callable[[Vector, Json, Any], Difference | None]] = {
    "quant.encode": _by_parsing,
    "tensor.encode": _by_parsing,
    "stream.write": _by_parsing,
    "file.write": _by_parsing,
    "tensor.elements": _by_elements,
    "tensor.values": _by_elements,
    "composite.elements": _by_elements,
    "tensor.pack": _by_defined_bits,
    "file.read": _by_names,
}
