"""Tensors of ours for real Burn to load. `python -m tests.interop.burn_samples` writes their files."""

import ml_dtypes
import numpy as np

import hurray_ref as hr
from hurray_ref.interop import burn
from tests.helpers import ROOT

FIXTURES = ROOT / "tests/data/burn"


def floats(*shape):
    count = int(np.prod(shape))
    return ((np.arange(count) * 7919 % 1013 - 500) / (3 + np.arange(count) // 40)).astype(np.float32).reshape(shape)


def samples():
    matrix, cube = floats(4, 64), floats(6, 4, 32)
    quantized = {
        **{
            f"tensor-{s}": hr.quantize(matrix, "per_tensor_affine", storage=s)
            for s in ("int8", "int4", "int2", "uint4")
        },
        **{f"block-{s}": hr.quantize(matrix, "per_block_affine", storage=s) for s in ("int8", "int4", "int2", "uint2")},
        **{f"mx-{s.name}": hr.quantize(matrix, "mxfp", storage=s) for s in hr.Mxfp.valid_storage_types},
        **{f"channel-{axis}": hr.quantize(cube, "per_channel_affine", axis=axis) for axis in range(3)},
        "bfloat16-scales": hr.quantize(matrix, "per_block_affine", storage="int4", scale_type="bfloat16"),
        "middle-axis": hr.quantize(cube, "per_block_affine", axis=1, block_size=2, scale_type="float16"),
        "long-blocks": hr.quantize(floats(2, 512), "per_block_affine", block_size=256),
        "partial-blocks": hr.quantize(floats(3, 20), "per_block_affine", storage="int4", block_size=8),
        "odd-rows": hr.quantize(floats(3, 3), "per_tensor_affine", storage="int4"),
        "odd-rows-e2m1": hr.quantize(floats(32, 3), "mxfp", storage="float4_e2m1", axis=0),
        "column-major": hr.quantize(matrix, "per_block_affine").with_layout("column_major"),
        "scalar": hr.quantize(np.float32(3), "per_tensor_affine"),
    }
    plain = {"bf16": matrix.astype(ml_dtypes.bfloat16), "bool": matrix > 0, "i64": np.arange(5), "empty": floats(0, 3)}
    return quantized | {name: hr.Tensor.from_numpy(array) for name, array in plain.items()}


def portable_samples():
    """Without the floats that only 0.23 reads, and with the schemes of 0.23 that have to be rewritten for 0.22."""
    wide = ("mx-FLOAT8_E4M3", "mx-FLOAT8_E5M2", "mx-FLOAT6_E3M2")
    ours = {
        name: burn.from_hurray(tensor, release="0.23").tensor for name, tensor in samples().items() if name not in wide
    }
    theirs = burn.load(FIXTURES / "quantized.bpk").tensors
    names = [name for name, data in theirs.items() if data.scheme.value in ("Q8S", "Q4F", "E2M1")][::3]
    partial = burn.TensorData.quantized(burn.Scheme("Q4S", block=(4,)), np.arange(-7, 7).reshape(2, 7), [1, 2, 3, 4])
    return ours | {name: theirs[name] for name in names} | {"partial": partial}


def write(folder):
    tensors = {name: burn.from_hurray(tensor, release="0.23").tensor for name, tensor in samples().items()}
    burn.save(folder / "ours.bpk", tensors, {"step": 3}, release="0.23")
    burn.save(folder / "portable.bpk", portable_samples(), {"step": 3})


if __name__ == "__main__":
    write(FIXTURES)
