"""Who is at a table. A table sleeps while nobody is, and wakes when someone comes back."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.play import pace, tables
from games.play.models import UNFINISHED, Place
from games.play.scenes import Scene
from games.play.sitting import Sitting

# Well inside pace.AWAY_AFTER, and rare enough that watching a table seldom writes.
NOTE_EVERY = timedelta(seconds=6)


class Look(NamedTuple):
    scene: Scene
    pupil_ids: frozenset[str]  # the device's own, at this table
    is_news: bool  # their coming changed the scene, so the others must hear of it


def look(table_id: str, device: str) -> Look:
    """The table as it is, noting that the device's pupils are at it."""
    sitting = Sitting.read(table_id, device)
    if sitting.own and sitting.table.status in UNFINISHED:
        unseen_for = sitting.now - min(sitter.seen_at for sitter in sitting.own)
        asleep = sitting.table.needs_ticking and sitting.table.due_at is None
        if asleep or unseen_for >= pace.AWAY_AFTER:
            return _come_back(table_id, device)
        if unseen_for >= NOTE_EVERY:
            note_present([sitter.place_id for sitter in sitting.own])
    return Look(Scene.of(sitting), sitting.own_ids, is_news=False)


def _come_back(table_id: str, device: str) -> Look:
    with Sitting.locked(table_id, device) as sitting:
        note_present([sitter.place_id for sitter in sitting.own])
        for sitter in sitting.own:
            sitter.seen_at = sitting.now
        if sitting.table.due_at is None:
            sitting.table.woken_at = sitting.now
        sitting.mark_changed()
        return Look(tables.commit(sitting), sitting.own_ids, is_news=True)


def note_present(place_ids: Collection[int]) -> None:
    if place_ids:
        Place.objects.filter(id__in=place_ids).update(seen_at=timezone.now())
