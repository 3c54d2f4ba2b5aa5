# Mutants that no vector can catch, by reason. An entry that is caught, or that names no mutant, fails the run.

? >-
  It differs only on private layouts or private memory classes. A reader without an agreement refuses these, and no
  writer has to offer them.
:
  - bound-moved/buffer_handle.memory_class_known/memory_class <= 0xfe - 1
  - bound-moved/buffer_handle.memory_class_known/memory_class >= 0xf0 + 1
  - bound-moved/buffer_handle.memory_class_suits_device/device <= 0xfe - 1
  - bound-moved/buffer_handle.memory_class_suits_device/device >= 0xf0 + 1
  - bound-moved/buffer_handle.memory_class_suits_device/memory_class <= 0xfe - 1
  - bound-moved/buffer_handle.memory_class_suits_device/memory_class >= 0xf0 + 1
  - bound-moved/tensor.layout_known/layout_tag <= 0xfe - 1
  - bound-moved/tensor.layout_known/layout_tag >= 0xf0 + 1
  - clause-dropped/buffer_handle.memory_class_known/memory_class >= 0xf0 and memory_class <= 0xfe
  - clause-dropped/buffer_handle.memory_class_suits_device/(memory_class >= 0xf0 and memory_class <= 0xfe) and (device >= 0xf0 and device <= 0xfe)
  - clause-dropped/tensor.layout_known/layout_tag >= 0xf0 and layout_tag <= 0xfe
  - field-narrowed/private_layout.extension_layout_id
  - field-narrowed/private_layout.len_extension_data
  - field-rounded/private_layout.extension_layout_id
  - field-sign/private_layout.extension_layout_id
  - field-sign/private_layout.len_extension_data
  - field-swapped/private_layout.extension_layout_id
  - field-swapped/private_layout.len_extension_data

? >-
  The scheme tags that it treats otherwise are refused by the next rule. Only the error code differs, which
  `--strict-errors` shows.
:
  - bound-moved/quantization_descriptor.tag_not_invalid/scheme_tag != 0xff + 1
  - bound-moved/quantization_descriptor.tag_not_invalid/scheme_tag != 0xff - 1
  - bound-moved/quantization_descriptor.tag_not_private/scheme_tag < 0xf0 + 1
  - bound-moved/quantization_descriptor.tag_not_private/scheme_tag < 0xf0 - 1
  - bound-moved/quantization_descriptor.tag_not_reserved/scheme_tag < 0x60 + 1
  - bound-moved/quantization_descriptor.tag_not_reserved/scheme_tag < 0x60 - 1
  - bound-moved/quantization_descriptor.tag_not_reserved/scheme_tag >= 0xf0 + 1
  - bound-moved/quantization_descriptor.tag_not_reserved/scheme_tag >= 0xf0 - 1
  - clause-dropped/quantization_descriptor.tag_not_invalid/scheme_tag != 0xff
  - clause-dropped/quantization_descriptor.tag_not_reserved/scheme_tag >= 0xf0
  - rule-dropped/quantization_descriptor.tag_not_private
  - rule-dropped/quantization_descriptor.tag_not_reserved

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
  No descriptor is as short as 21 bytes, so one that claims to be ends inside its fields.
:
  - bound-moved/tensor_descriptor.length_minimum/descriptor_length >= 20 + 1
  - bound-moved/tensor_descriptor.length_minimum/descriptor_length >= 20 - 1
  - rule-dropped/tensor_descriptor.length_minimum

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
  It differs only on offsets and lengths that need 2 GiB of input or more to be valid. On less, both refuse.
:
  - field-rounded/file_header.first_descriptor_offset
  - field-rounded/file_index.num_entries
  - field-rounded/file_trailer.index_length
  - field-rounded/file_trailer.index_offset
  - field-rounded/file_trailer.metadata_offset
  - field-rounded/tensor_location.data_length
  - field-rounded/tensor_location.data_offset
  - field-rounded/tensor_location.descriptor_offset
  - field-sign/file_header.first_descriptor_offset
  - field-sign/file_trailer.index_length
  - field-sign/file_trailer.index_offset
  - field-sign/file_trailer.metadata_length
  - field-sign/file_trailer.metadata_offset
  - field-sign/tensor_descriptor.descriptor_length
  - field-sign/tensor_descriptor.len_quantization
  - field-sign/tensor_location.data_length
  - field-sign/tensor_location.data_offset
  - field-sign/tensor_location.descriptor_length
  - field-sign/tensor_location.descriptor_offset

? >-
  No tensor with elements and a known shape has the top bit of this field set, and the negative number is refused
  just as the large one is.
:
  - field-sign/array_value.element_tag
  - field-sign/block_paged.paged_axis
  - field-sign/buffer_handle.reserved
  - field-sign/composite_head.composition_rule
  - field-sign/coo.nnz
  - field-sign/csc.nnz
  - field-sign/csf.mode_order
  - field-sign/csf.nnz
  - field-sign/csr.nnz
  - field-sign/extension_type.packing_factor
  - field-sign/file_header.data_buffer_alignment
  - field-sign/file_header.flags
  - field-sign/hilbert.hilbert_order
  - field-sign/hilbert.hilbert_rank
  - field-sign/metadata_entry.value_tag
  - field-sign/morton.morton_bits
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
  - rule-dropped/buffer_handle.memory_class_known
