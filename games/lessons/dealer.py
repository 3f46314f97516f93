"""Deals each group's next game, lets go of children who left, and ends forgotten lessons."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.lessons import actions, rounds
from games.lessons.attendance import leavers, places_in_play
from games.lessons.dealing import deal_group, locked
from games.lessons.models import Group, Layout, Lesson
from games.play import tables
from games.play.models import Status
from games.play.table_state import announce
from games.spec.registry import GAMES
from schoolgames.common.outages import OUTAGES
from schoolgames.common.threads import on_play_thread

BETWEEN_GAMES = timedelta(seconds=20)  # to celebrate, and for a look at the review
SHORTEST_BREAK = timedelta(seconds=3)
ROUND_SECONDS = 2

logger = logging.getLogger(__name__)


async def advance_lessons() -> float:
    for lesson_id in await on_play_thread(lessons_due):
        try:
            await on_play_thread(advance, lesson_id)
        except OUTAGES:
            raise
        except Exception:  # it must not hold up other classes
            logger.exception("Lesson %s could not be advanced.", lesson_id)
    return ROUND_SECONDS


def break_between_games(game: str) -> timedelta:
    afterwards = timedelta(seconds=GAMES[game].rules.seconds_afterwards)
    return max((BETWEEN_GAMES + afterwards) * settings.BOT_PACE, SHORTEST_BREAK)


def _rested(game: str) -> datetime:
    return timezone.now() - break_between_games(game)


def _resting() -> Q:
    """Groups whose last game ended long enough ago."""
    rested = Q()
    for game in GAMES:
        rested |= Q(table__game=game, table__changed_at__lte=_rested(game))
    return Q(table=None) | rested & ~Q(table__status=Status.PLAYING)


def lessons_due() -> set[str]:
    lessons = list(Lesson.objects.open().order_by())
    due = {lesson.id for lesson in lessons if lesson.expires_at <= timezone.now()}
    if lessons:
        due.update(leavers().filter(lesson__in=lessons).values_list("lesson", flat=True))
    if dealing := [lesson for lesson in lessons if _deals_by_itself(lesson)]:
        waiting = Group.objects.filter(_resting(), lesson__in=dealing, attendances__isnull=False)
        due.update(waiting.values_list("lesson", flat=True))
    running = (lesson for lesson in lessons if not lesson.paused and lesson.game in GAMES)
    return due | {lesson.id for lesson in running if rounds.owed(lesson, _rested(lesson.game))}


def _deals_by_itself(lesson: Lesson) -> bool:
    held_back = lesson.paused or lesson.last_game or lesson.ended_at or lesson.purpose
    # With real cards, only the teacher knows when the teams have picked theirs up again.
    return lesson.dealt and not held_back and lesson.layout != Layout.PROJECTOR


def advance(lesson_id: str) -> None:
    with locked(lesson_id) as lesson:
        if lesson.expires_at <= timezone.now():
            actions.end(lesson_id)
            return
        _release_leavers(lesson)
        if _deals_by_itself(lesson):
            for group in lesson.groups.filter(_resting()).select_related("table"):
                deal_group(lesson, group)
        elif lesson.purpose and not lesson.paused:
            rounds.deal(lesson, _rested(lesson.game))


def _release_leavers(lesson: Lesson) -> None:
    """Their tables would otherwise wait for them until the deadline that was set before."""
    gone = list(leavers().filter(lesson=lesson).values_list("pupil", flat=True))
    held = places_in_play(lesson).filter(pupil__in=gone).values_list("table", flat=True)
    announce(*map(tables.refresh, sorted(set(held))))
    lesson.attendances.filter(pupil__in=gone).delete()
