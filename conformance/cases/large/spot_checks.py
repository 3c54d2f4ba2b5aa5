"""Holds each derived vector against the Kaitai parser and the scalar oracle, before its recipe may be written."""

import math
from functools import lru_cache
from typing import Any

from conformance.arrays.reading import Stored
from conformance.cases.confirming import UnconfirmedError, confirm
from conformance.cases.kit.case import noise
from conformance.cases.oracle.addressing import row_major
from conformance.cases.oracle.lookup import Lookup, bits_at
from conformance.recipes import deriving
from conformance.recipes.assembling import Container
from conformance.suite import Vector
from conformance.wire.containers import File

_SAMPLES = 12


def _check_samples(id_: str, tensor: Stored, want: str, listed: Any) -> None:
    lookup = Lookup(tensor.fields, tensor.buffers, tensor.lengths)
    read, width = (lookup.value, 32) if want == "values" else (lookup.element, max(lookup.width, 8))
    for draw in (0, -1, *noise(id_, _SAMPLES, 48)) if math.prod(lookup.shape) else ():
        index, address = lookup.place(draw)
        if read(index, address) != bits_at(listed, row_major(index, lookup.shape), width):
            raise UnconfirmedError(f"{id_}: the two oracles disagree at {list(index)}")


@lru_cache(maxsize=1)
def _check_file(container: Container) -> None:
    file = File(container.file, is_fresh=True)
    found = [(own.name, own.descriptor) for own in file.tensors()]
    file.check_padding()
    if found != [(part.name, part.descriptor) for part in container.parts]:
        raise UnconfirmedError(f"{container.seed}: its file says something else")


def confirm_derived(vector: Vector, whole: Vector) -> None:
    request, expected = whole.request, whole.expectations[""]
    if "hex" in request or vector.operation.endswith(".write"):
        confirm([whole])
    if vector.operation in ("file.fetch", "file.copy"):
        _check_file(deriving.container_of(vector))
    if "error" in expected:
        return
    if vector.operation == "tensor.pack":
        given = deriving.tensor_of(vector)
        packed = Stored(given.fields, list(map(bytes.fromhex, expected["ok"])), given.lengths)
        _check_samples(vector.id, packed, "elements", bytes.fromhex(request["elements"]))
    elif "tensor" in vector.recipe:
        _check_samples(
            vector.id, deriving.tensor_of(vector), vector.operation.split(".")[1], bytes.fromhex(expected["ok"])
        )
    elif vector.operation == "file.fetch" and (tensor := deriving.fetched(vector)[0]).buffers:
        _check_samples(vector.id, tensor, request["want"], expected["out"])
