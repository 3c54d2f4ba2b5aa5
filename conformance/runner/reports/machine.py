"""Reports for other programs: JSON and JUnit XML."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conformance.runner.reports import links
from conformance.runner.reports.failure import describe_failure, rerun_command
from conformance.runner.reports.tallies import label
from conformance.runner.reports.text import one_line
from conformance.runner.results import BREAKDOWNS, Cause, Outcome, Result, Verdict
from conformance.suite import Json, Vector, manifest


def json_report(verdicts: list[Verdict], suite: list[Vector]) -> str:
    implementations = [
        {
            "causes": [_cause(cause, verdict) for cause in verdict.causes],
            **asdict(verdict.claims),
            "impl": verdict.impl,
            "as_expected": verdict.is_as_expected,
            "complete": verdict.is_complete,
            "problems": verdict.problems,
            "earned": verdict.earned,
            "compliance_levels": verdict.compliance_levels,
            "readings": verdict.readings,
            "results": [_result(result) for result in verdict.results],
        }
        for verdict in verdicts
    ]
    about = {"upstream_commit": manifest()["upstream_commit"], "vectors": len(suite)}
    return json.dumps({"suite": about, "implementations": implementations}) + "\n"


def _cause(cause: Cause, verdict: Verdict) -> Json:
    return {
        "summary": cause.summary,
        "ids": [result.vector.id for result in cause.results],
        "smallest": cause.example.vector.id,
        "rerun": rerun_command(cause.example, verdict),
        "rule_link": _rule_link(cause.example),
    }


def _rule_link(result: Result) -> str | None:
    return links.in_docs(links.rule_of(result))


def _result(result: Result) -> Json:
    vector = result.vector
    fields: Json = {"id": vector.id, "level": vector.level, "outcome": result.outcome, "profile": vector.profile}
    fields |= {"rule": vector.rule, "error_agrees": result.error_agrees}
    if result.is_failure:
        fields |= {"unexpected": result.is_unexpected, "known_reason": result.known_reason}
        fields |= {"detail": result.detail, "reply": result.reply, "output": result.output}
        fields |= {"rule_link": _rule_link(result)}
    return fields


def junit_report(verdicts: list[Verdict], suite: list[Vector]) -> str:
    root = Element("testsuites")
    for verdict, name in zip(verdicts, _distinct(one_line(verdict.name) for verdict in verdicts), strict=True):
        group = SubElement(root, "testsuite", name=name)
        # Readers merge cases of the same class and name, whatever their suite.
        prefix = f"{name}." if len(verdicts) > 1 else ""
        ids = _distinct(one_line(result.vector.id) for result in verdict.results)
        for result, id_ in zip(verdict.results, ids, strict=True):
            _add_outcome(_case(group, prefix + result.vector.profile, id_, result.seconds), result, verdict)
        for problem, id_ in zip(verdict.problems, _distinct("run" for _ in verdict.problems), strict=True):
            SubElement(_case(group, f"{prefix}run", id_, 0), "failure", message=one_line(problem))
        group.set("tests", str(len(group)))
        for attribute, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            group.set(attribute, str(len(group.findall(f"*/{tag}"))))
        group.set("time", f"{sum(result.seconds for result in verdict.results):.3f}")
    indent(root)
    return tostring(root, encoding="unicode", xml_declaration=True) + "\n"


def _case(group: Element, classname: str, name: str, seconds: float) -> Element:
    return SubElement(group, "testcase", classname=classname, name=name, time=f"{seconds:.3f}")


def _add_outcome(case: Element, result: Result, verdict: Verdict) -> None:
    if result.outcome is Outcome.NOT_RUN:
        SubElement(case, "skipped", message="not_run: the run is incomplete")
    elif result.is_unexpected:
        tag = "error" if result.outcome in BREAKDOWNS else "failure"
        fault = SubElement(case, tag, type=result.outcome.value, message=one_line(result.detail))
        fault.text = "\n".join(describe_failure(result, verdict))
    elif result.outcome is not Outcome.PASS:
        why = result.known_reason or result.detail or "not claimed"
        skipped = SubElement(case, "skipped", message=one_line(f"{label(result)} ({result.vector.level}): {why}"))
        skipped.text = _rule_link(result) if result.is_failure else None


def _distinct(names: Iterable[str]) -> list[str]:
    """A name that is taken gets a number."""
    taken: dict[str, None] = {}
    for name in names:
        own, number = name, len(taken)
        while own in taken:
            number += 1
            own = f"{name} ({number})"
        taken[own] = None
    return list(taken)
