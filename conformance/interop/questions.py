"""What a reader is asked about the bytes that a writer has made. The right answer is what the writer was given."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from conformance.arrays import addressing
from conformance.arrays.numbers import has_values
from conformance.arrays.reading import ZERO_POINT_TYPE, Stored
from conformance.cases.kit.claims import needs_of
from conformance.cases.kit.fields import ROW_MAJOR
from conformance.checking.model import Item
from conformance.contents import Contents, OnDisk, Patchwork
from conformance.interop import points, quantizers
from conformance.interop.sources import Source, accepting_answer
from conformance.runner.results import Claims
from conformance.suite import Json, Vector
from conformance.wire.building import build
from conformance.wire.containers import File, list_members, read_file
from conformance.wire.parsing import parse, tensor_fields
from conformance.wire.spelling import ENTRY_OF_FAMILY, spell

# A writer may pad each buffer to megabytes. A file above this is read only by its path.
_LARGEST_IN_HEX = 1 << 26
_MOST_FETCHED = 1 << 22
_LARGEST_WIDENED = 1 << 20
_PIPE_PIECES = ["13", "997", "2", "4099", "65537", "61", "16384"]
_WRITING_CLAIMS = ("writer", "writes_", "packs_", "checks_packing", "disk")


@dataclass(frozen=True)
class Question:
    """`point` is a contested point that the bytes touch by the writer's own choice."""

    vector: Vector
    point: str | None = None


class Questions:
    """Those on one source. What does not depend on the writer is worked out once, and only if a reader can be asked."""

    def __init__(self, source: Source, readers: list[Claims]) -> None:
        self.source, self.asked, self.readers = source, source.request, readers

    @property
    def ours(self) -> Any:
        """What the suite itself would write, if it has an answer."""
        answer = accepting_answer(self.asked) or {}
        return answer.get("out", answer.get("ok"))

    def on(self, written: Any, *, is_right: bool) -> Iterator[Question]:
        """`written` is the answer of a writer, or the file that it has copied. Only a right one can be parsed."""
        operation, origin = self.asked.operation, self.source.origin
        if operation.startswith("file."):
            yield from self._on_file(written, is_right)
        elif origin:
            yield Question(self._as_origin(origin, written))
        elif operation == "tensor.pack":
            yield from map(Question, self._on_tensor(self.asked.request["hex"], written, self._packed))
        elif operation == "tensor.quantize":
            tensor = quantizers.tensor_of(self.asked.request, written)
            descriptor, buffers = build("tensor_descriptor", tensor.fields).data, [own.hex() for own in tensor.buffers]
            point = points.point_of_scales(tensor)
            yield from (Question(own, point) for own in self._on_tensor(descriptor.hex(), buffers, _Listed(tensor)))
        elif operation == "stream.write":
            yield from map(Question, self._on_stream(written))
        else:
            yield Question(self._on_descriptor(written, is_right))

    def _vector(self, profile: str, request: Json, answer: Any, needs: Iterable[str] = ()) -> Vector:
        asked = self.asked
        reading = Vector(asked.id, profile, "must", asked.doc, request, expect={"ok": answer}, size=asked.size)
        return reading.needing([*needs, *(need for need in asked.needs if not need.startswith(_WRITING_CLAIMS))])

    def _is_offered(self, vector: Vector) -> bool:
        return any(claims.offer(vector) for claims in self.readers)

    def _as_origin(self, origin: Vector, written: str) -> Vector:
        def with_length(answer: Json) -> Json:
            is_decoded = isinstance(answer.get("ok"), dict) and written != origin.request["hex"]
            return {"ok": _without(answer["ok"], "consumed")} if is_decoded else answer

        readings = origin.readings and {name: with_length(answer) for name, answer in origin.readings.items()}
        return replace(origin, request=origin.request | {"hex": written}, readings=readings)

    def _on_descriptor(self, written: str, is_right: bool) -> Vector:
        family = self.asked.operation.partition(".")[0]
        answer = {"descriptor": self.asked.request["descriptor"]}
        if is_right:
            answer["consumed"] = str(parse(ENTRY_OF_FAMILY[family], bytes.fromhex(written))[1])
        profile = "reader" if family == "tensor" else self.asked.profile
        return self._vector(profile, {"op": f"{family}.decode", "hex": written}, answer)

    @cached_property
    def _packed(self) -> _Listed:
        request = self.asked.request
        lengths = list(map(int, request["lengths"])) if "lengths" in request else None
        fields = tensor_fields(bytes.fromhex(request["hex"]))
        return _Listed(Stored(fields, list(map(bytes.fromhex, self.ours)), lengths), request["elements"])

    def _on_tensor(self, descriptor: str, buffers: list[str], listed: _Listed) -> Iterator[Vector]:
        fields = listed.tensor.fields
        request = {"hex": descriptor, "buffers": buffers}
        request |= {"lengths": self.asked.request["lengths"]} if "lengths" in self.asked.request else {}
        needs = [] if fields["layout"]["layout_tag"] == ROW_MAJOR["layout_tag"] else ["reader"]
        # The values of plain elements add little, and are four bytes each.
        is_valued = fields["quantization"] or self.asked.size <= _LARGEST_WIDENED
        for want, profile in (("elements", "reader"), ("values", "numerics")):
            vector = self._vector(profile, {"op": f"tensor.{want}", **request}, None, needs)
            if self._is_offered(vector) and (want == "elements" or (is_valued and _has_settled_values(listed.tensor))):
                answer = getattr(listed, want)
                yield replace(vector, expect={"ok": answer}, shape=fields["shape"], size=vector.size + len(answer))

    def _on_stream(self, written: str) -> Iterator[Vector]:
        contents = {"tensors": self.asked.request["tensors"]}
        yield self._vector("streams", {"op": "stream.read", "hex": written}, contents)
        request = {"op": "stream.pipe", "path": bytes.fromhex(written), "pieces": _PIPE_PIECES}
        yield self._vector("disk", request, contents, ["streams"])

    @cached_property
    def _file_contents(self) -> Json:
        if self.asked.operation == "file.copy":
            return read_file(self.ours)
        tensors = [_without(tensor, "members") for tensor in self.asked.request["tensors"]]
        list_members(tensors)
        return {"tensors": tensors, "metadata": self.asked.request["metadata"]}

    def _on_file(self, written: str | Contents, is_right: bool) -> Iterator[Question]:
        data = bytes.fromhex(written) if isinstance(written, str) else written
        point = points.point_of_file(File(data)) if is_right and self._may_lack_data else None
        whole = self._vector("files", {"op": "file.read"}, None)
        if len(data) <= _LARGEST_IN_HEX and self._is_offered(whole):
            request = whole.request | {"hex": written if isinstance(written, str) else data[:].hex()}
            size = max(whole.size, 2 * len(data))
            yield Question(replace(whole, request=request, expect={"ok": self._file_contents}, size=size), point)
        on_disk = data if isinstance(data, OnDisk | Patchwork) else Patchwork(len(data), [(0, data)])
        yield from (Question(replace(own, request=own.request | {"path": on_disk}), point) for own in self._fetches)

    @property
    def _may_lack_data(self) -> bool:
        """No other file touches a point, so most are spared a second parse."""
        tensors = self._file_contents["tensors"]
        return not tensors or any(tensor["buffers"] and not any(tensor["buffers"]) for tensor in tensors)

    @cached_property
    def _fetches(self) -> list[Vector]:
        """The first, the last and the largest tensor, and the first that is quantized."""
        if not any("disk" in claims.profiles and "file.fetch" in claims.operations for claims in self.readers):
            return []
        ours: Any = bytes.fromhex(self.ours) if isinstance(self.ours, str) else self.ours
        if not (tensors := [own for own in File(ours).tensors() if own.buffers]):
            return []
        largest = max(tensors, key=lambda own: own.buffers[0].stop - own.buffers[0].start)
        quantized = [own for own in tensors if getattr(own.parsed.body, "quantization", None)]
        chosen = {own.name: Item(ours, own, []) for own in (tensors[0], tensors[-1], largest, *quantized[:1])}
        return [vector for item in chosen.values() if _can_be_listed(item) for vector in self._fetches_of(item)]

    def _fetches_of(self, item: Item) -> Iterator[Vector]:
        tensor = item.stored()
        wants = ["elements", "values"] if item.fields["quantization"] and _has_settled_values(tensor) else ["elements"]
        for want in wants:
            request: Json = {"op": "file.fetch", "name": item.located.name, "want": want}
            request |= {} if item.lengths is None else {"lengths": list(map(str, item.lengths))}
            answer = {"descriptor": spell("tensor_descriptor", item.located.parsed)}
            vector = self._vector("disk", request, answer, ["files", *item.needs(want)])
            if self._is_offered(vector):
                out, shape = getattr(tensor, want)().tobytes(), item.fields["shape"]
                yield replace(vector, expect={"ok": answer, "out": out}, shape=shape, size=vector.size + 2 * len(out))


class _Listed:
    """The oracle's answers on a tensor, in hex."""

    def __init__(self, tensor: Stored, elements: str | None = None) -> None:
        self.tensor = tensor
        self.elements = tensor.elements().tobytes().hex() if elements is None else elements

    @cached_property
    def values(self) -> str:
        return str(self.tensor.values().tobytes().hex())


def _without(message: Json, left_out: str) -> Json:
    return {key: value for key, value in message.items() if key != left_out}


def _can_be_listed(item: Item) -> bool:
    is_on_a_device = "writes_devices" in needs_of(item.fields, to_write=True)
    return not item.unreadable and not is_on_a_device and math.prod(item.fields["shape"]) <= _MOST_FETCHED


def _has_settled_values(tensor: Stored) -> bool:
    """Those of wide codes, of far zero points and of what a sparse tensor lacks depend on contested points."""
    fields = tensor.fields
    if not has_values(fields["element_type"]) or tensor.kind == "sparse":
        return False
    if not fields["quantization"]:
        return True
    if tensor.kind != "dense":
        return False
    zero_points = tensor.parameters(addressing.whole(fields["shape"]))[1]
    return bool((abs(zero_points) < 1 << ZERO_POINT_TYPE.bits - 2).all())
