"""Judges the buffers that a port has packed, by the freedom that their layout leaves."""

import numpy as np

from conformance.arrays.addressing import Fields, address_range
from conformance.arrays.reading import Stored, width_of
from conformance.runner.differences import Difference, Sides
from conformance.runner.mismatches import mismatch
from conformance.suite import Json
from conformance.wire.parsing import tensor_fields


def packing_fault(request: Json, expected: Json, buffers: list[bytes]) -> Difference | None:
    fields, wanted = tensor_fields(bytes.fromhex(request["hex"])), list(map(bytes.fromhex, expected["ok"]))
    if (sizes := list(map(len, buffers))) != (wanted_sizes := list(map(len, wanted))):
        sides = Sides("The sizes of the buffers", str(wanted_sizes), str(sizes))
        return Difference(f"The buffers have {sizes} bytes; expected {wanted_sizes}.", sides=sides)
    tensor = Stored(fields, buffers, list(map(int, request.get("lengths", ()))))
    if tensor.kind == "indirect":
        if fault := _page_table_fault(tensor):
            return Difference(fault)
        return _element_fault(tensor, request) or _unused_bits_fault(fields, buffers[0])
    # A writer may put anything in the bits of buffer 0 that `free` sets.
    free = np.frombuffer(bytes.fromhex(expected.get("free", "00")), np.uint8)
    masked = [(np.frombuffer(buffers[0], np.uint8) & ~free).tobytes(), *buffers[1:]]
    for index, (got, right) in enumerate(zip(masked, wanted, strict=True)):
        if found := mismatch(right, got, [len(right)], are_values=False):
            byte = found.of_bytes(f"In buffer {index},")
            # Wrong index buffers cannot be followed.
            element = _element_fault(tensor, request) if masked[1:] == wanted[1:] else None
            if element:
                return element._replace(detail=f"{element.detail} {byte.detail}")
            return byte._replace(detail=f"{byte.detail} {found.spread}")
    return None


def _element_fault(tensor: Stored, request: Json) -> Difference | None:
    given = bytes.fromhex(request["elements"])
    found = mismatch(given, tensor.elements().tobytes(), tensor.fields["shape"], are_values=False)
    return found.difference(are_values=False) if found else None


def _page_table_fault(tensor: Stored) -> str | None:
    """The writer chooses the pages."""
    layout, (pages, starts) = tensor.fields["layout"], tensor.index_arrays()
    if starts[0] or starts[-1] != len(pages) or starts.min() < 0 or (np.diff(starts) < 0).any():
        return f"The sequence pointers do not run from 0 up to {len(pages)}."
    if len(outside := pages[(pages < 0) | (pages >= layout["num_pages"])]):
        return f"Page {outside[0]} is not among the {layout['num_pages']} of the pool."
    if len(short := np.flatnonzero(np.diff(starts) * layout["page_size"] < np.array(tensor.lengths))):
        return f"Sequence {short[0]} has too few pages for its tokens."
    return None


def _unused_bits_fault(fields: Fields, pool: bytes) -> Difference | None:
    whole, rest = divmod(address_range(fields).stop * width_of(fields), 8)
    is_set = int.from_bytes(pool[whole:], "little") >> rest
    return Difference("A bit after the last slot of the pool is set.") if is_set else None
