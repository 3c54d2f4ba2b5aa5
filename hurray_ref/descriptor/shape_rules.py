"""Rules between the shape and the layout, the shard or the statistics."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from hurray_ref._generated import Csf, Hilbert, Layout, Morton, Shard, Statistics, Tiled
from hurray_ref._generated.tensor import TensorDescriptorFields
from hurray_ref.descriptor.geometry import SparseLayout
from hurray_ref.wire.violations import broken

# None stands for a dynamic axis, which satisfies every rule until its length is known.
Lengths: TypeAlias = tuple[int | None, ...]


def _check_tiled(layout: Tiled, shape: Lengths) -> None:
    field = "layout"
    while inner := layout.inner_tiles:
        field += ".inner_tiles"
        for axis, (outside, inside) in enumerate(zip(layout.tile_shape, inner.tile_shape, strict=True)):
            if outside % inside:
                found = f"a tile of {inside} in a tile of {outside}"
                raise broken("tiled.inner_tiles_divide", found, field=f"{field}.tile_shape[{axis}]")
        layout = inner


def _check_morton(layout: Morton, shape: Lengths) -> None:
    for axis, (length, bits) in enumerate(zip(shape, layout.morton_bits, strict=True)):
        if length and (length - 1).bit_length() > bits:
            found = f"{bits} bits for an axis of {length}"
            raise broken("morton.bits_cover_shape", found, field=f"layout.morton_bits[{axis}]")


def _check_hilbert(layout: Hilbert, shape: Lengths) -> None:
    for axis, length in enumerate(shape):
        if length is not None and (length.bit_count() != 1 or length.bit_length() != layout.hilbert_order + 1):
            found = f"an axis of {length} at order {layout.hilbert_order}"
            raise broken("hilbert.shape_is_cube", found, field=f"shape[{axis}]")


def _check_csf(layout: Csf, shape: Lengths) -> None:
    if sorted(layout.mode_order) != list(range(len(shape))):
        raise broken("csf.mode_order_is_permutation", f"the order {list(layout.mode_order)}", field="layout.mode_order")


LAYOUT_CHECKS: dict[type, Callable[[Any, Lengths], None]] = {
    Tiled: _check_tiled,
    Morton: _check_morton,
    Hilbert: _check_hilbert,
    Csf: _check_csf,
}


def check_shard(shard: Shard, shape: Lengths) -> None:
    for axis, (length, start, parent) in enumerate(zip(shape, shard.shard_offset, shard.parent_shape, strict=True)):
        if length is None or parent == TensorDescriptorFields.dynamic:
            field = f"shape[{axis}]" if length is None else f"shard.parent_shape[{axis}]"
            raise broken("shard.shapes_static", f"a dynamic axis {axis}", field=field)
        if start + length > parent:
            found = f"{length} elements from {start} on, in a parent of {parent}"
            raise broken("shard.inside_parent", found, field=f"shard.shard_offset[{axis}]")


def check_statistics(statistics: Statistics, layout: Layout) -> None:
    is_computed = statistics.computed_mask & Statistics.nnz_valid
    if is_computed and isinstance(layout, SparseLayout) and statistics.nnz != layout.nnz:
        found = f"a count of {statistics.nnz} for {layout.nnz} entries"
        raise broken("statistics.nnz_matches_layout", found, field="statistics.nnz")
