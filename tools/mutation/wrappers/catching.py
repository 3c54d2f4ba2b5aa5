"""Puts every wrapper before the runner's judge, on the vectors of a default run."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

from conformance.recipes.deriving import request_of
from conformance.runner.function_port import FunctionPort
from conformance.runner.judging import judge
from conformance.runner.results import Outcome
from conformance.suite import Json, Vector
from hurray_ref.adapter import answer
from tools.mutation.wrappers.wrapper import Wrapper


def _in_hex(wrappers: list[Wrapper], vectors: list[Vector]) -> Iterator[tuple[Wrapper, str]]:
    """The reference answers each vector once, for all of them."""
    for vector in vectors:
        if not wrappers:
            return
        request = json.loads(json.dumps(request_of(vector), default=bytes.hex)) if vector.recipe else vector.request
        right, survivors = answer(request), []

        def remembering(asked: Json, request: Json = request, right: Json = right) -> Json:
            return right if asked is request else answer(asked)

        for wrapper in wrappers:
            reply = wrapper.around(remembering)(request)
            if reply != right and judge(vector, reply).outcome is Outcome.FAIL:
                yield wrapper, vector.id
            else:
                survivors.append(wrapper)
        wrappers = survivors


def _on_disk(wrappers: list[Wrapper], vectors: list[Vector]) -> Iterator[tuple[Wrapper, str]]:
    """Each vector's file is made once, for all of them."""
    with FunctionPort(answer) as port:
        for vector in vectors:
            for wrapper in list(wrappers):
                port.answer = wrapper.around(answer)
                if next(port.run([vector])).outcome is Outcome.FAIL:
                    wrappers.remove(wrapper)
                    yield wrapper, vector.id


def witnesses(wrappers: Sequence[Wrapper], suite: list[Vector]) -> Iterator[tuple[Wrapper, str]]:
    """Each wrapper that gets a `must` vector wrong, with the smallest such vector. A breakdown does not count."""
    by_operation = defaultdict(list)
    for wrapper in wrappers:
        by_operation[wrapper.operation].append(wrapper)
    for operation, own in by_operation.items():
        vectors = sorted((v for v in suite if v.operation == operation and v.level == "must"), key=lambda v: v.size)
        yield from (_on_disk if vectors and vectors[0].profile == "disk" else _in_hex)(own, vectors)
