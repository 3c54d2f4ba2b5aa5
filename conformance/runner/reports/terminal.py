"""The report that a run prints."""

from __future__ import annotations

from itertools import zip_longest

from conformance.runner.reports import tallies
from conformance.runner.reports.failure import describe_failure
from conformance.runner.reports.text import one_line, printable, table
from conformance.runner.results import Outcome, Result, Verdict
from conformance.suite import Vector, manifest


def report(verdicts: list[Verdict], suite: list[Vector], max_failures: int) -> str:
    lines = []
    for verdict in verdicts:
        lines += [f"== {one_line(verdict.name)} ==", "", *_failures(verdict, max_failures)]
        lines += [*table(tallies.profile_rows(verdict, suite)), "", *_notes(verdict), ""]
    for title, rows in tallies.matrix(verdicts, suite).items():
        if len(verdicts) == 1 and title == "Readings":
            rows = [row for row in rows if row[1] != manifest()["points"].get(row[0], {}).get("ruling")]
        if len(verdicts) > 1 or (title != "Profiles" and len(rows) > 1):
            lines += [*table(rows), ""]
    for verdict in verdicts:
        lines += [f"  {printable(problem)}" for problem in verdict.problems]
        lines.append(f"{one_line(verdict.name)}: {tallies.conclusion(verdict)}")
    return "\n".join(lines)


def _failures(verdict: Verdict, limit: int) -> list[str]:
    def is_of_interest(result: Result) -> bool:
        # Whoever picks vectors by hand wants to see them fail, whatever their level.
        is_wanted = result.is_unexpected or (result.is_failure and not verdict.is_whole_suite)
        return is_wanted and result.outcome is not Outcome.NOT_RUN

    # One of each rule before a second of any, as one bug often fails hundreds of vectors.
    groups = [list(filter(is_of_interest, results)) for results in tallies.by_topic(verdict).values()]
    failures = [result for rank in zip_longest(*groups) for result in rank if result]
    lines = []
    for result in failures[:limit]:
        lines.append(f"{result.outcome.upper()} {one_line(result.vector.id)} ({result.vector.level})")
        lines += [*describe_failure(result, verdict), ""]
    if len(failures) > limit:
        lines += [f"{len(failures) - limit} more failures are not shown. See --max-failures, --rule and --json.", ""]
    return lines


def _notes(verdict: Verdict) -> list[str]:
    levels = ", ".join(f"Level {level} {state}" for level, state in verdict.compliance_levels.items())
    notes = [f"Compliance: {levels}.", f"Rejections with our error code: {tallies.error_score(verdict)}."]
    if verdict.readings:
        ours = sum(
            manifest()["points"].get(point, {}).get("ruling") in fitting for point, fitting in verdict.readings.items()
        )
        notes.append(f"Contested points read as we rule them: {ours}/{len(verdict.readings)}.")
    if missing := tallies.missing_operations(verdict):
        notes.append(f"Next to implement: {missing[0]}" + (f", then {', '.join(missing[1:])}." if missing[1:] else "."))
    return [f"  {one_line(note)}" for note in notes]
