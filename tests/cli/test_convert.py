import json
import re
import zipfile

import hurray
import ml_dtypes
import numpy as np
import pytest
import safetensors
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save, save_file

import hurray_ref as hr
from hurray_ref.interop import burn
from tests.helpers import assert_same_bits, examples, mutated
from tests.interop.burn_samples import FIXTURES, floats

ARRAYS = {
    "w": floats(4, 64),
    "bias": floats(3),
    "odd": floats(2, 33),
    "ids": np.arange(4).reshape(2, 2),
    "mask": floats(9) > 0,
}
NARROW = {name: floats(3, 2).astype(getattr(ml_dtypes, name)) for name in ("bfloat16", "float8_e4m3fn", "float8_e5m2")}


def test_a_model_goes_through_every_format_unchanged(command):
    np.savez_compressed("0.npz", **ARRAYS, scalar=np.float64(2), big_endian=np.asfortranarray(floats(2, 3), ">f4"))
    paths = ["0.npz", "1.hrry", "2.bpk", "3.safetensors", "4.npz"]
    assert [command("convert", *paths[n : n + 2])[0] for n in range(4)] == [0] * 4
    before, after = np.load("0.npz"), np.load("4.npz")
    assert sorted(before) == sorted(after)
    for name, array in before.items():
        assert_same_bits(after[name], array.astype(array.dtype.newbyteorder("=")))


def test_narrow_floats_and_shards_agree_with_the_safetensors_library(command, tmp_path):
    (tmp_path / "model").mkdir()
    save_file(ARRAYS, "model/a.safetensors", {"format": "pt"})
    save_file(NARROW, "model/b.safetensors", {"format": "pt"})
    shards = dict.fromkeys(ARRAYS, "a.safetensors") | dict.fromkeys(NARROW, "b.safetensors")
    (tmp_path / "model/model.safetensors.index.json").write_text(json.dumps({"weight_map": shards}))
    assert (command("convert", "model", "m.hrry")[0], command("convert", "m.hrry", "back.safetensors")[0]) == (0, 0)
    assert_same_bits(hr.load("m.hrry")["bfloat16"].to_numpy(), NARROW["bfloat16"])
    assert dict(safetensors.deserialize((tmp_path / "back.safetensors").read_bytes())) == dict(
        safetensors.deserialize(save(ARRAYS | NARROW))
    )
    assert safetensors.safe_open("back.safetensors", "np").metadata() == {"format": "pt"}
    for shards, words in (({"w": "../m.hrry"}, "damaged"), ({"gone": "a.safetensors"}, "not in the shards")):
        (tmp_path / "model/model.safetensors.index.json").write_text(json.dumps({"weight_map": shards}))
        assert words in command("convert", "model", "m.hrry")[1]


@pytest.mark.parametrize("scheme", [tag.name.lower() for tag in hr.SchemeTag])
def test_quantizing_says_what_it_left_and_how_large_the_error_is(command, scheme):
    np.savez("in.npz", **ARRAYS, kept=ARRAYS["w"], nan=np.full((2, 64), np.nan))
    status, text = command("convert", "in.npz", "q.hrry", "--quantize", scheme, "--keep", "k*")
    assert (status, command("validate", "--strict", "q.hrry")[0]) == (0, 0)
    assert all(
        words in text
        for words in ("(not a matrix): bias", "--keep): kept", "not plain floats): ids", "finite float32): nan")
    )
    assert ("no multiple" in text) == (scheme not in ("per_tensor_affine", "per_channel_affine"))
    assert hurray.load("q.hrry")["w"].descriptor.quantization is not None
    assert command("convert", "q.hrry", "out.npz", "--dequantize")[0] == 0
    names = [name for name, tensor in hr.load("q.hrry").items() if tensor.kind == "quantized"]
    exact, restored = (
        np.concatenate([arrays[name].ravel() for name in names]) for arrays in (ARRAYS, np.load("out.npz"))
    )
    error = np.linalg.norm(exact - restored) / np.linalg.norm(exact)
    assert float(re.search(r"error of ([\d.]+)%", text)[1]) == pytest.approx(100 * error, abs=0.006)


def test_burn_files_come_back_as_they_were(command, tmp_path):
    command("convert", FIXTURES / "plain.bpk", "plain.hrry")
    command("convert", "plain.hrry", "plain.bpk")
    assert (tmp_path / "plain.bpk").read_bytes() == (FIXTURES / "plain.bpk").read_bytes()
    data = burn.TensorData.quantized(burn.Scheme("Q4S", burn.PackedU32(1), block=(2, 2)), [[1, -2], [3, 7]], [0.3])
    burn.save("q.bpk", {"w": data})
    command("convert", "q.bpk", "q.hrry")
    command("convert", "q.hrry", "back.bpk")
    assert (tmp_path / "back.bpk").read_bytes() == (tmp_path / "q.bpk").read_bytes()
    assert command("convert", FIXTURES / "quantized.bpk", "values.bpk", "--dequantize")[0] == 0
    assert (tmp_path / "values.bpk").read_bytes() == (FIXTURES / "quantized.values.bpk").read_bytes()


@pytest.mark.parametrize(
    ("tensors", "metadata", "arguments", "words"),
    [
        (NARROW, {}, ["out.npz"], list(NARROW)),
        (ARRAYS, {}, ["out.npy"], ["'bias'", "Write .npz"]),
        (ARRAYS, {"step": 3}, ["out.safetensors"], ["'step'", "--drop-metadata"]),
        ({"q": hr.quantize(floats(64), "nf4")}, {}, ["out.safetensors"], ["'q'", "--dequantize"]),
        ({"q": hr.quantize(floats(64), "nf4")}, {}, ["out.bpk"], ["'q'", "NF4"]),
        ({"__metadata__": floats(1), "z": np.zeros(1, complex)}, {}, ["out.safetensors"], ["metadata.", "complex128"]),
        ({"g": hr.Composite.group([])}, {}, ["out.npz"], ["'g'", "composite"]),
        (ARRAYS, {}, ["out.npz", "--quantize", "nf4"], ["Write .hrry"]),
        (ARRAYS, {}, ["out.hrry", "--quantize", "nf4", "--block-size", "48"], ["power of two"]),
        (ARRAYS, {}, ["out.hrry", "--storage", "int4"], ["needs --quantize"]),
        (ARRAYS, {}, ["in.hrry", "--quantize", "nf4"], ["input itself"]),
        (ARRAYS, {}, ["out.pt"], ["pickles"]),
    ],
)
def test_a_refusal_names_its_cause_and_changes_no_file(command, tmp_path, tensors, metadata, arguments, words):
    (tmp_path / arguments[0]).write_text("precious")
    hr.save("in.hrry", tensors, metadata)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, text = command("convert", "in.hrry", *arguments)
    assert (status, [word for word in words if word not in text]) == (2, [])
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_dropped_metadata_is_named(command):
    hr.save("in.hrry", {"w": ARRAYS["w"]}, {"step": 3})
    status, text = command("convert", "in.hrry", "out.npy", "--drop-metadata")
    assert (status, "Dropped the metadata 'step'" in text) == (0, True)
    assert_same_bits(np.load("out.npy"), ARRAYS["w"])


def test_nothing_is_unpickled(command, monkeypatch):
    np.save("objects.npy", np.array([{}]))
    with zipfile.ZipFile("objects.npz", "w") as archive:
        archive.write("objects.npy")
    monkeypatch.setattr("pickle.load", pytest.fail)
    for path in ("objects.npy", "objects.npz"):
        status, text = command("convert", path, "out.hrry")
        assert (status, "pickled objects" in text) == (2, True)


@pytest.mark.parametrize("suffix", [".safetensors", ".npy", ".npz"])
@examples(150)
@given(data=st.data())
def test_a_damaged_source_gets_a_message(command, tmp_path, suffix, data):
    hr.save("in.hrry", {"w": floats(2, 2)})
    command("convert", "in.hrry", f"whole{suffix}")
    (tmp_path / f"damaged{suffix}").unlink(missing_ok=True)
    (tmp_path / f"damaged{suffix}").write_bytes(data.draw(mutated([(tmp_path / f"whole{suffix}").read_bytes()])))
    status, _ = command("convert", f"damaged{suffix}", "out.hrry")
    assert status == 2 or command("validate", "out.hrry")[0] == 0


def test_dequantizing_reaches_the_members_of_composites(command):
    part = hr.quantize(floats(4, 64), "nf4")
    whole = hr.Composite.partition((8, 64), [((0, 0), part), ((4, 0), part)])
    hr.save("in.hrry", {"a": hr.Composite.group([whole, hr.Composite.overlay(part, [((0, 0), floats(1, 2))])])})
    assert command("convert", "in.hrry", "out.hrry", "--dequantize")[0] == 0
    for before, after in zip(*(hr.load(name)["a"].members for name in ("in.hrry", "out.hrry")), strict=True):
        assert [member.kind for member in after.members] == ["float", "float"]
        assert_same_bits(after.to_numpy(), before.to_numpy())


@pytest.mark.parametrize(
    ("names", "arguments", "cause"),
    [
        (["model.word"], ["out.hrry", "--quantize", "nf4", "--keep", "word"], "--keep 'word' matches no"),
        (["w"], ["out.bpk", "--quantize", "nf4"], "nothing like NF4. Write .hrry"),
        (["a", "a.npy"], ["out.npz"], "would mix"),
        (["a.npy", "a"], ["out.npz"], "would mix"),
        (["x" * 65535], ["out.npz"], "at most 65535 bytes"),
    ],
    ids=["keep", "nf4-in-burn", "suffix-last", "suffix-first", "long-name"],
)
def test_what_would_go_wrong_unseen_is_refused(command, tmp_path, names, arguments, cause):
    hr.save("in.hrry", dict.fromkeys(names, floats(4, 64)))
    status, text = command("convert", "in.hrry", *arguments)
    assert (status, cause in text, [path.name for path in tmp_path.iterdir()]) == (2, True, ["in.hrry"])


def test_values_that_vanish_count_as_lost(command):
    np.save("tiny.npy", floats(4, 64).astype(np.float64) * 1e-200)
    assert "error of 100.00%" in command("convert", "tiny.npy", "out.hrry", "--quantize", "nf4")[1]
