"""Reads bytes with the official Kaitai parser: the reader that neither we nor upstream wrote."""

import io
import traceback
from functools import cache
from typing import Any

import kaitaistruct

from conformance._generated import kaitai_parser
from conformance._generated.kaitai_rules import RULE_AT_PATH, RULE_ON_EVENT
from conformance.wire.errors import BrokenRuleError
from conformance.wire.spelling import protocol_schema

# The compiler marks its output as untyped.
_PARSER: Any = kaitai_parser


def parse(entry: str, data: bytes, start: int = 0) -> tuple[Any, int]:
    """Parses an entry point of the grammar. Returns the parser's object and the number of bytes that it took."""
    stream = kaitaistruct.KaitaiStream(io.BytesIO(data))
    stream.seek(start)
    try:
        return getattr(_PARSER.Hurray, entry.title().replace("_", ""))(stream), stream.pos() - start
    except kaitaistruct.ValidationFailedError as error:
        raise BrokenRuleError(RULE_AT_PATH[error.src_path]) from None
    except EOFError as error:
        raise BrokenRuleError(_rules_around(error)["end-of-input"]) from None
    except UnicodeDecodeError as error:
        raise BrokenRuleError(_rules_around(error)["bad-text"]) from None


def _rules_around(error: Exception) -> dict[str, str]:
    classes = [type(frame.f_locals.get("self")).__name__ for frame, _ in traceback.walk_tb(error.__traceback__)]
    return next(RULE_ON_EVENT[name] for name in reversed(classes) if name in RULE_ON_EVENT)


def tensor_fields(data: bytes) -> dict[str, Any]:
    """A tensor descriptor as the mapping that the cases build one from, but for its fields of raw bytes."""
    fields = _mapping(parse("tensor_descriptor", data)[0])
    fields["layout"] = _layout(fields["layout"], fields["layout_tag"])
    return _optional_keys("tensor_descriptor") | fields


def _mapping(parsed: Any) -> dict[str, Any]:
    fields = {name: value for name, value in vars(parsed).items() if name[0] != "_" and type(value) is not bytes}
    for name, value in fields.items():
        if isinstance(value, kaitaistruct.KaitaiStruct):
            fields[name] = _mapping(value)
    if "buffers" in fields:
        fields["buffers"] = list(map(_mapping, fields["buffers"]))
    body: dict[str, Any] = fields.pop("body", {})
    return fields | body


def _layout(fields: dict[str, Any], tag: int) -> dict[str, Any]:
    if "inner_tiles" in fields:
        fields["inner_tiles"] = _layout(fields["inner_tiles"], tag)
    return (_optional_keys("tiled") if "tile_shape" in fields else {}) | fields | {"layout_tag": tag}


@cache
def _optional_keys(definition: str) -> dict[str, None]:
    return {
        name: None for name, field in protocol_schema()["$defs"][definition]["properties"].items() if "oneOf" in field
    }
