"""Shares pieces out among threads. NumPy releases the interpreter lock while it works on one."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from threading import Thread

import numpy as np

from hurray_ref.kernels.memory import Scratch
from hurray_ref.wire.kinds import Integer

_CPUS = os.process_cpu_count() or 1
# Beyond this the threads only wait for memory and for the lock.
_MAX_THREADS = min(_CPUS, 4)
# Fewer pieces than this do not pay for starting a thread.
_PIECES_PER_THREAD = 2
_THREADS = Integer(1, 1 << 16)


def thread_count(threads: int | None) -> int:
    return _MAX_THREADS if threads is None else min(_THREADS.coerce(threads, "threads"), _MAX_THREADS)


def piece_size(threads: int) -> int:
    """In elements. Each piece has a fixed cost, and each thread needs scratch memory for one."""
    return 1 << 18 if threads <= 2 else 1 << 17


def for_runs[T, R](work: Callable[[Sequence[T], Scratch], R], pieces: Sequence[T], threads: int) -> list[R]:
    """Each thread takes one run of neighbouring pieces, so that no two fault in the same huge page."""
    threads = min(threads, len(pieces) // _PIECES_PER_THREAD)
    if threads <= 1:
        return [_quietly(work, pieces)]
    runs = [pieces[len(pieces) * n // threads : len(pieces) * (n + 1) // threads] for n in range(threads)]
    results: list[Future[R]] = [Future() for _ in runs]

    def settle(position: int) -> None:
        try:
            results[position].set_result(_quietly(work, runs[position]))
        except BaseException as error:
            results[position].set_exception(error)

    started = [_start(partial(settle, position)) for position in range(1, threads)]
    settle(0)
    for thread in filter(None, started):
        thread.join()
    return [result.result() for result in results]


def _start(task: Callable[[], None]) -> Thread | None:
    """No pool takes work once the main thread has ended, and no thread may start in `atexit`."""
    thread = Thread(target=task)
    try:
        thread.start()
    except RuntimeError:
        task()
        return None
    return thread


def for_each[T](work: Callable[[T, Scratch], None], pieces: Sequence[T], threads: int) -> None:
    def work_through(run: Sequence[T], scratch: Scratch) -> None:
        for piece in run:
            work(piece, scratch)

    for_runs(work_through, pieces, threads)


# Kernels overflow and meet NaN on purpose, and look at the results themselves.
@np.errstate(all="ignore")
def _quietly[T, R](work: Callable[[Sequence[T], Scratch], R], run: Sequence[T]) -> R:
    return work(run, Scratch())
