"""Emits the messages as TypeScript declarations, and as a table by which the starter's `wire.mjs` converts them.

A variant has its name as `kind`, in place of its tag. A type checker could not tell variants apart by their tags
where one of them takes any number.
"""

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

_SCALARS = {"bytes": "Uint8Array", "text": "string", "flag": "boolean"}


def declarations(messages: Messages) -> str:
    blocks = [['import type { Float32, Float64 } from "./wire.mjs";']]
    blocks += [[*_doc("", definition.doc), *_declaration(definition)] for definition in messages.values()]
    return paragraphs([*blocks, ['export const shapes: import("./wire.mjs").Shapes;']])


def source(messages: Messages) -> str:
    blocks = [
        [f"export const {type_name(definition.name)} = Object.freeze({{", *_constants(definition), "});"]
        for definition in messages.values()
        if isinstance(definition, Tags | Words)
    ]
    shapes = [line for definition in messages.values() for line in _shape(definition)]
    about = '// How each type is spelled in JSON. "T[]" is a list, "T?" may be null, and the key "k?" may be left out.'
    return paragraphs([*blocks, [about, "export const shapes = {", *shapes, "};"]])


def _doc(indent: str, text: str) -> list[str]:
    lines = comment(f"{indent} * ", text)
    if len(lines) > 1:
        return [f"{indent}/**", *lines, f"{indent} */"]
    return [f"{indent}/** {text} */"] if text else []


def _type(type_: Type) -> str:
    match type_:
        case Scalar("float"):
            return type_name(type_.name)
        case Scalar(kind, bits):
            return _SCALARS.get(kind, "bigint" if bits == 64 else "number")
        case Named(name):
            return type_name(name)
        case ListOf(item):
            return f"({_type(item)})[]" if isinstance(item, Nullable) else f"{_type(item)}[]"
        case Nullable(value):
            return f"{_type(value)} | null"


def _declaration(definition: Definition) -> Iterator[str]:
    name = type_name(definition.name)
    match definition:
        case Record(keys=[], tag=None):
            yield f"export type {name} = Record<string, never>;"
        case Record(keys=keys, tag=tag):
            yield f"export interface {name} {{"
            if tag:
                yield f'  kind: "{definition.name}";'
            for key in keys:
                yield from [*_doc("  ", key.doc), f"  {key.name}{'?' if key.is_optional else ''}: {_type(key.type)};"]
            yield "}"
        case Union(variants=variants):
            yield f"export type {name} ="
            yield "\n".join(f"  | {type_name(variant.name)}" for variant in variants) + ";"
        case Tags(base=base, members=members):
            yield from [f"export type {name} = {_type(base)};", f"export const {name}: {{"]
            yield from (f"  readonly {member.upper()}: {value:#04x};" for member, value in members.items())
            yield "};"
        case Words(meanings=meanings):
            yield from [f"export type {name} = (typeof {name})[keyof typeof {name}];", f"export const {name}: {{"]
            for word, meaning in meanings.items():
                yield from [*_doc("  ", meaning), f'  readonly {word.upper()}: "{word}";']
            yield "};"
        case Alias(type=type_):
            yield f"export type {name} = {_type(type_)};"


def _constants(definition: Tags | Words) -> list[str]:
    if isinstance(definition, Words):
        return [f'  {word.upper()}: "{word}",' for word in definition.meanings]
    return [f"  {member.upper()}: {value:#04x}," for member, value in definition.members.items()]


def _spelling(type_: Type) -> str:
    match type_:
        case Scalar():
            return type_.name
        case Named(name):
            return type_name(name)
        case ListOf(item):
            return f"{_spelling(item)}[]"
        case Nullable(value):
            return f"{_spelling(value)}?"


def _shape(definition: Definition) -> Iterator[str]:
    name = type_name(definition.name)
    match definition:
        case Record(keys=keys, tag=tag):
            yield f"  {name}: {{"
            if tag:
                yield f'    kind: "{definition.name}",'
            if tag and tag.member:
                yield f'    tag: ["{tag.key}", {type_name(tag.key)}.{tag.member.upper()}],'
            labels = (f'"{key.name}?"' if key.is_optional else key.name for key in keys)
            entries = [f'      {label}: "{_spelling(key.type)}",' for label, key in zip(labels, keys, strict=True)]
            yield from ["    keys: {", *entries, "    },"] if keys else ["    keys: {},"]
            yield "  },"
        case Union(variants=variants):
            yield from [f"  {name}: {{", "    variants: ["]
            yield from (f'      "{type_name(variant.name)}",' for variant in variants)
            yield from ["    ],", "  },"]
        case Tags(base=type_) | Alias(type=type_):
            yield f'  {name}: "{_spelling(type_)}",'
        case Words():
            yield f'  {name}: "text",'
