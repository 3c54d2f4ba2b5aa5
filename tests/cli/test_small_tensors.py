"""Small tensors are quantized together, which must not show."""

import ml_dtypes
import numpy as np
import pytest

import hurray_ref as hr
from hurray_ref.conversion.model_quantizer import ModelQuantizer
from hurray_ref.conversion.pipeline import Conversion, read_model


def converted(tmp_path, arrays, scheme, options):
    hr.save(tmp_path / "in.hrry", arrays)
    quantizer = ModelQuantizer(scheme, options, [])
    Conversion(read_model(tmp_path / "in.hrry", dequantize=False), tmp_path / "out.hrry", quantizer).run(lambda _: None)
    return hr.load(tmp_path / "out.hrry"), quantizer


@pytest.mark.parametrize(
    ("scheme", "options"),
    [
        ("nf4", {}),
        ("nf4", {"axis": 1, "block_size": 8}),
        ("mxfp", {"storage": "float6_e2m3"}),
        ("per_block_affine", {"storage": "int4", "scale_type": "float16"}),
        ("per_block_affine", {"storage": "uint4", "block_size": 16}),
        ("per_block_affine", {"storage": "int2", "block_size": 2}),
        ("per_channel_affine", {}),
        ("per_channel_affine", {"storage": "uint4"}),
        ("per_channel_affine", {"axis": -1}),
        ("per_tensor_affine", {}),
    ],
)
def test_each_tensor_comes_out_as_if_it_were_alone(tmp_path, scheme, options):
    random = np.random.default_rng(0)
    shapes = [(1, 64), (3, 128), (2, 8, 64), (5, 64), (3, 3), (600, 64)]
    dtypes = [np.float32, ml_dtypes.bfloat16, np.float64, np.float16, np.float32]
    arrays = {
        f"t{n}": (random.standard_normal(shapes[n % 6]) * [1, 0, 1e-200, 1e-40, 30, 1, 1][n % 7]).astype(dtypes[n % 5])
        for n in range(42)
    }
    tensors, quantizer = converted(tmp_path, arrays, scheme, options)
    assert list(tensors) == list(arrays)
    assert list(quantizer.norms) == [name for name, tensor in tensors.items() if tensor.kind == "quantized"]
    assert len(quantizer.norms) >= 35
    for name, norms in quantizer.norms.items():
        alone = ModelQuantizer(scheme, options, [])
        expected = alone(name, hr.Tensor.from_numpy(arrays[name]))
        assert (tensors[name].descriptor, tensors[name].buffers) == (expected.descriptor, expected.buffers)
        assert norms == pytest.approx(alone.norms[name], rel=1e-4, abs=0)


def test_a_tensor_that_is_refused_leaves_the_others_of_its_batch_quantized(tmp_path):
    arrays = {str(n): np.full((1, 64), n, np.float32) for n in range(600)}
    arrays["7"][0, 3] = np.nan
    tensors, quantizer = converted(tmp_path, arrays, "nf4", {})
    assert quantizer.left == {"Cannot quantize nan at index (0, 3): it is not a finite float32": ["7"]}
    assert all(tensors[str(n)].dequantize()[0, 0] == n for n in range(600) if n != 7)
