"""Tensor descriptors with a fault that the sizes of their buffers do not give away."""

from conformance._generated.enums import ElementType
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases
from conformance.cases.kit.example import dense, quantized
from conformance.cases.kit.sample import Sample

E = ElementType
_FAMILY = "tensor/boundary"


def parameters_in_the_data_buffer() -> Cases:
    tensor = quantized(dense(E.INT8, (2, 4), elements=[1, 2, 3, 60] * 2), make.per_channel(0, 1))
    sample = tensor.sample(_FAMILY, "scales-like-data", "The scales take as many bytes as the data.")
    path, doc = "quantization.scale_buffer_index", "The scales' index names the data, which have their size."
    yield sample.patched("scales-in-data", "tensor.parameter_buffer_separate", path, 0, doc)


def missing_buffers() -> Cases:
    """With a dynamic axis no size can be checked, so nothing trips over the buffer that is not there."""
    doc, shape = "A quantized tensor with a dynamic axis.", [2, make.DYNAMIC]
    sample = Sample(
        _FAMILY, "dynamic-channels", doc, make.tensor(E.INT8, shape, [8, 8], quantization=make.per_channel())
    )
    path = "quantization.scale_buffer_index"
    yield sample.patched("dynamic-scales-in-buffer-2", "tensor.parameter_buffer_exists", path, 2)
    sample = Sample(
        _FAMILY, "dynamic-coo", "A COO tensor with a dynamic axis.", make.tensor(E.INT8, shape, [1, 16], make.coo(1))
    )
    doc, rule = "The coordinates have no buffer.", "tensor.buffer_count"
    yield sample.broken("dynamic-coo-one-buffer", doc, rule, "num_buffers", buffers=[make.handle(1)])


def reaches() -> Cases:
    """At `tensor.elements`, since a reader may leave sizes alone until it binds the buffers."""
    backwards, curve = dense(E.UINT8, (5,), make.strided(-1)), dense(E.UINT8, (2, 2), make.morton(1, 1))
    forwards = dense(E.UINT8, (5,), make.strided(1))
    for name, doc, sound, changes in (
        ("one-byte-before", "The last element lies one byte before the buffer.", backwards, {"byte_offset": 3}),
        ("reach-wraps", "The last address is 2**64.", forwards, {"layout": make.strided(2**62)}),
        ("shift-wraps", "The bit counts add up to 66.", curve, {"layout": make.morton(33, 33)}),
    ):
        twin = sound.read("data/boundary", f"{name}-intact", "The tensor that another vector damages.")
        yield twin.refused(name, doc, "tensor.data_buffer_size", sound.with_(**changes).request)


CASES = (parameters_in_the_data_buffer, missing_buffers, reaches)
