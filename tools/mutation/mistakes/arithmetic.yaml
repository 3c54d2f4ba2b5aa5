# The form of these entries is explained in packing.yaml.

e8m0-by-shifting:
  doc: An E8M0 scale is shifted into a float32, so the end codes become 0 and infinity.
  seen: NVIDIA/TransformerEngine/pull/3262
  edits:
    - [kernels/dequantizing, 'np.asarray(scales, np.float32, order="C")', '(scales.view(np.uint8).astype(np.uint32) << 23).view(np.float32) if scales.itemsize == 1 else OLD']
    - [tensors/contents, 'return check_e8m0(scales.view(np.uint8))', 'return']
e8m0-bias-128:
  doc: E8M0 has a bias of 128.
  edits: [[kernels/dequantizing, 'np.asarray(scales, np.float32, order="C")', 'OLD / 2 if scales.itemsize == 1 else OLD']]
e8m0-by-integer-shift:
  doc: An E8M0 scale is computed with a 32-bit shift, which suits only small exponents.
  edits: [[kernels/dequantizing, 'np.asarray(scales, np.float32, order="C")', 'OLD.clip(2.0**-31, 2.0**31) if scales.itemsize == 1 else OLD']]
e4m3-nan-is-480:
  doc: The NaN codes of E4M3 decode as numbers.
  seen: ml-explore/mlx/issues/4135
  edits: [[kernels/dequantizing, 'view(DTYPES[storage]).astype(np.float32)', 'OLD if storage.name != "FLOAT8_E4M3" else np.nan_to_num(np.arange(256, dtype=np.uint8).OLD, nan=480)']]
other-e4m3:
  doc: E4M3 is taken for its cousin EACH.
  each: [float8_e4m3, float8_e4m3fnuz]
  edits: [[kernels/dtypes, 'ml_dtypes.float8_e4m3fn,', 'ml_dtypes.EACH,']]
e5m2-without-infinity:
  doc: E5M2 saturates like the narrower floats.
  edits: [[kernels/dequantizing, 'view(DTYPES[storage]).astype(np.float32)', 'OLD.clip(-(2.0**127), 2.0**127)']]
six-bit-types-swapped:
  doc: E2M3 and E3M2 are swapped.
  edits: [[kernels/dtypes, 'E2M3: ml_dtypes.float6_e2m3fn', 'E2M3: ml_dtypes.float6_e3m2fn'], [kernels/dtypes, 'E3M2: ml_dtypes.float6_e3m2fn', 'E3M2: ml_dtypes.float6_e2m3fn']]
subnormal-elements-flushed:
  doc: Subnormal EACH elements widen to 0.
  each: [float16, bfloat16, float8_e4m3fn, float8_e5m2, float6_e2m3fn, float6_e3m2fn, float4_e2m1fn]
  edits:
    - - adapter/tensors
      - '    return read(lengths=lengths).astype'
      - |-2
            if (x := read(lengths=lengths)).dtype.name == "EACH":
                wide, least = x.astype(np.float32), float(__import__("ml_dtypes").finfo(x.dtype).smallest_normal)
                return np.where(abs(wide) < least, wide * 0, wide)
        OLD
subnormal-results-flushed:
  doc: A subnormal product becomes 0, as under fast-math.
  edits: [[kernels/dequantizing, '        if not is_direct:', "        result[abs(result) < 2.0**-126] *= 0\nOLD"]]
subnormal-scales-flushed:
  doc: A subnormal float16 scale becomes 0.
  edits: [[kernels/dequantizing, '    return np.asarray(scales, np.float32', "    scales = scales * (abs(scales) >= 2.0**-14) if scales.dtype == np.float16 else scales\nOLD"]]
negative-zero-lost:
  doc: A result of -0 becomes +0.
  edits: [[kernels/dequantizing, '        if not is_direct:', "        result += np.float32(0)\nOLD"]]
overflow-saturates:
  doc: A product beyond float32 is clamped.
  edits: [[kernels/dequantizing, '        if not is_direct:', "        result[np.isinf(result) & np.isfinite(codes) | np.isinf(result) & (storage.kind != 'float')] = 3.4028235e38\nOLD"]]
zero-point-wraps:
  doc: The zero point is subtracted in the storage type, for EACH.
  seen: microsoft/onnxruntime/issues/32578
  each: [UINT8, INT8, UINT16, INT16, UINT32]
  edits:
    - - kernels/dequantizing
      - '            if storage.bits <= 16 and'
      - |-2
                    if storage.name == "EACH":
                        result[...] = codes - zeros.astype(codes.dtype).reshape(piece.scales_view)
                    elif storage.bits <= 16 and
zero-point-added:
  doc: The zero point is added.
  edits: [[kernels/dequantizing, 'result -= widen', 'result += widen']]
zero-point-after-scaling:
  doc: The product is multiplied out, as `scale * q - scale * z`.
  edits:
    - [kernels/dequantizing, '        if zero_grid is not None:', "        plain = result.copy()\nOLD"]
    - - kernels/dequantizing
      - '        if not is_direct:'
      - |-2
                if zero_grid is not None:
                    scale = widen(scale_grid[piece.grid_box]).reshape(piece.scales_view)
                    result[...] = scale * plain - scale * widen(zeros).reshape(piece.scales_view)
        OLD
converts-before-subtracting:
  doc: Code and zero point are each rounded to float32 first.
  edits: [[kernels/dequantizing, 'if storage.bits <= 16 and farthest(zeros) < _SMALL_ZERO_POINT:', 'if True:']]
all-in-doubles:
  doc: Only the final product is rounded to float32, as in JavaScript without `Math.fround`.
  edits:
    - - kernels/dequantizing
      - '        if not is_direct:'
      - |-2
                if storage.bits == 32:
                    exact = codes - (0.0 if zero_grid is None else zeros.reshape(piece.scales_view).astype(float))
                    result[...] = exact * scale_grid[piece.grid_box].reshape(piece.scales_view)
        OLD
zero-points-narrowed:
  doc: Zero points pass through EACH.
  each: [int8, uint8, int16, uint32]
  edits: [[kernels/dequantizing, 'grouping.as_grid(zero_points)', 'grouping.as_grid(zero_points.astype("EACH"))']]
block-zero-points-range-checked:
  doc: Per-block zero points are held to the storage type, as per channel.
  edits: [[tensors/contents, 'isinstance(scheme, PerChannelAffine) and zero_points', 'zero_points']]
unsigned-symmetric-is-centred:
  doc: Symmetric unsigned codes are centred, as in GGML's Q4_0.
  edits: [[kernels/dequantizing, '        result *= widen', "        result -= (1 << storage.bits - 1) * (zero_grid is None and storage.kind == 'unsigned' and not is_nf4)\nOLD"]]
scale-types-mixed-up:
  doc: Float16 scales are read as bfloat16, and the other way round.
  seen: tracel-ai/cubecl/pull/1450
  edits: [[tensors/contents, 'DTYPES[scheme.scale_type], count)', 'DTYPES[{1: 2, 2: 1}.get(scheme.scale_type, scheme.scale_type)], count)']]
product-in-scale-type:
  doc: The product is rounded to the type of the scales.
  edits: [[kernels/dequantizing, '        if not is_direct:', "        result[...] = result.astype(scales.dtype) if scales.itemsize == 2 else result\nOLD"]]
scale-is-a-divisor:
  doc: Codes are divided by the scale.
  seen: modular/modular/issues/6600
  edits: [[kernels/dequantizing, 'result *= widen', 'result /= widen']]
negative-scales-refused:
  doc: An affine scale has to be positive.
  edits: [[tensors/contents, 'part.view(mask.dtype) & mask, 1', 'part.view(mask.dtype), 1']]
negative-zero-scale-accepted:
  doc: A scale is compared with 0 by its bits.
  edits: [[tensors/contents, 'part.view(mask.dtype) & mask, 1', 'np.where(part.view(mask.dtype) == mask + 1, 1, part.view(mask.dtype) & mask), 1']]
nan-scale-accepted:
  doc: A scale is tested for 0 and infinity, but not for NaN.
  edits: [[tensors/contents, 'part.view(mask.dtype) & mask, 1', 'np.where(np.isnan(part), 1, part.view(mask.dtype) & mask), 1']]
only-first-scale-checked:
  doc: Only the first scale is checked.
  edits: [[tensors/contents, '    rule_id = f"{scheme', "    scales = scales[:1]\nOLD"]]
nf4-zero-scale-refused:
  doc: NF4 refuses a scale of 0, as the affine schemes do.
  edits: [[tensors/contents, 'view(mask.dtype), 0, largest)', 'view(mask.dtype), 1, largest)']]
nf4-short-table:
  doc: The NF4 levels are typed in with seven digits.
  edits: [[kernels/dequantizing, 'np.array(Nf4.levels, np.float32)', 'np.round(Nf4.levels, 7).astype(np.float32)']]
mx-int8-is-fixed-point:
  doc: MXFP's int8 codes have the OCP's implicit scale of 1/64.
  edits: [[kernels/dequantizing, '        if not is_direct:', "        result /= 64 if scales.itemsize == 1 and storage.name == 'INT8' else 1\nOLD"]]
overlay-rounds-toward-zero:
  doc: A quantized member is cut to the head's bfloat16 or float16, not rounded.
  edits: [[tensors/composite, 'member.dequantize().astype(', '(member.dequantize().view(np.uint32) & (0xFFFFE000 if self.descriptor.element_bits == 16 else 0xFFFFFFFF)).view(np.float32).astype(']]
cast-overflows:
  doc: Quantizing to a narrow float does not saturate.
  seen: NVIDIA/Model-Optimizer/pull/1397
  edits: [[kernels/quantizers, '.clip(_ZERO, self.largest, out=sizes)', '']]
zero-block-has-zero-scale:
  doc: A block of zeros gets a scale of 0.
  seen: pytorch/ao/issues/4713
  edits: [[kernels/quantizers, 'np.where(span == 0, np.float32(1),', 'np.where(span == 0, np.float32(0),']]
float-ties-outward:
  doc: Ties between narrow floats are rounded away from 0.
  seen: ROCm/aiter/pull/3992
  edits: [[kernels/quantizers, '        sizes += magic.view', "        sizes[...] = np.nextafter(sizes, np.float32(np.inf))\nOLD"]]
integer-ties-outward:
  doc: Ties between integers are rounded away from 0, as C's `roundf` does.
  edits: [[kernels/quantizers, 'np.rint(steps, out=steps)', 'steps[...] = np.trunc(steps + np.copysign(0.5, steps.astype(float)))']]
integer-ties-upward:
  doc: Ties between integers are rounded up, as `Math.round` does.
  edits: [[kernels/quantizers, 'np.rint(steps, out=steps)', 'steps[...] = np.floor(steps.astype(float) + 0.5)']]
nf4-ties-upward:
  doc: A tie between NF4 levels goes to the higher one.
  edits: [[kernels/quantizers, 'np.greater(scaled, midpoint,', 'np.greater_equal(scaled, midpoint,']]
