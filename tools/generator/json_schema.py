"""Emits JSON Schema definitions for the records, as JSON without numbers spells them.

Three annotations let a tool turn any parser's result into this form: `x-absent` is the wire value that
becomes null, `x-tag` is the property that tells alternatives apart, and `x-switch-on` is the wire field
that holds its value. `x-enum` names the entry of `x-enums` that has names for some of an integer's values.
"""

from typing import Any

from tools.generator.model import Field, Grammar
from tools.generator.records import Record, alternatives, records, switch_of

Schema = dict[str, Any]


def definitions(grammar: Grammar) -> dict[str, Schema]:
    known = records(grammar)
    fields = [field for record in known.values() for field in record.api_fields]
    primitives = {field.type: _primitive(field) for field in fields if isinstance(field.type, str)}
    return dict(sorted(primitives.items())) | {name: _record(grammar, record, known) for name, record in known.items()}


def enums(grammar: Grammar) -> dict[str, Schema]:
    stored_as = {field.enum: field.type for type_ in grammar.types.values() for field in type_.fields}
    return {
        name: {**_reference(stored_as[name]), "members": {member.name: str(member.value) for member in members}}
        for name, members in grammar.enums.items()
        if name in stored_as
    }


def error_codes(grammar: Grammar) -> list[Schema]:
    return [{"const": code, "description": doc} for code, doc in grammar.errors.items()]


def _primitive(field: Field) -> Schema:
    kind = str(field.type)
    if kind == "str":
        return {"type": "string"}
    if kind == "bytes":
        pattern, meaning = "^([0-9a-f]{2})*$", "Bytes in lowercase hex."
    elif kind.startswith("f"):
        pattern = f"^[0-9a-f]{{{2 * field.width}}}$"
        meaning = f"The bits of a {8 * field.width}-bit float in hex, most significant digit first."
    elif kind.startswith("s"):
        pattern, meaning = "^(0|-?[1-9][0-9]*)$", f"A signed {8 * field.width}-bit integer in decimal."
    else:
        pattern, meaning = "^(0|[1-9][0-9]*)$", f"An unsigned {8 * field.width}-bit integer in decimal."
    return {"description": meaning, "type": "string", "pattern": pattern}


def _reference(name: object) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _record(grammar: Grammar, record: Record, known: dict[str, Record]) -> Schema:
    doc = (record.type if record.is_variant else record.outer).doc
    if record.type.body:
        return {"description": doc, **_choice(record.type.body, known)}
    properties = {record.tag[0]: {"const": str(grammar.enum_value(*record.tag))}} if record.tag else {}
    for field in record.api_fields:
        if field.is_reported:
            properties[field.name] = _field(field, known) | ({"description": field.doc} if field.doc else {})
    return {"description": doc, "type": "object", "properties": properties, "required": list(properties)}


def _choice(field: Field, known: dict[str, Record]) -> Schema:
    switch = switch_of(field, known)
    assert switch is not None
    options = [_reference(record.name) for record in alternatives(field, known)]
    title = {"title": field.union} if field.union else {}
    return {**title, "anyOf": options, "x-tag": switch.enum, "x-switch-on": switch.on}


def _field(field: Field, known: dict[str, Record]) -> Schema:
    if isinstance(field.type, str):
        schema = {"type": "boolean"} if field.is_bool else _reference(field.type)
    else:
        schema = _reference(field.calls[0].type) if len(field.calls) == 1 else _choice(field, known)
    if field.enum:
        schema["x-enum"] = field.enum
    if field.absent:
        schema = {"oneOf": [schema, {"type": "null"}], "x-absent": str(field.absent.value)}
    if field.count:
        schema = {"type": "array", "items": schema}
    return {"oneOf": [schema, {"type": "null"}]} if field.condition else schema
