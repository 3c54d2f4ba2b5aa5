import re
from itertools import takewhile

import pytest

from conformance.fuzzing import search, unsettled
from conformance.suite import load_vectors, manifest
from tests.runner.conftest import broken


@pytest.fixture
def fuzz(command, monkeypatch):
    """Searches until the first finding, or for so many inputs, however fast the machine is."""

    def fuzz(impl, *arguments, inputs=1000):
        monkeypatch.setattr(search, "_LEAST_INPUTS", inputs)
        monkeypatch.setattr(search, "_MOST_OVERTIME", 300)
        return command("fuzz", "--impl", impl, "--seconds", 1e-6, *arguments)

    return fuzz


@pytest.mark.usefixtures("quantization_suite")
@pytest.mark.slow
def test_it_finds_what_no_vector_does_and_the_runner_replays_it(fuzz, run, tmp_path):
    assert run("--impl", broken("scale-1234")).status == 0
    status, text = fuzz(broken("scale-1234"), "--out", tmp_path / "found")
    assert (status, ": 1 findings" in text) == (1, True)
    assert run("--impl", broken("scale-1234"), "--vectors", tmp_path / "found").status == 1
    assert run("--impl", "reference", "--vectors", tmp_path / "found").status == 0


def test_a_strict_finding_is_saved_with_its_twin_and_fails_only_on_request(fuzz, tmp_path):
    arguments = (broken("version-0"), "--out", tmp_path)
    assert (fuzz(*arguments)[0], fuzz(*arguments, "--strict")[0]) == (0, 1)
    (path,) = tmp_path.glob("quantization_descriptor.version_not_zero-*")
    twin, finding = load_vectors([path])
    assert (finding.level, finding.twin) == ("strict", twin.id)


def test_a_machine_too_busy_for_the_time_given_still_tries_enough_or_finds_the_first_fault(command, tmp_path):
    def fuzz(fault):
        return command("fuzz", "--impl", broken(fault), "--seconds", 1e-6, "--out", tmp_path)

    status, text = fuzz("none")
    assert (status, sum(map(int, re.findall(r"\d+", text.partition("Tried")[2]))) >= 100) == (0, True)
    status, text = fuzz("rejects-all")
    assert (status, ": 1 findings" in text) == (1, True)


def test_another_reading_is_no_finding(fuzz, tmp_path, monkeypatch):
    rounds = search.Search.run

    def until_it_has_met_one(self, *arguments):
        return takewhile(lambda _: "leaves open" not in str(self.counts), rounds(self, *arguments))

    monkeypatch.setattr(search.Search, "run", until_it_has_met_one)
    status, text = fuzz(broken("refuses-wide-axes"), "--out", tmp_path, inputs=3000)
    assert (status, "that the spec leaves open" in text, list(tmp_path.iterdir())) == (0, True, [])


@pytest.mark.slow
def test_the_oracle_and_the_reference_agree_on_new_inputs(command, tmp_path):
    assert command("fuzz", "--impl", "reference", "--seconds", 6, "--out", tmp_path)[0] == 0


def test_the_contested_vectors_are_known_for_what_they_are(suite):
    """The fuzzer makes no composites, deep tiles or empty arrays, and packs into no strides."""
    contested_rules = {name for name, rule in manifest()["rules"].items() if rule["level"] == "contested"}
    unnoticed = {
        vector.point
        for vector in suite
        if vector.point and "composites" not in vector.needs and vector.rule not in contested_rules
        if not any(unsettled.doubts(vector, fields) for fields in unsettled.structures(vector))
    }
    assert unnoticed == {"aliasing-destination", "empty-array-writing"}


def test_a_listed_vector_accounts_for_the_findings_on_its_rule(fuzz, suite, tmp_path):
    listed = next(v for v in suite if v.rule == "quantization_descriptor.version_not_zero" and "error" in v.expect)
    (known := tmp_path / "known").write_text(f"# Old.\n{listed.id}\n")
    options = ("--strict", "--out", tmp_path / "found", "--known-failures", known)
    status, text = fuzz(broken("version-0"), *options, inputs=500)
    assert (status, list((tmp_path / "found").iterdir())) == (0, [])
    assert f"Left out 1 known findings ({known}, lines 2)" in text
