"""Pictures of where bits, scales and elements lie. Each is drawn from what the reference does."""

from typing import Any

import numpy as np

import hurray_ref as hr
from hurray_ref.descriptor.geometry import packing_group
from hurray_ref.kernels.dtypes import Array
from tools.pages.markdown import Files
from tools.pages.svg import Figure
from tools.pages.templating import render

_CELL, _BIT = 32, 21
# The template's words name these shapes and parameters.
_LAYOUTS: dict[str, tuple[tuple[int, int], Any]] = {
    "Row-major": ((4, 6), hr.RowMajor()),
    "Column-major": ((4, 6), hr.ColumnMajor()),
    "Strided": ((4, 6), hr.Strided((-8, 1))),
    "Tiled": ((4, 7), hr.Tiled((2, 3))),
    "Morton": ((8, 8), hr.Morton((3, 3))),
    "Hilbert": ((8, 8), hr.Hilbert(3, 2)),
}


def _packing() -> Figure:
    figure = Figure("The element that each bit belongs to")
    widths = {tag.bits: tag for tag in hr.ElementType if tag.bits < 8}
    for row, (bits, tag) in enumerate(sorted(widths.items())):
        count, y = 3 * 8 // bits, 22 + row * 36
        figure.text(44, y + 13, f"{bits}-bit", "end")
        for element, bit in np.ndindex(count, bits):
            codes = (np.arange(count) == element).astype(np.uint8) << bit
            place = int.from_bytes(hr.Tensor.from_bits(codes, tag).buffers[0], "little").bit_length() - 1
            figure.box(
                52 + place // 8 * (8 * _BIT + 8) + (7 - place % 8) * _BIT, y, (_BIT, 26), element, str(element), font=11
            )
    for byte in range(packing_group(6)[1]):
        figure.text(52 + byte * (8 * _BIT + 8) + 4 * _BIT, 8, f"byte {byte}, bits 7 to 0", font=11)
    return figure


def _grid(title: str, numbers: Array, tones: Array) -> Figure:
    figure = Figure(title)
    for (row, column), number in np.ndenumerate(numbers):
        figure.box(column * _CELL, row * _CELL, (_CELL, _CELL), int(tones[row, column]), str(number))
    return figure


def _scales(axis: int) -> Figure:
    """With the scales 1, 2, 3 and so on, each value over its code tells its scale."""
    shape = (4, 6)
    count = len(hr.quantize(np.ones(shape), "per_block_affine", axis=axis, block_size=2).scales)
    huge = hr.quantize(np.full(shape, 1e9), "per_block_affine", axis=axis, block_size=2, scale=np.arange(count) + 1.0)
    blocks = (huge.dequantize() / huge.codes()).astype(int) - 1
    return _grid(f"The block of each element, for blocks of 2 along axis {axis}", blocks, blocks)


def _addresses(name: str, shape: tuple[int, int], layout: Any) -> Figure:
    descriptor = hr.Tensor.from_numpy(np.zeros(shape, np.int8), layout).descriptor
    stored = np.arange(descriptor.min_data_size, dtype=np.int8) - np.int8(descriptor.byte_offset)
    addresses = hr.Tensor(descriptor, [stored]).to_numpy().astype(int)
    run = {"Column-major": 4, "Strided": 8, "Morton": 16, "Hilbert": 16}.get(name, 6)
    return _grid(f"The address of each element, {name.lower()}", addresses, addresses // run)


def pages() -> Files:
    files = Files()
    files["arrangement.md"] = render(
        "arrangement",
        packing=_packing().add_to(files, "packing"),
        blocks_along_0=_scales(0).add_to(files, "blocks-axis-0"),
        blocks_along_1=_scales(1).add_to(files, "blocks-axis-1"),
        addresses={
            name: _addresses(name, shape, layout).add_to(files, f"order-{name.lower()}")
            for name, (shape, layout) in _LAYOUTS.items()
        },
    )
    return files
