"""Burn's `.bpk` files."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from hurray_ref.conversion.model import Format, Item, Metadata, Model
from hurray_ref.interop import burn
from hurray_ref.interop.burn import burnpack, serde_types
from hurray_ref.resource_limits import limits
from hurray_ref.tensors.tensor import Tensor

# What Hurray does not record travels as JSON under this key, so that the way back gives the same bytes.
ORIGINS = "burn.tensors"
_AMBIGUOUS_TYPES = ("Flex32", "Bool(U8)", "Bool(U32)")


def _read(path: Path, *, release: str | None, dequantize: bool) -> Model:
    """Dequantizing here also serves the schemes that Hurray lacks."""

    def load(data: burn.TensorData) -> Tensor:
        return (
            Tensor.from_numpy(data.dequantize())
            if dequantize and data.kind == "quantized"
            else burn.to_hurray(data).tensor
        )

    tensors, metadata = burn.load(path, release=release)
    # Entries may share their bytes, so a small file can stand for a huge model.
    limits.check_dense(sum(len(data.data) for data in tensors.values()), path.stat().st_size)
    origins = {
        name: {"dtype": serde_types.spelled(data.dtype), "param_id": data.param_id}
        for name, data in tensors.items()
        if data.param_id is not None or data.dtype in _AMBIGUOUS_TYPES or (data.kind == "quantized" and not dequantize)
    }
    items = [Item(name, len(data.data), partial(load, data)) for name, data in tensors.items()]
    if origins:
        metadata[ORIGINS] = json.dumps(origins)
    count = sum(data.kind == "quantized" for data in tensors.values()) if dequantize else 0
    return Model(items, metadata, [path], dequantized_count=count)


@lru_cache(maxsize=1)
def _origins(text: str) -> dict[str, tuple[Any, Any]]:
    return {name: (serde_types.parsed(entry["dtype"]), entry["param_id"]) for name, entry in json.loads(text).items()}


def _holds(key: str, value: Any) -> bool:
    if key != ORIGINS:
        return burnpack.can_hold(value)
    try:
        _origins(value)
    except ValueError, LookupError, TypeError, AttributeError, RecursionError:
        return False
    return True


def _prepare(name: str, tensor: Tensor, metadata: Metadata, *, release: str | None) -> burn.TensorData:
    like, param_id = _origins(metadata.get(ORIGINS, "{}")).get(name, (None, None))
    return replace(burn.from_hurray(tensor, like, release=release).tensor, param_id=param_id)


def _write(
    path: Path, tensors: Iterator[tuple[str, burn.TensorData]], metadata: Metadata, *, release: str | None
) -> None:
    burn.save(path, tensors, {key: value for key, value in metadata.items() if key != ORIGINS}, release=release)


def bpk(release: str | None = None, *, dequantize: bool = False) -> Format:
    """`release` is that of the Burn that is to read a file, and of the one that wrote a file which does not say."""
    read = partial(_read, release=release, dequantize=dequantize)
    return Format(".bpk", read, partial(_write, release=release), partial(_prepare, release=release), _holds)
