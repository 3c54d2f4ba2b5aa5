"""A file's metadata as Python values."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from hurray_ref._generated import (
    ArrayValue,
    BoolValue,
    BytesValue,
    FileMetadata,
    Float64Value,
    Int64Value,
    MetadataEntry,
    MetadataValue,
    TextValue,
    Uint64Value,
    ValueTag,
)
from hurray_ref.wire.errors import ArgumentTypeError, HurrayError
from hurray_ref.wire.kinds import wrong_type


class Uint64(int):
    """An integer that a file stores as uint64, so that it is saved as one again."""


class TypedList(list[Any]):
    """A list that remembers the type of its elements, even when it has none."""

    def __init__(self, element_tag: ValueTag, elements: Iterable[Any] = ()) -> None:
        super().__init__(elements)
        self.element_tag = element_tag


def to_python(value: MetadataValue) -> Any:
    if isinstance(value, ArrayValue):
        return TypedList(value.element_tag, map(to_python, value.elements))
    return Uint64(value.value) if isinstance(value, Uint64Value) else value.value


def _class_of(value: Any) -> Any:
    if isinstance(value, bool | np.bool_):
        return BoolValue
    if isinstance(value, int | np.integer):
        return Uint64Value if isinstance(value, Uint64 | np.uint64) or value > np.iinfo(np.int64).max else Int64Value
    classes = {str: TextValue, float | np.floating: Float64Value, bytes | bytearray | memoryview: BytesValue}
    for accepted, record in classes.items():
        if isinstance(value, accepted):
            return record
    raise wrong_type("a value", "str, int, float, bool, bytes or a flat list of one of these", value)


def _from_python(value: Any) -> Any:
    if isinstance(value, MetadataValue):
        return value
    if not isinstance(value, list | tuple) and not (isinstance(value, np.ndarray) and value.ndim == 1):
        return _class_of(value)(value)
    classes = set(map(_class_of, value))
    if classes == {Int64Value, Uint64Value}:
        classes = {Uint64Value}
    if len(classes) > 1:
        raise ArgumentTypeError(
            f"A list holds one type, but this has {', '.join(sorted({type(v).__name__ for v in value}))}."
        )
    if not classes:
        return ArrayValue(getattr(value, "element_tag", ValueTag.TEXT), ())
    (record,) = classes
    return ArrayValue(record.value_tag, tuple(map(record, value)))


def encode(metadata: Mapping[str, Any]) -> bytes:
    if not isinstance(metadata, Mapping):
        raise wrong_type("metadata", "a dict", metadata)
    entries = []
    for key, value in metadata.items():
        try:
            entries.append(MetadataEntry(key, _from_python(value)))
        except HurrayError as error:
            error.message = f"Metadata {key!r:.80}: {error.message}"
            raise
    return FileMetadata.unchecked(entries=tuple(entries)).encode() if entries else b""
