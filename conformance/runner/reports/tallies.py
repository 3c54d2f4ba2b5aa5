"""The counts that the reports share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from conformance.runner.reports.fates import Fate, fate_of
from conformance.runner.reports.text import one_line
from conformance.runner.results import Extent, Outcome, Result, Verdict
from conformance.suite import LEVELS, Vector, manifest

Rows = list[list[str]]
Tone = Literal["good", "bad", "plain"]


class Count(NamedTuple):
    text: str
    # Of the results that it counts, if there are any. Vectors that the run left out have no results.
    fate: Fate | None = None


class Cell(NamedTuple):
    words: str
    tone: Tone = "plain"
    counts: Sequence[Count] = ()

    @property
    def text(self) -> str:
        return f"{self.words}: {', '.join(count.text for count in self.counts)}" if self.counts else self.words


Table = list[list[Cell]]
_TONE_OF_STANDING: dict[str, Tone] = {"earned": "good", "not earned": "bad"}
_POINTS_NAMED = 4
_IN_CONCLUSION = {
    Fate.KNOWN: "known to fail",
    Fate.MISSED: "missed at levels that do not fail this run",
    Fate.SKIPPED: "not claimed",
}
_MEANINGS = {
    "missed": "Missed: strict or advisory, so it costs no profile.",
    "skipped": "Skipped: it needs what the port does not claim.",
    "known": "Known: listed as a known failure.",
    "unproven": "Unproven: rightly refused, but its valid twin did not pass.",
}


def passed(results: Iterable[Result]) -> int:
    return sum(result.outcome is Outcome.PASS for result in results)


def standing(verdict: Verdict, profile: str) -> str:
    if profile in verdict.earned:
        return "earned"
    if not verdict.is_complete:
        return "incomplete run"
    if profile not in verdict.claims.profiles:
        return "not claimed"
    if verdict.extent is not Extent.WHOLE:
        return f"{verdict.extent} run"
    own = [r for r in verdict.results if r.vector.profile == profile and verdict.claims.cover(r.vector)]
    if any(result.fails_run for result in own):
        return "not earned"
    return "partly assessed"


def missing_operations(verdict: Verdict) -> list[str]:
    """What the port has yet to implement for the profiles that it claims: it offers no answer but `unsupported`."""
    claimed = [result for result in verdict.results if verdict.claims.cover(result.vector)]
    wanted = {result.vector.operation for result in claimed if result.vector.level != "advisory"}
    answered = {r.vector.operation for r in claimed if r.outcome is not Outcome.SKIPPED and not r.is_unsupported}
    return [operation for operation in manifest()["operations"] if operation in wanted - answered]


def failures(verdict: Verdict) -> list[Result]:
    """Those worth showing, with one of each rule before a second of any, as one bug often fails hundreds."""
    missing = missing_operations(verdict)
    groups = (
        [r for r in results if r.is_failure and r.outcome is not Outcome.NOT_RUN and r.vector.operation not in missing]
        for results in by_topic(verdict).values()
    )
    return [result for rank in zip_longest(*groups) for result in rank if result]


def failing_topics(verdicts: list[Verdict]) -> set[tuple[str, str]]:
    """The keys of `by_topic` that hold a failure worth showing."""
    return {(r.vector.topic, r.vector.level) for verdict in verdicts for r in failures(verdict)}


def notes(verdict: Verdict) -> list[str]:
    levels = ", ".join(f"Level {level} {state}" for level, state in verdict.compliance_levels.items())
    found = [f"Compliance: {levels}.", f"Rejections with our error code: {error_score(verdict)}."]
    if verdict.readings:
        ours = len(verdict.readings) - len(_not_as_ruled(verdict))
        found.append(f"Contested points read as we rule them: {ours}/{len(verdict.readings)}.")
    if others := [point for point in _not_as_ruled(verdict) if verdict.readings[point]]:
        more = f", and {len(others) - _POINTS_NAMED} more" if others[_POINTS_NAMED:] else ""
        found.append(f"Read in another permitted way: {', '.join(others[:_POINTS_NAMED])}{more}.")
    if missing := missing_operations(verdict):
        found.append(f"Next to implement: {missing[0]}" + (f", then {', '.join(missing[1:])}." if missing[1:] else "."))
    return list(map(one_line, found))


def _not_as_ruled(verdict: Verdict) -> list[str]:
    points = manifest()["points"]
    return [point for point, fitting in verdict.readings.items() if points.get(point, {}).get("ruling") not in fitting]


def label(result: Result) -> str:
    """Its outcome, except that only what fails the run is called a failure."""
    fate = fate_of(result)
    return fate if fate in (Fate.KNOWN, Fate.MISSED) else result.outcome


def counts_of(results: Iterable[Result]) -> list[Count]:
    counts = Counter(map(fate_of, results))
    return [Count(f"{counts[fate]} {fate}", fate) for fate in Fate if counts[fate]]


def _shortfall(verdict: Verdict, profile: str, total: int) -> list[Count]:
    """What became of the vectors of a claimed profile that did not pass."""
    if profile not in verdict.claims.profiles:
        return []
    results = [result for result in verdict.results if result.vector.profile == profile]
    counts = [count for count in counts_of(results) if count.fate is not Fate.PASSED]
    return [*counts, Count(f"{total - len(results)} left out")] if total > len(results) else counts


def legend(verdicts: list[Verdict]) -> list[str]:
    """For the words that the counts of these verdicts use."""
    used = {label(r) for verdict in verdicts for r in verdict.results if r.vector.profile in verdict.claims.profiles}
    meanings = [meaning for word, meaning in _MEANINGS.items() if word in used]
    return [" ".join(meanings[start : start + 2]) for start in range(0, len(meanings), 2)]


def profile_rows(verdict: Verdict, suite: list[Vector]) -> Rows:
    """Passes against the whole suite, so that neither a filter nor a narrow claim flatters a port."""
    totals = Counter((vector.profile, vector.level) for vector in suite)
    passes = Counter((r.vector.profile, r.vector.level) for r in verdict.results if r.outcome is Outcome.PASS)
    rows = [["Profile", *LEVELS, ""]]
    for profile in manifest()["profiles"]:
        cells = [f"{passes[key]}/{totals[key]}" if totals[key] else "-" for key in ((profile, lv) for lv in LEVELS)]
        shortfall = _shortfall(verdict, profile, sum(totals[profile, level] for level in LEVELS))
        rows.append([profile, *cells, ", ".join([standing(verdict, profile), *(count.text for count in shortfall)])])
    return rows


def by_topic(verdict: Verdict) -> dict[tuple[str, str], list[Result]]:
    """Results by rule, or by family where vectors have no rule, and by level."""
    groups = defaultdict(list)
    for result in verdict.results:
        groups[result.vector.topic, result.vector.level].append(result)
    return groups


def tone_of(results: list[Result]) -> Tone:
    fates = set(map(fate_of, results))
    return "bad" if Fate.FAILED in fates else "good" if fates == {Fate.PASSED} else "plain"


def _topic_cell(results: list[Result]) -> Cell:
    counts = Counter(map(label, results))
    if set(counts) in ({Outcome.PASS}, {Outcome.SKIPPED}):
        return Cell(results[0].outcome, tone_of(results))
    return Cell(", ".join(f"{count} {outcome}" for outcome, count in counts.items()), tone_of(results))


def _reading_cell(verdict: Verdict, point: str) -> Cell:
    if point not in verdict.readings:
        return Cell("-")
    if not verdict.readings[point]:
        return Cell("no one reading fits", "bad")
    return Cell(" or ".join(verdict.readings[point]))


def _profile_cell(verdict: Verdict, profile: str, total: int) -> Cell:
    count = passed(result for result in verdict.results if result.vector.profile == profile)
    state = standing(verdict, profile)
    has_failed = any(r.vector.profile == profile and r.outcome is not Outcome.NOT_RUN for r in verdict.unexpected)
    passes = Count(f"{count} of {total} passed", Fate.PASSED if count else None)
    counts = [passes, *_shortfall(verdict, profile, total)]
    tone = "bad" if has_failed else _TONE_OF_STANDING.get(state, "plain")
    return Cell(state, tone, counts if profile in verdict.claims.profiles else ())


def _level_cell(verdict: Verdict, level: str) -> Cell:
    state = verdict.compliance_levels[level]
    return Cell(state, _TONE_OF_STANDING.get(state, "plain"))


def error_score(verdict: Verdict) -> str:
    rejections = [
        r.error_agrees for r in verdict.results if r.error_agrees is not None and r.outcome != Outcome.UNPROVEN
    ]
    return f"{sum(rejections)}/{len(rejections)}"


def _names(verdicts: list[Verdict]) -> list[Cell]:
    return [Cell(one_line(verdict.name)) for verdict in verdicts]


def profile_matrix(verdicts: list[Verdict], suite: list[Vector]) -> Table:
    totals = Counter(vector.profile for vector in suite)
    profiles = [[Cell("Profile"), *_names(verdicts)]]
    for profile in manifest()["profiles"]:
        profiles.append([Cell(profile), *(_profile_cell(verdict, profile, totals[profile]) for verdict in verdicts)])
    return profiles


def reading_matrix(verdicts: list[Verdict]) -> Table:
    points = [[Cell("Contested point"), *_names(verdicts)]]
    for point in manifest()["points"]:
        if any(point in verdict.readings for verdict in verdicts):
            points.append([Cell(point), *(_reading_cell(verdict, point) for verdict in verdicts)])
    return points


def matrix(verdicts: list[Verdict], suite: list[Vector]) -> dict[str, Table]:
    """Tables with a column for each implementation, by title. The first row of each is its header."""
    names, profiles = _names(verdicts), profile_matrix(verdicts, suite)
    for level in "123":
        profiles.append([Cell(f"Level {level}"), *(_level_cell(verdict, level) for verdict in verdicts)])
    profiles.append([Cell("Error codes"), *(Cell(error_score(verdict)) for verdict in verdicts)])
    groups = [by_topic(verdict) for verdict in verdicts]
    rules = [[Cell("Rule"), Cell("Level"), *names]]
    for topic, level in sorted(failing_topics(verdicts)):
        rules.append([Cell(one_line(topic)), Cell(level), *(_topic_cell(group[topic, level]) for group in groups)])
    tables = {"Profiles": profiles, "Rules": rules, "Readings": reading_matrix(verdicts)}
    return {title: rows for title, rows in tables.items() if len(rows) > 1}


def outcome_cell(verdict: Verdict) -> Cell:
    """The verdict in a word, with the counts of the whole run."""
    counts = Counter(map(fate_of, verdict.results))
    shown = [fate for fate in Fate if counts[fate] or fate is Fate.PASSED]
    totals = [Count(f"{counts[fate]} {_IN_CONCLUSION.get(fate, fate)}", fate) for fate in shown]
    if not verdict.is_complete and not counts[Fate.FAILED]:
        return Cell("INCOMPLETE", "bad", totals)
    return Cell("OK", "good", totals) if verdict.is_as_expected else Cell("FAILED", "bad", totals)


def conclusion(verdict: Verdict) -> str:
    return outcome_cell(verdict).text
