"""The buffers that hold given elements."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance._generated.enums import LayoutTag
from conformance.arrays import addressing, sparse
from conformance.arrays.addressing import Fields
from conformance.arrays.numbers import Array, byte_count, packed, pattern_type
from conformance.arrays.reading import Stored, index_type, width_of, zero_point_buffer


def spelled_indices(layout: Fields, arrays: Sequence[Array]) -> list[bytes]:
    return [array.astype(index_type(layout)).tobytes() for array in arrays]


def page_table(layout: Fields, lengths: Sequence[int], pages: Array) -> list[bytes]:
    """Each sequence takes the next of `pages`."""
    starts = np.cumsum([0, *(-(-length // layout["page_size"]) for length in lengths)])
    return spelled_indices(layout, [pages[: starts[-1]], starts])


def layout_buffers(fields: Fields, elements: Array, lengths: Sequence[int] | None = None) -> list[bytes]:
    """What holds no element is zero. A sparse layout stores the elements that have any bit set."""
    layout = fields["layout"]
    if "nnz" in layout:
        entries, arrays = sparse.compressed(layout, elements != np.zeros((), elements.dtype))
        return [packed(elements[tuple(entries)], width_of(fields)), *spelled_indices(layout, arrays)]
    indices = [] if lengths is None else page_table(layout, lengths, np.arange(layout["num_pages"]))
    addresses = Stored(fields, [b"", *indices], lengths).addresses(addressing.whole(fields["shape"]))
    return [_placed(fields, addresses, elements), *indices]


def _placed(fields: Fields, addresses: Array, elements: Array) -> bytes:
    width, span = width_of(fields), addressing.address_range(fields)
    before = byte_count(-span.start, width)
    origin = before * 8 // width
    stored = np.zeros(origin + span.stop, pattern_type(width))
    stored[origin + addresses] = elements
    return bytes(fields["byte_offset"] - before) + packed(stored, width)


def free_bits(fields: Fields) -> bytes:
    """The bits of a dense layout's buffer that the spec leaves to the writer."""
    tag = fields["layout"]["layout_tag"]
    width, span = width_of(fields), addressing.address_range(fields)
    if tag in (LayoutTag.ROW_MAJOR, LayoutTag.COLUMN_MAJOR):
        return b"\xff" * int(fields["byte_offset"]) + bytes(byte_count(span.stop, width))
    ones = np.frombuffer(((1 << width) - 1).to_bytes(pattern_type(width).itemsize, "little"), pattern_type(width))
    addresses = addressing.dense_addresses(fields, addressing.whole(fields["shape"]))
    free = ~np.frombuffer(_placed(fields, addresses, ones[0]), np.uint8)
    # The bits after the highest address are zero. Whether strides leave that to the writer, the spec does not say.
    if tag != LayoutTag.STRIDED:
        bits = np.unpackbits(free, bitorder="little")
        bits[8 * fields["byte_offset"] + span.stop * width :] = 0
        free = np.packbits(bits, bitorder="little")
    return free.tobytes()


def with_parameters(scheme: Fields | None, own: Sequence[Any], scales: Any, zero_points: Any) -> list[Any]:
    """A layout's buffers, and then the scheme's at the indices that it names."""
    named = {(scheme or {}).get("scale_buffer_index"): scales, zero_point_buffer(scheme or {}): zero_points}
    return [*own, *(named[index] for index in sorted(filter(None, named)))]
