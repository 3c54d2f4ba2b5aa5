"""Models as people really have them: quantized by other tools, in stale shards, half downloaded or damaged."""

import json
import struct
import zipfile
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file

import hurray_ref as hr
from tests.helpers import assert_same_bits, examples, mutated

WEIGHT = np.random.default_rng(0).standard_normal((4, 64), np.float32)
FP8, BYTES, WORDS = WEIGHT.astype(ml_dtypes.float8_e4m3fn), np.ones((4, 64), np.uint8), np.ones((4, 64), np.int32)
QUANTIZED = {
    "fp8-blocks": {"l.weight": FP8, "l.weight_scale_inv": WEIGHT},
    "fp8-tensor": {"l.weight": FP8, "l.weight_scale": np.float32(2)},
    "flat": {"weight": FP8, "weight_scale_inv": WEIGHT},
    "gptq": {"l.qweight": WORDS, "l.qzeros": WORDS, "l.g_idx": WORDS[0], "l.scales": WEIGHT.astype(np.float16)},
    "compressed-tensors": {"l.weight_packed": WORDS, "l.weight_scale": WEIGHT},
    "mlx": {"l.weight": WORDS.astype(np.uint32), "l.scales": WEIGHT, "l.biases": WEIGHT},
    "bitsandbytes-4": {"l.weight": WEIGHT, "l.weight.absmax": WEIGHT[0]},
    "bitsandbytes-8": {"l.weight": BYTES.astype(np.int8), "l.SCB": WEIGHT[0]},
    "quanto": {"l.weight._data._data": BYTES, "l.weight._scale": WEIGHT},
    "mx": {"l.down_blocks": BYTES, "l.down_scales": BYTES},
}
NOT_QUANTIZED = {
    "layer-norm": {"norm/scale": WEIGHT[0], "norm/bias": WEIGHT[0]},
    "swin": {"attn.logit_scale": WEIGHT, "attn.relative_position_index": WORDS},
    "clip-cast-to-fp8": {"logit_scale": np.float32(1), "text.weight": FP8},
    "ours": {"l.weight": hr.quantize(WEIGHT, "nf4"), "l.layer_scale": WEIGHT[0]},
}


@pytest.mark.parametrize("tensors", QUANTIZED.values(), ids=QUANTIZED)
def test_a_model_that_another_tool_quantized_is_not_quantized_again(command, tensors):
    hr.save("in.hrry", tensors | {"embedding": WEIGHT})
    command("convert", "in.hrry", "in.safetensors")
    for source in ("in.hrry", "in.safetensors"):
        status, text = command("convert", source, "out.hrry", "--quantize", "nf4")
        assert (status, "quantized already" in text, Path("out.hrry").exists()) == (2, True, False)
    keep = [word for name in tensors for word in ("--keep", name)]
    assert command("convert", "in.hrry", "out.hrry", "--quantize", "nf4", *keep)[0] == 0
    assert "only the tool that made them" in command("convert", "in.hrry", "out.hrry", "--dequantize")[1]


@pytest.mark.parametrize("tensors", NOT_QUANTIZED.values(), ids=NOT_QUANTIZED)
def test_a_scale_without_codes_is_no_obstacle(command, tensors):
    hr.save("in.hrry", tensors)
    assert command("convert", "in.hrry", "out.hrry", "--quantize", "nf4")[0] == 0


def test_dequantizing_says_when_there_was_nothing_to_do(command):
    for tensor, is_idle in ((WEIGHT, True), (hr.quantize(WEIGHT, "per_tensor_affine"), False)):
        hr.save("in.hrry", {"w": tensor})
        command("convert", "in.hrry", "in.bpk")
        for source in ("in.hrry", "in.bpk"):
            status, text = command("convert", source, "out.npz", "--dequantize")
            assert (status, "No tensor was dequantized" in text) == (0, is_idle)


def test_a_damaged_key_of_our_own_can_be_dropped(command):
    hr.save("in.hrry", {"w": WEIGHT}, {"burn.tensors": "{"})
    assert "'burn.tensors'. Pass --drop-metadata" in command("convert", "in.hrry", "out.bpk")[1]
    assert command("convert", "in.hrry", "out.bpk", "--drop-metadata")[0] == 0


def write_index(shard_of, metadata=None):
    Path("m.safetensors.index.json").write_text(json.dumps({"metadata": metadata, "weight_map": shard_of}))


@pytest.mark.parametrize(("home", "stale"), ["ab", "ba"])
def test_the_index_says_which_copy_counts(command, home, stale):
    save_file({"w": WEIGHT, "x": WEIGHT}, f"{home}.safetensors")
    save_file({"w": -WEIGHT, "y": WEIGHT}, f"{stale}.safetensors")
    write_index({"w": f"{home}.safetensors", "x": f"{home}.safetensors", "y": f"{stale}.safetensors"})
    assert f"Ignored 'w' in {stale}.safetensors" in command("convert", ".", "out.hrry")[1]
    assert_same_bits(hr.load("out.hrry")["w"], WEIGHT)
    write_index({"x": f"{stale}.safetensors", "w": f"{home}.safetensors"})
    assert "not in the shards it names: ['x']" in command("convert", ".", "out.hrry")[1]


@pytest.mark.parametrize("suffix", [".hrry", ".safetensors", ".bpk", ".npz"])
@pytest.mark.parametrize("odd", [{"k": {"a": 1}}, {"k": None}, {"k": [1, "a"]}, {"k": 2**70}, {"": ""}])
def test_metadata_is_kept_or_can_be_dropped(command, suffix, odd):
    save_file({"w": WEIGHT}, "a.safetensors")
    write_index({"w": "a.safetensors"}, odd)
    status, text = command("convert", ".", f"out{suffix}")
    assert status == 0 or "Pass --drop-metadata" in text
    assert command("convert", ".", f"out{suffix}", "--drop-metadata")[0] == 0
    assert command("convert", f"out{suffix}", "back.hrry", "--drop-metadata")[0] == 0


def test_text_without_a_utf8_form_is_named(command):
    save_file({"w": WEIGHT}, "a.safetensors")
    write_index({"w": "a.safetensors"}, {"k": "\ud800"})
    assert "no UTF-8 form" in command("convert", ".", "out.bpk")[1]


@pytest.mark.parametrize("name", ["m.hrry", "m.safetensors", "m.npy", "m.npz", "m.bpk", "m.safetensors.index.json"])
def test_a_git_lfs_pointer_is_named(command, name):
    Path(name).write_text(f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 548105171\n")
    for arguments in (["convert", name, "out.hrry"], ["inspect", name], ["validate", name]):
        status, text = command(*arguments)
        assert (status, "git lfs pull" in text) == (2, True)


@pytest.mark.parametrize("name", ["bfloat16", "float8_e4m3fn", "float8_e5m2"])
def test_a_type_that_numpy_did_not_save_is_named(command, name):
    array = WEIGHT.astype(getattr(ml_dtypes, name))
    np.save("in.npy", array)
    np.savez("in.npz", w=array)
    for source in ("in.npy", "in.npz"):
        status, text = command("convert", source, "out.hrry")
        assert (status, name in text, "hr.save" in text, "damaged" in text) == (2, True, True, False)


def test_an_array_that_is_too_large_for_memory_is_not_called_damaged(command, monkeypatch):
    def refuse(*_):
        raise MemoryError

    np.savez("in.npz", w=WEIGHT)
    monkeypatch.setattr(np, "empty", refuse)
    assert "1024 bytes do not fit in memory. Unzip" in command("convert", "in.npz", "out.hrry")[1]
    zipfile.ZipFile("in.npz").extractall()
    assert command("convert", "w.npy", "out.hrry")[0] == 0


def test_a_second_array_in_a_npy_file_is_not_lost_unseen(command):
    with Path("in.npy").open("wb") as file:
        np.save(file, WEIGHT)
        np.save(file, WEIGHT)
    assert "takes 1024 bytes, but 2176 follow" in command("convert", "in.npy", "out.hrry")[1]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
@examples(40)
@given(data=st.data())
def test_a_damaged_archive_never_gives_other_values(command, method, data):
    np.save("w.npy", WEIGHT[:2, :9])
    with zipfile.ZipFile("in.npz", "w", method) as archive:
        archive.writestr(zipfile.ZipInfo("w.npy"), Path("w.npy").read_bytes(), method)
    Path("in.npz").write_bytes(data.draw(mutated([Path("in.npz").read_bytes()])))
    if command("convert", "in.npz", "out.hrry")[0] != 2:
        for tensor in hr.load("out.hrry").values():
            assert_same_bits(tensor, WEIGHT[:2, :9])


@pytest.mark.parametrize(
    ("dtype", "shape", "cause"),
    [("F6_E2M3", [4], "how their bits are packed"), ("U8", [2**63] * 100_000, "100000 axes")],
    ids=["six-bits", "axes"],
)
def test_safetensors_that_we_cannot_take(command, dtype, shape, cause):
    header = json.dumps({"w": {"dtype": dtype, "shape": shape, "data_offsets": [0, 3]}}).encode()
    Path("in.safetensors").write_bytes(struct.pack("<Q", len(header)) + header + bytes(3))
    status, text = command("convert", "in.safetensors", "out.hrry")
    assert (status, cause in text, len(text) < 300) == (2, True, True)
