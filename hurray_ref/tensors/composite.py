"""Composites: a head without data, and the members that make up its value."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, Self, cast

import numpy as np

from hurray_ref._generated import (
    CombineOp,
    CompositeHead,
    CompositeMember,
    CompositionRule,
    ElementType,
    MemberRole,
    Shard,
)
from hurray_ref.descriptor.geometry import Shape, SparseLayout, integer_range
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import Array, dtype_of
from hurray_ref.layouts import sparse, storage
from hurray_ref.resource_limits import limits
from hurray_ref.tensors import composite_rules
from hurray_ref.tensors.tensor import Kind, QuantizedTensor, Tensor, assemble
from hurray_ref.wire.errors import ArgumentTypeError, HurrayError, InvalidArgumentError, UnsupportedError
from hurray_ref.wire.kinds import wrong_type

Placed = tuple[Sequence[int], Any]


def as_tensor(value: Any) -> Tensor:
    return value if isinstance(value, Tensor) else Tensor.from_numpy(value)


class Composite(Tensor):
    """A head with its members, checked against it. `member_names` are what a file calls them."""

    __slots__ = ("depth", "member_names", "members")

    kind = Kind.COMPOSITE
    members: tuple[Tensor, ...]
    member_names: tuple[str, ...] | None
    depth: int

    def __new__(cls, descriptor: TensorDescriptor, members: Iterable[Any], names: Sequence[str] | None = None) -> Self:
        if not isinstance(descriptor, TensorDescriptor) or not isinstance(descriptor.layout, CompositeHead):
            raise wrong_type("descriptor", "a TensorDescriptor with a CompositeHead", descriptor)
        self = object.__new__(cls)
        self.descriptor, self.buffers, self.members = descriptor, (), tuple(map(as_tensor, members))
        self.member_names = None if names is None else tuple(names)
        if names is not None and len(names) != len(self.members):
            raise InvalidArgumentError(f"Expected {len(self.members)} names, one for each member, got {len(names)}.")
        self.depth = 1 + max((member.depth for member in self.members if isinstance(member, Composite)), default=0)
        composite_rules.check_depth(self.depth)
        composite_rules.check_members(descriptor, [member.descriptor for member in self.members])
        return self

    @classmethod
    def group(cls, members: Iterable[Any]) -> Self:
        """Unrelated tensors that travel together."""
        if isinstance(members, Mapping):
            raise wrong_type("members", "a list of tensors or arrays", members)
        listed = list(members)
        head = CompositeHead(CompositionRule.GROUP, CombineOp.NONE, len(listed))
        return cls(TensorDescriptor(ElementType.FLOAT32, (0,), (), layout=head), listed)

    @classmethod
    def partition(cls, shape: Shape, parts: Iterable[Placed]) -> Self:
        """Parts that tile `shape` exactly, each given as (index of its first element, tensor or array)."""
        members = [_placed(as_tensor(part), shape, start, None) for start, part in parts]
        return cls._over(shape, members, CompositeHead(CompositionRule.PARTITION, CombineOp.NONE, len(members)))

    @classmethod
    def overlay(cls, base: Any, corrections: Iterable[Placed], *, add: bool = False) -> Self:
        """A base with corrections, each given as (index of its first element, tensor or array), that replace or add."""
        first = as_tensor(base)
        shape = first.descriptor.static_shape
        members = [_placed(first, shape, (0,) * len(shape), MemberRole.BASE)]
        members += [_placed(as_tensor(part), shape, start, MemberRole.CORRECTION) for start, part in corrections]
        combine = CombineOp.ADD if add else CombineOp.LAST_WINS
        return cls._over(shape, members, CompositeHead(CompositionRule.OVERLAY, combine, len(members)))

    @classmethod
    def _over(cls, shape: Shape, members: list[Tensor], head: CompositeHead) -> Self:
        plain = next((member.descriptor for member in members if not member.descriptor.quantization), None)
        element_type, extension = (plain.element_type, plain.extension_type) if plain else (ElementType.FLOAT32, None)
        return cls(TensorDescriptor(element_type, shape, (), layout=head, extension_type=extension), members)

    @property
    def nbytes(self) -> int:
        return sum(member.nbytes for member in self.members)

    def faults(self) -> Iterator[HurrayError]:
        return (fault for member in self.members for fault in member.faults())

    def to_numpy(self, *, copy: bool = False, lengths: Sequence[int] | None = None) -> Array:
        """The merged value in the head's type. Quantized members are dequantized and rounded to it."""
        head, shape = cast("CompositeHead", self.descriptor.layout), self.descriptor.static_shape
        if head.composition_rule == CompositionRule.GROUP:
            raise UnsupportedError("A group has no value of its own. Use its members.")
        dtype = dtype_of(self.descriptor)
        # Corrections may overlap, so the work can be far more than the result.
        work = sum(math.prod(member.descriptor.static_shape) for member in self.members)
        limits.check_dense(work * dtype.itemsize, self.nbytes)
        storage.check_expressible(shape, dtype.itemsize)
        merged = np.zeros(shape, dtype)
        for position, member in enumerate(self.members):
            start = cast("Shard", member.descriptor.shard).shard_offset
            box = merged[tuple(slice(at, at + n) for at, n in zip(start, member.descriptor.static_shape, strict=True))]
            entries = _stored_entries(member)
            update = self._value_of(member)[entries]
            box[entries] = self._sum(box[entries], update) if position and head.combine_op == CombineOp.ADD else update
        return merged

    @np.errstate(all="ignore")
    def _value_of(self, member: Tensor) -> Array:
        if not isinstance(member, QuantizedTensor):
            return member.to_numpy()
        return member.dequantize().astype(self._arithmetic_type(), copy=False)

    def _arithmetic_type(self) -> Any:
        if self.element_type == ElementType.FLOAT128 or self.descriptor.extension_type:
            raise UnsupportedError(f"{self.descriptor.type_name} is carried as raw bits, so we cannot compute in it.")
        return dtype_of(self.descriptor)

    @np.errstate(all="ignore")
    def _sum(self, left: Array, right: Array) -> Array:
        dtype, element_type = self._arithmetic_type(), ElementType(self.element_type)
        if element_type.kind in ("float", "complex"):
            return np.add(left, right).astype(dtype, copy=False)
        wide = np.int64 if element_type.kind == "signed" else np.uint64
        left, right = left.astype(wide), right.astype(wide)
        total, (lowest, highest) = left + right, integer_range(element_type)
        if (((total < left) != (right < 0)) | (total < lowest) | (total > highest)).any():
            raise UnsupportedError(f"The overlay's sum overflows {self.descriptor.type_name}.")
        return total.astype(dtype)

    def with_layout(self, layout: Any, *, byte_offset: int | None = None, lengths: Sequence[int] | None = None) -> Self:
        raise ArgumentTypeError("A composite has no layout of its own. Use Tensor.from_numpy(composite.to_numpy()).")

    def _way_to(self, expected: str) -> str:
        return "Use its members, or to_numpy() for their merged value."

    def __reduce__(self) -> tuple[Any, ...]:
        return Composite, (self.descriptor, self.members, self.member_names)


def _placed(member: Tensor, parent: Shape, start: Sequence[int], role: MemberRole | None) -> Tensor:
    section = None if role is None else CompositeMember(role)
    descriptor = replace(member.descriptor, shard=Shard(parent, tuple(start)), composite_member=section)
    if isinstance(member, Composite):
        return Composite(descriptor, member.members, member.member_names)
    return assemble(descriptor, member.buffers)


def _stored_entries(member: Tensor) -> Any:
    """Where a member has something to say: a sparse correction leaves the rest of its box alone."""
    layout, shape = member.descriptor.layout, member.descriptor.static_shape
    if not isinstance(layout, SparseLayout):
        return ...
    is_stored = np.zeros(shape, np.bool_)
    is_stored.put(sparse.positions(layout, shape, member.buffers).view(np.int64), True)
    return is_stored


def in_write_order(tensor: Tensor) -> Iterator[Tensor]:
    """A tensor, and after a head each of its members with their own."""
    yield tensor
    for member in tensor.members if isinstance(tensor, Composite) else ():
        yield from in_write_order(member)


def bind(tensors: Iterator[Tensor | TensorDescriptor], depth: int = 1) -> Iterator[Tensor]:
    """Gives each head, which comes as a bare descriptor, the tensors that follow it."""
    for item in tensors:
        if isinstance(item, Tensor):
            yield item
        else:
            composite_rules.check_depth(depth)
            yield Composite(
                item, list(islice(bind(tensors, depth + 1), cast("CompositeHead", item.layout).member_count))
            )
