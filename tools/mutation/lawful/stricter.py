"""The readings under which a port refuses what the reference accepts."""

from collections.abc import Callable
from typing import Any

import numpy as np

import hurray_ref as hr
from conformance.runner.function_port import Answer
from conformance.suite import Json
from hurray_ref._generated import FileHeader
from hurray_ref.containers.file_reader import Rows
from hurray_ref.containers.file_structure import Structure
from hurray_ref.descriptor.buffer_rules import zero_point_index
from hurray_ref.descriptor.geometry import BlockScheme, SparseLayout, morton_address
from tools.mutation.lawful.lawful_port import READING, WRITING, Change, Readings, refusal
from tools.mutation.lawful.subjects import Test, descriptors_of, refusing, tensor_of, where

_ANY = READING + WRITING
_MOST_BUFFERS = 255
_HEADER_TAIL = slice(36, FileHeader.encoded_len)


def _refusing_if(is_refused: Callable[[Json, Json], object]) -> Change:
    def change(request: Json, reference: Answer) -> Json:
        reply = reference(request)
        return refusal("not in this port") if "ok" in reply and is_refused(request, reply) else reply

    return change


def _lone_scheme(names: tuple[str, ...], limit: int) -> Change:
    def is_beyond(request: Json, reply: Json) -> bool:
        fields = request.get("descriptor") or reply["ok"]["descriptor"]
        return any(int(fields.get(name) or 0) >= limit for name in names)

    return _refusing_if(is_beyond)


def _refusing_handles(test: Callable[[hr.BufferHandle], object]) -> Change:
    return refusing(lambda tensor: any(map(test, tensor.buffers)))


def _refusing_files(test: Callable[[Rows], object]) -> Change:
    return _refusing_if(lambda request, reply: test(_rows(request)))


def _rows(request: Json) -> Rows:
    return Rows(Structure(memoryview(bytes.fromhex(request["hex"]))), allow_private=False)


def tile_depth(layout: Any) -> int:
    return 1 + tile_depth(layout.inner_tiles) if isinstance(layout, hr.Tiled) else 0


def _leaves_morton_buffer(tensor: hr.TensorDescriptor) -> bool:
    if not isinstance(tensor.layout, hr.Morton) or not all(tensor.shape):
        return False
    shape = tensor.static_shape
    last = sum(morton_address(length - 1, axis, len(shape)) for axis, length in enumerate(shape))
    return last.bit_length() > sum(tensor.layout.morton_bits)


def _is_unaligned(tensor: hr.TensorDescriptor) -> bool:
    # A complex number is aligned as its parts are.
    parts = 2 if getattr(tensor.element_type, "kind", None) == "complex" else 1
    return not tensor.extension_type and bool(tensor.byte_offset % max(tensor.element_bits // 8 // parts, 1))


def _is_uncounted(tensor: hr.TensorDescriptor) -> bool:
    layout, statistics = tensor.layout, tensor.statistics
    return isinstance(layout, SparseLayout) and statistics is not None and statistics.nnz != layout.nnz


def _shares_a_buffer(tensor: hr.TensorDescriptor) -> bool:
    return zero_point_index(tensor.quantization) == getattr(tensor.quantization, "scale_buffer_index", -1)


def _pairing(layouts: Any, schemes: Any) -> Test:
    return lambda tensor: isinstance(tensor.layout, layouts) and isinstance(tensor.quantization, schemes)


def _has_negative_zero(request: Json, reply: Json) -> bool:
    scales = tensor_of(request).as_quantized().scales
    return bool(np.signbit(scales).any())


def _has_quantized_member(request: Json, reply: Json) -> bool:
    head, *members = descriptors_of(request, reply)
    return head.element_type != hr.ElementType.FLOAT32 and any(member.quantization for member in members)


def _has_eight_heads(request: Json, reply: Json) -> bool:
    """`waiting` has, for each open head, how many of its members are still to come."""
    waiting: list[int] = []
    for tensor in reply["ok"]["tensors"]:
        if len(waiting) >= hr.CompositeHead.max_depth:
            return True
        if waiting:
            waiting[-1] -= 1
        waiting.append(int(tensor["descriptor"]["layout"].get("member_count", 0)))
        while waiting and not waiting[-1]:
            waiting.pop()
    return False


def _rows_without_data(rows: Rows) -> list[int]:
    return list(map(int, np.flatnonzero(rows.structure.index.locations["data_length"] == 0)))


def _has_unaligned_empty_buffer(rows: Rows) -> bool:
    starts, alignment = rows.structure.index.locations["data_offset"], rows.structure.header.data_buffer_alignment
    return any(rows.describe(row).ranges and starts[row] % alignment for row in _rows_without_data(rows))


def _has_padded_head(rows: Rows) -> bool:
    places = rows.structure.index.locations
    starts = places["descriptor_offset"]
    ends = starts + places["descriptor_length"]
    heads = (row for row in _rows_without_data(rows) if rows.tensor(row)[1] > row + 1)
    return any(starts[row + 1] - ends[row] >= FileHeader.section_alignment for row in heads)


def _has_unflagged_metadata(rows: Rows) -> bool:
    return bool(rows.structure.trailer.metadata_length) and not rows.structure.header.flags & FileHeader.has_metadata


def _by_the_flag(request: Json, reference: Answer) -> Json:
    reply = reference(request)
    return (
        {"ok": reply["ok"] | {"metadata": []}} if "ok" in reply and _has_unflagged_metadata(_rows(request)) else reply
    )


def _has_empty_array(request: Json, reply: Json) -> bool:
    return any(entry["value"].get("elements") == [] for entry in request["metadata"])


READINGS: Readings = {
    "memberless-writing/refused": (WRITING, refusing(lambda tensor: getattr(tensor.layout, "member_count", 1) == 0)),
    "empty-array-writing/refused": (("file.write",), _refusing_if(_has_empty_array)),
    "later-header-bytes/refused": (("file.read",), _refusing_files(lambda rows: any(rows.data[_HEADER_TAIL]))),
    "lone-axis/refused": (("quant.decode", "quant.encode"), _lone_scheme(("axis",), hr.TensorDescriptor.max_rank)),
    "lone-index/refused": (
        ("quant.decode", "quant.encode"),
        _lone_scheme(("scale_buffer_index", "zero_point_buffer_index"), _MOST_BUFFERS),
    ),
    "uncounted-entries/refused": (_ANY, refusing(_is_uncounted)),
    "empty-buffer-alignment/refused": (_ANY, _refusing_handles(lambda handle: handle.alignment < 64)),
    "device-alignment/refused": (_ANY, refusing(lambda tensor: any(tensor.tolerated_faults()))),
    "private-device/refused": (_ANY, _refusing_handles(lambda handle: not isinstance(handle.device, hr.Device))),
    "tile-depth/fewer": (_ANY, refusing(lambda tensor: tile_depth(tensor.layout) > 4)),
    "morton-holes/refused": (_ANY, refusing(_leaves_morton_buffer)),
    "hilbert-offset/refused": (
        _ANY,
        refusing(lambda tensor: isinstance(tensor.layout, hr.Hilbert) and tensor.byte_offset),
    ),
    "scalar-group/refused": (_ANY, refusing(lambda tensor: not tensor.shape and not tensor.buffers)),
    "unaligned-offset/refused": (_ANY, refusing(_is_unaligned)),
    "shared-parameter-buffer/refused": (_ANY, refusing(_shares_a_buffer)),
    "sparse-parameter-buffers/refused": (
        _ANY,
        refusing(_pairing(hr.Coo | hr.Csr | hr.Csc, hr.PerChannelAffine | BlockScheme)),
    ),
    "sparse-blocks/refused": (_ANY, refusing(_pairing(SparseLayout, BlockScheme))),
    "paged-parameters/refused": (_ANY, refusing(_pairing(hr.BlockPaged, hr.PerTensorAffine | hr.PerChannelAffine))),
    "negative-zero-scale/refused": (
        ("tensor.elements", "tensor.values"),
        where(lambda tensor: isinstance(tensor.quantization, hr.Nf4), _refusing_if(_has_negative_zero)),
    ),
    "quantized-member/refused": (("composite.elements",), _refusing_if(_has_quantized_member)),
    "composite-depth/seven_heads": (("stream.read", "file.read"), _refusing_if(_has_eight_heads)),
    "empty-file/refused": (
        ("file.read", "file.write"),
        _refusing_if(lambda request, reply: not (request if "tensors" in request else reply["ok"])["tensors"]),
    ),
    "empty-buffer-place/refused": (("file.read",), _refusing_files(_has_unaligned_empty_buffer)),
    "padded-head/refused": (("file.read",), _refusing_files(_has_padded_head)),
    "unflagged-metadata/refused": (("file.read",), _refusing_files(_has_unflagged_metadata)),
    "unflagged-metadata/flag": (("file.read",), _by_the_flag),
}
