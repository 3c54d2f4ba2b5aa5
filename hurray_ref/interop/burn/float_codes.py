"""What the bytes of a float scheme in the store `Native` mean.

Burn 0.23 keeps the bits of the float there, as every GPU backend does. Up to 0.22, the CPU backend keeps an int8
under the same scheme, and writes no other store. In all else the releases agree on what a byte means.
"""

from collections.abc import Mapping
from dataclasses import replace
from enum import IntFlag, auto
from functools import cache

import ml_dtypes
import numpy as np

from hurray_ref.interop.burn.data import TensorData
from hurray_ref.interop.burn.labels import NEXT, STABLE, option
from hurray_ref.interop.burn.scheme import Native, Value
from hurray_ref.kernels.dtypes import DTYPES, Array
from hurray_ref.wire.errors import InvalidArgumentError, UnsupportedError, about

_E2M1_BYTES = {STABLE: range(-6, 7), NEXT: range(16)}


class _Trait(IntFlag):
    """What a byte is, as an integer and as a float."""

    DIFFERS = auto()
    NAN = auto()
    INFINITE = auto()
    INTEGER_LIMIT = auto()
    POSITIVE_PEAK = auto()
    NEGATIVE_PEAK = auto()
    PEAK = POSITIVE_PEAK | NEGATIVE_PEAK


def settled(tensors: Mapping[str, TensorData], label: str | None, release: str | None) -> dict[str, TensorData]:
    """The tensors with the schemes that their bytes are in.

    `label` is the release that the file names. The caller's `release` counts where the file says nothing, or both.
    """
    quantized = {name: data for name, data in tensors.items() if data.kind == "quantized" and all(data.shape)}
    native = {name: data for name, data in quantized.items() if isinstance(data.scheme.store, Native)}
    floats = {name: data for name, data in native.items() if data.scheme.value.storage.kind == "float"}
    in_doubt = next((name for name, data in floats.items() if _readings_differ(data)), None)
    if in_doubt is None:
        return dict(tensors)
    possible = {name: _possible_releases(data) for name, data in floats.items()}
    signs = {releases[0]: f"the codes of {name!r:.60}" for name, releases in possible.items() if len(releases) == 1}
    if len(native) < len(quantized):
        signs[NEXT] = "its packed tensors"
    if label:
        signs[label] = "its metadata"
    if label != NEXT:
        signs = _signs_of_calibration(floats, label) | signs
    reading = next(iter(signs)) if len(signs) == 1 else release
    for name, releases in possible.items():
        if not releases or (reading and reading not in releases):
            with about(name):
                writer = f"Burn {reading}" if releases else "any Burn"
                raise InvalidArgumentError(f"Its bytes are not the E2M1 codes of {writer}.")
    if reading is None:
        with about(in_doubt):
            raise _question(floats[in_doubt].scheme.value, signs)
    return dict(tensors) | {name: _as_integers(data) for name, data in floats.items() if reading == STABLE}


def _question(value: Value, signs: Mapping[str, str]) -> UnsupportedError:
    evidence = "the file does not say which it holds"
    if signs:
        evidence = f"the file points to both: to the first by {signs[STABLE]}, to the second by {signs[NEXT]}"
    return UnsupportedError(
        f"Burn {STABLE} stores {value} codes as integers and {NEXT} as floats, and {evidence}. "
        f"Pass {option(STABLE)} if the CPU backend of that or an earlier release wrote it. "
        f"Pass {option(NEXT)} if that release, a GPU backend or hurray-ref did."
    )


def _as_integers(data: TensorData) -> TensorData:
    value = Value.Q4S if data.scheme.value is Value.E2M1 else Value.Q8F
    return replace(data, dtype=replace(data.scheme, value=value, any_store=True))


def _possible_releases(data: TensorData) -> list[str]:
    """Only E2M1 has bytes that a release cannot write."""
    if data.scheme.value is not Value.E2M1:
        return [STABLE, NEXT]
    codes = np.frombuffer(data.split()[0], np.int8)
    lowest, highest = int(codes.min()), int(codes.max())
    return [release for release, valid in _E2M1_BYTES.items() if lowest in valid and highest in valid]


@cache
def _traits_of_bytes(value: Value) -> bytes:
    codes, dtype = np.arange(256, dtype=np.uint8), DTYPES[value.storage]
    integers, half = codes.view(np.int8), float(ml_dtypes.finfo(dtype).max) / 2
    floats = (codes & (1 << value.storage.bits) - 1).view(dtype).astype(np.float32)
    traits = {
        _Trait.DIFFERS: floats != integers,
        _Trait.NAN: np.isnan(floats),
        _Trait.INFINITE: np.isinf(floats),
        _Trait.INTEGER_LIMIT: (integers == -128) | (integers == 127),
        _Trait.POSITIVE_PEAK: np.isfinite(floats) & (floats >= half),
        _Trait.NEGATIVE_PEAK: np.isfinite(floats) & (floats <= -half),
    }
    return bytes(sum(trait for trait, has in traits.items() if has[code]) for code in range(256))


def _traits(data: TensorData) -> Array:
    return np.frombuffer(bytes(data.split()[0]).translate(_traits_of_bytes(data.scheme.value)), np.uint8)


def _readings_differ(data: TensorData) -> bool:
    agreeing = bytes(
        code for code, traits in enumerate(_traits_of_bytes(data.scheme.value)) if not traits & _Trait.DIFFERS
    )
    codes, piece = data.split()[0], 1 << 16
    return any(bytes(codes[start : start + piece]).translate(None, agreeing) for start in range(0, len(codes), piece))


def _signs_of_calibration(floats: Mapping[str, TensorData], label: str | None) -> dict[str, str]:
    """Burn picks a scale that brings the peak of its block to the top of the float's range, far beyond an int8.

    So every block of integers reaches their limit, and every block of floats has a peak. Neither that nor a NaN
    proves anything alone, since Burn also takes scales from its caller, and weights that are NaN. It clamps infinities.
    """
    for name, data in floats.items():
        if data.scheme.value is Value.E2M1 or not (blocks := _traits_of_blocks(data)).size:
            continue
        limits, peaks = (blocks & _Trait.INTEGER_LIMIT).all(), (blocks & _Trait.PEAK).all()
        if (blocks & (_Trait.NAN | _Trait.INFINITE)).any():
            if limits and (not peaks or (blocks & _Trait.INFINITE).any()):
                return {STABLE: f"the codes of {name!r:.60}"}
        # Small integers can look like this too, so it only casts doubt on a label: the writer may have been a GPU.
        elif label == STABLE and peaks and (not limits or (blocks & _Trait.POSITIVE_PEAK).any()):
            return {NEXT: f"the codes of {name!r:.60}"}
    return {}


def _traits_of_blocks(data: TensorData) -> Array:
    """Without the blocks that have the smallest scale, which Burn takes where the one that it wants is too small."""
    traits = _traits(data).reshape(data.shape)
    for axis, extent in reversed(list(enumerate(data.scheme.extents(data.shape)))):
        if extent > 1:
            traits = np.bitwise_or.reduceat(traits, np.arange(0, data.shape[axis], extent), axis)
    smallest = max(float(ml_dtypes.finfo(data.scales.dtype).smallest_subnormal), float(np.finfo(np.float32).tiny))
    with np.errstate(invalid="ignore"):
        return np.asarray(traits[data.scales.astype(np.float32) > smallest])
