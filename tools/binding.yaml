# How the grammar appears in Python and in the adapter protocol. Nothing here changes which bytes are valid.
# docs/grammar.md explains the keys.

# The first type of each generated module. The grammar's later types follow it there.
modules:
  quantization_descriptor: quantization
  row_major: layouts
  buffer_handle: tensor
  file_header: container

types:
  quantization_descriptor:
    entry: true
    body: body
    unions: {body: Scheme}
    accepted: {valid_storage_types: {rule: tensor.storage_type_suits_scheme, test: is_valid_storage_type}}
  per_tensor_affine:
    constructors: {symmetric: [scale], asymmetric: [scale, zero_point]}
    defaults: {zero_point: 0}
    properties: [is_symmetric]
  per_channel_affine:
    constructors:
      symmetric: [axis, scale_buffer_index]
      asymmetric: [axis, scale_buffer_index, zero_point_buffer_index]
    defaults: &affine_defaults {zero_point_buffer_index: null, scale_type: 'element_type::float32'}
    properties: [is_symmetric]
  per_block_affine:
    constructors:
      symmetric: [axis, block_size, scale_buffer_index, scale_type]
      asymmetric: [axis, block_size, scale_buffer_index, zero_point_buffer_index, scale_type]
    defaults: *affine_defaults
    properties: [is_symmetric]
  tiled: {defaults: {outer_layout: 'layout_tag::row_major', inner_layout: 'layout_tag::row_major'}}
  coo: {booleans: [is_sorted], defaults: {is_sorted: false}}
  csf: {properties: [buffer_count]}
  block_paged:
    at-once: true
    defaults: {kv_role: 'kv_role::generic', layer_index: null, index_type: 'page_index_type::uint32'}
  composite_head: {at-once: true}
  private_layout: {kept: [layout_tag], defaults: {extension_data: ''}}
  buffer_handle:
    at-once: true
    open: [device, memory_class]
    defaults:
      alignment: min_alignment
      device: device::cpu
      sync_mode: sync_mode::producer_synced
      memory_class: memory_class::standard
  statistics:
    defaults: {
      nnz: 0, sparsity_ratio: 0.0, value_min: 0.0, value_max: 0.0, value_abs_max: 0.0, value_mean: 0.0,
      value_stddev: 0.0, nm_n: 0, nm_m: 0, has_nan: 0, has_inf: 0}
  extension_type:
    booleans: [is_float, is_signed, has_nan, has_inf]
    defaults: {
      packing_factor: 1, is_float: false, is_signed: false, sign_bits: 0, exponent_bits: 0, mantissa_bits: 0,
      exponent_bias: 0, has_nan: false, has_inf: false}
  composite_member: {at-once: true}
  tensor_descriptor: {entry: true, extended: true, body: body}
  tensor:
    at-once: true
    open: [element_type]
    kept: [version_minor]
    rests: {quantization: quantization_padding}
    unions: {layout: Layout}
    unreported: [later_fields]
    defaults: {version_minor: 0, byte_offset: 0, layout: row_major, later_fields: ''}
  file_header:
    entry: true
    defaults:
      version_minor: 0
      data_buffer_alignment: min_alignment
      first_descriptor_offset: min_descriptor_offset
      tensor_count_hint: null
  file_trailer: {entry: true}
  file_index: {entry: true, columns: true}
  bool_value: {booleans: [value]}
  array_value: {at-once: true}
  metadata_entry: {unions: {value: MetadataValue}}
  file_metadata: {entry: true}
  file_frame: {rules-only: true}

# For rules across fields: the field to blame, and what was found. Both are f-strings over the reader's variables.
messages:
  tiled.inner_tiles_divide:
    - "layout{'.inner_tiles' * depth}.tile_shape[{index}]"
    - a tile of {inner_tiles.tile_shape[index]} in a tile of {tile_shape[index]}
  csf.mode_order_is_permutation: [layout.mode_order, 'the order {list(mode_order)}']
  morton.bits_cover_shape:
    - layout.morton_bits[{index}]
    - '{layout.morton_bits[index]} bits for an axis of {shape[index]}'
  hilbert.shape_is_cube: ['shape[{index}]', 'an axis of {shape[index]} at order {layout.hilbert_order}']
  shard.shapes_static:
    - "{'shape' if shape[index] == DYNAMIC else 'shard.parent_shape'}[{index}]"
    - a dynamic axis {index}
  shard.inside_parent:
    - shard.shard_offset[{index}]
    - '{shape[index]} elements from {shard.shard_offset[index]} on, in a parent of {shard.parent_shape[index]}'
  statistics.nnz_matches_layout: [statistics.nnz, 'a count of {statistics.nnz} for {layout.nnz} entries']
  tensor.storage_type_suits_scheme:
    - element_type
    - >-
      {names_in(ElementType, [element_type])} for {type(quantization).__name__},
      which takes {names_in(ElementType, quantization.valid_storage_types)}
  per_tensor_affine.zero_point_in_range:
    - quantization.zero_point
    - the zero point {quantization.zero_point}, outside {lowest_code} to {highest_code}
  tensor.axis_exists: [quantization.axis, 'axis {quantization.axis} at rank {rank}']
  tensor.axis_static: ['shape[{quantization.axis}]', 'a dynamic axis {quantization.axis}']
  block_paged.scheme_composes: [quantization.scheme_tag, '{type(quantization).__name__}']
  block_paged.channels_not_tokens: [quantization.axis, channels along axis 0]
  block_paged.blocks_are_pages:
    - "quantization.{'axis' if quantization.axis else 'block_size'}"
    - blocks of {quantization.block_size} along axis {quantization.axis}, and pages of {layout.page_size}
  mxfp.whole_blocks: &blocks
    - quantization.block_size
    - blocks of {quantization.block_size} along an axis of {axis_length}
  tensor.block_fits_axis: *blocks
  tensor.sparse_blocks_whole: *blocks
  tensor.parameter_buffer_exists:
    - "quantization.{'scale' if quantization.scale_buffer_index >= num_buffers else 'zero_point'}_buffer_index"
    - '{quantization} with {num_buffers} buffers'
  tensor.parameter_buffer_separate:
    - "quantization.{'scale' if quantization.scale_buffer_index < layout_buffer_count else 'zero_point'}_buffer_index"
    - '{quantization}, where the layout uses {layout_buffer_count} buffers'
  tensor.buffer_count: [num_buffers, '{num_buffers} buffers in place of {expected_buffer_count}']
  tensor.buffers_colocated:
    - "buffers[{index}].{'device' if buffers[index].device != buffers[0].device else 'memory_class'}"
    - another {'device' if buffers[index].device != buffers[0].device else 'memory_class'} at buffer {index}
  file_trailer.sections_inside_file: &sections
    - ''
    - >-
      {trailer.index_length} bytes of index at {trailer.index_offset} and {trailer.metadata_length} of metadata
      at {trailer.metadata_offset}, with the trailer at {ofs_trailer}
  file_trailer.sections_aligned: *sections
  file_header.flag_has_metadata: ['', the flag without the section]
  file_trailer.checksum_has_flag: ['', 'the checksum {trailer.index_crc32c:#010x}']
