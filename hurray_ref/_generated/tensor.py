# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""Readers and writers for the tensor part of the format."""

from __future__ import annotations

from dataclasses import dataclass
from struct import Struct
from typing import Any, ClassVar, Self, TypeAlias

from ..wire import kinds
from ..wire.reading import ArrayStructs, Bytes, new, without_sentinel
from ..wire.records import Entry, Record
from ..wire.violations import truncation, violation
from ..wire.writing import fitting, inconsistency, with_sentinel
from .enums import (
    Device,
    ElementType,
    MemberRole,
    MemoryClass,
    SyncMode,
)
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

_BYTES4 = Struct("<4s")
_BYTES4_U1_U1_U4 = Struct("<4sBBI")
_DEVICE_MEMBERS: dict[int, int] = {tag.value: tag for tag in Device}
_ELEMENT_TYPE_MEMBERS: dict[int, int] = {tag.value: tag for tag in ElementType}
_MEMBER_ROLE_MEMBERS: dict[int, int] = {tag.value: tag for tag in MemberRole}
_MEMORY_CLASS_MEMBERS: dict[int, int] = {tag.value: tag for tag in MemoryClass}
_SYNC_MODE_MEMBERS: dict[int, int] = {tag.value: tag for tag in SyncMode}
_U1 = Struct("<B")
_U1_BYTES15 = Struct("<B15s")
_U1_U1_U4 = Struct("<BBI")
_U4 = Struct("<I")
_U4_BYTES4_U8_F8_F8_F8_F8_F8_F8_U1_U1_U1_U1_BYTES4 = Struct("<I4sQddddddBBBB4s")
_U4_U1_U1_U1_U1_U1_U1_BYTES2_U4_U1_U1_BYTES2 = Struct("<IBBBBBB2sIBB2s")
_U4_U1_U1_U4 = Struct("<IBBI")
_U8 = Struct("<Q")
_U8_ARRAYS = ArrayStructs("<", "Q")
_U8_U4_U1_U1_U1_U1 = Struct("<QIBBBB")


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

    min_alignment: ClassVar[int] = 64
    page_alignment: ClassVar[int] = 4096
    first_private_tag: ClassVar[int] = 0xF0
    last_private_tag: ClassVar[int] = 0xFE
    encoded_len: ClassVar[int] = 16
    _struct: ClassVar[Struct] = _U8_U4_U1_U1_U1_U1
    _struct_fields: ClassVar = ("byte_size", "alignment", "device", "sync_mode", "memory_class", "reserved")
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
        (byte_size, alignment, device, sync_mode, memory_class, reserved) = _U8_U4_U1_U1_U1_U1.unpack_from(data, pos)
        pos += 16
        if not (alignment != 0 and alignment & alignment - 1 == 0):
            raise violation("buffer_handle.alignment_power_of_two", pos - 8, alignment=alignment)
        if not (alignment >= 64 or byte_size == 0):
            raise violation("buffer_handle.alignment_minimum", pos - 8, alignment=alignment, byte_size=byte_size)
        if not (device <= 0x08 or (device >= 0xF0 and device <= 0xFE)):
            raise violation("buffer_handle.device_known", pos - 4, device=device)
        if not (sync_mode <= 0x02):
            raise violation("buffer_handle.sync_mode_known", pos - 3, sync_mode=sync_mode)
        if not (sync_mode == 0x00 or device != 0x00):
            raise violation("buffer_handle.cpu_is_synced", pos - 3, sync_mode=sync_mode, device=device)
        if not (memory_class <= 0x03 or (memory_class >= 0xF0 and memory_class <= 0xFE)):
            raise violation("buffer_handle.memory_class_known", pos - 2, memory_class=memory_class)
        if not (
            memory_class == 0x00
            or ((memory_class >= 0xF0 and memory_class <= 0xFE) and (device >= 0xF0 and device <= 0xFE))
            or (memory_class == 0x03 and (device == 0x01 or device == 0x02 or device == 0x04 or (device == 0x07)))
            or (memory_class <= 0x02 and (device != 0x05 and (not (device >= 0xF0 and device <= 0xFE))))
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
        fields["device"] = _DEVICE_MEMBERS.get(device, device)
        fields["sync_mode"] = _SYNC_MODE_MEMBERS.get(sync_mode, sync_mode)
        fields["memory_class"] = _MEMORY_CLASS_MEMBERS.get(memory_class, memory_class)
        return record, pos

    def _write(self) -> bytes:
        return _U8_U4_U1_U1_U1_U1.pack(
            self.byte_size, self.alignment, self.device, self.sync_mode, self.memory_class, 0
        )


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
        parent_shape = _U8_ARRAYS[rank].unpack_from(data, pos)
        pos += 8 * rank
        if pos + 8 * rank > end:
            raise truncation("tensor_descriptor.complete", "shard_offset", pos, 8 * rank, end)
        shard_offset = _U8_ARRAYS[rank].unpack_from(data, pos)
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
                _U8_ARRAYS[len(self.parent_shape)].pack(*self.parent_shape),
                _U8_ARRAYS[len(self.shard_offset)].pack(*self.shard_offset),
            ]
        )


@dataclass(frozen=True)
class Statistics(Record):
    """Hints about the values. A field counts only if its bit in `computed_mask` is set."""

    computed_mask: int
    nnz: int = 0
    """How many elements are not zero."""

    sparsity_ratio: float = 0.0
    """The share of zeros."""

    value_min: float = 0.0
    value_max: float = 0.0
    value_abs_max: float = 0.0
    value_mean: float = 0.0
    value_stddev: float = 0.0
    nm_n: int = 0
    """N in an N:M pattern of sparsity."""

    nm_m: int = 0
    """M in that pattern."""

    has_nan: int = 0
    has_inf: int = 0

    nnz_valid: ClassVar[int] = 0x01
    sparsity_valid: ClassVar[int] = 0x02
    value_range_valid: ClassVar[int] = 0x04
    value_stats_valid: ClassVar[int] = 0x08
    nm_sparsity_valid: ClassVar[int] = 0x10
    nan_inf_valid: ClassVar[int] = 0x20
    encoded_len: ClassVar[int] = 72
    _struct: ClassVar[Struct] = _U4_BYTES4_U8_F8_F8_F8_F8_F8_F8_U1_U1_U1_U1_BYTES4
    _struct_fields: ClassVar = (
        "computed_mask",
        "reserved",
        "nnz",
        "sparsity_ratio",
        "value_min",
        "value_max",
        "value_abs_max",
        "value_mean",
        "value_stddev",
        "nm_n",
        "nm_m",
        "has_nan",
        "has_inf",
        "reserved_tail",
    )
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
        ) = _U4_BYTES4_U8_F8_F8_F8_F8_F8_F8_U1_U1_U1_U1_BYTES4.unpack_from(data, pos)
        pos += 72
        if not (computed_mask & ~(0x01 | 0x02 | 0x04 | 0x08 | 0x10 | 0x20) == 0):
            raise violation("statistics.known_mask_bits", pos - 72, computed_mask=computed_mask)
        if not (reserved == b"\x00\x00\x00\x00"):
            raise violation("statistics.reserved_zero", pos - 68, reserved=reserved)
        if not (not (sparsity_ratio < 0.0 or sparsity_ratio > 1.0) or computed_mask & 0x02 == 0):
            raise violation(
                "statistics.sparsity_is_fraction", pos - 56, sparsity_ratio=sparsity_ratio, computed_mask=computed_mask
            )
        if not (not value_stddev < 0.0 or computed_mask & 0x08 == 0):
            raise violation(
                "statistics.stddev_not_negative", pos - 16, value_stddev=value_stddev, computed_mask=computed_mask
            )
        if not (nm_n <= nm_m or computed_mask & 0x10 == 0):
            raise violation("statistics.n_within_m", pos - 8, nm_n=nm_n, nm_m=nm_m, computed_mask=computed_mask)
        if not ((has_nan <= 1 and has_inf <= 1) or computed_mask & 0x20 == 0):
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
        return _U4_BYTES4_U8_F8_F8_F8_F8_F8_F8_U1_U1_U1_U1_BYTES4.pack(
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
    sign_bits: int = 0
    exponent_bits: int = 0
    mantissa_bits: int = 0
    exponent_bias: int = 0
    has_nan: bool = False
    has_inf: bool = False

    encoded_len: ClassVar[int] = 20
    _struct: ClassVar[Struct] = _U4_U1_U1_U1_U1_U1_U1_BYTES2_U4_U1_U1_BYTES2
    _struct_fields: ClassVar = (
        "bit_width",
        "packing_factor",
        "is_float",
        "is_signed",
        "sign_bits",
        "exponent_bits",
        "mantissa_bits",
        "reserved",
        "exponent_bias",
        "has_nan",
        "has_inf",
        "reserved_tail",
    )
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
        ) = _U4_U1_U1_U1_U1_U1_U1_BYTES2_U4_U1_U1_BYTES2.unpack_from(data, pos)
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
        return _U4_U1_U1_U1_U1_U1_U1_BYTES2_U4_U1_U1_BYTES2.pack(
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
    _struct: ClassVar[Struct] = _U1_BYTES15
    _struct_fields: ClassVar = ("member_role", "reserved")
    _kinds: ClassVar = {"member_role": kinds.Tag(MemberRole, 1)}

    @classmethod
    def _read(cls, data: Bytes, pos: int, end: int) -> tuple[Self, int]:
        if pos + 16 > end:
            raise truncation("tensor_descriptor.complete", "member_role to reserved", pos, 16, end)
        (member_role, reserved) = _U1_BYTES15.unpack_from(data, pos)
        pos += 16
        if not (member_role <= 0x01):
            raise violation("composite_member.role_known", pos - 16, member_role=member_role)
        if not (reserved == b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"):
            raise violation("composite_member.reserved_zero", pos - 15, reserved=reserved)
        record = new(cls)
        fields = record.__dict__
        fields["member_role"] = _MEMBER_ROLE_MEMBERS.get(member_role, member_role)
        return record, pos

    def _write(self) -> bytes:
        return _U1_BYTES15.pack(self.member_role, b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00")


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

    current_major: ClassVar[int] = 1
    prefix_length: ClassVar[int] = 10
    header_length: ClassVar[int] = 20
    magic: ClassVar[bytes] = b"HRRY"
    has_quantization: ClassVar[int] = 0x01
    has_shard: ClassVar[int] = 0x02
    has_extension_type: ClassVar[int] = 0x04
    has_statistics: ClassVar[int] = 0x08
    has_composite_member: ClassVar[int] = 0x10
    max_rank: ClassVar[int] = 64
    dynamic: ClassVar[int] = 0xFFFFFFFFFFFFFFFF
    index_type: ClassVar[ElementType] = ElementType.UINT64
    zero_point_type: ClassVar[ElementType] = ElementType.INT32
    first_private_tag: ClassVar[int] = 0xF0
    last_private_tag: ClassVar[int] = 0xFE
    _kinds: ClassVar = {
        "element_type": kinds.Tag(ElementType, 1),
        "shape": kinds.Many(kinds.Optional(kinds.Unsigned(8), 0xFFFFFFFFFFFFFFFF)),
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
        (magic,) = _BYTES4.unpack_from(data, pos)
        pos += 4
        if not (magic == b"HRRY"):
            raise violation("tensor_descriptor.magic", pos - 4, magic=magic)
        if pos + 6 > end:
            raise truncation("tensor_descriptor.complete", "version_major to descriptor_length", pos, 6, end)
        (version_major, version_minor, descriptor_length) = _U1_U1_U4.unpack_from(data, pos)
        pos += 6
        if not (version_major <= 1):
            raise violation("tensor_descriptor.major_not_newer", pos - 6, version_major=version_major)
        if not (version_major != 0):
            raise violation("tensor_descriptor.major_not_zero", pos - 6, version_major=version_major)
        if not (descriptor_length >= 20):
            raise violation("tensor_descriptor.length_minimum", pos - 4, descriptor_length=descriptor_length)
        if pos + (descriptor_length - 10) > end:
            raise truncation("tensor_descriptor.complete", "body", pos, (descriptor_length - 10), end)
        end = pos + descriptor_length - 10
        if pos + 10 > end:
            raise truncation("tensor_descriptor.complete", "flags to rank", pos, 10, end)
        (flags, element_type, layout_tag, rank) = _U4_U1_U1_U4.unpack_from(data, pos)
        pos += 10
        if not (flags & ~(0x01 | 0x02 | 0x04 | 0x08 | 0x10) == 0):
            raise violation("tensor.known_flags", pos - 10, flags=flags)
        if not (
            (element_type >= 0x01 and element_type <= 0x04)
            or (element_type >= 0x10 and element_type <= 0x17)
            or element_type == 0x20
            or (element_type >= 0x40 and element_type <= 0x46)
            or (element_type >= 0x48 and element_type <= 0x4B)
            or (element_type == 0x50)
            or (element_type == 0x51)
            or (element_type >= 0xF0 and element_type <= 0xFE)
        ):
            raise violation("tensor.element_type_known", pos - 6, element_type=element_type)
        if not (not (element_type >= 0xF0 and element_type <= 0xFE) or flags & 0x04 != 0):
            raise violation("tensor.private_type_described", pos - 6, element_type=element_type, flags=flags)
        if not (flags & 0x04 == 0 or (element_type >= 0xF0 and element_type <= 0xFE)):
            raise violation("tensor.named_type_not_described", pos - 10, flags=flags, element_type=element_type)
        if not (
            (layout_tag >= 0x01 and layout_tag <= 0x0B)
            or layout_tag == 0x40
            or (layout_tag >= 0xF0 and layout_tag <= 0xFE)
        ):
            raise violation("tensor.layout_known", pos - 5, layout_tag=layout_tag)
        if not (rank <= 64):
            raise violation("tensor.rank_limit", pos - 4, rank=rank)
        if not (rank > 0 or layout_tag == 0x01 or layout_tag == 0x0B):
            raise violation("tensor.scalar_is_row_major", pos - 4, rank=rank, layout_tag=layout_tag)
        if not (flags & 0x02 == 0 or layout_tag != 0x0A):
            raise violation("tensor.paged_not_sharded", pos - 10, flags=flags, layout_tag=layout_tag)
        if not (flags & 0x02 == 0 or layout_tag != 0x09):
            raise violation("tensor.csf_not_sharded", pos - 10, flags=flags, layout_tag=layout_tag)
        if not (flags & (0x01 | 0x10) == 0 or not layout_tag == 0x0B):
            raise violation("tensor.head_is_plain", pos - 10, flags=flags, layout_tag=layout_tag)
        rank_at = pos - 4
        if pos + 8 * rank > end:
            raise truncation("tensor_descriptor.complete", "shape", pos, 8 * rank, end)
        shape = _U8_ARRAYS[rank].unpack_from(data, pos)
        pos += 8 * rank
        if pos + 8 > end:
            raise truncation("tensor_descriptor.complete", "byte_offset", pos, 8, end)
        (byte_offset,) = _U8.unpack_from(data, pos)
        pos += 8
        if not (byte_offset == 0 or layout_tag < 0x06 or layout_tag > 0x0A):
            raise violation("tensor.indexed_has_no_offset", pos - 8, byte_offset=byte_offset, layout_tag=layout_tag)
        if not (byte_offset == 0 or not layout_tag == 0x0B):
            raise violation("tensor.head_has_no_offset", pos - 8, byte_offset=byte_offset, layout_tag=layout_tag)
        byte_offset_at = pos - 8
        layout: Any
        if layout_tag == 0x01:  # row_major
            layout, pos = RowMajor._read(data, pos, end)
        elif layout_tag == 0x02:  # column_major
            layout, pos = ColumnMajor._read(data, pos, end)
        elif layout_tag == 0x03:  # strided
            layout, pos = Strided._read(data, pos, end, rank)
        elif layout_tag == 0x04:  # tiled
            layout, pos = Tiled._read(data, pos, end, rank, 1)
        elif layout_tag == 0x05:  # morton
            layout, pos = Morton._read(data, pos, end, rank)
        elif layout_tag == 0x06:  # coo
            layout, pos = Coo._read(data, pos, end)
        elif layout_tag == 0x07:  # csr
            layout, pos = Csr._read(data, pos, end, rank, rank_at)
        elif layout_tag == 0x08:  # csc
            layout, pos = Csc._read(data, pos, end, rank, rank_at)
        elif layout_tag == 0x09:  # csf
            layout, pos = Csf._read(data, pos, end, rank, rank_at)
        elif layout_tag == 0x0A:  # block_paged
            layout, pos = BlockPaged._read(data, pos, end, rank, rank_at)
        elif layout_tag == 0x0B:  # composite_head
            layout, pos = CompositeHead._read(data, pos, end, rank, rank_at)
        elif layout_tag == 0x40:  # hilbert
            layout, pos = Hilbert._read(data, pos, end, rank)
        else:
            layout, pos = PrivateLayout._read(data, pos, end, layout_tag)
        if pos + 1 > end:
            raise truncation("tensor_descriptor.complete", "num_buffers", pos, 1, end)
        num_buffers = data[pos]
        pos += 1
        if not ((num_buffers == 0) == (layout_tag == 0x0B)):
            raise violation("tensor.only_head_has_no_buffers", pos - 1, num_buffers=num_buffers, layout_tag=layout_tag)
        buffers: Any = []
        for _ in range(num_buffers):
            item, pos = BufferHandle._read(data, pos, end)
            buffers.append(item)
        if not (byte_offset == 0 or byte_offset <= buffers[0].byte_size):
            raise violation("tensor.offset_inside_buffer", byte_offset_at, byte_offset=byte_offset, buffers=buffers)
        len_quantization: Any = None
        if flags & 0x01 != 0:
            if pos + 4 > end:
                raise truncation("tensor_descriptor.complete", "len_quantization", pos, 4, end)
            (len_quantization,) = _U4.unpack_from(data, pos)
            pos += 4
        quantization: Any = None
        quantization_padding = b""
        if flags & 0x01 != 0:
            if pos + len_quantization > end:
                raise truncation("tensor_descriptor.complete", "quantization", pos, len_quantization, end)
            stop = pos + len_quantization
            quantization, pos = QuantizationDescriptor._read(data, pos, stop)
            quantization_padding = bytes(data[pos:stop])
            pos = stop
        shard: Any = None
        if flags & 0x02 != 0:
            shard, pos = Shard._read(data, pos, end, rank)
        statistics: Any = None
        if flags & 0x08 != 0:
            statistics, pos = Statistics._read(data, pos, end)
        extension_type: Any = None
        if flags & 0x04 != 0:
            extension_type, pos = ExtensionType._read(data, pos, end)
        composite_member: Any = None
        if flags & 0x10 != 0:
            composite_member, pos = CompositeMember._read(data, pos, end)
        later_fields_at = pos
        later_fields = bytes(data[pos:end]) if pos < end else b""
        pos = end
        if not (len(later_fields) == 0 or version_minor > 0):
            raise violation(
                "tensor.no_spare_bytes", later_fields_at, later_fields=later_fields, version_minor=version_minor
            )
        record = new(cls)
        fields = record.__dict__
        fields["element_type"] = _ELEMENT_TYPE_MEMBERS.get(element_type, element_type)
        fields["shape"] = without_sentinel(shape, 0xFFFFFFFFFFFFFFFF) if 0xFFFFFFFFFFFFFFFF in shape else shape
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
            (self.quantization is not None) * 0x01
            | (self.shard is not None) * 0x02
            | (self.extension_type is not None) * 0x04
            | (self.statistics is not None) * 0x08
            | (self.composite_member is not None) * 0x10
        )
        layout_tag = self.layout.layout_tag
        rank = fitting(len(self.shape), 4, "rank")
        num_buffers = fitting(len(self.buffers), 1, "num_buffers")
        if isinstance(self.layout, PrivateLayout) and self.layout.layout_tag in (
            0x01,
            0x02,
            0x03,
            0x04,
            0x05,
            0x06,
            0x07,
            0x08,
            0x09,
            0x0A,
            0x0B,
            0x40,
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
                _U4_U1_U1_U4.pack(flags, self.element_type, layout_tag, rank),
                _U8_ARRAYS[len(self.shape)].pack(*with_sentinel(self.shape, 0xFFFFFFFFFFFFFFFF)),
                _U8.pack(self.byte_offset),
                layout_bytes,
                _U1.pack(num_buffers),
                buffers_bytes,
                (_U4.pack(fitting(len(quantization_bytes), 4, "len_quantization")) if flags & 0x01 != 0 else b""),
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
                _BYTES4_U1_U1_U4.pack(
                    b"HRRY", 1, self.version_minor, fitting(10 + len(body_bytes), 4, "descriptor_length")
                ),
                body_bytes,
            ]
        )


Layout: TypeAlias = (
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
