"""The messages of a protocol as types, free of how JSON Schema states them."""

import re
import textwrap
from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Scalar:
    kind: Literal["uint", "int", "float", "bytes", "text", "flag"]
    bits: int | None = None

    @property
    def name(self) -> str:
        return f"{self.kind}{self.bits or ''}"


@dataclass(frozen=True)
class Named:
    name: str


@dataclass(frozen=True)
class ListOf:
    item: Type


@dataclass(frozen=True)
class Nullable:
    value: Type


Type = Scalar | Named | ListOf | Nullable


@dataclass(frozen=True)
class Key:
    name: str
    type: Type
    doc: str
    # An optional key is left out when it has no value. A nullable one is there, with null.
    is_optional: bool = False

    @property
    def held(self) -> Type:
        """The type of a field that holds the key's value, or its absence."""
        return Nullable(self.type) if self.is_optional else self.type


class Tag(NamedTuple):
    """What marks a record as a variant of a union. The key has the name of its `Tags`."""

    key: str
    # None for the variant that takes every other value, and so has the tag among its keys.
    member: str | None


@dataclass(frozen=True)
class Record:
    name: str
    doc: str
    keys: list[Key]
    tag: Tag | None
    # Keys that stored messages have, but that are never sent.
    unsent: list[Key]


@dataclass(frozen=True)
class Union:
    name: str
    doc: str
    key: str
    variants: list[Record]


@dataclass(frozen=True)
class Tags:
    """Names for some values of an integer. A message may hold any other value too."""

    name: str
    base: Scalar
    members: dict[str, int]

    @property
    def doc(self) -> str:
        return f"The values of `{self.name}` that have a name. A message may hold others."


@dataclass(frozen=True)
class Words:
    """One of a few strings, each with its meaning."""

    name: str
    doc: str
    meanings: dict[str, str]


@dataclass(frozen=True)
class Alias:
    name: str
    doc: str
    type: Type


Definition = Record | Union | Tags | Words | Alias
# By name: the request and the reply of each operation, then what they are made of.
Messages = dict[str, Definition]


def type_name(name: str) -> str:
    """`size.ask.ok` becomes `SizeAskReply`."""
    return "".join(word.capitalize() for word in re.split("[._]", re.sub(r"\.ok$", ".reply", name)))


def comment(opening: str, text: str) -> list[str]:
    return [opening + line for line in textwrap.wrap(text, 100 - len(opening), break_on_hyphens=False)]


def paragraphs(blocks: list[list[str]], *, blank_lines: int = 1) -> str:
    return ("\n" * (1 + blank_lines)).join("\n".join(block) for block in blocks) + "\n"
