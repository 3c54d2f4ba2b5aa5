"""The NumPy type of each element type. Elements narrower than a byte take one byte each in an array."""

from typing import Any

import ml_dtypes
import numpy as np
import numpy.typing as npt

from hurray_ref._generated import ElementType
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.wire.errors import ArgumentTypeError

type Array = npt.NDArray[Any]
type DType = np.dtype[Any]

_OTHER_NAMES: dict[ElementType, Any] = {
    ElementType.FLOAT8_E4M3: ml_dtypes.float8_e4m3fn,
    ElementType.FLOAT8_E8M0: ml_dtypes.float8_e8m0fnu,
    ElementType.FLOAT4_E2M1: ml_dtypes.float4_e2m1fn,
    ElementType.FLOAT6_E2M3: ml_dtypes.float6_e2m3fn,
    ElementType.FLOAT6_E3M2: ml_dtypes.float6_e3m2fn,
    # NumPy's own float128 is the 80-bit x87 type on most machines, so binary128 travels as raw bits.
    ElementType.FLOAT128: "V16",
}
DTYPES: dict[int, DType] = {tag: np.dtype(_OTHER_NAMES.get(tag, tag.name.lower())) for tag in ElementType}
_ELEMENT_TYPES = {DTYPES[tag]: tag for tag in ElementType if tag is not ElementType.FLOAT128}


def element_type_of(dtype: DType) -> ElementType:
    element_type = _ELEMENT_TYPES.get(dtype if dtype.isnative else dtype.newbyteorder())
    if element_type is None:
        hint = "Pass an array of numbers, or use from_scipy." if dtype.hasobject else "Convert it with astype."
        if dtype.str in ("|V1", "|V2") and dtype.names is None:
            name = "bfloat16" if dtype.itemsize == 2 else "float8_e4m3fn"
            hint = (
                f"np.save leaves such bytes of {name} and its like, and only you know which type they had. "
                f"State it in Python, as in hr.save('out.hrry', {{'name': array.view(ml_dtypes.{name})}})."
            )
        raise ArgumentTypeError(f"Hurray has no element type for the dtype {dtype!s:.200}. {hint}")
    return element_type


def bits_dtype(bits: int) -> DType:
    """A type that carries elements of this width without looking at them."""
    size = max(bits // 8, 1)
    return np.dtype(f"<u{size}" if size in (1, 2, 4, 8) else f"V{size}")


def dtype_of(descriptor: TensorDescriptor) -> DType:
    """A private type is raw bits."""
    named = DTYPES.get(descriptor.element_type)
    return np.dtype(f"V{bits_dtype(descriptor.element_bits).itemsize}") if named is None else named


def as_bits(array: Array, bits: int) -> Array:
    """The bit patterns of an array's elements. Those narrower than a byte are zero-extended."""
    if not array.dtype.isnative:
        array = array.byteswap().view(array.dtype.newbyteorder())
    patterns = array.view(bits_dtype(bits))
    if bits >= 8:
        return patterns
    # NumPy takes any byte but 0 for True, and ml_dtypes ignores the high bits of a narrow integer.
    return np.asarray(patterns != 0).view(np.uint8) if bits == 1 else np.asarray(patterns & (1 << bits) - 1)
