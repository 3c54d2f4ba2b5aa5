"""Buffers as one long little-endian number, in which element `n` starts at bit `n * width`."""

from collections.abc import Iterable, Sequence


def byte_count(count: int, width: int) -> int:
    """Six-bit elements come in whole groups of four."""
    return -(-count // 4) * 3 if width == 6 else -(-count * width // 8)


def packed(elements: Sequence[int], width: int) -> bytes:
    whole = sum(element << position * width for position, element in enumerate(elements))
    return whole.to_bytes(byte_count(len(elements), width), "little")


def unpacked(data: bytes, width: int) -> list[int]:
    whole = int.from_bytes(data, "little")
    return [whole >> position * width & (1 << width) - 1 for position in range(len(data) * 8 // width)]


def spelled(elements: Iterable[int], width: int) -> str:
    """As the protocol lists elements: little-endian, and at least a byte each."""
    return b"".join(element.to_bytes(max(width // 8, 1), "little") for element in elements).hex()
