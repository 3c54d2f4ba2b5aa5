"""Members that differ from their head, in either direction and on either axis."""

from collections.abc import Iterator

from conformance._generated.enums import ElementType
from conformance.cases.containers.composites import BASE, CORRECTION, OVERLAY, PARTITION, at, head
from conformance.cases.kit.case import Cases
from conformance.cases.kit.container import stream_bytes, stream_read
from conformance.cases.kit.example import Example, dense

E = ElementType
_SHAPE = (2, 2)


def _part(shape: tuple[int, int], start: tuple[int, int], role: int | None = None) -> Example:
    return at(dense(E.UINT8, shape), _SHAPE, start, role)


def _misfits(corner: Example, role: int | None) -> Iterator[tuple[str, str, str, Example]]:
    for parent in ((1, 2), (2, 1), (2, 3), (1, 4)):
        doc = f"A member's parent has the shape {list(parent)}, and the head {list(_SHAPE)}."
        yield f"parent-{parent[0]}x{parent[1]}", doc, "members_are_shards", at(corner, parent, (0, 0), role)
    wider = at(dense(E.UINT16, (1, 1)), _SHAPE, (0, 0), role)
    yield "wider-type", "A member is uint16 under uint8.", "members_have_head_type", wider


def misfits() -> Cases:
    for rule, role, others in (
        (PARTITION, None, [_part((1, 2), (1, 0)), _part((1, 1), (0, 1))]),
        (OVERLAY, CORRECTION, [_part(_SHAPE, (0, 0), BASE)]),
    ):
        leading, corner = [head(rule, len(others) + 1, _SHAPE), *others], _part((1, 1), (0, 0), role)
        family, doc = f"composite/{rule.name.lower()}", "The last member is the first element."
        twin = stream_read(family, "corner", doc, [*leading, corner])
        for name, doc, broken, member in _misfits(corner, role):
            yield twin.refused(name, doc, f"composite_head.{broken}", {"hex": stream_bytes([*leading, member]).hex()})


CASES = (misfits,)
