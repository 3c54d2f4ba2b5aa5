"""Files of each release of Burn give the values that the release itself gives, or are refused."""

import re

import cbor2
import numpy as np
import pytest

import hurray_ref as hr
from hurray_ref.interop import burn
from tests.helpers import assert_same_bits
from tests.interop.burn_files import assemble, excerpt, label, parts
from tests.interop.burn_samples import FIXTURES

VERSIONS = {"0.22": "0.22.1", "0.23": "0.23.0-pre.1"}
VALUES = {release: burn.load(FIXTURES / release / "native.values.bpk").tensors for release in VERSIONS}
WEIGHT = ((np.arange(128, dtype=np.float32) * 7919 % 1013 - 500) / 500).reshape(4, 32)
ASKS = r"--burn 0\.22.*--burn 0\.23"


def native(release, name):
    return FIXTURES / release / "native.bpk", name


def assert_read_as(writer, path, name, release=None):
    values = burn.load(path, release=release).tensors[name].dequantize()
    np.testing.assert_array_equal(values, VALUES[writer][name].to_numpy(), name, strict=True)


@pytest.mark.parametrize(("release", "other"), [("0.22", "0.23"), ("0.23", "0.22")])
def test_the_metadata_says_which_release_and_else_the_caller(tmp_path, release, other):
    for name in VALUES[release]:
        labelled = excerpt(tmp_path / f"{name}.store.bpk", native(release, name), version=VERSIONS[release])
        assert_read_as(release, labelled, name)
        assert_read_as(release, labelled, name, release=other)
        assert_read_as(release, excerpt(tmp_path / f"{name}.bpk", native(release, name)), name, release=release)


@pytest.mark.parametrize(
    ("release", "in_doubt"),
    [
        ("0.22", r"E2M1-positive|E4M3-.*-tensor|E5M2-negative"),
        ("0.23", r"E2M1-positive-mx|E4M3|E5M2"),
    ],
)
def test_without_metadata_the_bytes_say_which_or_we_ask(tmp_path, release, in_doubt):
    for name in VALUES[release]:
        path = excerpt(tmp_path / f"{name}.bpk", native(release, name))
        if re.match(in_doubt, name) and np.frombuffer(parts(path)[1][:64], np.uint8).any():
            with pytest.raises(hr.UnsupportedError, match=ASKS):
                burn.load(path)
        else:
            assert_read_as(release, path, name)


@pytest.mark.parametrize(
    ("release", "witness"),
    [
        ("0.22", native("0.22", "E2M1-mixed-mx")),
        ("0.22", native("0.22", "E5M2-mixed-mx")),
        ("0.23", native("0.23", "E2M1-mixed-mx")),
        ("0.23", (FIXTURES / "quantized.bpk", "q002")),
    ],
)
def test_one_tensor_speaks_for_the_file(tmp_path, release, witness):
    names = ["E2M1-positive-mx", "E4M3-mixed-tensor"]
    path = excerpt(tmp_path / "w.bpk", *(native(release, name) for name in names), witness)
    for name in names:
        assert_read_as(release, path, name)


def test_a_file_that_contradicts_itself_is_refused(tmp_path):
    path = excerpt(tmp_path / "label.bpk", native("0.22", "E2M1-mixed-mx"), version="0.23.0")
    with pytest.raises(hr.UnsupportedError, match="first by the codes of 'E2M1-mixed-mx', to the second by its meta"):
        burn.load(path)
    with pytest.raises(hr.InvalidArgumentError, match=r"not the E2M1 codes of Burn 0\.23"):
        burn.load(path, release="0.23")
    assert_read_as("0.22", path, "E2M1-mixed-mx", release="0.22")


@pytest.mark.parametrize("name", ["E4M3-mixed-tensor", "E4M3-negative-mx", "E5M2-positive-two"])
def test_float_bits_under_the_label_of_the_stable_release_may_come_from_a_gpu(tmp_path, name):
    path = excerpt(tmp_path / "w.bpk", native("0.23", name), version="0.22.1")
    with pytest.raises(hr.UnsupportedError, match="GPU"):
        burn.load(path)
    assert_read_as("0.23", path, name, release="0.23")


def test_packed_tensors_mean_the_same_under_either_label(tmp_path):
    table, data = parts(FIXTURES / "quantized.bpk")
    packed = {name: entry for name, entry in table["tensors"].items() if entry["dtype"]["QFloat"]["store"] != "Native"}
    path = assemble(tmp_path / "w.bpk", {"tensors": packed, "metadata": label("0.22.1")}, data)
    originals = burn.load(FIXTURES / "quantized.bpk").tensors
    assert burn.load(path).tensors == {name: originals[name] for name in packed}


@pytest.mark.parametrize("version", ["0.24.0", "0.220.1", "1.0.0", "0.21.0", "0.1.0", "best"])
def test_another_version_says_nothing_of_float_codes(tmp_path, version):
    assert_read_as("0.22", excerpt(tmp_path / "q.bpk", native("0.22", "Q4S-mixed-mx"), version=version), "Q4S-mixed-mx")
    path = excerpt(tmp_path / "w.bpk", native("0.23", "E2M1-positive-mx"), version=version)
    with pytest.raises(hr.UnsupportedError, match=r"--burn 0\.23"):
        burn.load(path)
    assert_read_as("0.23", path, "E2M1-positive-mx", release="0.23")


@pytest.mark.parametrize("release", ["0.19", "0.20", "0.21", "0.22"])
def test_plain_files_open(release):
    tensors = burn.load(FIXTURES / release / "plain.store.bpk").tensors
    assert_same_bits(tensors["weight"].to_numpy(), WEIGHT)
    assert_same_bits(tensors["mask"].to_numpy(), np.array([True, False, True]))
    assert tensors["ids"].to_numpy().tolist() == [1, -2, 3]


@pytest.mark.parametrize("values", sorted(FIXTURES.glob("0.*/*.f32")), ids=lambda path: "/".join(path.parts[-2:]))
def test_quantized_modules_open(values):
    for path in {values.with_suffix(".store.bpk"), *values.parent.glob(f"{values.stem}.*.bpk")}:
        data = burn.load(path).tensors["weight"]
        assert data.dequantize().tobytes() == burn.to_hurray(data).tensor.dequantize().tobytes() == values.read_bytes()


def test_blocks_on_which_earlier_backends_disagree_are_refused():
    with pytest.raises(hr.UnsupportedError, match="as a run of elements"):
        burn.load(FIXTURES / "0.21/Q8S_block2x16.store.bpk")


@pytest.mark.parametrize(
    ("numbers", "metadata", "alignment"),
    [([1, 2], {}, 1), ([0] * 300 + [1], label("0.19.1"), 1), ([1, 2], label("0.19.1"), 256), ([0, 1], {}, 256)],
    ids=["cleared-label", "starts-with-zeros", "label-carried-over", "later"],
)
def test_the_bytes_say_whether_the_data_is_padded(tmp_path, numbers, metadata, alignment):
    table = {"tensors": {"w": {"dtype": "U8", "shape": [len(numbers)], "data_offsets": [0, len(numbers)]}}}
    path = assemble(tmp_path / "w.bpk", table | {"metadata": metadata}, bytes(numbers), alignment=alignment)
    assert burn.load(path).tensors["w"].to_numpy().tolist() == numbers


@pytest.mark.parametrize("name", ["0.19/plain.store.bpk", "0.20/plain.store.bpk", "0.22/E2M1_mx.save_file.bpk"])
def test_a_file_that_is_cut_anywhere_is_refused(tmp_path, name):
    whole = (FIXTURES / name).read_bytes()
    for size in range(len(whole)):
        (tmp_path / f"{size}.bpk").write_bytes(whole[:size])
        with pytest.raises(hr.InvalidArgumentError):
            burn.load(tmp_path / f"{size}.bpk")


TODAY = {"value": "Q8S", "store": "Native", "mode": "Symmetric", "tensor": None, "block": None}
EARLIER = {"value": "Q8S", "param": "F32", "store": "Native", "level": "Tensor", "mode": "Symmetric"}


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"dtype": {"QFloat": TODAY | {"blocks": []}}}, "in no Burn from 0.19 to 0.23"),
        ({"dtype": {"QFloat": TODAY | {"mode": "Lookup"}}}, "Lookup"),
        ({"dtype": {"QFloat": TODAY | {"value": "E2M1"}}}, "not the E2M1 codes of any Burn"),
        ({"dtype": {"QFloat": EARLIER | {"level": {"BlockTensor": {}}}}}, "BlockTensor"),
        ({"dtype": {"QFloat": EARLIER | {"store": {"PackedU32": 1}}}, "shape": [4, 1]}, "outer axis"),
        ({"shape": [2**63] * 100_000}, "at most 64 axes"),
        ({"shape": [2**63] * 64}, "too large"),
        ({"shape": [0, 2**63, 2**63]}, "too large"),
        ({"shape": [2**40]}, "needs 1099511627780 bytes"),
        ({"shape": [10**5000]}, "damaged"),
        ({"shape": cbor2.CBORTag(28, [4])}, "damaged"),
        ({"data_offsets": [0] * 100_000}, "damaged"),
        ({"data_offsets": [0, 2**63]}, "The file ends"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_entry_gets_a_short_reason(tmp_path, entry, words):
    table = {"tensors": {"w": {"dtype": {"QFloat": TODAY}, "shape": [4], "data_offsets": [0, 8]} | entry}}
    with pytest.raises(hr.HurrayError, match=words) as caught:
        burn.load(assemble(tmp_path / "w.bpk", table, b"\x40" * 8))
    assert len(str(caught.value)) < 300


def test_a_later_container_and_an_unknown_release_are_named(tmp_path):
    with pytest.raises(hr.UnsupportedError, match="version 2"):
        burn.load(assemble(tmp_path / "w.bpk", {"tensors": {}}, version=2))
    with pytest.raises(hr.InvalidArgumentError, match=r"Unknown release 0\.22\. Choose from: '0\.22', '0\.23'"):
        burn.load(FIXTURES / "plain.bpk", release=0.22)
