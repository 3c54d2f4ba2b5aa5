"""A faulty port, as a change to the reference."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Mutant:
    id: str
    doc: str
    # Changes `hurray_ref` in this process, for good.
    install: Callable[[], None]
    # The rule, or else the structure or the family of vectors, that is likeliest to catch it.
    target: str = ""

    @property
    def kind(self) -> str:
        return self.id.partition("/")[0]
