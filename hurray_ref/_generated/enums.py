# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""The tags of the format."""

from enum import IntEnum
from typing import Self


class ElementType(IntEnum):
    bits: int
    kind: str
    tier: int

    def __new__(cls, value: int, bits: int = 0, kind: str = "", tier: int = 0) -> Self:
        member = int.__new__(cls, value)
        member._value_ = value
        member.bits = bits
        member.kind = kind
        member.tier = tier
        return member

    FLOAT16 = 0x01, 16, "float", 1
    BFLOAT16 = 0x02, 16, "float", 1
    FLOAT32 = 0x03, 32, "float", 1
    FLOAT64 = 0x04, 64, "float", 1
    INT8 = 0x10, 8, "signed", 1
    UINT8 = 0x11, 8, "unsigned", 1
    INT16 = 0x12, 16, "signed", 1
    UINT16 = 0x13, 16, "unsigned", 1
    INT32 = 0x14, 32, "signed", 1
    UINT32 = 0x15, 32, "unsigned", 1
    INT64 = 0x16, 64, "signed", 1
    UINT64 = 0x17, 64, "unsigned", 1
    BOOL = 0x20, 1, "bool", 1
    FLOAT8_E4M3 = 0x40, 8, "float", 2
    FLOAT8_E5M2 = 0x41, 8, "float", 2
    FLOAT8_E8M0 = 0x42, 8, "float", 2
    FLOAT4_E2M1 = 0x43, 4, "float", 2
    FLOAT6_E2M3 = 0x44, 6, "float", 2
    FLOAT6_E3M2 = 0x45, 6, "float", 2
    FLOAT128 = 0x46, 128, "float", 2
    INT4 = 0x48, 4, "signed", 2
    UINT4 = 0x49, 4, "unsigned", 2
    INT2 = 0x4A, 2, "signed", 2
    UINT2 = 0x4B, 2, "unsigned", 2
    COMPLEX64 = 0x50, 64, "complex", 2
    COMPLEX128 = 0x51, 128, "complex", 2


class SchemeTag(IntEnum):
    tier: int

    def __new__(cls, value: int, tier: int = 0) -> Self:
        member = int.__new__(cls, value)
        member._value_ = value
        member.tier = tier
        return member

    PER_TENSOR_AFFINE = 0x01, 1
    PER_CHANNEL_AFFINE = 0x02, 1
    PER_BLOCK_AFFINE = 0x03, 1
    NF4 = 0x04, 2
    MXFP = 0x05, 2


class LayoutTag(IntEnum):
    kind: str
    tier: int

    def __new__(cls, value: int, kind: str = "", tier: int = 0) -> Self:
        member = int.__new__(cls, value)
        member._value_ = value
        member.kind = kind
        member.tier = tier
        return member

    ROW_MAJOR = 0x01, "dense", 1
    COLUMN_MAJOR = 0x02, "dense", 1
    STRIDED = 0x03, "dense", 1
    TILED = 0x04, "dense", 1
    MORTON = 0x05, "dense", 1
    COO = 0x06, "sparse", 1
    CSR = 0x07, "sparse", 1
    CSC = 0x08, "sparse", 1
    CSF = 0x09, "sparse", 1
    BLOCK_PAGED = 0x0A, "indirect", 1
    COMPOSITE_HEAD = 0x0B, "virtual", 1
    HILBERT = 0x40, "dense", 2


class Device(IntEnum):
    CPU = 0x00
    CUDA = 0x01
    ROCM = 0x02
    METAL = 0x03
    VULKAN = 0x04
    WEBGPU = 0x05
    HEXAGON = 0x06
    LEVEL_ZERO = 0x07
    OPENCL = 0x08


class SyncMode(IntEnum):
    PRODUCER_SYNCED = 0x00
    EVENT = 0x01
    CONSUMER_STREAM = 0x02


class MemoryClass(IntEnum):
    STANDARD = 0x00
    HOST_PINNED = 0x01
    UNIFIED = 0x02
    PEER = 0x03


class KvRole(IntEnum):
    KEYS = 0x00
    VALUES = 0x01
    GENERIC = 0x02


class PageIndexType(IntEnum):
    bits: int

    def __new__(cls, value: int, bits: int = 0) -> Self:
        member = int.__new__(cls, value)
        member._value_ = value
        member.bits = bits
        return member

    UINT32 = 0x00, 32
    UINT64 = 0x01, 64


class CompositionRule(IntEnum):
    PARTITION = 0x01
    OVERLAY = 0x02
    GROUP = 0x03


class CombineOp(IntEnum):
    NONE = 0x00
    LAST_WINS = 0x01
    ADD = 0x02


class MemberRole(IntEnum):
    CORRECTION = 0x00
    BASE = 0x01


class ValueTag(IntEnum):
    TEXT = 0x01
    INT64 = 0x02
    UINT64 = 0x03
    FLOAT64 = 0x04
    BOOL = 0x05
    BYTES = 0x06
    ARRAY = 0x07
