"""Bit patterns and their values, one element at a time.

Every value of up to 32 bits is exact as a Python float, and so is the product of two float32s. Each result
is therefore rounded once, by gfloat.
"""

import gfloat
from gfloat import formats

from conformance._generated.construct_grammar import CONSTANTS
from conformance._generated.enums import ElementType, SchemeTag
from conformance.cases.oracle.addressing import Fields

FORMATS = {
    ElementType.FLOAT16: formats.format_info_binary16,
    ElementType.BFLOAT16: formats.format_info_bfloat16,
    ElementType.FLOAT32: formats.format_info_binary32,
    ElementType.FLOAT8_E4M3: formats.format_info_ocp_e4m3,
    ElementType.FLOAT8_E5M2: formats.format_info_ocp_e5m2,
    ElementType.FLOAT8_E8M0: formats.format_info_ocp_e8m0,
    ElementType.FLOAT4_E2M1: formats.format_info_ocp_e2m1,
    ElementType.FLOAT6_E2M3: formats.format_info_ocp_e2m3,
    ElementType.FLOAT6_E3M2: formats.format_info_ocp_e3m2,
}
NF4_LEVELS: tuple[float, ...] = CONSTANTS["nf4"]["levels"]
_QUIET_NAN = 0x7FC00000


def value_of(element_type: ElementType, bits: int) -> float:
    if element_type in FORMATS:
        return float(gfloat.decode_float(FORMATS[element_type], bits).fval)
    is_negative = element_type.kind == "signed" and bits >> element_type.bits - 1
    return bits - (1 << element_type.bits) if is_negative else bits


def rounded(element_type: ElementType, value: float, *, saturate: bool = False) -> float:
    """To nearest, with ties to even."""
    return float(gfloat.round_float(FORMATS[element_type], float(value), sat=saturate))


def float32(value: float) -> float:
    return rounded(ElementType.FLOAT32, value)


def bits_of(element_type: ElementType, value: float) -> int:
    if element_type not in FORMATS:
        return int(value) % (1 << element_type.bits)
    if element_type is ElementType.FLOAT32 and value != value:
        # Machines differ in the NaN that they compute, and vectors must not.
        return _QUIET_NAN
    return int(gfloat.encode_float(FORMATS[element_type], rounded(element_type, value)))


def limits_of(element_type: ElementType) -> tuple[int, int]:
    lowest = -(1 << element_type.bits - 1) if element_type.kind == "signed" else 0
    return lowest, lowest + (1 << element_type.bits) - 1


def dequantized(level: float, scale: float, zero_point: int = 0) -> float:
    """The difference is exact, and is rounded to float32 before it is scaled."""
    return float32(scale * float32(level - zero_point if zero_point else level))


def scale_type_of(scheme: Fields) -> ElementType:
    fixed = ElementType.FLOAT8_E8M0 if scheme["scheme_tag"] == SchemeTag.MXFP else ElementType.FLOAT32
    return ElementType(scheme.get("scale_type", fixed))
