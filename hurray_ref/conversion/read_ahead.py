"""Reads small tensors in batches, so that they can be quantized together. Large ones stay one at a time."""

from collections.abc import Callable, Iterable, Iterator

from hurray_ref.conversion.model import Item
from hurray_ref.tensors.tensor import Tensor
from hurray_ref.wire.errors import HurrayError

# From this many bytes on, a tensor's elements cost more than the call that quantizes them.
_SMALL_BYTES = 1 << 17
_BATCH_BYTES = 1 << 19
_BATCH_COUNT = 512


def _is_small(item: Item) -> bool:
    return item.size < _SMALL_BYTES and not item.may_grow


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        if _is_small(item):
            size += item.size
        if size >= _BATCH_BYTES or len(batch) == _BATCH_COUNT:
            yield batch
            batch, size = [], 0
    yield batch


def read_ahead(
    items: Iterable[Item], look_at: Callable[[dict[str, Tensor]], None]
) -> Iterator[tuple[Item, Tensor | None]]:
    """Each item in order, with its tensor if that has been read. `look_at` sees those of a batch first, by name."""
    for batch in _batches(items):
        tensors = {}
        for item in filter(_is_small, batch):
            try:
                tensors[item.name] = item.load()
            except HurrayError:
                # It is read again in its turn, and refused then.
                continue
        look_at(tensors)
        for item in batch:
            yield item, tensors.get(item.name)
