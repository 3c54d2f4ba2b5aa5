"""Spells wire values as the adapter protocol does, led by its generated schema."""

import json
import struct
from functools import cache
from importlib.resources import files
from typing import Any

Schema = dict[str, Any]

# The structure that the operations of a family, such as `quant.decode`, deal in.
ENTRY_OF_FAMILY = {"quant": "quantization_descriptor", "tensor": "tensor_descriptor"}
_FLOATS = {"f4": ">f", "f8": ">d"}


@cache
def protocol_schema() -> Schema:
    schema: Schema = json.loads(files("conformance._generated").joinpath("protocol.schema.json").read_bytes())
    return schema


def spell(definition: str, value: Any) -> Any:
    """`value` may be a case's fields, a Construct container or an object of the Kaitai parser."""
    if definition in _FLOATS:
        # A case gives a NaN as its bytes on the wire, since a Python float may change the payload.
        return (value[::-1] if isinstance(value, bytes) else struct.pack(_FLOATS[definition], value)).hex()
    if definition == "bytes":
        return value.hex()
    schema = protocol_schema()["$defs"][definition]
    if schema.get("type") == "string":
        return value if definition == "str" else str(int(value))
    return _spell(schema, value, value)


def unspell_float32(spelled: str) -> float:
    return float(struct.unpack(_FLOATS["f4"], bytes.fromhex(spelled))[0])


def _get(owner: Any, name: str) -> Any:
    """A field of a structure or, if that is a header, of its body."""
    fields = owner if isinstance(owner, dict) else vars(owner)
    if name in fields:
        return fields[name]
    return _get(fields["body"], name) if "body" in fields else None


def _spell(schema: Schema, value: Any, parent: Any) -> Any:
    if "$ref" in schema:
        return spell(_target(schema), value)
    if "oneOf" in schema:
        is_absent = value is None or ("x-absent" in schema and value == int(schema["x-absent"]))
        return None if is_absent else _spell(schema["oneOf"][0], value, parent)
    if "anyOf" in schema:
        return _spell_alternative(schema, value, parent)
    if schema["type"] == "boolean":
        return bool(value)
    if schema["type"] == "array":
        return [_spell(schema["items"], item, parent) for item in value]
    return {
        name: field["const"] if "const" in field else _spell(field, _get(value, name), value)
        for name, field in schema["properties"].items()
    }


def _target(reference: Schema) -> str:
    return str(reference["$ref"].rpartition("/")[2])


def _spell_alternative(schema: Schema, value: Any, parent: Any) -> Any:
    tag = _get(value, schema["x-tag"])
    tag = str(int(_get(parent, schema["x-switch-on"]) if tag is None else tag))
    for name in map(_target, schema["anyOf"]):
        if protocol_schema()["$defs"][name]["properties"][schema["x-tag"]].get("const", tag) == tag:
            return spell(name, value)
    raise LookupError(f"nothing has the {schema['x-tag']} {tag}")
