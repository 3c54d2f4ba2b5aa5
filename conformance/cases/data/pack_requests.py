"""`tensor.pack` for paged and quantized tensors, and what it has to refuse."""

from conformance._generated.enums import ElementType, LayoutTag
from conformance.cases.kit import example
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Case, Cases
from conformance.cases.kit.example import Example, dense, quantized, scattered
from conformance.cases.kit.fields import name_of
from conformance.cases.kit.schemes import SHORT_NAMES, STORAGE_TYPES
from conformance.cases.kit.specimens import specimen
from conformance.cases.oracle.packing import packed, unpacked

E = ElementType


def _paged(element_type: ElementType, layout: make.Fields, lengths: list[int]) -> Example:
    """As we would write it: pages in order, and zeros in the slots that are not used."""
    size, pages = layout["page_size"], iter(range(layout["num_pages"]))
    own = [[next(pages) for _ in range(-(-length // size))] for length in lengths]
    tensor, used = example.paged(element_type, layout, (2, 3), own, lengths), example.slots_of(size, own, lengths)
    pool = [bits if at // 6 in used else 0 for at, bits in enumerate(unpacked(tensor.buffers[0], element_type.bits))]
    return tensor.with_buffers([packed(pool, element_type.bits), *tensor.buffers[1:]])


def pages() -> Cases:
    family, doc = "data/block-paged", "The writer chooses the pages, and what their unused slots hold."
    for element_type in E:
        yield _paged(element_type, make.paged(2, 4, 1), [5]).written(family, name_of(element_type), doc)
    for name, layout, lengths in (
        ("full-pages", make.paged(4, 2, 1, index_type=1), [8]),
        ("two-sequences", make.paged(2, 4, 2), [3, 2]),
        ("empty-sequence", make.paged(3, 5, 4, index_type=1), [4, 0, 3, 5]),
        ("no-sequences", make.paged(4, 2, 0), []),
    ):
        yield _paged(E.UINT8, layout, lengths).written(family, name, doc)


def schemes() -> Cases:
    doc = "Codes are packed like any elements, and the parameters go to the buffers that the scheme names."
    for scheme in (
        make.per_tensor(0.5, 1),
        make.per_channel(1, 1, 2),
        make.per_block(1, 8),
        make.nf4(1, 8),
        make.mxfp(1, 16),
    ):
        for storage in STORAGE_TYPES[scheme["scheme_tag"]]:
            name = f"{SHORT_NAMES[scheme['scheme_tag']]}-{name_of(storage)}"
            yield quantized(dense(storage, (3, 16)), scheme).written("data/quantized", name, doc)
    for name, codes, scheme in (
        ("zero-points-first", dense(E.INT8, (3, 4)), make.per_block(1, 2, 2, 1, E.FLOAT16)),
        ("column-major", dense(E.INT4, (4, 3), make.COLUMN_MAJOR), make.per_block(0, 2, 1, 2, E.BFLOAT16)),
        ("tiled", dense(E.UINT4, (8, 3), make.tiled((3, 2))), make.nf4(0, 8)),
        ("csr", scattered(E.INT8, (4, 6), make.csr()), make.per_tensor(0.3)),
    ):
        yield quantized(codes, scheme).written("data/quantized", name, doc)
    for storage, scheme, shape in (
        (E.INT8, make.per_block(0, 4, 1, 2), (7,)),
        (E.UINT4, make.nf4(0, 8), (13,)),
        (E.UINT2, make.per_block(0, 4), (5, 3)),
    ):
        tensor, name = quantized(dense(storage, shape, scheme=scheme), scheme), f"{name_of(storage)}-partial"
        yield tensor.written("data/quantized", name, "The rest of a partial block is zeros.")


def _refused(tensor: Example, name: str, doc: str, rule: str | None, **request: object) -> Case:
    """Without a rule, the descriptor and the elements are each valid, but cannot go together."""
    family = f"data/{name_of(tensor.fields['layout']['layout_tag'])}"
    twin = tensor.written(family, f"before-{name}", "The request that another vector changes.")
    case = twin.refused(name, doc, rule or "tensor.buffers_present", request).needing("checks_packing")
    return case if rule else case.but(rule=None, expect={"error": "invalid_argument"})


def refusals() -> Cases:
    plain, csr = dense(E.UINT8, (2, 3), elements=range(1, 7)), specimen(LayoutTag.CSR, E.UINT8)
    for name, doc, elements in (
        ("too-few-elements", "Five elements for a shape of six.", "0102030405"),
        ("too-many-elements", "Seven elements for a shape of six.", "01020304050607"),
    ):
        yield _refused(plain, name, doc, "tensor.buffers_present", elements=elements)
    for tag in (tag for tag in LayoutTag if tag.kind == "sparse"):
        tensor = specimen(tag, E.UINT8)
        for name, stored in (("more", 5), ("fewer", 3)):
            doc, elements = (
                f"{stored} elements have a bit set, and nnz is 4.",
                "07" * stored + "00" * (len(tensor.elements) - stored),
            )
            yield _refused(tensor, f"{name}-entries-than-nnz", doc, "tensor.buffers_present", elements=elements)
    for name, rule, tensor, broken in (
        ("buffer-too-short", "tensor.data_buffer_size", plain, plain.with_(buffers=[make.handle(5)])),
        ("unknown-type", "tensor.element_type_known", plain, plain.with_(element_type=0x47)),
        ("a-buffer-missing", "tensor.buffer_count", csr, csr.with_buffers(csr.buffers[:2])),
    ):
        yield _refused(tensor, name, "The descriptor breaks a rule.", rule, hex=broken.request["hex"])
    exponents = dense(E.FLOAT8_E8M0, (3,), elements=[1, 2, 3])
    yield _refused(exponents, "e8m0-ff", "The last element is 0xff.", "tensor.e8m0_not_nan", elements="0102ff")
    narrow = dense(E.UINT4, (3,), elements=[1, 2, 3])
    yield _refused(narrow, "code-too-wide", "An element has a bit above its width.", None, elements="011f03")
    apart = dense(E.UINT8, (2, 3), make.strided(3, 1), range(1, 7))
    shared = apart.with_(layout=make.strided(2, 1)).with_buffers([bytes(5)]).request["hex"]
    yield _refused(
        apart, "two-elements-at-one-address", "Elements 3 and 4 differ, but share an address.", None, hex=shared
    )
    paged = _paged(E.UINT8, make.paged(2, 4, 1), [5])
    yield _refused(paged, "lengths-too-short", "The lengths do not add up to the tokens.", None, lengths=["4"])

    channels = quantized(dense(E.INT8, (2, 3)), make.per_channel(0, 1, 2), [1.0, 2.0], [0, 1])
    for name, doc, rule, changes in (
        ("nan-scale", "A scale is NaN.", "per_channel_affine.scales_usable", {"scales": "0000803f0000c07f"}),
        (
            "zero-point-128",
            "A zero point is no int8.",
            "per_channel_affine.zero_points_in_range",
            {"zero_points": "0000000080000000"},
        ),
        ("too-few-scales", "One scale for two channels.", "tensor.buffers_present", {"scales": "0000803f"}),
    ):
        yield _refused(channels, name, doc, rule, **changes)


CASES = (pages, schemes, refusals)
