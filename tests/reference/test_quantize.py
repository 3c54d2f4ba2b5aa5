import math
import tracemalloc
from unittest import mock

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import hurray_ref as hr
from conformance._generated.enums import ElementType, SchemeTag
from conformance.cases.data.chosen_scales import answer
from conformance.cases.kit import example
from conformance.cases.kit import fields as make
from conformance.cases.kit.schemes import BLOCK_SCALE_TYPES, STORAGE_TYPES
from conformance.cases.oracle.numbers import scale_type_of
from hurray_ref.kernels import workers
from tests.helpers import assert_same_bits, examples, python

FORMS = [(tag.name.lower(), storage.name.lower()) for tag, types in STORAGE_TYPES.items() for storage in types]
NORMAL = np.random.default_rng(0).standard_normal((6, 64), np.float32)
LARGEST = np.finfo(np.float32).max


def with_pieces_of(size):
    """Small pieces take a small tensor down the paths of a large one."""
    return mock.patch.object(workers, "piece_size", lambda threads: size)


@st.composite
def forms(draw):
    """A scheme's wire fields, a storage type and a shape."""
    tag = draw(st.sampled_from(SchemeTag))
    shape = draw(st.lists(st.integers(1, 5), min_size=1, max_size=3))
    axis, zero_points = draw(st.integers(0, len(shape) - 1)), draw(st.sampled_from([2, make.NO_BUFFER]))
    scheme = [
        make.per_tensor(draw(st.floats(2**-130, 2**100, width=32))),
        make.per_channel(axis, 1, zero_points),
        make.per_block(
            axis, draw(st.sampled_from([2, 4, 8])), 1, zero_points, draw(st.sampled_from(BLOCK_SCALE_TYPES))
        ),
        make.nf4(axis, 8),
        make.mxfp(axis, 16),
    ][tag - 1]
    if size := scheme.get("block_size"):
        shape[axis] = size * draw(st.integers(1, 2)) + (0 if tag is SchemeTag.MXFP else draw(st.integers(0, size - 1)))
    return scheme, draw(st.sampled_from(STORAGE_TYPES[tag])), shape


@examples(300)
@given(forms(), st.sampled_from([4, 24, 1 << 17]), st.integers(0, 3))
def test_dequantize_agrees_with_the_oracle(form, piece_size, lead):
    scheme, storage, shape = form
    expected = example.quantized(example.dense(storage, shape, lead=lead, scheme=scheme), scheme)
    descriptor = hr.TensorDescriptor.decode(bytes.fromhex(expected.request["hex"]))[0]
    with with_pieces_of(piece_size):
        values = hr.Tensor(descriptor, expected.buffers).as_quantized().dequantize()
    assert_same_bits(values, np.array(expected.values(), np.float32).reshape(shape))


@examples(400)
@given(forms(), st.sampled_from([4, 24, 1 << 17]), st.booleans(), st.data())
def test_quantize_agrees_with_the_oracle_and_stays_finite(form, piece_size, symmetric, data):
    scheme, storage, shape = form
    scale_type = scale_type_of(scheme)
    bound = 2.0**14 if scale_type is ElementType.FLOAT16 else float(LARGEST)
    elements = (
        st.floats(-bound, bound, width=32) | st.floats(-8, 8, width=32) | st.integers(-16, 16).map(lambda n: n / 2)
    )
    values = data.draw(arrays(np.float32, shape, elements=elements))
    if scheme["scheme_tag"] in (SchemeTag.NF4, SchemeTag.MXFP):
        symmetric = True
    elif symmetric and storage.kind == "unsigned":
        values = np.abs(values)
    options = {key: scheme[key] for key in ("axis", "block_size") if key in scheme}
    with with_pieces_of(piece_size):
        tensor = hr.quantize(
            values,
            int(scheme["scheme_tag"]),
            storage=int(storage),
            symmetric=symmetric,
            scale_type=int(scale_type),
            **options,
        )
    expected = answer(values.ravel().tolist(), shape, scheme, storage, symmetric)
    assert tensor.scales.tobytes().hex() == expected["scales"]
    assert tensor.codes().tobytes().hex() == expected["elements"]
    zero_points = np.frombuffer(bytes.fromhex(expected["zero_points"]), np.int32)
    assert not zero_points.any() if tensor.zero_points is None else (tensor.zero_points == zero_points).all()
    assert list(tensor.faults()) == []
    assert hr.TensorDescriptor.decode(tensor.descriptor.encode())[0] == tensor.descriptor
    assert np.isfinite(tensor.dequantize()).all()


@pytest.mark.parametrize(("scheme", "storage"), FORMS)
def test_values_come_back_within_a_step(scheme, storage):
    tensor = hr.quantize(NORMAL, scheme, storage=storage)
    bits = min(hr.ElementType[storage.upper()].bits, 20)
    tolerance = 0.26 if "float" in storage or scheme == "nf4" else 4.1 / 2**bits
    assert np.abs(tensor.dequantize() - NORMAL).max() <= tolerance * np.abs(NORMAL).max()
    assert all(np.asarray(buffer).ctypes.data % 64 == 0 for buffer in tensor.buffers)


@pytest.mark.parametrize(("scheme", "storage"), FORMS)
def test_extreme_values_stay_finite_and_zeros_stay_zero(scheme, storage):
    for row in ([LARGEST, -LARGEST], [LARGEST, 1], [-LARGEST, -1], [1e-45, 0], [0.0, -0.0]):
        values = np.tile(np.float32(row), (2, 32))
        restored = hr.quantize(values, scheme, storage=storage).dequantize()
        assert np.isfinite(restored).all()
        assert restored.any() or np.abs(values).max() < 1
        assert values.any() or not restored.any()


@pytest.mark.parametrize(("scheme", "storage"), [form for form in FORMS if form[0] != "nf4"])
def test_a_callers_huge_scale_cannot_round_a_value_into_infinity(scheme, storage):
    tensor = hr.quantize(np.full((2, 32), LARGEST), scheme, storage=storage, scale=2.0**127)
    assert np.isfinite(tensor.dequantize()).all()


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16, np.float64, ">f4"])
@pytest.mark.parametrize("scheme", ["per_tensor_affine", "per_channel_affine", "per_block_affine", "nf4", "mxfp"])
def test_any_float_type_and_memory_order_gives_the_result_of_float32(scheme, dtype):
    source = np.random.default_rng(1).standard_normal((128, 3, 5)).astype(dtype)[::-2].transpose(2, 1, 0)
    assert hr.quantize(source, scheme).buffers == hr.quantize(np.ascontiguousarray(source, np.float32), scheme).buffers


@pytest.mark.parametrize(("axis", "storage"), [(0, "int4"), (1, "uint2"), (2, "int8")])
def test_threads_change_nothing(axis, storage):
    values = np.random.default_rng(2).standard_normal((67, 131, 257), np.float32)
    for scheme in ("per_block_affine", "per_channel_affine"):
        one, several = (hr.quantize(values, scheme, storage=storage, axis=axis, threads=threads) for threads in (1, 4))
        assert one.buffers == several.buffers
        assert_same_bits(one.dequantize(threads=1), several.dequantize(threads=4))


def test_scalars_and_empty_tensors():
    assert_same_bits(hr.quantize(np.float32(-127), "per_tensor_affine").dequantize(), np.float32(-127))
    for scheme, shape in (
        ("per_tensor_affine", (0,)),
        ("per_channel_affine", (3, 0)),
        ("nf4", (2, 0)),
        ("mxfp", (0, 32)),
    ):
        tensor = hr.quantize(np.zeros(shape), scheme)
        tensor.validate()
        assert tensor.dequantize().shape == shape


def test_the_highest_rank():
    values = NORMAL.reshape((1,) * 31 + (6,) + (1,) * 31 + (64,))
    assert_same_bits(hr.quantize(values, "nf4").dequantize().reshape(6, 64), hr.quantize(NORMAL, "nf4").dequantize())


def test_parameters_may_be_flat_or_have_the_inputs_axes():
    ones, grid = np.full((4, 2), 8.0), np.array([[1.0, 4.0], [2.0, 8.0]])
    for scale in (grid, [1, 2, 4, 8]):
        tensor = hr.quantize(ones, "per_block_affine", axis=0, block_size=2, scale=scale, zero_point=3)
        assert tensor.codes().tolist() == [[11, 5], [11, 5], [7, 4], [7, 4]]
    assert hr.quantize([1000.0, -1.25], "per_tensor_affine", scale=0.5).codes().tolist() == [127, -2]


def test_dequantize_fills_any_suitable_out():
    tensor, out = hr.quantize(NORMAL, "nf4"), np.empty((64, 6), np.float32).T
    assert tensor.dequantize(out=out) is out
    assert_same_bits(out, tensor.dequantize())
    for wrong, message in (
        (np.empty((6, 64)), "float32"),
        (out.T, r"shape \(6, 64\)"),
        (np.broadcast_to(out, out.shape), "read-only"),
    ):
        with pytest.raises(hr.InvalidArgumentError, match=message):
            tensor.dequantize(out=wrong)


@pytest.mark.parametrize("bad", [math.nan, -math.nan, math.inf, -math.inf, 1e39])
@pytest.mark.parametrize(
    "options", [{}, {"storage": "int4"}, {"symmetric": False}, {"scale": 1.0}, {"axis": 0, "block_size": 4}]
)
def test_a_value_that_is_not_finite_is_named_by_its_index(bad, options):
    values = NORMAL.astype(np.float64)
    values[4, 37] = values[5, 1] = bad
    with with_pieces_of(32), pytest.raises(hr.InvalidArgumentError, match=r"at index \(4, 37\)"):
        hr.quantize(values, "per_block_affine", **options)


@pytest.mark.parametrize(
    ("scheme", "options", "message"),
    [
        ("int8", {}, "Unknown scheme 'int8'. Choose from"),
        ("nf4", {"storage": "int4"}, "which takes uint4"),
        ("nf4", {"symmetric": False}, "always symmetric"),
        ("nf4", {"block_size": 128}, "blocks of 128 along an axis of 64"),
        ("nf4", {"axis": 2}, "axis from -2 to 1"),
        ("nf4", {"axis": [0]}, "an integer for axis"),
        ("nf4", {"scale": -1.0}, "not below zero"),
        ("nf4", {"threads": 0}, "threads from 1"),
        ("mxfp", {"axis": 0}, "whole MXFP blocks"),
        ("mxfp", {"scale": 3.0}, "power of two"),
        ("mxfp", {"scale": np.uint8(127)}, "E8M0 bytes"),
        ("per_tensor_affine", {"axis": 0}, "takes no axis"),
        ("per_tensor_affine", {"storage": "uint8", "symmetric": True}, "no code for negative values"),
        ("per_tensor_affine", {"scale": 0}, "not a zero"),
        ("per_tensor_affine", {"zero_point": 1}, "without its scale"),
        ("per_tensor_affine", {"scale": 1, "zero_point": 128}, "from -128 to 127"),
        ("per_tensor_affine", {"scale": 1, "zero_point": 0.5}, "integers for zero_point"),
        ("per_tensor_affine", {"scale": 1, "zero_point": 1, "symmetric": True}, "no zero point but 0"),
        ("per_channel_affine", {"scale_type": "float16"}, "always float32"),
        ("per_channel_affine", {"scale": [1, 2]}, r"shape \(6,\) or \(6, 1\)"),
        ("per_block_affine", {"scale": 1e-9, "scale_type": "float16"}, "finite and not zero"),
    ],
)
def test_a_request_that_makes_no_sense_is_named(scheme, options, message):
    with pytest.raises(hr.HurrayError, match=message):
        hr.quantize(NORMAL, scheme, **options)


def test_other_refusals():
    with pytest.raises(hr.ArgumentTypeError, match="Expected floats"):
        hr.quantize(np.arange(64), "nf4")
    with pytest.raises(hr.InvalidArgumentError, match="beyond float16"):
        hr.quantize(NORMAL * 1e9, "per_block_affine", scale_type="float16")


def test_bad_scales_are_an_error_before_anything_is_written():
    tensor, out = hr.quantize(NORMAL, "per_channel_affine"), np.zeros(NORMAL.shape, np.float32)
    tensor.scales[5] = np.nan
    with pytest.raises(hr.InvalidDataError, match="nan at index 5"):
        tensor.dequantize(out)
    assert not out.any()


@pytest.mark.parametrize(
    ("shape", "scheme", "options"),
    [
        ((4096, 4096), "mxfp", {"storage": "float6_e2m3"}),
        ((4096, 4095), "per_block_affine", {"storage": "uint4", "block_size": 2, "scale_type": "bfloat16"}),
        ((2, 1 << 23), "per_block_affine", {"storage": "int4", "block_size": 2, "axis": 0}),
        ((2, 1 << 23), "per_channel_affine", {"storage": "uint32", "axis": 1}),
    ],
)
@pytest.mark.slow
def test_memory_beyond_input_and_output_is_bounded(shape, scheme, options):
    values = np.random.default_rng(3).random(shape[::-1], np.float32).T
    tracemalloc.start()
    tensor = hr.quantize(values, scheme, **options)
    quantizing = tracemalloc.get_traced_memory()[1] - tensor.nbytes
    tracemalloc.reset_peak()
    tensor.dequantize()
    dequantizing = tracemalloc.get_traced_memory()[1] - tensor.nbytes - values.nbytes
    tracemalloc.stop()
    assert max(quantizing, dequantizing) < 16 << 20


@pytest.mark.parametrize("peak", [2.0**-149, 7.35e-40, 2.0**-128, 9e-39, 2.0**-126])
def test_nf4_keeps_a_subnormal_peak(peak):
    values = np.float32([[peak, -peak, 0, 0] * 2, [0] * 8, [1, -1, 0, 0] * 2])
    tensor = hr.quantize(values, "nf4", block_size=8)
    assert tensor.codes()[:, :3].tolist() == [[15, 0, 7], [7, 7, 7], [15, 0, 7]]
    assert_same_bits(tensor.dequantize(), values)


@pytest.mark.parametrize(
    "later", ["atexit.register(work)", "threading.Thread(target=lambda: work(threading.main_thread().join())).start()"]
)
def test_kernels_work_while_python_shuts_down(later):
    result = python(
        "-c",
        "import atexit, threading, numpy as np, hurray_ref as hr\n"
        "def work(*_): print(hr.quantize(np.ones((2048, 1024), 'f4'), 'nf4').dequantize().min())\n" + later,
    )
    assert (result.stdout, result.stderr) == ("1.0\n", "")
