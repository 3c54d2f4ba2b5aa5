"""What the runner needs of the system in order to talk to a port."""

import os
import select
import signal
from importlib.util import find_spec

from conformance.suite import CannotRunError


def require_posix() -> None:
    calls = ((os, "killpg"), (os, "mkfifo"), (select, "poll"), (signal, "SIGKILL"))
    try:
        is_posix = all(hasattr(*call) for call in calls) and all(map(find_spec, ("fcntl", "termios")))
    except ImportError:
        is_posix = False
    if not is_posix:
        raise CannotRunError(
            "Running a port needs a POSIX system, such as Linux, macOS or WSL. "
            "The commands explain, list, export and init work without one."
        )
