"""Builds Python source line by line. A formatter lays it out afterwards."""

import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class Source:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._depth = 0

    def add(self, *lines: str) -> None:
        self._lines += ["    " * self._depth + line for line in lines]

    def docstring(self, text: str) -> None:
        lines = textwrap.wrap(text, 108)
        if len(lines) == 1:
            self.add(f'"""{text}"""', "")
        elif lines:
            self.add(f'"""{lines[0]}', *lines[1:], '"""', "")

    @contextmanager
    def block(self, opening: str) -> Iterator[None]:
        self.add(opening)
        self._depth += 1
        yield
        self._depth -= 1

    def __str__(self) -> str:
        return "\n".join(self._lines) + "\n"


def commas(items: Iterable[str]) -> str:
    return ", ".join(items)


def as_tuple(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({commas(listed)}{',' if len(listed) == 1 else ''})"
