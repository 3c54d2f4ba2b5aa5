"""From Hurray to Burn, with every value kept."""

import math
from dataclasses import replace

import numpy as np

from hurray_ref._generated import BlockPaged, ElementType, Nf4
from hurray_ref.descriptor.geometry import Shape, SparseLayout, integer_range
from hurray_ref.interop.burn.data import BOOL_TYPES, PLAIN_TYPES, Converted, TensorData
from hurray_ref.interop.burn.grids import Grid, narrowed
from hurray_ref.interop.burn.labels import NEXT, check_release
from hurray_ref.interop.burn.portable import portable
from hurray_ref.interop.burn.scheme import MAX_BLOCK_AXES, MAX_EXTENT, Native, ScaleType, Scheme, Value
from hurray_ref.interop.burn.stores import packed_shape
from hurray_ref.interop.burn.to_hurray import WAY_OUT, exactness
from hurray_ref.kernels.dequantizing import widen
from hurray_ref.kernels.dtypes import DTYPES, Array, element_type_of
from hurray_ref.layouts.storage import contiguous
from hurray_ref.resource_limits import limits
from hurray_ref.tensors.arranging import bytes_of
from hurray_ref.tensors.tensor import BoolTensor, PlainTensor, QuantizedTensor, Tensor, dense_size
from hurray_ref.tensors.values import grouping_of
from hurray_ref.wire.errors import UnsupportedError
from hurray_ref.wire.kinds import wrong_type


def from_hurray(
    tensor: Tensor, like: Scheme | str | None = None, *, release: str | None = None
) -> Converted[TensorData]:
    """Burn's data of the same kind and values. If Burn has none, an `UnsupportedError` says why.

    The scheme is one that Burn's CPU backend, Flex, and its GPU backends take. Hurray does not record a store, nor F
    against S, so pass the dtype that the tensor came from as `like`. It is used if it holds the same values.

    Burn 0.22 and 0.23 both read the result, unless `release` is "0.23". Only then do float codes stay floats.
    """
    check_release(release)
    if not isinstance(tensor, Tensor):
        raise wrong_type("tensor", "a Tensor", tensor)
    limits.check_dense(dense_size(tensor), tensor.nbytes)
    tensor.validate()
    if isinstance(tensor, QuantizedTensor):
        data = _quantized(tensor, like if isinstance(like, Scheme) else None)
        data = data if release == NEXT else portable(data)
    elif isinstance(tensor, PlainTensor):
        data = _plain(tensor, like)
    else:
        raise UnsupportedError("Burn has no composites. Convert the members, or their merged value.")
    return Converted(data, exactness(tensor, data))


def _plain(tensor: PlainTensor, like: Scheme | str | None) -> TensorData:
    is_bool = isinstance(tensor, BoolTensor)
    types = BOOL_TYPES if is_bool else {name: tag for name, tag in PLAIN_TYPES.items() if tag == tensor.element_type}
    if not types:
        raise UnsupportedError(f"Burn has no plain {tensor.descriptor.type_name}.")
    name = like if isinstance(like, str) and like in types else next(iter(types))
    array = contiguous(tensor.to_numpy().astype(DTYPES[types[name]], copy=False))
    return TensorData(name, array.shape, bytes_of(array))


def _quantized(tensor: QuantizedTensor, like: Scheme | None) -> TensorData:
    if isinstance(tensor.scheme, Nf4):
        raise UnsupportedError(f"Burn has nothing like NF4's table of levels. {WAY_OUT}")
    if isinstance(tensor.descriptor.layout, SparseLayout | BlockPaged):
        raise UnsupportedError(f"Burn has no quantized {type(tensor.descriptor.layout).__name__}. {WAY_OUT}")
    codes = tensor.codes()
    if not codes.size:
        return TensorData.quantized(Scheme(Value.Q8F, Native()), codes.astype(np.int8), [1])
    grouping = grouping_of(tensor.scheme, codes.shape)

    def as_grid(parameters: Array) -> Grid:
        rank = codes.ndim
        return Grid(
            codes.shape, grouping.extents[:rank], grouping.as_grid(parameters).reshape(grouping.grid_shape[:rank])
        )

    grid = as_grid(widen(tensor.scales))
    if tensor.zero_points is not None:
        codes = np.asarray(codes.astype(np.int64) - as_grid(tensor.zero_points).for_each_element())
    if like and not like.is_two_level and (data := _in_scheme(like, codes, grid)):
        return data
    scale_type = next(option for option in ScaleType if option.storage == element_type_of(tensor.scales.dtype))
    blocks = Scheme() if grouping.axis is None else Scheme(block=_block(grid), block_scale=scale_type)
    for value in _values(ElementType(tensor.element_type)):
        scheme = replace(blocks, value=value)
        # The GPU backends refuse a last axis that does not fill its words.
        words = math.prod(packed_shape(scheme, codes.shape))
        if words * 32 != codes.size * value.storage.bits:
            if value.storage.bits < 8:
                continue
            scheme = replace(scheme, store=Native())
        if data := _in_scheme(scheme, codes, grid):
            return data
    raise UnsupportedError(f"Burn has no zero points and no codes beyond 8 signed bits, but these need them. {WAY_OUT}")


def _values(storage: ElementType) -> list[Value]:
    """Those to try, from the narrowest. E4M3 holds every value of the 4-bit and 6-bit floats."""
    if storage.kind == "float":
        return [*(value for value in Value if value.storage is storage), Value.E4M3]
    return [value for value in (Value.Q2F, Value.Q4F, Value.Q8F) if value.storage.bits >= min(storage.bits, 8)]


def _block(grid: Grid) -> Shape:
    """The largest block that lies within one of Hurray's groups and divides the shape."""
    common = map(math.gcd, grid.shape, grid.extents)
    return tuple(max(n for n in range(1, MAX_EXTENT + 1) if length % n == 0) for length in common)[-MAX_BLOCK_AXES:]


def _in_scheme(scheme: Scheme, codes: Array, grid: Grid) -> TensorData | None:
    storage = scheme.value.storage
    if len(scheme.block or ()) > codes.ndim or getattr(scheme.store, "dim", 0) >= max(codes.ndim, 1):
        return None
    extents = scheme.extents(codes.shape)
    if not grid.fits(extents) or narrowed(grid.scales, DTYPES[scheme.scale_type.storage]) is None:
        return None
    if codes.dtype != DTYPES[storage]:
        if (exact := narrowed(codes.astype(np.float32), DTYPES[storage])) is None:
            return None
        codes = exact
    if scheme.value.endswith("S") and codes.astype(np.int8).min() == integer_range(storage)[0]:
        return None
    return TensorData.quantized(scheme, codes, grid.over(extents).scales)
