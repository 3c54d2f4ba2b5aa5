"""Bare streams."""

from conformance._generated.enums import ElementType, LayoutTag
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases
from conformance.cases.kit.container import stream_both_ways, stream_bytes, stream_read
from conformance.cases.kit.example import dense, quantized, sparse
from conformance.cases.kit.fields import name_of
from conformance.cases.kit.specimens import DATA_LAYOUTS, bad_tensors, specimen

E = ElementType
_FAMILY = "stream/plain"
_ODD = dense(E.UINT8, (3,))
_MATRIX = dense(E.FLOAT32, (2, 2))


def valid() -> Cases:
    roomy = _ODD.with_buffers([_ODD.buffers[0] + b"\xee" * 5])
    for name, doc, tensors in (
        ("no-tensors", "A stream of no bytes ends cleanly.", []),
        ("one", "One tensor.", [_MATRIX]),
        ("three", "Nothing pads one tensor from the next.", [_ODD, _MATRIX, _ODD]),
        ("empty-tensors", "Empty buffers take no bytes.", [dense(E.INT8, (0,)), _ODD, dense(E.INT8, (3, 0, 5))]),
        ("scalar", "A scalar.", [dense(E.FLOAT64, ()), _ODD]),
        ("spare-bytes", "The handle, not the shape, says how long a buffer is.", [roomy, _MATRIX]),
        (
            "magic-in-data",
            "A buffer holds what looks like a tensor.",
            [dense(E.UINT8, (56,), elements=stream_bytes([_ODD])), _ODD],
        ),
        (
            "quantized",
            "Buffers come in table order.",
            [quantized(dense(E.INT8, (3, 2)), make.per_channel(0, 2, 1)), _ODD],
        ),
        (
            "empty-first-buffers",
            "Only the last of three buffers has bytes.",
            [sparse(E.INT8, (4, 5), make.csr(), {}), _ODD],
        ),
    ):
        yield from stream_both_ways(_FAMILY, name, doc, tensors)
    for tag in DATA_LAYOUTS:
        yield from stream_both_ways(
            _FAMILY, name_of(tag), "The layout's buffers, then another tensor.", [specimen(tag), _ODD]
        )
    for name, doc, first in (
        (
            "later-minor",
            "Unknown fields are skipped by the length.",
            _ODD.with_(version_minor=1, later_fields=b"later"),
        ),
        ("page-aligned", "A handle's alignment adds no padding.", _ODD.with_(buffers=[make.handle(3, 4096)])),
        ("offset", "The whole buffer travels, not only its elements.", dense(E.UINT8, (3,), lead=5)),
    ):
        yield stream_read(_FAMILY, name, doc, [first, _MATRIX])


def broken() -> Cases:
    tensors = [_ODD, specimen(LayoutTag.COO, E.UINT8)]
    twin, data, first = (
        stream_read(_FAMILY, "two", "A dense tensor and a sparse one.", tensors),
        stream_bytes(tensors),
        len(stream_bytes([_ODD])),
    )
    in_buffers = {*range(first - 3, first), *range(len(data) - sum(map(len, tensors[1].buffers)), len(data))}
    for length in (length for length in range(1, len(data)) if length != first):
        rule = "tensor.buffers_present" if length in in_buffers else "tensor_descriptor.complete"
        mark = {"field": "the end of the input", "offset": length, "length": 1}
        yield twin.refused(
            f"cut-at-{length}", f"The stream ends after {length} bytes.", rule, {"hex": data[:length].hex()}, mark
        )
    for name, rest in (("zeros", bytes(64)), ("text", b"This is no tensor, though it is long enough.")):
        yield twin.refused(
            f"then-{name}",
            "Something else follows the last tensor.",
            "tensor_descriptor.magic",
            {"hex": (data + rest).hex()},
        )
    # Sizes that no machine can allocate, so that a port which tries fails at once, and everywhere alike.
    for size in (2**48 + 3, 2**63, 2**64 - 1):
        doc, claimed = (
            "A buffer claims far more bytes than arrive.",
            stream_bytes([_ODD.with_(buffers=[make.handle(size)])]),
        )
        yield twin.refused(f"buffer-of-{size:x}", doc, "tensor.buffers_present", {"hex": claimed.hex()})
    second = stream_bytes([_ODD, _MATRIX.with_(element_type=0x47)])
    yield twin.refused(
        "second-descriptor",
        "The second tensor has an unknown type.",
        "tensor.element_type_known",
        {"hex": second.hex()},
    )


def bad_contents() -> Cases:
    for name, doc, rule, checker, sound, unsound in bad_tensors():
        twin = stream_read(_FAMILY, f"sound-{name}", "The tensors that another vector damages.", [_ODD, sound, _ODD])
        yield twin.needing(checker).refused(name, doc, rule, {"hex": stream_bytes([_ODD, unsound, _ODD]).hex()})


CASES = (valid, broken, bad_contents)
