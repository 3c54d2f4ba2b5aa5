"""Base classes of the generated records."""

from collections.abc import Callable
from functools import cache
from struct import Struct
from typing import Any, ClassVar, Self

from hurray_ref.wire.errors import ArgumentTypeError, HurrayError, InvalidArgumentError
from hurray_ref.wire.kinds import Integer, Kind
from hurray_ref.wire.reading import byte_view, new


class Record:
    """An immutable structure of the format. Its constructor refuses whatever its reader would."""

    _kinds: ClassVar[dict[str, Kind]]
    _tag: ClassVar[str | None] = None
    _unreported: ClassVar[tuple[str, ...]] = ()
    # Some rules need the enclosing record, such as a tensor's rank. They run when that is constructed.
    _needs_context: ClassVar[bool] = False
    _read: ClassVar[Callable[..., tuple[Any, int]]]
    _write: ClassVar[Callable[..., bytes]]

    def __post_init__(self) -> None:
        fields = self.__dict__
        for name, kind in self._kinds.items():
            fields[name] = kind.coerce(fields[name], name)
        if not self._needs_context:
            self._check_rules()

    def _check_rules(self) -> None:
        encoded = self._write()
        try:
            self._read(encoded, 0, len(encoded))
        except HurrayError as error:
            error.offset = None
            raise

    @classmethod
    def unchecked(cls, **fields: Any) -> Self:
        """For values that are known to be right. It passes by the constructor's checks."""
        record = new(cls)
        record.__dict__.update(fields)
        return record

    def to_json(self) -> dict[str, Any]:
        """The fields as the adapter protocol spells them."""
        cls: Any = type(self)
        constant, spellers = _spelling(cls)
        spelled = constant.copy()
        for name, spell in spellers:
            spelled[name] = spell(getattr(self, name))
        return spelled

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        """The inverse of `to_json`."""
        return cls(**{name: kind.from_json(fields[name]) for name, kind in cls._kinds.items() if name in fields})

    @classmethod
    def _part_from_json(cls, fields: dict[str, Any]) -> Self:
        """For a record inside another, whose constructor runs the rules of both."""
        record = new(cls)
        for name, kind in cls._kinds.items():
            if name in fields:
                record.__dict__[name] = kind.coerce(kind.from_json(fields[name]), name)
        return record


@cache
def _spelling(cls: Any) -> tuple[dict[str, Any], list[tuple[str, Callable[[Any], Any]]]]:
    constant = {cls._tag: str(getattr(cls, cls._tag).value)} if cls._tag else {}
    return constant, [(name, kind.to_json) for name, kind in cls._kinds.items() if name not in cls._unreported]


class Entry(Record):
    """A record that can be encoded and decoded on its own."""

    @classmethod
    def decode(cls, data: Any, offset: int = 0) -> tuple[Self, int]:
        """Reads one record from any bytes-like object, and returns it with the number of bytes that it took.

        Bytes after the record are ignored. Offsets in errors count from the start of `data`.
        """
        if type(data) is not bytes:
            data = byte_view(data)
        if type(offset) is not int or offset < 0:
            offset = _OFFSET.coerce(offset, "offset")
        record, end = cls._read(data, offset, len(data))
        if not isinstance(record, cls):
            raise ArgumentTypeError(f"Expected {cls.__name__}, but the bytes hold {type(record).__name__}.")
        return record, end - offset

    # For a subclass that extends `decode`: `super()` would take a tenth of its time.
    _decode = decode

    def encode(self) -> bytes:
        """The bytes of the record."""
        return self._write()

    @property
    def encoded_len(self) -> int:
        """How many bytes `encode` gives."""
        return len(self._write())

    def encode_into(self, buffer: Any, offset: int = 0) -> int:
        """Writes the record into a buffer and returns the byte count. A buffer without room is left untouched."""
        encoded = self._write()
        _room_for(len(encoded), buffer, offset)[:] = encoded
        return len(encoded)


class FixedEntry(Entry):
    """An entry of one fixed size, which goes into a buffer without a copy in between."""

    encoded_len: ClassVar[int]
    _struct: ClassVar[Struct]

    def _values(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def _write(self) -> bytes:
        return self._struct.pack(*self._values())

    def encode_into(self, buffer: Any, offset: int = 0) -> int:
        self._struct.pack_into(_room_for(self.encoded_len, buffer, offset), 0, *self._values())
        return self.encoded_len


_OFFSET = Integer(0, 2**63 - 1)


def _room_for(size: int, buffer: Any, offset: int) -> memoryview:
    view, start = byte_view(buffer, "buffer"), _OFFSET.coerce(offset, "offset")
    if len(view) - start < size:
        raise InvalidArgumentError(f"Expected room for {size} bytes, but the buffer has {max(len(view) - start, 0)}.")
    if view.readonly:
        raise ArgumentTypeError("Expected a writable, contiguous buffer, such as a bytearray.")
    return view[start : start + size]
