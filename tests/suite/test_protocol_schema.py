import pytest
from jsonschema import Draft202012Validator

from conformance.suite import manifest
from conformance.wire.spelling import protocol_schema
from tests.runner.exchanges import HELLO, exchanges, large_samples, one_of_each_kind


def test_each_operation_has_a_request_and_an_answer():
    definitions, operations = protocol_schema()["$defs"], ["hello", *manifest()["operations"]]
    assert definitions["operation"]["oneOf"] == [{"$ref": f"#/$defs/{name}.request"} for name in operations]
    assert [definitions[f"{name}.request"]["properties"]["op"]["const"] for name in operations] == operations
    assert {name.removesuffix(".ok") for name in definitions if name.endswith(".ok")} == set(operations)


@pytest.mark.slow
def test_every_kind_of_message_follows_the_schema(suite):
    Draft202012Validator.check_schema(protocol_schema())
    lines = Draft202012Validator(protocol_schema())
    hello = {"op": "hello", "protocol": "1"}, {"ok": HELLO}
    for request, reply in [hello, *one_of_each_kind(exchanges([*suite, *large_samples(largest=1 << 16)]))]:
        name, answer = (f"{request['op']}.ok", reply["ok"]) if "ok" in reply else ("error_code", reply["error"])
        errors = [
            *lines.iter_errors({"seq": "1", **request}),
            *lines.iter_errors({"seq": "1", **reply}),
            *lines.evolve(schema={"$ref": f"#/$defs/{name}"}).iter_errors(answer),
        ]
        assert errors == [], request["op"]
