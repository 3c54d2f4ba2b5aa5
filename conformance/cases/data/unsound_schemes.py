"""Schemes that do not suit their tensor, put to the dequantizer.

A port may claim numerics without reader. It still has to refuse these, or it reads outside its buffers.
"""

from collections.abc import Iterator

from conformance._generated.enums import ElementType, SchemeTag
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases
from conformance.cases.kit.example import Example, dense, quantized
from conformance.cases.kit.schemes import SHORT_NAMES

# A name, the rule, the field to blame, and the tensor.
_Fault = tuple[str, str, str, Example]


def _faults(tensor: Example) -> Iterator[_Fault]:
    scheme, count = tensor.fields["quantization"], len(tensor.buffers)

    def changed(name: str, rule: str, field: str, value: int) -> _Fault:
        return name, rule, f"quantization.{field}", tensor.with_(quantization=scheme | {field: value})

    floats = tensor.with_buffers([bytes(4 * len(tensor.elements)), *tensor.buffers[1:]])
    floats = floats.with_(element_type=ElementType.FLOAT32)
    yield "float32-codes", "tensor.storage_type_suits_scheme", "element_type", floats
    yield "codes-one-byte-short", "tensor.data_buffer_size", "buffers[0].byte_size", tensor.cut(0)
    if "zero_point" in scheme:
        yield changed("zero-point-128", "per_tensor_affine.zero_point_in_range", "zero_point", 128)
    if "axis" in scheme:
        yield changed("axis-2", "tensor.axis_exists", "axis", 2)
    if "block_size" in scheme:
        rule = "mxfp.whole_blocks" if scheme["scheme_tag"] == SchemeTag.MXFP else "tensor.block_fits_axis"
        yield changed("block-longer-than-axis", rule, "block_size", 64)
    buffers = (("scales", "scale_buffer_index"), ("zero-points", "zero_point_buffer_index"))
    for index, (label, field) in enumerate(buffers[: count - 1], 1):
        yield changed(f"{label}-in-buffer-0", "tensor.parameter_buffer_separate", field, 0)
        yield changed(f"{label}-in-buffer-{count}", "tensor.parameter_buffer_exists", field, count)
        path = f"buffers[{index}].byte_size"
        yield f"{label}-one-byte-short", "tensor.parameter_buffer_size", path, tensor.cut(index)


def unsound_schemes() -> Cases:
    for storage, scheme in (
        (ElementType.INT8, make.per_tensor(0.5, 1)),
        (ElementType.INT8, make.per_channel(1, 1, 2)),
        (ElementType.INT8, make.per_block(1, 16, 1, 2)),
        (ElementType.UINT4, make.nf4(1, 16)),
        (ElementType.INT8, make.mxfp(1, 16)),
    ):
        tensor, family = quantized(dense(storage, (2, 32)), scheme), f"values/{SHORT_NAMES[scheme['scheme_tag']]}"
        twin = tensor.evaluated(family, "sound", "The tensor whose descriptor other vectors damage.")
        for name, rule, path, unsound in _faults(tensor):
            doc = f"The descriptor is wrong at {path}, and a dequantizer has to notice."
            yield twin.refused(name, doc, rule, unsound.request, unsound.mark(path))


CASES = (unsound_schemes,)
