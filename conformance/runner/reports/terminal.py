"""The report that a run prints."""

from __future__ import annotations

from conformance.runner.reports import tallies
from conformance.runner.reports.failure import describe_failure, heading
from conformance.runner.reports.text import one_line, printable, table
from conformance.runner.results import Extent, Verdict
from conformance.suite import Vector, manifest


def report(verdicts: list[Verdict], suite: list[Vector], max_failures: int) -> str:
    lines = []
    for verdict in verdicts:
        lines += [f"== {one_line(verdict.name)} ==", "", *_failures(verdict, max_failures)]
        lines += [
            *table(tallies.profile_rows(verdict, suite)),
            "",
            *(f"  {note}" for note in tallies.notes(verdict)),
            "",
        ]
    for title, cells in tallies.matrix(verdicts, suite).items():
        rows = [[cell.text for cell in row] for row in cells]
        if len(verdicts) == 1 and title == "Readings":
            rows = [row for row in rows if row[1] != manifest()["points"].get(row[0], {}).get("ruling")]
        if len(verdicts) > 1 or (title != "Profiles" and len(rows) > 1):
            lines += [*table(rows), ""]
    for verdict in verdicts:
        lines += [f"  {printable(problem)}" for problem in verdict.problems]
        lines.append(f"{one_line(verdict.name)}: {tallies.conclusion(verdict)}")
    return "\n".join(lines)


def _failures(verdict: Verdict, limit: int) -> list[str]:
    # Whoever picks vectors by hand wants to see them fail, whatever their level.
    failures = [
        result for result in tallies.failures(verdict) if result.is_unexpected or verdict.extent is Extent.FILTERED
    ]
    lines = []
    for result in failures[:limit]:
        lines += [heading(result), *describe_failure(result, verdict), ""]
    if len(failures) > limit:
        lines += [f"{len(failures) - limit} more failures are not shown. See --max-failures, --rule and --json.", ""]
    return lines
