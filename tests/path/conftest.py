import pytest
from django.urls import reverse

from games.facts.knowledge import Fact, FactState, Knowledge, Level
from games.play import learners
from tests.helpers import Player, play_out


def knows(pupil, table, level="secure", known=10, **of_the_rest):
    facts = {
        times: Fact(FactState.KNOWN, 0.95, met=2, right=2)
        if times <= known
        else Fact(FactState.MISSING, 0.1, met=2, **of_the_rest)
        for times in range(1, 11)
    }
    learners.store(pupil.id, "multiples", table, Knowledge(facts, level=Level(level)))


class Child(Player):
    def home(self):
        return self.client.get(reverse("pupil:home"))

    def start(self, url=None, **data):
        self.table_id = self.client.post(url or reverse("pupil:play"), data).url.split("/")[-2]
        return self.table

    def finish(self):
        play_out([self])


@pytest.fixture
def child(ana):
    return Child(ana)
