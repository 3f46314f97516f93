"""What a teacher does to a lesson. Each may be repeated, from another device or a double tap."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import SchoolClass, SignIn
from accounts.pupils import lesson_codes
from games.lessons import plans
from games.lessons.dealing import deal_group, locked
from games.lessons.models import Layout, Lesson
from games.lessons.plans import TablePlan
from games.play import tables
from games.play.models import Status
from games.play.table_state import announce

CHOICES = ("game", "options", "topics", "layout", "seating", "teams", "bots", "projector_teams")

logger = logging.getLogger(__name__)


@transaction.atomic
def open_lesson(school_class: SchoolClass, **choices: Any) -> Lesson:
    """Opens the lobby. A class has one lesson at a time: if one is open, that is returned."""
    SchoolClass.objects.select_for_update().get(id=school_class.id)
    if lesson := school_class.lessons.open().first():
        return lesson
    lesson = Lesson(school_class=school_class, **choices)
    if lesson.layout != Layout.PROJECTOR:
        lesson.code = lesson_codes.issue(school_class)
    lesson.save()
    logger.info("Lesson %s opened for class %s.", lesson.id, school_class.id)
    if lesson.layout == Layout.PROJECTOR:
        seat(lesson.id, [TablePlan(1, lesson.topics[0], [])])
    return lesson


def choices_of(lesson: Lesson) -> dict[str, Any]:
    return {choice: getattr(lesson, choice) for choice in CHOICES}


def deal(lesson_id: str, skills: Mapping[str, float]) -> bool:
    """Seats those present and starts their games. False if there is nobody to seat."""
    with locked(lesson_id) as lesson:
        if lesson.dealt:
            _deal_idle_groups(lesson)
            return True
        proposed = plans.propose(lesson, skills)
        if proposed:
            seat(lesson_id, proposed)
        return bool(proposed)


def seat(lesson_id: str, table_plans: Sequence[TablePlan]) -> None:
    """In the lobby this starts the games. Later it takes effect as each game ends."""
    with locked(lesson_id) as lesson:
        if lesson.ended_at:
            return
        plans.apply(lesson, table_plans)
        if not lesson.dealt:
            lesson.dealt = True
            lesson.save(update_fields=["dealt"])
            _deal_idle_groups(lesson)


def _deal_idle_groups(lesson: Lesson) -> None:
    if not lesson.ended_at:
        for group in lesson.groups.select_related("table"):
            deal_group(lesson, group)


def set_paused(lesson_id: str, paused: bool) -> None:
    with locked(lesson_id) as lesson:
        if lesson.paused == paused or lesson.ended_at:
            return
        lesson.paused = paused
        lesson.save(update_fields=["paused"])
        announce(*(tables.set_paused(table_id, paused) for table_id in _running(lesson)))


def set_last_game(lesson_id: str, last_game: bool) -> None:
    Lesson.objects.filter(id=lesson_id).update(last_game=last_game)


def end(lesson_id: str) -> None:
    """Stops the games, withdraws the code, and signs out every device that took part."""
    with locked(lesson_id) as lesson:
        if lesson.ended_at:
            return
        lesson.ended_at, lesson.paused = timezone.now(), False
        lesson.save(update_fields=["ended_at", "paused"])
        logger.info("Lesson %s ended after %d games.", lesson.id, lesson.tables.count())
        announce(*map(tables.stop, _running(lesson)))
        SignIn.objects.filter(device__in=lesson.attendances.values("device")).delete()
        lesson.attendances.all().delete()
        if lesson.code:
            lesson.code.delete()


def _running(lesson: Lesson) -> list[str]:
    running = lesson.tables.filter(status=Status.PLAYING).order_by("id")
    return list(running.values_list("id", flat=True))
