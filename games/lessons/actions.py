"""What a teacher does to a lesson. Each may be repeated, from another device or a double tap."""

import logging
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.classes.actions import Refused
from accounts.models import SchoolClass, SignIn
from accounts.pupils import lesson_codes
from games.lessons import by_group, lineups, robot, rounds, today, turns
from games.lessons.attendance import present
from games.lessons.bell import ring
from games.lessons.dealing import deal_desks, locked
from games.lessons.lineups import Lineup, SkillsOf
from games.lessons.models import ON_SCREENS, Layout, Lesson
from games.lessons.topics import easiest_first
from games.play import tables
from games.play.models import Status

CHOICES = (
    *("game", "options", "topics", "layout", "seating", "teams", "bots", "projector_teams"),
    *("by_turns", "minutes"),
)
NO_CLOSING_ROUND = gettext_lazy(
    "A closing round ends a lesson on the times tables that is being played on tablets."
)

logger = logging.getLogger(__name__)


@transaction.atomic
def open_lesson(school_class: SchoolClass, **choices: Any) -> Lesson:
    """Opens the lobby. A class has one lesson at a time. Without topics, its plan has the say."""
    in_use = SchoolClass.objects.filter(id=school_class.id, archived_at=None)
    if not in_use.select_for_update(no_key=True):
        raise Refused(_("This class has been archived."))
    if school_class.lessons.open().exists():
        raise Refused(_("This class is already in a lesson."))
    lesson = Lesson(school_class=school_class, **choices)
    lesson.by_turns &= lesson.layout == Layout.TABLES
    if not lesson.topics:
        lesson.group_topics = by_group.planned_topics(school_class, lesson.spec)
        planned = lesson.group_topics.values()
        lesson.topics = easiest_first(school_class.school, lesson.game, planned)
    if lesson.layout != Layout.PROJECTOR:
        lesson.code = lesson_codes.issue(school_class)
    lesson.save()
    ring(lesson)
    logger.info("Lesson %s opened for class %s.", lesson.id, school_class.id)
    if lesson.layout == Layout.PROJECTOR:
        _seat(lesson, [Lineup(1, lesson.topics[0], [])])
    return lesson


def choices_of(lesson: Lesson) -> dict[str, Any]:
    """For another like it. Topics that came from the plan are looked up again."""
    choices = {choice: getattr(lesson, choice) for choice in CHOICES}
    return choices | {"topics": []} if lesson.group_topics else choices


def deal(lesson_id: str, skills_of: SkillsOf) -> bool:
    """Seats those present and starts their games. False if there is nobody to seat."""
    with locked(lesson_id) as lesson:
        if not lesson.dealt:
            if lesson.purpose and present(lesson).exists():
                _seat(lesson, [])
            elif proposed := lineups.propose(lesson, skills_of):
                _seat(lesson, proposed)
            else:
                return False
    _deal_idle_desks(lesson)
    return True


def seat_by_hand(lesson_id: str, seating: Sequence[Lineup]) -> None:
    """In the lobby this starts the games. Later it takes effect as each game ends."""
    with locked(lesson_id) as lesson:
        if lesson.ended_at:
            return
        lineups.check(lesson, seating)
        is_first = not lesson.dealt
        _seat(lesson, seating)
    if is_first:
        _deal_idle_desks(lesson)


def _seat(lesson: Lesson, seating: Sequence[Lineup]) -> None:
    lineups.apply(lesson, seating)
    ring(lesson)
    if not lesson.dealt:
        lesson.dealt = True
        lesson.save(update_fields=["dealt"])
        if lesson.stage == "pile":  # in this commit, since the projector looks for it only once
            _deal_idle_desks(lesson)


def _deal_idle_desks(lesson: Lesson) -> None:
    """A commit for each, since on SQLite the whole school's moves wait meanwhile."""
    if lesson.purpose:
        with locked(lesson.id) as current:
            rounds.deal(current)
        return
    for desk_id in lesson.desks.values_list("id", flat=True):
        with locked(lesson.id) as current:
            deal_desks(current, [desk_id])


def set_paused(lesson_id: str, paused: bool) -> None:
    with locked(lesson_id) as lesson:
        if lesson.paused == paused or lesson.ended_at:
            return
        lesson.paused = paused
        lesson.save(update_fields=["paused"])
        ring(lesson)
        _pause_tables(lesson)


def _pause_tables(lesson: Lesson) -> None:
    changing = lesson.tables.filter(ON_SCREENS if lesson.paused else Q(paused=True))
    for table_id in tables.in_locking_order(changing):
        tables.set_paused(table_id, lesson.paused)


def set_last_game(lesson_id: str, last_game: bool) -> None:
    with locked(lesson_id) as lesson:
        if lesson.closing_at and not last_game and not lesson.ended_at:  # back to the games
            _stop_games(lesson)
            lesson.closing_at, lesson.closing_facts = None, []
        if last_game:  # whoever already has a tablet for their turn still gets it
            turns.deal(lesson, at_once=True)
        lesson.last_game = last_game
        lesson.save(update_fields=["last_game", "closing_at", "closing_facts"])
        ring(lesson)
        if last_game:  # wakes the tables whose children are all away, for bots to finish
            tables.refresh(lesson.tables.filter(status=Status.PLAYING))


def start_closing_round(lesson_id: str) -> bool:
    """Stops the games, and asks everyone the day's hardest facts. False if it has no such end."""
    with locked(lesson_id) as lesson:
        if lesson.closing_at:
            return True
        if lesson.ended_at or not (lesson.dealt and lesson.has_closing_round):
            return False
        _stop_games(lesson)
        lesson.closing_facts = [list(fact) for fact in today.hardest_facts(lesson)]
        lesson.closing_at, lesson.last_game, lesson.paused = timezone.now(), True, False
        lesson.save(update_fields=["closing_facts", "closing_at", "last_game", "paused"])
        ring(lesson)
        _pause_tables(lesson)
        rounds.deal(lesson)
        return True


def _stop_games(lesson: Lesson) -> None:
    for table_id in tables.in_locking_order(lesson.tables.filter(status=Status.PLAYING)):
        tables.stop(table_id)


def end(lesson_id: str) -> None:
    """Stops the games, withdraws the code, and signs out every device that took part."""
    with locked(lesson_id) as lesson:
        if lesson.ended_at:
            return
        took_part = {*lesson.devices, *lesson.attendances.values_list("device", flat=True)}
        lesson.ended_at, lesson.paused, lesson.devices = timezone.now(), False, []
        _stop_games(lesson)
        lesson.metres = robot.pushed(today.games_of(lesson)).metres
        lesson.save(update_fields=["ended_at", "paused", "devices", "metres"])
        ring(lesson)
        logger.info("Lesson %s ended after %d games.", lesson.id, lesson.tables.count())
        _pause_tables(lesson)
        if lesson.code:
            lesson_codes.withdraw(lesson.code)
        SignIn.objects.filter(device__in=took_part).delete()
        lesson.attendances.all().delete()
