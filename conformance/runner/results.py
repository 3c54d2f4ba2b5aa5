"""What a run found, apart from how it is shown."""

from dataclasses import dataclass, field
from enum import StrEnum

from conformance._generated.rules import RULES
from conformance.runner.differences import Pattern, Sides
from conformance.suite import Json, Vector


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    # A right rejection that proves nothing, because the port got the valid twin wrong.
    UNPROVEN = "unproven"
    # Outside what the port claims.
    SKIPPED = "skipped"
    CRASH = "crash"
    TIMEOUT = "timeout"
    BUG = "bug"
    BAD_REPLY = "bad_reply"
    # We gave up on the port, or were interrupted, before this vector.
    NOT_RUN = "not_run"


BREAKDOWNS = (Outcome.CRASH, Outcome.TIMEOUT, Outcome.BUG, Outcome.BAD_REPLY, Outcome.NOT_RUN)


class Extent(StrEnum):
    """How much of the suite a run takes in. Only the whole of it earns a profile."""

    WHOLE = "whole"
    QUICK = "quick"
    FILTERED = "filtered"


@dataclass(frozen=True)
class Claims:
    """A port's reply to `hello`."""

    name: str
    version: str
    profiles: list[str]
    features: list[str]
    operations: list[str]
    # A bare parser of the grammar. It is not judged on the rules that are coded by hand, and so earns no profile.
    grammar_only: bool = False

    def lacking(self, vector: Vector) -> set[str]:
        """What the vector needs, and the port does not claim."""
        return {need for need in vector.needs if need not in self.features and need not in self.profiles}

    def cover(self, vector: Vector) -> bool:
        return vector.profile in self.profiles and not self.lacking(vector)

    def offer(self, vector: Vector) -> bool:
        """A port may claim a profile while it still lacks some of its operations."""
        if self.grammar_only and not _grammar_decides(vector):
            return False
        return self.cover(vector) and vector.operation in self.operations


def _grammar_decides(vector: Vector) -> bool:
    can_be_refused = any("error" in answer for answer in vector.expectations.values())
    return not can_be_refused or vector.rule not in RULES or RULES[vector.rule].in_grammar


@dataclass
class Result:
    vector: Vector
    outcome: Outcome
    detail: str = ""
    reply: Json | None = None
    output: str = ""
    # The path of the first field that differs in a reply.
    path: str = ""
    # The readings under which the reply is right.
    readings: tuple[str, ...] = ()
    error_agrees: bool | None = None
    fails_run: bool = False
    known_reason: str | None = None
    # From the request to the reply.
    seconds: float = field(default=0.0, compare=False)
    pattern: Pattern | None = None
    sides: Sides | None = None
    broken_rule: str | None = None

    @property
    def is_failure(self) -> bool:
        return self.outcome is Outcome.FAIL or self.outcome in BREAKDOWNS

    @property
    def is_unsupported(self) -> bool:
        return "unsupported" in (self.reply or {})

    @property
    def is_unexpected(self) -> bool:
        return self.fails_run and self.known_reason is None


@dataclass
class Cause:
    """Unexpected failures that one bug would explain."""

    summary: str
    results: list[Result]
    # The smallest of them.
    example: Result
    # The options that choose what has to be sent for it to fail, if the example alone is not enough.
    selection: list[str] = field(default_factory=list)


@dataclass
class Verdict:
    """All that we say about one implementation."""

    impl: str
    # The options that rerun it as it was judged.
    rerun_options: list[str]
    claims: Claims
    results: list[Result]
    extent: Extent
    # For each contested point, the readings that explain all of the port's answers.
    readings: dict[str, list[str]] = field(default_factory=dict)
    earned: list[str] = field(default_factory=list)
    # Reasons to fail that belong to no one vector.
    problems: list[str] = field(default_factory=list)
    # A run that was cut short earns nothing. One of the problems says why.
    is_complete: bool = True
    # False if the vectors came from the user's own files.
    is_of_suite: bool = True
    # Largest first. They are looked for once the known failures are marked.
    causes: list[Cause] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.claims.name} {self.claims.version}".strip()

    @property
    def unexpected(self) -> list[Result]:
        return [result for result in self.results if result.is_unexpected]

    @property
    def is_as_expected(self) -> bool:
        return not self.problems and not self.unexpected

    @property
    def compliance_levels(self) -> dict[str, str]:
        """Upstream's levels. The second includes the first, and the third is the network transport."""
        needs = {"1": {"reader"}, "2": {"reader", "writer"}}
        levels = {
            level: "earned" if profiles <= set(self.earned) else "not earned" for level, profiles in needs.items()
        }
        return levels | {"3": "not assessed"}
