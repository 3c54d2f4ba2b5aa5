"""Bit patterns, their packing into buffers, and their values."""

from typing import Any

import ml_dtypes
import numpy as np

from conformance._generated.enums import ElementType

Array = np.ndarray[Any, Any]

_FLOATS: dict[ElementType, Any] = {
    ElementType.FLOAT16: np.float16,
    ElementType.BFLOAT16: ml_dtypes.bfloat16,
    ElementType.FLOAT32: np.float32,
    ElementType.FLOAT8_E4M3: ml_dtypes.float8_e4m3fn,
    ElementType.FLOAT8_E5M2: ml_dtypes.float8_e5m2,
    ElementType.FLOAT8_E8M0: ml_dtypes.float8_e8m0fnu,
    ElementType.FLOAT4_E2M1: ml_dtypes.float4_e2m1fn,
    ElementType.FLOAT6_E2M3: ml_dtypes.float6_e2m3fn,
    ElementType.FLOAT6_E3M2: ml_dtypes.float6_e3m2fn,
}


def pattern_type(width: int) -> np.dtype[Any]:
    """As the protocol lists elements: little-endian, and at least a byte each."""
    size = max(width // 8, 1)
    return np.dtype(f"<u{size}" if size in (1, 2, 4, 8) else f"V{size}")


def byte_count(count: int, width: int) -> int:
    """Six-bit elements come in whole groups of four."""
    return -(-count // 4) * 3 if width == 6 else -(-count * width // 8)


def patterns_at(buffer: Any, byte_offset: int, width: int, addresses: Array) -> Array:
    """Element `n` starts `n * width` bits after `byte_offset`."""
    data = np.frombuffer(buffer, np.uint8)
    if width >= 8:
        size = width // 8
        whole = np.frombuffer(data, pattern_type(width), (len(data) - byte_offset % size) // size, byte_offset % size)
        return np.asarray(whole[byte_offset // size + addresses])
    byte, shift = np.divmod(8 * byte_offset + addresses * width, 8)
    pair = data[byte] | data.take(byte + 1, mode="clip").astype(np.uint16) << 8
    return np.asarray(pair >> shift & (1 << width) - 1).astype(np.uint8)


def packed(patterns: Array, width: int) -> bytes:
    if width >= 8:
        return patterns.tobytes()
    bits = np.unpackbits(patterns.reshape(-1, 1), axis=1, count=width, bitorder="little")
    return np.packbits(bits, bitorder="little").tobytes().ljust(byte_count(patterns.size, width), b"\0")


@np.errstate(invalid="ignore")
def numbers_of(element_type: ElementType, patterns: Array) -> Array:
    """Floats as float32, and integers as int64. Both are exact."""
    if element_type in _FLOATS:
        return np.asarray(patterns.view(_FLOATS[element_type]), np.float32)
    integers: Array = patterns.astype(np.int64)
    if element_type.kind == "signed":
        integers -= integers >> element_type.bits - 1 << element_type.bits
    return integers


def has_values(element_type: int) -> bool:
    """Whether `tensor.values` is defined for plain elements of a type."""
    return any(tag == element_type and (tag.bits <= 16 or tag is ElementType.FLOAT32) for tag in ElementType)
