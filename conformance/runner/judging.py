"""Judges one reply against one vector."""

import json
from dataclasses import replace

from conformance.contents import Contents
from conformance.recipes.digests import LARGEST_HASHED, digest
from conformance.runner.comparing import compare, correction_difference, is_hex
from conformance.runner.differences import Difference
from conformance.runner.results import Outcome, Result
from conformance.suite import Json, Vector

# Of a larger reply, a result keeps only the start.
_LARGEST_KEPT = 1 << 16
_KEPT_START = 512


def judge(vector: Vector, reply: Json, output: str = "", out: Contents | None = None) -> Result:
    """`out` is the file that the port has written, where an operation has one."""
    if vector.recipe and "ok" in reply and "answer" in vector.recipe:
        if _has_digest(vector, reply["ok"], out):
            return Result(vector, Outcome.PASS, reply={"ok": None}, output=output, readings=("",))
        from conformance.recipes.deriving import in_full

        result = replace(_result(in_full(vector), reply, out), vector=vector)
    else:
        result = _result(vector, reply, out)
    result.output = output
    if "ok" in reply and (vector.recipe or vector.size > _LARGEST_KEPT):
        result.reply = reply | {"ok": _abridged(reply["ok"]) if result.is_failure else None}
    return result


def _has_digest(vector: Vector, answer: object, out: Contents | None) -> bool:
    if len(out or b"") <= LARGEST_HASHED and digest(answer, out) == vector.recipe["answer"]:
        return True
    if vector.operation != "tensor.values" or not is_hex(answer) or len(answer) % 8:
        return False
    from conformance.runner.mismatches import with_one_nan

    return bool(digest(with_one_nan(bytes.fromhex(answer)).hex()) == vector.recipe["answer"])


def _abridged(answer: object) -> object:
    text = answer if isinstance(answer, str) else json.dumps(answer)
    return answer if len(text) <= _KEPT_START else f"{text[:_KEPT_START]}... ({len(text)} characters)"


def _result(vector: Vector, reply: Json, out: Contents | None) -> Result:
    message = f" ({reply['message']})" if reply.get("message") else ""
    if "bug" in reply:
        return Result(vector, Outcome.BUG, f"The port reported a bug: {reply['bug']}{message}", reply)
    if "error" in reply and not (reply["error"] and isinstance(reply["error"], str)):
        return Result(
            vector, Outcome.BAD_REPLY, "The port's `error` is no code: a refusal names one, as a string.", reply
        )
    if "unsupported" in reply:
        return Result(vector, Outcome.FAIL, f"The port claims this, but answered unsupported{message}.", reply)
    differences = {
        name: _difference(vector, expected, reply, message, out) for name, expected in vector.expectations.items()
    }
    right = tuple(name for name, difference in differences.items() if difference is None)
    if not right:
        # Of several readings, the one that accepts the input tells most about what went wrong.
        difference = max(filter(None, differences.values()), key=lambda found: bool(found.path))
        return Result(vector, Outcome.FAIL, reply=reply, **difference._asdict())
    agrees = reply["error"] == vector.expectations[right[0]]["error"] if "error" in reply else None
    return Result(vector, Outcome.PASS, reply=reply, readings=right, error_agrees=agrees)


def _difference(vector: Vector, expected: Json, reply: Json, message: str, out: Contents | None) -> Difference | None:
    if "error" in expected:
        if "error" in reply:
            return None
        if "corrected" not in expected:
            return Difference("The port accepted input that it should refuse.")
        if found := correction_difference(vector.operation, expected["corrected"], reply["ok"]):
            detail = f"The port neither refused these fields nor corrected them. {found.detail}"
            return Difference(detail, sides=found.sides)
        return None
    if "error" in reply:
        return Difference(f"The port refused valid input: {reply['error']}{message}")
    return compare(vector, expected, reply["ok"], out or b"")
