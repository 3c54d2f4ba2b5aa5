"""Each type and each layout, at the lengths and shapes at which a port changes to another loop."""

import math

from conformance._generated.enums import ElementType, LayoutTag
from conformance.arrays.numbers import has_values
from conformance.cases.kit import fields as make
from conformance.cases.kit.fields import COLUMN_MAJOR, Fields, name_of
from conformance.cases.kit.specimens import DATA_LAYOUTS
from conformance.cases.large.drafts import LENGTHS, LONG, Recipes, bare, both_ways, label, layout_for, tensor

E, L = ElementType, LayoutTag
_AT_THRESHOLD = "A length near one at which ports change to another loop."
# One type of each width, and the commonest floats.
_WIDTHS = (E.BOOL, E.UINT2, E.INT4, E.FLOAT6_E2M3, E.UINT8, E.FLOAT16, E.FLOAT32, E.INT64, E.COMPLEX128)


def matrix_of(count: int) -> tuple[int, int]:
    """As square as can be. A prime count grows to the next that has such factors."""
    rows = max(factor for factor in range(1, math.isqrt(count) + 1) if count % factor == 0)
    return (rows, count // rows) if rows > 1 else matrix_of(count + 1)


def types() -> Recipes:
    for element_type in E:
        family = name_of(element_type)
        wide = [(1031, 1027)] if element_type in (E.BOOL, E.INT4, E.BFLOAT16) else []
        for shape in (*((length,) for length in LENGTHS), (133, 139), *wide):
            fields = tensor(element_type, shape)
            yield from both_ways(family, label(shape), _AT_THRESHOLD, fields)
            if has_values(element_type):
                yield bare(family, "values", label(shape), _AT_THRESHOLD, fields)


def _ranked(tag: LayoutTag, rows: int, columns: int) -> tuple[int, ...]:
    """A matrix, in the rank that a layout needs."""
    return (rows, 1, columns) if tag in (L.CSF, L.BLOCK_PAGED) else (rows, columns)


def _in(tag: LayoutTag, shape: tuple[int, ...], element_type: ElementType = E.UINT8, **options: int) -> Fields:
    return tensor(element_type, shape, layout_for(tag, shape, **options))


def layout_lengths() -> Recipes:
    """A sparse layout's length is that of its entries."""
    for tag in (tag for tag in DATA_LAYOUTS if tag not in (L.ROW_MAJOR, L.HILBERT)):
        for length in LENGTHS:
            shape = _ranked(tag, *matrix_of(length * (2 if tag.kind == "sparse" else 1)))
            fields = _in(tag, shape, E.UINT16 if length < 65535 else E.UINT8, nnz=length)
            yield from both_ways(name_of(tag), str(length), _AT_THRESHOLD, fields)
    for rank, orders in ((2, range(3, 10)), (3, range(2, 7)), (4, (3, 4)), (5, (2,))):
        for cube in ((1 << order,) * rank for order in orders):
            yield from both_ways("hilbert", label(cube), "A curve of a higher order.", _in(L.HILBERT, cube))


def layout_widths() -> Recipes:
    doc = "A layout's loop for elements of one width, over whole tiles and then a narrower tail."
    for tag in (tag for tag in DATA_LAYOUTS if tag is not L.ROW_MAJOR):
        for element_type in _WIDTHS:
            shape = (64, 64) if tag is L.HILBERT else _ranked(tag, 67, 75)
            yield from both_ways(
                name_of(tag), f"{name_of(element_type)}-{label(shape)}", doc, _in(tag, shape, element_type)
            )


def long_lines() -> Recipes:
    doc = "Long runs of neighbours, which a port may copy whole, and which start inside a byte."
    for name, layout in (("padded-rows", make.strided(141, 1)), ("wide-tiles", make.tiled((3, 67)))):
        for element_type in _WIDTHS:
            fields = tensor(element_type, (9, 139), layout)
            yield from both_ways(name_of(layout["layout_tag"]), f"{name_of(element_type)}-{name}", doc, fields)


def repetition() -> Recipes:
    doc = "As in real data, values repeat, and there are runs of zeros of either sign."
    for tag in DATA_LAYOUTS:
        for element_type in (E.INT4, E.FLOAT16, E.FLOAT32):
            shape = (128, 128) if tag is L.HILBERT else _ranked(tag, 67, 259)
            fields = _in(tag, shape, element_type) | {"repeats": True}
            yield from both_ways(name_of(tag), f"{name_of(element_type)}-repeats", doc, fields)
    prefixes = tensor(E.UINT8, (3000, 1, 1), make.paged(16, 228, 40), repeats=True)
    yield from both_ways("block-paged", "repeats-in-40-sequences", doc, prefixes)
    unsorted = tensor(E.UINT8, (3, LONG + 256), make.coo(1600, is_sorted=False), repeats=True)
    yield bare("coo", "elements", "repeats-unsorted", doc, unsorted)


def long_axes() -> Recipes:
    doc = "Each axis in turn is the long one."
    for tag in (tag for tag in DATA_LAYOUTS if tag not in (L.MORTON, L.HILBERT)):
        ranks = {L.CSR: (2,), L.CSC: (2,), L.CSF: (3, 4), L.BLOCK_PAGED: (3,)}.get(tag, (2, 3, 4))
        for rank in ranks:
            for axis in range(rank):
                shape = [2, 1, 1][: rank - 1] if rank == ranks[0] else [3, 2, 2][: rank - 1]
                shape.insert(axis, LONG if rank == ranks[0] else 1031)
                yield from both_ways(name_of(tag), label(shape), doc, _in(tag, tuple(shape)))
    # A curve pads every axis to the longest.
    for padded in ((LONG,), (300, 3), (3, 300), (40, 3, 2), (3, 40, 2), (3, 2, 40)):
        yield from both_ways("morton", label(padded), doc, _in(L.MORTON, padded))


def large_both_ways() -> Recipes:
    doc = "A matrix that is large both ways, with a tail after the last full tile of any usual size."
    for tag in (tag for tag in DATA_LAYOUTS if tag is not L.HILBERT):
        square = [(1031, 1027)] if tag in (L.ROW_MAJOR, L.COLUMN_MAJOR, L.STRIDED, L.TILED) else []
        for rows, columns in [(515, 259)] if tag is L.MORTON else [(131, 1040), (1040, 131), *square]:
            shape = _ranked(tag, rows, columns)
            yield from both_ways(name_of(tag), label(shape), doc, _in(tag, shape))


def layout_parameters() -> Recipes:
    doc = "A layout's own counts and sizes pass 255 or 65,535."
    nested = make.tiled((128, 128), COLUMN_MAJOR, make.tiled((32, 32), inner=make.tiled((8, 4), inner=COLUMN_MAJOR)))
    for name, shape, layout in (
        ("17x17-tiles", (50, 67), make.tiled((3, 4), COLUMN_MAJOR)),
        ("257x258-tiles", (513, 258), make.tiled((2, 1))),
        ("tiles-of-257x258", (260, 259), make.tiled((257, 258), inner=COLUMN_MAJOR)),
        ("tiles-of-32x32", (131, 200), make.tiled((32, 32), COLUMN_MAJOR, COLUMN_MAJOR)),
        ("tiles-of-64x64", (192, 256), make.tiled((64, 64))),
        ("nested", (259, 131), nested),
        ("strided-tiles", (320, 64), make.tiled((16, 32), make.strided(1, 20), make.strided(1, 16))),
        ("stride-of-65699", (3, 300), make.strided(LONG, 1)),
        ("stride-of-minus-65699", (300, 3), make.strided(1, -LONG)),
        ("padded-rows", (131, 200), make.strided(256, 1)),
        ("transposed", (131, 200), make.strided(1, 131)),
        ("one-bit-fewer", (300, 200), make.morton(9, 8)),
        ("300-pages", (4790, 2, 2), make.paged(16, 304, 1)),
        ("65699-pages", (LONG, 1, 2), make.paged(1, LONG + 1, 1)),
        ("pages-of-300", (1000, 2, 3), make.paged(300, 5, 1, index_type=1)),
        ("pages-of-65699", (LONG + 300, 1, 1), make.paged(LONG, 2, 1)),
        ("8-heads-of-128", (70, 8, 128), make.paged(32, 4, 1)),
        ("300-sequences", (5000, 1, 2), make.paged(16, 620, 300)),
        ("65699-sequences", (LONG, 1, 1), make.paged(2, 2 * LONG, LONG, index_type=1)),
        ("a-row-of-65699", (2, LONG + 9), make.csr(2 * LONG)),
        ("a-column-of-65699", (LONG + 9, 2), make.csc(2 * LONG)),
        ("65699-roots", (LONG + 9, 1, 1), make.csf((0, 1, 2), LONG)),
        ("in-order", (37, 41, 43), make.csf((0, 1, 2), 5000)),
    ):
        yield from both_ways(name_of(layout["layout_tag"]), name, doc, tensor(E.UINT8, shape, layout))
    for offset in (4100, LONG + 1):
        for element_type in (E.INT4, E.FLOAT32):
            fields, name = tensor(element_type, (1025,), byte_offset=offset), f"offset-{offset}-{name_of(element_type)}"
            yield from both_ways("row-major", name, doc, fields)
            yield bare("row-major", "values", name, doc, fields)
    for name, shape, layout in (
        ("unsorted", (131, 67), make.coo(1100, is_sorted=False)),
        ("broadcast", (300, 259), make.strided(0, 1)),
        ("overlapping", (300, 259), make.strided(3, 1)),
    ):
        yield bare(name_of(layout["layout_tag"]), "elements", name, doc, tensor(E.UINT16, shape, layout))


RECIPES = (types, layout_lengths, layout_widths, long_lines, repetition, long_axes, large_both_ways, layout_parameters)
