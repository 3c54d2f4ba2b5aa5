"""The rules between a composite's head and its members."""

import math
from collections.abc import Sequence
from typing import cast

import numpy as np

from hurray_ref._generated import CompositeHead, CompositionRule, MemberRole, Shard
from hurray_ref._generated.violations import broken
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor


def check_depth(depth: int) -> None:
    if depth > CompositeHead.max_depth:
        raise broken("composite_head.depth_limit", f"a head at depth {depth}")


def check_members(head: TensorDescriptor, members: Sequence[TensorDescriptor]) -> None:
    layout = cast("CompositeHead", head.layout)
    if len(members) != layout.member_count:
        raise broken("composite_head.all_members_present", f"{len(members)} of {layout.member_count} members")
    rule = layout.composition_rule
    for position, member in enumerate(members):
        role = member.composite_member.member_role if member.composite_member else None
        expected = None if rule != CompositionRule.OVERLAY else MemberRole.CORRECTION if position else MemberRole.BASE
        if role != expected:
            found = f"member {position} as {'no part of an overlay' if role is None else role.name.lower()}"
            raise broken("composite_head.member_roles", found)
        if rule != CompositionRule.GROUP:
            _check_placed_member(head, member, position)
    if rule == CompositionRule.OVERLAY and members[0].shape != head.shape:
        raise broken("composite_head.base_spans_head", f"a base of {list(members[0].shape)} in {list(head.shape)}")
    if rule == CompositionRule.PARTITION:
        _check_disjoint(members)
        covered = sum(math.prod(member.static_shape) for member in members)
        if None in head.shape or covered != math.prod(head.static_shape):
            raise broken("composite_head.parts_cover_head", f"{covered} elements for the shape {list(head.shape)}")


def _check_placed_member(head: TensorDescriptor, member: TensorDescriptor, position: int) -> None:
    if member.shard is None or member.shard.parent_shape != head.shape:
        found = f"a parent of {list(member.shard.parent_shape)}" if member.shard else "no shard section"
        raise broken("composite_head.members_are_shards", f"{found} in member {position}")
    if member.quantization:
        is_right = getattr(head.element_type, "kind", None) == "float"
    else:
        is_right = (member.element_type, member.extension_type) == (head.element_type, head.extension_type)
    if not is_right:
        found = f"{member.type_name} in member {position}"
        if member.quantization:
            found = f"quantized {found}"
        raise broken("composite_head.members_have_head_type", f"{found} under {head.type_name}")


def _check_disjoint(members: Sequence[TensorDescriptor]) -> None:
    """Sweeps along the axis that separates the boxes best, so that few pairs are ever compared."""
    if len(members) < 2:
        return
    starts = np.array([cast("Shard", member.shard).shard_offset for member in members], np.uint64)
    stops = starts + np.array([member.shape for member in members], np.uint64)
    sweeps = []
    for axis in range(starts.shape[1]):
        order = np.argsort(starts[:, axis], kind="stable")
        sweeps.append((order, np.searchsorted(starts[order, axis], stops[order, axis])))
    order, reach = min(sweeps, key=lambda sweep: int(sweep[1].sum()))
    starts, stops = starts[order], stops[order]
    for first in np.flatnonzero(reach > np.arange(len(members)) + 1):
        later = slice(first + 1, reach[first])
        overlaps = ((starts[later] < stops[first]) & (starts[first] < stops[later])).all(axis=1)
        if overlaps.any():
            pair = sorted([int(order[first]), int(order[later][overlaps.argmax()])])
            raise broken("composite_head.parts_disjoint", f"an overlap of members {pair[0]} and {pair[1]}")
