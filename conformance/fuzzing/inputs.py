"""From a plan to a valid request, with the oracle's answer."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from conformance._generated.construct_grammar import CONSTANTS
from conformance.cases.kit import fields as make
from conformance.cases.kit.sample import Sample
from conformance.cases.large.drafts import bare
from conformance.contents import Patchwork
from conformance.fuzzing.containers import planned_container
from conformance.fuzzing.plans import Plan, UnfitError
from conformance.fuzzing.tensors import Use, planned_scheme, planned_tensor
from conformance.recipes.deriving import derived
from conformance.recipes.filling import filled
from conformance.runner.results import Claims
from conformance.suite import Vector
from conformance.wire.annotating import Note, annotate

DOC = "Found by fuzzing."
# The profiles that a port has to claim before an operation is put to it.
PROFILES = {
    "quant.decode": {"quantization"},
    "quant.encode": {"quantization"},
    "tensor.decode": {"reader"},
    "tensor.elements": {"reader"},
    "tensor.values": {"numerics"},
    "tensor.encode": {"writer"},
    "tensor.pack": {"writer"},
    "stream.read": {"streams"},
    "stream.write": {"streams", "writer"},
    "composite.elements": {"streams"},
    "file.read": {"files"},
    "file.write": {"files", "writer"},
    "file.fetch": {"disk", "files"},
    "file.copy": {"disk", "files", "writer"},
    "stream.pipe": {"disk", "streams"},
}


def operations_of(claims: Claims) -> list[str]:
    claimed = [own for own, needs in PROFILES.items() if own in claims.operations and needs <= set(claims.profiles)]
    return [own for own in claimed if own != "composite.elements" or "composites" in claims.features]


@dataclass(frozen=True)
class Input:
    plan: Plan
    valid: Vector
    # The same as a recipe, if it has buffers, and where the plan's tensor is in a container.
    recipe: Vector | None = None
    position: int | None = None

    @cached_property
    def notes(self) -> dict[str, Note]:
        """The fields of the request's bytes, by path."""
        return {note.path: note for note in annotate(self.valid.operation, self.valid.data or b"") if note.path}


def _size(message: Any) -> int:
    """About the characters of its JSON, at a fraction of the cost of encoding it."""
    if isinstance(message, dict):
        return sum(map(len, message)) + _size(list(message.values()))
    if isinstance(message, list):
        # A long list holds things of one kind.
        return sum(map(_size, message)) if len(message) < 16 else len(message) * max(map(_size, message[-4:]))
    if isinstance(message, Patchwork):
        return 2 * sum(len(run) for _, run in message.runs) + len(message) // 1024
    return len(message) + 8 if isinstance(message, str | bytes) else 8


def _without_checksum(given: Input) -> Input:
    """Then a change to the index reaches the rules behind the checksum."""
    data, flags, checksum = bytearray(given.valid.data or b""), given.notes["header.flags"], "trailer.index_crc32c"
    for note, new in ((flags, flags.value & ~CONSTANTS["file_header"]["has_checksum"]), (given.notes[checksum], 0)):
        data[note.start : note.stop] = new.to_bytes(note.stop - note.start, "little")
    return replace(given, valid=replace(given.valid, request=given.valid.request | {"hex": data.hex()}))


def _descriptor(plan: Plan, operation: str, claims: Claims) -> Vector:
    if operation.startswith("quant."):
        fields = planned_scheme(plan, claims)
    else:
        fields = planned_tensor(plan, Use(claims, is_written=operation == "tensor.encode"))
        fields["buffers"] = [make.handle(len(buffer)) for buffer in filled(fields, str(plan.seed)).buffers]
    sample = Sample("fuzz/fuzz", "", DOC, fields)
    return (sample.decoded() if operation.endswith(".decode") else sample.encoded()).vector


def _recipe(plan: Plan, operation: str, claims: Claims) -> tuple[Vector, int | None]:
    family, _, action = operation.partition(".")
    if family != "tensor":
        return planned_container(plan, operation, claims)
    is_packed = action == "pack"
    use = Use(claims, is_written=is_packed, is_listed=True, is_packed=is_packed, is_evaluated=action == "values")
    # Under any other name, a paged tensor to pack would get just one sequence.
    return bare("fuzz", action, f"{plan.seed}-sequences", DOC, planned_tensor(plan, use)), None


def input_of(plan: Plan, operation: str, claims: Claims) -> Input:
    if operation.endswith((".decode", ".encode")):
        return Input(plan, _descriptor(plan, operation, claims))
    recipe, position = _recipe(plan, operation, claims)
    if not claims.cover(recipe):
        raise UnfitError(", ".join(claims.lacking(recipe)))
    whole = derived(recipe)
    given = Input(plan, replace(whole, doc=DOC, size=_size([whole.request, whole.expect])), recipe, position)
    is_short_file = operation == "file.read" and (position or 0) < 8 and plan.made.get("values", 0) < 8
    return _without_checksum(given) if is_short_file and plan.flag("no_checksum") else given
