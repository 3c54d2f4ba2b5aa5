"""Turns judged replies into a verdict: twins, contested readings, levels and profiles."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from conformance.runner.results import BREAKDOWNS, Extent, Outcome, Result, Verdict
from conformance.suite import manifest


@dataclass(frozen=True)
class Standard:
    """How hard a run is."""

    strict: bool = False
    strict_errors: bool = False
    required_profiles: tuple[str, ...] = ()


def grade(verdict: Verdict, standard: Standard) -> None:
    verdict.readings = _settle_readings(verdict.results)
    _discount_lone_rejections(verdict.results)
    binding = {"must", "contested"} | ({"strict"} if standard.strict else set())
    for result in verdict.results:
        result.fails_run = result.outcome in BREAKDOWNS or (result.is_failure and result.vector.level in binding)
        if standard.strict_errors and result.outcome is Outcome.PASS and result.error_agrees is False:
            result.outcome, result.fails_run = Outcome.FAIL, True
            result.detail = "The port refused the input, but with another error code."
    if not verdict.is_complete:
        return
    if not any(result.outcome is Outcome.PASS and "ok" in (result.reply or {}) for result in verdict.results):
        verdict.problems.append("The port got no valid input right, so this run shows nothing.")
    verdict.earned = [profile for profile in verdict.claims.profiles if _is_earned(verdict, profile)]
    for profile in standard.required_profiles:
        if profile not in verdict.earned:
            why = "was not earned" if verdict.extent is Extent.WHOLE else f"a {verdict.extent} run cannot earn it"
            if lacking := _lacking_claim(verdict, profile):
                why = f"only a port that also claims {lacking} can earn it"
            if verdict.claims.grammar_only:
                why = "a port that claims grammar_only cannot earn it"
            verdict.problems.append(f"The profile {profile} is required, but {why}.")


def _settle_readings(results: list[Result]) -> dict[str, list[str]]:
    """One reading has to explain every answer on a point. The answers that the best one does not explain fail."""
    by_point: dict[str, list[Result]] = defaultdict(list)
    for result in results:
        if result.vector.point and result.outcome in (Outcome.PASS, Outcome.FAIL) and not result.is_unsupported:
            by_point[result.vector.point].append(result)
    settled = {}
    for point, answers in by_point.items():
        support = Counter(reading for result in answers for reading in result.readings)
        settled[point] = [reading for reading, count in support.items() if count == len(answers)]
        if manifest()["points"].get(point, {}).get("may_mix"):
            settled[point] = settled[point] or list(support)
            continue
        best = max(support, key=support.__getitem__, default=None)
        for result in answers:
            if result.outcome is Outcome.PASS and best not in result.readings:
                result.outcome = Outcome.FAIL
                result.detail = f"This answer fits the reading {result.readings[0]!r}, but others fit {best!r}."
    return settled


def _discount_lone_rejections(results: list[Result]) -> None:
    passed = {result.vector.id for result in results if result.outcome is Outcome.PASS}
    for result in results:
        twin = result.vector.twin
        if result.outcome is Outcome.PASS and "error" in (result.reply or {}) and twin and twin not in passed:
            result.outcome, result.detail = Outcome.UNPROVEN, f"Its valid twin {twin} did not pass."


def _lacking_claim(verdict: Verdict, profile: str) -> str | None:
    prerequisite: str | None = manifest()["prerequisites"].get(profile)
    return None if prerequisite in verdict.claims.profiles else prerequisite


def _is_earned(verdict: Verdict, profile: str) -> bool:
    own = [result for result in verdict.results if result.vector.profile == profile]
    binding = [r for r in own if r.vector.level in ("must", "contested") and verdict.claims.cover(r.vector)]
    return (
        verdict.extent is Extent.WHOLE
        and not verdict.claims.grammar_only
        and not _lacking_claim(verdict, profile)
        and bool(binding)
        and all(result.outcome is Outcome.PASS for result in binding)
        and not any(result.fails_run for result in own)
    )
