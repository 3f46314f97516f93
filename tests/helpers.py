import json
import uuid
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.urls import reverse

from accounts.pupils import cards
from games.analysis.steps import catch_up
from games.catalogue.multiples.events import Recall
from games.lessons.models import Attendance
from games.play import ticker
from games.play.models import Event, Place, Table
from games.reports import files
from games.rules.bots import BotLevel
from games.spec.registry import GAMES
from tests.progress.stored import figures_for, store_figures  # noqa: F401

PASSWORD = "a long walk to school"
LESSON = {
    "game": "multiples",
    "multiple": 7,
    "preset": "classic",
    "layout": "tables",
    "seating": "mixed",
    "teams": "none",
    "bots": "on",
    "projector_teams": 6,
}
RECORDS = Path(__file__).parent / "records"


def browser_of(staff):
    client = Client()
    client.force_login(staff)
    return client


def read_lines(name):
    return [json.loads(line) for line in (RECORDS / name).read_text().splitlines()]


def careful_move(snapshot):
    """What children who make no errors would send next, or None if it is not their go."""
    for own in (snapshot, *snapshot["also"]):
        view, question = own.get("view"), own.get("question")
        if question:
            answer = Recall.read(question).right_answer(view["multiple"])
            return move_message(question["turn_number"], {"type": "recall", "answer": answer})
        if view and snapshot["turn"] == own["seat"]:
            move = GAMES[snapshot["game"]].bot(view, BotLevel.STEADY, Random(0))
            return move_message(snapshot["turn_number"], move.dump())
    return None


def move_message(turn_number, move, **more):
    message = {"type": "move", "id": uuid.uuid4().hex, "turn_number": turn_number, "move": move}
    return {**message, "think_ms": 1500, **more}


class Player:
    """A pupil's browser, playing over HTTP."""

    table_id = None

    def __init__(self, pupil, *friends):
        self.pupil = pupil
        self.client = Client()
        for each in (pupil, *friends):
            self.add(each)

    def add(self, pupil):
        self.client.post(reverse("accounts:card") + "?friend", {"code": cards.printed_code(pupil)})
        return self

    def check_in(self):
        """Asks the lesson where to be, and goes there."""
        table = self.client.post(reverse("pupil:where")).json()["table"]
        self.table_id = table and table.split("/")[-2]
        return self

    def sit(self, route, target, **data):
        response = self.client.post(reverse(route, args=[target.id]), data)
        self.table_id = response.url.split("/")[-2]
        return self

    @property
    def table(self):
        return Table.objects.get(id=self.table_id)

    def snapshot(self):
        return self.client.get(reverse("pupil:snapshot", args=[self.table_id])).json()

    def send(self, message):
        body = message if isinstance(message, str | bytes) else json.dumps(message)
        url = reverse("pupil:message", args=[self.table_id])
        return self.client.post(url, body, content_type="application/json").json()

    def play(self, card, **more):
        move = {"type": "play", "card": card}
        return self.send(move_message(self.table.turn_number, move, **more))


def seat_together(assignment, players):
    for player in players:
        player.sit("pupil:classmates", assignment)
    players[0].send({"type": "start"})
    return sorted(players, key=lambda player: player.snapshot()["seat"])


def play_out(players, move_for=careful_move):
    while players[0].table.status == "playing":
        for player in players:
            while message := move_for(player.snapshot()):
                assert player.send(message)["type"] == "ack"
        pass_time(12)
        tick()


def tick():
    return [ticker.tick_or_back_off(table_id) for table_id in ticker.agenda()[0]]


def pass_time(seconds):
    """Ages every table, as if the clock had moved on."""
    gone = timedelta(seconds=seconds)
    moments = ("due_at", "woken_at", "turn_started_at", "changed_at")
    Table.objects.update(**{moment: F(moment) - gone for moment in moments})
    for model in (Place, Attendance):
        model.objects.update(seen_at=F("seen_at") - gone)


def everything_stored():
    return [list(model.objects.order_by("pk").values()) for model in (Table, Place, Event)]


def run_jobs():
    list(catch_up())
    for file_id in files.due():
        files.make(file_id)


def as_far_as_known(now, then, wrong=("skill", "level")):
    """What an earlier release gave. Keys may be added since. In 1.0.0 two figures were wrong."""
    if isinstance(then, dict):
        corrected = {key: then[key] for key in wrong if key in then and key in now}
        kept = {key: as_far_as_known(now[key], then[key], wrong) for key in then.keys() - corrected}
        return kept | corrected
    if isinstance(then, list):
        return [as_far_as_known(*pair, wrong) for pair in zip(now, then, strict=True)]
    return then if isinstance(then, float) and now == pytest.approx(then) else now


@contextmanager
def statements():
    """As they are sent. Django's log of queries has no text for one that PostgreSQL prepares."""
    sent = []

    def note(execute, statement, *rest):
        sent.append(statement)
        return execute(statement, *rest)

    with connection.execute_wrapper(note):
        yield sent
