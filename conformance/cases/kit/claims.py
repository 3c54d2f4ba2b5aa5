"""What a port can claim in `hello`, and which claims a descriptor calls for."""

from collections.abc import Sequence

from conformance._generated.enums import Device, ElementType, LayoutTag, SchemeTag
from conformance.cases.kit.fields import DYNAMIC, Fields

PROFILES = {
    "quantization": "Quantization descriptors on their own. The other profiles then include quantized tensors.",
    "reader": "Level 1: tensor descriptors, buffer sizes, and the elements of every Tier 1 type and layout.",
    "writer": "With reader, Level 2: encoding tensor descriptors, and packing elements into buffers.",
    "numerics": "The float32 values of narrow and quantized elements. Row-major only, unless reader is claimed too.",
    "streams": "Bare streams. Writing them is judged if writer is claimed too.",
    "files": "`.hrry` files, read by their index. Writing them is judged if writer is claimed too.",
    "disk": "Files by path and streams through a named pipe, for a port that also claims files or streams.",
}

# Without these claims, too few of a profile's vectors are left to earn it.
PREREQUISITES = {"numerics": "quantization", "disk": "files"}

SECTION_FEATURES = {"statistics": "statistics", "extension_type": "extension_types", "composite_member": "composites"}
_WRITING_FEATURES = {
    tag: f"writes_{tag.name.lower()}" for tag in LayoutTag if tag is not LayoutTag.ROW_MAJOR and tag.kind != "virtual"
}

FEATURES = {
    **{tag.name.lower(): "A Tier 2 element type." for tag in ElementType if tag.tier > 1},
    **{tag.name.lower(): "A Tier 2 layout." for tag in LayoutTag if tag.tier > 1},
    **{tag.name.lower(): "A Tier 2 quantization scheme." for tag in SchemeTag if tag.tier > 1},
    **dict.fromkeys(
        _WRITING_FEATURES.values(), "A layout that the port can write. Writers choose theirs, beyond row-major."
    ),
    "writes_devices": "The port writes handles for other devices, memory classes and sync modes than plain CPU memory.",
    "writes_shards": "The port writes the shard section of a tensor that is no member of a composite.",
    "writes_dynamic_axes": "The port writes shapes with a dynamic axis.",
    "statistics": "The statistics section.",
    "extension_types": "Private element types, sized and carried but not interpreted. The claim is the agreement.",
    "composites": "The composite member section, and heads with their members in streams and files.",
    "file_metadata": "The metadata section of a file.",
    "packs_batches": "`tensor.pack` takes a paged tensor with any number of sequences. Otherwise it gets just one.",
    "packs_quantized": "`tensor.pack` takes a quantized tensor's codes, with its `scales` and `zero_points`.",
    "checks_packing": "`tensor.pack` refuses a descriptor that breaks a rule, and contents that do not suit it.",
    "large_files": "Files whose offsets and buffers pass 2^31 and 2^32. They are mostly holes, so map them or seek.",
}

OPERATIONS = {
    "quant.decode": "Decodes a quantization descriptor, and ignores the bytes after it.",
    "quant.encode": "Encodes a quantization descriptor, or refuses its fields.",
    "tensor.decode": "Decodes a tensor descriptor, with every check that needs no buffer.",
    "tensor.buffer_size": "The fewest bytes that buffer 0 could have, `byte_offset` included.",
    "tensor.elements": "Checks the buffers, and lists each element's stored bits in logical row-major order.",
    "tensor.values": "Checks the buffers, and lists each element as a float32, dequantized or widened.",
    "tensor.encode": "Encodes a tensor descriptor, or refuses its fields.",
    "tensor.pack": "The buffers that hold the given elements. A sparse layout stores those with any bit set.",
    "tensor.quantize": "Chooses parameters and codes for float32 values, by our conventions. Advisory.",
    "stream.read": "Lists the tensors of a stream, heads before their members, after checking all of it.",
    "stream.write": "Writes tensors as a stream.",
    "composite.elements": "Merges the one composite in a stream, and lists its elements in the head's type.",
    "file.read": "Lists the tensors and the metadata of a file, in any order, after checking all of it.",
    "file.write": "Writes tensors and metadata as a file.",
    "file.fetch": "Finds one tensor of the file at `path` by `name`, and writes its elements or values to `out`.",
    "file.copy": "Reads all tensors and metadata of the file at `path`, and writes them as a new file at `out`.",
    "stream.pipe": "Like `stream.read`, from the named pipe at `path`, which delivers uneven pieces.",
}


def needs_of(fields: Fields, *, to_write: bool = False) -> set[str]:
    """For a quantization descriptor or a tensor descriptor."""
    if "scheme_tag" in fields:
        return {"quantization", *tier_features(SchemeTag, fields["scheme_tag"])}
    layout = fields["layout"]["layout_tag"]
    needs = tier_features(ElementType, fields["element_type"]) | tier_features(LayoutTag, layout)
    needs |= _writing_needs(fields) if to_write else set()
    needs |= {feature for section, feature in SECTION_FEATURES.items() if fields[section]}
    return needs | needs_of(fields["quantization"]) if fields["quantization"] else needs


def _writing_needs(fields: Fields) -> set[str]:
    layout, handles = fields["layout"]["layout_tag"], fields["buffers"]
    called_for = {
        "composites": layout == LayoutTag.COMPOSITE_HEAD,
        "writes_devices": any(
            own["device"] != Device.CPU or own["memory_class"] or own["sync_mode"] for own in handles
        ),
        "writes_shards": fields["shard"] and not fields["composite_member"],
        "writes_dynamic_axes": DYNAMIC in [*fields["shape"], *(fields["shard"] or {}).get("parent_shape", ())],
    }
    needs = {feature for feature, is_called_for in called_for.items() if is_called_for}
    return needs | {_WRITING_FEATURES[layout]} if layout in _WRITING_FEATURES else needs


def container_needs(tensors: Sequence[Fields], *, to_write: bool = False) -> set[str]:
    needs = {need for fields in tensors for need in needs_of(fields, to_write=to_write)}
    if any(fields["layout"]["layout_tag"] == LayoutTag.COMPOSITE_HEAD for fields in tensors):
        needs = (needs | {"composites"}) - {"writes_shards"}
    return needs | {"writer"} if to_write else needs


def packing_needs(fields: Fields) -> set[str]:
    needs = needs_of(fields, to_write=True) | ({"packs_quantized"} if fields["quantization"] else set())
    return needs | ({"packs_batches"} if fields["layout"].get("num_seqs", 1) != 1 else set())


def tier_features(enum: type[ElementType | LayoutTag | SchemeTag], value: int | None) -> set[str]:
    return {tag.name.lower() for tag in enum if tag == value and tag.tier > 1}
