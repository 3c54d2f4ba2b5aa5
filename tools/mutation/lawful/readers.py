"""Ports that check less than the reference, check later, or keep less of what they read."""

from collections.abc import Iterator

from conformance.suite import Json, manifest
from hurray_ref import RULES
from tools.mutation.lawful.lawful_port import READING, WRITING, LawfulPort, rewriting
from tools.mutation.lawful.stricter import tile_depth
from tools.mutation.lawful.subjects import refusing, with_each_descriptor
from tools.mutation.lawful.waiving import waiving

# For each family of `strict` rules: what it is about, a place that states some of them, and parts of their ids.
_UNCHECKED = {
    "reserved-bytes": ("reserved bytes", "metadata.md § Layout-Specific Fields", ("reserved",)),
    "schemes": (
        "block sizes, scales and buffer indices",
        "quantization/per-block-affine.md § Validity Constraints",
        ("_affine.", "nf4.", "mxfp.", "quantization_descriptor."),
    ),
    "layouts": (
        "the fields of layouts",
        "metadata.md § Layout-Specific Fields",
        ("tiled.", "morton.", "coo.", "block_paged.", "composite_head."),
    ),
    "statistics": ("statistics", "metadata.md § Statistics Section", ("statistics.",)),
    "private-types": ("private types", "metadata.md § Extension Type Section", ("extension_type.",)),
    "padding": ("padding and unused bits", "element-types.md § Buffer Size Calculation", ("padding", "unused_bits")),
    "spare-room": ("buffers that are larger than needed", "layouts/csr.md § Buffer Size", ("exact_buffer_size",)),
    "files": (
        "the header, index and trailer of a file",
        "file-format.md § Random-Access (Seek-Capable) Reader",
        ("file_", "tensor_location.", "index_entry.", "metadata_entry."),
    ),
    "anything": ("anything", "compliance.md § Level 1 — Reader", ("",)),
}
# No reader can find the elements of a tensor that breaks these.
_NEEDED_FOR_ADDRESSES = ("tiled.outer_layout_allowed", "tiled.inner_layout_allowed", "morton.bits_cover_shape")
_FIELDS_OF_BIT = {
    0x01: ("nnz",),
    0x02: ("sparsity_ratio",),
    0x04: ("value_min", "value_max", "value_abs_max"),
    0x08: ("value_mean", "value_stddev"),
    0x10: ("nm_n", "nm_m"),
    0x20: ("has_nan", "has_inf"),
}


def _blank(spelled: str | bool) -> str | bool:
    return False if isinstance(spelled, bool) else "0"


def _known_statistics(fields: Json) -> Json:
    if not (section := fields["statistics"]):
        return fields
    unknown = (
        name for bit, names in _FIELDS_OF_BIT.items() if not int(section["computed_mask"]) & bit for name in names
    )
    zeros = {
        name: "0" * len(section[name]) if name.startswith(("value", "sparsity")) else _blank(section[name])
        for name in unknown
    }
    return fields | {"statistics": section | zeros}


def ports() -> Iterator[LawfulPort]:
    strict = [rule.id for rule in RULES.values() if rule.level == "strict" and rule.id not in _NEEDED_FOR_ADDRESSES]
    for name, (subject, source, parts) in _UNCHECKED.items():
        rules = {rule for rule in strict if any(part in rule for part in parts)}
        freedom = f"Of the rules on {subject}, it checks only those that readers are told to."
        yield LawfulPort(f"read/trusts-{name}", freedom, source, READING, waiving(rules))
    yield LawfulPort(
        "read/defers-scales",
        "It hands out codes and never dequantizes, so it never looks at per-channel scales and zero points.",
        "quantization/per-channel-affine.md § Validity Constraints",
        ("tensor.elements", "stream.read", "file.read"),
        waiving({"per_channel_affine.scales_usable", "per_channel_affine.zero_points_in_range"}),
        {"profiles": [name for name in manifest()["profiles"] if name != "numerics"]},
    )
    yield LawfulPort(
        "read/forgets-unknown-statistics",
        "It keeps nothing of a statistic that is not marked as computed, and reports zero.",
        "metadata.md § computed_mask",
        ("tensor.decode",),
        rewriting(lambda request, reply: with_each_descriptor(reply["ok"], _known_statistics)),
    )
    yield LawfulPort(
        "read/three-tile-levels",
        "Its limit on nested tiles is three levels.",
        "layouts/tiled.md § Additional Descriptor Fields",
        READING + WRITING,
        refusing(lambda tensor: tile_depth(tensor.layout) > 3),
    )
