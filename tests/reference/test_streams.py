import io
import os
import socket
import threading

import hurray
import numpy as np
import pytest

import hurray_ref as hr
from tests.helpers import assert_same_bits

ARRAYS = [np.arange(3, dtype=np.uint8), np.random.default_rng(0).random((700, 2000)), np.zeros((0, 2), np.int16)]


def written(tensors):
    output = io.BytesIO()
    hr.write_stream(output, tensors)
    return output.getvalue()


class Trickle(io.RawIOBase):
    """Moves at most seven bytes a call."""

    def __init__(self, data=b""):
        self.inner = io.BytesIO(data)

    def read(self, size):
        return self.inner.read(min(size, 7))

    def write(self, data):
        return self.inner.write(data[:7])


def test_short_reads_and_writes():
    tensors, output = [ARRAYS[0], hr.quantize(ARRAYS[1][:2, :64], "nf4")], Trickle()
    hr.write_stream(output, tensors)
    assert output.inner.getvalue() == written(tensors)
    assert [t.buffers for t in hr.read_stream(Trickle(written(tensors)))] == [(ARRAYS[0].data,), tensors[1].buffers]


@pytest.mark.parametrize("channel", ["pipe", "socket"])
def test_each_tensor_arrives_before_the_next_is_written(channel):
    if channel == "pipe":
        source, sink = (os.fdopen(end, mode) for end, mode in zip(os.pipe(), ("rb", "wb"), strict=True))
    else:
        left, right = socket.socketpair()
        with left, right:
            source, sink = left.makefile("rb", buffering=0), right.makefile("wb")
    taken = threading.Semaphore(0)

    def one_by_one():
        for array in ARRAYS:
            yield array
            assert taken.acquire(timeout=10)

    def send():
        with sink:
            hr.write_stream(sink, one_by_one())

    sender = threading.Thread(target=send)
    sender.start()
    with source:
        for tensor, array in zip(hr.read_stream(source), ARRAYS, strict=True):
            assert_same_bits(tensor.to_numpy(), array)
            assert not array.size or tensor.to_numpy().ctypes.data % 64 == 0
            taken.release()
    sender.join()


def test_a_cut_is_told_from_a_clean_end_and_the_tensors_before_it_are_kept():
    data = written(ARRAYS[:2])
    assert list(hr.read_stream(io.BytesIO(b""))) == []
    for length in (57, 70, len(data) - 1):
        tensors = hr.read_stream(io.BytesIO(data[:length]))
        assert next(tensors).shape == (3,)
        with pytest.raises(hr.TruncatedError) as caught:
            next(tensors)
        assert 56 <= caught.value.offset <= length


def test_pyhurray_both_ways():
    writer = hurray.StreamWriter()
    for array in ARRAYS[:2]:
        writer.write(hurray.from_numpy(array))
    writer.finish()
    for ours, theirs, array in zip(
        hr.read_stream(io.BytesIO(writer.getvalue())), hurray.StreamReader(written(ARRAYS[:2])), ARRAYS[:2], strict=True
    ):
        assert_same_bits(ours.to_numpy(), array)
        assert_same_bits(np.asarray(theirs), array)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hr.read_stream(io.StringIO()), "binary file object"),
        (lambda: hr.read_stream("stream.bin"), "binary file object"),
        (lambda: hr.write_stream(io.BytesIO(), {"a": ARRAYS[0]}), "has no names"),
        (lambda: hr.write_stream(io.BytesIO(), ARRAYS[1]), "Put it in a list"),
        (lambda: list(hr.read_stream(io.BytesIO(hr.FileHeader(0).encode()))), "use hr.load"),
        (lambda: list(hr.read_stream(io.BytesIO(b"HRRY\1\0\xff\xff\xff\x7f"))), "max_descriptor_bytes"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(hr.HurrayError, match=message):
        call()
