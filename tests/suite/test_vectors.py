import json
import re

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from conformance._generated.enums import ElementType, LayoutTag
from conformance._generated.rules import RULES
from conformance.cases.confirming import UnconfirmedError, confirm, ruling
from conformance.cases.publishing import vector_files
from conformance.suite import VECTORS, Vector, manifest
from conformance.wire.spelling import protocol_schema
from hurray_ref.adapter import answer


@pytest.mark.slow
def test_the_cases_give_the_committed_bytes():
    built = vector_files()
    assert {path.name for path in VECTORS.iterdir()} == {*built, "schema.json"}
    assert [name for name, data in built.items() if (VECTORS / name).read_bytes() != data] == []
    assert sum(map(len, built.values())) < 10_000_000


@pytest.mark.slow
def test_vectors_and_answers_follow_the_schemas(suite):
    protocol = Resource.from_contents(protocol_schema())
    registry = Registry().with_resources(
        [("_generated/protocol.schema.json", protocol), ("vectors/_generated/protocol.schema.json", protocol)]
    )
    for_vectors = Draft202012Validator(json.loads((VECTORS / "schema.json").read_text()), registry=registry)
    # A few of each operation and topic: the validator is slow.
    for vector in {(v.operation, v.topic, v.level): v for v in suite}.values():
        for_vectors.validate(vector.as_json())
        reply = answer(vector.request)
        Draft202012Validator(protocol_schema()).validate({"seq": "1", **reply})
        if "ok" in reply:
            reference = {"$ref": f"_generated/protocol.schema.json#/$defs/{vector.operation}.ok"}
            Draft202012Validator(reference, registry=registry).validate(reply["ok"])


def test_ids_are_readable_and_claims_are_known(whole_suite):
    suite = whole_suite
    assert len({vector.id for vector in suite}) == len(suite)
    claims = {*manifest()["profiles"], *manifest()["features"]}
    for vector in suite:
        assert re.fullmatch("[a-z0-9-]+(/[a-z0-9-]+)+", vector.id)
        assert {vector.profile, *vector.needs} <= claims
    assert {vector.operation for vector in suite} == set(manifest()["operations"])
    assert {vector.point for vector in suite} - {None} == set(manifest()["points"])


def test_each_rejection_has_a_valid_twin_that_asks_no_more_of_a_port(whole_suite):
    by_id = {vector.id: vector for vector in whole_suite}
    for vector in whole_suite:
        # A writer that declines valid fields is let off, and has nothing to prove.
        is_let_off = vector.point and vector.operation.endswith((".encode", ".write", ".pack"))
        if not is_let_off and any("error" in expected for expected in vector.expectations.values()):
            twin = by_id[vector.twin]
            assert (twin.level, twin.operation, "ok" in twin.expect) == ("must", vector.operation, True), vector.id
            assert set(twin.needs) <= set(vector.needs), vector.id
            assert (twin.request, twin.recipe.get("request")) != (vector.request, vector.recipe.get("request"))


def test_every_rule_has_a_vector(suite):
    assert set(RULES) == {vector.rule for vector in suite} - {None}
    refused = {vector.rule for vector in suite if "error" in ruling(vector)} - {None}
    assert refused == {rule.id for rule in RULES.values() if not rule.tolerated}


def test_the_reference_blames_the_rule_that_each_vector_names(suite):
    for vector in suite:
        # These break two rules on purpose, and so name neither.
        if "error" in ruling(vector) and not vector.id.endswith("/last-pointer-high-with-room"):
            assert answer(vector.request).get("rule") == vector.rule, vector.id


def test_no_input_has_two_verdicts(suite):
    seen = {}
    for vector in suite:
        verdict = (vector.point, "ok" in ruling(vector))
        assert seen.setdefault(json.dumps(vector.request), verdict) == verdict, vector.id


def test_every_tag_is_tried(suite):
    def tried(operation, offset):
        inputs = (bytes.fromhex(v.request["hex"]) for v in suite if v.operation == operation)
        return {data[offset] for data in inputs if len(data) > offset}

    assert tried("quant.decode", 0) == tried("tensor.decode", 14) == tried("tensor.decode", 15) == set(range(256))
    answers = (
        v.expect.get("ok", {}).get("descriptor", {}) for v in suite if v.operation == "tensor.decode" and v.expect
    )
    pairs = {(int(found["element_type"]), int(found["layout"]["layout_tag"])) for found in answers if "layout" in found}
    assert pairs >= {(element_type, layout) for element_type in ElementType for layout in LayoutTag}


@pytest.mark.parametrize(
    "vector_id", ["quant/nf4/decode/basic", "quant/nf4/reject/block-size-4", "file/tensors/read/one"]
)
def test_the_parser_objects_to_a_wrong_vector(suite, vector_id):
    right = next(vector for vector in suite if vector.id == vector_id)
    wrong = {"error": "truncated"} if "ok" in right.expect else {"ok": {}}
    with pytest.raises(UnconfirmedError, match=vector_id):
        confirm([Vector(**vars(right) | {"expect": wrong, "rule": "nf4.no_flags"})])
