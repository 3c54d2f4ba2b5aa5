"""What the formats have in common."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from hurray_ref.tensors.tensor import PlainTensor, QuantizedTensor, Tensor, assemble
from hurray_ref.wire.errors import UnsupportedError

Metadata = dict[str, Any]


class Item(NamedTuple):
    """A tensor that is read only when it is needed. `size` is its bytes in the source."""

    name: str
    size: int
    load: Callable[[], Tensor]
    # Whether it may have many more elements than it stores.
    may_grow: bool = False


class Model(NamedTuple):
    items: list[Item]
    metadata: Metadata
    files: list[Path]
    # What the user should hear about how it was read.
    notes: Sequence[str] = ()
    # How many of its tensors the reader itself dequantizes.
    dequantized_count: int = 0


@dataclass(frozen=True)
class Format:
    """`prepare` turns a valid tensor into what `write` takes, or refuses it. `holds` judges an entry of metadata."""

    name: str
    read: Callable[[Path], Model]
    write: Callable[[Path, Iterator[tuple[str, Any]], Metadata], None]
    prepare: Callable[[str, Tensor, Metadata], Any]
    holds: Callable[[str, Any], bool]


def at_hand(tensor: Tensor) -> Callable[[], Tensor]:
    """The `load` of an item that needs no more reading."""
    return lambda: tensor


def in_place_of(old: Tensor, new: Tensor) -> Tensor:
    """`new`, with the place that `old` has in a larger tensor."""
    shard, role = old.descriptor.shard, old.descriptor.composite_member
    return assemble(replace(new.descriptor, shard=shard, composite_member=role), new.buffers) if shard or role else new


def as_plain(tensor: Tensor, format_name: str) -> PlainTensor:
    if isinstance(tensor, PlainTensor):
        return tensor
    way_out = " Pass --dequantize." if isinstance(tensor, QuantizedTensor) else ""
    raise UnsupportedError(f"{format_name} holds no {tensor.kind} tensor.{way_out}")
