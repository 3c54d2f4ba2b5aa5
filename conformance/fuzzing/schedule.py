"""Which input comes next. Lanes of small, large and many-part inputs share the work, and each deals from a deck.

A deck holds every type, layout and scheme once, so none waits on luck. The work is estimated and never timed, so a
seed gives the same inputs on any machine.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from random import Random
from typing import Any, NamedTuple

from conformance._generated.enums import LayoutTag
from conformance.cases.kit.schemes import BLOCK_SIZES, STORAGE_TYPES
from conformance.cases.large.pairs import VALUES
from conformance.fuzzing import containers
from conformance.fuzzing.changes import Change, changes, damages
from conformance.fuzzing.containers import HOLE_SIZES, HOLES, MERGED, MOST_BYTES, MOST_TENSORS, MOST_VALUES
from conformance.fuzzing.inputs import Input, input_of, operations_of
from conformance.fuzzing.plans import Plan, UnfitError, spread
from conformance.fuzzing.tensors import MOST_ELEMENTS
from conformance.runner.results import Claims

# Some choices of a plan. A range stands for any number in it, and a list for any of its options.
Aim = dict[str, Any]
Card = tuple[str, Aim]

_LISTING = ("tensor.values", "tensor.elements", "tensor.pack")
_FILES = ("file.read", "file.write", "file.copy", "file.fetch")
_CONTAINERS = ("stream.read", "stream.write", "stream.pipe", *_FILES)
_SPARSE = [tag.name.lower() for tag in LayoutTag if tag.kind == "sparse"]
_PLAIN = {"scheme": "none", "layout": "row_major", "sections": "none"}
_ALONE = {"metadata": "none", "form": "tensors", "tensors": 1}
# For each operation: its cards in the deck of small inputs, and the changes to each input.
_SMALL = {
    "quant.decode": (3, 32),
    "tensor.decode": (12, 96),
    "tensor.elements": (2, 12),
    "tensor.values": (3, 16),
    "stream.read": (2, 48),
    "file.read": (1, 48),
}
_WORK_OF_AN_ELEMENT: dict[Any, float] = {"hilbert": 8e-4, "tiled": 1e-4} | dict.fromkeys(_SPARSE, 2e-4)
# Tries to make an input of a card.
_TRIES = 4


class Case(NamedTuple):
    given: Input
    changes: list[Change]


@dataclass
class _Lane:
    share: float
    deck: list[Card]
    # These are dealt before the rest, each time round.
    first: list[Card] = field(default_factory=list)
    is_small: bool = False
    spent: float = 0.0
    hand: list[Card] = field(default_factory=list)

    def deal(self, random: Random) -> Card:
        if not self.hand:
            self.hand = [*random.sample(self.deck, len(self.deck)), *random.sample(self.first, len(self.first))]
        return self.hand.pop()


def _cards(operations: Sequence[str], aims: Sequence[Aim], **common: Any) -> list[Card]:
    return [(operation, common | aim) for operation in operations for aim in aims]


def _scheme_aims() -> list[Aim]:
    return [_PLAIN | {"scheme": scheme} for scheme in VALUES["scheme"]]


def _kernels(count: range) -> list[Card]:
    """Each loop over elements that a port may have written on its own."""
    types = [_PLAIN | {"type": name} for name in VALUES["type"][:-1]]
    layouts = [_PLAIN | {"layout": name} for name in VALUES["layout"]]
    storages = [
        _PLAIN | {"scheme": scheme.name.lower(), "storage": storage.name.lower()}
        for scheme, own in STORAGE_TYPES.items()
        for storage in own
    ]
    common = {"count": count, "rank": [1, 2, 2, 2, 2, 3, 3, 4], "repeats": False}
    cards = _cards(_LISTING, [*types, *layouts, *_scheme_aims()], **common) + _cards(_LISTING[1:], layouts, **common)
    return cards + _cards(_LISTING[:1], [*storages, *_scheme_aims()], **common) + _cards(_LISTING, [{}] * 8, count=count)


def _blocks() -> list[Card]:
    aims = [
        _PLAIN
        | {"scheme": scheme.name.lower(), "storage": storage.name.lower(), "block_size": size, "axis": axis}
        | {"rank": 2, "long_axis": axis, f"side_{1 - axis}": range(2, 4), "count": range(6 * size, 12 * size)}
        for scheme, sizes in BLOCK_SIZES.items()
        for size, storage, axis in product(sizes, STORAGE_TYPES[scheme], (0, 1))
    ]
    return _cards(_LISTING[:1], aims)


def _ranges(*bounds: int) -> list[range]:
    """Each starts just past a power of two at which ports have limits."""
    return [range(low + 1, high + 1) for low, high in pairwise(bounds)]


def _many_parts(most_written: int) -> list[Card]:
    cards: list[Card] = []
    for count, operation in product(_ranges(4, 256, 520, 1024, 1300), [*_CONTAINERS, "composite.elements"]):
        small = {"count": range(1, 9), "metadata": "none"}
        aims = [{"form": list(MERGED), "members": count, **_PLAIN}, {"form": "tensors", "tensors": count}]
        if count.start != 521 and (count[-1] <= most_written or operation not in ("file.write", "file.copy")):
            cards += _cards([operation], aims + [{"form": "group", "members": count}] * (count.start < 1000), **small)
    return cards


def _metadata() -> tuple[list[Card], list[Card]]:
    """The cheap cards, and the costly ones."""

    def cards(form: str, counts: list[range], tags: Sequence[Any]) -> list[Card]:
        aims = [{"metadata": form, "values": count, "value_type": tag} for count in counts for tag in tags]
        return _cards(_FILES if form == "long" else _FILES[:3], aims, form="tensors")

    any_tag, middling, longest = [containers.SCALAR_TAGS], _ranges(8, 256, 1024, 5000), _ranges(1 << 16, MOST_VALUES)
    cheap = cards("array", middling, ["text", *any_tag]) + cards("entries", middling, any_tag)
    cheap += cards("long", _ranges(1 << 12, 1 << 16, 1 << 18) + _ranges(1 << 20, 5 << 18), [["bytes", "text"]])
    cheap += _cards(_FILES, [{"name_length": range(256, 40_000)}], **_ALONE)
    costly = cards("array", longest, any_tag) + cards("entries", longest, any_tag)
    return cheap, costly + cards("long", _ranges(1 << 23, MOST_BYTES), ["bytes"])


def _lanes(most_written: int) -> list[_Lane]:
    operations = ["quant.encode", "tensor.encode", "tensor.pack", "composite.elements", *_CONTAINERS]
    small = [(own, {}) for own in operations if own not in _SMALL]
    small += [(own, {}) for own, (cards, _) in _SMALL.items() for _ in range(cards)]
    few, some, many, more, most = _ranges(64, 1 << 12, 1 << 14, 1 << 16, 5 << 14, 1 << 20)
    top = range(most.stop, MOST_ELEMENTS)
    schemes = _cards(_LISTING[:1], _scheme_aims(), count=top, rank=[1, 2, 2], repeats=False)
    indexed = [{"layout": name, "scheme": "none"} for name in (*_SPARSE, "block_paged")]
    checked = [*indexed, _PLAIN | {"type": "float8_e8m0"}, *_scheme_aims()[2:]]
    buffers = [{"count": count} for count in (few, some, many, more)]
    buffers += [{"count": more, "layout": _SPARSE, "scheme": "none"}, _PLAIN | {"count": top}]
    holes = [{"hole": hole, "hole_bytes": range(1 << 32, HOLE_SIZES.stop)} for hole in (*HOLES, *HOLES[1:3])]
    cheap_metadata, costly_metadata = _metadata()
    crowds = [{"form": "tensors", "tensors": range(4097, MOST_TENSORS), "metadata": "none"}]
    crowded = [own for own in _CONTAINERS if most_written >= MOST_TENSORS or own not in ("file.write", "file.copy")]
    return [
        _Lane(48, small, is_small=True),
        _Lane(2, _kernels(few)),
        _Lane(5, _kernels(some) + _kernels(many)),
        _Lane(13, _kernels(more)),
        _Lane(4, _kernels(most)),
        _Lane(8, _kernels(top), schemes),
        _Lane(3, _blocks()),
        _Lane(2, _cards(("stream.read", "stream.pipe", "file.read", "file.fetch"), checked, **_ALONE)),
        _Lane(5, _cards(_CONTAINERS, buffers, **_ALONE) + _cards(["composite.elements"], buffers[:4], members=2)),
        _Lane(10, _many_parts(most_written)),
        _Lane(3, cheap_metadata),
        _Lane(4, costly_metadata + _cards(crowded, crowds)),
        _Lane(1, _cards(["file.fetch"], holes)),
    ]


def _settled(random: Random, choice: Any) -> Any:
    if isinstance(choice, range):
        return spread(random, choice.start, choice[-1])
    return random.choice(choice) if isinstance(choice, list) else choice


def _input(random: Random, card: Card, claims: Claims) -> Input | None:
    """None if the port does not claim what the card aims at."""
    operation, aim = card
    for _ in range(_TRIES):
        plan = Plan({name: _settled(random, choice) for name, choice in aim.items()}, random.getrandbits(32), random)
        plan.required = {name for name, choice in aim.items() if isinstance(choice, str)}
        try:
            return input_of(plan, operation, claims)
        except UnfitError:
            continue
    return None


def _work(case: Case) -> float:
    """About the milliseconds that it takes with the reference as the port."""
    made, valid = case.given.plan.made, case.given.valid
    parts = made.get("tensors", 1) + made.get("members", 0)
    values = 0 if made.get("metadata") == "long" else made.get("values", 0)
    requests = (0.6 + valid.size * 7e-6) * (1 + len(case.changes))
    elements = made.get("count", 0) * _WORK_OF_AN_ELEMENT.get(made.get("layout"), 3e-5)
    return float(4 + requests + elements + 0.2 * parts + 0.01 * values)


def cases(seed: int, claims: Claims, most_written: int) -> Iterator[Case | None]:
    """Without end. None is a card that gave no input. A file to write has at most `most_written` tensors."""
    random, operations, lanes = Random(seed), operations_of(claims), _lanes(most_written)
    for lane in lanes:
        lane.deck, lane.first = ([card for card in own if card[0] in operations] for own in (lane.deck, lane.first))
    lanes = [lane for lane in lanes if lane.deck]
    for position, lane in enumerate(lanes):
        # Plain faults show on small inputs, so those get a start.
        lane.spent = 5.0 * position * lane.share / 10
    while True:
        lane = min(lanes, key=lambda lane: lane.spent / lane.share)
        if (given := _input(random, lane.deal(random), claims)) is None:
            lane.spent += 1
            yield None
            continue
        if lane.is_small:
            case = Case(given, changes(random, given, _SMALL.get(given.valid.operation, (0, 0))[1]))
        else:
            case = Case(given, damages(random, given, 3 if given.valid.size < 1 << 16 else random.choice((0, 0, 1))))
        lane.spent += _work(case)
        yield case
