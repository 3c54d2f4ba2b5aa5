"""Asks both ports for each tensor, and says how they differ."""

import hashlib
from dataclasses import dataclass, field, replace

import numpy as np

from conformance._generated.enums import ElementType
from conformance.arrays.numbers import numbers_of
from conformance.arrays.reading import Stored
from conformance.cases.kit.fields import handle
from conformance.checking import slicing
from conformance.checking.model import Item, lacking
from conformance.contents import Contents
from conformance.fuzzing import unsettled
from conformance.recipes.assembling import Part, file_of
from conformance.runner.mismatches import mismatch
from conformance.runner.port import Answered, Port
from conformance.runner.results import Outcome, Result
from conformance.suite import CannotRunError, Json, Vector
from conformance.wire.building import build
from conformance.wire.parsing import tensor_fields
from conformance.wire.spelling import spell


@dataclass
class Finding:
    """What came of one tensor. It was compared unless there is a reason why not."""

    item: Item
    skipped: str = ""
    is_refused_by_reference: bool = False
    # Why the port was not asked for the values, although it was asked for the codes.
    values_skipped: str = ""
    result: Result | None = None
    notes: list[str] = field(default_factory=list)
    saved: Vector | None = None


class Comparison:
    def __init__(self, port: Port, reference: Port) -> None:
        self.port, self.reference = port, reference

    def compare(self, item: Item, *, explain: bool) -> Finding:
        if item.unreadable:
            return Finding(item, item.unreadable)
        ways = {want: item.ways(want) for want in item.wants}
        offered = {want: way for want, own in ways.items() if (way := next(filter(self.port.claims.offer, own), None))}
        missing = min((lacking(self.port.claims, way) for way in ways[item.wants[0]]), key=len)
        reason = f"the port does not claim {', '.join(missing)}" if missing else ""
        for want, way in offered.items():
            finding = self._compare(item, way, ways[want][0], explain=explain)
            if finding.skipped or finding.result:
                return finding
        return Finding(
            item, "" if offered else reason, values_skipped=reason if offered and item.fields["quantization"] else ""
        )

    def _compare(self, item: Item, way: Vector, by_path: Vector, *, explain: bool) -> Finding:
        """The two work at the same time."""
        if self.port.gave_up:
            return Finding(item, self.port.gave_up)
        for port, own in ((self.reference, by_path), (self.port, way)):
            port.ask(port.prepare(replace(own, request=item.request(own))))
        answered, right = self.port.collect(), self.reference.collect()
        if isinstance(right, Result) or "bug" in right.reply:
            detail = right.detail if isinstance(right, Result) else right.reply.get("message")
            raise CannotRunError(f"The reference broke down on {item.located.name!r}, which is our fault: {detail}")
        if (expected := right.question.staged.out) is None or "ok" not in right.reply:
            return Finding(
                item, f"the reference refuses it: {right.reply.get('message')}", is_refused_by_reference=True
            )
        is_by_path = way.operation == "file.fetch"
        expect = {"ok": right.reply["ok"], "out": expected} if is_by_path else {"ok": expected[:].hex()}
        result = answered if isinstance(answered, Result) else answered.judged(replace(way, expect=expect))
        if result.outcome is Outcome.PASS:
            return Finding(item)
        finding = Finding(item, result=replace(result, vector=way))
        if explain:
            self._explain(finding, way, expected, _listed(answered))
        return finding

    def _explain(self, finding: Finding, way: Vector, expected: Contents, actual: Contents) -> None:
        item, shape, are_values = finding.item, way.shape or [], way.id.startswith("check/values")
        found = mismatch(expected, actual, shape, are_values=are_values) if len(actual) == len(expected) else None
        tensor, wrong = item.stored(), found.first if found else (0,) * len(shape)
        if found and item.located.buffers:
            finding.notes.append(_code_and_scale(tensor, wrong))
        whole = np.frombuffer(expected[:], np.uint8).reshape(*shape, -1) if len(expected) else np.zeros(0, np.uint8)

        def vector_of(box: slicing.Box) -> Vector:
            own = slicing.sliced(tensor, box)
            handles = [handle(len(buffer)) for buffer in own.buffers]
            descriptor = build("tensor_descriptor", own.fields | {"buffers": handles, "later_fields": b""}).data
            part = Part(item.located.name, descriptor, replace(own, fields=tensor_fields(descriptor)))
            return _alone(way, [part], whole[tuple(slice(own.start, own.stop) for own in box)].tobytes())

        saved = None
        if whole.size and shape and slicing.can_be_sliced(item.fields):
            box = slicing.smallest_failing(item.fields, wrong, lambda box: self._fails(vector_of(box)))
            if list(map(len, box)) != shape:
                saved = vector_of(box)
                finding.notes.append(f"The slice [{', '.join(f'{own.start}:{own.stop}' for own in box)}] still fails.")
        parts = [Part(part.located.name, part.located.descriptor, part.stored()) for part in item.parts()]
        saved = saved or _alone(way, parts, whole.tobytes())
        if not self._fails(saved) and not self.port.gave_up:
            finding.notes.append(
                "The tensor passes on its own, so the fault lies in its place in the file or in what came before."
            )
            return
        if points := _contested(parts):
            finding.notes.append(f"The spec may be read in several ways here: {', '.join(points)}.")
        finding.saved = saved

    def _fails(self, vector: Vector) -> bool:
        (result,) = self.port.run([vector])
        return result.is_failure and result.outcome is not Outcome.NOT_RUN


def _listed(answered: Answered | Result) -> Contents:
    if isinstance(answered, Result) or "ok" not in answered.reply:
        return b""
    try:
        return answered.question.staged.out or bytes.fromhex(answered.reply["ok"])
    except TypeError, ValueError:
        return b""


def _code_and_scale(tensor: Stored, wrong: tuple[int, ...]) -> str:
    index = list(map(np.array, wrong))
    if tensor.kind == "sparse" and tensor.addresses(index) < 0:
        return "Nothing is stored there."
    code, scheme = tensor.elements(index), tensor.fields["quantization"]
    if not scheme:
        return f"Its stored bits are 0x{code.tobytes()[::-1].hex()}."
    scale, zero_point = tensor.parameters(index)
    number = numbers_of(ElementType(tensor.fields["element_type"]), code)
    which = f" (scale {tensor.parameter_indices(index)} of its buffer)" if "scale_buffer_index" in scheme else ""
    shift = f", and its zero point {zero_point}" if zero_point else ""
    return f"Its code is {number:g} ({int(code):#04x}), its scale {scale:.9g}{which}{shift}."


def _alone(way: Vector, parts: list[Part], listed: bytes) -> Vector:
    """The same request on these tensors and no others."""
    descriptor, tensor = parts[0].descriptor, parts[0].tensor
    stream = b"".join(piece for part in parts for piece in (part.descriptor, *part.tensor.buffers))
    request: Json = {"hex": stream.hex()}
    expect: Json = {"ok": listed.hex()}
    if way.operation == "file.fetch":
        request, expect = (
            {"path": file_of(parts)},
            {"ok": {"descriptor": spell("tensor_descriptor", tensor.fields)}, "out": listed},
        )
    elif tensor.buffers:
        request = {"hex": descriptor.hex(), "buffers": [buffer.hex() for buffer in tensor.buffers]}
    id_ = f"{way.id.rpartition('/')[0]}/{hashlib.sha256(way.operation.encode() + stream).hexdigest()[:12]}"
    changes: Json = {"shape": tensor.fields["shape"], "size": 2 * (len(stream) + len(listed))}
    return replace(
        way,
        id=id_,
        doc=f"From {way.doc[0].lower()}{way.doc[1:]}",
        request=way.request | request,
        expect=expect,
        **changes,
    )


def _contested(parts: list[Part]) -> list[str]:
    probes = (
        Vector("", "", "", "", {"op": "tensor.values", "hex": part.descriptor.hex()})
        for part in parts
        if part.tensor.buffers
    )
    found = {point for probe in probes for own in unsettled.structures(probe) for point in unsettled.doubts(probe, own)}
    is_quantized = any(part.tensor.fields["quantization"] for part in parts)
    return sorted(found if is_quantized else found - {"affine-overflow"})
