"""Hypothesis strategies for requests: a valid one, and the same with a field changed or its end cut off."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from hypothesis import strategies as st

from conformance._generated.enums import LayoutTag, ValueTag
from conformance.cases.kit.container import HAS_CHECKSUM, HAS_METADATA, File, stream_both_ways, value
from conformance.cases.kit.sample import Sample
from conformance.fuzzing.tensors import schemes, tensors
from conformance.runner.results import Claims
from conformance.suite import Vector
from conformance.wire.annotating import annotate

_FAMILY, _DOC = "fuzz/fuzz", "Found by fuzzing."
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
    "file.read": {"files"},
    "file.write": {"files", "writer"},
}


class Input(NamedTuple):
    valid: Vector
    # It still expects the answer of the valid one.
    changed: Vector | None


@st.composite
def _valid(draw: st.DrawFn, operation: str, claims: Claims) -> Vector:
    family, _, action = operation.partition(".")
    if family in ("stream", "file"):
        listed = draw(st.lists(tensors(claims), min_size=1, max_size=2))
        values = st.builds(value, st.just(ValueTag.TEXT), st.text(max_size=4)) | st.builds(
            value, st.just(ValueTag.INT64), st.integers(-(2**63), 2**63 - 1)
        )
        names = st.text(min_size=1, max_size=3)
        if family == "stream":
            ways = stream_both_ways(_FAMILY, "", _DOC, listed)
        else:
            metadata = draw(st.dictionaries(names, values, max_size=2 if "file_metadata" in claims.features else 0))
            named = zip(draw(st.lists(names, min_size=2, max_size=2, unique=True)), listed, strict=False)
            # Without a checksum, a change to the index reaches the rules behind it.
            flags = (HAS_METADATA if metadata else 0) | (HAS_CHECKSUM if draw(st.booleans()) else 0)
            ways = File("", _DOC, list(named), list(metadata.items()), header={"flags": flags}).both_ways(_FAMILY)
        return next(case.vector for case in ways if case.vector.operation == operation)
    if family == "quant":
        sample = Sample(_FAMILY, "", _DOC, draw(schemes(claims)))
    else:
        choices = tensors(claims, with_values=action == "values")
        if action == "pack":
            # Neither the place of pages nor the order of overlapping writes is laid down.
            free = (LayoutTag.BLOCK_PAGED, LayoutTag.STRIDED)
            choices = choices.filter(lambda t: t.fields["layout"]["layout_tag"] not in free and not t.parameters)
        tensor = draw(choices)
        if make_case := {"elements": tensor.read, "values": tensor.evaluated, "pack": tensor.written}.get(action):
            return make_case(_FAMILY, "", _DOC).vector
        sample = tensor.sample(_FAMILY, "", _DOC)
    return (sample.decoded() if action == "decode" else sample.encoded()).vector


def _near(raw: bytes) -> st.SearchStrategy[bytes]:
    size, old = len(raw), int.from_bytes(raw, "little")
    numbers = st.one_of(
        st.integers(0, 8),
        st.sampled_from([old + 1, old - 1, old * 2, old // 2, -1, -2]),
        st.integers(0, 8 * size - 1).map(lambda bit: old ^ 1 << bit),
        st.integers(0, 256**size - 1),
    )
    return numbers.map(lambda number: (number % 256**size).to_bytes(size, "little"))


@st.composite
def _changed(draw: st.DrawFn, valid: Vector) -> Vector:
    request: dict[str, Any] = dict(valid.request)
    data, buffers = bytes.fromhex(request["hex"]), request.get("buffers")
    notes = [note for note in annotate(valid.operation, data) if note.path]
    filled = [index for index, buffer in enumerate(buffers or ()) if buffer]
    if filled:
        # With another shape or table, the buffers would no longer be those of the descriptor.
        notes = [note for note in notes if note.path.startswith("quantization.")]
    if buffers and filled and (not notes or draw(st.booleans())):
        index = draw(st.sampled_from(filled))
        old, start = buffers[index], draw(st.integers(0, len(buffers[index]) // 2 - 1))
        new = draw(_near(bytes.fromhex(old[2 * start :][:2]))).hex()
        request["buffers"] = [*buffers[:index], old[: 2 * start] + new + old[2 * start + 2 :], *buffers[index + 1 :]]
        mark = {"field": f"byte {start}", "buffer": index, "offset": start, "length": 1}
    elif draw(st.integers(0, 19)) == 19:
        request["hex"] = data[: (length := draw(st.integers(0, len(data) - 1)))].hex()
        mark = {"field": "the end of the input", "offset": length, "length": 1}
    else:
        start, stop, path, _ = draw(st.sampled_from(notes))
        stop = min(stop, start + 8)
        request["hex"] = (data[:start] + draw(_near(data[start:stop])) + data[stop:]).hex()
        mark = {"field": path, "offset": start, "length": stop - start}
    return replace(valid, request=request, mark=mark)


@st.composite
def inputs(draw: st.DrawFn, operation: str, claims: Claims) -> Input:
    valid = draw(_valid(operation, claims))
    can_change = "hex" in valid.request and "elements" not in valid.request
    return Input(valid, draw(_changed(valid)) if can_change else None)
