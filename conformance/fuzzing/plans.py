"""A plan is the named choices that make an input. The same code makes a new input at random, or a simpler one."""

import math
from collections.abc import Container, Mapping, Sequence
from random import Random
from typing import Any


class UnfitError(Exception):
    """The choices make no valid input that the port claims, or one that is too large."""


def spread(random: Random, lowest: int, highest: int) -> int:
    """Each doubling is as likely as any other."""
    return min(max(int(math.exp(random.uniform(math.log(lowest or 0.5), math.log(highest + 1)))), lowest), highest)


class Plan:
    """What is not `given` comes from `random`. Without that it is the plainest: the first option, the lowest number.

    `seed` makes the contents of buffers, and whatever else is not worth shrinking. A given option that does not
    suit the others is dropped, unless it is `required`.
    """

    def __init__(
        self, given: Mapping[str, Any], seed: int, random: Random | None = None, required: Container[str] = ()
    ) -> None:
        self.given, self.seed, self.random, self.required = given, seed, random, required
        self.made: dict[str, Any] = {}
        # Of the choices made, those that are not the plainest: options, and numbers with their lowest.
        self.picked: dict[str, Any] = {}
        self.raised: dict[str, int] = {}
        # Numbers that other choices have rounded, as they came out.
        self.rounded: dict[str, int] = {}

    def pick[Option](self, name: str, options: Sequence[Option], plain: float = 0.0) -> Option:
        """`plain` is an extra chance of the first option."""
        if not options:
            raise UnfitError(name)
        if name in self.given and self.given[name] in options:
            option: Option = self.given[name]
        elif name in self.required and options != [None]:
            raise UnfitError(name)
        else:
            option = self.random.choice(options) if self.random and self.random.random() >= plain else options[0]
        self.made[name] = option
        if option != options[0]:
            self.picked[name] = option
        return option

    def flag(self, name: str, plain: float = 0.0) -> bool:
        return self.pick(name, (False, True), plain)

    def number(self, name: str, lowest: int, highest: int, usual: range | None = None) -> int:
        """At random it is spread over `usual`, if there is one."""
        usual = usual or range(lowest, highest + 1)
        drawn = spread(self.random, usual.start, usual[-1]) if self.random else lowest
        number = self.made[name] = max(min(int(self.given.get(name, drawn)), highest), lowest)
        if number > lowest:
            self.raised[name] = lowest
        return number

    def but(self, **changes: Any) -> Plan:
        """A plan to make the same input again, but for some choices. None stands for the plainest."""
        return Plan({name: own for name, own in (self.made | changes).items() if own is not None}, self.seed)
