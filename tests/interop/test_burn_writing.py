"""What we write is read alike by both releases of Burn, or names the one that it is for."""

import ml_dtypes
import numpy as np
import pytest

import hurray_ref as hr
from hurray_ref.interop import burn
from tests.interop.burn_files import label, parts
from tests.interop.burn_samples import FIXTURES, floats, portable_samples


def values_of(data):
    return data.dequantize() if data.kind == "quantized" else data.to_numpy()


@pytest.mark.parametrize("release", ["0.22", "0.23"])
def test_both_releases_read_the_values_that_went_in(release):
    theirs = burn.load(FIXTURES / release / "portable.values.bpk").tensors
    for name, data in portable_samples().items():
        np.testing.assert_array_equal(theirs[name].to_numpy(), values_of(data), name, strict=True)


def test_every_scheme_keeps_its_values_or_needs_the_later_release(tmp_path):
    for name, data in burn.load(FIXTURES / "quantized.bpk").tensors.items():
        try:
            burn.save(tmp_path / f"{name}.bpk", {name: data})
        except hr.UnsupportedError as error:
            assert data.scheme.value in ("E4M3", "E5M2") and (error.tensor, "--burn 0.23" in str(error)) == (name, True)
            continue
        written = burn.load(tmp_path / f"{name}.bpk").tensors[name]
        assert written.scheme.value.startswith("Q") and written.scheme.store in (burn.Native(), burn.PackedU32())
        np.testing.assert_array_equal(written.dequantize(), data.dequantize())


@pytest.mark.parametrize("release", [None, "0.22"])
def test_mxfp_becomes_integers_where_that_is_exact(release):
    tensor = hr.quantize(floats(32, 3), "mxfp", storage="float4_e2m1", axis=0)
    data = burn.from_hurray(tensor, release=release).tensor
    assert (data.scheme.value, data.scheme.block_scale) == ("Q8F", "UE8M0")
    np.testing.assert_array_equal(data.dequantize(), tensor.dequantize())
    with pytest.raises(hr.UnsupportedError, match="do not fit in 8-bit integers"):
        burn.from_hurray(hr.quantize(floats(32, 3), "mxfp", storage="float8_e4m3", axis=0), release=release)


def test_a_scale_that_cannot_be_halved_is_refused(tmp_path):
    data = burn.TensorData.quantized(burn.Scheme("E2M1"), np.array([0.5, 6], ml_dtypes.float4_e2m1fn), [2.0**-149])
    with pytest.raises(hr.UnsupportedError, match="scales beyond float32"):
        burn.save(tmp_path / "w.bpk", {"w": data})


@pytest.mark.parametrize(
    ("given", "added"),
    [
        ({}, label("0.23.0-pre.1")),
        (label("0.22.1"), label("0.23.0-pre.1")),
        (label("0.24.0"), label("0.23.0-pre.1")),
        ({"version": "3"}, {"burn.release": "0.23.0-pre.1"}),
        ({"producer": "me", "burn.release": "0.22.1"}, {"burn.release": "0.23.0-pre.1"}),
        (label("1.0.0"), {"burn.release": "0.23.0-pre.1"}),
    ],
)
def test_the_file_names_its_release_and_keeps_the_models_own_version(tmp_path, given, added):
    data = burn.from_hurray(hr.quantize(floats(32, 3), "mxfp", axis=0), release="0.23").tensor
    burn.save(tmp_path / "w.bpk", {"w": data}, given, release="0.23")
    assert burn.load(tmp_path / "w.bpk") == ({"w": data}, given | added)


@pytest.mark.parametrize(
    ("name", "version"),
    [("0.19/plain", "0.22.1"), ("0.20/plain", "0.22.1"), ("0.21/plain", "0.21.0"), ("0.21/Q8S_block32", "0.22.1")],
)
def test_a_release_that_cannot_read_the_file_is_no_longer_named(tmp_path, name, version):
    tensors, metadata = burn.load(FIXTURES / f"{name}.store.bpk")
    burn.save(tmp_path / "w.bpk", tensors, metadata)
    assert parts(tmp_path / "w.bpk")[0]["metadata"] == metadata | {"version": version}
    assert burn.load(tmp_path / "w.bpk").tensors == tensors
