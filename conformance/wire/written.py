"""What some bytes say, in the form of the request that should have produced them."""

from conformance._generated.construct_grammar import CONSTANTS
from conformance.contents import Contents
from conformance.suite import Json
from conformance.wire.containers import File, read_file, read_stream
from conformance.wire.errors import BrokenRuleError
from conformance.wire.parsing import parse
from conformance.wire.spelling import ENTRY_OF_FAMILY, spell


def header_fault(data: Contents, tensor_count: int) -> str | None:
    """What a writer may not put into the header of a file, although no reader could object."""
    header = File(data).header
    if header.version_minor:
        return f"version_minor is {header.version_minor}, although nothing needs a later version."
    if header.tensor_count_hint not in (tensor_count, CONSTANTS["file_header"]["unknown_count"]):
        return f"tensor_count_hint is {header.tensor_count_hint}; expected {tensor_count} or the sentinel."
    return None


def read_back(operation: str, data: bytes) -> Json:
    family = operation.partition(".")[0]
    if family not in ENTRY_OF_FAMILY:
        return read_file(data, is_fresh=True) if family == "file" else read_stream(data)
    descriptor, consumed = parse(ENTRY_OF_FAMILY[family], data)
    # A quantization descriptor may be padded, but a tensor descriptor states its own length.
    if family == "tensor" and consumed < len(data):
        raise BrokenRuleError("tensor.no_spare_bytes")
    return {"descriptor": spell(ENTRY_OF_FAMILY[family], descriptor)}
