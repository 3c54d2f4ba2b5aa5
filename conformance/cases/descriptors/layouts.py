"""The fields of each layout, and the sizes of its buffers."""

import math

from conformance._generated.enums import CombineOp, CompositionRule, ElementType, LayoutTag
from conformance.cases.kit import example
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Case, Cases
from conformance.cases.kit.fields import Fields, handle, name_of, tensor
from conformance.cases.kit.sample import Sample
from conformance.cases.kit.specimens import DATA_LAYOUTS, specimen

UINT8 = ElementType.UINT8
_SIZE = "buffers[0].byte_size"
_PARTITION = make.head(CompositionRule.PARTITION, 2)


def _sample(tag: LayoutTag, element_type: ElementType = ElementType.INT16) -> Sample:
    doc = f"A small {name_of(tag)} tensor of {name_of(element_type)}."
    return specimen(tag, element_type).sample(f"tensor/{name_of(tag)}", name_of(element_type), doc)


def _sizes(*sizes: int) -> list[Fields]:
    return list(map(handle, sizes))


def every_type_in_every_layout() -> Cases:
    for element_type in ElementType:
        for tag in DATA_LAYOUTS:
            sample = _sample(tag, element_type)
            size = sample.fields["buffers"][0]["byte_size"]
            yield from sample.both_ways()
            yield sample.sized(size)
            yield sample.patched(f"{sample.name}-one-byte-short", "tensor.data_buffer_size", _SIZE, size - 1)
        doc = f"The head of a partition of {name_of(element_type)}."
        yield from Sample(
            "tensor/composite-head", name_of(element_type), doc, tensor(element_type, (8, 8), [], _PARTITION)
        ).both_ways()


def packed_sizes() -> Cases:
    for element_type in (tag for tag in ElementType if tag.bits < 8):
        for count in range(1, 10):
            name, doc = f"{name_of(element_type)}-times-{count}", f"{count} elements of {element_type.bits} bits."
            sample = example.dense(element_type, (count,)).sample("tensor/packing", name, doc)
            size, tight = sample.fields["buffers"][0]["byte_size"], -(-count * element_type.bits // 8)
            yield sample.patched(f"{name}-short", "tensor.data_buffer_size", _SIZE, tight - 1)
            if size == tight:
                yield sample.sized(size)
                continue
            yield sample.sized(size).contested("six-bit-size", refused={"ok": str(size)}, accepted={"ok": str(tight)})
            doc, rule = "The last group of three bytes is cut to the bytes that are used.", "tensor.data_buffer_size"
            yield sample.arguably_broken("unbound-sizes", f"{name}-tight", doc, rule, _SIZE, buffers=_sizes(tight))


def index_buffers() -> Cases:
    for tag in DATA_LAYOUTS:
        sample = _sample(tag)
        if tag.kind == "dense":
            continue
        for offset in (1, 2):
            doc, buffers = "A byte offset, with room for it.", [handle(256), *sample.fields["buffers"][1:]]
            rule, changes = "tensor.indexed_has_no_offset", {"byte_offset": offset, "buffers": buffers}
            yield from sample.broken_both_ways(f"offset-{offset}", doc, rule, "byte_offset", **changes)
        yield from sample.reserved_bytes(f"{tag.name.lower()}.reserved_zero", "layout.reserved")
        for index, buffer in list(enumerate(sample.fields["buffers"]))[1:]:
            path, size = f"buffers[{index}].byte_size", buffer["byte_size"]
            # These buffers set their own length, so only whole entries can be missing or spare in the others.
            if (tag, index) not in ((LayoutTag.CSF, 2), (LayoutTag.CSF, 4), (LayoutTag.BLOCK_PAGED, 1)):
                # Short inner pointers also suit a smaller tree, whose level above merely has spare coordinates.
                level = "strict" if tag is LayoutTag.CSF and index in (3, 5) else "must"
                for name, missing in ((f"buffer-{index}-entry-short", 8), (f"buffer-{index}-byte-short", 1)):
                    yield sample.patched(name, "tensor.index_buffer_size", path, size - missing).but(level=level)
                yield sample.patched(f"buffer-{index}-entry-spare", "tensor.exact_buffer_size", path, size + 8)
            yield sample.patched(f"buffer-{index}-byte-spare", "tensor.exact_buffer_size", path, size + 1)
        if tag.kind == "sparse":
            yield from sample.high_bytes("tensor.data_buffer_size", "layout.nnz", "nnz")


def scalars() -> Cases:
    scalar = Sample("tensor/shape", "scalar", "No axis, and one element.", tensor(UINT8, (), [1]))
    for layout in (make.COLUMN_MAJOR, make.strided(), make.tiled(()), make.morton(), make.coo(1)):
        name, buffers = f"scalar-{name_of(layout['layout_tag'])}", _sizes(1, 0) if "nnz" in layout else _sizes(1)
        rule = "tensor.scalar_is_row_major"
        yield from scalar.broken_both_ways(
            name, "A scalar in another layout.", rule, "rank", layout=layout, buffers=buffers
        )
    for layout in (make.COLUMN_MAJOR, make.strided(1), make.tiled((1,)), make.morton(1), make.coo(1)):
        name, buffers = f"rank-1-{name_of(layout['layout_tag'])}", _sizes(1, 8) if "nnz" in layout else _sizes(2)
        yield from scalar.with_(
            name, "The lowest rank for this layout.", shape=[1], layout=layout, buffers=buffers
        ).both_ways()


def strided() -> Cases:
    doc = "The example in the spec's page on strides. It takes 12 elements, not the 9 that are printed there."
    reversed_rows = example.dense(ElementType.FLOAT32, (3, 4), make.strided(-4, 1)).sample(
        "tensor/strided", "spec-example", doc
    )
    yield from reversed_rows.both_ways()
    yield reversed_rows.sized(48)
    yield reversed_rows.patched("starts-before-buffer", "tensor.data_buffer_size", "byte_offset", 28)
    yield reversed_rows.patched("ends-after-buffer", "tensor.data_buffer_size", "byte_offset", 36)
    yield reversed_rows.patched("nine-elements", "tensor.data_buffer_size", _SIZE, 36)
    nibbles = example.dense(ElementType.UINT4, (4,), make.strided(-1)).sample(
        "tensor/strided", "reversed-nibbles", "Address -3 lies two bytes back."
    )
    yield nibbles.patched("nibble-before-buffer", "tensor.data_buffer_size", "byte_offset", 1)
    pair = Sample("tensor/strided", "pair", "Two bytes.", tensor(UINT8, (2,), [2], make.strided(1)))
    for stride in (2**31, 2**32 + 1, 2**53 + 1, 0x7766554433221100, -(2**31) - 1, -(2**53) - 1, -(2**63) + 1):
        changes = {"layout": make.strided(stride), "buffers": _sizes(abs(stride) + 1), "byte_offset": max(-stride, 0)}
        wide = pair.with_(f"stride-{stride:x}".replace("--", "-minus-"), f"A stride of {stride}.", None, **changes)
        yield from wide.both_ways()
        yield wide.sized(abs(stride) + 1)
    yield from pair.high_bytes("tensor.data_buffer_size", "layout.strides[0]", "stride")
    doc = "The last address is 2**64, which wraps to 0."
    yield pair.broken(
        "reach-wraps", doc, "tensor.data_buffer_size", "layout.strides[0]", shape=[5], layout=make.strided(2**62)
    )
    for name, shape, strides, size in (
        ("empty", [0, 3], (-5, 7), 0),
        ("unused-strides", [1, 1], (2**63 - 1, -(2**63)), 1),
        ("broadcast", [1000, 2], (0, 1), 2),
    ):
        sample = pair.with_(
            name, "Strides that reach nowhere.", shape=shape, layout=make.strided(*strides), buffers=_sizes(size)
        )
        yield from sample.both_ways()
        yield sample.sized(size)


def _nested_tiles(depth: int) -> Fields:
    return make.tiled((2, 2), inner=_nested_tiles(depth - 1) if depth > 1 else make.ROW_MAJOR)


def _bottomless_tiles(sample: Sample) -> Case:
    """Too deep for the builder, so the bytes of one level are repeated."""
    levels, layout = 4100, make.tiled((2,), inner=make.tiled((2,)))
    twin = sample.with_("two-levels-of-rank-1", "Tiles in tiles.", shape=[4], layout=layout, buffers=_sizes(8))
    start, stop = (twin.built.spans[f"layout.{own}tile_shape[0]"].start for own in ("", "inner_tiles."))
    more = twin.built.data[start:stop] * (levels - 2)
    data = twin.built.patched("descriptor_length", len(twin.built.data) + len(more)).data
    doc, request = (
        f"Tiles {levels} deep. A reader has to have a limit.",
        {"hex": (data[:start] + more + data[start:]).hex()},
    )
    return twin.decoded().refused(f"{levels}-levels", doc, "tiled.depth_limit", request).but(level="must")


def tiled() -> Cases:
    sample = _sample(LayoutTag.TILED)
    for axis in range(2):
        layout = make.tiled((2 * axis, 4 * (1 - axis)))
        path = f"layout.tile_shape[{axis}]"
        yield from sample.broken_both_ways(
            f"tile-axis-{axis}-empty", "A tile of no length.", "tiled.tile_not_empty", path, layout=layout
        )
    yield from sample.high_bytes("tensor.data_buffer_size", "layout.tile_shape[1]", "tile")
    huge = {"layout": make.tiled((2**63 + 1,)), "shape": [3], "element_type": UINT8, "buffers": _sizes(2**63 + 1)}
    yield from sample.with_("huge-tile", "One tile, far larger than its tensor.", None, **huge).both_ways()
    for side, tags in (("outer", (0x00, 0x04, 0x05, 0x40, 0x81, 0xFF)), ("inner", (0x00, 0x05, 0x40, 0x81, 0xFF))):
        for tag in tags:
            case = sample.patched(f"{side}-{tag:02x}", f"tiled.{side}_layout_allowed", f"layout.{side}_layout", tag)
            # A reader has to reject a layout tag that the spec does not define, wherever it stands.
            yield case if tag in list(LayoutTag) else case.but(level="must")
    yield from sample.reserved_bytes("tiled.reserved_zero", "layout.reserved")
    yield sample.patched(
        "edge-tiles-cut", "tensor.data_buffer_size", _SIZE, 30, "Room for the elements, but not for whole tiles."
    )
    both = example.dense(UINT8, (4, 6), make.tiled((2, 3), make.strided(1, 2), make.strided(1, 2)))
    strides = both.sample("tensor/tiled", "two-stride-lists", "Outer strides come before inner ones.")
    for name in ("outer", "inner"):
        yield from strides.high_bytes("tensor.data_buffer_size", f"layout.{name}_strides[1]", f"{name}-stride")
    wide = make.strided(0x7766554433221101, -(2**53) - 1)
    changes: Fields = {"shape": [1, 1], "layout": make.tiled((1, 1), wide, wide), "buffers": _sizes(1)}
    yield from strides.with_("wide-strides", "Every byte of the strides is used.", None, **changes).both_ways()
    nested = sample.with_("two-levels", "Tiles in tiles.", shape=[4, 4], layout=_nested_tiles(2), buffers=_sizes(32))
    yield nested.patched("inner-tile-empty", "tiled.tile_not_empty", "layout.inner_tiles.tile_shape[0]", 0)
    yield nested.patched("inner-reserved", "tiled.reserved_zero", "layout.inner_tiles.reserved", b"\0\1")
    rule, path = "tiled.depth_limit", "layout.inner_layout"
    for depth in (8, 9):
        case = nested.arguably_broken(
            "tile-depth", f"{depth}-levels", f"Tiles {depth} deep.", rule, path, layout=_nested_tiles(depth)
        )
        refused, accepted = case.vector.expectations.values()
        yield case.contested("tile-depth", eight=accepted if depth == 8 else refused, fewer=refused, more=accepted)
    yield _bottomless_tiles(sample)
    for axis, inner in enumerate(((2, 3), (3, 2))):
        changes = {"shape": [6, 3], "layout": make.tiled((3, 3), inner=make.tiled(inner)), "buffers": _sizes(64)}
        doc, path = "Inner tiles of 2 in a tile of 3.", f"layout.inner_tiles.tile_shape[{axis}]"
        yield nested.arguably_broken(
            "tile-remainder", f"inner-remainder-{axis}", doc, "tiled.inner_tiles_divide", path, **changes
        )


def morton() -> Cases:
    sample = _sample(LayoutTag.MORTON)
    for axis, shape in enumerate(([5, 4], [4, 5])):
        path = f"layout.morton_bits[{axis}]"
        doc, rule = "An axis of 5 with two bits.", "morton.bits_cover_shape"
        yield from sample.broken_both_ways(f"axis-{axis}-too-long", doc, rule, path, shape=shape, buffers=_sizes(128))
        changes = {"shape": [1, 1], "layout": make.morton(axis, 1 - axis)}
        yield from sample.broken_both_ways(
            f"axis-{axis}-no-bits", "An axis with no bits.", "morton.bits_not_zero", path, **changes
        )
    yield from sample.high_bytes("tensor.data_buffer_size", "layout.morton_bits[0]", "bits")
    for bits in (32, 62, 66):
        doc = f"2**{bits + 2} elements, which a shift may wrap."
        yield sample.patched(f"bits-{bits}", "tensor.data_buffer_size", "layout.morton_bits[0]", bits, doc)
    roomy = example.dense(UINT8, (2, 2), make.morton(3, 3)).sample(
        "tensor/morton", "spare-bits", "The bit counts set the size."
    )
    yield roomy.sized(64)
    yield roomy.patched("spare-bits-short", "tensor.data_buffer_size", _SIZE, 63)


def hilbert() -> Cases:
    sample = _sample(LayoutTag.HILBERT)
    for name, order, rank, shape, rule, path in (
        ("order-0", 0, 2, [1, 1], "order_not_zero", "layout.hilbert_order"),
        ("rank-1", 4, 1, [16], "rank_minimum", "layout.hilbert_rank"),
        ("curve-rank-higher", 2, 3, [4, 4], "rank_matches", "layout.hilbert_rank"),
        ("curve-rank-lower", 2, 2, [4, 4, 4], "rank_matches", "layout.hilbert_rank"),
        ("first-axis-short", 2, 2, [3, 4], "shape_is_cube", "shape[0]"),
        ("last-axis-long", 2, 2, [4, 5], "shape_is_cube", "shape[1]"),
        ("oblong", 2, 2, [2, 8], "shape_is_cube", "shape[0]"),
        ("order-too-low", 1, 2, [4, 4], "shape_is_cube", "shape[0]"),
        ("order-wraps-in-32-bits", 34, 2, [4, 4], "shape_is_cube", "shape[0]"),
        ("order-wraps-in-64-bits", 66, 2, [4, 4], "shape_is_cube", "shape[0]"),
    ):
        changes = {"layout": make.hilbert(order, rank), "shape": shape, "buffers": _sizes(2 * math.prod(shape))}
        doc = f"A curve of order {order} and rank {rank} over the shape {shape}."
        yield from sample.broken_both_ways(name, doc, f"hilbert.{rule}", path, **changes)
    yield from sample.high_bytes("hilbert.shape_is_cube", "layout.hilbert_order", "order")
    yield from sample.high_bytes("hilbert.rank_matches", "layout.hilbert_rank", "rank")
    yield sample.patched("spare-element", "tensor.exact_buffer_size", _SIZE, 34)
    shifted = sample.with_("offset", "The curve starts one element in.", byte_offset=2, buffers=_sizes(34))
    yield shifted.decoded().or_refused("hilbert-offset", "tensor.exact_buffer_size", sample.decoded())


def sparse() -> Cases:
    for value in (2, 0x80, 0xFF):
        yield _sample(LayoutTag.COO).patched(
            f"sorted-marker-{value:02x}", "coo.is_sorted_boolean", "layout.is_sorted", value
        )
    many = 0x0102030405060708
    for layout, shape, sizes in (
        (make.coo(many, is_sorted=False), [2**31, 2**31], [many, 16 * many]),
        (make.csr(many), [3, 2**60], [many, 8 * many, 32]),
        (make.csc(many), [2**60, 3], [many, 8 * many, 32]),
        (make.csf((0, 1, 2), many), [1, 1, 2**61], [many, 16, 8, 16, 8, 16, 8 * many]),
    ):
        family = f"tensor/{name_of(layout['layout_tag'])}"
        sample = Sample(family, "many-entries", "Every byte of the count is used.", tensor(UINT8, shape, sizes, layout))
        yield from sample.both_ways()
        wrapped = _sizes(2**61, *(size if size < many else 0 for size in sizes[1:]))
        doc, rule = "The size of the coordinates wraps to 0.", "tensor.index_buffer_size"
        yield sample.broken(
            "index-size-wraps", doc, rule, "layout.nnz", layout=layout | {"nnz": 2**61}, buffers=wrapped
        )
    for tag, rule in ((LayoutTag.CSR, "csr.is_matrix"), (LayoutTag.CSC, "csc.is_matrix")):
        for shape in ([4], [4, 5, 1]):
            yield from _sample(tag).broken_both_ways(
                f"rank-{len(shape)}", f"The shape {shape}.", rule, "rank", shape=shape
            )
    tree = _sample(LayoutTag.CSF)
    flat = example.sparse(ElementType.INT16, (2, 3), make.csf((0, 1)), {(1, 2): 7}).fields
    yield from tree.broken_both_ways("rank-2", "A tree of two levels.", "csf.rank_minimum", "rank", **flat)
    rule = "csf.mode_order_is_permutation"
    for order in ((0, 1, 1), (0, 0, 0), (1, 1, 1), (0, 1, 3), (1, 2, 3)):
        name, doc = f"order-{''.join(map(str, order))}", f"The mode order {order}."
        yield from tree.broken_both_ways(name, doc, rule, "layout.mode_order", layout=make.csf(order, 4))
    yield from tree.high_bytes(rule, "layout.mode_order[1]", "order")
    deepest = example.sparse(UINT8, (1,) * 64, make.csf(range(63, -1, -1)), {(0,) * 64: 7})
    yield from deepest.sample("tensor/csf", "rank-64", "129 buffers, more than a signed byte can count.").both_ways()


def paged() -> Cases:
    sample = _sample(LayoutTag.BLOCK_PAGED)
    layout = sample.fields["layout"]
    for field, values in (("kv_role", (1, 2)), ("layer_index", (0, 0x8899AABB, 0xFFFFFFFE, 0xFFFFFFFF))):
        for value in values:
            name = f"{field.replace('_', '-')}-{value:x}"
            yield from sample.with_(name, f"{field} is {value:#x}.", layout=layout | {field: value}).both_ways()
    for name, wide, sizes in (
        ("wide-page-size", make.paged(0x8899AABB, 1, 1), (0x8899AABB, 4, 8)),
        ("wide-page-count", make.paged(1, 0x8877665544332211, 1, index_type=1), (0x8877665544332211, 8, 16)),
        ("wide-sequence-count", make.paged(1, 1, 0xFFFFFFFF), (1, 4, 2**34)),
    ):
        changes = {"element_type": UINT8, "shape": [1, 1, 1], "layout": wide, "buffers": _sizes(*sizes)}
        yield from sample.with_(name, "Every byte of the field is used.", None, **changes).both_ways()
    rule = "block_paged.index_type_reaches_pool"
    changes = {**changes, "layout": make.paged(1, 2**32 - 1, 1), "buffers": _sizes(2**32 - 1, 4, 8)}
    largest = sample.with_("largest-narrow-pool", "As many pages as 32 bits can count.", rule, **changes)
    yield from largest.both_ways()
    changes = {"layout": make.paged(1, 2**32, 1), "buffers": _sizes(2**32, 4, 8)}
    yield largest.broken("narrow-pool-too-large", "One page more.", rule, "layout.num_pages", **changes)
    for shape in ([5, 3], [5, 1, 3, 1]):
        yield from sample.broken_both_ways(
            f"rank-{len(shape)}", f"The shape {shape}.", "block_paged.has_three_axes", "rank", shape=shape
        )
    doc, path = "Pages of no tokens.", "layout.page_size"
    yield from sample.broken_both_ways(
        "page-size-0", doc, "block_paged.page_not_empty", path, layout=layout | {"page_size": 0}
    )
    for axis in (1, 2):
        yield sample.patched(f"paged-axis-{axis}", "block_paged.first_axis_is_paged", "layout.paged_axis", axis)
    yield from sample.high_bytes("block_paged.first_axis_is_paged", "layout.paged_axis", "paged-axis")
    for value in (3, 0x80, 0xFF):
        yield sample.patched(f"role-{value:02x}", "block_paged.role_known", "layout.kv_role", value)
    wide_indices = sample.with_(
        "uint64-indices", "Eight bytes an index.", layout=layout | {"index_type": 1}, buffers=_sizes(48, 24, 24)
    )
    yield from wide_indices.both_ways()
    for value in (2, 0x81, 0xFF):
        yield wide_indices.patched(
            f"index-type-{value:02x}", "block_paged.index_type_known", "layout.index_type", value
        )


def heads() -> Cases:
    partition = Sample(
        "tensor/composite-head", "partition", "A partition in two.", tensor(ElementType.FLOAT32, (8, 8), [], _PARTITION)
    )
    group = partition.with_("group", "A group of three.", layout=make.head(CompositionRule.GROUP, 3))
    replacing = partition.with_(
        "overlay-replace", "A base alone.", layout=make.head(CompositionRule.OVERLAY, 1, CombineOp.LAST_WINS)
    )
    adding = partition.with_(
        "overlay-add", "A base and one more.", layout=make.head(CompositionRule.OVERLAY, 2, CombineOp.ADD)
    )
    for sample, bad_ops in (
        (partition, (1, 2, 3)),
        (group, (1, 2, 0x80)),
        (replacing, (0, 3, 0x81, 0xFF)),
        (adding, ()),
    ):
        yield from sample.both_ways()
        for op in bad_ops:
            yield sample.patched(
                f"{sample.name}-op-{op:02x}", "composite_head.combine_op_suits_rule", "layout.combine_op", op
            )
        doc, layout = "The count of an open composite.", sample.fields["layout"] | {"member_count": 0xFFFFFFFF}
        yield from sample.broken_both_ways(
            f"{sample.name}-open", doc, "composite_head.count_definite", "layout.member_count", layout=layout
        )
    for rule in (0x00, 0x04, 0x81, 0xEF, 0xF0, 0xFE, 0xFF):
        yield partition.patched(f"rule-{rule:02x}", "composite_head.rule_known", "layout.composition_rule", rule)
    for count in (0, 0xFFFF, 0x8899AABB, 0xFFFFFFFE):
        yield from group.with_(
            f"group-of-{count:x}", f"{count} members.", layout=make.head(CompositionRule.GROUP, count)
        ).both_ways()
    lone = replacing.with_("", "", layout=replacing.fields["layout"] | {"member_count": 0})
    case = replacing.patched("overlay-of-0", "composite_head.overlay_has_members", "layout.member_count", 0)
    yield case.or_accepted("lone-overlay", lone.answer)
    yield from partition.reserved_bytes("composite_head.reserved_zero", "layout.reserved")
    for offset in (1, 2**32):
        yield partition.patched(f"offset-{offset:x}", "tensor.head_has_no_offset", "byte_offset", offset)
    yield from partition.with_("rank-1", "The lowest rank for a partition.", shape=[8]).both_ways()
    yield from partition.broken_both_ways(
        "scalar-partition", "A partition of rank 0.", "composite_head.scalar_is_group", "rank", shape=[]
    )
    scalar = group.with_("scalar-group", "A group of rank 0.", shape=[])
    yield scalar.decoded().or_refused("scalar-group", "composite_head.scalar_is_group", group.decoded())
    changes = {"element_type": ElementType.INT8, "quantization": make.per_tensor()}
    yield from partition.broken_both_ways("quantized", "A quantized head.", "tensor.head_is_plain", "flags", **changes)
    yield partition.broken(
        "with-role", "A head with a role.", "tensor.head_is_plain", "flags", composite_member={"member_role": 0}
    )


CASES = (
    every_type_in_every_layout,
    packed_sizes,
    index_buffers,
    scalars,
    strided,
    tiled,
    morton,
    hilbert,
    sparse,
    paged,
    heads,
)
