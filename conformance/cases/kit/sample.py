"""A valid descriptor, and the cases that come from reading it, writing it and damaging it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from conformance._generated.enums import LayoutTag
from conformance.cases.kit.case import Case, Cases, accepted, mark_at
from conformance.cases.kit.claims import needs_of
from conformance.cases.kit.corrections import corrected
from conformance.cases.kit.fields import Fields, is_memberless
from conformance.suite import Json
from conformance.wire.building import Built, build
from conformance.wire.spelling import ENTRY_OF_FAMILY, spell


@dataclass(frozen=True)
class Sample:
    """`family` is the first two parts of its ids, such as "quant/nf4". `rule` is one whose limit it touches."""

    family: str
    name: str
    doc: str
    fields: Fields
    rule: str | None = None

    @property
    def prefix(self) -> str:
        return "quant" if "scheme_tag" in self.fields else "tensor"

    @cached_property
    def built(self) -> Built:
        return build(ENTRY_OF_FAMILY[self.prefix], self.fields)

    @property
    def spelled(self) -> Json:
        spelled: Json = spell(ENTRY_OF_FAMILY[self.prefix], self.fields)
        return spelled

    @property
    def answer(self) -> Json:
        return {"descriptor": self.spelled, "consumed": str(len(self.built.data))}

    def with_(self, name: str, doc: str, rule: str | None = None, /, **changes: Any) -> Sample:
        return replace(self, name=name, doc=doc, rule=rule, fields=self.fields | changes)

    def case(self, action: str, profile: str, request: Json, answer: Any, **others: Any) -> Case:
        profile = "quantization" if self.prefix == "quant" else profile
        request = {"op": f"{self.prefix}.{action}", **request}
        id_ = f"{self.family}/{action.replace('_', '-')}/{self.name}"
        needs = needs_of(self.fields, to_write=profile == "writer")
        return accepted(id_, self.doc, profile, needs, request, answer, rule=self.rule, **others)

    def decoded(self, followed_by: bytes = b"") -> Case:
        return self.case("decode", "reader", {"hex": (self.built.data + followed_by).hex()}, self.answer)

    def encoded(self) -> Case:
        case = self.case("encode", "writer", {"descriptor": self.spelled}, self.built.data.hex())
        return case.or_declined("memberless-writing") if is_memberless(self.fields) else case

    def both_ways(self) -> Cases:
        yield self.decoded()
        yield self.encoded()

    def sized(self, size: int) -> Case:
        """Asks for the least size of buffer 0. Where the spec allows, it is larger, so that it cannot be copied."""
        first, *others = self.fields["buffers"]
        tag = LayoutTag(self.fields["layout"]["layout_tag"])
        is_exact = not size or tag is LayoutTag.HILBERT or tag.kind != "dense"
        handle = first | {"byte_size": size if is_exact else size + 77}
        roomy = build("tensor_descriptor", self.fields | {"buffers": [handle, *others]})
        return self.case("buffer_size", "reader", {"hex": roomy.data.hex()}, str(size))

    def patched(self, name: str, rule: str, path: str, value: int | float | bytes, doc: str = "") -> Case:
        """The same bytes with another value in one field."""
        if isinstance(value, bytes):
            shown = value.hex(" ")
        elif isinstance(value, int) and value > 9:
            shown = f"{value:#x}"
        else:
            shown = f"{value}"
        request = {"hex": self.built.patched(path, value).data.hex()}
        return self.decoded().refused(
            name, doc or f"{path} is {shown}.", rule, request, mark_at(path, self.built.spans[path])
        )

    def broken(self, name: str, doc: str, rule: str, path: str, /, **changes: Any) -> Case:
        """Bytes built afresh from fields that break a rule. `path` is the field to blame."""
        other = self.with_(name, doc, **changes)
        mark = mark_at(path, other.built.spans[path])
        case = self.decoded().refused(name, doc, rule, {"hex": other.built.data.hex()}, mark)
        return case.needing(*needs_of(other.fields))

    def refusal(self, name: str, doc: str, rule: str, /, **changes: Any) -> Case:
        """Fields that a writer has to refuse."""
        other = self.with_(name, doc, **changes)
        case = self.encoded().refused(name, doc, rule, {"descriptor": other.spelled})
        if mended := corrected(rule, other.fields, self.fields):
            case = case.but(expect=case.vector.expectations[""] | {"corrected": mended})
        return case.needing(*needs_of(other.fields, to_write=True))

    def broken_both_ways(self, name: str, doc: str, rule: str, path: str, /, **changes: Any) -> Cases:
        """A reader rejects the bytes, and a writer refuses the fields."""
        yield self.broken(name, doc, rule, path, **changes)
        yield self.refusal(name, doc, rule, **changes)

    def arguably_broken(self, point: str, name: str, doc: str, rule: str, path: str, /, **changes: Any) -> Case:
        answer = self.with_(name, doc, **changes).answer
        return self.broken(name, doc, rule, path, **changes).or_accepted(point, answer)

    def reserved_bytes(self, rule: str, path: str) -> Cases:
        """Each byte of a reserved field in turn, with its lowest bit set and with its highest."""
        span, label = self.built.spans[path], path.replace("_", "-").replace(".", "-")
        size = span.stop - span.start
        for position in range(size):
            for byte in (0x01, 0x80):
                value = (byte << 8 * position).to_bytes(size, "little")
                yield self.patched(f"{self.name}-{label}-byte-{position}-is-{byte:02x}", rule, path, value)

    def high_bytes(self, rule: str, path: str, label: str) -> Cases:
        """A field that is right in its low bytes only, as a port that reads it too narrowly will not notice."""
        span = self.built.spans[path]
        width = 8 * (span.stop - span.start)
        for bit in (*range(8, width, 8), width - 1):
            raw = (span.value % (1 << width) ^ 1 << bit).to_bytes(width // 8, "little")
            yield self.patched(f"{label}-bit-{bit}", rule, path, raw, f"{path} has bit {bit} set as well.")

    def truncations(self) -> Cases:
        data, rule = self.built.data, f"{ENTRY_OF_FAMILY[self.prefix]}.complete"
        for length in range(len(data)):
            mark = {"field": "the end of the input", "offset": length, "length": 1}
            doc = f"Only {length} of its {len(data)} bytes are there."
            yield self.decoded().refused(f"{self.name}-cut-at-{length}", doc, rule, {"hex": data[:length].hex()}, mark)
