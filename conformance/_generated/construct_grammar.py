# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""The grammar as Construct structures."""

from typing import Any

from construct import Array, Bytes, Construct, FormatField, GreedyBytes, If, Rebuild, Struct, Switch

from ..wire.constructs import Call, Entry, Float, Item, Named, Parameter, Rule, Text, Window, WithBody, by_case, size_of
from . import enums

UPSTREAM_COMMIT = "2a2db9615b8e287f715b05885ae5ded56718e0cb"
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
                lambda this: this.scheme_tag != 0x00 and this.scheme_tag != 0xFF,
            ),
            Rule(
                "quantization_descriptor.tag_not_reserved",
                lambda this: this.scheme_tag < 0x60 or this.scheme_tag >= 0xF0,
            ),
            Rule("quantization_descriptor.tag_not_private", lambda this: this.scheme_tag < 0xF0),
            Rule("quantization_descriptor.tag_assigned", lambda this: this.scheme_tag <= 0x05),
            Named("scheme_version", Rebuild(U1, 1)),
            Named(
                "flags",
                Rebuild(
                    U2,
                    by_case(
                        "scheme_tag",
                        {
                            0x01: lambda this: 0,
                            0x02: lambda this: (this.zero_point_buffer_index == 0xFFFFFFFF) * 0x0001,
                            0x03: lambda this: (this.zero_point_buffer_index == 0xFFFFFFFF) * 0x0001,
                            0x04: lambda this: 0,
                            0x05: lambda this: 0,
                        },
                    ),
                ),
            ),
            Rule("quantization_descriptor.version_not_newer", lambda this: this.scheme_version <= 1),
            Rule("quantization_descriptor.version_not_zero", lambda this: this.scheme_version != 0),
            Named(
                "body",
                Switch(
                    lambda this: this.scheme_tag,
                    {
                        0x01: Call(lambda: PER_TENSOR_AFFINE, flags=lambda this: this.flags),
                        0x02: Call(lambda: PER_CHANNEL_AFFINE, flags=lambda this: this.flags),
                        0x03: Call(lambda: PER_BLOCK_AFFINE, flags=lambda this: this.flags),
                        0x04: Call(lambda: NF4, flags=lambda this: this.flags),
                        0x05: Call(lambda: MXFP, flags=lambda this: this.flags),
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
    Rule("per_channel_affine.known_flags", lambda this: this.flags & ~0x0001 == 0),
    Rule("per_channel_affine.scale_type_float32", lambda this: this.scale_type == 0x03),
    Rule("per_channel_affine.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule("per_channel_affine.has_scale_buffer", lambda this: this.scale_buffer_index != 0xFFFFFFFF),
    Rule(
        "per_channel_affine.symmetric_has_no_zero_points",
        lambda this: this.zero_point_buffer_index == 0xFFFFFFFF or this.flags & 0x0001 == 0,
    ),
    Rule(
        "per_channel_affine.asymmetric_has_zero_points",
        lambda this: not this.zero_point_buffer_index == 0xFFFFFFFF or this.flags & 0x0001 != 0,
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
    Rule("per_block_affine.known_flags", lambda this: this.flags & ~0x0001 == 0),
    Rule("per_block_affine.block_size_minimum", lambda this: this.block_size >= 2),
    Rule("per_block_affine.block_size_power_of_two", lambda this: this.block_size & this.block_size - 1 == 0),
    Rule(
        "per_block_affine.scale_type_allowed",
        lambda this: this.scale_type == 0x01 or this.scale_type == 0x02 or this.scale_type == 0x03,
    ),
    Rule("per_block_affine.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule("per_block_affine.has_scale_buffer", lambda this: this.scale_buffer_index != 0xFFFFFFFF),
    Rule(
        "per_block_affine.symmetric_has_no_zero_points",
        lambda this: this.zero_point_buffer_index == 0xFFFFFFFF or this.flags & 0x0001 == 0,
    ),
    Rule(
        "per_block_affine.asymmetric_has_zero_points",
        lambda this: not this.zero_point_buffer_index == 0xFFFFFFFF or this.flags & 0x0001 != 0,
    ),
)

NF4: Construct = Struct(
    Parameter("flags"),
    Named("axis", U4),
    Named("block_size", U4),
    Named("scale_buffer_index", U4),
    Rule("nf4.no_flags", lambda this: this.flags == 0),
    Rule("nf4.block_size_minimum", lambda this: this.block_size >= 8),
    Rule("nf4.block_size_power_of_two", lambda this: this.block_size & this.block_size - 1 == 0),
    Rule("nf4.has_scale_buffer", lambda this: this.scale_buffer_index != 0xFFFFFFFF),
)

MXFP: Construct = Struct(
    Parameter("flags"),
    Named("axis", U4),
    Named("block_size", U4),
    Named("scale_buffer_index", U4),
    Rule("mxfp.no_flags", lambda this: this.flags == 0),
    Rule("mxfp.block_size_minimum", lambda this: this.block_size >= 16),
    Rule("mxfp.block_size_maximum", lambda this: this.block_size <= 2048),
    Rule("mxfp.block_size_power_of_two", lambda this: this.block_size & this.block_size - 1 == 0),
    Rule("mxfp.has_scale_buffer", lambda this: this.scale_buffer_index != 0xFFFFFFFF),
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
    Rule("tiled.outer_layout_allowed", lambda this: this.outer_layout >= 0x01 and this.outer_layout <= 0x03),
    Rule("tiled.inner_layout_allowed", lambda this: this.inner_layout >= 0x01 and this.inner_layout <= 0x04),
    Rule("tiled.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule("tiled.depth_limit", lambda this: this.inner_layout != 0x04 or this.depth < 8),
    Named("outer_strides", If(lambda this: this.outer_layout == 0x03, Array(lambda this: this.rank, Item(S8)))),
    Named("inner_strides", If(lambda this: this.inner_layout == 0x03, Array(lambda this: this.rank, Item(S8)))),
    Named(
        "inner_tiles",
        If(
            lambda this: this.inner_layout == 0x04,
            Call(lambda: TILED, rank=lambda this: this.rank, depth=lambda this: this.depth + 1),
        ),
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
    Rule("hilbert.rank_minimum", lambda this: this.hilbert_rank >= 2),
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
    Rule("csf.rank_minimum", lambda this: this.rank >= 3),
    Rule("csf.reserved_zero", lambda this: max(this.reserved) == 0),
)

BLOCK_PAGED: Construct = Struct(
    Parameter("rank"),
    Named("page_size", U4),
    Named("num_pages", U8),
    Named("paged_axis", Rebuild(U4, 0)),
    Named("num_seqs", U4),
    Named("kv_role", U1),
    Named("layer_index", U4),
    Named("index_type", U1),
    Named("reserved", Rebuild(Bytes(6), b"\x00\x00\x00\x00\x00\x00")),
    Rule("block_paged.has_three_axes", lambda this: this.rank == 3),
    Rule("block_paged.page_not_empty", lambda this: this.page_size > 0),
    Rule("block_paged.first_axis_is_paged", lambda this: this.paged_axis == 0),
    Rule("block_paged.role_known", lambda this: this.kv_role <= 0x02),
    Rule("block_paged.index_type_known", lambda this: this.index_type <= 0x01),
    Rule("block_paged.index_type_reaches_pool", lambda this: this.num_pages <= 0xFFFFFFFF or this.index_type == 0x01),
    Rule("block_paged.reserved_zero", lambda this: max(this.reserved) == 0),
)

COMPOSITE_HEAD: Construct = Struct(
    Parameter("rank"),
    Named("composition_rule", U1),
    Named("combine_op", U1),
    Named("reserved", Rebuild(Bytes(2), b"\x00\x00")),
    Named("member_count", U4),
    Rule("composite_head.rule_known", lambda this: this.composition_rule >= 0x01 and this.composition_rule <= 0x03),
    Rule(
        "composite_head.combine_op_suits_rule",
        lambda this: this.combine_op <= 0x02 and (this.combine_op != 0x00) == (this.composition_rule == 0x02),
    ),
    Rule("composite_head.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule("composite_head.count_definite", lambda this: this.member_count != 0xFFFFFFFF),
    Rule("composite_head.overlay_has_members", lambda this: this.member_count > 0 or not this.composition_rule == 0x02),
    Rule("composite_head.scalar_is_group", lambda this: this.rank > 0 or this.composition_rule == 0x03),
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
    Named("device", U1),
    Named("sync_mode", U1),
    Named("memory_class", U1),
    Named("reserved", Rebuild(U1, 0)),
    Rule(
        "buffer_handle.alignment_power_of_two",
        lambda this: this.alignment != 0 and this.alignment & this.alignment - 1 == 0,
    ),
    Rule("buffer_handle.alignment_minimum", lambda this: this.alignment >= 64 or this.byte_size == 0),
    Rule(
        "buffer_handle.device_known", lambda this: this.device <= 0x08 or (this.device >= 0xF0 and this.device <= 0xFE)
    ),
    Rule("buffer_handle.sync_mode_known", lambda this: this.sync_mode <= 0x02),
    Rule("buffer_handle.cpu_is_synced", lambda this: this.sync_mode == 0x00 or this.device != 0x00),
    Rule(
        "buffer_handle.memory_class_known",
        lambda this: this.memory_class <= 0x03 or (this.memory_class >= 0xF0 and this.memory_class <= 0xFE),
    ),
    Rule(
        "buffer_handle.memory_class_suits_device",
        lambda this: (
            this.memory_class == 0x00
            or (
                (this.memory_class >= 0xF0 and this.memory_class <= 0xFE)
                and (this.device >= 0xF0 and this.device <= 0xFE)
            )
            or (
                this.memory_class == 0x03
                and (this.device == 0x01 or this.device == 0x02 or this.device == 0x04 or (this.device == 0x07))
            )
            or (
                this.memory_class <= 0x02
                and (this.device != 0x05 and (not (this.device >= 0xF0 and this.device <= 0xFE)))
            )
        ),
    ),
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
    Rule(
        "statistics.known_mask_bits", lambda this: this.computed_mask & ~(0x01 | 0x02 | 0x04 | 0x08 | 0x10 | 0x20) == 0
    ),
    Rule("statistics.reserved_zero", lambda this: max(this.reserved) == 0),
    Rule(
        "statistics.sparsity_is_fraction",
        lambda this: not (this.sparsity_ratio < 0.0 or this.sparsity_ratio > 1.0) or this.computed_mask & 0x02 == 0,
    ),
    Rule("statistics.stddev_not_negative", lambda this: not this.value_stddev < 0.0 or this.computed_mask & 0x08 == 0),
    Rule("statistics.n_within_m", lambda this: this.nm_n <= this.nm_m or this.computed_mask & 0x10 == 0),
    Rule(
        "statistics.markers_boolean",
        lambda this: (this.has_nan <= 1 and this.has_inf <= 1) or this.computed_mask & 0x20 == 0,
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
    Named("reserved", Rebuild(Bytes(15), b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00")),
    Rule("composite_member.role_known", lambda this: this.member_role <= 0x01),
    Rule("composite_member.reserved_zero", lambda this: max(this.reserved) == 0),
)

TENSOR_DESCRIPTOR: Construct = Entry(
    WithBody(
        Struct(
            Named("magic", Rebuild(Bytes(4), b"HRRY")),
            Rule("tensor_descriptor.magic", lambda this: this.magic == b"HRRY"),
            Named("version_major", Rebuild(U1, 1)),
            Named("version_minor", U1),
            Named("descriptor_length", Rebuild(U4, lambda this: 10 + size_of(this, "body"))),
            Rule("tensor_descriptor.major_not_newer", lambda this: this.version_major <= 1),
            Rule("tensor_descriptor.major_not_zero", lambda this: this.version_major != 0),
            Rule("tensor_descriptor.length_minimum", lambda this: this.descriptor_length >= 20),
            Named(
                "body",
                Window(
                    lambda this: this.descriptor_length - 10,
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
                (this.quantization is not None) * 0x01
                | (this.shard is not None) * 0x02
                | (this.extension_type is not None) * 0x04
                | (this.statistics is not None) * 0x08
                | (this.composite_member is not None) * 0x10
            ),
        ),
    ),
    Named("element_type", U1),
    Named("layout_tag", Rebuild(U1, lambda this: this.layout["layout_tag"])),
    Named("rank", Rebuild(U4, lambda this: len(this.shape))),
    Rule("tensor.known_flags", lambda this: this.flags & ~(0x01 | 0x02 | 0x04 | 0x08 | 0x10) == 0),
    Rule(
        "tensor.element_type_known",
        lambda this: (
            (this.element_type >= 0x01 and this.element_type <= 0x04)
            or (this.element_type >= 0x10 and this.element_type <= 0x17)
            or this.element_type == 0x20
            or (this.element_type >= 0x40 and this.element_type <= 0x46)
            or (this.element_type >= 0x48 and this.element_type <= 0x4B)
            or (this.element_type == 0x50)
            or (this.element_type == 0x51)
            or (this.element_type >= 0xF0 and this.element_type <= 0xFE)
        ),
    ),
    Rule(
        "tensor.private_type_described",
        lambda this: not (this.element_type >= 0xF0 and this.element_type <= 0xFE) or this.flags & 0x04 != 0,
    ),
    Rule(
        "tensor.named_type_not_described",
        lambda this: this.flags & 0x04 == 0 or (this.element_type >= 0xF0 and this.element_type <= 0xFE),
    ),
    Rule(
        "tensor.layout_known",
        lambda this: (
            (this.layout_tag >= 0x01 and this.layout_tag <= 0x0B)
            or this.layout_tag == 0x40
            or (this.layout_tag >= 0xF0 and this.layout_tag <= 0xFE)
        ),
    ),
    Rule("tensor.rank_limit", lambda this: this.rank <= 64),
    Rule(
        "tensor.scalar_is_row_major", lambda this: this.rank > 0 or this.layout_tag == 0x01 or this.layout_tag == 0x0B
    ),
    Rule("tensor.paged_not_sharded", lambda this: this.flags & 0x02 == 0 or this.layout_tag != 0x0A),
    Rule("tensor.csf_not_sharded", lambda this: this.flags & 0x02 == 0 or this.layout_tag != 0x09),
    Rule("tensor.head_is_plain", lambda this: this.flags & (0x01 | 0x10) == 0 or not this.layout_tag == 0x0B),
    Named("shape", Array(lambda this: this.rank, Item(U8))),
    Named("byte_offset", U8),
    Rule(
        "tensor.indexed_has_no_offset",
        lambda this: this.byte_offset == 0 or this.layout_tag < 0x06 or this.layout_tag > 0x0A,
    ),
    Rule("tensor.head_has_no_offset", lambda this: this.byte_offset == 0 or not this.layout_tag == 0x0B),
    Named(
        "layout",
        Switch(
            lambda this: this.layout_tag,
            {
                0x01: Call(lambda: ROW_MAJOR),
                0x02: Call(lambda: COLUMN_MAJOR),
                0x03: Call(lambda: STRIDED, rank=lambda this: this.rank),
                0x04: Call(lambda: TILED, rank=lambda this: this.rank, depth=lambda this: 1),
                0x05: Call(lambda: MORTON, rank=lambda this: this.rank),
                0x06: Call(lambda: COO),
                0x07: Call(lambda: CSR, rank=lambda this: this.rank),
                0x08: Call(lambda: CSC, rank=lambda this: this.rank),
                0x09: Call(lambda: CSF, rank=lambda this: this.rank),
                0x0A: Call(lambda: BLOCK_PAGED, rank=lambda this: this.rank),
                0x0B: Call(lambda: COMPOSITE_HEAD, rank=lambda this: this.rank),
                0x40: Call(lambda: HILBERT, rank=lambda this: this.rank),
            },
            default=Call(lambda: PRIVATE_LAYOUT, layout_tag=lambda this: this.layout_tag),
        ),
    ),
    Named("num_buffers", Rebuild(U1, lambda this: len(this.buffers))),
    Rule("tensor.only_head_has_no_buffers", lambda this: (this.num_buffers == 0) == (this.layout_tag == 0x0B)),
    Named("buffers", Array(lambda this: this.num_buffers, Item(Call(lambda: BUFFER_HANDLE)))),
    Rule(
        "tensor.offset_inside_buffer",
        lambda this: this.byte_offset == 0 or this.byte_offset <= this.buffers[0]["byte_size"],
    ),
    Named(
        "len_quantization",
        If(lambda this: this.flags & 0x01 != 0, Rebuild(U4, lambda this: size_of(this, "quantization"))),
    ),
    Named(
        "quantization",
        If(
            lambda this: this.flags & 0x01 != 0,
            Window(lambda this: this.len_quantization, Call(lambda: QUANTIZATION_DESCRIPTOR), "quantization_padding"),
        ),
    ),
    Named("shard", If(lambda this: this.flags & 0x02 != 0, Call(lambda: SHARD, rank=lambda this: this.rank))),
    Named("statistics", If(lambda this: this.flags & 0x08 != 0, Call(lambda: STATISTICS))),
    Named("extension_type", If(lambda this: this.flags & 0x04 != 0, Call(lambda: EXTENSION_TYPE))),
    Named("composite_member", If(lambda this: this.flags & 0x10 != 0, Call(lambda: COMPOSITE_MEMBER))),
    Named("later_fields", GreedyBytes),
    Rule("tensor.no_spare_bytes", lambda this: len(this.later_fields) == 0 or this.version_minor > 0),
)

FILE_HEADER: Construct = Entry(
    Struct(
        Named("magic", Rebuild(Bytes(8), b"HRRYFILE")),
        Rule("file_header.magic", lambda this: this.magic == b"HRRYFILE"),
        Named("version_major", Rebuild(U1, 1)),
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
        Rule("file_header.major_not_newer", lambda this: this.version_major <= 1),
        Rule("file_header.major_not_zero", lambda this: this.version_major != 0),
        Rule("file_header.reserved_zero", lambda this: max(this.reserved) == 0),
        Rule("file_header.known_flags", lambda this: this.flags & ~(0x01 | 0x02 | 0x04) == 0),
        Rule(
            "file_header.alignment_allowed",
            lambda this: (
                this.data_buffer_alignment >= 4096
                and this.data_buffer_alignment <= 2097152
                and (this.data_buffer_alignment & this.data_buffer_alignment - 1 == 0)
            ),
        ),
        Rule(
            "file_header.first_descriptor_placed",
            lambda this: this.first_descriptor_offset >= 64 and this.first_descriptor_offset % 8 == 0,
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
    Named("num_elements", Rebuild(U4, lambda this: len(this.elements))),
    Rule("array_value.element_tag_known", lambda this: this.element_tag >= 0x01 and this.element_tag <= 0x07),
    Rule("array_value.not_nested", lambda this: this.element_tag != 0x07),
    Named(
        "elements",
        Array(
            lambda this: this.num_elements,
            Item(
                Switch(
                    lambda this: this.element_tag,
                    {
                        0x01: Call(lambda: TEXT_VALUE),
                        0x02: Call(lambda: INT64_VALUE),
                        0x03: Call(lambda: UINT64_VALUE),
                        0x04: Call(lambda: FLOAT64_VALUE),
                        0x05: Call(lambda: BOOL_VALUE),
                        0x06: Call(lambda: BYTES_VALUE),
                    },
                )
            ),
        ),
    ),
)

METADATA_ENTRY: Construct = Struct(
    Named("len_key", Rebuild(U2, lambda this: size_of(this, "key"))),
    Named("key", Text(lambda this: this.len_key)),
    Named("value_tag", Rebuild(U1, lambda this: this.value["value_tag"])),
    Rule("metadata_entry.key_not_empty", lambda this: this.len_key > 0),
    Rule("metadata_entry.value_tag_known", lambda this: this.value_tag >= 0x01 and this.value_tag <= 0x07),
    Named(
        "value",
        Switch(
            lambda this: this.value_tag,
            {
                0x01: Call(lambda: TEXT_VALUE),
                0x02: Call(lambda: INT64_VALUE),
                0x03: Call(lambda: UINT64_VALUE),
                0x04: Call(lambda: FLOAT64_VALUE),
                0x05: Call(lambda: BOOL_VALUE),
                0x06: Call(lambda: BYTES_VALUE),
                0x07: Call(lambda: ARRAY_VALUE),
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
    "quantization_descriptor": {"current_version": 1, "first_reserved_tag": 96, "first_private_tag": 240},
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
        "valid_storage_types": (73,),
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
    },
    "tensor_descriptor": {"current_major": 1, "prefix_length": 10, "header_length": 20, "magic": b"HRRY"},
    "tensor": {
        "has_quantization": 1,
        "has_shard": 2,
        "has_extension_type": 4,
        "has_statistics": 8,
        "has_composite_member": 16,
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
    "scheme_tag": enums.SchemeTag,
    "scale_type": enums.ElementType,
    "outer_layout": enums.LayoutTag,
    "inner_layout": enums.LayoutTag,
    "kv_role": enums.KvRole,
    "index_type": enums.PageIndexType,
    "composition_rule": enums.CompositionRule,
    "combine_op": enums.CombineOp,
    "device": enums.Device,
    "sync_mode": enums.SyncMode,
    "memory_class": enums.MemoryClass,
    "member_role": enums.MemberRole,
    "element_type": enums.ElementType,
    "layout_tag": enums.LayoutTag,
    "element_tag": enums.ValueTag,
    "value_tag": enums.ValueTag,
}
