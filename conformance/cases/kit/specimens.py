"""One small tensor in each layout, for any element type."""

from typing import NamedTuple

from conformance._generated.enums import ElementType, LayoutTag
from conformance.cases.kit import example
from conformance.cases.kit import fields as make
from conformance.cases.kit.example import Example

DATA_LAYOUTS = [tag for tag in LayoutTag if tag is not LayoutTag.COMPOSITE_HEAD]

# Counts are multiples of four, on which the two formulas for six-bit types agree.
_DENSE = {
    LayoutTag.ROW_MAJOR: ((3, 4), make.ROW_MAJOR),
    LayoutTag.COLUMN_MAJOR: ((4, 3), make.COLUMN_MAJOR),
    LayoutTag.STRIDED: ((3, 4), make.strided(2, 9)),
    LayoutTag.TILED: ((3, 5), make.tiled((2, 4))),
    LayoutTag.MORTON: ((4, 3), make.morton(2, 2)),
    LayoutTag.HILBERT: ((4, 4), make.hilbert(2, 2)),
}
_SPARSE: dict[LayoutTag, tuple[make.Fields, list[tuple[int, ...]], tuple[int, ...]]] = {
    LayoutTag.COO: (make.coo(), [(0, 1), (0, 4), (2, 0), (3, 3)], (4, 5)),
    LayoutTag.CSR: (make.csr(), [(0, 1), (0, 4), (2, 0), (3, 3)], (4, 5)),
    LayoutTag.CSC: (make.csc(), [(0, 1), (2, 1), (2, 0), (3, 4)], (4, 5)),
    LayoutTag.CSF: (make.csf((0, 1, 2)), [(0, 0, 1), (0, 2, 3), (1, 1, 0), (1, 1, 2)], (2, 3, 4)),
}


def specimen(tag: LayoutTag, element_type: ElementType = ElementType.INT16) -> Example:
    if tag in _DENSE:
        return example.dense(element_type, *_DENSE[tag])
    if tag in _SPARSE:
        layout, indices, shape = _SPARSE[tag]
        values = example.patterns(element_type, len(indices), int(tag))
        return example.sparse(
            element_type, shape, layout, {i: bits or 1 for i, bits in zip(indices, values, strict=True)}
        )
    return example.paged(element_type, make.paged(2, 4, 2), (1, 3), [[3, 0], [2]], [3, 2])


class BadTensor(NamedTuple):
    name: str
    doc: str
    rule: str
    # The profile by which a port claims to check such contents.
    checker: str
    sound: Example
    unsound: Example


def bad_tensors() -> list[BadTensor]:
    """Tensors with bad buffer contents, to put into containers."""
    codes, nan, far = example.dense(ElementType.INT8, (2, 16)), "0000c07f", "0900000000000000"
    channels = example.quantized(codes, make.per_channel())
    found = []
    for name, rule, tensor, buffer, ending in (
        ("nan-scale", "per_channel_affine.scales_usable", channels, 1, nan),
        ("coo-coordinate", "coo.coordinates_in_bounds", specimen(LayoutTag.COO), 1, far),
        ("csr-pointer", "csr.pointers_ordered", specimen(LayoutTag.CSR), 2, far),
        ("csc-coordinate", "csc.coordinates_in_bounds", specimen(LayoutTag.CSC), 1, far),
        ("csf-coordinate", "csf.coordinates_in_bounds", specimen(LayoutTag.CSF), 6, far),
        ("page", "block_paged.pages_in_pool", specimen(LayoutTag.BLOCK_PAGED), 1, far[:8]),
        ("mxfp-scale", "tensor.e8m0_not_nan", example.quantized(codes, make.mxfp(1, 16)), 1, "ff"),
    ):
        buffers = list(tensor.buffers)
        buffers[buffer] = buffers[buffer][: -len(ending) // 2] + bytes.fromhex(ending)
        checker, doc = "numerics" if tensor.fields["quantization"] else "reader", f"Buffer {buffer} ends in {ending}."
        found.append(BadTensor(name, doc, rule, checker, tensor, tensor.with_buffers(buffers)))
    return found
