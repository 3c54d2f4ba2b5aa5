"""Which fields each rule is about."""

from collections import defaultdict
from functools import cache

from conformance.suite import Vector, load_suite
from tools.pages.places import Part, Place, grammar, parts, read_by, structures

# A rule that is coded by hand has no expression. These are the fields that it reads and none of its vectors marks.
_ALSO_READ = {
    "coo.coordinates_in_bounds": ["tensor_descriptor.shape"],
    "coo.sorted_as_marked": ["coo.is_sorted"],
    "csr.coordinates_in_bounds": ["tensor_descriptor.shape"],
    "csr.pointers_ordered": ["csr.nnz"],
    "csc.coordinates_in_bounds": ["tensor_descriptor.shape"],
    "csc.pointers_ordered": ["csc.nnz"],
    "csf.coordinates_in_bounds": ["tensor_descriptor.shape", "csf.mode_order"],
    "block_paged.pages_in_pool": ["block_paged.num_pages"],
    "per_channel_affine.zero_points_in_range": ["tensor_descriptor.element_type"],
    "tensor.data_buffer_size": [
        "tensor_descriptor.element_type",
        "extension_type.bit_width",
        "block_paged.num_pages",
        "block_paged.page_size",
    ],
    "tensor.index_buffer_size": ["tensor_descriptor.shape", "block_paged.num_seqs", "block_paged.index_type"],
    "tensor.parameter_buffer_size": [
        "tensor_descriptor.shape",
        "per_block_affine.scale_type",
        *(f"{scheme}.block_size" for scheme in ("per_block_affine", "nf4", "mxfp")),
        *(f"{scheme}.axis" for scheme in ("per_channel_affine", "per_block_affine", "nf4", "mxfp")),
    ],
    "tensor.buffers_present": ["buffer_handle.byte_size"],
    "composite_head.all_members_present": ["composite_head.member_count"],
    "composite_head.depth_limit": ["composite_head.member_count"],
    "composite_head.members_are_shards": ["tensor_descriptor.flags", "shard.parent_shape"],
    "composite_head.members_have_head_type": ["tensor_descriptor.element_type"],
    "composite_head.member_roles": ["composite_head.composition_rule", "composite_member.member_role"],
    "composite_head.base_spans_head": ["tensor_descriptor.shape"],
    "composite_head.parts_disjoint": ["tensor_descriptor.shape", "shard.shard_offset"],
    "composite_head.parts_cover_head": ["tensor_descriptor.shape", "composite_head.member_count"],
    "buffer_handle.device_page_aligned": ["buffer_handle.alignment", "buffer_handle.device"],
    "file_header.metadata_has_flag": ["file_header.flags", "file_trailer.metadata_length"],
    "file_trailer.sections_in_order": ["file_trailer.metadata_offset", "tensor_location.descriptor_offset"],
    "file_trailer.no_spare_bytes": [
        "file_header.version_minor",
        "file_trailer.index_length",
        "file_trailer.metadata_length",
    ],
    "file_trailer.checksum_matches": ["file_header.flags"],
    "tensor_location.descriptor_length_matches": ["tensor_descriptor.descriptor_length"],
    "tensor_location.data_length_matches": ["buffer_handle.byte_size"],
    "tensor_location.aligned": [
        "file_header.data_buffer_alignment",
        "tensor_location.descriptor_offset",
        "tensor_location.data_offset",
    ],
    "file_index.sorted_as_marked": ["index_entry.name"],
    "tensor_location.head_not_padded": ["tensor_location.descriptor_offset"],
    "file_index.names_are_text": ["index_entry.name"],
    "file_index.names_unique": ["index_entry.name"],
    "file_metadata.text_is_utf8": ["metadata_entry.key", "text_value.value"],
    "file_metadata.keys_unique": ["metadata_entry.key"],
}


def marked_parts(vector: Vector) -> list[Part]:
    mark = vector.mark
    if not mark or "buffer" in mark:
        return []
    found = [part for part in parts(vector) if part.start - mark["length"] < mark["offset"] < part.stop]
    # Where the sections of a file overlap, two fields share the marked bytes.
    return [part for part in found if part.path.startswith(mark["field"])] or found


def _marked_places(vector: Vector) -> set[Place]:
    assert vector.mark
    sections = {field.name for field in structures()["tensor_descriptor"].wire_fields if field.calls}
    if vector.mark["field"] in sections:
        return {Place("tensor_descriptor", vector.mark["field"])}
    return {part.place for part in marked_parts(vector) if part.place}


@cache
def places_of_rules() -> dict[str, set[Place]]:
    """What a rule's expression reads, and what its vectors mark as the fault."""
    found = {rule.id: {Place(*name.split(".")) for name in _ALSO_READ.get(rule.id, ())} for rule in grammar().rules}
    for type_ in grammar().types.values():
        for check in type_.checks:
            found[check.rule.id] |= read_by(type_, check)
    for vector in load_suite():
        if vector.rule and vector.mark:
            found[vector.rule] |= _marked_places(vector)
    return found


def _rows_showing(place: Place) -> list[Place]:
    """The header of a quantization descriptor has a table of its own, and is also part of each scheme's."""
    record = place.record
    if record.is_base:
        variants = (other for other in structures().values() if other.header is record.type)
        return [place, *(Place(variant.name, place.name) for variant in variants)]
    if record.is_variant and any(field.name == place.name for field in record.outer.fields):
        return [place, Place(record.outer.name, place.name)]
    return [place]


@cache
def rules_on_fields() -> dict[Place, list[str]]:
    found = defaultdict[Place, list[str]](list)
    for rule_id, places in places_of_rules().items():
        for row in {row for place in places for row in _rows_showing(place)}:
            found[row].append(rule_id)
    return dict(found)
