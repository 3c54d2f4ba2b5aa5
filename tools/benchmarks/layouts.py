"""Making 16M elements dense, from each layout."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import hurray_ref as hr
from tools.benchmarks.timing import best_times, ms, print_table, ratio

_DENSE: dict[str, tuple[tuple[int, ...], Any]] = {
    "Column-major": ((4096, 4096), "column_major"),
    "Strided, reversed with gaps": ((4096, 4096), hr.Strided((-8200, -2))),
    "Tiled 32 x 32": ((4096, 4096), hr.Tiled((32, 32))),
    "Tiled, nested, with edges": (
        (4099, 4093),
        hr.Tiled((64, 64), hr.LayoutTag.COLUMN_MAJOR, hr.LayoutTag.TILED, inner_tiles=hr.Tiled((8, 4))),
    ),
    "Morton": ((4096, 4096), "morton"),
    "Morton, rank 3": ((256, 256, 256), "morton"),
    "Hilbert": ((4096, 4096), "hilbert"),
    "Hilbert, rank 3": ((256, 256, 256), "hilbert"),
    "Block-paged": ((16384, 8, 128), "block_paged"),
}


def _rows() -> Iterator[list[str]]:
    random = np.random.default_rng(0)
    for name, (shape, layout) in _DENSE.items():
        array = random.random(shape, np.float32)
        times = best_times(
            {"ours": partial(hr.Tensor.from_numpy(array, layout).to_numpy, copy=True), "copy": array.copy}
        )
        yield [name, ms(times["ours"]), f"copy {ms(times['copy'])}", ratio(times["ours"], times["copy"])]
    for percent in (1, 10):
        array = random.random((4096, 4096), np.float32) * (random.random((4096, 4096)) < percent / 100)
        for layout in ("coo", "csr", "csc"):
            tensor = hr.Tensor.from_numpy(array, layout)
            times = best_times({"ours": tensor.to_numpy, "scipy": hr.to_scipy(tensor).toarray})
            yield [
                f"{layout.upper()}, {percent}% stored",
                ms(times["ours"]),
                f"SciPy {ms(times['scipy'])}",
                ratio(times["ours"], times["scipy"]),
            ]


def _foreign_rows() -> Iterator[list[str]]:
    """Tensors as other writers may lay them out."""
    random = np.random.default_rng(0)
    array = random.random((4096, 4096), np.float32)
    morton = hr.Tensor.from_numpy(array, "morton")
    coo = hr.Tensor.from_numpy(np.where(array < 0.1, array, 0), "coo")
    coordinates = random.permutation(np.frombuffer(coo.buffers[1], "<u8").reshape(-1, 2))
    unsorted = replace(coo.descriptor, layout=hr.Coo(len(coordinates), is_sorted=False))
    matrix = bytes(array.size // 2)
    column = hr.TensorDescriptor(
        hr.ElementType.INT4, (4096,), (hr.BufferHandle(len(matrix)),), layout=hr.Strided((4096,))
    )
    tensors = {
        "Morton, off its alignment": hr.Tensor(morton.descriptor, [memoryview(b"\0" + morton.buffers[0])[1:]]),
        "COO, 10% stored, unsorted": hr.Tensor(unsorted, [coo.buffers[0], coordinates]),
        "One column of an int4 matrix": hr.Tensor(column, [matrix]),
    }
    for name, tensor in tensors.items():
        times = best_times({"ours": tensor.to_numpy, "copy": array.copy})
        yield [name, ms(times["ours"]), f"copy {ms(times['copy'])}", ratio(times["ours"], times["copy"])]


def main() -> None:
    header = ["Layout", "Ours", "Against", "Ours / that"]
    print_table("Making 16M float32 elements dense, in milliseconds", header, _rows())
    print_table("Reading what other writers may make of 16M elements, in milliseconds", header, _foreign_rows())
