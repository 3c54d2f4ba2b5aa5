# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""Readers and writers for the container part of the format."""

from collections.abc import Iterator
from dataclasses import dataclass
from struct import Struct
from typing import Any, ClassVar, Self

from ..wire import kinds
from ..wire.errors import HurrayError
from ..wire.reading import Bytes, new
from ..wire.records import Entry, FixedEntry, Record
from ..wire.writing import fitting, inconsistency
from .enums import (
    ValueTag,
)
from .violations import broken, read_text, truncation, violation

CURRENT_MAJOR = 1
HAS_METADATA = 0x01
SORTED_INDEX = 0x02
HAS_CHECKSUM = 0x04
FILE_HEADER_MIN_ALIGNMENT = 4096
MAX_ALIGNMENT = 2097152
MIN_DESCRIPTOR_OFFSET = 64
SECTION_ALIGNMENT = 8
UNKNOWN_COUNT = 0xFFFFFFFFFFFFFFFF
_FILE_HEADER = Struct("<8sBB2sIIQQ28s")
_FILE_HEADER_MAGIC = Struct("<8s")
_FILE_HEADER_VERSION_MAJOR_TO_RESERVED_TAIL = Struct("<BB2sIIQQ28s")
_FILE_TRAILER = Struct("<QQQII4s4s")
_TENSOR_LOCATION = Struct("<QIQQI")
_INDEX_ENTRY_LEN_NAME = Struct("<H")
_FILE_INDEX_NUM_ENTRIES = Struct("<Q")
_TEXT_VALUE_LEN_VALUE = Struct("<I")
_INT64_VALUE = Struct("<q")
_UINT64_VALUE = Struct("<Q")
_FLOAT64_VALUE = Struct("<d")
_BOOL_VALUE = Struct("<B")
_BYTES_VALUE_LEN_VALUE = Struct("<I")
_ARRAY_VALUE_ELEMENT_TAG_TO_NUM_ELEMENTS = Struct("<BI")
VALUE_TAG_MEMBERS: dict[int, int] = {tag.value: tag for tag in ValueTag}
VALUE_TAG_ARRAY = 0x07
VALUE_TAG_TEXT = 0x01
VALUE_TAG_INT64 = 0x02
VALUE_TAG_UINT64 = 0x03
VALUE_TAG_FLOAT64 = 0x04
VALUE_TAG_BOOL = 0x05
VALUE_TAG_BYTES = 0x06
_METADATA_ENTRY_LEN_KEY = Struct("<H")
_METADATA_ENTRY_VALUE_TAG = Struct("<B")
_FILE_METADATA_NUM_ENTRIES = Struct("<I")


@dataclass(frozen=True)
class FileHeader(FixedEntry):
    """The first bytes of a `.hrry` file."""

    flags: int
    version_minor: int = 0
    data_buffer_alignment: int = 4096
    """What the offset of every buffer is a multiple of."""

    first_descriptor_offset: int = 64
    tensor_count_hint: int | None = None
    """A hint that readers do not rely on."""

    current_major: ClassVar[int] = CURRENT_MAJOR
    has_metadata: ClassVar[int] = HAS_METADATA
    sorted_index: ClassVar[int] = SORTED_INDEX
    has_checksum: ClassVar[int] = HAS_CHECKSUM
    min_alignment: ClassVar[int] = FILE_HEADER_MIN_ALIGNMENT
    max_alignment: ClassVar[int] = MAX_ALIGNMENT
    min_descriptor_offset: ClassVar[int] = MIN_DESCRIPTOR_OFFSET
    section_alignment: ClassVar[int] = SECTION_ALIGNMENT
    unknown_count: ClassVar[int] = UNKNOWN_COUNT
    magic: ClassVar[bytes] = b"HRRYFILE"
    encoded_len: ClassVar[int] = 64
    _struct: ClassVar[Struct] = _FILE_HEADER
    _kinds: ClassVar = {
        "flags": kinds.Unsigned(4),
        "version_minor": kinds.Unsigned(1),
        "data_buffer_alignment": kinds.Unsigned(4),
        "first_descriptor_offset": kinds.Unsigned(8),
        "tensor_count_hint": kinds.Optional(kinds.Unsigned(8), UNKNOWN_COUNT),
    }

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 8 > end:
            raise truncation("file_header.complete", "magic", pos, 8, end)
        (magic,) = _FILE_HEADER_MAGIC.unpack_from(data, pos)
        pos += 8
        if not (magic == b"HRRYFILE"):
            raise violation("file_header.magic", pos - 8, magic=magic)
        if pos + 56 > end:
            raise truncation("file_header.complete", "version_major to reserved_tail", pos, 56, end)
        (
            version_major,
            version_minor,
            reserved,
            flags,
            data_buffer_alignment,
            first_descriptor_offset,
            tensor_count_hint,
            reserved_tail,
        ) = _FILE_HEADER_VERSION_MAJOR_TO_RESERVED_TAIL.unpack_from(data, pos)
        pos += 56
        if not (version_major <= CURRENT_MAJOR):
            raise violation("file_header.major_not_newer", pos - 56, version_major=version_major)
        if not (version_major != 0):
            raise violation("file_header.major_not_zero", pos - 56, version_major=version_major)
        if not (reserved == b"\x00\x00"):
            raise violation("file_header.reserved_zero", pos - 54, reserved=reserved)
        if not (flags & ~(HAS_METADATA | SORTED_INDEX | HAS_CHECKSUM) == 0):
            raise violation("file_header.known_flags", pos - 52, flags=flags)
        if not (
            data_buffer_alignment >= FILE_HEADER_MIN_ALIGNMENT
            and data_buffer_alignment <= MAX_ALIGNMENT
            and (data_buffer_alignment & data_buffer_alignment - 1 == 0)
        ):
            raise violation("file_header.alignment_allowed", pos - 48, data_buffer_alignment=data_buffer_alignment)
        if not (first_descriptor_offset >= MIN_DESCRIPTOR_OFFSET and first_descriptor_offset % SECTION_ALIGNMENT == 0):
            raise violation(
                "file_header.first_descriptor_placed", pos - 44, first_descriptor_offset=first_descriptor_offset
            )
        if not (
            reserved_tail
            == b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
            or version_minor > 0
        ):
            raise violation(
                "file_header.reserved_tail_zero", pos - 28, reserved_tail=reserved_tail, version_minor=version_minor
            )
        record = new(cls)
        fields = record.__dict__
        fields["flags"] = flags
        fields["version_minor"] = version_minor
        fields["data_buffer_alignment"] = data_buffer_alignment
        fields["first_descriptor_offset"] = first_descriptor_offset
        fields["tensor_count_hint"] = None if tensor_count_hint == UNKNOWN_COUNT else tensor_count_hint
        return record, pos

    def _values(self) -> tuple[Any, ...]:
        return (
            b"HRRYFILE",
            CURRENT_MAJOR,
            self.version_minor,
            b"\x00\x00",
            self.flags,
            self.data_buffer_alignment,
            self.first_descriptor_offset,
            UNKNOWN_COUNT if self.tensor_count_hint is None else self.tensor_count_hint,
            b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00",
        )


@dataclass(frozen=True)
class FileTrailer(FixedEntry):
    """The last bytes of a file. They say where its index and metadata are."""

    index_offset: int
    index_length: int
    metadata_offset: int
    """Zero if there is no metadata."""

    metadata_length: int
    index_crc32c: int
    """The CRC-32C of the index."""

    magic: ClassVar[bytes] = b"HRRY"
    encoded_len: ClassVar[int] = 40
    _struct: ClassVar[Struct] = _FILE_TRAILER
    _kinds: ClassVar = {
        "index_offset": kinds.Unsigned(8),
        "index_length": kinds.Unsigned(8),
        "metadata_offset": kinds.Unsigned(8),
        "metadata_length": kinds.Unsigned(4),
        "index_crc32c": kinds.Unsigned(4),
    }

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 40 > end:
            raise truncation("file_trailer.complete", "index_offset to magic", pos, 40, end)
        (index_offset, index_length, metadata_offset, metadata_length, index_crc32c, reserved, magic) = (
            _FILE_TRAILER.unpack_from(data, pos)
        )
        pos += 40
        if not (magic == b"HRRY"):
            raise violation("file_trailer.magic", pos - 4, magic=magic)
        if not (reserved == b"\x00\x00\x00\x00"):
            raise violation("file_trailer.reserved_zero", pos - 8, reserved=reserved)
        if not ((metadata_offset == 0) == (metadata_length == 0)):
            raise violation(
                "file_trailer.metadata_located",
                pos - 24,
                metadata_offset=metadata_offset,
                metadata_length=metadata_length,
            )
        record = new(cls)
        fields = record.__dict__
        fields["index_offset"] = index_offset
        fields["index_length"] = index_length
        fields["metadata_offset"] = metadata_offset
        fields["metadata_length"] = metadata_length
        fields["index_crc32c"] = index_crc32c
        return record, pos

    def _values(self) -> tuple[Any, ...]:
        return (
            self.index_offset,
            self.index_length,
            self.metadata_offset,
            self.metadata_length,
            self.index_crc32c,
            b"\x00\x00\x00\x00",
            b"HRRY",
        )


@dataclass(frozen=True)
class TensorLocation(Record):
    """Where one tensor lies in a file. Offsets count from the start of the file."""

    descriptor_offset: int
    descriptor_length: int
    data_offset: int
    """Where the first buffer starts."""

    data_length: int
    """All buffers and the padding between them."""

    encoded_len: ClassVar[int] = 32
    _struct: ClassVar[Struct] = _TENSOR_LOCATION
    _kinds: ClassVar = {
        "descriptor_offset": kinds.Unsigned(8),
        "descriptor_length": kinds.Unsigned(4),
        "data_offset": kinds.Unsigned(8),
        "data_length": kinds.Unsigned(8),
    }

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 32 > end:
            raise truncation("file_index.complete", "descriptor_offset to flags", pos, 32, end)
        (descriptor_offset, descriptor_length, data_offset, data_length, flags) = _TENSOR_LOCATION.unpack_from(
            data, pos
        )
        pos += 32
        if not (flags == 0):
            raise violation("tensor_location.no_flags", pos - 4, flags=flags)
        record = new(cls)
        fields = record.__dict__
        fields["descriptor_offset"] = descriptor_offset
        fields["descriptor_length"] = descriptor_length
        fields["data_offset"] = data_offset
        fields["data_length"] = data_length
        return record, pos

    def _write(self) -> bytes:
        return _TENSOR_LOCATION.pack(
            self.descriptor_offset, self.descriptor_length, self.data_offset, self.data_length, 0
        )


@dataclass(frozen=True)
class IndexEntry(Record):
    """The name and place of one tensor."""

    name: str
    location: TensorLocation

    _kinds: ClassVar = {"name": kinds.Text(), "location": kinds.Nested(lambda: (TensorLocation,))}

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 2 > end:
            raise truncation("file_index.complete", "len_name", pos, 2, end)
        (len_name,) = _INDEX_ENTRY_LEN_NAME.unpack_from(data, pos)
        pos += 2
        len_name_at = pos - 2
        if pos + len_name > end:
            raise truncation("file_index.complete", "name", pos, len_name, end)
        name = read_text(data, pos, len_name, "file_index.names_are_text")
        pos += len_name
        if not (len_name > 0):
            raise violation("index_entry.name_not_empty", len_name_at, len_name=len_name)
        location, pos = TensorLocation._read(data, pos, end)
        record = new(cls)
        fields = record.__dict__
        fields["name"] = name
        fields["location"] = location
        return record, pos

    def _write(self) -> bytes:
        name_bytes = self.name.encode()
        location_bytes = self.location._write()
        return b"".join(
            [_INDEX_ENTRY_LEN_NAME.pack(fitting(len(name_bytes), 2, "len_name")), name_bytes, location_bytes]
        )


@dataclass(frozen=True)
class FileIndex(Entry):
    """Lists every tensor of a file, composite heads and members included."""

    entries: tuple[IndexEntry, ...]

    _kinds: ClassVar = {"entries": kinds.Many(kinds.Nested(lambda: (IndexEntry,)))}

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 8 > end:
            raise truncation("file_index.complete", "num_entries", pos, 8, end)
        (num_entries,) = _FILE_INDEX_NUM_ENTRIES.unpack_from(data, pos)
        pos += 8
        entries: Any = []
        for _ in range(num_entries):
            item, pos = IndexEntry._read(data, pos, end)
            entries.append(item)
        record = new(cls)
        fields = record.__dict__
        fields["entries"] = tuple(entries)
        return record, pos

    def _write(self) -> bytes:
        num_entries = fitting(len(self.entries), 8, "num_entries")
        entries_bytes = b"".join([item._write() for item in self.entries])
        return b"".join([_FILE_INDEX_NUM_ENTRIES.pack(num_entries), entries_bytes])


@dataclass(frozen=True)
class TextValue(Record):
    """A string."""

    value: str

    value_tag: ClassVar[ValueTag] = ValueTag.TEXT
    _kinds: ClassVar = {"value": kinds.Text()}
    _tag: ClassVar = "value_tag"

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 4 > end:
            raise truncation("file_metadata.complete", "len_value", pos, 4, end)
        (len_value,) = _TEXT_VALUE_LEN_VALUE.unpack_from(data, pos)
        pos += 4
        if pos + len_value > end:
            raise truncation("file_metadata.complete", "value", pos, len_value, end)
        value = read_text(data, pos, len_value, "file_metadata.text_is_utf8")
        pos += len_value
        record = new(cls)
        fields = record.__dict__
        fields["value"] = value
        return record, pos

    def _write(self) -> bytes:
        value_bytes = self.value.encode()
        return b"".join([_TEXT_VALUE_LEN_VALUE.pack(fitting(len(value_bytes), 4, "len_value")), value_bytes])


@dataclass(frozen=True)
class Int64Value(Record):
    """A signed integer."""

    value: int

    value_tag: ClassVar[ValueTag] = ValueTag.INT64
    encoded_len: ClassVar[int] = 8
    _struct: ClassVar[Struct] = _INT64_VALUE
    _kinds: ClassVar = {"value": kinds.Signed(8)}
    _tag: ClassVar = "value_tag"

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 8 > end:
            raise truncation("file_metadata.complete", "value", pos, 8, end)
        (value,) = _INT64_VALUE.unpack_from(data, pos)
        pos += 8
        record = new(cls)
        fields = record.__dict__
        fields["value"] = value
        return record, pos

    def _write(self) -> bytes:
        return _INT64_VALUE.pack(self.value)


@dataclass(frozen=True)
class Uint64Value(Record):
    """An unsigned integer."""

    value: int

    value_tag: ClassVar[ValueTag] = ValueTag.UINT64
    encoded_len: ClassVar[int] = 8
    _struct: ClassVar[Struct] = _UINT64_VALUE
    _kinds: ClassVar = {"value": kinds.Unsigned(8)}
    _tag: ClassVar = "value_tag"

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 8 > end:
            raise truncation("file_metadata.complete", "value", pos, 8, end)
        (value,) = _UINT64_VALUE.unpack_from(data, pos)
        pos += 8
        record = new(cls)
        fields = record.__dict__
        fields["value"] = value
        return record, pos

    def _write(self) -> bytes:
        return _UINT64_VALUE.pack(self.value)


@dataclass(frozen=True)
class Float64Value(Record):
    """A float."""

    value: float

    value_tag: ClassVar[ValueTag] = ValueTag.FLOAT64
    encoded_len: ClassVar[int] = 8
    _struct: ClassVar[Struct] = _FLOAT64_VALUE
    _kinds: ClassVar = {"value": kinds.Float(8)}
    _tag: ClassVar = "value_tag"

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 8 > end:
            raise truncation("file_metadata.complete", "value", pos, 8, end)
        (value,) = _FLOAT64_VALUE.unpack_from(data, pos)
        pos += 8
        record = new(cls)
        fields = record.__dict__
        fields["value"] = value
        return record, pos

    def _write(self) -> bytes:
        return _FLOAT64_VALUE.pack(self.value)


@dataclass(frozen=True)
class BoolValue(Record):
    """True or false."""

    value: bool

    value_tag: ClassVar[ValueTag] = ValueTag.BOOL
    encoded_len: ClassVar[int] = 1
    _struct: ClassVar[Struct] = _BOOL_VALUE
    _kinds: ClassVar = {"value": kinds.Boolean()}
    _tag: ClassVar = "value_tag"

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 1 > end:
            raise truncation("file_metadata.complete", "value", pos, 1, end)
        value = data[pos]
        pos += 1
        if not (value <= 1):
            raise violation("bool_value.boolean", pos - 1, value=value)
        record = new(cls)
        fields = record.__dict__
        fields["value"] = value != 0
        return record, pos

    def _write(self) -> bytes:
        return _BOOL_VALUE.pack(self.value)


@dataclass(frozen=True)
class BytesValue(Record):
    """Opaque bytes."""

    value: bytes

    value_tag: ClassVar[ValueTag] = ValueTag.BYTES
    _kinds: ClassVar = {"value": kinds.Blob()}
    _tag: ClassVar = "value_tag"

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 4 > end:
            raise truncation("file_metadata.complete", "len_value", pos, 4, end)
        (len_value,) = _BYTES_VALUE_LEN_VALUE.unpack_from(data, pos)
        pos += 4
        if pos + len_value > end:
            raise truncation("file_metadata.complete", "value", pos, len_value, end)
        value = bytes(data[pos : pos + len_value])
        pos += len_value
        record = new(cls)
        fields = record.__dict__
        fields["value"] = value
        return record, pos

    def _write(self) -> bytes:
        value_bytes = self.value
        return b"".join([_BYTES_VALUE_LEN_VALUE.pack(fitting(len(value_bytes), 4, "len_value")), value_bytes])


@dataclass(frozen=True)
class ArrayValue(Record):
    """Values of one type, without a tag of their own."""

    element_tag: ValueTag
    elements: tuple[TextValue | Int64Value | Uint64Value | Float64Value | BoolValue | BytesValue, ...]

    value_tag: ClassVar[ValueTag] = ValueTag.ARRAY
    _kinds: ClassVar = {
        "element_tag": kinds.Tag(ValueTag, 1),
        "elements": kinds.Many(
            kinds.Nested(lambda: (TextValue, Int64Value, Uint64Value, Float64Value, BoolValue, BytesValue), "value_tag")
        ),
    }
    _tag: ClassVar = "value_tag"

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 5 > end:
            raise truncation("file_metadata.complete", "element_tag to num_elements", pos, 5, end)
        (element_tag, num_elements) = _ARRAY_VALUE_ELEMENT_TAG_TO_NUM_ELEMENTS.unpack_from(data, pos)
        pos += 5
        if element_tag not in VALUE_TAG_MEMBERS:
            raise violation("array_value.element_tag_known", pos - 5, element_tag=element_tag)
        if not (element_tag != VALUE_TAG_ARRAY):
            raise violation("array_value.not_nested", pos - 5, element_tag=element_tag)
        elements: Any = []
        for _ in range(num_elements):
            item: Any
            if element_tag == VALUE_TAG_TEXT:
                item, pos = TextValue._read(data, pos, end)
            elif element_tag == VALUE_TAG_INT64:
                item, pos = Int64Value._read(data, pos, end)
            elif element_tag == VALUE_TAG_UINT64:
                item, pos = Uint64Value._read(data, pos, end)
            elif element_tag == VALUE_TAG_FLOAT64:
                item, pos = Float64Value._read(data, pos, end)
            elif element_tag == VALUE_TAG_BOOL:
                item, pos = BoolValue._read(data, pos, end)
            elif element_tag == VALUE_TAG_BYTES:
                item, pos = BytesValue._read(data, pos, end)
            else:
                raise AssertionError(f"no rule refused element_tag {element_tag}")
            elements.append(item)
        record = new(cls)
        fields = record.__dict__
        fields["element_tag"] = VALUE_TAG_MEMBERS.get(element_tag, element_tag)
        fields["elements"] = tuple(elements)
        return record, pos

    def _write(self) -> bytes:
        num_elements = fitting(len(self.elements), 4, "num_elements")
        if any(item.value_tag != self.element_tag for item in self.elements):
            raise inconsistency(self, "elements of type element_tag")
        elements_bytes = b"".join([item._write() for item in self.elements])
        return b"".join([_ARRAY_VALUE_ELEMENT_TAG_TO_NUM_ELEMENTS.pack(self.element_tag, num_elements), elements_bytes])


@dataclass(frozen=True)
class MetadataEntry(Record):
    """One key and its value."""

    key: str
    value: MetadataValue

    _kinds: ClassVar = {
        "key": kinds.Text(),
        "value": kinds.Nested(
            lambda: (TextValue, Int64Value, Uint64Value, Float64Value, BoolValue, BytesValue, ArrayValue), "value_tag"
        ),
    }

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 2 > end:
            raise truncation("file_metadata.complete", "len_key", pos, 2, end)
        (len_key,) = _METADATA_ENTRY_LEN_KEY.unpack_from(data, pos)
        pos += 2
        len_key_at = pos - 2
        if pos + len_key > end:
            raise truncation("file_metadata.complete", "key", pos, len_key, end)
        key = read_text(data, pos, len_key, "file_metadata.text_is_utf8")
        pos += len_key
        if not (len_key > 0):
            raise violation("metadata_entry.key_not_empty", len_key_at, len_key=len_key)
        if pos + 1 > end:
            raise truncation("file_metadata.complete", "value_tag", pos, 1, end)
        value_tag = data[pos]
        pos += 1
        if value_tag not in VALUE_TAG_MEMBERS:
            raise violation("metadata_entry.value_tag_known", pos - 1, value_tag=value_tag)
        value: Any
        if value_tag == VALUE_TAG_TEXT:
            value, pos = TextValue._read(data, pos, end)
        elif value_tag == VALUE_TAG_INT64:
            value, pos = Int64Value._read(data, pos, end)
        elif value_tag == VALUE_TAG_UINT64:
            value, pos = Uint64Value._read(data, pos, end)
        elif value_tag == VALUE_TAG_FLOAT64:
            value, pos = Float64Value._read(data, pos, end)
        elif value_tag == VALUE_TAG_BOOL:
            value, pos = BoolValue._read(data, pos, end)
        elif value_tag == VALUE_TAG_BYTES:
            value, pos = BytesValue._read(data, pos, end)
        elif value_tag == VALUE_TAG_ARRAY:
            value, pos = ArrayValue._read(data, pos, end)
        else:
            raise AssertionError(f"no rule refused value_tag {value_tag}")
        record = new(cls)
        fields = record.__dict__
        fields["key"] = key
        fields["value"] = value
        return record, pos

    def _write(self) -> bytes:
        value_tag = self.value.value_tag
        key_bytes = self.key.encode()
        value_bytes = self.value._write()
        return b"".join(
            [
                _METADATA_ENTRY_LEN_KEY.pack(fitting(len(key_bytes), 2, "len_key")),
                key_bytes,
                _METADATA_ENTRY_VALUE_TAG.pack(value_tag),
                value_bytes,
            ]
        )


@dataclass(frozen=True)
class FileMetadata(Entry):
    """Keys and values about the file as a whole."""

    entries: tuple[MetadataEntry, ...]

    _kinds: ClassVar = {"entries": kinds.Many(kinds.Nested(lambda: (MetadataEntry,)))}

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 4 > end:
            raise truncation("file_metadata.complete", "num_entries", pos, 4, end)
        (num_entries,) = _FILE_METADATA_NUM_ENTRIES.unpack_from(data, pos)
        pos += 4
        entries: Any = []
        for _ in range(num_entries):
            item, pos = MetadataEntry._read(data, pos, end)
            entries.append(item)
        record = new(cls)
        fields = record.__dict__
        fields["entries"] = tuple(entries)
        return record, pos

    def _write(self) -> bytes:
        num_entries = fitting(len(self.entries), 4, "num_entries")
        entries_bytes = b"".join([item._write() for item in self.entries])
        return b"".join([_FILE_METADATA_NUM_ENTRIES.pack(num_entries), entries_bytes])


MetadataValue = TextValue | Int64Value | Uint64Value | Float64Value | BoolValue | BytesValue | ArrayValue


def file_frame_faults(header: FileHeader, trailer: FileTrailer, ofs_trailer: int) -> Iterator[HurrayError]:
    """The rules between the header, the trailer and the size of a file. It has no bytes of its own."""

    if not (
        trailer.index_length <= ofs_trailer
        and trailer.index_offset <= ofs_trailer - trailer.index_length
        and (trailer.metadata_length <= ofs_trailer)
        and (trailer.metadata_offset <= ofs_trailer - trailer.metadata_length)
    ):
        yield broken(
            "file_trailer.sections_inside_file",
            f"{trailer.index_length} bytes of index at {trailer.index_offset} and {trailer.metadata_length} of metadata at {trailer.metadata_offset}, with the trailer at {ofs_trailer}",
        )
    if not ((trailer.index_offset | trailer.metadata_offset) % SECTION_ALIGNMENT == 0):
        yield broken(
            "file_trailer.sections_aligned",
            f"{trailer.index_length} bytes of index at {trailer.index_offset} and {trailer.metadata_length} of metadata at {trailer.metadata_offset}, with the trailer at {ofs_trailer}",
        )
    if not (trailer.metadata_length != 0 or header.flags & HAS_METADATA == 0):
        yield broken("file_header.flag_has_metadata", "the flag without the section")
    if not (trailer.index_crc32c == 0 or header.flags & HAS_CHECKSUM != 0):
        yield broken("file_trailer.checksum_has_flag", f"the checksum {trailer.index_crc32c:#010x}")
