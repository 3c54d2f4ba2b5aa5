"""Known-failure files: one vector id or shell-style pattern a line, with reasons in comments."""

import fnmatch
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from conformance._generated.rules import RULES
from conformance.runner.output_files import write_text
from conformance.runner.reports.text import one_line
from conformance.runner.results import Extent, Outcome, Verdict
from conformance.suite import CannotRunError, load_suite, read_text

# How we know the entries for vectors that only `--vectors` brings: by the ids of saved findings, or by their reason.
_FINDINGS = ("fuzz/", "check/")
_OUTSIDE = "Outside the suite."


@dataclass(frozen=True)
class Entry:
    pattern: str
    reason: str
    line: int

    @property
    def is_for_other_vectors(self) -> bool:
        return self.pattern.startswith(_FINDINGS) or _OUTSIDE in self.reason


@dataclass(frozen=True)
class _Review:
    """What one run shows of one entry."""

    entry: Entry
    # The vectors that it matches, and those of them that the run shows to need no entry.
    ids: list[str]
    needless: set[str]
    staleness: str


class KnownFailures:
    def __init__(self, path: Path, *, may_be_new: bool = False) -> None:
        self.path = path
        self.lines = [] if may_be_new and not path.exists() else read_text(path).splitlines()
        self.entries: list[Entry] = []
        heading: list[str] = []
        follows_comment = False
        for number, line in enumerate(self.lines, 1):
            text, has_comment, comment = (part.strip() for part in line.partition("#"))
            if len(text.split()) > 1 or not text.isprintable():
                raise CannotRunError(f"{path}, line {number}: expected one id, then `#` before any reason: {text!r}")
            if text:
                self.entries.append(Entry(text, comment or " ".join(heading), number))
            elif has_comment:
                heading = [*heading, comment] if follows_comment else [comment]
            else:
                heading = []
            follows_comment = bool(has_comment) and not text

    def matching(self, ids: list[str]) -> set[str]:
        return {id_ for matched in self._matches(ids) for id_ in matched}

    def excuse(self, verdict: Verdict, suite_ids: list[str]) -> None:
        """Marks the listed failures as known. An entry that lists anything else is stale, and fails the run."""
        failures = {r.vector.id: r for r in verdict.results if r.is_failure and r.outcome is not Outcome.NOT_RUN}
        for review in self._reviews(verdict, suite_ids):
            entry = review.entry
            for id_ in failures.keys() & review.ids:
                failures[id_].known_reason = entry.reason
            if review.staleness:
                verdict.problems.append(
                    f"{self.path}, line {entry.line}, is stale: {entry.pattern} {review.staleness}."
                )

    def update(self, verdicts: list[Verdict], suite_ids: list[str], *, may_drop: bool = True) -> None:
        """Adds the new failures of the ports that share the list, and drops what all of them show to be stale."""
        lines = [[line] for line in self.lines]
        for reviews in zip(*(self._reviews(verdict, suite_ids) for verdict in verdicts), strict=True):
            entry, ids = reviews[0].entry, reviews[0].ids
            # We cannot tell what else a pattern for other vectors stands for.
            is_open_ended = entry.is_for_other_vectors and ids != [entry.pattern]
            if may_drop and not is_open_ended and all(review.staleness for review in reviews):
                # A pattern gives way to those of its vectors that still fail, or were not run.
                needless = set.intersection(*(review.needless for review in reviews))
                line = self.lines[entry.line - 1]
                kept = [_as_pattern(id_) for id_ in ids if id_ not in needless]
                lines[entry.line - 1] = [line.replace(entry.pattern, pattern, 1) for pattern in kept]
        updated = [line for own in lines for line in own]
        for reason, ids in self._unlisted(verdicts, set(suite_ids)).items():
            updated += ["", f"# {reason}", *map(_as_pattern, ids)]
        if updated != self.lines or not self.path.exists():
            write_text(self.path, "\n".join(updated).strip("\n") + "\n")

    def _unlisted(self, verdicts: list[Verdict], suite_ids: set[str]) -> dict[str, list[str]]:
        results = (result for verdict in verdicts for result in verdict.results)
        failed = {r.vector.id: r.vector for r in results if r.fails_run and r.outcome is not Outcome.NOT_RUN}
        listed, by_reason = self.matching(list(failed)), defaultdict(list)
        for id_, vector in failed.items():
            if id_ not in listed:
                topic = f"{vector.topic}: {RULES[vector.rule].doc}" if vector.rule in RULES else one_line(vector.topic)
                by_reason[topic if id_ in suite_ids else f"{_OUTSIDE} {topic}"].append(id_)
        return by_reason

    def _matches(self, ids: list[str]) -> list[list[str]]:
        exact = set(ids)
        return [[e.pattern] if e.pattern in exact else fnmatch.filter(ids, e.pattern) for e in self.entries]

    def _reviews(self, verdict: Verdict, suite_ids: list[str]) -> list[_Review]:
        outcomes, in_suite = _settled_outcomes(verdict), set(suite_ids)
        others = [result.vector.id for result in verdict.results if result.vector.id not in in_suite]
        reviews = []
        for entry, ids in zip(self.entries, self._matches(suite_ids + others), strict=True):
            passing = [id_ for id_ in ids if outcomes.get(id_) is Outcome.PASS]
            unclaimed = [id_ for id_ in ids if outcomes.get(id_) is Outcome.SKIPPED]
            staleness = ""
            if not ids:
                is_decided = verdict.is_complete and verdict.is_of_suite
                staleness = "matches no vector" if is_decided and not entry.is_for_other_vectors else ""
            elif passing:
                staleness = "passes now" if ids == [entry.pattern] else f"matches {passing[0]}, which passes"
            elif unclaimed == ids:
                staleness = "is outside what the port claims"
            reviews.append(_Review(entry, ids, {*passing, *unclaimed}, staleness))
        return reviews


def _settled_outcomes(verdict: Verdict) -> dict[str, Outcome]:
    """An answer on a contested point may pass alone, and yet fail beside the answers that this run has left out."""
    outcomes = {result.vector.id: result.outcome for result in verdict.results}
    passing = [r.vector for r in verdict.results if r.vector.point and r.outcome is Outcome.PASS]
    if passing and not (verdict.is_complete and verdict.extent in (Extent.WHOLE, Extent.QUICK)):
        open_points = {vector.point for vector in load_suite() if outcomes.get(vector.id) in (None, Outcome.NOT_RUN)}
        for vector in passing:
            if vector.point in open_points:
                del outcomes[vector.id]
    return outcomes


def _as_pattern(id_: str) -> str:
    """The id of someone's own vector may hold what would end an entry."""
    return re.sub(r"[\s#]", "?", id_)
