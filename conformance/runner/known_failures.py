"""Known-failure files: one vector id or shell-style pattern a line, with reasons in comments."""

from __future__ import annotations

import fnmatch
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from conformance._generated.rules import RULES
from conformance.runner.results import Outcome, Result, Verdict
from conformance.suite import CannotRunError, read_text


@dataclass(frozen=True)
class Entry:
    pattern: str
    reason: str
    line: int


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

    def excuse(self, verdict: Verdict, suite_ids: list[str]) -> None:
        """Marks the listed failures as known. An entry that lists anything else is stale, and fails the run."""
        for entry, matched, staleness in self._review(verdict, suite_ids):
            for result in matched:
                if result.is_failure and result.outcome is not Outcome.NOT_RUN:
                    result.known_reason = entry.reason
            if staleness:
                verdict.problems.append(f"{self.path}, line {entry.line}, is stale: {entry.pattern} {staleness}.")

    def update(self, verdict: Verdict, suite_ids: list[str]) -> KnownFailures:
        """Drops stale entries and adds new failures. Comments and true entries stay as they are."""
        review = self._review(verdict, suite_ids)
        stale_lines = {entry.line for entry, _, staleness in review if staleness}
        listed = {result.vector.id for _, matched, staleness in review if not staleness for result in matched}
        lines = [line for number, line in enumerate(self.lines, 1) if number not in stale_lines]
        earlier_reasons = {result.vector.id: entry.reason for entry, matched, _ in review for result in matched}
        by_reason = defaultdict(list)
        for result in verdict.results:
            vector = result.vector
            if result.fails_run and result.outcome is not Outcome.NOT_RUN and vector.id not in listed:
                topic = f"{vector.topic}: {RULES[vector.rule].doc}" if vector.rule in RULES else vector.topic
                by_reason[earlier_reasons.get(vector.id) or topic].append(vector.id)
        for reason, ids in by_reason.items():
            lines += ["", f"# {reason}", *ids]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        scratch = self.path.with_name(f".{self.path.name}.new")
        scratch.write_text("\n".join(lines).strip("\n") + "\n", encoding="utf-8")
        scratch.replace(self.path)
        return KnownFailures(self.path)

    def _review(self, verdict: Verdict, suite_ids: list[str]) -> list[tuple[Entry, list[Result], str]]:
        results = {result.vector.id: result for result in verdict.results}
        exact = set(suite_ids)
        review = []
        for entry in self.entries:
            ids = [entry.pattern] if entry.pattern in exact else fnmatch.filter(suite_ids, entry.pattern)
            matched = [results[id_] for id_ in ids if id_ in results]
            passing = [result.vector.id for result in matched if result.outcome is Outcome.PASS]
            staleness = ""
            if not ids:
                staleness = "matches no vector"
            elif passing:
                staleness = "passes now" if ids == [entry.pattern] else f"matches {passing[0]}, which passes"
            elif len(matched) == len(ids) and all(result.outcome is Outcome.SKIPPED for result in matched):
                staleness = "is outside what the port claims"
            review.append((entry, matched, staleness))
        return review
