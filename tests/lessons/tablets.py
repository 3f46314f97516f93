"""A few tablets that many children use, through the lesson's code and their pictures."""

import json
from datetime import timedelta

from django.test import Client
from django.urls import reverse

from accounts.access import devices
from accounts.pupils import cards, lesson_codes
from games.catalogue.rounds.rules import Question
from games.lessons.whereabouts import whereabouts
from games.play import moves, presence
from games.play.models import Table
from tests.helpers import careful_move, move_message, tick


class Tablet:
    def __init__(self, lesson):
        self.client, self.names = Client(), lesson_codes.path_of(lesson.code)

    def sign_in(self, *pupils):
        for pupil in pupils:
            tapped = {"picture": cards.secret_pictures(pupil)}
            self.client.post(f"{self.names}{pupil.id}/?friend", tapped)
        self.table_id()
        return self

    def pass_on(self):
        assert self.client.post(reverse("accounts:hand_back")).url == self.names
        return self

    @property
    def key(self):
        return devices.key_from({name: each.value for name, each in self.client.cookies.items()})

    def table_id(self):
        found = whereabouts([self.key], awake=[self.key]).get(self.key)
        return found and found.table_id

    def move(self, table_id):
        """Makes the next right move, if this tablet has one."""
        look = presence.look(table_id, self.key)
        seen = look.table_state.snapshot(look.pupil_ids)
        if message := seen["status"] == "playing" and _right_move(seen):
            assert moves.submit(table_id, self.key, json.dumps(message)).reply["type"] == "ack"
        return bool(message)


def _right_move(seen):
    for own in (seen, *seen["also"]):
        if asking := (own.get("view") or {}).get("asking"):
            answer = {"type": "answer", "answer": Question.read(asking).answer}
            return move_message(seen["turn_number"], answer)
    return careful_move(seen)


def finish(tablets, clock):
    """Plays the games that are on to their end."""
    at = {tablet: table_id for tablet in tablets if (table_id := tablet.table_id())}
    assert at
    while Table.objects.filter(id__in=at.values(), status="playing").exists():
        while sum(tablet.move(table_id) for tablet, table_id in at.items()):
            pass
        clock.ahead += timedelta(seconds=4)
        tick()


def wait(tablets, clock, seconds):
    """With their pages open."""
    for _ in range(seconds // 8):
        for tablet in tablets:
            tablet.table_id()
        clock.advance(8)
