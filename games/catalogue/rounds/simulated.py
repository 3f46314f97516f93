"""Simulated pupils in a fact round. They know the same facts here as at the card table."""

from dataclasses import dataclass
from random import Random

from games.catalogue.multiples import simulated
from games.catalogue.rounds.questions import Question
from games.catalogue.rounds.rules import Answer, Stage
from games.facts.fact import Fact
from games.rules.fields import Json
from games.spec.demo import Aptitude, Demo
from games.spec.drills import Purpose

# The chance of a right answer with the way to it on the screen, and soon after that.
FOLLOWS = {Stage.TAUGHT: 0.95, Stage.AGAIN: 0.7}
GIVES_UP = 0.2  # of misses, those that are "I don't know"


@dataclass(frozen=True)
class RoundPupil:
    mind: simulated.MultiplesPupil

    def act(self, view: Json, question: Json | None, rng: Random) -> tuple[Answer, int]:
        asking, stage = Question.read(view["asking"]), view["asking"]["stage"]
        is_right, is_helped, ms = self.mind.attempt(Fact(asking.times, asking.table), rng)
        if is_helped and view["purpose"] == Purpose.PLACEMENT:  # which offers no help
            return Answer(None), ms
        is_right |= rng.random() < FOLLOWS.get(stage, 0) * self.mind.care
        answer = asking.answer if is_right else self._miss(asking, rng)
        return Answer(answer, practice=is_helped and not asking.taught), ms

    def _miss(self, asking: Question, rng: Random) -> int | None:
        if rng.random() < GIVES_UP * self.mind.care:
            return None
        near = range(max(asking.answer - 3, 0), asking.answer + 4)
        return rng.choice([each for each in near if each != asking.answer])


def _pupil(aptitude: Aptitude, table: int, weeks_ago: int) -> RoundPupil:
    return RoundPupil(simulated.pupil(aptitude, table, weeks_ago))


DEMO = Demo(topics=simulated.TOPICS, pupil=_pupil)
