"""The elements and the values of a valid tensor."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from conformance._generated.construct_grammar import CONSTANTS
from conformance._generated.enums import CombineOp, ElementType, LayoutTag, PageIndexType, SchemeTag
from conformance.arrays import addressing, sparse
from conformance.arrays.addressing import Fields, Index
from conformance.arrays.numbers import Array, numbers_of, pattern_type, patterns_at

ZERO_POINT_TYPE = ElementType(CONSTANTS["tensor"]["zero_point_type"])
_INDEX_TYPE = ElementType(CONSTANTS["tensor"]["index_type"])


def width_of(fields: Fields) -> int:
    extension = fields["extension_type"]
    return int(extension["bit_width"] if extension else ElementType(fields["element_type"]).bits)


def index_type(layout: Fields) -> np.dtype[Any]:
    return pattern_type((PageIndexType(layout["index_type"]) if "index_type" in layout else _INDEX_TYPE).bits)


def scale_type(scheme: Fields) -> ElementType:
    fixed = CONSTANTS[SchemeTag(scheme["scheme_tag"]).name.lower()].get("scale_type", ElementType.FLOAT32)
    return ElementType(scheme.get("scale_type", fixed))


def zero_point_buffer(scheme: Fields) -> int | None:
    index = scheme.get("zero_point_buffer_index")
    return None if index == CONSTANTS["per_block_affine"]["no_buffer"] else index


@dataclass(frozen=True)
class Stored:
    """A descriptor's fields with its buffers. `lengths` are those of a paged tensor's sequences."""

    fields: Fields
    buffers: Sequence[Any]
    lengths: Sequence[int] | None = None

    @property
    def kind(self) -> str:
        return LayoutTag(self.fields["layout"]["layout_tag"]).kind

    def index_arrays(self) -> list[Array]:
        layout = self.fields["layout"]
        named = CONSTANTS[LayoutTag(layout["layout_tag"]).name.lower()]
        count = named.get("buffer_count", 2 * len(self.fields["shape"]) + 1)
        return [np.frombuffer(buffer, index_type(layout)).astype(np.int64) for buffer in self.buffers[1:count]]

    def addresses(self, index: Index) -> Array:
        """Where a sparse tensor stores nothing, the address is -1."""
        layout, shape = self.fields["layout"], self.fields["shape"]
        if self.kind == "sparse":
            entries = np.full(shape, -1)
            entries[tuple(sparse.coordinates(layout, len(shape), self.index_arrays()))] = np.arange(layout["nnz"])
            return np.asarray(entries[tuple(index)])
        if self.kind == "indirect":
            return addressing.row_major(self._in_pool(index), shape)
        return addressing.dense_addresses(self.fields, index)

    def _in_pool(self, index: Index) -> Index:
        if self.kind != "indirect":
            return index
        pages, starts = self.index_arrays()
        slots = addressing.token_slots(self.fields["layout"]["page_size"], pages, starts, self.lengths or ())
        return [slots[index[0]], *index[1:]]

    def elements(self, index: Index | None = None) -> Array:
        """The stored bits at some indices, or of the whole tensor."""
        addresses, width = self.addresses(self._or_whole(index)), width_of(self.fields)
        if self.kind != "sparse":
            return patterns_at(self.buffers[0], self.fields["byte_offset"], width, addresses)
        patterns = np.zeros(addresses.shape, pattern_type(width))
        patterns[addresses >= 0] = patterns_at(self.buffers[0], 0, width, addresses[addresses >= 0])
        return patterns

    def parameter_indices(self, index: Index) -> Array:
        return addressing.parameter_indices(self.fields, self._in_pool(index))

    def parameters(self, index: Index) -> tuple[Array, Array]:
        """The scale and the zero point at some indices."""
        scheme = self.fields["quantization"]
        if scheme["scheme_tag"] == SchemeTag.PER_TENSOR_AFFINE:
            return np.array(scheme["scale"], np.float32), np.array(scheme["zero_point"])
        uses, stored_as = self.parameter_indices(index), scale_type(scheme)
        scales = numbers_of(stored_as, patterns_at(self.buffers[scheme["scale_buffer_index"]], 0, stored_as.bits, uses))
        if (at := zero_point_buffer(scheme)) is None:
            return scales, np.array(0)
        after_scales = math.prod(addressing.parameter_grid(self.fields)) * stored_as.bits // 8
        start = after_scales if at == scheme["scale_buffer_index"] else 0
        return scales, numbers_of(ZERO_POINT_TYPE, patterns_at(self.buffers[at], start, ZERO_POINT_TYPE.bits, uses))

    @np.errstate(all="ignore")
    def values(self, index: Index | None = None) -> Array:
        index, scheme = self._or_whole(index), self.fields["quantization"]
        values = numbers_of(ElementType(self.fields["element_type"]), self.elements(index))
        if scheme:
            scales, zero_points = self.parameters(index)
            if scheme["scheme_tag"] == SchemeTag.NF4:
                values = np.array(CONSTANTS["nf4"]["levels"], np.float32)[values]
            elif values.dtype == np.int64:
                values = values - zero_points
            values = scales * values.astype(np.float32)
            values = np.where(self.addresses(index) < 0, 0, values) if self.kind == "sparse" else values
        # Machines differ in the NaN that they compute, and digests must not.
        return np.where(np.isnan(values), np.float32("nan"), values.astype(np.float32))

    def _or_whole(self, index: Index | None) -> Index:
        return addressing.whole(self.fields["shape"]) if index is None else index


def merged(parts: Iterator[Stored]) -> tuple[Fields, Array]:
    """The next tensor's elements, merged from the following ones if it is a head.

    Sums are of integers, and quantized members lie under float32. All else has more than one reading.
    """
    first = next(parts)
    head, layout = first.fields, first.fields["layout"]
    if first.kind != "virtual":
        return head, first.values().view("<u4") if head["quantization"] else first.elements()
    result = np.zeros(head["shape"], pattern_type(width_of(head)))
    for _ in range(layout["member_count"]):
        member, elements = merged(parts)
        box = tuple(slice(at, at + n) for at, n in zip(member["shard"]["shard_offset"], member["shape"], strict=True))
        result[box] = result[box] + elements if layout["combine_op"] == CombineOp.ADD else elements
    # The sum of two narrow codes may carry into the rest of their byte.
    return head, result & (1 << width_of(head)) - 1 if width_of(head) < 8 else result
