"""One fact of the times tables."""

from collections.abc import Iterable
from math import exp
from typing import NamedTuple

TIMES, TABLES = range(1, 13), range(2, 21)
USUAL_TABLE_SIZE = 10
TIMES_TABLES = "multiples"  # the game under whose name figures on the tables are published
# How much harder a factor makes a fact, in log odds of knowing it.
HARDNESS = {1: -2.6, 2: -1.2, 3: -0.3, 4: 0, 5: -0.8, 6: 0.5, 7: 0.7, 8: 0.7, 9: 0.4, 10: -1.9}
HARDNESS |= {11: -0.2, 12: 0.9}
PAST_TWELVE, SQUARE = 1.5, -0.4


class Fact(NamedTuple):
    """As it is asked: 8 x 7 is eight times in the 7 times table."""

    times: int
    table: int

    def __str__(self) -> str:
        return f"{self.times} × {self.table}"

    @property
    def product(self) -> int:
        return self.times * self.table

    @property
    def either_way(self) -> "Fact":
        """The same for 7 x 8 and 8 x 7, which a child knows as one."""
        return Fact(min(self), max(self))

    @property
    def ease(self) -> float:
        """The odds of knowing it, against a fact of middling difficulty."""
        easier, harder = sorted(HARDNESS.get(factor, PAST_TWELVE) for factor in self)
        return exp(-easier - harder / 2 - SQUARE * (self.times == self.table) + 0.3)


def facts_of(table: int, times_up_to: int) -> list[Fact]:
    return [Fact(times, table) for times in range(1, times_up_to + 1)]


def once_each(facts: Iterable[Fact]) -> list[Fact]:
    """Without 8 x 7 where 7 x 8 came before."""
    first: dict[Fact, Fact] = {}
    for fact in facts:
        first.setdefault(fact.either_way, fact)
    return list(first.values())
