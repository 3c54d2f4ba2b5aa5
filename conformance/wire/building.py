"""Builds bytes with the Construct grammar, and damages them one field at a time."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from construct import ConstructError

from conformance._generated.construct_grammar import ENTRIES
from conformance.runtime.constructs import Span, Trace

Fields = dict[str, Any]


@dataclass(frozen=True)
class Built:
    data: bytes
    # By path, such as "buffers[0].alignment".
    spans: dict[str, Span]

    def patched(self, path: str, value: int | float | bytes) -> Built:
        """The same bytes but for one field. Lengths and flags are not derived again."""
        span = self.spans[path]
        raw = value if isinstance(value, bytes) else span.codec.build(value)
        if len(raw) != span.stop - span.start:
            raise ValueError(f"{path} takes {span.stop - span.start} bytes, not {len(raw)}")
        return replace(self, data=self.data[: span.start] + raw + self.data[span.stop :])


def build(entry: str, fields: Fields, *, rules: bool = False) -> Built:
    """Builds an entry point of the grammar from wire values. With `rules`, a broken rule raises."""
    trace = Trace()
    return Built(ENTRIES[entry].build(fields, trace=trace, rules=rules), trace.spans)


def locate(entry: str, data: bytes) -> dict[str, Span]:
    """Where the fields lie in some bytes, as far as they can be read and whatever rules they break."""
    trace = Trace()
    with suppress(ConstructError, RecursionError):
        ENTRIES[entry].parse(data, trace=trace, rules=False)
    return trace.spans
