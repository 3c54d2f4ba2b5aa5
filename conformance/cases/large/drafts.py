"""Recipes before they have their digests."""

import math
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from conformance._generated.construct_grammar import CONSTANTS
from conformance._generated.enums import CombineOp, ElementType, LayoutTag, SchemeTag
from conformance._generated.rules import RULES
from conformance.arrays.addressing import address_range
from conformance.arrays.numbers import byte_count
from conformance.arrays.reading import width_of
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import refusal
from conformance.cases.kit.claims import container_needs, needs_of, packing_needs
from conformance.cases.kit.fields import NO_BUFFER, ROW_MAJOR, Fields
from conformance.recipes.assembling import stored
from conformance.recipes.filling import elements_to_pack, filled
from conformance.recipes.noise import salted
from conformance.suite import Vector
from conformance.wire.building import build

type Recipes = Iterator[Vector]

THRESHOLDS = (64, 1024, 4096, 65536)
LENGTHS = sorted([*(threshold + step for threshold in THRESHOLDS for step in (-1, 0, 1)), 1001, 16385])
# Far enough past 65,535 that many indices need a 17th bit.
LONG = 65_699
_PROFILES = {"tensor.elements": "reader", "tensor.values": "numerics", "tensor.pack": "writer"}
_PROFILES |= dict.fromkeys(("stream.read", "stream.write", "composite.elements"), "streams")
_PROFILES |= dict.fromkeys(("file.read", "file.write"), "files")
_PROFILES |= dict.fromkeys(("file.fetch", "file.copy", "stream.pipe"), "disk")


def label(shape: Sequence[int]) -> str:
    return "x".join(map(str, shape)) or "scalar"


def tensor(
    element_type: int, shape: Sequence[int], layout: Fields = ROW_MAJOR, scheme: Fields | None = None, **others: Any
) -> Fields:
    """Without handles, which follow from the contents. The scheme's buffers are put after the layout's."""
    if scheme and "scale_buffer_index" in scheme:
        first = CONSTANTS[layout["layout_tag"].name.lower()].get("buffer_count", 2 * len(shape) + 1)
        has_zero_points = scheme.get("zero_point_buffer_index", NO_BUFFER) != NO_BUFFER
        scheme = (
            scheme | {"scale_buffer_index": first} | ({"zero_point_buffer_index": first + 1} if has_zero_points else {})
        )
    fields = make.tensor(element_type, shape, [], layout, quantization=scheme, **others)
    if "strides" in layout:
        fields["byte_offset"] += byte_count(-address_range(fields).start, width_of(fields))
    return fields


def scheme_of(
    tag: SchemeTag, axis: int = 0, size: int = 32, *, symmetric: bool = True, scale_type: int = ElementType.FLOAT32
) -> Fields:
    zero_points = NO_BUFFER if symmetric else 2
    return {
        SchemeTag.PER_TENSOR_AFFINE: make.per_tensor(0.0371, 0 if symmetric else 1),
        SchemeTag.PER_CHANNEL_AFFINE: make.per_channel(axis, 1, zero_points),
        SchemeTag.PER_BLOCK_AFFINE: make.per_block(axis, size, 1, zero_points, scale_type),
        SchemeTag.NF4: make.nf4(axis, size),
        SchemeTag.MXFP: make.mxfp(axis, size),
    }[tag]


def layout_for(tag: LayoutTag, shape: Sequence[int], *, nnz: int = 0, page_size: int = 4) -> Fields:
    """A layout of each kind for any shape that it allows. No two elements share an address."""
    rank = len(shape)
    if tag.kind == "sparse":
        # In fours, on which the two formulas for the size of six-bit elements agree.
        entries = {"nnz": nnz or min(max(math.prod(shape) // 12, 1) * 4, 1000)}
        named = {LayoutTag.COO: make.coo(), LayoutTag.CSF: make.csf([*range(1, rank), 0])}
        return named.get(tag, {"layout_tag": tag}) | entries
    bits = max(1, (max(shape, default=1) - 1).bit_length())
    match tag:
        case LayoutTag.STRIDED:
            # The first axis is the fastest, the last is reversed, and each line leaves a gap.
            strides = [1, *(math.prod(shape[:axis]) + math.prod(shape[1:axis]) for axis in range(1, rank))]
            return make.strided(*strides[:-1], -2 if rank == 1 else -strides[-1])
        case LayoutTag.TILED:
            return make.tiled([min(size, length) for size, length in zip((8, 16, 3, 2, 2), shape, strict=False)])
        case LayoutTag.MORTON:
            return make.morton(*[bits] * rank)
        case LayoutTag.HILBERT:
            return make.hilbert(bits, rank)
        case LayoutTag.BLOCK_PAGED:
            return make.paged(page_size, -(-shape[0] // page_size // 4) * 4 + 4, 3)
    return {"layout_tag": tag}


def described(fields: Fields, seed: str) -> str:
    handles = [make.handle(len(buffer)) for buffer in stored(fields, seed).buffers]
    return b64encode(build("tensor_descriptor", fields | {"buffers": handles}).data).decode()


def _vector(id_: str, doc: str, operation: str, needs: Iterable[str], **recipe: Any) -> Vector:
    profile = _PROFILES[operation]
    return Vector(id_, profile, "must", doc, {"op": operation}, expect={"ok": None}, recipe=recipe).needing(needs)


def _reading_needs(fields: Fields) -> set[str]:
    return needs_of(fields) | (set() if fields["layout"]["layout_tag"] is LayoutTag.ROW_MAJOR else {"reader"})


def bare(family: str, action: str, name: str, doc: str, fields: Fields) -> Vector:
    """`action` is "elements", "values" or "pack"."""
    id_ = f"large/{family}/{action}/{name}"
    if action == "pack" and "num_seqs" in fields["layout"] and not name.endswith("sequences"):
        fields = fields | {"layout": fields["layout"] | {"num_seqs": 1}}
    needs = packing_needs(fields) if action == "pack" else _reading_needs(fields)
    salt = next(salt for salt in count() if _has_telling_end(fields, salted(id_, salt), action))
    recipe = {"tensor": described(fields, salted(id_, salt))} | ({"salt": salt} if salt else {})
    recipe |= {"repeats": True} if "repeats" in fields else {}
    return _vector(id_, doc, f"tensor.{action}", needs, **recipe)


def _has_telling_end(fields: Fields, seed: str, action: str) -> bool:
    """A tail may be one element. That has to differ from zero and from the first, or a wrong one could pass."""
    shape = fields["shape"]
    if math.prod(shape) < THRESHOLDS[0] - 1 or "nnz" in fields["layout"] or "repeats" in fields:
        return True
    ends = [np.array([0, length - 1]) for length in shape]
    first, last = (
        elements_to_pack(fields, seed)[tuple(ends)] if action == "pack" else getattr(filled(fields, seed), action)(ends)
    )
    return bool(last != first and last != np.zeros((), last.dtype) and last == last)


def both_ways(family: str, name: str, doc: str, fields: Fields) -> Recipes:
    return (bare(family, action, name, doc, fields) for action in ("elements", "pack"))


def refused(twin: Vector, name: str, doc: str, rule: str | None, **recipe: Any) -> Vector:
    """The bytes of `twin`, but for what `recipe` adds."""
    id_ = "/".join([*twin.id.split("/")[:2], "reject", name])
    own = {"seed": twin.id} | twin.recipe | recipe
    level, expect = (RULES[rule].level, refusal(rule)) if rule else ("must", {"error": "invalid_argument"})
    changes: dict[str, Any] = {"level": level, "rule": rule, "expect": expect, "twin": twin.id}
    return replace(twin, id=id_, doc=doc, recipe=own, **changes)


class Group(NamedTuple):
    """Tensors by name, so many `times` over. A name's `{}` takes the number, and shards move on by `step`."""

    tensors: Mapping[str, Fields]
    times: int = 1
    step: int = 0


class Bundle:
    """The tensors and metadata of a stream or file, and the recipes on it. They share their bytes."""

    def __init__(self, family: str, name: str, doc: str, *groups: Group, **options: Any) -> None:
        self.family, self.name, self.doc, seed = family, name, doc, f"{family}/{name}"
        self.fields = {name: fields for group in groups for name, fields in group.tensors.items()}
        plan = [
            [times, {name: described(fields, f"{seed} {name.format(0)}") for name, fields in tensors.items()}, step]
            for tensors, times, step in groups
        ]
        self.recipe = {"seed": seed, "tensors": plan, **options}

    def vector(self, operation: str, suffix: str = "", more_needs: Iterable[str] = (), **recipe: Any) -> Vector:
        container, action = operation.split(".")
        to_write = action in ("write", "copy")
        needs = {"files" if container == "file" else "streams", *more_needs}
        needs |= container_needs(list(self.fields.values()), to_write=to_write)
        own = self.recipe | recipe
        if container != "file":
            own.pop("metadata", None)
        elif "metadata" in own and action != "fetch":
            needs.add("file_metadata")
        prefix = "disk" if _PROFILES[operation] == "disk" else "large"
        id_ = f"{prefix}/{self.family}/{container}-{action}/{self.name}" + (f"-{suffix}" if suffix else "")
        return _vector(id_, self.doc, operation, needs, **own)

    def in_hex(self) -> Recipes:
        return map(self.vector, ("stream.read", "stream.write", "file.read", "file.write"))

    def fetch(self, suffix: str, name: str, want: str = "elements", like: str = "", **recipe: Any) -> Vector:
        """`like` is the pattern of the name, if that is numbered."""
        fields = self.fields[like or name]
        needs = self._merging_needs() if "member_count" in fields["layout"] else _reading_needs(fields)
        needs |= {"numerics"} if want == "values" else set()
        needs |= set(recipe.pop("needs", ()))
        return self.vector("file.fetch", suffix, needs, name=name, want=want, **recipe)

    def merge(self) -> Vector:
        return self.vector("composite.elements", more_needs=self._merging_needs())

    def _merging_needs(self) -> set[str]:
        needs: set[str] = set()
        for fields in self.fields.values():
            if fields["quantization"] or fields["layout"].get("combine_op") == CombineOp.ADD:
                needs.add("numerics")
            needs |= set() if "member_count" in fields["layout"] else _reading_needs(fields)
        return needs
