"""Valid input that uses what a port does not claim. The port may refuse it, but may not misread it."""

from dataclasses import replace
from typing import Any

from conformance.runner.results import Claims, Outcome, Result
from conformance.suite import Json, Vector

_READING = ("decode", "buffer_size", "elements", "values", "read")
# For each claim, what a port without it may leave out of an answer.
_OMITTED = {
    "statistics": ("statistics",),
    "composites": ("composite_member", "members"),
    "file_metadata": ("metadata",),
}
_SKIPPABLE_SECTIONS = {"statistics", "composites"}


def is_probe(claims: Claims, vector: Vector) -> bool:
    """Profiles stand for operations that the port lacks. Only `quantization` also stands for a kind of tensor."""
    if vector.profile not in claims.profiles or vector.operation not in claims.operations or vector.recipe:
        return False
    is_valid_input = vector.level == "must" and "ok" in vector.expectations[""]
    missing = claims.lacking(vector)
    is_reading = vector.operation.partition(".")[2] in _READING
    return is_valid_input and is_reading and bool(missing) and not missing & {"reader", "numerics"}


def as_probe(claims: Claims, vector: Vector, reply: Json) -> Vector:
    """The vector, without the parts of its answer that the port has left out and may leave out."""
    keys = {key for claim in claims.lacking(vector) for key in _OMITTED.get(claim, ())}
    left_out = {key for key in keys if not _holds(reply.get("ok"), key)}
    return replace(vector, expect={"ok": _without(vector.expectations[""]["ok"], left_out)}) if left_out else vector


def _holds(answer: Any, key: str) -> bool:
    if isinstance(answer, dict):
        return bool(answer.get(key)) or _holds(list(answer.values()), key)
    return isinstance(answer, list) and any(_holds(own, key) for own in answer)


def _without(answer: Any, keys: set[str]) -> Any:
    if isinstance(answer, dict):
        return {key: _without(own, keys) for key, own in answer.items() if key not in keys}
    return [_without(own, keys) for own in answer] if isinstance(answer, list) else answer


def graded_probe(claims: Claims, vector: Vector, result: Result) -> Result:
    """A probe earns nothing, so one that goes well counts as skipped."""
    if result.outcome is Outcome.NOT_RUN:
        return result
    missing, reply = claims.lacking(vector), result.reply or {}
    is_refusal = result.outcome is Outcome.FAIL and bool(reply.keys() & {"error", "unsupported"})
    has_to_skip = _has_to_skip(claims, vector)
    if result.outcome is Outcome.PASS or (is_refusal and not has_to_skip):
        return Result(vector, Outcome.SKIPPED)
    duty = "it has to skip that section" if has_to_skip else "it has to refuse this, or else get it right"
    detail = f"The port does not claim {', '.join(sorted(missing))}, so {duty}."
    return replace(result, vector=vector, detail=detail if is_refusal else f"{detail} {result.detail}")


def _has_to_skip(claims: Claims, vector: Vector) -> bool:
    """A reader skips by the descriptor's length, which is no help if it wants a later section."""
    missing, sections = claims.lacking(vector), {*_SKIPPABLE_SECTIONS, "extension_types"}.intersection(vector.needs)
    return vector.profile == "reader" and missing <= _SKIPPABLE_SECTIONS and missing == sections
