"""Tables as game records. The metrics read these too, so they need nothing but the log."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.play.models import Event, Table
from games.rules.fields import Json
from games.rules.records import FORMAT, Flag

TABLES_AT_ONCE = 200


def records(tables: QuerySet[Table]) -> Iterator[Json]:
    """Oldest first, in bounded memory. Tables that never started have no record."""
    started = tables.exclude(started_at=None).select_related("school").order_by("started_at", "id")
    for table in started.prefetch_related("places", "events").iterator(TABLES_AT_ONCE):
        yield record_of(table)


def record_of(table: Table) -> Json:
    assert table.started_at is not None
    # The game may have gone on since the table's row was read.
    events = [_event(event) for event in table.events.all() if event.seq <= table.seq]
    seats: list[list[str | None]] = [[] for _ in range(table.seats)]
    for place in table.places.all():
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


def _event(event: Event) -> Json:
    written = {"seat": event.seat, **event.move, "by": event.by, "think_ms": event.think_ms}
    if event.member:
        written["member"] = event.member
    raised = {Flag.INTERRUPTED: event.interrupted, Flag.AIDED: event.aided}
    if flags := [flag.value for flag, is_raised in raised.items() if is_raised]:
        written["flags"] = flags
    return written
