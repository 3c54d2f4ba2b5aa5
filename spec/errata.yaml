# Where the spec is wrong or unclear, by the harm that it does. `docs/reference/errata.md` is made from this.
# An entry holds one fault, which the format's authors could settle with one decision.
#
# `number` is permanent. A new entry takes the next one, whatever its place in this file, and none is ever reused.
# `withdrawn` says why an entry is no erratum after all, and takes the place of its argument.
# `points` are contested points of the suite, which bring their readings and vectors along. Other entries list their
# own `readings`. `vector` is an example, `also` has more of them, and `related` has the numbers of other entries.
# `facts` are conditions that `tests/suite/test_errata.py` evaluates. Every number in an entry's `conflict` and
# `example` has to occur in one of them, or else among those `quoted` from the spec.
# `mended` says what upstream has changed since the pinned commit, and is set only where we have read the later text.

Readers get different values without any error:
  - number: 1
    title: Partial blocks move the lines after them
    where: [quantization/per-block-affine.md § Padding, layouts/row-major.md § Implicit Strides]
    conflict: A partial block is stored whole, which lengthens each line. Row-major strides come from the logical shape, which does not.
    example: In the shape [2, 6] with blocks of 4 along the last axis, element [1, 0] is at address 8 or at 6.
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
    conflict: The formula interleaves as if all axes had equal bit counts, while the size adds the counts up. The advice to take the fewest bits for each axis often gives unequal counts, and gives a forbidden count of zero for an axis of length one.
    example: With the shape [2, 4] and the bits [1, 2], the last element has the address 11, in a buffer of 8 elements.
    facts:
      - 'hr.Tensor.from_numpy(np.arange(8, dtype=np.uint8).reshape(2, 4), hr.Morton((1, 2))).buffers[0][11] == 7'
      - 'refused(lambda: hr.Tensor.from_numpy(np.zeros((1, 2)), hr.Morton((0, 1))))'
    points: [morton-holes]
    ruling: The formula holds, and the buffer has to reach its largest address as well as the stated size. By default, we write equal bit counts.
    upstream: It computes the formula as written.
    correction: Skip an axis once its bits are used up, or demand equal bit counts.

  - number: 3
    title: A sparse correction would erase its base
    where: ['layouts/composite.md § Overlay (`0x02`, v1.0: sealed only)', layouts/composite.md § Example]
    conflict: A correction replaces everything in its box. In the example, a sparse correction spans the whole tensor, and yet the base shows wherever nothing is stored.
    example: A correction that stores one outlier leaves the other elements alone, or sets them all to zero.
    facts:
      - 'hr.Composite.overlay(np.ones(2), [((0,), hr.Tensor.from_numpy(np.array([0.0, 5.0]), "coo"))]).to_numpy().tolist() == [1, 5]'
    points: [sparse-correction]
    ruling: Only stored entries replace, stored zeros included.
    upstream: It validates composites, but does not merge them.
    correction: Say that a sparse member covers its stored entries only.

  - number: 4
    title: The largest E2M3 value is misprinted
    where: [element-types.md § Sub-Byte Floating-Point Types]
    conflict: The text gives 3.75 as the largest value, although its own formula gives 7.5.
    example: The code 0x1f is 7.5 here and in gfloat. A quantizer that clamps at 3.75 never uses the top binade.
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
    where: [quantization/mxfp.md § Dequantization Formula]
    conflict: The scheme is presented as the OCP's microscaling, where an 8-bit integer is a fixed-point number. Hurray takes the integer as it is.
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
    conflict: Per tensor, code and zero point are subtracted as signed 32-bit integers, which cannot hold every uint32 code or every difference. Per-channel affine names no precision at all. Per-block affine sets no range for its zero points, so it can overflow too.
    example: The uint32 code 0xffffffff with a zero point of 0 gives the difference 4294967295, or -1.
    facts:
      - 'value("uint32", 0xffffffff) == 4294967295'
      - 'value("int32", 0xffffffff) == -1'
      - 'hr.ElementType.INT32.bits == 32'
      - 'dequantized("uint32", 1, hr.PerTensorAffine(1, 0), bytes([255] * 4))[0] == np.float32(4294967295)'
    points: [affine-overflow, channel-precision]
    ruling: The difference is exact, is rounded to float32, and is then scaled in float32. Where nothing overflows, that is the formula as written.
    upstream: It has no dequantizer.
    correction: Define the difference as exact, in one sentence for all affine schemes.

  - number: 7
    title: Sparse tensors and quantization do not fit together
    where: [layouts/csf.md § Quantization Compatibility, layouts/csr.md § Buffer Table]
    conflict: CSF is said to combine with schemes as COO and CSR do, but those fix their number of buffers and so have no room for scales. It is unclear whether blocks run over logical positions or over stored entries, and whether the implicit zero is a code or a value.
    example: With a zero point other than zero, a missing entry is either the number zero or the dequantized code zero.
    points: [sparse-parameter-buffers, sparse-missing-entry, sparse-blocks, sparse-partial-block]
    ruling: Parameter buffers follow the layout's own, and are indexed by logical position. A missing entry is the number zero. Partial blocks are refused.
    upstream: Its decoder accepts any such descriptor, even one whose scales are the coordinates. Its Python constructor demands that parameter buffers follow those of the layout.
    correction: Add one section on quantized sparse tensors, and let the buffer counts refer to it.

  - number: 8
    title: Nested tiles can collide
    where: [layouts/tiled.md § Element Address, layouts/tiled.md § Recursive Tiling]
    conflict: An inner tile need not divide the tile around it. Its padding then runs into the next outer tile.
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
    conflict: One sentence applies the corrections one after another, in the head's type. The rule for adding takes the base plus the sum of the corrections, which rounds differently. Integer overflow is not mentioned.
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
    readings: [The result is a float32., The result has the reader's precision.]
    ruling: The result is a float32, with subnormals kept. A wider product gives the same result once it is rounded to float32.
    upstream: It has no dequantizer.
    correction: Name the result type, as per-tensor affine does.

  - number: 11
    title: NF4 is not laid out as in bitsandbytes
    where: [quantization/nf4.md § Description, quantization/nf4.md § Valid Storage Types]
    conflict: The page is consistent, but takes its levels and its advised block size from bitsandbytes, which suggests that buffers carry over. That library puts the first code in the high nibble, and cuts its blocks from the flattened tensor.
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
    where: [metadata.md § Buffer Table, buffer-protocol.md § Buffer Handle]
    conflict: One page reserves the last three bytes and has readers refuse anything but zeros. The other gives two of them to the sync mode and the memory class.
    example: A handle in unified memory is valid by one page, and has to be refused by the other.
    vector: tensor/buffer/decode/cpu-unified
    readings: [The buffer protocol holds., The page on metadata holds.]
    ruling: The buffer protocol holds, so a sync mode or a memory class other than zero has to be read.
    upstream: It reads both fields.
    correction: Bring the table in the page on metadata up to date.

  - number: 13
    title: A one-pass writer cannot know the metadata flag
    where: [file-format.md § File Flags, file-format.md § Writer Protocol]
    conflict: The flag is in the header, which goes out before a streaming writer need know whether it will have metadata. The writer's steps also set the checksum flag last, although they forbid seeking back.
    example: Each file with metadata that upstream writes has the section, but not the flag.
    points: [unflagged-metadata]
    ruling: A section without the flag is read, and a validator reports it. The flag without a section is refused. Our writer takes its metadata first, and sets the flag.
    upstream: It never sets the flag, and reads by the trailer.
    correction: Let the trailer alone decide, and retire the flag. Set the checksum flag in the first step.

  - number: 14
    title: The sequential reader expects padding that need not be there
    where: [file-format.md § Sequential Reader (No Seek), file-format.md § Writer Protocol, file-format.md § Alignment and Padding Summary]
    conflict: Both procedures pad to a page after a tensor's last buffer. The summary of alignments asks only that the next descriptor start at a multiple of 8.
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
    where: [file-format.md § Composite Tensors, file-format.md § Writer Protocol]
    conflict: One section forbids page padding after a composite's head. The writer's steps pad after every descriptor.
    example: The first member follows its head at once, or on the next page.
    points: [padded-head]
    ruling: Both are read. A writer does not pad, and we write the end of the descriptor as a head's data offset.
    upstream: Its writer pads at this commit, and its reader takes both.
    correction: Exempt heads in the steps, and define the data offset of a head.
    mended: The writer's steps exempt heads, and a head's data offset is the end of its descriptor. The sequential reader still expects the padding.

  - number: 16
    title: Six-bit elements have two sizes
    where: [element-types.md § 6-bit packing, element-types.md § Buffer Size Calculation]
    conflict: Rounding up to bytes and rounding up to groups are given as one formula, but they differ.
    example: 1 element takes 1 byte or 3, and 5 elements take 4 bytes or 6.
    facts:
      - '(size("float6_e2m3", 1), size("float6_e2m3", 5)) == (3, 6)'
      - '(math.ceil(1 * 6 / 8), math.ceil(5 * 6 / 8)) == (1, 4)'
    points: [six-bit-size]
    ruling: Whole groups, everywhere.
    upstream: Its size function counts whole groups, but its decoder does not check a buffer's size.
    correction: Delete the formula that rounds to bytes.

  - number: 17
    title: The lowest E8M0 code is no NaN
    where: [element-types.md § Float8 Variants, quantization/mxfp.md § Referenced Buffer, quantization/mxfp.md § Dequantization Formula]
    conflict: The code 0x00 is banned as a NaN of the OCP's. In ml_dtypes and gfloat it is an ordinary scale, and the remark under MXFP's formula names only 0xff as an exception.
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
    where: [quantization.md § Buffer Table Placement Rules, quantization/per-channel-affine.md § Referenced Buffers]
    conflict: Sharing is allowed if both arrays start at offset zero, and yet the zero points follow the scales. Each scheme also wants a buffer of exactly the size of one array.
    example: One buffer with the scales and then the zero points has the wrong size for either.
    points: [shared-parameter-buffer]
    ruling: It is read, with no gap between the arrays. We never write it.
    upstream: It accepts the shared index, and does not check the sizes of these buffers.
    correction: Drop sharing, or exempt it in each scheme and align the second array.

  - number: 19
    title: Paged quantization has rules for one scheme only
    where: [layouts/block-paged.md § Per-scheme composition, layouts/block-paged.md § Scale-buffer size, layouts/block-paged.md § Storage Invariants]
    conflict: A scale for each slot is demanded of every quantized paged tensor, although schemes per tensor and per channel are said to work as usual. Per-block affine is said to coincide with slots, but its own formula gives a scale for each page, head and channel. NF4 and MXFP are not mentioned.
    example: A paged tensor with one scale in its descriptor has no buffer of scales to be sized.
    points: [paged-parameters, paged-nf4]
    ruling: Only per-block affine has a scale for each slot. The other affine schemes work as usual, and the rest are refused.
    upstream: It checks the axis and the block size of the affine schemes, and accepts NF4 and MXFP.
    correction: Confine the rule on slots to per-block affine, and rule on the other two schemes.

  - number: 20
    title: An empty buffer has two least alignments
    where: [metadata.md § Buffer Table, buffer-protocol.md § Buffer Handle]
    conflict: One page always wants 64. The other lets an empty buffer have any power of two.
    example: An empty buffer with an alignment of 1.
    facts:
      - 'hr.TensorDescriptor.decode(hr.TensorDescriptor("uint8", (0,), [hr.BufferHandle(0, 1)]).encode())[0].buffers[0].alignment == 1'
      - 'hr.Tensor.from_numpy(np.zeros(0)).descriptor.buffers[0].alignment == 64'
    points: [empty-buffer-alignment]
    ruling: Any power of two is read. By default, we write 64.
    upstream: It reads any power of two, and its constructor for empty buffers writes 1.
    correction: Repeat the exception in the page on metadata.

  - number: 21
    title: A quantized member cannot have its head's type
    where: [layouts/composite.md § Element type across members, quantization/per-tensor-affine.md § Dequantization Formula]
    conflict: Members have to decode to the head's type. Schemes compute in float32, and no rule converts their result.
    example: The page's own example puts a quantized int4 base under a float16 head.
    points: [quantized-member]
    ruling: Any float head is allowed. The float32 values are rounded to it, with ties to even.
    upstream: It does not check the type of a quantized member.
    correction: Define the decoded type of a quantized member.

  - number: 22
    title: Zero may or may not be a checksum
    where: [file-format.md § Trailer, file-format.md § Open Questions]
    conflict: The flag says whether the field is valid. A resolved question says that zero stands for not computed.
    example: A file with the flag set and a field of zeros.
    points: [zero-checksum]
    ruling: The flag decides.
    upstream: It verifies when the flag is set, and ignores the field otherwise.
    correction: Delete the sentence among the questions.

  - number: 23
    title: Unknown flags are to be both ignored and refused
    where: [versioning.md § Compatibility Matrix, compliance.md § Level 1 — Reader]
    conflict: The table on versions says to ignore unknown flags and tags. The prose below it, and the page on metadata, say to refuse them. The list for readers says both to refuse reserved flags and to skip the sections of unknown ones.
    example: A descriptor of a later minor version with one more flag.
    points: [later-flags]
    ruling: It is refused. A reader without statistics or composites skips those sections, whose flags this version defines.
    upstream: It refuses it.
    correction: Take flags and tags out of the table's row, and drop the skipping from the list.

  - number: 24
    title: The zero-point index of a symmetric block scheme
    where: [quantization/per-block-affine.md § Binary Encoding]
    conflict: The table of fields says that the index is ignored. The table of flags demands the sentinel.
    example: The symmetric flag, with an index of zero.
    points: [symmetric-block-index]
    ruling: The sentinel is required.
    upstream: It requires the sentinel.
    correction: Word the field as per-channel affine does.

  - number: 25
    title: Page alignment is advice, and then a duty
    where: [buffer-protocol.md § Page Alignment for GPU and IPC]
    conflict: One sentence recommends it for GPU buffers, and the next requires it.
    example: A CUDA buffer with the alignment of host memory.
    facts:
      - 'len(list(hr.TensorDescriptor("uint8", (1,), [hr.BufferHandle(1, 64, "cuda")]).tolerated_faults())) == 1'
    points: [device-alignment]
    ruling: It is read, and a validator reports it.
    upstream: It accepts it.
    correction: Keep one of the two sentences.

  - number: 26
    title: An empty buffer in a file has two places
    where: [file-format.md § Empty Tensors, file-format.md § Composite Tensors]
    conflict: One passage asks only for padding up to the next descriptor. The other aligns an empty buffer like any other.
    example: An empty buffer right after its descriptor.
    points: [empty-buffer-place]
    ruling: The index is trusted on reading. We align it on writing.
    upstream: It aligns it, and reads both.
    correction: Say that the offset of an empty buffer means nothing.
    mended: For writers. Their steps now align an empty buffer like any other.

  - number: 27
    title: Nesting limits do not say what they count
    where: [layouts/composite.md § Binding, layouts/tiled.md § Additional Descriptor Fields]
    conflict: Composites have 8 levels, with or without the outermost head and the leaves. For tiles, that number is only advice.
    example: 8 heads around one tensor.
    facts:
      - 'hr.CompositeHead.max_depth == hr.Tiled.max_depth == 8'
    points: [composite-depth, tile-depth]
    ruling: Each head and each tiling is a level, and eight of them pass. A reader's limit on tiles may be higher or lower, but it has to exist and to allow three levels.
    upstream: Tiles are limited as here. Its core library allows eight heads too, but its readers allow 64 unless told otherwise. Our adapter sets them to eight.
    correction: Give one example at the limit, and make the limit binding for tiles.

  - number: 28
    title: Partitions without elements or members
    where: [layouts/composite.md § Head Layout-Specific Fields, layouts/composite.md § Partition (`0x01`)]
    conflict: A note says that a partition without members passes every check, but it covers nothing. The formula for overlap flags an empty member that lies inside another.
    example: A head with elements, and a member count of zero.
    points: [memberless-partition, empty-member]
    ruling: Only an empty head may have no members. The formula holds as written.
    upstream: It reports a gap in the one case, and an overlap in the other.
    correction: Confine the note to empty heads, and exempt empty members.

  - number: 60
    title: Heads without members are valid, but unwanted
    where: [layouts/composite.md § Head Layout-Specific Fields, layouts/composite.md § Close-time checks (at the Nth member)]
    conflict: A note calls such a head valid, and does not expect writers to produce one. An overlay without members has to be refused, but that order stands among the checks on a whole composite.
    example: The descriptor of an overlay's head with a member count of zero, decoded on its own.
    points: [lone-overlay, memberless-writing]
    ruling: That head is refused at once, and every reader has to refuse it in a stream or a file. We write other heads without members when asked to.
    upstream: It refuses the overlay only when it assembles a composite, and writes the other heads.
    correction: Move the check to the head's own fields, and say whether a writer may emit such a head.

  - number: 61
    title: The reserved bytes of a file's header may or may not come into use
    where: [file-format.md § File Header, versioning.md § Compatibility Matrix, versioning.md § Spec Amendment Rules]
    conflict: The bytes have to be zero, and are kept for later use. A reader is to ignore what a later minor version adds, but such a version may not put a field at a fixed place in an existing structure.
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
    conflict: The table allows any width above a byte, with a packing factor of 1. The prose and its size formula assume whole bytes.
    example: A private type of 12 bits.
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
    where: [metadata.md § Extension Type Section, element-types.md § Type Identifier Encoding, versioning.md § Out of Scope]
    conflict: A private tag without an agreement counts as unknown, and unknown types are refused. Readers are also told to compute buffer sizes for private types that they do not understand.
    example: A private type of one byte, from an unknown writer.
    vector: tensor/extension/decode/width-8
    readings: [It is sized and carried., It is refused without an agreement.]
    ruling: A port that claims private types sizes it, and carries its elements as raw bits. Any other may refuse it.
    upstream: It accepts it.
    correction: Exempt described private types from the rule on unknown tags.

  - number: 33
    title: Members on different devices are allowed, and deferred
    where: [layouts/composite.md § Members, layouts/composite.md § Deferred]
    conflict: Each member has its own device tags. A note lists mixed devices among the features that this version lacks.
    example: A group with one member on the CPU and one on a GPU.
    facts:
      - 'len(hr.Composite.group([np.ones(1), hr.Tensor(hr.TensorDescriptor("uint8", (1,), [hr.BufferHandle(1, 4096, "cuda")]), [bytes(1)])]).members) == 2'
    readings: [Members may differ in their devices., All members share one device.]
    ruling: They may differ.
    upstream: It does not compare the devices of members.
    correction: Take the item out of the note.

  - number: 34
    title: A scheme grows with or without a new version
    where: [versioning.md § Worked Example, quantization.md § Version Compatibility, quantization.md § Descriptor Header]
    conflict: A new field demands a new scheme version, which older readers refuse. The worked example adds a field that older readers skip. Each scheme also has a fixed length, while the header allows padding of unstated content.
    example: An MXFP descriptor of 20 bytes instead of 16, at the first scheme version.
    facts:
      - 'hr.Mxfp(0, 32, 1).encoded_len == 16'
      - 'hr.TensorDescriptor.decode(hr.TensorDescriptor("int8", (32,), [hr.BufferHandle(32), hr.BufferHandle(1)], quantization=hr.Mxfp(0, 32, 1), quantization_padding=b"more").encode())[0].quantization_padding == b"more"'
    quoted: [20]
    vector: tensor/mxfp/decode/padded-long
    readings: [The extra bytes are skipped., They are invalid without a new scheme version.]
    ruling: They are accepted, and kept when the descriptor is written again. We add none of our own.
    upstream: It accepts them.
    correction: Say which additions need a new scheme version, and what padding may hold.

The spec gives no answer:
  - number: 35
    title: A paged tensor does not record its sequence lengths
    where: [layouts/block-paged.md § Logical Shape, layouts/block-paged.md § Storage Invariants]
    conflict: The pointers count pages, and the shape has only the total of tokens. Readers are still told not to pass a sequence's last token.
    example: With pages of 4, sequences of 2 pages and 1 page may hold 9 tokens as 5 and 4, or as 8 and 1.
    facts:
      - 'len({(t.descriptor.encode(), *map(bytes, t.buffers)) for n in ((5, 4), (8, 1)) for t in [hr.Tensor.from_numpy(np.zeros((9, 1, 1)), hr.BlockPaged(4, 2 + 1, 2), lengths=n)]}) == 1'
    vector: data/block-paged/elements/uint8
    readings: [The lengths travel separately., Only lookups by sequence and token are defined.]
    ruling: The caller supplies the lengths, unless they are forced. Vectors carry them in the request.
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
    conflict: One line has readers validate the number and the sizes of the buffers. It does not say against what, or whether that happens when the descriptor is decoded or when the data is used.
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
    where: [compliance.md § Level 2 — Writer]
    conflict: The spec says what a writer emits, and not what it does when its caller asks for something else. One line tells it to set the offset of a sparse tensor to zero.
    example: A caller asks for a sparse tensor with a byte offset.
    vector: tensor/coo/refuse/offset-1
    readings: [The writer refuses or corrects the fields., The caller answers for them.]
    ruling: A writer does not emit them. We refuse. A port may instead correct the byte offset, alignments, byte sizes, sync modes, the combine operation or the statistics.
    upstream: Its constructors refuse many such fields, and it emits the others as given.
    correction: Say that a writer never emits an invalid descriptor, whatever it is asked.

  - number: 37
    title: Spare bytes at the current minor version
    where: [metadata.md § Version Compatibility, file-format.md § Index Section]
    conflict: Later minor versions may append fields, but nothing says whether bytes may be left over in the current one.
    example: A descriptor that is one byte longer than its fields.
    points: [spare-descriptor-bytes, spare-section-bytes]
    ruling: They are refused. At a later minor version, they are kept in a descriptor and skipped in a file's sections.
    upstream: It refuses them in a descriptor, and accepts them in a file's sections.
    correction: Forbid them.

  - number: 38
    title: Nothing bounds sizes and counts
    where: [data-model.md § Total Element Count, metadata.md § Shard Section]
    conflict: Products of lengths and the end of a shard can pass 64 bits, and overflow is never mentioned.
    example: The shape [4294967296, 4294967296] has 0 elements if the product wraps.
    facts:
      - 'np.prod(np.uint64([4294967296, 4294967296])) == 0'
      - 'np.iinfo(np.uint64).bits == 64'
      - 'refused(lambda: hr.TensorDescriptor("uint8", (4294967296, 4294967296), [hr.BufferHandle(0)]))'
    points: [element-count]
    ruling: Arithmetic is exact, and what does not fit is refused.
    upstream: Its decoder accepts such a shape, and its element count then gives no answer. A shard's end saturates.
    correction: Demand exact arithmetic, and bound the number of elements.

  - number: 40
    title: An unknown layout cannot be skipped
    where: [versioning.md § Stability Commitments]
    conflict: Permissive readers are promised the buffer table behind an unknown layout. Layout fields have no length before them, so the table cannot be found.
    example: A reserved layout tag, followed by fields of unknown size.
    vector: tensor/layout-tag/reject/0c
    readings: [Only the header and the shape can be read., New layouts will have a length.]
    ruling: Unknown layouts are refused. Permissive mode is not assessed.
    upstream: Its decoder has no permissive mode.
    correction: Give the fields of every future layout a length prefix.

  - number: 41
    title: Files leave several cases open
    where: [file-format.md § Index Encoding, file-format.md § KV Value Types]
    conflict: A file is introduced as holding at least one tensor, but no rule demands that. Nothing covers regions that overlap, an empty array, or how to skip a private value.
    example: An array of no elements, which still has an element type.
    vector: file/metadata/read/int64-array-empty
    points: [empty-file, empty-array-writing]
    readings: [What is not forbidden is valid., What is not described is invalid.]
    ruling: Empty files and arrays are valid. We keep the element type of an empty array, but a port need not. Overlaps and private values are refused.
    upstream: Its writer refuses an empty array, and its reader drops the type. It refuses private values, and does not look for overlaps.
    correction: List these cases.

  - number: 42
    title: Dynamic axes are never resolved
    where: [data-model.md § Dynamic Dimensions]
    conflict: The reader is sent to the page on interchange for the real length, and that page does not mention the subject.
    example: A stream with a dynamic axis.
    vector: tensor/shape/decode/dynamic-first
    readings: [Such a tensor is carried but not read., The length follows from the buffer.]
    ruling: It is carried. Its elements are refused until the caller gives a length.
    upstream: It carries it.
    correction: Define a mechanism, or keep dynamic axes out of streams and files.

  - number: 43
    title: Many rules name no duty for readers
    where: [layouts/csr.md § Storage Invariants, layouts/tiled.md § Additional Descriptor Fields]
    conflict: Checking invariants is advice, but refusing a violation is a duty. Many reserved fields must be zero, with nothing said of a reader that finds otherwise.
    example: A reserved byte of a tiled layout that is not zero.
    vector: tensor/tiled/reject/int16-layout-reserved-byte-0-is-01
    readings: [Every rule on the bytes binds readers., Only an explicit duty binds them.]
    ruling: A rule is `must` if readers are told to enforce it, or cannot read past a violation. The others are `strict`.
    upstream: It refuses reserved bytes of a layout that are not zero. Its readers check no buffer contents, although it has helpers for CSF and paged indices.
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
    conflict: Heads may be members of an overlay, every such member has a role, and no head may have one.
    example: A partition as the base of an overlay.
    vector: tensor/composite-head/reject/with-role
    readings: [Such nesting is impossible., A nested head may have a role.]
    ruling: It is refused.
    upstream: It refuses both forms.
    correction: Let a nested head have a role.

  - number: 46
    title: Statistics count other entries than layouts do
    where: [layouts/coo.md § Interaction with Statistics Section]
    conflict: The statistic counts elements that are not zero, and has to equal the number of stored entries. A stored zero breaks that. The rule also ignores the bit that marks the count as computed.
    example: A sparse tensor with statistics, but without the count.
    points: [uncounted-entries]
    readings: [Stored entries are counted., Non-zero elements are counted.]
    ruling: Stored entries are counted, and compared only if the bit is set.
    upstream: It does not compare them.
    correction: Define the count as stored entries for sparse layouts.

  - number: 47
    title: Six-bit elements outside contiguous layouts
    where: [memory-layout.md § Sub-Byte Types]
    conflict: The address formula is said not to apply to six-bit types, which are to be read by groups. No rule says which group holds an element of a strided or tiled tensor. The four-bit float is missing from the list of types that the formula covers.
    example: A strided tensor of six-bit floats.
    vector: data/strided/elements/float6-e2m3
    readings: [Packing applies to the element address., Such tensors are invalid.]
    ruling: Packing applies to the element address.
    upstream: It finds the group from the address, likewise.
    correction: State the rule once for all widths.

  - number: 48
    title: Tiles are to be padded, but no field can say so
    where: [memory-layout.md § Alignment, layouts/tiled.md § Additional Descriptor Fields, layouts/tiled.md § Boundary Padding]
    conflict: Writers are advised to align tiles by padding, and to count it in the strides. Outer strides count whole tiles, so they cannot express a smaller gap. The size formula also ignores strides.
    example: With tiles of 3 bytes and an outer stride of 2, the second tile starts at 6, and two tiles need 9 bytes.
    facts:
      - 'hr.Tensor.from_numpy(np.uint8([1, 1, 1, 2, 2, 2]), hr.Tiled((3,), "strided", outer_strides=(2,))).buffers[0].tobytes().index(2) == 6'
      - 'geometry.address_range(hr.Tiled((3,), "strided", outer_strides=(2,)), (6,)) == (0, 9)'
    vector: tensor/tiled/decode/outer-strided-uint16
    readings: [Gaps are whole tiles., Strides may count a smaller gap.]
    ruling: Gaps are whole tiles. The buffer has to cover the lowest and the highest address.
    upstream: It counts outer strides in whole tiles.
    correction: Drop the advice, and give the size for strided tiles.

  - number: 49
    title: Index entries and the trailer cannot grow
    where: [versioning.md § Container Version (`container_version_major` / `container_version_minor`), file-format.md § Index Encoding]
    conflict: A minor version may append a field to an index entry, but entries have no length by which to skip it. It may also append one to the trailer, although a longer trailer needs a major version.
    example: An older reader takes the new field of the first entry for the start of the second.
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
    where: [layouts/strided.md § Contiguity, layouts/strided.md § Buffer Size]
    conflict: It fails some dense tensors, and passes some that have gaps or overlaps. The size formula beside it has no case for an empty tensor.
    example: For the shape [3, 4], the strides [1, 3] span 12 addresses and fail it, while [1, 4] span 15 and pass.
    facts:
      - 'geometry.address_range(hr.Strided((1, 3)), (3, 4))[1] == 12'
      - 'geometry.address_range(hr.Strided((1, 4)), (3, 4))[1] == 15'
    readings: [Dense means without gaps., Dense means passing the test.]
    ruling: Nothing here depends on it. Overlapping strides are valid to read, and an empty tensor needs no bytes.
    upstream: It has no such test, and accepts overlapping strides.
    correction: Sort the strides, and test that each is the extent of those before it. Give an empty tensor the size zero.
    mended: In part. The test is now the one proposed here, and readers have to accept overlapping strides. The size formula still has no case for an empty tensor.

  - number: 52
    title: The table of E2M1 values
    where: [element-types.md § Sub-Byte Floating-Point Types]
    conflict: Three codes are listed as subnormal, with two values between them.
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
    where: [quantization/per-block-affine.md § Description]
    conflict: The scheme is said to cover Q4_1, which adds a float minimum where Hurray subtracts an integer. GGUF also orders nibbles differently, and keeps scales inline.
    example: gguf stores the values from 0.5 to 15.5 with a scale of 1 and a minimum of 0.5. That would need a zero point of -0.5.
    facts:
      - 'gguf.quantize(np.linspace(0.5, 15.5, 32, dtype=np.float32), gguf.GGMLQuantizationType.Q4_1)[:4].view(np.float16).tolist() == [1, 0.5]'
      - 'refused(lambda: hr.quantize(np.linspace(0.5, 15.5, 32), "per_block_affine", storage="uint4", scale=1, zero_point=-0.5))'
    readings: [Q4_1 converts exactly., Q4_1 can only be approximated.]
    ruling: Q8_0 and Q4_0 convert by repacking, once their zero scales are replaced. Q4_1 does not convert exactly.
    upstream: It has no converter.
    correction: Drop Q4_1 from the claim.

  - number: 54
    title: The shortest descriptor is longer than stated
    where: [metadata.md § Fixed Header]
    conflict: The least length is given as 20, which is only the fixed header.
    example: A group's head without axes takes 37 bytes, and a scalar 45.
    facts:
      - 'hr.TensorDescriptor.header_length == 20'
      - 'hr.Tensor.from_numpy(np.float32(0)).descriptor.encoded_len == 45'
      - 'hr.TensorDescriptor(3, (), (), layout=hr.CompositeHead(3, 0, 0)).encoded_len == 37'
    readings: [The number is the size of the shortest descriptor., It is only a first check on the length.]
    ruling: Lengths in between are refused, since the fields do not fit.
    upstream: It does the same.
    correction: Call it the size of the header.

  - number: 55
    title: Lists that disagree
    where: [compliance.md § Level 1 — Reader, quantization.md § Scheme Tag Space, metadata.md § Layout-Specific Fields, compliance.md § Mandatory Layout Support, element-types.md § Relationship to the standard numeric vocabulary]
    conflict: The mandatory layouts end at CSF in one list and at composites in another. NF4 and MXFP are optional, but have tags in the mandatory range. CSF and block-paged are missing from the list of layout fields. Sub-byte types are optional, but bool is not. A note counts the complex types as mandatory, and their table does not.
    example: A reader without block-paged meets one list for its level, and fails the other.
    vector: tensor/block-paged/decode/uint8
    readings: [The page of each feature holds., The summary lists hold.]
    ruling: All layouts up to composites are mandatory, and so is bool. Of a composite, that takes only the descriptor of its head, since the longer list is about reading descriptors. Complex types, NF4 and MXFP are optional. Missing fields lie as their own pages list them.
    upstream: It supports all of them.
    correction: Derive the lists from one table.

  - number: 56
    title: Sentences that say too much
    where: [data-model.md § Empty Tensors, layouts/composite.md § Binding, layouts/block-paged.md § Storage Invariants, layouts/tiled.md § Element Address, quantization/mxfp.md § Validity Constraints]
    conflict: Every empty tensor is said to be valid and without data, but sparse ones keep their pointers, and MXFP forbids an empty quantized axis. Members are said to be neighbours in a file's index, which sorting undoes. Writers are advised to zero a sequence's unused slots, although another sequence may use them. A tile's element offset is called a byte offset. Every member is to have its head's type, although those of a group are unrelated.
    example: A CSR matrix without columns still has a buffer of row pointers.
    vector: tensor/csr/decode/axis-1-empty
    readings: [The specific rule wins., The general sentence wins.]
    ruling: The specific rule wins. Members follow their head by offset. Only slots that no sequence uses may be zeroed. Tile offsets count elements. The members of a group may have any type.
    upstream: It agrees where it has code for the case.
    correction: Qualify each sentence.

  - number: 57
    title: The number of blocks is rounded two ways
    where: [quantization.md § Open Questions, quantization/per-block-affine.md § Block Layout]
    conflict: A resolved question divides the axis by the block size. The scheme rounds that up, and multiplies it by the other axes.
    example: The shape [2, 6] with blocks of 4 has 4 scales.
    facts:
      - 'len(hr.quantize(np.ones((2, 6)), "per_block_affine", block_size=4).scales) == 4'
    vector: values/per-block/values/uint8-partial-5x3-dirty
    readings: [The scheme's formula holds., The plain quotient holds.]
    ruling: The scheme's formula holds.
    upstream: It rounds up.
    correction: Refer to the scheme's formula.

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
    title: Slips in notes and references
    where: [layouts/coo.md § Buffer Size, versioning.md § Evolvability Contract, data-model.md § Element Type, 'references.md § [QLoRA]']
    conflict: Some duties stand in notes that are marked as not normative. Several cross-references name headings that do not exist. The summary of storage types leaves out the four-bit and six-bit floats. The citation of QLoRA has Rodola as its third author, where that project's own has Holtzman.
    example: COO's page demands a byte offset of zero only in a note. The page on versions refers to a heading Layout Tag Space, which no page has.
    readings: [Duties in notes bind., They are advice.]
    ruling: The offset has to be zero, as the page on memory layout also says. Each scheme's own list of storage types holds.
    upstream: Its decoder accepts a sparse tensor with an offset. It takes the storage types from each scheme's list.
    correction: Move the duties out of the notes, and correct the references and the summary.

Withdrawn:
  - number: 39
    title: A quantization descriptor on its own
    withdrawn: The spec defines a quantization descriptor only as a part of a tensor's descriptor, and checks its axis and its buffer indices against that tensor. Nothing is missing there. It is the suite's own operation `quant.decode` that decodes one alone, so the suite accepts either answer when a value could fit no tensor.
    where: [quantization/per-channel-affine.md § Binary Encoding, quantization/per-channel-affine.md § Referenced Buffers]
    points: [lone-axis, lone-index]
