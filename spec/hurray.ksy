meta:
  id: hurray
  title: Hurray tensor interchange format, version 1.0
  file-extension: hrry
  license: Apache-2.0
  ks-version: '0.11'
  endian: le
doc: |
  Hurray describes a tensor with a small binary descriptor and keeps its elements in separate buffers.
  This grammar follows `docs/spec/` of github.com/pgillet/hurray at the commit below.

  The root takes a file, a stream, or a tensor descriptor without its buffers, and fills the one
  attribute that fits. A quantization descriptor has no magic, so start at its type to read one alone.

  A rule is an attribute with `valid` and `-rule`, most often of size 0. Rules that KSY cannot say plainly
  are listed under `-rules` and coded once in the reference. Levels:

  - `must`: the spec orders a reader to reject the fault, or the bytes cannot be interpreted.
  - `strict`: the bytes break the spec, but it gives readers no duty.
  - `contested`: the spec can be read both ways, and this is our ruling.

  Keys that start with a dash never change what is accepted. `docs/grammar.md` lists them.
doc-ref: https://github.com/pgillet/hurray/tree/main/docs/spec
-upstream-commit: 2a2db9615b8e287f715b05885ae5ded56718e0cb

# What each value of a tag's byte is for, unless its enum names it. `rest` stands for all other values, and without it
# they are unassigned. The rules take their bounds from here, by the anchors.
-tag-spaces:
  scheme_tag:
    invalid: &both_ends [[&lowest_tag '0x00'], [&highest_tag '0xff']]
    private: &private [[&first_private '0xf0', &last_private '0xfe']]
    reserved: [[&first_reserved_scheme '0x60', &last_public '0xef']]
  element_type: {invalid: *both_ends, private: *private, reserved: [['0x47'], ['0x80', *last_public]]}
  layout_tag: {invalid: *both_ends, private: *private, reserved: [['0x80', *last_public]]}
  composition_rule: {invalid: *both_ends, private: *private, reserved: rest}
  device: {invalid: [[*highest_tag]], private: *private, reserved: rest}
  memory_class: {invalid: [[*highest_tag]], private: *private, reserved: rest}
  value_tag: {invalid: [[*highest_tag]], private: *private, reserved: rest}
  sync_mode: {invalid: [[*highest_tag]], reserved: rest}

-errors:
  quantization_descriptor_too_short: The bytes end inside a quantization descriptor.
  invalid_quantization_scheme_tag: The scheme tag is one that can never be assigned.
  reserved_quantization_scheme_tag: The scheme tag is kept for a later version of the format.
  private_quantization_scheme_tag: The scheme tag is private to some implementation.
  unknown_quantization_scheme_tag: The scheme tag is public but has no scheme yet.
  unsupported_scheme_version: The scheme is known, but not in this version.
  reserved_quantization_flags_bits: A flag bit is set that the scheme does not define.
  invalid_block_size: The block size does not suit the scheme or the axis.
  invalid_quantization: Some other quantization field is wrong, alone or against its tensor.
  truncated: The bytes end inside a tensor descriptor, a stream or a section of a file.
  invalid_magic: The bytes do not carry Hurray's signature.
  unsupported_version: The major version is not one that this grammar describes.
  invalid_descriptor_length: The declared length does not agree with the fields.
  reserved_not_zero: A reserved bit or byte is set.
  invalid_element_type: The element type is unknown or badly described.
  invalid_layout: The layout is unknown, or its fields do not suit the tensor.
  invalid_shape: The rank or the shape is out of range.
  invalid_buffer: The buffer table does not suit the tensor, or a handle in it is wrong.
  invalid_shard: The shard section does not suit the tensor.
  invalid_statistics: A statistic that is marked as computed is impossible.
  invalid_data: The contents of a buffer break a rule.
  invalid_composite: A composite's head or members are wrong.
  invalid_file: The sections of a file do not fit together.
  invalid_index: The index of a file is wrong.
  invalid_metadata: The metadata section of a file is wrong.
  checksum_mismatch: The index does not have the checksum that the trailer gives.

seq:
  - id: file
    type: file
    if: is_file
  - id: descriptor
    type: tensor_descriptor
    if: is_descriptor
  - id: stream
    type: stream
    if: not is_file and not is_descriptor
instances:
  signature:
    pos: 0
    size: 8
  is_file:
    value: signature == [0x48, 0x52, 0x52, 0x59, 0x46, 0x49, 0x4c, 0x45]
    doc: It starts with the magic of `file_header`.
  first_descriptor:
    pos: 0
    type: tensor_descriptor
    if: not is_file
  is_descriptor:
    value: not is_file and first_descriptor.descriptor_length == _io.size
    doc: Nothing follows it. A stream of one empty tensor has the same bytes.

enums:
  element_type:
    0x01: {id: float16, -bits: 16, -kind: float, -tier: 1}
    0x02: {id: bfloat16, -bits: 16, -kind: float, -tier: 1}
    0x03: {id: float32, -bits: 32, -kind: float, -tier: 1}
    0x04: {id: float64, -bits: 64, -kind: float, -tier: 1}
    0x10: {id: int8, -bits: 8, -kind: signed, -tier: 1}
    0x11: {id: uint8, -bits: 8, -kind: unsigned, -tier: 1}
    0x12: {id: int16, -bits: 16, -kind: signed, -tier: 1}
    0x13: {id: uint16, -bits: 16, -kind: unsigned, -tier: 1}
    0x14: {id: int32, -bits: 32, -kind: signed, -tier: 1}
    0x15: {id: uint32, -bits: 32, -kind: unsigned, -tier: 1}
    0x16: {id: int64, -bits: 64, -kind: signed, -tier: 1}
    0x17: {id: uint64, -bits: 64, -kind: unsigned, -tier: 1}
    0x20: {id: bool, -bits: 1, -kind: bool, -tier: 1}
    0x40: {id: float8_e4m3, -bits: 8, -kind: float, -tier: 2}
    0x41: {id: float8_e5m2, -bits: 8, -kind: float, -tier: 2}
    0x42: {id: float8_e8m0, -bits: 8, -kind: float, -tier: 2}
    0x43: {id: float4_e2m1, -bits: 4, -kind: float, -tier: 2}
    0x44: {id: float6_e2m3, -bits: 6, -kind: float, -tier: 2}
    0x45: {id: float6_e3m2, -bits: 6, -kind: float, -tier: 2}
    0x46: {id: float128, -bits: 128, -kind: float, -tier: 2}
    0x48: {id: int4, -bits: 4, -kind: signed, -tier: 2}
    0x49: {id: uint4, -bits: 4, -kind: unsigned, -tier: 2}
    0x4a: {id: int2, -bits: 2, -kind: signed, -tier: 2}
    0x4b: {id: uint2, -bits: 2, -kind: unsigned, -tier: 2}
    0x50: {id: complex64, -bits: 64, -kind: complex, -tier: 2}
    0x51: {id: complex128, -bits: 128, -kind: complex, -tier: 2}
  scheme_tag:
    0x01: {id: per_tensor_affine, -tier: 1}
    0x02: {id: per_channel_affine, -tier: 1}
    0x03: {id: per_block_affine, -tier: 1}
    0x04: {id: nf4, -tier: 2}
    0x05: {id: mxfp, -tier: 2}
  layout_tag:
    0x01: {id: row_major, -kind: dense, -tier: 1}
    0x02: {id: column_major, -kind: dense, -tier: 1}
    0x03: {id: strided, -kind: dense, -tier: 1}
    0x04: {id: tiled, -kind: dense, -tier: 1}
    0x05: {id: morton, -kind: dense, -tier: 1}
    0x06: {id: coo, -kind: sparse, -tier: 1}
    0x07: {id: csr, -kind: sparse, -tier: 1}
    0x08: {id: csc, -kind: sparse, -tier: 1}
    0x09: {id: csf, -kind: sparse, -tier: 1}
    0x0a: {id: block_paged, -kind: indirect, -tier: 1}
    0x0b: {id: composite_head, -kind: virtual, -tier: 1}
    0x40: {id: hilbert, -kind: dense, -tier: 2}
  device:
    0x00: cpu
    0x01: cuda
    0x02: rocm
    0x03: metal
    0x04: vulkan
    0x05: webgpu
    0x06: hexagon
    0x07: level_zero
    0x08: opencl
  sync_mode:
    0x00: producer_synced
    0x01: event
    0x02: consumer_stream
  memory_class:
    0x00: standard
    0x01: host_pinned
    0x02: unified
    0x03: peer
  kv_role:
    0x00: keys
    0x01: values
    0x02: generic
  page_index_type:
    0x00: {id: uint32, -bits: 32}
    0x01: {id: uint64, -bits: 64}
  composition_rule:
    0x01: partition
    0x02: overlay
    0x03: group
  combine_op:
    0x00: none
    0x01: last_wins
    0x02: add
  member_role:
    0x00: correction
    0x01: base
  value_tag:
    0x01: text
    0x02: int64
    0x03: uint64
    0x04: float64
    0x05: bool
    0x06: bytes
    0x07: array

types:

  # ---------------------------------------------------------------------------------------------------
  # Quantization
  # ---------------------------------------------------------------------------------------------------

  quantization_descriptor:
    doc: Says how stored codes become real numbers. A four-byte header, then the fields of one scheme.
    seq:
      - id: scheme_tag
        type: u1
        enum: scheme_tag
      - id: tag_not_invalid
        size: 0
        valid:
          expr: scheme_tag.to_i != lowest_tag and scheme_tag.to_i != highest_tag
        -rule: {level: must, error: invalid_quantization_scheme_tag}
        doc: The lowest and the highest byte value are never scheme tags.
        doc-ref: quantization.md § Scheme Tag Space
      - id: tag_not_reserved
        size: 0
        valid:
          expr: scheme_tag.to_i < first_reserved_tag or scheme_tag.to_i >= first_private_tag
        -rule: {level: must, error: reserved_quantization_scheme_tag}
        doc: Scheme tags from {first_reserved_tag} up to the private range belong to later versions.
        doc-ref: quantization.md § Scheme Tag Space
      - id: tag_not_private
        size: 0
        valid:
          expr: scheme_tag.to_i < first_private_tag
        -rule: {level: must, error: private_quantization_scheme_tag}
        doc: A scheme tag of {first_private_tag} or more means nothing without a private agreement.
        doc-ref: quantization.md § Scheme Tag Space
      - id: tag_assigned
        size: 0
        valid:
          expr: scheme_tag == named_scheme_tag
        -rule: {level: must, error: unknown_quantization_scheme_tag}
        doc: The scheme tag names a scheme that exists.
        doc-ref: quantization.md § Descriptor Header
      - id: scheme_version
        type: u1
        -derive: current_version
        doc: Each scheme has versions of its own.
      - id: flags
        type: u2
      - id: version_not_newer
        size: 0
        valid:
          expr: scheme_version <= current_version
        -rule: {level: must, error: unsupported_scheme_version}
        doc: No scheme has a version above {current_version}.
        doc-ref: quantization.md § Descriptor Header
      - id: version_not_zero
        size: 0
        valid:
          expr: scheme_version != 0
        -rule: {level: strict, error: unsupported_scheme_version}
        doc: No scheme has a version 0.
        doc-ref: quantization.md § Descriptor Header
      - id: body
        type:
          switch-on: scheme_tag
          cases:
            scheme_tag::per_tensor_affine: per_tensor_affine(flags)
            scheme_tag::per_channel_affine: per_channel_affine(flags)
            scheme_tag::per_block_affine: per_block_affine(flags)
            scheme_tag::nf4: nf4(flags)
            scheme_tag::mxfp: mxfp(flags)
    instances:
      current_version:
        value: 1
      lowest_tag:
        value: *lowest_tag
      highest_tag:
        value: *highest_tag
      first_reserved_tag:
        value: *first_reserved_scheme
      first_private_tag: &first_private_tag
        value: *first_private
      named_scheme_tag:
        pos: _io.pos - 1
        type: u1
        enum: scheme_tag
        valid:
          in-enum: true
      # What a tensor asks of its scheme.
      has_axis:
        value: >-
          scheme_tag == scheme_tag::per_channel_affine or scheme_tag == scheme_tag::per_block_affine
          or scheme_tag == scheme_tag::nf4 or scheme_tag == scheme_tag::mxfp
      has_blocks:
        value: >-
          scheme_tag == scheme_tag::per_block_affine or scheme_tag == scheme_tag::nf4
          or scheme_tag == scheme_tag::mxfp
      has_zero_points:
        value: >-
          scheme_tag == scheme_tag::per_channel_affine ? not body.as<per_channel_affine>.is_symmetric
          : scheme_tag == scheme_tag::per_block_affine and not body.as<per_block_affine>.is_symmetric
        doc: Whether a buffer holds them.
      zero_point:
        value: body.as<per_tensor_affine>.zero_point
        if: scheme_tag == scheme_tag::per_tensor_affine
      axis:
        value: >-
          scheme_tag == scheme_tag::per_channel_affine ? body.as<per_channel_affine>.axis
          : scheme_tag == scheme_tag::per_block_affine ? body.as<per_block_affine>.axis
          : scheme_tag == scheme_tag::nf4 ? body.as<nf4>.axis
          : body.as<mxfp>.axis
        if: has_axis
      block_size:
        value: >-
          scheme_tag == scheme_tag::per_block_affine ? body.as<per_block_affine>.block_size
          : scheme_tag == scheme_tag::nf4 ? body.as<nf4>.block_size
          : body.as<mxfp>.block_size
        if: has_blocks
      scale_buffer_index:
        value: >-
          scheme_tag == scheme_tag::per_channel_affine ? body.as<per_channel_affine>.scale_buffer_index
          : scheme_tag == scheme_tag::per_block_affine ? body.as<per_block_affine>.scale_buffer_index
          : scheme_tag == scheme_tag::nf4 ? body.as<nf4>.scale_buffer_index
          : body.as<mxfp>.scale_buffer_index
        if: has_axis
      zero_point_buffer_index:
        value: >-
          scheme_tag == scheme_tag::per_channel_affine ? body.as<per_channel_affine>.zero_point_buffer_index
          : body.as<per_block_affine>.zero_point_buffer_index
        if: has_zero_points
      buffer_count:
        value: 'not has_axis ? 0 : has_zero_points and zero_point_buffer_index != scale_buffer_index ? 2 : 1'
        doc: Scales and zero points may share a buffer.
    -rules:
      - id: complete
        -rule: {level: must, error: quantization_descriptor_too_short, when: end-of-input}
        doc: The header and every field of the scheme are present.
        doc-ref: quantization.md § Descriptor Header

  per_tensor_affine:
    doc: One scale and one zero point for all elements. A code `q` stands for `scale * (q - zero_point)`.
    params:
      - id: flags
        type: u2
        -derive: 0
    seq:
      - id: scale
        type: f4
      - id: zero_point
        type: s4
        doc: The code that stands for 0.
      - id: reserved
        size: 4
        -derive: 0
      - id: no_flags
        size: 0
        valid:
          expr: flags == 0
        -rule: {level: must, error: reserved_quantization_flags_bits}
        doc: Per-tensor affine has no flags.
        doc-ref: quantization.md § Descriptor Header
      - id: scale_finite
        size: 0
        valid:
          expr: scale - scale == 0.0
        -rule: {level: must, error: invalid_quantization}
        doc: The scale, as a float32, is neither infinite nor NaN.
        doc-ref: quantization/per-tensor-affine.md § Validity Constraints
      - id: scale_not_zero
        size: 0
        valid:
          expr: scale != 0.0
        -rule: {level: must, error: invalid_quantization}
        doc: The scale, as a float32, is not a zero of either sign.
        doc-ref: quantization/per-tensor-affine.md § Validity Constraints
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: must, error: invalid_quantization}
        doc: The bytes after the zero point are zero.
        doc-ref: quantization/per-tensor-affine.md § Validity Constraints
    instances:
      is_symmetric:
        value: zero_point == 0

  per_channel_affine:
    doc: One scale, and one zero point unless symmetric, for each index along an axis.
    params:
      - id: flags
        type: u2
        -derive: is_symmetric.to_i * symmetric_flag
    seq:
      - id: axis
        type: u4
        doc: The quantized axis, counted from 0.
      - id: scale_buffer_index
        type: u4
        doc: The buffer of scales, by its place in the table.
      - id: zero_point_buffer_index
        type: u4
        -absent: no_buffer
        doc: The buffer of int32 zero points, unless symmetric.
      - id: scale_type
        -orig-id: scale_type_tag
        type: u1
        enum: element_type
      - id: reserved
        size: 3
        -derive: 0
      - id: known_flags
        size: 0
        valid:
          expr: (flags & ~symmetric_flag) == 0
        -rule: {level: must, error: reserved_quantization_flags_bits}
        doc: The symmetric flag is the only flag.
        doc-ref: quantization.md § Descriptor Header
      - id: scale_type_float32
        size: 0
        valid:
          expr: scale_type == element_type::float32
        -rule: {level: must, error: invalid_quantization}
        doc: Per-channel scales are float32.
        doc-ref: quantization/per-channel-affine.md § Validity Constraints
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: must, error: invalid_quantization}
        doc: The bytes after the scale type are zero.
        doc-ref: quantization/per-channel-affine.md § Validity Constraints
      - id: has_scale_buffer
        size: 0
        valid:
          expr: scale_buffer_index != no_buffer
        -rule: {level: strict, error: invalid_quantization}
        doc: The scale index is not {no_buffer}, which stands for no buffer.
        doc-ref: quantization/per-channel-affine.md § Referenced Buffers
      - id: symmetric_has_no_zero_points
        size: 0
        valid:
          expr: is_symmetric or (flags & symmetric_flag) == 0
        -rule: {level: strict, error: invalid_quantization}
        doc: With the symmetric flag, the zero-point index is {no_buffer}.
        doc-ref: quantization/per-channel-affine.md § Binary Encoding
      - id: asymmetric_has_zero_points
        size: 0
        valid:
          expr: not is_symmetric or (flags & symmetric_flag) != 0
        -rule: {level: strict, error: invalid_quantization}
        doc: Without the symmetric flag, the zero-point index names a buffer.
        doc-ref: quantization/per-channel-affine.md § Referenced Buffers
    instances:
      symmetric_flag: &symmetric_flag
        value: '0x0001'
      no_buffer: &no_buffer
        value: 0xffffffff.as<u4>
      is_symmetric: &is_symmetric
        value: zero_point_buffer_index == no_buffer
    -rules:
      - id: scales_usable
        -rule: {level: must, error: invalid_data}
        doc: Each channel's scale is finite and not zero.
        doc-ref: quantization/per-channel-affine.md § Validity Constraints
      - id: zero_points_in_range
        -rule: {level: must, error: invalid_data}
        doc: Each channel's zero point is a value that the storage type can hold.
        doc-ref: quantization/per-channel-affine.md § Validity Constraints

  per_block_affine:
    doc: |
      One scale, and one zero point unless symmetric, for each run of `block_size` elements along an axis.
      Blocks are numbered in row-major order over the other axes, with the position along `axis` fastest.
    params:
      - id: flags
        type: u2
        -derive: is_symmetric.to_i * symmetric_flag
    seq:
      - id: axis
        type: u4
        doc: The quantized axis, counted from 0.
      - id: block_size
        type: u4
        doc: How many elements along the axis share a scale.
      - id: scale_buffer_index
        type: u4
        doc: The buffer of scales, by its place in the table.
      - id: zero_point_buffer_index
        type: u4
        -absent: no_buffer
        doc: The buffer of int32 zero points, unless symmetric.
      - id: scale_type
        -orig-id: scale_type_tag
        type: u1
        enum: element_type
      - id: reserved
        size: 3
        -derive: 0
      - id: known_flags
        size: 0
        valid:
          expr: (flags & ~symmetric_flag) == 0
        -rule: {level: must, error: reserved_quantization_flags_bits}
        doc: The symmetric flag is the only flag.
        doc-ref: quantization.md § Descriptor Header
      - id: block_size_minimum
        size: 0
        valid:
          expr: block_size >= min_block_size
        -rule: {level: strict, error: invalid_block_size}
        doc: A block has at least {min_block_size} elements.
        doc-ref: quantization/per-block-affine.md § Validity Constraints
      - id: block_size_power_of_two
        size: 0
        valid: &block_size_power_of_two
          expr: (block_size & (block_size - 1)) == 0
        -rule: {level: strict, error: invalid_block_size}
        doc: The block size is a power of two.
        doc-ref: quantization/per-block-affine.md § Validity Constraints
      - id: scale_type_allowed
        size: 0
        valid:
          expr: >-
            scale_type == element_type::float16 or scale_type == element_type::bfloat16
            or scale_type == element_type::float32
        -rule: {level: strict, error: invalid_quantization}
        doc: Block scales are float16, bfloat16 or float32.
        doc-ref: quantization/per-block-affine.md § Validity Constraints
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: strict, error: invalid_quantization}
        doc: The bytes after the scale type are zero.
        doc-ref: quantization/per-block-affine.md § Binary Encoding
      - id: has_scale_buffer
        size: 0
        valid:
          expr: scale_buffer_index != no_buffer
        -rule: {level: strict, error: invalid_quantization}
        doc: The scale index is not {no_buffer}, which stands for no buffer.
        doc-ref: quantization/per-block-affine.md § Referenced Buffers
      - id: symmetric_has_no_zero_points
        size: 0
        valid:
          expr: is_symmetric or (flags & symmetric_flag) == 0
        -rule: {level: contested, error: invalid_quantization}
        doc: With the symmetric flag, the zero-point index is {no_buffer}.
        doc-ref: quantization/per-block-affine.md § Binary Encoding
      - id: asymmetric_has_zero_points
        size: 0
        valid:
          expr: not is_symmetric or (flags & symmetric_flag) != 0
        -rule: {level: strict, error: invalid_quantization}
        doc: Without the symmetric flag, the zero-point index names a buffer.
        doc-ref: quantization/per-block-affine.md § Referenced Buffers
    instances:
      min_block_size:
        value: 2
      symmetric_flag: *symmetric_flag
      no_buffer: *no_buffer
      is_symmetric: *is_symmetric
    -rules:
      - id: scales_usable
        -rule: {level: strict, error: invalid_data}
        doc: Each block's scale is finite and not zero.
        doc-ref: quantization/per-block-affine.md § Validity Constraints

  nf4:
    doc: Four-bit codes that pick one of sixteen levels, times one float32 scale for each block.
    params:
      - id: flags
        type: u2
        -derive: 0
    seq:
      - id: axis
        type: u4
        doc: The quantized axis, counted from 0.
      - id: block_size
        type: u4
        doc: How many elements along the axis share a scale.
      - id: scale_buffer_index
        type: u4
        doc: The buffer of scales, by its place in the table.
      - id: no_flags
        size: 0
        valid:
          expr: flags == 0
        -rule: {level: must, error: reserved_quantization_flags_bits}
        doc: NF4 has no flags.
        doc-ref: quantization.md § Descriptor Header
      - id: block_size_minimum
        size: 0
        valid:
          expr: block_size >= min_block_size
        -rule: {level: strict, error: invalid_block_size}
        doc: An NF4 block has at least {min_block_size} elements.
        doc-ref: quantization/nf4.md § Validity Constraints
      - id: block_size_power_of_two
        size: 0
        valid: *block_size_power_of_two
        -rule: {level: strict, error: invalid_block_size}
        doc: The block size is a power of two.
        doc-ref: quantization/nf4.md § Validity Constraints
      - id: has_scale_buffer
        size: 0
        valid:
          expr: scale_buffer_index != no_buffer
        -rule: {level: strict, error: invalid_quantization}
        doc: The scale index is not {no_buffer}, which stands for no buffer.
        doc-ref: quantization/nf4.md § Validity Constraints
    instances:
      min_block_size:
        value: 8
      no_buffer: *no_buffer
      scale_type:
        value: element_type::float32
      levels:
        value: >-
          [-1.0, -0.6961928009986877, -0.5250730514526367, -0.39491748809814453,
          -0.28444138169288635, -0.18477343022823334, -0.09105003625154495, 0.0,
          0.07958029955625534, 0.16093020141124725, 0.24611230194568634, 0.33791524171829224,
          0.44070982933044434, 0.5626170039176941, 0.7229568362236023, 1.0]
    -rules:
      - id: scales_usable
        -rule: {level: strict, error: invalid_data}
        doc: Each block's scale is finite and not below zero.
        doc-ref: quantization/nf4.md § Validity Constraints

  mxfp:
    doc: Microscaling. Narrow floats or integers, times one power of two for each block.
    params:
      - id: flags
        type: u2
        -derive: 0
    seq:
      - id: axis
        type: u4
        doc: The quantized axis, counted from 0.
      - id: block_size
        type: u4
        doc: How many elements along the axis share a scale.
      - id: scale_buffer_index
        type: u4
        doc: The buffer of scales, by its place in the table.
      - id: no_flags
        size: 0
        valid:
          expr: flags == 0
        -rule: {level: must, error: reserved_quantization_flags_bits}
        doc: MXFP has no flags.
        doc-ref: quantization.md § Descriptor Header
      - id: block_size_minimum
        size: 0
        valid:
          expr: block_size >= min_block_size
        -rule: {level: must, error: invalid_block_size}
        doc: An MXFP block has at least {min_block_size} elements.
        doc-ref: quantization/mxfp.md § Validity Constraints
      - id: block_size_maximum
        size: 0
        valid:
          expr: block_size <= max_block_size
        -rule: {level: must, error: invalid_block_size}
        doc: An MXFP block has at most {max_block_size} elements.
        doc-ref: quantization/mxfp.md § Validity Constraints
      - id: block_size_power_of_two
        size: 0
        valid: *block_size_power_of_two
        -rule: {level: must, error: invalid_block_size}
        doc: The block size is a power of two.
        doc-ref: quantization/mxfp.md § Validity Constraints
      - id: has_scale_buffer
        size: 0
        valid:
          expr: scale_buffer_index != no_buffer
        -rule: {level: strict, error: invalid_quantization}
        doc: The scale index is not {no_buffer}, which stands for no buffer.
        doc-ref: quantization/mxfp.md § Validity Constraints
    instances:
      min_block_size:
        value: 16
      max_block_size:
        value: 2048
      no_buffer: *no_buffer
      scale_type:
        value: element_type::float8_e8m0

  # ---------------------------------------------------------------------------------------------------
  # Layouts
  # ---------------------------------------------------------------------------------------------------

  row_major:
    doc: Dense, with the last axis fastest. It has no fields.
    instances:
      buffer_count: &one_buffer
        value: 1

  column_major:
    doc: Dense, with the first axis fastest. It has no fields.
    instances:
      buffer_count: *one_buffer

  strided:
    doc: Dense, with a step in elements for each axis. Steps may be negative, zero or overlapping.
    params:
      - id: rank
        type: u4
    seq:
      - id: strides
        type: s8
        repeat: expr
        repeat-expr: rank
        doc: Steps in elements.
    instances:
      buffer_count: *one_buffer

  tiled:
    doc: Dense, in equal tiles. Tiles at the edge are stored whole, and a tile may be tiled again.
    params:
      - id: rank
        type: u4
      - id: depth
        type: u1
    seq:
      - id: tile_shape
        type: u8
        repeat: expr
        repeat-expr: rank
        doc: The length of a tile along each axis.
      - id: outer_layout
        type: u1
        enum: layout_tag
        doc: The order of the tiles.
      - id: inner_layout
        type: u1
        enum: layout_tag
        doc: The order inside a tile.
      - id: reserved
        size: 2
        -derive: 0
      - id: tile_not_empty
        size: 0
        valid:
          expr: tile_shape.min > 0
        -rule: {level: strict, error: invalid_layout}
        doc: A tile has at least one element along every axis.
        doc-ref: layouts/tiled.md § Additional Descriptor Fields
      - id: outer_layout_allowed
        size: 0
        valid:
          expr: outer_layout.to_i >= layout_tag::row_major.to_i and outer_layout.to_i <= layout_tag::strided.to_i
        -rule: {level: strict, error: invalid_layout}
        doc: The grid of tiles is row-major, column-major or strided.
        doc-ref: layouts/tiled.md § Additional Descriptor Fields
      - id: inner_layout_allowed
        size: 0
        valid:
          expr: inner_layout.to_i >= layout_tag::row_major.to_i and inner_layout.to_i <= layout_tag::tiled.to_i
        -rule: {level: strict, error: invalid_layout}
        doc: The inside of a tile is row-major, column-major, strided or tiled.
        doc-ref: layouts/tiled.md § Additional Descriptor Fields
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: The bytes after the inner layout are zero.
        doc-ref: layouts/tiled.md § Additional Descriptor Fields
      - id: depth_limit
        size: 0
        valid:
          expr: inner_layout != layout_tag::tiled or depth < max_depth
        -rule: {level: contested, error: invalid_layout}
        doc: Tiles nest at most {max_depth} levels deep.
        doc-ref: layouts/tiled.md § Additional Descriptor Fields
      - id: outer_strides
        type: s8
        repeat: expr
        repeat-expr: rank
        if: outer_layout == layout_tag::strided
        doc: Steps between tiles, counted in tiles.
      - id: inner_strides
        type: s8
        repeat: expr
        repeat-expr: rank
        if: inner_layout == layout_tag::strided
        doc: Steps inside a tile, counted in elements.
      - id: inner_tiles
        type: tiled(rank, depth + 1)
        if: inner_layout == layout_tag::tiled
        doc: The tiles inside a tile.
      - id: inner_tiles_divide
        size: 0
        repeat: expr
        repeat-expr: rank
        if: inner_layout == layout_tag::tiled
        valid:
          expr: >-
            tile_shape[_index] / inner_tiles.tile_shape[_index] * inner_tiles.tile_shape[_index]
            == tile_shape[_index]
        -rule: {level: contested, error: invalid_layout}
        doc: A nested tile divides the tile around it, or two elements would share an address.
        doc-ref: layouts/tiled.md § Recursive Tiling
    instances:
      max_depth:
        value: 8
      buffer_count: *one_buffer

  morton:
    doc: Dense, in Z order. Bit `b` of the index along axis `d` is bit `b * rank + d` of the address.
    params:
      - id: rank
        type: u4
    seq:
      - id: morton_bits
        type: u4
        repeat: expr
        repeat-expr: rank
        doc: The bits of an index along each axis.
      - id: bits_not_zero
        size: 0
        valid:
          expr: morton_bits.min > 0
        -rule: {level: strict, error: invalid_layout}
        doc: Every axis has at least one bit.
        doc-ref: layouts/morton.md § Additional Descriptor Fields
    instances:
      buffer_count: *one_buffer

  hilbert:
    doc: Dense, along Skilling's Hilbert curve through a cube with sides of `2 ** hilbert_order`.
    params:
      - id: rank
        type: u4
    seq:
      - id: hilbert_order
        type: u4
      - id: hilbert_rank
        type: u4
      - id: order_not_zero
        size: 0
        valid:
          expr: hilbert_order > 0
        -rule: {level: must, error: invalid_layout}
        doc: The order of the curve is at least 1.
        doc-ref: layouts/hilbert.md § Validity Constraints
      - id: rank_matches
        size: 0
        valid:
          expr: hilbert_rank == rank
        -rule: {level: must, error: invalid_layout}
        doc: The curve has as many axes as the tensor.
        doc-ref: layouts/hilbert.md § Validity Constraints
      - id: rank_minimum
        size: 0
        valid:
          expr: hilbert_rank >= min_rank
        -rule: {level: must, error: invalid_layout}
        doc: The curve has at least {min_rank} axes.
        doc-ref: layouts/hilbert.md § Validity Constraints
    instances:
      min_rank:
        value: 2
      buffer_count: *one_buffer
      side:
        value: >-
          ((1 << hilbert_order / 3).as<u8> * (1 << (hilbert_order + 1) / 3)
          * (1 << (hilbert_order + 2) / 3)).as<u8>
        if: hilbert_order < 64

  coo:
    doc: Sparse. Buffer 0 holds the values, and buffer 1 a row of uint64 coordinates for each.
    seq:
      - id: nnz
        type: u8
        doc: How many elements are stored.
      - id: is_sorted
        type: u1
        doc: Whether the entries are in row-major order.
      - id: reserved
        size: 7
        -derive: 0
      - id: is_sorted_boolean
        size: 0
        valid:
          expr: is_sorted <= 1
        -rule: {level: strict, error: invalid_layout}
        doc: The sorted marker is 0 or 1.
        doc-ref: layouts/coo.md § Additional Descriptor Fields
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: The bytes after the sorted marker are zero.
        doc-ref: layouts/coo.md § Additional Descriptor Fields
    instances:
      buffer_count:
        value: 2
    -rules:
      - id: coordinates_in_bounds
        -rule: {level: must, error: invalid_data}
        doc: Every coordinate lies inside the shape.
        doc-ref: layouts/coo.md § Validity Constraints
      - id: coordinates_unique
        -rule: {level: must, error: invalid_data}
        doc: No position is stored twice.
        doc-ref: layouts/coo.md § Validity Constraints
      - id: sorted_as_marked
        -rule: {level: strict, error: invalid_data}
        doc: Entries that are marked as sorted come in row-major order.
        doc-ref: layouts/coo.md § Validity Constraints

  csr:
    doc: A sparse matrix by rows. The buffers hold values, uint64 columns, and where each row starts.
    params:
      - id: rank
        type: u4
    seq:
      - id: nnz
        type: u8
        doc: How many elements are stored.
      - id: reserved
        size: 8
        -derive: 0
      - id: is_matrix
        size: 0
        valid:
          expr: rank == 2
        -rule: {level: must, error: invalid_layout}
        doc: A CSR tensor has two axes.
        doc-ref: layouts/csr.md § Description
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: The bytes after the entry count are zero.
        doc-ref: layouts/csr.md § Additional Descriptor Fields
    instances:
      buffer_count:
        value: 3
    -rules:
      - id: pointers_ordered
        -rule: {level: must, error: invalid_data}
        doc: Row pointers start at 0, never fall, and end at the entry count.
        doc-ref: layouts/csr.md § Storage Invariants
      - id: coordinates_in_bounds
        -rule: {level: must, error: invalid_data}
        doc: Every column lies inside the shape.
        doc-ref: layouts/csr.md § Storage Invariants
      - id: coordinates_rise
        -rule: {level: must, error: invalid_data}
        doc: Columns rise strictly along each row.
        doc-ref: layouts/csr.md § Storage Invariants

  csc:
    doc: A sparse matrix by columns. The buffers hold values, uint64 rows, and where each column starts.
    params:
      - id: rank
        type: u4
    seq:
      - id: nnz
        type: u8
        doc: How many elements are stored.
      - id: reserved
        size: 8
        -derive: 0
      - id: is_matrix
        size: 0
        valid:
          expr: rank == 2
        -rule: {level: must, error: invalid_layout}
        doc: A CSC tensor has two axes.
        doc-ref: layouts/csc.md § Description
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: The bytes after the entry count are zero.
        doc-ref: layouts/csc.md § Additional Descriptor Fields
    instances:
      buffer_count:
        value: 3
    -rules:
      - id: pointers_ordered
        -rule: {level: must, error: invalid_data}
        doc: Column pointers start at 0, never fall, and end at the entry count.
        doc-ref: layouts/csc.md § Storage Invariants
      - id: coordinates_in_bounds
        -rule: {level: must, error: invalid_data}
        doc: Every row lies inside the shape.
        doc-ref: layouts/csc.md § Storage Invariants
      - id: coordinates_rise
        -rule: {level: must, error: invalid_data}
        doc: Rows rise strictly along each column.
        doc-ref: layouts/csc.md § Storage Invariants

  csf:
    doc: A sparse tree with one level for each axis. After the values, each level has pointers and coordinates.
    params:
      - id: rank
        type: u4
    seq:
      - id: nnz
        type: u8
        doc: How many elements are stored.
      - id: mode_order
        type: u4
        repeat: expr
        repeat-expr: rank
        doc: The axis that each level stands for.
      - id: reserved
        size: 8
        -derive: 0
      - id: rank_minimum
        size: 0
        valid:
          expr: rank >= min_rank
        -rule: {level: must, error: invalid_layout}
        doc: A CSF tensor has at least {min_rank} axes.
        doc-ref: layouts/csf.md § Description
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: The bytes after the mode order are zero.
        doc-ref: layouts/csf.md § Additional Descriptor Fields
      # Each pair of levels in turn.
      - id: mode_order_is_permutation
        size: 0
        repeat: expr
        repeat-expr: rank * rank
        valid:
          expr: >-
            mode_order[_index % rank] < rank
            and (_index / rank == _index % rank or mode_order[_index / rank] != mode_order[_index % rank])
        -rule: {level: must, error: invalid_layout}
        doc: The mode order names every axis once.
        doc-ref: layouts/csf.md § Mode Ordering
    instances:
      min_rank:
        value: 3
      buffer_count:
        value: 2 * mode_order.size + 1
    -rules:
      - id: pointers_ordered
        -rule: {level: must, error: invalid_data}
        doc: A level's pointers start at 0, never fall, and end at its number of coordinates.
        doc-ref: layouts/csf.md § Storage Invariants
      - id: coordinates_in_bounds
        -rule: {level: must, error: invalid_data}
        doc: Every coordinate lies inside the axis of its level.
        doc-ref: layouts/csf.md § Storage Invariants
      - id: coordinates_rise
        -rule: {level: must, error: invalid_data}
        doc: Coordinates rise strictly among the children of one node.
        doc-ref: layouts/csf.md § Storage Invariants

  block_paged:
    doc: |
      An attention cache of shape (tokens, heads, head size). The buffers hold a pool of pages, the pages of
      all sequences in order, and where each sequence starts in that list.
    params:
      - id: rank
        type: u4
    seq:
      - id: page_size
        type: u4
        doc: Tokens in a page.
      - id: has_three_axes
        size: 0
        valid:
          expr: rank == 3
        -rule: {level: must, error: invalid_layout}
        doc: A paged tensor has three axes.
        doc-ref: layouts/block-paged.md § Description
      - id: page_not_empty
        size: 0
        valid:
          expr: page_size > 0
        -rule: {level: strict, error: invalid_layout}
        doc: A page holds at least one token.
        doc-ref: layouts/block-paged.md § Additional Descriptor Fields
      - id: num_pages
        type: u8
        doc: Pages in the pool.
      - id: paged_axis
        type: u4
        -derive: 0
      - id: first_axis_is_paged
        size: 0
        valid:
          expr: paged_axis == 0
        -rule: {level: must, error: invalid_layout}
        doc: Only axis 0 can be paged.
        doc-ref: layouts/block-paged.md § Storage Invariants
      - id: num_seqs
        type: u4
        doc: How many sequences there are.
      - id: kv_role
        type: u1
        enum: kv_role
        valid:
          in-enum: true
        -rule:
          id: role_known
          level: strict
          error: invalid_layout
          doc: The cache holds keys, values or generic data.
          doc-ref: layouts/block-paged.md § Additional Descriptor Fields
      - id: layer_index
        type: u4
        -absent: no_layer
        doc: The layer of the model.
      - id: index_type
        -orig-id: block_table_index_type
        type: u1
        enum: page_index_type
        valid:
          in-enum: true
        -rule:
          id: index_type_known
          level: strict
          error: invalid_layout
          doc: Page numbers are uint32 or uint64.
          doc-ref: layouts/block-paged.md § Additional Descriptor Fields
        doc: The type of page numbers and pointers.
      - id: reserved
        size: 6
        -derive: 0
      - id: index_type_reaches_pool
        size: 0
        valid:
          expr: num_pages <= max_narrow_pool or index_type == page_index_type::uint64
        -rule: {level: strict, error: invalid_layout}
        doc: A pool of more than {max_narrow_pool} pages has uint64 page numbers.
        doc-ref: layouts/block-paged.md § Additional Descriptor Fields
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: must, error: reserved_not_zero}
        doc: The bytes after the index type are zero.
        doc-ref: layouts/block-paged.md § Additional Descriptor Fields
    instances:
      no_layer:
        value: 0xffffffff.as<u4>
      max_narrow_pool:
        value: 0xffffffff.as<u4>
      buffer_count:
        value: 3
    -rules:
      - id: pointers_ordered
        -rule: {level: must, error: invalid_data}
        doc: Sequence pointers start at 0, never fall, and end at the length of the page list.
        doc-ref: layouts/block-paged.md § Storage Invariants
      - id: pages_in_pool
        -rule: {level: must, error: invalid_data}
        doc: Every listed page exists in the pool.
        doc-ref: layouts/block-paged.md § Storage Invariants

  composite_head:
    doc: Owns no data. The next `member_count` tensors of the stream or file make up its value.
    params:
      - id: rank
        type: u4
    seq:
      - id: composition_rule
        type: u1
        enum: composition_rule
        valid:
          in-enum: true
        -rule:
          id: rule_known
          level: must
          error: invalid_composite
          doc: A composite is a partition, an overlay or a group.
          doc-ref: layouts/composite.md § Head Layout-Specific Fields
      - id: combine_op
        type: u1
        enum: combine_op
      - id: reserved
        size: 2
        -derive: 0
      - id: member_count
        type: u4
        doc: How many direct members follow.
      - id: combine_op_suits_rule
        size: 0
        valid:
          expr: >-
            combine_op == combine_op::none ? not is_overlay
            : is_overlay and (combine_op == combine_op::last_wins or combine_op == combine_op::add)
        -rule: {level: must, error: invalid_composite}
        doc: An overlay either replaces or adds, and no other composite has a combine operation.
        doc-ref: layouts/composite.md § Head Layout-Specific Fields
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: must, error: reserved_not_zero}
        doc: The bytes after the combine operation are zero.
        doc-ref: layouts/composite.md § Head Layout-Specific Fields
      - id: count_definite
        size: 0
        valid:
          expr: member_count != open_count
        -rule: {level: must, error: invalid_composite}
        doc: The member count {open_count} is kept for open composites, which do not exist yet.
        doc-ref: layouts/composite.md § Head Layout-Specific Fields
      - id: overlay_has_members
        size: 0
        valid:
          expr: member_count > 0 or not is_overlay
        -rule: {level: must, error: invalid_composite}
        doc: An overlay has at least its base as a member.
        doc-ref: layouts/composite.md § Close-time checks (at the Nth member)
      - id: scalar_is_group
        size: 0
        valid:
          expr: rank > 0 or composition_rule == composition_rule::group
        -rule: {level: strict, error: invalid_layout}
        doc: Only a group, whose shape means nothing, may have a head of rank 0.
        doc-ref: data-model.md § Scalar Tensors
    instances:
      is_overlay:
        value: composition_rule == composition_rule::overlay
      open_count:
        value: 0xffffffff.as<u4>
      max_depth:
        value: 8
      buffer_count:
        value: 0
    -rules:
      - id: all_members_present
        -rule: {level: must, error: invalid_composite}
        doc: As many tensors follow a head as it promises.
        doc-ref: layouts/composite.md § Torn composite
      - id: depth_limit
        -rule: {level: must, error: invalid_composite}
        doc: Composites nest at most {max_depth} levels deep.
        doc-ref: layouts/composite.md § Binding
      - id: members_are_shards
        -rule: {level: must, error: invalid_composite}
        doc: A member of a partition or overlay is a shard whose parent has the head's shape.
        doc-ref: layouts/composite.md § Per-member checks (immediate)
      - id: members_have_head_type
        -rule: {level: must, error: invalid_composite}
        doc: A member of a partition or overlay has the head's type, or is quantized under a float head.
        doc-ref: layouts/composite.md § Per-member checks (immediate)
      - id: member_roles
        -rule: {level: must, error: invalid_composite}
        doc: An overlay has one base and then corrections, and members of other composites have no role.
        doc-ref: layouts/composite.md § Per-member checks (immediate)
      - id: base_spans_head
        -rule: {level: must, error: invalid_composite}
        doc: The base of an overlay has the head's whole shape.
        doc-ref: layouts/composite.md § Per-member checks (immediate)
      - id: parts_disjoint
        -rule: {level: must, error: invalid_composite}
        doc: No two members of a partition overlap.
        doc-ref: layouts/composite.md § Close-time checks (at the Nth member)
      - id: parts_cover_head
        -rule: {level: must, error: invalid_composite}
        doc: The members of a partition leave no gap.
        doc-ref: layouts/composite.md § Close-time checks (at the Nth member)

  private_layout:
    doc: A layout that two implementations have agreed on privately.
    params:
      - id: layout_tag
        type: u1
    seq:
      - id: extension_layout_id
        type: u8
      - id: len_extension_data
        type: u4
        -derive: extension_data._sizeof
      - id: extension_data
        size: len_extension_data
    -rules:
      - id: agreed
        -rule: {level: must, error: invalid_layout}
        -coded-because: Only the caller knows what was agreed.
        doc: A private layout is read only by those who have agreed on it.
        doc-ref: metadata.md § Extension Layouts (`0xF0`–`0xFE`)

  # ---------------------------------------------------------------------------------------------------
  # The tensor descriptor
  # ---------------------------------------------------------------------------------------------------

  buffer_handle:
    doc: The size and place of one buffer. Its bytes travel separately.
    seq:
      - id: byte_size
        type: u8
      - id: alignment
        type: u4
        doc: What the address in memory is a multiple of.
      - id: alignment_power_of_two
        size: 0
        valid:
          expr: alignment != 0 and (alignment & (alignment - 1)) == 0
        -rule: {level: must, error: invalid_buffer}
        doc: The alignment is a power of two.
        doc-ref: compliance.md § Level 1 — Reader
      - id: alignment_minimum
        size: 0
        valid:
          expr: alignment >= min_alignment or byte_size == 0
        -rule: {level: must, error: invalid_buffer}
        doc: A buffer that is not empty is aligned to at least {min_alignment} bytes.
        doc-ref: compliance.md § Level 1 — Reader
      - id: device
        -orig-id: device_tag
        type: u1
        enum: device
      - id: device_known
        size: 0
        valid:
          expr: device_is_private or device == named_device
        -rule: {level: must, error: invalid_buffer}
        doc: The device is a named one or a private one.
        doc-ref: compliance.md § Level 1 — Reader
      - id: sync_mode
        type: u1
        enum: sync_mode
        valid:
          in-enum: true
        -rule:
          id: sync_mode_known
          level: must
          error: invalid_buffer
          doc: The sync mode is one of the three that exist.
          doc-ref: buffer-protocol.md § `sync_mode` Values
        doc: How a consumer knows that the writes are done.
      - id: cpu_is_synced
        size: 0
        valid:
          expr: sync_mode == sync_mode::producer_synced or device != device::cpu
        -rule: {level: strict, error: invalid_buffer}
        doc: A buffer in host memory is synced by its producer.
        doc-ref: buffer-protocol.md § Producer Requirement
      - id: memory_class
        type: u1
        enum: memory_class
      - id: memory_class_known
        size: 0
        valid:
          expr: memory_class_is_private or memory_class == named_memory_class
        -rule: {level: must, error: invalid_buffer}
        doc: The memory class is a named one or a private one.
        doc-ref: buffer-protocol.md § Memory Class Values
      - id: memory_class_suits_device
        size: 0
        if: memory_class != memory_class::standard
        valid:
          expr: >-
            (memory_class_is_private and device_is_private)
            or (memory_class == memory_class::peer and device_has_peers)
            or (memory_class.to_i <= memory_class::unified.to_i and device_shares_with_host)
        -rule: {level: must, error: invalid_buffer}
        doc: The device offers this memory class.
        doc-ref: buffer-protocol.md § Per-Device Validity
      - id: reserved
        type: u1
        -derive: 0
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved == 0
        -rule: {level: must, error: reserved_not_zero}
        doc: The last byte of a buffer handle is zero.
        doc-ref: buffer-protocol.md § Buffer Handle
    instances:
      min_alignment:
        value: 64
      page_alignment:
        value: 4096
      first_private_tag: *first_private_tag
      last_private_tag: &last_private_tag
        value: *last_private
      device_is_private:
        value: device.to_i >= first_private_tag and device.to_i <= last_private_tag
      memory_class_is_private:
        value: memory_class.to_i >= first_private_tag and memory_class.to_i <= last_private_tag
      device_shares_with_host:
        value: device != device::webgpu and not device_is_private
      device_has_peers:
        value: >-
          device == device::cuda or device == device::rocm or device == device::vulkan
          or device == device::level_zero
      named_device:
        pos: _io.pos - 1
        type: u1
        enum: device
        if: not device_is_private
        valid:
          in-enum: true
      named_memory_class:
        pos: _io.pos - 1
        type: u1
        enum: memory_class
        if: not memory_class_is_private
        valid:
          in-enum: true
    -rules:
      - id: memory_class_agreed
        -rule: {level: must, error: invalid_buffer}
        -coded-because: Only the caller knows what was agreed.
        doc: A private memory class is read only by those who have agreed on it.
        doc-ref: buffer-protocol.md § Memory Class Values
      - id: device_page_aligned
        -rule: {level: strict, error: invalid_buffer, tolerated: true}
        -coded-because: Readers tolerate it, and a parser can only refuse.
        doc: A buffer on an accelerator is aligned to at least {page_alignment} bytes.
        doc-ref: buffer-protocol.md § Page Alignment for GPU and IPC

  shard:
    doc: Places the tensor as a box inside a larger one.
    params:
      - id: rank
        type: u4
    seq:
      - id: parent_shape
        type: u8
        repeat: expr
        repeat-expr: rank
        doc: The shape of the whole.
      - id: shard_offset
        type: u8
        repeat: expr
        repeat-expr: rank
        doc: The index of the first element in the whole.

  statistics:
    doc: Hints about the values. A field counts only if its bit in `computed_mask` is set.
    seq:
      - id: computed_mask
        type: u4
      - id: reserved
        size: 4
        -derive: 0
      - id: nnz
        type: u8
        doc: How many elements are not zero. Its bit is `nnz_valid`.
      - id: sparsity_ratio
        type: f8
        doc: The share of zeros, from 0 to 1. Its bit is `sparsity_valid`.
      - id: value_min
        type: f8
        doc: The lowest value. Its bit is `value_range_valid`.
      - id: value_max
        type: f8
        doc: The highest value. Its bit is `value_range_valid`.
      - id: value_abs_max
        type: f8
        doc: The largest magnitude. Its bit is `value_range_valid`.
      - id: value_mean
        type: f8
        doc: The mean of the values. Its bit is `value_stats_valid`.
      - id: value_stddev
        type: f8
        doc: The population standard deviation. Its bit is `value_stats_valid`.
      - id: nm_n
        type: u1
        doc: 'N in an N:M pattern of sparsity. Its bit is `nm_sparsity_valid`.'
      - id: nm_m
        type: u1
        doc: M in that pattern. Its bit is `nm_sparsity_valid`.
      - id: has_nan
        type: u1
        doc: 1 if an element is NaN, or else 0. Its bit is `nan_inf_valid`.
      - id: has_inf
        type: u1
        doc: 1 if an element is infinite, or else 0. Its bit is `nan_inf_valid`.
      - id: reserved_tail
        size: 4
        -derive: 0
      - id: known_mask_bits
        size: 0
        valid:
          expr: (computed_mask & ~all_valid) == 0
        -rule: {level: must, error: reserved_not_zero}
        doc: The mask has no bit for a statistic that does not exist.
        doc-ref: metadata.md § computed_mask
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: The bytes after the mask are zero.
        doc-ref: metadata.md § Field Encoding
      - id: sparsity_is_fraction
        size: 0
        valid:
          expr: not (sparsity_ratio < 0.0 or sparsity_ratio > 1.0) or (computed_mask & sparsity_valid) == 0
        -rule: {level: strict, error: invalid_statistics}
        doc: A computed sparsity is neither below 0 nor above 1.
        doc-ref: metadata.md § Field Encoding
      - id: stddev_not_negative
        size: 0
        valid:
          expr: not (value_stddev < 0.0) or (computed_mask & value_stats_valid) == 0
        -rule: {level: strict, error: invalid_statistics}
        doc: A computed standard deviation is not below 0.
        doc-ref: metadata.md § Field Encoding
      - id: n_within_m
        size: 0
        valid:
          expr: nm_n <= nm_m or (computed_mask & nm_sparsity_valid) == 0
        -rule: {level: strict, error: invalid_statistics}
        doc: In a computed N:M pattern, N is not above M.
        doc-ref: metadata.md § Field Encoding
      - id: markers_boolean
        size: 0
        valid:
          expr: (has_nan <= 1 and has_inf <= 1) or (computed_mask & nan_inf_valid) == 0
        -rule: {level: strict, error: invalid_statistics}
        doc: The computed markers for NaN and infinity are 0 or 1.
        doc-ref: metadata.md § Field Encoding
      - id: reserved_tail_zero
        size: 0
        valid:
          expr: reserved_tail.max == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: The last bytes of the statistics are zero.
        doc-ref: metadata.md § Field Encoding
    instances:
      nnz_valid:
        value: '0x01'
      sparsity_valid:
        value: '0x02'
      value_range_valid:
        value: '0x04'
      value_stats_valid:
        value: '0x08'
      nm_sparsity_valid:
        value: '0x10'
      nan_inf_valid:
        value: '0x20'
      all_valid:
        value: >-
          nnz_valid | sparsity_valid | value_range_valid | value_stats_valid
          | nm_sparsity_valid | nan_inf_valid

  extension_type:
    doc: Describes a private element type well enough to size its buffers.
    seq:
      - id: bit_width
        type: u4
        doc: Bits in one element.
      - id: packing_factor
        type: u1
        doc: Elements in one byte.
      - id: is_float
        type: u1
      - id: is_signed
        type: u1
        doc: Whether it is a signed integer. A float has `sign_bits` instead.
      - id: sign_bits
        type: u1
      - id: exponent_bits
        type: u1
      - id: mantissa_bits
        type: u1
      - id: reserved
        size: 2
        -derive: 0
      - id: exponent_bias
        type: u4
      - id: has_nan
        type: u1
        doc: Whether a float type has a NaN.
      - id: has_inf
        type: u1
        doc: Whether a float type has an infinity.
      - id: reserved_tail
        size: 2
        -derive: 0
      - id: width_packs
        size: 0
        valid:
          expr: (bit_width >= 8 and packing_factor == 1) or bit_width * packing_factor == 8
        -rule: {level: must, error: invalid_element_type}
        doc: Narrow elements fill a byte exactly, and wider ones have a packing factor of 1.
        doc-ref: metadata.md § Extension Type Section
      - id: width_whole_bytes
        size: 0
        valid:
          expr: bit_width < 8 or bit_width % 8 == 0
        -rule: {level: contested, error: invalid_element_type}
        doc: An element wider than a byte is a whole number of bytes.
        doc-ref: metadata.md § Extension Type Section
      - id: markers_boolean
        size: 0
        valid:
          expr: is_float <= 1 and is_signed <= 1 and sign_bits <= 1 and has_nan <= 1 and has_inf <= 1
        -rule: {level: strict, error: invalid_element_type}
        doc: The markers and the number of sign bits are 0 or 1.
        doc-ref: metadata.md § Extension Type Section
      - id: float_not_signed_integer
        size: 0
        valid:
          expr: is_signed == 0 or is_float == 0
        -rule: {level: strict, error: invalid_element_type}
        doc: A float type is not also marked as a signed integer.
        doc-ref: metadata.md § Extension Type Section
      - id: integer_has_no_float_fields
        size: 0
        valid:
          expr: is_float != 0 or (sign_bits == 0 and exponent_bits == 0 and mantissa_bits == 0 and exponent_bias == 0)
        -rule: {level: strict, error: invalid_element_type}
        doc: An integer type leaves the sign, exponent, mantissa and bias fields zero.
        doc-ref: metadata.md § Extension Type Section
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: The bytes before the exponent bias are zero.
        doc-ref: metadata.md § Extension Type Section
      - id: reserved_tail_zero
        size: 0
        valid:
          expr: reserved_tail.max == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: The last bytes of the extension type are zero.
        doc-ref: metadata.md § Extension Type Section

  composite_member:
    doc: The part that a tensor plays in an overlay.
    seq:
      - id: member_role
        type: u1
        enum: member_role
        valid:
          in-enum: true
        -rule:
          id: role_known
          level: must
          error: invalid_composite
          doc: A member is a base or a correction.
          doc-ref: metadata.md § Composite Member Section
      - id: reserved
        size: 15
        -derive: 0
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: must, error: reserved_not_zero}
        doc: The bytes after the role are zero.
        doc-ref: metadata.md § Composite Member Section

  tensor_descriptor:
    doc: Everything about a tensor but its bytes. A short prefix gives the length of the whole descriptor.
    seq:
      - id: magic
        contents: HRRY
        -rule: {level: must, error: invalid_magic}
        doc: A tensor descriptor starts with the letters HRRY.
        doc-ref: metadata.md § Fixed Header
      - id: version_major
        type: u1
        -derive: current_major
      - id: version_minor
        type: u1
      - id: descriptor_length
        type: u4
        -derive: prefix_length + body._sizeof
        doc: All bytes of the descriptor from the magic on.
      - id: major_not_newer
        size: 0
        valid:
          expr: version_major <= current_major
        -rule: {level: must, error: unsupported_version}
        doc: No descriptor has a major version above {current_major}.
        doc-ref: metadata.md § Fixed Header
      - id: major_not_zero
        size: 0
        valid:
          expr: version_major != 0
        -rule: {level: must, error: unsupported_version}
        doc: No descriptor has the major version 0.
        doc-ref: versioning.md § Compatibility Matrix
      - id: length_minimum
        size: 0
        valid:
          expr: descriptor_length >= header_length
        -rule: {level: must, error: invalid_descriptor_length}
        doc: A descriptor is at least {header_length} bytes long.
        doc-ref: metadata.md § Fixed Header
      - id: body
        size: descriptor_length - prefix_length
        type: tensor(version_minor)
    instances:
      current_major:
        value: 1
      prefix_length:
        value: 10
      header_length:
        value: 20
    -rules:
      - id: complete
        -rule: {level: must, error: truncated, when: end-of-input}
        doc: The declared length is present, and every field lies within it.
        doc-ref: metadata.md § Fixed Header

  tensor:
    doc: The fields of a tensor descriptor after its prefix.
    params:
      - id: version_minor
        type: u1
    seq:
      - id: flags
        type: u4
        -derive: >-
          quantization._present.to_i * has_quantization | shard._present.to_i * has_shard
          | extension_type._present.to_i * has_extension_type | statistics._present.to_i * has_statistics
          | composite_member._present.to_i * has_composite_member
      - id: known_flags
        size: 0
        valid:
          expr: (flags & ~all_flags) == 0
        -rule: {level: must, error: reserved_not_zero}
        doc: No flag is set for a section that does not exist.
        doc-ref: metadata.md § Flags
      - id: element_type
        -orig-id: type_tag
        type: u1
        enum: element_type
        doc: The stored type. With quantization it is that of the codes.
      - id: element_type_known
        size: 0
        valid:
          expr: type_is_private or element_type == named_element_type
        -rule: {level: must, error: invalid_element_type}
        doc: The element type is a named one or a private one.
        doc-ref: element-types.md § Type Identifier Encoding
      - id: private_type_described
        size: 0
        valid:
          expr: not type_is_private or (flags & has_extension_type) != 0
        -rule: {level: must, error: invalid_element_type}
        doc: A private element type comes with an extension type section.
        doc-ref: metadata.md § Extension Type Section
      - id: named_type_not_described
        size: 0
        valid:
          expr: (flags & has_extension_type) == 0 or type_is_private
        -rule: {level: strict, error: invalid_element_type}
        doc: A named element type has no extension type section.
        doc-ref: metadata.md § Extension Type Section
      - id: layout_tag
        type: u1
        enum: layout_tag
        -derive: layout.layout_tag
      - id: layout_known
        size: 0
        valid:
          expr: layout_is_private or layout_tag == named_layout_tag
        -rule: {level: must, error: invalid_layout}
        doc: The layout is a named one or a private one.
        doc-ref: memory-layout.md § Layout Taxonomy
      - id: rank
        type: u4
        -derive: shape.size
      - id: rank_limit
        size: 0
        valid:
          expr: rank <= max_rank
        -rule: {level: must, error: invalid_shape}
        doc: A tensor has at most {max_rank} axes.
        doc-ref: data-model.md § Rank
      - id: scalar_is_row_major
        size: 0
        valid:
          expr: rank > 0 or layout_tag == layout_tag::row_major or is_head
        -rule: {level: strict, error: invalid_layout}
        doc: A scalar is row-major.
        doc-ref: data-model.md § Scalar Tensors
      - id: paged_not_sharded
        size: 0
        valid:
          expr: (flags & has_shard) == 0 or layout_tag != layout_tag::block_paged
        -rule: {level: must, error: invalid_shard}
        doc: A paged tensor is not a shard.
        doc-ref: layouts/block-paged.md § Sharding
      - id: csf_not_sharded
        size: 0
        valid:
          expr: (flags & has_shard) == 0 or layout_tag != layout_tag::csf
        -rule: {level: strict, error: invalid_shard}
        doc: A CSF tensor is not a shard.
        doc-ref: layouts/csf.md § Sharding
      - id: head_is_plain
        size: 0
        valid:
          expr: (flags & (has_quantization | has_composite_member)) == 0 or not is_head
        -rule: {level: strict, error: invalid_composite}
        doc: A composite's head has neither a quantization nor a role in an overlay.
        doc-ref: layouts/composite.md § Head Descriptor
      - id: shape
        type: u8
        repeat: expr
        repeat-expr: rank
        -absent: dynamic
        doc: The length of each axis. An absent one is dynamic.
      - id: byte_offset
        type: u8
        doc: Where in buffer 0 the element with all indices 0 lies.
      - id: indexed_has_no_offset
        size: 0
        valid:
          expr: >-
            byte_offset == 0 or layout_tag.to_i < layout_tag::coo.to_i
            or layout_tag.to_i > layout_tag::block_paged.to_i
        -rule: {level: strict, error: invalid_layout}
        doc: A sparse or paged tensor has a byte offset of 0.
        doc-ref: memory-layout.md § byte_offset
      - id: head_has_no_offset
        size: 0
        valid:
          expr: byte_offset == 0 or not is_head
        -rule: {level: must, error: invalid_composite}
        doc: A composite's head has a byte offset of 0.
        doc-ref: layouts/composite.md § Head Descriptor
      - id: layout
        type:
          switch-on: layout_tag
          cases:
            layout_tag::row_major: row_major
            layout_tag::column_major: column_major
            layout_tag::strided: strided(rank)
            layout_tag::tiled: tiled(rank, 1)
            layout_tag::morton: morton(rank)
            layout_tag::coo: coo
            layout_tag::csr: csr(rank)
            layout_tag::csc: csc(rank)
            layout_tag::csf: csf(rank)
            layout_tag::block_paged: block_paged(rank)
            layout_tag::composite_head: composite_head(rank)
            layout_tag::hilbert: hilbert(rank)
            _: private_layout(layout_tag.to_i)
      - id: num_buffers
        -orig-id: buffer_count
        type: u1
        -derive: buffers.size
      - id: only_head_has_no_buffers
        size: 0
        valid:
          expr: (num_buffers == 0) == is_head
        -rule: {level: must, error: invalid_buffer}
        doc: A composite's head has no buffer, and every other tensor has at least one.
        doc-ref: metadata.md § Buffer Table
      - id: buffers
        type: buffer_handle
        repeat: expr
        repeat-expr: num_buffers
      - id: offset_inside_buffer
        size: 0
        valid:
          expr: byte_offset == 0 or byte_offset <= buffers[0].byte_size
        -rule: {level: must, error: invalid_buffer}
        doc: The byte offset does not pass the end of buffer 0.
        doc-ref: compliance.md § Test Requirements
      - id: len_quantization
        -orig-id: quantization_length
        type: u4
        if: (flags & has_quantization) != 0
        -derive: quantization._sizeof
        doc: The bytes of the quantization descriptor and of any padding after it, which readers skip unread.
      - id: quantization
        size: len_quantization
        type: quantization_descriptor
        if: (flags & has_quantization) != 0
      - id: shard
        type: shard(rank)
        if: (flags & has_shard) != 0
      - id: statistics
        type: statistics
        if: (flags & has_statistics) != 0
      - id: extension_type
        type: extension_type
        if: (flags & has_extension_type) != 0
      - id: composite_member
        type: composite_member
        if: (flags & has_composite_member) != 0
      - id: later_fields
        size-eos: true
        doc: Whatever a later minor version has added.
      - id: no_spare_bytes
        size: 0
        valid:
          expr: later_fields.size == 0 or version_minor > 0
        -rule: {level: contested, error: invalid_descriptor_length}
        doc: At minor version 0, the descriptor ends with its last field.
        doc-ref: metadata.md § Version Compatibility
      # The rules across sections. A dynamic axis satisfies a rule on its length until it has one.
      # A power of two is made in three steps, since JavaScript shifts only 32 bits.
      - id: bits_cover_shape
        size: 0
        repeat: expr
        repeat-expr: rank
        if: layout_tag == layout_tag::morton
        valid:
          expr: >-
            shape[_index] == dynamic or layout.as<morton>.morton_bits[_index] >= 64
            or shape[_index] <= (1 << layout.as<morton>.morton_bits[_index] / 3).as<u8>
            * (1 << (layout.as<morton>.morton_bits[_index] + 1) / 3)
            * (1 << (layout.as<morton>.morton_bits[_index] + 2) / 3)
        -rule: {of: morton, level: strict, error: invalid_layout}
        doc: Every axis has enough bits for its largest index.
        doc-ref: layouts/morton.md § Dimension Size Constraints
      - id: shape_is_cube
        size: 0
        repeat: expr
        repeat-expr: rank
        if: layout_tag == layout_tag::hilbert
        valid:
          expr: >-
            shape[_index] == dynamic
            or (layout.as<hilbert>.hilbert_order < 64 and shape[_index] == layout.as<hilbert>.side)
        -rule: {of: hilbert, level: must, error: invalid_layout}
        doc: Every axis has the length `2 ** hilbert_order`.
        doc-ref: layouts/hilbert.md § Validity Constraints
      - id: shapes_static
        size: 0
        repeat: expr
        repeat-expr: rank
        if: (flags & has_shard) != 0
        valid:
          expr: shape[_index] != dynamic and shard.parent_shape[_index] != dynamic
        -rule: {of: shard, level: strict, error: invalid_shard}
        doc: Neither a shard nor its parent has a dynamic axis.
        doc-ref: data-model.md § Dynamic Dimensions
      - id: inside_parent
        size: 0
        repeat: expr
        repeat-expr: rank
        if: (flags & has_shard) != 0
        valid:
          expr: >-
            shard.shard_offset[_index] <= shard.parent_shape[_index]
            and shape[_index] <= shard.parent_shape[_index] - shard.shard_offset[_index]
        -rule: {of: shard, level: must, error: invalid_shard}
        doc: The shard ends inside its parent along every axis.
        doc-ref: metadata.md § Shard Section
      - id: nnz_matches_layout
        size: 0
        if: (flags & has_statistics) != 0 and is_sparse
        valid:
          expr: statistics.nnz == entry_count or (statistics.computed_mask & statistics.nnz_valid) == 0
        -rule: {of: statistics, level: strict, error: invalid_statistics}
        doc: A computed count of non-zeros equals the entry count of a sparse layout.
        doc-ref: layouts/coo.md § Interaction with Statistics Section
      - id: storage_type_suits_scheme
        size: 0
        if: (flags & has_quantization) != 0
        valid:
          expr: >-
            quantization.scheme_tag == scheme_tag::per_tensor_affine ? is_affine_storage
            : quantization.scheme_tag == scheme_tag::per_channel_affine ? is_affine_storage
            : quantization.scheme_tag == scheme_tag::per_block_affine ? is_block_storage
            : quantization.scheme_tag == scheme_tag::nf4 ? element_type == element_type::uint4
            : quantization.scheme_tag == scheme_tag::mxfp ? is_mxfp_storage
            : false
        -rule: {level: must, error: invalid_quantization}
        doc: The element type is one of the scheme's storage types.
        doc-ref: quantization.md § Relationship to Other Sections
      - id: zero_point_in_range
        size: 0
        if: (flags & has_quantization) != 0 and quantization.scheme_tag == scheme_tag::per_tensor_affine
        valid:
          expr: quantization.zero_point >= lowest_code and quantization.zero_point <= highest_code
        -rule: {of: per_tensor_affine, level: must, error: invalid_quantization}
        doc: The zero point is a value that the storage type can hold.
        doc-ref: quantization/per-tensor-affine.md § Validity Constraints
      - id: axis_exists
        size: 0
        if: (flags & has_quantization) != 0 and quantization.has_axis
        valid:
          expr: quantization.axis < rank
        -rule: {level: must, error: invalid_quantization}
        doc: The quantized axis is an axis of the tensor.
        doc-ref: quantization/per-channel-affine.md § Validity Constraints
      - id: axis_static
        size: 0
        if: (flags & has_quantization) != 0 and quantization.has_axis
        valid:
          expr: axis_length != dynamic
        -rule: {level: must, error: invalid_quantization}
        doc: The length of the quantized axis is known.
        doc-ref: data-model.md § Dynamic Dimensions
      - id: scheme_composes
        size: 0
        if: (flags & has_quantization) != 0 and quantization.has_axis and layout_tag == layout_tag::block_paged
        valid:
          expr: >-
            quantization.scheme_tag == scheme_tag::per_channel_affine
            or quantization.scheme_tag == scheme_tag::per_block_affine
        -rule: {of: block_paged, level: contested, error: invalid_quantization}
        doc: A paged tensor is quantized with an affine scheme, as no other has a meaning for pages.
        doc-ref: layouts/block-paged.md § Per-scheme composition
      - id: channels_not_tokens
        size: 0
        if: (flags & has_quantization) != 0 and quantization.has_axis and layout_tag == layout_tag::block_paged
        valid:
          expr: quantization.axis != 0 or quantization.has_blocks
        -rule: {of: block_paged, level: strict, error: invalid_quantization}
        doc: Per-channel scales do not run along the token axis.
        doc-ref: layouts/block-paged.md § Per-scheme composition
      - id: blocks_are_pages
        size: 0
        if: >-
          (flags & has_quantization) != 0 and quantization.has_axis and layout_tag == layout_tag::block_paged
          and quantization.has_blocks
        valid:
          expr: quantization.axis == 0 and quantization.block_size == layout.as<block_paged>.page_size
        -rule: {of: block_paged, level: must, error: invalid_quantization}
        doc: Quantization blocks run along the token axis and are one page long.
        doc-ref: layouts/block-paged.md § Per-scheme composition
      - id: whole_blocks
        size: 0
        if: >-
          (flags & has_quantization) != 0 and quantization.has_axis and quantization.has_blocks
          and quantization.scheme_tag == scheme_tag::mxfp
        valid:
          expr: axis_length > 0 and not has_partial_block
        -rule: {of: mxfp, level: must, error: invalid_block_size}
        doc: The quantized axis holds one or more whole MXFP blocks, and no partial one.
        doc-ref: quantization/mxfp.md § Validity Constraints
      - id: block_fits_axis
        size: 0
        if: (flags & has_quantization) != 0 and quantization.has_axis and quantization.has_blocks
        valid:
          expr: quantization.block_size <= axis_length or axis_length == 0
        -rule: {level: must, error: invalid_block_size}
        doc: A block is no longer than the quantized axis, unless that is empty.
        doc-ref: quantization/per-block-affine.md § Validity Constraints
      - id: sparse_blocks_whole
        size: 0
        if: (flags & has_quantization) != 0 and quantization.has_axis and quantization.has_blocks
        valid:
          expr: not has_partial_block or not is_sparse
        -rule: {level: contested, error: invalid_block_size}
        doc: A sparse tensor has no partial block, as it has nowhere to put the padding.
        doc-ref: layouts/csf.md § Quantization Compatibility
      - id: parameter_buffer_exists
        size: 0
        if: (flags & has_quantization) != 0 and quantization.has_axis
        valid:
          expr: >-
            quantization.scale_buffer_index < num_buffers
            and (not quantization.has_zero_points or quantization.zero_point_buffer_index < num_buffers)
        -rule: {level: must, error: invalid_quantization}
        doc: A scale or zero-point index names a buffer of the table.
        doc-ref: quantization/per-channel-affine.md § Referenced Buffers
      - id: parameter_buffer_separate
        size: 0
        if: (flags & has_quantization) != 0 and quantization.has_axis
        valid:
          expr: >-
            quantization.scale_buffer_index >= layout_buffer_count
            and (not quantization.has_zero_points or quantization.zero_point_buffer_index >= layout_buffer_count)
        -rule: {level: must, error: invalid_quantization}
        doc: Scales and zero points are not in a buffer that the layout uses.
        doc-ref: quantization.md § Buffer Table Placement Rules
      - id: buffer_count
        size: 0
        if: not layout_is_private
        valid:
          expr: num_buffers == expected_buffer_count
        -rule: {level: must, error: invalid_buffer}
        doc: >-
          The table has the layout's buffers, then the scheme's, and no others.
          One that holds both scales and zero points counts once.
        doc-ref: compliance.md § Level 1 — Reader
      - id: buffers_colocated
        size: 0
        repeat: expr
        repeat-expr: buffers.size
        if: num_buffers > 1
        valid:
          expr: buffers[_index].device == buffers[0].device and buffers[_index].memory_class == buffers[0].memory_class
        -rule: {level: must, error: invalid_buffer}
        doc: All buffers of a tensor have the same device and memory class.
        doc-ref: buffer-protocol.md § Device Colocation
    instances:
      has_quantization:
        value: '0x01'
      has_shard:
        value: '0x02'
      has_extension_type:
        value: '0x04'
      has_statistics:
        value: '0x08'
      has_composite_member:
        value: '0x10'
      all_flags:
        value: has_quantization | has_shard | has_extension_type | has_statistics | has_composite_member
      max_rank:
        value: 64
      dynamic:
        value: 0xffffffffffffffff.as<u8>
      index_type:
        value: element_type::uint64
        doc: The type of the coordinates and pointers of sparse layouts.
      zero_point_type:
        value: element_type::int32
      first_private_tag: *first_private_tag
      last_private_tag: *last_private_tag
      type_is_private:
        value: element_type.to_i >= first_private_tag and element_type.to_i <= last_private_tag
      layout_is_private:
        value: layout_tag.to_i >= first_private_tag and layout_tag.to_i <= last_private_tag
      named_element_type:
        pos: _io.pos - 1
        type: u1
        enum: element_type
        if: not type_is_private
        valid:
          in-enum: true
      named_layout_tag:
        pos: _io.pos - 1
        type: u1
        enum: layout_tag
        if: not layout_is_private
        valid:
          in-enum: true
      is_head:
        value: layout_tag == layout_tag::composite_head
      is_sparse:
        value: >-
          layout_tag == layout_tag::coo or layout_tag == layout_tag::csr
          or layout_tag == layout_tag::csc or layout_tag == layout_tag::csf
      entry_count:
        value: >-
          layout_tag == layout_tag::coo ? layout.as<coo>.nnz
          : layout_tag == layout_tag::csr ? layout.as<csr>.nnz
          : layout_tag == layout_tag::csc ? layout.as<csc>.nnz
          : layout.as<csf>.nnz
        if: is_sparse
      layout_buffer_count:
        value: >-
          layout_is_private ? 1
          : layout_tag == layout_tag::row_major ? layout.as<row_major>.buffer_count
          : layout_tag == layout_tag::column_major ? layout.as<column_major>.buffer_count
          : layout_tag == layout_tag::strided ? layout.as<strided>.buffer_count
          : layout_tag == layout_tag::tiled ? layout.as<tiled>.buffer_count
          : layout_tag == layout_tag::morton ? layout.as<morton>.buffer_count
          : layout_tag == layout_tag::coo ? layout.as<coo>.buffer_count
          : layout_tag == layout_tag::csr ? layout.as<csr>.buffer_count
          : layout_tag == layout_tag::csc ? layout.as<csc>.buffer_count
          : layout_tag == layout_tag::csf ? layout.as<csf>.buffer_count
          : layout_tag == layout_tag::block_paged ? layout.as<block_paged>.buffer_count
          : layout_tag == layout_tag::composite_head ? layout.as<composite_head>.buffer_count
          : layout.as<hilbert>.buffer_count
        doc: Of a private layout we know only that buffer 0 is its own.
      expected_buffer_count:
        value: 'layout_buffer_count + ((flags & has_quantization) != 0 ? quantization.buffer_count : 0)'
      axis_length:
        value: shape[quantization.axis]
        if: (flags & has_quantization) != 0 and quantization.has_axis
      has_partial_block:
        value: axis_length / quantization.block_size * quantization.block_size != axis_length
        if: (flags & has_quantization) != 0 and quantization.has_axis and quantization.has_blocks
        doc: Without `%`, which C++ computes in 32 bits.
      is_affine_storage:
        value: >-
          element_type == element_type::int8 or element_type == element_type::uint8
          or element_type == element_type::int16 or element_type == element_type::uint16
          or element_type == element_type::int32 or element_type == element_type::uint32
          or element_type == element_type::int4 or element_type == element_type::uint4
          or element_type == element_type::int2 or element_type == element_type::uint2
      is_block_storage:
        value: >-
          element_type == element_type::int8 or element_type == element_type::uint8
          or element_type == element_type::int4 or element_type == element_type::uint4
          or element_type == element_type::int2 or element_type == element_type::uint2
      is_mxfp_storage:
        value: >-
          element_type == element_type::float8_e4m3 or element_type == element_type::float8_e5m2
          or element_type == element_type::float4_e2m1 or element_type == element_type::float6_e2m3
          or element_type == element_type::float6_e3m2 or element_type == element_type::int8
          or element_type == element_type::int4
      lowest_code:
        value: >-
          element_type == element_type::int8 ? -0x80
          : element_type == element_type::int4 ? -0x8
          : element_type == element_type::int2 ? -0x2
          : element_type == element_type::int16 ? -0x8000
          : element_type == element_type::int32 ? -0x7fffffff - 1
          : 0
        if: (flags & has_quantization) != 0 and quantization.scheme_tag == scheme_tag::per_tensor_affine
      highest_code:
        value: >-
          element_type == element_type::int8 ? 0x7f
          : element_type == element_type::uint8 ? 0xff
          : element_type == element_type::int4 ? 0x7
          : element_type == element_type::uint4 ? 0xf
          : element_type == element_type::int2 ? 0x1
          : element_type == element_type::uint2 ? 0x3
          : element_type == element_type::int16 ? 0x7fff
          : element_type == element_type::uint16 ? 0xffff
          : 0x7fffffff
        if: (flags & has_quantization) != 0 and quantization.scheme_tag == scheme_tag::per_tensor_affine
        doc: As far as a zero point goes, which is an int32.
    -rules:
      - id: data_buffer_size
        -rule: {level: must, error: invalid_buffer}
        -coded-because: It takes sums and products over all axes, beyond 64 bits. KSY has no fold.
        doc: Buffer 0 reaches every element that the layout stores.
        doc-ref: compliance.md § Level 1 — Reader
      - id: index_buffer_size
        -rule: {level: must, error: invalid_buffer}
        -coded-because: It takes products beyond 64 bits, and for CSF a walk over the levels.
        doc: A buffer of coordinates or pointers has room for all of them.
        doc-ref: compliance.md § Level 1 — Reader
      - id: parameter_buffer_size
        -rule: {level: must, error: invalid_buffer}
        -coded-because: It takes a product over all axes, beyond 64 bits.
        doc: A buffer of scales or zero points has one for every channel or block.
        doc-ref: compliance.md § Level 1 — Reader
      - id: exact_buffer_size
        -rule: {level: strict, error: invalid_buffer}
        -coded-because: It needs the sizes of the three rules above.
        doc: Index, parameter and Hilbert buffers have no spare bytes.
        doc-ref: quantization/per-block-affine.md § Referenced Buffers
      - id: element_count_fits
        -rule: {level: contested, error: invalid_shape}
        -coded-because: It takes a product over all axes, beyond 64 bits.
        doc: The number of elements fits in 64 bits.
        doc-ref: data-model.md § Total Element Count
      - id: unused_bits_zero
        -rule: {level: strict, error: invalid_data}
        doc: The bits after the last stored element, block padding included, are zero to the end of their group.
        doc-ref: element-types.md § Sub-Byte Integer Types
      - id: block_padding_zero
        -rule: {level: strict, error: invalid_data, tolerated: true}
        doc: A writer fills the rest of a partial block with zeros, though readers ignore it.
        doc-ref: quantization/per-block-affine.md § Padding
      - id: e8m0_not_nan
        -rule: {level: must, error: invalid_data}
        doc: No E8M0 element or scale has all bits set.
        doc-ref: quantization/mxfp.md § Referenced Buffer
      - id: e8m0_not_zero
        -rule: {level: must, error: invalid_data}
        doc: No E8M0 element or scale has all bits clear.
        doc-ref: quantization/mxfp.md § Referenced Buffer
      - id: buffers_present
        -rule: {level: must, error: truncated}
        doc: Every buffer has exactly as many bytes as its handle says.
        doc-ref: interchange.md § Scope

  # ---------------------------------------------------------------------------------------------------
  # Files: a header, the tensors, metadata if any, an index and a trailer
  # ---------------------------------------------------------------------------------------------------

  file_header:
    doc: The first bytes of a `.hrry` file.
    seq:
      - id: magic
        contents: HRRYFILE
        -rule: {level: must, error: invalid_magic}
        doc: A file starts with the letters HRRYFILE.
        doc-ref: file-format.md § File Header
      - id: version_major
        -orig-id: container_version_major
        type: u1
        -derive: current_major
      - id: version_minor
        -orig-id: container_version_minor
        type: u1
      - id: reserved
        size: 2
        -derive: 0
      - id: flags
        -orig-id: file_flags
        type: u4
      - id: data_buffer_alignment
        type: u4
        doc: What the offset of every buffer is a multiple of.
      - id: first_descriptor_offset
        type: u8
      - id: tensor_count_hint
        type: u8
        -absent: unknown_count
        doc: A hint that readers do not rely on.
      - id: reserved_tail
        size: 28
        -derive: 0
      - id: major_not_newer
        size: 0
        valid:
          expr: version_major <= current_major
        -rule: {level: must, error: unsupported_version}
        doc: No file has a major version above {current_major}.
        doc-ref: file-format.md § File Header
      - id: major_not_zero
        size: 0
        valid:
          expr: version_major != 0
        -rule: {level: must, error: unsupported_version}
        doc: No file has the major version 0.
        doc-ref: versioning.md § Compatibility Matrix
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: The bytes after the version are zero.
        doc-ref: file-format.md § File Header
      - id: known_flags
        size: 0
        valid:
          expr: (flags & ~(has_metadata | sorted_index | has_checksum)) == 0
        -rule: {level: must, error: reserved_not_zero}
        doc: No file flag is set that has no meaning.
        doc-ref: file-format.md § File Flags
      - id: alignment_allowed
        size: 0
        valid:
          expr: >-
            data_buffer_alignment >= min_alignment and data_buffer_alignment <= max_alignment
            and (data_buffer_alignment & (data_buffer_alignment - 1)) == 0
        -rule: {level: strict, error: invalid_file}
        doc: The buffer alignment is a power of two from {min_alignment} to {max_alignment}.
        doc-ref: file-format.md § File Header
      - id: first_descriptor_placed
        size: 0
        valid:
          expr: first_descriptor_offset >= min_descriptor_offset and first_descriptor_offset % section_alignment == 0
        -rule: {level: strict, error: invalid_file}
        doc: The first descriptor lies after the header, at a multiple of {section_alignment}.
        doc-ref: file-format.md § Descriptor Placement
      - id: reserved_tail_zero
        size: 0
        valid:
          expr: reserved_tail.max == 0 or version_minor > 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: At minor version 0, the last bytes of the header are zero.
        doc-ref: file-format.md § File Header
    instances:
      current_major:
        value: 1
      has_metadata:
        value: '0x01'
      sorted_index:
        value: '0x02'
      has_checksum:
        value: '0x04'
      min_alignment:
        value: 4096
      max_alignment:
        value: 2097152
      min_descriptor_offset:
        value: 64
      section_alignment:
        value: 8
      unknown_count:
        value: 0xffffffffffffffff.as<u8>
    -rules:
      - id: complete
        -rule: {level: must, error: truncated, when: end-of-input}
        doc: A file has a whole header.
        doc-ref: file-format.md § File Header
      - id: metadata_has_flag
        -rule: {level: strict, error: invalid_file, tolerated: true}
        doc: A file with a metadata section has the metadata flag.
        doc-ref: file-format.md § File Flags
      - id: padding_zero
        -rule: {level: strict, error: invalid_file}
        doc: Every byte between the parts of a file is zero.
        doc-ref: file-format.md § Alignment and Padding Summary

  file_trailer:
    doc: The last bytes of a file. They say where its index and metadata are.
    seq:
      - id: index_offset
        type: u8
      - id: index_length
        type: u8
      - id: metadata_offset
        -orig-id: kv_offset
        type: u8
        doc: Zero if there is no metadata.
      - id: metadata_length
        -orig-id: kv_length
        type: u4
      - id: index_crc32c
        type: u4
        doc: The CRC-32C of the index.
      - id: reserved
        size: 4
        -derive: 0
      - id: magic
        contents: HRRY
        -rule: {level: must, error: invalid_magic}
        doc: A file ends with the letters HRRY, unless it was cut short.
        doc-ref: file-format.md § Trailer
      - id: reserved_zero
        size: 0
        valid:
          expr: reserved.max == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: The bytes after the checksum are zero.
        doc-ref: file-format.md § Trailer
      - id: metadata_located
        size: 0
        valid:
          expr: (metadata_offset == 0) == (metadata_length == 0)
        -rule: {level: strict, error: invalid_file}
        doc: The metadata section has both an offset and a length, or neither.
        doc-ref: file-format.md § Trailer
    -rules:
      - id: complete
        -rule: {level: must, error: truncated, when: end-of-input}
        doc: A file has a whole trailer after its header.
        doc-ref: file-format.md § Trailer
      - id: sections_in_order
        -rule: {level: strict, error: invalid_file}
        doc: Header, tensors, metadata and index follow each other and do not overlap.
        doc-ref: file-format.md § File Layout
      - id: no_spare_bytes
        -rule: {level: contested, error: invalid_file}
        doc: At minor version 0, the index and the metadata end with their last entries.
        doc-ref: file-format.md § Trailer
      - id: checksum_matches
        -rule: {level: must, error: checksum_mismatch}
        doc: With the checksum flag, the trailer holds the CRC-32C of the index.
        doc-ref: file-format.md § Trailer

  tensor_location:
    doc: Where one tensor lies in a file. Offsets count from the start of the file.
    seq:
      - id: descriptor_offset
        type: u8
      - id: descriptor_length
        type: u4
      - id: data_offset
        type: u8
        doc: Where the first buffer starts.
      - id: data_length
        type: u8
        doc: All buffers and the padding between them.
      - id: flags
        type: u4
        -derive: 0
      - id: no_flags
        size: 0
        valid:
          expr: flags == 0
        -rule: {level: strict, error: reserved_not_zero}
        doc: An index entry has no flags.
        doc-ref: file-format.md § Index Encoding
    -rules:
      - id: inside_file
        -rule: {level: must, error: invalid_index}
        doc: A tensor's descriptor and buffers end before the trailer.
        doc-ref: file-format.md § Index Encoding
      - id: descriptor_length_matches
        -rule: {level: must, error: invalid_index}
        doc: The index and the descriptor agree on the descriptor's length.
        doc-ref: file-format.md § Index Encoding
      - id: data_length_matches
        -rule: {level: strict, error: invalid_index}
        doc: The data length runs from the first buffer to the end of the last.
        doc-ref: file-format.md § Index Encoding
      - id: aligned
        -rule: {level: strict, error: invalid_index}
        doc: Descriptors and buffers start on their boundaries.
        doc-ref: file-format.md § Alignment and Padding Summary
      - id: head_not_padded
        -rule: {level: strict, error: invalid_index, tolerated: true}
        doc: The first member of a composite follows its head without a page of padding.
        doc-ref: file-format.md § Composite Tensors

  index_entry:
    doc: The name and place of one tensor.
    seq:
      - id: len_name
        type: u2
        -derive: name._sizeof
      - id: name
        size: len_name
        type: str
        encoding: UTF-8
      - id: name_not_empty
        size: 0
        valid:
          expr: len_name > 0
        -rule: {level: strict, error: invalid_index}
        doc: A tensor's name is not empty.
        doc-ref: file-format.md § Index Encoding
      - id: location
        type: tensor_location

  file_index:
    doc: Lists every tensor of a file, composite heads and members included.
    seq:
      - id: num_entries
        type: u8
        -derive: entries.size
      - id: entries
        type: index_entry
        repeat: expr
        repeat-expr: num_entries
    -rules:
      - id: complete
        -rule: {level: must, error: truncated, when: end-of-input}
        doc: The index holds as many whole entries as it counts.
        doc-ref: file-format.md § Index Encoding
      - id: names_are_text
        -rule: {level: strict, error: invalid_index, when: bad-text}
        doc: Tensor names are UTF-8.
        doc-ref: file-format.md § Index Encoding
      - id: names_unique
        -rule: {level: strict, error: invalid_index}
        doc: No two tensors have the same name.
        doc-ref: file-format.md § Index Encoding
      - id: sorted_as_marked
        -rule: {level: strict, error: invalid_index}
        doc: With the sorted flag, names come in the order of their bytes.
        doc-ref: file-format.md § Index Encoding

  text_value:
    doc: A string.
    seq:
      - id: len_value
        type: u4
        -derive: value._sizeof
      - id: value
        size: len_value
        type: str
        encoding: UTF-8

  int64_value:
    doc: A signed integer.
    seq:
      - id: value
        type: s8

  uint64_value:
    doc: An unsigned integer.
    seq:
      - id: value
        type: u8

  float64_value:
    doc: A float.
    seq:
      - id: value
        type: f8

  bool_value:
    doc: True or false.
    seq:
      - id: value
        type: u1
      - id: boolean
        size: 0
        valid:
          expr: value <= 1
        -rule: {level: must, error: invalid_metadata}
        doc: A boolean is 0 or 1.
        doc-ref: file-format.md § KV Value Types

  bytes_value:
    doc: Opaque bytes.
    seq:
      - id: len_value
        type: u4
        -derive: value._sizeof
      - id: value
        size: len_value

  array_value:
    doc: Values of one type, without a tag of their own.
    seq:
      - id: element_tag
        type: u1
        enum: value_tag
        valid:
          in-enum: true
        -rule:
          id: element_tag_known
          level: must
          error: invalid_metadata
          doc: The elements of an array have a type that exists.
          doc-ref: file-format.md § KV Value Types
      - id: num_elements
        type: u4
        -derive: elements.size
      - id: not_nested
        size: 0
        valid:
          expr: element_tag != value_tag::array
        -rule: {level: strict, error: invalid_metadata}
        doc: An array does not hold arrays.
        doc-ref: file-format.md § KV Value Types
      - id: elements
        type:
          switch-on: element_tag
          cases:
            value_tag::text: text_value
            value_tag::int64: int64_value
            value_tag::uint64: uint64_value
            value_tag::float64: float64_value
            value_tag::bool: bool_value
            value_tag::bytes: bytes_value
        repeat: expr
        repeat-expr: num_elements

  metadata_entry:
    doc: One key and its value.
    seq:
      - id: len_key
        type: u2
        -derive: key._sizeof
      - id: key
        size: len_key
        type: str
        encoding: UTF-8
      - id: key_not_empty
        size: 0
        valid:
          expr: len_key > 0
        -rule: {level: strict, error: invalid_metadata}
        doc: A key is not empty.
        doc-ref: file-format.md § KV Section Encoding
      - id: value_tag
        type: u1
        enum: value_tag
        valid:
          in-enum: true
        -derive: value.value_tag
        -rule:
          id: value_tag_known
          level: must
          error: invalid_metadata
          doc: The value has a type that exists, as no other can be skipped.
          doc-ref: file-format.md § KV Value Types
      - id: value
        type:
          switch-on: value_tag
          cases:
            value_tag::text: text_value
            value_tag::int64: int64_value
            value_tag::uint64: uint64_value
            value_tag::float64: float64_value
            value_tag::bool: bool_value
            value_tag::bytes: bytes_value
            value_tag::array: array_value

  file_metadata:
    doc: Keys and values about the file as a whole.
    seq:
      - id: num_entries
        type: u4
        -derive: entries.size
      - id: entries
        type: metadata_entry
        repeat: expr
        repeat-expr: num_entries
    -rules:
      - id: complete
        -rule: {level: must, error: truncated, when: end-of-input}
        doc: The metadata section holds as many whole entries as it counts.
        doc-ref: file-format.md § KV Section Encoding
      - id: text_is_utf8
        -rule: {level: strict, error: invalid_metadata, when: bad-text}
        doc: Keys and strings are UTF-8.
        doc-ref: file-format.md § KV Section Encoding
      - id: keys_unique
        -rule: {level: must, error: invalid_metadata}
        doc: No key appears twice.
        doc-ref: file-format.md § KV Section Encoding

  # ---------------------------------------------------------------------------------------------------
  # Whole files and streams
  # ---------------------------------------------------------------------------------------------------

  file:
    doc: A `.hrry` file, read by its index. The members of a composite are listed like other tensors.
    seq:
      - id: header
        type: file_header
      - id: frame
        type: file_frame(header, trailer, ofs_trailer)
      - id: tensors
        type: file_tensor(_index)
        repeat: expr
        repeat-expr: index.entries.size
    instances:
      ofs_trailer:
        value: (_io.size - sizeof<file_trailer>).as<u8>
      trailer:
        pos: ofs_trailer
        type: file_trailer
      index:
        pos: trailer.index_offset
        size: trailer.index_length
        type: file_index
      metadata:
        pos: trailer.metadata_offset
        size: trailer.metadata_length
        type: file_metadata
        if: trailer.metadata_length > 0

  file_frame:
    doc: The rules between the header, the trailer and the size of a file. It has no bytes of its own.
    params:
      - id: header
        type: file_header
      - id: trailer
        type: file_trailer
      - id: ofs_trailer
        type: u8
    seq:
      - id: sections_inside_file
        size: 0
        valid:
          expr: >-
            trailer.index_length <= ofs_trailer and trailer.index_offset <= ofs_trailer - trailer.index_length
            and trailer.metadata_length <= ofs_trailer
            and trailer.metadata_offset <= ofs_trailer - trailer.metadata_length
        -rule: {of: file_trailer, level: must, error: invalid_file}
        doc: The index and the metadata end before the trailer.
        doc-ref: file-format.md § Trailer
      - id: sections_aligned
        size: 0
        valid:
          expr: (trailer.index_offset | trailer.metadata_offset) % header.section_alignment == 0
        -rule: {of: file_trailer, level: strict, error: invalid_file}
        doc: The index and the metadata start on the boundary that descriptors use.
        doc-ref: file-format.md § Alignment and Padding Summary
      - id: flag_has_metadata
        size: 0
        valid:
          expr: trailer.metadata_length != 0 or (header.flags & header.has_metadata) == 0
        -rule: {of: file_header, level: strict, error: invalid_file}
        doc: A file with the metadata flag has a metadata section.
        doc-ref: file-format.md § File Flags
      - id: checksum_has_flag
        size: 0
        valid:
          expr: trailer.index_crc32c == 0 or (header.flags & header.has_checksum) != 0
        -rule: {of: file_trailer, level: must, error: invalid_file}
        doc: Without the checksum flag, the checksum field is zero.
        doc-ref: file-format.md § Trailer

  file_tensor:
    doc: One tensor of a file. Its descriptor is read at once, and the bytes of a buffer only when they are asked for.
    params:
      - id: row
        type: u4
    seq:
      - id: buffers
        type: file_buffer(_index)
        repeat: expr
        repeat-expr: descriptor.body.buffers.size
    instances:
      name:
        value: _parent.index.entries[row].name
      ofs_data:
        value: _parent.index.entries[row].location.data_offset
      descriptor:
        pos: _parent.index.entries[row].location.descriptor_offset
        size: _parent.index.entries[row].location.descriptor_length
        type: tensor_descriptor

  file_buffer:
    doc: One buffer of a tensor. Each after the first starts at the next multiple of the file's alignment.
    params:
      - id: position
        type: u1
    seq:
      - id: before_trailer
        size: 0
        valid:
          expr: len_data <= _parent._parent.ofs_trailer and ofs_data <= _parent._parent.ofs_trailer - len_data
    instances:
      alignment:
        value: _parent._parent.header.data_buffer_alignment
      len_data:
        value: _parent.descriptor.body.buffers[position].byte_size
      ofs_data:
        value: >-
          (position == 0 ? _parent.ofs_data
          : (_parent.buffers[position - 1].end + alignment - 1) / alignment * alignment).as<u8>
      end:
        value: (ofs_data + len_data).as<u8>
      data:
        pos: ofs_data
        size: len_data

  stream:
    doc: Tensors, one after the other, with nothing between them. The members of a composite follow its head.
    seq:
      - id: tensors
        type: stream_tensor
        repeat: eos

  stream_tensor:
    doc: A descriptor, and then its buffers in the order of its table.
    seq:
      - id: descriptor
        type: tensor_descriptor
      - id: buffers
        size: descriptor.body.buffers[_index].byte_size
        repeat: expr
        repeat-expr: descriptor.body.buffers.size
