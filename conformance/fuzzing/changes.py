"""Nearly valid inputs: a valid one with a field changed, an entry of a buffer damaged, or its end cut off.

A change names its place, so that it can be made again in a simpler input. It gives None where that has no such place.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from conformance._generated.enums import ElementType
from conformance.fuzzing.inputs import Input
from conformance.recipes.deriving import container_of, derived
from conformance.suite import Json, Vector

# Until the reference has answered. Against a refusal, any reply is judged at once.
_UNKNOWN = {"error": "unknown"}
_READING = (".elements", ".values", ".read", ".pipe", ".fetch")


def _changed(given: Input, request: Json, mark: Json | None) -> Vector:
    changed = replace(given.valid, request=given.valid.request | request, mark=mark, expect=_UNKNOWN)
    return changed.needing(_checkers(given)) if mark is None or "buffers" in changed.request else changed


def _checkers(given: Input) -> list[str]:
    """The profiles by which a port claims to check the contents of the tensor's buffers."""
    if given.plan.made.get("scheme", "none") == "none":
        return [] if given.valid.operation == "tensor.values" else ["reader"]
    return ["numerics"] if given.plan.made["layout"] == "row_major" else ["numerics", "reader"]


class NewField(NamedTuple):
    path: str
    raw: bytes

    def made_in(self, given: Input) -> Vector | None:
        note, old = given.notes.get(self.path), given.valid.request["hex"]
        if note is None or note.stop - note.start < len(self.raw) or old.startswith(self.raw.hex(), 2 * note.start):
            return None
        new = old[: 2 * note.start] + self.raw.hex() + old[2 * (note.start + len(self.raw)) :]
        return _changed(given, {"hex": new}, {"field": self.path, "offset": note.start, "length": len(self.raw)})


class Cut(NamedTuple):
    length: int

    def made_in(self, given: Input) -> Vector | None:
        old, mark = given.valid.request["hex"], {"field": "the end of the input", "offset": self.length, "length": 1}
        return _changed(given, {"hex": old[: 2 * self.length]}, mark) if 2 * self.length < len(old) else None


class Damage(NamedTuple):
    """In a shorter buffer, it moves up to the last entry."""

    buffer: int
    entry: int
    raw: bytes

    def made_in(self, given: Input) -> Vector | None:
        sizes, width = _buffer_sizes(given), len(self.raw)
        if self.buffer >= len(sizes) or sizes[self.buffer] < width:
            return None
        start = min(self.entry, sizes[self.buffer] // width - 1) * width
        if given.recipe and given.position is not None:
            return self._in_container(given, given.recipe, start)
        buffers = list(given.valid.request["buffers"])
        old = buffers[self.buffer]
        buffers[self.buffer] = old[: 2 * start] + self.raw.hex() + old[2 * (start + width) :]
        mark = {"field": f"byte {start}", "buffer": self.buffer, "offset": start, "length": width}
        return None if buffers[self.buffer] == old else _changed(given, {"buffers": buffers}, mark)

    def _in_container(self, given: Input, recipe: Vector, start: int) -> Vector:
        plan = recipe.recipe | {"damage": [given.position, self.buffer, start, self.raw.hex()]}
        request = derived(replace(recipe, recipe=plan, expect=_UNKNOWN)).request
        doc = f"{given.valid.doc} It differs from its twin at byte {start} of buffer {self.buffer} of a tensor."
        return replace(_changed(given, request, None), doc=doc)


Change = NewField | Cut | Damage


def _buffer_sizes(given: Input) -> list[int]:
    if given.recipe and given.position is not None:
        return list(map(len, container_of(given.recipe).parts[given.position].tensor.buffers))
    return [len(buffer) // 2 for buffer in given.valid.request.get("buffers", ())]


def _near(random: Random, raw: bytes) -> bytes:
    size, old = len(raw), int.from_bytes(raw, "little")
    numbers = (
        random.randint(0, 8),
        random.choice([old + 1, old - 1, old * 2, old // 2, -1, -2]),
        old ^ 1 << random.randrange(8 * size),
        random.getrandbits(random.choice((random.randint(1, 8 * size), 8 * size))),
    )
    return (random.choice(numbers) % (1 << 8 * size)).to_bytes(size, "little")


def _damage(random: Random, sizes: Sequence[int], buffer: int) -> Damage:
    width = random.choice([own for own in (1, 4, 8) if sizes[buffer] % own == 0]) if buffer else 1
    entries = max(sizes[buffer] // width, 1)
    # All ones are a NaN or a huge index, and the highest positive number is a NaN or a zero point out of range.
    raws = (b"\xff" * width, b"\xff" * (width - 1) + b"\x7f", bytes(width), _near(random, bytes(width)))
    return Damage(buffer, random.choice((random.randrange(entries), entries - 1)), random.choice(raws))


def damages(random: Random, given: Input, count: int) -> list[Change]:
    """Only in buffers whose contents can break a rule."""
    made, is_read = given.plan.made, given.valid.operation.endswith(_READING)
    if not is_read or made.get("form", "tensors") != "tensors" or made.get("hole", "none") != "none":
        return []
    sizes, has_nan_code = _buffer_sizes(given), made.get("type") == ElementType.FLOAT8_E8M0.name.lower()
    buffers = range(0 if has_nan_code else 1, len(sizes))
    return [_damage(random, sizes, random.choice(buffers)) for _ in range(count if buffers else 0)]


def changes(random: Random, given: Input, count: int) -> list[Change]:
    """For a small input. Some come out the same, so there may be fewer."""
    request = given.valid.request
    if "hex" not in request:
        return damages(random, given, count)
    data, sizes, notes = bytes.fromhex(request["hex"]), _buffer_sizes(given), list(given.notes.values())
    has_buffers = "buffers" in request
    if has_buffers:
        # With another shape or table, the buffers would no longer be those of the descriptor.
        notes = [note for note in notes if note.path.startswith("quantization.")]
    found = [] if has_buffers else damages(random, given, 2)
    for _ in range(count):
        if has_buffers and (not notes or random.random() < 0.5):
            found.append(_damage(random, sizes, random.randrange(len(sizes))))
        elif random.random() < 0.05:
            found.append(Cut(random.randrange(len(data))))
        else:
            start, stop, path, _ = random.choice(notes)
            found.append(NewField(path, _near(random, data[start : min(stop, start + 8)])))
    return list(dict.fromkeys(found))
