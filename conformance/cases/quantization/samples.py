"""One valid descriptor of each scheme. No two of its fields are equal, so a port cannot mix them up unseen."""

from conformance._generated.enums import ElementType
from conformance.cases.kit.fields import NO_BUFFER, mxfp, nf4, per_block, per_channel, per_tensor
from conformance.cases.kit.sample import Sample

PER_TENSOR = Sample("quant/per-tensor", "basic", "A scale of 0.5 and a zero point of 128.", per_tensor(0.5, 128))
PER_CHANNEL = Sample("quant/per-channel", "basic", "Channels on axis 3, with zero points.", per_channel(3, 1, 2))
PER_BLOCK = Sample(
    "quant/per-block", "basic", "Blocks of 32 on axis 3, with zero points.", per_block(3, 32, 2, 1, ElementType.FLOAT16)
)
NF4 = Sample("quant/nf4", "basic", "Blocks of 64 on axis 2.", nf4(2, 64, 1))
MXFP = Sample("quant/mxfp", "basic", "Blocks of 32 on axis 2.", mxfp(2, 32, 1))
BASIC = (PER_TENSOR, PER_CHANNEL, PER_BLOCK, NF4, MXFP)

_SYMMETRIC = {"scale_buffer_index": 1, "zero_point_buffer_index": NO_BUFFER}
PER_CHANNEL_SYMMETRIC = PER_CHANNEL.with_("symmetric", "The symmetric flag, and no zero points.", None, **_SYMMETRIC)
PER_BLOCK_SYMMETRIC = PER_BLOCK.with_("symmetric", "The symmetric flag, and no zero points.", None, **_SYMMETRIC)
