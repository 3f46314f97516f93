"""The rows from which the wall is made. Between rings only games and knocks are read again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Self

from django.db.models import Q
from django.utils import timezone

from accounts.models import Knock, Pupil
from games.lessons import attendance, today
from games.lessons.models import ON_SCREENS, Attendance, Lesson
from games.play import seen
from games.play.models import Place, Status, Table

# Sign-outs, and who is still there, ring no bell. It must stay well inside `seen.AWAY_AFTER`.
READ_WHOLE_EVERY = timedelta(seconds=7)


@dataclass(frozen=True)
class Reading:
    lesson: Lesson
    pupils: list[Pupil]
    signed_in: Mapping[str, Attendance]  # by pupil id
    knocks: list[Knock]
    games: list[Table]  # all of the lesson's, as `today.games_of` reads them
    places: list[Place]
    tables: list[Table]  # each desk's latest game, and the latecomers' games
    at: datetime = field(default_factory=timezone.now)

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        pupils = lesson.school_class.pupils.only("given", "family", "namesake_number", "avatar")
        rows = attendance.signed_in(lesson.id).select_related(None).select_related("desk")
        return cls(
            lesson,
            list(pupils),
            {row.pupil_id: row for row in rows},
            _knocks(lesson),
            games=today.games_of(lesson) if lesson.dealt else [],
            places=today.places_in(lesson) if lesson.dealt else [],
            tables=_tables(lesson, ON_SCREENS),
        )

    def caught_up(self) -> Self | None:
        """With the moves made since. None if it is too old, or a game has begun or ended."""
        if not timedelta() <= timezone.now() - self.at < READ_WHOLE_EVERY:
            return None
        were_playing = {table.id for table in self.tables if table.status == Status.PLAYING}
        playing = {table.id: table for table in _tables(self.lesson, Q(status=Status.PLAYING))}
        if playing.keys() != were_playing:
            return None
        return replace(
            self,
            knocks=_knocks(self.lesson),
            games=[playing.get(game.id, game) for game in self.games],
            tables=[playing.get(table.id, table) for table in self.tables],
        )

    @property
    def here(self) -> set[str]:
        """As `attendance.present`, from the rows at hand."""
        at_a_table = {p.pupil_id for p in self.places if seen.is_here(p.seen_at, self.at)}
        tablets = {
            row.device
            for row in self.signed_in.values()
            if row.pupil_id in at_a_table or seen.is_here(row.seen_at, self.at)
        }
        return {row.pupil_id for row in self.signed_in.values() if row.device in tablets}


def _tables(lesson: Lesson, chosen: Q) -> list[Table]:
    tables = Table.objects.filter(chosen, lesson=lesson).select_related("desk")
    return list(tables.defer("shuffled")) if lesson.dealt else []


def _knocks(lesson: Lesson) -> list[Knock]:
    waiting = Knock.objects.valid().filter(lesson_code=lesson.code_id, let_in=False)
    return list(waiting.order_by("expires_at"))
