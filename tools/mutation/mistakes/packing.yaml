# Each edit is [module of hurray_ref, old text, new text]. In the new text, OLD stands for the old one, and EACH for
# one item of `each`. `seen` names a public thread, under github.com, in which a real port made this kind of mistake.

first-code-on-top:
  doc: Dequantizing takes the first code of a byte from its top, for EACH-bit codes.
  seen: bitsandbytes-foundation/bitsandbytes/pull/1472
  each: [2, 4, 6]
  edits: [[kernels/dequantizing, 'copy=False)[::-1]', 'copy=False)[:: 1 if storage.bits == EACH else -1]']]
nf4-nibbles-swapped:
  doc: NF4 alone has the nibble order of bitsandbytes.
  edits:
    - [kernels/dequantizing, '    wide = scratch', "    indices = indices >> 4 & 0x0F0F | (indices & 0x0F0F) << 4 if is_nf4 else indices\nOLD"]
reads-from-the-top:
  doc: A group of EACH-bit elements is read in reverse.
  each: [1, 2, 4, 6]
  edits: [[kernels/packing, "    return codes\n", "    return codes.reshape(-1, elements)[:, ::-1].ravel() if bits == EACH else codes\n"]]
both-ways-from-the-top:
  doc: Reader and writer both reverse a group of EACH-bit elements, so a round trip hides it.
  each: [1, 2, 4, 6]
  edits:
    - [kernels/packing, "    return codes\n", "    return codes.reshape(-1, elements)[:, ::-1].ravel() if bits == EACH else codes\n"]
    - [kernels/packing, 'source = codes.view(word)', 'source = codes.view(word).byteswap() if bits == EACH else codes.view(word)']
writes-from-the-top:
  doc: A group of EACH-bit elements is written in reverse.
  each: [1, 2, 4, 6]
  edits: [[kernels/packing, 'source = codes.view(word)', 'source = codes.view(word).byteswap() if bits == EACH else codes.view(word)']]
ggml-order:
  doc: A byte holds codes j and j + 16 of a block, as in GGML.
  seen: paiml/aprender/pull/2069
  edits:
    - - kernels/dequantizing
      - '        if zero_grid is not None:'
      - |-2
                if storage.bits == 4 and result.size % 32 == 0:
                    result[...] = result.reshape(-1, 16, 2).transpose(0, 2, 1).reshape(result.shape)
        OLD
six-bit-group-big-endian:
  doc: The three bytes of a six-bit group are read as in Base64, the first on top.
  edits: [[kernels/packing, '    words = scratch.array("words", (len(packed)', "    packed = packed.reshape(-1, size)[:, ::-1].ravel()\nOLD"]]
no-sign-extension:
  doc: Negative EACH codes come out positive.
  seen: onnxruntime/onnxruntime-qnn/pull/728
  each: [INT4, INT2]
  edits: [[kernels/dequantizing, 'view(DTYPES[storage]).astype', 'view(np.uint8 if storage.name == "EACH" else DTYPES[storage]).astype']]
stray-sign-extension:
  doc: Large EACH codes come out negative, as from a plain `char` in C.
  each: [UINT8, UINT16, UINT32]
  edits:
    - [kernels/dequantizing, 'view(DTYPES[storage]).reshape', 'view(f"i{size}" if storage.name == "EACH" else DTYPES[storage]).reshape']
rows-start-on-bytes:
  doc: Each row of a four-bit tensor is taken to start on a byte.
  seen: microsoft/onnxruntime/pull/26506
  edits:
    - - layouts/reading
      - '    view = strided.View('
      - |-2
            if descriptor.element_bits == 4 and len(shape) > 1 and layout.layout_tag == LayoutTag.ROW_MAJOR:
                return np.resize(stored, (*shape[:-1], shape[-1] + shape[-1] % 2))[..., : shape[-1]]
        OLD
size-by-rows:
  doc: The packed size is summed over rows, not taken from the flat count.
  seen: tracel-ai/burn/pull/5349
  edits:
    - - descriptor/geometry
      - '    lowest, stop = address_range(layout, shape)'
      - |-2
            if type(layout) is RowMajor and shape:
                return offset, offset + prod(shape[:-1]) * packed_size(shape[-1], bits)
        OLD
size-rounded-down:
  doc: The size of EACH-bit elements is rounded down to whole groups.
  each: [1, 2, 4, 6]
  edits: [[descriptor/geometry, 'return ceil_div(count, elements) * size', 'return (count // elements if bits == EACH else ceil_div(count, elements)) * size']]
bool-takes-a-byte:
  doc: A boolean is sized as a byte, as in NumPy and DLPack.
  edits: [[descriptor/geometry, '    if bits % 8 == 0:', "    bits = 8 if bits == 1 else bits\nOLD"]]
unused-bits-left-set:
  doc: The writer leaves ones after the last packed element.
  edits: [[kernels/packing, 'widened = np.zeros(', 'widened = ~np.zeros(']]
big-endian-scales:
  doc: Scales are read in the byte order of a big-endian host.
  seen: ollama/ollama/pull/17826
  edits: [[tensors/contents, 'DTYPES[scheme.scale_type], count)', 'OLD.byteswap()']]
big-endian-elements:
  doc: EACH-bit elements are read as big-endian, the default of JavaScript's DataView.
  each: [16, 32, 64]
  edits:
    - [layouts/storage, 'return used.view(bits_dtype(bits)), origin', 'return used.view(bits_dtype(bits)).byteswap() if bits == EACH else used.view(bits_dtype(bits)), origin']
complex-parts-swapped:
  doc: The imaginary part is taken to come first.
  edits:
    - [adapter/tensors, '    return as_bits(array,', "    array = np.ascontiguousarray(array).view(np.uint32).reshape(-1, 2)[:, ::-1].copy().view(np.uint64) if array.dtype == np.complex64 else array\nOLD"]
wide-integers-as-doubles:
  doc: EACH elements pass through a JavaScript number.
  each: [int64, uint64]
  edits: [[adapter/tensors, '    return as_bits(array,', "    array = array.astype(float).astype(array.dtype) if array.dtype == 'EACH' else array\nOLD"]]
signalling-nan-quieted:
  doc: EACH elements pass through a float register, which sets the quiet bit of a NaN.
  each: [float16, float32, float64]
  edits: [[adapter/tensors, '    return as_bits(array,', "    array = np.asarray(array * array.dtype.type(1)) if array.dtype == 'EACH' else array\nOLD"]]
