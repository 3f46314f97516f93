"""Simulated children. How real ones think and learn is not known, so there are several guesses.

They are written apart from the model that judges them, and most break one of its assumptions.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from games.catalogue.multiples.rules import CARDS, Check, Play, Recall, busting
from games.rules.fields import Json
from games.rules.game import Move

TABLE = range(1, 11)
HARDEST = (6, 7, 8, 9)
USUALLY_LACKING = (3, 4, *HARDEST)


@dataclass(frozen=True)
class Mind:
    lacks: frozenset[int] = frozenset()
    half_knows: frozenset[int] = frozenset()
    slips: float = 0.05  # the chance of overlooking a known fact
    luck: float = 0.06  # and of seeing one that is lacking
    false_alarms: float = 0.01  # for each harmless card
    beyond: float = 0.3  # the chance of seeing a multiple past the table
    misadds: float = 0  # the share of sums that come out one or two wrong
    believes: Mapping[int, int] = field(default_factory=dict)  # by fact, how far out it is
    tries_something: bool = False  # in a check in which they see nothing
    blind: float = 0  # the share of moves made without looking
    taps_patterns: bool = True  # blind taps in a check are N apart, rather than anywhere

    def act(self, view: Json, question: Json | None, rng: Random) -> Move:
        multiple, is_blind = view["multiple"], rng.random() < self.blind
        if question is None:
            total = view["carried"] + sum(entry["card"] for entry in view["pile"])
            hand = rng.sample(view["hand"], len(view["hand"]))
            fine = (card for card in hand if not self._sees(total + card, multiple, rng))
            return Play(hand[0] if is_blind else next(fine, hand[0]))
        member, practice = question["member"], "practice" in question
        if question["type"] == Recall.type:
            times = question["product"] // multiple
            if is_blind or rng.random() >= self._chance(times):
                times = max(times + rng.choice((-2, -1, 1, 2)), 0)
            return Recall(member, question["product"], times, practice=practice)
        total = question["total"]
        picked = tuple(card for card in CARDS if self._sees(total + card, multiple, rng))
        if is_blind or (not picked and self.tries_something):
            picked = self._blind_taps(multiple, rng)
        return Check(member, total, picked, practice=practice)

    def _blind_taps(self, multiple: int, rng: Random) -> tuple[int, ...]:
        if self.taps_patterns:
            return busting(rng.randrange(multiple), CARDS, multiple)
        return tuple(sorted(rng.sample(CARDS, rng.randint(1, 3))))

    def _sees(self, total: int, multiple: int, rng: Random) -> bool:
        """Whether they take it for a multiple."""
        if rng.random() < self.misadds:
            total += rng.choice((-2, -1, -1, -1, 1, 1, 1, 2))
        if any(total == times * multiple + out for times, out in self.believes.items()):
            return True
        times, rest = divmod(total, multiple)
        return rng.random() < (self.false_alarms if rest else self._chance(times))

    def _chance(self, times: int) -> float:
        if times not in TABLE:
            return self.beyond
        if times in self.lacks:
            return self.luck
        return 0.5 if times in self.half_knows else 1 - self.slips


FLAWLESS = Mind(slips=0, false_alarms=0, beyond=1)


def some(
    count: int, rng: Random, among: range | tuple[int, ...] = USUALLY_LACKING
) -> frozenset[int]:
    return frozenset(rng.sample(among, count))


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

    mind: Mind
    memory: Memory = NEVER_LEARNS
    fragile: dict[int, float] = field(default_factory=dict)  # new facts, by the chance of loss
    met_today: set[int] = field(default_factory=set)
    times_taught: int = 0

    def be_taught(self, fact: int, rng: Random) -> None:
        self.times_taught += 1
        if fact in self.mind.lacks and rng.random() < self.memory.learns:
            self.mind = replace(self.mind, lacks=self.mind.lacks - {fact})
            self.fragile[fact] = self.memory.forgets
            self.met_today.add(fact)

    def recall(self, fact: int) -> None:
        if fact in self.fragile.keys() - self.met_today:
            self.fragile[fact] *= self.memory.firms
            self.met_today.add(fact)

    def sleep(self, rng: Random) -> None:
        lost = {fact for fact, chance in self.fragile.items() if rng.random() < chance}
        self.fragile = {fact: each for fact, each in self.fragile.items() if fact not in lost}
        self.mind, self.met_today = replace(self.mind, lacks=self.mind.lacks | lost), set()
