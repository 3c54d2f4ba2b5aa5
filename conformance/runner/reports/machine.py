"""Reports for other programs: JSON and JUnit XML."""

from __future__ import annotations

import json
from dataclasses import asdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conformance.runner.reports.failure import describe_failure
from conformance.runner.reports.text import one_line
from conformance.runner.results import BREAKDOWNS, Outcome, Result, Verdict
from conformance.suite import Json, Vector, manifest


def json_report(verdicts: list[Verdict], suite: list[Vector]) -> str:
    implementations = [
        {
            **asdict(verdict.claims),
            "impl": verdict.impl,
            "as_expected": verdict.is_as_expected,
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


def _result(result: Result) -> Json:
    vector = result.vector
    fields: Json = {"id": vector.id, "level": vector.level, "outcome": result.outcome, "profile": vector.profile}
    fields |= {"rule": vector.rule, "error_agrees": result.error_agrees}
    if result.is_failure:
        fields |= {"unexpected": result.is_unexpected, "known_reason": result.known_reason}
        fields |= {"detail": result.detail, "reply": result.reply, "output": result.output}
    return fields


def junit_report(verdicts: list[Verdict], suite: list[Vector]) -> str:
    root = Element("testsuites")
    for verdict in verdicts:
        group = SubElement(root, "testsuite", name=one_line(verdict.name))
        for result in verdict.results:
            case = SubElement(group, "testcase", classname=result.vector.profile, name=one_line(result.vector.id))
            if result.is_unexpected:
                tag = "error" if result.outcome in BREAKDOWNS else "failure"
                fault = SubElement(case, tag, type=result.outcome.value, message=one_line(result.detail))
                fault.text = "\n".join(describe_failure(result, verdict))
            elif result.outcome is not Outcome.PASS:
                why = result.known_reason or result.detail or "not claimed"
                SubElement(case, "skipped", message=one_line(f"{result.outcome} ({result.vector.level}): {why}"))
        for problem in verdict.problems:
            SubElement(SubElement(group, "testcase", classname="run", name="run"), "failure", message=one_line(problem))
        group.set("tests", str(len(group)))
        for attribute, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            group.set(attribute, str(len(group.findall(f"*/{tag}"))))
    indent(root)
    return tostring(root, encoding="unicode", xml_declaration=True) + "\n"
