"""Burnpack, Burn's `.bpk` file: a header, a table in CBOR, and aligned tensors."""

import struct
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import cbor2
import numpy as np

from hurray_ref.containers.mapping import map_file
from hurray_ref.containers.output import PathLike, replacing
from hurray_ref.containers.spool import Spool
from hurray_ref.interop.burn import earlier, float_codes, labels, serde_types, table
from hurray_ref.interop.burn.data import TensorData
from hurray_ref.interop.burn.portable import is_portable, portable
from hurray_ref.interop.burn_releases import RELEASES
from hurray_ref.wire import kinds
from hurray_ref.wire.errors import HurrayError, InvalidArgumentError, LimitError, UnsupportedError, about

RELEASE = labels.VERSIONS[labels.NEXT]

_HEADER, _MAGIC, _VERSION = struct.Struct("<4sHI"), b"NRUB", 1


class Burnpack(NamedTuple):
    """A file's tensors by name, and its strings and scalars by key."""

    tensors: dict[str, TensorData]
    metadata: dict[str, Any]


def load(path: PathLike, *, release: str | None = None) -> Burnpack:
    """Maps a file. Its tensors are read-only views of the mapping.

    Where neither the metadata nor the bytes say which release wrote it, and the values depend on that, it is refused
    unless `release` is "0.22" or "0.23". The integers that 0.22 stores for a float scheme get an integer scheme.
    """
    labels.check_release(release)
    data = map_file(path)
    if len(data) < _HEADER.size or data[: len(_MAGIC)] != _MAGIC:
        raise InvalidArgumentError("This is no Burnpack file: it does not start with NRUB and a version.")
    _, version, length = _HEADER.unpack_from(data)
    if version != _VERSION:
        raise UnsupportedError(f"This is Burnpack version {version}. We read version {_VERSION}, as in Burn {RELEASE}.")
    if length > table.MAX_BYTES:
        raise LimitError(f"A table of {length} bytes is above Burn's limit of {table.MAX_BYTES}.")
    end = _HEADER.size + length
    try:
        contents = table.decoded(bytes(data[_HEADER.size : end]))
        metadata = table.metadata_of(contents)
        label = labels.named(metadata)
        tensors = table.tensors_of(contents, data, end, label)
    except HurrayError:
        raise
    except (cbor2.CBORError, LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InvalidArgumentError(f"The table of this Burnpack file is cut short or damaged: {error!r:.200}") from None
    if any(earlier.is_earlier_scheme(entry["dtype"]) for entry in contents["tensors"].values()):
        label = labels.STABLE
    elif label and label not in labels.KNOWN and release is None:
        _check_later_release(tensors, label)
    # An earlier label on today's schemes was carried over from another file.
    return Burnpack(float_codes.settled(tensors, label if label in RELEASES else None, release), metadata)


def _check_later_release(tensors: Mapping[str, TensorData], label: str) -> None:
    """What has changed between releases before may have changed again."""
    for name, data in tensors.items():
        if not is_portable(data):
            with about(name):
                raise UnsupportedError(
                    f"The file names Burn {label}, and we do not know how that stores such codes. If it does so as a "
                    f"release that we know, pass {labels.option(labels.NEXT)} or --burn {labels.STABLE}."
                )


def can_hold(value: object) -> bool:
    return isinstance(value, str | bool | float) or (isinstance(value, int) and -(2**63) <= value < 2**64)


def _scalar(value: Any) -> dict[str, Any]:
    tag = "UInt" if value > np.iinfo(np.int64).max and isinstance(value, int) else None
    tag = tag or next(tag for tag, kind in table.SCALARS.items() if isinstance(value, kind))
    return {tag: int(value) if tag == "UInt" else value}


def _spooled(tensor: TensorData, spool: Spool) -> dict[str, Any]:
    """Adds the tensor's bytes, and returns its entry in the table."""
    spool.add(bytes(-spool.size % table.ALIGNMENT))
    entry = {"dtype": serde_types.spelled(tensor.dtype), "shape": tensor.shape, "data_offsets": spool.add(tensor.data)}
    return entry | ({} if tensor.param_id is None else {"param_id": tensor.param_id})


def save(
    path: PathLike,
    tensors: Mapping[str, TensorData] | Iterable[tuple[str, TensorData]],
    metadata: Mapping[str, Any] | None = None,
    *,
    release: str | None = None,
) -> None:
    """Writes tensors, which may come one at a time, with strings and scalars. The file appears only when whole.

    Burn 0.22 and 0.23 read the same values from it: a tensor gets another scheme if that takes one, or is refused.
    With `release="0.23"`, every tensor is written as it is. The metadata names the `release`, if one is given.
    """
    labels.check_release(release)
    values = {kinds.Text().coerce(key, "a key"): value for key, value in (metadata or {}).items()}
    if refused := [key for key, value in values.items() if not can_hold(value)]:
        raise UnsupportedError(
            f"Burnpack holds only strings, numbers and booleans, not the values of {refused!r:.200}."
        )
    entries: dict[str, Any] = {}
    held: set[str] = set()
    with Spool(path) as spool:
        for name, tensor in tensors.items() if isinstance(tensors, Mapping) else tensors:
            if not isinstance(tensor, TensorData):
                raise kinds.wrong_type(f"tensor {name!r:.80}", "a TensorData, as from_hurray gives", tensor)
            if kinds.Text().coerce(name, "a name") in entries:
                raise InvalidArgumentError(f"The name {name!r:.80} comes twice.")
            if len(entries) == table.MAX_TENSORS:
                raise LimitError(f"Burn reads at most {table.MAX_TENSORS} tensors from a file.")
            with about(name):
                entries[name] = _spooled(tensor if release == labels.NEXT else portable(tensor), spool)
            held.add(tensor.kind)
        if release or labels.is_outdated(labels.named(values), held):
            values = labels.naming(values, release or labels.STABLE)
        values = dict(sorted(values.items()))
        optional = {
            "metadata": {key: value for key, value in values.items() if isinstance(value, str)},
            "scalars": {key: _scalar(value) for key, value in values.items() if not isinstance(value, str)},
        }
        encoded = cbor2.dumps({"tensors": dict(sorted(entries.items())), **{k: v for k, v in optional.items() if v}})
        with replacing(path) as file:
            file.write(_HEADER.pack(_MAGIC, _VERSION, len(encoded)) + encoded)
            file.write(bytes(-(_HEADER.size + len(encoded)) % table.ALIGNMENT))
            spool.copy(0, spool.size, file)
