"""Replies that are lawful though they are not ours, and wrong ones that look like ours."""

import copy

import pytest

from conformance._generated.rules import RULES
from conformance.runner.assessment import assess
from conformance.runner.function_port import FunctionPort
from conformance.runner.grading import Standard
from conformance.runner.judging import judge
from conformance.runner.results import Extent, Outcome
from conformance.suite import CannotRunError, select, with_twins
from hurray_ref.adapter import answer as reference


@pytest.fixture(scope="module")
def by_id(suite):
    return {vector.id: vector for vector in suite}


@pytest.fixture
def verdict_on(suite):
    def verdict_on(patterns, answer=reference, without=(), require=()):
        def port(request):
            reply = answer(request) if request["op"] != "hello" else reference(request)
            for key in ("profiles", "features") if request["op"] == "hello" else ():
                reply["ok"][key] = [claim for claim in reply["ok"][key] if claim not in without]
            return reply

        vectors = with_twins(select(suite, id=patterns), suite)
        return assess(FunctionPort(port), vectors, Standard(required_profiles=require), Extent.WHOLE)

    return verdict_on


def dropping(section):
    def answer(request):
        reply = reference(request)
        if "ok" in reply:
            reply["ok"]["descriptor"][section] = None
        return reply

    return answer


def refusing(section, refusal):
    def answer(request):
        reply = reference(request)
        return refusal if "ok" in reply and reply["ok"]["descriptor"][section] else reply

    return answer


@pytest.mark.parametrize(
    ("claim", "answer", "is_lawful"),
    [
        ("quantization", reference, True),
        ("quantization", refusing("quantization", {"error": "no"}), True),
        ("quantization", refusing("quantization", {"unsupported": True}), True),
        ("quantization", refusing("quantization", {"bug": "panic"}), False),
        ("quantization", dropping("quantization"), False),
        ("statistics", reference, True),
        ("statistics", dropping("statistics"), True),
        ("statistics", refusing("statistics", {"error": "no"}), False),
        ("extension_types", refusing("extension_type", {"error": "no"}), True),
        ("extension_types", dropping("extension_type"), False),
    ],
)
def test_what_is_not_claimed_is_refused_skipped_or_right(verdict_on, claim, answer, is_lawful):
    families = ("nf4", "statistics", "extension", "row-major")
    verdict = verdict_on([f"tensor/{family}/decode/*" for family in families], answer, without=[claim])
    assert ("reader" in verdict.earned, verdict.is_as_expected) == (is_lawful, is_lawful)
    assert all(f"does not claim {claim}" in result.detail for result in verdict.unexpected)


def test_a_plain_writer_is_asked_for_no_device_shard_or_dynamic_axis(suite):
    asked = [v.request["descriptor"] for v in suite if v.operation == "tensor.encode" and not v.needs]
    assert len(asked) > 50
    for descriptor in asked:
        assert not descriptor["shard"]
        assert str(2**64 - 1) not in descriptor["shape"]
        assert {own[key] for own in descriptor["buffers"] for key in ("device", "memory_class")} <= {"0"}


def test_a_writer_may_correct_an_offset_but_nothing_beside_it(by_id):
    vector = next(
        v for v in by_id.values() if (v.rule, v.operation) == ("tensor.indexed_has_no_offset", "tensor.encode")
    )

    def outcome(**changes):
        return judge(vector, reference(vector.request | {"descriptor": vector.request["descriptor"] | changes})).outcome

    assert outcome(byte_offset="0") is Outcome.PASS
    assert outcome(byte_offset="0", element_type="19") is Outcome.FAIL
    assert judge(vector, {"ok": ""}).outcome is Outcome.FAIL


def test_every_correction_is_a_valid_descriptor_that_passes(suite):
    correctable = [vector for vector in suite if "corrected" in (vector.expect or {})]
    assert len({vector.rule for vector in correctable}) > 10
    for vector in correctable:
        fields = {"statistics": None} | copy.deepcopy(vector.expect["corrected"])
        fields["buffers"] = [{"alignment": "4096"} | handle for handle in fields["buffers"]]
        reply = reference(vector.request | {"descriptor": fields})
        assert ("ok" in reply, judge(vector, reply).outcome) == (True, Outcome.PASS), vector.id


def test_sizes_may_be_checked_early_or_late_but_not_never(verdict_on, by_id):
    late = {v.request["hex"]: v.readings["accepted"] for v in by_id.values() if v.point == "unbound-sizes"}

    def answer(request):
        is_late = request["op"] == "tensor.decode" and request["hex"] in late and len(request["hex"]) > 150
        return late[request["hex"]] if is_late else reference(request)

    verdict = verdict_on(["tensor/*/reject/int16-one-byte-short"], answer)
    assert (verdict.is_as_expected, sorted(verdict.readings["unbound-sizes"])) == (True, ["accepted", "refused"])
    assert by_id["data/row-major/reject/int16-buffer-0-short"].level == "must"


def test_a_number_is_no_flag(by_id):
    vector = by_id["file/metadata/read/bool"]
    reply = copy.deepcopy(vector.expect)
    reply["ok"]["metadata"][0]["value"]["value"] = 1
    assert "is 1; expected true" in judge(vector, reply).detail
    assert judge(vector, {"ok": vector.expect["ok"] | {"seconds": 1}}).outcome is Outcome.PASS


@pytest.mark.parametrize("code", [None, "", False, 0, {}])
def test_a_refusal_has_a_code(by_id, code):
    assert judge(by_id["tensor/shape/reject/rank-65"], {"error": code}).outcome is Outcome.BAD_REPLY


def test_an_empty_array_may_lose_its_type_but_no_other_may(by_id):
    for name, outcome in (("int64-array-empty", Outcome.PASS), ("int64-array", Outcome.FAIL)):
        vector = by_id[f"file/metadata/read/{name}"]
        reply = copy.deepcopy(vector.expect)
        reply["ok"]["metadata"][0]["value"]["element_tag"] = "1"
        assert judge(vector, reply).outcome is outcome


def test_numerics_is_not_earned_without_quantization(verdict_on):
    assert "numerics" in verdict_on(["values/*/values/*float16*"]).earned
    verdict = verdict_on(["values/*/values/*float16*"], without=["quantization"], require=("numerics",))
    assert "numerics" not in verdict.earned
    assert verdict.problems == [
        "The profile numerics is required, but only a port that also claims quantization can earn it."
    ]


def claiming(**claims):
    def answer(request):
        reply = reference(request)
        return {"ok": reply["ok"] | claims} if request["op"] == "hello" else reply

    return FunctionPort(answer)


def test_a_bare_parser_is_spared_only_the_coded_rules(suite):
    refusals = {v.rule: v for v in suite if v.rule and v.operation == "tensor.decode" and "error" in (v.expect or {})}
    verdict = assess(claiming(grammar_only=True), with_twins(list(refusals.values()), suite), Standard(), Extent.WHOLE)
    skipped = {result.vector.id for result in verdict.results if result.outcome is Outcome.SKIPPED}
    assert skipped == {vector.id for rule, vector in refusals.items() if not RULES[rule].in_grammar} != set()


@pytest.mark.parametrize(("grammar_only", "earned"), [(False, ["reader"]), (True, [])])
def test_a_bare_parser_earns_nothing_even_if_it_passes_every_vector(suite, grammar_only, earned):
    vectors, standard = select(suite, id=["tensor/row-major/decode/*"]), Standard(required_profiles=("reader",))
    verdict = assess(claiming(grammar_only=grammar_only), vectors, standard, Extent.WHOLE)
    assert {result.outcome for result in verdict.results} == {Outcome.PASS}
    assert (verdict.earned, verdict.compliance_levels["1"] == "earned") == (earned, bool(earned))
    assert any("claims grammar_only" in problem for problem in verdict.problems) == grammar_only


def test_the_claim_of_a_bare_parser_is_a_flag(suite):
    with pytest.raises(CannotRunError, match="true or false"):
        assess(claiming(grammar_only="false"), suite[:1], Standard(), Extent.WHOLE)
