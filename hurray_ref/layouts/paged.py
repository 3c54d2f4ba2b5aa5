"""The block-paged layout. A slot is the place of one token in the pool of pages."""

from collections.abc import Sequence

import numpy as np

from hurray_ref._generated import BlockPaged
from hurray_ref.kernels.dtypes import Array, bits_dtype
from hurray_ref.layouts.sparse import check_bounds, check_pointers
from hurray_ref.resource_limits import limits
from hurray_ref.wire.errors import InvalidArgumentError, LimitError, UnsupportedError
from hurray_ref.wire.kinds import Integer, Many

_COUNT = Integer(0, np.iinfo(np.int64).max)


def _checked_lengths(lengths: Sequence[int], sequences: int, tokens: int) -> Array:
    given = Many(_COUNT).coerce(lengths, "lengths")
    if len(given) != sequences or sum(given) != tokens:
        raise InvalidArgumentError(
            f"Expected {sequences} lengths that add up to {tokens}, got {len(given)} that add up to {sum(given)}."
        )
    return np.array(given, np.int64)


class PageTable:
    """The checked index buffers of a paged tensor."""

    def __init__(self, layout: BlockPaged, buffers: Sequence[memoryview]) -> None:
        pages, starts = (np.frombuffer(buffer, bits_dtype(layout.index_type.bits)) for buffer in buffers[1:3])
        check_pointers("block_paged.pointers_ordered", starts, len(pages))
        check_bounds("block_paged.pages_in_pool", pages, layout.num_pages)
        self.layout, self.pages, self.starts = layout, pages.astype(np.int64), starts.astype(np.int64)
        self.room: Array = np.diff(self.starts) * layout.page_size

    def _slots(self, sequences: Array, tokens: Array) -> Array:
        size = self.layout.page_size
        if self.layout.num_pages * size > _COUNT.highest:
            raise LimitError("The pool has more slots than NumPy can count.")
        slots: Array = self.pages[self.starts[sequences] + tokens // size] * size + tokens % size
        return slots

    def slot_of(self, sequence: int, token: int) -> Array:
        sequence = Integer(0, self.layout.num_seqs - 1).coerce(sequence, "sequence")
        token = Integer(0, int(self.room[sequence]) - 1).coerce(token, "token")
        return self._slots(np.array([sequence]), np.array([token]))

    def slots(self, tokens: int, lengths: Sequence[int] | None) -> Array:
        """The slot of every token, sequence after sequence."""
        limits.check_dense(tokens * self.pages.itemsize, self.pages.nbytes)
        counts = self._forced_lengths(tokens) if lengths is None else _checked_lengths(lengths, len(self.room), tokens)
        if (is_too_long := counts > self.room).any():
            at = is_too_long.argmax()
            raise InvalidArgumentError(f"Sequence {at} has {counts[at]} tokens, but pages for only {self.room[at]}.")
        sequences = np.repeat(np.arange(len(counts)), counts)
        return self._slots(sequences, np.arange(tokens) - (np.cumsum(counts) - counts)[sequences])

    def _forced_lengths(self, tokens: int) -> Array:
        if tokens > self.room.sum():
            raise UnsupportedError(f"The shape has {tokens} tokens, but the pages hold only {self.room.sum()}.")
        if tokens in (0, self.room.sum()) or np.count_nonzero(self.room) == 1:
            return self.room.clip(max=tokens)
        raise UnsupportedError(
            "A paged tensor does not record how many tokens each sequence has. "
            "Pass lengths=[...], or look tokens up with token(sequence, index)."
        )


def paginate(layout: BlockPaged, tokens: int, lengths: Sequence[int] | None) -> tuple[Array, list[Array]]:
    """Gives each sequence its own pages, from the start of the pool. Returns the slots and the index buffers."""
    counts = _checked_lengths([tokens] if lengths is None else lengths, layout.num_seqs, tokens)
    starts = np.concatenate([[0], np.cumsum(-(-counts // layout.page_size))])
    if starts[-1] > layout.num_pages:
        raise InvalidArgumentError(f"These sequences need {starts[-1]} pages, but num_pages is {layout.num_pages}.")
    indices = [array.astype(bits_dtype(layout.index_type.bits)) for array in (np.arange(starts[-1]), starts)]
    return PageTable(layout, [memoryview(b""), *(index.data for index in indices)]).slots(tokens, list(counts)), indices
