"""A faulty port, as a function around a right one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import hurray_ref as hr
from conformance.runner.function_port import Answer
from conformance.suite import Json

Fault = Callable[[Json, Answer], Json]


@dataclass(frozen=True)
class Wrapper:
    kind: str
    variant: str
    operation: str
    fault: Fault
    # The element type, layout or scheme that it touches, if not all.
    aim: str = ""

    @property
    def id(self) -> str:
        return "/".join(filter(None, [self.kind, self.operation, self.aim, self.variant]))

    def touches(self, request: Json) -> bool:
        return request["op"] == self.operation and (not self.aim or self.aim in _aims(request["hex"]))

    def around(self, right: Answer) -> Answer:
        return lambda request: self.fault(request, right) if self.touches(request) else right(request)


@lru_cache(maxsize=1)
def descriptor_of(spelled: str) -> hr.TensorDescriptor:
    return hr.TensorDescriptor.decode(bytes.fromhex(spelled))[0]


@lru_cache(maxsize=1)
def _aims(spelled: str) -> set[str]:
    try:
        descriptor = descriptor_of(spelled)
    except hr.HurrayError:
        return set()
    layout = hr.LayoutTag(descriptor.layout.layout_tag).name.lower()
    if descriptor.quantization is None:
        return {layout, descriptor.type_name} if layout == "row_major" else {layout}
    scheme = descriptor.quantization.scheme_tag.name.lower()
    return {scheme, f"{scheme}-{descriptor.type_name}"} if layout == "row_major" else set()
