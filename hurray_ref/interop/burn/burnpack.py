"""Burnpack, Burn's `.bpk` file: a header, a table in CBOR, and aligned tensors."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import cbor2
import numpy as np

from hurray_ref.containers.mapping import map_file
from hurray_ref.containers.metadata import Uint64
from hurray_ref.containers.output import PathLike, replacing
from hurray_ref.containers.spool import Spool
from hurray_ref.interop.burn import dtypes
from hurray_ref.interop.burn.data import TensorData
from hurray_ref.interop.burn.scheme import Scheme
from hurray_ref.wire import kinds
from hurray_ref.wire.errors import HurrayError, InvalidArgumentError, LimitError, UnsupportedError, about

RELEASE = "0.23.0-pre.1"

_HEADER, _MAGIC, _VERSION, _ALIGNMENT = struct.Struct("<4sHI"), b"NRUB", 1, 256
# Burn's reader refuses more.
_MAX_TABLE_BYTES, _MAX_TENSORS, _MAX_DEPTH = 100 << 20, 100_000, 128
_SCALARS: dict[str, Any] = {"Bool": bool, "UInt": Uint64, "Int": int, "Float": float}


class Burnpack(NamedTuple):
    """A file's tensors by name, and its strings and scalars by key."""

    tensors: dict[str, TensorData]
    metadata: dict[str, Any]


def _changed_in_release(dtype: Scheme | str) -> bool:
    """Earlier releases spell these schemes as the pinned one does, but mean other bytes by them."""
    return isinstance(dtype, Scheme) and (dtype.value.storage.kind == "float" or getattr(dtype.store, "dim", 0) > 0)


def _is_of_other_release(metadata: Mapping[str, Any]) -> bool:
    version = str(metadata.get("version", RELEASE))
    return metadata.get("producer") == "burn" and version.split(".")[:2] != RELEASE.split(".")[:2]


def load(path: PathLike) -> Burnpack:
    """Maps a file. Its tensors are read-only views of the mapping."""
    data = map_file(path)
    if len(data) < _HEADER.size or data[: len(_MAGIC)] != _MAGIC:
        raise InvalidArgumentError("This is no Burnpack file: it does not start with NRUB and a version.")
    _, version, length = _HEADER.unpack_from(data)
    if version != _VERSION:
        raise UnsupportedError(f"This is Burnpack version {version}. We read version {_VERSION}, as in Burn {RELEASE}.")
    if length > _MAX_TABLE_BYTES:
        raise LimitError(f"A table of {length} bytes is above Burn's limit of {_MAX_TABLE_BYTES}.")
    end = _HEADER.size + length
    try:
        table = cbor2.loads(bytes(data[_HEADER.size : end]), max_depth=_MAX_DEPTH, allow_duplicate_keys=False)
        return _contents(table, data[end + -end % _ALIGNMENT :])
    except HurrayError:
        raise
    except (cbor2.CBORError, LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InvalidArgumentError(f"The table of this Burnpack file is cut short or damaged: {error!r:.200}") from None


def _contents(table: Any, data: memoryview) -> Burnpack:
    text = kinds.Text().coerce
    metadata: dict[str, Any] = {text(k, "a key"): text(v, "metadata") for k, v in table.get("metadata", {}).items()}
    for key, scalar in table.get("scalars", {}).items():
        if text(key, "a key") in metadata:
            raise UnsupportedError(f"The key {key!r:.80} names both a string and a scalar.")
        ((tag, value),) = scalar.items()
        metadata[key] = _SCALARS[tag](value)
    tensors = {}
    for name, entry in table["tensors"].items():
        with about(text(name, "a name")):
            start, stop = kinds.Many(kinds.Unsigned(8)).coerce(entry["data_offsets"], "data_offsets")
            if stop > len(data) and stop > start:
                raise InvalidArgumentError(f"The file ends {stop - len(data)} bytes before the tensor does.")
            try:
                dtype = dtypes.parsed(entry["dtype"])
                if _changed_in_release(dtype) and _is_of_other_release(metadata):
                    raise UnsupportedError(
                        f"Burn {metadata['version']!r:.40} stores float codes and other axes in its own way."
                    )
            except UnsupportedError as error:
                error.message += f" We read the symmetric schemes of Burn {RELEASE}."
                raise
            tensors[name] = TensorData(dtype, entry["shape"], data[start:stop], entry.get("param_id"))
    return Burnpack(tensors, metadata)


def can_hold(value: object) -> bool:
    return isinstance(value, str | bool | float) or (isinstance(value, int) and -(2**63) <= value < 2**64)


def _scalar(value: Any) -> dict[str, Any]:
    tag = "UInt" if value > np.iinfo(np.int64).max and isinstance(value, int) else None
    tag = tag or next(tag for tag, kind in _SCALARS.items() if isinstance(value, kind))
    return {tag: int(value) if tag == "UInt" else value}


def save(
    path: PathLike,
    tensors: Mapping[str, TensorData] | Iterable[tuple[str, TensorData]],
    metadata: Mapping[str, Any] | None = None,
) -> None:
    """Writes tensors, which may come one at a time, with strings and scalars. The file appears only when whole."""
    values = dict(sorted((kinds.Text().coerce(key, "a key"), value) for key, value in (metadata or {}).items()))
    if refused := [key for key, value in values.items() if not can_hold(value)]:
        raise UnsupportedError(
            f"Burnpack holds only strings, numbers and booleans, not the values of {refused!r:.200}."
        )
    entries: dict[str, Any] = {}
    with Spool(path) as spool:
        for name, tensor in tensors.items() if isinstance(tensors, Mapping) else tensors:
            if not isinstance(tensor, TensorData):
                raise kinds.wrong_type(f"tensor {name!r:.80}", "a TensorData, as from_hurray gives", tensor)
            if kinds.Text().coerce(name, "a name") in entries:
                raise InvalidArgumentError(f"The name {name!r:.80} comes twice.")
            if len(entries) == _MAX_TENSORS:
                raise LimitError(f"Burn reads at most {_MAX_TENSORS} tensors from a file.")
            if _changed_in_release(tensor.dtype) and _is_of_other_release(values):
                values["version"] = RELEASE
            spool.add(bytes(-spool.size % _ALIGNMENT))
            entry = {
                "dtype": dtypes.spelled(tensor.dtype),
                "shape": tensor.shape,
                "data_offsets": spool.add(tensor.data),
            }
            entries[name] = entry | ({} if tensor.param_id is None else {"param_id": tensor.param_id})
        optional = {
            "metadata": {key: value for key, value in values.items() if isinstance(value, str)},
            "scalars": {key: _scalar(value) for key, value in values.items() if not isinstance(value, str)},
        }
        table = cbor2.dumps({"tensors": dict(sorted(entries.items())), **{k: v for k, v in optional.items() if v}})
        with replacing(path) as file:
            file.write(_HEADER.pack(_MAGIC, _VERSION, len(table)) + table)
            file.write(bytes(-(_HEADER.size + len(table)) % _ALIGNMENT))
            spool.copy(0, spool.size, file)
