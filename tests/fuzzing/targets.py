"""The four readers, each taken as far as a user could take it. Only a `HurrayError` may come out."""

import io
from contextlib import contextmanager, suppress

import numpy as np

import hurray_ref as hr
from hurray_ref.containers.validation import file_faults, stream_faults

OPERATIONS = {
    "quantization": ["quant.decode"],
    "descriptor": ["tensor.decode", "tensor.elements", "tensor.values"],
    "stream": ["stream.read"],
    "file": ["file.read"],
}


@contextmanager
def placed_refusals():
    try:
        yield
    except hr.HurrayError as error:
        assert error.offset is not None, error
        assert error.rule in hr.RULES or isinstance(error, hr.LimitError), error


def use(tensor):
    repr(tensor)
    with suppress(hr.HurrayError):
        list(tensor.faults())
    with suppress(hr.HurrayError):
        tensor.dequantize() if tensor.kind == "quantized" else tensor.to_numpy(copy=True)
    with suppress(hr.HurrayError):
        tensor.token(0, 0)


def quantization(data):
    with placed_refusals():
        scheme, consumed = hr.QuantizationDescriptor.decode(data)
        assert scheme.encode() == data[:consumed]


def descriptor(data):
    with placed_refusals():
        decoded, consumed = hr.TensorDescriptor.decode(data, allow_private=True)
        assert decoded.encode() == data[:consumed]
        if decoded.buffers and sum(handle.byte_size for handle in decoded.buffers) < 1 << 16:
            use(
                hr.Tensor(
                    decoded, [np.resize(np.frombuffer(data[consumed:], np.uint8), h.byte_size) for h in decoded.buffers]
                )
            )


def stream(data):
    stream_faults(memoryview(data))
    with placed_refusals():
        for tensor in hr.read_stream(io.BytesIO(data)):
            use(tensor)


def file(data):
    faults = file_faults(memoryview(data))
    try:
        opened = hr.File(data)
        for tensor in opened.values():
            use(tensor)
        assert isinstance(opened.metadata, dict)
    except hr.HurrayError as error:
        assert faults, "the validator missed what the reader found"
        with placed_refusals():
            raise error


def without_checksum(data):
    """Otherwise hardly any change to the index would get past it."""
    return data[:12] + bytes([data[12] & ~4]) + data[13:-12] + bytes(4) + data[-8:]


def seeds(suite, name):
    valid = [vector for vector in suite if any("ok" in answer for answer in vector.expectations.values())]
    requests = [vector.request for vector in valid if vector.operation in OPERATIONS[name]]
    found = [bytes.fromhex(request["hex"] + "".join(request.get("buffers", []))) for request in requests]
    return [without_checksum(data) if name == "file" else data for data in found if len(data) < 20_000]


TARGETS = {target.__name__: target for target in (quantization, descriptor, stream, file)}
