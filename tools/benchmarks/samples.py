"""Inputs that several benchmarks share."""

import numpy as np

from hurray_ref.kernels.dtypes import Array


def mixed_model(count: int) -> dict[str, Array]:
    """Small tensors of 22 shapes and three types. One in twenty is a vector, and some names are not ASCII."""
    random, arrays = np.random.default_rng(0), {}
    for n in range(count):
        shape = (64,) if n % 20 == 2 else (1 + n % 7, 64 * (1 + n % 3))
        part = ("query.weight", "clé.weight", "norm.scale", "up.weight")[n % 4]
        arrays[f"model.layers.{n // 4}.{part}"] = random.standard_normal(shape).astype(("f4", "f2", "f8")[n % 11 % 3])
    return arrays
