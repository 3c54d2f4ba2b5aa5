"""Ports that lack optional parts. They really refuse or skip what they do not claim."""

from collections.abc import Collection, Iterator

import hurray_ref as hr
from conformance.runner.function_port import Answer
from conformance.suite import Json, manifest
from tools.mutation.lawful.lawful_port import READING, WRITING, LawfulPort, refusal
from tools.mutation.lawful.subjects import descriptors_of, with_each_descriptor
from tools.mutation.lawful.waiving import waiving

_LEVEL_1, _LEVEL_2 = "compliance.md § Level 1 — Reader", "compliance.md § Level 2 — Writer"
# The sections that a reader can step over, by the feature that reads them.
_SKIPPABLE = {"statistics": "statistics", "composites": "composite_member"}


def _to_read(tensor: hr.TensorDescriptor, operation: str) -> set[str]:
    tags = [tensor.element_type, tensor.layout.layout_tag, getattr(tensor.quantization, "scheme_tag", None)]
    needs = {
        "quantization": tensor.quantization,
        "extension_types": tensor.extension_type,
        # A lone head is only a descriptor, which every reader has to understand.
        "composites": isinstance(tensor.layout, hr.CompositeHead) and not operation.startswith("tensor."),
    }
    return {*_optional(tags), *(name for name, is_needed in needs.items() if is_needed)}


def _optional(tags: list[object]) -> Iterator[str]:
    enums = (hr.ElementType, hr.LayoutTag, hr.SchemeTag)
    return (tag.name.lower() for tag in tags if isinstance(tag, enums) and tag.tier > 1)


def _to_write(tensor: hr.TensorDescriptor, operation: str) -> set[str]:
    is_head, is_packed = isinstance(tensor.layout, hr.CompositeHead), operation == "tensor.pack"
    layout = hr.LayoutTag(tensor.layout.layout_tag)
    needs = {
        f"writes_{layout.name.lower()}": layout is not hr.LayoutTag.ROW_MAJOR and not is_head,
        "writes_devices": any(handle.device or handle.memory_class or handle.sync_mode for handle in tensor.buffers),
        # In a container, the claim of composites takes in the shards of members.
        "writes_shards": tensor.shard and not tensor.composite_member and operation.startswith("tensor."),
        "writes_dynamic_axes": None in tensor.shape,
        "statistics": tensor.statistics,
        "composites": is_head or tensor.composite_member,
        "packs_quantized": is_packed and tensor.quantization,
        "packs_batches": is_packed and getattr(tensor.layout, "num_seqs", 1) != 1,
    }
    return _to_read(tensor, operation) | {name for name, is_needed in needs.items() if is_needed}


def _needs(request: Json, reply: Json) -> set[str]:
    operation = request["op"]
    if operation.startswith("quant.") and "ok" in reply:
        fields = request.get("descriptor") or reply["ok"]["descriptor"]
        return set(_optional([hr.SchemeTag(int(fields["scheme_tag"]))]))
    needs = _to_write if operation in WRITING else _to_read
    found = {name for tensor in descriptors_of(request, reply) for name in needs(tensor, operation)}
    return found | {"file_metadata"} if request.get("metadata") else found


def _narrow(
    name: str, freedom: str, source: str, profiles: list[str], features: Collection[str], *, at_size: bool = False
) -> LawfulPort:
    claimed = {*profiles, *features}
    skipped = [section for feature, section in _SKIPPABLE.items() if feature not in claimed]
    unread = skipped if "file_metadata" in claimed else [*skipped, "file_metadata", "metadata_entry", "_value"]
    read = waiving({rule for rule in hr.RULES if rule.partition(".")[0].endswith(tuple(unread))})

    def change(request: Json, reference: Answer) -> Json:
        is_writing = request["op"] in WRITING
        reply = reference(request)
        if lacking := _needs(request, reply) - claimed:
            return {"unsupported": min(lacking)} if is_writing else refusal(f"no {min(lacking)} in this port")
        if is_writing or not isinstance((reply := read(request, reference)).get("ok"), dict):
            return reply
        if request["op"] == "quant.decode":
            return reply
        answer = with_each_descriptor(reply["ok"], lambda fields: fields | dict.fromkeys(skipped))
        return {"ok": answer | {"metadata": []} if "metadata" in answer and "file_metadata" not in claimed else answer}

    claims = {"profiles": profiles, "features": list(features)}
    return LawfulPort(f"claims/{name}", freedom, source, READING + WRITING, change, claims, at_size)


def _without(name: str, freedom: str, source: str, *lacking: str) -> LawfulPort:
    profiles, features = ([n for n in manifest()[key] if n not in lacking] for key in ("profiles", "features"))
    return _narrow(name, freedom, source, profiles, features)


def ports() -> Iterator[LawfulPort]:
    yield _narrow(
        "smallest-reader",
        "The smallest Level 1 reader. It skips the sections that it can, and refuses all else that is optional.",
        _LEVEL_1,
        ["reader"],
        [],
        at_size=True,
    )
    yield _narrow(
        "smallest-writer",
        "The smallest Level 2 writer. It writes only whole, static, row-major tensors in host memory.",
        _LEVEL_2,
        ["reader", "writer"],
        [],
        at_size=True,
    )
    yield _narrow(
        "schemes-alone",
        "It knows the descriptors of the three affine schemes, and no tensors.",
        "quantization.md § Scheme Tag Space",
        ["quantization"],
        [],
    )
    yield _narrow(
        "smallest-dequantizer",
        "It reads and dequantizes Tier 1 types under the affine schemes, and writes no tensor.",
        _LEVEL_1,
        ["quantization", "reader", "numerics"],
        [],
    )
    yield _narrow(
        "smallest-stream-port",
        "It reads and writes streams of plain tensors, and knows no files.",
        "interchange.md § Scope",
        ["reader", "writer", "streams"],
        [],
    )
    yield _narrow(
        "smallest-file-reader",
        "It reads the plain tensors of a file, and never looks at the metadata.",
        "file-format.md § Random-Access (Seek-Capable) Reader",
        ["reader", "files", "disk"],
        [],
    )
    yield _narrow(
        "nf4-loader",
        "It loads NF4 models from files, and has no other Tier 2 type or scheme.",
        "element-types.md § Tier 2 -- Extended Types",
        ["quantization", "reader", "numerics", "files", "disk"],
        ["nf4", "uint4", "file_metadata"],
    )
    yield _without("no-writer", "It reads everything, and writes no tensor.", _LEVEL_1, "writer")
    yield _without("no-quantization", "It refuses every quantized tensor.", _LEVEL_1, "quantization", "numerics")
    yield _without("no-statistics", "It steps over statistics, and writes none.", _LEVEL_1, "statistics")
    yield _without("no-composites", "It steps over the member section, and binds no head.", _LEVEL_1, "composites")
    yield _without("no-private-types", "It refuses private element types.", _LEVEL_1, "extension_types")
    yield _without("no-hilbert", "It refuses the Hilbert layout.", _LEVEL_1, "hilbert", "writes_hilbert")
    yield _without(
        "no-tier-2-types",
        "It has every layout and scheme, but only the element types of Tier 1.",
        "element-types.md § Tier 2 -- Extended Types",
        *_optional(list(hr.ElementType)),
    )
    yield _without(
        "row-major-writer",
        "It reads every layout, and writes one.",
        _LEVEL_2,
        *(f"writes_{tag.name.lower()}" for tag in hr.LayoutTag),
    )
