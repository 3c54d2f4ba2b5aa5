"""A case is a vector, together with the valid twin that it rests on."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from conformance._generated.rules import RULES
from conformance.runtime.constructs import Span
from conformance.suite import Json, Vector


@dataclass(frozen=True)
class Case:
    vector: Vector
    twin: Case | None = None

    def but(self, **changes: Any) -> Case:
        return replace(self, vector=replace(self.vector, **changes))

    def needing(self, *claims: str) -> Case:
        return replace(self, vector=self.vector.needing(claims))

    def contested(self, point: str, **readings: Json) -> Case:
        return self.but(level="contested", point=point, expect=None, readings=readings)

    def or_accepted(self, point: str, answer: Any) -> Case:
        """For input that we refuse, and that another reading of the spec accepts with this answer."""
        return self.contested(point, refused=self.vector.expect or {}, accepted={"ok": answer})

    def or_refused(self, point: str, rule: str, twin: Case | None = None, reading: str = "accepted") -> Case:
        """For input that we accept, and that another reading refuses as it would a breach of `rule`."""
        either = self.contested(point, **{reading: self.vector.expect or {}, "refused": refusal(rule)})
        return replace(either.but(twin=twin and twin.vector.id), twin=twin)

    def or_declined(self, point: str) -> Case:
        """For valid fields that a writer need not take."""
        return self.contested(point, accepted=self.vector.expect or {}, refused={"error": "invalid_argument"})

    def refused(self, name: str, doc: str, rule: str, request: Json, mark: Json | None = None) -> Case:
        """A rejection with this case as its twin. `request` holds what differs."""
        family, action = self.vector.id.split("/")[:2], _REFUSING.get(self.vector.operation.partition(".")[2], "reject")
        # A reader may have no duty to check a rule, but a writer always has to keep it.
        level = "must" if action == "refuse" else RULES[rule].level
        vector = replace(
            self.vector,
            id="/".join([*family, action, name]),
            doc=doc,
            level=level,
            rule=rule,
            request=self.vector.request | request,
            expect=refusal(rule),
            twin=self.vector.id,
            mark=mark,
            shape=None,
        )
        return Case(vector, self)


type Cases = Iterator[Case]

_REFUSING = {"encode": "refuse", "write": "refuse", "pack": "refuse"}


def refusal(rule: str) -> Json:
    return {"error": RULES[rule].error}


def accepted(id_: str, doc: str, profile: str, needs: Iterable[str], request: Json, answer: Any, **others: Any) -> Case:
    return Case(
        Vector(id_, profile, "must", doc, request, sorted(set(needs) - {profile}), expect={"ok": answer}, **others)
    )


def mark_at(field: str, span: Span, offset: int = 0) -> Json:
    return {"field": field, "offset": offset + span.start, "length": max(span.stop - span.start, 1)}


def noise(seed: object, count: int, width: int) -> list[int]:
    """Numbers of `width` bits that look random, and are the same on every machine."""
    size = -(-width // 8)
    raw = hashlib.shake_128(repr(seed).encode()).digest(count * size)
    return [int.from_bytes(raw[at : at + size], "little") % (1 << width) for at in range(0, len(raw), size)]
