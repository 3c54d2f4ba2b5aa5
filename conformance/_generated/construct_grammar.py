# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""The grammar as Construct structures."""

from typing import Any

from construct import Array, Bytes, Construct, FormatField, GreedyBytes, If, Rebuild, Struct, Switch

from ..runtime.constructs import (
    Call,
    Entry,
    Float,
    Item,
    Named,
    Parameter,
    Rule,
    Text,
    Window,
    WithBody,
    by_case,
    size_of,
)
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

UPSTREAM_COMMIT = "2a2db9615b8e287f715b05885ae5ded56718e0cb"
LOWEST_TAG = 0x00
HIGHEST_TAG = 0xFF
FIRST_RESERVED_TAG = 0x60
FIRST_PRIVATE_TAG = 0xF0
SCHEME_TAG_MEMBERS: dict[int, int] = {tag.value: tag for tag in SchemeTag}
CURRENT_VERSION = 1
NO_BUFFER = 0xFFFFFFFF


def _is_symmetric(this: Any) -> Any:
    return this.zero_point_buffer_index == NO_BUFFER


SYMMETRIC_FLAG = 0x0001
SCHEME_TAG_PER_TENSOR_AFFINE = 0x01
SCHEME_TAG_PER_CHANNEL_AFFINE = 0x02
SCHEME_TAG_PER_BLOCK_AFFINE = 0x03
SCHEME_TAG_NF4 = 0x04
SCHEME_TAG_MXFP = 0x05
ELEMENT_TYPE_FLOAT32 = 0x03
PER_BLOCK_AFFINE_MIN_BLOCK_SIZE = 2
ELEMENT_TYPE_FLOAT16 = 0x01
ELEMENT_TYPE_BFLOAT16 = 0x02
SCALE_TYPE_ALLOWED = frozenset([ELEMENT_TYPE_FLOAT16, ELEMENT_TYPE_BFLOAT16, ELEMENT_TYPE_FLOAT32])
NF4_MIN_BLOCK_SIZE = 8
MXFP_MIN_BLOCK_SIZE = 16
MAX_BLOCK_SIZE = 2048
LAYOUT_TAG_ROW_MAJOR = 0x01
LAYOUT_TAG_STRIDED = 0x03
LAYOUT_TAG_TILED = 0x04
MAX_DEPTH = 8
HILBERT_MIN_RANK = 2
CSF_MIN_RANK = 3
KV_ROLE_MEMBERS: dict[int, int] = {tag.value: tag for tag in KvRole}
PAGE_INDEX_TYPE_MEMBERS: dict[int, int] = {tag.value: tag for tag in PageIndexType}
MAX_NARROW_POOL = 0xFFFFFFFF
PAGE_INDEX_TYPE_UINT64 = 0x01
COMPOSITION_RULE_MEMBERS: dict[int, int] = {tag.value: tag for tag in CompositionRule}
COMBINE_OP_NONE = 0x00
COMPOSITION_RULE_OVERLAY = 0x02


def _is_overlay(this: Any) -> Any:
    return this.composition_rule == COMPOSITION_RULE_OVERLAY


COMBINE_OP_LAST_WINS = 0x01
COMBINE_OP_ADD = 0x02
OPEN_COUNT = 0xFFFFFFFF
COMPOSITION_RULE_GROUP = 0x03
BUFFER_HANDLE_MIN_ALIGNMENT = 64
LAST_PRIVATE_TAG = 0xFE


def _device_is_private(this: Any) -> Any:
    return this.device >= FIRST_PRIVATE_TAG and this.device <= LAST_PRIVATE_TAG


DEVICE_MEMBERS: dict[int, int] = {tag.value: tag for tag in Device}
SYNC_MODE_MEMBERS: dict[int, int] = {tag.value: tag for tag in SyncMode}
SYNC_MODE_PRODUCER_SYNCED = 0x00
DEVICE_CPU = 0x00


def _memory_class_is_private(this: Any) -> Any:
    return this.memory_class >= FIRST_PRIVATE_TAG and this.memory_class <= LAST_PRIVATE_TAG


MEMORY_CLASS_MEMBERS: dict[int, int] = {tag.value: tag for tag in MemoryClass}
MEMORY_CLASS_PEER = 0x03
DEVICE_CUDA = 0x01
DEVICE_ROCM = 0x02
DEVICE_VULKAN = 0x04
DEVICE_LEVEL_ZERO = 0x07
DEVICE_HAS_PEERS = frozenset([DEVICE_CUDA, DEVICE_ROCM, DEVICE_VULKAN, DEVICE_LEVEL_ZERO])


def _device_has_peers(this: Any) -> Any:
    return this.device in DEVICE_HAS_PEERS


MEMORY_CLASS_UNIFIED = 0x02
DEVICE_WEBGPU = 0x05


def _device_shares_with_host(this: Any) -> Any:
    return this.device != DEVICE_WEBGPU and (not _device_is_private(this))


MEMORY_CLASS_STANDARD = 0x00
NNZ_VALID = 0x01
SPARSITY_VALID = 0x02
VALUE_RANGE_VALID = 0x04
VALUE_STATS_VALID = 0x08
NM_SPARSITY_VALID = 0x10
NAN_INF_VALID = 0x20
ALL_VALID = NNZ_VALID | SPARSITY_VALID | VALUE_RANGE_VALID | VALUE_STATS_VALID | NM_SPARSITY_VALID | NAN_INF_VALID
MEMBER_ROLE_MEMBERS: dict[int, int] = {tag.value: tag for tag in MemberRole}
CURRENT_MAJOR = 1
PREFIX_LENGTH = 10
HEADER_LENGTH = 20
HAS_QUANTIZATION = 0x01
HAS_SHARD = 0x02
HAS_EXTENSION_TYPE = 0x04
HAS_STATISTICS = 0x08
HAS_COMPOSITE_MEMBER = 0x10
ALL_FLAGS = HAS_QUANTIZATION | HAS_SHARD | HAS_EXTENSION_TYPE | HAS_STATISTICS | HAS_COMPOSITE_MEMBER


def _type_is_private(this: Any) -> Any:
    return this.element_type >= FIRST_PRIVATE_TAG and this.element_type <= LAST_PRIVATE_TAG


ELEMENT_TYPE_MEMBERS: dict[int, int] = {tag.value: tag for tag in ElementType}


def _layout_is_private(this: Any) -> Any:
    return this.layout_tag >= FIRST_PRIVATE_TAG and this.layout_tag <= LAST_PRIVATE_TAG


LAYOUT_TAG_MEMBERS: dict[int, int] = {tag.value: tag for tag in LayoutTag}
MAX_RANK = 64
LAYOUT_TAG_COMPOSITE_HEAD = 0x0B


def _is_head(this: Any) -> Any:
    return this.layout_tag == LAYOUT_TAG_COMPOSITE_HEAD


LAYOUT_TAG_BLOCK_PAGED = 0x0A
LAYOUT_TAG_CSF = 0x09
LAYOUT_TAG_COO = 0x06
LAYOUT_TAG_COLUMN_MAJOR = 0x02
LAYOUT_TAG_MORTON = 0x05
LAYOUT_TAG_CSR = 0x07
LAYOUT_TAG_CSC = 0x08
LAYOUT_TAG_HILBERT = 0x40
DYNAMIC = 0xFFFFFFFFFFFFFFFF


def _side(this: Any) -> Any:
    return (
        (1 << this.layout["hilbert_order"] // 3)
        * (1 << (this.layout["hilbert_order"] + 1) // 3)
        * (1 << (this.layout["hilbert_order"] + 2) // 3)
    )


def _entry_count(this: Any) -> Any:
    return this.layout["nnz"]


SPARSE = frozenset([LAYOUT_TAG_COO, LAYOUT_TAG_CSR, LAYOUT_TAG_CSC, LAYOUT_TAG_CSF])


def _is_sparse(this: Any) -> Any:
    return this.layout_tag in SPARSE


ELEMENT_TYPE_INT8 = 0x10
ELEMENT_TYPE_UINT8 = 0x11
ELEMENT_TYPE_INT16 = 0x12
ELEMENT_TYPE_UINT16 = 0x13
ELEMENT_TYPE_INT32 = 0x14
ELEMENT_TYPE_UINT32 = 0x15
ELEMENT_TYPE_INT4 = 0x48
ELEMENT_TYPE_UINT4 = 0x49
ELEMENT_TYPE_INT2 = 0x4A
ELEMENT_TYPE_UINT2 = 0x4B
AFFINE_STORAGE = frozenset(
    [
        ELEMENT_TYPE_INT8,
        ELEMENT_TYPE_UINT8,
        ELEMENT_TYPE_INT16,
        ELEMENT_TYPE_UINT16,
        ELEMENT_TYPE_INT32,
        ELEMENT_TYPE_UINT32,
        ELEMENT_TYPE_INT4,
        ELEMENT_TYPE_UINT4,
        ELEMENT_TYPE_INT2,
        ELEMENT_TYPE_UINT2,
    ]
)


def _is_affine_storage(this: Any) -> Any:
    return this.element_type in AFFINE_STORAGE


BLOCK_STORAGE = frozenset(
    [
        ELEMENT_TYPE_INT8,
        ELEMENT_TYPE_UINT8,
        ELEMENT_TYPE_INT4,
        ELEMENT_TYPE_UINT4,
        ELEMENT_TYPE_INT2,
        ELEMENT_TYPE_UINT2,
    ]
)


def _is_block_storage(this: Any) -> Any:
    return this.element_type in BLOCK_STORAGE


ELEMENT_TYPE_FLOAT8_E4M3 = 0x40
ELEMENT_TYPE_FLOAT8_E5M2 = 0x41
ELEMENT_TYPE_FLOAT4_E2M1 = 0x43
ELEMENT_TYPE_FLOAT6_E2M3 = 0x44
ELEMENT_TYPE_FLOAT6_E3M2 = 0x45
MXFP_STORAGE = frozenset(
    [
        ELEMENT_TYPE_FLOAT8_E4M3,
        ELEMENT_TYPE_FLOAT8_E5M2,
        ELEMENT_TYPE_FLOAT4_E2M1,
        ELEMENT_TYPE_FLOAT6_E2M3,
        ELEMENT_TYPE_FLOAT6_E3M2,
        ELEMENT_TYPE_INT8,
        ELEMENT_TYPE_INT4,
    ]
)


def _is_mxfp_storage(this: Any) -> Any:
    return this.element_type in MXFP_STORAGE


def _zero_point(this: Any) -> Any:
    return this.quantization["body"]["zero_point"]


def _lowest_code(this: Any) -> Any:
    return (
        -0x80
        if this.element_type == ELEMENT_TYPE_INT8
        else -0x8
        if this.element_type == ELEMENT_TYPE_INT4
        else -0x2
        if this.element_type == ELEMENT_TYPE_INT2
        else -0x8000
        if this.element_type == ELEMENT_TYPE_INT16
        else -0x7FFFFFFF - 1
        if this.element_type == ELEMENT_TYPE_INT32
        else 0
    )


def _highest_code(this: Any) -> Any:
    return (
        0x7F
        if this.element_type == ELEMENT_TYPE_INT8
        else 0xFF
        if this.element_type == ELEMENT_TYPE_UINT8
        else 0x7
        if this.element_type == ELEMENT_TYPE_INT4
        else 0xF
        if this.element_type == ELEMENT_TYPE_UINT4
        else 0x1
        if this.element_type == ELEMENT_TYPE_INT2
        else 0x3
        if this.element_type == ELEMENT_TYPE_UINT2
        else 0x7FFF
        if this.element_type == ELEMENT_TYPE_INT16
        else 0xFFFF
        if this.element_type == ELEMENT_TYPE_UINT16
        else 0x7FFFFFFF
    )


def _axis(this: Any) -> Any:
    return this.quantization["body"]["axis"]


HAS_AXIS = frozenset([SCHEME_TAG_PER_CHANNEL_AFFINE, SCHEME_TAG_PER_BLOCK_AFFINE, SCHEME_TAG_NF4, SCHEME_TAG_MXFP])


def _has_axis(this: Any) -> Any:
    return this.quantization["scheme_tag"] in HAS_AXIS


def _axis_length(this: Any) -> Any:
    return this.shape[_axis(this)]


HAS_BLOCKS = frozenset([SCHEME_TAG_PER_BLOCK_AFFINE, SCHEME_TAG_NF4, SCHEME_TAG_MXFP])


def _has_blocks(this: Any) -> Any:
    return this.quantization["scheme_tag"] in HAS_BLOCKS


def _block_size(this: Any) -> Any:
    return this.quantization["body"]["block_size"]


def _has_partial_block(this: Any) -> Any:
    return _axis_length(this) // _block_size(this) * _block_size(this) != _axis_length(this)


def _scale_buffer_index(this: Any) -> Any:
    return this.quantization["body"]["scale_buffer_index"]


def _has_zero_points(this: Any) -> Any:
    return (
        not this.quantization["body"]["zero_point_buffer_index"] == NO_BUFFER
        if this.quantization["scheme_tag"] == SCHEME_TAG_PER_CHANNEL_AFFINE
        else this.quantization["scheme_tag"] == SCHEME_TAG_PER_BLOCK_AFFINE
        and (not this.quantization["body"]["zero_point_buffer_index"] == NO_BUFFER)
    )


def _zero_point_buffer_index(this: Any) -> Any:
    return this.quantization["body"]["zero_point_buffer_index"]


ROW_MAJOR_BUFFER_COUNT = 1
COLUMN_MAJOR_BUFFER_COUNT = 1
STRIDED_BUFFER_COUNT = 1
TILED_BUFFER_COUNT = 1
MORTON_BUFFER_COUNT = 1
COO_BUFFER_COUNT = 2
CSR_BUFFER_COUNT = 3
CSC_BUFFER_COUNT = 3
BLOCK_PAGED_BUFFER_COUNT = 3
COMPOSITE_HEAD_BUFFER_COUNT = 0
HILBERT_BUFFER_COUNT = 1


def _layout_buffer_count(this: Any) -> Any:
    return (
        1
        if _layout_is_private(this)
        else ROW_MAJOR_BUFFER_COUNT
        if this.layout_tag == LAYOUT_TAG_ROW_MAJOR
        else COLUMN_MAJOR_BUFFER_COUNT
        if this.layout_tag == LAYOUT_TAG_COLUMN_MAJOR
        else STRIDED_BUFFER_COUNT
        if this.layout_tag == LAYOUT_TAG_STRIDED
        else TILED_BUFFER_COUNT
        if this.layout_tag == LAYOUT_TAG_TILED
        else MORTON_BUFFER_COUNT
        if this.layout_tag == LAYOUT_TAG_MORTON
        else COO_BUFFER_COUNT
        if this.layout_tag == LAYOUT_TAG_COO
        else CSR_BUFFER_COUNT
        if this.layout_tag == LAYOUT_TAG_CSR
        else CSC_BUFFER_COUNT
        if this.layout_tag == LAYOUT_TAG_CSC
        else 2 * len(this.layout["mode_order"]) + 1
        if this.layout_tag == LAYOUT_TAG_CSF
        else BLOCK_PAGED_BUFFER_COUNT
        if this.layout_tag == LAYOUT_TAG_BLOCK_PAGED
        else COMPOSITE_HEAD_BUFFER_COUNT
        if this.layout_tag == LAYOUT_TAG_COMPOSITE_HEAD
        else HILBERT_BUFFER_COUNT
    )


def _buffer_count(this: Any) -> Any:
    return (
        0
        if not _has_axis(this)
        else 2
        if _has_zero_points(this) and _zero_point_buffer_index(this) != _scale_buffer_index(this)
        else 1
    )


def _expected_buffer_count(this: Any) -> Any:
    return _layout_buffer_count(this) + (_buffer_count(this) if this.flags & HAS_QUANTIZATION != 0 else 0)


HAS_METADATA = 0x01
SORTED_INDEX = 0x02
HAS_CHECKSUM = 0x04
FILE_HEADER_MIN_ALIGNMENT = 4096
MAX_ALIGNMENT = 2097152
MIN_DESCRIPTOR_OFFSET = 64
SECTION_ALIGNMENT = 8
VALUE_TAG_MEMBERS: dict[int, int] = {tag.value: tag for tag in ValueTag}
VALUE_TAG_ARRAY = 0x07
VALUE_TAG_TEXT = 0x01
VALUE_TAG_INT64 = 0x02
VALUE_TAG_UINT64 = 0x03
VALUE_TAG_FLOAT64 = 0x04
VALUE_TAG_BOOL = 0x05
VALUE_TAG_BYTES = 0x06
F4 = Float("<", "f")
F8 = Float("<", "d")
S4 = FormatField("<", "l")
S8 = FormatField("<", "q")
U1 = FormatField("<", "B")
U2 = FormatField("<", "H")
U4 = FormatField("<", "L")
U8 = FormatField("<", "Q")

QUANTIZATION_DESCRIPTOR: Construct = Entry(
    WithBody(
        Struct(
            Named("scheme_tag", U1),
            Rule(
                "quantization_descriptor.tag_not_invalid",
                lambda this: this.scheme_tag != LOWEST_TAG and this.scheme_tag != HIGHEST_TAG,
            ),
            Rule(
                "quantization_descriptor.tag_not_reserved",
                lambda this: this.scheme_tag < FIRST_RESERVED_TAG or this.scheme_tag >= FIRST_PRIVATE_TAG,
            ),
            Rule("quantization_descriptor.tag_not_private", lambda this: this.scheme_tag < FIRST_PRIVATE_TAG),
            Rule("quantization_descriptor.tag_assigned", lambda this: this.scheme_tag in SCHEME_TAG_MEMBERS),
            Named("scheme_version", Rebuild(U1, CURRENT_VERSION)),
            Named(
                "flags",
                Rebuild(
                    U2,
                    by_case(
                        "scheme_tag",
                        {
                            SCHEME_TAG_PER_TENSOR_AFFINE: lambda this: 0,
                            SCHEME_TAG_PER_CHANNEL_AFFINE: lambda this: _is_symmetric(this) * SYMMETRIC_FLAG,
                            SCHEME_TAG_PER_BLOCK_AFFINE: lambda this: _is_symmetric(this) * SYMMETRIC_FLAG,
                            SCHEME_TAG_NF4: lambda this: 0,
                            SCHEME_TAG_MXFP: lambda this: 0,
                        },
                    ),
                ),
            ),
            Rule("quantization_descriptor.version_not_newer", lambda this: this.scheme_version <= CURRENT_VERSION),
            Rule("quantization_descriptor.version_not_zero", lambda this: this.scheme_version != 0),
            Named(
                "body",
                Switch(
                    lambda this: this.scheme_tag,
                    {
                        SCHEME_TAG_PER_TENSOR_AFFINE: Call(lambda: PER_TENSOR_AFFINE, flags=lambda this: this.flags),
                        SCHEME_TAG_PER_CHANNEL_AFFINE: Call(lambda: PER_CHANNEL_AFFINE, flags=lambda this: this.flags),
                        SCHEME_TAG_PER_BLOCK_AFFINE: Call(lambda: PER_BLOCK_AFFINE, flags=lambda this: this.flags),
                        SCHEME_TAG_NF4: Call(lambda: NF4, flags=lambda this: this.flags),
                        SCHEME_TAG_MXFP: Call(lambda: MXFP, flags=lambda this: this.flags),
                    },
                ),
            ),
        ),
        "body",
    ),
    end_of_input="quantization_descriptor.complete",
)

PER_TENSOR_AFFINE: Construct = Struct(
    Parameter("flags"),
    Named("scale", F4),
    Named("zero_point", S4),
    Named("reserved", Rebuild(Bytes(4), b"\x00\x00\x00\x00")),
    Rule("per_tensor_affine.no_flags", lambda this: this.flags == 0),
    Rule("per_tensor_affine.scale_finite", lambda this: this.scale - this.scale == 0.0),
    Rule("per_tensor_affine.scale_not_zero", lambda this: this.scale != 0.0),
    Rule("per_tensor_affine.reserved_zero", lambda this: max(this.reserved) == 0),
)

PER_CHANNEL_AFFINE: Construct = Struct(
    Parameter("flags"),
    Named("axis", U4),
    Named("scale_buffer_index", U4),
    Named("zero_point_buffer_index", U4),
    Named("scale_type", U1),
    Named("reserved", Rebuild(Bytes(3), b"\x00\x00\x00")),
    Rule("per_channel_affine.known_flags", lambda this: this.flags & ~SYMMETRIC_FLAG == 0),
    Rule("per_channel_affine.scale_type_float32", lambda this: this.scale_type == ELEMENT_TYPE_FLOAT32),
    Rule("per_channel_affine.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule("per_channel_affine.has_scale_buffer", lambda this: this.scale_buffer_index != NO_BUFFER),
    Rule(
        "per_channel_affine.symmetric_has_no_zero_points",
        lambda this: _is_symmetric(this) or this.flags & SYMMETRIC_FLAG == 0,
    ),
    Rule(
        "per_channel_affine.asymmetric_has_zero_points",
        lambda this: not _is_symmetric(this) or this.flags & SYMMETRIC_FLAG != 0,
    ),
)

PER_BLOCK_AFFINE: Construct = Struct(
    Parameter("flags"),
    Named("axis", U4),
    Named("block_size", U4),
    Named("scale_buffer_index", U4),
    Named("zero_point_buffer_index", U4),
    Named("scale_type", U1),
    Named("reserved", Rebuild(Bytes(3), b"\x00\x00\x00")),
    Rule("per_block_affine.known_flags", lambda this: this.flags & ~SYMMETRIC_FLAG == 0),
    Rule("per_block_affine.block_size_minimum", lambda this: this.block_size >= PER_BLOCK_AFFINE_MIN_BLOCK_SIZE),
    Rule("per_block_affine.block_size_power_of_two", lambda this: this.block_size & this.block_size - 1 == 0),
    Rule("per_block_affine.scale_type_allowed", lambda this: this.scale_type in SCALE_TYPE_ALLOWED),
    Rule("per_block_affine.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule("per_block_affine.has_scale_buffer", lambda this: this.scale_buffer_index != NO_BUFFER),
    Rule(
        "per_block_affine.symmetric_has_no_zero_points",
        lambda this: _is_symmetric(this) or this.flags & SYMMETRIC_FLAG == 0,
    ),
    Rule(
        "per_block_affine.asymmetric_has_zero_points",
        lambda this: not _is_symmetric(this) or this.flags & SYMMETRIC_FLAG != 0,
    ),
)

NF4: Construct = Struct(
    Parameter("flags"),
    Named("axis", U4),
    Named("block_size", U4),
    Named("scale_buffer_index", U4),
    Rule("nf4.no_flags", lambda this: this.flags == 0),
    Rule("nf4.block_size_minimum", lambda this: this.block_size >= NF4_MIN_BLOCK_SIZE),
    Rule("nf4.block_size_power_of_two", lambda this: this.block_size & this.block_size - 1 == 0),
    Rule("nf4.has_scale_buffer", lambda this: this.scale_buffer_index != NO_BUFFER),
)

MXFP: Construct = Struct(
    Parameter("flags"),
    Named("axis", U4),
    Named("block_size", U4),
    Named("scale_buffer_index", U4),
    Rule("mxfp.no_flags", lambda this: this.flags == 0),
    Rule("mxfp.block_size_minimum", lambda this: this.block_size >= MXFP_MIN_BLOCK_SIZE),
    Rule("mxfp.block_size_maximum", lambda this: this.block_size <= MAX_BLOCK_SIZE),
    Rule("mxfp.block_size_power_of_two", lambda this: this.block_size & this.block_size - 1 == 0),
    Rule("mxfp.has_scale_buffer", lambda this: this.scale_buffer_index != NO_BUFFER),
)

ROW_MAJOR: Construct = Struct()

COLUMN_MAJOR: Construct = Struct()

STRIDED: Construct = Struct(
    Parameter("rank"),
    Named("strides", Array(lambda this: this.rank, Item(S8))),
)

TILED: Construct = Struct(
    Parameter("rank"),
    Parameter("depth"),
    Named("tile_shape", Array(lambda this: this.rank, Item(U8))),
    Named("outer_layout", U1),
    Named("inner_layout", U1),
    Named("reserved", Rebuild(Bytes(2), b"\x00\x00")),
    Rule("tiled.tile_not_empty", lambda this: min(this.tile_shape) > 0),
    Rule(
        "tiled.outer_layout_allowed",
        lambda this: this.outer_layout >= LAYOUT_TAG_ROW_MAJOR and this.outer_layout <= LAYOUT_TAG_STRIDED,
    ),
    Rule(
        "tiled.inner_layout_allowed",
        lambda this: this.inner_layout >= LAYOUT_TAG_ROW_MAJOR and this.inner_layout <= LAYOUT_TAG_TILED,
    ),
    Rule("tiled.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule("tiled.depth_limit", lambda this: this.inner_layout != LAYOUT_TAG_TILED or this.depth < MAX_DEPTH),
    Named(
        "outer_strides",
        If(lambda this: this.outer_layout == LAYOUT_TAG_STRIDED, Array(lambda this: this.rank, Item(S8))),
    ),
    Named(
        "inner_strides",
        If(lambda this: this.inner_layout == LAYOUT_TAG_STRIDED, Array(lambda this: this.rank, Item(S8))),
    ),
    Named(
        "inner_tiles",
        If(
            lambda this: this.inner_layout == LAYOUT_TAG_TILED,
            Call(lambda: TILED, rank=lambda this: this.rank, depth=lambda this: this.depth + 1),
        ),
    ),
    Rule(
        "tiled.inner_tiles_divide",
        lambda this: all(
            (
                this.tile_shape[index] // this.inner_tiles["tile_shape"][index] * this.inner_tiles["tile_shape"][index]
                == this.tile_shape[index]
            )
            for index in range(this.rank)
        ),
        when=lambda this: this.inner_layout == LAYOUT_TAG_TILED,
    ),
)

MORTON: Construct = Struct(
    Parameter("rank"),
    Named("morton_bits", Array(lambda this: this.rank, Item(U4))),
    Rule("morton.bits_not_zero", lambda this: min(this.morton_bits) > 0),
)

HILBERT: Construct = Struct(
    Parameter("rank"),
    Named("hilbert_order", U4),
    Named("hilbert_rank", U4),
    Rule("hilbert.order_not_zero", lambda this: this.hilbert_order > 0),
    Rule("hilbert.rank_matches", lambda this: this.hilbert_rank == this.rank),
    Rule("hilbert.rank_minimum", lambda this: this.hilbert_rank >= HILBERT_MIN_RANK),
)

COO: Construct = Struct(
    Named("nnz", U8),
    Named("is_sorted", U1),
    Named("reserved", Rebuild(Bytes(7), b"\x00\x00\x00\x00\x00\x00\x00")),
    Rule("coo.is_sorted_boolean", lambda this: this.is_sorted <= 1),
    Rule("coo.reserved_zero", lambda this: max(this.reserved) == 0),
)

CSR: Construct = Struct(
    Parameter("rank"),
    Named("nnz", U8),
    Named("reserved", Rebuild(Bytes(8), b"\x00\x00\x00\x00\x00\x00\x00\x00")),
    Rule("csr.is_matrix", lambda this: this.rank == 2),
    Rule("csr.reserved_zero", lambda this: max(this.reserved) == 0),
)

CSC: Construct = Struct(
    Parameter("rank"),
    Named("nnz", U8),
    Named("reserved", Rebuild(Bytes(8), b"\x00\x00\x00\x00\x00\x00\x00\x00")),
    Rule("csc.is_matrix", lambda this: this.rank == 2),
    Rule("csc.reserved_zero", lambda this: max(this.reserved) == 0),
)

CSF: Construct = Struct(
    Parameter("rank"),
    Named("nnz", U8),
    Named("mode_order", Array(lambda this: this.rank, Item(U4))),
    Named("reserved", Rebuild(Bytes(8), b"\x00\x00\x00\x00\x00\x00\x00\x00")),
    Rule("csf.rank_minimum", lambda this: this.rank >= CSF_MIN_RANK),
    Rule("csf.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule(
        "csf.mode_order_is_permutation",
        lambda this: all(
            (
                this.mode_order[index % this.rank] < this.rank
                and (
                    index // this.rank == index % this.rank
                    or this.mode_order[index // this.rank] != this.mode_order[index % this.rank]
                )
            )
            for index in range(this.rank * this.rank)
        ),
    ),
)

BLOCK_PAGED: Construct = Struct(
    Parameter("rank"),
    Named("page_size", U4),
    Rule("block_paged.has_three_axes", lambda this: this.rank == 3),
    Rule("block_paged.page_not_empty", lambda this: this.page_size > 0),
    Named("num_pages", U8),
    Named("paged_axis", Rebuild(U4, 0)),
    Rule("block_paged.first_axis_is_paged", lambda this: this.paged_axis == 0),
    Named("num_seqs", U4),
    Named("kv_role", U1),
    Rule("block_paged.role_known", lambda this: this.kv_role in KV_ROLE_MEMBERS),
    Named("layer_index", U4),
    Named("index_type", U1),
    Rule("block_paged.index_type_known", lambda this: this.index_type in PAGE_INDEX_TYPE_MEMBERS),
    Named("reserved", Rebuild(Bytes(6), b"\x00\x00\x00\x00\x00\x00")),
    Rule(
        "block_paged.index_type_reaches_pool",
        lambda this: this.num_pages <= MAX_NARROW_POOL or this.index_type == PAGE_INDEX_TYPE_UINT64,
    ),
    Rule("block_paged.reserved_zero", lambda this: max(this.reserved) == 0),
)

COMPOSITE_HEAD: Construct = Struct(
    Parameter("rank"),
    Named("composition_rule", U1),
    Rule("composite_head.rule_known", lambda this: this.composition_rule in COMPOSITION_RULE_MEMBERS),
    Named("combine_op", U1),
    Named("reserved", Rebuild(Bytes(2), b"\x00\x00")),
    Named("member_count", U4),
    Rule(
        "composite_head.combine_op_suits_rule",
        lambda this: (
            not _is_overlay(this)
            if this.combine_op == COMBINE_OP_NONE
            else _is_overlay(this) and (this.combine_op == COMBINE_OP_LAST_WINS or this.combine_op == COMBINE_OP_ADD)
        ),
    ),
    Rule("composite_head.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule("composite_head.count_definite", lambda this: this.member_count != OPEN_COUNT),
    Rule("composite_head.overlay_has_members", lambda this: this.member_count > 0 or not _is_overlay(this)),
    Rule(
        "composite_head.scalar_is_group", lambda this: this.rank > 0 or this.composition_rule == COMPOSITION_RULE_GROUP
    ),
)

PRIVATE_LAYOUT: Construct = Struct(
    Parameter("layout_tag"),
    Named("extension_layout_id", U8),
    Named("len_extension_data", Rebuild(U4, lambda this: size_of(this, "extension_data"))),
    Named("extension_data", Bytes(lambda this: this.len_extension_data)),
)

BUFFER_HANDLE: Construct = Struct(
    Named("byte_size", U8),
    Named("alignment", U4),
    Rule(
        "buffer_handle.alignment_power_of_two",
        lambda this: this.alignment != 0 and this.alignment & this.alignment - 1 == 0,
    ),
    Rule(
        "buffer_handle.alignment_minimum",
        lambda this: this.alignment >= BUFFER_HANDLE_MIN_ALIGNMENT or this.byte_size == 0,
    ),
    Named("device", U1),
    Rule("buffer_handle.device_known", lambda this: _device_is_private(this) or this.device in DEVICE_MEMBERS),
    Named("sync_mode", U1),
    Rule("buffer_handle.sync_mode_known", lambda this: this.sync_mode in SYNC_MODE_MEMBERS),
    Rule(
        "buffer_handle.cpu_is_synced",
        lambda this: this.sync_mode == SYNC_MODE_PRODUCER_SYNCED or this.device != DEVICE_CPU,
    ),
    Named("memory_class", U1),
    Rule(
        "buffer_handle.memory_class_known",
        lambda this: _memory_class_is_private(this) or this.memory_class in MEMORY_CLASS_MEMBERS,
    ),
    Rule(
        "buffer_handle.memory_class_suits_device",
        lambda this: (
            (_memory_class_is_private(this) and _device_is_private(this))
            or (this.memory_class == MEMORY_CLASS_PEER and _device_has_peers(this))
            or (this.memory_class <= MEMORY_CLASS_UNIFIED and _device_shares_with_host(this))
        ),
        when=lambda this: this.memory_class != MEMORY_CLASS_STANDARD,
    ),
    Named("reserved", Rebuild(U1, 0)),
    Rule("buffer_handle.reserved_zero", lambda this: this.reserved == 0),
)

SHARD: Construct = Struct(
    Parameter("rank"),
    Named("parent_shape", Array(lambda this: this.rank, Item(U8))),
    Named("shard_offset", Array(lambda this: this.rank, Item(U8))),
)

STATISTICS: Construct = Struct(
    Named("computed_mask", U4),
    Named("reserved", Rebuild(Bytes(4), b"\x00\x00\x00\x00")),
    Named("nnz", U8),
    Named("sparsity_ratio", F8),
    Named("value_min", F8),
    Named("value_max", F8),
    Named("value_abs_max", F8),
    Named("value_mean", F8),
    Named("value_stddev", F8),
    Named("nm_n", U1),
    Named("nm_m", U1),
    Named("has_nan", U1),
    Named("has_inf", U1),
    Named("reserved_tail", Rebuild(Bytes(4), b"\x00\x00\x00\x00")),
    Rule("statistics.known_mask_bits", lambda this: this.computed_mask & ~ALL_VALID == 0),
    Rule("statistics.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule(
        "statistics.sparsity_is_fraction",
        lambda this: (
            not (this.sparsity_ratio < 0.0 or this.sparsity_ratio > 1.0) or this.computed_mask & SPARSITY_VALID == 0
        ),
    ),
    Rule(
        "statistics.stddev_not_negative",
        lambda this: not this.value_stddev < 0.0 or this.computed_mask & VALUE_STATS_VALID == 0,
    ),
    Rule("statistics.n_within_m", lambda this: this.nm_n <= this.nm_m or this.computed_mask & NM_SPARSITY_VALID == 0),
    Rule(
        "statistics.markers_boolean",
        lambda this: (this.has_nan <= 1 and this.has_inf <= 1) or this.computed_mask & NAN_INF_VALID == 0,
    ),
    Rule("statistics.reserved_tail_zero", lambda this: max(this.reserved_tail) == 0),
)

EXTENSION_TYPE: Construct = Struct(
    Named("bit_width", U4),
    Named("packing_factor", U1),
    Named("is_float", U1),
    Named("is_signed", U1),
    Named("sign_bits", U1),
    Named("exponent_bits", U1),
    Named("mantissa_bits", U1),
    Named("reserved", Rebuild(Bytes(2), b"\x00\x00")),
    Named("exponent_bias", U4),
    Named("has_nan", U1),
    Named("has_inf", U1),
    Named("reserved_tail", Rebuild(Bytes(2), b"\x00\x00")),
    Rule(
        "extension_type.width_packs",
        lambda this: (this.bit_width >= 8 and this.packing_factor == 1) or this.bit_width * this.packing_factor == 8,
    ),
    Rule("extension_type.width_whole_bytes", lambda this: this.bit_width < 8 or this.bit_width % 8 == 0),
    Rule(
        "extension_type.markers_boolean",
        lambda this: (
            this.is_float <= 1
            and this.is_signed <= 1
            and (this.sign_bits <= 1)
            and (this.has_nan <= 1)
            and (this.has_inf <= 1)
        ),
    ),
    Rule("extension_type.float_not_signed_integer", lambda this: this.is_signed == 0 or this.is_float == 0),
    Rule(
        "extension_type.integer_has_no_float_fields",
        lambda this: (
            this.is_float != 0
            or (
                this.sign_bits == 0
                and this.exponent_bits == 0
                and (this.mantissa_bits == 0)
                and (this.exponent_bias == 0)
            )
        ),
    ),
    Rule("extension_type.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule("extension_type.reserved_tail_zero", lambda this: max(this.reserved_tail) == 0),
)

COMPOSITE_MEMBER: Construct = Struct(
    Named("member_role", U1),
    Rule("composite_member.role_known", lambda this: this.member_role in MEMBER_ROLE_MEMBERS),
    Named("reserved", Rebuild(Bytes(15), b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00")),
    Rule("composite_member.reserved_zero", lambda this: max(this.reserved) == 0),
)

TENSOR_DESCRIPTOR: Construct = Entry(
    WithBody(
        Struct(
            Named("magic", Rebuild(Bytes(4), b"HRRY")),
            Rule("tensor_descriptor.magic", lambda this: this.magic == b"HRRY"),
            Named("version_major", Rebuild(U1, CURRENT_MAJOR)),
            Named("version_minor", U1),
            Named("descriptor_length", Rebuild(U4, lambda this: PREFIX_LENGTH + size_of(this, "body"))),
            Rule("tensor_descriptor.major_not_newer", lambda this: this.version_major <= CURRENT_MAJOR),
            Rule("tensor_descriptor.major_not_zero", lambda this: this.version_major != 0),
            Rule("tensor_descriptor.length_minimum", lambda this: this.descriptor_length >= HEADER_LENGTH),
            Named(
                "body",
                Window(
                    lambda this: this.descriptor_length - PREFIX_LENGTH,
                    Call(lambda: TENSOR, version_minor=lambda this: this.version_minor),
                    None,
                ),
            ),
        ),
        "body",
    ),
    end_of_input="tensor_descriptor.complete",
)

TENSOR: Construct = Struct(
    Parameter("version_minor"),
    Named(
        "flags",
        Rebuild(
            U4,
            lambda this: (
                (this.quantization is not None) * HAS_QUANTIZATION
                | (this.shard is not None) * HAS_SHARD
                | (this.extension_type is not None) * HAS_EXTENSION_TYPE
                | (this.statistics is not None) * HAS_STATISTICS
                | (this.composite_member is not None) * HAS_COMPOSITE_MEMBER
            ),
        ),
    ),
    Rule("tensor.known_flags", lambda this: this.flags & ~ALL_FLAGS == 0),
    Named("element_type", U1),
    Rule("tensor.element_type_known", lambda this: _type_is_private(this) or this.element_type in ELEMENT_TYPE_MEMBERS),
    Rule(
        "tensor.private_type_described", lambda this: not _type_is_private(this) or this.flags & HAS_EXTENSION_TYPE != 0
    ),
    Rule(
        "tensor.named_type_not_described", lambda this: this.flags & HAS_EXTENSION_TYPE == 0 or _type_is_private(this)
    ),
    Named("layout_tag", Rebuild(U1, lambda this: this.layout["layout_tag"])),
    Rule("tensor.layout_known", lambda this: _layout_is_private(this) or this.layout_tag in LAYOUT_TAG_MEMBERS),
    Named("rank", Rebuild(U4, lambda this: len(this.shape))),
    Rule("tensor.rank_limit", lambda this: this.rank <= MAX_RANK),
    Rule(
        "tensor.scalar_is_row_major",
        lambda this: this.rank > 0 or this.layout_tag == LAYOUT_TAG_ROW_MAJOR or _is_head(this),
    ),
    Rule(
        "tensor.paged_not_sharded",
        lambda this: this.flags & HAS_SHARD == 0 or this.layout_tag != LAYOUT_TAG_BLOCK_PAGED,
    ),
    Rule("tensor.csf_not_sharded", lambda this: this.flags & HAS_SHARD == 0 or this.layout_tag != LAYOUT_TAG_CSF),
    Rule(
        "tensor.head_is_plain",
        lambda this: this.flags & (HAS_QUANTIZATION | HAS_COMPOSITE_MEMBER) == 0 or not _is_head(this),
    ),
    Named("shape", Array(lambda this: this.rank, Item(U8))),
    Named("byte_offset", U8),
    Rule(
        "tensor.indexed_has_no_offset",
        lambda this: (
            this.byte_offset == 0 or this.layout_tag < LAYOUT_TAG_COO or this.layout_tag > LAYOUT_TAG_BLOCK_PAGED
        ),
    ),
    Rule("tensor.head_has_no_offset", lambda this: this.byte_offset == 0 or not _is_head(this)),
    Named(
        "layout",
        Switch(
            lambda this: this.layout_tag,
            {
                LAYOUT_TAG_ROW_MAJOR: Call(lambda: ROW_MAJOR),
                LAYOUT_TAG_COLUMN_MAJOR: Call(lambda: COLUMN_MAJOR),
                LAYOUT_TAG_STRIDED: Call(lambda: STRIDED, rank=lambda this: this.rank),
                LAYOUT_TAG_TILED: Call(lambda: TILED, rank=lambda this: this.rank, depth=lambda this: 1),
                LAYOUT_TAG_MORTON: Call(lambda: MORTON, rank=lambda this: this.rank),
                LAYOUT_TAG_COO: Call(lambda: COO),
                LAYOUT_TAG_CSR: Call(lambda: CSR, rank=lambda this: this.rank),
                LAYOUT_TAG_CSC: Call(lambda: CSC, rank=lambda this: this.rank),
                LAYOUT_TAG_CSF: Call(lambda: CSF, rank=lambda this: this.rank),
                LAYOUT_TAG_BLOCK_PAGED: Call(lambda: BLOCK_PAGED, rank=lambda this: this.rank),
                LAYOUT_TAG_COMPOSITE_HEAD: Call(lambda: COMPOSITE_HEAD, rank=lambda this: this.rank),
                LAYOUT_TAG_HILBERT: Call(lambda: HILBERT, rank=lambda this: this.rank),
            },
            default=Call(lambda: PRIVATE_LAYOUT, layout_tag=lambda this: this.layout_tag),
        ),
    ),
    Named("num_buffers", Rebuild(U1, lambda this: len(this.buffers))),
    Rule("tensor.only_head_has_no_buffers", lambda this: (this.num_buffers == 0) == _is_head(this)),
    Named("buffers", Array(lambda this: this.num_buffers, Item(Call(lambda: BUFFER_HANDLE)))),
    Rule(
        "tensor.offset_inside_buffer",
        lambda this: this.byte_offset == 0 or this.byte_offset <= this.buffers[0]["byte_size"],
    ),
    Named(
        "len_quantization",
        If(lambda this: this.flags & HAS_QUANTIZATION != 0, Rebuild(U4, lambda this: size_of(this, "quantization"))),
    ),
    Named(
        "quantization",
        If(
            lambda this: this.flags & HAS_QUANTIZATION != 0,
            Window(lambda this: this.len_quantization, Call(lambda: QUANTIZATION_DESCRIPTOR), "quantization_padding"),
        ),
    ),
    Named("shard", If(lambda this: this.flags & HAS_SHARD != 0, Call(lambda: SHARD, rank=lambda this: this.rank))),
    Named("statistics", If(lambda this: this.flags & HAS_STATISTICS != 0, Call(lambda: STATISTICS))),
    Named("extension_type", If(lambda this: this.flags & HAS_EXTENSION_TYPE != 0, Call(lambda: EXTENSION_TYPE))),
    Named("composite_member", If(lambda this: this.flags & HAS_COMPOSITE_MEMBER != 0, Call(lambda: COMPOSITE_MEMBER))),
    Named("later_fields", GreedyBytes),
    Rule("tensor.no_spare_bytes", lambda this: len(this.later_fields) == 0 or this.version_minor > 0),
    Rule(
        "morton.bits_cover_shape",
        lambda this: all(
            (
                this.shape[index] == DYNAMIC
                or this.layout["morton_bits"][index] >= 64
                or this.shape[index]
                <= (1 << this.layout["morton_bits"][index] // 3)
                * (1 << (this.layout["morton_bits"][index] + 1) // 3)
                * (1 << (this.layout["morton_bits"][index] + 2) // 3)
            )
            for index in range(this.rank)
        ),
        when=lambda this: this.layout_tag == LAYOUT_TAG_MORTON,
    ),
    Rule(
        "hilbert.shape_is_cube",
        lambda this: all(
            (this.shape[index] == DYNAMIC or (this.layout["hilbert_order"] < 64 and this.shape[index] == _side(this)))
            for index in range(this.rank)
        ),
        when=lambda this: this.layout_tag == LAYOUT_TAG_HILBERT,
    ),
    Rule(
        "shard.shapes_static",
        lambda this: all(
            (this.shape[index] != DYNAMIC and this.shard["parent_shape"][index] != DYNAMIC)
            for index in range(this.rank)
        ),
        when=lambda this: this.flags & HAS_SHARD != 0,
    ),
    Rule(
        "shard.inside_parent",
        lambda this: all(
            (
                this.shard["shard_offset"][index] <= this.shard["parent_shape"][index]
                and this.shape[index] <= this.shard["parent_shape"][index] - this.shard["shard_offset"][index]
            )
            for index in range(this.rank)
        ),
        when=lambda this: this.flags & HAS_SHARD != 0,
    ),
    Rule(
        "statistics.nnz_matches_layout",
        lambda this: this.statistics["nnz"] == _entry_count(this) or this.statistics["computed_mask"] & NNZ_VALID == 0,
        when=lambda this: (this.flags & HAS_STATISTICS != 0) and (_is_sparse(this)),
    ),
    Rule(
        "tensor.storage_type_suits_scheme",
        lambda this: (
            _is_affine_storage(this)
            if this.quantization["scheme_tag"] == SCHEME_TAG_PER_TENSOR_AFFINE
            else _is_affine_storage(this)
            if this.quantization["scheme_tag"] == SCHEME_TAG_PER_CHANNEL_AFFINE
            else _is_block_storage(this)
            if this.quantization["scheme_tag"] == SCHEME_TAG_PER_BLOCK_AFFINE
            else this.element_type == ELEMENT_TYPE_UINT4
            if this.quantization["scheme_tag"] == SCHEME_TAG_NF4
            else _is_mxfp_storage(this)
            if this.quantization["scheme_tag"] == SCHEME_TAG_MXFP
            else False
        ),
        when=lambda this: this.flags & HAS_QUANTIZATION != 0,
    ),
    Rule(
        "per_tensor_affine.zero_point_in_range",
        lambda this: _zero_point(this) >= _lowest_code(this) and _zero_point(this) <= _highest_code(this),
        when=lambda this: (
            (this.flags & HAS_QUANTIZATION != 0) and (this.quantization["scheme_tag"] == SCHEME_TAG_PER_TENSOR_AFFINE)
        ),
    ),
    Rule(
        "tensor.axis_exists",
        lambda this: _axis(this) < this.rank,
        when=lambda this: (this.flags & HAS_QUANTIZATION != 0) and (_has_axis(this)),
    ),
    Rule(
        "tensor.axis_static",
        lambda this: _axis_length(this) != DYNAMIC,
        when=lambda this: (this.flags & HAS_QUANTIZATION != 0) and (_has_axis(this)),
    ),
    Rule(
        "block_paged.scheme_composes",
        lambda this: (
            this.quantization["scheme_tag"] == SCHEME_TAG_PER_CHANNEL_AFFINE
            or this.quantization["scheme_tag"] == SCHEME_TAG_PER_BLOCK_AFFINE
        ),
        when=lambda this: (
            (this.flags & HAS_QUANTIZATION != 0) and (_has_axis(this)) and (this.layout_tag == LAYOUT_TAG_BLOCK_PAGED)
        ),
    ),
    Rule(
        "block_paged.channels_not_tokens",
        lambda this: _axis(this) != 0 or _has_blocks(this),
        when=lambda this: (
            (this.flags & HAS_QUANTIZATION != 0) and (_has_axis(this)) and (this.layout_tag == LAYOUT_TAG_BLOCK_PAGED)
        ),
    ),
    Rule(
        "block_paged.blocks_are_pages",
        lambda this: _axis(this) == 0 and _block_size(this) == this.layout["page_size"],
        when=lambda this: (
            (this.flags & HAS_QUANTIZATION != 0)
            and (_has_axis(this))
            and (this.layout_tag == LAYOUT_TAG_BLOCK_PAGED)
            and (_has_blocks(this))
        ),
    ),
    Rule(
        "mxfp.whole_blocks",
        lambda this: _axis_length(this) > 0 and (not _has_partial_block(this)),
        when=lambda this: (
            (this.flags & HAS_QUANTIZATION != 0)
            and (_has_axis(this))
            and (_has_blocks(this))
            and (this.quantization["scheme_tag"] == SCHEME_TAG_MXFP)
        ),
    ),
    Rule(
        "tensor.block_fits_axis",
        lambda this: _block_size(this) <= _axis_length(this) or _axis_length(this) == 0,
        when=lambda this: (this.flags & HAS_QUANTIZATION != 0) and (_has_axis(this)) and (_has_blocks(this)),
    ),
    Rule(
        "tensor.sparse_blocks_whole",
        lambda this: not _has_partial_block(this) or not _is_sparse(this),
        when=lambda this: (this.flags & HAS_QUANTIZATION != 0) and (_has_axis(this)) and (_has_blocks(this)),
    ),
    Rule(
        "tensor.parameter_buffer_exists",
        lambda this: (
            _scale_buffer_index(this) < this.num_buffers
            and (not _has_zero_points(this) or _zero_point_buffer_index(this) < this.num_buffers)
        ),
        when=lambda this: (this.flags & HAS_QUANTIZATION != 0) and (_has_axis(this)),
    ),
    Rule(
        "tensor.parameter_buffer_separate",
        lambda this: (
            _scale_buffer_index(this) >= _layout_buffer_count(this)
            and (not _has_zero_points(this) or _zero_point_buffer_index(this) >= _layout_buffer_count(this))
        ),
        when=lambda this: (this.flags & HAS_QUANTIZATION != 0) and (_has_axis(this)),
    ),
    Rule(
        "tensor.buffer_count",
        lambda this: this.num_buffers == _expected_buffer_count(this),
        when=lambda this: not _layout_is_private(this),
    ),
    Rule(
        "tensor.buffers_colocated",
        lambda this: all(
            (
                this.buffers[index]["device"] == this.buffers[0]["device"]
                and this.buffers[index]["memory_class"] == this.buffers[0]["memory_class"]
            )
            for index in range(len(this.buffers))
        ),
        when=lambda this: this.num_buffers > 1,
    ),
)

FILE_HEADER: Construct = Entry(
    Struct(
        Named("magic", Rebuild(Bytes(8), b"HRRYFILE")),
        Rule("file_header.magic", lambda this: this.magic == b"HRRYFILE"),
        Named("version_major", Rebuild(U1, CURRENT_MAJOR)),
        Named("version_minor", U1),
        Named("reserved", Rebuild(Bytes(2), b"\x00\x00")),
        Named("flags", U4),
        Named("data_buffer_alignment", U4),
        Named("first_descriptor_offset", U8),
        Named("tensor_count_hint", U8),
        Named(
            "reserved_tail",
            Rebuild(
                Bytes(28),
                b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00",
            ),
        ),
        Rule("file_header.major_not_newer", lambda this: this.version_major <= CURRENT_MAJOR),
        Rule("file_header.major_not_zero", lambda this: this.version_major != 0),
        Rule("file_header.reserved_zero", lambda this: max(this.reserved) == 0),
        Rule("file_header.known_flags", lambda this: this.flags & ~(HAS_METADATA | SORTED_INDEX | HAS_CHECKSUM) == 0),
        Rule(
            "file_header.alignment_allowed",
            lambda this: (
                this.data_buffer_alignment >= FILE_HEADER_MIN_ALIGNMENT
                and this.data_buffer_alignment <= MAX_ALIGNMENT
                and (this.data_buffer_alignment & this.data_buffer_alignment - 1 == 0)
            ),
        ),
        Rule(
            "file_header.first_descriptor_placed",
            lambda this: (
                this.first_descriptor_offset >= MIN_DESCRIPTOR_OFFSET
                and this.first_descriptor_offset % SECTION_ALIGNMENT == 0
            ),
        ),
        Rule("file_header.reserved_tail_zero", lambda this: max(this.reserved_tail) == 0 or this.version_minor > 0),
    ),
    end_of_input="file_header.complete",
)

FILE_TRAILER: Construct = Entry(
    Struct(
        Named("index_offset", U8),
        Named("index_length", U8),
        Named("metadata_offset", U8),
        Named("metadata_length", U4),
        Named("index_crc32c", U4),
        Named("reserved", Rebuild(Bytes(4), b"\x00\x00\x00\x00")),
        Named("magic", Rebuild(Bytes(4), b"HRRY")),
        Rule("file_trailer.magic", lambda this: this.magic == b"HRRY"),
        Rule("file_trailer.reserved_zero", lambda this: max(this.reserved) == 0),
        Rule("file_trailer.metadata_located", lambda this: (this.metadata_offset == 0) == (this.metadata_length == 0)),
    ),
    end_of_input="file_trailer.complete",
)

TENSOR_LOCATION: Construct = Struct(
    Named("descriptor_offset", U8),
    Named("descriptor_length", U4),
    Named("data_offset", U8),
    Named("data_length", U8),
    Named("flags", Rebuild(U4, 0)),
    Rule("tensor_location.no_flags", lambda this: this.flags == 0),
)

INDEX_ENTRY: Construct = Struct(
    Named("len_name", Rebuild(U2, lambda this: size_of(this, "name"))),
    Named("name", Text(lambda this: this.len_name)),
    Rule("index_entry.name_not_empty", lambda this: this.len_name > 0),
    Named("location", Call(lambda: TENSOR_LOCATION)),
)

FILE_INDEX: Construct = Entry(
    Struct(
        Named("num_entries", Rebuild(U8, lambda this: len(this.entries))),
        Named("entries", Array(lambda this: this.num_entries, Item(Call(lambda: INDEX_ENTRY)))),
    ),
    end_of_input="file_index.complete",
    bad_text="file_index.names_are_text",
)

TEXT_VALUE: Construct = Struct(
    Named("len_value", Rebuild(U4, lambda this: size_of(this, "value"))),
    Named("value", Text(lambda this: this.len_value)),
)

INT64_VALUE: Construct = Struct(
    Named("value", S8),
)

UINT64_VALUE: Construct = Struct(
    Named("value", U8),
)

FLOAT64_VALUE: Construct = Struct(
    Named("value", F8),
)

BOOL_VALUE: Construct = Struct(
    Named("value", U1),
    Rule("bool_value.boolean", lambda this: this.value <= 1),
)

BYTES_VALUE: Construct = Struct(
    Named("len_value", Rebuild(U4, lambda this: size_of(this, "value"))),
    Named("value", Bytes(lambda this: this.len_value)),
)

ARRAY_VALUE: Construct = Struct(
    Named("element_tag", U1),
    Rule("array_value.element_tag_known", lambda this: this.element_tag in VALUE_TAG_MEMBERS),
    Named("num_elements", Rebuild(U4, lambda this: len(this.elements))),
    Rule("array_value.not_nested", lambda this: this.element_tag != VALUE_TAG_ARRAY),
    Named(
        "elements",
        Array(
            lambda this: this.num_elements,
            Item(
                Switch(
                    lambda this: this.element_tag,
                    {
                        VALUE_TAG_TEXT: Call(lambda: TEXT_VALUE),
                        VALUE_TAG_INT64: Call(lambda: INT64_VALUE),
                        VALUE_TAG_UINT64: Call(lambda: UINT64_VALUE),
                        VALUE_TAG_FLOAT64: Call(lambda: FLOAT64_VALUE),
                        VALUE_TAG_BOOL: Call(lambda: BOOL_VALUE),
                        VALUE_TAG_BYTES: Call(lambda: BYTES_VALUE),
                    },
                )
            ),
        ),
    ),
)

METADATA_ENTRY: Construct = Struct(
    Named("len_key", Rebuild(U2, lambda this: size_of(this, "key"))),
    Named("key", Text(lambda this: this.len_key)),
    Rule("metadata_entry.key_not_empty", lambda this: this.len_key > 0),
    Named("value_tag", Rebuild(U1, lambda this: this.value["value_tag"])),
    Rule("metadata_entry.value_tag_known", lambda this: this.value_tag in VALUE_TAG_MEMBERS),
    Named(
        "value",
        Switch(
            lambda this: this.value_tag,
            {
                VALUE_TAG_TEXT: Call(lambda: TEXT_VALUE),
                VALUE_TAG_INT64: Call(lambda: INT64_VALUE),
                VALUE_TAG_UINT64: Call(lambda: UINT64_VALUE),
                VALUE_TAG_FLOAT64: Call(lambda: FLOAT64_VALUE),
                VALUE_TAG_BOOL: Call(lambda: BOOL_VALUE),
                VALUE_TAG_BYTES: Call(lambda: BYTES_VALUE),
                VALUE_TAG_ARRAY: Call(lambda: ARRAY_VALUE),
            },
        ),
    ),
)

FILE_METADATA: Construct = Entry(
    Struct(
        Named("num_entries", Rebuild(U4, lambda this: len(this.entries))),
        Named("entries", Array(lambda this: this.num_entries, Item(Call(lambda: METADATA_ENTRY)))),
    ),
    end_of_input="file_metadata.complete",
    bad_text="file_metadata.text_is_utf8",
)

ENTRIES = {
    "quantization_descriptor": QUANTIZATION_DESCRIPTOR,
    "tensor_descriptor": TENSOR_DESCRIPTOR,
    "file_header": FILE_HEADER,
    "file_trailer": FILE_TRAILER,
    "file_index": FILE_INDEX,
    "file_metadata": FILE_METADATA,
}

CONSTANTS: dict[str, dict[str, Any]] = {
    "quantization_descriptor": {
        "current_version": 1,
        "lowest_tag": 0,
        "highest_tag": 255,
        "first_reserved_tag": 96,
        "first_private_tag": 240,
    },
    "per_tensor_affine": {"valid_storage_types": (16, 17, 18, 19, 20, 21, 72, 73, 74, 75)},
    "per_channel_affine": {
        "symmetric_flag": 1,
        "no_buffer": 4294967295,
        "valid_storage_types": (16, 17, 18, 19, 20, 21, 72, 73, 74, 75),
    },
    "per_block_affine": {
        "min_block_size": 2,
        "symmetric_flag": 1,
        "no_buffer": 4294967295,
        "valid_storage_types": (16, 17, 72, 73, 74, 75),
    },
    "nf4": {
        "min_block_size": 8,
        "no_buffer": 4294967295,
        "scale_type": 3,
        "levels": (
            -1.0,
            -0.6961928009986877,
            -0.5250730514526367,
            -0.39491748809814453,
            -0.28444138169288635,
            -0.18477343022823334,
            -0.09105003625154495,
            0.0,
            0.07958029955625534,
            0.16093020141124725,
            0.24611230194568634,
            0.33791524171829224,
            0.44070982933044434,
            0.5626170039176941,
            0.7229568362236023,
            1.0,
        ),
        "valid_storage_types": (73,),
    },
    "mxfp": {
        "min_block_size": 16,
        "max_block_size": 2048,
        "no_buffer": 4294967295,
        "scale_type": 66,
        "valid_storage_types": (64, 65, 67, 68, 69, 16, 72),
    },
    "row_major": {"buffer_count": 1},
    "column_major": {"buffer_count": 1},
    "strided": {"buffer_count": 1},
    "tiled": {"max_depth": 8, "buffer_count": 1},
    "morton": {"buffer_count": 1},
    "hilbert": {"min_rank": 2, "buffer_count": 1},
    "coo": {"buffer_count": 2},
    "csr": {"buffer_count": 3},
    "csc": {"buffer_count": 3},
    "csf": {"min_rank": 3},
    "block_paged": {"no_layer": 4294967295, "max_narrow_pool": 4294967295, "buffer_count": 3},
    "composite_head": {"open_count": 4294967295, "max_depth": 8, "buffer_count": 0},
    "buffer_handle": {"min_alignment": 64, "page_alignment": 4096, "first_private_tag": 240, "last_private_tag": 254},
    "statistics": {
        "nnz_valid": 1,
        "sparsity_valid": 2,
        "value_range_valid": 4,
        "value_stats_valid": 8,
        "nm_sparsity_valid": 16,
        "nan_inf_valid": 32,
        "all_valid": 63,
    },
    "tensor_descriptor": {"current_major": 1, "prefix_length": 10, "header_length": 20, "magic": b"HRRY"},
    "tensor": {
        "has_quantization": 1,
        "has_shard": 2,
        "has_extension_type": 4,
        "has_statistics": 8,
        "has_composite_member": 16,
        "all_flags": 31,
        "max_rank": 64,
        "dynamic": 18446744073709551615,
        "index_type": 23,
        "zero_point_type": 20,
        "first_private_tag": 240,
        "last_private_tag": 254,
    },
    "file_header": {
        "current_major": 1,
        "has_metadata": 1,
        "sorted_index": 2,
        "has_checksum": 4,
        "min_alignment": 4096,
        "max_alignment": 2097152,
        "min_descriptor_offset": 64,
        "section_alignment": 8,
        "unknown_count": 18446744073709551615,
        "magic": b"HRRYFILE",
    },
    "file_trailer": {"magic": b"HRRY"},
}

FIELD_ENUMS: dict[str, Any] = {
    "scheme_tag": SchemeTag,
    "scale_type": ElementType,
    "outer_layout": LayoutTag,
    "inner_layout": LayoutTag,
    "kv_role": KvRole,
    "index_type": PageIndexType,
    "composition_rule": CompositionRule,
    "combine_op": CombineOp,
    "device": Device,
    "sync_mode": SyncMode,
    "memory_class": MemoryClass,
    "member_role": MemberRole,
    "element_type": ElementType,
    "layout_tag": LayoutTag,
    "element_tag": ValueTag,
    "value_tag": ValueTag,
}
