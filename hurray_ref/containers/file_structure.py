"""The frame of a `.hrry` file: its header, trailer and sections, and the rules between them."""

from collections import Counter
from collections.abc import Callable
from typing import NoReturn

import google_crc32c

from hurray_ref._generated import FileHeader, FileMetadata, FileTrailer
from hurray_ref._generated.container import file_frame_faults
from hurray_ref._generated.violations import broken
from hurray_ref.containers.file_index import Index
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.wire.errors import HurrayError


def refuse(fault: HurrayError) -> NoReturn:
    raise fault


class Structure:
    """`report` hears of each fault that leaves the rest readable. Any other is raised."""

    def __init__(self, data: memoryview, report: Callable[[HurrayError], None] = refuse) -> None:
        self.data, self.report = data, report
        self.header = _header(data)
        self.trailer_offset = max(len(data) - FileTrailer.encoded_len, FileHeader.encoded_len)
        self.trailer = trailer = FileTrailer.decode(data, self.trailer_offset)[0]
        self.tensors_end = trailer.metadata_offset or trailer.index_offset
        self._check_sections()
        section = bytes(data[trailer.index_offset : trailer.index_offset + trailer.index_length])
        self._check_checksum(section)
        self.index = Index(section, trailer.index_offset)
        self._check_used_up("index", trailer.index_offset, self.index.length, trailer.index_length)
        for fault in self.index.name_faults(self.header, trailer.index_offset):
            report(fault)
        self.misplaced_rows: dict[int, HurrayError] = {}
        for row, fault in self.index.place_faults(self.header, self.tensors_end, self.trailer_offset):
            self.misplaced_rows[row] = fault
            report(self.naming(row, fault))

    def naming(self, row: int, fault: HurrayError) -> HurrayError:
        if fault.tensor is None:
            fault.tensor = self.index.names[row].decode()
        return fault

    def _check_sections(self) -> None:
        trailer, at = self.trailer, self.trailer_offset
        for fault in file_frame_faults(self.header, trailer, at):
            fault.offset = at
            if fault.rule == "file_trailer.sections_inside_file":
                raise fault
            self.report(fault)
        metadata_end = trailer.metadata_offset + trailer.metadata_length
        if self.tensors_end < self.header.first_descriptor_offset or metadata_end > trailer.index_offset:
            found = (
                f"the index at {trailer.index_offset}, and metadata from {trailer.metadata_offset} to {metadata_end}"
            )
            self.report(broken("file_trailer.sections_in_order", found, offset=at))

    def _check_checksum(self, index: bytes) -> None:
        stated = self.trailer.index_crc32c
        if self.header.flags & FileHeader.has_checksum and (actual := google_crc32c.value(index)) != stated:
            found = f"{stated:#010x} in the trailer, and an index that sums to {actual:#010x}"
            self.report(broken("file_trailer.checksum_matches", found, offset=self.trailer_offset))

    def _check_used_up(self, section: str, offset: int, used: int, length: int) -> None:
        if used < length and self.header.version_minor == 0:
            found = f"{length - used} spare bytes in the {section}"
            self.report(broken("file_trailer.no_spare_bytes", found, offset=offset + used))

    def read_metadata(self) -> FileMetadata:
        offset, length = self.trailer.metadata_offset, self.trailer.metadata_length
        if not length:
            return FileMetadata(())
        metadata, used = FileMetadata.decode(self.data[: offset + length], offset)
        self._check_used_up("metadata", offset, used, length)
        for key, count in Counter(entry.key for entry in metadata.entries).most_common(1):
            if count > 1:
                self.report(broken("file_metadata.keys_unique", f"the key {key!r:.80} twice", offset=offset))
        return metadata


def _header(data: memoryview) -> FileHeader:
    try:
        return FileHeader.decode(data)[0]
    except HurrayError as error:
        if error.rule == "file_header.magic" and data[: len(TensorDescriptor.magic)] == TensorDescriptor.magic:
            error.message += " This looks like a stream: use hr.read_stream."
        raise
