import shlex
from xml.etree import ElementTree

import pytest

from conformance._generated.rules import RULES
from conformance.runner.assessment import assess
from conformance.runner.function_port import FunctionPort
from conformance.runner.grading import Standard
from conformance.runner.judging import judge
from conformance.runner.results import Extent, Outcome
from conformance.suite import manifest, of_scale
from hurray_ref.adapter import answer
from tests.helpers import ROOT, python
from tests.runner.conftest import TRIGGER, broken

SOME_FAMILIES = ["quant/nf4/", "tensor/shape/", "tensor/nf4/", "tensor/coo/"]


@pytest.mark.slow
def test_the_reference_earns_everything_at_the_hardest_setting(run, whole_suite):
    result = run("--impl", "reference", "--strict", "--strict-errors", "--require", "files")
    assert (result.status, len(result.report["earned"])) == (0, 7)
    assert list(result.outcomes.values()) == ["pass"] * len(of_scale(whole_suite))
    assert "Level 1 earned, Level 2 earned, Level 3 not assessed" in result.text
    assert "read as we rule them: {0}/{0}".format(len(manifest()["points"])) in result.text


def test_the_reference_passes_every_small_vector(suite):
    verdict = assess(FunctionPort(answer), suite, Standard(strict=True, strict_errors=True), Extent.QUICK)
    assert [result.vector.id for result in verdict.results if result.outcome is not Outcome.PASS] == []


@pytest.mark.parametrize(
    "families", [pytest.param(SOME_FAMILIES, id="some"), pytest.param([""], id="all", marks=pytest.mark.slow)]
)
def test_the_kaitai_parser_passes_what_the_grammar_decides(run, suite, suite_of, families):
    suite_of(*families)
    result = run("--impl", "kaitai", "--strict", "--strict-errors")
    assert (result.status, result.report["earned"]) == (0, [])
    assert result.outcomes["tensor/shape/reject/rank-65"] == "pass"
    outcomes = result.outcomes
    descriptors = [vector for vector in suite if vector.operation in ("quant.decode", "tensor.decode")]
    skipped = [vector for vector in descriptors if outcomes.get(vector.id) == "skipped"]
    assert skipped and not any(RULES[vector.rule].in_grammar for vector in skipped)


@pytest.mark.slow
def test_pyhurray_fails_exactly_as_recorded(run):
    result = run("--impl", "pyhurray", "--known-failures", ROOT / "conformance/adapters/upstream/pyhurray.known")
    assert result.status == 0
    assert result.outcomes["tensor/nf4/reject/axis-2"] == "fail"


@pytest.mark.usefixtures("quantization_suite")
def test_a_failure_shows_what_is_needed_to_mend_it(run):
    text = run("--impl", broken("wrong-field")).text
    assert 'descriptor.block_size is "32"; expected "64".' in text
    dump, carets = (line for line in text.splitlines() if "04 01 00 00 01" in line or "^^" in line)
    assert dump[carets.index("^") :].startswith("40 00 00 00 01")
    rerun = shlex.split(next(line for line in text.splitlines() if "Rerun" in line))
    again = python(*rerun[2:])
    assert (again.returncode, "FAILED: 0 passed, 1 failed" in again.stdout) == (1, True)


@pytest.mark.usefixtures("quantization_suite")
def test_strict_rules_have_their_own_score(run):
    lenient = run("--impl", broken("version-0"))
    assert (lenient.status, lenient.report["earned"]) == (0, ["quantization"])
    assert "5 missed at levels that do not fail this run" in lenient.text
    strict = run("--impl", broken("version-0"), "--strict")
    assert (strict.status, strict.report["earned"]) == (1, [])
    assert "quantization_descriptor.version_not_zero: No scheme has a version 0." in strict.text


@pytest.mark.usefixtures("quantization_suite")
def test_error_codes_have_their_own_score(run):
    result = run("--impl", broken("other-codes"))
    assert (result.status, "our error code: 0/" in result.text) == (0, True)
    assert run("--impl", broken("other-codes"), "--strict-errors").status == 1


@pytest.mark.usefixtures("quantization_suite")
def test_one_reading_has_to_explain_all_answers_on_a_point(run):
    consistent = run("--impl", broken("refuses-wide-axes"))
    assert (consistent.status, consistent.report["readings"]["lone-axis"]) == (0, ["refused"])
    assert "lone-axis" in consistent.text
    mixed = run("--impl", broken("refuses-some-wide-axes"))
    assert (mixed.status, mixed.report["readings"]["lone-axis"]) == (1, [])


@pytest.mark.usefixtures("quantization_suite")
def test_a_writers_freedom_is_graded_by_parsing(run):
    assert run("--impl", broken("pads")).status == 0


def test_a_narrow_claim_is_shown_against_the_whole_suite(run, suite):
    result = run("--impl", broken("tier-1"))
    total = sum(vector.profile == "quantization" and vector.level == "must" for vector in suite)
    assert (result.status, result.report["earned"], result.outcomes[TRIGGER]) == (0, ["quantization"], "skipped")
    assert f"/{total} " in result.text and f"{total}/{total}" not in result.text
    assert run("--impl", broken("tier-1"), "--require", "reader").status == 1


@pytest.mark.usefixtures("quantization_suite")
def test_a_missing_operation_or_a_filter_earns_no_profile(run):
    partial = run("--impl", broken("decode-only"))
    assert (partial.status, partial.report["earned"]) == (0, [])
    assert "Next to implement: quant.encode." in partial.text
    assert run("--impl", broken("none"), "--profile", "quantization", "--require", "quantization").status == 1


def test_a_filter_takes_the_twins_along(run):
    assert run(
        "--impl", broken("none"), "--rule", "mxfp.block_size_max*", "--id", "*/reject/block-size-4096"
    ).outcomes == {
        "quant/mxfp/decode/basic": "pass",
        "quant/mxfp/reject/block-size-4096": "pass",
    }


@pytest.mark.parametrize(
    "arguments", [["--id", "quant/nf4/decode/basics"], ["--profile", "readers"], ["--require", "readers"]]
)
def test_a_mistyped_name_is_an_error_with_a_hint(run, arguments):
    result = run("--impl", "reference", *arguments)
    assert (result.status, "Did you mean" in result.text) == (2, True)


@pytest.mark.usefixtures("quantization_suite")
def test_a_ports_text_stays_text(run, tmp_path):
    result = run("--impl", broken("escapes"), "--junit", tmp_path / "junit.xml", "--id", "quant/nf4/decode/*")
    assert all(character.isprintable() or character == "\n" for character in result.text)
    group = ElementTree.parse(tmp_path / "junit.xml").getroot()[0]
    assert (group.get("failures"), group.get("errors")) == ("1", "0")
    assert "\\x1b[2J" in group.find("*/failure").text


@pytest.mark.parametrize(
    ("offset", "new", "fault"),
    [(9, b"\7", "version_minor is 7"), (28, b"\0", "tensor_count_hint is 0"), (28, b"\xff" * 8, "")],
)
def test_a_written_header_has_to_be_true(suite, offset, new, fault):
    vector = next(vector for vector in suite if vector.id == "file/tensors/write/one")
    data = bytearray.fromhex(vector.expect["ok"])
    data[offset : offset + len(new)] = new
    result = judge(vector, {"ok": data.hex()})
    assert (result.is_failure, fault in result.detail) == (bool(fault), True)
