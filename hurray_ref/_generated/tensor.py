# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""Readers and writers for the tensor part of the format."""

from dataclasses import dataclass
from struct import Struct
from typing import Any, ClassVar, Self

from ..wire import kinds
from ..wire.reading import ArrayStructs, Bytes, names_in, new, without_sentinel
from ..wire.records import Entry, Record
from ..wire.writing import fitting, inconsistency, with_sentinel
from .enums import Device, ElementType, LayoutTag, MemberRole, MemoryClass, SyncMode
from .layouts import (
    BlockPaged,
    ColumnMajor,
    CompositeHead,
    Coo,
    Csc,
    Csf,
    Csr,
    Hilbert,
    Morton,
    PrivateLayout,
    RowMajor,
    Strided,
    Tiled,
)
from .quantization import Mxfp, Nf4, PerBlockAffine, PerChannelAffine, PerTensorAffine, QuantizationDescriptor, Scheme
from .violations import broken, truncation, violation

BUFFER_HANDLE_MIN_ALIGNMENT = 64
PAGE_ALIGNMENT = 4096
FIRST_PRIVATE_TAG = 0xF0
LAST_PRIVATE_TAG = 0xFE
_BUFFER_HANDLE = Struct("<QIBBBB")
DEVICE_MEMBERS: dict[int, int] = {tag.value: tag for tag in Device}
SYNC_MODE_MEMBERS: dict[int, int] = {tag.value: tag for tag in SyncMode}
SYNC_MODE_PRODUCER_SYNCED = 0x00
DEVICE_CPU = 0x00
MEMORY_CLASS_MEMBERS: dict[int, int] = {tag.value: tag for tag in MemoryClass}
MEMORY_CLASS_STANDARD = 0x00
MEMORY_CLASS_PEER = 0x03
DEVICE_CUDA = 0x01
DEVICE_ROCM = 0x02
DEVICE_VULKAN = 0x04
DEVICE_LEVEL_ZERO = 0x07
DEVICE_HAS_PEERS = frozenset([DEVICE_CUDA, DEVICE_ROCM, DEVICE_VULKAN, DEVICE_LEVEL_ZERO])
MEMORY_CLASS_UNIFIED = 0x02
DEVICE_WEBGPU = 0x05
_SHARD_PARENT_SHAPE = ArrayStructs("<", "Q")
_SHARD_SHARD_OFFSET = ArrayStructs("<", "Q")
NNZ_VALID = 0x01
SPARSITY_VALID = 0x02
VALUE_RANGE_VALID = 0x04
VALUE_STATS_VALID = 0x08
NM_SPARSITY_VALID = 0x10
NAN_INF_VALID = 0x20
ALL_VALID = NNZ_VALID | SPARSITY_VALID | VALUE_RANGE_VALID | VALUE_STATS_VALID | NM_SPARSITY_VALID | NAN_INF_VALID
_STATISTICS = Struct("<I4sQddddddBBBB4s")
_EXTENSION_TYPE = Struct("<IBBBBBB2sIBB2s")
_COMPOSITE_MEMBER = Struct("<B15s")
MEMBER_ROLE_MEMBERS: dict[int, int] = {tag.value: tag for tag in MemberRole}
CURRENT_MAJOR = 1
PREFIX_LENGTH = 10
HEADER_LENGTH = 20
HAS_QUANTIZATION = 0x01
HAS_SHARD = 0x02
HAS_EXTENSION_TYPE = 0x04
HAS_STATISTICS = 0x08
HAS_COMPOSITE_MEMBER = 0x10
ALL_FLAGS = HAS_QUANTIZATION | HAS_SHARD | HAS_EXTENSION_TYPE | HAS_STATISTICS | HAS_COMPOSITE_MEMBER
MAX_RANK = 64
DYNAMIC = 0xFFFFFFFFFFFFFFFF
_TENSOR_DESCRIPTOR_MAGIC = Struct("<4s")
_TENSOR_DESCRIPTOR_VERSION_MAJOR_TO_DESCRIPTOR_LENGTH = Struct("<BBI")
_TENSOR_DESCRIPTOR_FLAGS_TO_RANK = Struct("<IBBI")
ELEMENT_TYPE_MEMBERS: dict[int, int] = {tag.value: tag for tag in ElementType}
LAYOUT_TAG_MEMBERS: dict[int, int] = {tag.value: tag for tag in LayoutTag}
LAYOUT_TAG_ROW_MAJOR = 0x01
LAYOUT_TAG_COMPOSITE_HEAD = 0x0B
LAYOUT_TAG_BLOCK_PAGED = 0x0A
LAYOUT_TAG_CSF = 0x09
_TENSOR_DESCRIPTOR_SHAPE = ArrayStructs("<", "Q")
_TENSOR_DESCRIPTOR_BYTE_OFFSET = Struct("<Q")
LAYOUT_TAG_COO = 0x06
LAYOUT_TAG_COLUMN_MAJOR = 0x02
LAYOUT_TAG_STRIDED = 0x03
LAYOUT_TAG_TILED = 0x04
LAYOUT_TAG_MORTON = 0x05
LAYOUT_TAG_CSR = 0x07
LAYOUT_TAG_CSC = 0x08
LAYOUT_TAG_HILBERT = 0x40
_TENSOR_DESCRIPTOR_LEN_QUANTIZATION = Struct("<I")
SPARSE = frozenset([LAYOUT_TAG_COO, LAYOUT_TAG_CSR, LAYOUT_TAG_CSC, LAYOUT_TAG_CSF])
SCHEME_TAG_PER_TENSOR_AFFINE = 0x01
ELEMENT_TYPE_INT8 = 0x10
ELEMENT_TYPE_UINT8 = 0x11
ELEMENT_TYPE_INT16 = 0x12
ELEMENT_TYPE_UINT16 = 0x13
ELEMENT_TYPE_INT32 = 0x14
ELEMENT_TYPE_UINT32 = 0x15
ELEMENT_TYPE_INT4 = 0x48
ELEMENT_TYPE_UINT4 = 0x49
ELEMENT_TYPE_INT2 = 0x4A
ELEMENT_TYPE_UINT2 = 0x4B
AFFINE_STORAGE = frozenset(
    [
        ELEMENT_TYPE_INT8,
        ELEMENT_TYPE_UINT8,
        ELEMENT_TYPE_INT16,
        ELEMENT_TYPE_UINT16,
        ELEMENT_TYPE_INT32,
        ELEMENT_TYPE_UINT32,
        ELEMENT_TYPE_INT4,
        ELEMENT_TYPE_UINT4,
        ELEMENT_TYPE_INT2,
        ELEMENT_TYPE_UINT2,
    ]
)
SCHEME_TAG_PER_CHANNEL_AFFINE = 0x02
SCHEME_TAG_PER_BLOCK_AFFINE = 0x03
BLOCK_STORAGE = frozenset(
    [
        ELEMENT_TYPE_INT8,
        ELEMENT_TYPE_UINT8,
        ELEMENT_TYPE_INT4,
        ELEMENT_TYPE_UINT4,
        ELEMENT_TYPE_INT2,
        ELEMENT_TYPE_UINT2,
    ]
)
SCHEME_TAG_NF4 = 0x04
SCHEME_TAG_MXFP = 0x05
ELEMENT_TYPE_FLOAT8_E4M3 = 0x40
ELEMENT_TYPE_FLOAT8_E5M2 = 0x41
ELEMENT_TYPE_FLOAT4_E2M1 = 0x43
ELEMENT_TYPE_FLOAT6_E2M3 = 0x44
ELEMENT_TYPE_FLOAT6_E3M2 = 0x45
MXFP_STORAGE = frozenset(
    [
        ELEMENT_TYPE_FLOAT8_E4M3,
        ELEMENT_TYPE_FLOAT8_E5M2,
        ELEMENT_TYPE_FLOAT4_E2M1,
        ELEMENT_TYPE_FLOAT6_E2M3,
        ELEMENT_TYPE_FLOAT6_E3M2,
        ELEMENT_TYPE_INT8,
        ELEMENT_TYPE_INT4,
    ]
)
HAS_AXIS = frozenset([SCHEME_TAG_PER_CHANNEL_AFFINE, SCHEME_TAG_PER_BLOCK_AFFINE, SCHEME_TAG_NF4, SCHEME_TAG_MXFP])
HAS_BLOCKS = frozenset([SCHEME_TAG_PER_BLOCK_AFFINE, SCHEME_TAG_NF4, SCHEME_TAG_MXFP])
_TENSOR_DESCRIPTOR_NUM_BUFFERS = Struct("<B")
_TENSOR_DESCRIPTOR_MAGIC_TO_DESCRIPTOR_LENGTH = Struct("<4sBBI")


@dataclass(frozen=True)
class BufferHandle(Record):
    """The size and place of one buffer. Its bytes travel separately."""

    byte_size: int
    alignment: int = 64
    """What the address in memory is a multiple of."""

    device: Device | int = Device.CPU
    sync_mode: SyncMode = SyncMode.PRODUCER_SYNCED
    """How a consumer knows that the writes are done."""

    memory_class: MemoryClass | int = MemoryClass.STANDARD

    min_alignment: ClassVar[int] = BUFFER_HANDLE_MIN_ALIGNMENT
    page_alignment: ClassVar[int] = PAGE_ALIGNMENT
    first_private_tag: ClassVar[int] = FIRST_PRIVATE_TAG
    last_private_tag: ClassVar[int] = LAST_PRIVATE_TAG
    encoded_len: ClassVar[int] = 16
    _struct: ClassVar[Struct] = _BUFFER_HANDLE
    _kinds: ClassVar = {
        "byte_size": kinds.Unsigned(8),
        "alignment": kinds.Unsigned(4),
        "device": kinds.Tag(Device, 1),
        "sync_mode": kinds.Tag(SyncMode, 1),
        "memory_class": kinds.Tag(MemoryClass, 1),
    }

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 16 > end:
            raise truncation("tensor_descriptor.complete", "byte_size to reserved", pos, 16, end)
        (byte_size, alignment, device, sync_mode, memory_class, reserved) = _BUFFER_HANDLE.unpack_from(data, pos)
        pos += 16
        if not (alignment != 0 and alignment & alignment - 1 == 0):
            raise violation("buffer_handle.alignment_power_of_two", pos - 8, alignment=alignment)
        if not (alignment >= BUFFER_HANDLE_MIN_ALIGNMENT or byte_size == 0):
            raise violation("buffer_handle.alignment_minimum", pos - 8, alignment=alignment, byte_size=byte_size)
        if device not in DEVICE_MEMBERS:
            device_is_private = device >= FIRST_PRIVATE_TAG and device <= LAST_PRIVATE_TAG
            if not (device_is_private or device in DEVICE_MEMBERS):
                raise violation("buffer_handle.device_known", pos - 4, device=device)
        if sync_mode not in SYNC_MODE_MEMBERS:
            raise violation("buffer_handle.sync_mode_known", pos - 3, sync_mode=sync_mode)
        if not (sync_mode == SYNC_MODE_PRODUCER_SYNCED or device != DEVICE_CPU):
            raise violation("buffer_handle.cpu_is_synced", pos - 3, sync_mode=sync_mode, device=device)
        if memory_class not in MEMORY_CLASS_MEMBERS:
            memory_class_is_private = memory_class >= FIRST_PRIVATE_TAG and memory_class <= LAST_PRIVATE_TAG
            if not (memory_class_is_private or memory_class in MEMORY_CLASS_MEMBERS):
                raise violation("buffer_handle.memory_class_known", pos - 2, memory_class=memory_class)
        if memory_class != MEMORY_CLASS_STANDARD:
            memory_class_is_private = memory_class >= FIRST_PRIVATE_TAG and memory_class <= LAST_PRIVATE_TAG
            device_is_private = device >= FIRST_PRIVATE_TAG and device <= LAST_PRIVATE_TAG
            device_shares_with_host = device != DEVICE_WEBGPU and (not device_is_private)
            if not (
                (memory_class_is_private and device_is_private)
                or (memory_class == MEMORY_CLASS_PEER and device in DEVICE_HAS_PEERS)
                or (memory_class <= MEMORY_CLASS_UNIFIED and device_shares_with_host)
            ):
                raise violation(
                    "buffer_handle.memory_class_suits_device", pos - 2, memory_class=memory_class, device=device
                )
        if not (reserved == 0):
            raise violation("buffer_handle.reserved_zero", pos - 1, reserved=reserved)
        record = new(cls)
        fields = record.__dict__
        fields["byte_size"] = byte_size
        fields["alignment"] = alignment
        fields["device"] = DEVICE_MEMBERS.get(device, device)
        fields["sync_mode"] = SYNC_MODE_MEMBERS.get(sync_mode, sync_mode)
        fields["memory_class"] = MEMORY_CLASS_MEMBERS.get(memory_class, memory_class)
        return record, pos

    def _write(self) -> bytes:
        return _BUFFER_HANDLE.pack(self.byte_size, self.alignment, self.device, self.sync_mode, self.memory_class, 0)


@dataclass(frozen=True)
class Shard(Record):
    """Places the tensor as a box inside a larger one."""

    parent_shape: tuple[int, ...]
    """The shape of the whole."""

    shard_offset: tuple[int, ...]
    """The index of the first element in the whole."""

    _kinds: ClassVar = {"parent_shape": kinds.Many(kinds.Unsigned(8)), "shard_offset": kinds.Many(kinds.Unsigned(8))}
    _needs_context: ClassVar = True

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int, rank: int) -> tuple[Self, int]:
        if pos + 8 * rank > end:
            raise truncation("tensor_descriptor.complete", "parent_shape", pos, 8 * rank, end)
        parent_shape = _SHARD_PARENT_SHAPE[rank].unpack_from(data, pos)
        pos += 8 * rank
        if pos + 8 * rank > end:
            raise truncation("tensor_descriptor.complete", "shard_offset", pos, 8 * rank, end)
        shard_offset = _SHARD_SHARD_OFFSET[rank].unpack_from(data, pos)
        pos += 8 * rank
        record = new(cls)
        fields = record.__dict__
        fields["parent_shape"] = parent_shape
        fields["shard_offset"] = shard_offset
        return record, pos

    def _write(self, rank: int) -> bytes:
        if len(self.parent_shape) != rank:
            raise inconsistency(self, f"{rank} entries in parent_shape")
        if len(self.shard_offset) != rank:
            raise inconsistency(self, f"{rank} entries in shard_offset")
        return b"".join(
            [
                _SHARD_PARENT_SHAPE[len(self.parent_shape)].pack(*self.parent_shape),
                _SHARD_SHARD_OFFSET[len(self.shard_offset)].pack(*self.shard_offset),
            ]
        )


@dataclass(frozen=True)
class Statistics(Record):
    """Hints about the values. A field counts only if its bit in `computed_mask` is set."""

    computed_mask: int
    nnz: int = 0
    """How many elements are not zero. Its bit is `nnz_valid`."""

    sparsity_ratio: float = 0.0
    """The share of zeros, from 0 to 1. Its bit is `sparsity_valid`."""

    value_min: float = 0.0
    """The lowest value. Its bit is `value_range_valid`."""

    value_max: float = 0.0
    """The highest value. Its bit is `value_range_valid`."""

    value_abs_max: float = 0.0
    """The largest magnitude. Its bit is `value_range_valid`."""

    value_mean: float = 0.0
    """The mean of the values. Its bit is `value_stats_valid`."""

    value_stddev: float = 0.0
    """The population standard deviation. Its bit is `value_stats_valid`."""

    nm_n: int = 0
    """N in an N:M pattern of sparsity. Its bit is `nm_sparsity_valid`."""

    nm_m: int = 0
    """M in that pattern. Its bit is `nm_sparsity_valid`."""

    has_nan: int = 0
    """1 if an element is NaN, or else 0. Its bit is `nan_inf_valid`."""

    has_inf: int = 0
    """1 if an element is infinite, or else 0. Its bit is `nan_inf_valid`."""

    nnz_valid: ClassVar[int] = NNZ_VALID
    sparsity_valid: ClassVar[int] = SPARSITY_VALID
    value_range_valid: ClassVar[int] = VALUE_RANGE_VALID
    value_stats_valid: ClassVar[int] = VALUE_STATS_VALID
    nm_sparsity_valid: ClassVar[int] = NM_SPARSITY_VALID
    nan_inf_valid: ClassVar[int] = NAN_INF_VALID
    all_valid: ClassVar[int] = ALL_VALID
    encoded_len: ClassVar[int] = 72
    _struct: ClassVar[Struct] = _STATISTICS
    _kinds: ClassVar = {
        "computed_mask": kinds.Unsigned(4),
        "nnz": kinds.Unsigned(8),
        "sparsity_ratio": kinds.Float(8),
        "value_min": kinds.Float(8),
        "value_max": kinds.Float(8),
        "value_abs_max": kinds.Float(8),
        "value_mean": kinds.Float(8),
        "value_stddev": kinds.Float(8),
        "nm_n": kinds.Unsigned(1),
        "nm_m": kinds.Unsigned(1),
        "has_nan": kinds.Unsigned(1),
        "has_inf": kinds.Unsigned(1),
    }

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 72 > end:
            raise truncation("tensor_descriptor.complete", "computed_mask to reserved_tail", pos, 72, end)
        (
            computed_mask,
            reserved,
            nnz,
            sparsity_ratio,
            value_min,
            value_max,
            value_abs_max,
            value_mean,
            value_stddev,
            nm_n,
            nm_m,
            has_nan,
            has_inf,
            reserved_tail,
        ) = _STATISTICS.unpack_from(data, pos)
        pos += 72
        if not (computed_mask & ~ALL_VALID == 0):
            raise violation("statistics.known_mask_bits", pos - 72, computed_mask=computed_mask)
        if not (reserved == b"\x00\x00\x00\x00"):
            raise violation("statistics.reserved_zero", pos - 68, reserved=reserved)
        if not (not (sparsity_ratio < 0.0 or sparsity_ratio > 1.0) or computed_mask & SPARSITY_VALID == 0):
            raise violation(
                "statistics.sparsity_is_fraction", pos - 56, sparsity_ratio=sparsity_ratio, computed_mask=computed_mask
            )
        if not (not value_stddev < 0.0 or computed_mask & VALUE_STATS_VALID == 0):
            raise violation(
                "statistics.stddev_not_negative", pos - 16, value_stddev=value_stddev, computed_mask=computed_mask
            )
        if not (nm_n <= nm_m or computed_mask & NM_SPARSITY_VALID == 0):
            raise violation("statistics.n_within_m", pos - 8, nm_n=nm_n, nm_m=nm_m, computed_mask=computed_mask)
        if not ((has_nan <= 1 and has_inf <= 1) or computed_mask & NAN_INF_VALID == 0):
            raise violation(
                "statistics.markers_boolean", pos - 6, has_nan=has_nan, has_inf=has_inf, computed_mask=computed_mask
            )
        if not (reserved_tail == b"\x00\x00\x00\x00"):
            raise violation("statistics.reserved_tail_zero", pos - 4, reserved_tail=reserved_tail)
        record = new(cls)
        fields = record.__dict__
        fields["computed_mask"] = computed_mask
        fields["nnz"] = nnz
        fields["sparsity_ratio"] = sparsity_ratio
        fields["value_min"] = value_min
        fields["value_max"] = value_max
        fields["value_abs_max"] = value_abs_max
        fields["value_mean"] = value_mean
        fields["value_stddev"] = value_stddev
        fields["nm_n"] = nm_n
        fields["nm_m"] = nm_m
        fields["has_nan"] = has_nan
        fields["has_inf"] = has_inf
        return record, pos

    def _write(self) -> bytes:
        return _STATISTICS.pack(
            self.computed_mask,
            b"\x00\x00\x00\x00",
            self.nnz,
            self.sparsity_ratio,
            self.value_min,
            self.value_max,
            self.value_abs_max,
            self.value_mean,
            self.value_stddev,
            self.nm_n,
            self.nm_m,
            self.has_nan,
            self.has_inf,
            b"\x00\x00\x00\x00",
        )


@dataclass(frozen=True)
class ExtensionType(Record):
    """Describes a private element type well enough to size its buffers."""

    bit_width: int
    """Bits in one element."""

    packing_factor: int = 1
    """Elements in one byte."""

    is_float: bool = False
    is_signed: bool = False
    """Whether it is a signed integer. A float has `sign_bits` instead."""

    sign_bits: int = 0
    exponent_bits: int = 0
    mantissa_bits: int = 0
    exponent_bias: int = 0
    has_nan: bool = False
    """Whether a float type has a NaN."""

    has_inf: bool = False
    """Whether a float type has an infinity."""

    encoded_len: ClassVar[int] = 20
    _struct: ClassVar[Struct] = _EXTENSION_TYPE
    _kinds: ClassVar = {
        "bit_width": kinds.Unsigned(4),
        "packing_factor": kinds.Unsigned(1),
        "is_float": kinds.Boolean(),
        "is_signed": kinds.Boolean(),
        "sign_bits": kinds.Unsigned(1),
        "exponent_bits": kinds.Unsigned(1),
        "mantissa_bits": kinds.Unsigned(1),
        "exponent_bias": kinds.Unsigned(4),
        "has_nan": kinds.Boolean(),
        "has_inf": kinds.Boolean(),
    }

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 20 > end:
            raise truncation("tensor_descriptor.complete", "bit_width to reserved_tail", pos, 20, end)
        (
            bit_width,
            packing_factor,
            is_float,
            is_signed,
            sign_bits,
            exponent_bits,
            mantissa_bits,
            reserved,
            exponent_bias,
            has_nan,
            has_inf,
            reserved_tail,
        ) = _EXTENSION_TYPE.unpack_from(data, pos)
        pos += 20
        if not ((bit_width >= 8 and packing_factor == 1) or bit_width * packing_factor == 8):
            raise violation("extension_type.width_packs", pos - 20, bit_width=bit_width, packing_factor=packing_factor)
        if not (bit_width < 8 or bit_width % 8 == 0):
            raise violation("extension_type.width_whole_bytes", pos - 20, bit_width=bit_width)
        if not (is_float <= 1 and is_signed <= 1 and (sign_bits <= 1) and (has_nan <= 1) and (has_inf <= 1)):
            raise violation(
                "extension_type.markers_boolean",
                pos - 15,
                is_float=is_float,
                is_signed=is_signed,
                sign_bits=sign_bits,
                has_nan=has_nan,
                has_inf=has_inf,
            )
        if not (is_signed == 0 or is_float == 0):
            raise violation("extension_type.float_not_signed_integer", pos - 14, is_signed=is_signed, is_float=is_float)
        if not (
            is_float != 0 or (sign_bits == 0 and exponent_bits == 0 and (mantissa_bits == 0) and (exponent_bias == 0))
        ):
            raise violation(
                "extension_type.integer_has_no_float_fields",
                pos - 15,
                is_float=is_float,
                sign_bits=sign_bits,
                exponent_bits=exponent_bits,
                mantissa_bits=mantissa_bits,
                exponent_bias=exponent_bias,
            )
        if not (reserved == b"\x00\x00"):
            raise violation("extension_type.reserved_zero", pos - 10, reserved=reserved)
        if not (reserved_tail == b"\x00\x00"):
            raise violation("extension_type.reserved_tail_zero", pos - 2, reserved_tail=reserved_tail)
        record = new(cls)
        fields = record.__dict__
        fields["bit_width"] = bit_width
        fields["packing_factor"] = packing_factor
        fields["is_float"] = is_float != 0
        fields["is_signed"] = is_signed != 0
        fields["sign_bits"] = sign_bits
        fields["exponent_bits"] = exponent_bits
        fields["mantissa_bits"] = mantissa_bits
        fields["exponent_bias"] = exponent_bias
        fields["has_nan"] = has_nan != 0
        fields["has_inf"] = has_inf != 0
        return record, pos

    def _write(self) -> bytes:
        return _EXTENSION_TYPE.pack(
            self.bit_width,
            self.packing_factor,
            self.is_float,
            self.is_signed,
            self.sign_bits,
            self.exponent_bits,
            self.mantissa_bits,
            b"\x00\x00",
            self.exponent_bias,
            self.has_nan,
            self.has_inf,
            b"\x00\x00",
        )


@dataclass(frozen=True)
class CompositeMember(Record):
    """The part that a tensor plays in an overlay."""

    member_role: MemberRole

    encoded_len: ClassVar[int] = 16
    _struct: ClassVar[Struct] = _COMPOSITE_MEMBER
    _kinds: ClassVar = {"member_role": kinds.Tag(MemberRole, 1)}

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 16 > end:
            raise truncation("tensor_descriptor.complete", "member_role to reserved", pos, 16, end)
        (member_role, reserved) = _COMPOSITE_MEMBER.unpack_from(data, pos)
        pos += 16
        if member_role not in MEMBER_ROLE_MEMBERS:
            raise violation("composite_member.role_known", pos - 16, member_role=member_role)
        if not (reserved == b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"):
            raise violation("composite_member.reserved_zero", pos - 15, reserved=reserved)
        record = new(cls)
        fields = record.__dict__
        fields["member_role"] = MEMBER_ROLE_MEMBERS.get(member_role, member_role)
        return record, pos

    def _write(self) -> bytes:
        return _COMPOSITE_MEMBER.pack(self.member_role, b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00")


@dataclass(frozen=True)
class TensorDescriptorFields(Entry):
    """Everything about a tensor but its bytes. A short prefix gives the length of the whole descriptor."""

    element_type: ElementType | int
    """The stored type. With quantization it is that of the codes."""

    shape: tuple[int | None, ...]
    """The length of each axis. An absent one is dynamic."""

    buffers: tuple[BufferHandle, ...]
    byte_offset: int = 0
    """Where in buffer 0 the element with all indices 0 lies."""

    layout: Layout = RowMajor()
    quantization: Scheme | None = None
    quantization_padding: bytes = b""
    shard: Shard | None = None
    statistics: Statistics | None = None
    extension_type: ExtensionType | None = None
    composite_member: CompositeMember | None = None
    later_fields: bytes = b""
    """Whatever a later minor version has added."""

    version_minor: int = 0

    current_major: ClassVar[int] = CURRENT_MAJOR
    prefix_length: ClassVar[int] = PREFIX_LENGTH
    header_length: ClassVar[int] = HEADER_LENGTH
    magic: ClassVar[bytes] = b"HRRY"
    has_quantization: ClassVar[int] = HAS_QUANTIZATION
    has_shard: ClassVar[int] = HAS_SHARD
    has_extension_type: ClassVar[int] = HAS_EXTENSION_TYPE
    has_statistics: ClassVar[int] = HAS_STATISTICS
    has_composite_member: ClassVar[int] = HAS_COMPOSITE_MEMBER
    all_flags: ClassVar[int] = ALL_FLAGS
    max_rank: ClassVar[int] = MAX_RANK
    dynamic: ClassVar[int] = DYNAMIC
    index_type: ClassVar[ElementType] = ElementType.UINT64
    zero_point_type: ClassVar[ElementType] = ElementType.INT32
    first_private_tag: ClassVar[int] = FIRST_PRIVATE_TAG
    last_private_tag: ClassVar[int] = LAST_PRIVATE_TAG
    _kinds: ClassVar = {
        "element_type": kinds.Tag(ElementType, 1),
        "shape": kinds.Many(kinds.Optional(kinds.Unsigned(8), DYNAMIC)),
        "buffers": kinds.Many(kinds.Nested(lambda: (BufferHandle,))),
        "byte_offset": kinds.Unsigned(8),
        "layout": kinds.Nested(
            lambda: (
                RowMajor,
                ColumnMajor,
                Strided,
                Tiled,
                Morton,
                Coo,
                Csr,
                Csc,
                Csf,
                BlockPaged,
                CompositeHead,
                Hilbert,
                PrivateLayout,
            ),
            "layout_tag",
        ),
        "quantization": kinds.Optional(
            kinds.Nested(lambda: (PerTensorAffine, PerChannelAffine, PerBlockAffine, Nf4, Mxfp), "scheme_tag")
        ),
        "quantization_padding": kinds.Blob(),
        "shard": kinds.Optional(kinds.Nested(lambda: (Shard,))),
        "statistics": kinds.Optional(kinds.Nested(lambda: (Statistics,))),
        "extension_type": kinds.Optional(kinds.Nested(lambda: (ExtensionType,))),
        "composite_member": kinds.Optional(kinds.Nested(lambda: (CompositeMember,))),
        "later_fields": kinds.Blob(),
        "version_minor": kinds.Unsigned(1),
    }
    _unreported: ClassVar = ("quantization_padding", "later_fields")

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 4 > end:
            raise truncation("tensor_descriptor.complete", "magic", pos, 4, end)
        (magic,) = _TENSOR_DESCRIPTOR_MAGIC.unpack_from(data, pos)
        pos += 4
        if not (magic == b"HRRY"):
            raise violation("tensor_descriptor.magic", pos - 4, magic=magic)
        if pos + 6 > end:
            raise truncation("tensor_descriptor.complete", "version_major to descriptor_length", pos, 6, end)
        (version_major, version_minor, descriptor_length) = (
            _TENSOR_DESCRIPTOR_VERSION_MAJOR_TO_DESCRIPTOR_LENGTH.unpack_from(data, pos)
        )
        pos += 6
        if not (version_major <= CURRENT_MAJOR):
            raise violation("tensor_descriptor.major_not_newer", pos - 6, version_major=version_major)
        if not (version_major != 0):
            raise violation("tensor_descriptor.major_not_zero", pos - 6, version_major=version_major)
        if not (descriptor_length >= HEADER_LENGTH):
            raise violation("tensor_descriptor.length_minimum", pos - 4, descriptor_length=descriptor_length)
        if pos + (descriptor_length - PREFIX_LENGTH) > end:
            raise truncation("tensor_descriptor.complete", "body", pos, (descriptor_length - PREFIX_LENGTH), end)
        end = pos + descriptor_length - PREFIX_LENGTH
        if pos + 10 > end:
            raise truncation("tensor_descriptor.complete", "flags to rank", pos, 10, end)
        (flags, element_type, layout_tag, rank) = _TENSOR_DESCRIPTOR_FLAGS_TO_RANK.unpack_from(data, pos)
        pos += 10
        if not (flags & ~ALL_FLAGS == 0):
            raise violation("tensor.known_flags", pos - 10, flags=flags)
        if element_type not in ELEMENT_TYPE_MEMBERS:
            type_is_private = element_type >= FIRST_PRIVATE_TAG and element_type <= LAST_PRIVATE_TAG
            if not (type_is_private or element_type in ELEMENT_TYPE_MEMBERS):
                raise violation("tensor.element_type_known", pos - 6, element_type=element_type)
        type_is_private = element_type >= FIRST_PRIVATE_TAG and element_type <= LAST_PRIVATE_TAG
        if not (not type_is_private or flags & HAS_EXTENSION_TYPE != 0):
            raise violation("tensor.private_type_described", pos - 6, element_type=element_type, flags=flags)
        if not (flags & HAS_EXTENSION_TYPE == 0 or type_is_private):
            raise violation("tensor.named_type_not_described", pos - 10, flags=flags, element_type=element_type)
        if layout_tag not in LAYOUT_TAG_MEMBERS:
            layout_is_private = layout_tag >= FIRST_PRIVATE_TAG and layout_tag <= LAST_PRIVATE_TAG
            if not (layout_is_private or layout_tag in LAYOUT_TAG_MEMBERS):
                raise violation("tensor.layout_known", pos - 5, layout_tag=layout_tag)
        if not (rank <= MAX_RANK):
            raise violation("tensor.rank_limit", pos - 4, rank=rank)
        is_head = layout_tag == LAYOUT_TAG_COMPOSITE_HEAD
        if not (rank > 0 or layout_tag == LAYOUT_TAG_ROW_MAJOR or is_head):
            raise violation("tensor.scalar_is_row_major", pos - 4, rank=rank, layout_tag=layout_tag)
        if not (flags & HAS_SHARD == 0 or layout_tag != LAYOUT_TAG_BLOCK_PAGED):
            raise violation("tensor.paged_not_sharded", pos - 10, flags=flags, layout_tag=layout_tag)
        if not (flags & HAS_SHARD == 0 or layout_tag != LAYOUT_TAG_CSF):
            raise violation("tensor.csf_not_sharded", pos - 10, flags=flags, layout_tag=layout_tag)
        if not (flags & (HAS_QUANTIZATION | HAS_COMPOSITE_MEMBER) == 0 or not is_head):
            raise violation("tensor.head_is_plain", pos - 10, flags=flags, layout_tag=layout_tag)
        rank_at = pos - 4
        if pos + 8 * rank > end:
            raise truncation("tensor_descriptor.complete", "shape", pos, 8 * rank, end)
        shape = _TENSOR_DESCRIPTOR_SHAPE[rank].unpack_from(data, pos)
        pos += 8 * rank
        if pos + 8 > end:
            raise truncation("tensor_descriptor.complete", "byte_offset", pos, 8, end)
        (byte_offset,) = _TENSOR_DESCRIPTOR_BYTE_OFFSET.unpack_from(data, pos)
        pos += 8
        if not (byte_offset == 0 or layout_tag < LAYOUT_TAG_COO or layout_tag > LAYOUT_TAG_BLOCK_PAGED):
            raise violation("tensor.indexed_has_no_offset", pos - 8, byte_offset=byte_offset, layout_tag=layout_tag)
        if not (byte_offset == 0 or not is_head):
            raise violation("tensor.head_has_no_offset", pos - 8, byte_offset=byte_offset, layout_tag=layout_tag)
        byte_offset_at = pos - 8
        layout: Any
        if layout_tag == LAYOUT_TAG_ROW_MAJOR:
            layout, pos = RowMajor._read(data, pos, end)
        elif layout_tag == LAYOUT_TAG_COLUMN_MAJOR:
            layout, pos = ColumnMajor._read(data, pos, end)
        elif layout_tag == LAYOUT_TAG_STRIDED:
            layout, pos = Strided._read(data, pos, end, rank)
        elif layout_tag == LAYOUT_TAG_TILED:
            layout, pos = Tiled._read(data, pos, end, rank, 1)
        elif layout_tag == LAYOUT_TAG_MORTON:
            layout, pos = Morton._read(data, pos, end, rank)
        elif layout_tag == LAYOUT_TAG_COO:
            layout, pos = Coo._read(data, pos, end)
        elif layout_tag == LAYOUT_TAG_CSR:
            layout, pos = Csr._read(data, pos, end, rank, rank_at)
        elif layout_tag == LAYOUT_TAG_CSC:
            layout, pos = Csc._read(data, pos, end, rank, rank_at)
        elif layout_tag == LAYOUT_TAG_CSF:
            layout, pos = Csf._read(data, pos, end, rank, rank_at)
        elif layout_tag == LAYOUT_TAG_BLOCK_PAGED:
            layout, pos = BlockPaged._read(data, pos, end, rank, rank_at)
        elif layout_tag == LAYOUT_TAG_COMPOSITE_HEAD:
            layout, pos = CompositeHead._read(data, pos, end, rank, rank_at)
        elif layout_tag == LAYOUT_TAG_HILBERT:
            layout, pos = Hilbert._read(data, pos, end, rank)
        else:
            layout, pos = PrivateLayout._read(data, pos, end, layout_tag)
        if pos + 1 > end:
            raise truncation("tensor_descriptor.complete", "num_buffers", pos, 1, end)
        num_buffers = data[pos]
        pos += 1
        if not ((num_buffers == 0) == is_head):
            raise violation("tensor.only_head_has_no_buffers", pos - 1, num_buffers=num_buffers, layout_tag=layout_tag)
        buffers: Any = []
        for _ in range(num_buffers):
            item, pos = BufferHandle._read(data, pos, end)
            buffers.append(item)
        if not (byte_offset == 0 or byte_offset <= buffers[0].byte_size):
            raise violation("tensor.offset_inside_buffer", byte_offset_at, byte_offset=byte_offset, buffers=buffers)
        len_quantization: Any = None
        if flags & HAS_QUANTIZATION != 0:
            if pos + 4 > end:
                raise truncation("tensor_descriptor.complete", "len_quantization", pos, 4, end)
            (len_quantization,) = _TENSOR_DESCRIPTOR_LEN_QUANTIZATION.unpack_from(data, pos)
            pos += 4
        quantization: Any = None
        quantization_padding = b""
        if flags & HAS_QUANTIZATION != 0:
            if pos + len_quantization > end:
                raise truncation("tensor_descriptor.complete", "quantization", pos, len_quantization, end)
            stop = pos + len_quantization
            quantization, pos = QuantizationDescriptor._read(data, pos, stop)
            quantization_padding = bytes(data[pos:stop])
            pos = stop
        shard: Any = None
        if flags & HAS_SHARD != 0:
            shard, pos = Shard._read(data, pos, end, rank)
        statistics: Any = None
        if flags & HAS_STATISTICS != 0:
            statistics, pos = Statistics._read(data, pos, end)
        extension_type: Any = None
        if flags & HAS_EXTENSION_TYPE != 0:
            extension_type, pos = ExtensionType._read(data, pos, end)
        composite_member: Any = None
        if flags & HAS_COMPOSITE_MEMBER != 0:
            composite_member, pos = CompositeMember._read(data, pos, end)
        later_fields_at = pos
        later_fields = bytes(data[pos:end]) if pos < end else b""
        pos = end
        if not (len(later_fields) == 0 or version_minor > 0):
            raise violation(
                "tensor.no_spare_bytes", later_fields_at, later_fields=later_fields, version_minor=version_minor
            )
        if layout_tag == LAYOUT_TAG_MORTON:
            for index in range(rank):
                if not (
                    shape[index] == DYNAMIC
                    or layout.morton_bits[index] >= 64
                    or shape[index]
                    <= (1 << layout.morton_bits[index] // 3)
                    * (1 << (layout.morton_bits[index] + 1) // 3)
                    * (1 << (layout.morton_bits[index] + 2) // 3)
                ):
                    raise broken(
                        "morton.bits_cover_shape",
                        f"{layout.morton_bits[index]} bits for an axis of {shape[index]}",
                        field=f"layout.morton_bits[{index}]",
                    )
        if layout_tag == LAYOUT_TAG_HILBERT:
            for index in range(rank):
                if not (
                    shape[index] == DYNAMIC
                    or (
                        layout.hilbert_order < 64
                        and shape[index]
                        == (1 << layout.hilbert_order // 3)
                        * (1 << (layout.hilbert_order + 1) // 3)
                        * (1 << (layout.hilbert_order + 2) // 3)
                    )
                ):
                    raise broken(
                        "hilbert.shape_is_cube",
                        f"an axis of {shape[index]} at order {layout.hilbert_order}",
                        field=f"shape[{index}]",
                    )
        if flags & HAS_SHARD != 0:
            for index in range(rank):
                if not (shape[index] != DYNAMIC and shard.parent_shape[index] != DYNAMIC):
                    raise broken(
                        "shard.shapes_static",
                        f"a dynamic axis {index}",
                        field=f"{'shape' if shape[index] == DYNAMIC else 'shard.parent_shape'}[{index}]",
                    )
            for index in range(rank):
                if not (
                    shard.shard_offset[index] <= shard.parent_shape[index]
                    and shape[index] <= shard.parent_shape[index] - shard.shard_offset[index]
                ):
                    raise broken(
                        "shard.inside_parent",
                        f"{shape[index]} elements from {shard.shard_offset[index]} on, in a parent of {shard.parent_shape[index]}",
                        field=f"shard.shard_offset[{index}]",
                    )
        if flags & HAS_STATISTICS != 0:
            if layout_tag in SPARSE:
                entry_count = layout.nnz
                if not (statistics.nnz == entry_count or statistics.computed_mask & NNZ_VALID == 0):
                    raise broken(
                        "statistics.nnz_matches_layout",
                        f"a count of {statistics.nnz} for {layout.nnz} entries",
                        field="statistics.nnz",
                    )
        if flags & HAS_QUANTIZATION != 0:
            if not (
                element_type in AFFINE_STORAGE
                if quantization.scheme_tag == SCHEME_TAG_PER_TENSOR_AFFINE
                else element_type in AFFINE_STORAGE
                if quantization.scheme_tag == SCHEME_TAG_PER_CHANNEL_AFFINE
                else element_type in BLOCK_STORAGE
                if quantization.scheme_tag == SCHEME_TAG_PER_BLOCK_AFFINE
                else element_type == ELEMENT_TYPE_UINT4
                if quantization.scheme_tag == SCHEME_TAG_NF4
                else element_type in MXFP_STORAGE
                if quantization.scheme_tag == SCHEME_TAG_MXFP
                else False
            ):
                raise broken(
                    "tensor.storage_type_suits_scheme",
                    f"{names_in(ElementType, [element_type])} for {type(quantization).__name__}, which takes {names_in(ElementType, quantization.valid_storage_types)}",
                    field="element_type",
                )
            if quantization.scheme_tag == SCHEME_TAG_PER_TENSOR_AFFINE:
                zero_point = quantization.zero_point
                lowest_code = (
                    -0x80
                    if element_type == ELEMENT_TYPE_INT8
                    else -0x8
                    if element_type == ELEMENT_TYPE_INT4
                    else -0x2
                    if element_type == ELEMENT_TYPE_INT2
                    else -0x8000
                    if element_type == ELEMENT_TYPE_INT16
                    else -0x7FFFFFFF - 1
                    if element_type == ELEMENT_TYPE_INT32
                    else 0
                )
                highest_code = (
                    0x7F
                    if element_type == ELEMENT_TYPE_INT8
                    else 0xFF
                    if element_type == ELEMENT_TYPE_UINT8
                    else 0x7
                    if element_type == ELEMENT_TYPE_INT4
                    else 0xF
                    if element_type == ELEMENT_TYPE_UINT4
                    else 0x1
                    if element_type == ELEMENT_TYPE_INT2
                    else 0x3
                    if element_type == ELEMENT_TYPE_UINT2
                    else 0x7FFF
                    if element_type == ELEMENT_TYPE_INT16
                    else 0xFFFF
                    if element_type == ELEMENT_TYPE_UINT16
                    else 0x7FFFFFFF
                )
                if not (zero_point >= lowest_code and zero_point <= highest_code):
                    raise broken(
                        "per_tensor_affine.zero_point_in_range",
                        f"the zero point {quantization.zero_point}, outside {lowest_code} to {highest_code}",
                        field="quantization.zero_point",
                    )
            if quantization.scheme_tag in HAS_AXIS:
                axis = quantization.axis
                if not (axis < rank):
                    raise broken(
                        "tensor.axis_exists", f"axis {quantization.axis} at rank {rank}", field="quantization.axis"
                    )
                axis_length = shape[axis]
                if not (axis_length != DYNAMIC):
                    raise broken(
                        "tensor.axis_static", f"a dynamic axis {quantization.axis}", field=f"shape[{quantization.axis}]"
                    )
                if layout_tag == LAYOUT_TAG_BLOCK_PAGED:
                    if not (
                        quantization.scheme_tag == SCHEME_TAG_PER_CHANNEL_AFFINE
                        or quantization.scheme_tag == SCHEME_TAG_PER_BLOCK_AFFINE
                    ):
                        raise broken(
                            "block_paged.scheme_composes",
                            f"{type(quantization).__name__}",
                            field="quantization.scheme_tag",
                        )
                    if not (axis != 0 or quantization.scheme_tag in HAS_BLOCKS):
                        raise broken(
                            "block_paged.channels_not_tokens", "channels along axis 0", field="quantization.axis"
                        )
                    if quantization.scheme_tag in HAS_BLOCKS:
                        block_size = quantization.block_size
                        if not (axis == 0 and block_size == layout.page_size):
                            raise broken(
                                "block_paged.blocks_are_pages",
                                f"blocks of {quantization.block_size} along axis {quantization.axis}, and pages of {layout.page_size}",
                                field=f"quantization.{'axis' if quantization.axis else 'block_size'}",
                            )
                if quantization.scheme_tag in HAS_BLOCKS:
                    if quantization.scheme_tag == SCHEME_TAG_MXFP:
                        block_size = quantization.block_size
                        has_partial_block = axis_length // block_size * block_size != axis_length
                        if not (axis_length > 0 and (not has_partial_block)):
                            raise broken(
                                "mxfp.whole_blocks",
                                f"blocks of {quantization.block_size} along an axis of {axis_length}",
                                field="quantization.block_size",
                            )
                    block_size = quantization.block_size
                    if not (block_size <= axis_length or axis_length == 0):
                        raise broken(
                            "tensor.block_fits_axis",
                            f"blocks of {quantization.block_size} along an axis of {axis_length}",
                            field="quantization.block_size",
                        )
                    has_partial_block = axis_length // block_size * block_size != axis_length
                    if not (not has_partial_block or layout_tag not in SPARSE):
                        raise broken(
                            "tensor.sparse_blocks_whole",
                            f"blocks of {quantization.block_size} along an axis of {axis_length}",
                            field="quantization.block_size",
                        )
                scale_buffer_index = quantization.scale_buffer_index
                has_zero_points = (
                    not quantization.is_symmetric
                    if quantization.scheme_tag == SCHEME_TAG_PER_CHANNEL_AFFINE
                    else quantization.scheme_tag == SCHEME_TAG_PER_BLOCK_AFFINE and (not quantization.is_symmetric)
                )
                if not (
                    scale_buffer_index < num_buffers
                    and (not has_zero_points or quantization.zero_point_buffer_index < num_buffers)
                ):
                    raise broken(
                        "tensor.parameter_buffer_exists",
                        f"{quantization} with {num_buffers} buffers",
                        field=f"quantization.{'scale' if quantization.scale_buffer_index >= num_buffers else 'zero_point'}_buffer_index",
                    )
                layout_is_private = layout_tag >= FIRST_PRIVATE_TAG and layout_tag <= LAST_PRIVATE_TAG
                layout_buffer_count = 1 if layout_is_private else layout.buffer_count
                if not (
                    scale_buffer_index >= layout_buffer_count
                    and (not has_zero_points or quantization.zero_point_buffer_index >= layout_buffer_count)
                ):
                    raise broken(
                        "tensor.parameter_buffer_separate",
                        f"{quantization}, where the layout uses {layout_buffer_count} buffers",
                        field=f"quantization.{'scale' if quantization.scale_buffer_index < layout_buffer_count else 'zero_point'}_buffer_index",
                    )
        layout_is_private = layout_tag >= FIRST_PRIVATE_TAG and layout_tag <= LAST_PRIVATE_TAG
        if not layout_is_private:
            layout_buffer_count = 1 if layout_is_private else layout.buffer_count
            expected_buffer_count = layout_buffer_count + (
                (
                    0
                    if quantization.scheme_tag not in HAS_AXIS
                    else 2
                    if (
                        not quantization.is_symmetric
                        if quantization.scheme_tag == SCHEME_TAG_PER_CHANNEL_AFFINE
                        else quantization.scheme_tag == SCHEME_TAG_PER_BLOCK_AFFINE and (not quantization.is_symmetric)
                    )
                    and quantization.zero_point_buffer_index != quantization.scale_buffer_index
                    else 1
                )
                if flags & HAS_QUANTIZATION != 0
                else 0
            )
            if not (num_buffers == expected_buffer_count):
                raise broken(
                    "tensor.buffer_count",
                    f"{num_buffers} buffers in place of {expected_buffer_count}",
                    field="num_buffers",
                )
        if num_buffers > 1:
            for index in range(len(buffers)):
                if not (
                    buffers[index].device == buffers[0].device
                    and buffers[index].memory_class == buffers[0].memory_class
                ):
                    raise broken(
                        "tensor.buffers_colocated",
                        f"another {'device' if buffers[index].device != buffers[0].device else 'memory_class'} at buffer {index}",
                        field=f"buffers[{index}].{'device' if buffers[index].device != buffers[0].device else 'memory_class'}",
                    )
        record = new(cls)
        fields = record.__dict__
        fields["element_type"] = ELEMENT_TYPE_MEMBERS.get(element_type, element_type)
        fields["shape"] = without_sentinel(shape, DYNAMIC) if DYNAMIC in shape else shape
        fields["buffers"] = tuple(buffers)
        fields["byte_offset"] = byte_offset
        fields["layout"] = layout
        if quantization:
            fields["quantization"] = quantization
        if quantization_padding:
            fields["quantization_padding"] = quantization_padding
        if shard:
            fields["shard"] = shard
        if statistics:
            fields["statistics"] = statistics
        if extension_type:
            fields["extension_type"] = extension_type
        if composite_member:
            fields["composite_member"] = composite_member
        if later_fields:
            fields["later_fields"] = later_fields
        fields["version_minor"] = version_minor
        return record, pos

    def _write(self) -> bytes:
        flags = (
            (self.quantization is not None) * HAS_QUANTIZATION
            | (self.shard is not None) * HAS_SHARD
            | (self.extension_type is not None) * HAS_EXTENSION_TYPE
            | (self.statistics is not None) * HAS_STATISTICS
            | (self.composite_member is not None) * HAS_COMPOSITE_MEMBER
        )
        layout_tag = self.layout.layout_tag
        rank = fitting(len(self.shape), 4, "rank")
        num_buffers = fitting(len(self.buffers), 1, "num_buffers")
        if isinstance(self.layout, PrivateLayout) and self.layout.layout_tag in (
            LAYOUT_TAG_ROW_MAJOR,
            LAYOUT_TAG_COLUMN_MAJOR,
            LAYOUT_TAG_STRIDED,
            LAYOUT_TAG_TILED,
            LAYOUT_TAG_MORTON,
            LAYOUT_TAG_COO,
            LAYOUT_TAG_CSR,
            LAYOUT_TAG_CSC,
            LAYOUT_TAG_CSF,
            LAYOUT_TAG_BLOCK_PAGED,
            LAYOUT_TAG_COMPOSITE_HEAD,
            LAYOUT_TAG_HILBERT,
        ):
            raise inconsistency(self, "a layout_tag in PrivateLayout that has no class of its own")
        if self.quantization_padding and self.quantization is None:
            raise inconsistency(self, "no quantization_padding without quantization")
        layout_bytes = (
            self.layout._write()
            if isinstance(self.layout, (RowMajor, ColumnMajor, Coo, PrivateLayout))
            else self.layout._write(rank)
            if isinstance(self.layout, (Strided, Morton, Csr, Csc, Csf, BlockPaged, CompositeHead, Hilbert))
            else self.layout._write(rank, 1)
        )
        buffers_bytes = b"".join([item._write() for item in self.buffers])
        quantization_bytes = (
            b"" if self.quantization is None else self.quantization._write() + self.quantization_padding
        )
        shard_bytes = b"" if self.shard is None else self.shard._write(rank)
        statistics_bytes = b"" if self.statistics is None else self.statistics._write()
        extension_type_bytes = b"" if self.extension_type is None else self.extension_type._write()
        composite_member_bytes = b"" if self.composite_member is None else self.composite_member._write()
        later_fields_bytes = self.later_fields
        body_bytes = b"".join(
            [
                _TENSOR_DESCRIPTOR_FLAGS_TO_RANK.pack(flags, self.element_type, layout_tag, rank),
                _TENSOR_DESCRIPTOR_SHAPE[len(self.shape)].pack(*with_sentinel(self.shape, DYNAMIC)),
                _TENSOR_DESCRIPTOR_BYTE_OFFSET.pack(self.byte_offset),
                layout_bytes,
                _TENSOR_DESCRIPTOR_NUM_BUFFERS.pack(num_buffers),
                buffers_bytes,
                (
                    _TENSOR_DESCRIPTOR_LEN_QUANTIZATION.pack(fitting(len(quantization_bytes), 4, "len_quantization"))
                    if flags & HAS_QUANTIZATION != 0
                    else b""
                ),
                quantization_bytes,
                shard_bytes,
                statistics_bytes,
                extension_type_bytes,
                composite_member_bytes,
                later_fields_bytes,
            ]
        )
        return b"".join(
            [
                _TENSOR_DESCRIPTOR_MAGIC_TO_DESCRIPTOR_LENGTH.pack(
                    b"HRRY",
                    CURRENT_MAJOR,
                    self.version_minor,
                    fitting(PREFIX_LENGTH + len(body_bytes), 4, "descriptor_length"),
                ),
                body_bytes,
            ]
        )


Layout = (
    RowMajor
    | ColumnMajor
    | Strided
    | Tiled
    | Morton
    | Coo
    | Csr
    | Csc
    | Csf
    | BlockPaged
    | CompositeHead
    | Hilbert
    | PrivateLayout
)
