"""Groups faults so that one bug is one cause: by the fewest traits that tell them from what the same port got right."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from conformance.interop.describing import Description, describe
from conformance.interop.findings import Attempt, Disagreement, Fault, Findings, Role

# A set of attempts, with one bit for each.
_Bits = int
# Traits explain faults if this share of the attempts that have them fail.
_LEAST_SHARE = 0.7
# They also have to cover so many faults, or a third of those that are left. Fewer would be chance.
_LEAST_FAULTS = 8
# Operations that share code in most ports.
_KINS = {
    "a file": ("file.read", "file.fetch", "file.write", "file.copy"),
    "a stream": ("stream.read", "stream.pipe", "composite.elements"),
    "the elements or values": ("tensor.elements", "tensor.values", "file.fetch", "composite.elements"),
    "a descriptor": ("tensor.decode", "stream.read", "stream.pipe", "file.read", "file.fetch"),
    "a descriptor to encode": ("tensor.encode", "stream.write", "file.write", "file.copy"),
}


@dataclass
class Cause:
    """The faults are those of one port in one role, unless a writer and a reader share the mistake."""

    # The smallest comes first.
    faults: list[Fault]
    # What they have in common, each to follow "with".
    traits: list[str]
    example: Description
    disagreements: list[Disagreement]

    def culprits(self, role: Role) -> list[int]:
        return sorted({fault.attempt.port for fault in self.faults if fault.attempt.role is role})

    @property
    def blame(self) -> str:
        roles = [role for role in Role if self.culprits(role)]
        return "both" if len(roles) > 1 else roles[0]

    @property
    def ids(self) -> list[str]:
        return list(dict.fromkeys(fault.attempt.vector.id for fault in self.faults))


def causes_of(findings: Findings) -> list[Cause]:
    """The largest first."""
    described: dict[str, Description] = {}
    sides: dict[tuple[int, Role], list[Fault]] = defaultdict(list)
    for fault in findings.faults:
        sides[fault.attempt.port, fault.attempt.role].append(fault)
    groups: list[tuple[list[Fault], list[str]]] = []
    for side, faults in sides.items():
        attempts = [*(fault.attempt for fault in faults), *(own for own in findings.passes if own[:2] == side)]
        for attempt in attempts:
            if attempt.vector.id not in described:
                described[attempt.vector.id] = describe(attempt.vector)
        groups += _groups(faults, attempts, described)
    causes = []
    for faults, traits in _with_shared_mistakes_joined(groups, findings.disagreements):
        faults.sort(key=lambda fault: _size(fault.attempt, described))
        members = set(faults)
        own = [each for each in findings.disagreements if each.of_writer in members or each.of_reader in members]
        causes.append(Cause(faults, traits, described[faults[0].attempt.vector.id], own))
    return sorted(causes, key=lambda cause: -len(cause.ids))


def _size(attempt: Attempt, described: dict[str, Description]) -> tuple[bool, bool, int]:
    """A shared mistake starts with its writer, and what a port has written is a better example than our bytes."""
    is_reader, vector = attempt.role is Role.READER, attempt.vector
    return (
        is_reader,
        is_reader and attempt.writer is None,
        sum(described[vector.id].counts.values()) + vector.size // 64,
    )


def _groups(
    faults: list[Fault], attempts: list[Attempt], described: dict[str, Description]
) -> Iterator[tuple[list[Fault], list[str]]]:
    """`attempts` begins with those of the faults."""
    failed = left = (1 << len(faults)) - 1
    everything = (1 << len(attempts)) - 1
    traits = _trait_bits(attempts, len(faults), described)
    found: list[tuple[list[Fault], list[str]]] = []
    while left and (rule := _best_rule(traits, left, everything & ~failed)):
        names, covered = rule
        told = [name for name in names if not name.startswith("\0")]
        found.append((_members(faults, covered), sorted(told, key=lambda name: name.startswith("at least"))))
        left &= ~covered
    rest: dict[str, list[Fault]] = defaultdict(list)
    for fault in _members(faults, left):
        # Another operation on the same data, or a few stragglers, belong to a cause that is known by now.
        kin = (own for own, _ in found if _is_akin(fault, own, is_straggler=10 * left.bit_count() <= len(own)))
        next(kin, rest[fault.symptom]).append(fault)
    yield from found
    for own in filter(None, rest.values()):
        yield own, []


def _is_akin(fault: Fault, others: list[Fault], *, is_straggler: bool) -> bool:
    if any(other.attempt.vector is fault.attempt.vector for other in others):
        return True
    kind = fault.symptom, fault.attempt.operation
    return is_straggler and any((other.symptom, other.attempt.operation) == kind for other in others)


def _members(faults: list[Fault], bits: _Bits) -> list[Fault]:
    return [fault for position, fault in enumerate(faults) if bits >> position & 1]


def _trait_bits(attempts: list[Attempt], failures: int, described: dict[str, Description]) -> dict[str, _Bits]:
    """The attempts that have each trait. Those that the report says in other words start with a NUL."""
    counts = [described[attempt.vector.id].counts for attempt in attempts[:failures]]
    thresholds = [
        (name, least)
        for name in sorted({name for own in counts for name in own})
        for least in _thresholds(sorted({own[name] for own in counts if own.get(name, 0) > 1}))
    ]
    positions: dict[str, list[int]] = defaultdict(list)
    for position, attempt in enumerate(attempts):
        description = described[attempt.vector.id]
        own = [f"\0{attempt.operation}", f"\0by {attempt.writer}", *sorted(description.traits)]
        own += [f"\0{kin}" for kin, operations in _KINS.items() if attempt.operation in operations]
        own += [f"at least {least:,} {name}" for name, least in thresholds if description.counts.get(name, 0) >= least]
        for trait in own:
            positions[trait].append(position)
    return {trait: sum(1 << at for at in own) for trait, own in positions.items() if own[0] < failures}


def _thresholds(counts: list[int]) -> list[int]:
    """The smallest count of each order of size at which something fails."""
    orders: dict[int, int] = {}
    for count in counts:
        orders.setdefault(count.bit_length(), count)
    return list(orders.values())


def _best_rule(traits: dict[str, _Bits], left: _Bits, passed: _Bits) -> tuple[tuple[str, ...], _Bits] | None:
    least = min(_LEAST_FAULTS, max(-(-left.bit_count() // 3), 2))
    useful = {name: bits for name, bits in traits.items() if (bits & left).bit_count() >= least}

    def share(bits: _Bits) -> float:
        return (bits & left).bit_count() / max((bits & (left | passed)).bit_count(), 1)

    def worth(rule: tuple[tuple[str, ...], _Bits]) -> float:
        # A further trait has to earn its place.
        return (rule[1] & left).bit_count() * share(rule[1]) * 0.97 ** len(rule[0])

    rules: list[tuple[tuple[str, ...], _Bits]] = [((name,), bits) for name, bits in useful.items()]
    rules += [((one, other), useful[one] & useful[other]) for one, other in combinations(useful, 2)]
    promising = sorted(rules, key=worth, reverse=True)[:20]
    rules += [((*names, name), bits & own) for names, bits in promising for name, own in useful.items()]
    sound = [rule for rule in rules if share(rule[1]) >= _LEAST_SHARE and (rule[1] & left).bit_count() >= least]
    best = max(sound, key=worth, default=None)
    return best and (best[0], best[1] & left)


def _with_shared_mistakes_joined(
    groups: list[tuple[list[Fault], list[str]]], disagreements: list[Disagreement]
) -> list[tuple[list[Fault], list[str]]]:
    place = {fault: position for position, (faults, _) in enumerate(groups) for fault in faults}
    for each in disagreements:
        if each.is_shared and each.of_writer and each.of_reader:
            kept, joined = place[each.of_writer], place[each.of_reader]
            if kept != joined:
                faults, traits = groups[joined]
                place |= dict.fromkeys(faults, kept)
                groups[kept] = groups[kept][0] + faults, [trait for trait in groups[kept][1] if trait in traits]
                groups[joined] = [], []
    return [group for group in groups if group[0]]
