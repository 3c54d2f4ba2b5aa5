"""Hypothesis strategies for small valid tensors, within what a port claims."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TypeVar

from hypothesis import strategies as st

from conformance._generated.enums import ElementType, LayoutTag, SchemeTag
from conformance.cases.kit import example
from conformance.cases.kit import fields as make
from conformance.cases.kit.example import Example
from conformance.cases.kit.fields import Fields
from conformance.cases.kit.schemes import BLOCK_SCALE_TYPES, STORAGE_TYPES
from conformance.cases.oracle import addressing
from conformance.runner.results import Claims

Tag = TypeVar("Tag", ElementType, LayoutTag, SchemeTag)

_SMALLEST_BLOCK = {SchemeTag.PER_BLOCK_AFFINE: 2, SchemeTag.NF4: 8, SchemeTag.MXFP: 16}
_RANKS = {LayoutTag.CSR: (2, 2), LayoutTag.CSC: (2, 2), LayoutTag.CSF: (3, 4), LayoutTag.HILBERT: (2, 3)}


def _claimed(tags: Iterable[Tag], claims: Claims) -> list[Tag]:
    return [tag for tag in tags if tag.tier == 1 or tag.name.lower() in claims.features]


def _numbers(count: int, lowest: int, highest: int) -> st.SearchStrategy[list[int]]:
    return st.lists(st.integers(lowest, highest), min_size=count, max_size=count)


@st.composite
def schemes(draw: st.DrawFn, claims: Claims, rank: int = 3) -> Fields:
    tag, axis = draw(st.sampled_from(_claimed(SchemeTag, claims))), draw(st.integers(0, rank - 1))
    zero_points = draw(st.sampled_from([make.NO_BUFFER, 2]))
    if tag is SchemeTag.PER_TENSOR_AFFINE:
        scale = draw(st.floats(width=32, allow_nan=False, allow_infinity=False).filter(bool))
        return make.per_tensor(scale, draw(st.integers(0, 1)))
    if tag is SchemeTag.PER_CHANNEL_AFFINE:
        return make.per_channel(axis, 1, zero_points)
    size = _SMALLEST_BLOCK[tag] << draw(st.integers(0, 1))
    if tag is SchemeTag.PER_BLOCK_AFFINE:
        return make.per_block(axis, size, 1, zero_points, draw(st.sampled_from(BLOCK_SCALE_TYPES)))
    return (make.nf4 if tag is SchemeTag.NF4 else make.mxfp)(axis, size)


@st.composite
def _layouts(draw: st.DrawFn, tag: LayoutTag, shape: list[int]) -> Fields:
    rank, orders = len(shape), st.sampled_from([make.ROW_MAJOR, make.COLUMN_MAJOR])
    if tag is LayoutTag.STRIDED:
        return make.strided(*draw(_numbers(rank, -9, 9)))
    if tag is LayoutTag.TILED:
        tile = draw(_numbers(rank, 1, 3))
        tiles = make.tiled(tile, draw(orders), draw(orders))
        return make.tiled([2 * n for n in tile], draw(orders), tiles) if rank < 3 and draw(st.booleans()) else tiles
    if tag is LayoutTag.MORTON:
        return make.morton(*[max(1, (max(shape) - 1).bit_length())] * rank)
    if tag is LayoutTag.HILBERT:
        return make.hilbert(shape[0].bit_length() - 1, rank)
    if tag is LayoutTag.CSF:
        return make.csf(draw(st.permutations(range(rank))))
    return make.coo() if tag is LayoutTag.COO else {"layout_tag": tag}


@st.composite
def _plain(draw: st.DrawFn, claims: Claims, types: list[ElementType]) -> Example:
    tags = [tag for tag in _claimed(LayoutTag, claims) if tag.kind != "virtual"]
    tag = draw(st.sampled_from(tags)) if "reader" in claims.profiles else LayoutTag.ROW_MAJOR
    # E8M0 has no zero for a sparse tensor to leave out.
    element_type = draw(st.sampled_from([t for t in types if tag.kind != "sparse" or t is not ElementType.FLOAT8_E8M0]))
    if tag is LayoutTag.BLOCK_PAGED:
        size, lengths = draw(st.integers(1, 4)), draw(st.lists(st.integers(1, 6), min_size=1, max_size=3))
        pages = [draw(_numbers(-(-length // size), 0, 4)) for length in lengths]
        layout = make.paged(size, 5, len(lengths), index_type=draw(st.integers(0, 1)))
        return example.paged(element_type, layout, (draw(st.integers(1, 2)), draw(st.integers(1, 3))), pages, lengths)
    rank = draw(st.integers(*_RANKS.get(tag, (1, 3))))
    shape = [2 << draw(st.integers(0, 1))] * rank if tag is LayoutTag.HILBERT else draw(_numbers(rank, 1, 5))
    layout = draw(_layouts(tag, shape))
    if tag.kind == "sparse":
        return example.scattered(element_type, shape, layout)
    lead = draw(st.integers(0, 2)) * max(element_type.bits // 8, 1)
    return example.dense(element_type, shape, layout, lead=0 if tag is LayoutTag.HILBERT else lead)


@st.composite
def _quantized(draw: st.DrawFn, claims: Claims) -> Example:
    shape = draw(st.lists(st.integers(1, 3), min_size=1, max_size=3))
    scheme = draw(schemes(claims, len(shape)).filter(lambda s: _claimed(STORAGE_TYPES[s["scheme_tag"]], claims)))
    storage = draw(st.sampled_from(_claimed(STORAGE_TYPES[scheme["scheme_tag"]], claims)))
    if "block_size" in scheme:
        shape[scheme["axis"]] *= scheme["block_size"]
        partial_block = draw(st.integers(0, 1))
        if len(shape) == 1 and scheme["scheme_tag"] is not SchemeTag.MXFP:
            shape[0] += partial_block
    layouts = [make.ROW_MAJOR, make.COLUMN_MAJOR] if "reader" in claims.profiles else [make.ROW_MAJOR]
    layout = draw(st.sampled_from(layouts))
    codes = example.patterns(storage, math.prod(shape), draw(st.integers(0, 1 << 16)))
    scales = None
    if draw(st.booleans()) and scheme["scheme_tag"] is not SchemeTag.MXFP:
        scales = [draw(st.floats(2.0**-24, 2.0**15, width=32))] * addressing.parameter_count(scheme, shape)
    return example.quantized(example.dense(storage, shape, layout, codes, scheme=scheme), scheme, scales)


def tensors(claims: Claims, *, with_values: bool = False) -> st.SearchStrategy[Example]:
    """`with_values` keeps to those that `tensor.values` is defined for."""
    types = [t for t in _claimed(ElementType, claims) if not with_values or (t.bits <= 16 and t.kind != "bool")]
    plain = _plain(claims, types)
    return st.one_of(plain, _quantized(claims)) if "quantization" in claims.profiles else plain
