"""What sets one vector apart from another. Coverage is computed from these traits."""

import math
from base64 import b64decode
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from conformance._generated.enums import ElementType, LayoutTag, SchemeTag
from conformance.arrays.addressing import Fields, parameter_grid
from conformance.arrays.reading import scale_type, width_of, zero_point_buffer
from conformance.suite import Vector
from conformance.wire.containers import File, stream_tensors
from conformance.wire.errors import BrokenRuleError
from conformance.wire.parsing import tensor_fields

# The fewest elements of each size class.
SIZE_CLASSES = (1, 64, 1024, 4096, 65536)
SECTIONS = ("shard", "statistics", "extension_type", "composite_member")
# Ranks and axes from here up count as one.
HIGH_RANK = 5
_CONTAINERS = {"stream": "stream", "composite": "stream", "file": "file"}


class Traits(NamedTuple):
    """Those of one tensor of a vector. None stands for a trait that does not apply."""

    operation: str
    container: str
    type: str | None = None
    layout: str | None = None
    scheme: str | None = None
    storage: str | None = None
    scale_type: str | None = None
    symmetry: str | None = None
    block_size: int | None = None
    axis: int | None = None
    rank: int | None = None
    sections: tuple[str, ...] = ()
    size_class: int | None = None


def _name(tag: Any, enum: Any) -> str:
    return next((known.name.lower() for known in enum if known == tag), "private")


def _scheme_traits(fields: Fields) -> dict[str, Any]:
    scheme, element_type = fields["quantization"], _name(fields["element_type"], ElementType)
    if scheme is None:
        return {"type": element_type, "scheme": "none"}
    is_symmetric = not scheme.get("zero_point") and zero_point_buffer(scheme) is None
    return {
        "scheme": _name(scheme["scheme_tag"], SchemeTag),
        "storage": element_type,
        "scale_type": scale_type(scheme).name.lower(),
        "symmetry": "symmetric" if is_symmetric else "asymmetric",
        "block_size": scheme.get("block_size"),
        "axis": min(scheme["axis"], HIGH_RANK - 1) if "axis" in scheme else None,
    }


@lru_cache(maxsize=1 << 14)
def _fields(descriptor: bytes) -> Fields | None:
    try:
        return tensor_fields(descriptor)
    except BrokenRuleError:
        return None


def _descriptors(vector: Vector) -> Iterator[tuple[bytes, int]]:
    """Each that can be found, and how often it stands there."""
    if "tensors" in vector.recipe:
        yield from ((b64decode(own), times) for times, named, _ in vector.recipe["tensors"] for own in named.values())
        return
    data, family = b64decode(vector.recipe["tensor"]) if vector.recipe else vector.data, vector.operation.split(".")[0]
    try:
        if family == "tensor":
            yield data or b"", 1
        elif family != "quant":
            contents = vector.request.get("path", data or b"")
            located = File(contents).tensors() if family == "file" else stream_tensors(contents[:])
            yield from ((tensor.descriptor, 1) for tensor in located)
    except BrokenRuleError:
        return


def tensors_of(vector: Vector, *, only_fetched: bool = False) -> list[tuple[Fields, int]]:
    """`only_fetched` leaves out the rest of the file, where a recipe asks for one tensor by a name that it lists."""
    if only_fetched and "name" in vector.recipe:
        listed = (named.get(vector.recipe["name"]) for _, named, _ in vector.recipe.get("tensors", ()))
        if (spelled := next(filter(None, listed), None)) and (fetched := _fields(b64decode(spelled))):
            return [(fetched, 1)]
    return [(fields, times) for descriptor, times in _descriptors(vector) if (fields := _fields(descriptor))]


def traits_of(vector: Vector) -> set[Traits]:
    """A vector with no tensor that can be read has only its operation and its container."""
    container = "path" if vector.profile == "disk" else _CONTAINERS.get(vector.operation.split(".")[0], "none")
    found = {
        Traits(
            vector.operation,
            container,
            layout=_name(fields["layout"]["layout_tag"], LayoutTag),
            rank=min(len(fields["shape"]), HIGH_RANK),
            sections=tuple(section for section in SECTIONS if fields[section]),
            size_class=(None, *SIZE_CLASSES)[bisect_right(SIZE_CLASSES, math.prod(fields["shape"]))],
            **_scheme_traits(fields),
        )
        for fields, _ in tensors_of(vector)
    }
    return found or {Traits(vector.operation, container)}


def descriptor_traits(fields: Fields) -> dict[str, Any]:
    """The layout, and the type or the traits of the scheme, by their names in `Traits`."""
    return {"layout": _name(fields["layout"]["layout_tag"], LayoutTag), **_scheme_traits(fields)}


def _tensor_counts(fields: Fields) -> dict[str, int]:
    layout, shape = fields["layout"], fields["shape"]
    counts = {
        "elements": math.prod(shape),
        "bytes of a buffer": max((h["byte_size"] for h in fields["buffers"]), default=0),
    }
    counts |= {"scales": math.prod(parameter_grid(fields))} if fields["quantization"] else {}
    counts |= {"stored entries": layout["nnz"], "coordinates": max(shape)} if "nnz" in layout else {}
    counts |= {"pages": layout["num_pages"], "sequences": layout["num_seqs"]} if "num_pages" in layout else {}
    counts |= {"members": layout["member_count"]} if "member_count" in layout else {}
    if "tile_shape" in layout:
        counts["tiles"] = math.prod(
            -(-length // size) for length, size in zip(shape, layout["tile_shape"], strict=True)
        )
    return counts


def counts_of(vector: Vector) -> dict[str, int]:
    """The most that a valid vector has of each thing that is counted or indexed."""
    tensors = tensors_of(vector)
    found = [{"tensors": sum(times for _, times in tensors)}, *(_tensor_counts(fields) for fields, _ in tensors)]
    if vector.recipe:
        plan = vector.recipe.get("metadata", [])
        found += [{"metadata entries": sum(count if form == "entries" else 1 for _, form, _, count in plan)}]
        found += [{"array elements": count} for _, form, _, count in plan if form == "array"]
    else:
        entries: list[Any] = next((own["metadata"] for own in _messages(vector) if "metadata" in own), [])
        found += [{"metadata entries": len(entries)}]
        found += [{"array elements": len(entry["value"].get("elements", ()))} for entry in entries]
    return {
        name: most
        for name in {name for own in found for name in own}
        if (most := max(own.get(name, 0) for own in found))
    }


def _messages(vector: Vector) -> list[Any]:
    answers = (answer.get("ok") for answer in vector.expectations.values())
    return [vector.request, *(answer for answer in answers if isinstance(answer, dict))]


def signed_widths_of(vector: Vector) -> set[int]:
    """The bits of each signed integer type in it."""
    tensors = (fields for fields, _ in tensors_of(vector))
    return {width_of(fields) for fields in tensors if _name(fields["element_type"], ElementType).startswith("int")}


def describe_tensor(fields: Fields) -> str:
    """Such as "uint4 [768, 2304], row_major, nf4 along axis 1 in blocks of 64"."""
    scheme, layout = fields["quantization"], _name(fields["layout"]["layout_tag"], LayoutTag)
    words = f"{_name(fields['element_type'], ElementType)} {fields['shape']}, {layout}"
    if not scheme:
        return words
    axis = f" along axis {scheme['axis']}" if "axis" in scheme else ""
    blocks = f" in blocks of {scheme['block_size']}" if "block_size" in scheme else ""
    return f"{words}, {_name(scheme['scheme_tag'], SchemeTag)}{axis}{blocks}"
