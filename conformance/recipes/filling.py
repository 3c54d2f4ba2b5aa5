"""Valid contents for the buffers of a descriptor. They keep clear of every contested point.

Contents are noise. Where the fields have the extra key `repeats`, they are more like real data: a few values and
patterns come again and again, zeros among them, so that a cache or a short cut is taken.
"""

import math

import numpy as np

from conformance._generated.enums import ElementType, SchemeTag
from conformance.arrays import addressing, sparse, writing
from conformance.arrays.addressing import Fields
from conformance.arrays.numbers import Array, byte_count, numbers_of, packed, pattern_type
from conformance.arrays.reading import ZERO_POINT_TYPE, Stored, scale_type, width_of, zero_point_buffer
from conformance.recipes.noise import draws, noise, ranks, shuffled

# For each type of scale: the bits of its mantissa, and the exponent field of 1.
_FLOAT_FIELDS = {
    ElementType.FLOAT16: (10, 15),
    ElementType.BFLOAT16: (7, 127),
    ElementType.FLOAT32: (23, 127),
    ElementType.FLOAT8_E8M0: (0, 127),
}


def _in_runs(pool: Array, seed: str, count: int) -> Array:
    """Most runs are short, and some are long."""
    drawn = draws(f"{seed} runs", count)
    return np.repeat(pool[drawn % len(pool)], np.where(drawn >> 24 < 16, drawn >> 16 & 63, 0) + 1)[:count]


def codes(fields: Fields, seed: str, count: int) -> Array:
    """Any bit patterns that the type allows."""
    width, patterns = width_of(fields), pattern_type(width_of(fields))
    found: Array = np.frombuffer(noise(seed, count * patterns.itemsize), patterns)
    if "repeats" in fields and count > 1:
        special = b"".join(bits.to_bytes(patterns.itemsize, "little") for bits in (0, 1 << width - 1, 1))
        found = _in_runs(np.concatenate([np.frombuffer(special, patterns), found[:2]]), seed, count)
    if fields["element_type"] == ElementType.FLOAT8_E8M0:
        return np.asarray(found.clip(0x01, 0xFE))
    if width == 32 and (fields["quantization"] or fields["composite_member"]):
        # Small enough that differences are exact as float32s, and that an overlay's sums do not overflow.
        signed = fields["element_type"] == ElementType.INT32
        return np.asarray((found.view("<i4") if signed else found) >> 9).view("<u4")
    return found & (1 << width) - 1 if width < 8 else found


def scales(fields: Fields, seed: str, count: int, *, may_be_negative: bool) -> bytes:
    """Of many sizes, with full mantissas."""
    stored_as, drawn = scale_type(fields["quantization"]), draws(f"{seed} scales", count)
    drawn = _in_runs(drawn[:3], seed, count) if "repeats" in fields else drawn
    mantissa_bits, one = _FLOAT_FIELDS[stored_as]
    bits = (one - 12 + (drawn >> 24 & 15)) << mantissa_bits | drawn & (1 << mantissa_bits) - 1
    if may_be_negative and fields["quantization"]["scheme_tag"] not in (SchemeTag.NF4, SchemeTag.MXFP):
        bits |= (drawn >> 30 == 0).astype(np.int64) << stored_as.bits - 1
    return bits.astype(pattern_type(stored_as.bits)).tobytes()


def parameters(fields: Fields, seed: str, *, may_be_negative: bool = True) -> tuple[bytes, bytes]:
    """The scales and the zero points. Each is empty where the scheme has no such buffer."""
    scheme = fields["quantization"]
    if not scheme or "scale_buffer_index" not in scheme:
        return b"", b""
    count = math.prod(addressing.parameter_grid(fields))
    zero_points = codes(fields, f"{seed} zero points", 0 if zero_point_buffer(scheme) is None else count)
    widened = numbers_of(ElementType(fields["element_type"]), zero_points).astype(pattern_type(ZERO_POINT_TYPE.bits))
    # With a negative scale, what a sparse tensor lacks could be either zero.
    return scales(
        fields, seed, count, may_be_negative=may_be_negative and "nnz" not in fields["layout"]
    ), widened.tobytes()


def sequence_lengths(fields: Fields, seed: str) -> list[int] | None:
    if "num_seqs" not in fields["layout"]:
        return None
    tokens = fields["shape"][0]
    cuts = np.sort(draws(f"{seed} lengths", fields["layout"]["num_seqs"] - 1) % (tokens + 1))
    return list(np.diff(cuts, prepend=0, append=tokens).tolist())


def page_table(fields: Fields, seed: str) -> list[bytes]:
    if (lengths := sequence_lengths(fields, seed)) is None:
        return []
    return writing.page_table(fields["layout"], lengths, shuffled(f"{seed} pages", fields["layout"]["num_pages"]))


def _data(fields: Fields, seed: str) -> bytes:
    """Gaps and unused slots hold noise too, to expose a wrong address. A partial block ends the buffer."""
    width, span, offset = width_of(fields), addressing.address_range(fields), fields["byte_offset"]
    if width >= 8 or "repeats" in fields:
        data = noise(f"{seed} lead", offset + span.start * width // 8) + packed(codes(fields, seed, len(span)), width)
    else:
        data = noise(seed, offset + byte_count(span.stop, width))
    is_padded = "tile_shape" not in fields["layout"] and addressing.stored_shape(fields) != fields["shape"]
    whole, rest = divmod(8 * offset + width * (math.prod(fields["shape"]) if is_padded else span.stop), 8)
    return (data[:whole] + bytes(byte & (1 << rest) - 1 for byte in data[whole : whole + 1])).ljust(len(data), b"\0")


def _entries(fields: Fields, seed: str) -> list[bytes]:
    """No entry is zero, and the last element is among them."""
    layout, shape = fields["layout"], fields["shape"]
    order = ranks(f"{seed} places", math.prod(shape))
    if "repeats" in fields:
        # The same few places in every stretch of 256 along the last axis.
        order = order[np.arange(len(order)) % shape[-1] % 256] >> 30 << 30 | np.arange(len(order))
    order[-1] = -1
    is_stored = order <= np.partition(order, layout["nnz"] - 1)[layout["nnz"] - 1]
    arrays = sparse.compressed(layout, is_stored.reshape(shape))[1]
    if not layout.get("is_sorted", True):
        arrays = [arrays[0][shuffled(f"{seed} order", layout["nnz"])]]
    patterns = codes(fields, seed, layout["nnz"]).copy()
    patterns.view(np.uint8)[:: patterns.itemsize] |= patterns == np.zeros((), patterns.dtype)
    return [packed(patterns, width_of(fields)), *writing.spelled_indices(layout, arrays)]


def filled(fields: Fields, seed: str) -> Stored:
    """The sizes in the handles are not looked at, so a descriptor can take them from the result."""
    own = _entries(fields, seed) if "nnz" in fields["layout"] else [_data(fields, seed), *page_table(fields, seed)]
    buffers = writing.with_parameters(fields["quantization"], own, *parameters(fields, seed))
    return Stored(fields, buffers, sequence_lengths(fields, seed))


def elements_to_pack(fields: Fields, seed: str) -> Array:
    if "nnz" in fields["layout"]:
        return filled(fields, seed).elements()
    return codes(fields, seed, math.prod(fields["shape"])).reshape(fields["shape"])
