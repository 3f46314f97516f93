"""Simulated pupils. They see only their seat's view, and their skill is known."""

from dataclasses import dataclass
from random import Random

from games.catalogue.tens.rules import Draw, Lay, smallest_set
from games.rules.fields import Json
from games.rules.game import Move
from games.spec.demo import Aptitude, Demo, skill_then, think_ms


@dataclass(frozen=True)
class TensPupil:
    skill: float
    seconds: float

    def act(self, view: Json, question: Json | None, rng: Random) -> tuple[Move, int]:
        hand = view["hand"]
        if len(hand) > 2 and rng.random() > (1 + self.skill) / 2:
            guess = Lay(tuple(rng.sample(hand, rng.randint(2, 3))))
            return guess if rng.random() < 0.6 else Draw(), think_ms(3 * self.seconds, rng)
        cards = smallest_set(hand)
        return Lay(cards) if cards else Draw(), think_ms(self.seconds * (len(cards) or 4), rng)


def _pupil(aptitude: Aptitude, hand_size: int, weeks_ago: int) -> TensPupil:
    return TensPupil(skill_then(aptitude, weeks_ago), aptitude.seconds)


DEMO = Demo(topics={1: 5, 2: 5}, pupil=_pupil)
