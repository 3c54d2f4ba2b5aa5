"""From Burn to Hurray, with every value kept."""

import math
import struct
from collections.abc import Iterator
from typing import Any

import ml_dtypes
import numpy as np

from hurray_ref._generated import BufferHandle, ElementType, Mxfp, PerBlockAffine, PerChannelAffine, PerTensorAffine
from hurray_ref.descriptor.geometry import ceil_div
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.interop.burn.data import Converted, Exactness, TensorData
from hurray_ref.interop.burn.grids import Grid, narrowed
from hurray_ref.interop.burn.scheme import ScaleType
from hurray_ref.kernels.dtypes import DTYPES, Array, as_bits, element_type_of
from hurray_ref.layouts.storage import to_buffer
from hurray_ref.tensors.tensor import Kind, Tensor
from hurray_ref.tensors.values import grouping_of, padded
from hurray_ref.wire.errors import UnsupportedError
from hurray_ref.wire.kinds import wrong_type

_SMALLEST_NORMAL = np.finfo(np.float32).smallest_normal
WAY_OUT = "Dequantize it instead."


def to_hurray(data: TensorData) -> Converted[Tensor]:
    """A Hurray tensor of the same kind and values. If Hurray has none, an `UnsupportedError` says why."""
    if not isinstance(data, TensorData):
        raise wrong_type("data", "a TensorData", data)
    tensor = _quantized(data) if data.kind is Kind.QUANTIZED else Tensor.from_numpy(data.to_numpy())
    return Converted(tensor, exactness(tensor, data))


def exactness(tensor: Tensor, data: TensorData) -> Exactness:
    """Found by comparing the bytes. A per-tensor scale lives in Hurray's descriptor."""
    parts, scheme = list(tensor.buffers), tensor.descriptor.quantization
    parts += [memoryview(struct.pack("<f", scheme.scale))] if isinstance(scheme, PerTensorAffine) else []
    theirs, ours = np.frombuffer(data.data, np.uint8), [np.frombuffer(part, np.uint8) for part in parts]
    pieces = np.split(theirs, np.cumsum(list(map(len, ours)))[:-1])
    return Exactness.BYTES if all(map(np.array_equal, ours, pieces)) else Exactness.VALUES


def _quantized(data: TensorData) -> Tensor:
    codes, scale_type = data.codes(), data.scheme.scale_type
    if not codes.size:
        return _assembled(codes.astype(np.int8), PerTensorAffine(1.0), None)
    grid = data.grid()
    if not np.isfinite(grid.scales).all():
        raise UnsupportedError(f"Some scales are infinite or NaN, which Hurray forbids. {WAY_OUT}")
    codes, grid = _without_vanishing_scales(codes, grid)
    storage = element_type_of(codes.dtype)
    suits_mxfp = storage.kind == "float" or (scale_type is ScaleType.UE8M0 and storage in Mxfp.valid_storage_types)
    if suits_mxfp and _are_mxfp_scales(grid.scales):
        for axis, size in _blocks(grid, Mxfp.min_block_size, Mxfp.max_block_size):
            if grid.shape[axis] % size == 0:
                return _assembled(codes, Mxfp(axis, size, 1), grid)
    if storage.kind == "float":
        codes, grid = _as_integers(codes, grid)
    return _affine(codes, grid, scale_type)


def _are_mxfp_scales(scales: Array) -> bool:
    return bool(scales.min() >= _SMALLEST_NORMAL) and narrowed(scales, DTYPES[Mxfp.scale_type]) is not None


def _without_vanishing_scales(codes: Array, grid: Grid) -> tuple[Array, Grid]:
    """Hurray has neither a scale of 0 nor the lowest of E8M0. Burn gives the latter to a block of zeros."""
    for scale in (0, _SMALLEST_NORMAL / 2):
        if (is_vanishing := grid.scales == scale).any():
            inside = grid._replace(scales=is_vanishing).for_each_element()
            with np.errstate(invalid="ignore"):
                if not (codes[inside].astype(np.float32) * np.float32(scale)).any():
                    codes = codes if scale else np.where(inside, np.zeros((), codes.dtype), codes)
                    grid = grid._replace(
                        scales=np.where(is_vanishing, _SMALLEST_NORMAL if scale else np.float32(1), grid.scales)
                    )
    if not grid.scales.all():
        raise UnsupportedError(f"A scale of 0 meets a code that is not finite. {WAY_OUT}")
    return codes, grid


def _as_integers(codes: Array, grid: Grid) -> tuple[Array, Grid]:
    """Every narrow float is a whole multiple of the smallest one."""
    step = np.float32(ml_dtypes.finfo(codes.dtype).smallest_subnormal)
    with np.errstate(all="ignore"):
        multiples, scales = codes.astype(np.float32) / step, grid.scales * step
    if np.array_equal(scales / step, grid.scales):
        for dtype in (np.int8, np.int16, np.int32):
            if (integers := narrowed(multiples, np.dtype(dtype))) is not None:
                return integers, grid._replace(scales=scales)
    raise UnsupportedError(f"These {codes.dtype} codes suit neither MXFP's scales nor any integer type. {WAY_OUT}")


def _blocks(grid: Grid, smallest: int, largest: int) -> Iterator[tuple[int, int]]:
    """For each axis, the largest Hurray block that lies within Burn's. The fewest scales come first."""
    found = []
    for axis, (length, extent) in enumerate(zip(grid.shape, grid.extents, strict=True)):
        # Readers disagree on where the lines after a partial block lie, so one is the last resort.
        whole = math.gcd(length, extent) if extent < length else length
        for size in {whole & -whole, extent & -extent if extent < length else 1 << length.bit_length() - 1}:
            if (size := min(size, largest)) >= smallest:
                found.append((length % size > 0, -size, -axis))
    return ((-axis, -size) for _, size, axis in sorted(found))


def _affine(codes: Array, grid: Grid, scale_type: ScaleType) -> Tensor:
    if grid.scales.size == 1:
        return _assembled(codes, PerTensorAffine(grid.scales.item()), None)
    options: list[tuple[float, Any]] = []
    if element_type_of(codes.dtype) in PerBlockAffine.valid_storage_types:
        wanted = {
            ScaleType.F16: ElementType.FLOAT16,
            ScaleType.UE4M3: ElementType.FLOAT16,
            ScaleType.BF16: ElementType.BFLOAT16,
        }
        stored = wanted.get(scale_type, ElementType.FLOAT32)
        stored = ElementType.FLOAT32 if narrowed(grid.scales, DTYPES[stored]) is None else stored
        for axis, size in _blocks(grid, PerBlockAffine.min_block_size, codes.size):
            count = math.inf if grid.shape[axis] % size else ceil_div(codes.size, size)
            options.append((count, PerBlockAffine(axis, size, 1, scale_type=stored)))
    if grid.scales.size == max(grid.scales.shape):
        axis = grid.scales.shape.index(grid.scales.size)
        options.append((grid.shape[axis], PerChannelAffine(axis, 1)))
    if not options:
        wide = "8-bit floats in blocks only as MXFP: 16 or more along an axis, with powers of two as scales"
        odd = f"blocks only if they have an even extent or span whole slices, unlike {list(grid.extents)}"
        raise UnsupportedError(f"Hurray takes {wide if codes.itemsize > 1 else odd}. {WAY_OUT}")
    return _assembled(codes, min(options, key=lambda option: option[0])[1], grid)


def _assembled(codes: Array, scheme: Any, grid: Grid | None) -> Tensor:
    storage, grouping = element_type_of(codes.dtype), grouping_of(scheme, codes.shape)
    buffers = [
        to_buffer(padded(as_bits(np.atleast_1d(codes), storage.bits), grouping) if codes.size else codes, storage.bits)
    ]
    if grid is not None:
        buffers.append(np.empty(math.prod(grouping.grid_shape), DTYPES[scheme.scale_type]))
        grouping.as_grid(buffers[1])[...] = grid.over(grouping.extents).scales
    handles = tuple(BufferHandle(buffer.nbytes) for buffer in buffers)
    return Tensor(TensorDescriptor(storage, codes.shape, handles, quantization=scheme), buffers)
