"""Finds the first place where an answer is wrong. Each operation has its own idea of equal."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeGuard

from conformance.contents import Contents, chunks
from conformance.runner.differences import Difference as Difference
from conformance.runner.differences import Pattern, Sides, integer_pattern
from conformance.suite import Json, Vector

_LARGEST_SPELLED = 1 << 23
_WRITTEN = "In what the port wrote,"


@dataclass(frozen=True)
class _Number:
    """A JSON number. Python would take 1 for true, and 0 for false."""

    value: float


def _numbers_apart(answer: Any) -> Any:
    if isinstance(answer, dict):
        return {key: _numbers_apart(own) for key, own in answer.items()}
    if isinstance(answer, list):
        return [_numbers_apart(own) for own in answer]
    return _Number(answer) if type(answer) in (int, float) else answer


def compare(vector: Vector, expected: Json, actual: Any, out: Contents = b"") -> Difference | None:
    """`out` is the file that the port has written, where an operation has one."""
    actual = _numbers_apart(actual)
    if "out" in expected:
        if vector.operation == "file.copy":
            return _copy_difference(expected["out"], out)
        return field_difference(expected["ok"], actual) or element_difference(vector, expected["out"], out)
    if actual == expected["ok"]:
        return None
    if isinstance(expected["ok"], str) and vector.operation in _COMPARISONS and not is_hex(actual):
        return _not_hex(actual)
    return _COMPARISONS.get(vector.operation, _by_fields)(vector, expected, actual)


def correction_difference(operation: str, corrected: Json, actual: Any) -> Difference | None:
    """For a writer that has answered bad fields with bytes. They have to read back as the corrected fields."""
    if not actual:
        return Difference("It wrote nothing.")
    if not is_hex(actual):
        return _not_hex(actual)
    return _read_back_difference(operation, {"descriptor": corrected}, bytes.fromhex(actual))


def _not_hex(actual: object, wanted: str = "bytes") -> Difference:
    sides = Sides("", f"{wanted} in lowercase hex", _brief(actual))
    return Difference(f"Expected {sides.expected}, got {sides.got}.", sides=sides)


def is_hex(value: object) -> TypeGuard[str]:
    return (
        isinstance(value, str)
        and len(value) % 2 == 0
        and not value.encode(errors="replace").translate(None, b"0123456789abcdef")
    )


def _brief(value: object) -> str:
    text = json.dumps(value, default=lambda number: number.value)
    return text if len(text) <= 100 else f"{text[:100]}..."


def field_difference(expected: Any, actual: Any, path: str = "") -> Difference | None:
    """Compares the fields that `expected` has. A reply may have more."""
    if expected == actual:
        return None
    place = path or "ok"
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            inner = f"{path}.{key}" if path else key
            if key not in actual and value is not None:
                sides = Sides(inner, _brief(value), "missing")
                return Difference(f"{inner} is missing; expected {sides.expected}.", inner, sides=sides)
            if found := field_difference(value, actual.get(key), inner):
                return found
        return None
    if isinstance(expected, list) and isinstance(actual, list):
        if len(expected) != len(actual):
            sides = Sides(place, f"{len(expected)} entries", f"{len(actual)} entries")
            return Difference(f"{place} has {sides.got}; expected {len(expected)}.", path, sides=sides)
        pairs = enumerate(zip(expected, actual, strict=True))
        return next(filter(None, (field_difference(*pair, f"{path}[{index}]") for index, pair in pairs)), None)
    if is_hex(expected) and is_hex(actual) and len(expected) > 32:
        return _byte_difference(place, expected, actual)._replace(path=path)
    remedy = "true or false" if isinstance(expected, bool) else "a string"
    hint = f" The protocol has no JSON numbers: use {remedy}." if isinstance(actual, _Number) else ""
    sides = Sides(place, _brief(expected), _brief(actual))
    detail = f"{place} is {sides.got}; expected {sides.expected}.{hint}"
    return Difference(detail, path, _field_pattern(expected, actual), sides)


def _field_pattern(expected: object, actual: object) -> Pattern | None:
    if isinstance(actual, _Number):
        return Pattern("The protocol has no JSON numbers.")
    if not isinstance(expected, str) or not isinstance(actual, str):
        return None
    are_integers = all(re.fullmatch("0|-?[1-9][0-9]{0,19}", own) for own in (expected, actual))
    return integer_pattern(int(expected), int(actual)) if are_integers else None


def _wrong_length(place: str, expected: int, got: int) -> Difference:
    sides = Sides(place, f"{expected} bytes", f"{got} bytes")
    return Difference(f"{place}: got {sides.got}; expected {expected}.", sides=sides)


def _byte_difference(place: str, expected: str, actual: str) -> Difference:
    if len(expected) != len(actual):
        return _wrong_length(place, len(expected) // 2, len(actual) // 2)
    # Like the parser below, NumPy is imported late: a quick run of a right port needs neither.
    from conformance.runner.mismatches import mismatch

    found = mismatch(bytes.fromhex(expected), bytes.fromhex(actual), [len(actual) // 2], are_values=False)
    assert found
    byte = found.of_bytes(f"{place}:")
    return byte._replace(detail=f"{byte.detail} {found.spread}")


def _by_fields(vector: Vector, expected: Json, actual: Any) -> Difference | None:
    return field_difference(expected["ok"], actual)


def element_difference(vector: Vector, expected: Contents, actual: Contents) -> Difference | None:
    if len(actual) != len(expected):
        return _wrong_length("Wrong number of elements", len(expected), len(actual))
    from conformance.runner.mismatches import mismatch
    from conformance.traits import signed_widths_of

    are_values = vector.request.get("want", vector.operation).endswith("values")
    shape = [len(expected) // (4 if are_values else 1)] if vector.shape is None else vector.shape
    found = mismatch(expected, actual, shape, are_values=are_values, signed_widths=lambda: signed_widths_of(vector))
    return found.difference(are_values=are_values) if found else None


def _by_elements(vector: Vector, expected: Json, actual: str) -> Difference | None:
    return element_difference(vector, bytes.fromhex(expected["ok"]), bytes.fromhex(actual))


def _by_layout(vector: Vector, expected: Json, actual: Any) -> Difference | None:
    if not isinstance(actual, list) or not all(map(is_hex, actual)):
        return _not_hex(actual, "a list of buffers")
    from conformance.runner.packing_faults import packing_fault

    return packing_fault(vector.request, expected, list(map(bytes.fromhex, actual)))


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


def _binding(contents: Json) -> Json:
    """The spec does not ask anyone to keep the element type of an empty array."""
    entries = [
        entry | {"value": {key: own for key, own in entry["value"].items() if key != "element_tag"}}
        if entry["value"].get("elements") == []
        else entry
        for entry in contents.get("metadata", ())
    ]
    return dict(_in_order(contents | {"metadata": entries} if entries else contents))


def _by_names(vector: Vector, expected: Json, actual: Any) -> Difference | None:
    return field_difference(_binding(expected["ok"]), _in_order(actual))


def _by_parsing(vector: Vector, expected: Json, actual: str) -> Difference | None:
    asked = {key: value for key, value in vector.request.items() if key != "op"}
    return _read_back_difference(vector.operation, asked, bytes.fromhex(actual))


def _read_back_difference(operation: str, asked: Json, data: bytes) -> Difference | None:
    from conformance.wire.written import read_back

    return _written_difference(asked, data, lambda: read_back(operation, data))


def _written_difference(asked: Json, data: Contents, read: Callable[[], Json]) -> Difference | None:
    """A writer has some freedom, so other bytes are right if they break no rule and say the same."""
    from conformance.wire.errors import BrokenRuleError
    from conformance.wire.written import header_fault

    try:
        found = field_difference(_binding(asked), _in_order(read()))
    except BrokenRuleError as error:
        return Difference(f"What the port wrote breaks {error}", broken_rule=error.rule.id)
    if not found and "metadata" in asked and (fault := header_fault(data, len(asked["tensors"]))):
        found = Difference(fault)
    if not found:
        return None
    sides = found.sides and found.sides._replace(place=f"{_WRITTEN} {found.sides.place}")
    return found._replace(detail=f"{_WRITTEN} {found.detail}", sides=sides)


def _copy_difference(original: Contents, copy: Contents) -> Difference | None:
    from conformance._generated.construct_grammar import CONSTANTS
    from conformance.wire.containers import read_file

    asked = read_file(original, spell_buffer=_hex_or_digest)
    parts = 2 + sum(len(tensor["buffers"]) + 1 for tensor in asked["tensors"])
    if len(copy) > len(original) + parts * CONSTANTS["file_header"]["max_alignment"]:
        return Difference(f"The copy has {len(copy)} bytes, which no alignment explains. The file has {len(original)}.")
    return _written_difference(asked, copy, lambda: read_file(copy, is_fresh=True, spell_buffer=_hex_or_digest))


def _hex_or_digest(data: Contents, buffer: slice) -> str:
    if buffer.stop - buffer.start <= _LARGEST_SPELLED:
        return data[buffer].hex()
    digest = hashlib.sha256()
    for chunk in chunks(data, buffer.start, buffer.stop):
        digest.update(chunk)
    return f"a buffer with the SHA-256 {digest.hexdigest()}"


_COMPARISONS: dict[str, Callable[[Vector, Json, Any], Difference | None]] = {
    "quant.encode": _by_parsing,
    "tensor.encode": _by_parsing,
    "stream.write": _by_parsing,
    "file.write": _by_parsing,
    "tensor.elements": _by_elements,
    "tensor.values": _by_elements,
    "composite.elements": _by_elements,
    "tensor.pack": _by_layout,
    "file.read": _by_names,
}
