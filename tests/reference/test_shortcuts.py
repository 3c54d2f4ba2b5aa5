"""Each faster path gives what the plain one gives."""

import io

import ml_dtypes
import numpy as np
import pytest

import hurray_ref as hr


@pytest.mark.parametrize("block_size", [4, 16, 32])
@pytest.mark.parametrize("storage", ["int2", "int4", "uint4", "int8"])
def test_many_short_blocks_get_the_scales_of_a_few(storage, block_size):
    # Small whole numbers give many blocks whose peak comes with both signs.
    values = np.random.default_rng(0).integers(-9, 10, (8, 8192)).astype(np.float32)
    values[0], values[1], values[2] = abs(values[0]), -abs(values[1]), 0
    options = {"storage": storage, "block_size": block_size}
    parts = [hr.quantize(part, "per_block_affine", **options) for part in values.reshape(-1, 2048)]
    expected = [b"".join(buffers) for buffers in zip(*(part.buffers for part in parts), strict=True)]
    assert list(hr.quantize(values, "per_block_affine", **options).buffers) == expected


@pytest.mark.parametrize("storage", ["int2", "uint2", "int4", "uint4"])
def test_narrow_codes_saturate_alike_under_chosen_and_given_scales(storage):
    # Subnormal float16 scales are rounded the most.
    values = np.random.default_rng(0).uniform(-1, 1, (64, 32)) * np.geomspace(1e-8, 1e-5, 64)[:, None]
    options = {"storage": storage, "scale_type": "float16"}
    chosen = hr.quantize(values, "per_block_affine", **options)
    given = hr.quantize(values, "per_block_affine", scale=chosen.scales, zero_point=chosen.zero_points, **options)
    assert chosen.buffers == given.buffers


@pytest.mark.parametrize("dtype", [np.float32, np.bool_, ml_dtypes.int4, ml_dtypes.float6_e2m3fn])
@pytest.mark.parametrize("shape", [(), (1,), (7,), (3, 0), (2, 3, 5)])
def test_the_descriptor_of_an_array_is_one_that_the_reader_gives(dtype, shape):
    descriptor = hr.Tensor.from_numpy(np.zeros(shape, dtype)).descriptor
    assert (descriptor.static_shape, hr.TensorDescriptor.decode(descriptor.encode())[0]) == (shape, descriptor)


@pytest.mark.parametrize("name", ["", "ab\ud800", b"abc", "é" * 40_000], ids=["empty", "surrogate", "bytes", "long"])
def test_a_bad_name_is_refused_after_good_ones_of_its_length(name):
    with hr.FileWriter(io.BytesIO()) as writer:
        for good in ("abc", "abcde", "e" * 40_000):
            writer.add(good, np.ones(1))
        with pytest.raises(hr.HurrayError):
            writer.add(name, np.ones(1))


def test_each_of_many_passing_descriptors_is_written_as_itself():
    with hr.FileWriter(output := io.BytesIO()) as writer:
        for length in range(1100):
            writer.add(str(length), np.zeros(length, np.uint8))
    assert [tensor.shape for tensor in hr.File(output.getvalue()).values()] == [(n,) for n in range(1100)]
