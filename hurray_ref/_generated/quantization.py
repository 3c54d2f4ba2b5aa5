# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""Readers and writers for the quantization part of the format."""

from dataclasses import dataclass
from struct import Struct
from typing import Any, ClassVar, Self

from ..wire import kinds
from ..wire.reading import Bytes, new
from ..wire.records import Entry, FixedEntry
from ..wire.writing import inconsistency
from .enums import ElementType, SchemeTag
from .violations import truncation, violation

CURRENT_VERSION = 1
LOWEST_TAG = 0x00
HIGHEST_TAG = 0xFF
FIRST_RESERVED_TAG = 0x60
FIRST_PRIVATE_TAG = 0xF0
SCHEME_TAG_MEMBERS: dict[int, int] = {tag.value: tag for tag in SchemeTag}
_QUANTIZATION_DESCRIPTOR_SCHEME_VERSION_TO_FLAGS = Struct("<BH")
SCHEME_TAG_PER_TENSOR_AFFINE = 0x01
SCHEME_TAG_PER_CHANNEL_AFFINE = 0x02
SCHEME_TAG_PER_BLOCK_AFFINE = 0x03
SCHEME_TAG_NF4 = 0x04
SCHEME_TAG_MXFP = 0x05
_PER_TENSOR_AFFINE = Struct("<BBHfi4s")
_PER_TENSOR_AFFINE_SCALE_TO_RESERVED = Struct("<fi4s")
SYMMETRIC_FLAG = 0x0001
NO_BUFFER = 0xFFFFFFFF
_PER_CHANNEL_AFFINE = Struct("<BBHIIIB3s")
_PER_CHANNEL_AFFINE_AXIS_TO_RESERVED = Struct("<IIIB3s")
ELEMENT_TYPE_FLOAT32 = 0x03
ELEMENT_TYPE_MEMBERS: dict[int, int] = {tag.value: tag for tag in ElementType}
PER_BLOCK_AFFINE_MIN_BLOCK_SIZE = 2
_PER_BLOCK_AFFINE = Struct("<BBHIIIIB3s")
_PER_BLOCK_AFFINE_AXIS_TO_RESERVED = Struct("<IIIIB3s")
ELEMENT_TYPE_FLOAT16 = 0x01
ELEMENT_TYPE_BFLOAT16 = 0x02
SCALE_TYPE_ALLOWED = frozenset([ELEMENT_TYPE_FLOAT16, ELEMENT_TYPE_BFLOAT16, ELEMENT_TYPE_FLOAT32])
NF4_MIN_BLOCK_SIZE = 8
_NF4 = Struct("<BBHIII")
_NF4_AXIS_TO_SCALE_BUFFER_INDEX = Struct("<III")
MXFP_MIN_BLOCK_SIZE = 16
MAX_BLOCK_SIZE = 2048
_MXFP = Struct("<BBHIII")
_MXFP_AXIS_TO_SCALE_BUFFER_INDEX = Struct("<III")


class QuantizationDescriptor(Entry):
    """Says how stored codes become real numbers. A four-byte header, then the fields of one scheme."""

    scheme_tag: ClassVar[SchemeTag]
    current_version: ClassVar[int] = CURRENT_VERSION
    lowest_tag: ClassVar[int] = LOWEST_TAG
    highest_tag: ClassVar[int] = HIGHEST_TAG
    first_reserved_tag: ClassVar[int] = FIRST_RESERVED_TAG
    first_private_tag: ClassVar[int] = FIRST_PRIVATE_TAG
    valid_storage_types: ClassVar[tuple[ElementType, ...]]

    @classmethod
    def is_valid_storage_type(cls, value: int | str) -> bool:
        return kinds.Tag(ElementType).coerce(value, "value") in cls.valid_storage_types

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Any, int]:
        if pos + 1 > end:
            raise truncation("quantization_descriptor.complete", "scheme_tag", pos, 1, end)
        scheme_tag = data[pos]
        pos += 1
        if scheme_tag not in SCHEME_TAG_MEMBERS:
            if not (scheme_tag != LOWEST_TAG and scheme_tag != HIGHEST_TAG):
                raise violation("quantization_descriptor.tag_not_invalid", pos - 1, scheme_tag=scheme_tag)
            if not (scheme_tag < FIRST_RESERVED_TAG or scheme_tag >= FIRST_PRIVATE_TAG):
                raise violation("quantization_descriptor.tag_not_reserved", pos - 1, scheme_tag=scheme_tag)
            if not (scheme_tag < FIRST_PRIVATE_TAG):
                raise violation("quantization_descriptor.tag_not_private", pos - 1, scheme_tag=scheme_tag)
        if scheme_tag not in SCHEME_TAG_MEMBERS:
            raise violation("quantization_descriptor.tag_assigned", pos - 1, scheme_tag=scheme_tag)
        if pos + 3 > end:
            raise truncation("quantization_descriptor.complete", "scheme_version to flags", pos, 3, end)
        (scheme_version, flags) = _QUANTIZATION_DESCRIPTOR_SCHEME_VERSION_TO_FLAGS.unpack_from(data, pos)
        pos += 3
        if not (scheme_version <= CURRENT_VERSION):
            raise violation("quantization_descriptor.version_not_newer", pos - 3, scheme_version=scheme_version)
        if not (scheme_version != 0):
            raise violation("quantization_descriptor.version_not_zero", pos - 3, scheme_version=scheme_version)
        if scheme_tag == SCHEME_TAG_PER_TENSOR_AFFINE:
            return PerTensorAffine._read_body(data, pos, end, flags, pos - 2)
        elif scheme_tag == SCHEME_TAG_PER_CHANNEL_AFFINE:
            return PerChannelAffine._read_body(data, pos, end, flags, pos - 2)
        elif scheme_tag == SCHEME_TAG_PER_BLOCK_AFFINE:
            return PerBlockAffine._read_body(data, pos, end, flags, pos - 2)
        elif scheme_tag == SCHEME_TAG_NF4:
            return Nf4._read_body(data, pos, end, flags, pos - 2)
        elif scheme_tag == SCHEME_TAG_MXFP:
            return Mxfp._read_body(data, pos, end, flags, pos - 2)
        else:
            raise AssertionError(f"no rule refused scheme_tag {scheme_tag}")


@dataclass(frozen=True)
class PerTensorAffine(QuantizationDescriptor, FixedEntry):
    """One scale and one zero point for all elements. A code `q` stands for `scale * (q - zero_point)`."""

    scale: float
    zero_point: int = 0
    """The code that stands for 0."""

    scheme_tag: ClassVar[SchemeTag] = SchemeTag.PER_TENSOR_AFFINE
    valid_storage_types: ClassVar[tuple[ElementType, ...]] = (
        ElementType.INT8,
        ElementType.UINT8,
        ElementType.INT16,
        ElementType.UINT16,
        ElementType.INT32,
        ElementType.UINT32,
        ElementType.INT4,
        ElementType.UINT4,
        ElementType.INT2,
        ElementType.UINT2,
    )
    encoded_len: ClassVar[int] = 16
    _struct: ClassVar[Struct] = _PER_TENSOR_AFFINE
    _kinds: ClassVar = {"scale": kinds.Float(4), "zero_point": kinds.Signed(4)}
    _tag: ClassVar = "scheme_tag"

    @classmethod
    def symmetric(cls, scale: float) -> Self:
        return cls(scale=scale)

    @classmethod
    def asymmetric(cls, scale: float, zero_point: int) -> Self:
        return cls(scale=scale, zero_point=zero_point)

    @property
    def is_symmetric(self) -> bool:
        return self.zero_point == 0

    @classmethod
    def _read_body(cls, data: Bytes, pos: int, end: int, flags: int, flags_at: int) -> tuple[Self, int]:
        if pos + 12 > end:
            raise truncation("quantization_descriptor.complete", "scale to reserved", pos, 12, end)
        (scale, zero_point, reserved) = _PER_TENSOR_AFFINE_SCALE_TO_RESERVED.unpack_from(data, pos)
        pos += 12
        if not (flags == 0):
            raise violation("per_tensor_affine.no_flags", flags_at, flags=flags)
        if not (scale - scale == 0.0):
            raise violation("per_tensor_affine.scale_finite", pos - 12, scale=scale)
        if not (scale != 0.0):
            raise violation("per_tensor_affine.scale_not_zero", pos - 12, scale=scale)
        if not (reserved == b"\x00\x00\x00\x00"):
            raise violation("per_tensor_affine.reserved_zero", pos - 4, reserved=reserved)
        record = new(cls)
        fields = record.__dict__
        fields["scale"] = scale
        fields["zero_point"] = zero_point
        return record, pos

    def _values(self) -> tuple[Any, ...]:
        return (self.scheme_tag, CURRENT_VERSION, 0, self.scale, self.zero_point, b"\x00\x00\x00\x00")


@dataclass(frozen=True)
class PerChannelAffine(QuantizationDescriptor, FixedEntry):
    """One scale, and one zero point unless symmetric, for each index along an axis."""

    axis: int
    """The quantized axis, counted from 0."""

    scale_buffer_index: int
    """The buffer of scales, by its place in the table."""

    zero_point_buffer_index: int | None = None
    """The buffer of int32 zero points, unless symmetric."""

    scale_type: ElementType = ElementType.FLOAT32

    scheme_tag: ClassVar[SchemeTag] = SchemeTag.PER_CHANNEL_AFFINE
    symmetric_flag: ClassVar[int] = SYMMETRIC_FLAG
    no_buffer: ClassVar[int] = NO_BUFFER
    valid_storage_types: ClassVar[tuple[ElementType, ...]] = (
        ElementType.INT8,
        ElementType.UINT8,
        ElementType.INT16,
        ElementType.UINT16,
        ElementType.INT32,
        ElementType.UINT32,
        ElementType.INT4,
        ElementType.UINT4,
        ElementType.INT2,
        ElementType.UINT2,
    )
    encoded_len: ClassVar[int] = 20
    _struct: ClassVar[Struct] = _PER_CHANNEL_AFFINE
    _kinds: ClassVar = {
        "axis": kinds.Unsigned(4),
        "scale_buffer_index": kinds.Unsigned(4),
        "zero_point_buffer_index": kinds.Optional(kinds.Unsigned(4), NO_BUFFER),
        "scale_type": kinds.Tag(ElementType, 1),
    }
    _tag: ClassVar = "scheme_tag"

    @classmethod
    def symmetric(cls, axis: int, scale_buffer_index: int) -> Self:
        return cls(axis=axis, scale_buffer_index=scale_buffer_index)

    @classmethod
    def asymmetric(cls, axis: int, scale_buffer_index: int, zero_point_buffer_index: int) -> Self:
        if zero_point_buffer_index is None:
            raise inconsistency(cls, "a zero_point_buffer_index in its asymmetric form")
        return cls(axis=axis, scale_buffer_index=scale_buffer_index, zero_point_buffer_index=zero_point_buffer_index)

    @property
    def is_symmetric(self) -> bool:
        return (NO_BUFFER if self.zero_point_buffer_index is None else self.zero_point_buffer_index) == NO_BUFFER

    @classmethod
    def _read_body(cls, data: Bytes, pos: int, end: int, flags: int, flags_at: int) -> tuple[Self, int]:
        if pos + 16 > end:
            raise truncation("quantization_descriptor.complete", "axis to reserved", pos, 16, end)
        (axis, scale_buffer_index, zero_point_buffer_index, scale_type, reserved) = (
            _PER_CHANNEL_AFFINE_AXIS_TO_RESERVED.unpack_from(data, pos)
        )
        pos += 16
        if not (flags & ~SYMMETRIC_FLAG == 0):
            raise violation("per_channel_affine.known_flags", flags_at, flags=flags)
        if not (scale_type == ELEMENT_TYPE_FLOAT32):
            raise violation("per_channel_affine.scale_type_float32", pos - 4, scale_type=scale_type)
        if not (reserved == b"\x00\x00\x00"):
            raise violation("per_channel_affine.reserved_zero", pos - 3, reserved=reserved)
        if not (scale_buffer_index != NO_BUFFER):
            raise violation("per_channel_affine.has_scale_buffer", pos - 12, scale_buffer_index=scale_buffer_index)
        is_symmetric = zero_point_buffer_index == NO_BUFFER
        if not (is_symmetric or flags & SYMMETRIC_FLAG == 0):
            raise violation(
                "per_channel_affine.symmetric_has_no_zero_points",
                pos - 8,
                zero_point_buffer_index=zero_point_buffer_index,
                flags=flags,
            )
        if not (not is_symmetric or flags & SYMMETRIC_FLAG != 0):
            raise violation(
                "per_channel_affine.asymmetric_has_zero_points",
                pos - 8,
                zero_point_buffer_index=zero_point_buffer_index,
                flags=flags,
            )
        record = new(cls)
        fields = record.__dict__
        fields["axis"] = axis
        fields["scale_buffer_index"] = scale_buffer_index
        fields["zero_point_buffer_index"] = None if zero_point_buffer_index == NO_BUFFER else zero_point_buffer_index
        fields["scale_type"] = ELEMENT_TYPE_MEMBERS.get(scale_type, scale_type)
        return record, pos

    def _values(self) -> tuple[Any, ...]:
        return (
            self.scheme_tag,
            CURRENT_VERSION,
            ((NO_BUFFER if self.zero_point_buffer_index is None else self.zero_point_buffer_index) == NO_BUFFER)
            * SYMMETRIC_FLAG,
            self.axis,
            self.scale_buffer_index,
            NO_BUFFER if self.zero_point_buffer_index is None else self.zero_point_buffer_index,
            self.scale_type,
            b"\x00\x00\x00",
        )


@dataclass(frozen=True)
class PerBlockAffine(QuantizationDescriptor, FixedEntry):
    """One scale, and one zero point unless symmetric, for each run of `block_size` elements along an axis. Blocks
    are numbered in row-major order over the other axes, with the position along `axis` fastest.
    """

    axis: int
    """The quantized axis, counted from 0."""

    block_size: int
    """How many elements along the axis share a scale."""

    scale_buffer_index: int
    """The buffer of scales, by its place in the table."""

    zero_point_buffer_index: int | None = None
    """The buffer of int32 zero points, unless symmetric."""

    scale_type: ElementType = ElementType.FLOAT32

    scheme_tag: ClassVar[SchemeTag] = SchemeTag.PER_BLOCK_AFFINE
    min_block_size: ClassVar[int] = PER_BLOCK_AFFINE_MIN_BLOCK_SIZE
    symmetric_flag: ClassVar[int] = SYMMETRIC_FLAG
    no_buffer: ClassVar[int] = NO_BUFFER
    valid_storage_types: ClassVar[tuple[ElementType, ...]] = (
        ElementType.INT8,
        ElementType.UINT8,
        ElementType.INT4,
        ElementType.UINT4,
        ElementType.INT2,
        ElementType.UINT2,
    )
    encoded_len: ClassVar[int] = 24
    _struct: ClassVar[Struct] = _PER_BLOCK_AFFINE
    _kinds: ClassVar = {
        "axis": kinds.Unsigned(4),
        "block_size": kinds.Unsigned(4),
        "scale_buffer_index": kinds.Unsigned(4),
        "zero_point_buffer_index": kinds.Optional(kinds.Unsigned(4), NO_BUFFER),
        "scale_type": kinds.Tag(ElementType, 1),
    }
    _tag: ClassVar = "scheme_tag"

    @classmethod
    def symmetric(
        cls, axis: int, block_size: int, scale_buffer_index: int, scale_type: ElementType = ElementType.FLOAT32
    ) -> Self:
        return cls(axis=axis, block_size=block_size, scale_buffer_index=scale_buffer_index, scale_type=scale_type)

    @classmethod
    def asymmetric(
        cls,
        axis: int,
        block_size: int,
        scale_buffer_index: int,
        zero_point_buffer_index: int,
        scale_type: ElementType = ElementType.FLOAT32,
    ) -> Self:
        if zero_point_buffer_index is None:
            raise inconsistency(cls, "a zero_point_buffer_index in its asymmetric form")
        return cls(
            axis=axis,
            block_size=block_size,
            scale_buffer_index=scale_buffer_index,
            zero_point_buffer_index=zero_point_buffer_index,
            scale_type=scale_type,
        )

    @property
    def is_symmetric(self) -> bool:
        return (NO_BUFFER if self.zero_point_buffer_index is None else self.zero_point_buffer_index) == NO_BUFFER

    @classmethod
    def _read_body(cls, data: Bytes, pos: int, end: int, flags: int, flags_at: int) -> tuple[Self, int]:
        if pos + 20 > end:
            raise truncation("quantization_descriptor.complete", "axis to reserved", pos, 20, end)
        (axis, block_size, scale_buffer_index, zero_point_buffer_index, scale_type, reserved) = (
            _PER_BLOCK_AFFINE_AXIS_TO_RESERVED.unpack_from(data, pos)
        )
        pos += 20
        if not (flags & ~SYMMETRIC_FLAG == 0):
            raise violation("per_block_affine.known_flags", flags_at, flags=flags)
        if not (block_size >= PER_BLOCK_AFFINE_MIN_BLOCK_SIZE):
            raise violation("per_block_affine.block_size_minimum", pos - 16, block_size=block_size)
        if not (block_size & block_size - 1 == 0):
            raise violation("per_block_affine.block_size_power_of_two", pos - 16, block_size=block_size)
        if scale_type not in SCALE_TYPE_ALLOWED:
            raise violation("per_block_affine.scale_type_allowed", pos - 4, scale_type=scale_type)
        if not (reserved == b"\x00\x00\x00"):
            raise violation("per_block_affine.reserved_zero", pos - 3, reserved=reserved)
        if not (scale_buffer_index != NO_BUFFER):
            raise violation("per_block_affine.has_scale_buffer", pos - 12, scale_buffer_index=scale_buffer_index)
        is_symmetric = zero_point_buffer_index == NO_BUFFER
        if not (is_symmetric or flags & SYMMETRIC_FLAG == 0):
            raise violation(
                "per_block_affine.symmetric_has_no_zero_points",
                pos - 8,
                zero_point_buffer_index=zero_point_buffer_index,
                flags=flags,
            )
        if not (not is_symmetric or flags & SYMMETRIC_FLAG != 0):
            raise violation(
                "per_block_affine.asymmetric_has_zero_points",
                pos - 8,
                zero_point_buffer_index=zero_point_buffer_index,
                flags=flags,
            )
        record = new(cls)
        fields = record.__dict__
        fields["axis"] = axis
        fields["block_size"] = block_size
        fields["scale_buffer_index"] = scale_buffer_index
        fields["zero_point_buffer_index"] = None if zero_point_buffer_index == NO_BUFFER else zero_point_buffer_index
        fields["scale_type"] = ELEMENT_TYPE_MEMBERS.get(scale_type, scale_type)
        return record, pos

    def _values(self) -> tuple[Any, ...]:
        return (
            self.scheme_tag,
            CURRENT_VERSION,
            ((NO_BUFFER if self.zero_point_buffer_index is None else self.zero_point_buffer_index) == NO_BUFFER)
            * SYMMETRIC_FLAG,
            self.axis,
            self.block_size,
            self.scale_buffer_index,
            NO_BUFFER if self.zero_point_buffer_index is None else self.zero_point_buffer_index,
            self.scale_type,
            b"\x00\x00\x00",
        )


@dataclass(frozen=True)
class Nf4(QuantizationDescriptor, FixedEntry):
    """Four-bit codes that pick one of sixteen levels, times one float32 scale for each block."""

    axis: int
    """The quantized axis, counted from 0."""

    block_size: int
    """How many elements along the axis share a scale."""

    scale_buffer_index: int
    """The buffer of scales, by its place in the table."""

    scheme_tag: ClassVar[SchemeTag] = SchemeTag.NF4
    min_block_size: ClassVar[int] = NF4_MIN_BLOCK_SIZE
    no_buffer: ClassVar[int] = NO_BUFFER
    scale_type: ClassVar[ElementType] = ElementType.FLOAT32
    levels: ClassVar[tuple[float, ...]] = (
        -1.0,
        -0.6961928009986877,
        -0.5250730514526367,
        -0.39491748809814453,
        -0.28444138169288635,
        -0.18477343022823334,
        -0.09105003625154495,
        0.0,
        0.07958029955625534,
        0.16093020141124725,
        0.24611230194568634,
        0.33791524171829224,
        0.44070982933044434,
        0.5626170039176941,
        0.7229568362236023,
        1.0,
    )
    valid_storage_types: ClassVar[tuple[ElementType, ...]] = (ElementType.UINT4,)
    encoded_len: ClassVar[int] = 16
    _struct: ClassVar[Struct] = _NF4
    _kinds: ClassVar = {
        "axis": kinds.Unsigned(4),
        "block_size": kinds.Unsigned(4),
        "scale_buffer_index": kinds.Unsigned(4),
    }
    _tag: ClassVar = "scheme_tag"

    @classmethod
    def _read_body(cls, data: Bytes, pos: int, end: int, flags: int, flags_at: int) -> tuple[Self, int]:
        if pos + 12 > end:
            raise truncation("quantization_descriptor.complete", "axis to scale_buffer_index", pos, 12, end)
        (axis, block_size, scale_buffer_index) = _NF4_AXIS_TO_SCALE_BUFFER_INDEX.unpack_from(data, pos)
        pos += 12
        if not (flags == 0):
            raise violation("nf4.no_flags", flags_at, flags=flags)
        if not (block_size >= NF4_MIN_BLOCK_SIZE):
            raise violation("nf4.block_size_minimum", pos - 8, block_size=block_size)
        if not (block_size & block_size - 1 == 0):
            raise violation("nf4.block_size_power_of_two", pos - 8, block_size=block_size)
        if not (scale_buffer_index != NO_BUFFER):
            raise violation("nf4.has_scale_buffer", pos - 4, scale_buffer_index=scale_buffer_index)
        record = new(cls)
        fields = record.__dict__
        fields["axis"] = axis
        fields["block_size"] = block_size
        fields["scale_buffer_index"] = scale_buffer_index
        return record, pos

    def _values(self) -> tuple[Any, ...]:
        return (self.scheme_tag, CURRENT_VERSION, 0, self.axis, self.block_size, self.scale_buffer_index)


@dataclass(frozen=True)
class Mxfp(QuantizationDescriptor, FixedEntry):
    """Microscaling. Narrow floats or integers, times one power of two for each block."""

    axis: int
    """The quantized axis, counted from 0."""

    block_size: int
    """How many elements along the axis share a scale."""

    scale_buffer_index: int
    """The buffer of scales, by its place in the table."""

    scheme_tag: ClassVar[SchemeTag] = SchemeTag.MXFP
    min_block_size: ClassVar[int] = MXFP_MIN_BLOCK_SIZE
    max_block_size: ClassVar[int] = MAX_BLOCK_SIZE
    no_buffer: ClassVar[int] = NO_BUFFER
    scale_type: ClassVar[ElementType] = ElementType.FLOAT8_E8M0
    valid_storage_types: ClassVar[tuple[ElementType, ...]] = (
        ElementType.FLOAT8_E4M3,
        ElementType.FLOAT8_E5M2,
        ElementType.FLOAT4_E2M1,
        ElementType.FLOAT6_E2M3,
        ElementType.FLOAT6_E3M2,
        ElementType.INT8,
        ElementType.INT4,
    )
    encoded_len: ClassVar[int] = 16
    _struct: ClassVar[Struct] = _MXFP
    _kinds: ClassVar = {
        "axis": kinds.Unsigned(4),
        "block_size": kinds.Unsigned(4),
        "scale_buffer_index": kinds.Unsigned(4),
    }
    _tag: ClassVar = "scheme_tag"

    @classmethod
    def _read_body(cls, data: Bytes, pos: int, end: int, flags: int, flags_at: int) -> tuple[Self, int]:
        if pos + 12 > end:
            raise truncation("quantization_descriptor.complete", "axis to scale_buffer_index", pos, 12, end)
        (axis, block_size, scale_buffer_index) = _MXFP_AXIS_TO_SCALE_BUFFER_INDEX.unpack_from(data, pos)
        pos += 12
        if not (flags == 0):
            raise violation("mxfp.no_flags", flags_at, flags=flags)
        if not (block_size >= MXFP_MIN_BLOCK_SIZE):
            raise violation("mxfp.block_size_minimum", pos - 8, block_size=block_size)
        if not (block_size <= MAX_BLOCK_SIZE):
            raise violation("mxfp.block_size_maximum", pos - 8, block_size=block_size)
        if not (block_size & block_size - 1 == 0):
            raise violation("mxfp.block_size_power_of_two", pos - 8, block_size=block_size)
        if not (scale_buffer_index != NO_BUFFER):
            raise violation("mxfp.has_scale_buffer", pos - 4, scale_buffer_index=scale_buffer_index)
        record = new(cls)
        fields = record.__dict__
        fields["axis"] = axis
        fields["block_size"] = block_size
        fields["scale_buffer_index"] = scale_buffer_index
        return record, pos

    def _values(self) -> tuple[Any, ...]:
        return (self.scheme_tag, CURRENT_VERSION, 0, self.axis, self.block_size, self.scale_buffer_index)


Scheme = PerTensorAffine | PerChannelAffine | PerBlockAffine | Nf4 | Mxfp
