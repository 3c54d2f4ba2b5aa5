# Every statement of the spec that says MUST or SHOULD, in our own words, by file and heading. Statements that
# say the same thing share an entry, and so do headings, with a `|` between them.
#
# What follows a statement is its kind, unless that is `tested`, and then rule ids and patterns of vector ids. A test
# derives the kind from the levels of those vectors. Vectors of valid input for writers are evidence only for what a
# writer chooses by itself, such as reserved bytes. A statement without vectors has one of the reasons instead.
kinds:
  tested: A port that breaks it fails a `must` vector.
  writers: A writer that breaks it fails a `must` vector. A reader may let a breach pass, or has no part in it.
  strict: A reader that lets a breach pass fails only with `--strict`.
  contested: It belongs to a contested point, so a port that reads it otherwise can pass.
  advisory: A breach is counted, and fails no run.
  untested: No vector shows a breach.

reasons:
  transport: It is about the network transport, Level 3, which this version does not assess.
  c-abi: It is about handing memory over through the C ABI, which no bytes show.
  run-time: It binds what a program does with memory or devices while it runs, which no bytes show.
  permissive: It is about the optional permissive mode. Ports are judged in their strict mode.
  private: It is about what two parties agree on in private.
  editors: It binds those who amend the spec, not implementations.
  advice: It recommends one valid choice over another.
  later-version: It has no effect until a version after 1.0 exists.

files:
  README.md:
    Scope and Goals:
      Tensors can be read and written one at a time.: run-time
      Design decisions keep array databases possible.: editors
    Versioning:
      A newer major version is refused.: tensor_descriptor.major_not_newer

  data-model.md:
    Rank:
      Ranks 0 to 64 work, and no higher one is written or read.: tensor.rank_limit
    Shape:
      Any unsigned length is valid.: tensor/shape/decode/length-*
    Total Element Count | Dynamic Dimensions:
      A descriptor with a dynamic axis is accepted.: tensor/shape/decode/dynamic-*
      No count or size is computed from a dynamic axis.: data/row-major/reject/axis-*-dynamic
    Dynamic Dimensions:
      The channel supplies a dynamic length before the data.: transport
      A quantized axis is not dynamic.: tensor.axis_static
      A shard is not dynamic.: writers shard.shapes_static
    Scalar Tensors:
      A scalar is row-major.: writers tensor.scalar_is_row_major composite_head.scalar_is_group
    Empty Tensors:
      An empty tensor has a whole descriptor, and is accepted.: tensor/shape/*/empty-* data/type/*/*-empty

  element-types.md:
    Byte Order | Integer Types | Complex Types:
      Elements and fields are little-endian.: data/type/elements/* tensor/shape/*/length-*
    Type Identifier Encoding | Type Properties Summary:
      Invalid, reserved and unknown type tags are refused.: tensor.element_type_known
    Type Identifier Encoding:
      The data of an unknown type is left alone.: permissive
      Private types pass only between those who have agreed on them.: private
    Tier 1 -- Core Types:
      Every Tier 1 type is supported.: tensor/row-major/decode/* data/row-major/elements/*
    float16 (`0x01`) | bfloat16 (`0x02`) | float32 (`0x03`) | float64 (`0x04`) | Extended Floating-Point Types:
      Bit patterns pass unchanged, in little-endian order.: data/type/*/*float*
    Boolean Type | Sub-Byte Floating-Point Types | 6-bit packing | 4-bit packing | 2-bit packing:
      Unused bits after the last element are zero.: writers tensor.unused_bits_zero data/packing/pack/*
    Tier 2 -- Extended Types:
      A Tier 2 type is refused unless it is read right.: data/type/elements/float8-* data/type/elements/*int[24] data/type/elements/complex*
    Float8 Variants:
      E8M0 data has neither end code.: tensor.e8m0_not_nan tensor.e8m0_not_zero
    Float8 Variants | Sub-Byte Floating-Point Types | 6-bit packing:
      Narrow floats keep their bits.: data/type/*/float[468]-*
    Sub-Byte Floating-Point Types:
      Values beyond the range of a type are clamped.: advisory quantize/mxfp/*
    Type Properties Summary:
      Packed data starts on a byte.: data/*/offset-int4
    Buffer Size Calculation:
      Six-bit elements are sized in groups of four.: tensor/packing/*/float6-*
    Open Questions:
      A private type is described inline.: tensor.private_type_described

  metadata.md:
    Overall Descriptor Structure:
      Fields are little-endian.: tensor/shape/*/length-* tensor/buffer/*/offset-*
    Fixed Header:
      The magic is right.: tensor_descriptor.magic
      The length is at least that of the header.: tensor_descriptor.length_minimum
      The length says where the descriptor ends, and nothing past it is read.: tensor_descriptor.complete
      The fields fill that length.: writers tensor.no_spare_bytes tensor/*/encode/*
    Fixed Header | Version Compatibility:
      A newer major version is refused.: tensor_descriptor.major_not_newer
    Flags:
      Reserved flags are zero.: tensor.known_flags
    Flags | Extension Type Section:
      A private type has an extension section.: tensor.private_type_described
      No other type has one.: writers tensor.named_type_not_described
    shape:
      Any length is valid, and the highest marks a dynamic axis.: tensor/shape/decode/*
    byte_offset:
      The offset lies inside buffer 0.: tensor.offset_inside_buffer
      The offset of packed data counts whole bytes.: data/*/offset-int4
    Tiled / Blocked (`0x04`):
      Tiles are not empty.: tiled.tile_not_empty
      The outer and inner layouts are among those listed.: tiled.outer_layout_allowed tiled.inner_layout_allowed
      Reserved bytes are zero.: writers tiled.reserved_zero tensor/tiled/encode/*
      Nesting is limited.: tiled.depth_limit
    Morton (Z-Order Curve) (`0x05`):
      Each axis has bits.: writers morton.bits_not_zero
    COO (`0x06`) | CSR (`0x07`) | CSC (`0x08`):
      Reserved bytes are zero.: writers coo.reserved_zero csr.reserved_zero csc.reserved_zero tensor/c[os][orc]/encode/*
    Hilbert Curve (`0x40`):
      The order is positive, and the rank is the tensor's and at least 2.: hilbert.order_not_zero hilbert.rank_matches hilbert.rank_minimum
    Composite / Virtual (`0x0B`):
      Only an overlay has a combine operation.: composite_head.combine_op_suits_rule
      Reserved bytes are zero.: composite_head.reserved_zero
      The member count is definite.: composite_head.count_definite
      A head has no buffers and no offset.: tensor.only_head_has_no_buffers tensor.head_has_no_offset
    Extension Layouts (`0xF0`–`0xFE`):
      An unknown private layout is refused.: private_layout.agreed
    Buffer Table:
      Only a head has no buffers.: tensor.only_head_has_no_buffers
      More than 255 buffers take several descriptors.: advice
      The alignment is a power of two from 64 up.: buffer_handle.alignment_power_of_two buffer_handle.alignment_minimum
      Reserved bytes are zero.: buffer_handle.reserved_zero
    Quantization Section:
      A reader without quantization refuses a quantized tensor.: tensor/per-*/decode/*
    Shard Section:
      The parent has the tensor's rank.: tensor/shard/decode/*
      A shard lies inside its parent.: shard.inside_parent
    Statistics Section:
      Statistics are only hints, and a writer marks only those that it has computed.: run-time
    computed_mask:
      A field without its bit is ignored.: tensor/statistics/decode/*-not-computed
      Reserved bits are zero.: statistics.known_mask_bits
    Field Encoding:
      Reserved bytes are zero.: writers statistics.reserved_zero statistics.reserved_tail_zero tensor/statistics/encode/*
      The standard deviation is not negative.: strict statistics.stddev_not_negative
      N is not above M.: writers statistics.n_within_m
    Extension Type Section:
      The width is positive and suits the packing factor.: extension_type.width_packs
      A float is not marked as a signed integer.: strict extension_type.float_not_signed_integer
      There is at most one sign bit.: strict extension_type.markers_boolean
      An integer has no float fields.: strict extension_type.integer_has_no_float_fields
      Reserved bytes are zero.: writers extension_type.reserved_zero extension_type.reserved_tail_zero tensor/extension/encode/*
      Other narrow widths need a public tag.: editors
      Buffers are sized from the section.: tensor/extension/buffer-size/*
    Composite Member Section:
      The role is known, and reserved bytes are zero.: composite_member.role_known composite_member.reserved_zero
      Only members of an overlay have the section.: composite_head.member_roles
    Version Compatibility:
      A newer minor version is accepted, and its additions are skipped.: tensor/header/decode/minor-*

  memory-layout.md:
    Layout Taxonomy | Named Layout Tags:
      Invalid, reserved and unknown layout tags are refused.: tensor.layout_known
      The data of an unknown layout is left alone.: permissive
    Rank and Shape:
      Any length is valid, and the highest marks a dynamic axis.: tensor/shape/decode/*
    byte_offset:
      The offset lies inside buffer 0.: tensor.offset_inside_buffer
      Sparse and paged tensors have no offset.: writers tensor.indexed_has_no_offset
      A head has no offset.: tensor.head_has_no_offset
    byte_offset | Alignment:
      The offset of packed data counts whole bytes.: data/*/offset-int4
    Sub-Byte Types:
      Packing applies to the address that the strides give.: data/strided/*-uint4 data/strided/*-bool
      Six-bit elements are accessed by groups.: data/packing/*float6*
      Packed data is best kept contiguous.: advice
    Alignment:
      Buffers are aligned to 64 bytes.: buffer_handle.alignment_minimum
      On a GPU, they are aligned to a page.: contested buffer_handle.device_page_aligned
      Tiles are best aligned.: advice
      Tile strides include any padding.: data/tiled/*/outer-strided-*
    Buffer Table:
      The table has the buffers of the layout and of the scheme.: tensor.buffer_count tensor.only_head_has_no_buffers
    Splittability and Sharding:
      A shard lies inside its parent.: shard.inside_parent
    Extension Layouts | Custom Layouts:
      Other layouts take a private tag, an id and an agreement.: private_layout.agreed

  layouts/row-major.md:
    Description:
      The descriptor holds no strides.: tensor/row-major/*code/*
  layouts/column-major.md:
    Description:
      The descriptor holds no strides.: tensor/column-major/*code/*

  layouts/strided.md:
    Stride Semantics:
      Negative and zero strides are supported.: data/strided/elements/reversed* data/strided/elements/broadcast*
    Element Address | Example:
      Every element lies inside the buffer.: tensor.data_buffer_size
    Validity Constraints:
      A scalar is not strided.: writers tensor.scalar_is_row_major
    Contiguity:
      Strides are not assumed to be dense.: data/strided/elements/*-with-gaps-*

  layouts/tiled.md:
    Additional Descriptor Fields:
      Tiles are not empty.: tiled.tile_not_empty
      The outer and inner layouts are among those listed.: tiled.outer_layout_allowed tiled.inner_layout_allowed
      Reserved bytes are zero.: writers tiled.reserved_zero tensor/tiled/encode/*
      Nesting is limited.: tiled.depth_limit
    Boundary Padding:
      Edge tiles are stored whole, and their padding is not read.: data/tiled/*/edges-*
    Validity Constraints:
      A scalar is not tiled.: writers tensor.scalar_is_row_major

  layouts/morton.md:
    Additional Descriptor Fields:
      Each axis has bits.: writers morton.bits_not_zero
    Dimension Size Constraints:
      The bits cover each axis.: morton.bits_cover_shape
    Buffer Size:
      The bit counts set the size.: tensor/morton/*/spare-bits*
      The fewest bits, or another layout, waste least.: advice

  layouts/hilbert.md:
    Additional Descriptor Fields | Validity Constraints:
      The order is positive, and the rank is the tensor's and at least 2.: hilbert.order_not_zero hilbert.rank_matches hilbert.rank_minimum
      The shape is the curve's cube.: hilbert.shape_is_cube
    Buffer Size:
      The buffer holds the cube.: tensor.data_buffer_size
      It holds no more.: strict tensor.exact_buffer_size
    Normative Index Mapping | Conformance Check:
      Addresses follow the given algorithm and its table.: data/hilbert/*

  layouts/coo.md:
    Buffer Table:
      There are two buffers.: tensor.buffer_count
    Additional Descriptor Fields:
      Reserved bytes are zero.: writers coo.reserved_zero tensor/coo/encode/*
    Storage Order:
      Entries marked as sorted are sorted.: writers coo.sorted_as_marked data/coo/pack/*
      Unsorted entries are all found.: data/coo/elements/*unsorted*
    Validity Constraints:
      A scalar is not sparse.: writers tensor.scalar_is_row_major
      Coordinates are in bounds and unique.: coo.coordinates_in_bounds coo.coordinates_unique
    Buffer Size: &sparse_buffers
      Buffers are aligned.: buffer_handle.alignment_minimum
      The offset is 0.: writers tensor.indexed_has_no_offset
    Interaction with Statistics Section: &sparse_statistics
      The statistics repeat the entry count.: strict statistics.nnz_matches_layout
      The sparsity follows from that count.: advice

  layouts/csr.md:
    Description | Validity Constraints:
      The rank is 2.: csr.is_matrix
    Buffer Table:
      There are three buffers.: tensor.buffer_count
    Additional Descriptor Fields:
      Reserved bytes are zero.: writers csr.reserved_zero tensor/csr/encode/*
    Storage Invariants:
      Pointers are ordered, and columns are in bounds and rise.: csr.pointers_ordered csr.coordinates_in_bounds csr.coordinates_rise
    Buffer Size: *sparse_buffers
    Interaction with Statistics Section: *sparse_statistics

  layouts/csc.md:
    Description | Validity Constraints:
      The rank is 2.: csc.is_matrix
    Buffer Table:
      There are three buffers.: tensor.buffer_count
    Additional Descriptor Fields:
      Reserved bytes are zero.: writers csc.reserved_zero tensor/csc/encode/*
    Storage Invariants:
      Pointers are ordered, and rows are in bounds and rise.: csc.pointers_ordered csc.coordinates_in_bounds csc.coordinates_rise
    Buffer Size: *sparse_buffers
    Interaction with Statistics Section: *sparse_statistics

  layouts/csf.md:
    Description | Validity Constraints | Relationship to CSR / CSC / COO:
      The rank is at least 3.: csf.rank_minimum
    Relationship to CSR / CSC / COO:
      Lower ranks are best served by the other sparse layouts.: advice
    Mode Ordering:
      Every order of the axes is honoured.: data/csf/elements/*order*
      The identity is the default order.: advice
    Mode Ordering | Storage Invariants:
      The order is a permutation.: csf.mode_order_is_permutation
    Buffer Table:
      Each level has two buffers, and the scheme's follow.: tensor.buffer_count tensor.parameter_buffer_separate
    Additional Descriptor Fields:
      Reserved bytes are zero.: writers csf.reserved_zero tensor/csf/encode/*
    Storage Invariants:
      Pointers are ordered, and coordinates are in bounds and rise.: csf.pointers_ordered csf.coordinates_in_bounds csf.coordinates_rise
      A tree without entries keeps its first pointers.: data/csf/*/no-entries
    Buffer Size: *sparse_buffers
    Quantization Compatibility:
      Parameters are on the device of the values.: tensor.buffers_colocated
    Sharding:
      A CSF tensor is not a shard.: writers tensor.csf_not_sharded
    Interaction with Statistics Section: *sparse_statistics

  layouts/block-paged.md:
    Description:
      The rank is 3.: block_paged.has_three_axes
    Logical Shape | Additional Descriptor Fields:
      Axis 0 is the paged one.: block_paged.first_axis_is_paged
    Buffer Table:
      There are three buffers before those of the scheme.: tensor.buffer_count
    Additional Descriptor Fields:
      A page is not empty.: block_paged.page_not_empty
      Reserved bytes are zero.: block_paged.reserved_zero
      Fields are little-endian.: tensor/block-paged/*/wide-*
      A pool too large for 32 bits has 64-bit page numbers.: strict block_paged.index_type_reaches_pool
    byte_offset:
      The offset is 0.: writers tensor.indexed_has_no_offset
    Storage Invariants:
      Pointers are ordered, and pages exist.: block_paged.pointers_ordered block_paged.pages_in_pool
      Slots after a sequence's last token are not read.: data/block-paged/elements/*
      Such slots are best zeroed.: advice
    Scale-buffer size:
      There is a scale for each slot.: values/block-paged/values/per-block-*
    Per-scheme composition:
      Blocks are pages.: block_paged.blocks_are_pages
      Channels are not tokens.: writers block_paged.channels_not_tokens
    Sharding:
      A paged tensor is not a shard.: tensor.paged_not_sharded
    Alignment:
      Buffers are aligned and in one place.: buffer_handle.alignment_minimum tensor.buffers_colocated
    Framework Compliance:
      A kernel's own arrangement is transposed before it is sent.: run-time

  layouts/composite.md:
    Head Descriptor:
      A head has no buffers and no offset.: tensor.only_head_has_no_buffers tensor.head_has_no_offset
      A head has no quantization.: writers tensor/composite-head/re*/quantized
      A head has no role.: strict tensor/composite-head/re*/with-role
      A nested head is a shard like any member.: composite/partition/*/nested
      A reader without composites does not misread one.: composite/*/read/*
      No data is read through a head.: permissive
    Head Layout-Specific Fields:
      The composition rule is known.: composite_head.rule_known
      Only an overlay has a combine operation.: composite_head.combine_op_suits_rule
      Reserved bytes are zero.: composite_head.reserved_zero
      The member count is definite.: composite_head.count_definite
    Shard section | Per-member checks (immediate):
      Members are shards of the head.: composite_head.members_are_shards
    Element type across members | Per-member checks (immediate):
      Members decode to the head's type.: composite_head.members_have_head_type
    'Composite Member Section | Overlay (`0x02`, v1.0: sealed only) | Per-member checks (immediate)':
      An overlay has a whole base and then corrections, and other members have no role.: composite_head.member_roles composite_head.base_spans_head
    Binding:
      Nesting is limited to eight levels.: composite_head.depth_limit
    Partition (`0x01`) | Close-time checks (at the Nth member):
      Parts cover the head and do not overlap.: composite_head.parts_cover_head composite_head.parts_disjoint
    Close-time checks (at the Nth member):
      An overlay has members.: composite_head.overlay_has_members
    Torn composite:
      All members arrive.: composite_head.all_members_present
      A torn composite is not shown as whole.: permissive

  quantization.md:
    Scope:
      Values are recovered by each scheme's formula.: values/per-*/* values/nf4/* values/mxfp/*
    Descriptor Header:
      Reserved flags are zero.: per_tensor_affine.no_flags per_channel_affine.known_flags per_block_affine.known_flags nf4.no_flags mxfp.no_flags
      Fields are little-endian.: quant/*/*code/*
      The length prefix bounds the descriptor and its padding.: quantization_descriptor.complete tensor/*/decode/padded-*
      An unknown scheme is refused.: quantization_descriptor.tag_assigned
      The data of an unknown scheme is left alone.: permissive
    Descriptor Header | Version Compatibility:
      A newer scheme version is refused.: quantization_descriptor.version_not_newer
    Scheme Tag Space:
      Tier 1 schemes come with any support for quantization.: quant/per-*/decode/*
      Invalid and reserved tags are refused.: quantization_descriptor.tag_not_invalid quantization_descriptor.tag_not_reserved
    Scheme Tag Space | Extension Schemes (`0xF0` – `0xFE`):
      A private scheme needs an agreement.: quantization_descriptor.tag_not_private
    Extension Schemes (`0xF0` – `0xFE`) | Version Compatibility:
      New schemes and fields come with a revision and a new version.: editors
    Partial Block Policy:
      A partial block is stored whole, has a scale, and is accepted.: tensor/*/partial-block-*
      Its padding is zero.: writers data/quantized/pack/*-partial
      Readers ignore the padding.: values/*/values/*-dirty
      MXFP has whole blocks only.: mxfp.whole_blocks
    Buffer Table Placement Rules:
      Parameters do not share the data buffer.: tensor.parameter_buffer_separate
      Zero points may follow the scales in one buffer.: contested values/*/shared-buffer
      Separate buffers are clearer.: advice
      Parameters are on the device of the data.: tensor.buffers_colocated
    Open Questions:
      An MXFP block size is a power of two from 16 to 2048.: mxfp.block_size_minimum mxfp.block_size_maximum mxfp.block_size_power_of_two

  quantization/per-tensor-affine.md:
    Binary Encoding: &scheme_header
      The tag is as stated, and fields are little-endian.: quant/*/*code/*
      The version is 1.: writers quantization_descriptor.version_not_zero quant/*/encode/*
    Binary Encoding | Validity Constraints:
      There are no flags, and reserved bytes are zero.: per_tensor_affine.no_flags per_tensor_affine.reserved_zero
      The scale is finite and not zero.: per_tensor_affine.scale_finite per_tensor_affine.scale_not_zero
      The zero point is one of the codes, and 0 if symmetric.: per_tensor_affine.zero_point_in_range
    Valid Storage Types: &storage_types
      The storage type is one of those listed.: tensor.storage_type_suits_scheme

  quantization/per-channel-affine.md:
    Binary Encoding: *scheme_header
    Binary Encoding | Validity Constraints:
      Reserved flags and bytes are zero.: per_channel_affine.known_flags per_channel_affine.reserved_zero
      The axis exists and is not dynamic.: tensor.axis_exists tensor.axis_static
      Scales are float32.: per_channel_affine.scale_type_float32
      A symmetric descriptor has the sentinel for its zero points.: writers per_channel_affine.symmetric_has_no_zero_points quant/per-channel/encode/symmetric
    Referenced Buffers: &parameter_buffers
      Parameter buffers hold all their parameters.: tensor.parameter_buffer_size
      They hold no more.: strict tensor.exact_buffer_size
      They exist, and are not the data buffer.: tensor.parameter_buffer_exists tensor.parameter_buffer_separate
    Validity Constraints:
      Scales are finite and not zero.: per_channel_affine.scales_usable
      Zero points are codes.: per_channel_affine.zero_points_in_range
    Valid Storage Types: *storage_types

  quantization/per-block-affine.md:
    Binary Encoding: *scheme_header
    Binary Encoding | Block Layout | Validity Constraints:
      The axis exists and is not dynamic.: tensor.axis_exists tensor.axis_static
    Binary Encoding | Validity Constraints:
      Reserved flags are zero.: per_block_affine.known_flags
      Reserved bytes are zero.: writers per_block_affine.reserved_zero quant/per-block/encode/*
      The block size is a power of two from 2 up.: writers per_block_affine.block_size_minimum per_block_affine.block_size_power_of_two
      Scales are of one of three float types.: writers quant/per-block/re*/scale-type-*
      A symmetric descriptor has the sentinel for its zero points.: writers per_block_affine.symmetric_has_no_zero_points quant/per-block/encode/symmetric
    Block Layout:
      Column-major traversal is best had from the layout.: advice
    Padding:
      A partial block is stored whole, and has a scale.: tensor/per-block/*/partial-block-*
      It is padded with zeros.: writers data/quantized/pack/*-partial
      Readers ignore the padding.: values/per-block/values/*-dirty
    Referenced Buffers: *parameter_buffers
    Dequantization Formula:
      Narrow scales are widened exactly.: values/per-block/*float16*
    Validity Constraints:
      A block fits its axis, even exactly, unless that is empty.: tensor.block_fits_axis tensor/per-block/*/empty-axis tensor/per-block/*/one-block
      Scales are finite and not zero.: strict per_block_affine.scales_usable
    Valid Storage Types: *storage_types

  quantization/nf4.md:
    Binary Encoding: *scheme_header
    Binary Encoding | Validity Constraints:
      There are no flags.: nf4.no_flags
      The axis exists and is not dynamic.: tensor.axis_exists tensor.axis_static
      The block size is a power of two from 8 up.: writers nf4.block_size_minimum nf4.block_size_power_of_two
    Lookup Table:
      The levels are used bit for bit.: values/nf4/*
    Referenced Buffer | Validity Constraints: *parameter_buffers
    Validity Constraints:
      A block fits its axis, unless that is empty.: tensor.block_fits_axis tensor/nf4/*/empty-axis
      Scales are finite and not negative.: strict nf4.scales_usable
    Valid Storage Types: *storage_types

  quantization/mxfp.md:
    Binary Encoding: *scheme_header
    Binary Encoding | Validity Constraints:
      There are no flags.: mxfp.no_flags
      The axis exists and is not dynamic.: tensor.axis_exists tensor.axis_static
      The block size is a power of two from 16 to 2048.: mxfp.block_size_minimum mxfp.block_size_maximum mxfp.block_size_power_of_two
    Referenced Buffer | Validity Constraints:
      <<: *parameter_buffers
      The axis holds whole blocks.: mxfp.whole_blocks
    Referenced Buffer:
      No scale has an end code.: tensor.e8m0_not_nan tensor.e8m0_not_zero
    Valid Storage Types: *storage_types

  buffer-protocol.md:
    Buffer Handle | Minimum Alignment:
      The alignment is a power of two, and at least 64 unless the buffer is empty.: buffer_handle.alignment_power_of_two buffer_handle.alignment_minimum
    Buffer Handle:
      The reserved byte is zero.: buffer_handle.reserved_zero
      Fields are little-endian.: tensor/buffer/*code/alignment-*
    Minimum Alignment:
      Memory is as aligned as its handle says, and no more is assumed.: run-time
    Page Alignment for GPU and IPC | Per-Device Memory Model:
      GPU buffers are aligned to a page.: contested buffer_handle.device_page_aligned
    Page Alignment for GPU and IPC | `0x00` CPU host memory:
      Buffers for IPC and RDMA are aligned to a page.: transport
    Empty Buffers:
      The pointer of an empty buffer may be anything, and is not followed.: c-abi
    Device Tags:
      Invalid and reserved device tags are refused.: buffer_handle.device_known
    Device Tags | `0xF0`–`0xFE` Implementation-private device types:
      A private device needs an agreement.: private
    ? >-
      `0x01` CUDA device memory | `0x02` ROCm device memory | `0x03` Metal device memory | `0x04` Vulkan device memory |
      `0x05` WebGPU device memory | `0x06` Qualcomm Hexagon (HVX/HMX) memory |
      `0x07` Intel Level Zero / oneAPI device memory | `0x08` OpenCL device memory
    : Each device's memory is allocated, aligned and addressed in its own way.: run-time
    Device Colocation:
      All buffers are on one device, in one memory class.: tensor.buffers_colocated
      A server does not move a tensor silently.: transport
    Memory Class Values | Backward Compatibility:
      Reserved, invalid and unknown private classes are refused.: buffer_handle.memory_class_known buffer_handle.memory_class_agreed
    Per-Device Validity:
      The device offers the class.: buffer_handle.memory_class_suits_device
      The class is true to the hardware.: run-time
    In-Process | IPC | Release Callback | Reference Counting | Relationship to the Release Callback:
      A buffer is released once, when all are done with it.: c-abi
    '`sync_mode` Values | Consumer Requirement':
      Unknown sync modes are refused.: buffer_handle.sync_mode_known
    '`sync_mode` Values | Producer Requirement | Consumer Requirement | Per-Transport Constraints':
      Producer and consumer synchronize as the mode says.: c-abi
    Producer Requirement:
      A host buffer is synced by its producer.: writers buffer_handle.cpu_is_synced
    Per-Transport Constraints:
      Between machines, only the producer syncs.: transport
    Zero-Copy Invariants:
      Buffers neither change nor move once handed over.: run-time

  file-format.md:
    File Layout:
      Fields are little-endian.: file/tensors/read/*
    File Header | Random-Access (Seek-Capable) Reader:
      The magic is right.: file_header.magic
    File Header:
      A newer major version is refused.: file_header.major_not_newer
      Reserved bytes are zero.: writers file_header.reserved_zero file_header.reserved_tail_zero file/tensors/write/*
      The alignment is a power of two from a page to 2 MiB.: writers file_header.alignment_allowed file/tensors/write/*
      The count is only a hint, and may be unknown.: file/tensors/read/count-*
    File Header | Descriptor Placement:
      The first descriptor follows the header, on a boundary.: writers file_header.first_descriptor_placed file/tensors/write/*
    File Flags:
      Reserved flags are zero.: file_header.known_flags
    File Flags | Index Encoding:
      An index marked as sorted is sorted by bytes.: writers file_index.sorted_as_marked file/tensors/write/*
    File Flags | Trailer:
      The checksum matches if flagged, and is zero if not.: file_trailer.checksum_matches file_trailer.checksum_has_flag
    Descriptor Placement | Data Buffer Placement | Empty Tensors:
      Descriptors and buffers start on their boundaries.: writers tensor_location.aligned file/tensors/write/*
    Data Buffer Placement:
      Padding is zero.: writers file_header.padding_zero file/tensors/write/*
    KV Metadata Section | Index Section:
      The sections start on a boundary.: writers file_trailer.sections_aligned file/metadata/write/*
    KV Section Encoding:
      Keys are unique.: file_metadata.keys_unique
      Keys are UTF-8.: writers file_metadata.text_is_utf8 file/metadata/write/*
      Keys are not empty.: writers metadata_entry.key_not_empty
    KV Value Types:
      A boolean is 0 or 1.: bool_value.boolean
      The elements of an array have a known type.: array_value.element_tag_known
      They are not arrays.: strict array_value.not_nested
      Reserved, private and invalid value tags are refused.: metadata_entry.value_tag_known
    Index Encoding:
      The index has an entry for each that it counts.: file_index.complete
      It counts every tensor.: writers file/tensors/write/*
      Names are unique, and not empty.: writers file_index.names_unique index_entry.name_not_empty
      The index has the descriptor's own length.: tensor_location.descriptor_length_matches
      Entries have no flags.: writers tensor_location.no_flags file/tensors/write/*
    Composite Tensors:
      A head is not padded to a page.: writers tensor_location.head_not_padded file/composite/write/*
      A composite is whole and valid.: file/composite/reject/*
      A torn composite is not shown as whole.: permissive
    Trailer:
      The magic is right.: file_trailer.magic
      Reserved bytes are zero.: writers file_trailer.reserved_zero file/tensors/write/*
      The index ends before the trailer.: file_trailer.sections_inside_file
    Sequential Reader (No Seek):
      The optional reader that cannot seek finds its way by offsets.: run-time
    Writer Protocol:
      A writer never seeks back.: run-time
    Open Questions:
      A file of one tensor needs no special name, and a checksum is best written.: advice

  versioning.md:
    Scope | Compatibility Matrix | Out of Scope | Compatibility Direction:
      Another major version is refused.: tensor_descriptor.major_not_newer tensor_descriptor.major_not_zero file_header.major_not_newer file_header.major_not_zero
    ? >-
      Descriptor Version (`version_major` / `version_minor`) |
      Container Version (`container_version_major` / `container_version_minor`) |
      Quantization Scheme Version (`scheme_version`) | Examples of MAJOR changes | Examples of MINOR changes |
      Stability Commitments | Out of Scope | Spec Amendment Rules | Defaults for Appended Trailing Fields |
      Anti-Patterns | Version Registry
    : Which changes need which new version, and what no amendment may do.: editors
    Container Version (`container_version_major` / `container_version_minor`):
      The versions of a file and of its descriptors are independent.: file/tensors/read/later-*
    Quantization Scheme Version (`scheme_version`):
      A newer scheme version is refused.: quantization_descriptor.version_not_newer
    Compatibility Matrix | Compatibility Direction:
      Of a newer minor version, the known fields are read and the rest is skipped.: tensor/header/decode/minor-* file/tensors/read/later-*
      Unknown flags and tags are refused.: tensor.known_flags tensor.element_type_known tensor.layout_known quantization_descriptor.tag_assigned metadata_entry.value_tag_known file_header.known_flags
    Stability Commitments | Out of Scope:
      An unknown layout or scheme leaves the shape readable and the data untouched.: permissive
      Implementations add only private tags, and those by agreement.: private
    Compatibility Direction | Writer Rules | Reader Rules:
      Older minor versions, deprecated tags and appended fields are handled.: later-version
    Writer Requirements:
      A writer states the lowest versions that will do, and sets nothing reserved.: writers tensor/*/encode/* quant/*/encode/* file/*/write/*

  interchange.md:
    In-Process:
      The consumer releases the buffer.: c-abi
    ? >-
      Message Framing | Message Types | SERVER_HELLO Payload | Capability Flags | Device Tags | Layout Entry Encoding |
      Request | TENSOR_REQUEST Payload | Server Layout Selection | On-the-Fly Transcoding | Server Device Selection |
      Ordering Invariant | TENSOR_DESCRIPTOR Payload | TENSOR_DATA Payload | Composite Tensor Streaming |
      Parallel Transfer Flow | Shard Consistency | Handshake Flow (Server → Client Tensor Transfer) |
      RDMA_REGISTER Payload | GPUDirect Destination Registration | Completion | TENSOR_PUT with RDMA |
      TENSOR_PUT_ACK Payload | ERROR Payload | Open Questions Summary
    : Messages, negotiation, parallel transfers and RDMA.: transport

  references.md:
    Normative References | [RFC2119]:
      The cited standards hold where they are cited.: values/type/*

  compliance.md:
    Level 1 — Reader:
      Every field of the fixed header is read.: tensor/header/decode/spec-example tensor/*/decode/*
      A wrong magic, another major version and reserved flags are refused.: tensor_descriptor.magic tensor_descriptor.major_not_newer tensor_descriptor.major_not_zero tensor.known_flags
      The shape, the offset and the fields of each Tier 1 layout lead to the right elements.: data/*/elements/* large/*/elements/*
      The handles are checked for their alignment and their device.: buffer_handle.alignment_power_of_two buffer_handle.alignment_minimum buffer_handle.device_known
      The number and the sizes of the buffers are checked before elements are read.: tensor.buffer_count tensor.data_buffer_size tensor.index_buffer_size
      An optional section that the reader does not know is skipped.: tensor/statistics/decode/*
      Unknown layout and type tags are refused.: tensor.layout_known tensor.element_type_known
    Level 2 — Writer:
      The header has the magic, the current version, the right length and no reserved flag.: writers tensor/*/encode/*
      All fields of the chosen layout are written.: writers tensor/*/encode/*
      The handles have the right sizes, and an alignment from 64 up.: writers tensor/writer/refuse/*-short tensor/buffer/refuse/*alignment*
      A sparse tensor has the offset 0.: writers tensor/coo/refuse/offset-* tensor/cs[rcf]/refuse/offset-*
    Level 3 — Network Transport:
      Sessions, requests, transfers, errors and pings work.: transport
    Mandatory Element Type Support | Mandatory Layout Support:
      Every Tier 1 type and layout is read.: tensor/*/decode/* tensor/composite-head/decode/*
      Sizes and addresses are computed for each type, and its bits are kept.: tensor/*/buffer-size/* data/type/elements/*
    Test Requirements:
      A test suite has round trips and the listed rejections.: tensor/*/encode/* tensor_descriptor.magic tensor.known_flags tensor.offset_inside_buffer shard.inside_parent tensor.rank_limit
      Broken sparse indices are refused.: coo.coordinates_in_bounds coo.coordinates_unique csr.pointers_ordered csr.coordinates_rise csc.pointers_ordered csc.coordinates_rise csf.pointers_ordered csf.coordinates_rise csf.mode_order_is_permutation
    Empty Tensor Round-Trip Vectors:
      Three empty tensors make the round trip.: tensor/shape/*code/empty-0 tensor/shape/*code/empty-3x0x5 tensor/csr/*code/no-entries
      Bindings mirror the reference's tests.: advice
