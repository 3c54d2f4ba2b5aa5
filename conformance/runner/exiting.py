"""Runs a command, and turns each way in which it can end into an exit status."""

import gc
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path

from conformance.runner import interruption
from conformance.runner.posix import require_posix
from conformance.runner.reports.text import printable
from conformance.suite import CannotRunError

# What a shell reports for a process that SIGPIPE has ended.
_BROKEN_PIPE_STATUS = 141


def exit_status(command: Callable[[], int], *, starts_ports: bool, only_prints: bool = False) -> int:
    # Vectors and replies are a great many objects, and none of them is in a cycle.
    gc.set_threshold(1_000_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if starts_ports:
            require_posix()
        # Most commands have ports to end or files to finish, however they are stopped.
        with nullcontext() if only_prints else interruption.deferred():
            status = command()
            # Output that cannot be written is an error like any other.
            print(end="", flush=True)
        return status
    except BrokenPipeError:
        return _end(_BROKEN_PIPE_STATUS)
    except (CannotRunError, OSError) as error:
        return _end(2, printable(error))
    except interruption.Interrupted as interrupted:
        return _end(interrupted.status, printable(interrupted))
    except KeyboardInterrupt:
        return _end(128 + signal.SIGINT, "Interrupted.")


def _end(status: int, message: str = "") -> int:
    for output, text in ((sys.stdout, ""), (sys.stderr, f"{message}\n" if message else "")):
        try:
            print(text, end="", file=output, flush=True)
        except OSError:
            # The terminal or the reader has gone. Python would try again at exit, and change the status.
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), output.fileno())
    return status
