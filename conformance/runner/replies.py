"""Tells a port's replies from the other lines that it prints, which may be JSON with a `seq` of their own."""

import json
import re

from conformance.runner.results import Outcome
from conformance.suite import Json

REPLY_KINDS = ("ok", "error", "unsupported", "bug")
_REPLY_KEYS = {"seq", *REPLY_KINDS, "message", "rule"}
# How many held lines may prove to be replies before we stop doubting the port. Each costs a wait.
_DOUBTS = 3
# .NET and others put a byte-order mark before their output.
_OBJECT = rb"(?:\xef\xbb\xbf)?\s*\{"
_HAS_SEQ = re.compile(_OBJECT + rb'.*?"seq"\s*:')
_OPENS_AS_REPLY = re.compile(_OBJECT + rb'\s*"seq"\s*:\s*"\d+"\s*,\s*"(ok|error|unsupported|bug)"')


class PortError(Exception):
    """The adapter gave no usable reply, and cannot be asked again."""

    def __init__(self, outcome: Outcome, detail: str) -> None:
        super().__init__(detail)
        self.outcome, self.detail = outcome, detail


class Replies:
    """A line with the right `seq`, one kind of answer and keys of the port's own could be a reply or a log line.

    The first with such keys is `held`. It was a log line if a reply follows. Later ones are then taken likewise.
    """

    def __init__(self) -> None:
        self._keys_of_replies: set[str] = set(_REPLY_KEYS)
        self._shapes_of_logs: set[frozenset[str]] = set()
        self._doubts = _DOUBTS
        self.expect("")

    def expect(self, seq: str) -> None:
        self.seq = seq
        self.held: Json | None = None
        # Why the last line that came close was no reply. It is told if no reply follows.
        self.near_miss = ""

    def read(self, line: bytes | bytearray) -> Json | None:
        """The reply in a line, or None if the line is other output."""
        try:
            message: Json = json.loads(line) if _HAS_SEQ.match(line) else {}
        except (ValueError, RecursionError) as error:
            self._miss(f"replied with broken JSON: {error}", is_certain=bool(_OPENS_AS_REPLY.match(line)))
            return None
        if "seq" not in message:
            return None
        kinds, is_plain = sum(kind in message for kind in REPLY_KINDS), message.keys() <= self._keys_of_replies
        # No operation answers with a flag, and no refusal is empty. Log lines have both.
        is_flag = isinstance(message.get("ok"), bool)
        has_answer = isinstance(message.get("ok"), dict | str) or bool(message.get("error"))
        is_certain = is_plain and has_answer and (isinstance(message["seq"], str) or "ok" in message)
        if kinds != 1:
            if "op" not in message:
                self._miss(f"replied without exactly one of {', '.join(REPLY_KINDS)}", is_certain=is_certain)
        elif message["seq"] != self.seq:
            found = json.dumps(message["seq"])[:40]
            self._miss(f'answered out of turn: its seq is {found}, but we asked "{self.seq}"', is_certain=is_certain)
        elif (is_plain and not is_flag) or (self.seq == "0" and isinstance(message.get("ok"), dict)):
            if self.held:
                self._shapes_of_logs.add(frozenset(self.held))
            self._keys_of_replies.update(message)
            return message
        elif frozenset(message) not in self._shapes_of_logs:
            if not self._doubts:
                return message
            self.held = message if has_answer else self.held or message
        return None

    def accept_held(self) -> Json | None:
        """Nothing has followed, so it was the reply."""
        if self.held:
            self._keys_of_replies.update(self.held)
            self._doubts -= 1
        return self.held

    def _miss(self, detail: str, *, is_certain: bool) -> None:
        if is_certain:
            raise PortError(Outcome.BAD_REPLY, detail)
        self.near_miss = detail
