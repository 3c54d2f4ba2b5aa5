"""What each contested point means for data, and which of them a port's own bytes touch."""

import numpy as np

from conformance._generated.enums import SchemeTag
from conformance.arrays import addressing
from conformance.arrays.reading import Stored
from conformance.wire.containers import File

# Each follows words such as "B refuses A's" and "B reads other values than A from".
DATA = {
    "lone-axis": "quantization descriptors that have an axis above any rank",
    "lone-index": "quantization descriptors that name a buffer beyond any table",
    "symmetric-block-index": "symmetric per-block descriptors that have a zero-point index",
    "spare-descriptor-bytes": "descriptors that are longer than their fields",
    "later-flags": "descriptors of a later version that set an unknown flag",
    "uncounted-entries": "sparse tensors whose statistics leave the count of entries out",
    "negative-zero-scale": "NF4 tensors that have a scale of -0.0",
    "empty-file": "files that hold no tensor",
    "element-count": "tensors that have more elements than 64 bits can count",
    "empty-buffer-alignment": "tensors that have an empty buffer with a small alignment",
    "device-alignment": "tensors that lie on an accelerator and are not aligned to a page",
    "private-device": "tensors that lie on a private device",
    "six-bit-size": "six-bit tensors that end inside a group of three bytes",
    "tile-depth": "tensors that nest their tiles deeply",
    "tile-remainder": "tensors that have an inner tile which does not divide the outer one",
    "morton-holes": "Morton tensors that have unequal bit counts",
    "hilbert-offset": "Hilbert tensors that have a byte offset",
    "scalar-group": "groups that have a head of rank 0",
    "extension-width": "tensors that have a private type of no whole number of bytes",
    "unaligned-offset": "tensors that start at an offset which is no multiple of their element",
    "unbound-sizes": "bare descriptors that list buffers of the wrong size or number",
    "aliasing-destination": "tensors that have several elements at one address",
    "memberless-writing": "composites that have no members",
    "empty-array-writing": "files that have an empty array in their metadata",
    "lone-overlay": "bare overlay heads that count no members",
    "later-header-bytes": "files of a later version that use the reserved bytes of the header",
    "partial-block-lines": "quantized tensors that end each line in a partial block",
    "affine-overflow": "affine tensors that have a code more than 31 bits from its zero point",
    "channel-precision": "per-channel tensors that have codes too large for a float32",
    "shared-parameter-buffer": "tensors that keep scales and zero points in one buffer",
    "sparse-missing-entry": "quantized sparse tensors that lack entries",
    "sparse-parameter-buffers": "COO, CSR and CSC tensors that have a buffer of scales",
    "sparse-blocks": "sparse tensors that are quantized in blocks",
    "sparse-partial-block": "sparse tensors that end in a partial block",
    "paged-parameters": "paged tensors that are quantized per tensor or per channel",
    "paged-nf4": "paged tensors that are quantized with NF4",
    "memberless-partition": "partitions that have elements but no members",
    "empty-member": "partitions that have an empty member inside another",
    "sparse-correction": "overlays that have a sparse correction",
    "overlay-rounding": "overlays that add several corrections to a float",
    "quantized-member": "float16 composites that have a quantized member",
    "composite-depth": "composites that are nested to the limit",
    "empty-buffer-place": "files that have an empty buffer off a page boundary",
    "zero-checksum": "files that have the checksum flag and a checksum of 0",
    "spare-section-bytes": "files that have spare bytes after their index or metadata",
    "padded-head": "files that pad a composite's head to a page",
    "unflagged-metadata": "files that have metadata without its flag",
}
# What two readers differ in, where it is not the values.
READ = {"six-bit-size": "another buffer size", "unflagged-metadata": "other metadata"}


def point_of_file(file: File) -> str | None:
    """The point, if any, on which a reader may refuse a file that was lawfully written."""
    if not (tensors := file.tensors()):
        return "empty-file"
    has_buffers = {tensor.name for tensor in tensors if tensor.buffers}
    entries = (entry for entry in file.entries("file_index", *file.sections[-1]) if entry.name in has_buffers)
    is_off_page = any(entry.location.data_offset % file.header.data_buffer_alignment for entry in entries)
    return "empty-buffer-place" if is_off_page else None


def point_of_scales(tensor: Stored) -> str | None:
    """The same for the scales that a quantizer has chosen."""
    if tensor.fields["quantization"]["scheme_tag"] != SchemeTag.NF4:
        return None
    scales = tensor.parameters(addressing.whole(tensor.fields["shape"]))[0]
    return "negative-zero-scale" if np.signbit(scales).any() else None
