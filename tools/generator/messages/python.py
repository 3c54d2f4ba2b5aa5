"""Emits the messages as dataclasses. The starter's `wire.py` converts them, led by their annotations."""

from collections.abc import Iterator

from tools.generator.messages.model import (
    Alias,
    Definition,
    ListOf,
    Messages,
    Named,
    Nullable,
    Record,
    Scalar,
    Tags,
    Type,
    Union,
    Words,
    comment,
    paragraphs,
    type_name,
)

_SCALARS = {"bytes": "bytes", "text": "str", "flag": "bool"}
_OPENING = '''"""The requests and replies of each operation, and what they are made of."""

from dataclasses import dataclass
from typing import ClassVar

from wire import Float32, Float64, Tag, Word, omitted

# An integer's name says what range it has.
Uint8 = int
Uint16 = int
Uint32 = int
Uint64 = int
Int32 = int
Int64 = int'''
# Only annotations may name what comes later.
_ORDER = (Tags, Words, Record, Union, Alias)


def source(messages: Messages) -> str:
    ordered = sorted(messages.values(), key=lambda definition: _ORDER.index(type(definition)))
    classes = [list(_definition(own)) for own in ordered if not isinstance(own, Union | Alias)]
    aliases = [list(_definition(own)) for own in ordered if isinstance(own, Union | Alias)]
    return paragraphs([[_OPENING], *classes, [paragraphs(aliases).rstrip()]], blank_lines=2)


def _type(type_: Type) -> str:
    match type_:
        case Scalar():
            return _SCALARS.get(type_.kind, type_name(type_.name))
        case Named(name):
            return type_name(name)
        case ListOf(item):
            return f"list[{_type(item)}]"
        case Nullable(value):
            return f"{_type(value)} | None"


def _docstring(text: str) -> list[str]:
    first, *rest = comment("    ", f'"""{text}')
    return [first, *rest, '    """'] if rest else [f'{first}"""']


def _fields(record: Record) -> Iterator[str]:
    if record.tag and record.tag.member:
        tags = type_name(record.tag.key)
        yield f"    {record.tag.key}: ClassVar[{tags}] = {tags}.{record.tag.member.upper()}"
    for key in record.keys:
        default = " = omitted()" if key.is_optional else " = None" if isinstance(key.type, Nullable) else ""
        yield from [*comment("    # ", key.doc), f"    {key.name}: {_type(key.held)}{default}"]


def _definition(definition: Definition) -> Iterator[str]:
    name = type_name(definition.name)
    match definition:
        case Record():
            yield from ["@dataclass(kw_only=True)", f"class {name}:", *_docstring(definition.doc)]
            if fields := list(_fields(definition)):
                yield from ["", *fields]
        case Tags(members=members):
            yield from [f"class {name}(Tag):", *_docstring(definition.doc), ""]
            yield from (f"    {member.upper()} = 0x{value:02X}" for member, value in members.items())
        case Words(meanings=meanings):
            yield from [f"class {name}(Word):", *_docstring(definition.doc), ""]
            for word, meaning in meanings.items():
                yield from [*comment("    # ", meaning), f'    {word.upper()} = "{word}"']
        case Union(variants=variants):
            first, *rest = names = [type_name(variant.name) for variant in variants]
            yield from comment("# ", definition.doc)
            line = f"{name} = {' | '.join(names)}"
            yield from (
                [line] if len(line) <= 120 else [f"{name} = (", f"    {first}", *(f"    | {n}" for n in rest), ")"]
            )
        case Alias(type=type_):
            yield from [*comment("# ", definition.doc), f"{name} = {_type(type_)}"]
