"""A move's statements: the only SQL that is written out.

Through the ORM, building these costs more than all the rest of a move. Tests hold them to the
models, on SQLite and on PostgreSQL.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypeAlias, cast

import msgspec
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, JSONField

from games.play.models import Event, Table
from games.rules.fields import Json

AnyField: TypeAlias = "Field[Any, Any]"

# `shuffled` is only for replaying and `analysed_seq` is the worker's, so neither is read.
UNREAD = ("shuffled", "analysed_seq")
CHANGING = (
    *("status", "paused", "seq", "state", "turn_number", "turn_notes", "questions", "failures"),
    *("started_at", "changed_at", "turn_started_at", "due_at", "woken_at", "wall_counts"),
)
READ_FIELDS = [field for field in Table._meta.fields if field.name not in UNREAD]
CHANGING_FIELDS = [field for field in Table._meta.fields if field.name in CHANGING]
EVENT_FIELDS = [field for field in Event._meta.fields if not field.primary_key]


def _each(pattern: str, fields: Sequence[AnyField]) -> str:
    return ", ".join(pattern.format(f'"{field.column}"') for field in fields)


READ_TABLE = f"SELECT {_each('{}', READ_FIELDS)} FROM games_table WHERE id = %s"
READ_PLAYERS = """
    SELECT pupil.id, given, family, namesake_number, avatar, aids.names,
        place.id, seat, member, place.seen_at,
        games_table.school_class_id IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM accounts_enrolment WHERE pupil_id = pupil.id AND ended_on IS NULL
                AND school_class_id = games_table.school_class_id),
        EXISTS (SELECT 1 FROM accounts_signin
                WHERE device = %s AND pupil_id = pupil.id AND expires_at > %s),
        EXISTS (SELECT 1 FROM games_event WHERE table_id = %s AND move_id = %s),
        pin.notes, lent_aid
    FROM games_place place
    JOIN accounts_pupil pupil ON pupil.id = place.pupil_id
    JOIN games_table ON games_table.id = place.table_id
    LEFT JOIN games_pupilaids aids ON aids.pupil_id = pupil.id
    LEFT JOIN games_pin pin ON pin.place_id = place.id
    WHERE table_id = %s ORDER BY seat, member"""
APPEND_EVENT = f"""
    INSERT INTO games_event ({_each("{}", EVENT_FIELDS)}) VALUES ({_each("%s", EVENT_FIELDS)})"""
WRITE_TABLE = f"UPDATE games_table SET {_each('{} = %s', CHANGING_FIELDS)} WHERE id = %s"


def read_table(table_id: str, *, lock: bool = False) -> Table:
    # On SQLite the transaction already holds the one lock that there is.
    locking = " FOR UPDATE" if lock and connection.vendor != "sqlite" else ""
    for row in _rows(READ_TABLE + locking, [table_id]):
        values = list(map(_from_database, READ_FIELDS, row))
        return Table.from_db(connection.alias, [field.attname for field in READ_FIELDS], values)
    raise Table.DoesNotExist


@dataclass(slots=True)
class Player:
    """A pupil in their place, with what the table needs to know of them."""

    id: str  # the pupil's
    given: str
    family: str
    namesake_number: int
    avatar: str
    aids: list[str]
    place_id: int
    seat: int
    member: int
    seen_at: datetime
    has_left: bool = False  # no longer in the class whose lesson this is
    on_device: bool = False  # signed in on the device for which the table was read
    may_repeat: bool = False  # the log has a move with the id for which the table was read
    pinned: Json | None = None  # what they knew as they sat down, in a game that adapts


def read_players(
    table_id: str, device: str, now: datetime, move_id: str | None = None
) -> list[Player]:
    moment = connection.ops.adapt_datetimefield_value(now)
    return [
        _player(*row) for row in _rows(READ_PLAYERS, [device, moment, table_id, move_id, table_id])
    ]


def _player(*row: Any) -> Player:
    *columns, lent_aid = row
    player: Any = Player(*columns)
    player.aids = msgspec.json.decode(player.aids or "[]") + ([lent_aid] if lent_aid else [])
    player.pinned = player.pinned and msgspec.json.decode(player.pinned)
    player.seen_at = _in_utc(player.seen_at)
    return cast(Player, player)


def write(table: Table, events: Sequence[Event]) -> None:
    rows = [_values(event, EVENT_FIELDS) for event in events]
    statement, values = WRITE_TABLE, [*_values(table, CHANGING_FIELDS), table.id]
    if rows and connection.vendor == "postgresql":  # in one round trip
        statement, values = f"WITH event AS ({APPEND_EVENT}) {statement}", rows.pop() + values
    with _cursor() as cursor:
        for row in rows:
            cursor.execute(APPEND_EVENT, row)
        cursor.execute(statement, values)


def _rows(statement: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with _cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


@contextmanager
def _cursor() -> Iterator[CursorWrapper]:
    """PostgreSQL takes longer to plan these statements than to run them, so they are prepared.

    That takes a cursor that binds values on the server, which Django's usual one does not.
    """
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.cursor = cast(Any, connection).Database.Cursor(connection.connection)
        yield cursor


def _values(row: Table | Event, fields: Sequence[AnyField]) -> list[Any]:
    return [_for_database(field, field.value_from_object(row)) for field in fields]


def _for_database(field: AnyField, value: Any) -> Any:
    if value is not None and isinstance(field, JSONField):
        return msgspec.json.encode(value).decode()
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value


def _from_database(field: AnyField, value: Any) -> Any:
    if value is not None and isinstance(field, JSONField):
        return msgspec.json.decode(value)
    return _in_utc(value) if isinstance(value, datetime) else value


def _in_utc(stored: datetime) -> datetime:
    return stored.replace(tzinfo=UTC)  # SQLite does not say that it is
