"""A faulty port, as a change to the reference."""

from collections.abc import Callable
from dataclasses import dataclass

# A file, and the number of a line in it.
Line = tuple[str, int]


@dataclass(frozen=True)
class Mutant:
    id: str
    doc: str
    # Changes `hurray_ref` in this process, for good.
    install: Callable[[], None]
    # The rule, or else the structure or the family of vectors, that is likeliest to catch it.
    target: str = ""
    # The one line that it changes, if that is known.
    line: Line | None = None
    # It refuses what it trips over, as a port with checked reads does, so that a crash does not give it away.
    is_guarded: bool = False
    # The one level of vectors that has to catch it, if not any will do.
    level: str = ""

    @property
    def kind(self) -> str:
        return self.id.partition("/")[0]
