"""Advisory cases on choosing scales and codes, where the spec is silent and we follow common practice."""

from collections import defaultdict
from collections.abc import Sequence

from conformance._generated.enums import ElementType, SchemeTag
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Case, Cases, accepted, noise
from conformance.cases.kit.claims import needs_of
from conformance.cases.kit.example import spelled_values
from conformance.cases.kit.fields import Fields, name_of
from conformance.cases.kit.schemes import BLOCK_SCALE_TYPES, SHORT_NAMES, STORAGE_TYPES
from conformance.cases.oracle import addressing, conventions, numbers
from conformance.cases.oracle.packing import spelled
from conformance.suite import Json

E = ElementType


def answer(
    values: Sequence[float], shape: Sequence[int], scheme: Fields, storage: ElementType, symmetric: bool
) -> Json:
    members = defaultdict(list)
    for position, index in enumerate(addressing.indices(shape)):
        members[addressing.parameter_index(scheme, index, shape)].append(position)
    scale_type, groups = numbers.scale_type_of(scheme), []
    codes: dict[int, int] = {}
    for _, positions in sorted(members.items()):
        group = conventions.quantized(
            [values[p] for p in positions], scheme["scheme_tag"], storage, scale_type, symmetric=symmetric
        )
        codes |= dict(zip(positions, group.codes, strict=True))
        groups.append(group)
    return {
        "elements": spelled((codes[position] for position in range(len(values))), storage.bits),
        "scales": spelled((numbers.bits_of(scale_type, group.scale) for group in groups), scale_type.bits),
        "zero_points": "" if symmetric else spelled((group.zero_point % 2**32 for group in groups), 32),
    }


def _case(
    name: str,
    doc: str,
    values: Sequence[float],
    shape: Sequence[int],
    scheme: Fields,
    storage: ElementType,
    symmetric: bool = True,
) -> Case:
    values = list(map(numbers.float32, values))
    integers = {"element_type": storage, "scale_type": numbers.scale_type_of(scheme)}
    integers |= {key: scheme[key] for key in ("scheme_tag", "axis", "block_size") if key in scheme}
    request: Json = {"op": "tensor.quantize", **{key: str(int(value)) for key, value in integers.items()}}
    request |= {"shape": list(map(str, shape)), "symmetric": symmetric, "values": spelled_values(values)}
    id_ = f"quantize/{SHORT_NAMES[scheme['scheme_tag']]}/{name_of(storage)}-{name}"
    needs = needs_of(make.tensor(storage, shape, [], quantization=scheme))
    return accepted(id_, doc, "numerics", needs, request, answer(values, shape, scheme, storage, symmetric)).but(
        level="advisory"
    )


def _forms(axis: int) -> list[tuple[str, Fields]]:
    blocks = [
        (f"-{name_of(scale_type)}", make.per_block(axis, 8, scale_type=scale_type)) for scale_type in BLOCK_SCALE_TYPES
    ]
    return [
        ("", make.per_tensor()),
        ("", make.per_channel(axis)),
        *blocks,
        ("", make.nf4(axis, 8)),
        ("", make.mxfp(axis, 16)),
    ]


def ordinary() -> Cases:
    for axis, shape in enumerate(((16, 3), (3, 16))):
        values = [(draw / 2**23 - 1) * 2.0 ** (position % 5 - 2) for position, draw in enumerate(noise(shape, 48, 24))]
        for label, scheme in _forms(axis):
            is_affine = scheme["scheme_tag"] not in (SchemeTag.NF4, SchemeTag.MXFP)
            for storage in STORAGE_TYPES[scheme["scheme_tag"]]:
                if not is_affine or storage.kind == "signed":
                    yield _case(
                        f"symmetric{label}-axis-{axis}", "Values of mixed size.", values, shape, scheme, storage
                    )
                if is_affine:
                    yield _case(
                        f"asymmetric{label}-axis-{axis}", "Values of mixed size.", values, shape, scheme, storage, False
                    )


def extremes() -> Cases:
    largest = numbers.value_of(E.FLOAT32, 0x7F7FFFFF)
    for name, doc, values in (
        ("zeros", "A group of zeros still needs a valid scale.", [0.0, -0.0] * 8),
        ("tiny", "The scale would underflow.", [2.0**-149, -(2.0**-140), 0.0, 2.0**-130] * 4),
        ("huge", "No value may come back as infinity.", [largest, -largest, largest / 3, 1.0] * 4),
    ):
        for label, scheme in _forms(0):
            for storage in STORAGE_TYPES[scheme["scheme_tag"]]:
                if not (name == "huge" and numbers.scale_type_of(scheme) is E.FLOAT16) and storage.bits <= 8:
                    symmetric = storage.kind != "unsigned" or scheme["scheme_tag"] is SchemeTag.NF4
                    yield _case(f"{name}{label}", doc, values, (16,), scheme, storage, symmetric)


def rounding() -> Cases:
    def block(*values: float) -> list[float]:
        return [*values, *[0.0] * (16 - len(values))]

    halves = block(127, 0.5, 1.5, 2.5, -0.5, -1.5, -2.5, 126.5)
    yield _case("ties", "Ties go to the even code.", halves, (16,), make.per_tensor(), E.INT8)
    odd = block(254, -1, 0.5, 1.5, 2.5, 3.5)
    yield _case(
        "ties", "The zero point, here odd, is added after rounding.", odd, (16,), make.per_tensor(), E.UINT8, False
    )
    midpoints = block(6, 0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5, -0.25, -2.5, -5)
    yield _case("ties", "Ties go to the even code, not outward.", midpoints, (16,), make.mxfp(0, 16), E.FLOAT4_E2M1)
    yield _case(
        "saturates",
        "Values above 448 become 448, not NaN.",
        block(464, 465, 511, -500),
        (16,),
        make.mxfp(0, 16),
        E.FLOAT8_E4M3,
    )
    yield _case(
        "saturates",
        "Values above 57344 do not become infinity.",
        block(65000, -61440),
        (16,),
        make.mxfp(0, 16),
        E.FLOAT8_E5M2,
    )
    yield _case(
        "below-a-power-of-two",
        "The exponent comes from the bits, not a logarithm.",
        block(8 - 2**-21),
        (16,),
        make.mxfp(0, 16),
        E.FLOAT4_E2M1,
    )
    for name, peaks in (("positive-first", (3, -3)), ("negative-first", (-3, 3))):
        yield _case(
            name,
            "The first of two equal peaks takes the lowest code.",
            block(1, *peaks),
            (16,),
            make.per_block(0, 16),
            E.INT4,
        )
    between = [
        numbers.float32(low + high) / 2 for low, high in zip(numbers.NF4_LEVELS, numbers.NF4_LEVELS[1:], strict=False)
    ]
    yield _case("ties", "A tie goes to the lower level.", [1.0, *between], (16,), make.nf4(0, 16), E.UINT4)
    short = [100.0, -90.0, 80.0, 70.0, 0.5, 0.25]
    yield _case(
        "partial", "A short block's scale comes from its own values alone.", short, (6,), make.per_block(0, 4), E.INT8
    )


CASES = (ordinary, extremes, rounding)
