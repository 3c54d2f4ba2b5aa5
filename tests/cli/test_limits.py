"""A small file that stands for a huge tensor is refused before any work is done."""

from pathlib import Path

import numpy as np
import pytest

import hurray_ref as hr
from hurray_ref.interop import burn


def strided(shape, strides, element_type="float32", size=4, **fields):
    descriptor = hr.TensorDescriptor(element_type, shape, [hr.BufferHandle(size)], layout=hr.Strided(strides), **fields)
    return hr.Tensor(descriptor, [b"\1" * size])


HUGE = {
    "broadcast": [strided((2**20, 2**20), (0, 0))],
    "overlapping": [strided((2**17, 2**17), (1, 1), size=2**20)],
    "many": [strided((2**14, 2**14), (0, 0))] * 5,
    "high-rank": [strided((2,) * 39 + (64,), (0,) * 40)],
}


@pytest.mark.parametrize("tensors", HUGE.values(), ids=HUGE)
def test_nothing_makes_it_dense(command, tensors):
    hr.save("in.hrry", {f"w{n}": tensor for n, tensor in enumerate(tensors)})
    targets = [[f"out{suffix}"] for suffix in (".npy", ".npz", ".safetensors", ".bpk")]
    for arguments in (*targets, ["out.hrry", "--quantize", "nf4"]):
        status, text = command("convert", "in.hrry", *arguments)
        assert (status, "max_dense_bytes" in text, list(Path().iterdir())) == (2, True, [Path("in.hrry")])
    assert "max_dense_bytes" in command("inspect", "in.hrry", "--values", "--json")[1]
    assert command("inspect", "in.hrry", "--values")[0] == (2 if len(tensors[0].shape) > 2 else 0)
    assert command("convert", "in.hrry", "out.hrry", "--dequantize")[0] == 0


def test_nor_does_dequantizing(command):
    codes = strided((2**14, 2**14), (0, 0), "int8", quantization=hr.PerTensorAffine(1.0))
    hr.save("in.hrry", {"g": hr.Composite.group([codes] * 5)})
    assert "max_dense_bytes" in command("convert", "in.hrry", "out.hrry", "--dequantize")[1]


def test_empty_lists_count_too(command):
    hr.save("in.hrry", {"w": np.zeros((2**40, 0), np.int8)})
    assert "max_dense_bytes" in command("inspect", "in.hrry", "--values", "--json")[1]


@pytest.mark.parametrize(
    "use",
    [
        lambda tensor: hr.quantize(tensor, "nf4"),
        burn.from_hurray,
        lambda tensor: np.asarray(tensor, np.float64),
        lambda tensor: np.from_dlpack(tensor, copy=True),
        lambda _: strided((2**19, 2**19), (1, 1), "float8_e8m0", 2**20).validate(),
    ],
)
def test_the_same_holds_in_python(use):
    with pytest.raises(hr.LimitError):
        use(HUGE["broadcast"][0])
