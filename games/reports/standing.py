"""Where a child stands on each subject, for a report: the figures that it is worded from."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from accounts.models import Pupil
from games.facts.knowledge import Knowledge, Level, knowledge_in
from games.progress.figures import PupilFigures, figures_of
from games.progress.scope import EVERYTHING, Scope
from games.spec.metrics import Subject, TopicFigures
from games.spec.registry import GAMES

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
        standings = []
        for subject, ever in history.topics.items():
            played = in_scope.topics.get(subject)
            so_far = ever.figures if now == today else _as_of(ever, now)
            judged_by = played.figures if played else so_far
            if so_far and judged_by.level is Level.UNCLEAR and so_far.level is not Level.UNCLEAR:
                judged_by = so_far
            if GAMES[subject.game].for_families.facts and (
                known := knowledge_in(so_far or judged_by)
            ):
                earlier = knowledge_in(_as_of(ever, then)) if then else None
                standings.append(Standing(subject, played, judged_by, earlier, known))
        yield Child(in_scope, games_in(everything) - games_in(in_scope), then, now, standings)


def games_in(child: PupilFigures) -> int:
    return sum(
        GAMES[subject.game].for_families.played(found.figures)
        for subject, found in child.topics.items()
    )


def _sunday_by(day: date) -> date:
    return day - timedelta(days=day.isoweekday() % 7)


def _as_of(found: TopicFigures[Any], sunday: date) -> Any:
    return next(
        (week for monday, week in reversed([*found.weeks.items()]) if monday < sunday), None
    )


def _day_to_compare(history: PupilFigures, first_day: date, now: date) -> date | None:
    """Never before the end of the child's first week, when an empty map would mean "not asked"."""
    mondays = [monday for found in history.topics.values() for monday in found.weeks]
    if not mondays:
        return None
    wanted = now - LOOKS_BACK if first_day == date.min else first_day - timedelta(days=1)
    then = max(_sunday_by(wanted), min(mondays) + TO_SUNDAY)
    return then if then < now else None
