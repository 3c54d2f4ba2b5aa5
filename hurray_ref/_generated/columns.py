# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""Long tables as columns. Where one has a fault, the reader of its record says which."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..wire.reading import is_text

TENSOR_LOCATION = np.dtype(
    [
        ("descriptor_offset", "<Q"),
        ("descriptor_length", "<I"),
        ("data_offset", "<Q"),
        ("data_length", "<Q"),
        ("flags", "<I"),
    ]
)
INDEX_ENTRY_WITHOUT_NAME = 34


class Columns(NamedTuple):
    texts: list[bytes]
    records: np.ndarray[Any, Any]
    # Where each record starts, and where the table ends.
    places: np.ndarray[Any, Any]
    end: int


def file_index(data: bytes) -> Columns | None:
    len_name: Any
    num_entries = int.from_bytes(data[:8], "little")
    pos = 8
    starts = [pos]
    try:
        for _ in range(num_entries):
            len_name = data[pos] + data[pos + 1] * 256
            pos += len_name + INDEX_ENTRY_WITHOUT_NAME
            starts.append(pos)
    except IndexError:
        return None
    if pos > len(data):
        return None
    name = [data[start + 2 : stop - 32] for start, stop in pairwise(starts)]
    bounds = np.array(starts, np.intp)
    places = bounds[1:] - 32
    # A record at every byte, of which those at the right places are taken.
    location = np.ndarray(max(len(data) - 31, 0), TENSOR_LOCATION, data, strides=(1,))[places]
    if not is_text(b"\0".join(name)):
        return None
    len_name = np.diff(bounds) - INDEX_ENTRY_WITHOUT_NAME
    flags = location["flags"]
    if not (np.all(len_name > 0)):
        return None  # index_entry.name_not_empty
    if not (np.all(flags == 0)):
        return None  # tensor_location.no_flags
    return Columns(name, location, places, pos)
