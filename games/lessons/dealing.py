"""Deals a lesson's games. Callers hold the lesson's lock, which comes before any table's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from accounts.models import Pupil
from games.lessons.attendance import due_a_seat, places_in_play
from games.lessons.bell import ring
from games.lessons.grouping import USUAL_SEATS
from games.lessons.models import Group, Layout, Lesson
from games.play import tables
from games.play.models import Setting, Status, Table
from games.play.table_state import announce


@contextmanager
def locked(lesson_id: str) -> Iterator[Lesson]:
    with transaction.atomic():
        yield Lesson.objects.select_for_update(no_key=True).get(id=lesson_id)


def deal_table(lesson: Lesson, topic: int, teams: Sequence[Sequence[Pupil]]) -> Table:
    rules, projected = lesson.spec.rules, lesson.layout == Layout.PROJECTOR
    fewest = USUAL_SEATS if lesson.bots else rules.seat_counts[0]
    table = tables.new_table(
        lesson.game,
        {**lesson.options, lesson.spec.topic_name: topic},
        lesson.projector_teams if projected else max(len(teams), fewest),
        school_id=lesson.school_class.school_id,
        lesson=lesson,
        setting=Setting.PROJECTOR if projected else Setting.CLASS,
        paused=lesson.paused,
    )
    tables.deal_for(table, teams)
    ring(lesson)
    return table


def deal_group(lesson: Lesson, group: Group) -> None:
    """The group's next game, for those of it who are here and not at another group's table."""
    if group.table and group.table.status == Status.PLAYING:
        return
    teams = [] if lesson.layout == Layout.PROJECTOR else _free_teams(lesson, group)
    if teams or lesson.layout == Layout.PROJECTOR:
        group.table = deal_table(lesson, group.topic, teams)
        group.save(update_fields=["table"])


def _free_teams(lesson: Lesson, group: Group) -> list[list[Pupil]]:
    playing = places_in_play(lesson)
    elsewhere = playing.filter(table__group__isnull=False, pupil__isnull=False).values("pupil")
    by_team: defaultdict[str, list[Pupil]] = defaultdict(list)
    for attendance in due_a_seat(lesson, group).exclude(pupil__in=elsewhere):
        by_team[attendance.team].append(attendance.pupil)
    teams = list(by_team.values())[: lesson.spec.rules.seat_counts[-1]]

    # A latecomer's game against bots was only for passing the time.
    dealt_in = [pupil for team in teams for pupil in team]
    for table_id in set(playing.filter(pupil__in=dealt_in).values_list("table", flat=True)):
        announce(tables.stop(table_id))
    return teams
