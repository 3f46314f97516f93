"""The demo's pupils in a fact round. They know the same facts here as at the card table."""

from random import Random

from games.catalogue.multiples import simulated
from games.catalogue.rounds.questions import Question
from games.catalogue.rounds.rules import Answer
from games.rules.fields import Json
from games.spec.demo import Aptitude, Demo, think_ms


class RoundPupil:
    def __init__(self, aptitude: Aptitude, table: int, weeks_ago: int) -> None:
        self.mind = simulated.pupil(aptitude, table, weeks_ago)

    def act(self, view: Json, question: Json | None, rng: Random) -> tuple[Answer, int]:
        asking = Question.read(view["asking"])
        knows = asking.times not in self.mind.lacks and rng.random() < self.mind.skill
        answer = Answer(asking.answer if asking.taught or knows else None)
        return answer, think_ms(1.5 * self.mind.seconds, rng)


DEMO = Demo(topics=simulated.TOPICS, pupil=RoundPupil)
