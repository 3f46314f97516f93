import json
import uuid
from datetime import timedelta
from pathlib import Path

from django.db.models import F
from django.test import Client
from django.urls import reverse

from accounts import cards
from games.play.models import Event, Place, Table
from games.progress import analysis
from games.rules.multiples import CARDS, busting

PASSWORD = "a long walk to school"
RECORDS = Path(__file__).parent / "records"


def read_lines(name):
    return [json.loads(line) for line in (RECORDS / name).read_text().splitlines()]


def careful_move(snapshot):
    """What a child who makes no errors would send next, or None if it is not their go."""
    view, question = snapshot.get("view"), snapshot.get("question")
    if question:
        picked = list(busting(question["total"], CARDS, view["multiple"]))
        return move_message(question["turn_number"], {"type": "check", "picked": picked})
    if snapshot.get("turn") != snapshot["seat"]:
        return None
    bad = busting(view["total"], view["hand"], view["multiple"])
    card = next((card for card in view["hand"] if card not in bad), view["hand"][0])
    return move_message(snapshot["turn_number"], {"type": "play", "card": card})


def move_message(turn_number, move, **more):
    message = {"type": "move", "id": uuid.uuid4().hex, "turn_number": turn_number, "move": move}
    return {**message, "think_ms": 1500, **more}


class Player:
    """A pupil's browser, playing over HTTP."""

    table_id = None

    def __init__(self, pupil):
        self.pupil = pupil
        self.client = Client()
        self.client.post(reverse("accounts:card"), {"code": cards.printed_code(pupil)})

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


def play_out(players):
    while players[0].table.status == "playing":
        for player in players:
            while message := careful_move(player.snapshot()):
                assert player.send(message)["type"] == "ack"


def pass_time(seconds):
    """Ages every table, as if the clock had moved on."""
    gone = timedelta(seconds=seconds)
    moments = ("due_at", "woken_at", "turn_started_at", "changed_at")
    Table.objects.update(**{moment: F(moment) - gone for moment in moments})
    Place.objects.update(seen_at=F("seen_at") - gone)


def everything_stored():
    return [list(model.objects.order_by("pk").values()) for model in (Table, Place, Event)]


def run_jobs():
    for table in analysis.tables_to_analyse():
        analysis.analyse_table(table.id)
    for summary in analysis.summaries_to_compute():
        analysis.compute_summary(summary.id)
