"""The kinds of value that a field holds: how each takes an argument, and how the adapter protocol spells it."""

import math
import numbers
import operator
import reprlib
import struct
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any, Protocol

from hurray_ref.wire.errors import ArgumentTypeError, InvalidArgumentError
from hurray_ref.wire.reading import byte_view


class Kind(Protocol):
    def coerce(self, value: Any, name: str) -> Any:
        """The value as the field will keep it, or an error that names the field."""

    def to_json(self, value: Any) -> Any: ...

    def from_json(self, value: Any) -> Any: ...


def wrong_type(name: str, expected: str, value: object) -> ArgumentTypeError:
    return ArgumentTypeError(f"Expected {expected} for {name}, got {type(value).__name__} {reprlib.repr(value)}.")


class Integer:
    def __init__(self, lowest: int, highest: int) -> None:
        self.lowest, self.highest = lowest, highest

    def coerce(self, value: Any, name: str) -> int:
        try:
            if isinstance(value, bool):
                raise TypeError
            number = int(operator.index(value))
        except TypeError:
            raise wrong_type(name, "an integer", value) from None
        if not self.lowest <= number <= self.highest:
            shown = number if number.bit_length() < 256 else "a far larger number"
            raise InvalidArgumentError(f"Expected {name} from {self.lowest} to {self.highest}, got {shown}.")
        return number

    def to_json(self, value: int) -> str:
        return str(int(value))

    def from_json(self, value: str) -> int:
        return int(value)


class Unsigned(Integer):
    def __init__(self, width: int) -> None:
        super().__init__(0, (1 << 8 * width) - 1)


class Signed(Integer):
    def __init__(self, width: int) -> None:
        super().__init__(-(1 << 8 * width - 1), (1 << 8 * width - 1) - 1)


class Tag(Unsigned):
    """An enum member, its name or its number. A number without a member is left for the rules to judge."""

    def __init__(self, enum: type[IntEnum], width: int = 1) -> None:
        super().__init__(width)
        self.enum = enum
        self.members: dict[int, int] = {member.value: member for member in enum}

    def coerce(self, value: Any, name: str) -> Any:
        if isinstance(value, str):
            if value.upper() not in self.enum.__members__:
                choices = ", ".join(member.name.lower() for member in self.enum)
                raise InvalidArgumentError(f"Unknown {name} {reprlib.repr(value)}. Choose from: {choices}.")
            return self.enum[value.upper()]
        if not hasattr(type(value), "__index__") or (isinstance(value, IntEnum) and not isinstance(value, self.enum)):
            raise wrong_type(name, f"a member of {self.enum.__name__} or its name", value)
        number = super().coerce(value, name)
        return self.members.get(number, number)


class Float:
    def __init__(self, width: int) -> None:
        self.bits = struct.Struct({4: ">f", 8: ">d"}[width])

    def coerce(self, value: Any, name: str) -> float:
        """Rounds to the field's precision first, as the rules must see what a reader will see."""
        is_narrow_float = getattr(value, "shape", None) == () and "float" in str(value.dtype)
        if isinstance(value, bool) or not (isinstance(value, numbers.Real) or is_narrow_float):
            raise wrong_type(name, "a real number", value)
        try:
            return self.from_json(self.to_json(float(value)))
        except OverflowError:
            return -math.inf if value < 0 else math.inf

    def to_json(self, value: float) -> str:
        return self.bits.pack(value).hex()

    def from_json(self, value: str) -> float:
        return float(self.bits.unpack(bytes.fromhex(value))[0])


class _Verbatim:
    def to_json(self, value: Any) -> Any:
        return value

    def from_json(self, value: Any) -> Any:
        return value


class Boolean(_Verbatim):
    def coerce(self, value: Any, name: str) -> bool:
        if not isinstance(value, bool) and not (getattr(value, "shape", None) == () and value.dtype == bool):
            raise wrong_type(name, "True or False", value)
        return bool(value)


class Text(_Verbatim):
    def coerce(self, value: Any, name: str) -> str:
        if not isinstance(value, str):
            raise wrong_type(name, "a string", value)
        try:
            value.encode()
        except UnicodeEncodeError as error:
            raise InvalidArgumentError(f"{name} {value!a} has no UTF-8 form: {error.reason}.") from None
        return value


class Blob:
    def coerce(self, value: Any, name: str) -> bytes:
        return value if type(value) is bytes else bytes(byte_view(value, name))

    def to_json(self, value: bytes) -> str:
        return value.hex()

    def from_json(self, value: str) -> bytes:
        return bytes.fromhex(value)


class Optional:
    def __init__(self, kind: Kind, sentinel: int | None = None) -> None:
        self.kind, self.sentinel = kind, sentinel

    def coerce(self, value: Any, name: str) -> Any:
        if value is None:
            return None
        coerced = self.kind.coerce(value, name)
        if coerced == self.sentinel:
            raise InvalidArgumentError(f"{coerced:#x} is how the format says that {name} is absent. Pass None.")
        return coerced

    def to_json(self, value: Any) -> Any:
        return None if value is None else self.kind.to_json(value)

    def from_json(self, value: Any) -> Any:
        return None if value is None else self.kind.from_json(value)


class Many:
    def __init__(self, kind: Kind) -> None:
        self.kind = kind

    def coerce(self, value: Any, name: str) -> tuple[Any, ...]:
        if isinstance(value, str | bytes | set | dict) or not isinstance(value, Iterable):
            raise wrong_type(name, "a sequence", value)
        return tuple([self.kind.coerce(item, name) for item in value])

    def to_json(self, value: tuple[Any, ...]) -> list[Any]:
        return [self.kind.to_json(item) for item in value]

    def from_json(self, value: list[Any]) -> list[Any]:
        return [self.kind.from_json(item) for item in value]


class Spelled(Protocol):
    """What a kind needs of a record."""

    def to_json(self) -> dict[str, Any]: ...

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Any: ...

    @classmethod
    def _part_from_json(cls, fields: dict[str, Any]) -> Spelled: ...


class Nested:
    """A record of one of some classes. `tag` is the attribute that tells them apart."""

    def __init__(self, classes: Callable[[], tuple[type[Spelled], ...]], tag: str | None = None) -> None:
        self.classes, self.tag = classes, tag

    def coerce(self, value: Any, name: str) -> Spelled:
        if not isinstance(value, self.classes()):
            raise wrong_type(name, " or ".join(option.__name__ for option in self.classes()), value)
        return value

    def to_json(self, value: Spelled) -> dict[str, Any]:
        return value.to_json()

    def from_json(self, value: dict[str, Any]) -> Spelled:
        return self.class_of(value)._part_from_json(value)

    def class_of(self, value: dict[str, Any]) -> type[Spelled]:
        if self.tag is None:
            return self.classes()[0]
        tag = int(value[self.tag])
        for option in self.classes():
            # A class that has no tag of its own takes all the others.
            if getattr(option, self.tag, tag) == tag:
                return option
        raise InvalidArgumentError(f"Nothing has the {self.tag} {tag}.")
