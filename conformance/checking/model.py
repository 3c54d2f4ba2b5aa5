"""The tensors of a file, and the requests that ask a port for them."""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from conformance._generated.enums import CombineOp, CompositionRule, LayoutTag
from conformance.arrays.addressing import Fields
from conformance.arrays.numbers import has_values, pattern_type
from conformance.arrays.reading import Stored, width_of
from conformance.cases.kit.claims import needs_of
from conformance.cases.kit.fields import DYNAMIC, PRIVATE_TAGS
from conformance.contents import OnDisk
from conformance.runner.results import Claims
from conformance.suite import CannotRunError, Json, Vector
from conformance.wire.containers import File, Located
from conformance.wire.errors import BrokenRuleError
from conformance.wire.parsing import tensor_fields

_PROFILES = {"elements": "reader", "values": "numerics"}


@dataclass(frozen=True)
class Item:
    """A tensor, with all that belongs to it if it is a head."""

    file: OnDisk
    located: Located
    members: list[Item]

    @cached_property
    def fields(self) -> Fields:
        return tensor_fields(self.located.descriptor)

    @property
    def size(self) -> int:
        return sum(buffer.stop - buffer.start for buffer in self.located.buffers)

    def stored(self) -> Stored:
        buffers = [self.file[buffer] for buffer in self.located.buffers]
        return Stored(self.fields, buffers, self.lengths)

    @cached_property
    def lengths(self) -> list[int] | None:
        """A file does not record those of a paged tensor. Both ports get the same: pages fill up from the first."""
        if "page_size" not in self.fields["layout"]:
            return None
        starts = Stored(self.fields, [b"", *(self.file[own] for own in self.located.buffers[1:3])]).index_arrays()[1]
        room, tokens = np.diff(starts) * self.fields["layout"]["page_size"], self.fields["shape"][0]
        lengths = (room - self.fields["layout"]["page_size"] + 1).clip(0)
        lengths = lengths if lengths.sum() <= tokens else 0 * room
        lengths += np.diff(np.minimum(np.cumsum(room - lengths), tokens - lengths.sum()), prepend=0)
        return list(lengths.tolist())

    @property
    def unreadable(self) -> str:
        layout = self.fields["layout"]
        if layout["layout_tag"] in PRIVATE_TAGS:
            return "its layout is private"
        if DYNAMIC in self.fields["shape"]:
            return "it has a dynamic axis"
        is_paged_inside = any(part.lengths is not None for part in list(self.parts())[1:])
        return "a paged member has no lengths" if is_paged_inside else ""

    def parts(self) -> Iterator[Item]:
        yield self
        yield from (part for member in self.members for part in member.parts())

    @property
    def wants(self) -> list[str]:
        is_valued = self.located.buffers and (self.fields["quantization"] or has_values(self.fields["element_type"]))
        return ["values", "elements"] if is_valued else ["elements"]

    def needs(self, want: str) -> set[str]:
        needs = {"numerics"} if want == "values" else set()
        for fields in (part.fields for part in self.parts()):
            tag = fields["layout"]["layout_tag"]
            needs |= needs_of(fields) | ({"composites"} if tag == LayoutTag.COMPOSITE_HEAD else set())
            needs |= set() if tag in (LayoutTag.ROW_MAJOR, LayoutTag.COMPOSITE_HEAD) else {"reader"}
            is_computed = fields["quantization"] or fields["layout"].get("combine_op") == CombineOp.ADD
            needs |= {"numerics"} if self.members and is_computed else set()
        return needs

    def ways(self, want: str) -> list[Vector]:
        """The requests that would do, best first. They hold no bytes yet."""
        needs, name = self.needs(want), self.located.name
        large = {"large_files"} if len(self.file) > 1 << 31 else set()
        by_path = self._vector(
            "disk", {"op": "file.fetch", "name": name, "want": want}, needs | {"files", *large}, want
        )
        if not self.located.buffers:
            return [by_path, self._vector("streams", {"op": "composite.elements"}, needs, want)]
        return [by_path, self._vector(_PROFILES[want], {"op": f"tensor.{want}"}, needs, want)]

    def _vector(self, profile: str, request: Json, needs: set[str], want: str) -> Vector:
        shape, name = self.fields["shape"], self.located.name
        listed = math.prod(shape) * (4 if want == "values" else pattern_type(width_of(self.fields)).itemsize)
        size = 2 * (listed + sum(part.size for part in self.parts()))
        request |= {} if self.lengths is None else {"lengths": list(map(str, self.lengths))}
        id_ = f"check/{want}/{hashlib.sha256(name.encode()).hexdigest()[:12]}"
        doc = f"The {want} of {name!r} in {self.file.path.name}."
        return Vector(id_, profile, "must", doc, request, expect={"ok": None}, shape=shape, size=size).needing(needs)

    def request(self, way: Vector) -> Json:
        if way.operation == "file.fetch":
            return way.request | {"path": self.file}
        if self.located.buffers:
            return way.request | {"hex": self.located.descriptor, "buffers": self.stored().buffers}
        pieces = (piece for part in self.parts() for piece in (part.located.descriptor, *part.stored().buffers))
        return way.request | {"hex": b"".join(pieces)}


def lacking(claims: Claims, way: Vector) -> list[str]:
    claimed = {*claims.profiles, *claims.features, *claims.operations}
    return [name for name in (way.profile, *way.needs, way.operation) if name not in claimed]


def items_of(path: Path) -> list[Item]:
    """The head of a group is left out, as it has no elements of its own."""
    try:
        if not path.is_file():
            raise CannotRunError(f"{path} is not a file." if path.exists() else f"{path} does not exist.")
        file = OnDisk(path.absolute())
        items = [Item(file, located, []) for located in File(file).tensors()]
    except BrokenRuleError as error:
        raise CannotRunError(f"{path} is not a sound .hrry file. It breaks {error}") from None
    waiting: list[Item] = []
    for item in items:
        if waiting:
            waiting[-1].members.append(item)
        waiting += [] if item.located.buffers else [item]
        waiting = [head for head in waiting if len(head.members) < head.fields["layout"]["member_count"]]
    return [item for item in items if item.fields["layout"].get("composition_rule") != CompositionRule.GROUP]
