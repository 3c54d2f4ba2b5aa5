"""Composites: which members suit a head, and what they add up to."""

import struct
from collections.abc import Sequence

from conformance._generated.enums import CombineOp, CompositionRule, ElementType
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Case, Cases, accepted
from conformance.cases.kit.container import stream_both_ways, stream_bytes, stream_contents, stream_needs, stream_read
from conformance.cases.kit.example import Example, dense, quantized, sparse
from conformance.cases.kit.fields import name_of
from conformance.cases.oracle.numbers import bits_of
from conformance.cases.oracle.packing import spelled

E = ElementType
PARTITION, OVERLAY, GROUP = CompositionRule
BASE, CORRECTION = 1, 0


def head(
    rule: CompositionRule, count: int, shape: Sequence[int], element_type: ElementType = E.UINT8, *, add: bool = False
) -> Example:
    combine = CombineOp.NONE
    if rule is OVERLAY:
        combine = CombineOp.ADD if add else CombineOp.LAST_WINS
    return Example(make.tensor(element_type, shape, [], make.head(rule, count, combine)), [], [])


def at(member: Example, parent: Sequence[int], start: Sequence[int], role: int | None = None) -> Example:
    return member.with_(
        shard=make.shard(parent, start), composite_member=None if role is None else {"member_role": role}
    )


def block(
    shape: Sequence[int],
    values: Sequence[float],
    element_type: ElementType = E.UINT8,
    layout: make.Fields = make.ROW_MAJOR,
) -> Example:
    return dense(element_type, shape, layout, [bits_of(element_type, value) for value in values])


def _part(shape: Sequence[int], start: Sequence[int], role: int | None = None) -> Example:
    return at(dense(E.UINT8, shape), (4, 4), start, role)


def _answer(tensors: Sequence[Example], values: Sequence[float]) -> dict[str, str]:
    element_type = E(tensors[0].fields["element_type"])
    return {"ok": spelled((bits_of(element_type, value) for value in values), element_type.bits)}


def _merged(family: str, name: str, doc: str, tensors: Sequence[Example], values: Sequence[float]) -> Case:
    """The merged values are stated outright."""
    request = {"op": "composite.elements", "hex": stream_bytes(tensors).hex()}
    answer, shape = _answer(tensors, values)["ok"], tensors[0].fields["shape"]
    needs, members = stream_needs(tensors), [tensor.fields for tensor in tensors if tensor.buffers]
    if tensors[0].fields["layout"]["combine_op"] == CombineOp.ADD or any(fields["quantization"] for fields in members):
        needs.add("numerics")
    if any(fields["layout"] != make.ROW_MAJOR for fields in members):
        needs.add("reader")
    return accepted(f"composite/{family}/elements/{name}", doc, "streams", needs, request, answer, shape=shape)


def _all_ways(family: str, name: str, doc: str, tensors: Sequence[Example], values: Sequence[float]) -> Cases:
    yield from stream_both_ways(f"composite/{family}", name, doc, tensors)
    yield _merged(family, name, doc, tensors, values)


def _refused(twin: Case, name: str, doc: str, rule: str, tensors: Sequence[Example]) -> Case:
    return twin.refused(name, doc, f"composite_head.{rule}", {"hex": stream_bytes(tensors).hex()})


def _refused_both_ways(twins: Sequence[Case], name: str, doc: str, rule: str, tensors: Sequence[Example]) -> Cases:
    read, written = twins
    yield _refused(read, name, doc, rule, tensors)
    yield written.refused(name, doc, f"composite_head.{rule}", stream_contents(tensors))


def partitions() -> Cases:
    halves = [
        at(block((8, 4), [8 * r + c + first for r in range(8) for c in range(4)], E.FLOAT32), (8, 8), (0, first))
        for first in (0, 4)
    ]
    doc = "The example in the spec's page on composites."
    yield from _all_ways("partition", "spec-example", doc, [head(PARTITION, 2, (8, 8), E.FLOAT32), *halves], range(64))
    pinwheel = [
        at(block((2, 1), [6, 9]), (3, 3), (1, 2)),
        at(block((1, 2), [2, 3]), (3, 3), (0, 1)),
        at(block((1, 1), [5]), (3, 3), (1, 1)),
        at(block((2, 1), [1, 4], layout=make.strided(-1, 1)), (3, 3), (0, 0)),
        at(sparse(E.UINT8, (1, 2), make.coo(), {(0, 1): 8}), (3, 3), (2, 0)),
    ]
    doc = "Five parts in no order and in several layouts, which no straight cut divides."
    yield from _all_ways(
        "partition", "pinwheel", doc, [head(PARTITION, 5, (3, 3)), *pinwheel], [1, 2, 3, 4, 5, 6, 0, 8, 9]
    )
    inner = [
        at(head(PARTITION, 2, (3,)), (5,), (1,)),
        at(block((1,), [4]), (3,), (2,)),
        at(block((2,), [2, 3]), (3,), (0,)),
    ]
    nested = [head(PARTITION, 3, (5,)), at(block((1,), [5]), (5,), (4,)), *inner, at(block((1,), [1]), (5,), (0,))]
    yield from _all_ways("partition", "nested", "The inner members count from their own head.", nested, [1, 2, 3, 4, 5])
    bits = [
        head(PARTITION, 2, (5,), E.BOOL),
        at(block((3,), [1, 0, 1], E.BOOL), (5,), (0,)),
        at(block((2,), [1, 1], E.BOOL), (5,), (3,)),
    ]
    yield from _all_ways("partition", "bool", "The parts meet inside a byte.", bits, [1, 0, 1, 1, 1])
    yield from _all_ways("partition", "empty", "An empty head needs no members.", [head(PARTITION, 0, (0, 4))], [])
    codes = at(quantized(block((2,), [3, -1], E.INT8), make.per_tensor(0.5, 1)), (3,), (0,))
    mixed = [head(PARTITION, 2, (3,), E.FLOAT32), codes, at(block((1,), [7.5], E.FLOAT32), (3,), (2,))]
    yield from _all_ways("partition", "quantized", "A quantized part decodes to float32.", mixed, [1.0, -1.0, 7.5])
    twin = stream_read("composite/partition", "quantized", "A quantized part decodes to float32.", mixed)
    as_codes = [head(PARTITION, 2, (3,), E.INT8), codes, at(block((1,), [7], E.INT8), (3,), (2,))]
    yield _refused(
        twin, "quantized-under-int8", "The head has the type of the codes.", "members_have_head_type", as_codes
    )


def broken_partitions() -> Cases:
    top, bottom = _part((2, 4), (0, 0)), _part((2, 4), (2, 0))
    halves = [head(PARTITION, 2, (4, 4)), top, bottom]
    twins = twin, _ = list(stream_both_ways("composite/partition", "halves", "Two halves that touch.", halves))
    for name, rule, doc, members in (
        ("gap", "parts_cover_head", "The last row is missing.", [top, _part((1, 4), (2, 0))]),
        ("gap-inside", "parts_cover_head", "A row in the middle is missing.", [top, _part((1, 4), (3, 0))]),
        ("overlap", "parts_disjoint", "One row is covered twice.", [top, _part((3, 4), (1, 0))]),
        (
            "overlap-as-large-as-gap",
            "parts_disjoint",
            "The sizes add up, but a row is covered twice.",
            [top, _part((2, 4), (1, 0))],
        ),
        ("same-part-twice", "parts_disjoint", "The sizes add up, but the parts are the same.", [top, top]),
        (
            "overlap-far-apart",
            "parts_disjoint",
            "The first and the last part overlap.",
            [_part((1, 4), (0, 0)), bottom, _part((1, 4), (0, 0))],
        ),
        (
            "cross",
            "parts_disjoint",
            "Neither part holds a corner of the other.",
            [_part((2, 4), (1, 0)), _part((4, 2), (0, 1))],
        ),
        ("no-shard", "members_are_shards", "A member has no shard section.", [dense(E.UINT8, (2, 4)), bottom]),
        (
            "other-parent",
            "members_are_shards",
            "A member's parent is larger than the head.",
            [top, at(dense(E.UINT8, (2, 4)), (5, 4), (2, 0))],
        ),
        (
            "other-rank",
            "members_are_shards",
            "A member has another rank.",
            [top, at(dense(E.UINT8, (2, 4, 1)), (4, 4, 1), (2, 0, 0))],
        ),
        (
            "other-type",
            "members_have_head_type",
            "A member is int8 under uint8.",
            [top, bottom.with_(element_type=E.INT8)],
        ),
        ("role", "member_roles", "A member has a role.", [top, _part((2, 4), (2, 0), CORRECTION)]),
    ):
        yield from _refused_both_ways(twins, name, doc, rule, [head(PARTITION, len(members), (4, 4)), *members])
    inner, row = head(PARTITION, 1, (2, 4)), at(dense(E.UINT8, (1, 4)), (2, 4), (0, 0))
    for name, rule, doc, members in (
        ("inner-no-shard", "members_are_shards", "The inner head is no shard.", [inner, at(top, (2, 4), (0, 0))]),
        ("inner-gap", "parts_cover_head", "The inner partition lacks a row.", [at(inner, (4, 4), (2, 0)), row]),
    ):
        yield _refused(twin, name, doc, rule, [*halves[:2], *members])
    yield _refused(
        twin,
        "torn",
        "The stream ends after one of two members.",
        "all_members_present",
        [head(PARTITION, 2, (4, 4)), top],
    )
    for point, rule, doc, members in (
        ("memberless-partition", "parts_cover_head", "A head with elements, but no members.", []),
        ("empty-member", "parts_disjoint", "An empty part lies inside another.", [top, bottom, _part((0, 2), (1, 1))]),
    ):
        tensors = [head(PARTITION, len(members), (4, 4)), *members]
        yield _refused(twin, point, doc, rule, tensors).or_accepted(point, stream_contents(tensors))


def overlays() -> Cases:
    def layers(
        element_type: ElementType, add: bool, base: Sequence[float], *corrections: tuple[int, Example]
    ) -> list[Example]:
        shape = (len(base),)
        placed = [at(member, shape, (start,), CORRECTION) for start, member in corrections]
        return [
            head(OVERLAY, 1 + len(placed), shape, element_type, add=add),
            at(block(shape, base, element_type), shape, (0,), BASE),
            *placed,
        ]

    base, pair = [1, 2, 3, 4, 5], ((1, block((3,), [10, 0, 30])), (3, block((2,), [70, 80])))
    yield from _all_ways("overlay", "base-alone", "No corrections.", layers(E.UINT8, False, base), base)
    yield from _all_ways(
        "overlay",
        "replace",
        "The later correction wins, and a zero replaces too.",
        layers(E.UINT8, False, base, *pair),
        [1, 10, 0, 70, 80],
    )
    yield from _all_ways(
        "overlay", "add", "All corrections count.", layers(E.UINT8, True, base, *pair), [1, 12, 3, 104, 85]
    )
    matrix = [
        head(OVERLAY, 2, (2, 3)),
        at(block((2, 3), range(1, 7)), (2, 3), (0, 0), BASE),
        at(block((2, 1), [20, 50]), (2, 3), (0, 1), CORRECTION),
    ]
    yield from _all_ways("overlay", "column", "A correction of one column.", matrix, [1, 20, 3, 4, 50, 6])
    signed = layers(E.INT8, True, [5, -5], (0, block((2,), [-7, 3], E.INT8)))
    yield from _all_ways("overlay", "add-signed", "Corrections may be negative.", signed, [-2, -2])
    floats = layers(E.FLOAT32, True, [1.5, 2.0], (1, block((1,), [0.25], E.FLOAT32)))
    yield from _all_ways("overlay", "add-float32", "Values are added, not bits.", floats, [1.5, 2.25])
    for element_type in (own for own in E if own.tier > 1 and own.bits <= 8 and own is not E.FLOAT8_E8M0):
        start = -1 if element_type.kind != "unsigned" else 0
        tensors = layers(element_type, True, [1, start, 0], (1, block((2,), [1, 1], element_type)))
        doc = "Values are added, not bits."
        yield _merged("overlay", f"add-{name_of(element_type)}", doc, tensors, [1, start + 1, 1])
    for element_type, form in ((E.COMPLEX64, "<2f"), (E.COMPLEX128, "<2d")):
        first, second, total = (struct.pack(form, *parts) for parts in ((1.5, -2.0), (0.25, 7.0), (1.75, 5.0)))
        members = [
            at(dense(element_type, (1,)).with_buffers([data]), (1,), (0,), role)
            for data, role in ((first, BASE), (second, CORRECTION))
        ]
        tensors = [head(OVERLAY, 2, (1,), element_type, add=True), *members]
        case = _merged("overlay", f"add-{name_of(element_type)}", "Both parts are added.", tensors, [])
        yield case.but(expect={"ok": total.hex()})
    outliers = (1, sparse(E.UINT8, (4,), make.coo(), {(0,): 0, (2,): 90}))
    yield from _all_ways(
        "overlay", "add-sparse", "Missing entries add nothing.", layers(E.UINT8, True, base, outliers), [1, 2, 3, 94, 5]
    )
    tensors = layers(E.UINT8, False, base, outliers)
    case = _merged(
        "overlay", "replace-sparse", "A sparse correction stores a zero and one other entry.", tensors, [1, 0, 3, 90, 5]
    )
    yield case.contested(
        "sparse-correction", stored_entries=case.vector.expectations[""], whole_box=_answer(tensors, [1, 0, 0, 90, 0])
    )
    one = (0, block((1,), [1.0], E.FLOAT16))
    tensors = layers(E.FLOAT16, True, [2048.0], one, one)
    case = _merged("overlay", "add-rounding", "Twice 1 is added to 2048 in float16.", tensors, [2048.0])
    yield case.contested(
        "overlay-rounding", each_step=case.vector.expectations[""], corrections_first=_answer(tensors, [2050.0])
    )
    twin = _merged("overlay", "base-alone", "No corrections.", layers(E.UINT8, False, base), base)
    for name, scale, doc in (
        ("spec-example", 0.1, "In small, the spec's float16 view of an int4 base."),
        ("rounds-up", 0.3, "The nearest float16 lies above the dequantized value."),
        ("subnormal", 1.3 * 2.0**-17, "The dequantized values are subnormal in float16."),
    ):
        codes = at(quantized(block((4,), [1, -2, 3, 7], E.INT4), make.per_block(0, 2), [scale, 3.0]), (4,), (0,), BASE)
        tensors = [head(OVERLAY, 2, (4,), E.FLOAT16), codes, at(block((1,), [60], E.FLOAT16), (4,), (3,), CORRECTION)]
        case = _merged("overlay", name, doc, tensors, [scale, -2 * scale, 9.0, 60.0])
        yield case.or_refused("quantized-member", "composite_head.members_have_head_type", twin)


def broken_overlays() -> Cases:
    base, correction = _part((4, 4), (0, 0), BASE), _part((2, 2), (1, 1), CORRECTION)
    corrected = [head(OVERLAY, 2, (4, 4)), base, correction]
    twins = list(stream_both_ways("composite/overlay", "corrected", "A base and a correction.", corrected))
    for name, rule, doc, members in (
        (
            "no-base",
            "member_roles",
            "The first member is a correction.",
            [_part((4, 4), (0, 0), CORRECTION), correction],
        ),
        ("two-bases", "member_roles", "The second member is a base too.", [base, base]),
        ("base-without-role", "member_roles", "The first member has no role.", [_part((4, 4), (0, 0)), correction]),
        ("correction-without-role", "member_roles", "The second member has no role.", [base, _part((2, 2), (1, 1))]),
        ("other-parent", "members_are_shards", "A larger parent.", [base, at(correction, (5, 4), (1, 1), CORRECTION)]),
        ("small-base", "base_spans_head", "The base lacks a row.", [_part((3, 4), (0, 0), BASE), correction]),
        (
            "no-shard",
            "members_are_shards",
            "The correction has no shard section.",
            [base, correction.with_(shard=None)],
        ),
        (
            "other-type",
            "members_have_head_type",
            "The correction is int8.",
            [base, correction.with_(element_type=E.INT8)],
        ),
    ):
        yield from _refused_both_ways(twins, name, doc, rule, [head(OVERLAY, 2, (4, 4)), *members])
    doc = "An overlay without members has no base."
    yield from _refused_both_ways(twins, "no-members", doc, "overlay_has_members", [head(OVERLAY, 0, (4, 4))])


def groups() -> Cases:
    family, leaf, other = "composite/group", dense(E.UINT8, (2,)), dense(E.FLOAT32, (1, 3))
    mixed = [head(GROUP, 3, (7,)), leaf, at(other, (9, 9), (1, 1)), dense(E.BOOL, ()), leaf]
    yield from stream_both_ways(family, "mixed", "Three members of any kind, then a tensor that is no member.", mixed)
    yield from stream_both_ways(
        family, "no-members", "The tensor after an empty group is no member.", [head(GROUP, 0, (1,)), leaf]
    )
    siblings = [head(GROUP, 10, (1,)), *[head(GROUP, 1, (1,)), leaf] * 10]
    yield from stream_both_ways(family, "many-heads", "Eleven heads, but only two levels.", siblings)

    def nest(depth: int) -> list[Example]:
        return [*[head(GROUP, 1, (1,))] * depth, leaf]

    twin = stream_read(family, "7-heads", "Seven heads inside each other.", nest(7), "composite_head.depth_limit")
    for depth in (10, 65, 1000):
        yield _refused(twin, f"{depth}-heads", f"{depth} heads inside each other.", "depth_limit", nest(depth))
    for depth in (8, 9):
        case = _refused(twin, f"{depth}-heads", f"{depth} heads inside each other.", "depth_limit", nest(depth))
        refused, taken = case.vector.expectations[""], {"ok": stream_contents(nest(depth))}
        yield case.contested(
            "composite-depth", eight_heads=taken if depth == 8 else refused, seven_heads=refused, nine_heads=taken
        )
    for name, doc, tensors in (
        ("head-alone", "The stream ends after the head.", [head(GROUP, 1, (1,))]),
        ("torn-outer", "The inner head's member does not count for the outer.", [head(GROUP, 2, (1,)), *nest(1)]),
        ("huge-count", "The head promises four billion members.", [head(GROUP, 0xFFFFFFFE, (1,)), leaf]),
    ):
        yield _refused(twin, name, doc, "all_members_present", tensors)
    with_role = [head(GROUP, 1, (1,)), at(leaf, (2,), (0,), BASE)]
    yield _refused(twin, "role", "A member of a group has a role.", "member_roles", with_role)


CASES = (partitions, broken_partitions, overlays, broken_overlays, groups)
