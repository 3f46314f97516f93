from datetime import datetime, timedelta

import pytest
from django.test import Client
from django.urls import reverse

from accounts.access import passes
from accounts.classes.actions import add_pupils
from accounts.classes.rosters.roster import Entry
from accounts.staff import tokens
from games.lessons import dealer
from games.lessons.models import Lesson
from games.play import ticker
from tests.helpers import LESSON, Player


class Room:
    """A teacher running a lesson from her browser."""

    def __init__(self, teacher, school_class):
        self.teacher, self.school_class = teacher, school_class

    def enrol(self, count):
        add_pupils(self.school_class, [Entry(f"P{n:02}", "") for n in range(count - 4)])
        return list(self.school_class.pupils.order_by("given"))

    def open(self, checks=True, **choices):
        url = reverse("teacher:new_lesson", args=[self.school_class.id])
        response = self.teacher.post(url, LESSON | choices)
        if not checks:  # as only the API can choose
            Lesson.objects.open().update(options=self.lesson.options | {"checks": False})
        return response

    def start(self, tablets, **choices):
        """Opens a lesson, signs each tablet's pupils in, and deals."""
        self.open(**choices)
        players = [Player(*(t if isinstance(t, list) else [t])).check_in() for t in tablets]
        self.do("deal")
        return [player.check_in() for player in players]

    @property
    def lesson(self):
        return Lesson.objects.first()

    def do(self, action):
        return self.teacher.post(reverse("teacher:control", args=[self.lesson.id]), {"do": action})

    def issue_pass(self):
        return passes.issue(self.school_class, 1, by=self.school_class.teachers.first())

    def page(self, name):
        return self.teacher.get(reverse(f"teacher:{name}", args=[self.lesson.id]), follow=True)


@pytest.fixture
def room(teacher, school_class):
    return Room(teacher, school_class)


@pytest.fixture
def api(owner):
    return Client(HTTP_AUTHORIZATION=f"Bearer {tokens.issue(owner, 'script')}")


class Clock:
    """Stands in for `datetime` where Django asks it the time."""

    ahead = timedelta()

    def now(self, tz):
        return datetime.now(tz) + self.ahead

    def __instancecheck__(self, value):
        return isinstance(value, datetime)

    def advance(self, seconds):
        """Moves on, and lets the server do what has fallen due."""
        self.ahead += timedelta(seconds=seconds)
        for lesson_id in dealer.lessons_due():
            for desk_id in dealer.advance(lesson_id):
                dealer.deal_if_ready(lesson_id, desk_id)
        for table_id in ticker.agenda()[0]:
            ticker.tick(table_id)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("django.utils.timezone.datetime", clock)
    return clock
