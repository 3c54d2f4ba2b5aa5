"""A reader may check the sizes and the number of buffers when it binds them, and not while it decodes."""

from dataclasses import replace

from conformance._generated.construct_grammar import ENTRIES
from conformance.suite import Vector
from conformance.wire.spelling import spell

BINDING_RULES = (
    "tensor.buffer_count",
    "tensor.data_buffer_size",
    "tensor.index_buffer_size",
    "tensor.parameter_buffer_size",
)


def with_late_checks(vector: Vector, vectors: dict[str, Vector]) -> Vector:
    if (vector.operation, vector.level) != ("tensor.decode", "must") or vector.rule not in BINDING_RULES:
        return vector
    if not vector.twin:
        return vector
    descriptor = ENTRIES["tensor_descriptor"].parse(bytes.fromhex(vector.request["hex"]), rules=False)
    consumed = descriptor.descriptor_length
    # The twin shows that the other fields are read well, and the files stay small.
    valid = vectors[vector.twin].expectations[""]["ok"]["descriptor"]
    own = {key: value for key, value in spell("tensor_descriptor", descriptor).items() if value != valid[key]}
    readings = {"refused": vector.expectations[""], "accepted": {"ok": {"descriptor": own, "consumed": str(consumed)}}}
    return replace(vector, level="contested", point="unbound-sizes", expect=None, readings=readings)
