"""Who is at a table. A table sleeps while nobody is, and wakes when someone comes back."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from games.play import pace, tables
from games.play.models import UNFINISHED, Place, Table
from games.play.scenes import Scene
from games.play.sitting import Sitting

# Well inside pace.AWAY_AFTER, and rare enough that watching a table seldom writes.
NOTE_EVERY = timedelta(seconds=6)


def look(table_id: str, pupil_ids: Collection[str]) -> tuple[Scene, bool]:
    """The table as it is, noting that these pupils are at it, and whether that is news."""
    sitting = Sitting.of(Table.objects.get(id=table_id))
    own = sitting.places_of(pupil_ids)
    if not own or sitting.table.status not in UNFINISHED:
        return Scene.of(sitting), False
    oldest = min(place.seen_at for place in own)
    asleep = sitting.table.needs_ticking and sitting.table.due_at is None
    if not asleep and sitting.now - oldest < pace.AWAY_AFTER:
        if sitting.now - oldest >= NOTE_EVERY:
            note_present([place.id for place in own])
        return Scene.of(sitting), False

    with Sitting.locked(table_id) as sitting:
        own = sitting.places_of(pupil_ids)
        note_present([place.id for place in own])
        for place in own:
            place.seen_at = sitting.now
        if sitting.table.due_at is None:
            sitting.table.woken_at = sitting.now
        sitting.mark_changed()
        return tables.commit(sitting), True


def note_present(place_ids: Collection[int]) -> None:
    Place.objects.filter(id__in=place_ids).update(seen_at=timezone.now())
