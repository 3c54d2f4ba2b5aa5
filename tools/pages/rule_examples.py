"""The smallest vector that breaks a rule, beside its valid twin."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, pairwise

from conformance.cases.confirming import ruling
from conformance.suite import Json, Vector
from tools.generator.model import Rule
from tools.pages.field_rules import marked_parts, places_of_rules
from tools.pages.field_words import byte_count, prose
from tools.pages.listing import in_rows, meaning
from tools.pages.markdown import folded, table
from tools.pages.places import Part, parts

_MOST_ROWS, _MOST_BYTES = 10, 16
# Readers accept these bytes, so the suite gives the vector neither a twin nor a mark. Its seven codes end at byte 7.
_COMPLETED = {
    "tensor.block_padding_zero": (
        "values/per-block/values/int8-partial-7-dirty",
        "values/per-block/values/int8-partial-7",
        {"field": "padding", "buffer": 0, "offset": 7, "length": 1},
    )
}


def _size(vector: Vector) -> int:
    return sum(len(spelled) // 2 for spelled in [vector.request["hex"], *vector.request.get("buffers", ())])


def _where_reading_stops(rule: Rule, vector: Vector) -> Json | None:
    if rule.when == "end-of-input":
        return {"field": "the end of the input", "offset": _size(vector), "length": 1}
    if rule.when == "bad-text":
        # The last field that could be read of the section is the length of the text.
        length = next(part for part, after in pairwise(parts(vector)) if ".len_" in part.path and not after.path)
        return {"field": "the text", "offset": length.stop, "length": length.value}
    return None


def _cell(raw: bytes, words: str = "") -> str:
    shown = raw[:_MOST_BYTES].hex(" ") + (" ..." if len(raw) > _MOST_BYTES else "")
    return f"`{shown}`" + (f" ({words})" if words else "") if raw else "No such bytes"


def _fault(cell: str) -> str:
    return f"<mark>**{cell}**</mark>"


def _narrowed(parts: list[Part], test: Callable[[Part], bool]) -> list[Part]:
    return list(filter(test, parts)) or parts


class _Pair:
    """A vector that breaks a rule, and its twin."""

    def __init__(self, rule: Rule, vector: Vector, twin: Vector) -> None:
        vector = replace(vector, mark=vector.mark or _where_reading_stops(rule, vector))
        self.vector, self.twin, self.mark = vector, twin, vector.mark or {}
        self.counterparts = {part.path: part for part in parts(twin) if part.path}
        self.read = [part for part in parts(vector) if part.place in places_of_rules()[rule.id]]
        # A mark may cover a whole section.
        marked = [part for part in marked_parts(vector) if part.path]
        self.marked = _narrowed(_narrowed(marked, self.read.__contains__), self.differs)
        self.faults = self.marked
        if not self.mark or (marked and not any(map(self.differs, self.marked))):
            self.faults = [*self.marked, *filter(self.differs, self.read)] or self.read

    def differs(self, part: Part) -> bool:
        return part.path not in self.counterparts or self.counterparts[part.path].raw != part.raw

    @property
    def is_pointed(self) -> bool:
        """Whether the twin has other bytes in the very place that the vector marks."""
        if self.marked:
            return all(part.path in self.counterparts and self.differs(part) for part in self.marked)
        # Without a field to go by, the place is the same only if both are laid out alike.
        return bool(self.mark) and (self.mark["offset"] == _size(self.vector) or _size(self.vector) == _size(self.twin))

    def marked_bytes(self, vector: Vector) -> bytes:
        """All the bytes that the mark counts its offset in."""
        if "buffer" in self.mark:
            return bytes.fromhex(vector.request["buffers"][self.mark["buffer"]])
        return vector.data or b""

    def field_rows(self) -> Iterator[list[str]]:
        shown = list({part.path: part for part in [*self.faults, *self.read]}.values())[:_MOST_ROWS]
        for part in sorted(shown, key=lambda part: part.start):
            other, own = self.counterparts.get(part.path), _cell(part.raw, meaning(part))
            valid = _cell(other.raw, meaning(other)) if other else "No such field"
            yield [str(part.start), f"`{part.path}`", _fault(own) if part in self.faults else own, valid]

    def run_row(self) -> list[str]:
        """For a fault that is in no field: in a buffer, in padding, or where the input ends."""
        start, stop = self.mark["offset"], self.mark["offset"] + self.mark["length"]
        own, valid = (self.marked_bytes(vector)[start:stop] for vector in (self.vector, self.twin))
        name = f"Buffer {self.mark['buffer']}, {self.mark['field']}" if "buffer" in self.mark else self.mark["field"]
        return [str(start), name.capitalize(), _fault(_cell(own) if own else "The input ends"), _cell(valid)]

    def dumps(self) -> Iterator[str]:
        twins = [self.counterparts[part.path] for part in self.faults if part.path in self.counterparts]
        for vector, title, marked in ((self.vector, "The vector", self.faults), (self.twin, "Its twin", twins)):
            offsets = {offset for part in marked for offset in range(part.start, part.stop)}
            if not self.faults:
                offsets = {*range(self.mark["offset"], self.mark["offset"] + self.mark["length"])}
            data = vector.data or b""
            yield f"{title}, of {byte_count(len(data))}:"
            if "buffer" in self.mark:
                yield from (in_rows(data, ()), f"And buffer {self.mark['buffer']}:")
            yield in_rows(self.marked_bytes(vector), offsets)


def _smallest(rule: Rule, suite: dict[str, Vector]) -> _Pair:
    if rule.id in _COMPLETED:
        id_, twin, mark = _COMPLETED[rule.id]
        return _Pair(rule, replace(suite[id_], mark=mark), suite[twin])
    own = (vector for vector in suite.values() if vector.rule == rule.id and vector.request.get("hex"))
    breaches = sorted((vector for vector in own if rule.tolerated or "error" in ruling(vector)), key=_size)

    def pairs() -> Iterator[_Pair]:
        return (_Pair(rule, vector, suite[vector.twin]) for vector in breaches if vector.twin)

    return next(chain((pair for pair in pairs() if pair.is_pointed), (pair for pair in pairs() if pair.mark), pairs()))


def _description(pair: _Pair) -> str:
    field, doc = pair.mark.get("field", ""), prose(pair.vector.doc)
    if not doc.startswith(f"{field} "):
        return f" {doc}"
    # Many only give the marked field's value, as the table does.
    return "" if doc.startswith(f"{field} is ") else f" `{field}`{doc.removeprefix(field)}"


def example(rule: Rule, suite: dict[str, Vector]) -> Iterator[str]:
    pair = _smallest(rule, suite)
    yield f"The vector `{pair.vector.id}` breaks it.{_description(pair)} Its valid twin is `{pair.twin.id}`."
    rows = [*pair.field_rows(), *([] if pair.faults else [pair.run_row()])]
    yield table(["Offset", "Field", "Breaks the rule", "Valid twin"], rows)
    yield folded("The bytes of both", *pair.dumps())
