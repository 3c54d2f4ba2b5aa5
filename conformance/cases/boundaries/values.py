"""Descriptors at `tensor.values`. A port that claims `numerics` without `reader` meets them nowhere else."""

from conformance._generated.enums import ElementType
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases, mark_at
from conformance.cases.kit.claims import needs_of
from conformance.cases.kit.example import Example, dense, quantized

E = ElementType
_Faults = dict[str, tuple[str, str, int | bytes]]
_FAMILY = "values/descriptor"
_PLAIN = dense(E.INT8, (2,))
_BLOCKS = quantized(_PLAIN, make.per_block(0, 2, 1, 2))


def _faults(tensor: Example, name: str, doc: str, faults: _Faults) -> Cases:
    """Each fault is a rule, a field and the value to put there."""
    twin, built = tensor.evaluated(_FAMILY, name, doc), tensor.sample(_FAMILY, name, doc).built
    for fault, (rule, path, new) in faults.items():
        request = {"hex": built.patched(path, new).data.hex()}
        shown = new.hex(" ") if isinstance(new, bytes) else new
        yield twin.refused(fault, f"{path} is {shown}.", rule, request, mark_at(path, built.spans[path]))


def fields() -> Cases:
    faults: _Faults = {
        "magic-lower": ("tensor_descriptor.magic", "magic", b"HRRX"),
        "magic-higher": ("tensor_descriptor.magic", "magic", b"HRRZ"),
        "major-2": ("tensor_descriptor.major_not_newer", "version_major", 2),
        "flag-bit-5": ("tensor.known_flags", "flags", 1 << 5),
        "type-0": ("tensor.element_type_known", "element_type", 0),
        "layout-0": ("tensor.layout_known", "layout_tag", 0),
        "alignment-32": ("buffer_handle.alignment_minimum", "buffers[0].alignment", 32),
        "alignment-96": ("buffer_handle.alignment_power_of_two", "buffers[0].alignment", 96),
        "device-9": ("buffer_handle.device_known", "buffers[0].device", 9),
        "event-on-cpu": ("buffer_handle.cpu_is_synced", "buffers[0].sync_mode", 1),
        "peer-on-cpu": ("buffer_handle.memory_class_suits_device", "buffers[0].memory_class", 3),
        "reserved": ("buffer_handle.reserved_zero", "buffers[0].reserved", 1),
    }
    yield from _faults(_PLAIN, "plain", "Two elements.", faults)
    faults = {
        "other-device": ("tensor.buffers_colocated", "buffers[2].device", 1),
        "other-memory-class": ("tensor.buffers_colocated", "buffers[1].memory_class", 1),
        "axis-1": ("tensor.axis_exists", "quantization.axis", 1),
        "zero-points-in-buffer-3": ("tensor.parameter_buffer_exists", "quantization.zero_point_buffer_index", 3),
    }
    yield from _faults(_BLOCKS, "blocks", "One block, with a zero point.", faults)
    faults = {"shard-beyond": ("shard.inside_parent", "shard.shard_offset[1]", 2)}
    yield from _faults(
        dense(E.INT8, (1, 2)).with_(shard=make.shard([1, 3], [0, 1])),
        "shard",
        "A shard that ends with its parent.",
        faults,
    )


def sizes() -> Cases:
    roomy = _PLAIN.with_buffers([_PLAIN.buffers[0] + b"\7"])
    yield roomy.evaluated(_FAMILY, "spare-byte", "The buffer is longer than its elements.")
    twin = _BLOCKS.evaluated(_FAMILY, "blocks", "One block, with a zero point.")
    longer = quantized(_PLAIN, make.per_block(0, 4, 1, 2))
    longer = longer.with_buffers([_PLAIN.buffers[0] + bytes(2), *longer.buffers[1:]])
    doc = "A block of 4 along an axis of 2, in a buffer with room for it."
    yield twin.refused("block-longer-than-axis", doc, "tensor.block_fits_axis", longer.request)
    odd = dense(E.INT4, (1,), elements=[1])
    twin = odd.evaluated(_FAMILY, "half-a-byte", "One element of four bits.")
    yield twin.refused(
        "unused-bits", "The other four bits are not zero.", "tensor.unused_bits_zero", {"buffers": ["11"]}
    )


def storage_types() -> Cases:
    """The sizes fit the wrong type too."""
    for name, sound, wrong in (
        ("per-tensor", quantized(dense(E.INT8, (1,), elements=[1]), make.per_tensor()), E.FLOAT8_E4M3),
        ("mxfp", quantized(dense(E.INT4, (16,)), make.mxfp(0, 16)), E.UINT4),
    ):
        twin, other = sound.evaluated(_FAMILY, name, "A storage type that suits."), sound.with_(element_type=wrong)
        doc, rule = f"The codes are {make.name_of(wrong)}.", "tensor.storage_type_suits_scheme"
        case = twin.refused(f"{name}-of-{make.name_of(wrong)}", doc, rule, other.request)
        yield case.needing(*needs_of(other.fields))
    twin = quantized(dense(E.INT4, (16,)), make.mxfp(0, 16)).evaluated(_FAMILY, "mxfp", "A storage type that suits.")
    wide, empty = (quantized(codes, make.mxfp(0, 16)) for codes in (dense(E.INT16, (16,)), dense(E.INT4, (0,))))
    yield twin.refused("mxfp-of-int16", "The codes are int16.", "tensor.storage_type_suits_scheme", wide.request)
    yield twin.refused("mxfp-of-nothing", "The axis is empty.", "mxfp.whole_blocks", empty.request)


def alignments() -> Cases:
    doc = "The alignment is above the least."
    yield _PLAIN.with_(buffers=[make.handle(2, 128)]).evaluated(_FAMILY, "alignment-128", doc)


def lone_faults() -> Cases:
    """On tensors where no second rule objects."""
    length: _Faults = {"length-beyond-input": ("tensor_descriptor.complete", "descriptor_length", 54)}
    yield from _faults(_PLAIN.with_(version_minor=1), "later-minor", "A later minor version.", length)
    alignment: _Faults = {"alignment-0": ("buffer_handle.alignment_power_of_two", "buffers[0].alignment", 0)}
    yield from _faults(dense(E.INT8, (0,)), "empty", "No elements.", alignment)
    channels, doc = quantized(_PLAIN, make.per_channel()), "Two channels."
    place: _Faults = {"scales-elsewhere": ("tensor.buffers_colocated", "buffers[1].memory_class", 1)}
    yield from _faults(channels, "channels", doc, place)
    twin, bare = channels.evaluated(_FAMILY, "channels", doc), channels.with_buffers([_PLAIN.buffers[0], b""])
    other = bare.with_(quantization=make.per_channel(1))
    yield twin.refused("axis-1-without-scales", "The axis is the rank.", "tensor.axis_exists", other.request)
    other = channels.with_(quantization=make.per_channel(0, 1, 2))
    doc = "The zero points' index is the number of buffers."
    yield twin.refused("zero-points-in-buffer-2", doc, "tensor.parameter_buffer_exists", other.request)


CASES = (fields, lone_faults, sizes, storage_types, alignments)
