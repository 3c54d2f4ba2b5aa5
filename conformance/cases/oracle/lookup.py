"""One element of a tensor of any size, by the steps that the spec gives for looking it up."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from conformance._generated.construct_grammar import CONSTANTS
from conformance._generated.enums import ElementType, LayoutTag, SchemeTag
from conformance.cases.oracle import addressing, numbers
from conformance.cases.oracle.addressing import Fields, Index

_NO_BUFFER = CONSTANTS["per_block_affine"]["no_buffer"]


def bits_at(buffer: Any, position: int, width: int, byte_offset: int = 0) -> int:
    byte, shift = divmod(8 * byte_offset + position * width, 8)
    return int.from_bytes(buffer[byte : byte + width // 8 + 2], "little") >> shift & (1 << width) - 1


class Lookup:
    def __init__(self, fields: Fields, buffers: Sequence[Any], lengths: Sequence[int] | None) -> None:
        self.fields, self.buffers, self.lengths = fields, buffers, lengths or ()
        self.layout, self.shape, self.scheme = fields["layout"], fields["shape"], fields["quantization"]
        self.width = (
            fields["extension_type"]["bit_width"]
            if fields["extension_type"]
            else ElementType(fields["element_type"]).bits
        )

    def _index(self, buffer: int, position: int) -> int:
        return bits_at(self.buffers[buffer], position, 32 if self.layout.get("index_type") == 0 else 64)

    def _child(self, pointers: int, coordinates: int, parent: int, sought: int) -> int | None:
        children = range(self._index(pointers, parent), self._index(pointers, parent + 1))
        at = bisect_left(children, sought, key=lambda child: self._index(coordinates, child))
        return children[at] if at < len(children) and self._index(coordinates, children[at]) == sought else None

    def _coo_entry(self, index: Index) -> int | None:
        def coordinates(entry: int) -> Index:
            return tuple(self._index(1, entry * len(index) + axis) for axis in range(len(index)))

        entries = range(self.layout["nnz"])
        candidates = (
            entries[bisect_left(entries, index, key=coordinates) :][:1] if self.layout["is_sorted"] else entries
        )
        return next((entry for entry in candidates if coordinates(entry) == index), None)

    def _slot(self, token: int) -> int:
        sequence = 0
        while token >= self.lengths[sequence]:
            sequence, token = sequence + 1, token - self.lengths[sequence]
        page, inside = divmod(token, self.layout["page_size"])
        return int(self._index(1, self._index(2, sequence) + page) * self.layout["page_size"] + inside)

    def place(self, draw: int) -> tuple[Index, int | None]:
        """Some index, with its address. An entry that is not stored has none."""
        tag, draw = self.layout["layout_tag"], draw % math.prod(self.shape)
        if tag == LayoutTag.HILBERT:
            return addressing.hilbert_point(draw, len(self.shape), self.layout["hilbert_order"]), draw
        index = tuple(draw // math.prod(self.shape[axis + 1 :]) % length for axis, length in enumerate(self.shape))
        match tag:
            case LayoutTag.COO:
                return index, self._coo_entry(index)
            case LayoutTag.CSR | LayoutTag.CSC:
                return index, self._child(2, 1, *index[:: 1 if tag == LayoutTag.CSR else -1])
            case LayoutTag.CSF:
                node: int | None = 0
                for level, axis in enumerate(self.layout["mode_order"]):
                    node = None if node is None else self._child(2 * level + 1, 2 * level + 2, node, index[axis])
                return index, node
            case LayoutTag.BLOCK_PAGED:
                return index, addressing.row_major((self._slot(index[0]), *index[1:]), self.shape)
        return index, addressing.address(
            self.layout, index, addressing.padded_shape(self.layout, self.shape, self.scheme)
        )

    def element(self, index: Index, address: int | None) -> int:
        return 0 if address is None else bits_at(self.buffers[0], address, self.width, self.fields["byte_offset"])

    def value(self, index: Index, address: int | None) -> int:
        """The bits of a float32."""
        code, scheme = self.element(index, address), self.scheme
        value = numbers.value_of(ElementType(self.fields["element_type"]), code)
        if scheme and address is not None:
            level = numbers.NF4_LEVELS[code] if scheme["scheme_tag"] == SchemeTag.NF4 else value
            value = numbers.dequantized(level, *self._parameters(index))
        return numbers.bits_of(ElementType.FLOAT32, value)

    def _parameters(self, index: Index) -> tuple[float, int]:
        scheme = self.scheme
        if scheme["scheme_tag"] == SchemeTag.PER_TENSOR_AFFINE:
            return scheme["scale"], scheme["zero_point"]
        use = self._slot(index[0]) if self.lengths else addressing.parameter_index(scheme, index, self.shape)
        stored_as = numbers.scale_type_of(scheme)
        scale = numbers.value_of(stored_as, bits_at(self.buffers[scheme["scale_buffer_index"]], use, stored_as.bits))
        if (at := scheme.get("zero_point_buffer_index", _NO_BUFFER)) == _NO_BUFFER:
            return scale, 0
        return scale, int(numbers.value_of(ElementType.INT32, bits_at(self.buffers[at], use, 32)))
