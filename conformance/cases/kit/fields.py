"""Wire values for each structure, with the usual choices filled in."""

from collections.abc import Sequence
from typing import Any

from conformance._generated.enums import CombineOp, CompositionRule, ElementType, LayoutTag, SchemeTag

Fields = dict[str, Any]

NO_BUFFER = 0xFFFFFFFF
DYNAMIC = 0xFFFFFFFFFFFFFFFF
PRIVATE_TAGS = range(0xF0, 0xFF)


def name_of(tag: Any) -> str:
    return str(tag.name.lower().replace("_", "-"))


def per_tensor(scale: float | bytes = 0.5, zero_point: int = 0) -> Fields:
    return {"scheme_tag": SchemeTag.PER_TENSOR_AFFINE, "scale": scale, "zero_point": zero_point}


def _indexed(tag: SchemeTag, axis: int, scales: int, **others: int) -> Fields:
    return {"scheme_tag": tag, "axis": axis, "scale_buffer_index": scales, **others}


def per_channel(axis: int = 0, scales: int = 1, zero_points: int = NO_BUFFER) -> Fields:
    others = {"zero_point_buffer_index": zero_points, "scale_type": ElementType.FLOAT32}
    return _indexed(SchemeTag.PER_CHANNEL_AFFINE, axis, scales, **others)


def per_block(
    axis: int = 0, size: int = 32, scales: int = 1, zero_points: int = NO_BUFFER, scale_type: int = ElementType.FLOAT32
) -> Fields:
    others = {"block_size": size, "zero_point_buffer_index": zero_points, "scale_type": scale_type}
    return _indexed(SchemeTag.PER_BLOCK_AFFINE, axis, scales, **others)


def nf4(axis: int = 0, size: int = 64, scales: int = 1) -> Fields:
    return _indexed(SchemeTag.NF4, axis, scales, block_size=size)


def mxfp(axis: int = 0, size: int = 32, scales: int = 1) -> Fields:
    return _indexed(SchemeTag.MXFP, axis, scales, block_size=size)


ROW_MAJOR: Fields = {"layout_tag": LayoutTag.ROW_MAJOR}
COLUMN_MAJOR: Fields = {"layout_tag": LayoutTag.COLUMN_MAJOR}


def strided(*strides: int) -> Fields:
    return {"layout_tag": LayoutTag.STRIDED, "strides": list(strides)}


def tiled(tile: Sequence[int], outer: Fields = ROW_MAJOR, inner: Fields = ROW_MAJOR) -> Fields:
    return {
        "layout_tag": LayoutTag.TILED,
        "tile_shape": list(tile),
        "outer_layout": outer["layout_tag"],
        "inner_layout": inner["layout_tag"],
        "outer_strides": outer.get("strides"),
        "inner_strides": inner.get("strides"),
        "inner_tiles": inner if "tile_shape" in inner else None,
    }


def morton(*bits: int) -> Fields:
    return {"layout_tag": LayoutTag.MORTON, "morton_bits": list(bits)}


def hilbert(order: int, rank: int) -> Fields:
    return {"layout_tag": LayoutTag.HILBERT, "hilbert_order": order, "hilbert_rank": rank}


def coo(nnz: int = 0, *, is_sorted: bool = True) -> Fields:
    return {"layout_tag": LayoutTag.COO, "nnz": nnz, "is_sorted": is_sorted}


def csr(nnz: int = 0) -> Fields:
    return {"layout_tag": LayoutTag.CSR, "nnz": nnz}


def csc(nnz: int = 0) -> Fields:
    return {"layout_tag": LayoutTag.CSC, "nnz": nnz}


def csf(mode_order: Sequence[int], nnz: int = 0) -> Fields:
    return {"layout_tag": LayoutTag.CSF, "nnz": nnz, "mode_order": list(mode_order)}


def paged(page_size: int, num_pages: int, num_seqs: int, **others: int) -> Fields:
    sizes = {"page_size": page_size, "num_pages": num_pages, "num_seqs": num_seqs}
    return {"layout_tag": LayoutTag.BLOCK_PAGED, **sizes, "kv_role": 0, "layer_index": 3, "index_type": 0, **others}


def head(rule: CompositionRule, count: int, combine: CombineOp = CombineOp.NONE) -> Fields:
    return {
        "layout_tag": LayoutTag.COMPOSITE_HEAD,
        "composition_rule": rule,
        "combine_op": combine,
        "member_count": count,
    }


def is_memberless(fields: Fields) -> bool:
    return bool(fields.get("layout", {}).get("member_count") == 0)


def handle(byte_size: int, alignment: int = 64, device: int = 0, sync_mode: int = 0, memory_class: int = 0) -> Fields:
    place = {"device": device, "sync_mode": sync_mode, "memory_class": memory_class}
    return {"byte_size": byte_size, "alignment": alignment, **place}


def shard(parent_shape: Sequence[int], shard_offset: Sequence[int]) -> Fields:
    return {"parent_shape": list(parent_shape), "shard_offset": list(shard_offset)}


def statistics(computed_mask: int, **known: float | bytes) -> Fields:
    floats = ("sparsity_ratio", "value_min", "value_max", "value_abs_max", "value_mean", "value_stddev")
    unknown = dict.fromkeys(floats, 0.0) | dict.fromkeys(("nnz", "nm_n", "nm_m", "has_nan", "has_inf"), 0)
    return {"computed_mask": computed_mask, **unknown, **known}


def extension_type(bit_width: int, packing_factor: int = 1, **others: int) -> Fields:
    names = (
        "is_float",
        "is_signed",
        "sign_bits",
        "exponent_bits",
        "mantissa_bits",
        "exponent_bias",
        "has_nan",
        "has_inf",
    )
    return {"bit_width": bit_width, "packing_factor": packing_factor, **dict.fromkeys(names, 0), **others}


def tensor(
    element_type: int, shape: Sequence[int], buffers: Sequence[int | Fields], layout: Fields = ROW_MAJOR, **others: Any
) -> Fields:
    """A buffer is a handle, or just its size."""
    sections = dict.fromkeys(("quantization", "shard", "statistics", "extension_type", "composite_member"))
    return {
        "version_minor": 0,
        "element_type": element_type,
        "shape": list(shape),
        "byte_offset": 0,
        "layout": layout,
        "buffers": [handle(buffer) if isinstance(buffer, int) else buffer for buffer in buffers],
        "later_fields": b"",
        **sections,
        **others,
    }
