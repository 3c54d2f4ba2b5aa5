"""Bit-for-bit agreement with other libraries: four of them run live, and three through their saved results."""

import json
import re
import sys
from importlib import import_module

import gfloat
import gguf
import ml_dtypes
import numpy as np
import pytest
from onnx import helper, numpy_helper

import hurray_ref as hr
from conformance._generated.enums import ElementType
from conformance.cases.oracle.numbers import FORMATS
from hurray_ref.kernels.dtypes import DTYPES
from tests.helpers import ROOT, assert_same_bits

SAVED = ROOT / "tests/data/peer-quantization"
CASES = json.loads((SAVED / "manifest.json").read_text())["cases"]
RANDOM = np.random.default_rng(0)
HEAVY = RANDOM.standard_t(3, (9, 37, 64)).astype(np.float32)
MX_FLOATS = ["float8_e4m3", "float8_e5m2", "float6_e2m3", "float6_e3m2", "float4_e2m1"]


def from_codes(codes, storage, scheme, scales, zero_points=None):
    """A tensor of another library's codes and parameters, put together without our quantizer."""
    if isinstance(scheme, hr.PerTensorAffine):
        parameters = []
    else:
        parameters = [np.ravel(scales), *([] if zero_points is None else [np.ravel(zero_points).astype(np.int32)])]
    spare = [
        (0, -n % getattr(scheme, "block_size", 1) * (axis == getattr(scheme, "axis", None)))
        for axis, n in enumerate(codes.shape)
    ]
    buffers = [hr.Tensor.from_bits(np.pad(codes, spare), storage).buffers[0], *parameters]
    handles = [hr.BufferHandle(buffer.nbytes) for buffer in buffers]
    return hr.Tensor(hr.TensorDescriptor(storage, codes.shape, handles, quantization=scheme), buffers)


def onnx_round_trip(values, scale, zero_point, **attributes):
    nodes = [
        helper.make_node("QuantizeLinear", ["x", "scale", "zero"], ["q"], **attributes),
        helper.make_node("DequantizeLinear", ["q", "scale", "zero"], ["y"], **attributes),
    ]
    ends = [[helper.make_tensor_value_info(name, 1, values.shape)] for name in "xy"]
    constants = [numpy_helper.from_array(scale, "scale"), numpy_helper.from_array(zero_point, "zero")]
    model = helper.make_model(
        helper.make_graph(nodes, "g", *ends, constants), opset_imports=[helper.make_opsetid("", 21)], ir_version=10
    )
    onnxruntime = pytest.importorskip("onnxruntime") if sys.version_info >= (3, 15) else import_module("onnxruntime")
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(model.SerializeToString(), options).run(None, {"x": values})[0]


@pytest.mark.parametrize("storage", ["int4", "uint4", "int8", "uint8", "int16", "uint16"])
@pytest.mark.parametrize("axis", [0, 1, 2])
def test_onnxruntime(storage, axis):
    dtype, length = DTYPES[hr.ElementType[storage.upper()]], HEAVY.shape[axis]
    forms = [("per_tensor_affine", (), {}), ("per_channel_affine", (length,), {"axis": axis})]
    if "16" not in storage:
        grid = [-(-n // 8) if position == axis else n for position, n in enumerate(HEAVY.shape)]
        forms.append(("per_block_affine", grid, {"axis": axis, "block_size": 8}))
    for scheme, shape, options in forms:
        scale, zero_point = (
            np.array(RANDOM.uniform(0.05, 0.5, shape), np.float32),
            np.array(RANDOM.integers(0, 8, shape)),
        )
        near_ties = (np.round(HEAVY * 8) / 2 * scale.flat[0]).astype(np.float32)
        for values in (HEAVY, near_ties):
            ours = hr.quantize(values, scheme, storage=storage, scale=scale, zero_point=zero_point, **options)
            assert_same_bits(ours.dequantize(), onnx_round_trip(values, scale, zero_point.astype(dtype), **options))


@pytest.mark.parametrize("kind", ["Q8_0", "Q4_0", "MXFP4"])
def test_gguf(kind):
    values, their_type = HEAVY.reshape(-1, 64), gguf.GGMLQuantizationType[kind]
    packed = gguf.quantize(values, their_type)
    blocks = packed.reshape(values.size // 32, -1)
    scale_size = 1 if kind == "MXFP4" else 2
    scales, codes = blocks[:, :scale_size].copy(), blocks[:, scale_size:]
    if kind != "Q8_0":
        codes = np.concatenate([codes & 15, codes >> 4], axis=1) ^ (8 if kind == "Q4_0" else 0)
    scheme = hr.Mxfp(1, 32, 1) if kind == "MXFP4" else hr.PerBlockAffine(1, 32, 1, scale_type="float16")
    storage = {"Q8_0": "int8", "Q4_0": "int4", "MXFP4": "float4_e2m1"}[kind]
    assert_same_bits(
        from_codes(codes.reshape(values.shape), storage, scheme, scales).dequantize(),
        gguf.dequantize(packed, their_type),
    )
    options = {} if kind == "MXFP4" else {"scale_type": "float16"}
    assert hr.quantize(values, scheme.scheme_tag, storage=storage, **options).scales.tobytes() == scales.tobytes()


@pytest.mark.parametrize("storage", [*MX_FLOATS, "int8"])
def test_gfloat_quantizes_mx_blocks_alike(storage):
    name = "mxint8" if storage == "int8" else f"mxfp{storage[5]}_{storage[7:]}"
    values = HEAVY.reshape(-1, 32)[:60]
    theirs = [
        gfloat.quantize_block(
            getattr(gfloat.formats, f"format_info_{name}"), block.astype(float), gfloat.compute_scale_amax
        )
        for block in values
    ]
    np.testing.assert_array_equal(hr.quantize(values, "mxfp", storage=storage).dequantize(), np.float32(theirs))


@pytest.mark.parametrize("storage", MX_FLOATS)
def test_ml_dtypes_narrows_every_bfloat16_and_its_neighbours_alike(storage):
    dtype = DTYPES[hr.ElementType[storage.upper()]]
    coarse = np.arange(1 << 16, dtype=np.uint32) << 16
    values = np.concatenate([coarse, coarse + 1, coarse - 1]).view(np.float32)
    values = np.where(np.isfinite(values), values, np.float32(0))
    largest = float(ml_dtypes.finfo(dtype).max)
    assert_same_bits(
        hr.quantize(values, "mxfp", storage=storage, scale=1.0).codes(), values.clip(-largest, largest).astype(dtype)
    )


@pytest.mark.parametrize("name", [*MX_FLOATS, "float8_e8m0", "float16", "bfloat16"])
def test_ml_dtypes_and_gfloat_agree_on_every_code(name):
    element_type = ElementType[name.upper()]
    codes = np.arange(1 << element_type.bits, dtype=np.uint16 if element_type.bits > 8 else np.uint8)
    codes = codes[1:-1] if name == "float8_e8m0" else codes
    with np.errstate(invalid="ignore"):
        ours = hr.Tensor.from_bits(codes, name).to_numpy().astype(np.float32)
    assert_same_bits(ours, gfloat.decode_ndarray(FORMATS[element_type], codes.astype(np.int64)).astype(np.float32))


def saved(condition):
    return pytest.mark.parametrize("case", [pytest.param(case, id=case["file"]) for case in CASES if condition(case)])


def saved_tensor(case, arrays):
    scales, zero_points = arrays["scales"], arrays.get("zero_points")
    if case["scheme"] == "per_tensor_affine":
        scheme = hr.PerTensorAffine(scales[0], 0 if zero_points is None else zero_points[0])
    else:
        variant = getattr(hr, case["scheme"].title().replace("_", ""))
        fields = {key: case[key] for key in ("axis", "block_size") if case[key] is not None}
        if "affine" in case["scheme"]:
            fields |= {"scale_type": case["scale_type"], "zero_point_buffer_index": None if zero_points is None else 2}
        scheme = variant(scale_buffer_index=1, **fields)
    return from_codes(arrays["codes"], case["storage_type"], scheme, scales, zero_points)


@saved(lambda case: case["hurray_status"] == "exact")
def test_saved_results_dequantize_alike(case):
    arrays = dict(np.load(SAVED / case["file"]))
    assert_same_bits(saved_tensor(case, arrays).dequantize(), arrays["dequantized"])


@saved(lambda case: case["hurray_status"] != "exact" and case["axis"] is not None and "q4_1" not in case["file"])
def test_saved_results_with_forbidden_scales_are_refused(case):
    with pytest.raises(hr.InvalidDataError):
        saved_tensor(case, dict(np.load(SAVED / case["file"]))).dequantize()


@saved(lambda case: case["recommended_quantizer_matches"] and not re.match("gguf|bnb_nf4_(4x96|5x33)", case["file"]))
def test_saved_results_quantize_alike(case):
    arrays = dict(np.load(SAVED / case["file"]))
    options = {key: case[key] for key in ("axis", "block_size") if case[key] is not None}
    scales = (
        np.maximum(arrays["scales"], 1).view(ml_dtypes.float8_e8m0fnu) if case["scheme"] == "mxfp" else arrays["scales"]
    )
    if case["params_given_to_peer"]:
        options |= {"scale": scales, "zero_point": arrays.get("zero_points")}
    tensor = hr.quantize(arrays["input"], case["scheme"], storage=case["storage_type"], **options)
    codes = tensor.codes()
    codes = codes.view(np.uint8) if "float" in case["storage_type"] else codes.astype(int)
    # bitsandbytes divides by no less than 1e-38, and so loses the values of smaller blocks, which we keep.
    rows = scales >= 1e-38 if case["file"] == "bnb_nf4_16x64_k64_tiny.npz" else ...
    np.testing.assert_array_equal(codes[rows], arrays["codes"][rows])
    assert tensor.scales.tobytes() == scales.tobytes()
