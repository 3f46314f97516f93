"""Simulated children. How real ones think and learn is not known, so there are several guesses.

They are written apart from the model that judges them, and most break one of its assumptions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

from games.catalogue.multiples.simulated import HARD_FACTS, MultiplesPupil, in_table
from games.facts.fact import Fact

TABLE = range(1, 11)
HARDEST = (6, 7, 8, 9)
USUALLY_LACKING = (3, 4, *HARDEST)

FLAWLESS = MultiplesPupil()
ordinary = partial(
    MultiplesPupil, overlooks=0.05, mistypes=0.05, luck=0.06, false_alarms=0.01, beyond=0.3
)


def lifelike(rng: Random, **more: Any) -> MultiplesPupil:
    """With a pace of their own, and between one slip in thirty and one in five."""
    own: dict[str, Any] = {
        "typing": 3.6 * rng.lognormvariate(0, 0.2),
        "counting": rng.uniform(0.7, 1.6),
        "mistypes": rng.uniform(0.03, 0.2),
    }
    return ordinary(**own | more)


def at_real_pace(rng: Random, **more: Any) -> MultiplesPupil:
    """As on MatMat: five seconds for an easy fact and nine for a hard one."""
    own = {"works_out": HARD_FACTS, "typing": 4 * rng.lognormvariate(0, 0.2)}
    return lifelike(rng, **own | {"counting": rng.uniform(0.6, 1.2)} | more)


def some(
    count: int, rng: Random, table: int = 7, among: Sequence[int] = USUALLY_LACKING
) -> frozenset[Fact]:
    return in_table(table, *rng.sample(among, count))


class Memory(NamedTuple):
    name: str
    learns: float  # the chance that a fact sticks when it is taught after a miss
    forgets: float  # the chance of losing a new fact overnight
    firms: float  # what each later day on which it is recalled leaves of that chance


NEVER_LEARNS = Memory("Never learns", learns=0, forgets=0, firms=1)
MEMORIES = (
    Memory("Quick, and never forgets", learns=0.5, forgets=0, firms=1),
    Memory("Middling, and recall firms a fact", learns=0.3, forgets=0.2, firms=0.4),
    Memory("Middling, and recall does not firm it", learns=0.3, forgets=0.08, firms=1),
    Memory("Slow and forgetful", learns=0.15, forgets=0.25, firms=0.5),
)


@dataclass
class Pupil:
    """A mind that changes."""

    mind: MultiplesPupil
    memory: Memory = NEVER_LEARNS
    fragile: dict[Fact, float] = field(default_factory=dict)  # new facts, by the chance of loss
    met_today: set[Fact] = field(default_factory=set)
    times_taught: int = 0

    def be_taught(self, fact: Fact, rng: Random) -> None:
        self.times_taught += 1
        if fact in self.mind.lacks and rng.random() < self.memory.learns:
            self.mind = replace(self.mind, lacks=self.mind.lacks - {fact})
            self.fragile[fact] = self.memory.forgets
            self.met_today.add(fact)

    def recall(self, fact: Fact) -> None:
        if fact in self.fragile.keys() - self.met_today:
            self.fragile[fact] *= self.memory.firms
            self.met_today.add(fact)

    def sleep(self, rng: Random) -> None:
        lost = {fact for fact, chance in self.fragile.items() if rng.random() < chance}
        self.fragile = {fact: each for fact, each in self.fragile.items() if fact not in lost}
        self.mind, self.met_today = replace(self.mind, lacks=self.mind.lacks | lost), set()
