"""Emits the messages as Go types. The starter's `wire.go` converts them, led by their struct tags."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tools.generator.messages.model import (
    Alias,
    Definition,
    Key,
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

_SCALARS = {"bytes": "[]byte", "text": "string", "flag": "bool"}


def source(messages: Messages) -> str:
    blocks = [["package main"]]
    for definition in messages.values():
        blocks.append([*comment("// ", definition.doc), *_definition(definition, messages)])
    return paragraphs([*blocks, list(_unions(messages))])


def _type(type_: Type, messages: Messages) -> str:
    match type_:
        case Scalar():
            return _SCALARS.get(type_.kind, type_.name)
        case Named(name):
            return type_name(name)
        case ListOf(item):
            return f"[]{_type(item, messages)}"
        case Nullable(value):
            # Slices and interfaces have a nil of their own.
            spelled = _type(value, messages)
            is_union = isinstance(value, Named) and isinstance(messages[value.name], Union)
            return spelled if is_union or spelled.startswith("[]") else f"*{spelled}"


def _aligned(rows: Sequence[tuple[str, ...] | str]) -> Iterator[str]:
    """As gofmt does it: a comment, given as a plain string, ends a run of aligned rows."""
    for is_comment, group in groupby(rows, key=lambda row: isinstance(row, str)):
        run = list(group)
        if is_comment:
            yield from (f"\t{line}" for line in run)
        else:
            widths = [max(map(len, column)) for column in zip(*run, strict=True)]
            yield from ("\t" + " ".join(map(str.ljust, row, widths)).rstrip() for row in run)


def _field(key: Key, messages: Messages) -> list[tuple[str, ...] | str]:
    when_nil = ' nil:"omitted"' if key.is_optional else ' nil:"null"' if isinstance(key.type, Nullable) else ""
    return [*comment("// ", key.doc), (type_name(key.name), _type(key.held, messages), f'`key:"{key.name}"{when_nil}`')]


def _record(record: Record, messages: Messages) -> Iterator[str]:
    name, rows = type_name(record.name), [row for key in record.keys for row in _field(key, messages)]
    yield from [f"type {name} struct {{", *_aligned(rows), "}"] if rows else [f"type {name} struct{{}}"]
    if record.tag:
        tags, member = type_name(record.tag.key), record.tag.member
        receiver, value = (name, tags + type_name(member)) if member else (f"own {name}", f"own.{tags}")
        yield from ["", f"func ({receiver}) Tag() {tags} {{", f"\treturn {value}", "}"]


def _definition(definition: Definition, messages: Messages) -> list[str]:
    name = type_name(definition.name)
    match definition:
        case Record():
            return list(_record(definition, messages))
        case Union(key=key, variants=variants):
            listed = comment("// ", f"It is one of {', '.join(type_name(variant.name) for variant in variants)}.")
            return [*listed, f"type {name} interface {{", f"\tTag() {type_name(key)}", "}"]
        case Tags(base=base, members=members):
            constants = [(name + type_name(member), name, f"= 0x{value:02X}") for member, value in members.items()]
            return [f"type {name} {base.name}", "", "const (", *_aligned(constants), ")"]
        case Words(meanings=meanings):
            rows: list[tuple[str, ...] | str] = []
            for word, meaning in meanings.items():
                rows += [*comment("// ", meaning), (name + type_name(word), name, f'= "{word}"')]
            return [f"type {name} string", "", "const (", *_aligned(rows), ")"]
        case Alias(type=type_):
            return [f"type {name} = {_type(type_, messages)}"]


def _unions(messages: Messages) -> Iterator[str]:
    yield "// Reflection cannot list the types behind an interface."
    yield "func init() {"
    for union in messages.values():
        if isinstance(union, Union):
            for variant in union.variants:
                tag = variant.tag and variant.tag.member
                spelled = f"{type_name(union.key)}{type_name(tag)}" if tag else "nil"
                yield f'\taddVariant[{type_name(union.name)}]({type_name(variant.name)}{{}}, "{union.key}", {spelled})'
    yield "}"
