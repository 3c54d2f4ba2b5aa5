"""From a recipe to its request and its answer."""

import json
from base64 import b64decode
from dataclasses import replace
from functools import lru_cache
from typing import Any

from conformance.arrays import writing
from conformance.arrays.reading import Stored, merged
from conformance.contents import Contents
from conformance.recipes import filling, holes
from conformance.recipes.assembling import Container, damaged
from conformance.recipes.digests import digest
from conformance.recipes.noise import salted
from conformance.suite import CannotRunError, Json, Vector
from conformance.wire.parsing import tensor_fields
from conformance.wire.spelling import spell

# The keys of a recipe that make its stream or file.
_CONTAINER_KEYS = ("tensors", "metadata", "damage", "cut", "is_sorted", "alignment")


def _seed(vector: Vector) -> str:
    return salted(vector.recipe.get("seed", vector.id), vector.recipe.get("salt", 0))


def _fields(vector: Vector) -> Json:
    return tensor_fields(b64decode(vector.recipe["tensor"])) | ({"repeats": True} if "repeats" in vector.recipe else {})


@lru_cache(maxsize=1)
def _shared_container(plan: str, seed: str) -> Container:
    return Container(json.loads(plan), seed)


def container_of(vector: Vector) -> Container:
    """Neighbours with the same seed share theirs, so a file is made once for all that is fetched from it."""
    plan = {key: vector.recipe[key] for key in _CONTAINER_KEYS if key in vector.recipe}
    return _shared_container(json.dumps(plan), _seed(vector))


def tensor_of(vector: Vector) -> Stored:
    tensor = filling.filled(_fields(vector), _seed(vector))
    return damaged(tensor, *vector.recipe["damage"]) if "damage" in vector.recipe else tensor


def fetched(vector: Vector) -> list[Stored]:
    """The tensor that is asked for by name, and all after it, among which a head has its members."""
    parts = container_of(vector).parts
    position = next((at for at, part in enumerate(parts) if part.name == vector.recipe["name"]), len(parts))
    return [part.tensor for part in parts[position:]]


def _lengths(lengths: Any) -> Json:
    return {} if lengths is None else {"lengths": list(map(str, lengths))}


def _tensor_request(vector: Vector) -> Json:
    if vector.operation != "tensor.pack":
        tensor = tensor_of(vector)
        return {"buffers": tensor.buffers, **_lengths(tensor.lengths)}
    fields, seed = _fields(vector), _seed(vector)
    request: Json = {"elements": filling.elements_to_pack(fields, seed).tobytes()}
    if "damage" in vector.recipe:
        (request["elements"],) = damaged(Stored(fields, [request["elements"]]), *vector.recipe["damage"]).buffers
    if fields["quantization"]:
        request |= zip(("scales", "zero_points"), filling.parameters(fields, seed), strict=True)
    return request | _lengths(filling.sequence_lengths(fields, seed))


def _container_request(vector: Vector) -> Json:
    container, recipe = container_of(vector), vector.recipe
    match vector.operation:
        case "stream.write":
            return container.stream_contents
        case "stream.pipe":
            return {"path": container.stream, "pieces": list(map(str, recipe["pieces"]))}
        case "file.read":
            return {"hex": container.file[:]}
        case "file.write":
            return container.file_contents
        case "file.copy":
            return {"path": container.file}
        case "file.fetch":
            lengths = next((tensor.lengths for tensor in fetched(vector)), None)
            return {"path": container.file, "name": recipe["name"], "want": recipe["want"], **_lengths(lengths)}
    return {"hex": container.stream}


def request_of(vector: Vector) -> Json:
    """Bytes are not yet in hex, and `path` holds the contents of the file."""
    if "tensor" in vector.recipe:
        return {**vector.request, "hex": b64decode(vector.recipe["tensor"]), **_tensor_request(vector)}
    return {**vector.request, **_container_request(vector)}


def _packing_answer(vector: Vector) -> Json:
    fields, seed = _fields(vector), _seed(vector)
    own = writing.layout_buffers(fields, filling.elements_to_pack(fields, seed), filling.sequence_lengths(fields, seed))
    free = writing.free_bits(fields) if len(own) == 1 else b""
    answer = {"ok": writing.with_parameters(fields["quantization"], own, *filling.parameters(fields, seed))}
    return answer | ({"free": free} if free.strip(b"\0") else {})


def _answer(vector: Vector) -> tuple[Json, Contents | None]:
    """What the reply has, and what the file `out` has."""
    if vector.operation == "tensor.pack":
        return _packing_answer(vector), None
    if "tensor" in vector.recipe:
        return {"ok": holes.listed(tensor_of(vector), vector.operation.removeprefix("tensor."))}, None
    container = container_of(vector)
    match vector.operation:
        case "composite.elements":
            return {"ok": merged(part.tensor for part in container.parts)[1].tobytes()}, None
        case "stream.write":
            return {"ok": container.stream}, None
        case "file.read":
            return {"ok": container.file_contents}, None
        case "file.write":
            return {"ok": container.file[:]}, None
        case "file.copy":
            return {"ok": {}}, container.file
        case "file.fetch":
            first, *_ = tensors = fetched(vector)
            out = holes.listed(first, vector.recipe["want"]) if first.buffers else merged(iter(tensors))[1].tobytes()
            return {"ok": {"descriptor": spell("tensor_descriptor", first.fields)}}, out
    return {"ok": container.stream_contents}, None


def _in_hex(message: Any) -> Any:
    if isinstance(message, dict):
        return {key: value if key in ("path", "metadata") else _in_hex(value) for key, value in message.items()}
    if isinstance(message, list):
        return list(map(_in_hex, message))
    return message.hex() if isinstance(message, bytes) else message


def _shape(vector: Vector) -> list[int] | None:
    if vector.operation in ("tensor.elements", "tensor.values"):
        return list(_fields(vector)["shape"])
    if vector.operation in ("file.fetch", "composite.elements"):
        listed = fetched(vector)[0] if "name" in vector.recipe else container_of(vector).parts[0].tensor
        return list(listed.fields["shape"])
    return None


def derived(vector: Vector) -> Vector:
    """The same vector in full, with no recipe."""
    whole = replace(vector, request=_in_hex(request_of(vector)), recipe={})
    if "error" in vector.expectations[""]:
        return whole
    answer, out = _answer(vector)
    return replace(whole, expect=_in_hex(answer) | ({} if out is None else {"out": out}), shape=_shape(vector))


def digests_of(whole: Vector) -> Json:
    expected = whole.expectations[""]
    answer = {"answer": digest(expected["ok"], expected.get("out"))} if "ok" in expected else {}
    return {"request": digest(whole.request), **answer}


def in_full(vector: Vector) -> Vector:
    """Any vector with its request and its answer, which have to be the golden ones."""
    if not vector.recipe:
        return vector
    whole = derived(vector)
    if any(vector.recipe[key] != found for key, found in digests_of(whole).items()):
        raise CannotRunError(
            f"The vector {vector.id} does not have its SHA-256 here. That is our fault, not the port's."
        )
    return whole
