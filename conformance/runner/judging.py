"""Judges one reply against one vector."""

from __future__ import annotations

from conformance.runner.comparing import Difference, compare
from conformance.runner.results import Outcome, Result
from conformance.suite import Json, Vector


def judge(vector: Vector, reply: Json, output: str = "") -> Result:
    result = _result(vector, reply)
    result.output = output
    return result


def _result(vector: Vector, reply: Json) -> Result:
    message = f" ({reply['message']})" if reply.get("message") else ""
    if "bug" in reply:
        return Result(vector, Outcome.BUG, f"The port reported a bug: {reply['bug']}{message}", reply)
    if "unsupported" in reply:
        return Result(vector, Outcome.FAIL, f"The port claims this, but answered unsupported{message}.", reply)
    differences = {
        name: _difference(vector, expected, reply, message) for name, expected in vector.expectations.items()
    }
    right = tuple(name for name, difference in differences.items() if difference is None)
    if not right:
        # Of several readings, the one that accepts the input tells most about what went wrong.
        difference = max(filter(None, differences.values()), key=lambda found: bool(found.path))
        return Result(vector, Outcome.FAIL, difference.detail, reply, path=difference.path)
    agrees = reply["error"] == vector.expectations[right[0]]["error"] if "error" in reply else None
    return Result(vector, Outcome.PASS, reply=reply, readings=right, error_agrees=agrees)


def _difference(vector: Vector, expected: Json, reply: Json, message: str) -> Difference | None:
    if "error" in expected:
        return None if "error" in reply else Difference("The port accepted input that it should refuse.")
    if "error" in reply:
        return Difference(f"The port refused valid input: {reply['error']}{message}")
    return compare(vector, expected, reply["ok"])
