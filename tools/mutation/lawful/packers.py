"""Ports that fill buffers in another way than the reference, with the same elements."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import hurray_ref as hr
from conformance.runner.function_port import Answer
from conformance.suite import Json
from hurray_ref.kernels.dtypes import Array
from tools.mutation.lawful.lawful_port import Change, LawfulPort
from tools.mutation.lawful.subjects import Test, descriptors_of, where

_NOISE = 0xA5


def _bytes(spelled: str) -> Array:
    return np.frombuffer(bytes.fromhex(spelled), np.uint8)


def _with_noise(request: Json, reference: Answer) -> Json:
    """Packing elements without a zero byte shows which bytes hold no element."""
    data, *others = reference(request)["ok"]
    marked = reference(request | {"elements": "01" * (len(request["elements"]) // 2)})["ok"][0]
    return {"ok": [np.where(_bytes(marked), _bytes(data), np.uint8(_NOISE)).tobytes().hex(), *others]}


def _from_the_last_page(request: Json, reference: Answer) -> Json:
    reply = reference(request)
    layout: Any = descriptors_of(request, reply)[0].layout
    pool, table, *others = reply["ok"]
    pages = np.frombuffer(bytes.fromhex(table), f"<u{layout.index_type.bits // 8}")
    if not pages.size:
        return reply
    mirrored = _bytes(pool).reshape(layout.num_pages, -1)[::-1]
    return {"ok": [mirrored.tobytes().hex(), (layout.num_pages - 1 - pages).tobytes().hex(), *others]}


def _laid_out(*kinds: type) -> Test:
    """Narrow elements and blocks bring bits that have to be zero, so these ports leave them alone."""
    return lambda tensor: isinstance(tensor.layout, kinds) and tensor.element_bits >= 8 and not tensor.quantization


def _port(name: str, freedom: str, source: str, test: Test, change: Change, *, at_size: bool = False) -> LawfulPort:
    return LawfulPort(f"pack/{name}", freedom, source, ("tensor.pack",), where(test, change), at_size=at_size)


def ports() -> Iterator[LawfulPort]:
    for name, place, source, test in (
        ("offset", "before the byte offset", "memory-layout.md § byte_offset", _laid_out(hr.RowMajor, hr.ColumnMajor)),
        ("gaps", "that strides step over", "layouts/strided.md § Buffer Size", _laid_out(hr.Strided)),
        ("tiles", "that fill up the tiles at the edge", "layouts/tiled.md § Boundary Padding", _laid_out(hr.Tiled)),
        ("morton", "of Morton addresses outside the shape", "layouts/morton.md § Buffer Size", _laid_out(hr.Morton)),
        ("slots", "of slots without a token", "layouts/block-paged.md § Storage Invariants", _laid_out(hr.BlockPaged)),
    ):
        yield _port(f"noise-in-{name}", f"The bytes {place} are not zero.", source, test, _with_noise)
    yield _port(
        "pages-backwards",
        "Sequences take their pages from the end of the pool.",
        "layouts/block-paged.md § Element Lookup",
        _laid_out(hr.BlockPaged),
        _from_the_last_page,
        at_size=True,
    )
