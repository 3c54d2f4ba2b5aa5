"""Burn's `QuantScheme`: what the codes are, how they are stored, and which scales they have."""

from dataclasses import KW_ONLY, InitVar, dataclass, field
from enum import StrEnum
from typing import Any

from hurray_ref._generated import ElementType
from hurray_ref.descriptor.geometry import Shape
from hurray_ref.wire import kinds
from hurray_ref.wire.errors import InvalidArgumentError

MAX_EXTENT = 255
MAX_BLOCK_AXES = 5


class Value(StrEnum):
    """F takes the full range of an integer, and S leaves out its lowest code. The last three are floats."""

    Q8F = "Q8F"
    Q8S = "Q8S"
    Q4F = "Q4F"
    Q4S = "Q4S"
    Q2F = "Q2F"
    Q2S = "Q2S"
    E4M3 = "E4M3"
    E5M2 = "E5M2"
    E2M1 = "E2M1"

    @property
    def storage(self) -> ElementType:
        """The Hurray type with the same codes."""
        if self.startswith("Q"):
            return ElementType[f"INT{self[1]}"]
        return next(tag for tag in ElementType if tag.name.endswith(self))


class ScaleType(StrEnum):
    """In spite of its name, UE4M3 is the ordinary, signed E4M3."""

    F32 = "F32"
    F16 = "F16"
    BF16 = "BF16"
    UE8M0 = "UE8M0"
    UE4M3 = "UE4M3"

    @property
    def storage(self) -> ElementType:
        """The Hurray type with the same bits."""
        return _STORAGE_OF_SCALE[self]


_STORAGE_OF_SCALE = {
    ScaleType.F32: ElementType.FLOAT32,
    ScaleType.F16: ElementType.FLOAT16,
    ScaleType.BF16: ElementType.BFLOAT16,
    ScaleType.UE8M0: ElementType.FLOAT8_E8M0,
    ScaleType.UE4M3: ElementType.FLOAT8_E4M3,
}


@dataclass(frozen=True)
class Native:
    """One byte for each code."""


@dataclass(frozen=True)
class _Packed:
    dim: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "dim", kinds.Unsigned(1).coerce(self.dim, "dim"))


class PackedU32(_Packed):
    """Codes in 32-bit words, along the axis `dim` places before the last."""


class PackedNative(_Packed):
    """Pairs of E2M1 codes in bytes, along the axis `dim` places before the last."""


Store = Native | PackedU32 | PackedNative


def working_stores(value: Value) -> list[type[Store]]:
    """Those on which Burn's GPU kernels do not panic."""
    stores: list[type[Store]] = [PackedU32]
    if value.storage.bits == 8:
        stores.append(Native)
    if value is Value.E2M1:
        stores.append(PackedNative)
    return stores


def _member[Member: StrEnum](enum: type[Member], given: Any, name: str) -> Member:
    if not isinstance(given, str) or given.upper() not in enum.__members__:
        raise InvalidArgumentError(f"Unknown {name} {given!r:.40}. Choose from: {', '.join(enum)}.")
    return enum[given.upper()]


@dataclass(frozen=True)
class Scheme:
    """Burn's symmetric quantization. The enums may be given by name.

    `block` has the extents of a block along the last axes, and its scales are of `block_scale`. Without a block,
    one scale of `tensor_scale` serves all elements. With both, that scale multiplies those of the blocks.

    A value and a store on which Burn's kernels panic are refused. Burn's CPU backend writes such pairs all the
    same, and `any_store=True` lets them pass.
    """

    value: Value = Value.Q8F
    store: Store = field(default_factory=PackedU32)
    _: KW_ONLY
    block: Shape | None = None
    block_scale: ScaleType | None = None
    tensor_scale: ScaleType | None = None
    any_store: InitVar[bool] = False

    def __post_init__(self, any_store: bool) -> None:
        fields = self.__dict__
        fields["value"] = _member(Value, self.value, "value")
        if not isinstance(self.store, Store):
            raise kinds.wrong_type("store", "Native(), PackedU32(dim) or PackedNative(dim)", self.store)
        if type(self.store) not in working_stores(self.value) and not any_store:
            stores = " or ".join(store.__name__ for store in working_stores(self.value))
            raise InvalidArgumentError(
                f"Burn's kernels panic on {self.value} in {type(self.store).__name__}. Use {stores}."
            )
        if self.block is not None:
            block = kinds.Many(kinds.Integer(1, MAX_EXTENT)).coerce(self.block, "an extent of a block")
            fields["block"] = block = block[next((n for n, extent in enumerate(block) if extent > 1), len(block)) :]
            fields["block_scale"] = self.block_scale or ScaleType.F32
            if len(block) > MAX_BLOCK_AXES:
                raise InvalidArgumentError(f"A block spans at most the last {MAX_BLOCK_AXES} axes, not {len(block)}.")
        elif self.block_scale is not None:
            raise InvalidArgumentError("A block_scale needs a block.")
        for name in ("block_scale", "tensor_scale"):
            fields[name] = None if fields[name] is None else _member(ScaleType, fields[name], name)
        if self.is_two_level and self.tensor_scale is not ScaleType.F32:
            raise InvalidArgumentError(f"Above blocks, the tensor's scale is F32, not {self.tensor_scale}.")

    @property
    def is_two_level(self) -> bool:
        """Whether a global scale multiplies those of the blocks."""
        return self.block is not None and self.tensor_scale is not None

    @property
    def scale_type(self) -> ScaleType:
        """That of the blocks, or else of the one scale."""
        return self.block_scale or self.tensor_scale or ScaleType.F32

    def extents(self, shape: Shape) -> Shape:
        """The shape of the elements that share a scale."""
        if self.block is None:
            return tuple(max(length, 1) for length in shape)
        if len(self.block) > len(shape):
            raise InvalidArgumentError(f"The block {list(self.block)} has more axes than the shape {list(shape)}.")
        return (1,) * (len(shape) - len(self.block)) + self.block
