"""Where a child stands on each subject, for a report: the figures that it is worded from."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from accounts.models import Pupil
from games.facts.knowledge import Knowledge, Level
from games.progress.figures import PupilFigures, figures_of
from games.progress.scope import EVERYTHING, Scope
from games.spec.metrics import Subject, TopicFigures
from games.spec.registry import GAMES
from games.spec.turnarounds import related

LOOKS_BACK = timedelta(weeks=6)  # where no period says how far
TO_SUNDAY = timedelta(days=6)


@dataclass(frozen=True)
class Standing:
    """On one subject that has facts."""

    subject: Subject
    played: TopicFigures[Any] | None  # within the scope
    judged_by: Any  # the figures that give the level
    then: Knowledge | None
    now: Knowledge

    @property
    def level(self) -> Level:
        return Level(self.judged_by.level)

    @property
    def rests_on_earlier_games(self) -> bool:
        return self.played is None or self.judged_by is not self.played.figures


@dataclass(frozen=True)
class Child:
    in_scope: PupilFigures
    games_left_out: int  # by the scope
    then: date | None  # None until there is an earlier week to compare with
    now: date
    is_up_to_date: bool  # `now` is today
    standings: list[Standing]


def children(pupils: Collection[Pupil], scope: Scope, today: date) -> Iterator[Child]:
    """Levels are those of the teacher's screen for the same scope.

    A period does not make a child forget, though. So the map, and any level for which the period
    has too little play, also count the games before it.
    """
    scopes = {scope, Scope(setting=scope.setting), EVERYTHING}
    read = {each: figures_of(pupils, each, weekly=each.setting is scope.setting) for each in scopes}
    for in_scope, history, everything in zip(
        read[scope], read[Scope(setting=scope.setting)], read[EVERYTHING], strict=True
    ):
        now = today if scope.last_day >= today else _sunday_by(scope.last_day)
        then = _day_to_compare(history, scope.first_day(today), now)
        standings = list(_standings(in_scope, history, then, now if now < today else None))
        left_out = games_in(everything) - games_in(in_scope)
        yield Child(in_scope, left_out, then, now, now == today, standings)


def _standings(
    in_scope: PupilFigures, history: PupilFigures, then: date | None, until: date | None
) -> Iterator[Standing]:
    """`until` is the Sunday on which a report about the past stops."""
    ever, played = history.topics, in_scope.topics
    so_far = {subject: found.figures for subject, found in ever.items()}
    if until:
        so_far = _at(dict.fromkeys(ever, until), ever)
    earlier = {}
    if then:
        # Before a subject was begun its map is empty, which would make all look newly learnt.
        firsts = {s: max(then, min(f.weeks) + TO_SUNDAY) for s, f in ever.items() if f.weeks}
        earlier = _at({s: day for s, day in firsts.items() if s in so_far}, ever)
    for subject in ever:
        own = played[subject].figures if subject in played else None
        usable = [each for each in (own, so_far.get(subject)) if each]
        if usable and GAMES[subject.game].for_families.facts:
            judged_by = next(
                (each for each in usable if each.level is not Level.UNCLEAR), usable[0]
            )
            yield Standing(
                subject, played.get(subject), judged_by, earlier.get(subject), usable[-1]
            )


def _at(
    sundays: Mapping[Subject, date], ever: Mapping[Subject, TopicFigures[Any]]
) -> dict[Subject, Any]:
    """The figures of each subject's last week by then, whose knowledge is all up to there."""
    return related(
        {
            subject: week
            for subject, sunday in sundays.items()
            for monday, week in ever[subject].weeks.items()
            if monday < sunday
        }
    )


def games_in(child: PupilFigures) -> int:
    return sum(
        GAMES[subject.game].for_families.played(found.figures)
        for subject, found in child.topics.items()
    )


def _sunday_by(day: date) -> date:
    return day - timedelta(days=day.isoweekday() % 7)


def _day_to_compare(history: PupilFigures, first_day: date, now: date) -> date | None:
    mondays = [monday for found in history.topics.values() for monday in found.weeks]
    if not mondays:
        return None
    wanted = now - LOOKS_BACK if first_day == date.min else first_day - timedelta(days=1)
    then = max(_sunday_by(wanted), min(mondays) + TO_SUNDAY)
    return then if then < now else None
