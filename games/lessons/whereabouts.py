"""Where each device should be. For most of them two written-out statements settle that."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.utils import timezone

from accounts.access.devices import Device, device_with
from games.lessons.arrivals import check_in
from games.lessons.register import lesson_with
from games.play.models import Status
from games.play.presence import NOTE_EVERY
from games.spec.registry import GAMES
from schoolgames.common import sql

READ_SIGNED_IN = """
    SELECT sign_in.device, sign_in.pupil_id, lesson.id, dealt, last_game, lesson.paused,
        lesson.game, closing_at IS NOT NULL,
        attendance.id, attendance.seen_at <= %s, attendance.group_id, games_table.status
    FROM accounts_signin sign_in
    LEFT JOIN accounts_enrolment enrolment
        ON enrolment.pupil_id = sign_in.pupil_id AND ended_on IS NULL
    LEFT JOIN games_lesson lesson ON lesson.school_class_id = enrolment.school_class_id
        AND ended_at IS NULL AND code_id IS NOT NULL
    LEFT JOIN games_attendance attendance ON attendance.lesson_id = lesson.id
        AND attendance.pupil_id = sign_in.pupil_id AND attendance.device = sign_in.device
    LEFT JOIN games_group ON games_group.id = attendance.group_id
    LEFT JOIN games_table ON games_table.id = games_group.table_id
    WHERE expires_at > %s AND sign_in.device IN ({}) ORDER BY sign_in.id"""
READ_SEATED = """
    SELECT pupil_id, table_id, status FROM games_table
    JOIN games_place ON table_id = games_table.id WHERE lesson_id = %s"""
READ_CLASS = """
    SELECT school_class_id FROM accounts_signin sign_in
    JOIN accounts_enrolment enrolment ON enrolment.pupil_id = sign_in.pupil_id AND ended_on IS NULL
    WHERE device = %s AND expires_at > %s ORDER BY sign_in.id"""
NOTE_PRESENT = "UPDATE games_attendance SET seen_at = %s WHERE id IN ({})"


class Whereabouts(NamedTuple):
    lesson_id: str | None = None
    table_id: str | None = None
    last_game: bool = False
    paused: bool = False


class _Row(NamedTuple):
    """A pupil on a device, with their class's lesson and their group's latest game."""

    device: str
    pupil_id: str
    lesson_id: str | None
    dealt: bool
    last_game: bool
    paused: bool
    game: str
    is_closing: bool
    attendance_id: int | None
    unseen_lately: bool
    group_id: int | None
    group_status: str | None


Seated = dict[str, set[str]]  # for each child who has had a game in the lesson, those still going


def class_on(device: str) -> str | None:
    """The id of the class whose children are signed in on a device."""
    return next((class_id for (class_id,) in sql.run(READ_CLASS, [device, timezone.now()])), None)


def whereabouts(devices: Collection[str], *, awake: Collection[str]) -> dict[str, Whereabouts]:
    """For those that are signed in. The `awake` ones are checked in: marked present, and seated."""
    now = timezone.now()
    on_device: defaultdict[str, list[_Row]] = defaultdict(list)
    for row in map(_Row._make, sql.run_for_each(READ_SIGNED_IN, [now - NOTE_EVERY, now], devices)):
        on_device[row.device].append(row)
    dealt = {rows[0].lesson_id for rows in on_device.values() if rows[0].dealt}
    seated_in = {lesson_id: _seated(lesson_id) for lesson_id in dealt if lesson_id}

    found: dict[str, Whereabouts] = {}
    present: list[_Row] = []
    for device, rows in on_device.items():
        first = rows[0]
        if first.lesson_id is None:
            found[device] = Whereabouts()
            continue
        seated = seated_in.get(first.lesson_id, {})
        tables = {table_id for row in rows for table_id in seated.get(row.pupil_id, ())}
        table_id = min(tables) if len(tables) == 1 else None
        if device in awake:
            if len(tables) <= 1 and all(_is_settled(row, seated) for row in rows):
                present += rows
            else:
                table_id = _check_in(first.lesson_id, device_with(device))
        found[device] = Whereabouts(
            first.lesson_id, table_id, bool(first.last_game), bool(first.paused)
        )
    if any(row.unseen_lately for row in present):  # all at once, so that one write does for a class
        sql.run_for_each(NOTE_PRESENT, [now], [row.attendance_id for row in present])
    return found


def _seated(lesson_id: str) -> Seated:
    seated: Seated = {}
    for pupil_id, table_id, status in sql.run(READ_SEATED, [lesson_id]):
        going = seated.setdefault(pupil_id, set())
        if status == Status.PLAYING:
            going.add(table_id)
    return seated


def _is_settled(row: _Row, seated: Seated) -> bool:
    """Whether checking in would change nothing for this child."""
    if row.attendance_id is None:
        return False
    if row.is_closing or GAMES[row.game].drill:  # the dealer gives everyone their fact round
        return True
    if not row.dealt or seated.get(row.pupil_id) or (row.last_game and row.pupil_id in seated):
        return True
    return row.group_id is not None and row.group_status != Status.PLAYING


def _check_in(lesson_id: str, device: Device) -> str | None:
    lesson = lesson_with(lesson_id)
    return check_in(lesson, device) if lesson and device.pupils else None
