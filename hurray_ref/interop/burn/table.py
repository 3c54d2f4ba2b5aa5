"""The table of a Burnpack file, and the tensors that it points to."""

from collections import defaultdict
from typing import Any, NoReturn

import cbor2

from hurray_ref.containers.metadata import Uint64
from hurray_ref.interop.burn import earlier, labels, serde_types
from hurray_ref.interop.burn.data import TensorData
from hurray_ref.wire import kinds
from hurray_ref.wire.errors import InvalidArgumentError, LimitError, UnsupportedError, about

ALIGNMENT = 256
# Burn's reader refuses more.
MAX_BYTES, MAX_TENSORS, _MAX_DEPTH = 100 << 20, 100_000, 128
SCALARS: dict[str, Any] = {"Bool": bool, "UInt": Uint64, "Int": int, "Float": float}
_SCALAR_SOURCES = {"Bool": (bool,), "UInt": (int,), "Int": (int,), "Float": (float, int)}
_text = kinds.Text().coerce


def decoded(encoded: bytes) -> Any:
    """Burn writes no CBOR tags. With them, a few bytes could stand for huge numbers and lists."""

    def refuse(*_: object) -> NoReturn:
        raise ValueError("A table has no tags.")

    table = cbor2.loads(
        encoded, max_depth=_MAX_DEPTH, allow_duplicate_keys=False, semantic_decoders=defaultdict(lambda: refuse)
    )
    if len(table["tensors"]) > MAX_TENSORS:
        raise LimitError(f"Burn reads at most {MAX_TENSORS} tensors from a file, not {len(table['tensors'])}.")
    return table


def metadata_of(table: Any) -> dict[str, Any]:
    metadata: dict[str, Any] = {_text(k, "a key"): _text(v, "metadata") for k, v in table.get("metadata", {}).items()}
    for key, scalar in table.get("scalars", {}).items():
        if _text(key, "a key") in metadata:
            raise UnsupportedError(f"The key {key!r:.80} names both a string and a scalar.")
        ((tag, value),) = scalar.items()
        if type(value) not in _SCALAR_SOURCES[tag]:
            raise kinds.wrong_type(f"the scalar {key!r:.80}", tag, value)
        metadata[key] = SCALARS[tag](value)
    return metadata


def tensors_of(table: Any, file: memoryview, end: int, label: str | None) -> dict[str, TensorData]:
    """`end` is where the table ends in the file, and `label` is the release that it names."""
    spans = {name: _span(name, entry) for name, entry in table["tensors"].items()}
    data, tensors = file[_data_start(file, end, list(spans.values()), label) :], {}
    for name, entry in table["tensors"].items():
        with about(name):
            start, stop = spans[name]
            if stop > len(data) and stop > start:
                raise InvalidArgumentError(f"The file ends {stop - len(data)} bytes before the tensor does.")
            is_earlier = earlier.is_earlier_scheme(entry["dtype"])
            dtype = serde_types.parsed(earlier.modernized(entry["dtype"]) if is_earlier else entry["dtype"])
            tensors[name] = TensorData(dtype, entry["shape"], data[start:stop], entry.get("param_id"))
            if is_earlier:
                earlier.check_layout(tensors[name])
    return tensors


def _span(name: Any, entry: Any) -> tuple[int, int]:
    with about(_text(name, "a name")):
        start, stop = (kinds.Unsigned(8).coerce(offset, "data_offsets") for offset in entry["data_offsets"])
    return start, stop


def _data_start(file: memoryview, end: int, spans: list[tuple[int, int]], label: str | None) -> int:
    """Burn 0.19 has no padding. Its label alone does not do: it can be cleared, or carried into a later file."""
    aligned, size = end + -end % ALIGNMENT, max((stop for _, stop in spans), default=0)
    if len(file) == aligned + size or label in labels.KNOWN[1:]:
        return aligned
    if any(file[end:aligned]):
        return end
    # A later file can be cut short by just the length of its padding.
    is_unpadded = label == labels.UNALIGNED or any(start % ALIGNMENT for start, _ in spans)
    return end if is_unpadded and len(file) == end + size else aligned
