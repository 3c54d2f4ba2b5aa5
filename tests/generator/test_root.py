"""The official parser, used as Kaitai's own manual says."""

import io

import kaitaistruct
import numpy as np
import pytest

import hurray_ref as hr
from conformance._generated.kaitai_parser import Hurray
from conformance.wire.spelling import spell
from tests.helpers import inputs_of

REFUSALS = (kaitaistruct.KaitaiStructError, EOFError, UnicodeDecodeError)


def kinds_of(root):
    return [kind for kind in ("file", "stream", "descriptor") if hasattr(root, kind)]


def test_a_model_is_read_through_to_its_buffers(tmp_path):
    tensors = {"w": hr.quantize(np.eye(64, dtype=np.float32), "per_block_affine", storage="uint4"), "b": np.arange(3)}
    hr.save(tmp_path / "model.hrry", tensors, {"step": 3})
    with Hurray.from_file(tmp_path / "model.hrry") as root:
        weight, bias = root.file.tensors
        assert (kinds_of(root), weight.name, weight.descriptor.body.quantization.block_size) == (["file"], "w", 32)
        assert [buffer.data for buffer in weight.buffers] == list(tensors["w"].buffers)
        assert (bias.buffers[0].data, root.file.metadata.entries[0].value.value) == (tensors["b"].tobytes(), 3)


def test_every_valid_file_and_stream_gives_its_tensors(suite):
    readable = [v for v in suite if v.operation in ("file.read", "stream.read") and "ok" in (v.expect or ())]
    for vector in (vector for vector in readable if vector.data):
        root, expected = Hurray.from_bytes(vector.data), vector.expect["ok"]["tensors"]
        if root.is_descriptor:
            found = [(root.descriptor, [b""] * root.descriptor.body.num_buffers)]
        elif root.is_file:
            in_order = sorted(
                root.file.tensors, key=lambda t: root.file.index.entries[t.row].location.descriptor_offset
            )
            found = [(tensor.descriptor, [buffer.data for buffer in tensor.buffers]) for tensor in in_order]
        else:
            found = [(tensor.descriptor, tensor.buffers) for tensor in root.stream.tensors]
        assert [(spell("tensor_descriptor", d), [b.hex() for b in buffers]) for d, buffers in found] == [
            (tensor["descriptor"], tensor["buffers"]) for tensor in expected
        ], vector.id


def test_a_descriptor_and_a_stream_are_told_apart():
    tensor, stream = hr.Tensor.from_numpy(np.arange(3)), io.BytesIO()
    hr.write_stream(stream, [tensor])
    assert kinds_of(Hurray.from_bytes(tensor.descriptor.encode())) == ["descriptor"]
    assert kinds_of(Hurray.from_bytes(stream.getvalue())) == ["stream"]


def test_junk_and_cut_input_are_refused(suite):
    whole = next(data for data in inputs_of(suite, "file.read", valid=True) if len(data) > 4096)
    descriptor = hr.Tensor.from_numpy(np.arange(3)).descriptor.encode()
    junk = [b"", b"HRRY", b"HRRYFILE", bytes(200), b"PK\3\4" * 50, descriptor + b"short"]
    for data in (*junk, whole[:64], whole[:-1], whole[:100] + whole[-40:]):
        with pytest.raises(REFUSALS):
            Hurray.from_bytes(data)


def test_every_instance_can_be_shown_as_the_web_ide_does(suite):
    def show(value):
        if isinstance(value, kaitaistruct.KaitaiStruct):
            instances = [name for name, member in vars(type(value)).items() if isinstance(member, property)]
            for name in (*[name for name in vars(value) if name[0] != "_"], *instances):
                show(getattr(value, name))
        for item in value if isinstance(value, list) else ():
            show(item)

    inputs = [*inputs_of(suite, "tensor.decode", valid=True), *inputs_of(suite, "file.read", valid=True)]
    for data in (data for data in inputs[::3] if data.startswith(b"HRRYFILE") or data[6] + 256 * data[7] == len(data)):
        root = Hurray.from_bytes(data)
        show(root)
        assert len(kinds_of(root)) == 1
