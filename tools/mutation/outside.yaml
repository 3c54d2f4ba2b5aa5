# Mutants that differ from the reference only where the suite does not look, by reason.
# An entry that is caught, or that names no mutant, fails the run.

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
  - one-sided/tensor.scalar_is_row_major/layout_tag >= 0x0b

? >-
  The scheme tags that it treats otherwise are refused by the next rule. Only the error code differs, which `--strict-
  errors` shows.
:
  - bound-moved/quantization_descriptor.tag_not_invalid/scheme_tag != 0x00 - 1
  - bound-moved/quantization_descriptor.tag_not_invalid/scheme_tag != 0xff + 1
  - bound-moved/quantization_descriptor.tag_not_invalid/scheme_tag != 0xff - 1
  - bound-moved/quantization_descriptor.tag_not_private/scheme_tag < 0xf0 + 1
  - bound-moved/quantization_descriptor.tag_not_private/scheme_tag < 0xf0 - 1
  - bound-moved/quantization_descriptor.tag_not_reserved/scheme_tag < 0x60 + 1
  - bound-moved/quantization_descriptor.tag_not_reserved/scheme_tag < 0x60 - 1
  - bound-moved/quantization_descriptor.tag_not_reserved/scheme_tag >= 0xf0 + 1
  - bound-moved/quantization_descriptor.tag_not_reserved/scheme_tag >= 0xf0 - 1
  - clause-dropped/quantization_descriptor.tag_not_invalid/scheme_tag != 0x00
  - clause-dropped/quantization_descriptor.tag_not_invalid/scheme_tag != 0xff
  - clause-dropped/quantization_descriptor.tag_not_reserved/scheme_tag >= 0xf0
  - rule-dropped/quantization_descriptor.tag_not_invalid
  - rule-dropped/quantization_descriptor.tag_not_private
  - rule-dropped/quantization_descriptor.tag_not_reserved

? >-
  No descriptor is as short as 21 bytes, so one that claims to be ends inside its fields. Only the error code differs.
:
  - bound-moved/tensor_descriptor.length_minimum/descriptor_length >= 20 + 1
  - bound-moved/tensor_descriptor.length_minimum/descriptor_length >= 20 - 1
  - rule-dropped/tensor_descriptor.length_minimum

? >-
  It differs only on a 32-bit length of 2 GiB or more, or on a 64-bit offset, length or count above 2**53. The files
  of the disk profile have none.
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
  It differs only where a dynamic or empty shape comes with a count that no buffer could ever satisfy. The reference
  checks no size there, and the spec does not say that a reader has to take such a descriptor.
:
  - field-sign/coo.nnz
  - field-sign/csc.nnz
  - field-sign/csf.nnz
  - field-sign/csr.nnz
  - field-sign/hilbert.hilbert_order
  - field-sign/morton.morton_bits

? >-
  It takes a descriptor of gigabytes, which a reader may do until it binds the buffers. No vector binds this one: the
  buffers or the answer would be too large.
:
  - addressing/index-size-wraps
  - addressing/offset-sum-wraps
  - addressing/parameter-size-wraps/32
  - addressing/parameter-size-wraps/64

? >-
  It changes only the code or the position of an error.
:
  - code-arithmetic/file_index.Index.__init__/places - offset
  - code-arithmetic/file_reader.Rows.describe/data_offset - described.data_length
  - code-bound-moved/file_index.Index.place_faults/np.maximum(ends, descriptor_ends) > file_end + 1
  - code-bound-moved/file_index.Index.place_faults/np.maximum(ends, descriptor_ends) >= file_end
  - code-bound-moved/file_index.Index.place_faults/np.maximum.reduce([starts, data_starts, data_lengths]) > file_end + 1
  - code-bound-moved/file_index.Index.place_faults/np.maximum.reduce([starts, data_starts, data_lengths]) >= file_end
  - code-bound-moved/file_reader.Rows.describe/data_offset + described.data_length > self.structure.trailer_offset + 1
  - code-bound-moved/file_reader.Rows.describe/data_offset + described.data_length >= self.structure.trailer_offset
  - one-sided/tensor.only_head_has_no_buffers/(num_buffers == 0) <= (layout_tag == 0x0b)

? >-
  It changes only whether padding after a head is reported, which readers let pass.
:
  - code-arithmetic/validation.tensor_faults/offset + length - FileHeader.section_alignment
  - code-arithmetic/validation.tensor_faults/offset - length (occurrence 2)
  - code-arithmetic/validation.tensor_faults/row - 1 (occurrence 2)
  - code-bound-moved/validation.tensor_faults/following > row + 1 + 1
  - code-bound-moved/validation.tensor_faults/locations[row + 1][0] + 1 >= offset + length + FileHeader.section_alignment
  - code-bound-moved/validation.tensor_faults/locations[row + 1][0] > offset + length + FileHeader.section_alignment
  - code-one-dropped/validation.tensor_faults/row + 1 (occurrence 2)

? >-
  It changes only when the reference consults its limit on memory.
:
  - code-bound-moved/strided.View.__init__/len(digits) > 1 + 1
  - code-bound-moved/strided.View.__init__/len(digits) >= 1

? >-
  It differs only on what the Python API can be handed, and no stream or file can hold.
:
  - code-one-sided/composite_rules.check_members/len(members) < layout.member_count

? >-
  It lets metadata start at byte 0. The magic then reads as a count of over a billion entries, which no vector has
  room for.
:
  - one-sided/file_trailer.metadata_located/(metadata_offset == 0) >= (metadata_length == 0)

? >-
  It differs only on a Morton or Hilbert tensor with a dynamic axis, or on an axis of 2**63 or more there or in a shard.
  The spec does not say that a reader has to take such a descriptor.
:
  - bound-moved/hilbert.shape_is_cube/layout.hilbert_order < 64 + 1
  - bound-moved/hilbert.shape_is_cube/layout.hilbert_order < 64 - 1
  - bound-moved/hilbert.shape_is_cube/shape[index] == 0xffffffffffffffff + 1
  - bound-moved/hilbert.shape_is_cube/shape[index] == 0xffffffffffffffff - 1
  - bound-moved/morton.bits_cover_shape/layout.morton_bits[index] >= 64 + 1
  - bound-moved/morton.bits_cover_shape/layout.morton_bits[index] >= 64 - 1
  - bound-moved/morton.bits_cover_shape/shape[index] == 0xffffffffffffffff + 1
  - bound-moved/morton.bits_cover_shape/shape[index] == 0xffffffffffffffff - 1
  - bound-moved/shard.shapes_static/shape[index] != 0xffffffffffffffff - 1
  - clause-dropped/hilbert.shape_is_cube/shape[index] == 0xffffffffffffffff
  - clause-dropped/morton.bits_cover_shape/shape[index] == 0xffffffffffffffff

? >-
  It takes the other reading of a contested point, in a layout or a scheme that the vectors of that point do not use.
:
  - case-forgotten/tensor.sparse_blocks_whole/has_blocks/nf4
  - table-changed/tensor.sparse_blocks_whole/sparse/coo
  - table-changed/tensor.sparse_blocks_whole/sparse/csc
  - table-changed/tensor.sparse_blocks_whole/sparse/csr
