"""Ports that use a freedom of the adapter protocol."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from conformance.runner.function_port import Answer
from conformance.suite import Json, manifest
from tools.mutation.lawful.lawful_port import READING, WRITING, Change, LawfulPort, refusal, rewriting

_WITH_OBJECTS = ("quant.decode", "tensor.decode", "stream.read", "file.read")
_OTHER_NAN = 0xFFA5A5A5


def _with_extra_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_extra_keys(inner) for key, inner in value.items()} | {"remark": "unasked"}
    return list(map(_with_extra_keys, value)) if isinstance(value, list) else value


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value


def _with_other_nans(request: Json, reply: Json) -> str:
    values = np.frombuffer(bytes.fromhex(reply["ok"]), "<f4")
    return np.where(np.isnan(values), np.uint32(_OTHER_NAN), values.view("<u4")).tobytes().hex()


def _backwards(request: Json, reply: Json) -> Json:
    return {section: entries[::-1] for section, entries in reply["ok"].items()}


def _own_errors(request: Json, reference: Answer) -> Json:
    reply = reference(request)
    return refusal("Nein, das geht nicht.") if "error" in reply else reply


def _chatty(request: Json, reference: Answer) -> Json:
    return reference(request) | {"message": "Done."}


def _port(name: str, freedom: str, operations: tuple[str, ...], change: Change, *, at_size: bool = False) -> LawfulPort:
    return LawfulPort(f"protocol/{name}", freedom, "", operations, change, at_size=at_size)


def ports() -> Iterator[LawfulPort]:
    yield _port(
        "extra-keys",
        "Every object of an answer has a key that nobody asked for.",
        _WITH_OBJECTS,
        rewriting(lambda request, reply: _with_extra_keys(reply["ok"])),
    )
    yield _port(
        "nulls-left-out",
        "A key whose value would be null is left out.",
        _WITH_OBJECTS,
        rewriting(lambda request, reply: _without_nulls(reply["ok"])),
    )
    yield _port(
        "other-nans",
        "Each NaN among the values is a negative, signalling one with a payload.",
        ("tensor.values",),
        rewriting(_with_other_nans),
        at_size=True,
    )
    yield _port(
        "any-order", "A file's tensors and metadata are listed backwards.", ("file.read",), rewriting(_backwards)
    )
    yield _port("own-errors", "Every refusal has the same text, which is no code.", READING + WRITING, _own_errors)
    yield _port("messages", "A right answer comes with a message.", ("quant.decode", "tensor.pack"), _chatty)
    yield LawfulPort(
        "protocol/no-quantizer",
        "It lists its operations, and leaves out the advisory one that chooses scales.",
        "",
        ("tensor.quantize",),
        lambda request, reference: {"unsupported": request["op"]},
        {"operations": [name for name in manifest()["operations"] if name != "tensor.quantize"]},
    )
