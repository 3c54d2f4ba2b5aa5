"""What the ports are asked to write: the suite's valid writing vectors, and the data of some of its reading ones."""

from dataclasses import dataclass
from typing import Any

from conformance._generated.construct_grammar import ENTRIES
from conformance.cases.kit.claims import container_needs, needs_of
from conformance.interop.quantizers import large_requests
from conformance.recipes.deriving import derived
from conformance.suite import CannotRunError, Json, Vector, load_suite, manifest, select
from conformance.wire.containers import File, read_stream, stream_tensors
from conformance.wire.parsing import tensor_fields
from conformance.wire.spelling import ENTRY_OF_FAMILY, spell

# What each writing operation makes.
PRODUCTS = {
    "quant.encode": "quantization descriptors",
    "tensor.encode": "tensor descriptors",
    "tensor.pack": "packed tensors",
    "tensor.quantize": "quantized values",
    "stream.write": "streams",
    "file.write": "files",
    "file.copy": "files",
}
# For each family of reading operations, the operation and the profile that write its input.
_WRITTEN_BY = {
    "quant": ("quant.encode", "quantization"),
    "tensor": ("tensor.encode", "writer"),
    "stream": ("stream.write", "streams"),
    "composite": ("stream.write", "streams"),
    "file": ("file.write", "files"),
}


@dataclass(frozen=True)
class Source:
    """A request to write, in full. If it is made from a reading vector, that is its `origin`."""

    request: Vector
    origin: Vector | None = None

    @property
    def is_optional(self) -> bool:
        """Whether a writer may decline it."""
        return self.request.level != "must"


def chosen_vectors(filters: dict[str, list[str]], *, quick: bool) -> list[Vector]:
    """Those that give something to write, or to read on a contested point."""
    large = large_requests()
    usable = [vector for vector in load_suite(with_large=True) if _is_usable(vector)]
    try:
        chosen = select([*usable, *large], **filters)
    except CannotRunError as error:
        raise CannotRunError(f"{error} interop takes the vectors that write valid data, and contested ones.") from None
    if quick:
        left_out = {vector.id for vector in large}
        chosen = [vector for vector in chosen if not vector.recipe and vector.id not in left_out]
    if not chosen:
        raise CannotRunError("No vector is left to run: leave out --quick.")
    return chosen


def _is_usable(vector: Vector) -> bool:
    is_wanted = vector.operation in (*PRODUCTS, "composite.elements") or bool(vector.point)
    return is_wanted and not vector.is_huge and accepting_answer(vector) is not None


def accepting_answer(vector: Vector) -> Json | None:
    return next((answer for answer in vector.expectations.values() if "ok" in answer), None)


def is_ruled_valid(vector: Vector) -> bool:
    ruling = manifest()["points"][vector.point]["ruling"] if vector.point else ""
    return "ok" in vector.expectations.get(ruling, {})


def source_of(vector: Vector) -> Source | None:
    whole = derived(vector) if vector.recipe else vector
    if vector.operation in PRODUCTS:
        return Source(whole)
    # A reader's freedom to check late says nothing of what a writer emits.
    if vector.point and manifest()["points"][vector.point].get("may_mix"):
        return None
    family = vector.operation.partition(".")[0]
    # How a file is laid out is the writer's choice, so no request leads to the very bytes of a doubtful one.
    if family == "file" and not is_ruled_valid(vector):
        return None
    operation, profile = _WRITTEN_BY[family]
    request, needs = _contents(whole, family)
    expect = {"ok": whole.request["hex"]}
    # The suite does not demand that a port writes this, so it may decline.
    writing = Vector(
        vector.id, profile, "advisory", vector.doc, {"op": operation, **request}, expect=expect, size=whole.size
    )
    return Source(writing.needing(needs), whole)


def _contents(vector: Vector, family: str) -> tuple[Json, set[str]]:
    """What the input of a reading vector says, and the claims that it takes to write that."""
    data = bytes.fromhex(vector.request["hex"])
    if family in ENTRY_OF_FAMILY:
        entry = ENTRY_OF_FAMILY[family]
        # Only Construct can be told to let a contested rule pass.
        spelled = spell(entry, ENTRIES[entry].parse(data, rules=False))
        return {"descriptor": spelled}, needs_of(_with_integers(spelled), to_write=True)
    located = File(data).tensors() if family == "file" else stream_tensors(data)
    needs = container_needs([tensor_fields(tensor.descriptor) for tensor in located], to_write=True)
    if family == "file":
        return (accepting_answer(vector) or {})["ok"], needs | set(vector.needs)
    return read_stream(data), needs


def _with_integers(spelled: Any) -> Any:
    if isinstance(spelled, dict):
        return {key: _with_integers(own) for key, own in spelled.items()}
    if isinstance(spelled, list):
        return list(map(_with_integers, spelled))
    return int(spelled) if isinstance(spelled, str) and spelled.isdigit() else spelled
