"""Who sits at each desk: proposed from who is present, and applied for the next deal."""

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
from games.facts.fact import TIMES_TABLES
from games.lessons import by_group, dividing
from games.lessons.attendance import present, present_by_tablet
from games.lessons.dividing import Party, Team
from games.lessons.models import Desk, Layout, Lesson, Seating, Teams
from games.lessons.topics import within_reach
from games.play.learners import learners

TEAM_SIZES = {Teams.TABLET: 1, Teams.TWOS: 2, Teams.THREES: 3}
MIDDLING_SKILL = 0.6  # for a child who has not played yet

# By pupil id, for a game and its topics. The figures are kept above lessons, so callers pass it.
SkillsOf = Callable[[Iterable[Pupil], str, Collection[int]], Mapping[str, float]]


class Lineup(NamedTuple):
    number: int
    topic: int
    teams: list[Team]


def propose(lesson: Lesson, skills_of: SkillsOf) -> list[Lineup]:
    """By level, the weakest table comes first and gets the easiest topic."""
    tablets = [tuple(pupil.id for pupil in pupils) for pupils in present_by_tablet(lesson)]
    SystemRandom().shuffle(tablets)
    if lesson.by_turns:
        return for_a_turn(lesson, tablets)
    if lesson.seating == Seating.GROUP:
        return _by_group(lesson, tablets)
    if lesson.seating == Seating.LEVEL:
        skills = skills_of(lesson.school_class.pupils, lesson.game, lesson.topics)
        tablets.sort(key=lambda pupils: fmean(skills.get(p, MIDDLING_SKILL) for p in pupils))

    parties = _parties(tablets, Teams(lesson.teams))
    if lesson.layout == Layout.TABLES:
        tables = dividing.at_tables(parties)
    else:
        most = lesson.spec.rules.seat_counts[-1]
        for teams in (Teams.TWOS, Teams.THREES):
            if sum(map(len, parties)) > most:
                parties = _parties(tablets, teams)
        seats = [team for party in parties for team in party]
        tables = [seats[first : first + most] for first in range(0, len(seats), most)]
    return [
        Lineup(index + 1, lesson.topics[index * len(lesson.topics) // len(tables)], teams)
        for index, teams in enumerate(tables)
    ]


def for_a_turn(lesson: Lesson, tablets: Sequence[Team]) -> list[Lineup]:
    """For the few who have the tablets now. By level, a table plays what all of it can manage."""
    if lesson.seating == Seating.GROUP:
        return _by_group(lesson, tablets)
    tables = dividing.at_tables(_parties(tablets, Teams(lesson.teams)))
    return [Lineup(n, _topic_for(lesson, teams), teams) for n, teams in enumerate(tables, start=1)]


def _topic_for(lesson: Lesson, teams: Sequence[Team]) -> int:
    if lesson.seating != Seating.LEVEL or lesson.game != TIMES_TABLES:
        return int(SystemRandom().choice(lesson.topics))
    known = learners(lesson.school_class.school, [pupil for team in teams for pupil in team])
    reached = (within_reach(each.record, lesson.topics) for each in known.values())
    return min(reached, key=lesson.topics.index)


def _by_group(lesson: Lesson, tablets: Sequence[Team]) -> list[Lineup]:
    slot_of, lineups = by_group.placing(lesson), list[Lineup]()
    for slot, together in groupby(sorted(tablets, key=slot_of), slot_of):
        if by_group.gets_rounds(lesson, slot.topic):
            desks: list[list[Team]] = [[(pupil,) for pupil in tablet] for tablet in together]
        else:
            desks = dividing.at_tables(_parties(list(together), Teams(lesson.teams)))
        for teams in desks:
            lineups.append(Lineup(len(lineups) + 1, slot.topic, teams))
    return lineups


def _parties(tablets: Sequence[Team], teams: Teams) -> list[Party]:
    if teams is Teams.NONE:
        return dividing.a_seat_each(tablets)
    return dividing.in_teams(tablets, TEAM_SIZES[teams])


def current(lesson: Lesson) -> list[Lineup]:
    lineups = []
    for desk in lesson.desks.prefetch_related("attendances"):
        teams: defaultdict[str, list[str]] = defaultdict(list)
        for attendance in desk.attendances.all():
            teams[attendance.team].append(attendance.pupil_id)
        lineups.append(Lineup(desk.number, desk.topic, list(map(tuple, teams.values()))))
    return lineups


def check(lesson: Lesson, lineups: Sequence[Lineup]) -> None:
    """Refuses lineups made by hand that could not be played."""
    most_seats = lesson.spec.rules.seat_counts[-1]
    devices = dict(present(lesson).values_list("pupil", "device"))
    seated = [
        (pupil, lineup.number) for lineup in lineups for team in lineup.teams for pupil in team
    ]
    tablets = {(devices[pupil], number) for pupil, number in seated if pupil in devices}
    problems = []
    if not tablets:
        problems.append(_("Nobody has signed in yet."))
    if len(dict(seated)) < len(seated):
        problems.append(_("A child can have only one seat."))
    elif len(dict(tablets)) < len(tablets):
        problems.append(_("Children who share a tablet must sit at one table."))
    for lineup in lineups:
        values = {"number": lineup.number, "most": most_seats}
        largest = max(map(len, lineup.teams), default=0)
        if len(lineup.teams) > most_seats:
            problems.append(_("Table %(number)s has more than %(most)s seats.") % values)
        if largest > 1 and lesson.teams == Teams.NONE:
            problems.append(_("Table %(number)s has a team, but this lesson has none.") % values)
        elif largest > MOST_PUPILS:
            problems.append(_("Table %(number)s has a team of more than six.") % values)
    if problems:
        raise ValidationError(problems)


def apply(lesson: Lesson, lineups: Sequence[Lineup]) -> None:
    """Whoever is left out is seated as a latecomer."""
    lesson.attendances.update(desk=None, eased_from=None)
    for lineup in lineups:
        seat(lesson, lineup)


def seat(lesson: Lesson, lineup: Lineup) -> Desk:
    """In place of whoever sat at that desk."""
    desk, _created = lesson.desks.update_or_create(
        number=lineup.number, defaults={"topic": lineup.topic}
    )
    desk.attendances.update(desk=None)
    seated = lesson.attendances.filter(pupil__in=[each for team in lineup.teams for each in team])
    seated.update(desk=desk, team=F("pupil"))
    for captain, *others in lineup.teams:
        if others:
            lesson.attendances.filter(pupil__in=others).update(team=captain)
    return desk
