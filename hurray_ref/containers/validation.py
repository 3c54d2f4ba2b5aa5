"""Checks everything in a file or a stream, and goes on after a fault wherever it can."""

from collections.abc import Iterator

import numpy as np

from hurray_ref._generated import FileHeader
from hurray_ref._generated.violations import broken
from hurray_ref.containers.file_reader import Rows
from hurray_ref.containers.file_structure import Structure
from hurray_ref.containers.stream import MappedParts
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import Array
from hurray_ref.tensors.tensor import Tensor
from hurray_ref.wire.errors import HurrayError


def file_faults(data: memoryview, *, allow_private: bool = False) -> list[HurrayError]:
    faults: list[HurrayError] = []
    try:
        structure = Structure(data, faults.append)
    except HurrayError as fault:
        return [*faults, fault]
    try:
        structure.read_metadata()
    except HurrayError as fault:
        faults.append(fault)
    if structure.trailer.metadata_length and not structure.header.flags & FileHeader.has_metadata:
        faults.append(broken("file_header.metadata_has_flag", "the section without the flag", offset=0))
    faults += tensor_faults(Rows(structure, allow_private))
    # A member's fault is met again through each head around it.
    return list({(fault.tensor, fault.rule, fault.offset): fault for fault in faults}.values())


def tensor_faults(rows: Rows) -> Iterator[HurrayError]:
    structure, trailer = rows.structure, rows.structure.trailer
    used = [(0, FileHeader.encoded_len), (structure.trailer_offset, len(structure.data))]
    used += [(trailer.index_offset, trailer.index_offset + trailer.index_length)]
    used += [(trailer.metadata_offset, trailer.metadata_offset + trailer.metadata_length)]
    locations, is_whole = structure.index.locations.tolist(), not structure.misplaced_rows
    for row, (offset, length, data_offset, _, _) in enumerate(locations):
        if row in structure.misplaced_rows:
            continue
        try:
            ranges = rows.describe(row).ranges
            tensor, following = rows.tensor(row)
        except HurrayError as fault:
            is_whole = False
            yield fault
            continue
        used += [(offset, offset + length), *((data_offset + start, data_offset + stop) for start, stop in ranges)]
        faults = list(tensor.faults()) if ranges else []
        if following > row + 1 and locations[row + 1][0] >= offset + length + FileHeader.section_alignment:
            faults.append(broken("tensor_location.head_not_padded", f"its first member at {locations[row + 1][0]}"))
        for found in faults:
            found.offset = offset if found.offset is None else found.offset
            yield structure.naming(row, found)
    # Where a tensor is broken, we cannot tell its bytes from padding.
    if is_whole:
        yield from _padding_faults(np.frombuffer(structure.data, np.uint8), used)


def _padding_faults(data: Array, used: list[tuple[int, int]]) -> Iterator[HurrayError]:
    position = 0
    for start, stop in sorted(used):
        if start > position and (gap := data[position:start]).max():
            at = position + int(gap.argmax())
            yield broken("file_header.padding_zero", f"the byte {data[at]:#04x} in padding", offset=at)
        position = max(position, stop)


def stream_faults(data: memoryview, *, allow_private: bool = False) -> list[HurrayError]:
    """A fault in a descriptor ends the search, since nothing then says where the next one starts."""
    faults: list[HurrayError] = []
    parts = MappedParts(data, allow_private)

    def checked() -> Iterator[Tensor | TensorDescriptor]:
        for position, part in enumerate(parts):
            for fault in part.faults() if isinstance(part, Tensor) else ():
                fault.tensor, fault.offset = f"#{position}", parts.start
                faults.append(fault)
            yield part

    try:
        for _ in parts.bound(checked()):
            pass
    except HurrayError as fault:
        faults.append(fault)
    return faults
