"""Groups failures so that the list of groups is the shortest account of them.

An account is measured in bits. A group pays for each trait that it names, and for singling its failures out from
the vectors that have those traits and yet pass. So a trait is named only if it saves more than it costs, and two
groups are one if telling them apart is not worth a second cause.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from conformance.runner.causes.population import Bits, Condition, Population, bits_of
from conformance.runner.causes.symptoms import Symptom, Way, refusal_of

_MOST_TRAITS, _MOST_PARTS, _MOST_SIGNS = 4, 8, 30
_COST_OF_CAUSE, _COST_OF_OPERATION = 8.0, 2.0
# What a merger may lose for each failure of the smaller group, if both have the same sign.
_LOSS_FOR_A_SIGN = 2.0
# A group with fewer failures may be exact by chance.
_TELLING = 6
_SUBJECTS = ("scheme", "type", "plain_type", "section")
# Together they often tell more than any trait does alone, so the search also starts from them.
_USUAL_SUSPECTS = ("scheme", "type", "layout", "size")


@dataclass(frozen=True)
class Group:
    way: Way
    signs: Counter[str]
    failing: Bits
    # All of `failing` meet the conditions, and so do the vectors in `passing`.
    conditions: list[Condition]
    passing: Bits
    cost: float
    # Failures with the same sign that do not meet them.
    strays: Bits = 0

    @property
    def size(self) -> int:
        return self.failing.bit_count()

    @property
    def is_clear(self) -> bool:
        return self.size >= _TELLING and self.size >= 2 * self.passing.bit_count()


def groups_of(population: Population) -> list[Group]:
    """The largest comes first."""
    by_way = defaultdict(list)
    for symptom, failing in _by_symptom(population).items():
        is_one = symptom.way in (Way.ACCEPTS, Way.MIXED_READINGS, Way.UNSUPPORTED, Way.OTHER_CODE)
        for part in [failing] if is_one else _parts(population, failing):
            by_way[symptom.way].append(_group(population, symptom.way, Counter({symptom.sign: part.bit_count()}), part))
    groups = [group for own in by_way.values() for group in _with_strays(_merged(population, own))]
    groups = _without_echoes(population, groups)
    return sorted(groups, key=lambda group: -(group.failing | group.strays).bit_count())


def _by_symptom(population: Population) -> dict[Symptom, Bits]:
    symptoms = population.symptoms
    # A port whose words differ every time would give each failure a sign of its own.
    usual = {own for own, _ in Counter(own for own in symptoms if own.way is not Way.ACCEPTS).most_common(_MOST_SIGNS)}
    positions = defaultdict(list)
    for position, own in enumerate(symptoms):
        is_kept = own in usual or own.way in (Way.ACCEPTS, Way.MIXED_READINGS)
        positions[own if is_kept else Symptom(own.way)].append(position)
    return {symptom: bits_of(own) for symptom, own in positions.items()}


def _singling_out(failing: int, passing: int) -> float:
    """The logarithm of the number of ways to choose the failures."""
    return (math.lgamma(failing + passing + 1) - math.lgamma(failing + 1) - math.lgamma(passing + 1)) / math.log(2)


def _group(population: Population, way: Way, signs: Counter[str], failing: Bits) -> Group:
    size, peers = failing.bit_count(), population.peers(failing)
    # Among many failures any trait saves a few bits, so it has to save more. Among few, a hint is welcome.
    weight = 0.4 + size / 60

    def price(conditions: list[Condition]) -> float:
        passing = passing_under(peers, conditions).bit_count()
        return weight * sum(own.cost for own in conditions) + _singling_out(size, passing)

    shared = [own for own in population.shared_by(failing) if own.holds & peers != peers]
    usual = [own for own in shared if own.kind in _USUAL_SUSPECTS][:_MOST_TRAITS]
    chosen = min((_improved(start, shared, price) for start in ([], usual)), key=price)
    for threshold in [own for own in chosen if own.beyond and size >= _TELLING]:
        # That one or two tiny vectors pass does not make a fault depend on size.
        rest = [own for own in chosen if own is not threshold]
        if passing_under(peers & ~threshold.holds, rest).bit_count() <= 2:
            chosen = rest
    passing = passing_under(peers, chosen)
    cost = min(weight, 1) * sum(own.cost for own in chosen) + _singling_out(size, passing.bit_count())
    return Group(way, signs, failing, chosen, passing, cost + _COST_OF_OPERATION * len(population.scopes(failing)))


def _improved(
    chosen: list[Condition], shared: list[Condition], price: Callable[[list[Condition]], float]
) -> list[Condition]:
    """Adds, drops or replaces one trait at a time, while that lowers the price."""
    while True:
        rests = [[own for own in chosen if own is not dropped] for dropped in chosen]
        starts = [*rests, chosen] if len(chosen) < _MOST_TRAITS else rests
        best = min([chosen, *rests, *([*start, own] for start in starts for own in shared)], key=price)
        if best is chosen:
            return chosen
        chosen = best


def passing_under(peers: Bits, conditions: list[Condition]) -> Bits:
    for condition in conditions:
        peers &= condition.holds
    return peers


def _parts(population: Population, failing: Bits) -> list[Bits]:
    """Two bugs may have one symptom. This takes off one dense region of failures after another."""
    parts: list[Bits] = []
    while failing and len(parts) < _MOST_PARTS:
        parts.append(_densest(population, failing))
        failing ^= parts[-1]
    return [*parts, failing] if failing else parts


def _densest(population: Population, failing: Bits) -> Bits:
    peers, size = population.peers(failing), failing.bit_count()
    if size == 1 or not peers:
        return failing
    total, candidates = peers.bit_count(), population.met_among(failing)

    def price(region: Bits) -> float:
        inside, passing = (region & failing).bit_count(), (region & peers).bit_count()
        is_denser = inside and inside * total >= size * passing
        return _singling_out(inside, passing) + _singling_out(size - inside, total - passing) if is_denser else math.inf

    region = failing | peers
    for _ in range(_MOST_TRAITS):
        best = min(candidates, key=lambda own: own.cost + price(region & own.holds))
        if best.cost + price(region & best.holds) >= price(region):
            break
        region &= best.holds
    return region & failing


def _merged(population: Population, groups: list[Group]) -> list[Group]:
    """Each joins the larger group that it fits best, until none fits any."""
    while True:
        kept: list[Group] = []
        for group in sorted(groups, key=lambda group: -group.size):
            mergers = [
                _group(population, own.way, own.signs + group.signs, own.failing | group.failing) for own in kept
            ]
            gains = [_gain(own, group, merger) for own, merger in zip(kept, mergers, strict=True)]
            if gains and max(gains) > 0:
                best = gains.index(max(gains))
                kept[best] = mergers[best]
            else:
                kept.append(group)
        if len(kept) == len(groups):
            return kept
        groups = kept


def _gain(one: Group, other: Group, merger: Group) -> float:
    saved, fewer = _COST_OF_CAUSE + one.cost + other.cost - merger.cost, min(one.size, other.size)
    if _kinship(one) & _kinship(other):
        is_apart = one.is_clear and other.is_clear and not merger.is_clear
        return saved if is_apart else saved + _LOSS_FOR_A_SIGN * fewer
    if one.way in (Way.ACCEPTS, Way.MIXED_READINGS):
        # Each rule is a check of its own, unless a whole kind of them is missing.
        is_one_kind = (merger.is_clear or not merger.passing) and len(merger.conditions) <= 1
        return saved if is_one_kind else 0
    # Two signs speak for two bugs, though one bug can have both.
    return saved - _singling_out(one.size, other.size) / 2 if any(one.signs) and any(other.signs) else saved


def _kinship(group: Group) -> set[str]:
    """One check words its refusal differently from place to place, but keeps its code."""
    return {sign.rpartition(":")[0] if group.way is Way.REFUSES else sign for sign in group.signs}


def _with_strays(groups: list[Group]) -> list[Group]:
    """Failures that no trait sets apart count toward a larger group that fails in the same words."""
    kept: list[Group] = []
    for group in sorted(groups, key=lambda group: -group.size):
        at = next((at for at, own in enumerate(kept) if _is_stray_of(own, group)), None)
        if at is None or group.is_clear:
            kept.append(group)
        else:
            kept[at] = replace(kept[at], strays=kept[at].strays | group.failing)
    return kept


def _is_stray_of(host: Group, group: Group) -> bool:
    sign = group.signs.most_common(1)[0][0]
    if not sign or sign not in host.signs:
        return False
    # Unrelated bugs often share a pattern, or an error code that comes with no message.
    if host.way is Way.WRONG or sign.endswith(": "):
        return any(own.holds & group.failing == group.failing for own in host.conditions if own.kind in _SUBJECTS)
    return True


def _without_echoes(population: Population, groups: list[Group]) -> list[Group]:
    """A check that refuses valid input also hits some vectors of a contested point, which looks like mixed readings."""
    refusals = defaultdict(set)
    for result in population.results:
        if result.vector.point and result.reply and "error" in result.reply:
            refusals[result.vector.point].add(refusal_of(result.reply).sign)
    kept = [group for group in groups if group.way is not Way.MIXED_READINGS]
    for group in (group for group in groups if group.way is Way.MIXED_READINGS):
        for at, own in enumerate(kept):
            if own.way is Way.REFUSES and all(refusals[point] & own.signs.keys() for point in group.signs):
                kept[at] = replace(own, strays=own.strays | group.failing | group.strays)
                break
        else:
            kept.append(group)
    return kept
