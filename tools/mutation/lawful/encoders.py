"""Ports that pad descriptors, correct what the reference refuses to write, or decline what it would write."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import hurray_ref as hr
from conformance.runner.function_port import Answer
from conformance.suite import Json
from tools.mutation.lawful.lawful_port import LawfulPort, rewriting
from tools.mutation.lawful.subjects import descriptors_of
from tools.mutation.lawful.waiving import answer_without

_PADDING = bytes(8)
_STATISTIC_BITS = {
    "statistics.nnz_matches_layout": 0x01,
    "statistics.sparsity_is_fraction": 0x02,
    "statistics.stddev_not_negative": 0x08,
    "statistics.n_within_m": 0x10,
    "statistics.markers_boolean": 0x20,
}

# Gets the fields and the rule that they break.
Correction = Callable[[Json, str], Json]


def _padded(request: Json, reply: Json) -> str:
    if request["op"] == "quant.encode":
        return f"{reply['ok']}{_PADDING.hex()}"
    (descriptor,) = descriptors_of(request, reply)
    return (
        (replace(descriptor, quantization_padding=_PADDING) if descriptor.quantization else descriptor).encode().hex()
    )


def _each_handle(fields: Json, edit: Callable[[Json], Json]) -> Json:
    return fields | {"buffers": [handle | edit(handle) for handle in fields["buffers"]]}


def _aligned(fields: Json, rule: str) -> Json:
    return _each_handle(
        fields, lambda handle: {"alignment": str(1 << (max(int(handle["alignment"]), 64) - 1).bit_length())}
    )


def _sized(fields: Json, rule: str) -> Json:
    written = answer_without([rule], {"op": "tensor.encode", "descriptor": fields})
    if "ok" not in written:
        return fields
    size = answer_without([rule], {"op": "tensor.buffer_size", "hex": written["ok"]})["ok"]
    first, *others = fields["buffers"]
    return fields | {"buffers": [first | {"byte_size": size}, *others]} if int(size) < 1 << 64 else fields


def _without_combining(fields: Json, rule: str) -> Json:
    is_overlay = int(fields["layout"]["composition_rule"]) == hr.CompositionRule.OVERLAY
    return fields if is_overlay else fields | {"layout": fields["layout"] | {"combine_op": "0"}}


def _unmarked(fields: Json, rule: str) -> Json:
    mask = int(fields["statistics"]["computed_mask"]) & ~_STATISTIC_BITS[rule]
    return fields | {"statistics": fields["statistics"] | {"computed_mask": str(mask)}}


def _correcting(name: str, freedom: str, source: str, rules: list[str], correct: Correction) -> LawfulPort:
    def change(request: Json, reference: Answer) -> Json:
        reply = reference(request)
        if reply.get("rule") not in rules:
            return reply
        return reference(request | {"descriptor": correct(request["descriptor"], reply["rule"])})

    return LawfulPort(f"encode/{name}", freedom, source, ("tensor.encode",), change)


def _retyped(entry: Json) -> Json:
    is_empty_array = entry["value"].get("elements") == []
    return entry | {"value": entry["value"] | {"element_tag": "1"}} if is_empty_array else entry


def _untyped_empty_arrays(request: Json, reference: Answer) -> Json:
    if request["op"] == "file.write":
        metadata = list(map(_retyped, request["metadata"]))
        return reference(request if metadata == request["metadata"] else request | {"metadata": metadata})
    reply = reference(request)
    return {"ok": reply["ok"] | {"metadata": list(map(_retyped, reply["ok"]["metadata"]))}} if "ok" in reply else reply


def ports() -> Iterator[LawfulPort]:
    yield LawfulPort(
        "encode/padded-quantization",
        "Zeros follow the fields of each quantization descriptor.",
        "quantization.md § Descriptor Header",
        ("quant.encode", "tensor.encode"),
        rewriting(_padded),
    )
    yield LawfulPort(
        "encode/untyped-empty-arrays",
        "Its lists have no element type, so it reads and writes every empty array as one of strings.",
        "file-format.md § KV Value Types",
        ("file.read", "file.write"),
        _untyped_empty_arrays,
    )
    yield _correcting(
        "zeroes-the-offset",
        "It writes a byte offset of 0 wherever the layout has none, whatever it is given.",
        "compliance.md § Level 2 — Writer",
        ["tensor.indexed_has_no_offset", "tensor.head_has_no_offset"],
        lambda fields, rule: fields | {"byte_offset": "0"},
    )
    yield _correcting(
        "raises-the-alignment",
        "It rounds an alignment up to the next one that is allowed.",
        "buffer-protocol.md § Minimum Alignment",
        ["buffer_handle.alignment_minimum", "buffer_handle.alignment_power_of_two"],
        _aligned,
    )
    yield _correcting(
        "works-out-the-size",
        "It replaces a data buffer's size that is too small with the one that the layout needs.",
        "compliance.md § Level 2 — Writer",
        ["tensor.data_buffer_size"],
        _sized,
    )
    yield _correcting(
        "syncs-host-memory",
        "It marks host memory as synced by its producer, whatever it is given.",
        "buffer-protocol.md § Producer Requirement",
        ["buffer_handle.cpu_is_synced"],
        lambda fields, rule: _each_handle(fields, lambda handle: {"sync_mode": "0"}),
    )
    yield _correcting(
        "drops-the-combine-op",
        "It writes no combine operation for a partition or a group, whatever it is given.",
        "layouts/composite.md § Head Layout-Specific Fields",
        ["composite_head.combine_op_suits_rule"],
        _without_combining,
    )
    yield _correcting(
        "unmarks-statistics",
        "It marks an impossible statistic as not computed.",
        "metadata.md § Statistics Section",
        list(_STATISTIC_BITS),
        _unmarked,
    )
