"""The readings under which a port accepts what the reference refuses."""

from typing import Any
from unittest.mock import patch

import numpy as np

import hurray_ref as hr
from conformance.runner.function_port import Answer
from conformance.suite import Json
from hurray_ref._generated import FileTrailer
from hurray_ref.descriptor.geometry import byte_range
from hurray_ref.kernels.dtypes import as_bits, dtype_of
from hurray_ref.layouts import storage, strided
from tools.mutation.lawful.lawful_port import READING, Readings
from tools.mutation.lawful.subjects import with_each_descriptor
from tools.mutation.lawful.waiving import answer_without, waiving

_DESCRIPTOR_MINOR_AT = 5
_TILE_LEVELS = 16
_BINDING_RULES = {
    "tensor.buffer_count",
    "tensor.data_buffer_size",
    "tensor.index_buffer_size",
    "tensor.parameter_buffer_size",
    "tensor.exact_buffer_size",
}
_LISTING = ("stream.read", "file.read")


def _is_later_minor(request: Json, reply: Json) -> bool:
    return bytes.fromhex(request["hex"])[_DESCRIPTOR_MINOR_AT] > 0


def _has_few_tile_levels(request: Json, reply: Json) -> bool:
    layout, levels = reply["ok"]["descriptor"]["layout"], 0
    while layout:
        layout, levels = layout["inner_tiles"], levels + 1
    return levels <= _TILE_LEVELS


def _descriptors(reply: Json) -> list[Json]:
    return [tensor["descriptor"] for tensor in reply["ok"]["tensors"]]


def _has_no_members(request: Json, reply: Json) -> bool:
    return all(fields["layout"].get("member_count") == "0" for fields in _descriptors(reply))


def _has_empty_member(request: Json, reply: Json) -> bool:
    return any(fields["shard"] and "0" in fields["shape"] for fields in _descriptors(reply))


def _has_zero_checksum(request: Json, reply: Json) -> bool:
    return FileTrailer.decode(bytes.fromhex(request["hex"])[-FileTrailer.encoded_len :])[0].index_crc32c == 0


def _ignoring_the_index(request: Json, reference: Answer) -> Json:
    rule, reply = "per_block_affine.symmetric_has_no_zero_points", reference(request)
    if reply.get("rule") != rule or "ok" not in (lenient := answer_without([rule], request)):
        return reply
    return {"ok": with_each_descriptor(lenient["ok"], lambda fields: fields | {"zero_point_buffer_index": None})}


def _one_head_deeper(request: Json, reference: Answer) -> Json:
    reply = reference(request)
    if reply.get("rule") != "composite_head.depth_limit":
        return reply
    with patch.object(hr.CompositeHead, "max_depth", hr.CompositeHead.max_depth + 1):
        return reference(dict(request))


def _packing_aliases(request: Json, reference: Answer) -> Json:
    """It writes every element to its address, and refuses only if they do not all survive."""
    reply = reference(request)
    if "the same address" not in reply.get("message", ""):
        return reply
    tensor: Any = hr.TensorDescriptor.decode(bytes.fromhex(request["hex"]))[0]
    bits, shape = tensor.element_bits, tensor.static_shape
    elements = as_bits(np.frombuffer(bytes.fromhex(request["elements"]), dtype_of(tensor)).reshape(shape), bits)
    stored, origin = storage.stored_elements(tensor, memoryview(bytearray(tensor.min_data_size)))
    view = strided.View(tensor.layout, shape, shape, stored, origin)
    view.write(elements)
    if tensor.quantization or (view.read() != elements).any():
        return reply
    return {"ok": [storage.to_buffer(stored, bits, byte_range(tensor, shape)[0]).tobytes().hex()]}


READINGS: Readings = {
    "unbound-sizes/accepted": (("tensor.decode",), waiving(_BINDING_RULES)),
    "lone-overlay/accepted": (("tensor.decode",), waiving({"composite_head.overlay_has_members"})),
    "aliasing-destination/accepted": (("tensor.pack",), _packing_aliases),
    "symmetric-block-index/accepted": (("quant.decode",), _ignoring_the_index),
    "spare-descriptor-bytes/accepted": (READING, waiving({"tensor.no_spare_bytes"})),
    "later-flags/accepted": (("tensor.decode",), waiving({"tensor.known_flags"}, _is_later_minor)),
    "element-count/accepted": (READING, waiving({"tensor.element_count_fits"})),
    "tile-depth/more": (("tensor.decode",), waiving({"tiled.depth_limit"}, _has_few_tile_levels)),
    "tile-remainder/accepted": (READING, waiving({"tiled.inner_tiles_divide"})),
    "extension-width/accepted": (READING, waiving({"extension_type.width_whole_bytes"})),
    "sparse-partial-block/accepted": (READING, waiving({"tensor.sparse_blocks_whole"})),
    "paged-nf4/accepted": (READING, waiving({"block_paged.scheme_composes"})),
    "memberless-partition/accepted": (_LISTING, waiving({"composite_head.parts_cover_head"}, _has_no_members)),
    "empty-member/accepted": (_LISTING, waiving({"composite_head.parts_disjoint"}, _has_empty_member)),
    "composite-depth/nine_heads": (READING, _one_head_deeper),
    "zero-checksum/accepted": (("file.read",), waiving({"file_trailer.checksum_matches"}, _has_zero_checksum)),
    "spare-section-bytes/accepted": (READING, waiving({"file_trailer.no_spare_bytes"})),
}
