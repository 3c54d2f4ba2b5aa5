import gc
import io
import signal
from pathlib import Path

import hurray
import ml_dtypes
import numpy as np
import pytest
import scipy.sparse

import hurray_ref as hr
from conformance.wire.containers import read_file
from hurray_ref.containers.validation import file_faults
from tests.helpers import assert_same_bits, python

WEIGHTS = np.random.default_rng(0).standard_normal((8, 64)).astype(np.float32)
METADATA = {
    "name": "gr\u00fc\u00df",
    "step": -3,
    "rate": 0.1,
    "done": False,
    "raw": b"\xff",
    "sizes": [1, 2],
    "words": ["a", ""],
}


@pytest.fixture
def path(tmp_path):
    hr.save(tmp_path / "model.hrry", {"w": hr.quantize(WEIGHTS, "nf4"), "b": WEIGHTS[0]}, metadata=METADATA)
    return tmp_path / "model.hrry"


def test_save_then_open(path):
    with hr.open(str(path)) as file:
        assert (list(file), len(file), "b" in file, "c" in file, 3 in file) == (["w", "b"], 2, True, False, False)
        assert file.metadata == METADATA
        assert_same_bits(file["w"].as_quantized().dequantize(), hr.quantize(WEIGHTS, "nf4").dequantize())
        with pytest.raises(KeyError):
            file["c"]
    with pytest.raises(hr.InvalidArgumentError, match="closed"):
        file["b"]
    assert file_faults(memoryview(path.read_bytes())) == []
    assert len(read_file(path.read_bytes(), is_fresh=True)["tensors"]) == 2


def test_arrays_are_read_only_and_outlive_the_file_and_its_replacement(path):
    with hr.open(path) as file:
        array = file["b"].to_numpy()
    hr.save(path, {"b": WEIGHTS[1], "again": hr.load(path)["w"]})
    del file
    gc.collect()
    assert not array.flags.writeable
    assert_same_bits(array, WEIGHTS[0])
    assert list(hr.load(path)) == ["b", "again"]


def test_a_tensor_is_not_read_until_it_is_asked_for(path):
    path.write_bytes(path.read_bytes().replace(b"HRRY\1\0", b"HRRX\1\0", 1))
    with hr.open(path) as file:
        assert file["b"].shape == (64,)
        with pytest.raises(hr.InvalidMagicError, match=r"^Tensor 'w': .* byte 64\]"):
            file["w"]


def test_every_metadata_type_keeps_its_tag_through_load_and_save(tmp_path):
    metadata = METADATA | {
        "small": np.uint64(3),
        "large": 2**63,
        "mixed": [1, 2**63],
        "none": hr.TypedList(hr.ValueTag.FLOAT64),
        "flags": (True, np.False_),
        "array": np.arange(2.0),
    }
    hr.save(tmp_path / "a", {}, metadata)
    loaded = hr.open(tmp_path / "a").metadata
    hr.save(tmp_path / "b", {}, loaded)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert [type(loaded[key]) for key in ("step", "small", "large", "done")] == [int, hr.Uint64, hr.Uint64, bool]
    assert (loaded["none"].element_tag, loaded["mixed"], loaded["array"]) == (
        hr.ValueTag.FLOAT64,
        [1, 2**63],
        [0.0, 1.0],
    )


@pytest.mark.parametrize(
    ("tensors", "metadata", "message"),
    [
        ({"ok": WEIGHTS, "bad": np.array(["text"])}, None, "Tensor 'bad': .* no element type"),
        ({"": WEIGHTS}, None, "not empty"),
        ({3: WEIGHTS}, None, "a string for name"),
        ({"n" * 65536: WEIGHTS}, None, "len_name would be 65536"),
        ({"\ud800": WEIGHTS}, None, "no UTF-8 form"),
        ({"c": hr.Composite.group([WEIGHTS]), "c.0": WEIGHTS}, None, "'c.0' twice"),
        ({"e": np.zeros(2, np.uint8).view(ml_dtypes.float8_e8m0fnu)}, None, "all bits clear"),
        ([WEIGHTS], None, "a dict of names"),
        ({}, {"k": None}, "Metadata 'k': Expected str, int"),
        ({}, {"k": [1, 2.5]}, "one type"),
        ({}, {"k": [[1]]}, "flat list"),
        ({}, {"k": 2**64}, "from 0 to"),
    ],
)
def test_a_refused_save_leaves_the_old_file_and_nothing_else(path, tensors, metadata, message):
    before = path.read_bytes()
    with pytest.raises(hr.HurrayError, match=message):
        hr.save(path, tensors, metadata)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.parametrize(
    ("trouble", "status"),
    [
        ("signal.signal(signal.SIGXFSZ, signal.SIG_IGN); resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))", 1),
        ("os.kill(os.getpid(), signal.SIGKILL)", -signal.SIGKILL),
    ],
)
def test_a_full_disk_or_a_kill_leaves_the_old_file_whole(path, trouble, status):
    before = path.read_bytes()
    program = f"""
import os, resource, signal, sys, numpy as np, hurray_ref as hr
with hr.FileWriter(sys.argv[1]) as writer:
    writer.add("a", np.ones(1 << 18))
    {trouble}
    writer.add("b", np.ones(1 << 18))
"""
    assert python("-c", program, path).returncode == status
    assert path.read_bytes() == before


def test_saving_keeps_permissions_and_symbolic_links(path):
    path.chmod(0o600)
    link = path.with_name("link")
    link.symlink_to(path)
    hr.save(link, {"new": WEIGHTS})
    assert (link.is_symlink(), list(hr.load(path)), path.stat().st_mode & 0o777) == (True, ["new"], 0o600)


def test_the_writer_goes_on_after_a_refusal_and_takes_a_file_object():
    output = io.BytesIO()
    with hr.FileWriter(output, alignment=8192) as writer:
        writer.add("a", WEIGHTS)
        with pytest.raises(hr.InvalidIndexError):
            writer.add("a", WEIGHTS)
        writer.add("b", WEIGHTS.T)
    assert_same_bits(hr.File(output.getvalue())["b"].to_numpy(), WEIGHTS.T)
    with pytest.raises(hr.InvalidArgumentError, match="outside its `with`"):
        writer.add("c", WEIGHTS)


def test_other_files_are_named(tmp_path):
    (tmp_path / "empty").touch()
    with pytest.raises(hr.TruncatedError):
        hr.load(tmp_path / "empty")
    with pytest.raises(hr.InvalidMagicError, match="read_stream"):
        hr.File(hr.Tensor.from_numpy(WEIGHTS).descriptor.encode())


def test_what_we_write_opens_in_pyhurray(tmp_path):
    tensors = {
        name: hr.quantize(WEIGHTS, name)
        for name in ("per_tensor_affine", "per_channel_affine", "per_block_affine", "nf4", "mxfp")
    }
    tensors |= {
        str(layout): hr.Tensor.from_numpy(WEIGHTS[:, :8], layout)
        for layout in ("column_major", "morton", "hilbert", "coo", "csr", "csc", hr.Tiled((3, 3)))
    }
    tensors |= {name: hr.Tensor.from_numpy(WEIGHTS.reshape(8, 8, 8), name) for name in ("csf", "block_paged")}
    tensors |= {"empty": hr.Tensor.from_numpy(WEIGHTS[:0]), "bits": hr.Tensor.from_numpy(WEIGHTS > 0)}
    overlay = hr.Composite.overlay(WEIGHTS, [((1, 1), WEIGHTS[:2, :2])])
    hr.save(tmp_path / "ours.hrry", {"overlay": overlay, **tensors}, METADATA)
    theirs = hurray.load(str(tmp_path / "ours.hrry"))
    assert hurray.load_kv(str(tmp_path / "ours.hrry")) == METADATA
    assert theirs["overlay"].member_roles == ("base", "correction")
    for name, tensor in tensors.items():
        assert theirs[name].descriptor.encode() == tensor.descriptor.encode()
        assert [np.asarray(theirs[name].buffer(n)).tobytes() for n in range(len(tensor.buffers))] == list(
            tensor.buffers
        )


def test_what_pyhurray_writes_opens_here(tmp_path):
    halves = [
        hurray.Tensor(WEIGHTS[row].tobytes(), hurray.float32, [1, 64], shard=hurray.Shard([2, 64], [row, 0]))
        for row in (0, 1)
    ]
    quantized = hr.quantize(WEIGHTS, "nf4")
    tensors = {
        "whole": hurray.Composite("partition", shape=[2, 64], dtype=hurray.float32, members=halves),
        "plain": hurray.from_numpy(WEIGHTS),
        "empty": hurray.zeros((3, 0), dtype=hurray.int8),
        "sparse": hurray.from_scipy(as_uint64(scipy.sparse.csr_matrix(np.triu(WEIGHTS)))),
        "nf4": hurray.Tensor(
            bytes(quantized.buffers[0]),
            hurray.dtype.uint4,
            [8, 64],
            aux_buffers=[bytes(quantized.buffers[1])],
            quantization=hurray.NF4(1, 64, 1),
        ),
    }
    hurray.save(str(tmp_path / "theirs.hrry"), tensors, kv=METADATA)
    with hr.open(tmp_path / "theirs.hrry") as file:
        assert file.metadata == METADATA
        for name, expected in {
            "whole": WEIGHTS[:2],
            "plain": WEIGHTS,
            "empty": np.zeros((3, 0), np.int8),
            "sparse": np.triu(WEIGHTS),
        }.items():
            assert_same_bits(file[name].to_numpy(), expected)
        assert_same_bits(file["nf4"].dequantize(), quantized.dequantize())
    faults = file_faults(memoryview((tmp_path / "theirs.hrry").read_bytes()))
    assert {fault.rule for fault in faults} == {"file_header.metadata_has_flag", "tensor_location.head_not_padded"}


def as_uint64(matrix):
    matrix.indices, matrix.indptr = matrix.indices.astype(np.uint64), matrix.indptr.astype(np.uint64)
    return matrix


def test_arrays_of_a_closed_file_hold_no_descriptor(tmp_path):
    hr.save(tmp_path / "m.hrry", {"a": WEIGHTS, "b": WEIGHTS})
    gc.collect()
    before = len(list(Path("/dev/fd").iterdir()))
    kept = [tensor.to_numpy() for tensor in hr.load(tmp_path / "m.hrry").values()]
    assert len(list(Path("/dev/fd").iterdir())) == before
    assert_same_bits(kept[1], WEIGHTS)
