"""Tells the inputs on which the spec allows several answers, and those that need a feature."""

import re
from collections import defaultdict
from typing import Any

from conformance._generated.construct_grammar import CONSTANTS
from conformance._generated.enums import Device, ElementType, LayoutTag, SchemeTag
from conformance.cases.kit.claims import SECTION_FEATURES, tier_features
from conformance.cases.kit.fields import DYNAMIC, NO_BUFFER, PRIVATE_TAGS
from conformance.cases.late_checks import BINDING_RULES
from conformance.suite import Vector
from conformance.wire.annotating import annotate

Values = dict[str, Any]

_TYPES: dict[Any, ElementType] = {tag.value: tag for tag in ElementType}
_LAYOUTS: dict[Any, LayoutTag] = {tag.value: tag for tag in LayoutTag}
_SIZE_RULES = ("tensor.data_buffer_size", "tensor.unused_bits_zero")


def structures(vector: Vector) -> list[Values]:
    """The fields of each descriptor in a vector's bytes, and those of its file, by path."""
    found: dict[str, Values] = defaultdict(dict)
    for note in annotate(vector.operation, vector.data or b""):
        owner, _, path = note.path.rpartition(" ")
        found[owner][path] = note.value
    return list(found.values())


def needs(fields: Values) -> set[str]:
    scheme = fields.get("scheme_tag", fields.get("quantization.scheme_tag"))
    found = tier_features(ElementType, fields.get("element_type")) | tier_features(LayoutTag, fields.get("layout_tag"))
    found |= {"quantization", *tier_features(SchemeTag, scheme)} if scheme else set()
    return found | {SECTION_FEATURES[name] for path in fields if (name := path.partition(".")[0]) in SECTION_FEATURES}


def _all(fields: Values, pattern: str) -> list[Any]:
    return [value for path, value in fields.items() if re.fullmatch(pattern, path)]


def doubts(vector: Vector, fields: Values) -> list[str]:
    """The contested points that the fields may touch. When in doubt it names one, as that only costs a finding."""
    rule, changed_buffer = vector.rule, (vector.mark or {}).get("buffer")
    get, shape = fields.get, _all(fields, r"shape\[\d+]")
    element_type, layout = _TYPES.get(get("element_type", 0)), _LAYOUTS.get(get("layout_tag", 0))
    bits, kind = element_type.bits if element_type else 8, layout.kind if layout else ""
    axis, block = get("quantization.axis", 0), get("quantization.block_size")
    is_quantized, scales = "quantization.scheme_tag" in fields, get("quantization.scale_buffer_index")
    handles = list(
        zip(*(_all(fields, rf"buffers\[\d+]\.{name}") for name in ("byte_size", "alignment", "device")), strict=False)
    )
    is_changed_but_valid = vector.mark is not None and changed_buffer is None and rule is None
    limits = CONSTANTS["buffer_handle"]
    touched = {
        "lone-axis": get("axis", 0) >= CONSTANTS["tensor"]["max_rank"],
        "lone-index": any(0x80 < index < NO_BUFFER for index in _all(fields, r"\w+_buffer_index")),
        "later-flags": get("version_minor") and rule == "tensor.known_flags",
        "unbound-sizes": rule in BINDING_RULES and vector.operation in ("tensor.decode", "tensor.buffer_size"),
        "later-header-bytes": get("header.version_minor"),
        "empty-buffer-alignment": any(not size and step < limits["min_alignment"] for size, step, _ in handles),
        "device-alignment": any(
            device != Device.CPU and step < limits["page_alignment"] for _, step, device in handles
        ),
        "private-device": any(device in PRIVATE_TAGS for _, _, device in handles),
        "six-bit-size": bits == 6 and (rule in _SIZE_RULES or vector.operation == "tensor.buffer_size"),
        "morton-holes": len(set(_all(fields, r"layout\.morton_bits.*"))) > 1,
        "hilbert-offset": layout is LayoutTag.HILBERT and get("byte_offset"),
        "unaligned-offset": get("byte_offset", 0) % max(bits // 8, 1),
        "partial-block-lines": block and len(shape) > max(axis, 1) and shape[axis] % block,
        "affine-overflow": vector.operation == "tensor.values" and (bits == 32 or (block and changed_buffer == 2)),
        "shared-parameter-buffer": scales is not None and scales == get("quantization.zero_point_buffer_index"),
        "sparse-parameter-buffers": is_quantized and kind in ("sparse", "indirect"),
        "scalar-group": kind == "virtual",
        "zero-checksum": rule == "file_trailer.checksum_matches" and get("trailer.index_crc32c") == 0,
        "unflagged-metadata": get("trailer.metadata_length")
        and not get("header.flags", 0) & CONSTANTS["file_header"]["has_metadata"],
        "empty-buffer-place": 0 in _all(fields, r"index.*\.data_length"),
        "empty-file": get("index.num_entries") == 0,
        "negative-zero-scale": get("quantization.scheme_tag") == SchemeTag.NF4
        and "00000080" in "".join(vector.request.get("buffers", ())),
        "uncounted-entries": kind == "sparse"
        and not get("statistics.computed_mask", -1) & CONSTANTS["statistics"]["nnz_valid"],
        # No points of the suite. The spec does not say what can be checked before a length is known, nor whether
        # the data buffer of an empty, sparse or paged tensor may have spare bytes.
        "dynamic-axis": DYNAMIC in shape and rule is None,
        "spare-data": (0 in shape or kind in ("sparse", "indirect")) and is_changed_but_valid,
        # A port need not keep a statistic that is not marked as computed.
        "unknown-statistic": is_changed_but_valid and "statistics." in (vector.mark or {})["field"],
    }
    return [point for point, is_touched in touched.items() if is_touched]
