"""Burn's quantized storage and its Burnpack files, for Burn 0.22 and 0.23."""

from hurray_ref.interop.burn.burnpack import RELEASE, Burnpack, load, save
from hurray_ref.interop.burn.data import Converted, Exactness, TensorData
from hurray_ref.interop.burn.from_hurray import from_hurray
from hurray_ref.interop.burn.scheme import Native, PackedNative, PackedU32, ScaleType, Scheme, Value
from hurray_ref.interop.burn.stores import pack, packed_shape, unpack
from hurray_ref.interop.burn.to_hurray import to_hurray

__all__ = [
    "RELEASE",
    "Burnpack",
    "Converted",
    "Exactness",
    "Native",
    "PackedNative",
    "PackedU32",
    "ScaleType",
    "Scheme",
    "TensorData",
    "Value",
    "from_hurray",
    "load",
    "pack",
    "packed_shape",
    "save",
    "to_hurray",
    "unpack",
]
