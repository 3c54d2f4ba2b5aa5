"""`.safetensors` files: the length of a JSON header, that header, and the tensors without gaps.

The safetensors library is not used, since it writes only a whole model at once and gives NumPy no narrow floats.
"""

import json
import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from hurray_ref._generated import ElementType, RowMajor
from hurray_ref.containers.mapping import map_file
from hurray_ref.containers.output import replacing
from hurray_ref.containers.spool import Spool
from hurray_ref.conversion.model import Format, Item, Metadata, Model, as_plain
from hurray_ref.descriptor.geometry import Shape
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels.dtypes import DTYPES
from hurray_ref.layouts.storage import contiguous
from hurray_ref.tensors.arranging import bytes_of, row_major_descriptor
from hurray_ref.tensors.tensor import Tensor, assemble
from hurray_ref.wire import kinds
from hurray_ref.wire.errors import HurrayError, InvalidArgumentError, UnsupportedError

INDEX_SUFFIX = ".safetensors.index.json"

_LENGTH, _METADATA = struct.Struct("<Q"), "__metadata__"
# The library's own limit.
_MAX_HEADER_BYTES = 100_000_000
_NUMBER = kinds.Unsigned(8)
_SIX_BITS = "safetensors names the six-bit floats, but does not say how their bits are packed."
_TYPES = {
    **{f"F{bits}": ElementType[f"FLOAT{bits}"] for bits in (16, 32, 64)},
    **{f"{kind[0]}{bits}": ElementType[f"{kind}{bits}"] for kind in ("INT", "UINT") for bits in (8, 16, 32, 64)},
    **{f"F8_{form}": ElementType[f"FLOAT8_{form}"] for form in ("E4M3", "E5M2", "E8M0")},
    "BF16": ElementType.BFLOAT16,
    "F4": ElementType.FLOAT4_E2M1,
    "C64": ElementType.COMPLEX64,
    "BOOL": ElementType.BOOL,
}
_NAMES: dict[int, str] = {tag: name for name, tag in _TYPES.items()}


@contextmanager
def _expecting(what: str, path: Path) -> Iterator[None]:
    try:
        yield
    except HurrayError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise InvalidArgumentError(f"{path.name} is no {what}, or is damaged: {reason:.200}") from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a name comes twice")
    return found


def _numbers(value: Any, name: str) -> tuple[int, ...]:
    # The full check costs a tenth of converting a small tensor, so it is left to say what is wrong.
    if type(value) is list:
        for number in value:
            if type(number) is not int or not 0 <= number <= _NUMBER.highest:
                break
        else:
            return tuple(value)
    return kinds.Many(_NUMBER).coerce(value, name)


def _load(type_name: str, shape: Shape, data: memoryview) -> Tensor:
    if type_name in ("F6_E2M3", "F6_E3M2"):
        raise UnsupportedError(f"{_SIX_BITS} Have the program that wrote it save F16, which holds every such value.")
    if (element_type := _TYPES.get(type_name)) is None:
        raise UnsupportedError(f"Its type {type_name!r:.40} has no known counterpart in Hurray.")
    is_bool = type_name == "BOOL"
    stored_type = ElementType.UINT8 if is_bool else element_type
    if math.prod(shape) * stored_type.bits != 8 * len(data):
        raise InvalidArgumentError(f"{len(data)} bytes do not suit the shape {list(shape)}.")
    stored = assemble(row_major_descriptor(DTYPES[stored_type], shape), (data,))
    return Tensor.from_numpy(stored.to_numpy().view(np.bool_)) if is_bool else stored


def _item(name: str, entry: dict[str, Any], data: memoryview, position: int) -> Item:
    """`position` is where the tensor before it ends."""
    start, stop = entry["data_offsets"]
    if not position == start <= stop <= len(data):
        raise InvalidArgumentError(f"Its bytes {start} to {stop} leave a gap, overlap, or pass the end of the file.")
    if (rank := len(entry["shape"])) > TensorDescriptor.max_rank:
        raise UnsupportedError(f"It has {rank} axes, and Hurray takes at most {TensorDescriptor.max_rank}.")
    load = partial(_load, str(entry["dtype"]), _numbers(entry["shape"], "shape"), data[start:stop])
    return Item(name, stop - start, load)


def _read_file(path: Path) -> Model:
    data, items = map_file(path), []
    with _expecting("safetensors file", path):
        if len(data) < _LENGTH.size:
            raise ValueError(f"it has only {len(data)} bytes")
        (length,) = _LENGTH.unpack_from(data)
        if length > min(_MAX_HEADER_BYTES, len(data) - _LENGTH.size):
            raise ValueError(f"it claims a header of {length} bytes")
        header = json.loads(bytes(data[_LENGTH.size :][:length]), object_pairs_hook=_unique)
        data, position = data[_LENGTH.size + length :], 0
        metadata = {
            key: kinds.Text().coerce(value, "metadata") for key, value in (header.pop(_METADATA, None) or {}).items()
        }
        for name, entry in sorted(header.items(), key=lambda item: _numbers(item[1]["data_offsets"], "data_offsets")):
            try:
                items.append(_item(name, entry, data, position))
            except HurrayError as error:
                error.tensor = name
                raise
            position += items[-1].size
        if position < len(data):
            raise ValueError(f"{len(data) - position} bytes follow its last tensor")
    return Model(items, metadata, [path])


def _read_shards(index: Path) -> Model:
    with _expecting("index of shards", index):
        listing = json.loads(bytes(map_file(index)), object_pairs_hook=_unique)
        shard_of = dict(listing["weight_map"])
        # These two only add up what the shards hold.
        metadata = {
            k: v for k, v in (listing.get("metadata") or {}).items() if k not in ("total_size", "total_parameters")
        }
        paths = [index.with_name(name) for name in sorted(set(shard_of.values()))]
    items, notes = [], []
    for path in paths:
        try:
            shard = _read_file(path)
        except HurrayError as error:
            error.message = error.message if path.name in error.message else f"In {path.name}: {error.message}"
            raise
        for item in shard.items:
            if (home := shard_of.get(item.name, path.name)) == path.name:
                items.append(item)
            else:
                notes.append(f"Ignored {item.name!r:.80} in {path.name}, since the index takes it from {home}.")
        for key, value in shard.metadata.items():
            metadata[key if metadata.get(key, value) == value else f"{path.name}/{key}"] = value
    if missing := sorted(set(shard_of) - {item.name for item in items}):
        raise InvalidArgumentError(f"The index lists tensors that are not in the shards it names: {missing!r:.200}.")
    return Model(items, metadata, paths, notes)


def _prepare(name: str, tensor: Tensor, metadata: Metadata) -> tuple[str, Shape, memoryview]:
    plain = as_plain(tensor, "safetensors")
    shape, dtype = plain.descriptor.static_shape, _NAMES.get(plain.element_type)
    if dtype is None:
        is_six_bit = plain.element_type in (ElementType.FLOAT6_E2M3, ElementType.FLOAT6_E3M2)
        reason = _SIX_BITS if is_six_bit else f"safetensors has no {plain.descriptor.type_name}."
        raise UnsupportedError(f"{reason} Write .hrry.")
    if name == _METADATA:
        raise UnsupportedError("safetensors keeps this name for its metadata.")
    if dtype != "F4":
        return dtype, shape, bytes_of(contiguous(plain.to_numpy()))
    if math.prod(shape) % 2:
        raise UnsupportedError("safetensors holds only an even number of four-bit elements.")
    return dtype, shape, plain.with_layout(RowMajor()).buffers[0]


def _write(path: Path, tensors: Iterator[tuple[str, Any]], metadata: Metadata) -> None:
    with Spool(path) as spool:
        spooled = [(name, dtype, shape, *spool.add(data)) for name, (dtype, shape, data) in tensors]
        # With the widest types first, every tensor is aligned.
        spooled.sort(key=lambda entry: -DTYPES[_TYPES[entry[1]]].itemsize)
        header: dict[str, Any] = {_METADATA: metadata} if metadata else {}
        position = 0
        for name, dtype, shape, start, stop in spooled:
            header[name] = {
                "dtype": dtype,
                "shape": shape,
                "data_offsets": [position, position := position + stop - start],
            }
        text = json.dumps(header, separators=(",", ":")).encode()
        text += b" " * (-len(text) % _LENGTH.size)
        with replacing(path) as file:
            file.write(_LENGTH.pack(len(text)) + text)
            for *_, start, stop in spooled:
                spool.copy(start, stop, file)


def _read(path: Path) -> Model:
    return _read_shards(path) if path.name.endswith(INDEX_SUFFIX) else _read_file(path)


SAFETENSORS = Format(".safetensors", _read, _write, _prepare, holds=lambda _, value: isinstance(value, str))
