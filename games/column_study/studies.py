"""A child sits a column check: two parts of a minute each."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Pupil
from games.column_study import items
from games.column_study.models import KINDS, TESTING, Entry, Part
from games.rules.fields import Json

PART_LASTS = timedelta(seconds=60)
GRACE = timedelta(seconds=10)  # for the last answer to cross poor Wi-Fi


def open_entry(pupil: Pupil) -> Entry | None:
    entries = pupil.column_entries.filter(study__phase__in=TESTING)
    return entries.select_related("study").order_by("-study__created_at").first()


def _seconds_left(part: Part) -> float:
    return (part.started_at + PART_LASTS - timezone.now()).total_seconds()


def state_of(entry: Entry) -> Json:
    """The minute that is running, or else how many are still to do."""
    parts = list(entry.parts.filter(phase=entry.study.phase))
    for part in parts:
        if _seconds_left(part) > 0:
            return {
                "kind": part.kind,
                "columns": entry.columns(part.phase, part.kind),
                "answers": part.answers,
                "seconds_left": _seconds_left(part),
            }
    # A minute without one answer was lost to a tablet or a doorbell, and may be sat again.
    return {"parts_left": len(KINDS) - sum(bool(part.answers) for part in parts)}


@transaction.atomic
def start_part(entry: Entry) -> None:
    Entry.objects.select_for_update().get(id=entry.id)
    if left := state_of(entry).get("parts_left"):
        order = KINDS if entry.grouped_first else KINDS[::-1]
        entry.parts.update_or_create(
            phase=entry.study.phase, kind=order[-left], defaults={"started_at": timezone.now()}
        )


@transaction.atomic
def save_answers(entry: Entry, kind: str, answers: Sequence[int]) -> None:
    """The browser sends all its answers each time. Those already stored stand."""
    in_time = entry.parts.filter(started_at__gt=timezone.now() - PART_LASTS - GRACE)
    for part in in_time.select_for_update().filter(phase=entry.study.phase, kind=kind):
        part.answers += answers[len(part.answers) : items.COLUMNS_IN_A_PART]
        part.save(update_fields=["answers"])
