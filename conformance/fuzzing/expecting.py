"""What to expect of a changed input, by the reference's reply, and whether a port that differs is at fault."""

from dataclasses import replace
from functools import cache

from conformance._generated.rules import RULES
from conformance.fuzzing import unsettled
from conformance.runner.judging import judge
from conformance.runner.probing import as_probe, graded_probe, is_probe
from conformance.runner.results import BREAKDOWNS, Claims, Outcome, Result
from conformance.suite import Json, Vector, load_suite

# The reply to a larger request is not kept.
LARGEST_ANSWERED = 1 << 16


@cache
def _mild_rules() -> set[str | None]:
    """The suite grades some cases of a rule more mildly than the rule. We cannot tell which case we have met."""
    return {vector.rule for vector in load_suite() if vector.level == "strict"}


@cache
def _rules_checked_in_containers() -> set[str | None]:
    damaged = (vector for vector in load_suite(with_large=True) if {"tensors", "damage"} <= vector.recipe.keys())
    return {vector.rule for vector in damaged if vector.level == "must"}


def _may_wait(changed: Vector, rule_id: str) -> bool:
    """The reader of a stream or file may leave the contents of buffers to their user, unless the suite says not."""
    if changed.mark is None:
        return rule_id not in _rules_checked_in_containers()
    return RULES[rule_id].error == "invalid_data" and changed.operation.endswith(".read")


def expected(changed: Vector, reply: Json) -> Vector | None:
    """None if there is nothing to hold a port to. Only damage inside a container has no mark."""
    if "ok" in reply:
        is_kept = changed.mark is not None and changed.size <= LARGEST_ANSWERED
        return replace(changed, expect={"ok": reply["ok"]}) if is_kept else None
    if (rule := RULES.get(reply.get("rule") or "")) is None:
        return None
    is_mild = rule.id in _mild_rules() or _may_wait(changed, rule.id)
    level = "strict" if is_mild and rule.level == "must" else rule.level
    doc = f"{changed.doc} It differs from its twin at {changed.mark['field']}." if changed.mark else changed.doc
    return replace(changed, expect={"error": rule.error}, rule=rule.id, level=level, doc=doc)


def reviewed(result: Result, claims: Claims) -> tuple[Result, bool]:
    """A failure on a changed input, judged by what that input has come to need. True if the spec leaves it open.

    Reading the changed bytes takes longer than asking a port, so it waits for a failure.
    """
    structures = unsettled.structures(result.vector) if result.vector.mark else []
    vector = result.vector.needing(need for fields in structures for need in unsettled.needs(fields))
    result = replace(result, vector=vector)
    if is_probe(claims, vector):
        if result.reply:
            result = judge(as_probe(claims, vector, result.reply), result.reply, result.output)
        result = graded_probe(claims, vector, result)
    elif not claims.offer(vector):
        return Result(vector, Outcome.SKIPPED), False
    if vector.level != "contested" and not any(unsettled.doubts(vector, fields) for fields in structures):
        return result, False
    # A breakdown fails at every level. Saved as advisory, its vector claims no more than that.
    return replace(result, vector=replace(vector, level="advisory")), result.outcome not in BREAKDOWNS
