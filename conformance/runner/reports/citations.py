"""The places in the spec that decide the answer to valid input, and the rulings of ours that it rests on."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from conformance._generated.enums import ElementType, LayoutTag, SchemeTag
from conformance._generated.rules import RULES
from conformance.arrays.addressing import Fields
from conformance.suite import Vector
from conformance.traits import SECTIONS, descriptor_traits, tensors_of

_MOST_CITED = 3
_OF_OPERATION = {
    "stream": "interchange.md § Scope",
    "composite": "layouts/composite.md § Composition Semantics",
    "file.write": "file-format.md § Writer Protocol",
    "file.copy": "file-format.md § Writer Protocol",
    "file": "file-format.md § Reader Protocol",
    "tensor.buffer_size": "element-types.md § Buffer Size Calculation",
}
# The heading under which a layout says where an element lies, if that is not the usual one of its kind.
_ADDRESSING = {"morton": "Morton Index Computation", "hilbert": "Normative Index Mapping"}


class Ruling(NamedTuple):
    """An entry of the errata that has no contested point, and so is part of `must` vectors. A test compares them."""

    number: int
    subject: str
    text: str
    # Whether it bears on a tensor, given the names of its type, layout and scheme, and what is asked of it.
    applies: Callable[[set[str], Fields], bool]

    @property
    def title(self) -> str:
        """As a report cites it, after the word "Erratum"."""
        return f"{self.number}: {self.subject}"


def _if_all(*names: str) -> Callable[[set[str], Fields], bool]:
    return lambda found, _: found >= set(names)


def _has_partial_block(names: set[str], fields: Fields) -> bool:
    scheme = fields["quantization"] or {}
    return "values" in names and "block_size" in scheme and fields["shape"][scheme["axis"]] % scheme["block_size"] > 0


RULINGS = [
    Ruling(4, "The largest E2M3 value is misprinted", "The formula holds.", _if_all("float6_e2m3", "values")),
    Ruling(52, "The table of E2M1 values", "The bit fields and the formulas hold.", _if_all("float4_e2m1", "values")),
    Ruling(5, "MXFP's integers are not the OCP's", "The formula holds.", _if_all("mxfp", "int8", "values")),
    Ruling(
        10,
        "MXFP leaves its precision open",
        "The result is a float32, with subnormals kept.",
        _if_all("mxfp", "values"),
    ),
    Ruling(11, "NF4 is not laid out as in bitsandbytes", "Hurray's packing holds.", _if_all("nf4", "values")),
    Ruling(57, "The number of blocks is rounded two ways", "The scheme's formula holds.", _has_partial_block),
    Ruling(
        12,
        "Two pages disagree on the buffer handle",
        "The buffer protocol holds, so a sync mode or a memory class other than zero has to be read.",
        lambda _, fields: any(handle["sync_mode"] or handle["memory_class"] for handle in fields["buffers"]),
    ),
    Ruling(
        32,
        "Private types are to be both refused and sized",
        "A port that claims private types sizes it, and carries its elements as raw bits.",
        lambda _, fields: bool(fields["extension_type"]),
    ),
    Ruling(
        35,
        "A paged tensor does not record its sequence lengths",
        "The caller supplies the lengths, unless they are forced.",
        _if_all("block_paged", "contents"),
    ),
    Ruling(
        47,
        "Six-bit elements outside contiguous layouts",
        "Packing applies to the element address.",
        lambda names, _: {"6-bit", "contents"} <= names and "row_major" not in names,
    ),
    Ruling(
        48,
        "Tiles are to be padded, but no field can say so",
        "Gaps are whole tiles.",
        lambda _, fields: bool(fields["layout"].get("outer_strides")),
    ),
    Ruling(36, "The bare stream is one paragraph", "No padding.", _if_all("stream")),
    Ruling(
        14,
        "The sequential reader expects padding that need not be there",
        "Both are read, by the index.",
        _if_all("file.read", "pages"),
    ),
    Ruling(
        34,
        "A scheme grows with or without a new version",
        "They are accepted, and kept when the descriptor is written again.",
        _if_all("padded", "tensor.decode"),
    ),
]


def _tensors(vector: Vector) -> list[Fields]:
    # Someone's own vectors may hold anything.
    with suppress(ValueError, TypeError, LookupError):
        return [fields for fields, _ in tensors_of(vector, only_fetched=True)]
    return []


def _names(vector: Vector, fields: Fields) -> set[str]:
    family, _, action = vector.operation.partition(".")
    action = vector.recipe.get("want") or vector.request.get("want", action)
    names = {family, vector.operation, action, *vector.id.rpartition("/")[2].split("-")} - _tag_names()
    names |= {
        own for trait, own in descriptor_traits(fields).items() if trait in ("type", "storage", "layout", "scheme")
    }
    names |= {f"{tag.bits}-bit" for tag in ElementType if tag == fields["element_type"]}
    return names | ({"contents"} if action in ("values", "elements", "pack") else set())


def _tag_names() -> set[str]:
    return {tag.name.lower() for enum in (ElementType, LayoutTag, SchemeTag) for tag in enum}


def rulings_of(vector: Vector) -> list[Ruling]:
    tensors = [(_names(vector, fields), fields) for fields in _tensors(vector)]
    return [ruling for ruling in RULINGS if any(ruling.applies(*tensor) for tensor in tensors)]


def sources_of(vector: Vector, path: str = "") -> list[str]:
    """The most particular first. `path` is that of the field that a port got wrong."""
    return list(dict.fromkeys(_sources(vector, path)))[:_MOST_CITED]


def _sources(vector: Vector, path: str) -> Iterator[str]:
    family = vector.operation.partition(".")[0]
    if family == "quant":
        yield from (_of_scheme(tag, "Binary Encoding") for tag in SchemeTag if _is_of_scheme(vector, tag))
        yield "quantization.md § Descriptor Header"
        return
    if path.startswith("metadata") or (not path and "file_metadata" in vector.needs):
        yield "file-format.md § KV Metadata Section"
    if path.startswith(("descriptor.buffers", "buffers")):
        yield "buffer-protocol.md § Buffer Handle"
    tensors = _tensors(vector)
    if len(tensors) == 1 and (family == "tensor" or vector.operation == "file.fetch"):
        yield from _of_tensor(tensors[0], _names(vector, tensors[0]))
    yield _OF_OPERATION.get(vector.operation) or _OF_OPERATION.get(family, _general(vector))


def _general(vector: Vector) -> str:
    if vector.operation.endswith(("decode", "encode")):
        return "metadata.md § Overall Descriptor Structure"
    return "memory-layout.md § Element Address Computation"


def _is_of_scheme(vector: Vector, tag: SchemeTag) -> bool:
    answers = [vector.request, *(answer.get("ok") for answer in vector.expectations.values())]
    return any(
        isinstance(own, dict) and own.get("descriptor", {}).get("scheme_tag") == str(tag.value) for own in answers
    )


def _of_scheme(tag: SchemeTag, heading: str) -> str:
    return f"quantization/{tag.name.lower().replace('_', '-')}.md § {heading}"


def _of_tensor(fields: Fields, names: set[str]) -> Iterator[str]:
    for scheme in (tag for tag in SchemeTag if tag.name.lower() in names):
        yield _of_scheme(scheme, "Dequantization Formula" if "values" in names else "Binary Encoding")
    for layout in (tag for tag in LayoutTag if tag.name.lower() in names):
        yield _of_layout(layout, names)
    if "contents" in names:
        yield from (_of_type(tag) for tag in ElementType if tag.name.lower() in names)
    for section in SECTIONS:
        if fields[section]:
            yield f"metadata.md § {section.replace('_', ' ').title()} Section"


def _of_layout(layout: LayoutTag, names: set[str]) -> str:
    name = layout.name.lower()
    if layout.kind == "virtual":
        return RULES[f"{name}.rule_known"].source
    heading = "Additional Descriptor Fields"
    if "contents" in names:
        heading = _ADDRESSING.get(name, "Element Address" if layout.kind == "dense" else "Element Lookup")
    return f"layouts/{name.replace('_', '-')}.md § {heading}"


def _of_type(tag: ElementType) -> str:
    if tag.bits < 8:
        heading = {"bool": "Boolean Type", "float": "Sub-Byte Floating-Point Types"}.get(tag.kind)
        return f"element-types.md § {heading or 'Sub-Byte Integer Types'}"
    is_float8 = tag.kind == "float" and tag.bits == 8
    return f"element-types.md § {'Float8 Variants' if is_float8 else 'Type Properties Summary'}"
