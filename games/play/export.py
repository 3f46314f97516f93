"""Tables as game records. The metrics read these too, so they need nothing but the log."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from accounts.models import SchoolClass
from games.play.models import Event, Place, Table
from games.rules.fields import Json
from games.rules.records import FORMAT, Flag

TABLES_AT_ONCE = 100
EVENT_COLUMNS = ("table", "seq", "seat", "member", "by", "move", "think_ms", "interrupted", "aided")


def records(tables: QuerySet[Table]) -> Iterator[Json]:
    """Oldest first, in bounded memory. Tables that never started have no record."""
    started = tables.exclude(started_at=None).select_related("school").order_by("started_at", "id")
    ids = list(started.values_list("id", flat=True))
    for first in range(0, len(ids), TABLES_AT_ONCE):
        yield from _records(list(started.filter(id__in=ids[first : first + TABLES_AT_ONCE])))


def record_of(table: Table) -> Json:
    return next(_records([table]))


def _records(tables: list[Table]) -> Iterator[Json]:
    # Rows, not models: making a model of each event would cost more than replaying it.
    events: defaultdict[str, list[Any]] = defaultdict(list)
    for event in Event.objects.filter(table__in=tables).values_list(*EVENT_COLUMNS, named=True):
        events[event.table].append(event)
    places: defaultdict[str, list[Place]] = defaultdict(list)
    for place in Place.objects.filter(table__in=tables):
        places[place.table_id].append(place)
    return (_record(table, places[table.id], events[table.id]) for table in tables)


def _record(table: Table, places: list[Place], rows: list[Any]) -> Json:
    assert table.started_at is not None
    # The game may have gone on since the table's row was read.
    events = [_event(event) for event in rows if event.seq <= table.seq]
    seats: list[list[str | None]] = [[] for _ in range(table.seats)]
    for place in places:
        seats[place.seat].append(place.pupil_id)
    return {
        "format": FORMAT,
        "id": table.id,
        "game": table.game,
        "rules_version": table.rules_version,
        "started": table.started_at.astimezone(table.school.zone).isoformat(),
        "setting": table.setting,
        "status": table.status,
        "options": table.options,
        "seats": seats,
        **table.shuffled,
        "events": events,
    }


def _event(event: Any) -> Json:
    written = {"seat": event.seat, **event.move, "by": event.by, "think_ms": event.think_ms}
    if event.member:
        written["member"] = event.member
    raised = {Flag.INTERRUPTED: event.interrupted, Flag.AIDED: event.aided}
    if flags := [flag.value for flag, is_raised in raised.items() if is_raised]:
        written["flags"] = flags
    return written


def tables_of(school_class: SchoolClass) -> QuerySet[Table]:
    """Every game of the class's present pupils: history follows the child."""
    places = Place.objects.filter(pupil__in=school_class.pupils)
    return Table.objects.filter(id__in=places.values("table"))
