"""A covering array: tensors among which every valid pair of traits meets.

Valid means valid under every reading of the spec. The search is deterministic, and each id spells its traits.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from typing import Any

from conformance._generated.enums import CombineOp, CompositionRule, ElementType, LayoutTag, SchemeTag
from conformance.arrays.numbers import has_values
from conformance.cases.kit import fields as make
from conformance.cases.kit.fields import Fields
from conformance.cases.kit.schemes import BLOCK_SCALE_TYPES, BLOCK_SIZES, SHORT_NAMES, STORAGE_TYPES
from conformance.cases.kit.specimens import DATA_LAYOUTS
from conformance.cases.large.drafts import Bundle, Group, Recipes, bare, layout_for, scheme_of, tensor
from conformance.cases.large.streams_and_files import ODD
from conformance.traits import HIGH_RANK, SECTIONS, SIZE_CLASSES, Traits

E, L, S = ElementType, LayoutTag, SchemeTag
Row = dict[str, Any]
Pair = tuple[tuple[str, Any], tuple[str, Any]]


def _names(tags: Any) -> list[str]:
    return [tag.name.lower() for tag in tags]


# In the order in which the search settles them. Cheap values come first.
VALUES: dict[str, list[Any]] = {
    "scheme": ["none", *_names(S)],
    "layout": _names(DATA_LAYOUTS),
    "rank": list(range(HIGH_RANK + 1)),
    "block_size": BLOCK_SIZES[S.PER_BLOCK_AFFINE],
    "axis": list(range(HIGH_RANK)),
    "size_class": list(SIZE_CLASSES),
    "sections": ["none", *SECTIONS],
    "symmetry": ["symmetric", "asymmetric"],
    "scale_type": _names([*BLOCK_SCALE_TYPES, E.FLOAT8_E8M0]),
    "storage": _names(tag for tag in E if any(tag in own for own in STORAGE_TYPES.values())),
    "type": [*_names(E), "private"],
    "container": ["none", "stream", "file", "path"],
}
_RANKS = {
    "csr": [2],
    "csc": [2],
    "block_paged": [3],
    "csf": [3, 4, 5],
    "hilbert": [2, 3, 4, 5],
    "row_major": VALUES["rank"],
}
_SPARSE = ("coo", "csr", "csc", "csf")
# A curve stores a whole cube. One with more elements than this is carried in a container, but not listed.
_LARGEST_LISTED, _LARGEST_STORED = 1 << 20, 1 << 24


def _options(trait: str, row: Row) -> list[Any]:
    """The values that a trait may have, given those before it."""
    if trait == "scheme":
        return VALUES[trait]
    tag, layout = None if row["scheme"] == "none" else S[row["scheme"].upper()], row.get("layout")
    match trait:
        case "layout":
            # How the other schemes compose with sparse and paged layouts is contested.
            sparse = {None: _SPARSE, S.PER_TENSOR_AFFINE: _SPARSE, S.PER_CHANNEL_AFFINE: ["csf"]}.get(tag, ())
            paged = ["block_paged"] if tag in (None, S.PER_BLOCK_AFFINE) else []
            return [own for own in VALUES[trait] if L[own.upper()].kind == "dense" or own in (*sparse, *paged)]
        case "rank":
            ranks = _RANKS.get(str(layout), VALUES["rank"][1:])
            return [rank for rank in ranks if rank or tag in (None, S.PER_TENSOR_AFFINE)]
        case "block_size":
            is_curve, sizes = layout in ("morton", "hilbert"), BLOCK_SIZES.get(tag, []) if tag else []
            return [n for n in sizes if not is_curve or n ** row["rank"] <= _LARGEST_STORED] if sizes else [None]
        case "axis":
            if tag in (None, S.PER_TENSOR_AFFINE):
                return [None]
            return [0] if layout == "block_paged" else [*range(row["rank"])]
        case "size_class":
            return [
                size
                for size in SIZE_CLASSES
                if _shape(layout, row["rank"], row["block_size"], row["axis"], size) is not None
            ]
        case "sections":
            unsharded = layout in ("csf", "block_paged") or not row["rank"]
            barred = [*(["shard", "composite_member"] if unsharded else []), *(["extension_type"] if tag else [])]
            return [section for section in VALUES[trait] if section not in barred]
        case "symmetry":
            return [None] if tag is None else VALUES[trait][: 1 if tag in (S.NF4, S.MXFP) or layout in _SPARSE else 2]
        case "scale_type":
            by_scheme: dict[Any, list[Any]] = {
                None: [None],
                S.PER_BLOCK_AFFINE: VALUES[trait][:3],
                S.MXFP: ["float8_e8m0"],
            }
            return by_scheme.get(tag, ["float32"])
        case "storage":
            return [None] if tag is None else list(_names(STORAGE_TYPES[tag]))
        case "type":
            if tag:
                return [None]
            # E8M0 has no zero for a sparse tensor to leave out.
            named = [own for own in _names(E) if own != "float8_e8m0" or layout not in _SPARSE]
            return ["private"] if row["sections"] == "extension_type" else list(named)
    return VALUES[trait] if _stored_count(row) <= _LARGEST_LISTED else ["stream"]


@cache
def _shape(layout: str, rank: int, block_size: int | None, axis: int | None, size_class: int) -> tuple[int, ...] | None:
    """The smallest in a size class whose axes differ, if there is one."""
    limit = next((size for size in SIZE_CLASSES if size > size_class), _LARGEST_STORED + 1)
    if layout == "hilbert":
        sides = (1 << order for order in range(1, 13) if 1 << order >= (block_size or 1))
        return next(((side,) * rank for side in sides if size_class <= side**rank < limit), None)
    if not rank:
        return () if size_class == 1 else None
    for others in ([3, 2, 2, 2, 2], [1] * HIGH_RANK):
        units = [block_size if at == axis and block_size else 1 for at in range(rank)]
        steps = (
            [2 if at == axis and block_size else own for at, own in enumerate(others[:rank])]
            if others[0] > 1
            else others[:rank]
        )
        shape = [unit * step for unit, step in zip(units, steps, strict=True)]
        while math.prod(shape) < max(size_class, min(12, limit - 1)):
            shortest = min(range(rank), key=lambda at: shape[at] + at)
            shape[shortest] += units[shortest] * (1 + shape[shortest] // units[shortest] // 16)
        if math.prod(shape) < limit:
            return tuple(shape)
    return None


def _shape_of(row: Row) -> tuple[int, ...]:
    return _shape(*(row[trait] for trait in ("layout", "rank", "block_size", "axis", "size_class"))) or ()


def _stored_count(row: Row) -> int:
    shape = _shape_of(row)
    return 1 << (max(shape) - 1).bit_length() * len(shape) if row["layout"] == "morton" else math.prod(shape)


def _pairs_in(row: Row, *, is_listed: bool) -> set[Pair]:
    """Two traits other than the container meet only where the elements are listed, and not merely carried."""
    items = [(trait, row[trait]) for trait in VALUES if row.get(trait) is not None]
    met = {pair for pair in combinations(items, 2) if is_listed or pair[1][0] == "container"}
    if row["layout"] == "hilbert" and (row["block_size"] or 0) ** 2 > _LARGEST_LISTED:
        met.add((("layout", "hilbert"), ("block_size", row["block_size"])))
    return met


def pairs_of(traits: Traits) -> set[Pair]:
    is_listed = traits.operation in ("tensor.elements", "tensor.values", "file.fetch")
    each = (traits._asdict() | {"sections": section} for section in traits.sections or ["none"])
    return {pair for row in each for pair in _pairs_in(row, is_listed=is_listed)}


def _completions(row: Row, fixed: Row, missing: set[Pair]) -> Iterator[Row]:
    """Those that meet more missing pairs come first."""
    trait = next((trait for trait in VALUES if trait not in row), None)
    if trait is None:
        yield row
        return
    # A few traits rule most values of later ones out, and finding that out here saves most of the search.
    if "scheme" in row and any(
        fixed[own] not in _options(own, row) for own in ("storage", "scale_type") if own in fixed
    ):
        return
    if "scheme" in row and "type" in fixed and row["scheme"] != "none":
        return
    options = [value for value in _options(trait, row) if fixed.get(trait, value) == value]
    known = [*row.items(), *fixed.items()]

    def gain(value: Any) -> int:
        return sum((item, (trait, value)) in missing or ((trait, value), item) in missing for item in known)

    for value in options if trait == "container" else sorted(options, key=gain, reverse=True):
        yield from _completions(row | {trait: value}, fixed, missing)


@cache
def rows() -> list[Row]:
    items = [[(trait, value) for value in values] for trait, values in VALUES.items()]
    candidates = [pair for one, other in combinations(items, 2) for pair in product(one, other)]

    def rows_taken(one: str, other: str) -> int:
        return 0 if other == "container" else len(VALUES[one]) * len(VALUES[other])

    # The pairs of the traits with the most values take the most rows, and the others fit in beside them.
    candidates.sort(key=lambda pair: -rows_taken(pair[0][0], pair[1][0]))
    missing, found = set(candidates), []
    for pair in candidates:
        if pair in missing and (row := _best(dict(pair), missing)):
            found.append(row)
            missing -= _pairs_in(row, is_listed=row["container"] == "none")
    return found


def _best(fixed: Row, missing: set[Pair]) -> Row | None:
    """A tensor that is cheap to list, if there is one, and otherwise the smallest."""
    costly = []
    for row in _completions({}, fixed, missing):
        if _stored_count(row) <= 3 * max(row["size_class"], 1 << 13):
            return row
        costly.append(row)
    return min((row for row in costly if _stored_count(row) <= _LARGEST_STORED), key=_cost, default=None)


def _cost(row: Row) -> tuple[int, int]:
    return _stored_count(row), E[row["storage"].upper()].bits if row["storage"] else 0


def valid_pairs() -> set[Pair]:
    return {pair for row in rows() for pair in _pairs_in(row, is_listed=True)}


def _fields(row: Row) -> Fields:
    shape, tag = _shape_of(row), L[row["layout"].upper()]
    name = (row["type"] or row["storage"]).upper()
    layout = layout_for(tag, shape, page_size=row["block_size"] or 4)
    scheme = None
    if row["scheme"] != "none":
        form: Row = {"symmetric": row["symmetry"] == "symmetric", "scale_type": E[row["scale_type"].upper()]}
        scheme = scheme_of(S[row["scheme"].upper()], row["axis"], row["block_size"], **form)
    sections: Row = {
        "shard": {"shard": make.shard([length + 300 for length in shape], [257] * len(shape))},
        "statistics": {
            "statistics": make.statistics(0x10 | ("nnz" in layout), nnz=layout.get("nnz", 0), nm_n=4, nm_m=4)
        },
        "extension_type": {"extension_type": make.extension_type(16)},
        "composite_member": {"shard": make.shard(shape, [0] * len(shape)), "composite_member": {"member_role": 1}},
    }.get(row["sections"], {})
    return tensor(0xF1 if name == "PRIVATE" else E[name], shape, layout, scheme, **sections)


def _name(row: Row) -> str:
    scheme = row["scheme"] != "none" and SHORT_NAMES[S[row["scheme"].upper()]]
    words = [row["type"] or row["storage"], row["layout"], "x".join(map(str, _shape_of(row))) or "scalar", scheme]
    words += [row["axis"] is not None and f"axis-{row['axis']}", row["block_size"] and f"by-{row['block_size']}"]
    words += [
        row["scheme"] == "per_block_affine" and row["scale_type"],
        row["symmetry"] == "asymmetric" and "asymmetric",
    ]
    return "-".join(filter(None, [*words, row["sections"] != "none" and row["sections"]])).replace("_", "-")


def pairs() -> Recipes:
    doc = "One of the tensors among which every valid pair of traits meets."
    for row in rows():
        fields, name = _fields(row), _name(row)
        want = "values" if fields["quantization"] else "elements"
        if row["container"] == "none":
            yield bare("pairs", want, name, doc, fields)
            continue
        tensors = {"w": fields, "b": ODD}
        if fields["composite_member"]:
            overlay = make.head(CompositionRule.OVERLAY, 1, CombineOp.LAST_WINS)
            tensors = {
                "head": tensor(
                    E.FLOAT32 if fields["quantization"] else fields["element_type"], fields["shape"], overlay
                ),
                **tensors,
            }
        bundle = Bundle("pairs", name, doc, Group(tensors))
        if row["container"] == "path":
            yield bundle.fetch("", "w", "values" if has_values(fields["element_type"]) else want)
        else:
            actions = ("read", "write") if _stored_count(row) <= _LARGEST_LISTED else ("read",)
            yield from (bundle.vector(f"{row['container']}.{action}") for action in actions)


RECIPES = (pairs,)
