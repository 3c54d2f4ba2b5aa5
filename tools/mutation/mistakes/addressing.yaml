# The form of these entries is explained in packing.yaml.

partial-block-has-no-scale:
  doc: The number of blocks is rounded down.
  seen: bitsandbytes-foundation/bitsandbytes/pull/1884
  edits: [[descriptor/geometry, 'ceil_div(length, scheme.block_size) *', 'length // scheme.block_size *']]
partial-block-reuses-scale:
  doc: A partial block takes the scale of the block before it.
  edits:
    - - kernels/dequantizing
      - '    zero_grid = None if'
      - |-2
            if grouping.block_size and grouping.shape[grouping.axis] % grouping.block_size:
                last = scale_grid.shape[grouping.axis] - 1
                scale_grid = scale_grid.take([*range(last), last - 1], grouping.axis)
        OLD
scales-in-grid-order:
  doc: Scales are in row-major order over the grid of blocks, as in ONNX.
  seen: microsoft/onnxruntime/pull/28522
  edits: [[kernels/pieces, 'key=lambda axis: axis == grouping.axis', 'key=lambda axis: axis']]
other-axes-reversed:
  doc: Lines of blocks are numbered in column-major order.
  edits: [[kernels/pieces, 'key=lambda axis: axis == grouping.axis', 'key=lambda axis: (axis == grouping.axis, -axis)']]
blocks-are-flat-runs:
  doc: Blocks are cut from the flattened tensor, whatever the axis.
  seen: tracel-ai/burn/pull/5262
  edits:
    - - tensors/values
      - '    if target.size:'
      - |-2
            if grouping.block_size and target.size == len(scales) * grouping.block_size:
                grouping, target = Grouping((target.size,), 0, grouping.block_size), target.reshape(-1)
        OLD
channel-by-modulo:
  doc: The channel is the flat index modulo the number of channels, which suits only the last axis.
  edits:
    - - tensors/values
      - '    if target.size:'
      - |-2
            if grouping.axis is not None and not grouping.block_size and target.size:
                target = target.reshape(-1, len(scales))
                grouping = Grouping(target.shape, 1)
        OLD
scales-always-in-buffer-1:
  doc: Scales are taken from the buffer after the layout's, whatever the index says.
  edits: [[tensors/contents, 'np.frombuffer(buffers[scheme.scale_buffer_index],', 'np.frombuffer(buffers[descriptor.layout.buffer_count],']]
size-wraps:
  doc: The number of elements wraps at EACH bits.
  seen: ggml-org/llama.cpp/issues/25378
  each: [32, 64]
  edits:
    - [descriptor/geometry, "ImplicitLayout):\n        return 0, prod(shape)", 'OLD % 2**EACH']
    - [descriptor/buffer_rules, 'prod(shape) >> 64', 'False']
byte-count-wraps:
  doc: Elements times their size wraps at EACH bits.
  each: [32, 64]
  edits: [[descriptor/geometry, 'return count * bits // 8', 'OLD % 2**EACH']]
bit-count-wraps:
  doc: The size is computed in bits first, which wraps at 64.
  edits: [[descriptor/geometry, 'return count * bits // 8', 'return count * bits % 2**64 // 8']]
size-as-double:
  doc: The size is computed in a JavaScript number.
  edits: [[descriptor/geometry, 'return count * bits // 8', 'return int(float(count * bits // 8)) if count < 2**900 else count']]
offset-sum-wraps:
  doc: The byte offset plus the size wraps at 64 bits.
  edits: [[descriptor/geometry, 'offset + packed_size(stop, bits)', '(OLD) % 2**64 if packed_size(stop, bits) < 2**64 else OLD']]
stride-product-wraps:
  doc: A stride times a length wraps at 64 bits.
  edits: [[descriptor/geometry, 'highest += (counts[axis] - 1) * stride', 'OLD % 2**64']]
index-size-wraps:
  doc: The size of an index buffer wraps at 64 bits.
  edits: [[descriptor/buffer_rules, 'if buffers[index].byte_size != needed:', 'if buffers[index].byte_size != needed % 2**64:']]
parameter-size-wraps:
  doc: The size of a scale buffer wraps at EACH bits.
  each: [32, 64]
  edits: [[descriptor/buffer_rules, 'if descriptor.buffers[index].byte_size != needed:', 'if descriptor.buffers[index].byte_size != needed % 2**EACH:']]
shard-end-wraps:
  doc: The end of a shard wraps at 64 bits.
  edits:
    - [_generated/tensor, 'shard.shard_offset[index] <= shard.parent_shape[index]', 'True']
    - [_generated/tensor, 'shape[index] <= shard.parent_shape[index] - shard.shard_offset[index]', '(shape[index] + shard.shard_offset[index]) % 2**64 <= shard.parent_shape[index]']
shard-end-exclusive:
  doc: A shard may not touch the end of its parent.
  edits: [[_generated/tensor, 'shape[index] <= shard.parent_shape[index] -', 'shape[index] < shard.parent_shape[index] -']]
empty-tensor-refused:
  doc: An axis of length 0 is refused.
  seen: safetensors/safetensors/issues/442
  edits: [[descriptor/buffer_rules, 'if prod(shape) >> 64:', 'if prod(shape) >> 64 or 0 in shape:']]
empty-axis-too-short-for-block:
  doc: A block is refused on an empty axis, as being longer than it.
  edits: [[_generated/tensor, ' or axis_length == 0', '']]
empty-strided-underflows:
  doc: The extent of an empty strided tensor is computed from length - 1.
  edits: [[descriptor/geometry, '(0, 0) if 0 in shape else _span', '_span']]
scalar-is-empty:
  doc: The product over no axes is 0.
  edits: [[descriptor/geometry, "ImplicitLayout):\n        return 0, prod(shape)", 'OLD * bool(shape)']]
exact-data-size:
  doc: Buffer 0 may not be larger than it has to be.
  edits: [[descriptor/buffer_rules, 'type(layout) is Hilbert and stop', 'stop']]
offset-ignored:
  doc: Elements are read from the start of the buffer.
  edits: [[tensors/tensor, 'self.buffers[0], descriptor.byte_offset)', 'self.buffers[0])']]
offset-ignored-when-dequantizing:
  doc: Codes are read from the start of the buffer.
  edits: [[tensors/values, '[descriptor.byte_offset :]', '']]
offset-in-elements:
  doc: The byte offset of a packed tensor is counted in elements.
  edits: [[layouts/storage, '(descriptor.byte_offset - start) * 8 // bits', '(descriptor.byte_offset - start) * 8 // max(bits, 8)']]
column-major-swaps-two-axes:
  doc: Column-major swaps only the last two axes.
  edits:
    - - descriptor/geometry
      - '        return _single_digits(shape, strides)'
      - |-2
                if type(layout) is ColumnMajor and len(shape) > 2:
                    strides = [*implicit_strides(LayoutTag.ROW_MAJOR, shape)[:-2], 1, shape[-2]]
        OLD
strides-in-bytes:
  doc: Strides are counted in bytes, as in NumPy.
  edits: [[layouts/strided, 'tuple(stride * stored.itemsize for', 'tuple(stride * (1 if type(layout) is Strided else stored.itemsize) for']]
zero-stride-means-packed:
  doc: A stride of 0 is taken for 1, the way Go fills in zero values.
  edits: [[descriptor/geometry, '        return _single_digits(shape, strides)', '        return _single_digits(shape, [s or 1 for s in strides])']]
negative-strides-unchecked:
  doc: Only the highest address is held against the buffer.
  edits: [[descriptor/buffer_rules, 'if start < 0:', 'if False:']]
extent-is-length-times-stride:
  doc: The extent of a strided axis runs one step past its last element.
  edits: [[descriptor/geometry, 'highest += (counts[axis] - 1) * stride', 'highest = max(highest, counts[axis] * stride - 1)']]
edge-tiles-not-stored:
  doc: A tiled buffer is sized without the padding of its edge tiles.
  edits: [[descriptor/geometry, 'prod(map(ceil_div, shape, layout.tile_shape)) * prod(layout.tile_shape)', 'prod(shape)']]
tile-orders-swapped:
  doc: The outer and the inner order are swapped.
  edits: [[descriptor/geometry, 'implicit_strides(layout.outer_layout, grid)', 'implicit_strides(layout.inner_layout, grid)']]
tile-inside-always-row-major:
  doc: The inner order is ignored.
  edits: [[descriptor/geometry, 'implicit_strides(layout.inner_layout, tile)', 'implicit_strides(LayoutTag.ROW_MAJOR, tile)']]
tile-strides-in-elements:
  doc: Outer strides are counted in elements.
  edits: [[descriptor/geometry, 'tile_size = prod(tile)', 'tile_size = 1 if layout.outer_strides else prod(tile)']]
nested-tiles-ignored:
  doc: The inside of a tile is never tiled again.
  edits: [[descriptor/geometry, '    if layout.inner_tiles:', '    if False:']]
morton-last-axis-first:
  doc: The last axis gives the lowest bit of a Morton address.
  edits: [[layouts/curves, 'morton_address(len(part), axis,', 'morton_address(len(part), len(shape) - 1 - axis,']]
morton-sized-by-shape:
  doc: A Morton buffer is sized by its largest address alone.
  edits: [[descriptor/geometry, '1 << min(sum(layout.morton_bits), _BEYOND_ANY_BUFFER)', '0']]
morton-shift-wraps:
  doc: The shift for the size of a Morton buffer is taken modulo EACH, as x86 and JavaScript do.
  each: [32, 64]
  edits: [[descriptor/geometry, 'min(sum(layout.morton_bits), _BEYOND_ANY_BUFFER)', 'sum(layout.morton_bits) % EACH']]
hilbert-shift-wraps:
  doc: The shift for the side of a Hilbert cube is taken modulo EACH.
  each: [32, 64]
  edits: [[_generated/tensor, 'layout.hilbert_order < 64', 'shape[index] == 1 << layout.hilbert_order % EACH or False']]
hilbert-axes-reversed:
  doc: The Hilbert curve is mirrored.
  edits: [[layouts/curves, 'np.broadcast_arrays(*coordinates)]', 'OLD[::-1]']]
hilbert-skips-a-level:
  doc: Skilling's first loop stops one bit early.
  edits: [[layouts/curves, 'range(order - 1, 0, -1)', 'range(order - 1, 1, -1)']]
coo-by-axis:
  doc: COO coordinates are stored axis by axis, as in PyTorch.
  edits: [[layouts/sparse, 'coordinates.reshape(-1, len(shape)).T', 'coordinates.reshape(len(shape), -1)']]
coo-must-be-sorted:
  doc: Unsorted COO entries are refused.
  edits: [[layouts/sparse, 'if layout.is_sorted:', 'if True:']]
coo-duplicates-only-adjacent:
  doc: Only neighbouring COO entries are compared for duplicates.
  edits: [[layouts/sparse, 'np.sort(found.astype(np.min_scalar_type(found.max())))', 'found']]
sparse-indices-narrowed:
  doc: Sparse indices are cut to 32 bits before they are checked.
  edits: [[layouts/sparse, 'np.frombuffer(buffer, INDEX) for', 'np.frombuffer(buffer, INDEX) % 2**32 for']]
sparse-bound-signed:
  doc: A sparse index is compared with its bound as a signed number, and wraps like an index in Python.
  edits: [[layouts/sparse, 'int(indices.max()) >= length', 'int(indices.view(f"i{indices.itemsize}").max()) >= length']]
sparse-bound-inclusive:
  doc: An index may equal its bound.
  edits: [[layouts/sparse, 'int(indices.max()) >= length', 'int(indices.max()) > length']]
empty-rows-refused:
  doc: Pointers have to rise strictly.
  edits: [[layouts/sparse, 'pointers[1:] < pointers[:-1]', 'pointers[1:] <= pointers[:-1]']]
first-pointer-unchecked:
  doc: Pointers need not start at 0.
  edits: [[layouts/sparse, '    if pointers[0] != 0 or', "    pointers = np.append(pointers[:1] * 0, pointers[1:])\nOLD"], [layouts/sparse, 'np.diff(pointers.view(np.int64))', 'np.diff(pointers.view(np.int64)[1:], prepend=0)']]
coordinates-may-repeat:
  doc: Equal neighbours pass for rising.
  edits: [[layouts/sparse, 'np.greater(', 'np.greater_equal(']]
mode-order-inverted:
  doc: The mode order gives the level of each axis, not the axis of each level.
  edits: [[layouts/sparse, 'enumerate(layout.mode_order)', 'enumerate(np.argsort(layout.mode_order))']]
negative-zero-not-stored:
  doc: A sparse writer tests elements as numbers, and drops -0.
  edits: [[layouts/writing, 'is_stored = elements != np.zeros((), elements.dtype)', 'is_stored = (elements.view(np.float32) != 0 if source.type_name == "float32" else elements != np.zeros((), elements.dtype))']]
page-table-ignored:
  doc: Pages are taken to lie in order.
  edits: [[layouts/paged, 'self.pages[self.starts[sequences] + tokens // size]', '(self.starts[sequences] + tokens // size)']]
shared-pages-refused:
  doc: Two sequences may not share a page.
  edits: [[layouts/paged, 'pages, layout.num_pages)', 'pages, layout.num_pages * (len(set(pages)) == len(pages)))']]
page-scales-by-token:
  doc: The scales of a paged tensor follow tokens, not slots.
  edits: [[tensors/values, 'scales[slots], None', 'scales[: len(slots)], None']]
