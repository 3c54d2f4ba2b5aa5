import json
import re
import shlex
from dataclasses import replace

import numpy as np
import pytest
import yaml

from conformance._generated.rules import RULES
from conformance.runner.causes.finding import causes_of
from conformance.runner.comparing import field_difference
from conformance.runner.differences import Pattern
from conformance.runner.grading import Standard, grade
from conformance.runner.judging import judge
from conformance.runner.mismatches import mismatch
from conformance.runner.reports import citations, html, markdown, terminal
from conformance.runner.reports.failure import describe_vector
from conformance.runner.results import Claims, Extent, Outcome, Result, Verdict
from conformance.suite import manifest
from conformance.traits import counts_of
from tests.helpers import ROOT

CLAIMS = Claims("port", "1", *(list(manifest()[key]) for key in ("profiles", "features", "operations")))
CODES = np.random.default_rng(0).integers(-8, 8, (8, 64))
VALUES = (CODES * np.linspace(0.1, 2, 8)[:, None]).astype("<f4")
RAMP = np.arange(1, 513, dtype="<f4").reshape(8, 64)


def verdict_of(vectors, fault, known=()):
    """`fault` gives the result of a vector that goes wrong."""
    results = [fault(v) or Result(v, Outcome.PASS, reply=v.expect) for v in vectors if not v.point]
    verdict = Verdict("port", ["--impl", "port"], CLAIMS, results, Extent.WHOLE)
    grade(verdict, Standard())
    for result in results:
        result.known_reason = "" if result.vector.rule in known else None
    verdict.causes = causes_of(verdict)
    return verdict


@pytest.fixture(scope="module")
def some(whole_suite):
    families = (
        "large/nf4/values",
        "values/nf4/",
        "large/float16/values",
        "large/int8/values",
        "quant/nf4/",
        "quant/mx",
    )
    return [vector for vector in whole_suite if vector.id.startswith(families)]


def several_bugs(vector):
    if "/nf4/values/" in vector.id and counts_of(vector).get("elements", 0) >= 1024:
        return Result(vector, Outcome.FAIL, reply={"ok": ""}, pattern=Pattern("Neighbours are swapped."))
    if vector.id.startswith("large/float16/"):
        return Result(vector, Outcome.CRASH, output=f"log\npanic <b> at {vector.size}")
    if vector.rule in ("nf4.no_flags", "mxfp.has_scale_buffer", "quantization_descriptor.version_not_zero"):
        return judge(vector, {"ok": {}})
    return None


def test_unrelated_bugs_are_causes_of_their_own(some):
    verdict = verdict_of(some, several_bugs, known=["mxfp.has_scale_buffer"])
    swapped, *others = (cause.summary for cause in verdict.causes)
    assert re.fullmatch(
        r"Values are wrong for nf4 from 1,024 elements up, in tensor.values: "
        r"\d+ fail, and all \d+ smaller ones pass. Neighbours are swapped.",
        swapped,
    )
    assert [re.split("[,:]", summary)[0] for summary in sorted(others)] == [
        "Bad input is accepted against the rule nf4.no_flags",
        "The port crashes for float16",
    ]
    assert counts_of(verdict.causes[0].example.vector)["elements"] == 1024
    ids = [result.vector.id for cause in verdict.causes for result in cause.results]
    assert sorted(ids) == sorted(result.vector.id for result in verdict.unexpected)


@pytest.mark.parametrize("rule", ["nf4.block_size_minimum", "nf4.block_size_power_of_two"])
def test_a_check_that_errs_both_ways_is_the_suspect(suite, rule):
    vectors = [vector for vector in suite if vector.id.startswith("quant/nf4/") and not vector.point]

    def fault(vector):
        if "ok" in vector.expect:
            return judge(vector, {"error": RULES[rule].error})
        return judge(vector, {"ok": {}}) if vector.rule == rule else None

    results = [fault(vector) or judge(vector, vector.expect) for vector in vectors]
    verdict = Verdict("port", [], CLAIMS, results, Extent.WHOLE)
    grade(verdict, Standard(strict=True))
    assert causes_of(verdict)[0].summary.endswith(f"It may be the check of {rule}.")


def test_the_reports_lead_with_the_same_causes(some):
    verdict = verdict_of(some, several_bugs)
    for report in (terminal.report, markdown.report, html.report):
        text = report([verdict], some)
        assert text.index("Values are wrong for nf4 from 1,024 elements up") < text.index("Profile")
        assert "FAIL quant/nf4/reject/version-0" not in text
    assert "<b>" not in html.report([verdict], some)
    assert "MISS quant/nf4/reject/version-0 (strict)" in html.report([verdict], some)


def test_the_default_report_fits_a_screen(suite):
    rules = list(dict.fromkeys(vector.rule for vector in suite if vector.id.startswith("quant/") and vector.rule))

    def fault(vector):
        if vector.rule in rules[::2]:
            return replace(judge(vector, {"ok": {}}), output="\x1b" * 9000)
        return None

    vectors = [vector for vector in suite if vector.id.startswith("quant/")]
    verdict = verdict_of(vectors, fault)
    verdict.problems += ["Stale."] * 100
    one, two = (terminal.report([verdict] * count, vectors).splitlines() for count in (1, 2))
    assert len(verdict.causes) > 5 and len(one) <= 60 and len(two) <= 50
    in_full = terminal.report([verdict], vectors, verbose=True)
    assert all(cause.summary in in_full for cause in verdict.causes) and "  Rule  " in in_full
    assert max(map(len, in_full.splitlines())) < 700


@pytest.mark.parametrize("habits", [("spoiled-by={1}", "then={4}"), ("wrong=5",)], ids=["one-request", "a-count"])
def test_leaked_state_is_named_and_its_rerun_fails(run, few, habits):
    result = run(*few.options(*(habit.format(*few.ids) for habit in habits)))
    (cause,) = result.report["causes"]
    assert cause["summary"].startswith("State leaks between requests") and cause["rerun"] in result.text
    assert (f"It fails after {few.ids[1]}." in cause["summary"]) == (len(habits) == 2)
    again = run(*shlex.split(cause["rerun"])[3:])
    assert (again.status, again.outcomes[cause["smallest"]]) == (1, "fail")


def test_a_failure_that_stands_alone_is_no_leak(run, few):
    (cause,) = run(*few.options(f"wrong={few.ids[2]}")).report["causes"]
    assert (cause["ids"], "leaks" in cause["summary"]) == ([few.ids[2]], False)
    assert run(*few.options()).report["causes"] == []


def test_a_span_has_to_be_in_order(run, few):
    assert list(run(*few.options(), "--span", *few.ids[1:4:2]).outcomes) == few.ids[1:4]
    assert run(*few.options(), "--span", few.ids[3], few.ids[1]).status == 2
    assert run(*few.options(), "--span", few.ids[3], "nothing").status == 2


@pytest.mark.parametrize(
    ("wanted", "got", "words"),
    [
        (VALUES, VALUES.ravel()[np.arange(512) ^ 1], "Neighbours are swapped."),
        (RAMP, RAMP * (RAMP <= 300), "It ends in a tail of zeros, from element 300 on."),
        (VALUES, VALUES * 0.5, "It is off by a constant factor of 0.5."),
        (VALUES, CODES % 16 * np.linspace(0.1, 2, 8)[:, None], "A sign extension is missing."),
        (RAMP, np.where(RAMP > 100, np.sqrt(RAMP), RAMP), "It is right up to element 100."),
        (RAMP, RAMP.ravel()[np.arange(512) % 256], "It starts over at element 256."),
        (RAMP, RAMP.T, "The axes are transposed."),
        (RAMP, RAMP.byteswap(), "The byte order is reversed."),
        (RAMP, RAMP + 3, "It is off by the constant 3."),
        (RAMP, np.nextafter(RAMP, np.float32(0)), "Only the last bits are wrong, as from another rounding."),
        (RAMP, np.sqrt(RAMP), None),
    ],
)
def test_a_known_shape_is_named(wanted, got, words):
    found = mismatch(wanted.tobytes(), got.astype("<f4").tobytes(), (8, 64), are_values=True, signed_widths=lambda: [4])
    assert (found.pattern and found.pattern.words) == words


@pytest.mark.parametrize(
    ("wanted", "got", "words"),
    [("-1", "255", "sign extension"), ("65537", "1", "high bits"), ("1", "16777216", "byte order")],
)
def test_a_known_shape_of_a_field_is_named(wanted, got, words):
    assert words in field_difference({"a": wanted}, {"a": got}).pattern.words


def test_valid_input_cites_the_spec_and_our_rulings(suite):
    sections = dict(describe_vector(next(v for v in suite if v.id == "values/nf4/values/low-nibble-first")))
    assert sections["Spec"][0].startswith("quantization/nf4.md § Dequantization Formula")
    assert sections["Erratum"] == ["11: NF4 is not laid out as in bitsandbytes. Our ruling: Hurray's packing holds."]


def test_rulings_are_those_of_the_errata(suite):
    groups = yaml.load((ROOT / "spec/errata.yaml").read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    errata, by_id = {own["number"]: own for group in groups.values() for own in group}, {v.id: v for v in suite}
    for ruling in citations.RULINGS:
        entry = errata[ruling.number]
        assert entry["title"] == ruling.subject
        assert entry["ruling"].startswith(ruling.text)
        assert "vector" not in entry or ruling in citations.rulings_of(by_id[entry["vector"]]), ruling.title


def test_citations_name_pages_that_the_rules_or_the_statements_know(suite):
    pages = {rule.source.partition(" § ")[0] for rule in RULES.values()}
    pages |= set(re.findall(r"^  (\S+\.md):$", (ROOT / "spec/statements.yaml").read_text(), re.MULTILINE))
    valid = {(v.topic, v.operation): v for v in suite if "ok" in (v.expect or {})}
    assert {source.partition(" § ")[0] for v in valid.values() for source in citations.sources_of(v)} <= pages


def test_the_manual_has_the_measured_figures():
    figures = json.loads((ROOT / "tools/mutation/diagnosis/results.json").read_bytes())
    section = (ROOT / "docs/grading.md").read_text().partition("### How well causes")[2]
    keys = ("with at most three causes", "with a name to look for", "diagnosed")
    assert re.findall(r"\| (\d+) \|", section)[:3] == [str(figures[key]) for key in keys]
    assert figures["measured"] - figures["diagnosed"] == len(figures["misses"])
