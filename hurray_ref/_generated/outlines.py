# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""For each structure, a function that leads a `Walk` through its fields."""

from ..wire.walk import Walk
from .enums import (
    CombineOp,
    CompositionRule,
    Device,
    ElementType,
    KvRole,
    LayoutTag,
    MemberRole,
    MemoryClass,
    PageIndexType,
    SchemeTag,
    SyncMode,
    ValueTag,
)

SCHEME_TAG_PER_TENSOR_AFFINE = 0x01
SCHEME_TAG_PER_CHANNEL_AFFINE = 0x02
SCHEME_TAG_PER_BLOCK_AFFINE = 0x03
SCHEME_TAG_NF4 = 0x04
SCHEME_TAG_MXFP = 0x05
LAYOUT_TAG_STRIDED = 0x03
LAYOUT_TAG_TILED = 0x04
PREFIX_LENGTH = 10
LAYOUT_TAG_ROW_MAJOR = 0x01
LAYOUT_TAG_COLUMN_MAJOR = 0x02
LAYOUT_TAG_MORTON = 0x05
LAYOUT_TAG_COO = 0x06
LAYOUT_TAG_CSR = 0x07
LAYOUT_TAG_CSC = 0x08
LAYOUT_TAG_CSF = 0x09
LAYOUT_TAG_BLOCK_PAGED = 0x0A
LAYOUT_TAG_COMPOSITE_HEAD = 0x0B
LAYOUT_TAG_HILBERT = 0x40
HAS_QUANTIZATION = 0x01
HAS_SHARD = 0x02
HAS_STATISTICS = 0x08
HAS_EXTENSION_TYPE = 0x04
HAS_COMPOSITE_MEMBER = 0x10
VALUE_TAG_TEXT = 0x01
VALUE_TAG_INT64 = 0x02
VALUE_TAG_UINT64 = 0x03
VALUE_TAG_FLOAT64 = 0x04
VALUE_TAG_BOOL = 0x05
VALUE_TAG_BYTES = 0x06
VALUE_TAG_ARRAY = 0x07


def quantization_descriptor(walk: Walk) -> None:
    scheme_tag = walk.number("scheme_tag", "<B", SchemeTag)
    walk.number("scheme_version", "<B")
    flags = walk.number("flags", "<H")
    with walk.inside(""):
        if scheme_tag == SCHEME_TAG_PER_TENSOR_AFFINE:
            per_tensor_affine(walk, flags)
        elif scheme_tag == SCHEME_TAG_PER_CHANNEL_AFFINE:
            per_channel_affine(walk, flags)
        elif scheme_tag == SCHEME_TAG_PER_BLOCK_AFFINE:
            per_block_affine(walk, flags)
        elif scheme_tag == SCHEME_TAG_NF4:
            nf4(walk, flags)
        elif scheme_tag == SCHEME_TAG_MXFP:
            mxfp(walk, flags)
        else:
            walk.give_up()


def per_tensor_affine(walk: Walk, flags: int) -> None:
    walk.number("scale", "<f")
    walk.number("zero_point", "<i")
    walk.blob("reserved", 4)


def per_channel_affine(walk: Walk, flags: int) -> None:
    walk.number("axis", "<I")
    walk.number("scale_buffer_index", "<I")
    walk.number("zero_point_buffer_index", "<I")
    walk.number("scale_type", "<B", ElementType)
    walk.blob("reserved", 3)


def per_block_affine(walk: Walk, flags: int) -> None:
    walk.number("axis", "<I")
    walk.number("block_size", "<I")
    walk.number("scale_buffer_index", "<I")
    walk.number("zero_point_buffer_index", "<I")
    walk.number("scale_type", "<B", ElementType)
    walk.blob("reserved", 3)


def nf4(walk: Walk, flags: int) -> None:
    walk.number("axis", "<I")
    walk.number("block_size", "<I")
    walk.number("scale_buffer_index", "<I")


def mxfp(walk: Walk, flags: int) -> None:
    walk.number("axis", "<I")
    walk.number("block_size", "<I")
    walk.number("scale_buffer_index", "<I")


def row_major(walk: Walk) -> None:
    pass


def column_major(walk: Walk) -> None:
    pass


def strided(walk: Walk, rank: int) -> None:
    for index in range(rank):
        walk.number(f"strides[{index}]", "<q")


def tiled(walk: Walk, rank: int, depth: int) -> None:
    for index in range(rank):
        walk.number(f"tile_shape[{index}]", "<Q")
    outer_layout = walk.number("outer_layout", "<B", LayoutTag)
    inner_layout = walk.number("inner_layout", "<B", LayoutTag)
    walk.blob("reserved", 2)
    if outer_layout == LAYOUT_TAG_STRIDED:
        for index in range(rank):
            walk.number(f"outer_strides[{index}]", "<q")
    if inner_layout == LAYOUT_TAG_STRIDED:
        for index in range(rank):
            walk.number(f"inner_strides[{index}]", "<q")
    if inner_layout == LAYOUT_TAG_TILED:
        with walk.inside("inner_tiles"):
            tiled(walk, rank, depth + 1)


def morton(walk: Walk, rank: int) -> None:
    for index in range(rank):
        walk.number(f"morton_bits[{index}]", "<I")


def hilbert(walk: Walk, rank: int) -> None:
    walk.number("hilbert_order", "<I")
    walk.number("hilbert_rank", "<I")


def coo(walk: Walk) -> None:
    walk.number("nnz", "<Q")
    walk.number("is_sorted", "<B")
    walk.blob("reserved", 7)


def csr(walk: Walk, rank: int) -> None:
    walk.number("nnz", "<Q")
    walk.blob("reserved", 8)


def csc(walk: Walk, rank: int) -> None:
    walk.number("nnz", "<Q")
    walk.blob("reserved", 8)


def csf(walk: Walk, rank: int) -> None:
    walk.number("nnz", "<Q")
    for index in range(rank):
        walk.number(f"mode_order[{index}]", "<I")
    walk.blob("reserved", 8)


def block_paged(walk: Walk, rank: int) -> None:
    walk.number("page_size", "<I")
    walk.number("num_pages", "<Q")
    walk.number("paged_axis", "<I")
    walk.number("num_seqs", "<I")
    walk.number("kv_role", "<B", KvRole)
    walk.number("layer_index", "<I")
    walk.number("index_type", "<B", PageIndexType)
    walk.blob("reserved", 6)


def composite_head(walk: Walk, rank: int) -> None:
    walk.number("composition_rule", "<B", CompositionRule)
    walk.number("combine_op", "<B", CombineOp)
    walk.blob("reserved", 2)
    walk.number("member_count", "<I")


def private_layout(walk: Walk, layout_tag: int) -> None:
    walk.number("extension_layout_id", "<Q")
    len_extension_data = walk.number("len_extension_data", "<I")
    walk.blob("extension_data", len_extension_data)


def buffer_handle(walk: Walk) -> None:
    walk.number("byte_size", "<Q")
    walk.number("alignment", "<I")
    walk.number("device", "<B", Device)
    walk.number("sync_mode", "<B", SyncMode)
    walk.number("memory_class", "<B", MemoryClass)
    walk.number("reserved", "<B")


def shard(walk: Walk, rank: int) -> None:
    for index in range(rank):
        walk.number(f"parent_shape[{index}]", "<Q")
    for index in range(rank):
        walk.number(f"shard_offset[{index}]", "<Q")


def statistics(walk: Walk) -> None:
    walk.number("computed_mask", "<I")
    walk.blob("reserved", 4)
    walk.number("nnz", "<Q")
    walk.number("sparsity_ratio", "<d")
    walk.number("value_min", "<d")
    walk.number("value_max", "<d")
    walk.number("value_abs_max", "<d")
    walk.number("value_mean", "<d")
    walk.number("value_stddev", "<d")
    walk.number("nm_n", "<B")
    walk.number("nm_m", "<B")
    walk.number("has_nan", "<B")
    walk.number("has_inf", "<B")
    walk.blob("reserved_tail", 4)


def extension_type(walk: Walk) -> None:
    walk.number("bit_width", "<I")
    walk.number("packing_factor", "<B")
    walk.number("is_float", "<B")
    walk.number("is_signed", "<B")
    walk.number("sign_bits", "<B")
    walk.number("exponent_bits", "<B")
    walk.number("mantissa_bits", "<B")
    walk.blob("reserved", 2)
    walk.number("exponent_bias", "<I")
    walk.number("has_nan", "<B")
    walk.number("has_inf", "<B")
    walk.blob("reserved_tail", 2)


def composite_member(walk: Walk) -> None:
    walk.number("member_role", "<B", MemberRole)
    walk.blob("reserved", 15)


def tensor_descriptor(walk: Walk) -> None:
    walk.blob("magic", 4)
    walk.number("version_major", "<B")
    version_minor = walk.number("version_minor", "<B")
    descriptor_length = walk.number("descriptor_length", "<I")
    with walk.inside("", descriptor_length - PREFIX_LENGTH, None):
        tensor(walk, version_minor)


def tensor(walk: Walk, version_minor: int) -> None:
    flags = walk.number("flags", "<I")
    walk.number("element_type", "<B", ElementType)
    layout_tag = walk.number("layout_tag", "<B", LayoutTag)
    rank = walk.number("rank", "<I")
    for index in range(rank):
        walk.number(f"shape[{index}]", "<Q")
    walk.number("byte_offset", "<Q")
    with walk.inside("layout"):
        if layout_tag == LAYOUT_TAG_ROW_MAJOR:
            row_major(walk)
        elif layout_tag == LAYOUT_TAG_COLUMN_MAJOR:
            column_major(walk)
        elif layout_tag == LAYOUT_TAG_STRIDED:
            strided(walk, rank)
        elif layout_tag == LAYOUT_TAG_TILED:
            tiled(walk, rank, 1)
        elif layout_tag == LAYOUT_TAG_MORTON:
            morton(walk, rank)
        elif layout_tag == LAYOUT_TAG_COO:
            coo(walk)
        elif layout_tag == LAYOUT_TAG_CSR:
            csr(walk, rank)
        elif layout_tag == LAYOUT_TAG_CSC:
            csc(walk, rank)
        elif layout_tag == LAYOUT_TAG_CSF:
            csf(walk, rank)
        elif layout_tag == LAYOUT_TAG_BLOCK_PAGED:
            block_paged(walk, rank)
        elif layout_tag == LAYOUT_TAG_COMPOSITE_HEAD:
            composite_head(walk, rank)
        elif layout_tag == LAYOUT_TAG_HILBERT:
            hilbert(walk, rank)
        else:
            private_layout(walk, layout_tag)
    num_buffers = walk.number("num_buffers", "<B")
    for index in range(num_buffers):
        with walk.inside(f"buffers[{index}]"):
            buffer_handle(walk)
    if flags & HAS_QUANTIZATION != 0:
        len_quantization = walk.number("len_quantization", "<I")
    if flags & HAS_QUANTIZATION != 0:
        with walk.inside("quantization", len_quantization, "quantization_padding"):
            quantization_descriptor(walk)
    if flags & HAS_SHARD != 0:
        with walk.inside("shard"):
            shard(walk, rank)
    if flags & HAS_STATISTICS != 0:
        with walk.inside("statistics"):
            statistics(walk)
    if flags & HAS_EXTENSION_TYPE != 0:
        with walk.inside("extension_type"):
            extension_type(walk)
    if flags & HAS_COMPOSITE_MEMBER != 0:
        with walk.inside("composite_member"):
            composite_member(walk)
    walk.blob("later_fields", None)


def file_header(walk: Walk) -> None:
    walk.blob("magic", 8)
    walk.number("version_major", "<B")
    walk.number("version_minor", "<B")
    walk.blob("reserved", 2)
    walk.number("flags", "<I")
    walk.number("data_buffer_alignment", "<I")
    walk.number("first_descriptor_offset", "<Q")
    walk.number("tensor_count_hint", "<Q")
    walk.blob("reserved_tail", 28)


def file_trailer(walk: Walk) -> None:
    walk.number("index_offset", "<Q")
    walk.number("index_length", "<Q")
    walk.number("metadata_offset", "<Q")
    walk.number("metadata_length", "<I")
    walk.number("index_crc32c", "<I")
    walk.blob("reserved", 4)
    walk.blob("magic", 4)


def tensor_location(walk: Walk) -> None:
    walk.number("descriptor_offset", "<Q")
    walk.number("descriptor_length", "<I")
    walk.number("data_offset", "<Q")
    walk.number("data_length", "<Q")
    walk.number("flags", "<I")


def index_entry(walk: Walk) -> None:
    len_name = walk.number("len_name", "<H")
    walk.text("name", len_name)
    with walk.inside("location"):
        tensor_location(walk)


def file_index(walk: Walk) -> None:
    num_entries = walk.number("num_entries", "<Q")
    for index in range(num_entries):
        with walk.inside(f"entries[{index}]"):
            index_entry(walk)


def text_value(walk: Walk) -> None:
    len_value = walk.number("len_value", "<I")
    walk.text("value", len_value)


def int64_value(walk: Walk) -> None:
    walk.number("value", "<q")


def uint64_value(walk: Walk) -> None:
    walk.number("value", "<Q")


def float64_value(walk: Walk) -> None:
    walk.number("value", "<d")


def bool_value(walk: Walk) -> None:
    walk.number("value", "<B")


def bytes_value(walk: Walk) -> None:
    len_value = walk.number("len_value", "<I")
    walk.blob("value", len_value)


def array_value(walk: Walk) -> None:
    element_tag = walk.number("element_tag", "<B", ValueTag)
    num_elements = walk.number("num_elements", "<I")
    for index in range(num_elements):
        with walk.inside(f"elements[{index}]"):
            if element_tag == VALUE_TAG_TEXT:
                text_value(walk)
            elif element_tag == VALUE_TAG_INT64:
                int64_value(walk)
            elif element_tag == VALUE_TAG_UINT64:
                uint64_value(walk)
            elif element_tag == VALUE_TAG_FLOAT64:
                float64_value(walk)
            elif element_tag == VALUE_TAG_BOOL:
                bool_value(walk)
            elif element_tag == VALUE_TAG_BYTES:
                bytes_value(walk)
            else:
                walk.give_up()


def metadata_entry(walk: Walk) -> None:
    len_key = walk.number("len_key", "<H")
    walk.text("key", len_key)
    value_tag = walk.number("value_tag", "<B", ValueTag)
    with walk.inside("value"):
        if value_tag == VALUE_TAG_TEXT:
            text_value(walk)
        elif value_tag == VALUE_TAG_INT64:
            int64_value(walk)
        elif value_tag == VALUE_TAG_UINT64:
            uint64_value(walk)
        elif value_tag == VALUE_TAG_FLOAT64:
            float64_value(walk)
        elif value_tag == VALUE_TAG_BOOL:
            bool_value(walk)
        elif value_tag == VALUE_TAG_BYTES:
            bytes_value(walk)
        elif value_tag == VALUE_TAG_ARRAY:
            array_value(walk)
        else:
            walk.give_up()


def file_metadata(walk: Walk) -> None:
    num_entries = walk.number("num_entries", "<I")
    for index in range(num_entries):
        with walk.inside(f"entries[{index}]"):
            metadata_entry(walk)
