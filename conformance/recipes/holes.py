"""Tensors whose buffers pass 2 ** 31 and 2 ** 32, in bytes or in bits, and are holes but for a few islands.

One with few elements has data in each. One with many is a row-major matrix that has data in a few rows.
"""

import math

import numpy as np

from conformance._generated.enums import SchemeTag
from conformance.arrays import addressing, writing
from conformance.arrays.addressing import Fields, Index
from conformance.arrays.numbers import Array, byte_count
from conformance.arrays.reading import Stored, scale_type, width_of
from conformance.contents import Contents, Patchwork
from conformance.recipes import filling
from conformance.recipes.noise import noise

_LARGEST_SOLID = 1 << 27


def _data_size(fields: Fields) -> int:
    return int(fields["byte_offset"] + byte_count(addressing.address_range(fields).stop, width_of(fields)))


def has_holes(fields: Fields) -> bool:
    return "tile_shape" not in fields["layout"] and _data_size(fields) > _LARGEST_SOLID


def _rows(fields: Fields) -> list[int] | None:
    """The ends, and the rows around each power of two at which a count of bits, bytes or elements may overflow."""
    if math.prod(fields["shape"]) <= _LARGEST_SOLID:
        return None
    rows, columns = fields["shape"]
    around = {(1 << power) // columns + step for power in range(27, 36) for step in (-1, 0, 1)}
    return sorted(row for row in {0, rows - 1, *around} if row < rows)


def islands(fields: Fields) -> Index:
    rows = _rows(fields)
    return addressing.whole(fields["shape"]) if rows is None else np.ix_(np.array(rows), np.arange(fields["shape"][1]))


def _runs(positions: Array, size: int, data: bytes) -> list[tuple[int, bytes]]:
    """Puts an item of `size` bytes at each of some rising positions."""
    firsts = np.flatnonzero(np.diff(positions, prepend=-2 * size) != size).tolist()
    stops = [*firsts[1:], len(positions)]
    return [(int(positions[at]), data[at * size : stop * size]) for at, stop in zip(firsts, stops, strict=True)]


def filled(fields: Fields, seed: str) -> Stored:
    index, width, scheme = islands(fields), width_of(fields), fields["quantization"]
    table, lengths = filling.page_table(fields, seed), filling.sequence_lengths(fields, seed)
    addresses = Stored(fields, [b"", *table], lengths).addresses(index)
    positions, size = np.unique(fields["byte_offset"] + addresses * width // 8), max(width // 8, 1)
    data = Patchwork(_data_size(fields), _runs(positions, size, noise(seed, len(positions) * size)))
    # Only NF4 allows scales of zero, and so holes among them.
    if scheme and scheme["scheme_tag"] == SchemeTag.NF4:
        uses, size = np.unique(addressing.parameter_indices(fields, index)), scale_type(scheme).bits // 8
        runs = _runs(uses * size, size, filling.scales(fields, seed, len(uses), may_be_negative=False))
        return Stored(fields, [data, Patchwork(math.prod(addressing.parameter_grid(fields)) * size, runs)])
    parameters = filling.parameters(fields, seed, may_be_negative=False)
    return Stored(fields, writing.with_parameters(scheme, [data, *table], *parameters), lengths)


def in_memory(tensor: Stored) -> Stored:
    """The pages of a large array of zeros cost nothing until they are written to."""
    buffers = list(tensor.buffers)
    for position, buffer in enumerate(buffers):
        if isinstance(buffer, Patchwork):
            buffers[position] = np.zeros(len(buffer), np.uint8)
            for start, run in buffer.runs:
                buffers[position].data[start : start + len(run)] = run
    return Stored(tensor.fields, buffers, tensor.lengths)


def listed(tensor: Stored, want: str) -> Contents:
    """The `elements` or the `values` of any tensor. All rows without data have the same, so one of them stands in."""
    read, rows = getattr(in_memory(tensor), want), _rows(tensor.fields)
    if rows is None:
        return bytes(read().tobytes())
    found, in_hole = read(islands(tensor.fields)), read([np.array([1]), np.array([0])])
    runs = [(row * own.nbytes, own.tobytes()) for row, own in zip(rows, found, strict=True)]
    return Patchwork(tensor.fields["shape"][0] * found[0].nbytes, runs, in_hole.tobytes())
