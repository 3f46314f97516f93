"""Simulated pupils. They see only their seat's view, and their skill is known."""

from dataclasses import dataclass
from math import log2
from random import Random

from games.rules.fields import Json
from games.rules.multiples import CARDS, Check, Play, busting, busts, is_safe

EASE = {10: 0.35, 5: 0.25, 3: 0.08, 4: 0.04, 6: -0.04, 9: -0.04, 8: -0.1, 7: -0.14}


@dataclass(frozen=True)
class SimulatedPupil:
    skill: float  # the chance of really checking a card, on a multiple of middling ease
    seconds: float  # a typical think
    knows_safe_cards: bool

    def skill_on(self, multiple: int) -> float:
        return min(max(self.skill + EASE.get(multiple, 0), 0.02), 0.99)

    def play(self, view: Json, rng: Random) -> tuple[Play, int]:
        """A card, and the milliseconds it took."""
        hand, multiple = view["hand"], view["multiple"]
        total = view["carried"] + sum(entry["card"] for entry in view["pile"])
        checks = rng.random() < self.skill_on(multiple)
        fine = [card for card in hand if not busts(total, card, multiple)]
        card = rng.choice(fine if checks and fine else hand)
        seconds = self.seconds * rng.lognormvariate(0, 0.35)
        if checks and not (self.knows_safe_cards and is_safe(total, card, multiple)):
            seconds *= 1.4 + log2(max(total, 1)) / 8
        return Play(card), round(seconds * 1000)

    def answer(self, question: Json, multiple: int, rng: Random) -> tuple[Check, int]:
        total = question["total"]
        if rng.random() < self.skill_on(multiple):
            picked = busting(total, CARDS, multiple)
        else:
            picked = busting(-rng.choice(CARDS), CARDS, multiple)  # the right pattern, anywhere
        seconds = 3 * self.seconds * rng.lognormvariate(0, 0.3)
        return Check(question["member"], total, picked), round(seconds * 1000)
