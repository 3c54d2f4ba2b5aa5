"""What the exchanges have shown, apart from how it is grouped and told."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from conformance.runner.results import Claims
from conformance.suite import Vector

# Ports go by the position of their --impl. A pair is a writer and a reader.
Pair = tuple[int, int]


class Role(StrEnum):
    WRITER = "writer"
    READER = "reader"


class Effect(StrEnum):
    """What comes of a fault on the reader's side."""

    NO_BYTES = "gets nothing to read"
    REFUSES = "refuses it"
    MISREADS = "reads something else"
    BREAKS_DOWN = "breaks down on it"
    UNHARMED = "reads what was meant"


class Attempt(NamedTuple):
    """One request to one port. `writer` made what it had to read, and is None where we did, or where it writes."""

    port: int
    role: Role
    vector: Vector
    operation: str
    writer: int | None = None


@dataclass(eq=False)
class Fault:
    attempt: Attempt
    # The kind of failure, without what varies from one input to the next.
    symptom: str
    detail: str
    output: str
    is_breakdown: bool = False
    # The rule that a writer's bytes break.
    broken_rule: str | None = None


class Disagreement(NamedTuple):
    """An exchange that went wrong, by the fault of one side or of both."""

    pair: Pair
    vector: Vector
    effect: Effect
    of_writer: Fault | None
    of_reader: Fault | None
    # The reader's fault undoes the writer's.
    is_shared: bool = False

    @property
    def blame(self) -> str:
        return "both" if self.of_writer and self.of_reader else Role.WRITER if self.of_writer else Role.READER


class Clash(StrEnum):
    """The ways to differ on a contested point."""

    REFUSES = "refuses"
    OTHER_VALUES = "reads other values"
    DECLINES = "does not write"


class Difference(NamedTuple):
    """`port` parts from `other` on a contested point."""

    point: str
    clash: Clash
    port: int
    other: int


@dataclass
class Cell:
    """The exchanges of one pair, counted by what was written."""

    exchanges: Counter[str] = field(default_factory=Counter)
    failed: int = 0
    points: set[str] = field(default_factory=set)


@dataclass
class Findings:
    impls: list[str]
    claims: list[Claims]
    cells: defaultdict[Pair, Cell] = field(default_factory=lambda: defaultdict(Cell))
    passes: list[Attempt] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    disagreements: list[Disagreement] = field(default_factory=list)
    # With the id of a vector that shows each. In `refused`, it is what `other` has written that is refused.
    differences: dict[Difference, str] = field(default_factory=dict)
    refused: dict[Difference, str] = field(default_factory=dict)
    # The ports that have both answered on a contested point.
    compared: set[Pair] = field(default_factory=set)
    # Why something was left out that should have been tried.
    gaps: list[str] = field(default_factory=list)
