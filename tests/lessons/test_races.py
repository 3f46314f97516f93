"""Real threads, each with a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Barrier

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts.classes.actions import create_class, move_pupil
from accounts.models import Knock, LessonCode, SignIn
from accounts.pupils import cards, lesson_codes
from games.lessons.models import Attendance, Lesson
from games.personal_data.erasure import erase
from games.personal_data.merging import merge
from tests.helpers import Player

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = 4


def at_once(*jobs):
    """Their results. Whatever one raises, as the test client does for a 500, is raised here."""
    start = Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            start.wait(timeout=20)
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_ending_while_children_sign_in_ends_it_and_leaves_nobody_in(room):
    pupils = room.enrol(8)

    def tap_in(door, pupil):
        for _ in range(3):
            tablet = Client()
            tablet.post(f"{door}{pupil.id}/", {"picture": cards.secret_pictures(pupil)})
            tablet.post(reverse("pupil:where"))
            tablet.get(reverse("pupil:lesson"))
            Client().post(f"{door}{pupil.id}/knock/")

    for _ in range(ROUNDS):
        seated = room.start(pupils[:2])[0]
        door = lesson_codes.path_of(room.lesson.code)
        joining = [partial(tap_in, door, pupil) for pupil in pupils[2:]]
        checking_in = partial(seated.client.post, reverse("pupil:where"))
        at_once(partial(room.do, "end"), checking_in, *joining)
        assert room.lesson.ended_at
        assert not any(model.objects.exists() for model in (SignIn, Knock, LessonCode, Attendance))


def test_of_two_lessons_opened_at_once_one_is_refused(room, school_class, api):
    body = {"school_class": school_class.id, "game": "multiples", "topics": [7]}
    for opened in range(1, ROUNDS + 1):
        clients = [Client(**api.defaults) for _ in range(2)]
        posts = [partial(c.post, "/api/v1/lessons/", body, "application/json") for c in clients]
        assert sorted(reply.status_code for reply in at_once(*posts)) == [201, 409]
        assert Lesson.objects.count() == opened
        room.do("end")


@pytest.mark.parametrize("change", ["merge", "move", "erase"])
def test_dealing_while_a_child_goes_seats_the_others(room, owner, change):
    kept, friend, *leavers = room.enrol(2 + ROUNDS)
    elsewhere = create_class(owner, "5b", [])

    def merge_unless_seated_together(leaver):
        with suppress(ValidationError):
            merge(kept, leaver, owner)

    changes = {
        "merge": merge_unless_seated_together,
        "move": lambda leaver: move_pupil(leaver, elsewhere),
        "erase": lambda leaver: erase(leaver, owner),
    }
    while leavers:
        room.open()
        leaver, *stayers = (Player(pupil).check_in() for pupil in (leavers.pop(), kept, friend))
        checking_in = partial(leaver.client.post, reverse("pupil:where"))
        at_once(partial(room.do, "deal"), partial(changes[change], leaver.pupil), checking_in)
        assert all(player.check_in().snapshot()["status"] == "playing" for player in stayers)
        room.do("end")
