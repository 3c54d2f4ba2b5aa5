"""The sparse and paged layouts: their elements, and the invariants of their index buffers."""

from itertools import permutations

from conformance._generated.enums import ElementType
from conformance.cases.kit import example
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases
from conformance.cases.kit.example import Example, scattered, sparse
from conformance.cases.kit.fields import name_of
from conformance.cases.oracle.addressing import Index
from conformance.cases.oracle.numbers import bits_of
from conformance.cases.oracle.packing import packed

E = ElementType
_MATRIX: dict[Index, float] = {(0, 0): 1.0, (0, 3): 2.0, (1, 2): 3.0, (2, 1): 4.0, (2, 4): 5.0}


def _spec_example(
    layout: make.Fields, shape: tuple[int, ...], values: dict[Index, float], *arrays: list[int]
) -> Example:
    """The index arrays are those that the spec prints."""
    tensor = sparse(E.FLOAT32, shape, layout, {index: bits_of(E.FLOAT32, value) for index, value in values.items()})
    return tensor.with_buffers([tensor.buffers[0], *(packed(array, 64) for array in arrays)])


_COO = _spec_example(make.coo(), (4, 4), {(0, 1): 1.5, (2, 0): -0.5, (3, 3): 2.0}, [0, 1, 2, 0, 3, 3])
_CSR = _spec_example(make.csr(), (4, 5), _MATRIX, [0, 3, 2, 1, 4], [0, 2, 3, 5, 5])
_CSC = _spec_example(make.csc(), (4, 5), _MATRIX, [0, 2, 1, 0, 2], [0, 1, 2, 3, 4, 5])
_CSF = _spec_example(
    make.csf((0, 1, 2)),
    (2, 3, 4),
    {(0, 0, 1): 1.0, (0, 2, 3): 2.0, (1, 1, 0): 3.0, (1, 1, 2): 4.0},
    *([0, 2], [0, 1], [0, 2, 3], [0, 2, 1], [0, 1, 2, 4], [1, 3, 0, 2]),
)


def _family(tensor: Example) -> str:
    return f"data/{name_of(tensor.fields['layout']['layout_tag'])}"


def _all_ways(tensor: Example, name: str, doc: str) -> Cases:
    yield tensor.read(_family(tensor), name, doc)
    yield tensor.written(_family(tensor), name, doc)
    yield from tensor.sample(_family(tensor).replace("data", "tensor"), name, doc).both_ways()


def _faults(tensor: Example, name: str, faults: dict[str, tuple[str, int, int, int]], size: int = 8) -> Cases:
    """Each fault is a rule, a buffer, a position in it and the value to put there."""
    layout = tensor.fields["layout"]["layout_tag"].name.lower()
    twin = tensor.read(_family(tensor), f"{name}-intact", "The tensor that other vectors damage.")
    for fault, (rule, buffer, position, value) in faults.items():
        doc = f"Entry {position} of buffer {buffer} is {value}."
        yield tensor.damaged(twin, f"{name}-{fault}", doc, f"{layout}.{rule}", buffer, position, value, size)


def valid_sparse() -> Cases:
    for tensor in (_COO, _CSR, _CSC, _CSF):
        layout, shape = tensor.fields["layout"], tensor.fields["shape"]
        yield from _all_ways(tensor, "spec-example", "The example in the spec's page on the layout.")
        yield from _all_ways(sparse(E.FLOAT32, shape, layout, {}), "no-entries", "Nothing is stored, but pointers are.")
        for axis in range(len(shape)):
            empty = [0 if position == axis else length for position, length in enumerate(shape)]
            yield from _all_ways(sparse(E.INT8, empty, layout, {}), f"axis-{axis}-empty", f"The shape {empty}.")
        for element_type in (E.UINT16, E.INT4, E.BOOL):
            larger = scattered(element_type, (5, 7, 3)[: len(shape)], layout)
            yield from _all_ways(larger, f"scattered-{name_of(element_type)}", "A third of the elements are stored.")
        last = tuple(length - 1 for length in shape)
        zeros = sparse(E.FLOAT32, shape, layout, {(0,) * len(shape): 0, last: 0x80000000})
        yield zeros.read(_family(tensor), "stored-zeros", "A zero and a negative zero are stored.")
        signed_zero = sparse(E.FLOAT32, shape, layout, {last: 0x80000000})
        yield signed_zero.written(_family(tensor), "negative-zero", "A negative zero has a bit set, and so is stored.")
        far = sparse(E.UINT8, (1,) * (len(shape) - 1) + (300,), layout, {(0,) * (len(shape) - 1) + (257,): 9})
        yield far.read(_family(tensor), "far-entry", "A coordinate above 255.")
    for order in permutations(range(3)):
        yield from _all_ways(
            scattered(E.UINT8, (3, 4, 5), make.csf(order)),
            f"order-{''.join(map(str, order))}",
            f"The mode order {order}.",
        )
    yield from _all_ways(scattered(E.UINT8, (2, 3, 2, 4), make.csf((2, 0, 3, 1))), "rank-4", "Four levels.")
    for shape in ((9,), (3, 2, 4)):
        yield from _all_ways(scattered(E.UINT8, shape, make.coo()), f"rank-{len(shape)}", f"The shape {list(shape)}.")
    unsorted = sparse(E.UINT8, (3, 4), make.coo(is_sorted=False), {(2, 1): 7, (0, 3): 8, (2, 0): 9, (1, 1): 10})
    yield unsorted.read("data/coo", "unsorted", "The entries come in no order.")
    yield from _faults(
        unsorted,
        "unsorted",
        {
            "repeat-in-row": ("coordinates_unique", 1, 5, 1),
            "repeat-far-apart": ("coordinates_unique", 1, 6, 2),
            "row-beyond": ("coordinates_in_bounds", 1, 2, 3),
            "column-beyond": ("coordinates_in_bounds", 1, 3, 4),
        },
    )


def broken_sparse() -> Cases:
    yield from _faults(
        _COO,
        "spec",
        {
            "row-beyond": ("coordinates_in_bounds", 1, 4, 4),
            "column-wraps-into-next-row": ("coordinates_in_bounds", 1, 1, 4),
            "high-bits": ("coordinates_in_bounds", 1, 5, 2**32 + 3),
            "negative": ("coordinates_in_bounds", 1, 1, 2**64 - 1),
            "rows-out-of-order": ("sorted_as_marked", 1, 2, 0),
            "first-after-second": ("sorted_as_marked", 1, 0, 3),
        },
    )
    neighbours = sparse(E.UINT8, (2, 3), make.coo(), {(1, 0): 7, (1, 1): 8})
    yield from _faults(neighbours, "sorted", {"repeat": ("coordinates_unique", 1, 3, 0)})
    lines: dict[Index, int] = {(0, 0): 1, (0, 2): 2, (1, 3): 3, (2, 1): 4, (2, 3): 5}
    by_rows = sparse(E.UINT8, (3, 4), make.csr(), lines)
    by_columns = sparse(E.UINT8, (4, 3), make.csc(), {(b, a): value for (a, b), value in lines.items()})
    for tensor in (by_rows, by_columns):
        faults = {
            "first-pointer": ("pointers_ordered", 2, 0, 1),
            "last-pointer-low": ("pointers_ordered", 2, 3, 4),
            "last-pointer-high": ("pointers_ordered", 2, 3, 6),
            "pointer-falls": ("pointers_ordered", 2, 2, 1),
            "pointer-high-bits": ("pointers_ordered", 2, 1, 2**32 + 2),
            "coordinate-beyond": ("coordinates_in_bounds", 1, 4, 4),
            "coordinate-beyond-in-first-line": ("coordinates_in_bounds", 1, 1, 4),
            "coordinate-high-bits": ("coordinates_in_bounds", 1, 2, 2**32 + 3),
            "coordinate-negative": ("coordinates_in_bounds", 1, 2, 2**64 - 1),
            "repeat": ("coordinates_rise", 1, 1, 0),
            "repeat-in-last-line": ("coordinates_rise", 1, 4, 1),
            "falls": ("coordinates_rise", 1, 0, 3),
        }
        yield from _faults(tensor, "three-lines", faults)
    for layout, shape in ((make.csr(), (3, 4)), (make.csc(), (4, 3))):
        entries = {(line, line + 1)[:: 1 if shape[0] == 3 else -1]: 7 for line in range(3)}
        yield from _faults(
            sparse(E.UINT8, shape, layout, entries), "diagonal", {"pointer-falls": ("pointers_ordered", 2, 2, 0)}
        )
    faults = {
        "root-start": ("pointers_ordered", 1, 0, 1),
        "root-end": ("pointers_ordered", 1, 1, 1),
        "middle-start": ("pointers_ordered", 3, 0, 1),
        "middle-end": ("pointers_ordered", 3, 2, 2),
        "middle-falls": ("pointers_ordered", 3, 1, 4),
        "leaf-start": ("pointers_ordered", 5, 0, 1),
        "leaf-end": ("pointers_ordered", 5, 3, 3),
        "leaf-falls": ("pointers_ordered", 5, 2, 0),
        "root-beyond": ("coordinates_in_bounds", 2, 1, 2),
        "middle-beyond": ("coordinates_in_bounds", 4, 1, 3),
        "leaf-beyond": ("coordinates_in_bounds", 6, 1, 4),
        "leaf-high-bits": ("coordinates_in_bounds", 6, 1, 2**32 + 3),
        "root-repeat": ("coordinates_rise", 2, 1, 0),
        "middle-repeat": ("coordinates_rise", 4, 1, 0),
        "leaf-repeat": ("coordinates_rise", 6, 3, 0),
        "leaf-out-of-order": ("coordinates_rise", 6, 2, 3),
    }
    yield from _faults(_CSF, "spec", faults)
    turned = sparse(E.UINT8, (5, 2, 3), make.csf((1, 2, 0)), {(4, 1, 2): 7})
    yield from _faults(turned, "turned", {"beyond-own-axis": ("coordinates_in_bounds", 2, 0, 2)})


def pages() -> Cases:
    family = "data/block-paged"
    shared = example.paged(E.FLOAT16, make.paged(4, 5, 2), (2, 8), [[0, 1], [0]], [6, 3])
    yield shared.read(
        family, "spec-example", "The example in the spec's page on the layout. Two sequences share a page."
    )
    yield example.paged(E.UINT8, make.paged(4, 2, 0), (2, 2), [], []).read(family, "no-sequences", "An empty batch.")
    yield example.paged(E.UINT8, make.paged(1, 3, 1), (1, 2), [[2, 0, 1]], [3]).read(
        family, "page-size-1", "A token a page."
    )
    for index_type in (0, 1):
        layout, name = make.paged(3, 5, 4, index_type=index_type), f"uint{32 << index_type}-table"
        tensor = example.paged(E.UINT4, layout, (3, 1), [[4, 1], [], [2], [0, 3]], [4, 0, 3, 5])
        faults = {
            "first-pointer": ("pointers_ordered", 2, 0, 1),
            "last-pointer-high": ("pointers_ordered", 2, 4, 6),
            "pointer-falls": ("pointers_ordered", 2, 2, 1),
            "page-beyond": ("pages_in_pool", 1, 4, 5),
            "page-high-bits": ("pages_in_pool", 1, 0, 2 ** (16 << index_type) + 4),
            "page-negative": ("pages_in_pool", 1, 2, -1),
        }
        yield from _faults(tensor, name, faults, 4 << index_type)
    spare = example.paged(E.UINT8, make.paged(2, 3, 1), (1, 2), [[1]], [2])
    twin = spare.read(family, "one-page", "One sequence with one page.")
    longer = spare.with_buffers([spare.buffers[0], packed([1, 0], 32), spare.buffers[2]])
    doc = "The page list goes on after the last sequence."
    yield twin.refused("last-pointer-low", doc, "block_paged.pointers_ordered", longer.request).but(level="strict")


CASES = (valid_sparse, broken_sparse, pages)
