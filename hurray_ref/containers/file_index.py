"""A file's index as columns, so that opening a file of many tensors builds no object for each."""

from collections import Counter
from collections.abc import Iterator
from typing import NoReturn

import numpy as np

from hurray_ref._generated import FileHeader, FileIndex, columns
from hurray_ref._generated.violations import broken
from hurray_ref.kernels.dtypes import Array
from hurray_ref.wire.errors import HurrayError


class Index:
    """The entries in the order of their descriptors, which is the order in which they were written."""

    def __init__(self, section: bytes, offset: int) -> None:
        names, locations, places, self.length = columns.file_index(section) or _raise_fault(section, offset)
        self.listed_names = names
        if (locations["descriptor_offset"][1:] < locations["descriptor_offset"][:-1]).any():
            order = np.argsort(locations["descriptor_offset"], kind="stable")
            names, locations, places = [names[row] for row in order.tolist()], locations[order], places[order]
        self.names, self.locations, self.places = names, locations, places + offset
        self.row_of = dict(zip(names, range(len(names)), strict=True))

    def name_faults(self, header: FileHeader, offset: int) -> Iterator[HurrayError]:
        if len(self.row_of) < len(self.names):
            name = Counter(self.names).most_common(1)[0][0].decode()
            yield broken("file_index.names_unique", f"the name {name!r:.80} twice", offset=offset)
        if header.flags & FileHeader.sorted_index and self.listed_names != sorted(self.listed_names):
            yield broken("file_index.sorted_as_marked", "names out of order", offset=offset)

    def place_faults(self, header: FileHeader, tensors_end: int, file_end: int) -> Iterator[tuple[int, HurrayError]]:
        """The first fault of each entry that lies where it should not, with its row."""
        starts, lengths, data_starts, data_lengths = (
            self.locations[name].astype(np.uint64)
            for name in ("descriptor_offset", "descriptor_length", "data_offset", "data_length")
        )
        is_outside = np.maximum.reduce([starts, data_starts, data_lengths]) > file_end
        descriptor_ends = starts + lengths
        # A head has no data, so its data offset means nothing.
        has_data = data_lengths > 0
        ends = np.where(has_data, data_starts + data_lengths, descriptor_ends)
        is_outside |= np.maximum(ends, descriptor_ends) > file_end
        first = np.array([header.first_descriptor_offset], np.uint64)
        earlier_ends = np.concatenate([first, np.where(is_outside, 0, ends)])[:-1]
        is_astray = (starts < earlier_ends) | (has_data & (data_starts < descriptor_ends)) | (ends > tensors_end)
        is_astray[:1] |= starts[:1] != header.first_descriptor_offset
        is_unaligned = (starts % FileHeader.section_alignment != 0) | (
            has_data & (data_starts % header.data_buffer_alignment != 0)
        )
        rules: dict[str, Array] = {
            "tensor_location.inside_file": is_outside,
            "tensor_location.aligned": is_unaligned,
            "file_trailer.sections_in_order": is_astray,
        }
        for row in np.flatnonzero(is_outside | is_unaligned | is_astray).tolist():
            found = f"a descriptor at {starts[row]}, and {data_lengths[row]} bytes of data at {data_starts[row]}"
            rule_id = next(rule_id for rule_id, is_broken in rules.items() if is_broken[row])
            yield row, broken(rule_id, found, offset=int(self.places[row]))


def _raise_fault(section: bytes, offset: int) -> NoReturn:
    """The reader of columns only sees that something is wrong. That of records says what."""
    try:
        FileIndex.decode(section)
    except HurrayError as error:
        error.offset = offset + (error.offset or 0)
        raise
    raise AssertionError("the two readers of an index disagree")
