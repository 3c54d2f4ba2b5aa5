"""The reference, asked many small things at once. A port gets one request at a time, which takes twice as long."""

import json
import os
import select
import subprocess
import time
from collections.abc import Sequence

from conformance.runner import interruption
from conformance.runner.port import command_of
from conformance.suite import Json

_READ_SIZE = 1 << 16
_POLL_SECONDS = 0.5


class BatchedReference:
    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self._process: subprocess.Popen[bytes] | None = None

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with process:
                process.kill()

    def replies(self, requests: Sequence[Json]) -> list[Json]:
        """In order. If the reference breaks down, those that it did not give are empty."""
        lines = "".join(json.dumps({"seq": "", **request}) + "\n" for request in requests)
        found: list[Json] = list(map(json.loads, self._exchange(lines.encode(), len(requests))))
        if len(found) < len(requests):
            self.close()
        return found + [{}] * (len(requests) - len(found))

    def _pipes(self) -> tuple[int, int]:
        pipe = subprocess.PIPE
        # In a session of its own, so that only we end it.
        process = self._process = self._process or subprocess.Popen(
            command_of("reference"), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
        )
        assert process.stdin and process.stdout
        os.set_blocking(process.stdin.fileno(), False)
        return process.stdin.fileno(), process.stdout.fileno()

    def _exchange(self, data: bytes, count: int) -> list[bytes]:
        (to_it, from_it), unsent = self._pipes(), memoryview(data)
        lines, unread, deadline = list[bytes](), b"", time.monotonic() + self.timeout
        while len(lines) < count and time.monotonic() < deadline:
            interruption.check()
            can_read, can_write, _ = select.select([from_it], [to_it] if unsent else [], [], _POLL_SECONDS)
            try:
                unsent = unsent[os.write(to_it, unsent) :] if can_write else unsent
            except BrokenPipeError:
                break
            if can_read:
                if not (more := os.read(from_it, _READ_SIZE)):
                    break
                *whole, unread = (unread + more).split(b"\n")
                lines += filter(None, whole)
                deadline = time.monotonic() + self.timeout
        return lines
