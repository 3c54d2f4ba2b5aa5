"""The descriptor of a plan's tensor. It is within what a port claims, and valid under every reading of the spec."""

import math
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from conformance._generated.construct_grammar import CONSTANTS
from conformance._generated.enums import ElementType, LayoutTag, SchemeTag
from conformance.arrays.addressing import address_range, stored_shape
from conformance.arrays.numbers import has_values
from conformance.cases.kit import fields as make
from conformance.cases.kit.claims import SECTION_FEATURES
from conformance.cases.kit.fields import PRIVATE_TAGS, Fields
from conformance.cases.large.drafts import layout_for, scheme_of, tensor
from conformance.cases.large.pairs import Row, _options
from conformance.cases.large.streams_and_files import TRUE_STATISTICS
from conformance.fuzzing.plans import Plan, UnfitError
from conformance.runner.results import Claims

E, L, S = ElementType, LayoutTag, SchemeTag

# A little over 2^20, so that a port whose limit is that power is tried beyond it.
MOST_ELEMENTS = (1 << 20) + (1 << 16)
SMALL = range(1, 100)
_MOST_STORED = 1 << 22
_CURVES = ("morton", "hilbert")
# The value that each trait shrinks to, where that is not the first in the suite's order.
_PLAINEST = {"type": "uint8", "rank": 1}
_ORDERS = {"rows": make.ROW_MAJOR, "columns": make.COLUMN_MAJOR}


@dataclass(frozen=True)
class Use:
    """What a request does with the tensor."""

    claims: Claims
    is_written: bool = False
    is_listed: bool = False
    is_packed: bool = False
    is_evaluated: bool = False
    is_member: bool = False

    def allows(self, trait: str, value: Any, row: Row) -> bool:
        profiles, features = self.claims.profiles, self.claims.features
        if value in _optional_tags() and value not in features:
            return False
        match trait:
            case "scheme":
                can_pack = "packs_quantized" in features or not self.is_packed
                return value == "none" or ("quantization" in profiles and can_pack)
            case "layout" if value != "row_major":
                needs_dense = self.is_member or (self.is_packed and row["scheme"] != "none")
                is_claimed = f"writes_{value}" in features if self.is_written else "reader" in profiles
                return is_claimed and (L[value.upper()].kind == "dense" or not needs_dense)
            case "rank":
                return value == 2 or not self.is_member
            case "sections" if value != "none":
                feature = "writes_shards" if value == "shard" and self.is_written else SECTION_FEATURES.get(value)
                is_barred = self.is_member or self.is_packed or (self.is_evaluated and value == "extension_type")
                return value != "composite_member" and not is_barred and feature in (None, *features)
            case "storage" if self.is_member and value:
                # A merge lists bits, and ports differ in the NaN that they compute.
                return E[value.upper()].kind != "float"
            case "type" if self.is_evaluated:
                return value is None or has_values(E[value.upper()])
        return True


@cache
def _optional_tags() -> set[str]:
    return {tag.name.lower() for enum in (E, L, S) for tag in enum if tag.tier > 1}


def _traits(plan: Plan, use: Use, count: int) -> Row:
    row: Row = {}

    def settle(trait: str, plain: float = 0.0, highest: float = math.inf) -> None:
        options = [value for value in _options(trait, row) if use.allows(trait, value, row)]
        options.sort(key=lambda value: value != _PLAINEST.get(trait))
        options[1:] = [value for value in options[1:] if not isinstance(value, int) or value <= highest]
        row[trait] = plan.pick(trait, options, plain)

    settle("scheme", 0.4)
    settle("layout", 0.2)
    is_curve = row["layout"] in _CURVES
    settle("rank", highest=3 if is_curve and count > 1 << 12 else math.inf)
    settle("block_size", highest=count ** (1 / row["rank"]) if is_curve else count)
    settle("axis")
    settle("sections", 0.6)
    for trait in ("symmetry", "scale_type", "storage", "type"):
        settle(trait)
    return row


def _round_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


def _shape(plan: Plan, row: Row, count: int) -> list[int]:
    """One axis takes what the others leave of `count`. So the count holds while they shrink."""
    rank, block = row["rank"], row["block_size"] or 1
    if not rank:
        return []
    root = math.ceil(count ** (1 / rank) - 1e-9)
    units = [block if axis == row["axis"] else 1 for axis in range(rank)]
    if row["layout"] == "hilbert":
        side = 1 << (max(root, block, 2) - 1).bit_length()
        return [side if side**rank <= MOST_ELEMENTS else side // 2] * rank
    if rank == 1 and row["layout"] == "row_major" and row["scheme"] != "mxfp":
        # Only here do all readings agree on a partial block.
        return [max(count, block)]
    long_axis, shape = plan.pick("long_axis", range(rank)), list(units)
    is_even = row["layout"] == "morton" or (plan.random and plan.random.random() < 0.6)
    for axis in range(rank):
        if axis != long_axis:
            room = max(count // math.prod(shape), 1) * units[axis]
            side = plan.number(f"side_{axis}", 1, room, range(-(-root * 3 // 4), root + 1) if is_even else None)
            shape[axis] = _round_up(side, units[axis])
    shape[long_axis] *= -(-count // math.prod(shape))
    return shape


def _rotated(plan: Plan, rank: int) -> list[int]:
    turn = plan.pick("axis_order", range(rank))
    return [*range(turn, rank), *range(turn)]


def _strided(plan: Plan, use: Use, shape: list[int]) -> Fields:
    strides, step = [0] * len(shape), plan.number("step", 1, 3)
    gap, reversed_axis = plan.number("line_gap", 0, 9), plan.pick("reversed", [None, *range(len(shape))])
    # No writer need pack elements that share an address.
    overlaps = not use.is_packed and plan.flag("overlapping", 0.6)
    for axis in reversed(_rotated(plan, len(shape))):
        strides[axis] = -step if axis == reversed_axis and not overlaps else step
        step = gap if overlaps and shape[axis] > 1 else step * shape[axis] + gap
    return make.strided(*strides)


def _tiled(plan: Plan, shape: list[int]) -> Fields:
    tile = [plan.number(f"tile_{axis}", 1, min(length // 2 + 2, 300)) for axis, length in enumerate(shape)]
    outer, inner = (_ORDERS[plan.pick(name, list(_ORDERS))] for name in ("tiles_by", "inside_by"))
    tiles = make.tiled(tile, outer, inner)
    return make.tiled([2 * size for size in tile], outer, tiles) if plan.flag("nested", 0.6) else tiles


def _layout(plan: Plan, use: Use, row: Row, shape: list[int], bits: int) -> Fields:
    tag, count = L[row["layout"].upper()], math.prod(shape)
    # The two formulas for the size of six-bit elements agree on groups of four.
    group = 4 if bits == 6 else 1
    if tag.kind == "sparse":
        if not (entries := -(-count // plan.pick("one_in", (1, 2, 3, 12), 0.2)) // group * group):
            raise UnfitError("one_in")
        layout = layout_for(tag, shape, nnz=entries)
        if tag is L.COO and not use.is_packed:
            return layout | {"is_sorted": not plan.flag("unsorted", 0.4)}
        return layout | {"mode_order": _rotated(plan, len(shape))} if tag is L.CSF else layout
    if tag is L.BLOCK_PAGED:
        size = row["block_size"] or plan.number("page_size", 1, min(shape[0], 300))
        takes_batches = not use.is_packed or "packs_batches" in use.claims.features
        sequences = plan.number("sequences", 1, -(-shape[0] // size) + 1 if takes_batches else 1)
        pages = _round_up(shape[0] // size + sequences, group)
        return make.paged(size, pages, sequences, index_type=plan.pick("index_type", (0, 1)))
    if tag is L.STRIDED:
        return _strided(plan, use, shape)
    return _tiled(plan, shape) if tag is L.TILED else layout_for(tag, shape)


def _scheme(plan: Plan, row: Row) -> Fields | None:
    if row["scheme"] == "none":
        return None
    form: Row = {"symmetric": row["symmetry"] == "symmetric", "scale_type": E[row["scale_type"].upper()]}
    scheme = scheme_of(S[row["scheme"].upper()], row["axis"], row["block_size"], **form)
    if "scale" in scheme and plan.flag("any_scale"):
        # Under a negative scale, what a sparse tensor lacks could be either zero.
        signs = (1,) if L[row["layout"].upper()].kind == "sparse" else (1, -1)
        return scheme | {"scale": _any_float(Random(plan.seed), signs)}
    return scheme


def _any_float(random: Random, signs: Iterable[int]) -> float:
    """Finite, and not zero."""
    (infinity,) = struct.unpack("<I", struct.pack("<f", math.inf))
    (size,) = struct.unpack("<f", struct.pack("<I", random.randrange(1, infinity)))
    return float(size * random.choice(list(signs)))


def _sections(plan: Plan, row: Row, shape: list[int], layout: Fields) -> Fields:
    match row["sections"]:
        case "shard":
            start = plan.number("shard_start", 0, 1 << 17)
            return {"shard": make.shard([start + length + 1 for length in shape], [start] * len(shape))}
        case "statistics" if "nnz" in layout:
            mask = TRUE_STATISTICS["computed_mask"] | CONSTANTS["statistics"]["nnz_valid"]
            return {"statistics": TRUE_STATISTICS | {"computed_mask": mask, "nnz": layout["nnz"]}}
        case "statistics":
            return {"statistics": TRUE_STATISTICS}
        case "extension_type":
            return {"extension_type": make.extension_type(E.UINT16.bits)}
    return {}


def planned_scheme(plan: Plan, claims: Claims) -> Fields:
    if scheme := _scheme(plan, _traits(plan, Use(claims), MOST_ELEMENTS)):
        return scheme
    raise UnfitError("scheme")


def planned_tensor(plan: Plan, use: Use) -> Fields:
    count = plan.number("count", 1, MOST_ELEMENTS, SMALL)
    row = _traits(plan, use, count)
    name = row["type"] or row["storage"]
    element_type = PRIVATE_TAGS[1] if name == "private" else E[name.upper()]
    bits = element_type.bits if isinstance(element_type, E) else E.UINT16.bits
    shape = _shape(plan, row, count)
    plan.rounded["count"] = math.prod(shape)
    layout = _layout(plan, use, row, shape, bits)
    others = _sections(plan, row, shape, layout)
    if layout["layout_tag"].kind == "dense" and layout["layout_tag"] is not L.HILBERT and plan.flag("offset", 0.6):
        others["byte_offset"] = plan.number("lead", 1, max(count // 8, 2)) * max(bits // 8, 1)
    # Recipes have such data only in a tensor on its own whose addresses rise.
    if use.is_listed and min(layout.get("strides", [0])) >= 0 and plan.flag("repeats", 0.6):
        others["repeats"] = True
    fields = tensor(element_type, shape, layout, _scheme(plan, row), **others)
    # The range of a tiled tensor takes a pass over all its addresses, and the padded shape does not.
    stored = math.prod(stored_shape(fields)) if "tile_shape" in layout else len(address_range(fields))
    if stored > min(max(8 * count, 1 << 10), _MOST_STORED) or math.prod(shape) > 2 * MOST_ELEMENTS:
        raise UnfitError("count")
    return fields
