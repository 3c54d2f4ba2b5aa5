"""A small tensor with its buffers, laid out by the oracle, and the cases on its contents."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from conformance._generated.enums import ElementType, LayoutTag, SchemeTag
from conformance.arrays.reading import width_of
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Case, mark_at, noise
from conformance.cases.kit.claims import packing_needs
from conformance.cases.kit.fields import NO_BUFFER, ROW_MAJOR, Fields
from conformance.cases.kit.sample import Sample
from conformance.cases.oracle import addressing, numbers
from conformance.cases.oracle.addressing import Index
from conformance.cases.oracle.packing import byte_count, packed, spelled
from conformance.suite import Json


@dataclass(frozen=True)
class Example:
    fields: Fields
    buffers: list[bytes]
    # Bit patterns in logical order. None is an element that a sparse layout does not store.
    elements: Sequence[int | None]
    # The bits of buffer 0 that hold no element, and that the spec leaves to the writer.
    free: bytes = b""
    # The scale and the zero point of each element.
    parameters: Sequence[tuple[float, int]] = ()
    extras: Json = field(default_factory=dict)

    def with_(self, **changes: Any) -> Example:
        return replace(self, fields=self.fields | changes)

    def with_buffers(self, buffers: Sequence[bytes]) -> Example:
        return replace(self.with_(buffers=[make.handle(len(buffer)) for buffer in buffers]), buffers=list(buffers))

    def cut(self, index: int) -> Example:
        """Without the last byte of one buffer."""
        return self.with_buffers([data[:-1] if at == index else data for at, data in enumerate(self.buffers)])

    def mark(self, path: str) -> Json:
        return mark_at(path, self.sample("", "", "").built.spans[path])

    def sample(self, family: str, name: str, doc: str, rule: str | None = None) -> Sample:
        return Sample(family, name, doc, self.fields, rule)

    @property
    def request(self) -> Json:
        return {
            "hex": self.sample("", "", "").built.data.hex(),
            "buffers": [buffer.hex() for buffer in self.buffers],
            **self.extras,
        }

    def values(self) -> list[float]:
        element_type, scheme = ElementType(self.fields["element_type"]), self.fields["quantization"]
        if scheme is None:
            return [numbers.value_of(element_type, element or 0) for element in self.elements]
        is_nf4 = scheme["scheme_tag"] == SchemeTag.NF4
        return [
            0.0
            if code is None
            else numbers.dequantized(
                numbers.NF4_LEVELS[code] if is_nf4 else numbers.value_of(element_type, code), *pair
            )
            for code, pair in zip(self.elements, self.parameters, strict=True)
        ]

    def read(self, family: str, name: str, doc: str, rule: str | None = None) -> Case:
        answer = spelled((element or 0 for element in self.elements), width_of(self.fields))
        return self.sample(family, name, doc, rule).case(
            "elements", "reader", self.request, answer, shape=self.fields["shape"]
        )

    def evaluated(self, family: str, name: str, doc: str, rule: str | None = None) -> Case:
        sample = self.sample(family, name, doc, rule)
        case = sample.case(
            "values", "numerics", self.request, spelled_values(self.values()), shape=self.fields["shape"]
        )
        return case if self.fields["layout"] == ROW_MAJOR else case.needing("reader")

    def written(self, family: str, name: str, doc: str) -> Case:
        request = {
            "hex": self.request["hex"],
            "elements": spelled((e or 0 for e in self.elements), width_of(self.fields)),
        }
        request |= self.extras
        if scheme := self.fields["quantization"]:
            for key, name_of_index in (("scales", "scale_buffer_index"), ("zero_points", "zero_point_buffer_index")):
                index = scheme.get(name_of_index, NO_BUFFER)
                request[key] = "" if index == NO_BUFFER else self.buffers[index].hex()
        free = self.free or bytes(len(self.buffers[0]))
        buffers = [bytes(byte & ~mask for byte, mask in zip(self.buffers[0], free, strict=True)), *self.buffers[1:]]
        expect: Json = {"ok": [buffer.hex() for buffer in buffers]} | ({"free": free.hex()} if any(free) else {})
        return (
            self.sample(family, name, doc)
            .case("pack", "writer", request, None)
            .but(expect=expect)
            .needing(*packing_needs(self.fields))
        )

    def damaged(
        self, twin: Case, name: str, doc: str, rule: str, buffer: int, position: int, value: int, size: int
    ) -> Case:
        """The request of `twin`, which is on this example, with another value at one position of one buffer."""
        buffers = list(self.buffers)
        raw = (value % (1 << 8 * size)).to_bytes(size, "little")
        buffers[buffer] = buffers[buffer][: position * size] + raw + buffers[buffer][(position + 1) * size :]
        mark = {"field": f"entry {position}", "buffer": buffer, "offset": position * size, "length": size}
        return twin.refused(name, doc, rule, {"buffers": [data.hex() for data in buffers]}, mark)


def spelled_values(values: Sequence[float]) -> str:
    return spelled((numbers.bits_of(ElementType.FLOAT32, value) for value in values), 32)


def patterns(element_type: ElementType, count: int, seed: object) -> list[int]:
    """Any bits that the type allows."""
    found = noise(seed, count, element_type.bits)
    return [min(max(bits, 0x01), 0xFE) for bits in found] if element_type is ElementType.FLOAT8_E8M0 else found


def dense(
    element_type: ElementType,
    shape: Sequence[int],
    layout: Fields = ROW_MAJOR,
    elements: Sequence[int] | None = None,
    *,
    lead: int = 0,
    scheme: Fields | None = None,
) -> Example:
    """`lead` is spare bytes before the first element. What is undefined holds noise, to expose a wrong address."""
    width, tag = element_type.bits, layout["layout_tag"]
    places = addressing.addresses(layout, addressing.padded_shape(layout, shape, scheme))
    stop = max(places.values(), default=-1) + 1
    stop = max(stop, 2 ** sum(layout["morton_bits"])) if tag == LayoutTag.MORTON else stop
    before = byte_count(-min([0, *places.values()]), width)
    origin, size = before * 8 // width, before + byte_count(stop, width)
    real = [origin + places[index] for index in addressing.indices(shape)]
    filling = patterns(element_type, size * 8 // width, (int(element_type), list(shape), list(places.values())))
    has_no_gaps = tag in (LayoutTag.ROW_MAJOR, LayoutTag.COLUMN_MAJOR)
    stored = [0] * len(filling) if has_no_gaps else list(filling)
    free = [0 if has_no_gaps else (1 << width) - 1] * len(filling)
    # The bits after the highest address are zero. Whether strides leave that to the writer, the spec does not say.
    for address in range(origin + stop, len(filling)):
        stored[address] = 0
        if tag != LayoutTag.STRIDED:
            free[address] = 0
    for position, address in enumerate(real):
        stored[address] = filling[address] if elements is None else elements[position]
        free[address] = 0
    data = bytes(noise("lead", lead, 8)) + packed(stored, width)
    fields = make.tensor(element_type, shape, [len(data)], layout, byte_offset=lead + before)
    return Example(fields, [data], [stored[address] for address in real], b"\xff" * lead + packed(free, width))


def sparse(element_type: ElementType, shape: Sequence[int], layout: Fields, entries: Mapping[Index, int]) -> Example:
    order, arrays = addressing.sparse_arrays(layout, shape, list(entries))
    buffers = [packed([entries[index] for index in order], element_type.bits), *(packed(array, 64) for array in arrays)]
    fields = make.tensor(element_type, shape, list(map(len, buffers)), layout | {"nnz": len(entries)})
    return Example(fields, buffers, [entries.get(index) for index in addressing.indices(shape)])


def scattered(element_type: ElementType, shape: Sequence[int], layout: Fields) -> Example:
    """A sparse tensor with about a third of its elements stored, none of them zero."""
    count, seed = math.prod(shape), (int(element_type), list(shape))
    chosen = zip(addressing.indices(shape), noise(seed, count, 8), patterns(element_type, count, seed), strict=True)
    return sparse(element_type, shape, layout, {index: bits or 1 for index, draw, bits in chosen if draw % 3 == 0})


def paged(
    element_type: ElementType,
    layout: Fields,
    token_shape: tuple[int, int],
    pages: Sequence[Sequence[int]],
    lengths: Sequence[int],
) -> Example:
    """`pages` lists the pages of each sequence."""
    size, token_size = layout["page_size"], math.prod(token_shape)
    pool = patterns(element_type, layout["num_pages"] * size * token_size, (int(element_type), pages))
    starts = [sum(map(len, pages[:sequence])) for sequence in range(len(pages) + 1)]
    index_width = 64 if layout["index_type"] else 32
    buffers = [
        packed(pool, element_type.bits),
        packed([p for own in pages for p in own], index_width),
        packed(starts, index_width),
    ]
    elements = [
        pool[slot * token_size + inside] for slot in slots_of(size, pages, lengths) for inside in range(token_size)
    ]
    fields = make.tensor(element_type, [sum(lengths), *token_shape], list(map(len, buffers)), layout)
    return Example(fields, buffers, elements, extras={"lengths": list(map(str, lengths))})


def slots_of(page_size: int, pages: Sequence[Sequence[int]], lengths: Sequence[int]) -> list[int]:
    pairs = zip(pages, lengths, strict=True)
    return [own[token // page_size] * page_size + token % page_size for own, length in pairs for token in range(length)]


def quantized(
    codes: Example,
    scheme: Fields,
    scales: Sequence[float] | None = None,
    zero_points: Sequence[int] | None = None,
    *,
    uses: Sequence[int] | None = None,
) -> Example:
    """Adds a scheme and its buffers. `uses` says which parameters each element has, where no formula does."""
    shape, storage = codes.fields["shape"], ElementType(codes.fields["element_type"])
    uses = uses or [addressing.parameter_index(scheme, index, shape) for index in addressing.indices(shape)]
    arrays: dict[int, bytes] = {}
    if scheme["scheme_tag"] == SchemeTag.PER_TENSOR_AFFINE:
        scales, zero_points = [numbers.float32(scheme["scale"])], [scheme["zero_point"]]
    else:
        scale_type = numbers.scale_type_of(scheme)
        count = addressing.parameter_count(scheme, shape) if scales is None else len(scales)
        scales = (
            _some_scales(scheme, count) if scales is None else [numbers.rounded(scale_type, scale) for scale in scales]
        )
        arrays[scheme["scale_buffer_index"]] = packed([numbers.bits_of(scale_type, s) for s in scales], scale_type.bits)
        if (index := scheme.get("zero_point_buffer_index", NO_BUFFER)) != NO_BUFFER:
            zero_points = zero_points or [
                int(numbers.value_of(storage, b)) for b in noise(count, count, min(storage.bits, 16))
            ]
            arrays[index] = arrays.get(index, b"") + packed([zero % 2**32 for zero in zero_points], 32)
    parameters = [(scales[use], zero_points[use] if zero_points else 0) for use in uses]
    whole = codes.with_buffers([*codes.buffers, *(arrays[index] for index in sorted(arrays))])
    return replace(whole.with_(quantization=scheme), parameters=parameters)


def _some_scales(scheme: Fields, count: int) -> list[float]:
    """All different, with full mantissas, and some negative where the scheme allows it."""
    scale_type, draws = numbers.scale_type_of(scheme), noise(("scales", count), count, 24)
    if scale_type is ElementType.FLOAT8_E8M0:
        return [2.0 ** ((7 * position + draws[0]) % 61 - 30) for position in range(count)]
    signs = [1, 1, 1 if scheme["scheme_tag"] == SchemeTag.NF4 else -1]
    return [
        numbers.rounded(scale_type, signs[position % 3] * (1 + draw / 2**24) * 2.0 ** (position % 7 - 5))
        for position, draw in enumerate(draws)
    ]
