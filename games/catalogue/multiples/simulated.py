"""Simulated pupils. They see only their seat's view, and their skill is known."""

from dataclasses import dataclass
from enum import StrEnum
from math import log2
from random import Random

from games.catalogue.multiples.rules import CARDS, Check, Play, busting, busts, is_safe
from games.rules.fields import Json
from games.rules.game import Move
from games.spec.demo import Aptitude, Demo, skill_then, think_ms

EASE = {5: 0.2, 3: 0.05, 6: -0.04, 7: -0.14}


class Habit(StrEnum):
    NONE = "none"
    SAFE_FIRST = "safe cards first"
    SAFE_LAST = "safe cards last"
    IN_ORDER = "cards in order"
    RUSHING = "rushing"  # taps half of all cards at once, whatever their skill


@dataclass(frozen=True)
class MultiplesPupil:
    skill: float  # the chance of really checking a card
    habit: Habit = Habit.NONE
    seconds: float = 2  # a typical think

    def act(self, view: Json, question: Json | None, rng: Random) -> tuple[Move, int]:
        if question:
            return self._check(question, view["multiple"], rng), think_ms(3 * self.seconds, rng)
        move, seconds = self._card(view, rng)
        return move, think_ms(seconds, rng)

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

    def _check(self, question: Json, multiple: int, rng: Random) -> Check:
        # One who does not work it out taps the right pattern, anywhere.
        total = question["total"] if rng.random() < self.skill else -rng.choice(CARDS)
        return Check(question["member"], question["total"], busting(total, CARDS, multiple))


def _pupil(aptitude: Aptitude, multiple: int, weeks_ago: int) -> MultiplesPupil:
    (habit,) = Random(aptitude.seed).choices(list(Habit), weights=(6, 4, 6, 3, 1))
    skill = skill_then(aptitude, weeks_ago, EASE.get(multiple, 0))
    return MultiplesPupil(skill, habit, aptitude.seconds)


DEMO = Demo(topics=dict(enumerate((7, 7, 6, 4, 3, 3, 5))), pupil=_pupil)
