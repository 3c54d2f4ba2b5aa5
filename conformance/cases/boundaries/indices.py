"""Bad index buffers with which every read stays inside its buffer, so that only the rule itself finds them."""

from conformance._generated.enums import ElementType
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases
from conformance.cases.kit.container import stream_bytes, stream_read
from conformance.cases.kit.example import paged, sparse
from conformance.cases.oracle.packing import packed

E = ElementType


def pointers_above_the_count() -> Cases:
    for name, layout, shape, entries in (
        ("csr", make.csr(), (2, 3), [(0, 1), (1, 0), (1, 2)]),
        ("csc", make.csc(), (3, 2), [(1, 0), (0, 1), (2, 1)]),
        ("csf", make.csf((0, 1, 2)), (1, 2, 3), [(0, 0, 1), (0, 1, 0), (0, 1, 2)]),
    ):
        tensor = sparse(E.UINT8, shape, layout, dict(zip(entries, (7, 8, 9), strict=True)))
        twin = tensor.read(f"data/{name}", "three-entries", "The tensor that another vector miscounts.")
        request = tensor.with_(layout=layout | {"nnz": 2}).request
        doc = "The last pointer is 3 and nnz is 2. The buffers have room for a third entry."
        # We meet the spare room first. A reader that allows it still has to refuse the pointer.
        # So the vector is binding, but is no evidence for the rule on spare room.
        case = twin.refused("last-pointer-high-with-room", doc, "tensor.exact_buffer_size", request)
        yield case.but(level="must", rule=None)


def pages_beyond_the_pool() -> Cases:
    for index_type in (0, 1):
        width = 32 << index_type
        tensor = paged(E.UINT8, make.paged(2, 2, 1, index_type=index_type), (1, 2), [[1]], [2])
        twin = tensor.read("data/block-paged", f"uint{width}-last-page", "One sequence, in the pool's last page.")
        pool = tensor.buffers[0]
        for name, doc, rule, room, table, end in (
            ("page-beyond-with-room", "Page 2 of 2, in a buffer with room for it.", "pages_in_pool", 4, [2], 1),
            ("unread-page-beyond", "Page 2 of 2 is listed, and holds no token.", "pages_in_pool", 0, [1, 2], 2),
            ("unread-pointer-high", "The list lacks a page that holds no token.", "pointers_ordered", 0, [1], 2),
        ):
            other = tensor.with_buffers([pool + bytes(room), packed(table, width), packed([0, end], width)])
            yield twin.refused(f"uint{width}-{name}", doc, f"block_paged.{rule}", other.request)


def pointers_that_fall() -> Cases:
    """A stream's reader lists no elements, and so has no row of negative length to trip over."""
    tensor = sparse(E.UINT8, (3, 3), make.csr(), {(line, line): 7 for line in range(3)})
    twin = stream_read("stream/boundary", "diagonal", "A diagonal matrix in CSR.", [tensor]).needing("reader")
    request = {"hex": stream_bytes([tensor.with_buffers([*tensor.buffers[:2], packed([0, 2, 1, 3], 64)])]).hex()}
    yield twin.refused("pointer-falls-by-1", "The pointers are 0, 2, 1 and 3.", "csr.pointers_ordered", request)


CASES = (pointers_above_the_count, pointers_that_fall, pages_beyond_the_pool)
