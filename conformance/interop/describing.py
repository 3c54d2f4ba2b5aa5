"""The traits of what was written, by which faults are told apart, and a description in words."""

import math
from typing import NamedTuple

from conformance._generated.enums import ElementType, LayoutTag, SchemeTag
from conformance.arrays.addressing import Fields
from conformance.arrays.reading import scale_type, width_of, zero_point_buffer
from conformance.interop import quantizers
from conformance.suite import Vector
from conformance.traits import SECTIONS, counts_of, describe_tensor, tensors_of

_COUNTED = ("elements", "tensors", "metadata entries", "array elements", "bytes of a buffer")


class Description(NamedTuple):
    words: str
    # Each follows "with".
    traits: frozenset[str]
    counts: dict[str, int]


def describe(vector: Vector) -> Description:
    if vector.operation == "tensor.quantize":
        fields = quantizers.fields_of(vector.request)
        tensors, counts = [fields], {"elements": math.prod(fields["shape"])}
    else:
        tensors = [fields for fields, _ in tensors_of(vector)]
        counts = {name: count for name, count in counts_of(vector).items() if name in _COUNTED}
    traits = {trait for fields in tensors for trait in _traits(fields)}
    if vector.operation == "quant.encode":
        traits.add(f"the scheme {_name(SchemeTag, int(vector.request['descriptor']['scheme_tag']))}")
    if "metadata entries" in counts:
        traits.add("metadata")
    words = describe_tensor(tensors[0]) if len(tensors) == 1 else vector.doc
    return Description(words, frozenset(traits), counts)


def _name(enum: type[ElementType | LayoutTag | SchemeTag], value: int) -> str:
    return next((tag.name.lower() for tag in enum if tag == value), "private")


def _traits(fields: Fields) -> set[str]:
    scheme, layout, name = (
        fields["quantization"],
        fields["layout"]["layout_tag"],
        _name(ElementType, fields["element_type"]),
    )
    traits = {f"the type {name}", f"the layout {_name(LayoutTag, layout)}", f"rank {len(fields['shape'])}"}
    traits |= {f"a {section} section" for section in SECTIONS if fields[section]}
    traits |= {f"a {tag.kind} layout" for tag in LayoutTag if tag == layout}
    flags = {
        "a byte offset": fields["byte_offset"],
        "several buffers": len(fields["buffers"]) > 1,
        "no elements": 0 in fields["shape"],
        "several axes": len(fields["shape"]) > 1,
        "quantization": scheme,
    }
    if name != "private":
        width = width_of(fields)
        flags |= {f"{width}-bit elements": True, "elements narrower than a byte": width < 8}
    if scheme:
        traits |= {f"the scheme {_name(SchemeTag, scheme['scheme_tag'])}", f"{scale_type(scheme).name.lower()} scales"}
        traits |= {f"{key.replace('_', ' ')} {scheme[key]}" for key in ("axis", "block_size") if key in scheme}
        flags["zero points"] = scheme.get("zero_point") or zero_point_buffer(scheme) is not None
    return traits | {trait for trait, is_set in flags.items() if is_set}
