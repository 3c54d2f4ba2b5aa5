"""Quantization in the other layouts. Scales follow an element's logical index, wherever its code is stored."""

from dataclasses import replace

from conformance._generated.enums import ElementType, LayoutTag
from conformance.cases.kit import example
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Case, Cases
from conformance.cases.kit.example import Example, dense, quantized, scattered, spelled_values
from conformance.cases.kit.fields import name_of
from conformance.cases.kit.schemes import SHORT_NAMES

E = ElementType


def _case(tensor: Example, label: str = "", doc: str = "The scheme in this layout.") -> Case:
    layout, scheme = tensor.fields["layout"]["layout_tag"], tensor.fields["quantization"]["scheme_tag"]
    return tensor.evaluated(f"values/{name_of(layout)}", "-".join(filter(None, [SHORT_NAMES[scheme], label])), doc)


def dense_layouts() -> Cases:
    for shape, layout in (
        ((16, 3), make.COLUMN_MAJOR),
        ((16, 3), make.strided(-1, 17)),
        ((16, 3), make.tiled((3, 2), make.COLUMN_MAJOR)),
        ((16, 5), make.morton(4, 3)),
        ((16, 16), make.hilbert(4, 2)),
    ):
        for storage, scheme in (
            (E.UINT8, make.per_tensor(0.3, 100)),
            (E.INT4, make.per_channel(1, 1, 2)),
            (E.INT2, make.per_block(0, 4, 1, 2, E.BFLOAT16)),
            (E.UINT4, make.nf4(0, 8)),
            (E.FLOAT4_E2M1, make.mxfp(0, 16)),
        ):
            yield _case(quantized(dense(storage, shape, layout), scheme))
    scheme = make.per_block(1, 2)
    partial = quantized(dense(E.INT8, (2, 5), make.COLUMN_MAJOR, scheme=scheme), scheme)
    yield _case(partial, "partial", "The short block is on the slowest axis, so all padding is at the end.")
    for label, storage, lengths, scheme in (
        ("partial-int4", E.INT4, (3, 2, 5), make.per_block(2, 4, 1, 2)),
        ("partial", E.UINT4, (3, 11), make.nf4(1, 8)),
        ("partial-column", E.INT8, (5, 1), make.per_block(0, 4)),
    ):
        partial = quantized(dense(storage, lengths, make.COLUMN_MAJOR, scheme=scheme), scheme)
        yield _case(partial, label, "Only the end of the buffer is padded, on any reading.")
    broadcast = quantized(dense(E.INT8, (3, 4), make.strided(0, 1)), make.per_channel(0))
    yield _case(broadcast, "broadcast", "The rows share their codes, but not their scales.")


def sparse_layouts() -> Cases:
    for layout, shape, count in (
        (make.coo(), (4, 6), 2),
        (make.csr(), (4, 6), 3),
        (make.csc(), (4, 6), 3),
        (make.csf((2, 0, 1)), (3, 16, 2), 7),
    ):
        codes = scattered(E.INT4, shape, layout)
        plain = _case(quantized(codes, make.per_tensor(0.3)), "symmetric", "A missing entry is zero on any reading.")
        yield plain
        shifted = quantized(codes, make.per_tensor(0.5, 3))
        case = _case(shifted, "asymmetric", "A missing entry is either the number zero or the code zero.")
        as_code = spelled_values(replace(shifted, elements=[code or 0 for code in shifted.elements]).values())
        yield case.contested("sparse-missing-entry", real_zero=case.vector.expectations[""], code_zero={"ok": as_code})
        by_channel = _case(quantized(codes, make.per_channel(1, count), [0.5 + n for n in range(shape[1])]))
        if layout["layout_tag"] is not LayoutTag.CSF:
            yield by_channel.or_refused("sparse-parameter-buffers", "tensor.buffer_count", plain)
            continue
        yield by_channel
        for storage, scheme, blocks in (
            (E.INT4, make.per_block(1, 4, count), 24),
            (E.INT4, make.mxfp(1, 16, count), 6),
        ):
            tensor = quantized(scattered(storage, shape, layout), scheme, [2.0 ** (n - 9) for n in range(blocks)])
            yield _case(tensor).or_refused("sparse-blocks", "tensor.exact_buffer_size", plain)


def paged_layout() -> Cases:
    pages, lengths = [[3, 0], [3, 1]], [3, 4]
    codes = example.paged(E.INT8, make.paged(2, 4, 2), (2, 3), pages, lengths)
    uses = [slot for slot in example.slots_of(2, pages, lengths) for _ in range(6)]
    scales, doc = (
        [0.25 + slot for slot in range(8)],
        "Each slot of the pool has a scale, so a shared page shares its scales.",
    )
    twin = _case(quantized(codes, make.per_block(0, 2, 3), scales, uses=uses), "symmetric", doc)
    yield twin
    yield _case(quantized(codes, make.per_block(0, 2, 3, 4, E.FLOAT16), scales, uses=uses), "asymmetric", doc)
    for label, scheme in (
        ("", make.per_tensor(0.3, 5)),
        ("axis-1", make.per_channel(1, 3)),
        ("axis-2", make.per_channel(2, 3, 4)),
    ):
        yield _case(quantized(codes, scheme), label).or_refused(
            "paged-parameters", "tensor.parameter_buffer_size", twin
        )


CASES = (dense_layouts, sparse_layouts, paged_layout)
