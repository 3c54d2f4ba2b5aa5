"""One request to a port, with the time and the output that it may take."""

import binascii
import json
from dataclasses import dataclass
from itertools import chain

from conformance._generated.construct_grammar import CONSTANTS
from conformance.runner.staging import Scratch, Staged
from conformance.suite import Json, Vector

OUTPUT_FOR_ANY = 16 << 20
_HEX_MARK = "\0hex\0"
# Each so many characters of a request and its answer earn the timeout once more.
_SIZE_FOR_A_TIMEOUT = 1 << 20


@dataclass(frozen=True)
class Question:
    vector: Vector
    staged: Staged
    line: list[bytes]

    def seconds(self, timeout: float) -> float:
        return timeout * (1 + self.vector.size // _SIZE_FOR_A_TIMEOUT + self._padded_parts // 16)

    @property
    def max_output(self) -> int:
        padding = 2 * self._padded_parts * CONSTANTS["file_header"]["max_alignment"]
        return int(OUTPUT_FOR_ANY + 4 * self.vector.size + padding)

    @property
    def _padded_parts(self) -> int:
        """A file's writer chooses the alignment, and may pad before each buffer and after each tensor."""
        request = self.staged.request
        return sum(len(tensor["buffers"]) + 1 for tensor in request["tensors"]) if request["op"] == "file.write" else 0


def question_of(vector: Vector, scratch: Scratch) -> Question:
    staged = scratch.stage(_request(vector), vector.size // 2)
    return Question(vector, staged, encoded(staged.request))


def encoded(request: Json) -> list[bytes]:
    """Compact JSON, in pieces. Bytes go as hex, which is spliced in to spare it the encoder's slow escaping."""
    blobs: list[bytes] = []

    def set_aside(blob: bytes) -> str:
        blobs.append(binascii.hexlify(blob))
        return _HEX_MARK

    text = json.dumps(request, separators=(",", ":"), default=set_aside).encode()
    first, *others = text.split(json.dumps(_HEX_MARK)[1:-1].encode(), len(blobs)) if blobs else [text]
    return [first, *chain.from_iterable(zip(blobs, others, strict=True))]


def _request(vector: Vector) -> Json:
    if not vector.recipe:
        return vector.request
    # Imported late: a quick run needs no NumPy.
    from conformance.recipes.deriving import request_of

    return request_of(vector)
