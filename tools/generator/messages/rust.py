"""Emits the messages as Rust types, then the calls of the macros by which the starter's `wire.rs` converts them."""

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

_SCALARS = {"bytes": "Vec<u8>", "text": "String", "flag": "bool"}
_DATA = "#[derive(Clone, Debug, PartialEq)]"
_CONSTANT = "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]"


def source(messages: Messages) -> str:
    blocks = [["#![allow(dead_code)]"], ["use crate::wire::{record, tags, union, words};"]]
    blocks += [[*comment("/// ", own.doc), *_definition(own)] for own in messages.values()]
    conversions = [line for definition in messages.values() for line in _conversion(definition)]
    return paragraphs([*blocks, ["// How each type is spelled in JSON.", *conversions]])


def _type(type_: Type, owner: str = "") -> str:
    match type_:
        case Scalar(kind, bits):
            return _SCALARS.get(kind, f"{kind[0]}{bits}")
        case Named(name):
            return f"Box<{type_name(name)}>" if name == owner else type_name(name)
        case ListOf(item):
            return f"Vec<{_type(item)}>"
        case Nullable(value):
            return f"Option<{_type(value, owner)}>"


def _constant(key: str, member: str) -> str:
    return f"{type_name(key)}::{member.upper()}"


def _union(union: Union) -> Iterator[str]:
    name = type_name(union.name)
    yield from [_DATA, f"pub enum {name} {{"]
    yield from (f"    {type_name(variant.name)}({type_name(variant.name)})," for variant in union.variants)
    yield from [
        "}",
        "",
        f"impl {name} {{",
        f"    pub fn tag(&self) -> {type_name(union.key)} {{",
        "        match self {",
    ]
    for variant in union.variants:
        member = variant.tag and variant.tag.member
        arm = f"(_) => {_constant(union.key, member)}" if member else f"(own) => own.{union.key}"
        yield f"            Self::{type_name(variant.name)}{arm},"
    yield from ["        }", "    }", "}"]


def _definition(definition: Definition) -> Iterator[str]:
    name = type_name(definition.name)
    match definition:
        case Record(keys=[]):
            yield from [_DATA, f"pub struct {name};"]
        case Record(keys=keys):
            yield from [_DATA, f"pub struct {name} {{"]
            for key in keys:
                yield from [*comment("    /// ", key.doc), f"    pub {key.name}: {_type(key.held, definition.name)},"]
            yield "}"
        case Union():
            yield from _union(definition)
        case Tags(base=base, members=members):
            yield from [_CONSTANT, f"pub struct {name}(pub {_type(base)});", "", f"impl {name} {{"]
            yield from (f"    pub const {key.upper()}: Self = Self(0x{value:02X});" for key, value in members.items())
            yield "}"
        case Words(meanings=meanings):
            yield from [_CONSTANT, f"pub enum {name} {{"]
            for word, meaning in meanings.items():
                yield from [*comment("    /// ", meaning), f"    {type_name(word)},"]
            yield "}"
        case Alias(type=type_):
            yield f"pub type {name} = {_type(type_)};"


def _call(macro: str, subject: str, items: list[str]) -> list[str]:
    """rustfmt leaves a call in braces as it is."""
    line = f"{macro}! {{ {subject}; {' '.join(items)} }}".replace(", }", " }").replace("  ", " ")
    if len(line) <= 100:
        return [line]
    return [f"{macro}! {{", f"    {subject};", *(f"    {item}" for item in items), "}"]


def _conversion(definition: Definition) -> list[str]:
    name = type_name(definition.name)
    match definition:
        case Record(keys=keys, tag=tag):
            subject = f"{name}, {tag.key} = {_constant(tag.key, tag.member)}" if tag and tag.member else name
            return _call(
                "record", subject, [f"{key.name} omitted," if key.is_optional else f"{key.name}," for key in keys]
            )
        case Union(key=key, variants=variants):
            patterns = (_constant(key, v.tag.member) if v.tag and v.tag.member else "_" for v in variants)
            arms = [f"{pattern} => {type_name(own.name)}," for pattern, own in zip(patterns, variants, strict=True)]
            return _call("union", f"{name}, {key}", arms)
        case Tags():
            return [f"tags! {{ {name} }}"]
        case Words(meanings=meanings):
            return _call("words", name, [f'"{word}" => {type_name(word)},' for word in meanings])
        case Alias():
            return []
