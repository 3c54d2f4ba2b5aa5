# Mutants that accept the same inputs as the reference, with the same answers, by reason.
# An entry that is caught, or that names no mutant, fails the run.

? >-
  The one value that it lets in is no power of two, or is off its boundary, and so is still refused.
:
  - bound-moved/buffer_handle.alignment_minimum/alignment >= 64 - 1
  - bound-moved/file_header.alignment_allowed/data_buffer_alignment <= 2097152 + 1
  - bound-moved/file_header.alignment_allowed/data_buffer_alignment >= 4096 - 1
  - bound-moved/file_header.first_descriptor_placed/first_descriptor_offset >= 64 - 1
  - bound-moved/mxfp.block_size_maximum/block_size <= 2048 + 1
  - bound-moved/mxfp.block_size_minimum/block_size >= 16 - 1
  - bound-moved/nf4.block_size_minimum/block_size >= 8 - 1

? >-
  The clause keeps a shift within 64 bits. Python's integers have no such limit, so the answer is the same, only slower.
:
  - clause-dropped/hilbert.shape_is_cube/layout.hilbert_order < 64
  - clause-dropped/morton.bits_cover_shape/layout.morton_bits[index] >= 64

? >-
  Readers do not rely on the count hint.
:
  - field-narrowed/file_header.tensor_count_hint
  - field-rounded/file_header.tensor_count_hint
  - field-sign/file_header.tensor_count_hint
  - field-swapped/file_header.tensor_count_hint

? >-
  A file that ends inside its header has no trailer either.
:
  - framing/reads-past-the-end/fileheader

? >-
  The field has to be 0, which reads the same in every byte order.
:
  - field-swapped/block_paged.paged_axis
  - field-swapped/mxfp.flags
  - field-swapped/nf4.flags
  - field-swapped/per_tensor_affine.flags
  - field-swapped/tensor_location.flags

? >-
  Another rule, or another clause of the same one, gives the same verdict on the values that it treats otherwise.
:
  - bound-moved/buffer_handle.memory_class_known/memory_class <= 0xfe + 1
  - bound-moved/buffer_handle.memory_class_known/memory_class >= 0xf0 - 1
  - bound-moved/buffer_handle.memory_class_suits_device/device <= 0xfe + 1
  - bound-moved/buffer_handle.memory_class_suits_device/device <= 0xfe + 1 (occurrence 2)
  - bound-moved/buffer_handle.memory_class_suits_device/device >= 0xf0 - 1
  - bound-moved/buffer_handle.memory_class_suits_device/device >= 0xf0 - 1 (occurrence 2)
  - bound-moved/buffer_handle.memory_class_suits_device/memory_class <= 0xfe + 1
  - bound-moved/buffer_handle.memory_class_suits_device/memory_class >= 0xf0 - 1
  - bound-moved/extension_type.width_packs/bit_width >= 8 + 1
  - bound-moved/extension_type.width_whole_bytes/bit_width < 8 + 1
  - bound-moved/extension_type.width_whole_bytes/bit_width < 8 - 1
  - bound-moved/file_trailer.sections_inside_file/trailer.index_length <= ofs_trailer + 1
  - bound-moved/file_trailer.sections_inside_file/trailer.index_length <= ofs_trailer - 1
  - bound-moved/file_trailer.sections_inside_file/trailer.metadata_length <= ofs_trailer + 1
  - bound-moved/file_trailer.sections_inside_file/trailer.metadata_length <= ofs_trailer - 1
  - bound-moved/file_trailer.sections_inside_file/trailer.metadata_offset <= ofs_trailer - trailer.metadata_length + 1
  - bound-moved/file_trailer.sections_inside_file/trailer.metadata_offset <= ofs_trailer - trailer.metadata_length - 1
  - bound-moved/mxfp.whole_blocks/shape[quantization.axis] > 0 + 1
  - bound-moved/shard.inside_parent/shard.shard_offset[index] <= shard.parent_shape[index] + 1
  - bound-moved/shard.shapes_static/shape[index] != 0xffffffffffffffff + 1
  - bound-moved/tensor.indexed_has_no_offset/layout_tag > 0x0a + 1
  - bound-moved/tensor.named_type_not_described/element_type <= 0xfe + 1
  - bound-moved/tensor.named_type_not_described/element_type >= 0xf0 - 1
  - bound-moved/tensor.private_type_described/element_type <= 0xfe + 1
  - bound-moved/tensor.private_type_described/element_type >= 0xf0 - 1
  - case-forgotten/tensor.axis_static/has_axis/mxfp
  - case-forgotten/tensor.block_fits_axis/has_blocks/mxfp
  - case-forgotten/tensor.sparse_blocks_whole/has_blocks/mxfp
  - clause-dropped/buffer_handle.memory_class_known/memory_class <= 0xfe
  - clause-dropped/buffer_handle.memory_class_known/memory_class >= 0xf0
  - clause-dropped/buffer_handle.memory_class_suits_device/device <= 0xfe
  - clause-dropped/buffer_handle.memory_class_suits_device/device <= 0xfe (occurrence 2)
  - clause-dropped/buffer_handle.memory_class_suits_device/memory_class <= 0xfe
  - clause-dropped/file_trailer.sections_inside_file/trailer.index_length <= ofs_trailer
  - clause-dropped/file_trailer.sections_inside_file/trailer.metadata_length <= ofs_trailer
  - clause-dropped/file_trailer.sections_inside_file/trailer.metadata_offset <= ofs_trailer - trailer.metadata_length
  - clause-dropped/shard.inside_parent/shard.shard_offset[index] <= shard.parent_shape[index]
  - clause-dropped/shard.shapes_static/shape[index] != 0xffffffffffffffff
  - clause-dropped/tensor.named_type_not_described/element_type <= 0xfe
  - clause-dropped/tensor.private_type_described/element_type <= 0xfe
  - item-skipped/csf.mode_order_is_permutation/first
  - item-skipped/csf.mode_order_is_permutation/last
  - item-skipped/tensor.buffers_colocated/first
  - one-sided/buffer_handle.memory_class_suits_device/memory_class <= 0x03
  - rule-dropped/buffer_handle.memory_class_known
  - table-changed/array_value.element_tag_known/value_tag/array
  - table-changed/buffer_handle.memory_class_known/memory_class/0x04
  - table-changed/tensor.layout_known/layout_tag/0x3f
  - table-changed/tensor.layout_known/layout_tag/0x41

? >-
  No valid input has the top bit of this field set, and the negative number is refused just as the large one is.
:
  - field-sign/array_value.element_tag
  - field-sign/block_paged.index_type
  - field-sign/block_paged.kv_role
  - field-sign/block_paged.paged_axis
  - field-sign/buffer_handle.reserved
  - field-sign/buffer_handle.sync_mode
  - field-sign/composite_head.combine_op
  - field-sign/composite_head.composition_rule
  - field-sign/composite_member.member_role
  - field-sign/extension_type.packing_factor
  - field-sign/file_header.data_buffer_alignment
  - field-sign/file_header.flags
  - field-sign/hilbert.hilbert_rank
  - field-sign/metadata_entry.value_tag
  - field-sign/mxfp.block_size
  - field-sign/mxfp.flags
  - field-sign/nf4.flags
  - field-sign/per_block_affine.flags
  - field-sign/per_block_affine.scale_type
  - field-sign/per_channel_affine.flags
  - field-sign/per_channel_affine.scale_type
  - field-sign/per_tensor_affine.flags
  - field-sign/quantization_descriptor.flags
  - field-sign/statistics.computed_mask
  - field-sign/tensor_descriptor.flags
  - field-sign/tensor_descriptor.layout_tag
  - field-sign/tensor_location.flags
  - field-sign/tiled.inner_layout
  - field-sign/tiled.outer_layout

? >-
  It takes another path, or does more work, and comes to the same result.
:
  - code-arithmetic/composite_rules._check_disjoint/np.arange(len(members)) - 1
  - code-arithmetic/curves._morton/length + len(part)
  - code-arithmetic/curves.hilbert_address/order + 1 (occurrence 2)
  - code-bound-moved/composite_rules._check_disjoint/len(members) + 1 < 2
  - code-bound-moved/composite_rules._check_disjoint/reach >= np.arange(len(members)) + 1
  - code-bound-moved/file_index.Index.__init__/locations['descriptor_offset'][1:] <= locations['descriptor_offset'][:-1]
  - code-bound-moved/geometry._span/stride <= 0
  - code-bound-moved/sparse._coo_positions/int(coordinates.max()) + 1 >= min(shape)
  - code-bound-moved/storage.check_unused_bits/bits <= 8
  - code-bound-moved/storage.stored_elements/bits > 8
  - code-bound-moved/storage.to_buffer/bits <= 8
  - code-bound-moved/strided._needed/min(count, length) >= 1
  - code-one-dropped/composite_rules._check_disjoint/np.arange(len(members)) + 1
  - code-one-dropped/curves.hilbert_address/order - 1 (occurrence 2)

? >-
  Whatever comes before or after it in the same code settles the cases that it treats otherwise.
:
  - code-arithmetic/file_reader.Rows.tensor/depth - 1
  - code-bound-moved/file_reader.File._names/row + 1 >= following
  - code-one-dropped/file_reader.Rows.tensor/depth + 1
  - code-one-sided/buffer_rules._check_layout_sizes/stop < buffers[0].byte_size
  - code-one-sided/composite_rules.check_members/covered < math.prod(head.static_shape)
  - code-one-sided/composite_rules.check_members/members[0].shape < head.shape
  - code-one-sided/file_index.Index.place_faults/starts[:1] > header.first_descriptor_offset

? >-
  The next step cannot be taken on the input that it lets in, and so refuses it.
:
  - code-bound-moved/file_reader.Rows.tensor/following <= len(names)

? >-
  No value that gets this far lies on the side or at the bound that it treats otherwise.
:
  - case-forgotten/block_paged.blocks_are_pages/has_blocks/mxfp
  - case-forgotten/block_paged.blocks_are_pages/has_blocks/nf4
  - code-bound-moved/file_index.Index.__init__/locations['descriptor_offset'][1:] + 1 < locations['descriptor_offset'][:-1]
  - code-bound-moved/file_structure.Structure._check_sections/self.tensors_end + 1 < self.header.first_descriptor_offset
  - code-bound-moved/storage.check_unused_bits/bits + 1 < 8
  - code-bound-moved/storage.stored_elements/bits + 1 >= 8
  - code-bound-moved/storage.to_buffer/bits + 1 < 8
  - code-one-sided/file_index.Index.name_faults/self.listed_names > sorted(self.listed_names)
  - code-one-sided/sparse._coo_positions/ordered[1:] <= ordered[:-1]
  - code-one-sided/sparse._tree/axis[1:] > axis[:-1]
  - code-one-sided/sparse.positions/steps[axis] <= 1
  - code-one-sided/strided.View.write/elements.shape >= self.padded_shape
  - one-sided/array_value.not_nested/element_tag < 0x07
  - one-sided/block_paged.index_type_reaches_pool/index_type >= 0x01
  - one-sided/block_paged.scheme_composes/quantization.scheme_tag <= 0x02
  - one-sided/block_paged.scheme_composes/quantization.scheme_tag <= 0x03
  - one-sided/composite_head.combine_op_suits_rule/combine_op <= 0x01
  - one-sided/composite_head.combine_op_suits_rule/combine_op <= 0x02
  - one-sided/composite_head.count_definite/member_count < 0xffffffff
  - one-sided/composite_head.scalar_is_group/composition_rule >= 0x03
  - one-sided/csf.mode_order_is_permutation/index // rank <= index % rank
  - one-sided/csf.mode_order_is_permutation/index // rank >= index % rank
  - one-sided/hilbert.shape_is_cube/shape[index] >= 0xffffffffffffffff
  - one-sided/morton.bits_cover_shape/shape[index] >= 0xffffffffffffffff
  - one-sided/mxfp.has_scale_buffer/scale_buffer_index < 0xffffffff
  - one-sided/mxfp.whole_blocks/shape[quantization.axis] // quantization.block_size * quantization.block_size < shape[quantization.axis]
  - one-sided/nf4.has_scale_buffer/scale_buffer_index < 0xffffffff
  - one-sided/per_block_affine.asymmetric_has_zero_points/zero_point_buffer_index >= 0xffffffff
  - one-sided/per_block_affine.has_scale_buffer/scale_buffer_index < 0xffffffff
  - one-sided/per_block_affine.symmetric_has_no_zero_points/zero_point_buffer_index >= 0xffffffff
  - one-sided/per_channel_affine.asymmetric_has_zero_points/zero_point_buffer_index >= 0xffffffff
  - one-sided/per_channel_affine.has_scale_buffer/scale_buffer_index < 0xffffffff
  - one-sided/per_channel_affine.symmetric_has_no_zero_points/zero_point_buffer_index >= 0xffffffff
  - one-sided/per_tensor_affine.scale_finite/scale - scale <= 0.0
  - one-sided/per_tensor_affine.scale_finite/scale - scale >= 0.0
  - one-sided/quantization_descriptor.tag_not_invalid/scheme_tag < 0xff
  - one-sided/shard.shapes_static/shape[index] < 0xffffffffffffffff
  - one-sided/shard.shapes_static/shard.parent_shape[index] < 0xffffffffffffffff
  - one-sided/tensor.axis_static/shape[quantization.axis] < 0xffffffffffffffff
  - one-sided/tensor.parameter_buffer_exists/quantization.scheme_tag <= 0x03
  - one-sided/tensor.parameter_buffer_separate/quantization.scheme_tag <= 0x03
  - one-sided/tensor.scalar_is_row_major/layout_tag <= 0x01
  - one-sided/tensor.sparse_blocks_whole/shape[quantization.axis] // quantization.block_size * quantization.block_size < shape[quantization.axis]
  - one-sided/tiled.depth_limit/inner_layout < 0x04
  - one-sided/tiled.inner_tiles_divide/tile_shape[index] // inner_tiles.tile_shape[index] * inner_tiles.tile_shape[index] >= tile_shape[index]
  - table-changed/block_paged.channels_not_tokens/has_blocks/mxfp
  - table-changed/block_paged.channels_not_tokens/has_blocks/nf4
  - table-changed/block_paged.channels_not_tokens/has_blocks/per_tensor_affine
  - table-changed/quantization_descriptor.tag_assigned/scheme_tag/0x00
  - table-changed/tensor.sparse_blocks_whole/sparse/composite_head
  - table-changed/tensor.sparse_blocks_whole/sparse/hilbert
