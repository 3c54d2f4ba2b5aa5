"""A lawful port, as a function around the reference."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from conformance.runner.function_port import Answer
from conformance.suite import Json

# Gets a request and the reference. It never changes the request or the reference's reply in place.
Change = Callable[[Json, Answer], Json]

# By "point/reading": the operations that a port changes to take that reading, and how.
Readings = dict[str, tuple[Collection[str], Change]]

ONE_TENSOR = ("tensor.decode", "tensor.buffer_size", "tensor.elements", "tensor.values")
CONTAINERS = ("stream.read", "composite.elements", "file.read", "file.fetch")
# A pipe can be read only once, so `stream.pipe` is left to ports that never ask twice.
READING = ("quant.decode", *ONE_TENSOR, *CONTAINERS)
WRITING = ("quant.encode", "tensor.encode", "tensor.pack", "stream.write", "file.write")


def refusal(why: str) -> Json:
    return {"error": why}


@dataclass(frozen=True)
class LawfulPort:
    id: str
    freedom: str
    # A place in the spec, such as "metadata.md § Flags". A freedom of our own protocol has none.
    source: str
    operations: Collection[str]
    change: Change
    # The keys of the reply to `hello` that are not the reference's.
    claims: Json = field(default_factory=dict)
    # False spares it the large vectors, where they would only repeat the small ones at a far higher cost.
    at_size: bool = True
    # The contested point and the reading that the report has to name.
    reading: tuple[str, str] | None = None

    def around(self, reference: Answer) -> Answer:
        def answer(request: Json) -> Json:
            if request["op"] == "hello":
                return {"ok": reference(request)["ok"] | self.claims}
            return self.change(request, reference) if request["op"] in self.operations else reference(request)

        return answer


def rewriting(rewrite: Callable[[Json, Json], object]) -> Change:
    """`rewrite` gets the request and the reference's reply, and gives another `ok`. Refusals stay as they are."""

    def change(request: Json, reference: Answer) -> Json:
        reply = reference(request)
        return {"ok": rewrite(request, reply)} if "ok" in reply else reply

    return change
