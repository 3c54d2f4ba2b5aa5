"""Lets a signal end a command at a safe place, so that ports are ended and what is known gets written.

A handler that raises will not do. Its exception may land in a finalizer, which drops it, in Hypothesis, which takes it
for a failure to shrink, or in the middle of a report.
"""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

# Shells and CI jobs send several signals at once. Only one that comes this long after the first cuts the ending short.
_SECONDS_TO_FINISH = 10.0
_arrivals: list[tuple[signal.Signals, float]] = []


class Interrupted(BaseException):
    """Not an `Exception`, so that nothing takes it for a fault of a port."""

    def __init__(self, cause: signal.Signals, aftermath: str = "") -> None:
        super().__init__(f"Interrupted by {cause.name}. {aftermath}".strip())
        self.status = 128 + cause


def check() -> None:
    """Marks a safe place to stop."""
    if _arrivals:
        raise Interrupted(_arrivals[0][0])


@contextmanager
def deferred() -> Iterator[None]:
    """Within this, signals wait for the next `check`. Those that are ignored, as under `nohup`, stay ignored."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    endings = [own for own in signal.Signals if is_main_thread and own.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    earlier = {own: signal.signal(own, _note) for own in endings if signal.getsignal(own) not in (signal.SIG_IGN, None)}
    try:
        yield
    except Exception as error:
        # A hang-up also makes printing fail. The signal is the cause, and sets the status.
        if _arrivals:
            raise Interrupted(_arrivals[0][0], str(error)) from None
        raise
    else:
        check()
    finally:
        for ending, handler in earlier.items():
            signal.signal(ending, handler)
        _arrivals.clear()


def _note(number: int, _: FrameType | None) -> None:
    _arrivals.append((signal.Signals(number), time.monotonic()))
    if _arrivals[-1][1] - _arrivals[0][1] > _SECONDS_TO_FINISH:
        check()
