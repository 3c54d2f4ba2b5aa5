"""Bytes in hex, as people paste them from code, logs and dumps."""

import re

from hurray_ref.wire.errors import InvalidArgumentError

_SEPARATORS = re.compile(r"[\s,;\[\]{}()\"'\ufeff]+|(?=\\x)|(?<=\b[0-9a-f]{2})[:-](?=[0-9a-f]{2}\b)", re.IGNORECASE)
_WORD = re.compile(r"(0x|\\x)?([0-9a-f]+)", re.IGNORECASE)


def from_hex(text: str) -> bytes:
    words = list(filter(None, _SEPARATORS.split(re.sub(r"^\s*(&|b(?=[\"'])|vec!)", "", text))))
    if not words:
        raise InvalidArgumentError("The hex has no bytes.")
    return b"".join(_word(word, is_alone=len(words) == 1) for word in words)


def _word(word: str, *, is_alone: bool) -> bytes:
    if (match := _WORD.fullmatch(word)) is None:
        hint = " Leave out the offsets of a dump, as `xxd -p` does." if word.endswith(":") else ""
        raise InvalidArgumentError(f"{word!r:.40} is not hex.{hint}")
    prefix, digits = match.groups()
    if prefix and len(digits) <= 2:
        return bytes([int(digits, 16)])
    if prefix and not is_alone:
        raise InvalidArgumentError(f"{word!r:.40} is wider than a byte, so its byte order is unclear. Write each byte.")
    if len(digits) % 2:
        raise InvalidArgumentError(f"{word!r:.40} has an odd number of digits. A byte takes two, and is not decimal.")
    return bytes.fromhex(digits)
