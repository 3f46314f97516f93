"""A seating plan for a lesson: proposed from who is present, and applied for the next deal."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import SystemRandom
from statistics import fmean
from typing import NamedTuple

from games.lessons import grouping
from games.lessons.attendance import present
from games.lessons.grouping import Party, Team
from games.lessons.models import Layout, Lesson, Seating, Teams

TEAM_SIZES = {Teams.TABLET: 1, Teams.TWOS: 2, Teams.THREES: 3}
MIDDLING_SKILL = 0.6  # for a child who has not played yet


class TablePlan(NamedTuple):
    number: int
    topic: int
    teams: list[Team]


def propose(lesson: Lesson, skills: Mapping[str, float]) -> list[TablePlan]:
    """By level, the weakest table comes first and gets the easiest topic."""
    by_device: defaultdict[str, list[str]] = defaultdict(list)
    for attendance in present(lesson):
        by_device[attendance.device].append(attendance.pupil_id)
    tablets = [tuple(pupils) for pupils in by_device.values()]
    SystemRandom().shuffle(tablets)
    if lesson.seating == Seating.LEVEL:
        tablets.sort(key=lambda pupils: fmean(skills.get(p, MIDDLING_SKILL) for p in pupils))

    parties = _parties(tablets, Teams(lesson.teams))
    if lesson.layout == Layout.TABLES:
        tables = grouping.at_tables(parties)
    else:
        most = lesson.spec.rules.seat_counts[-1]
        for teams in (Teams.TWOS, Teams.THREES):
            if sum(map(len, parties)) > most:
                parties = _parties(tablets, teams)
        seats = [team for party in parties for team in party]
        tables = [seats[first : first + most] for first in range(0, len(seats), most)]
    return [
        TablePlan(index + 1, lesson.topics[index * len(lesson.topics) // len(tables)], teams)
        for index, teams in enumerate(tables)
    ]


def _parties(tablets: Sequence[Team], teams: Teams) -> list[Party]:
    if teams is Teams.NONE:
        return grouping.a_seat_each(tablets)
    return grouping.in_teams(tablets, TEAM_SIZES[teams])


def current(lesson: Lesson) -> list[TablePlan]:
    plans = []
    for group in lesson.groups.prefetch_related("attendances"):
        teams: defaultdict[str, list[str]] = defaultdict(list)
        for attendance in group.attendances.all():
            teams[attendance.team].append(attendance.pupil_id)
        plans.append(TablePlan(group.number, group.topic, list(map(tuple, teams.values()))))
    return plans


def apply(lesson: Lesson, plans: Sequence[TablePlan]) -> None:
    """Whoever the plan leaves out is seated as a latecomer."""
    lesson.attendances.update(group=None)
    for plan in plans:
        group, _ = lesson.groups.update_or_create(
            number=plan.number, defaults={"topic": plan.topic}
        )
        for team in plan.teams:
            lesson.attendances.filter(pupil__in=team).update(group=group, team=team[0])
