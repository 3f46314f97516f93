"""The statements behind the wall, written out, since each lesson runs them every two seconds."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Knock
from games.lessons.models import Lesson
from games.play import storage
from games.play.models import Table
from games.play.pace import AWAY_AFTER
from games.play.storage import Player
from games.rules.fields import Json
from schoolgames.common import sql
from schoolgames.common.prepared import first, prepared

READ_ENTRIES = """
    SELECT pupil.id, given, family, namesake_number, avatar, school.language, times_up_to,
        device, group_id, games_group.topic, aid, eased_from_id IS NOT NULL, seen_at > %s,
        EXISTS (SELECT 1 FROM accounts_signin
                WHERE device = attendance.device AND pupil_id = pupil.id AND expires_at > %s)
    FROM accounts_enrolment enrolment
    JOIN accounts_pupil pupil ON pupil.id = enrolment.pupil_id AND merged_into_id IS NULL
    JOIN accounts_school school ON school.id = pupil.school_id
    LEFT JOIN games_attendance attendance
        ON attendance.lesson_id = %s AND attendance.pupil_id = pupil.id
    LEFT JOIN games_group ON games_group.id = group_id
    WHERE school_class_id = %s AND ended_on IS NULL ORDER BY sort_key, namesake_number, pupil.id"""
READ_SEATED = """
    SELECT pupil_id, table_id, place.id, seat, member, seen_at, status
    FROM games_table JOIN games_place place ON table_id = games_table.id
    WHERE lesson_id = %s AND pupil_id IS NOT NULL ORDER BY member"""
READ_TABLES = f"""
    SELECT games_group.id, number, games_table.{", games_table.".join(storage.TABLE_COLUMNS)}
    FROM games_table LEFT JOIN games_group ON table_id = games_table.id
    WHERE games_table.lesson_id = %s AND (table_id IS NOT NULL OR status = 'playing')"""
READ_TALLIES = """
    SELECT id, started_at >= %s, tally FROM games_table
    WHERE lesson_id = %s AND tally IS NOT NULL ORDER BY started_at"""
COUNT_ANALYSED = """
    SELECT COUNT(*) FROM games_table
    WHERE lesson_id = %s AND status != 'playing' AND analysed_seq >= seq AND changed_at <= %s"""
READ_KNOCKS = """
    SELECT id, pupil_id, number FROM accounts_knock
    WHERE lesson_code_id = %s AND NOT let_in AND expires_at > %s ORDER BY expires_at"""


class Entry(NamedTuple):
    """A child of the class, whether or not they have come."""

    id: str
    given: str
    family: str
    namesake_number: int
    avatar: str
    language: str  # the school's
    times_up_to: int  # likewise
    device: str | None
    group_id: int | None
    topic: int | None  # of their next game
    aid: str | None
    is_eased: bool
    seen_lately: bool  # on a page of the lesson that is not a table
    is_signed_in: bool  # still, on that device


class Seated(NamedTuple):
    """A child's place in any of the lesson's games so far."""

    pupil_id: str
    table_id: str
    place_id: int
    seat: int
    member: int
    seen_at: datetime
    status: str

    def as_player(self) -> Player:
        """Without a name, since the wall has its own."""
        where = (self.place_id, self.seat, self.member)
        return Player(self.pupil_id, "", "", 1, "", [], *where, self.seen_at)


class Tallied(NamedTuple):
    table_id: str
    is_of_this_part: bool  # of the closing round, once that has begun
    tally: Json


def lesson_with(lesson_id: str) -> Lesson | None:
    return first(_lessons_with(lesson_id))


@prepared
def _lessons_with(lesson_id: str) -> QuerySet[Lesson]:
    return Lesson.objects.filter(id=lesson_id)


def entries(lesson: Lesson, now: datetime) -> dict[str, Entry]:
    rows = sql.run(READ_ENTRIES, [now - AWAY_AFTER, now, lesson.id, lesson.school_class_id])
    return {entry.id: entry for entry in map(Entry._make, rows)}


def seated(lesson: Lesson) -> list[Seated]:
    rows = sql.run(READ_SEATED, [lesson.id])
    return [Seated._make((*row, sql.moment(seen_at), status)) for *row, seen_at, status in rows]


def present(entries: dict[str, Entry], seated: list[Seated], now: datetime) -> set[str]:
    """The same children as `attendance.present` finds."""
    lately = now - AWAY_AFTER
    at_a_table = {place.pupil_id for place in seated if place.seen_at > lately}
    tablets = {e.device for e in entries.values() if e.seen_lately or e.id in at_a_table}
    return {e.id for e in entries.values() if e.is_signed_in and e.device in tablets}


def current_tables(lesson: Lesson) -> Iterator[tuple[int | None, int | None, Table]]:
    """Each group's latest game with the group's id and number, and the latecomers' games."""
    for group_id, number, *table in sql.run(READ_TABLES, [lesson.id]):
        yield group_id, number, storage.table_from(table)


def tallies(lesson: Lesson) -> list[Tallied]:
    """Of all the lesson's games, the oldest first."""
    rows = sql.run(READ_TALLIES, [lesson.closing_at or lesson.opened_at, lesson.id])
    return [Tallied(table_id, bool(is_now), sql.json(tally)) for table_id, is_now, tally in rows]


def games_counted(lesson: Lesson, ended_before: datetime) -> int:
    return int(sql.run(COUNT_ANALYSED, [lesson.id, ended_before])[0][0])


def knocks(lesson: Lesson, now: datetime) -> list[Knock]:
    rows = sql.run(READ_KNOCKS, [lesson.code_id, now])
    return [Knock(id=id_, pupil_id=pupil_id, number=number) for id_, pupil_id, number in rows]
