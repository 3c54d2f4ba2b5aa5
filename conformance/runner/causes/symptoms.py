"""The way in which a vector fails, apart from which vector it is."""

import re
from enum import Enum, auto
from typing import NamedTuple

from conformance.runner.results import Outcome, Result
from conformance.suite import Json


class Way(Enum):
    WRONG = auto()
    REFUSES = auto()
    ACCEPTS = auto()
    OTHER_CODE = auto()
    MIXED_READINGS = auto()
    UNSUPPORTED = auto()
    CRASH = auto()
    TIMEOUT = auto()
    BUG = auto()
    BAD_REPLY = auto()


class Symptom(NamedTuple):
    way: Way
    # What else the failures of one bug tend to share: a rule, a field, a pattern, or the port's own words.
    sign: str = ""


def symptom_of(result: Result) -> Symptom:
    vector, reply = result.vector, result.reply or {}
    if result.outcome is not Outcome.FAIL:
        return Symptom(Way[result.outcome.name], _gist(words_of(result)))
    if result.is_unsupported:
        return Symptom(Way.UNSUPPORTED)
    if result.error_agrees is False and not vector.point:
        return Symptom(Way.OTHER_CODE)
    if result.readings:
        return Symptom(Way.MIXED_READINGS, vector.point or "")
    if "error" in reply:
        return refusal_of(reply)
    if all("error" in answer for answer in vector.expectations.values()):
        return Symptom(Way.ACCEPTS, vector.topic)
    return Symptom(Way.WRONG, field_of(result) or (result.pattern.general if result.pattern else ""))


def words_of(result: Result) -> str:
    """The last line of what the port said as it refused, reported a bug or crashed."""
    reply = result.reply or {}
    said = reply.get("bug") or reply.get("message") or (result.output if result.outcome is Outcome.CRASH else "")
    return str(said).strip().rpartition("\n")[2]


def refusal_of(reply: Json) -> Symptom:
    return Symptom(Way.REFUSES, f"{reply['error']}: {_gist(str(reply.get('message', '')))}")


def field_of(result: Result) -> str:
    """The field that is wrong, wherever its descriptor stands in the answer."""
    return re.sub(r"\[\d+\]", "", result.path).rpartition("descriptor.")[2]


def _gist(said: str) -> str:
    """Without the numbers and the names in quotes, which differ from one input to the next."""
    return re.sub(r"""'[^']*'|"[^"]*"|\w*\d\w*|\W""", "", said[:200])
