"""One running adapter: its pipes, its deadlines and its end."""

import os
import select
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, cast

from conformance.runner import interruption
from conformance.runner.posix import require_posix
from conformance.runner.replies import PortError, Replies
from conformance.runner.results import Outcome
from conformance.suite import CannotRunError, Json

_READ_SIZE = 1 << 16
_KEPT_OUTPUT = 2000
_SEQ_IN_UTF_16 = '"seq"'.encode("utf-16-le")[:-1]
# How long we wait for a process to finish up, and how often we look whether it still lives.
_GRACE_SECONDS = 0.5
_PATIENCE_TO_SEND = 0.02
# How long we wait for a plainer reply after a line that may be one.
_SECONDS_IN_DOUBT = 5.0


class Process:
    def __init__(self, command: Sequence[str], replies: Replies) -> None:
        require_posix()
        self._replies = replies
        pipe = subprocess.PIPE
        try:
            # In a session of its own, so that whatever it starts can be ended with it.
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
            )
        except OSError as error:
            raise CannotRunError(f"cannot start {command[0]!r}: {error.strerror}") from None
        pipes = (self._process.stdin, self._process.stdout, self._process.stderr)
        self._stdin, self._stdout, self._stderr = cast("tuple[IO[bytes], ...]", pipes)
        os.set_blocking(self._stdin.fileno(), False)
        self._pipes = select.poll()
        self._pipes.register(self._stdout, select.POLLIN)
        self._pipes.register(self._stderr, select.POLLIN)
        self._has_ended = False
        self._unsent = memoryview(b"")
        self._unread = bytearray()
        self._noise = b""
        self._received = self._max_output = 0
        # Up to here, what is unread has no newline.
        self._searched = 0
        self._seq = -1

    @property
    def recent_output(self) -> str:
        """What it printed, other than replies, since the last request."""
        return (self._noise + self._unread[-_KEPT_OUTPUT:]).decode(errors="replace").strip()

    def send(self, request: list[bytes], max_output: int) -> None:
        """Takes the pieces of a JSON object without `seq`. Returns once the port has it all, or is slow to take it."""
        self._seq += 1
        self._replies.expect(str(self._seq))
        self._noise, self._received, self._max_output = b"", 0, max_output
        self._unsent = memoryview(b"".join([b'{"seq":"%d",' % self._seq, request[0][1:], *request[1:], b"\n"]))
        self._write()
        while self._unsent and select.select([], [self._stdin], [], _PATIENCE_TO_SEND)[1]:
            self._write(was_waiting=True)

    def receive(self, timeout: float, since: float | None = None) -> Json:
        waited = 0 if since is None else time.monotonic() - since
        reply = self.wait_for_reply(timeout - waited) or self._replies.accept_held()
        if reply is None:
            raise PortError(Outcome.TIMEOUT, f"gave no reply within {timeout:g} s{self._diagnose_silence()}")
        return reply

    def close(self, *, patiently: bool = False) -> None:
        try:
            self._stdin.close()
            if patiently:
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(2 * _GRACE_SECONDS)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._stdout.close()
            self._stderr.close()

    def _write(self, *, was_waiting: bool = False) -> None:
        try:
            self._unsent = self._unsent[self._stdin.write(self._unsent) or 0 :]
        except BrokenPipeError:
            self._unsent = self._unsent[:0]
        if self._unsent:
            self._pipes.register(self._stdin, select.POLLOUT)
        elif was_waiting:
            self._pipes.unregister(self._stdin)

    def wait_for_reply(self, timeout: float) -> Json | None:
        deadline = time.monotonic() + timeout
        while (reply := self._next_reply()) is None:
            interruption.check()
            # Before `hello` is answered, the port may be starting up for much longer.
            if self._replies.held and self._seq:
                deadline = min(deadline, time.monotonic() + _SECONDS_IN_DOUBT)
            if (remaining := deadline - time.monotonic()) <= 0:
                return None
            ready = self._pipes.poll(0 if self._has_ended else 1000 * min(remaining, _GRACE_SECONDS))
            if not ready and (self._has_ended or self._process.poll() is not None):
                raise PortError(Outcome.CRASH, self._describe_end())
            for descriptor, _ in ready:
                if descriptor in (self._stdout.fileno(), self._stderr.fileno()):
                    self._read(descriptor)
                else:
                    self._write(was_waiting=True)
        return reply

    def _read(self, descriptor: int) -> None:
        data = os.read(descriptor, _READ_SIZE)
        self._received += len(data)
        if not data:
            self._pipes.unregister(descriptor)
            self._has_ended |= descriptor == self._stdout.fileno()
        elif descriptor == self._stdout.fileno():
            self._unread += data
        else:
            self._keep(data)
        if not self._seq and _SEQ_IN_UTF_16 in data and descriptor == self._stdout.fileno():
            raise PortError(Outcome.BAD_REPLY, "replied in UTF-16, but messages are UTF-8")
        if self._received > self._max_output:
            raise PortError(Outcome.BAD_REPLY, f"flooded us with over {self._max_output >> 20} MiB of output")

    def _keep(self, output: bytes | bytearray) -> None:
        self._noise = (self._noise + output[-_KEPT_OUTPUT:])[-_KEPT_OUTPUT:]

    def _next_reply(self) -> Json | None:
        while (end := self._unread.rfind(b"\n", self._searched)) >= 0:
            marker = self._unread.find(b'"seq"', 0, end)
            start = self._unread.rfind(b"\n", 0, marker) + 1 if marker >= 0 else end + 1
            stop = self._unread.find(b"\n", marker) + 1 if marker >= 0 else start
            line, self._unread, self._searched = self._unread, self._unread[stop:], 0
            self._keep(line[:start].lstrip(b"\r\n"))
            del line[stop:], line[:start]
            if reply := self._parse(line):
                return reply
        self._searched = len(self._unread)
        return None

    def _parse(self, line: bytearray) -> Json | None:
        """The reply in a line, or None if the line is other output."""
        reply = None
        try:
            reply = self._replies.read(line)
        finally:
            if reply is None:
                self._keep(line)
        return reply

    def _describe_end(self) -> str:
        try:
            status = self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its standard output"
        # Its last words may have come after its standard output closed.
        if self._stderr.fileno() in dict(self._pipes.poll(0)):
            self._read(self._stderr.fileno())
        return f"crashed ({signal.strsignal(-status)})" if status < 0 else f"exited with status {status}"

    def _diagnose_silence(self) -> str:
        if b'"seq"' in self._unread:
            return "; it began a reply, but no newline followed"
        if self._unsent:
            return "; it stopped reading its input"
        self._stdin.close()
        with suppress(PortError):
            if self.wait_for_reply(_GRACE_SECONDS):
                return "; the reply came once its input was closed, so it probably forgot to flush"
        return f"; if a line that it printed was meant as one, it {miss}" if (miss := self._replies.near_miss) else ""
