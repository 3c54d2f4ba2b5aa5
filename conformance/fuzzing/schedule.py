"""Which input comes next. The decks share the work, and each is dealt to its end, so no card waits on luck.

The work is estimated and never timed, so a seed gives the same inputs on any machine.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from conformance.fuzzing.changes import Change, changes, damages
from conformance.fuzzing.decks import SPARSE, Card, Deck, decks
from conformance.fuzzing.inputs import Input, input_of, operations_of
from conformance.fuzzing.plans import Plan, UnfitError
from conformance.runner.results import Claims

# Tries to make an input of a card.
_TRIES = 4
# In milliseconds, where it is above that of a plain layout.
_WORK_OF_AN_ELEMENT: dict[Any, float] = {"hilbert": 8e-4, "tiled": 1e-4} | dict.fromkeys(SPARSE, 2e-4)


class Case(NamedTuple):
    given: Input
    changes: list[Change]


@dataclass
class _Dealer:
    deck: Deck
    # Its work so far, over its share.
    turn: float
    hand: list[Card] = field(default_factory=list)

    def deal(self, random: Random) -> Card:
        if not self.hand:
            self.hand = [card for own in (self.deck.others, self.deck.first) for card in random.sample(own, len(own))]
        return self.hand.pop()


def _input(random: Random, card: Card, claims: Claims) -> Input | None:
    """None if the port does not claim what the card aims at."""
    required = {name for name, choice in card.aim.items() if isinstance(choice, str)}
    for _ in range(_TRIES):
        try:
            return input_of(
                Plan(card.choices(random), random.getrandbits(32), random, required), card.operation, claims
            )
        except UnfitError:
            continue
    return None


def _work(case: Case) -> float:
    """About the milliseconds that it takes with the reference as the port."""
    made, valid = case.given.plan.made, case.given.valid
    parts = made.get("tensors", 1) + made.get("members", 0)
    values = 0 if made.get("metadata") == "long" else made.get("values", 0)
    requests = (0.5 + valid.size * 7e-6) * (1 + len(case.changes))
    elements = made.get("count", 0) * _WORK_OF_AN_ELEMENT.get(made.get("layout"), 3e-5)
    return float(4 + requests + elements + 0.2 * parts + 0.01 * values)


def cases(seed: int, claims: Claims, most_written: int) -> Iterator[Case | None]:
    """Without end. None stands for a card that gave no input."""
    random, operations, dealers = Random(seed), operations_of(claims), list[_Dealer]()
    for deck in decks(most_written):
        first, others = ([card for card in own if card.operation in operations] for own in (deck.first, deck.others))
        if first or others:
            # Each deck starts a little after the one before, so that plain faults show first on small inputs.
            dealers.append(_Dealer(deck._replace(first=first, others=others), turn=2.0 * len(dealers)))
    while True:
        dealer = min(dealers, key=lambda own: own.turn)
        card = dealer.deal(random)
        given, change = _input(random, card, claims), changes if dealer.deck.is_small else damages
        case = Case(given, change(random, given, card.changes) if card.changes else []) if given else None
        dealer.turn += (_work(case) if case else 1) / dealer.deck.share
        yield case
