"""The tensor descriptors that a request is about, so that a port can decide by them."""

import io
from collections.abc import Callable

import hurray_ref as hr
from conformance.runner.function_port import Answer
from conformance.suite import Json
from hurray_ref.tensors.composite import in_write_order
from tools.mutation.lawful.lawful_port import Change, refusal

Test = Callable[[hr.TensorDescriptor], object]

# Many ports look at one request in turn.
_latest: tuple[Json, list[hr.TensorDescriptor]] = ({}, [])


def descriptors_of(request: Json, reply: Json) -> list[hr.TensorDescriptor]:
    """Nothing, unless the reference has accepted the request."""
    global _latest
    if "ok" not in reply:
        return []
    if _latest[0] is not request:
        _latest = request, _found(request, reply["ok"])
    return _latest[1]


def _found(request: Json, answer: object) -> list[hr.TensorDescriptor]:
    operation = request["op"]
    if operation.startswith("quant."):
        return []
    if operation == "composite.elements":
        return [part.descriptor for part in in_write_order(composite_of(request))]
    if operation.startswith("tensor.") and "hex" in request:
        return [hr.TensorDescriptor.decode(bytes.fromhex(request["hex"]))[0]]
    message = answer if isinstance(answer, dict) else request
    spelled = (holder["descriptor"] for holder in message.get("tensors", [message]) if "descriptor" in holder)
    return list(map(hr.TensorDescriptor.from_json, {repr(fields): fields for fields in spelled}.values()))


def composite_of(request: Json) -> hr.Tensor:
    return next(iter(hr.read_stream(io.BytesIO(bytes.fromhex(request["hex"])))))


def tensor_of(request: Json) -> hr.Tensor:
    descriptor = hr.TensorDescriptor.decode(bytes.fromhex(request["hex"]))[0]
    return hr.Tensor(descriptor, list(map(bytes.fromhex, request["buffers"])))


def where(test: Test, change: Change) -> Change:
    """Makes the change only to requests with such a descriptor."""

    def chosen(request: Json, reference: Answer) -> Json:
        reply = reference(request)
        return change(request, reference) if any(map(test, descriptors_of(request, reply))) else reply

    return chosen


def refusing(test: Test) -> Change:
    return where(test, lambda request, reference: refusal("not in this port"))


def with_each_descriptor(message: Json, edit: Callable[[Json], Json]) -> Json:
    """For a request or an answer that spells one descriptor, or lists tensors."""
    if "tensors" in message:
        return message | {"tensors": [with_each_descriptor(tensor, edit) for tensor in message["tensors"]]}
    return message | {"descriptor": edit(message["descriptor"])} if "descriptor" in message else message
