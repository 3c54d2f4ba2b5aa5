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
  - bound-moved/array_value.element_tag_known/element_tag <= 0x07 - 1
  - bound-moved/buffer_handle.memory_class_known/memory_class <= 0x03 + 1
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
  - bound-moved/tensor.indexed_has_no_offset/layout_tag > 0x0a + 1
  - bound-moved/tensor.named_type_not_described/element_type <= 0xfe + 1
  - bound-moved/tensor.named_type_not_described/element_type >= 0xf0 - 1
  - bound-moved/tensor.private_type_described/element_type <= 0xfe + 1
  - bound-moved/tensor.private_type_described/element_type >= 0xf0 - 1
  - clause-dropped/buffer_handle.memory_class_known/memory_class <= 0xfe
  - clause-dropped/buffer_handle.memory_class_known/memory_class >= 0xf0
  - clause-dropped/buffer_handle.memory_class_suits_device/device <= 0xfe
  - clause-dropped/buffer_handle.memory_class_suits_device/device <= 0xfe (occurrence 2)
  - clause-dropped/buffer_handle.memory_class_suits_device/memory_class <= 0xfe
  - clause-dropped/tensor.named_type_not_described/element_type <= 0xfe
  - clause-dropped/tensor.private_type_described/element_type <= 0xfe
  - one-sided/buffer_handle.memory_class_suits_device/memory_class <= 0x03
  - rule-dropped/buffer_handle.memory_class_known

? >-
  No valid input has the top bit of this field set, and the negative number is refused just as the large one is.
:
  - field-sign/array_value.element_tag
  - field-sign/block_paged.paged_axis
  - field-sign/buffer_handle.reserved
  - field-sign/composite_head.composition_rule
  - field-sign/csf.mode_order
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
  - code-bound-moved/buffer_rules.check_buffers/len(buffers) >= 1
  - code-bound-moved/composite_rules._check_disjoint/len(members) + 1 < 2
  - code-bound-moved/composite_rules._check_disjoint/reach >= np.arange(len(members)) + 1
  - code-bound-moved/file_index.Index.__init__/locations['descriptor_offset'][1:] <= locations['descriptor_offset'][:-1]
  - code-bound-moved/geometry._span/stride <= 0
  - code-bound-moved/sparse._coo_positions/int(coordinates.max()) + 1 >= min(shape)
  - code-bound-moved/storage.check_unused_bits/bits <= 8
  - code-bound-moved/storage.stored_elements/bits > 8
  - code-bound-moved/strided._needed/min(count, length) >= 1
  - code-one-dropped/composite_rules._check_disjoint/np.arange(len(members)) + 1
  - code-one-dropped/curves.hilbert_address/order - 1 (occurrence 2)

? >-
  Whatever comes before or after it in the same code settles the cases that it treats otherwise.
:
  - code-arithmetic/file_reader.Rows.tensor/depth - 1
  - code-arithmetic/quantization_rules._check_blocks/length // size (occurrence 2)
  - code-bound-moved/buffer_rules._check_parameter_indices/index <= layout_count
  - code-bound-moved/buffer_rules._check_parameter_indices/layout_count < index < buffer_count
  - code-bound-moved/file_reader.File._names/row + 1 >= following
  - code-bound-moved/quantization_rules._check_blocks/0 < length <= size
  - code-one-dropped/file_reader.Rows.tensor/depth + 1
  - code-one-sided/buffer_rules._check_layout_sizes/stop < buffers[0].byte_size
  - code-one-sided/composite_rules.check_members/covered < math.prod(head.static_shape)
  - code-one-sided/composite_rules.check_members/members[0].shape < head.shape
  - code-one-sided/file_index.Index.place_faults/starts[:1] > header.first_descriptor_offset
  - code-one-sided/shape_rules._check_hilbert/length.bit_count() > 1

? >-
  The next step cannot be taken on the input that it lets in, and so refuses it.
:
  - code-bound-moved/file_reader.Rows.tensor/following <= len(names)
  - code-bound-moved/quantization_rules.check_quantization/scheme.axis > len(shape)
  - code-one-sided/buffer_rules.check_buffers/len(buffers) > expected
  - code-one-sided/file_index._is_text/data.decode(errors='replace').encode() <= data
  - code-one-sided/file_index._is_text/data.decode(errors='replace').encode() >= data

? >-
  No value that gets this far lies on the side or at the bound that it treats otherwise.
:
  - code-bound-moved/file_index.Index.__init__/locations['descriptor_offset'][1:] + 1 < locations['descriptor_offset'][:-1]
  - code-bound-moved/file_structure.Structure._check_sections/self.tensors_end + 1 < self.header.first_descriptor_offset
  - code-bound-moved/storage.check_unused_bits/bits + 1 < 8
  - code-bound-moved/storage.stored_elements/bits + 1 >= 8
  - code-bound-moved/storage.to_buffer/bits + 1 < 8
  - code-one-sided/file_index.Index.name_faults/self.listed_names > sorted(self.listed_names)
  - code-one-sided/shape_rules.check_shard/parent >= TensorDescriptorFields.dynamic
  - code-one-sided/sparse._coo_positions/ordered[1:] <= ordered[:-1]
  - code-one-sided/sparse._tree/axis[1:] > axis[:-1]
  - code-one-sided/sparse.positions/steps[axis] <= 1
  - code-one-sided/strided.View.write/elements.shape >= self.padded_shape
  - one-sided/array_value.not_nested/element_tag < 0x07
  - one-sided/block_paged.index_type_reaches_pool/index_type >= 0x01
  - one-sided/composite_head.count_definite/member_count < 0xffffffff
  - one-sided/composite_head.scalar_is_group/composition_rule >= 0x03
  - one-sided/mxfp.has_scale_buffer/scale_buffer_index < 0xffffffff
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
  - one-sided/tensor.scalar_is_row_major/layout_tag <= 0x01
  - one-sided/tiled.depth_limit/inner_layout < 0x04
