"""Descriptors that cannot be read past. A reader may let them through, but has to refuse once it binds the buffers."""

from collections.abc import Iterable, Iterator

from conformance._generated.enums import ElementType, LayoutTag
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Case, Cases
from conformance.cases.kit.example import Example, dense, quantized
from conformance.cases.kit.fields import name_of
from conformance.cases.kit.specimens import DATA_LAYOUTS, specimen

E = ElementType


def _twin(tensor: Example, name: str) -> Case:
    family = f"data/{name_of(tensor.fields['layout']['layout_tag'])}"
    return tensor.read(family, f"bound-{name}", "The tensor whose descriptor other vectors damage.")


def _refused(twin: Case, name: str, doc: str, rule: str, path: str, tensor: Example) -> Case:
    return twin.refused(name, doc, rule, tensor.request, tensor.mark(path))


def _short(tensor: Example, name: str, indices: Iterable[int]) -> Cases:
    for index in indices:
        rule = "tensor.index_buffer_size" if index else "tensor.data_buffer_size"
        doc, path = f"Buffer {index} lacks its last byte, as its handle admits.", f"buffers[{index}].byte_size"
        yield _refused(_twin(tensor, name), f"{name}-buffer-{index}-short", doc, rule, path, tensor.cut(index))


def short_buffers() -> Cases:
    for tag in DATA_LAYOUTS:
        tensor = specimen(tag)
        # How many page numbers there are, or inner coordinates of a CSF tree, only the pointers say.
        unsized = {LayoutTag.BLOCK_PAGED: (1,), LayoutTag.CSF: (2, 4)}.get(tag, ())
        yield from _short(tensor, "int16", (index for index in range(len(tensor.buffers)) if index not in unsized))
        for element_type in (E.FLOAT64, E.BOOL, E.UINT4):
            yield from _short(specimen(tag, element_type), name_of(element_type), range(1))
        counts = {"more": [*tensor.buffers, bytes(8)]} | ({"less": tensor.buffers[:-1]} if tag.kind != "dense" else {})
        for name, buffers in counts.items():
            doc, other = f"The table has {len(buffers)} buffers.", tensor.with_buffers(buffers)
            yield _twin(tensor, "int16").refused(f"one-buffer-{name}", doc, "tensor.buffer_count", other.request)
    for element_type in sorted(set(E) - {E.INT16, E.FLOAT64, E.BOOL, E.UINT4}):
        yield from _short(specimen(LayoutTag.ROW_MAJOR, element_type), name_of(element_type), range(1))
    for element_type, count in ((E.BOOL, 9), (E.UINT4, 3), (E.INT2, 5)):
        yield from _short(dense(element_type, (count,)), f"{count}-{name_of(element_type)}", range(1))
    yield from _short(dense(E.UINT16, (2, 3), lead=4), "offset", range(1))


def wrapping_sizes() -> Cases:
    tensor = dense(E.FLOAT32, (4,))
    for name, shape in (
        ("count-wraps-to-4", [2**63 + 1, 4]),
        ("count-wraps-in-32-bits", [2**31 + 1, 4]),
        ("bytes-wrap-to-16", [2**62 + 4]),
        ("bits-wrap-to-128", [2**59 + 4]),
        ("length-cut-to-32-bits", [2**32 + 4]),
    ):
        doc, rule = "The size fits the buffer only if it overflows.", "tensor.data_buffer_size"
        yield _refused(_twin(tensor, "four"), name, doc, rule, "shape[0]", tensor.with_(shape=shape))


def dynamic_axes() -> Cases:
    tensor = dense(E.UINT8, (2, 3))
    for axis, shape in enumerate(([make.DYNAMIC, 3], [2, make.DYNAMIC])):
        doc, request = "Nothing is computed from a dynamic axis.", tensor.with_(shape=shape).request
        case = _twin(tensor, "static").refused(f"axis-{axis}-dynamic", doc, "tensor.axis_static", request)
        yield case.but(rule=None, expect={"error": "unsupported"})


def _senseless_layouts() -> Iterator[tuple[LayoutTag, str, str, str, object]]:
    yield LayoutTag.TILED, "empty-tile", "tiled.tile_not_empty", "tile_shape", [0, 4]
    yield LayoutTag.TILED, "morton-tiles", "tiled.outer_layout_allowed", "outer_layout", LayoutTag.MORTON
    yield LayoutTag.TILED, "sparse-inside-tiles", "tiled.inner_layout_allowed", "inner_layout", LayoutTag.COO
    yield LayoutTag.MORTON, "too-few-bits", "morton.bits_cover_shape", "morton_bits", [1, 2]
    yield LayoutTag.BLOCK_PAGED, "empty-pages", "block_paged.page_not_empty", "page_size", 0
    yield LayoutTag.BLOCK_PAGED, "unknown-index-type", "block_paged.index_type_known", "index_type", 2


def senseless_layouts() -> Cases:
    for tag, name, rule, field, value in _senseless_layouts():
        tensor = specimen(tag)
        other = tensor.with_(layout=tensor.fields["layout"] | {field: value})
        doc = f"With this {field}, the spec gives the elements no addresses."
        yield _twin(tensor, "int16").refused(name, doc, rule, other.request).but(level="must")


def senseless_schemes() -> Cases:
    blocks = quantized(dense(E.INT8, (2, 8)), make.per_block(1, 4, 1, 2))
    levels = quantized(dense(E.UINT4, (2, 8)), make.nf4(1, 8))
    for family, tensor, name, rule, field, value in (
        ("per-block", blocks, "block-of-0", "per_block_affine.block_size_minimum", "block_size", 0),
        ("per-block", blocks, "unknown-scale-type", "per_block_affine.scale_type_allowed", "scale_type", 0x47),
        ("nf4", levels, "block-of-0", "nf4.block_size_minimum", "block_size", 0),
    ):
        twin = tensor.evaluated(f"values/{family}", "bound", "The tensor whose descriptor other vectors damage.")
        other = tensor.with_(quantization=tensor.fields["quantization"] | {field: value})
        doc = f"With this {field}, the spec gives the elements no values."
        yield twin.refused(name, doc, rule, other.request).but(level="must")


CASES = (short_buffers, wrapping_sizes, dynamic_axes, senseless_layouts, senseless_schemes)
