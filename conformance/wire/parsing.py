"""Reads bytes with the official Kaitai parser: the reader that neither we nor upstream wrote."""

from __future__ import annotations

import io
import traceback
from typing import Any

import kaitaistruct

from conformance._generated import kaitai_parser
from conformance._generated.kaitai_rules import RULE_AT_PATH, RULE_ON_EVENT
from conformance.wire.errors import BrokenRuleError

# The compiler marks its output as untyped.
_PARSER: Any = kaitai_parser


def parse(entry: str, data: bytes) -> tuple[Any, int]:
    """Parses an entry point of the grammar. Returns the parser's object and the number of bytes that it took."""
    stream = kaitaistruct.KaitaiStream(io.BytesIO(data))
    try:
        return getattr(_PARSER.Hurray, entry.title().replace("_", ""))(stream), stream.pos()
    except kaitaistruct.ValidationFailedError as error:
        raise BrokenRuleError(RULE_AT_PATH[error.src_path]) from None
    except EOFError as error:
        raise BrokenRuleError(_rules_around(error)["end-of-input"]) from None
    except UnicodeDecodeError as error:
        raise BrokenRuleError(_rules_around(error)["bad-text"]) from None


def _rules_around(error: Exception) -> dict[str, str]:
    classes = [type(frame.f_locals.get("self")).__name__ for frame, _ in traceback.walk_tb(error.__traceback__)]
    return next(RULE_ON_EVENT[name] for name in reversed(classes) if name in RULE_ON_EVENT)
