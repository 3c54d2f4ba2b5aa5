"""What some bytes say, in the form of the request that should have produced them."""

from __future__ import annotations

from conformance.suite import Json
from conformance.wire.containers import read_file, read_stream
from conformance.wire.errors import BrokenRuleError
from conformance.wire.parsing import parse
from conformance.wire.spelling import ENTRY_OF_FAMILY, spell


def read_back(operation: str, data: bytes) -> Json:
    family = operation.partition(".")[0]
    if family not in ENTRY_OF_FAMILY:
        return read_file(data, is_fresh=True) if family == "file" else read_stream(data)
    descriptor, consumed = parse(ENTRY_OF_FAMILY[family], data)
    # A quantization descriptor may be padded, but a tensor descriptor states its own length.
    if family == "tensor" and consumed < len(data):
        raise BrokenRuleError("tensor.no_spare_bytes")
    return {"descriptor": spell(ENTRY_OF_FAMILY[family], descriptor)}
