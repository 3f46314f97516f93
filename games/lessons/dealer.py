"""Deals each desk's next game, lets go of children who left, and ends forgotten lessons."""

import logging
from collections import defaultdict
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.lessons import actions, rounds, turns
from games.lessons.attendance import is_enrolled
from games.lessons.breaks import on_a_break, rested
from games.lessons.dealing import deal_desks, locked
from games.lessons.models import Attendance, Desk, Layout, Lesson
from games.play import tables
from games.play.models import Status
from games.spec.registry import GAMES
from schoolgames.common.outages import OUTAGES
from schoolgames.common.threads import on_play_thread

ROUND_SECONDS = 2

logger = logging.getLogger(__name__)


async def advance_lessons() -> float:
    for lesson_id in await on_play_thread(lessons_due):
        try:
            # A desk at a time, so that the school's moves get their turn in between.
            for desk_id in await on_play_thread(advance, lesson_id):
                await on_play_thread(deal_if_ready, lesson_id, desk_id)
        except OUTAGES:
            raise
        except Exception:  # it must not hold up other classes
            logger.exception("Lesson %s could not be advanced.", lesson_id)
    return ROUND_SECONDS


def lessons_due() -> set[str]:
    if not (lessons := list(Lesson.objects.open())):
        return set()
    with_leavers = set(_leavers().values_list("lesson", flat=True))
    idle_since = _idle_since()
    return {
        lesson.id
        for lesson in lessons
        if lesson.id in with_leavers or _is_due(lesson, idle_since.get(lesson.id, []))
    }


def _idle_since() -> dict[str, list[datetime | None]]:
    """By lesson, when each desk's last game ended. One query spares most lessons any other."""
    seated = Desk.objects.filter(attendances__isnull=False)  # which only an open lesson has
    idle = seated.filter(Q(table=None) | ~Q(table__status=Status.PLAYING)).order_by().distinct()
    found: defaultdict[str, list[datetime | None]] = defaultdict(list)
    for lesson_id, ended_at in idle.values_list("lesson", "table__changed_at"):
        found[lesson_id].append(ended_at)
    return found


def _is_due(lesson: Lesson, idle_since: list[datetime | None]) -> bool:
    if lesson.expires_at <= timezone.now():
        return True
    if lesson.game not in GAMES or lesson.paused:
        return False
    rest_ended = rested(lesson.game)
    may_be_ready = any(ended_at is None or ended_at <= rest_ended for ended_at in idle_since)
    is_ready = may_be_ready and _ready_desks(lesson)
    return bool(is_ready or rounds.owed(lesson, rest_ended) or turns.is_due(lesson))


def _leavers() -> QuerySet[Attendance]:
    return Attendance.objects.filter(~is_enrolled(), lesson__ended_at=None)


def _ready_desks(lesson: Lesson) -> list[int]:
    """Those whose break is over, and that of each child who joins them."""
    if not _deals_by_itself(lesson):
        return []
    busy = Q(table__status=Status.PLAYING) | Q(table__changed_at__gt=rested(lesson.game))
    idle = lesson.desks.filter(attendances__isnull=False).exclude(busy).distinct()
    if not (desk_ids := list(idle.values_list("id", flat=True))):
        return []
    held_back = set(on_a_break(lesson).values_list("desk", flat=True))
    return [each for each in desk_ids if each not in held_back]


def _deals_by_itself(lesson: Lesson) -> bool:
    if lesson.game not in GAMES:
        return False
    held_back = lesson.paused or lesson.last_game or lesson.ended_at or lesson.purpose
    # With real cards, only the teacher knows when the teams have picked theirs up again.
    return lesson.dealt and not (held_back or lesson.by_turns) and lesson.layout != Layout.PROJECTOR


def advance(lesson_id: str) -> list[int]:
    """Deals to no more than one desk, and returns the others that are ready."""
    with locked(lesson_id) as lesson:
        if lesson.expires_at <= timezone.now():
            actions.end(lesson_id)
            return []
        _release_leavers(lesson)
        if _deals_by_itself(lesson):
            ready = _ready_desks(lesson)
            deal_desks(lesson, ready[:1])
            return ready[1:]
        if lesson.purpose and not lesson.paused:
            rounds.deal(lesson, rested(lesson.game))
        else:
            turns.deal(lesson)
        return []


def deal_if_ready(lesson_id: str, desk_id: int) -> None:
    with locked(lesson_id) as lesson:
        if desk_id in _ready_desks(lesson):
            deal_desks(lesson, [desk_id])


def _release_leavers(lesson: Lesson) -> None:
    """Their tables would otherwise wait for them until the deadline that was set before."""
    if gone := list(_leavers().filter(lesson=lesson).values_list("pupil", flat=True)):
        tables.refresh(lesson.tables.filter(status=Status.PLAYING, places__pupil__in=gone))
        lesson.attendances.filter(pupil__in=gone).delete()
