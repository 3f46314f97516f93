"""Simulated pupils. They see only their seat's view, and their skill is known."""

from dataclasses import dataclass
from enum import StrEnum
from math import log2
from random import Random

from games.catalogue.multiples.rules import CARDS, Check, Play, busting, busts, is_safe
from games.catalogue.tens.rules import Draw, Lay, smallest_set
from games.rules.fields import Json
from games.rules.game import Move


class Habit(StrEnum):
    NONE = "none"
    SAFE_FIRST = "safe cards first"
    SAFE_LAST = "safe cards last"
    IN_ORDER = "cards in order"
    RUSHING = "rushing"  # taps half of all cards at once, whatever their skill


@dataclass(frozen=True)
class SimulatedPupil:
    skill: float  # the chance of really checking a card
    habit: Habit = Habit.NONE
    seconds: float = 2  # a typical think

    def move(self, view: Json, rng: Random) -> tuple[Move, int]:
        """A move in either game, and the milliseconds that it took."""
        move, seconds = self._card(view, rng) if "pile" in view else self._set(view, rng)
        return move, round(seconds * rng.lognormvariate(0, 0.35) * 1000)

    def _card(self, view: Json, rng: Random) -> tuple[Move, float]:
        hand, multiple = view["hand"], view["multiple"]
        total = view["carried"] + sum(entry["card"] for entry in view["pile"])
        if self.habit is Habit.RUSHING and rng.random() < 0.5:
            return Play(rng.choice(hand)), 0.55
        wanted = list(hand) if self.habit is Habit.IN_ORDER else rng.sample(hand, len(hand))
        knows_safe_cards = self.habit in (Habit.SAFE_FIRST, Habit.SAFE_LAST)
        if knows_safe_cards:
            wanted.sort(
                key=lambda card: card % multiple == 0, reverse=self.habit is Habit.SAFE_FIRST
            )
        if rng.random() >= self.skill:
            return Play(wanted[0]), self.seconds
        card = next((card for card in wanted if not busts(total, card, multiple)), wanted[0])
        if knows_safe_cards and is_safe(total, card, multiple):
            return Play(card), self.seconds
        return Play(card), self.seconds * (1.4 + log2(max(total, 1)) / 8)

    def _set(self, view: Json, rng: Random) -> tuple[Move, float]:
        hand = view["hand"]
        if len(hand) > 2 and rng.random() > (1 + self.skill) / 2:
            guess = Lay(tuple(rng.sample(hand, rng.randint(2, 3))))
            return guess if rng.random() < 0.6 else Draw(), 3 * self.seconds
        cards = smallest_set(hand)
        return Lay(cards) if cards else Draw(), self.seconds * (len(cards) or 4)

    def answer(self, question: Json, multiple: int, rng: Random) -> tuple[Check, int]:
        total = question["total"]
        if rng.random() < self.skill:
            picked = busting(total, CARDS, multiple)
        else:
            picked = busting(-rng.choice(CARDS), CARDS, multiple)  # the right pattern, anywhere
        seconds = 3 * self.seconds * rng.lognormvariate(0, 0.3)
        return Check(question["member"], total, picked), round(seconds * 1000)
