"""The summary for a terminal, as Markdown and HTML, and as JSON and JUnit XML."""

import json
from dataclasses import asdict
from importlib.resources import files
from itertools import product
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conformance._generated.rules import RULES
from conformance.interop.findings import Pair, Role
from conformance.interop.summary import Contested, Entry, Summary
from conformance.runner.reports import links, portable
from conformance.runner.reports.failure import Sections, render, without_paths
from conformance.runner.reports.markdown import escaped
from conformance.runner.reports.templating import environment
from conformance.runner.reports.terms import INTEROP_TERMS
from conformance.runner.reports.text import one_line, printable, table
from conformance.suite import Json, manifest


def _rule(entry: Entry) -> str | None:
    """The one that the writer's bytes break."""
    return entry.cause.faults[0].broken_rule


def _sections(entry: Entry) -> Sections:
    link, (*account, rerun) = links.in_docs(_rule(entry)), entry.sections
    return [*account, ("See", [link] if link else []), rerun]


def _account(entry: Entry) -> list[str]:
    return render(_sections(entry))


def terminal(summary: Summary, max_failures: int) -> str:
    shown, lines = summary.entries[: max(max_failures, 0)], []
    for entry in shown:
        lines += [entry.summary, *_account(entry), ""]
    if hidden := len(summary.entries) - len(shown):
        lines += [f"{hidden} more causes are not shown. See --max-failures.", ""]
    if summary.contested:
        lines += ["Contested points (`hurray-conformance explain POINT` has the readings):"]
        lines += [*(f"  {own.point}: {own.summary}" for own in summary.contested), ""]
    lines += [*table(summary.matrix, indent=""), "", *summary.notes, *summary.gaps, summary.conclusion]
    return "\n".join(lines)


def markdown(summary: Summary) -> str:
    header, *rows = (f"| {' | '.join(map(escaped, row))} |" for row in summary.matrix)
    lines = ["# Hurray interop", "", escaped(summary.conclusion), ""]
    lines += [header, "|" + "---|" * len(summary.matrix[0]), *rows, ""]
    lines += [*(f"- {escaped(portable.text(note))}" for note in (*summary.gaps, *summary.notes)), ""]
    if summary.entries:
        lines += ["## Causes", ""]
    for entry in summary.entries:
        # Nothing can close an indented code block from within.
        account = "\n".join(render(without_paths(_sections(entry)))).splitlines()
        lines += [escaped(entry.summary), "", *(f"    {line}" for line in account), ""]
    if summary.contested:
        lines += [
            "## Contested points",
            "",
            *(f"- {own.point}: {escaped(own.summary)}" for own in summary.contested),
            "",
        ]
    return "\n".join(lines)


def html(summary: Summary) -> str:
    source = files(__package__).joinpath("page.html.jinja").read_text(encoding="utf-8")
    first_causes: dict[Pair, int] = {}
    for number, entry in enumerate(summary.entries, 1):
        for own in entry.cause.disagreements:
            first_causes.setdefault(own.pair, number)
    page = environment().from_string(source, {"without_paths": without_paths, "terms": INTEROP_TERMS})
    rules = [RULES.get(_rule(entry) or "") for entry in summary.entries]
    return page.render(summary=summary, first_causes=first_causes, rules=rules)


def json_report(summary: Summary) -> str:
    """Ports are given by their position in `implementations`."""
    findings = summary.findings
    report = {
        "suite": {"upstream_commit": manifest()["upstream_commit"]},
        "verdict": summary.verdict.lower(),
        "as_expected": summary.verdict == "OK",
        "complete": not summary.gaps,
        "problems": summary.gaps,
        "implementations": [
            asdict(claims) | {"impl": impl} for impl, claims in zip(findings.impls, findings.claims, strict=True)
        ],
        "matrix": [_cell(summary, *pair) for pair in product(summary.positions, repeat=2)],
        "causes": list(map(_cause, summary.entries)),
        "contested": list(map(_contested, summary.contested)),
    }
    return json.dumps(report) + "\n"


def _cell(summary: Summary, writer: int, reader: int) -> Json:
    cell = summary.cell(writer, reader)
    counts = {"exchanges": cell.exchanges.total(), "failed": cell.failed, "by_kind": cell.exchanges}
    return {
        "writer": writer,
        "reader": reader,
        "outcome": summary.tone(writer, reader),
        **counts,
        "points": sorted(cell.points),
    }


def _cause(entry: Entry) -> Json:
    cause = entry.cause
    return {
        "summary": entry.summary,
        "fault": cause.blame,
        **{f"{role}s": cause.culprits(role) for role in Role},
        "ids": cause.ids,
        "detail": cause.faults[0].detail,
        "rerun": entry.rerun,
        "rule_link": links.in_docs(_rule(entry)),
        "disagreements": [
            {
                "id": own.vector.id,
                "writer": own.pair[0],
                "reader": own.pair[1],
                "fault": own.blame,
                "effect": own.effect,
            }
            for own in cause.disagreements
        ],
    }


def _contested(own: Contested) -> Json:
    fields = own._asdict()
    return {"kind": fields.pop("clash"), "refuses_their_bytes": fields.pop("is_written"), **fields}


def junit(summary: Summary) -> str:
    """One case for each pair, each cause and each contested difference."""
    group = Element("testsuite", name="interop")

    def add(classname: str, name: str, tag: str | None = None, message: str = "", text: str = "") -> None:
        case = SubElement(group, "testcase", classname=f"interop.{classname}", name=name)
        if tag:
            SubElement(case, tag, message=one_line(message)).text = printable(text)

    for writer, reader in product(summary.positions, repeat=2):
        tags = {"differ": "failure", "none": "skipped", "contested": "failure" if summary.terms.strict else None}
        name = f"{summary.names[writer]} to {summary.names[reader]}"
        add("pairs", name, tags.get(summary.tone(writer, reader)), summary.cell_text(writer, reader))
    for number, entry in enumerate(summary.entries, 1):
        tag = "error" if entry.cause.faults[0].is_breakdown else "failure"
        add("causes", f"{number}. {entry.cause.ids[0]}", tag, entry.summary, "\n".join(_account(entry)))
    for own in summary.contested:
        tag = "failure" if summary.terms.strict else "skipped"
        add("contested", f"{own.point}: {own.summary}", tag, own.summary, own.rerun)
    for number, gap in enumerate(summary.gaps, 1):
        add("run", f"incomplete {number}", "error", gap)
    group.set("tests", str(len(group)))
    for attribute, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        group.set(attribute, str(len(group.findall(f"*/{tag}"))))
    root = Element("testsuites")
    root.append(group)
    indent(root)
    return tostring(root, encoding="unicode", xml_declaration=True) + "\n"


WRITERS = {"json": json_report, "junit": junit, "markdown": markdown, "html": html}
