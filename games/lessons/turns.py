"""A class that takes turns on a few tablets. Each sign-in is good for one game.

Nobody keeps a desk. Those who have signed in since the last deal are seated together, on desks
that are free. Callers that write hold the lesson's lock.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import count

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.lessons import lineups
from games.lessons.attendance import places_in_play, present, signed_in
from games.lessons.dealing import deal_desk
from games.lessons.dividing import Team
from games.lessons.models import Attendance, Lesson
from games.play import tables
from games.play.models import Place, Status

# Children come to the tablets one by one, and would rather play each other than bots.
WAIT_FOR_THE_NEXT, LONGEST_WAIT = timedelta(seconds=15), timedelta(seconds=45)


def is_over(lesson: Lesson, pupil_ids: list[str]) -> bool:
    """Whether these children have had their game, so that their tablet should go on."""
    if not lesson.by_turns:
        return False
    served = lesson.attendances.filter(pupil__in=pupil_ids, waiting_since=None)
    idle = served.exclude(
        pupil__in=places_in_play(lesson.id).filter(pupil__in=pupil_ids).values("pupil")
    )
    return idle.count() == len(pupil_ids)


def is_due(lesson: Lesson) -> bool:
    return bool(_gathered(lesson))


def deal(lesson: Lesson, *, at_once: bool = False) -> None:
    if tablets := _gathered(lesson, at_once=at_once):
        free = _free_numbers(lesson)
        for lineup in lineups.for_a_turn(lesson, tablets):
            deal_desk(lesson, lineups.seat(lesson, lineup._replace(number=next(free))))


def stop_deserted_games(lesson: Lesson) -> None:
    """Their tablets were handed on halfway, so nobody is coming back to them."""
    still_in = Place.objects.filter(
        table=OuterRef("id"), pupil__in=signed_in(lesson.id).values("pupil")
    )
    deserted = lesson.tables.filter(~Exists(still_in), status=Status.PLAYING)
    for table_id in tables.in_locking_order(deserted):
        tables.stop(table_id)


def _gathered(lesson: Lesson, *, at_once: bool = False) -> list[Team]:
    """By tablet, those who wait for cards, once no more seem to be coming."""
    held_back = lesson.last_game or lesson.ended_at or lesson.purpose
    if held_back or (lesson.paused and not at_once) or not (lesson.by_turns and lesson.dealt):
        return []
    waiting = list(present(lesson).exclude(waiting_since=None))
    if not waiting:
        return []
    in_a_game = signed_in(lesson.id).filter(pupil__in=places_in_play(lesson.id).values("pupil"))
    in_use = set(in_a_game.values_list("device", flat=True))
    ready = [row for row in waiting if row.device not in in_use]
    on_tablet: defaultdict[str, Team] = defaultdict(tuple)
    for row in ready if at_once or _have_waited(ready) else ():
        on_tablet[row.device] += (row.pupil_id,)
    return list(on_tablet.values())


def _have_waited(rows: list[Attendance]) -> bool:
    """A clock that was set back makes nobody wait the longer."""
    now = timezone.now()
    waits = [abs(now - row.waiting_since) for row in rows if row.waiting_since]
    return bool(waits) and (min(waits) >= WAIT_FOR_THE_NEXT or max(waits) >= LONGEST_WAIT)


def _free_numbers(lesson: Lesson) -> Iterator[int]:
    taken = set(lesson.desks.filter(table__status=Status.PLAYING).values_list("number", flat=True))
    return (number for number in count(1) if number not in taken)
