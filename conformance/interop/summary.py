"""The findings in words, as every report gives them. All text from a port is made printable here."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from conformance.interop.causes import Cause, causes_of
from conformance.interop.findings import Cell, Clash, Difference, Effect, Fault, Findings, Role
from conformance.interop.points import DATA, READ
from conformance.interop.sources import PRODUCTS
from conformance.runner.reports.text import one_line
from conformance.suite import DEFAULT_TIMEOUT

_LONGEST_NAME = 32


@dataclass(frozen=True)
class Terms:
    """How the exchanges were asked for."""

    strict: bool = False
    quick: bool = False
    timeout: float = DEFAULT_TIMEOUT
    is_filtered: bool = False
    # Only contested data was asked for, some of which no port writes.
    is_on_points: bool = False


class Entry(NamedTuple):
    """A cause, with labelled lines that explain it."""

    cause: Cause
    summary: str
    sections: list[tuple[str, list[str]]]
    rerun: str


class Contested(NamedTuple):
    """`ports` part from `others`. With `is_written`, they refuse bytes that the others have written."""

    point: str
    clash: Clash
    ports: list[int]
    others: list[int]
    is_written: bool
    summary: str
    rerun: str


class Summary:
    def __init__(self, findings: Findings, terms: Terms) -> None:
        self.findings, self.terms = findings, terms
        self.names = _names(findings)
        self.positions = range(len(self.names))
        self.entries = list(map(self._entry, causes_of(findings)))
        self.contested = self._contested()
        self.gaps = [one_line(gap) for gap in findings.gaps] + self._strangers()

    def cell(self, writer: int, reader: int) -> Cell:
        return self.findings.cells.get((writer, reader), Cell())

    def tone(self, writer: int, reader: int) -> str:
        cell = self.cell(writer, reader)
        return "differ" if cell.failed else "contested" if cell.points else "agree" if cell.exchanges else "none"

    def cell_text(self, writer: int, reader: int) -> str:
        cell = self.cell(writer, reader)
        if not (total := cell.exchanges.total()):
            return "nothing in common"
        text = f"{cell.failed} of {total} differ" if cell.failed else f"{total} agree"
        return (
            f"{total} read, {_count(len(cell.points), 'point')} contested" if cell.points and not cell.failed else text
        )

    @property
    def matrix(self) -> list[list[str]]:
        rows = [
            [name, *(self.cell_text(at, reader) for reader in self.positions)] for at, name in enumerate(self.names)
        ]
        return [["writer \\ reader", *self.names], *rows]

    @property
    def notes(self) -> list[str]:
        """How far the agreement of each two ports goes."""
        notes = []
        for one, other in combinations(self.positions, 2):
            made = self.cell(one, other).exchanges + self.cell(other, one).exchanges
            kinds = [kind for kind in dict.fromkeys(PRODUCTS.values()) if kind in made]
            both = f"{self.names[one]} and {self.names[other]}"
            notes.append(f"{both} exchanged {_listed(kinds)}." if kinds else f"{both} exchanged nothing.")
        return notes

    @property
    def fails(self) -> bool:
        return bool(self.entries or (self.terms.strict and self.contested))

    @property
    def verdict(self) -> str:
        return "FAILED" if self.fails else "INCOMPLETE" if self.gaps else "OK"

    @property
    def conclusion(self) -> str:
        cells = self.findings.cells.values()
        total, failed = sum(cell.exchanges.total() for cell in cells), sum(cell.failed for cell in cells)
        text = f"{self.verdict}: {_count(total, 'exchange')}"
        text += f", {failed} wrong, {_count(len(self.entries), 'cause')}." if self.entries else ", no fault."
        pairs = combinations(self.positions, 2)
        if apart := sum(not (self.cell(*pair).exchanges or self.cell(*pair[::-1]).exchanges) for pair in pairs):
            text += f" {_count(apart, 'pair')} of ports exchanged nothing."
        if points := len({own.point for own in self.contested}):
            effect = "--strict fails on that" if self.terms.strict else "that fails only with --strict"
            text += f" The ports differ on {_count(points, 'contested point')}, and {effect}."
        return text + (" The large data was left out." if self.terms.quick else "")

    def _strangers(self) -> list[str]:
        """Nothing is shown about a port that has met no other."""
        if self.findings.gaps:
            return []
        met = {pair for pair, cell in self.findings.cells.items() if cell.exchanges}
        met |= self.findings.compared if self.terms.is_on_points else set()
        known = {position for pair in met if pair[0] != pair[1] for position in pair}
        within = "Among these vectors and within its claims" if self.terms.is_filtered else "Within its claims"
        return [
            f"{within}, {name} reads nothing that another port writes, and writes nothing that another reads."
            for position, name in enumerate(self.names)
            if position not in known
        ]

    def _named(self, positions: Iterable[int]) -> str:
        return _listed([self.names[position] for position in sorted(set(positions))])

    def _rerun(self, positions: Sequence[int], *options: str) -> str:
        two = list(dict.fromkeys([*positions, *self.positions]))[:2]
        words = [word for position in two for word in ("--impl", self.findings.impls[position])]
        words += [] if self.terms.timeout == DEFAULT_TIMEOUT else ["--timeout", f"{self.terms.timeout:g}"]
        return shlex.join(["hurray-conformance", "interop", *words, *options])

    def _entry(self, cause: Cause) -> Entry:
        first, ids = cause.faults[0], cause.ids
        vector = first.attempt.vector
        sides = [next((fault for fault in cause.faults if fault.attempt.role is role), None) for role in Role]
        shown = list(filter(None, sides))
        partners = [at for own in cause.disagreements if own.vector is vector for at in own.pair]
        involved = [first.attempt.writer, *(fault.attempt.port for fault in shown), *partners]
        rerun = self._rerun([at for at in involved if at is not None], "--id", vector.id)
        sections = [
            ("Smallest", [one_line(f"{vector.id}: {cause.example.words}", 200)]),
            ("Problem", [self._problem(fault, vector.id) for fault in shown]),
            ("Effect", self._effects(cause)),
            ("Output", [f"| {line}" for line in first.output.splitlines()]),
            ("Rerun", [rerun]),
        ]
        return Entry(cause, f"{self._headline(cause)}: {_count(len(ids), 'case')}.", sections, rerun)

    def _headline(self, cause: Cause) -> str:
        writers, readers = (self._named(cause.culprits(role)) for role in Role)
        operations = _listed(sorted({fault.attempt.operation for fault in cause.faults}))
        where = f"in {operations}" + (f", with {_listed(cause.traits)}" if cause.traits else "")
        if writers and readers:
            return f"Both are at fault. {writers} as writer and {readers} as reader share a mistake {where}"
        if writers:
            return f"The writer is at fault. {writers} goes wrong {where}"
        return f"The reader is at fault. {readers} goes wrong {where}"

    def _problem(self, fault: Fault, shown_id: str) -> str:
        port, role, vector, operation, writer = fault.attempt
        whose = "our bytes" if writer is None else f"the bytes of {self.names[writer]}"
        on = (f" on {whose}" if role is Role.READER else "") + ("" if vector.id == shown_id else f" for {vector.id}")
        return f"{self.names[port]}, {operation}{on}: {fault.detail}"

    def _effects(self, cause: Cause) -> list[str]:
        """For each writer and reader, what most often happens."""
        effects: dict[tuple[int, int], Counter[Effect]] = defaultdict(Counter)
        for own in cause.disagreements:
            effects[own.pair][own.effect] += 1
        return [
            f"{self.names[writer]} to {self.names[reader]}: the reader "
            + _listed([f"{effect} ({count})" for effect, count in counts.most_common()], "or")
            for (writer, reader), counts in sorted(effects.items())
        ]

    def _contested(self) -> list[Contested]:
        """What was seen on a port's own bytes says more, and stands for the same difference on ours."""
        refused = self.findings.refused
        examples = self.findings.differences | refused
        others: dict[tuple[str, Clash, bool, int], list[int]] = defaultdict(list)
        for own in sorted(examples):
            others[own.point, own.clash, own in refused, own.port].append(own.other)
        ports: dict[tuple[str, Clash, bool, tuple[int, ...]], list[int]] = defaultdict(list)
        for (point, clash, is_written, port), own_others in others.items():
            ports[point, clash, is_written, tuple(own_others)].append(port)
        found = []
        for (point, clash, is_written, theirs), own_ports in ports.items():
            example = examples[Difference(point, clash, own_ports[0], theirs[0])]
            sentence = self._meaning(point, clash, own_ports, theirs, is_written)
            rerun = self._rerun([theirs[0], own_ports[0]], "--strict", "--id", example)
            found.append(Contested(point, clash, own_ports, list(theirs), is_written, sentence, rerun))
        # Values that silently differ are the worst, and then data that a port here does write.
        return sorted(found, key=lambda own: (own.clash is not Clash.OTHER_VALUES, not own.is_written, own.point))

    def _meaning(self, point: str, clash: Clash, ports: list[int], others: Sequence[int], is_written: bool) -> str:
        who, whom, data = self._named(ports), self._named(others), DATA.get(point, f"data on the point {point}")
        whose = _listed([f"{self.names[other]}'s" for other in others])
        refuses, reads, does = ("refuses", "reads", "does") if len(ports) == 1 else ("refuse", "read", "do")
        they_do = "does" if len(others) == 1 else "do"
        if clash is Clash.OTHER_VALUES:
            return f"{who} {reads} {READ.get(point, 'other values')} than {whom} from {data}."
        if clash is Clash.DECLINES:
            return f"{who} {does} not write {data}, and {whom} {they_do}."
        return (
            f"{who} {refuses} {whose} {data}." if is_written else f"{who} {refuses} {data}, and {whom} {they_do} not."
        )


def _names(findings: Findings) -> list[str]:
    """Ports of one name get the number of their --impl."""
    names = [one_line(claims.name, _LONGEST_NAME).strip() or "port" for claims in findings.claims]
    if len(set(names)) == len(names):
        return names
    return [f"{name} ({number})" for number, name in enumerate(names, 1)]


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _listed(words: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)
