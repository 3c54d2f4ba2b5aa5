"""Which vectors execute which line of the reference. No other vector can tell a mutant of that line."""

import multiprocessing
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from types import FrameType
from typing import Any

from conformance.suite import Json, Vector
from hurray_ref.adapter import answer
from tools.mutation.mutant import Line


def _trace(requests: list[Json], lines: set[Line]) -> dict[Line, set[int]]:
    files, reached, position = {file for file, _ in lines}, defaultdict(set), 0

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        reached[frame.f_code.co_filename, frame.f_lineno].add(position)
        return on_line

    sys.settrace(lambda frame, *_: on_line if frame.f_code.co_filename in files else None)
    for position, request in enumerate(requests):  # noqa: B007
        answer(request)
    sys.settrace(None)
    return {line: reached[line] for line in lines}


class Reach:
    def __init__(self, suite: list[Vector], lines: set[Line]) -> None:
        self._suite, self._reached = suite, {}
        if lines:
            # In another process, so that no trial inherits a filled cache.
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
                self._reached = pool.submit(_trace, [vector.request for vector in suite], lines).result()

    def vectors(self, line: Line | None) -> list[Vector]:
        """With what grading needs beside them: the other vectors of their points, and their twins."""
        if line is None:
            return self._suite
        chosen = {self._suite[position].id: self._suite[position] for position in sorted(self._reached[line])}
        points = {vector.point for vector in chosen.values()} - {None}
        chosen |= {vector.id: vector for vector in self._suite if vector.point in points}
        twins = {vector.twin for vector in chosen.values()}
        return list((chosen | {vector.id: vector for vector in self._suite if vector.id in twins}).values())
