"""Element types, packing and the dense layouts: the stored bits of each element, read and written."""

from dataclasses import replace

from conformance._generated.enums import ElementType, LayoutTag
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases, noise, refusal
from conformance.cases.kit.example import Example, dense
from conformance.cases.kit.fields import COLUMN_MAJOR, ROW_MAJOR, Fields, hilbert, morton, name_of, strided, tiled
from conformance.cases.kit.specimens import DATA_LAYOUTS, specimen
from conformance.cases.oracle.addressing import addresses
from conformance.cases.oracle.packing import packed, spelled, unpacked

E = ElementType
_EXPONENT_BITS = {E.FLOAT16: 5, E.BFLOAT16: 8, E.FLOAT32: 8, E.FLOAT64: 11, E.FLOAT128: 15}
_DENSE: dict[str, tuple[tuple[int, ...], Fields]] = {
    "row-major/rank-3": ((2, 3, 5), ROW_MAJOR),
    "row-major/odd-rows": ((5, 3), ROW_MAJOR),
    "column-major/rank-3": ((2, 3, 5), COLUMN_MAJOR),
    "column-major/square": ((5, 5), COLUMN_MAJOR),
    "strided/reversed-rows": ((3, 4), strided(-4, 1)),
    "strided/reversed": ((14,), strided(-1)),
    "strided/all-reversed-with-gaps": ((3, 2, 3), strided(-1, -23, -7)),
    "strided/permuted": ((2, 3, 4), strided(3, 1, 6)),
    "strided/broadcast": ((3, 6, 2), strided(0, 1, 0)),
    "strided/overlapping": ((5, 4), strided(2, 1)),
    "tiled/spec-example": ((6, 8), tiled((2, 4))),
    "tiled/edges": ((5, 7), tiled((2, 3))),
    "tiled/outer-column-major": ((5, 7), tiled((2, 3), COLUMN_MAJOR)),
    "tiled/inner-column-major": ((5, 7), tiled((2, 3), inner=COLUMN_MAJOR)),
    "tiled/outer-strided": ((4, 5), tiled((2, 3), strided(1, 3))),
    "tiled/outer-reversed": ((4, 6), tiled((2, 3), strided(-2, 1))),
    "tiled/inner-strided": ((4, 6), tiled((2, 3), inner=strided(1, 2))),
    "tiled/inner-reversed": ((4, 4), tiled((2, 2), inner=strided(2, -1))),
    "tiled/both-strided": ((4, 9), tiled((2, 3), strided(3, 1), strided(1, 2))),
    "tiled/nested": ((7, 9), tiled((4, 6), inner=tiled((2, 3), COLUMN_MAJOR))),
    "tiled/nested-in-strided": ((8, 4), tiled((4, 4), strided(2, 1), tiled((2, 2), inner=COLUMN_MAJOR))),
    "tiled/three-levels": ((8, 8), tiled((8, 4), inner=tiled((4, 2), COLUMN_MAJOR, tiled((2, 2), inner=COLUMN_MAJOR)))),
    "tiled/rank-3": ((3, 4, 3), tiled((2, 3, 2), COLUMN_MAJOR)),
    "tiled/larger-than-tensor": ((2, 3), tiled((3, 5))),
    "morton/spec-example": ((4, 4), morton(2, 2)),
    "morton/padded": ((5, 6), morton(3, 3)),
    "morton/one-bit-fewer": ((8, 4), morton(3, 2)),
    "morton/rank-1": ((11,), morton(4)),
    "morton/rank-3": ((4, 3, 4), morton(2, 2, 2)),
    "hilbert/order-1": ((2, 2), hilbert(1, 2)),
    "hilbert/order-3": ((8, 8), hilbert(3, 2)),
    "hilbert/order-4": ((16, 16), hilbert(4, 2)),
    "hilbert/rank-3": ((4, 4, 4), hilbert(2, 3)),
    "hilbert/rank-4": ((4, 4, 4, 4), hilbert(2, 4)),
}


def _both_ways(tensor: Example, family: str, name: str, doc: str) -> Cases:
    yield tensor.read(f"data/{family}", name, doc)
    written = tensor.written(f"data/{family}", name, doc)
    layout, shape = tensor.fields["layout"], tensor.fields["shape"]
    if "strides" in layout and len(set(addresses(layout, shape).values())) < len(tensor.elements):
        answers = {"refused": {"error": "invalid_argument"}, "accepted": written.vector.expectations[""]}
        written = written.contested("aliasing-destination", **answers)
    yield written


def special_patterns(element_type: ElementType) -> list[int]:
    """Every pattern of a narrow type. For a wide one, those that careless code changes."""
    width = element_type.bits
    if width <= 8:
        return list(range(1, 255) if element_type is E.FLOAT8_E8M0 else range(1 << width))
    if element_type.kind == "complex":
        parts = special_patterns(E.FLOAT32 if width == 64 else E.FLOAT64)
        return [real | imaginary << width // 2 for real, imaginary in zip(parts, parts[1:] + parts[:1], strict=True)]
    sign, counting = 1 << width - 1, int.from_bytes(bytes(range(1, width // 8 + 1)), "little")
    positive = [0, 1, sign - 1, counting]
    if element_type in _EXPONENT_BITS:
        normal = sign >> _EXPONENT_BITS[element_type]
        infinity = sign - normal
        positive += [normal - 1, normal, infinity - 1, infinity, infinity + 1, infinity + normal // 2]
    return positive + [bits | sign for bits in positive]


def types() -> Cases:
    for element_type in E:
        name, patterns = name_of(element_type), special_patterns(element_type)
        doc = "Bit patterns pass unchanged: NaN payloads, signalling NaNs, subnormals and negative zero too."
        yield from _both_ways(dense(element_type, (len(patterns),), elements=patterns), "type", name, doc)
        yield from _both_ways(dense(element_type, (), elements=patterns[-1:]), "type", f"{name}-scalar", "A scalar.")
        yield from _both_ways(dense(element_type, (3, 0, 5)), "type", f"{name}-empty", "No elements.")
        for tag in DATA_LAYOUTS:
            doc, tensor = f"A small {name_of(tag)} tensor of {name}.", specimen(tag, element_type)
            # E8M0 has no zero for a sparse tensor to leave out.
            if not (tag.kind == "sparse" and element_type is E.FLOAT8_E8M0):
                yield tensor.read(f"data/{name_of(tag)}", name, doc)
                if tag is not LayoutTag.BLOCK_PAGED:
                    yield tensor.written(f"data/{name_of(tag)}", name, doc)
    for width, factor in ((1, 8), (2, 4), (4, 2), (8, 1), (24, 1)):
        elements = noise("private", 11, width)
        fields = make.tensor(
            0xF1, (11,), [len(packed(elements, width))], extension_type=make.extension_type(width, factor)
        )
        yield from _both_ways(
            Example(fields, [packed(elements, width)], elements), "type", f"private-{width}", "A private type."
        )


def packing() -> Cases:
    for name, element_type, shape, elements, text in (
        ("spec-bool", E.BOOL, (5,), [1, 0, 1, 1, 0], "0d"),
        ("spec-uint4", E.UINT4, (3,), [5, 12, 3], "c503"),
        ("spec-uint2", E.UINT2, (3,), [3, 1, 2], "27"),
        ("spec-float6", E.FLOAT6_E2M3, (4,), [1, 2, 4, 8], "814020"),
        ("rows-are-not-padded", E.UINT4, (2, 3), [1, 2, 3, 4, 5, 6], "214365"),
        ("neighbours-share-a-byte", E.UINT4, (32,), [*range(16)] * 2, "1032547698badcfe" * 2),
        ("five-bytes-for-nine", E.INT4, (3, 3), [*range(7, 16)], "87a9cbed0f"),
    ):
        stated = Example(make.tensor(element_type, shape, [len(text) // 2]), [bytes.fromhex(text)], elements)
        yield from _both_ways(stated, "packing", name, "The bytes are stated outright, not worked out by the oracle.")
    for element_type in (tag for tag in E if tag.bits < 8):
        for count in range(1, 10):
            name, tensor = f"{name_of(element_type)}-times-{count}", dense(element_type, (count,))
            doc, data, used = (
                f"{count} elements, then zeros to the end of the group.",
                tensor.buffers[0],
                count * element_type.bits,
            )
            yield from _both_ways(tensor, "packing", name, doc)
            for bit in sorted({used, 8 * len(data) - 1} if used < 8 * len(data) else ()):
                twin, doc_, value = (
                    tensor.read("data/packing", name, doc),
                    f"Unused bit {bit} is set.",
                    data[bit // 8] | 1 << bit % 8,
                )
                yield tensor.damaged(twin, f"{name}-bit-{bit}", doc_, "tensor.unused_bits_zero", 0, bit // 8, value, 1)


def dense_layouts() -> Cases:
    for path, (shape, layout) in _DENSE.items():
        family, name = path.split("/")
        doc = f"The shape {list(shape)}, {name.replace('-', ' ')}."
        for element_type in (E.UINT16, E.UINT4, E.BOOL, E.INT2):
            yield from _both_ways(dense(element_type, shape, layout), family, f"{name}-{name_of(element_type)}", doc)
        sample = dense(E.UINT16, shape, layout).sample(f"tensor/{family}", f"{name}-uint16", doc)
        yield from sample.both_ways()
        # The spec's size of a tiled tensor takes no account of strides.
        if not (layout.get("outer_strides") or layout.get("inner_strides")):
            yield sample.sized(sample.fields["buffers"][0]["byte_size"])
    table = [0, 3, 4, 5, 1, 2, 7, 6, 14, 13, 8, 9, 15, 12, 11, 10]
    stated = Example(make.tensor(E.UINT8, (4, 4), [16], hilbert(2, 2)), [bytes(range(16))], table)
    yield from _both_ways(
        stated, "hilbert", "spec-table", "Each element is its own address, as the spec's table gives it."
    )
    yield dense(E.UINT8, (1,) * 62 + (2, 3), COLUMN_MAJOR).read("data/column-major", "rank-64", "The highest rank.")


def offsets() -> Cases:
    for tag in (tag for tag in DATA_LAYOUTS if tag.kind == "dense" and tag is not LayoutTag.HILBERT):
        fields = specimen(tag).fields
        for element_type, lead in ((E.UINT32, 12), (E.INT4, 3), (E.BOOL, 1), (E.FLOAT6_E3M2, 3)):
            tensor = dense(element_type, fields["shape"], fields["layout"], lead=lead)
            doc = f"The elements start {lead} bytes into the buffer."
            yield from _both_ways(tensor, name_of(tag), f"offset-{name_of(element_type)}", doc)
    aligned = dense(E.UINT32, (3,), lead=4).read("data/row-major", "offset-4", "An offset of one element.")
    unaligned = dense(E.UINT32, (3,), lead=3).read("data/row-major", "offset-3", "An offset that is no whole element.")
    yield unaligned.or_refused("unaligned-offset", "tensor.offset_inside_buffer", aligned)
    exact = dense(E.UINT16, (2, 3))
    yield exact.with_buffers([exact.buffers[0] + b"\xee" * 9]).read(
        "data/row-major", "spare-bytes", "The buffer is longer than need be."
    )


def unequal_morton_bits() -> Cases:
    """With two bits for axis 1 and one for axis 0, the formula skips address bit 2."""
    literal, twin = dense(E.UINT8, (2, 4), morton(1, 2)), specimen(LayoutTag.MORTON, E.UINT8)
    twin_case = twin.read("data/morton", "uint8", "A small morton tensor of uint8.")
    stored = unpacked(literal.buffers[0], 8)
    compacted = {"ok": spelled((stored[row + 2 * column] for row in range(2) for column in range(4)), 8)}
    refused = refusal("tensor.data_buffer_size")
    for name, tensor in (("holes", literal), ("no-room-for-holes", literal.with_buffers([literal.buffers[0][:8]]))):
        case = tensor.read(
            "data/morton", name, f"Bits [1, 2] reach address 11, in a buffer of {len(tensor.buffers[0])}."
        )
        as_written = case.vector.expectations[""] if tensor is literal else refused
        case = case.contested("morton-holes", formula=as_written, compacted=compacted, refused=refused)
        yield replace(case.but(twin=twin_case.vector.id, rule="tensor.data_buffer_size"), twin=twin_case)


def e8m0() -> Cases:
    tensor = dense(E.FLOAT8_E8M0, (4,), elements=[0x01, 0x7F, 0x86, 0xFE])
    twin = tensor.read("data/type", "float8-e8m0-ends", "The lowest and the highest valid code.")
    for position in (0, 3):
        yield tensor.damaged(
            twin, f"float8-e8m0-ff-at-{position}", "The code 0xff.", "tensor.e8m0_not_nan", 0, position, 0xFF, 1
        )
    yield tensor.damaged(twin, "float8-e8m0-00", "The code 0x00.", "tensor.e8m0_not_zero", 0, 1, 0x00, 1)


CASES = (types, packing, dense_layouts, offsets, unequal_morton_bits, e8m0)
