"""What a writer may emit in place of a refusal: fields that follow from the others, or that are only advice."""

from conformance._generated.enums import CombineOp, SyncMode
from conformance.arrays.addressing import address_range
from conformance.arrays.reading import width_of
from conformance.cases.kit.fields import Fields
from conformance.cases.oracle.packing import byte_count
from conformance.suite import Json
from conformance.wire.spelling import spell


def corrected(rule: str, broken: Fields, twin: Fields) -> Json | None:
    """The descriptor that mends `broken`, without the fields in which any valid value will do."""
    if rule.startswith("statistics."):
        return _without(spell("tensor_descriptor", broken), "statistics")
    if rule.startswith("buffer_handle.alignment_"):
        spelled = spell("tensor_descriptor", broken)
        return {**spelled, "buffers": [_without(handle, "alignment") for handle in spelled["buffers"]]}
    changes = _changes(rule, broken, twin)
    return dict(spell("tensor_descriptor", broken | changes)) if changes else None


def _without(fields: Json, name: str) -> Json:
    return {key: value for key, value in fields.items() if key != name}


def _changes(rule: str, broken: Fields, twin: Fields) -> Fields | None:
    match rule:
        case "tensor.indexed_has_no_offset" | "tensor.head_has_no_offset":
            return {"byte_offset": 0}
        case "composite_head.combine_op_suits_rule":
            return {"layout": broken["layout"] | {"combine_op": CombineOp.NONE}}
        case "hilbert.rank_matches":
            return {"layout": broken["layout"] | {"hilbert_rank": len(broken["shape"])}}
        case "buffer_handle.cpu_is_synced":
            return {"buffers": [handle | {"sync_mode": SyncMode.PRODUCER_SYNCED} for handle in broken["buffers"]]}
        case "tensor.named_type_not_described":
            return {"extension_type": None}
        case "extension_type.width_packs":
            return {"extension_type": twin["extension_type"]}
        case "tensor.index_buffer_size" | "tensor.parameter_buffer_size":
            return {"buffers": twin["buffers"]}
        case "tensor.data_buffer_size" | "tensor.offset_inside_buffer":
            size = broken["byte_offset"] + byte_count(address_range(broken).stop, width_of(broken))
            first, *others = broken["buffers"]
            return {"buffers": [first | {"byte_size": size}, *others]} if size < 2**64 else None
    return None
