"""Cuts a tensor down to the smallest slice that a port still gets wrong."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence

import numpy as np

from conformance._generated.enums import LayoutTag
from conformance.arrays import addressing, sparse, writing
from conformance.arrays.addressing import Fields
from conformance.arrays.numbers import byte_count, packed, patterns_at
from conformance.arrays.reading import ZERO_POINT_TYPE, Stored, scale_type, width_of, zero_point_buffer

Box = list[range]


def _units(fields: Fields) -> list[int]:
    """A slice keeps blocks whole."""
    scheme = fields["quantization"] or {}
    return [scheme.get("block_size", 1) if axis == scheme.get("axis") else 1 for axis in range(len(fields["shape"]))]


def can_be_sliced(fields: Fields) -> bool:
    scheme = fields["quantization"] or {}
    shares_buffer = zero_point_buffer(scheme) is not None and zero_point_buffer(scheme) == scheme["scale_buffer_index"]
    is_cut_freely = fields["layout"]["layout_tag"] not in (
        LayoutTag.HILBERT,
        LayoutTag.BLOCK_PAGED,
        LayoutTag.COMPOSITE_HEAD,
    )
    return is_cut_freely and not shares_buffer


def sliced(tensor: Stored, box: Box) -> Stored:
    """The same layout and scheme on a part of the tensor. The handles are left for the caller to size."""
    index, width = np.ix_(*map(np.array, box)), width_of(tensor.fields)
    fields: Fields = tensor.fields | {"shape": list(map(len, box)), "statistics": None, "byte_offset": 0}
    if fields["layout"].get("morton_bits"):
        bits = max(1, (max(fields["shape"]) - 1).bit_length())
        fields["layout"] = fields["layout"] | {"morton_bits": [bits] * len(box)}
    elements = tensor.elements(index)
    if tensor.kind == "sparse":
        entries, arrays = sparse.compressed(fields["layout"], tensor.addresses(index) >= 0)
        fields["layout"] = fields["layout"] | {"nnz": len(entries[0])}
        own = [packed(elements[tuple(entries)], width), *writing.spelled_indices(fields["layout"], arrays)]
    else:
        fields["byte_offset"] = byte_count(-addressing.address_range(fields).start, width)
        own = writing.layout_buffers(fields, elements)
    return Stored(fields, writing.with_parameters(fields["quantization"], own, *_parameters(tensor, box)))


def _parameters(tensor: Stored, box: Box) -> tuple[bytes, bytes]:
    scheme = tensor.fields["quantization"]
    if not scheme or "scale_buffer_index" not in scheme:
        return b"", b""
    firsts = np.ix_(*(np.array(own[::unit]) for own, unit in zip(box, _units(tensor.fields), strict=True)))
    # A slice's scales keep the order that they had among all.
    uses, zero_points = np.sort(tensor.parameter_indices(firsts), axis=None), zero_point_buffer(scheme)
    scales = patterns_at(tensor.buffers[scheme["scale_buffer_index"]], 0, scale_type(scheme).bits, uses).tobytes()
    if zero_points is None:
        return scales, b""
    return scales, patterns_at(tensor.buffers[zero_points], 0, ZERO_POINT_TYPE.bits, uses).tobytes()


def smallest_failing(fields: Fields, wrong: Sequence[int], fails: Callable[[Box], bool]) -> Box:
    """`wrong` is an index at which the whole tensor fails.

    It grows a box around that index until it fails, and then moves each side in as far as it still does.
    """
    shape, units = fields["shape"], _units(fields)

    def window(axis: int, start: int, count: int) -> range:
        """In whole units. A partial block cannot stand alone."""
        stop = min((start + count) * units[axis], shape[axis])
        return range(min(start, (stop - units[axis]) // units[axis]) * units[axis], stop)

    totals = [-(-length // unit) for length, unit in zip(shape, units, strict=True)]
    spans, reach = [(0, total) for total in totals], 1

    def box_of(chosen: list[tuple[int, int]]) -> Box:
        return [window(axis, *span) for axis, span in enumerate(chosen)]

    while math.prod(min(reach, total) for total in totals) * 2 <= math.prod(totals):
        counts = [min(reach, total) for total in totals]
        around = [(max(at // unit + 1 - n, 0), n) for at, unit, n in zip(wrong, units, counts, strict=True)]
        if fails(box_of(around)):
            spans = around
            break
        reach *= 4
    for axis in range(len(shape)):
        for keeps_start in (True, False):
            start, count = spans[axis]
            options = [(start if keeps_start else start + count - n, n) for n in range(1, count + 1)]
            trials = [[*spans[:axis], option, *spans[axis + 1 :]] for option in options]
            spans = trials[_first_failing(len(trials), lambda at: fails(box_of(trials[at])))]  # noqa: B023
    return box_of(spans)


def _first_failing(count: int, fails: Callable[[int], bool]) -> int:
    """The last is known to fail. Small ones are tried first, as they cost the least."""
    passing, failing = -1, 0
    while failing < count - 1 and not fails(failing):
        passing, failing = failing, min(2 * failing + 1, count - 1)
    return bisect_left(range(failing), True, passing + 1, key=fails)
