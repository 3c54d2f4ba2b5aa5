"""The counts that the reports share."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from conformance.runner.reports.text import one_line
from conformance.runner.results import Outcome, Result, Verdict
from conformance.suite import LEVELS, Vector, manifest

Rows = list[list[str]]


def passed(results: Iterable[Result]) -> int:
    return sum(result.outcome is Outcome.PASS for result in results)


def standing(verdict: Verdict, profile: str) -> str:
    if profile in verdict.earned:
        return "earned"
    if profile not in verdict.claims.profiles:
        return "not claimed"
    if not verdict.is_whole_suite:
        return "filtered run"
    own = [r for r in verdict.results if r.vector.profile == profile and verdict.claims.cover(r.vector)]
    if any(result.fails_run for result in own):
        return "not earned"
    return "partly assessed"


def missing_operations(verdict: Verdict) -> list[str]:
    """What the port has to add to its adapter to earn the profiles that it claims, in the suite's order."""
    wanted = (r.vector for r in verdict.results if r.vector.level != "advisory" and verdict.claims.cover(r.vector))
    return list(dict.fromkeys(v.operation for v in wanted if v.operation not in verdict.claims.operations))


def profile_rows(verdict: Verdict, suite: list[Vector]) -> Rows:
    """Passes against the whole suite, so that neither a filter nor a narrow claim flatters a port."""
    totals = Counter((vector.profile, vector.level) for vector in suite)
    passes = Counter((r.vector.profile, r.vector.level) for r in verdict.results if r.outcome is Outcome.PASS)
    rows = [["Profile", *LEVELS, ""]]
    for profile in manifest()["profiles"]:
        cells = [f"{passes[key]}/{totals[key]}" if totals[key] else "-" for key in ((profile, lv) for lv in LEVELS)]
        rows.append([profile, *cells, standing(verdict, profile)])
    return rows


def by_topic(verdict: Verdict) -> dict[tuple[str, str], list[Result]]:
    """Results by rule, or by family where vectors have no rule, and by level."""
    groups = defaultdict(list)
    for result in verdict.results:
        groups[result.vector.topic, result.vector.level].append(result)
    return groups


def topic_cell(results: list[Result]) -> str:
    counts = Counter(r.outcome + " (known)" * (r.known_reason is not None) for r in results)
    if set(counts) in ({Outcome.PASS}, {Outcome.SKIPPED}):
        return next(iter(counts))
    return ", ".join(f"{count} {outcome}" for outcome, count in counts.items())


def reading_cell(verdict: Verdict, point: str) -> str:
    if point not in verdict.readings:
        return "-"
    return " or ".join(verdict.readings[point]) or "no one reading fits"


def error_score(verdict: Verdict) -> str:
    rejections = [
        r.error_agrees for r in verdict.results if r.error_agrees is not None and r.outcome != Outcome.UNPROVEN
    ]
    return f"{sum(rejections)}/{len(rejections)}"


def matrix(verdicts: list[Verdict], suite: list[Vector], *, all_rules: bool = False) -> dict[str, Rows]:
    """Tables with a column for each implementation, by title."""
    names = [one_line(verdict.name) for verdict in verdicts]
    totals = Counter(vector.profile for vector in suite)
    profiles = [["Profile", *names]]
    for profile in manifest()["profiles"]:
        counts = (passed(r for r in verdict.results if r.vector.profile == profile) for verdict in verdicts)
        cells = (f"{n}/{totals[profile]} {standing(v, profile)}" for n, v in zip(counts, verdicts, strict=True))
        profiles.append([profile, *cells])
    profiles += [[f"Level {level}", *(v.compliance_levels[level] for v in verdicts)] for level in "123"]
    profiles.append(["Error codes", *map(error_score, verdicts)])
    groups = [by_topic(verdict) for verdict in verdicts]
    rules = [["Rule", "Level", *names]]
    for key in sorted(groups[0]):
        if all_rules or any(result.is_failure for group in groups for result in group[key]):
            rules.append([*map(one_line, key), *(topic_cell(group[key]) for group in groups)])
    points = [["Contested point", *names]]
    for point in manifest()["points"]:
        if any(point in verdict.readings for verdict in verdicts):
            points.append([point, *(reading_cell(verdict, point) for verdict in verdicts)])
    tables = {"Profiles": profiles, "Rules": rules, "Readings": points}
    return {title: rows for title, rows in tables.items() if len(rows) > 1}


def conclusion(verdict: Verdict) -> str:
    counts = Counter(result.outcome for result in verdict.results)
    failures = [result for result in verdict.results if result.is_failure]
    known = sum(result.known_reason is not None for result in failures)
    parts = {
        "passed": counts[Outcome.PASS],
        "failed": len(verdict.unexpected),
        "known to fail": known,
        "missed at levels that do not fail this run": len(failures) - known - len(verdict.unexpected),
        "unproven": counts[Outcome.UNPROVEN],
        "not claimed": counts[Outcome.SKIPPED],
    }
    summary = ", ".join(f"{count} {label}" for label, count in parts.items() if count or label == "passed")
    return f"{'OK' if verdict.is_as_expected else 'FAILED'}: {summary}"
