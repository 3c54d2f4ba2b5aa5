"""What the spec allows each scheme to store."""

from conformance._generated.enums import ElementType, SchemeTag

_NARROW = [ElementType[name] for name in ("INT8", "UINT8", "INT4", "UINT4", "INT2", "UINT2")]
_WIDE = [ElementType[name] for name in ("INT16", "UINT16", "INT32", "UINT32")]
_MICROSCALED = ("FLOAT8_E4M3", "FLOAT8_E5M2", "FLOAT4_E2M1", "FLOAT6_E2M3", "FLOAT6_E3M2", "INT8", "INT4")

STORAGE_TYPES = {
    SchemeTag.PER_TENSOR_AFFINE: _NARROW + _WIDE,
    SchemeTag.PER_CHANNEL_AFFINE: _NARROW + _WIDE,
    SchemeTag.PER_BLOCK_AFFINE: _NARROW,
    SchemeTag.NF4: [ElementType.UINT4],
    SchemeTag.MXFP: [ElementType[name] for name in _MICROSCALED],
}
BLOCK_SCALE_TYPES = (ElementType.FLOAT16, ElementType.BFLOAT16, ElementType.FLOAT32)
SHORT_NAMES = dict(zip(SchemeTag, ("per-tensor", "per-channel", "per-block", "nf4", "mxfp"), strict=True))
# All that each scheme allows, up to 4,096.
BLOCK_SIZES = {
    SchemeTag.PER_BLOCK_AFFINE: [1 << power for power in range(1, 13)],
    SchemeTag.NF4: [1 << power for power in range(3, 13)],
    SchemeTag.MXFP: [1 << power for power in range(4, 12)],
}
