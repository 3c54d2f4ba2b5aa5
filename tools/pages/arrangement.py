"""Pictures of where bits, scales and elements lie. Each is drawn from what the reference does."""

from typing import Any

import numpy as np

import hurray_ref as hr
from hurray_ref.descriptor.geometry import packing_group
from hurray_ref.kernels.dtypes import Array
from tools.pages.markdown import Files, page
from tools.pages.svg import Figure

_CELL, _BIT = 32, 21
_LAYOUTS: dict[str, tuple[tuple[int, int], Any, str]] = {
    "Row-major": ((4, 6), hr.RowMajor(), "The last axis is the fastest."),
    "Column-major": ((4, 6), hr.ColumnMajor(), "The first axis is the fastest."),
    "Strided": (
        (4, 6),
        hr.Strided((-8, 1)),
        "The address is the sum of each index times its stride, here -8 and 1. It may be negative.",
    ),
    "Tiled": (
        (4, 7),
        hr.Tiled((2, 3)),
        "Tiles of 2 by 3. Those at the edge are stored whole, so some addresses hold no element.",
    ),
    "Morton": ((8, 8), hr.Morton((3, 3)), "The bits of the indices are interleaved, with the first axis lowest."),
    "Hilbert": ((8, 8), hr.Hilbert(3, 2), "Skilling's curve, here of order 3."),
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
    layouts = (
        block
        for name, (shape, layout, words) in _LAYOUTS.items()
        for block in (f"### {name}", words, _addresses(name, shape, layout).add_to(files, f"order-{name.lower()}"))
    )
    files["arrangement.md"] = page(
        "Bits, blocks and addresses",
        "## Packing",
        "Take buffer 0 from `byte_offset` on as one long little-endian number. The element at address `n` starts at "
        "bit `n * width`. Rows are not padded. Narrow elements come in whole groups that fill whole bytes, so "
        "six-bit ones take three bytes for every four elements or part of four. The bits after the last element are "
        "zero.",
        _packing().add_to(files, "packing"),
        "## Blocks and scales",
        "A line is all elements that differ only along `axis`. Lines are numbered in row-major order over the other "
        "axes. An element's block is `line * ceil(length / block_size) + index // block_size`, where `length` and "
        "`index` are along `axis`. Here are the blocks of 2 along axis 1, and along axis 0:",
        f"{_scales(1).add_to(files, 'blocks-axis-1')} {_scales(0).add_to(files, 'blocks-axis-0')}",
        "A partial block has a scale of its own, and is stored whole. In row-major and column-major tensors, "
        "addresses and the size of buffer 0 therefore come from the shape with `axis` rounded up to whole blocks: "
        "[5, 3] with blocks of 4 along axis 0 is stored as [8, 3]. The padding is written as zeros, and readers "
        "ignore it.",
        "## Dense layouts",
        "Each cell is one element of a matrix, and shows its address, counted in elements from `byte_offset`.",
        *layouts,
    )
    return files
