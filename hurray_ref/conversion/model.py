"""What the formats have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hurray_ref.tensors.tensor import PlainTensor, QuantizedTensor, Tensor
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
    """`prepare` turns a tensor into what `write` takes, or refuses it. `holds` judges an entry of metadata."""

    name: str
    read: Callable[[Path], Model]
    write: Callable[[Path, Iterator[tuple[str, Any]], Metadata], None]
    prepare: Callable[[str, Tensor, Metadata], Any]
    holds: Callable[[str, Any], bool]


def as_plain(tensor: Tensor, format_name: str) -> PlainTensor:
    if isinstance(tensor, PlainTensor):
        return tensor
    way_out = " Pass --dequantize." * isinstance(tensor, QuantizedTensor)
    raise UnsupportedError(f"{format_name} holds no {tensor.kind} tensor.{way_out}")
