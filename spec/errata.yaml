# Where the spec is wrong or unclear, by the harm that it does. `docs/reference/errata.md` is made from this.
# An entry holds one fault, which the format's authors could settle with one decision.
#
# `number` is permanent. A new entry takes the next one, whatever its place in this file, and none is ever reused.
# `withdrawn` says why an entry is no erratum after all, and takes the place of its argument.
# `points` are contested points of the suite, which bring their readings and vectors along. Other entries list their
# own `readings`. `vector` tests the ruling, and `also` has vectors that only show the subject or test a part of it.
# `related` has the numbers of other entries.
# `facts` are conditions that `tests/suite/test_errata.py` evaluates. Every number in an entry's `conflict` and
# `example` has to occur in one of them, or else among those `quoted` from the spec.
# `mended` says what upstream has changed since the pinned commit, and is set only where we have read the later text.

Readers get different values without any error:
  - number: 1
    title: Partial blocks move the lines after them
    where: [quantization/per-block-affine.md § Padding, quantization.md § Partial Block Policy, layouts/row-major.md § Implicit Strides]
    conflict: If an axis is no multiple of the block size, each line of elements along it ends in a partial block. Per-block affine and NF4 store that block whole, with padding, which makes each line longer. But row-major strides come from the logical shape, which has no room for the padding.
    example: Take the shape [2, 6], with blocks of 4 along the last axis. Element [1, 0] is at address 8 if the first line is padded, and at 6 by the strides.
    facts:
      - 'np.frombuffer(hr.quantize(np.eye(2, 6, -1), "per_block_affine", block_size=4).buffers[0], np.int8).argmax() == 8'
      - 'np.ravel_multi_index((1, 0), (2, 6)) == 6'
    points: [partial-block-lines]
    ruling: Row-major and column-major addresses use the shape with that axis rounded up to whole blocks. Explicit strides are used as given.
    upstream: Its addressing knows nothing of quantization, and it accepts either buffer size.
    correction: State the padded shape in the section on padding, and let the two implicit layouts refer to it.

  - number: 2
    title: The Morton formula leaves its own buffer
    where: [layouts/morton.md § Morton Index Computation, layouts/morton.md § Buffer Size]
    conflict: The address formula interleaves the bits of the indices as if every axis had the same number of them. The size formula just adds the bit counts up. If the counts differ, the addresses have holes and can run past the stated size. The page's own advice, to take the fewest bits for each axis, often leads to such counts.
    example: With the shape [2, 4] and the bits [1, 2], the last element has the address 11, in a buffer of 8 elements.
    facts:
      - 'hr.Tensor.from_numpy(np.arange(8, dtype=np.uint8).reshape(2, 4), hr.Morton((1, 2))).buffers[0][11] == 7'
    points: [morton-holes]
    ruling: The formula holds, and the buffer has to reach its largest address as well as the stated size. By default, we write equal bit counts.
    upstream: It computes the formula as written.
    correction: Skip an axis once its bits are used up, or demand equal bit counts.

  - number: 3
    title: A sparse correction would erase its base
    where: ['layouts/composite.md § Overlay (`0x02`, v1.0: sealed only)', layouts/composite.md § Example]
    conflict: In an overlay that replaces, a correction wins everywhere in its box, the region of the tensor that it covers. In the page's example, the box of a sparse correction is the whole tensor, so nothing of the base should be left. Yet the example lets the base show wherever the correction stores nothing.
    example: A sparse correction stores a single outlier. By the example, all other elements keep the value of the base. By the rule, they become zero.
    facts:
      - 'hr.Composite.overlay(np.ones(2), [((0,), hr.Tensor.from_numpy(np.array([0.0, 5.0]), "coo"))]).to_numpy().tolist() == [1, 5]'
    points: [sparse-correction]
    ruling: Only the entries that a sparse correction stores replace the base, including any zeros that it stores.
    upstream: It validates composites, but does not merge them.
    correction: Say that a sparse member covers its stored entries only.

  - number: 4
    title: The largest E2M3 value is misprinted
    where: [element-types.md § Sub-Byte Floating-Point Types]
    conflict: The text gives 3.75 as the largest value, although its own formula gives 7.5.
    example: The code 0x1f is 7.5 by the formula and in gfloat. A quantizer that clamps at 3.75 never uses the largest exponent.
    facts:
      - 'value("float6_e2m3", 0x1f) == 7.5'
      - 'gfloat.formats.format_info_ocp_e2m3.max == 7.5'
    quoted: [3.75]
    vector: values/type/values/float6-e2m3
    readings: [The formula holds., The printed maximum holds.]
    ruling: The formula holds.
    upstream: It does not decode these values.
    correction: Print the value of the formula.

  - number: 5
    title: MXFP's integers are not the OCP's
    where: [quantization/mxfp.md § Dequantization Formula, quantization/mxfp.md § Description, quantization/mxfp.md § Valid Storage Types]
    conflict: The scheme is presented as the microscaling format of the Open Compute Project (OCP), and its int8 form as MXINT8. There, an 8-bit element is a fixed-point number with an implicit scale. Hurray's formula takes the integer as it is.
    example: With a scale of 1, the code 64 is 64 in Hurray, and 1 in gfloat's OCP INT8.
    facts:
      - 'gfloat.decode_float(gfloat.formats.format_info_ocp_int8, 64).fval == 1'
      - 'dequantized("int8", 32, hr.Mxfp(0, 32, 1), bytes([64] * 32), bytes([127]))[0] == 64'
      - 'gfloat.formats.format_info_ocp_int8.k == 8'
    vector: values/mxfp/values/int8-scale-7f
    readings: [The formula holds., The cited standard holds.]
    ruling: The formula holds. An importer has to lower the scales to match.
    upstream: It has no dequantizer.
    correction: Name the difference, or adopt the implicit scale.

  - number: 6
    title: The affine subtraction can overflow
    where: [quantization/per-tensor-affine.md § Dequantization Formula, quantization/per-channel-affine.md § Dequantization Formula, quantization/per-block-affine.md § Dequantization Formula]
    conflict: Per-tensor affine subtracts the zero point from the code in signed 32-bit integers. Those cannot hold every uint32 code, or every difference of two int32 values. The other two affine schemes name no type for the subtraction, and their differences can be as large, since per-block affine sets no range for its zero points.
    example: The uint32 code 0xffffffff with a zero point of 0 gives the difference 4294967295, or -1.
    facts:
      - 'value("uint32", 0xffffffff) == 4294967295'
      - 'value("int32", 0xffffffff) == -1'
      - 'hr.ElementType.INT32.bits == 32'
      - 'dequantized("uint32", 1, hr.PerTensorAffine(1, 0), bytes([255] * 4))[0] == np.float32(4294967295)'
    points: [affine-overflow]
    ruling: The difference is exact, is rounded to float32, and is then scaled in float32. Where nothing overflows, that is the formula as written.
    upstream: It has no dequantizer.
    correction: Define the difference as exact, in one sentence for all affine schemes.
    related: [70]

  - number: 70
    title: Per-channel affine names no precision
    where: [quantization/per-tensor-affine.md § Dequantization Formula, quantization/per-channel-affine.md § Dequantization Formula]
    conflict: Per-tensor affine rounds the difference of code and zero point to float32, and then multiplies in float32. Per-channel affine gives the same formula without any precision. For codes that float32 cannot hold exactly, the result depends on when it is rounded.
    example: The int32 code 16777217 with a scale of 3 gives 50331648 if the code is rounded first, and 50331652 if only the product is rounded.
    facts:
      - 'np.float32(16777217) * np.float32(3) == 50331648'
      - 'int(np.float32(16777217 * 3)) == 50331652'
    points: [channel-precision]
    ruling: The difference is rounded to float32 first, as in per-tensor affine.
    upstream: It has no dequantizer.
    correction: Refer to the arithmetic of per-tensor affine.
    related: [6]

  - number: 7
    title: Sparse tensors and quantization do not fit together
    where: [layouts/csf.md § Quantization Compatibility, layouts/csr.md § Buffer Table, layouts/coo.md § Buffer Table, layouts/csc.md § Buffer Table, quantization.md § Buffer Table Placement Rules]
    conflict: CSF is said to combine with quantization as COO and CSR do, but their pages never mention quantization. They demand an exact number of buffers, which leaves no room for the scales that the placement rules add to any layout. No page says whether blocks run over logical positions or over stored entries, or whether an entry that is not stored is the code zero or the value zero.
    example: A CSR matrix is quantized with a zero point other than zero. An entry that it does not store is either the number zero, or whatever the code zero dequantizes to.
    points: [sparse-parameter-buffers, sparse-missing-entry, sparse-blocks, sparse-partial-block]
    ruling: Parameter buffers follow the layout's own, and are indexed by logical position. A missing entry is the number zero. Partial blocks are refused.
    upstream: Its decoder accepts any such descriptor, even one whose scales are the coordinates. Its Python constructor demands that parameter buffers follow those of the layout.
    correction: Add one section on quantized sparse tensors, and let the buffer counts refer to it.

  - number: 8
    title: Nested tiles can collide
    where: [layouts/tiled.md § Element Address, layouts/tiled.md § Recursive Tiling]
    conflict: Nothing demands that an inner tile divide the tile around it. If it does not, the inner tiles are padded, and together take more addresses than the outer tile has. They then run into the next outer tile.
    example: Inner tiles of [2, 2] make a tile of [3, 3] take 16 addresses, but the next tile starts at 9.
    facts:
      - 'hr.Tensor.from_numpy(np.zeros((3, 3), np.uint8), hr.Tiled((2, 2))).nbytes == 16'
      - 'hr.Tensor.from_numpy(np.eye(6, 3, -3, np.uint8), hr.Tiled((3, 3))).buffers[0].tobytes().index(1) == 9'
      - 'refused(lambda: hr.Tensor.from_numpy(np.zeros((6, 3)), hr.Tiled((3, 3), inner_layout="tiled", inner_tiles=hr.Tiled((2, 2)))))'
    points: [tile-remainder]
    ruling: Such tiles are refused.
    upstream: It accepts them, and computes the colliding addresses.
    correction: Demand that inner tiles divide outer ones.

  - number: 9
    title: Sums in an overlay have two orders
    where: ['layouts/composite.md § Overlay (`0x02`, v1.0: sealed only)']
    conflict: One sentence applies the corrections to the base one after another, in the head's type. The rule for adding takes the base plus the sum of all corrections, which rounds differently. Neither says what happens when integers overflow.
    example: In float16, 2048 plus 1 plus 1 is 2048 from left to right, and 2050 if the corrections are added first.
    facts:
      - 'hr.Composite.overlay(np.float16([2048]), [((0,), np.float16([1]))] * 2, add=True).to_numpy()[0] == 2048'
      - 'np.float16(2048) + (np.float16(1) + np.float16(1)) == 2050'
      - 'refused(hr.Composite.overlay(np.int8([127]), [((0,), np.int8([1]))], add=True).to_numpy)'
    points: [overlay-rounding]
    ruling: Corrections are added in their order, and each sum is rounded to the head's type. Integer overflow is an error.
    upstream: It does not merge composites.
    correction: Keep one order, and say what overflow does.

  - number: 10
    title: MXFP leaves its precision open
    where: [quantization/mxfp.md § Dequantization Formula]
    conflict: The product may be taken in float32 or in anything wider, so results differ where float32 overflows.
    example: The E4M3 value 448 under the scale byte 0xfe is infinite in float32, and finite in float64.
    facts:
      - 'value("float8_e4m3", 0x7e) == 448'
      - 'np.isinf(dequantized("float8_e4m3", 32, hr.Mxfp(0, 32, 1), bytes([0x7e] * 32), bytes([0xfe]))).all()'
      - 'math.isfinite(448 * value("float8_e8m0", 0xfe))'
      - 'dequantized("float8_e5m2", 32, hr.Mxfp(0, 32, 1), bytes([1] * 32), bytes([1]))[0] == 2.0**-142'
    vector: values/mxfp/values/float8-e4m3-scale-fe
    readings: [The result is a float32., The result has the reader's precision.]
    ruling: The result is a float32, with subnormals kept. A wider product gives the same result once it is rounded to float32.
    upstream: It has no dequantizer.
    correction: Name the result type, as per-tensor affine does.

  - number: 84
    title: Zeroing unused slots can erase another sequence's tokens
    where: [layouts/block-paged.md § Storage Invariants, layouts/block-paged.md § Example]
    conflict: A sequence need not fill its last page, and writers are advised to zero the slots that it leaves unused when the tensor crosses a boundary of trust. But sequences may share a page, so another sequence may have tokens in those slots.
    example: In the page's own example, a sequence of 3 tokens shares its page of 4 slots with a sequence of 6. Zeroing the slot that the first leaves unused erases a token of the second.
    quoted: [3, 4, 6]
    also: [data/block-paged/elements/spec-example]
    readings: [Only slots that no sequence uses are zeroed., The unused slots of each sequence are zeroed.]
    ruling: Only slots that no sequence uses may be zeroed.
    upstream: Its release has no function that packs elements.
    correction: Confine the advice to slots that no sequence uses.

  - number: 11
    title: NF4 is not laid out as in bitsandbytes
    where: [quantization/nf4.md § Description, quantization/nf4.md § Valid Storage Types]
    conflict: The page is consistent in itself, but lacks a warning. It takes its levels from QLoRA and its advised block size from bitsandbytes, which suggests that buffers of that library can be used as they are. They cannot. That library puts the first code of a byte in the high nibble, and cuts its blocks from the flattened tensor and not along an axis.
    example: The byte 0xf0 holds the levels -1 and 1 in Hurray, and 1 and -1 in bitsandbytes.
    facts:
      - 'dequantized("uint4", 8, hr.Nf4(0, 8, 1), bytes([0xf0] * 4), np.float32(1).tobytes())[:2].tolist() == [-1, 1]'
    vector: values/nf4/values/low-nibble-first
    readings: [Hurray's packing holds., Buffers of bitsandbytes can be used as they are.]
    ruling: Hurray's packing holds. An importer swaps the nibbles, and quantizes anew if blocks cross the ends of lines.
    upstream: It has the table only.
    correction: Add a note on both differences.

What one implementation writes, another refuses:
  - number: 12
    title: Two pages disagree on the buffer handle
    where: [metadata.md § Buffer Table, buffer-protocol.md § Buffer Handle, buffer-protocol.md § Backward Compatibility]
    conflict: The page on metadata reserves the last three bytes of a buffer handle, and has strict readers refuse anything but zeros there. The buffer protocol gives two of those bytes to the sync mode and the memory class. It describes the memory class as a later amendment, which the page on metadata has not followed.
    example: A handle in unified memory is valid by one page, and has to be refused by the other.
    vector: tensor/buffer/decode/cpu-unified
    readings: [The buffer protocol holds., The page on metadata holds.]
    ruling: The buffer protocol holds, so a sync mode or a memory class other than zero has to be read.
    upstream: It reads both fields.
    correction: Bring the table in the page on metadata up to date.

  - number: 13
    title: A one-pass writer cannot know the metadata flag
    where: [file-format.md § File Flags, file-format.md § KV Metadata Section, file-format.md § Writer Protocol]
    conflict: A flag in the header says whether the file has a metadata section. A writer emits the header first and may never seek back, but it writes the metadata after the tensors. So it has to set the flag before it need know whether there will be any, and the writer's steps never mention the flag.
    example: Each file with metadata that upstream writes has the section, but not the flag.
    points: [unflagged-metadata]
    ruling: A section without the flag is read, and a validator reports it. The flag without a section is refused. Our writer takes its metadata first, and sets the flag.
    upstream: It never sets the flag, and reads by the trailer.
    correction: Let the trailer alone decide, and retire the flag.
    related: [71]

  - number: 14
    title: The sequential reader expects padding that need not be there
    where: [file-format.md § Sequential Reader (No Seek), file-format.md § Writer Protocol, file-format.md § Tensor Region, file-format.md § Descriptor Placement, file-format.md § Alignment and Padding Summary]
    conflict: The steps of the writer and of the sequential reader both pad a tensor's last buffer to the file's buffer alignment, which is a page or more. The diagram of the tensor region also shows padding after each buffer. But the rules on placement, and their summary, ask only that the next descriptor start at a multiple of 8.
    example: After a buffer of 16 bytes at 4096, the next descriptor is at 4112, or at 8192.
    facts:
      - 'saved(np.ones(16, np.uint8)).index(bytes([1] * 16)) == 4096'
      - 'saved(np.ones(16, np.uint8), np.ones(1)).index(hr.TensorDescriptor.magic, 4096) == 4112'
      - 'geometry.ceil_div(4112, hr.FileHeader.min_alignment) * hr.FileHeader.min_alignment == 8192'
      - 'hr.FileHeader.section_alignment == 8'
    vector: file/tensors/read/padded-to-pages
    readings: [The padding ends on a page., The padding ends at the next boundary for descriptors.]
    ruling: Both are read, by the index. We write the shorter form.
    upstream: It writes the shorter form, which the sequential procedure cannot read.
    correction: Drop the page padding from both procedures.
    mended: In part. The writer's steps no longer pad after the last buffer, but the sequential reader still expects that.

  - number: 15
    title: A head is padded, and must not be
    where: [file-format.md § Composite Tensors, file-format.md § Writer Protocol, file-format.md § Sequential Reader (No Seek)]
    conflict: The head of a composite has no buffers, and the section on composites forbids padding it to a page. The steps of the writer and of the sequential reader pad after every descriptor, with no exception for heads.
    example: The first member starts at the next boundary for descriptors after its head, or on the next page.
    points: [padded-head]
    ruling: Both are read. A writer does not pad, and we write the end of the descriptor as a head's data offset.
    upstream: Its writer pads at this commit, and its reader takes both.
    correction: Exempt heads in the steps, and define the data offset of a head.
    mended: The writer's steps exempt heads, and a head's data offset is the end of its descriptor. The sequential reader still expects the padding.

  - number: 16
    title: Six-bit elements have two sizes
    where: [element-types.md § 6-bit packing, element-types.md § Buffer Size Calculation]
    conflict: Six-bit elements are packed in groups of four, which take three bytes. The size of a buffer is given as an equation, with the bits rounded up to whole bytes on one side and the elements rounded up to whole groups on the other. The two sides are not equal.
    example: 1 element takes 1 byte or 3, and 5 elements take 4 bytes or 6.
    facts:
      - '(size("float6_e2m3", 1), size("float6_e2m3", 5)) == (3, 6)'
      - '(math.ceil(1 * 6 / 8), math.ceil(5 * 6 / 8)) == (1, 4)'
    points: [six-bit-size]
    ruling: A buffer holds whole groups, in every layout.
    upstream: Its size function counts whole groups, but its decoder does not check a buffer's size.
    correction: Give only the formula with whole groups for the six-bit types.

  - number: 17
    title: The lowest E8M0 code is no NaN
    where: [element-types.md § Float8 Variants, quantization/mxfp.md § Referenced Buffer, quantization/mxfp.md § Dequantization Formula]
    conflict: The code 0x00 is banned, on the ground that the OCP's standard makes it a NaN. In ml_dtypes and gfloat it is an ordinary scale, the smallest one. The remark under MXFP's formula also names only 0xff as an exception.
    example: gguf gives the scale 0x00 to a block of zeros, so such weights are invalid in Hurray.
    facts:
      - 'gfloat.decode_float(gfloat.formats.format_info_ocp_e8m0, 0x00).fval == 2.0**-127'
      - 'math.isnan(gfloat.decode_float(gfloat.formats.format_info_ocp_e8m0, 0xff).fval)'
      - 'gguf.quantize(np.zeros(32, np.float32), gguf.GGMLQuantizationType.MXFP4)[0] == 0x00'
      - 'refused(lambda: value("float8_e8m0", 0x00))'
      - 'hr.quantize(np.zeros(32), "mxfp").buffers[1][0] == 0x01'
    vector: data/type/reject/float8-e8m0-00
    readings: [The ban holds., The lowest code is an ordinary scale.]
    ruling: The ban holds, since readers are plainly ordered to enforce it. We give a block of zeros the next code.
    upstream: A helper refuses both end codes, but no reader calls it.
    correction: Allow the lowest code.

  - number: 18
    title: Scales and zero points cannot share a buffer as described
    where: [quantization.md § Buffer Table Placement Rules, quantization/per-channel-affine.md § Referenced Buffers, quantization/per-block-affine.md § Referenced Buffers]
    conflict: The third placement rule lets scales and zero points share a buffer if both arrays start at offset zero, and then says that the zero points follow the scales. The first rule wants distinct indices for parameter buffers. Each scheme also wants a buffer of exactly the size of one array.
    example: One buffer with the scales and then the zero points has the wrong size for either.
    points: [shared-parameter-buffer]
    ruling: A shared buffer is read as the scales and then the zero points, with no gap between them. We never write one.
    upstream: It accepts the shared index, and does not check the sizes of these buffers.
    correction: Drop sharing, or exempt it in each scheme and align the second array.

  - number: 19
    title: Paged quantization has rules for one scheme only
    where: [layouts/block-paged.md § Per-scheme composition, layouts/block-paged.md § Quantization Compatibility, layouts/block-paged.md § Scale-buffer size, layouts/block-paged.md § Storage Invariants]
    conflict: Every quantized paged tensor has to have one scale for each slot of a page, that is, for each token. Yet the per-tensor and per-channel schemes are said to work as usual, and they have no such scales. Per-block affine is said to coincide with the slots, but does so only because the page sets aside its formula, which gives a scale for each page, head and channel. Every scheme is allowed, but no rule covers NF4 or MXFP.
    example: A paged tensor is quantized per tensor, with its one scale in the descriptor. It has no buffer of scales, and so cannot have one for each slot.
    points: [paged-parameters, paged-nf4]
    ruling: Only per-block affine has a scale for each slot. The other affine schemes work as usual, and the rest are refused.
    upstream: It checks the axis and the block size of the affine schemes, and accepts NF4 and MXFP.
    correction: Confine the rule on slots to per-block affine, and rule on the other two schemes.

  - number: 20
    title: An empty buffer has two least alignments
    where: [metadata.md § Buffer Table, buffer-protocol.md § Empty Buffers, buffer-protocol.md § Buffer Handle, data-model.md § Empty Tensors, compliance.md § Level 2 — Writer]
    conflict: The page on metadata and the list for writers demand an alignment of at least 64 for every buffer. The buffer protocol and the data model exempt an empty buffer, which may have any power of two.
    example: An empty buffer declares an alignment of 1. A reader that follows the page on metadata refuses it.
    facts:
      - 'hr.TensorDescriptor.decode(hr.TensorDescriptor("uint8", (0,), [hr.BufferHandle(0, 1)]).encode())[0].buffers[0].alignment == 1'
      - 'hr.Tensor.from_numpy(np.zeros(0)).descriptor.buffers[0].alignment == 64'
    points: [empty-buffer-alignment]
    ruling: Any power of two is read. By default, we write 64.
    upstream: It reads any power of two, and its constructor for empty buffers writes 1.
    correction: Repeat the exception in the page on metadata and in the list for writers.

  - number: 21
    title: A quantized member decodes to float32, whatever its head's type
    where: [layouts/composite.md § Element type across members, layouts/composite.md § Example, quantization/per-tensor-affine.md § Dequantization Formula, quantization/per-block-affine.md § Dequantization Formula]
    conflict: The members of a partition or an overlay have to decode to their head's type. But the schemes compute in float32, and per-tensor affine puts any further conversion outside the spec. So a quantized member seems to need a float32 head.
    example: The page's own example puts a quantized int4 base under a float16 head, and says that it decodes to float16.
    points: [quantized-member]
    ruling: Any float head is allowed. The float32 values are rounded to it, with ties to even.
    upstream: It does not check the type of a quantized member.
    correction: Define the decoded type of a quantized member.

  - number: 22
    title: Zero may or may not be a checksum
    where: [file-format.md § Trailer, file-format.md § File Flags, file-format.md § Open Questions]
    conflict: If a file has the checksum flag, a reader has to verify the checksum of the index. A resolved question at the end of the page says instead that a checksum of zero means that none was computed, and that readers may then skip the check.
    example: A file has the flag set and a checksum of zero, which does not match its index.
    points: [zero-checksum]
    ruling: The flag decides, so such a file is refused.
    upstream: It verifies when the flag is set, and ignores the field otherwise.
    correction: Delete the sentence among the questions.

  - number: 23
    title: Unknown flags are to be both ignored and refused
    where: [versioning.md § Compatibility Matrix, versioning.md § Compatibility Direction, metadata.md § Flags, compliance.md § Level 1 — Reader]
    conflict: The table on versions tells a reader to ignore the flags and tags of a later minor version. The prose below the table, the rules on the direction of compatibility and the page on metadata all tell it to refuse them. The list for readers says both to refuse reserved flags and to skip the sections of flags that it does not understand.
    example: A descriptor of a later minor version sets a flag that this version reserves.
    points: [later-flags]
    ruling: It is refused. A reader without statistics or composites skips those sections, whose flags this version defines.
    upstream: It refuses it.
    correction: Take flags and tags out of the table's row, and drop the skipping from the list.

  - number: 24
    title: The zero-point index of a symmetric block scheme
    where: [quantization/per-block-affine.md § Binary Encoding]
    conflict: A symmetric scheme has no zero points, but still has a field for the index of their buffer. The table of fields says that this index is then ignored, and only advises writers to set it to a sentinel of all ones. The table of flags demands the sentinel.
    example: A descriptor has the symmetric flag, and zero as the index of its zero points.
    points: [symmetric-block-index]
    ruling: The sentinel is required.
    upstream: It requires the sentinel.
    correction: Delete the sentence that ignores the index, which per-channel affine does not have either.

  - number: 25
    title: Page alignment is advice, and then a duty
    where: [buffer-protocol.md § Page Alignment for GPU and IPC, buffer-protocol.md § Per-Device Memory Model, memory-layout.md § Alignment, layouts/block-paged.md § Alignment]
    conflict: One sentence advises aligning a GPU buffer to a page, and the next orders writers to declare at least 4096 bytes. The notes on each device and the page on memory layout treat page alignment as advice. The page on paged tensors treats it as a duty.
    example: A CUDA buffer declares an alignment of 64, which is enough for host memory.
    facts:
      - 'len(list(hr.TensorDescriptor("uint8", (1,), [hr.BufferHandle(1, 64, "cuda")]).tolerated_faults())) == 1'
    quoted: [4096]
    points: [device-alignment]
    ruling: It is read, and a validator reports it.
    upstream: It accepts it.
    correction: Choose between advice and duty, and say the same in each place.

  - number: 26
    title: An empty buffer in a file has two places
    where: [file-format.md § Empty Tensors, file-format.md § Data Buffer Placement, file-format.md § Composite Tensors]
    conflict: The section on empty tensors asks only for enough padding to align the next descriptor. The rule on placement aligns every buffer to a page, and the section on composites says that this holds for an empty buffer too.
    example: An empty tensor's data offset is right after its descriptor, or on the next page.
    points: [empty-buffer-place]
    ruling: A reader takes the offset from the index, wherever it is. Our writer aligns an empty buffer like any other.
    upstream: It aligns it, and reads both.
    correction: Say that the offset of an empty buffer means nothing.
    mended: For writers. Their steps now align an empty buffer like any other.

  - number: 27
    title: The nesting limit of composites does not say what it counts
    where: [layouts/composite.md § Binding]
    conflict: Composites may nest 8 levels deep, and a reader has to refuse more. The page does not say whether the outermost head is a level, or whether the tensors inside the innermost head are one.
    example: A tensor lies inside 8 heads, each within the next. By one count this is at the limit, and by another it is past it.
    facts:
      - 'hr.CompositeHead.max_depth == 8'
    points: [composite-depth]
    ruling: Each head is a level, so eight heads are allowed.
    upstream: Its core library allows eight heads too, but its readers allow 64 unless told otherwise. Our adapter sets them to eight.
    correction: Give one example at the limit.
    related: [72]

  - number: 72
    title: Each reader sets its own limit on nested tiles
    where: [layouts/composite.md § Binding, layouts/tiled.md § Additional Descriptor Fields, metadata.md § Tiled / Blocked (`0x04`)]
    conflict: Composites have a binding limit of 8 levels, which their page calls the same discipline as for tiles. But for tiles that number is only advice. A reader has to have some limit, and no depth is named that every reader has to accept.
    example: A writer nests tiles 8 levels deep. A reader with a lower limit refuses the tensor, and both follow the spec.
    facts:
      - 'hr.Tiled.max_depth == 8'
    points: [tile-depth]
    ruling: Each tiling is a level, and we allow eight. Another reader's limit may be higher or lower, but it has to exist and to allow three levels.
    upstream: It has the same limit as we do.
    correction: Make the limit binding for tiles too.
    related: [27]

  - number: 28
    title: A partition without members covers nothing
    where: [layouts/composite.md § Head Layout-Specific Fields, layouts/composite.md § Partition (`0x01`)]
    conflict: A note says that a head without members passes the checks of its rule, unless it is an overlay. But the members of a partition have to cover all its elements, and a gap has to be refused.
    example: The head of a partition has a shape with elements, and a member count of zero.
    points: [memberless-partition]
    ruling: A partition may be without members only if it has no elements.
    upstream: It reports a gap.
    correction: Confine the note to groups and to partitions without elements.
    related: [60]

  - number: 73
    title: An empty member overlaps by the formula
    where: [layouts/composite.md § Partition (`0x01`)]
    conflict: The members of a partition may not overlap. The formula for overlap compares only the ends of two boxes, so it also holds for an empty member that lies inside another, although no element is then covered twice.
    example: One member covers a whole vector. A second has the length zero, and starts in the middle of the first.
    points: [empty-member]
    ruling: The formula holds as written, so the partition is refused.
    upstream: It reports an overlap.
    correction: Exempt empty members from the formula, or forbid them.

  - number: 60
    title: Heads without members are valid, but unwanted
    where: [layouts/composite.md § Head Layout-Specific Fields, layouts/composite.md § Close-time checks (at the Nth member)]
    conflict: A note calls a head without members well formed, but does not expect writers to produce one, which neither allows nor forbids it. It makes an exception for overlays, which readers have to refuse without members. That order stands among the checks on a whole composite, so it is unclear whether the head is invalid by itself.
    example: The descriptor of an overlay's head with a member count of zero, decoded on its own.
    points: [lone-overlay, memberless-writing]
    ruling: That head is refused at once, and every reader has to refuse it in a stream or a file. We write other heads without members when asked to.
    upstream: It refuses the overlay only when it assembles a composite, and writes the other heads.
    correction: Move the check to the head's own fields, and say whether a writer may emit such a head.
    related: [28]

  - number: 61
    title: The reserved bytes of a file's header may or may not come into use
    where: [file-format.md § File Header, versioning.md § Compatibility Matrix, versioning.md § Spec Amendment Rules]
    conflict: The last bytes of a file's header have to be zero, and are kept for later use. A reader is to ignore what a later minor version adds, which suggests that it lets them pass in such a file. But another rule forbids a minor version to put a new field at a fixed place in an existing structure.
    example: A file of the next minor version, in which one of those bytes is set.
    points: [later-header-bytes]
    ruling: It is read. At the current minor version, the bytes have to be zero.
    upstream: It never looks at these bytes.
    correction: Say whether a minor version may use them, and tie each use to a flag.

  - number: 29
    title: Zero scales are banned, but common
    where: [quantization/per-block-affine.md § Validity Constraints, quantization/per-block-affine.md § Description, quantization/nf4.md § Validity Constraints]
    conflict: Per-block affine forbids a scale of 0. Yet the scheme is meant to hold GGUF's blocks, which have that scale wherever all their values are zero. NF4 asks only for a scale that is finite and not negative, and so allows zero.
    example: gguf's Q8_0 block for zeros starts with a scale of 0.
    facts:
      - 'gguf.quantize(np.zeros(32, np.float32), gguf.GGMLQuantizationType.Q8_0)[:2].view(np.float16)[0] == 0'
      - 'hr.quantize(np.zeros(32), "per_block_affine").scales[0] == 1'
      - 'refused(lambda: dequantized("int8", 2, hr.PerBlockAffine(0, 2, 1), bytes(2), bytes(4)))'
    vector: values/per-block/reject/float32-scale-0-zero
    readings: [The ban holds., A block of zeros may have the scale zero.]
    ruling: The ban holds. Our quantizer gives a block of zeros the scale one.
    upstream: It does not look at this scheme's scales.
    correction: Allow a scale of zero, as NF4 does.
    related: [53, 65]

  - number: 65
    title: An NF4 scale of minus zero may or may not be negative
    where: [quantization/nf4.md § Validity Constraints]
    conflict: An NF4 scale has to be finite and not negative. The page does not say whether that is a test of the value or of the sign bit, and the two differ for a zero whose sign bit is set.
    example: The float32 with the bits 0x80000000 equals zero. It passes a comparison with zero, and fails a test of its sign bit.
    facts:
      - 'value("float32", 0x80000000) == 0 and math.copysign(1, value("float32", 0x80000000)) < 0'
    points: [negative-zero-scale]
    ruling: It is accepted, since it equals zero.
    upstream: Its readers do not look at the contents of a scale buffer.
    correction: Write the condition as the comparison `scale >= 0`.
    related: [29]

  - number: 30
    title: Private widths without a size
    where: [metadata.md § Extension Type Section]
    conflict: A private element type states its width in bits. The table of fields allows any width of a byte or more, with a packing factor of 1. The prose below it speaks of whole bytes only, and its formula for the size of a buffer works for nothing else.
    example: A private type of 12 bits passes the table, but one element would take a byte and a half.
    facts:
      - 'refused(lambda: hr.ExtensionType(12, 1))'
    points: [extension-width]
    ruling: It is refused.
    upstream: It accepts it.
    correction: Demand whole bytes in the table.

  - number: 31
    title: The head of a group may or may not have rank zero
    where: [data-model.md § Scalar Tensors, layouts/composite.md § Head Descriptor, layouts/composite.md § Group (`0x03`)]
    conflict: A tensor of rank zero is a scalar, and a scalar has to be row-major. The head of a composite is an ordinary descriptor with a layout tag of its own, so this rule forbids a head without axes. But the shape of a group's head is only advisory, and no axes is the natural shape to give it.
    example: A writer groups two unrelated tensors, and gives their head an empty shape.
    points: [scalar-group]
    ruling: The head of a group may have rank zero.
    upstream: It accepts it.
    correction: Exempt the heads of groups from the rule on scalars.

  - number: 66
    title: The byte offset is not held to the element's alignment
    where: [metadata.md § byte_offset, element-types.md § Type Properties Summary]
    conflict: Each element type has a minimum alignment within a buffer. The rules on the byte offset ask only that it does not pass the end of the buffer, so an offset can put every element out of alignment.
    example: A float32 tensor has the byte offset 1, although that type has an alignment of 4.
    facts:
      - 'hr.TensorDescriptor("float32", (1,), [hr.BufferHandle(8)], byte_offset=1).byte_offset == 1'
    quoted: [4]
    points: [unaligned-offset]
    ruling: Any offset is accepted.
    upstream: It accepts it.
    correction: Say whether the offset has to be a multiple of the element's alignment.

  - number: 67
    title: A Hilbert buffer has no room for a byte offset
    where: [layouts/hilbert.md § Buffer Size, memory-layout.md § byte_offset]
    conflict: A Hilbert tensor's buffer has to hold exactly the elements of the curve. Like every dense layout it may also have a byte offset, and then its buffer has to be longer than that.
    example: A uint8 tensor of the shape [2, 2] with the byte offset 8 needs 12 bytes, where the exact size is 4.
    facts:
      - 'size("uint8", 2 * 2) == 4 and 8 + 4 == 12'
    points: [hilbert-offset]
    ruling: The offset is accepted, and the exact size is counted from there.
    upstream: It accepts it.
    correction: Count the size from the offset, or demand an offset of zero.

  - number: 68
    title: A private device is valid, and also unknown
    where: [buffer-protocol.md § Per-Device Validity, buffer-protocol.md § Device Tags, versioning.md § Out of Scope]
    conflict: The list of valid pairs allows a private device with standard memory. The page on versions says that a private tag from an unknown source counts as an unknown tag. It refers to its own rules on unknown tags, which name none for devices. So it is open whether a reader without an agreement decodes such a descriptor.
    example: A buffer handle has the device tag 0xf0 and the standard memory class.
    quoted: ['0xf0']
    points: [private-device]
    ruling: The descriptor is accepted.
    upstream: It accepts it.
    correction: Say whether a reader without an agreement refuses a private device tag.
    related: [32]

  - number: 32
    title: Private types are to be both refused and sized
    where: [metadata.md § Extension Type Section, element-types.md § Type Identifier Encoding, versioning.md § Out of Scope, versioning.md § Compatibility Matrix]
    conflict: A private type tag from an unknown source counts as an unknown tag, and the page on element types has readers refuse a tag that they do not know. The page on versions leaves the private range out of that rule. The page on metadata goes further, and orders readers to compute buffer sizes for private types that they do not understand.
    example: A reader meets a private type of one byte, from a writer with which it has no agreement.
    vector: tensor/extension/decode/width-8
    readings: [It is sized and carried., It is refused without an agreement.]
    ruling: A port that claims private types sizes it, and carries its elements as raw bits. Any other may refuse it.
    upstream: It accepts it.
    correction: Exempt described private types from the rule on unknown tags.
    related: [68]

  - number: 33
    title: Members on different devices are allowed, and deferred
    where: [layouts/composite.md § Members, layouts/composite.md § Group (`0x03`), layouts/composite.md § Deferred]
    conflict: Each member has its own device tags, and the members of a group are expressly allowed to differ in their devices. Yet a note lists members on different devices among the features that this version lacks.
    example: A group with one member on the CPU and one on a GPU.
    facts:
      - 'len(hr.Composite.group([np.ones(1), hr.Tensor(hr.TensorDescriptor("uint8", (1,), [hr.BufferHandle(1, 4096, "cuda")]), [bytes(1)])]).members) == 2'
    readings: [Members may differ in their devices., All members share one device.]
    ruling: They may differ.
    upstream: It does not compare the devices of members.
    correction: Take the item out of the note.

  - number: 74
    title: The members of a group are unrelated, but need the head's type
    where: [layouts/composite.md § Per-member checks (immediate), layouts/composite.md § Element type across members, layouts/composite.md § Group (`0x03`)]
    conflict: The members of a group may have any element type, since the type of its head is only advisory. But the list of checks orders a reader to compare every member's type with the head's, and makes no exception for groups.
    example: A group holds a float32 tensor and an int8 tensor, so at least one of them differs from the head.
    vector: composite/group/read/mixed
    readings: [The members of a group may have any type., The check holds for groups too.]
    ruling: The members of a group may have any type.
    upstream: It does not compare the types in a group.
    correction: Confine the check to partitions and overlays.

  - number: 34
    title: A scheme grows with or without a new version
    where: [versioning.md § Worked Example, versioning.md § Quantization Scheme Version (`scheme_version`), quantization.md § Version Compatibility, quantization.md § Descriptor Header]
    conflict: Adding a field to a scheme demands a new scheme version, which older readers refuse. Yet the worked example on versions adds a field to MXFP with only a new minor version of the descriptor, and older readers skip it. Each scheme also states a fixed length, while the section on their common header lets a writer add padding of unstated content.
    example: An MXFP descriptor of 20 bytes instead of 16, at the first scheme version.
    facts:
      - 'hr.Mxfp(0, 32, 1).encoded_len == 16'
      - 'hr.TensorDescriptor.decode(hr.TensorDescriptor("int8", (32,), [hr.BufferHandle(32), hr.BufferHandle(1)], quantization=hr.Mxfp(0, 32, 1), quantization_padding=b"more").encode())[0].quantization_padding == b"more"'
    quoted: [20]
    vector: tensor/mxfp/decode/padded-long
    readings: [The extra bytes are skipped., They are invalid without a new scheme version.]
    ruling: They are accepted, and kept when the descriptor is written again. We add no extra bytes of our own.
    upstream: It accepts them.
    correction: Say which additions need a new scheme version, and what padding may hold.

The spec gives no answer:
  - number: 35
    title: A paged tensor does not record its sequence lengths
    where: [layouts/block-paged.md § Logical Shape, layouts/block-paged.md § Storage Invariants]
    conflict: The shape of a paged tensor holds only the total number of tokens, and its pointers say only how many pages each sequence has. Nothing says how full a sequence's last page is. Yet readers are told not to read past a sequence's last token.
    example: With pages of 4, sequences of 2 pages and 1 page may hold 9 tokens as 5 and 4, or as 8 and 1.
    facts:
      - 'len({(t.descriptor.encode(), *map(bytes, t.buffers)) for n in ((5, 4), (8, 1)) for t in [hr.Tensor.from_numpy(np.zeros((9, 1, 1)), hr.BlockPaged(4, 2 + 1, 2), lengths=n)]}) == 1'
    vector: data/block-paged/elements/uint8
    readings: [The lengths travel separately., Only lookups by sequence and token are defined.]
    ruling: The caller supplies the lengths, unless they are forced. They are forced when only one set of lengths fits the pages and the total. Vectors carry them in the request.
    upstream: It offers lookups only.
    correction: Add a buffer of lengths.

  - number: 36
    title: The bare stream is one paragraph
    where: [interchange.md § Scope, rust-reference.md § Streaming Format]
    conflict: A single paragraph says that a stream is a sequence of descriptors, each followed by its data. It does not give the order of a tensor's buffers, or say whether they are padded to the alignment that they declare. Nor does it say how a stream ends. The requirements on the Rust implementation end it with an end-of-stream marker, but no page defines one.
    example: A descriptor of 53 bytes declares a buffer with an alignment of 64. That buffer starts at byte 53, or at byte 64. After the last buffer, one reader expects the end of the input and another waits for a marker.
    facts:
      - 'hr.Tensor.from_numpy(np.zeros(3, np.uint8)).descriptor.encoded_len == 53'
      - 'hr.Tensor.from_numpy(np.zeros(3, np.uint8)).descriptor.buffers[0].alignment == 64'
    vector: stream/plain/read/one
    also: [stream/plain/reject/then-zeros]
    readings: [Buffers follow in table order without padding and without a marker., Buffers are padded to their alignment., A marker follows the last tensor.]
    ruling: No padding. Buffers follow in the order of the buffer table, and a reader copies them if it needs them aligned. There is no marker, and a stream ends where its input ends after a whole tensor.
    upstream: It writes no padding, and its reader takes the end of the input between two tensors for the end of the stream.
    correction: Give the stream a section of its own, with the order of the buffers, their padding and its end. Define the marker there, or drop it from the requirements.

  - number: 62
    title: Buffer sizes are to be checked, but not when
    where: [compliance.md § Level 1 — Reader, metadata.md § Buffer Table]
    conflict: One line has readers validate the number and the sizes of the buffers, which the pages on layouts and schemes define. It does not say whether a reader has to do that when it decodes the descriptor, or may wait until the data is used.
    example: A descriptor whose only buffer is too short for its shape, decoded without its data.
    points: [unbound-sizes]
    ruling: We refuse it at once. Every reader has to refuse it before it lists elements or values.
    upstream: Its decoder accepts it. Its address function refuses an element outside the buffer, and its Python constructor refuses many short buffers.
    correction: List the checks on the buffer table, and say by when a reader makes them.

  - number: 63
    title: Writing into strides that overlap
    where: [layouts/strided.md § Stride Semantics]
    conflict: Strides of zero have to be supported, and other strides can give two elements one address too. Nothing says what a writer does when it is to store elements in such a layout.
    example: A writer is to pack equal rows under a row stride of zero.
    points: [aliasing-destination]
    ruling: Our writer refuses, as upstream's later text advises. Such a tensor is always read.
    upstream: Its release has no function that packs elements.
    correction: Say what overlapping strides mean, and whether a writer may fill them.
    mended: A new section has readers accept such strides, forbids them unless the elements at one address have the same bits, and advises writers to refuse them as a destination.

  - number: 64
    title: A writer is given fields that break a rule
    where: [compliance.md § Level 2 — Writer, versioning.md § Writer Requirements]
    conflict: A writer has to be able to write valid descriptors, and may not set anything that is reserved. Beyond that, the spec does not say what it does when its caller asks for an invalid one. One line tells it to set the offset of a sparse tensor to zero, which could mean correcting the caller.
    example: A caller asks for a sparse tensor with a byte offset.
    vector: tensor/coo/refuse/offset-1
    readings: [The writer refuses or corrects the fields., The caller answers for them.]
    ruling: A writer never emits such fields. Ours refuses them. A port may instead correct the byte offset, alignments, byte sizes, sync modes, the combine operation or the statistics.
    upstream: Its constructors refuse many such fields, and it emits the others as given.
    correction: Say that a writer never emits an invalid descriptor, whatever it is asked.

  - number: 37
    title: Spare bytes at the current minor version
    where: [metadata.md § Version Compatibility, file-format.md § Index Section]
    conflict: A later minor version may append fields to a descriptor or to a section of a file, and older readers skip them by the stated length. Nothing says whether bytes may also be left over after the last field in the current version.
    example: A descriptor that is one byte longer than its fields.
    points: [spare-descriptor-bytes, spare-section-bytes]
    ruling: They are refused. At a later minor version, they are kept in a descriptor and skipped in a file's sections.
    upstream: It refuses them in a descriptor, and accepts them in a file's sections.
    correction: Forbid them.

  - number: 38
    title: Nothing bounds sizes and counts
    where: [data-model.md § Total Element Count, metadata.md § Shard Section]
    conflict: The number of elements is a product of lengths, and the end of a shard is a sum. Both can pass 64 bits, and the spec never mentions overflow.
    example: The shape [4294967296, 4294967296] has 0 elements if the product wraps.
    facts:
      - 'np.prod(np.uint64([4294967296, 4294967296])) == 0'
      - 'np.iinfo(np.uint64).bits == 64'
      - 'refused(lambda: hr.TensorDescriptor("uint8", (4294967296, 4294967296), [hr.BufferHandle(0)]))'
    vector: tensor/shard/reject/end-wraps
    points: [element-count]
    ruling: Arithmetic is exact, and what does not fit is refused.
    upstream: Its decoder accepts such a shape, and its element count then gives no answer. A shard's end saturates.
    correction: Demand exact arithmetic, and bound the number of elements.

  - number: 40
    title: An unknown layout cannot be skipped
    where: [versioning.md § Stability Commitments, metadata.md § Layout-Specific Fields, memory-layout.md § Layout Taxonomy]
    conflict: A reader in permissive mode may accept a layout that it does not know, and is promised that it can still read the buffer table. But that table follows the layout's own fields, and only private layouts state the length of those. So the table cannot be found.
    example: A reserved layout tag, followed by fields of unknown size.
    vector: tensor/layout-tag/reject/0c
    readings: [Only the header and the shape can be read., New layouts will have a length.]
    ruling: Unknown layouts are refused. Permissive mode is not assessed.
    upstream: Its decoder has no permissive mode.
    correction: Give the fields of every future layout a length prefix.

  - number: 41
    title: A file may or may not be without tensors
    where: [file-format.md § Index Encoding, file-format.md § Scope, rust-reference.md § File Format]
    conflict: A file is introduced as a container for one or more tensors, but no rule sets a least number of index entries. The requirements on the Rust implementation repeat that introduction, and then have a writer emit zero or more tensors.
    example: A file has a header, an index without entries and a trailer.
    points: [empty-file]
    ruling: A file without tensors is valid.
    upstream: It accepts it.
    correction: Say whether a file may be without tensors.

  - number: 75
    title: An array in the metadata may or may not be empty
    where: [file-format.md § KV Value Types]
    conflict: An array states the type of its elements and then their count. Keys and names are given a least length, but this count is not. An empty array still needs an element type, and nothing says which one a writer gives it or whether a reader has to keep it.
    example: A writer is given an empty list, and has no element from which to take the type.
    vector: file/metadata/read/int64-array-empty
    points: [empty-array-writing]
    ruling: An empty array is valid, and every reader has to read it. We keep its element type, but a port need not.
    upstream: Its writer refuses an empty array, and its reader drops the type.
    correction: Say that the count may be zero, with any element type.

  - number: 42
    title: Dynamic axes are never resolved
    where: [data-model.md § Dynamic Dimensions, data-model.md § Relationship to Other Sections]
    conflict: A descriptor may mark the length of an axis as dynamic. The reader or the interchange protocol then has to supply the real length, and the data model says that the page on interchange defines how. That page does not mention the subject.
    example: A tensor in a stream has a dynamic first axis. Its buffer follows, but no field gives the length of the axis.
    vector: tensor/shape/decode/dynamic-first
    readings: [Such a tensor is carried but not read., The length follows from the buffer.]
    ruling: The descriptor is decoded and can be passed on. Its elements are refused until the caller gives a length.
    upstream: It decodes the descriptor, and keeps the axis dynamic.
    correction: Define a mechanism, or keep dynamic axes out of streams and files.

  - number: 43
    title: Many rules name no duty for readers
    where: [layouts/csr.md § Storage Invariants, layouts/tiled.md § Additional Descriptor Fields, file-format.md § File Layout]
    conflict: Many rules say what the bytes must be, and not what a reader does when they are otherwise. This holds for many reserved fields, and for the order of a file's regions, which keeps them from overlapping. For the indices of sparse layouts, a reader is only advised to check them, and yet ordered to refuse a violation.
    example: A reserved byte of a tiled layout is not zero. The descriptor is invalid, but no sentence tells a reader to refuse it.
    vector: tensor/tiled/reject/int16-layout-reserved-byte-0-is-01
    also: [file/index/reject/data-overlaps]
    readings: [Every rule on the bytes binds readers., Only an explicit duty binds them.]
    ruling: A rule has the level `must` if readers are told to enforce it, or cannot read past a violation. The others have the level `strict`, and fail a port only if it asks to be held to them.
    upstream: It refuses reserved bytes of a layout that are not zero, and does not look for overlaps in a file. Its readers check no buffer contents, although it has helpers for CSF and paged indices.
    correction: Say once that readers refuse whatever breaks a rule.

  - number: 44
    title: A version of zero has to be refused, or may be read
    where: [versioning.md § Compatibility Matrix, versioning.md § Out of Scope, metadata.md § Fixed Header, file-format.md § File Header, quantization.md § Descriptor Header]
    conflict: The table on versions orders a reader to refuse any older major version, and so a version of zero. Further down, the same page only advises refusing such a draft version, and lets a reader accept it if it is configured for drafts and migrates the data. The pages on descriptors, files and schemes order readers to refuse only newer versions. A scheme's version has no major part, so it is also unclear how the table applies to it.
    example: A descriptor has the major version zero, and is otherwise valid.
    vector: tensor/header/reject/major-0
    also: [quant/nf4/reject/version-0]
    readings: [Every reader refuses it., Refusing it is advice., A reader that is configured for drafts may accept it.]
    ruling: A major version of zero has to be refused, as the table orders. The suite does not test readers that are configured for drafts. A scheme version of zero is invalid too, but refusing it is of the level `strict`.
    upstream: It accepts them.
    correction: State one rule for versions of zero, with its exception for drafts, and repeat it beside each version field.

  - number: 69
    title: Markers have no rule for values above one
    where: [layouts/coo.md § Additional Descriptor Fields, metadata.md § Field Encoding, metadata.md § Extension Type Section]
    conflict: Markers such as `is_sorted`, `has_nan` and `is_float` take a whole byte, of which only the values zero and one have a meaning. Nothing says what a reader does with the other values, although a boolean in a file's metadata has such a rule.
    example: A COO tensor has the value 2 in `is_sorted`. One reader takes it for sorted, another for unsorted, and a third refuses it.
    quoted: [2]
    vector: tensor/coo/reject/sorted-marker-02
    readings: [Other values are refused., They are taken for one of the two defined values.]
    ruling: Other values are invalid, and refusing them is of the level `strict`.
    upstream: It accepts them.
    correction: Have readers refuse every other value.
    related: [43]

  - number: 45
    title: A head cannot be a member of an overlay
    where: [layouts/composite.md § Head Descriptor, layouts/composite.md § Composite Member Section]
    conflict: The head of one composite may be a member of an overlay. Every member of an overlay has to state its role, as the base or as a correction, in a section of its descriptor. But a head may never have that section.
    example: A partition is to be the base of an overlay. Its head is invalid with a role, and the overlay is invalid without one.
    vector: tensor/composite-head/reject/with-role
    readings: [Such nesting is impossible., A nested head may have a role.]
    ruling: Both forms are refused, so an overlay cannot hold a composite.
    upstream: It refuses both forms.
    correction: Let a nested head have a role.

  - number: 46
    title: Statistics count other entries than layouts do
    where: [layouts/coo.md § Interaction with Statistics Section, layouts/csr.md § Interaction with Statistics Section, layouts/csc.md § Interaction with Statistics Section, layouts/csf.md § Interaction with Statistics Section, metadata.md § computed_mask, metadata.md § Field Encoding]
    conflict: Each sparse layout demands that the statistic `nnz` equal its number of stored entries whenever a descriptor has statistics. But that statistic counts the elements that are not zero, which is fewer if a zero is stored. And a bit in the statistics can mark it as not computed, in which case a reader has to ignore it.
    example: A sparse tensor has statistics that give only its range of values, and leave the count at zero.
    vector: tensor/statistics/reject/coo-count-3
    points: [uncounted-entries]
    readings: [Stored entries are counted., Non-zero elements are counted.]
    ruling: Stored entries are counted, and compared only if the bit is set.
    upstream: It does not compare them.
    correction: Define the count as that of stored entries for sparse layouts, and demand the match only if its bit is set.

  - number: 47
    title: Six-bit elements outside contiguous layouts
    where: [memory-layout.md § Sub-Byte Types]
    conflict: The formula that turns an element's address into a byte and a bit may not be used for six-bit types. They are to be read in groups of four instead, which the page on element types defines by logical index. No rule says which group holds an element of a strided or tiled tensor, whose addresses differ from its indices.
    example: A strided tensor of six-bit floats runs backwards through its buffer. Its first element is then not in the first group.
    vector: data/strided/elements/float6-e2m3
    readings: [Packing applies to the element address., Such tensors are invalid.]
    ruling: Packing applies to the element address. So the address, and not the logical index, selects the group and the place in it.
    upstream: It finds the group from the address, likewise.
    correction: State the rule once for all widths.
    related: [81]

  - number: 48
    title: Tiles are to be padded, but no field can say so
    where: [memory-layout.md § Alignment, layouts/tiled.md § Additional Descriptor Fields]
    conflict: Writers are advised to align tiles by padding between them, and have to count that padding in the strides. But outer strides count whole tiles, so they cannot express a gap that is smaller than a tile.
    example: Tiles of 3 bytes are to start at multiples of 4. An outer stride of 1 puts the second tile at 3, and one of 2 puts it at 6.
    facts:
      - '[hr.Tensor.from_numpy(np.uint8([1, 1, 1, 4, 4, 4]), hr.Tiled((3,), "strided", outer_strides=(n,))).buffers[0].tobytes().index(4) for n in (1, 2)] == [3, 6]'
    vector: tensor/tiled/decode/outer-strided-uint16
    readings: [Gaps are whole tiles., Strides may count a smaller gap.]
    ruling: Gaps are whole tiles.
    upstream: It counts outer strides in whole tiles.
    correction: Drop the advice, or count outer strides in elements.
    related: [76]

  - number: 76
    title: The size of a tiled buffer ignores its strides
    where: [layouts/tiled.md § Boundary Padding, layouts/tiled.md § Additional Descriptor Fields]
    conflict: The size of a tiled buffer is given as the number of tiles times the size of one. But tiles, and the elements within them, may have strides, which can reach further than that.
    example: Two tiles of 3 bytes have an outer stride of 2. The formula gives 6 bytes, but the second tile starts at 6, so they need 9.
    facts:
      - 'geometry.address_range(hr.Tiled((3,), "strided", outer_strides=(2,)), (6,)) == (0, 9)'
    vector: data/tiled/elements/outer-strided-uint16
    readings: [The buffer covers every address., The formula holds for strided tiles too.]
    ruling: The buffer has to cover the lowest and the highest address.
    upstream: Its decoder does not check the size.
    correction: Give the size for strided tiles, as the strided layout does for elements.
    related: [48]

  - number: 49
    title: Index entries and the trailer cannot grow
    where: [versioning.md § Container Version (`container_version_major` / `container_version_minor`), versioning.md § Stability Commitments, file-format.md § Index Encoding]
    conflict: A minor version may append a field to each entry of a file's index. Older readers are promised a length by which to skip it, but entries have none. A minor version may also append a field to the trailer, although the same section demands a major version for a trailer of another length.
    example: An older reader takes the new field of the first entry for the start of the second.
    vector: file/tensors/read/later-minor
    readings: [Only reserved bytes can be put to use., Entries and the trailer may get longer.]
    ruling: Both keep their form at every minor version.
    upstream: It does the same.
    correction: Confine minor versions to reserved bytes, or give entries a length.

The text is wrong, but misleads few:
  - number: 50
    title: The strided example is too small
    where: [layouts/strided.md § Example]
    conflict: The example counts only the addresses below the first element, and so asks for 9 elements.
    example: The shape [3, 4] with the strides [-4, 1] reaches from -8 to 3, which takes 12.
    facts:
      - 'geometry.address_range(hr.Strided((-4, 1)), (3, 4)) == (-8, 3 + 1)'
      - 'hr.Tensor.from_numpy(np.zeros((3, 4), np.uint8), hr.Strided((-4, 1))).nbytes == 12'
    quoted: [9]
    vector: tensor/strided/reject/nine-elements
    readings: [The size formula holds., The example holds.]
    ruling: Every element lies inside the buffer.
    upstream: Its decoder does not check the size. Its address function refuses an element outside the buffer.
    correction: Correct the range and the count.
    mended: The example has the right range and count.

  - number: 51
    title: The test for dense strides is wrong both ways
    where: [layouts/strided.md § Contiguity]
    conflict: A strided tensor is said to be dense exactly if its strides, without their signs, are the row-major strides in some order. That test fails some tensors that are dense, and passes some that have gaps or overlaps.
    example: For the shape [3, 4], the strides [1, 3] span 12 addresses and fail it, while [1, 4] span 15 and pass.
    facts:
      - 'geometry.address_range(hr.Strided((1, 3)), (3, 4))[1] == 12'
      - 'geometry.address_range(hr.Strided((1, 4)), (3, 4))[1] == 15'
    also: [data/strided/elements/overlapping-uint16]
    readings: [Dense means without gaps., Dense means passing the test.]
    ruling: Nothing in the reference depends on the test. Overlapping strides are valid to read.
    upstream: It has no such test, and accepts overlapping strides.
    correction: Sort the strides, and test that each is the extent of those before it.
    mended: The test is now the one proposed here, and readers have to accept overlapping strides.

  - number: 77
    title: The size of a strided buffer has no case for an empty tensor
    where: [layouts/strided.md § Buffer Size, data-model.md § Empty Tensors]
    conflict: The formula for the size takes the last index of each axis, which an empty axis does not have. It always asks for at least one element, while the data model gives an empty tensor a buffer of no bytes.
    example: For the shape [0] with the stride 1, the formula takes -1 as the last index and asks for 2 elements.
    facts:
      - 'max(0, 1 * (0 - 1)) - min(0, -1) + 1 == 2'
      - 'hr.Tensor.from_numpy(np.zeros(0, np.uint8), hr.Strided((1,))).nbytes == 0'
    vector: tensor/strided/buffer-size/empty
    readings: [An empty tensor needs no bytes., The formula holds.]
    ruling: An empty tensor needs no bytes.
    upstream: Its decoder does not check the size.
    correction: Give an empty tensor the size zero.

  - number: 52
    title: The table of E2M1 values
    where: [element-types.md § Sub-Byte Floating-Point Types]
    conflict: The table of values lists three codes as subnormal, and gives only two values for them. By the bit fields, only the first of the three is subnormal.
    example: The codes 1, 2 and 3 are 0.5, 1 and 1.5, and only the first is subnormal.
    facts:
      - '[value("float4_e2m1", code) for code in (1, 2, 3)] == [0.5, 1, 1.5]'
      - 'gfloat.formats.format_info_ocp_e2m1.smallest_normal == 1'
    vector: values/type/values/float4-e2m1
    readings: [The bit fields and the formulas hold., The ranges in the table hold.]
    ruling: The bit fields and the formulas hold.
    upstream: It does not decode these values.
    correction: List all eight magnitudes.

  - number: 53
    title: Not all of GGUF's blocks are affine in this way
    where: [quantization/per-block-affine.md § Description, 'references.md § [GGUF]']
    conflict: The scheme is said to cover GGUF's Q4_1 at the level of the descriptor, with the right storage type, block size and flags. But Q4_1 adds a float minimum to each value, where Hurray subtracts an integer zero point, so in general no choice of those can express it. GGUF also orders nibbles differently and keeps its scales among the data, so its other blocks need repacking.
    example: gguf stores the values from 0.5 to 15.5 with a scale of 1 and a minimum of 0.5. That would need a zero point of -0.5.
    facts:
      - 'gguf.quantize(np.linspace(0.5, 15.5, 32, dtype=np.float32), gguf.GGMLQuantizationType.Q4_1)[:4].view(np.float16).tolist() == [1, 0.5]'
      - 'refused(lambda: hr.quantize(np.linspace(0.5, 15.5, 32), "per_block_affine", storage="uint4", scale=1, zero_point=-0.5))'
    readings: [Q4_1 converts exactly., Q4_1 can only be approximated.]
    ruling: Q8_0 and Q4_0 convert by repacking, once their zero scales are replaced. Q4_1 does not convert exactly.
    upstream: It has no converter.
    correction: Drop Q4_1 from the claim.
    related: [29]

  - number: 54
    title: The shortest descriptor is longer than stated
    where: [metadata.md § Fixed Header]
    conflict: The smallest valid descriptor is said to have 20 bytes. That is only the fixed header, which is always followed by a byte offset and a buffer table.
    example: A group's head without axes takes 37 bytes, and a scalar 45.
    facts:
      - 'hr.TensorDescriptor.header_length == 20'
      - 'hr.Tensor.from_numpy(np.float32(0)).descriptor.encoded_len == 45'
      - 'hr.TensorDescriptor(3, (), (), layout=hr.CompositeHead(3, 0, 0)).encoded_len == 37'
    vector: tensor/header/reject/spec-example-length-20
    readings: [The number is the size of the shortest descriptor., It is only a first check on the length.]
    ruling: Lengths in between are refused, since the fields do not fit.
    upstream: It does the same.
    correction: Call it the size of the header.

  - number: 55
    title: Two lists of mandatory layouts disagree
    where: [compliance.md § Level 1 — Reader, compliance.md § Mandatory Layout Support, memory-layout.md § Named Layout Tags]
    conflict: The list for readers ends the mandatory layouts at CSF. The table further down, like the page on memory layout, also includes paged tensors and composites.
    example: A reader without the block-paged layout meets the first list, and fails the second.
    vector: tensor/block-paged/decode/uint8
    readings: [The longer list holds., The shorter list holds.]
    ruling: All layouts up to composites are mandatory. For a composite, that covers only the descriptor of its head, since the longer list is about reading descriptors.
    upstream: It supports all of them.
    correction: Extend the range in the list for readers.

  - number: 78
    title: NF4 and MXFP are optional, but have mandatory tags
    where: [quantization.md § Scheme Tag Space, quantization.md § Assigned Scheme Tags]
    conflict: The scheme tags up to 0x3f are for the first tier, which every implementation with quantization has to support. NF4 and MXFP belong to the optional second tier, but have the tags 0x04 and 0x05.
    example: A reader supports the three affine schemes and refuses NF4. It conforms by the tier of NF4, and fails by its tag.
    facts:
      - '(hr.Nf4(0, 8, 1).encode()[0], hr.Mxfp(0, 32, 1).encode()[0]) == (0x04, 0x05)'
    quoted: ['0x3f']
    also: [tensor/nf4/decode/uint4]
    readings: [The tier of each scheme holds., The range of its tag holds.]
    ruling: NF4 and MXFP are optional.
    upstream: It supports both.
    correction: Say that the table of assigned tags decides the tier.

  - number: 79
    title: Two layouts are missing from the list of layout fields
    where: [metadata.md § Layout-Specific Fields, layouts/csf.md § Additional Descriptor Fields, layouts/block-paged.md § Additional Descriptor Fields]
    conflict: The page on metadata is said to define the encoding of every layout's fields. It leaves out CSF and the block-paged layout, whose fields are listed only on their own pages.
    example: A reader that is written from the page on metadata cannot find the buffer table of a CSF tensor.
    vector: tensor/csf/decode/uint8
    readings: [The fields lie as their own pages list them., Their encoding is undefined.]
    ruling: The fields lie in the order in which their own pages list them, without padding.
    upstream: It supports both layouts.
    correction: Add both layouts to the list.

  - number: 80
    title: A note counts the complex types as mandatory
    where: [element-types.md § Relationship to the standard numeric vocabulary, element-types.md § Type Properties Summary, compliance.md § Level 1 — Reader]
    conflict: A note lists complex64 and complex128 in the first tier of types, which is mandatory. The table of types and the list for readers put them in the optional second tier.
    example: A reader without complex types conforms by the table, and fails by the note.
    also: [data/type/elements/complex64]
    readings: [The table holds., The note holds.]
    ruling: The complex types are optional.
    upstream: It supports both.
    correction: Move them to the note on the second tier.

  - number: 81
    title: Several lists of types leave out the narrow floats
    where: [data-model.md § Element Type, quantization.md § Scope, quantization/mxfp.md § Valid Storage Types, memory-layout.md § Sub-Byte Types]
    conflict: Two summaries say that a quantized tensor stores integers or eight-bit floats, but MXFP also stores four-bit and six-bit floats. The four-bit float is also missing from the types that the address formula for sub-byte types covers.
    example: An MXFP tensor of float4_e2m1 is valid by the scheme's own list, and invalid by the summaries.
    vector: tensor/mxfp/decode/float4-e2m1
    also: [data/strided/elements/float4-e2m1]
    readings: [The page of each scheme and type holds., The summaries hold.]
    ruling: Each scheme's own list of storage types holds. The four-bit float is addressed like int4.
    upstream: It takes the storage types from each scheme's list.
    correction: Add the missing types, or refer to the full lists.
    related: [47]

  - number: 56
    title: Members follow their head by offset, not in the index
    where: [layouts/composite.md § Binding, file-format.md § Composite Tensors]
    conflict: The page on composites says that a head and its members have consecutive entries in a file's index. That is no longer true once the index is sorted by name. The page on files allows such sorting, and finds the members by the offsets of their descriptors instead.
    example: A head named `z` has the members `a` and `b`. In a sorted index, the head is the last entry and no entry follows it.
    vector: file/composite/read/sorted
    readings: [Members follow their head by offset., Members follow their head in the index.]
    ruling: Members follow their head by offset, whatever the order of the index.
    upstream: It goes by the offsets too.
    correction: Say that they are consecutive in the tensor region, and leave the index out.

  - number: 82
    title: Not every empty tensor is valid and without data
    where: [data-model.md § Empty Tensors, file-format.md § Empty Tensors, layouts/csr.md § Buffer Size, quantization/mxfp.md § Validity Constraints]
    conflict: Readers have to accept every empty tensor, and its data is said to take no bytes. But an empty sparse tensor can still have a buffer of pointers, and MXFP orders readers to refuse a quantized axis of length zero.
    example: A CSR matrix without columns still has a buffer of row pointers, which a file has to hold.
    vector: tensor/csr/decode/axis-1-empty
    readings: [The rule of the layout or the scheme wins., The general sentence wins.]
    ruling: The rule of the layout or the scheme wins.
    upstream: It accepts an empty sparse tensor with its pointers.
    correction: Confine the size of zero to the buffer of elements, and let schemes forbid an empty axis.

  - number: 83
    title: A tile's offset is called a byte offset
    where: [layouts/tiled.md § Element Address, layouts/tiled.md § Example]
    conflict: The steps for finding an element multiply the number of its tile by the elements in a tile, and call the product a byte offset. They then add it to an offset in elements, as does the example.
    example: With tiles of 8 float32 elements, tile 3 starts at element 24, which is byte 96.
    facts:
      - 'size("float32", 3 * 8) == 96 and 3 * 8 == 24'
    vector: data/tiled/elements/spec-example-uint16
    readings: [The offset counts elements., The offset counts bytes.]
    ruling: The offset counts elements.
    upstream: It counts elements too.
    correction: Call it an element offset.

  - number: 57
    title: The number of blocks is rounded two ways
    where: [quantization.md § Open Questions, quantization/per-block-affine.md § Block Layout, layouts/block-paged.md § Scale-buffer size]
    conflict: A resolved question gives the number of blocks as the length of the axis divided by the block size, and the page on paged tensors repeats that. The scheme itself rounds the quotient up, and multiplies it by the lengths of the other axes.
    example: The shape [2, 6] with blocks of 4 has 4 scales.
    facts:
      - 'len(hr.quantize(np.ones((2, 6)), "per_block_affine", block_size=4).scales) == 4'
    vector: values/per-block/values/uint8-partial-5x3-dirty
    readings: [The scheme's formula holds., The plain quotient holds.]
    ruling: The scheme's formula holds.
    upstream: It rounds up.
    correction: Refer to the scheme's formula.

  - number: 71
    title: The checksum flag is set after the header has gone out
    where: [file-format.md § Writer Protocol, file-format.md § File Flags]
    conflict: The writer's last step sets the checksum flag. That flag is in the header, which the first step wrote, and the writer may not seek back.
    example: A writer that sends a file into a pipe cannot carry out the last step.
    also: [file/tensors/write/one]
    readings: [The flag is set when the header is written., The writer goes back to the header.]
    ruling: A writer that will add a checksum sets the flag when it writes the header.
    upstream: It sets the flag when it writes the header.
    correction: Set the flag in the first step.
    related: [13]

  - number: 58
    title: The worked descriptor has an oversized buffer
    where: [metadata.md § Worked Example]
    conflict: The buffer is four times as large as the elements need. That is valid, since the size is a minimum, but it looks like the result of the size formula.
    example: A float32 tensor of the shape [3, 4] takes 48 bytes, and is given 192.
    facts:
      - 'hr.Tensor.from_numpy(np.zeros((3, 4), np.float32)).nbytes == 48'
    quoted: [192]
    vector: tensor/header/decode/spec-example
    readings: [A data buffer may be larger than needed., The example is invalid.]
    ruling: A data buffer may be larger, unless the layout is Hilbert. Buffers of indices and parameters have exact sizes. The sizes of sparse values, of page pools and of empty tensors read as exact too. We accept spare bytes there, and no vector asks that of a port.
    upstream: It accepts the example.
    correction: Use the exact size, or say that the rest is spare.

  - number: 59
    title: Duties stand in notes that are not normative
    where: [layouts/block-paged.md § Additional Descriptor Fields, metadata.md § Statistics Section, layouts/coo.md § Buffer Size]
    conflict: Several notes are marked as not normative, and yet state duties with the key word MUST. Some only repeat a rule from elsewhere, as COO's note on the byte offset does. Others are the only place that states the duty.
    example: Only a note demands wide indices for a very large pool of pages. Likewise, only a note orders a writer to leave out statistics that it has not computed.
    vector: tensor/block-paged/reject/narrow-pool-too-large
    also: [tensor/coo/reject/offset-1]
    readings: [Duties in notes bind., They are advice.]
    ruling: We follow these notes. A sparse tensor with a byte offset, or a pool that is too large for its indices, is invalid. Refusing them is of the level `strict`.
    upstream: Its decoder accepts a sparse tensor with an offset.
    correction: Move the duties out of the notes.

  - number: 85
    title: References name headings that do not exist
    where: [versioning.md § Evolvability Contract, memory-layout.md § Sub-Byte Types, data-model.md § Scalar Tensors]
    conflict: The page on versions refers to the headings Type Tag Space, Layout Tag Space and Device Tag Space. Two other pages refer to the headings Encoding and Sub-Byte Packing of the page on element types. None of these exists.
    example: The normative way to extract a six-bit element is said to stand under Encoding. It stands under the heading on six-bit packing.
    correction: Name the headings that exist.

  - number: 86
    title: The citation of QLoRA has a wrong author
    where: ['references.md § [QLoRA]']
    conflict: One of the paper's four authors is given under another name than in that project's own citation.
    example: The third author is given as Rodola, where the project has Holtzman.
    correction: Correct the name.

Level 3 and the C ABI cannot be assessed:
  - number: 87
    title: A data frame does not say which buffer it fills
    where: [interchange.md § TENSOR_DATA Payload, interchange.md § TENSOR_DESCRIPTOR Payload, interchange.md § RDMA_REGISTER Payload]
    conflict: A data frame holds an offset into the tensor's data buffer, and some bytes. It has no buffer index, although every sparse or paged tensor has several buffers, as do most quantized ones. The offsets of a tensor's frames have to rise without gaps, so they cannot start again for each buffer. No sentence says that the buffers are joined into one, or in which order and with what padding. An RDMA transfer likewise registers a single region.
    example: An int8 vector of 4 elements, quantized in one block, has 4 bytes of codes and 4 bytes of scale. A frame with the offset 4 lies beyond the data buffer, and no frame can name the buffer of scales.
    facts:
      - '[len(b) for b in hr.quantize(np.ones(4), "per_block_affine", block_size=4).buffers] == [4, 4]'
    correction: Add a buffer index to each frame, and send the buffers in the order of the buffer table. Register one RDMA region for each buffer.
    related: [36]

  - number: 88
    title: PING and PONG have no payload and no rule
    where: [interchange.md § Message Types, compliance.md § Level 3 — Network Transport]
    conflict: Every implementation of the transport has to support `PING` and `PONG`. The spec gives them a tag and calls them a keepalive request and its response, and says no more. Every other message type has a section on its payload. Nothing orders an answer to a `PING`, or says on which stream and how soon it comes.
    example: A client sends a `PING` with a payload. One server echoes the payload, another answers with an empty `PONG`, and a third refuses the message as malformed. No test can call any of them wrong.
    correction: Define both payloads. Have the receiver answer each `PING` with one `PONG` on the same stream, and say whether it may do so between data frames.

  - number: 89
    title: Streams are neither opened nor closed
    where: [interchange.md § Message Framing, interchange.md § Parallel Transfer Flow, interchange.md § ERROR Payload, interchange.md § Open Questions Summary]
    conflict: Every message has a stream id, of which the spec says only that it is opaque and that zero is reserved. It expressly defers the rules for several streams on one connection, but a single stream needs rules too. Nothing says who chooses an id, which id the opening handshake uses, or when an id is free again. Many rules tell a peer to close a stream while the connection may stay open, and no message does that except an error. In a parallel transfer the server answers on several streams, and no field ties them to the request.
    example: A client asks for two tensors of one shape, and allows parallel shards for both. The shards arrive on streams that the client did not open, and it cannot tell which tensor each belongs to.
    correction: Give the handshake a fixed id, and let clients and servers choose ids from separate ranges. Say which messages end a stream, and put the id of the request into each shard's descriptor message.

  - number: 90
    title: An error closes the stream on which the RDMA fallback goes on
    where: [interchange.md § RDMA_REGISTER Payload, interchange.md § ERROR Payload, interchange.md § Message Types]
    conflict: A receiver that cannot set up RDMA has to answer with an `ERROR`, and the sender then has to send the tensor in ordinary data frames. But both peers have to close a stream as soon as an `ERROR` is sent on it. None of the error codes stands for a failed RDMA setup either, so the sender cannot tell this error from a final one.
    example: A client cannot pin memory, sends an `ERROR` and closes the stream. The server has to send data frames on that stream, and also has to close it.
    correction: Add a message that declines RDMA and leaves the stream open.
    related: [89]

  - number: 91
    title: Data frames go only to the client, and yet a client sends them
    where: [interchange.md § Message Types, interchange.md § TENSOR_PUT Flow]
    conflict: The table of messages gives `TENSOR_DATA` and `TENSOR_DATA_END` one direction, from the server to the client. To push a tensor with `TENSOR_PUT`, a client sends both to the server.
    example: A server that checks each message against the table refuses the first data frame of every pushed tensor.
    correction: Allow both messages in either direction.

  - number: 92
    title: TENSOR_PUT has two payloads
    where: [interchange.md § TENSOR_PUT Payload, metadata.md § Interaction with Other Sections]
    conflict: The page on interchange gives the payload as a key, a descriptor with a length before it, and the total size of the data. The page on metadata says that in this message, as in `TENSOR_DESCRIPTOR`, the descriptor is followed by the total size, a shard index and a shard count.
    example: After the descriptor, a server expects 8 more bytes by the one page, and 16 by the other.
    facts:
      - 'size("uint64", 1) == 8 and size("uint64", 1) + size("uint32", 2) == 16'
    correction: Confine the sentence in the page on metadata to `TENSOR_DESCRIPTOR`, or add the two shard fields to `TENSOR_PUT`.

  - number: 93
    title: A pushed tensor needs a data frame, even without data
    where: [interchange.md § TENSOR_PUT Flow, interchange.md § Ordering Invariant]
    conflict: A tensor without data has to be sent without any data frame. That rule stands in a section on what servers send, and the flow for a pushed tensor shows one or more frames.
    example: A client pushes an empty tensor. It sends one frame without data by the flow, and no frame by the rule.
    correction: Show zero or more frames in the flow, and let the rule hold in both directions.

  - number: 94
    title: hurray_buffer_from_ptr has two signatures
    where: [c-ffi.md § Buffer Release Callbacks, c-ffi.md § C ABI Version, hurray.h]
    conflict: The page on the C ABI declares this function with 7 parameters. The header declares it with 9, and has `sync_mode` and `memory_class` between the device tag and the release callback. Both call themselves version 4 of the ABI, so a check of the version does not tell them apart.
    example: A binding that is written from the page passes its release callback as the fifth argument. The library reads the sync mode there, and takes its last two arguments from places that the caller never set.
    quoted: [7, 9, 4]
    correction: Print the signature of the header in the page.

  - number: 95
    title: The C ABI has no call that hands an event to the consumer
    where: [buffer-protocol.md § Consumer Requirement, c-ffi.md § Per-Mode Payloads, hurray.h]
    conflict: For a buffer with the sync mode `SYNC_EVENT`, a consumer has to fetch the producer's event through the C ABI and wait on it. The page on the C ABI lists the fields of that handoff, but names no function or structure for it. The header has `hurray_buffer_handoff_event`, which only checks fields that its caller supplies. No function in it returns an event.
    example: A consumer receives a GPU buffer, and reads `SYNC_EVENT` from `hurray_buffer_sync_mode`. It has no call by which to get the event that it must wait on.
    correction: Declare the handoff functions in the page, and add one that returns a buffer's event and its release callback.

Withdrawn:
  - number: 39
    title: A quantization descriptor on its own
    withdrawn: The spec defines a quantization descriptor only as a part of a tensor's descriptor, and checks its axis and its buffer indices against that tensor. Nothing is missing there. It is the suite's own operation `quant.decode` that decodes one alone, so the suite accepts either answer when a value could fit no tensor.
    where: [quantization/per-channel-affine.md § Binary Encoding, quantization/per-channel-affine.md § Referenced Buffers]
    points: [lone-axis, lone-index]
