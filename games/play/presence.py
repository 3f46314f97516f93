"""Who is at a table. A table sleeps while nobody is, and wakes when someone comes back."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.play import pace, tables
from games.play.loaded_table import LoadedTable
from games.play.models import UNFINISHED, Place
from games.play.table_state import TableState

# Well inside pace.AWAY_AFTER, and rare enough that watching a table seldom writes.
NOTE_EVERY = timedelta(seconds=6)


class Look(NamedTuple):
    table_state: TableState
    pupil_ids: frozenset[str]  # the device's own, at this table
    is_news: bool  # their coming changed the state, so the others must hear of it


def look(table_id: str, device: str) -> Look:
    """The table as it is, noting that the device's pupils are at it."""
    loaded = LoadedTable.read(table_id, device)
    if loaded.own and loaded.table.status in UNFINISHED:
        unseen_for = loaded.now - min(player.seen_at for player in loaded.own)
        asleep = loaded.table.needs_ticking and loaded.table.due_at is None
        if asleep or unseen_for >= pace.AWAY_AFTER:
            return _come_back(table_id, device)
        if unseen_for >= NOTE_EVERY:
            note_present([player.place_id for player in loaded.own])
    return Look(TableState.of(loaded), loaded.own_ids, is_news=False)


def _come_back(table_id: str, device: str) -> Look:
    with LoadedTable.locked(table_id, device) as loaded:
        note_present([player.place_id for player in loaded.own])
        for player in loaded.own:
            player.seen_at = loaded.now
        if loaded.table.due_at is None:
            loaded.table.woken_at = loaded.now
        loaded.mark_changed()
        return Look(tables.commit(loaded), loaded.own_ids, is_news=True)


def note_present(place_ids: Collection[int]) -> None:
    if place_ids:
        Place.objects.filter(id__in=place_ids).update(seen_at=timezone.now())
