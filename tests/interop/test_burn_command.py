"""`convert` with the files of several releases of Burn."""

import json

import numpy as np
import pytest

import hurray_ref as hr
from hurray_ref.interop import burn
from tests.interop.burn_files import assemble, excerpt, label, parts
from tests.interop.burn_samples import FIXTURES, floats


@pytest.mark.parametrize("name", ["E2M1_mx.save_file", "E4M3_mx.save_file", "E4M3_mx.store"])
def test_a_stable_file_keeps_its_values_on_every_way(command, name):
    source = FIXTURES / f"0.22/{name}.bpk"
    steps = [(source, "a.hrry"), ("a.hrry", "b.bpk"), ("b.bpk", "c.bpk", "--burn", "0.23"), ("c.bpk", "d.hrry")]
    assert [command("convert", *step)[0] for step in steps] == [0] * 4
    assert hr.load("d.hrry")["weight"].dequantize().tobytes() == source.with_suffix("").with_suffix(".f32").read_bytes()


def test_a_file_in_doubt_needs_the_option(command, tmp_path):
    excerpt(tmp_path / "w.bpk", (FIXTURES / "0.22/native.bpk", "E2M1-positive-mx"))
    status, text = command("convert", "w.bpk", "w.npy", "--dequantize")
    assert (status, "--burn 0.22" in text, (tmp_path / "w.npy").exists()) == (2, True, False)
    assert command("convert", "w.bpk", "w.npy", "--dequantize", "--burn", "0.22")[0] == 0
    expected = burn.load(FIXTURES / "0.22/native.values.bpk").tensors["E2M1-positive-mx"]
    np.testing.assert_array_equal(np.load("w.npy"), expected.to_numpy())


def test_our_own_key_needs_no_option(command):
    assert command("convert", FIXTURES / "0.22/E2M1_mx.save_file.bpk", "w.npz", "--dequantize")[0] == 0
    assert np.load("w.npz")["weight"].tobytes() == (FIXTURES / "0.22/E2M1_mx.f32").read_bytes()


def test_float_codes_need_the_option_and_replace_a_label_that_was_carried_over(command, tmp_path):
    hr.save("in.hrry", {"w": floats(32, 3)}, label("0.22.1"))
    arguments = ("convert", "in.hrry", "w.bpk", "--quantize", "mxfp", "--axis", "0")
    status, text = command(*arguments)
    assert (status, "--burn 0.23" in text, (tmp_path / "w.bpk").exists()) == (2, True, False)
    assert command(*arguments, "--burn", "0.23")[0] == 0
    assert parts(tmp_path / "w.bpk")[0]["metadata"] == label("0.23.0-pre.1")
    expected = hr.quantize(floats(32, 3), "mxfp", axis=0).dequantize()
    np.testing.assert_array_equal(burn.load("w.bpk").tensors["w"].dequantize(), expected)


def test_a_recorded_scheme_comes_back_only_for_the_release_that_reads_it(command):
    dtype = {"value": "E2M1", "store": {"PackedNative": 0}, "mode": "Symmetric", "tensor": None}
    dtype["block"] = {"size": {"storage": [32, 1, 1, 1, 1], "len": 1}, "dtype": "UE8M0"}
    tensor = hr.quantize(floats(2, 32), "mxfp", storage="float4_e2m1")
    hr.save("in.hrry", {"w": tensor}, {"burn.tensors": json.dumps({"w": {"dtype": {"QFloat": dtype}, "param_id": 7}})})
    for options, value, store in (([], "Q8F", burn.PackedU32()), (["--burn", "0.23"], "E2M1", burn.PackedNative())):
        assert command("convert", "in.hrry", f"{value}.bpk", *options)[0] == 0
        data = burn.load(f"{value}.bpk").tensors["w"]
        assert (data.scheme.value, data.scheme.store, data.param_id) == (value, store, 7)
        np.testing.assert_array_equal(data.dequantize(), tensor.dequantize())


def test_entries_that_share_their_bytes_cannot_fill_the_disk(command, tmp_path, monkeypatch):
    monkeypatch.setattr(hr.limits, "max_dense_bytes", 1 << 20)
    entry = {"dtype": "U8", "shape": [1 << 20], "data_offsets": [0, 1 << 20]}
    assemble(tmp_path / "w.bpk", {"tensors": dict.fromkeys(map(str, range(2000)), entry)}, bytes(1 << 20))
    status, text = command("convert", "w.bpk", "w.hrry")
    assert (status, "stored bytes would become" in text) == (2, True)
