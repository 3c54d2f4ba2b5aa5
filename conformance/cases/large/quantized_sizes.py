"""Each scheme, at every block size, at the thresholds of length, and at the shapes of real weights."""

import math
from collections.abc import Iterator
from itertools import cycle, product
from typing import Any

from conformance._generated.enums import ElementType, LayoutTag, SchemeTag
from conformance.cases.kit import fields as make
from conformance.cases.kit.fields import Fields, name_of
from conformance.cases.kit.schemes import BLOCK_SCALE_TYPES, BLOCK_SIZES, SHORT_NAMES, STORAGE_TYPES
from conformance.cases.large.drafts import LENGTHS, LONG, Recipes, bare, label, layout_for, scheme_of, tensor
from conformance.cases.large.thresholds import matrix_of
from conformance.suite import Vector

E, S = ElementType, SchemeTag
# What converters choose unless they are told otherwise.
USUAL = {
    S.PER_TENSOR_AFFINE: (E.INT8, 1),
    S.PER_CHANNEL_AFFINE: (E.INT8, 1),
    S.PER_BLOCK_AFFINE: (E.INT8, 32),
    S.NF4: (E.UINT4, 64),
    S.MXFP: (E.FLOAT8_E4M3, 32),
}
_USUAL_SIZES = {S.PER_BLOCK_AFFINE: (32, 64, 128), S.NF4: (64, 128), S.MXFP: (32,)}


def _forms(tag: SchemeTag) -> Iterator[dict[str, Any]]:
    symmetries = (True,) if tag in (S.NF4, S.MXFP) else (True, False)
    for symmetric, scale_type in product(symmetries, BLOCK_SCALE_TYPES if tag is S.PER_BLOCK_AFFINE else [E.FLOAT32]):
        yield {"symmetric": symmetric, "scale_type": scale_type}


def _recipe(doc: str, storage: ElementType, shape: tuple[int, ...], scheme: Fields, action: str = "values") -> Vector:
    words = [name_of(storage), label(shape)]
    words += [f"{key.replace('_', '-')}-{scheme[key]}" for key in ("axis", "block_size") if key in scheme]
    words += [name_of(scheme["scale_type"])] if scheme["scheme_tag"] is S.PER_BLOCK_AFFINE else []
    words += ["asymmetric"] if scheme.get("zero_point") or scheme.get("zero_point_buffer_index") == 2 else []
    name = "-".join(words).replace("block-size", "by")
    return bare(SHORT_NAMES[scheme["scheme_tag"]], action, name, doc, tensor(storage, shape, scheme=scheme))


def block_sizes() -> Recipes:
    """The usual sizes get every form. Each other size gets every storage type, and the forms in turn."""
    doc = "Ports have a kernel of their own for some block sizes."
    for tag, sizes in BLOCK_SIZES.items():
        in_turn = cycle(_forms(tag))
        for size in sizes:
            for storage in STORAGE_TYPES[tag]:
                length = size * (5 if size <= 128 else 3)
                for form in _forms(tag) if size in _USUAL_SIZES[tag] else [next(in_turn)]:
                    yield _recipe(doc, storage, (7 if size <= 128 else 2, length), scheme_of(tag, 1, size, **form))
                if size in _USUAL_SIZES[tag] or storage is USUAL[tag][0]:
                    yield _recipe(doc, storage, (length, 3), scheme_of(tag, 0, size, **next(in_turn)))
            next(in_turn)


def _of_length(tag: SchemeTag, length: int, axis: int, form: dict[str, Any]) -> tuple[tuple[int, ...], Fields]:
    if tag is S.PER_CHANNEL_AFFINE:
        return matrix_of(length), scheme_of(tag, axis, **form)
    size = USUAL[tag][1] if length > 1001 else 16
    if tag is S.MXFP:
        # Its blocks are whole, so it steps a block where others step an element.
        length = (math.ceil if length % size == 1 else math.floor)(length / size) * size
    return (length,), scheme_of(tag, 0, size, **form)


def lengths() -> Recipes:
    doc = "A length near one at which ports change to another loop."
    for tag in S:
        for position, storage in enumerate(STORAGE_TYPES[tag]):
            forms = list(_forms(tag))
            own = [*(LENGTHS if storage is USUAL[tag][0] else (65, 1001, 1025, 4097, 16385)), 257 * 257]
            for turn, length in enumerate(own, position):
                shape, scheme = _of_length(tag, length, turn // 2 % 2, forms[turn % len(forms)])
                yield _recipe(doc, storage, shape, scheme)
                if storage is USUAL[tag][0]:
                    yield _recipe(doc, storage, shape, scheme, "pack")
                    yield _recipe(doc, storage, shape, scheme, "elements")


def weights() -> Recipes:
    doc = "The shape of a real weight."
    for axis in (0, 1):
        for size in _USUAL_SIZES[S.PER_BLOCK_AFFINE]:
            for storage, form in zip((E.INT8, E.INT4, E.UINT4), (2, 0, 4), strict=True):
                scheme = scheme_of(S.PER_BLOCK_AFFINE, axis, size, **list(_forms(S.PER_BLOCK_AFFINE))[form])
                yield _recipe(doc, storage, (384, 384), scheme)
        for size in _USUAL_SIZES[S.NF4]:
            yield _recipe(doc, E.UINT4, (384, 384), scheme_of(S.NF4, axis, size))
        for storage in STORAGE_TYPES[S.MXFP]:
            yield _recipe(doc, storage, (384, 384) if storage.kind == "float" else (128, 512), scheme_of(S.MXFP, axis))
        for storage, symmetric in ((E.INT8, True), (E.UINT8, False), (E.INT4, True)):
            yield _recipe(doc, storage, (384, 384), scheme_of(S.PER_CHANNEL_AFFINE, axis, symmetric=symmetric))
    for tag, (storage, size) in USUAL.items():
        for axis in (0,) if tag is S.PER_TENSOR_AFFINE else (0, 1):
            yield _recipe(doc, storage, (128, 64, 3, 3), scheme_of(tag, axis, size))


def over_a_million() -> Recipes:
    doc = "Over 2^20 elements."
    for tag, (storage, size) in USUAL.items():
        yield _recipe(doc, storage, (2741, 384) if size > 1 else (1031, 1027), scheme_of(tag, 1, size))
        if tag is not S.PER_TENSOR_AFFINE:
            narrow = {S.NF4: E.UINT4, S.MXFP: E.FLOAT4_E2M1}.get(tag, E.UINT4)
            yield _recipe(
                doc, narrow, (1056 if tag is S.MXFP else 1031, 1027), scheme_of(tag, 0, size, symmetric=False)
            )


def tails() -> Recipes:
    doc = "A matrix that is large both ways, with a tail after the last full tile of any usual size."
    for tag, (storage, size) in USUAL.items():
        length = 1024 + max(size, 16)
        for axis, shape in enumerate(((length, 131), (131, length))):
            yield _recipe(doc, storage, shape, scheme_of(tag, axis, size, symmetric=bool(axis)))


def long_axes() -> Recipes:
    doc = "Each axis in turn is the long one, and scales pass 255 or 65,535."
    for tag in list(S)[1:]:
        storage, size = USUAL[tag][0], BLOCK_SIZES.get(tag, [2])[0]
        for rank in (2, 3, 4):
            for axis, long_axis in product(range(rank), repeat=2):
                if rank < 4 or axis == long_axis:
                    shape = [2] * rank
                    shape[axis] = size
                    shape[long_axis] = 263 * (size if long_axis == axis else 1)
                    yield _recipe(doc, storage, tuple(shape), scheme_of(tag, axis, size, symmetric=bool(rank % 2)))
        # One scale for each of many lines, and many along one line.
        by_lines = scheme_of(tag, 0 if tag is S.PER_CHANNEL_AFFINE else 1, size, symmetric=False)
        yield _recipe(doc, storage, (LONG, size), by_lines)
        if tag is S.PER_CHANNEL_AFFINE:
            yield _recipe(doc, storage, (2, LONG), scheme_of(tag, 1))
        else:
            yield _recipe(doc, storage, (LONG * size,), scheme_of(tag, 0, size, scale_type=E.FLOAT16))


def repetition() -> Recipes:
    doc = "As in real data, codes and scales repeat, but not in step with each other or with the zero points."
    for tag, (usual, size) in USUAL.items():
        for storage in dict.fromkeys([usual, *(own for own in STORAGE_TYPES[tag] if own in (E.UINT8, E.UINT4))]):
            for axis, shape in enumerate(((64, 515), (33, 512))):
                fields = tensor(storage, shape, scheme=scheme_of(tag, axis, size, symmetric=False), repeats=True)
                yield bare(SHORT_NAMES[tag], "values", f"{name_of(storage)}-repeats-{label(shape)}", doc, fields)


def in_layouts() -> Recipes:
    doc = "Scales follow the logical index, wherever a code is stored."
    shape: tuple[int, ...]
    for layout in (tag for tag in LayoutTag if tag.kind == "dense" and tag is not LayoutTag.ROW_MAJOR):
        for turn, (tag, (storage, size)) in enumerate(USUAL.items()):
            oblong = (192, 131) if turn % 2 else (131, 192)
            shape = (128, 128) if layout is LayoutTag.HILBERT else oblong
            fields = tensor(storage, shape, layout_for(layout, shape), scheme_of(tag, 1 - turn % 2, size))
            yield bare(name_of(layout), "values", SHORT_NAMES[tag], doc, fields)
    for name, shape, pages in (
        ("300-slots", (290, 2, 64), make.paged(16, 24, 3)),
        ("65699-slots", (LONG, 1, 2), make.paged(32, LONG // 32 + 4, 3)),
    ):
        scheme = scheme_of(S.PER_BLOCK_AFFINE, 0, pages["page_size"], symmetric=False, scale_type=E.FLOAT16)
        yield bare("block-paged", "values", name, doc, tensor(E.INT8, shape, pages, scheme))


RECIPES = (block_sizes, lengths, weights, over_a_million, tails, long_axes, repetition, in_layouts)
