"""A seating plan for a lesson: proposed from who is present, and applied for the next deal."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from random import SystemRandom
from statistics import fmean
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.access.devices import MOST_PUPILS
from accounts.models import Pupil
from games.lessons import by_group, grouping
from games.lessons.attendance import present, present_by_tablet
from games.lessons.grouping import Party, Team
from games.lessons.models import Layout, Lesson, Seating, Teams

TEAM_SIZES = {Teams.TABLET: 1, Teams.TWOS: 2, Teams.THREES: 3}
MIDDLING_SKILL = 0.6  # for a child who has not played yet

# By pupil id, for a game and its topics. The figures are kept above lessons, so callers pass it.
SkillsOf = Callable[[Iterable[Pupil], str, Collection[int]], Mapping[str, float]]


class TablePlan(NamedTuple):
    number: int
    topic: int
    teams: list[Team]


def propose(lesson: Lesson, skills_of: SkillsOf) -> list[TablePlan]:
    """By level, the weakest table comes first and gets the easiest topic."""
    tablets = [tuple(pupil.id for pupil in pupils) for pupils in present_by_tablet(lesson)]
    SystemRandom().shuffle(tablets)
    if lesson.seating == Seating.GROUP:
        return _by_group(lesson, tablets)
    if lesson.seating == Seating.LEVEL:
        skills = skills_of(lesson.school_class.pupils, lesson.game, lesson.topics)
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


def _by_group(lesson: Lesson, tablets: Sequence[Team]) -> list[TablePlan]:
    slot_of, plans = by_group.placing(lesson), list[TablePlan]()
    for slot, together in groupby(sorted(tablets, key=slot_of), slot_of):
        for teams in grouping.at_tables(_parties(list(together), Teams(lesson.teams))):
            plans.append(TablePlan(len(plans) + 1, slot.topic, teams))
    return plans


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


def check(lesson: Lesson, plans: Sequence[TablePlan]) -> None:
    """Refuses a plan made by hand that could not be played."""
    most_seats = lesson.spec.rules.seat_counts[-1]
    devices = dict(present(lesson).values_list("pupil", "device"))
    seated = [(pupil, plan.number) for plan in plans for team in plan.teams for pupil in team]
    tablets = {(devices[pupil], number) for pupil, number in seated if pupil in devices}
    problems = []
    if not tablets:
        problems.append(_("Nobody has signed in yet."))
    if len(dict(seated)) < len(seated):
        problems.append(_("A child can have only one seat."))
    elif len(dict(tablets)) < len(tablets):
        problems.append(_("Children who share a tablet must sit at one table."))
    for plan in plans:
        values = {"number": plan.number, "most": most_seats}
        largest = max(map(len, plan.teams), default=0)
        if len(plan.teams) > most_seats:
            problems.append(_("Table %(number)s has more than %(most)s seats.") % values)
        if largest > 1 and lesson.teams == Teams.NONE:
            problems.append(_("Table %(number)s has a team, but this lesson has none.") % values)
        elif largest > MOST_PUPILS:
            problems.append(_("Table %(number)s has a team of more than three.") % values)
    if problems:
        raise ValidationError(problems)


def apply(lesson: Lesson, plans: Sequence[TablePlan]) -> None:
    """Whoever the plan leaves out is seated as a latecomer."""
    lesson.attendances.update(group=None, eased_from=None)
    for plan in plans:
        group, _created = lesson.groups.update_or_create(
            number=plan.number, defaults={"topic": plan.topic}
        )
        seated = lesson.attendances.filter(pupil__in=[each for team in plan.teams for each in team])
        seated.update(group=group, team=F("pupil"))
        for captain, *others in plan.teams:
            if others:
                lesson.attendances.filter(pupil__in=others).update(team=captain)
