"""Fields that a writer has to refuse, for the rules whose reading side is tested by patching bytes."""

from conformance._generated.enums import CombineOp, CompositionRule, Device, ElementType, LayoutTag
from conformance.cases.kit import example
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases
from conformance.cases.kit.fields import Fields, extension_type, handle, statistics, tensor
from conformance.cases.kit.sample import Sample
from conformance.cases.kit.specimens import specimen

# For each name, the rule that is broken and the fields that differ from the twin.
_Faults = dict[str, tuple[str, Fields]]


def _refusals(name: str, fields: Fields, faults: _Faults) -> Cases:
    twin = Sample("tensor/writer", name, "A valid descriptor, which other vectors spoil.", fields)
    for fault, (rule, changes) in faults.items():
        yield twin.refusal(f"{name}-{fault}", f"The {', '.join(changes)} would break a rule.", rule, **changes)


def tags_and_buffers() -> Cases:
    plain = tensor(ElementType.UINT8, (2, 3), [6])
    types: _Faults = {
        f"type-{tag:02x}": ("tensor.element_type_known", {"element_type": tag}) for tag in (0, 0x47, 0xFF)
    }
    yield from _refusals(
        "plain",
        plain,
        types
        | {
            "device-09": ("buffer_handle.device_known", {"buffers": [handle(6, 4096, 0x09)]}),
            "sync-mode-03": ("buffer_handle.sync_mode_known", {"buffers": [handle(6, 4096, Device.CUDA, 3)]}),
            "one-byte-short": ("tensor.data_buffer_size", {"buffers": [handle(5)]}),
        },
    )
    scaled = example.quantized(example.dense(ElementType.INT8, (2, 3)), make.per_channel(0)).fields
    yield from _refusals(
        "per-channel",
        scaled,
        {
            "scales-short": ("tensor.parameter_buffer_size", {"buffers": [handle(6), handle(4)]}),
            "two-devices": ("tensor.buffers_colocated", {"buffers": [handle(6), handle(8, 4096, Device.CUDA)]}),
        },
    )


def layouts() -> Cases:
    sparse = specimen(LayoutTag.COO).fields
    values, indices = sparse["buffers"]
    short = {"buffers": [values, handle(indices["byte_size"] - 8)]}
    yield from _refusals("coo", sparse, {"indices-short": ("tensor.index_buffer_size", short)})
    tiled = specimen(LayoutTag.TILED).fields
    sides: _Faults = {
        f"{side}-morton": (f"tiled.{side}_layout_allowed", {"layout": tiled["layout"] | {f"{side}_layout": 0x05}})
        for side in ("outer", "inner")
    }
    yield from _refusals("tiled", tiled, sides)
    partition = make.head(CompositionRule.PARTITION, 2)
    yield from _refusals(
        "head",
        tensor(ElementType.FLOAT32, (8, 8), [], partition),
        {
            "rule-04": ("composite_head.rule_known", {"layout": partition | {"composition_rule": 4}}),
            "adding": ("composite_head.combine_op_suits_rule", {"layout": partition | {"combine_op": CombineOp.ADD}}),
            "offset": ("tensor.head_has_no_offset", {"byte_offset": 4}),
        },
    )


def sections() -> Cases:
    yield from _refusals(
        "statistics",
        tensor(ElementType.UINT8, (2, 3), [6], statistics=statistics(0x02, sparsity_ratio=0.5)),
        {
            "mask-bit-6": ("statistics.known_mask_bits", {"statistics": statistics(0x42, sparsity_ratio=0.5)}),
            "sparsity-2": ("statistics.sparsity_is_fraction", {"statistics": statistics(0x02, sparsity_ratio=2.0)}),
            "n-above-m": ("statistics.n_within_m", {"statistics": statistics(0x10, nm_n=5, nm_m=4)}),
        },
    )
    yield from _refusals(
        "extension",
        tensor(0xF0, (4,), [4], extension_type=extension_type(8)),
        {
            "named-type": ("tensor.named_type_not_described", {"element_type": ElementType.UINT8}),
            "factor-2": ("extension_type.width_packs", {"extension_type": extension_type(8, 2)}),
        },
    )
    member = tensor(ElementType.UINT8, (2,), [2], shard=make.shard((2,), (0,)), composite_member={"member_role": 1})
    role: _Faults = {"role-02": ("composite_member.role_known", {"composite_member": {"member_role": 2}})}
    yield from _refusals("member", member, role)


CASES = (tags_and_buffers, layouts, sections)
