"""The vectors as the requests that a port gets, each with a whole reply that is right."""

from functools import cache

from conformance.recipes.deriving import derived
from conformance.suite import load_suite

HELLO = {"name": "ünï \U0001f600", "version": "1", "profiles": ["reader"], "features": []}


def as_sent(request):
    """The runner turns contents into paths, and keeps the pieces of a pipe to itself."""
    if "path" not in request:
        return request
    paths = {"path": "/in"} if request["op"] == "stream.pipe" else {"path": "/in", "out": "/out"}
    return {key: value for key, value in request.items() if key != "pieces"} | paths


@cache
def _descriptor_with_statistics():
    described = (vector.request for vector in load_suite() if vector.operation == "tensor.encode")
    return next(request["descriptor"] for request in described if request["descriptor"]["statistics"])


def _completed(answer):
    """Where the spec leaves some fields of a descriptor open, a vector lists only the others. A port has them all."""
    if not isinstance(answer, dict) or "scheme_tag" in answer.get("descriptor", ["scheme_tag"]):
        return answer
    whole = _descriptor_with_statistics()
    descriptor = whole | answer["descriptor"]
    statistics = descriptor["statistics"] and whole["statistics"] | descriptor["statistics"]
    return answer | {"descriptor": descriptor | {"statistics": statistics}}


def exchanges(vectors):
    for vector in vectors:
        whole = derived(vector) if vector.recipe else vector
        for expected in whole.expectations.values():
            reply = {"ok": _completed(expected["ok"])} if "ok" in expected else {"error": expected["error"]}
            yield as_sent(whole.request), reply


def large_samples(largest):
    """For each operation, the smallest large vector of each mix of claims, and the largest that is below a size."""
    large = sorted((v for v in load_suite(with_large=True) if v.recipe and v.size < largest), key=lambda v: v.size)
    smallest = {(v.operation, *v.needs, "ok" in v.expect, v.recipe.get("want")): v for v in reversed(large)}
    return [*(v for v in smallest.values() if v.size < 1 << 17), *{v.operation: v for v in large}.values()]


def outline(message):
    """Equal for messages that differ only in their numbers, bytes and lengths."""
    if isinstance(message, dict):
        is_telling = ("op", "want", "error", "layout_tag", "scheme_tag", "value_tag")
        return frozenset((key, own if key in is_telling else outline(own)) for key, own in message.items())
    return frozenset(map(outline, message)) if isinstance(message, list) else type(message)


def one_of_each_kind(pairs):
    return list({(outline(request), outline(reply)): (request, reply) for request, reply in pairs}.values())
