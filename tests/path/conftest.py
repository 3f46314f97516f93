from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from games.facts.knowledge import Fact, FactState, Knowledge, Level
from games.path.models import Award
from games.play import learners
from games.play.models import Table
from tests.helpers import Player, play_out


def knows(pupil, table, level="secure", known=10, **of_the_rest):
    facts = {
        times: Fact(FactState.KNOWN, 0.95, met=2, right=2)
        if times <= known
        else Fact(FactState.MISSING, 0.1, met=2, **of_the_rest)
        for times in range(1, 11)
    }
    learners.store(pupil.id, "multiples", table, Knowledge(facts, level=Level(level)))


def days_pass(days):
    gone = timedelta(days=days)
    Table.objects.update(started_at=F("started_at") - gone, changed_at=F("changed_at") - gone)
    for award in Award.objects.all():
        Award.objects.filter(id=award.id).update(earned_on=award.earned_on - gone)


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
