"""The stream or file of a plan: its tensors or its composite, its metadata, and its holes."""

from dataclasses import replace
from random import Random
from typing import Any

from conformance._generated.construct_grammar import CONSTANTS
from conformance._generated.enums import CombineOp, CompositionRule, ElementType, ValueTag
from conformance.arrays.numbers import has_values
from conformance.cases.kit import fields as make
from conformance.cases.large.drafts import Bundle, Group, tensor
from conformance.cases.large.streams_and_files import ODD, head, member
from conformance.fuzzing.plans import Plan, UnfitError
from conformance.fuzzing.tensors import Use, planned_tensor
from conformance.runner.results import Claims
from conformance.suite import Vector

E = ElementType

MOST_TENSORS, MOST_VALUES, MOST_BYTES = 4500, 70_000, 9 << 20
MERGED = ("partition", "overlay", "sum")
SCALAR_TAGS = [tag.name.lower() for tag in ValueTag if tag is not ValueTag.ARRAY]
HOLES = ("filler", "offset", "stride", "pool")
# A smaller buffer would be filled, and not left as a hole.
HOLE_SIZES = range(9 << 24, 5 << 30)
# Recipes repeat only plain bytes more often than this.
_MOST_OF_ANY_KIND = 1000
_NAMES = ("w", "W ", "\ufeff", "a/../", "\0", "e\u0301", "\uff5e", "\U0001f600")
_ALIGNMENT = CONSTANTS["file_header"]["min_alignment"]


def _tensors(plan: Plan, use: Use, name: str) -> list[Group]:
    times = plan.number("tensors", 1, MOST_TENSORS, range(1, 3))
    fields = planned_tensor(plan, use) if times <= _MOST_OF_ANY_KIND else ODD
    if times > 1 and "mode_order" in fields["layout"]:
        # The sizes of a CSF tensor's buffers depend on its contents, so one descriptor cannot serve several.
        raise UnfitError("tensors")
    groups = [Group({name: fields}, times)]
    if plan.flag("after_another"):
        groups.insert(0, Group({"z": planned_tensor(Plan({}, plan.seed, Random(plan.seed)), use)}))
    return groups


def _composite(plan: Plan, use: Use, name: str, form: str) -> list[Group]:
    """Sums are of integers, and quantized members lie under float32. All else has more than one reading."""
    count = plan.number("members", 1, MOST_TENSORS, range(1, 5))
    if form == "group":
        return [head(E.UINT8, (1,), CompositionRule.GROUP, count), Group({name: ODD}, count)]
    if form != "partition":
        plan.given = {**plan.given, "scheme": "none", **({"type": "int32"} if form == "sum" else {})}
    part = planned_tensor(plan, replace(use, is_member=True))
    element_type, (rows, columns) = E.FLOAT32 if part["quantization"] else part["element_type"], part["shape"]
    if form == "partition":
        shape = (count * rows, columns)
        first = head(element_type, shape, CompositionRule.PARTITION, count)
        return [first, Group({name: member(part, shape)}, count, rows)]
    # Each correction lies one row below the last, and so may overlap it.
    shape, combine = (count + rows, columns), CombineOp.ADD if form == "sum" else CombineOp.LAST_WINS
    base = Group({"base": member(tensor(element_type, shape), shape, role=1)})
    corrections = [Group({name: member(part, shape, role=0)}, count - 1, 1)] if count > 1 else []
    return [head(element_type, shape, CompositionRule.OVERLAY, count, combine), base, *corrections]


def _with_hole(plan: Plan, name: str, hole: str) -> list[Group]:
    size = plan.number("hole_bytes", HOLE_SIZES.start, HOLE_SIZES[-1])
    if hole == "filler":
        return [Group({"filler": tensor(E.UINT8, (size >> 8, 1 << 8))}), Group({name: ODD})]
    if hole == "pool":
        return [Group({name: tensor(E.UINT8, (8, 1, 64), make.paged(1 << 10, size >> 16, 8))})]
    type_name = plan.pick("type", ("uint8", "int4", "bool", "float32"))
    element_type = ElementType[type_name.upper()]
    unit = max(element_type.bits // 8, 1)
    if hole == "offset":
        return [Group({name: tensor(element_type, (64,), byte_offset=size // unit * unit)})]
    stride = size * 8 // element_type.bits * plan.pick("direction", (1, -1))
    return [Group({name: tensor(element_type, (2, 32), make.strided(stride, 1))})]


def _metadata(plan: Plan, claims: Claims) -> list[list[Any]]:
    forms = ("entries", "array", "long") if "file_metadata" in claims.features else ()
    if (form := plan.pick("metadata", ("none", *forms), 0.3)) == "none":
        return []
    tag = plan.pick("value_type", ("bytes", "text") if form == "long" else SCALAR_TAGS, 0.2)
    count = plan.number("values", 1, MOST_BYTES if form == "long" else MOST_VALUES, range(1, 6))
    return [["k{}" if form == "entries" else "k", form, tag, count]]


def _forms(operation: str, claims: Claims) -> list[str]:
    composites = [*MERGED, "group"] if "composites" in claims.features else []
    return composites[: len(MERGED)] if operation == "composite.elements" else ["tensors", *composites]


def _fetch(plan: Plan, claims: Claims, bundle: Bundle, last: Group, form: str, hole: str) -> Vector:
    if form in MERGED:
        return bundle.fetch("", next(iter(bundle.fields)))
    ((pattern, fields),) = last.tensors.items()
    can_evaluate = "numerics" in claims.profiles and (fields["quantization"] or has_values(fields["element_type"]))
    want = plan.pick("want", ("elements", "values") if can_evaluate else ("elements",))
    needs = [] if hole == "none" else ["large_files"]
    return bundle.fetch("", pattern.format(last.times - 1), want, pattern, needs=needs)


def planned_container(plan: Plan, operation: str, claims: Claims) -> tuple[Vector, int]:
    """A recipe, and the position of the last tensor of the plan in it."""
    use = Use(claims, is_written=operation.endswith((".write", ".copy")))
    is_file, options = operation.startswith("file."), dict[str, Any]()
    name = "{}"
    if is_file:
        name = plan.pick("name", _NAMES, 0.5) + "x" * plan.number("name_length", 0, 40_000, range(3)) + name
    has_holes = operation == "file.fetch" and "large_files" in claims.features
    hole = plan.pick("hole", ("none", *HOLES) if has_holes else ("none",), 1)
    form = plan.pick("form", _forms(operation, claims), 0.6) if hole == "none" else "tensors"
    if hole != "none":
        groups = _with_hole(plan, name, hole)
    else:
        groups = _tensors(plan, use, name) if form == "tensors" else _composite(plan, use, name, form)
    if form in MERGED and groups[-1].times > 1 and groups[-1].times * plan.made["count"] > 1 << 21:
        raise UnfitError("members")
    last, position = groups[-1], sum(group.times for group in groups) - 1
    if operation != "composite.elements" and plan.flag("before_another", 0.3):
        groups.append(Group({"a": ODD}))
    if is_file and (metadata := _metadata(plan, claims)):
        options["metadata"] = metadata
    if is_file and operation != "file.write":
        options["is_sorted"] = plan.flag("sorted")
        options["alignment"] = _ALIGNMENT << plan.pick("alignment", range(5 if position < 8 else 1), 0.8)
    bundle = Bundle("fuzz", str(plan.seed), "", *groups, **options)
    match operation:
        case "composite.elements":
            return bundle.merge(), position
        case "file.fetch":
            return _fetch(plan, claims, bundle, last, form, hole), position
        case "stream.pipe":
            # Each piece waits for the port, so they grow. A long stream then takes few, and is still cut all along.
            least = plan.number("least_piece", 0, 1000)
            return bundle.vector(operation, pieces=[least + int(1.4**step) for step in range(34)]), position
    return bundle.vector(operation), position
