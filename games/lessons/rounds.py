"""Fact rounds for a whole class: as the lesson itself, or as its closing round.

They need no seating. Each tablet gets a round for those on it who are owed one.
"""

from datetime import datetime

from django.db.models import Q

from accounts.models import Pupil
from games.lessons.attendance import present_by_tablet
from games.lessons.bell import ring
from games.lessons.dealing import deal_round
from games.lessons.models import Lesson
from games.play import tables
from games.play.loaded_table import LoadedTable
from games.play.models import Place, Status
from games.spec.drills import Purpose
from games.spec.registry import round_options


def owed(lesson: Lesson, rested: datetime | None = None) -> list[list[Pupil]]:
    """By tablet. Only practice is dealt again, once the last of it ended before `rested`."""
    if not (lesson.dealt and lesson.purpose) or lesson.ended_at:
        return []
    places = Place.objects.filter(table__lesson=lesson)
    if lesson.closing_at:
        places = places.filter(table__started_at__gte=lesson.closing_at)
    busy = Q(table__status=Status.PLAYING)
    if lesson.by_turns and not lesson.is_done_once:
        if lesson.last_game:
            return []
        served = set(lesson.attendances.filter(waiting_since=None).values_list("pupil", flat=True))
    else:
        if rested and not (lesson.is_done_once or lesson.last_game):
            places = places.filter(busy | Q(table__changed_at__gt=rested))
        served = set(places.values_list("pupil", flat=True))
    return [
        waiting
        for pupils in present_by_tablet(lesson)
        if (waiting := [pupil for pupil in pupils if pupil.id not in served])
        and not any(map(_has_to_answer, places.filter(busy, pupil__in=pupils)))
    ]


def _has_to_answer(place: Place) -> bool:
    """Friends answer in seat order. One who has finished keeps no tablet from its next round."""
    return place.seat >= (LoadedTable.read(place.table_id).game.turn or 0)


def deal(lesson: Lesson, rested: datetime | None = None) -> None:
    """The caller holds the lesson's lock."""
    options = {**lesson.options, lesson.spec.topic_name: lesson.topics[0]}
    if lesson.closing_at:
        options = round_options(Purpose.CLOSING, facts=lesson.closing_facts)
    for pupils in (tablets := owed(lesson, rested)):
        deal_round(lesson, options, pupils)
    if tablets:
        ring(lesson)


def part_ways(lesson: Lesson, pupil_ids: list[str]) -> None:
    """After these children have come to a tablet. The caller holds the lesson's lock.

    Friends do a round one after the other. Whoever has not begun, and is no longer on the tablet
    of the child who is answering, gives up their seat and is owed a round of their own.
    """
    device_of = dict(lesson.attendances.values_list("pupil", "device"))
    shared = lesson.tables.filter(status=Status.PLAYING, seats__gt=1, places__pupil__in=pupil_ids)
    for table_id in tables.in_locking_order(shared):
        with tables.changing(table_id) as loaded:
            if (turn := loaded.game.turn) is None:
                continue
            to_come = [player for player in loaded.players if player.seat >= turn]
            for player in to_come[1:]:
                if device_of.get(player.id) != device_of.get(to_come[0].id):
                    Place.objects.filter(id=player.place_id).delete()
                    loaded.players.remove(player)
                    loaded.mark_changed()
                    if lesson.by_turns:
                        lesson.attendances.filter(pupil=player.id).update(waiting_since=loaded.now)
