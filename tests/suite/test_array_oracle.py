"""The small vectors come from the scalar oracle, so they check the array oracle that answers the large ones."""

import numpy as np
import pytest

from conformance.arrays import writing
from conformance.arrays.numbers import pattern_type
from conformance.arrays.reading import Stored, merged, width_of
from conformance.cases.confirming import ruling
from conformance.runner.comparing import compare
from conformance.wire.parsing import parse, tensor_fields


def valid(suite, operation):
    chosen = [vector for vector in suite if vector.operation == operation and "ok" in ruling(vector)]
    assert len(chosen) > 10
    return chosen


def lengths_of(request):
    return list(map(int, request["lengths"])) if "lengths" in request else None


@pytest.mark.parametrize("action", ["elements", "values"])
def test_it_reads_every_small_tensor(suite, action):
    for vector in valid(suite, f"tensor.{action}"):
        request = vector.request
        buffers = list(map(bytes.fromhex, request["buffers"]))
        tensor = Stored(tensor_fields(bytes.fromhex(request["hex"])), buffers, lengths_of(request))
        assert compare(vector, ruling(vector), getattr(tensor, action)().tobytes().hex()) is None, vector.id


def test_it_packs_every_small_tensor(suite):
    for vector in valid(suite, "tensor.pack"):
        request, expected = vector.request, ruling(vector)
        fields = tensor_fields(bytes.fromhex(request["hex"]))
        elements = np.frombuffer(bytes.fromhex(request["elements"]), pattern_type(width_of(fields)))
        own = writing.layout_buffers(fields, elements.reshape(fields["shape"]), lengths_of(request))
        parameters = request.get("scales"), request.get("zero_points")
        buffers = writing.with_parameters(fields["quantization"], [buffer.hex() for buffer in own], *parameters)
        assert buffers == expected["ok"], vector.id
        if len(own) == 1:
            assert writing.free_bits(fields).hex() == expected.get("free", "00" * len(own[0])), vector.id


def parts_of(data):
    while data:
        fields, data = tensor_fields(data), data[parse("tensor_descriptor", data)[1] :]
        buffers = []
        for handle in fields["buffers"]:
            buffers.append(data[: handle["byte_size"]])
            data = data[handle["byte_size"] :]
        yield Stored(fields, buffers)


def test_it_merges_the_composites_that_have_one_reading(suite):
    for vector in valid(suite, "composite.elements"):
        if not vector.point and not any(kind in vector.id for kind in ("add-float", "add-complex")):
            elements = merged(parts_of(bytes.fromhex(vector.request["hex"])))[1]
            assert elements.tobytes().hex() == vector.expect["ok"], vector.id
