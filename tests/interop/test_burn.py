"""The fixtures come from real Burn, by way of the program in `tests/data/burn/generator`."""

from collections import Counter
from itertools import product

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hurray_ref as hr
from hurray_ref.interop import burn
from hurray_ref.interop.burn import Exactness, Native, PackedNative, PackedU32, Scheme, TensorData, Value
from tests.helpers import assert_same_bits, examples, mutated
from tests.interop import burn_samples
from tests.interop.burn_files import parts
from tests.interop.burn_samples import FIXTURES

QUANTIZED = burn.load(FIXTURES / "quantized.bpk").tensors
VALUES = {name: data.to_numpy() for name, data in burn.load(FIXTURES / "quantized.values.bpk").tensors.items()}


def test_dequantizing_gives_burns_bits():
    assert {(data.scheme.value, type(data.scheme.store)) for data in QUANTIZED.values()} == set(
        product(Value, (Native, PackedU32, PackedNative))
    )
    for name, data in QUANTIZED.items():
        assert_same_bits(data.dequantize(), VALUES[name])


def test_packing_gives_burns_bytes():
    for data in QUANTIZED.values():
        assert TensorData.quantized(data.scheme, data.codes(), data.scales, data.global_scale) == data


def test_saving_gives_burns_file(tmp_path):
    burn.save(tmp_path / "plain.bpk", *burn.load(FIXTURES / "plain.bpk"))
    assert (tmp_path / "plain.bpk").read_bytes() == (FIXTURES / "plain.bpk").read_bytes()
    burn.save(tmp_path / "quantized.bpk", QUANTIZED, release="0.23")
    (table, data), (theirs, their_data) = parts(tmp_path / "quantized.bpk"), parts(FIXTURES / "quantized.bpk")
    assert (table["tensors"], data) == (theirs["tensors"], their_data)


def test_burn_reads_from_our_file_the_values_that_went_in(tmp_path):
    burn_samples.write(tmp_path)
    for name in ("ours.bpk", "portable.bpk"):
        assert (tmp_path / name).read_bytes() == (FIXTURES / name).read_bytes()
    theirs = burn.load(FIXTURES / "ours.values.bpk").tensors
    for name, tensor in burn_samples.samples().items():
        ours = tensor.dequantize() if tensor.kind == "quantized" else tensor.to_numpy()
        np.testing.assert_array_equal(theirs[name].to_numpy(), ours, name, strict=True)


def test_conversion_keeps_every_value_or_gives_a_reason():
    outcomes = Counter()
    for name, data in QUANTIZED.items():
        scheme = data.scheme
        try:
            tensor, exactness = burn.to_hurray(data)
        except hr.UnsupportedError as error:
            is_wide_float = scheme.value in ("E4M3", "E5M2") and scheme.block_scale != "UE8M0"
            assert (scheme.block == (3, 3) or is_wide_float) and "Dequantize" in str(error), (name, scheme)
            continue
        outcomes[exactness] += 1
        tensor.validate()
        np.testing.assert_array_equal(tensor.dequantize(), VALUES[name])
        if exactness is Exactness.BYTES:
            assert burn.from_hurray(tensor, like=scheme, release="0.23") == (data, Exactness.BYTES)
        if scheme.value.storage.kind == "signed" or tensor.element_type.bits <= 8:
            back = burn.from_hurray(tensor, like=scheme, release="0.23").tensor
            np.testing.assert_array_equal(back.dequantize(), VALUES[name])
    assert min(outcomes[exactness] for exactness in Exactness) > 25


@pytest.mark.parametrize(
    ("scheme", "options", "exactness"),
    [
        ("per_tensor_affine", {}, "byte-exact"),
        ("per_block_affine", {"storage": "int4", "scale_type": "float16"}, "byte-exact"),
        ("mxfp", {"storage": "float4_e2m1"}, "byte-exact"),
        ("mxfp", {"storage": "float6_e2m3"}, "value-exact"),
        ("per_block_affine", {"axis": 0, "block_size": 2}, "value-exact"),
        ("per_block_affine", {"storage": "uint4"}, "value-exact"),
    ],
)
def test_it_says_how_exact_it_was(scheme, options, exactness):
    tensor = hr.quantize(burn_samples.floats(4, 64), scheme, **options)
    assert burn.from_hurray(tensor, release="0.23").exactness == exactness


@pytest.mark.parametrize(
    ("tensor", "words"),
    [
        (hr.quantize(burn_samples.floats(64), "nf4"), "NF4"),
        (hr.quantize(np.float32([0, 255]), "per_tensor_affine", storage="uint8"), "zero points"),
        (hr.Tensor.from_numpy(np.zeros(2, ml_dtypes.float8_e5m2)), "no plain float8_e5m2"),
        (hr.Composite.group([]), "composites"),
    ],
)
def test_what_burn_cannot_hold_is_refused(tensor, words):
    with pytest.raises(hr.UnsupportedError, match=words):
        burn.from_hurray(tensor)


def test_a_zero_scale_and_a_partial_block_convert():
    scheme = Scheme(Value.Q4S, block=(4,))
    data = TensorData.quantized(scheme, np.arange(-7, 7).reshape(2, 7), [[0.5, 0], [2, -1]])
    expected = np.float32([[-3.5, -3, -2.5, -2, 0, 0, 0], [0, 2, 4, 6, -4, -5, -6]])
    for values in (data.dequantize(), burn.to_hurray(data).tensor.dequantize()):
        np.testing.assert_array_equal(values, expected)
    with pytest.raises(hr.UnsupportedError, match="NaN"):
        burn.to_hurray(TensorData.quantized(Scheme(), [1], [np.inf]))


def test_13_of_27_pairs_are_refused_with_the_stores_that_work():
    refusals = {}
    for value, store in product(Value, (Native(), PackedU32(0), PackedNative(0))):
        try:
            Scheme(value, store)
        except hr.InvalidArgumentError as error:
            refusals[value, type(store)] = str(error)
    assert len(refusals) == 13
    assert refusals["E2M1", Native].endswith("Use PackedU32 or PackedNative.")
    assert refusals["Q8S", PackedNative].endswith("Use PackedU32 or Native.")


def test_each_line_is_padded_along_the_packed_axis():
    assert burn.packed_shape(Scheme("q4s", PackedU32(1)), (2, 9, 3)) == (2, 2, 3)
    assert burn.pack(Scheme("Q4S"), [1, -2, 3, -4, 5, -6, 7, -7]).hex() == "e1c3a597"
    with pytest.raises(hr.InvalidArgumentError, match="do not fit"):
        burn.pack(Scheme("Q4S"), [8])


def test_kinds_stay_apart():
    tensors, metadata = burn.load(FIXTURES / "plain.bpk")
    assert metadata == {"note": "plain tensors", "rate": 0.1, "shift": -2, "step": 3}
    for name, data in tensors.items():
        tensor = burn.to_hurray(data).tensor
        assert tensor.kind == data.kind == ("bool" if "bool" in name else "float" if "f" in name else "int")
        assert burn.from_hurray(tensor, like=data.dtype).tensor.data == data.data
    with pytest.raises(TypeError, match="Expected quantized handle, got int"):
        tensors["i8"].dequantize()
    with pytest.raises(TypeError, match="got quantized"):
        QUANTIZED["q000"].to_numpy()


@examples(300)
@given(data=st.data())
def test_a_damaged_file_gets_only_our_own_errors(tmp_path, data):
    tensor = QUANTIZED[data.draw(st.sampled_from(sorted(QUANTIZED)))]
    burn.save(tmp_path / "f.bpk", {"w": tensor}, {"a": "b", "n": 1}, release="0.23")
    original = data.draw(st.just(tmp_path / "f.bpk") | st.sampled_from(sorted(FIXTURES.glob("0.*/*.store.bpk"))))
    (tmp_path / "g.bpk").unlink(missing_ok=True)
    (tmp_path / "g.bpk").write_bytes(data.draw(mutated([original.read_bytes()])))
    try:
        for tensor in burn.load(tmp_path / "g.bpk").tensors.values():
            values = tensor.dequantize()
            np.testing.assert_array_equal(burn.to_hurray(tensor).tensor.dequantize(), values)
    except hr.HurrayError:
        pass
