"""Quantized tensors in a form from which Burn 0.22 and 0.23 read the same values."""

import math
from dataclasses import replace

import ml_dtypes
import numpy as np

from hurray_ref.interop.burn import stores
from hurray_ref.interop.burn.data import TensorData
from hurray_ref.interop.burn.grids import narrowed
from hurray_ref.interop.burn.labels import NEXT, STABLE, option
from hurray_ref.interop.burn.scheme import Native, PackedU32, ScaleType, Scheme, Value
from hurray_ref.kernels.dtypes import DTYPES, Array
from hurray_ref.wire.errors import UnsupportedError


def is_portable(data: TensorData) -> bool:
    """The CPU backend of 0.22 takes only integer codes, and unpacks only whole words along the last axis."""
    if not isinstance(scheme := data.dtype, Scheme):
        return True
    is_readable = scheme.store == Native() or (scheme.store == PackedU32() and _fills_words(scheme.value, data))
    return is_readable and scheme.value.storage.kind != "float"


def portable(data: TensorData) -> TensorData:
    """The same values, or an `UnsupportedError`. What has to change gets a scheme that the GPU backends take too."""
    if is_portable(data):
        return data
    scheme, codes, scales, global_scale = data.scheme, data.codes(), data.scales, data.global_scale
    value = scheme.value
    if value.storage.kind == "float":
        value, (codes, step) = Value.Q8F, _whole_multiples(scheme.value, codes)
        scheme, scales, global_scale = _rescaled(data, step)
    if value.storage.bits < 8 and not _fills_words(value, data):
        value = Value.Q8F
    scheme = replace(scheme, value=value, store=PackedU32() if _fills_words(value, data) else Native())
    last = b"" if global_scale is None else np.float32(global_scale).tobytes()
    stored = b"".join([stores.pack(scheme, codes.astype(np.int8, copy=False)), scales.tobytes(), last])
    return replace(data, dtype=scheme, data=stored)


def _fills_words(value: Value, data: TensorData) -> bool:
    return bool(data.shape) and all(data.shape) and data.shape[-1] * value.storage.bits % 32 == 0


def _whole_multiples(value: Value, codes: Array) -> tuple[Array, float]:
    """The codes as int8 multiples of a power of two, and that power."""
    bits, is_used = codes.view(np.uint8), np.zeros(256, bool)
    is_used[bits] = True
    numbers = np.where(is_used, np.arange(256, dtype=np.uint8).view(codes.dtype).astype(np.float64), 0)
    if np.isfinite(numbers).all():
        smallest = float(ml_dtypes.finfo(codes.dtype).smallest_subnormal)
        divisor = math.gcd(*(int(number / smallest) for number in numbers))
        step = smallest * (divisor & -divisor) or 1.0
        if (multiples := narrowed(numbers / step, np.dtype(np.int8))) is not None:
            return np.asarray(multiples[bits]), step
    raise _refusal(f"these {value} codes do not fit in 8-bit integers")


@np.errstate(all="ignore")
def _rescaled(data: TensorData, step: float) -> tuple[Scheme, Array, float | None]:
    """The scheme, the scales and the global scale, with every product multiplied by `step`."""
    scheme, before, factor = data.scheme, data.grid().scales, np.float32(step)
    scales, global_scale = data.scales, data.global_scale
    if global_scale is None:
        after = scales = np.asarray(before * factor)
        if (narrow := narrowed(after, DTYPES[scheme.scale_type.storage])) is not None:
            scales = narrow
        elif scheme.block is None:
            scheme = replace(scheme, tensor_scale=ScaleType.F32, any_store=True)
        else:
            scheme = replace(scheme, block_scale=ScaleType.F32, any_store=True)
    else:
        global_scale = float(np.float32(global_scale) * factor)
        after = scales.astype(np.float32) * np.float32(global_scale)
    if not np.array_equal(after.astype(np.float64), before.astype(np.float64) * step):
        raise _refusal("as integers, these would need scales beyond float32")
    return scheme, scales, global_scale


def _refusal(reason: str) -> UnsupportedError:
    return UnsupportedError(
        f"Burn {STABLE} reads no float codes on the CPU, and {reason}. "
        f"Pass {option(NEXT)} to write for that release alone, or dequantize it."
    )
