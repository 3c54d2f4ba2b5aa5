"""The report that a run prints. By default it fits one screen."""

from conformance.runner.reports import causes, tallies
from conformance.runner.reports.failure import describe_failure, graded_heading
from conformance.runner.reports.text import one_line, table
from conformance.runner.results import Extent, Result, Verdict
from conformance.suite import Vector, manifest

_LINES_FOR_ONE_PORT, _LINES_FOR_SEVERAL = 60, 50
# However many ports there are, each gets its first cause with an example.
_LEAST_ROOM = 9
_VERBOSE_FAILURES, _MOST_PROBLEMS = 10, 3


def report(
    verdicts: list[Verdict], suite: list[Vector], max_failures: int | None = None, *, verbose: bool = False
) -> str:
    """Failures are listed one by one only if `max_failures` or `verbose` asks for that."""
    if verbose:
        return "\n".join(_in_full(verdicts, suite, _VERBOSE_FAILURES if max_failures is None else max_failures))
    is_alone = len(verdicts) == 1
    ending = [] if is_alone else [*_table(tallies.profile_matrix(verdicts, suite)), *_legend(verdicts), ""]
    ending += [line for verdict in verdicts for line in _conclusion(verdict, _MOST_PROBLEMS)]
    summaries = [_summary(verdict, suite) if is_alone else _notes(verdict) for verdict in verdicts]
    room = (_LINES_FOR_ONE_PORT if is_alone else _LINES_FOR_SEVERAL) - len(ending)
    room -= sum(len(_title(verdict)) + len(summary) for verdict, summary in zip(verdicts, summaries, strict=True))
    room = max(room // max(sum(bool(own.causes or _picked(own)) for own in verdicts), 1), _LEAST_ROOM)
    lines = []
    for verdict, summary in zip(verdicts, summaries, strict=True):
        found = causes.within(room, verdict, tallies.missing_operations(verdict))
        listed = _misses(verdict, room - len(found)) if max_failures is None else _failures(verdict, max_failures)
        lines += [*_title(verdict), *found, *listed, *summary]
    return "\n".join([*lines, *ending])


def _in_full(verdicts: list[Verdict], suite: list[Vector], max_failures: int) -> list[str]:
    lines = []
    for verdict in verdicts:
        lines += _title(verdict)
        for number, cause in enumerate(verdict.causes, 1):
            lines += [causes.heading(number, verdict), *causes.example_of(cause, verdict, is_brief=True), ""]
        lines += [*_failures(verdict, max_failures), *_summary(verdict, suite)]
    for title, rows in tallies.matrix(verdicts, suite).items():
        if len(verdicts) == 1 and title == "Readings":
            rows = [row for row in rows if row[1].text != manifest()["points"].get(row[0].text, {}).get("ruling")]
        if len(verdicts) > 1 or (title != "Profiles" and len(rows) > 1):
            lines += [*_table(rows), ""]
    return [*lines, *(line for verdict in verdicts for line in _conclusion(verdict, len(verdict.problems)))]


def _title(verdict: Verdict) -> list[str]:
    return [f"== {one_line(verdict.name)} ==", ""]


def _table(cells: tallies.Table) -> list[str]:
    return table([[cell.text for cell in row] for row in cells])


def _legend(verdicts: list[Verdict]) -> list[str]:
    return [f"  {line}" for line in tallies.legend(verdicts)]


def _summary(verdict: Verdict, suite: list[Vector]) -> list[str]:
    rows = tallies.profile_rows(verdict, suite)
    is_partial = any(len(set(cell.split("/"))) > 1 for row in rows[1:] for cell in row[1:-1])
    counts = ["  Each count is of the vectors that passed, against all that the suite has."] if is_partial else []
    return [*table(rows), *counts, *_legend([verdict]), "", *_notes(verdict)]


def _notes(verdict: Verdict) -> list[str]:
    return [*(f"  {note}" for note in tallies.notes(verdict)), ""]


def _conclusion(verdict: Verdict, most_problems: int) -> list[str]:
    lines = [f"  {one_line(problem)}" for problem in verdict.problems[:most_problems]]
    if rest := verdict.problems[most_problems:]:
        lines.append(f"  {len(rest)} more problems are not shown. See --verbose.")
    return [*lines, f"{one_line(verdict.name)}: {tallies.conclusion(verdict)}"]


def _picked(verdict: Verdict) -> list[Result]:
    """Whoever picks vectors by hand wants to see them go wrong, even if that does not fail the run."""
    return [r for r in tallies.failures(verdict) if not r.is_unexpected] if verdict.extent is Extent.FILTERED else []


def _account(result: Result, verdict: Verdict) -> list[str]:
    return [graded_heading(result), *describe_failure(result, verdict), ""]


def _misses(verdict: Verdict, room: int) -> list[str]:
    lines: list[str] = []
    misses = _picked(verdict)
    for shown, result in enumerate(misses):
        account = _account(result, verdict)
        if len(lines) + len(account) + 2 > room:
            more = f"{len(misses) - shown} misses and known failures are not shown. See --verbose."
            return [*lines, more, ""] if room >= 2 else []
        lines += account
    return lines


def _failures(verdict: Verdict, limit: int) -> list[str]:
    failures = [*(result for result in tallies.failures(verdict) if result.is_unexpected), *_picked(verdict)]
    lines = [line for result in failures[:limit] for line in _account(result, verdict)]
    if len(failures) > limit:
        lines += [f"{len(failures) - limit} more are not shown. See --max-failures, --rule and --json.", ""]
    return lines
