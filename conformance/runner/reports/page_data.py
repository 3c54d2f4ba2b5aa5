"""Every result of a run, as the data that the script of the HTML page filters and lists."""

import base64
import json
import zlib
from collections.abc import Callable, Iterator
from itertools import batched

from conformance._generated.rules import RULES
from conformance.runner.reports.fates import FAILURES, fate_of, reason_of
from conformance.runner.reports.templating import plain
from conformance.runner.reports.text import one_line, printable
from conformance.runner.results import Result, Verdict
from conformance.suite import Json, Vector

# Accounts are most of a page with many failures. They are compressed in packs, so opening one unpacks little.
_PACK_SIZE = 500


class _Table:
    """Keeps each distinct record once, as thousands of results say the same."""

    def __init__(self) -> None:
        self.positions: dict[tuple[str, ...], int] = {}

    def add(self, *record: str) -> int:
        return self.positions.setdefault(record, len(self.positions))


def data_of(verdicts: list[Verdict], account_of: Callable[[Result, Verdict], str]) -> Json:
    """All ports of a run have results for the same vectors. `run.js` names the fields of each record."""
    vectors, kinds, fates = [result.vector for result in verdicts[0].results], _Table(), _Table()
    accounts = (account_of(r, verdict) for verdict in verdicts for r in verdict.results if fate_of(r) in FAILURES)
    return {
        "ids": [printable(vector.id) for vector in vectors],
        "kindOfVector": [kinds.add(*_kind(vector)) for vector in vectors],
        "fateOfResult": [[fates.add(*fate) for fate in _fates(own, port)] for port, own in enumerate(verdicts, 1)],
        "kinds": list(kinds.positions),
        "fates": list(fates.positions),
        "packSize": _PACK_SIZE,
        "packs": [_packed(pack) for pack in batched(accounts, _PACK_SIZE, strict=False)],
    }


def _kind(vector: Vector) -> tuple[str, ...]:
    words = f"{vector.operation} {RULES[vector.rule].doc if vector.rule in RULES else ''}"
    return one_line(vector.topic), one_line(vector.point or ""), vector.level, vector.profile, words


def _fates(verdict: Verdict, port: int) -> Iterator[tuple[str, ...]]:
    causes = {r.vector.id: f"{port}.{number}" for number, own in enumerate(verdict.causes, 1) for r in own.results}
    for result in verdict.results:
        fate, reason = fate_of(result), one_line(plain(reason_of(result, verdict.claims)))
        words = plain(f"{result.vector.doc} {result.known_reason or ''}") if fate in FAILURES else ""
        yield fate, reason, causes.get(result.vector.id, ""), words


def _packed(accounts: tuple[str, ...]) -> str:
    return base64.b64encode(zlib.compress(json.dumps(accounts).encode())).decode()
