"""What the wall and the projector are told as a lesson goes on. It names no child.

A page fetches its live part again when that part's version changes. What changes with every move
is given here as well, so that the page can show it without fetching anything.
"""

from datetime import timedelta
from hashlib import blake2s
from typing import TypedDict

from django.utils import timezone

from games.lessons.board import board_of
from games.lessons.models import Lesson
from games.lessons.wall import Wall
from games.play.models import UNANALYSED, Status

FIGURES_WITHIN = timedelta(seconds=6)  # of a game's end, unless the worker is behind


class News(TypedDict):
    versions: dict[str, str]  # for each `data-part`
    meters: dict[str, int]  # for each `data-meter`: a bar's percentage, or any other element's text
    lit: list[str]  # each `data-light` that is on


def news_of(lesson: Lesson, wall: Wall) -> News:
    controls = (lesson.stage, lesson.dealt, lesson.paused, lesson.last_game, lesson.closing_at)
    # During the last game the wall says who needs help, which changes as games are analysed.
    counted = lesson.last_game and not wall.is_first_game and _games_counted(lesson)
    meters = {each.table.id: each.percent for each in wall.tables} | wall.pushed._asdict()
    return {
        "versions": {
            "wall": _version(controls, wall, counted),
            "projector": _version(controls, board_of(lesson, wall)),
            "knocks": _version(lesson.stage, wall.knocks),
        },
        "meters": meters,
        "lit": [
            f"{each.table.id}-{number}"
            for each in wall.tables
            for number, seat in enumerate(each.seats)
            if seat.to_move
        ],
    }


def _games_counted(lesson: Lesson) -> int:
    over = lesson.tables.exclude(status=Status.PLAYING).exclude(UNANALYSED)
    return over.filter(changed_at__lte=timezone.now() - FIGURES_WITHIN).count()


def _version(*shown: object) -> str:
    return blake2s(repr(shown).encode(), digest_size=6).hexdigest()
