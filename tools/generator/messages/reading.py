"""Finds the types in a protocol's JSON Schema, whose operation `x` has the definitions `x.request` and `x.ok`."""

import re
from dataclasses import replace

from tools.generator.json_schema import Schema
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
    Tag,
    Tags,
    Type,
    Union,
    Words,
)

_BY_JSON_TYPE = {"string": Scalar("text"), "boolean": Scalar("flag")}


def read_messages(schema: Schema) -> Messages:
    reader = _Reader(schema)
    for name in [*(name for name in schema["$defs"] if name.endswith((".request", ".ok"))), "error_code"]:
        reader.named(name)
    # A set of definitions is finished in another order than it reads well in.
    order = [*schema["$defs"], *schema["x-enums"]]
    place = {name: at for at, name in enumerate(order)}
    place |= {union.name: place[union.variants[0].name] for union in reader.unions.values()}
    ordered = sorted(reader.found.values(), key=lambda own: (place[own.name], not isinstance(own, Union)))
    return {definition.name: definition for definition in ordered}


def scalar_named(name: str) -> Scalar | None:
    """For a primitive of the grammar, such as `u4`."""
    if not re.fullmatch(r"[usf]\d", name):
        return {"bytes": Scalar("bytes"), "str": Scalar("text")}.get(name)
    return Scalar("uint" if name[0] == "u" else "int" if name[0] == "s" else "float", 8 * int(name[1]))


def _target(reference: Schema) -> str:
    return str(reference["$ref"].rpartition("/")[2])


def _default_doc(name: str) -> str:
    operation, _, part = name.rpartition(".")
    return f"The {'answer to' if part == 'ok' else 'request of'} `{operation}`."


class _Reader:
    def __init__(self, schema: Schema) -> None:
        self.definitions, self.enums = schema["$defs"], schema["x-enums"]
        self.found: Messages = {}
        self.started: set[str] = set()
        # By the key of their tag. A choice among fewer variants shares the type of the whole.
        self.unions: dict[str, Union] = {}

    def named(self, name: str) -> Named:
        if name not in self.started:
            self.started.add(name)
            self.found[name] = self.definition(name, self.definitions[name])
        return Named(name)

    def definition(self, name: str, schema: Schema) -> Definition:
        doc = schema.get("description") or _default_doc(name)
        if "anyOf" in schema:
            return self.union(name, doc, schema)
        if "oneOf" in schema:
            return Words(name, doc, {option["const"]: option["description"] for option in schema["oneOf"]})
        if "properties" in schema:
            return self.record(name, doc, schema)
        return Alias(name, doc, self.type(schema))

    def record(self, name: str, doc: str, schema: Schema) -> Record:
        keys: list[Key] = []
        unsent: list[Key] = []
        for key, own in schema["properties"].items():
            # A bare constant says which operation or variant this is, and so does the type.
            if own.keys() != {"const"}:
                found = Key(key, self.type(own), own.get("description", ""), key not in schema.get("required", ()))
                (unsent if own.get("x-unsent") else keys).append(found)
        return Record(name, doc, keys, None, unsent)

    def union(self, name: str, doc: str, schema: Schema) -> Union:
        key = schema["x-tag"]
        union = self.unions[key] = Union(name, doc, key, [])
        union.variants.extend(self.variant(_target(option), key) for option in schema["anyOf"])
        return union

    def variant(self, name: str, key: str) -> Record:
        record, tags = self.found[self.named(name).name], self.tags(key)
        assert isinstance(record, Record)
        members = {value: member for member, value in self.enums[key]["members"].items()}
        value = self.definitions[name]["properties"][key].get("const")
        keys = [replace(own, type=tags) if own.name == key else own for own in record.keys]
        self.found[name] = variant = replace(record, keys=keys, tag=Tag(key, members.get(value)))
        return variant

    def tags(self, name: str) -> Named:
        base = scalar_named(_target(self.enums[name]))
        assert base is not None
        self.found[name] = Tags(name, base, {key: int(value) for key, value in self.enums[name]["members"].items()})
        return Named(name)

    def type(self, schema: Schema) -> Type:
        if "x-enum" in schema:
            return self.tags(schema["x-enum"])
        if "$ref" in schema:
            return scalar_named(_target(schema)) or self.named(_target(schema))
        if "oneOf" in schema:
            return Nullable(self.type(schema["oneOf"][0]))
        if "anyOf" in schema:
            if (key := schema["x-tag"]) not in self.unions:
                name = re.sub(r"\B([A-Z])", r"_\1", schema["title"]).lower()
                self.found[name] = self.union(name, f"One variant for each `{key}`.", schema)
            return Named(self.unions[key].name)
        if schema["type"] != "array":
            return _BY_JSON_TYPE[schema["type"]]
        if (item := self.type(schema["items"])) == Scalar("uint", 8):
            raise ValueError("Go and Rust could not tell a list of 8-bit integers from bytes")
        return ListOf(item)
