import re
from datetime import date, timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from msgspec.structs import replace

from games.catalogue.rounds.questions import Question
from games.facts.knowledge import FactState, Knowledge, Level, Mastery, Recall
from games.path import parcels
from games.path.earning import hand_out_awards
from games.path.models import Award
from games.plans.weeks import monday_of
from games.play.models import Table
from games.progress import backlog
from games.progress.models import Freshness
from tests.helpers import Player, move_message, play_out, run_jobs
from tests.teacher.knowing import store_record


def knows(pupil, table, level="secure", known=10, *, recall=None, is_proven=True, due_on=None):
    """The first `known` facts of the table. The last fact is due on that day."""
    facts = {
        times: Mastery(FactState.KNOWN, 0.95, recall and Recall(recall), met=2, right=2)
        if times <= known
        else Mastery(FactState.MISSING, 0.1, met=2)
        for times in range(1, 11)
    }
    facts[10] = replace(facts[10], due_on=due_on)
    knowledge = Knowledge(
        facts,
        level=Level(level),
        sure=is_proven,
        is_proven=is_proven,
        by_heart=recall and recall == Recall.BY_HEART,
        is_begun=True,
        level_days=2,
    )
    store_record(pupil, tables={table: knowledge})
    hand_out_awards(pupil)


def days_pass(days):
    gone = timedelta(days=days)
    Table.objects.update(started_at=F("started_at") - gone, changed_at=F("changed_at") - gone)
    for award in Award.objects.all():
        award.earned_on -= gone
        if award.name.startswith(parcels.PREFIX):
            award.name = f"{parcels.PREFIX}{monday_of(award.earned_on)}"
        award.save()
    backlog.outdate(Freshness.objects.all(), date.min)


class Child(Player):
    def home(self):
        """As a browser does it, whose script tells which awards were shown."""
        page = self.client.get(reverse("pupil:home"))
        shown = re.findall(r'name="award" value="(.*?)"', page.text)
        self.client.post(reverse("pupil:celebrated"), {"award": shown})
        return page

    def start(self, url=None, **data):
        self.table_id = self.client.post(url or reverse("pupil:play"), data).url.split("/")[-2]
        return self.table

    def finish(self):
        play_out([self])
        run_jobs()

    def answer(self, *, counts=False):
        """A whole round, rightly. Whoever counts needs a second and a half for each hop."""
        while (snapshot := self.snapshot())["status"] == "playing":
            asked = Question.read(snapshot["view"]["asking"])
            hops = asked.times if counts and asked.times != 10 and asked.table != 10 else 0
            move = {"type": "answer", "answer": asked.answer}
            asked_at = F("turn_started_at") - timedelta(seconds=30)  # or no answer took that long
            Table.objects.filter(id=self.table_id).update(
                turn_started_at=asked_at, woken_at=asked_at
            )
            self.send(move_message(snapshot["turn_number"], move, think_ms=1800 + 1500 * hops))
        run_jobs()


@pytest.fixture
def child(ana):
    return Child(ana)
