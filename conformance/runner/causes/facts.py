"""What can be said of a vector, to tell those that fail from those that pass."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from conformance._generated.enums import ElementType, LayoutTag, SchemeTag, ValueTag
from conformance.arrays.addressing import Fields
from conformance.arrays.reading import zero_point_buffer
from conformance.suite import Json, Vector
from conformance.traits import SECTIONS, counts_of, descriptor_traits, tensors_of


class Kind(NamedTuple):
    # In bits. Of two traits that tell as much, the cheaper is the one that a porter would look for first.
    cost: float
    words: str


KINDS = {
    "rule": Kind(3, "against the rule {}"),
    "point": Kind(6, "on the contested point {}"),
    "structure": Kind(6, "against the rules of {}"),
    "scheme": Kind(3, "for {}"),
    "type": Kind(4, "for {}"),
    "plain_type": Kind(5, "for unquantized {}"),
    "layout": Kind(3, "in the layout {}"),
    "section": Kind(4, "with the {} section"),
    "tensors": Kind(5, "for {} tensors"),
    "types": Kind(6, "for {} types"),
    "scale_type": Kind(6, "with {} scales"),
    "block_size": Kind(7, "in blocks of {}"),
    "axis": Kind(7, "along axis {}"),
    "rank": Kind(8, "at rank {}"),
    "has": Kind(7, "with {}"),
    "remainder": Kind(8, "at lengths that are no multiple of {}"),
    "fault": Kind(8, "with a fault in {}"),
    "case": Kind(14, "in the cases named {}"),
    "family": Kind(14, "among {}/*"),
    "word": Kind(18, "with `{}` in their id"),
}
# The widths of vector loops, and the counts of workers.
_STEPS = (2, 3, 4, 8, 16, 32, 64)
# A number that only names something has no order.
_TAGS = ("element_type", "layout_tag", "scheme_tag", "scale_type", "outer_layout", "inner_layout", "flags")
# An id that has one of these says nothing that the descriptor does not.
_NAMES = [tag.name.lower().replace("_", "-") for enum in (ElementType, LayoutTag, SchemeTag) for tag in enum]

Fact = tuple[str, object]


class Facts(NamedTuple):
    plain: set[Fact]
    # The most that it has of each thing, such as elements, and the highest value of each field of its descriptors.
    counts: dict[str, int]
    fields: dict[str, int]


def facts_of(vector: Vector, suite: Mapping[str, Vector]) -> Facts:
    """A rejection that cannot be parsed is about the same kind of tensor as its twin."""
    facts = Facts(set(_labels(vector)), {}, {})
    # Someone's own vectors may hold anything. They are then told apart by their labels alone.
    with suppress(ValueError, TypeError, LookupError, AttributeError):
        if _add_contents(facts, vector):
            facts.counts.update({"elements": 0} | counts_of(vector))
            facts.plain.update(("remainder", step) for step in _STEPS if facts.counts["elements"] % step)
        elif vector.twin and vector.twin in suite:
            _add_contents(Facts(facts.plain, {}, {}), suite[vector.twin])
        if vector.operation.startswith("file."):
            for message in _messages(vector):
                _add_file(facts, message)
    return facts


def _labels(vector: Vector) -> Iterator[Fact]:
    *family, name = vector.id.split("/")
    if family and not _is_a_name(family[:2][-1]):
        yield "family", "/".join(family[:2])
    if vector.twin:
        yield "case", name
    yield from (("word", word) for word in name.split("-") if word.isalpha() and not _is_a_name(word))
    yield from (("has", need) for need in vector.needs if need in ("file_metadata", "composites", "large_files"))
    if vector.rule:
        yield from (("rule", vector.rule), ("structure", vector.rule.partition(".")[0]))
    if vector.point:
        yield "point", vector.point
    if vector.mark:
        yield "fault", vector.mark.get("field")


@cache
def _is_a_name(part: str) -> bool:
    return any(part in name for name in _NAMES) or len(part) <= 2


def _messages(vector: Vector) -> list[Json]:
    answers = (answer.get("ok") for answer in vector.expectations.values())
    return [vector.request, *(answer for answer in answers if isinstance(answer, dict))]


def _add_file(facts: Facts, contents: Json) -> None:
    for section, key in (("tensors", "name"), ("metadata", "key")):
        if lengths := [len(entry[key].encode()) for entry in contents.get(section, ()) if key in entry]:
            facts.counts[f"bytes of a {key}"] = max(lengths)
    for value in (entry["value"] for entry in contents.get("metadata", ())):
        for own in (value, *value.get("elements", ())[:1]):
            facts.plain.add(("has", f"{ValueTag(int(own['value_tag'])).name.lower()} metadata"))


def _add_contents(facts: Facts, vector: Vector) -> bool:
    if vector.operation.startswith("quant."):
        for message in _messages(vector):
            if "descriptor" in message:
                facts.plain.add(("scheme", SchemeTag(int(message["descriptor"]["scheme_tag"])).name.lower()))
                _add_fields(facts, "quantization", _whole_numbers(message["descriptor"]))
                return True
        return False
    tensors = [fields for fields, _ in tensors_of(vector, only_fetched=True)]
    for fields in tensors:
        facts.plain.update(_of_tensor(fields))
        _add_fields(facts, "", _without_sentinel(fields))
    return bool(tensors)


def _without_sentinel(fields: Fields) -> Fields:
    """The index that stands for no buffer is not a high one."""
    scheme = fields["quantization"]
    return fields | {"quantization": scheme and scheme | {"zero_point_buffer_index": zero_point_buffer(scheme)}}


def _whole_numbers(spelled: Mapping[str, Any]) -> dict[str, int]:
    """A float is spelled in hex, which may look decimal."""
    return {key: int(own) for key, own in spelled.items() if isinstance(own, str) and key != "scale"}


def _of_tensor(fields: Fields) -> Iterator[Fact]:
    traits, scheme = descriptor_traits(fields), fields["quantization"]
    name = traits.get("type") or traits["storage"]
    yield from (("type", name), ("layout", traits["layout"]), ("rank", len(fields["shape"])))
    yield from (("section", section) for section in SECTIONS if fields[section])
    yield "tensors", "quantized" if scheme else "unquantized"
    if not scheme:
        yield "plain_type", name
    for key in ("outer_layout", "inner_layout"):
        if key in fields["layout"]:
            yield "has", f"a {LayoutTag(fields['layout'][key]).name.lower()} {key}"
    if layout := LayoutTag.__members__.get(traits["layout"].upper()):
        yield "tensors", layout.kind
    if element_type := ElementType.__members__.get(name.upper()):
        yield from (("types", f"{element_type.bits}-bit"), ("types", element_type.kind))
        yield "types", "sub-byte" if element_type.bits < 8 else "whole-byte"
    if scheme:
        yield from ((key, traits[key]) for key in ("scheme", "scale_type", "block_size") if traits[key])
        yield "tensors", traits["symmetry"]
        if "axis" in scheme:
            yield "axis", scheme["axis"]
        if "block_size" in scheme:
            yield "tensors", "block-quantized"
        if "block_size" in scheme and fields["shape"][scheme["axis"]] % scheme["block_size"]:
            yield "has", "a partial block"


def _add_fields(facts: Facts, path: str, value: Any) -> None:
    if isinstance(value, int):
        facts.fields[path] = max(value, facts.fields.get(path, value))
        if value < 0:
            facts.plain.add(("has", f"a negative {path}"))
    elif isinstance(value, list):
        for own in value:
            _add_fields(facts, path, own)
    elif isinstance(value, dict):
        for key, own in value.items():
            if key not in _TAGS and not key.startswith(("len_", "num_buffers")) and not key.endswith("_length"):
                _add_fields(facts, f"{path}.{key}" if path else key, own)
