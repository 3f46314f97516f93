"""A child sits a column check: two parts of a minute each."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Pupil, SchoolClass
from games.column_study import actions, items
from games.column_study.models import KINDS, TESTING, Entry, Part
from games.rules.fields import Json

PART_LASTS = timedelta(seconds=60)


def open_entry(pupil: Pupil) -> Entry | None:
    """In their class's study, or in one that they began in another class."""
    school_class = SchoolClass.objects.filter(
        enrolments__pupil=pupil, enrolments__ended_on=None
    ).first()
    if school_class is None:
        return None
    actions.follow_pupils(school_class)
    entries = pupil.column_entries.filter(study__phase__in=TESTING).alias(
        has_begun=Exists(Part.objects.filter(entry=OuterRef("id")))
    )
    theirs = Q(study__school_class=school_class) | Q(has_begun=True)
    ordered = entries.filter(theirs).order_by("-has_begun", "-study__created_at")
    return ordered.select_related("study").first()


def _seconds_left(part: Part) -> float:
    left = part.started_at + PART_LASTS - timezone.now()
    return left.total_seconds() if left <= PART_LASTS else 0  # or the clock has been put back


def _kinds_to_do(entry: Entry, parts: Sequence[Part]) -> list[str]:
    """A minute without one answer was lost to a tablet or a doorbell, and may be sat again."""
    done = {part.kind for part in parts if part.answers}
    return [kind for kind in (KINDS if entry.grouped_first else KINDS[::-1]) if kind not in done]


def state_of(entry: Entry) -> Json:
    """The minute that is running, or else how many are still to do."""
    parts = list(entry.parts.filter(phase=entry.study.phase))
    for part in parts:
        if (seconds_left := _seconds_left(part)) > 0:
            return {
                "part": part.id,
                "kind": part.kind,
                "columns": entry.columns(part.phase, part.kind),
                "answers": part.answers,
                "seconds_left": seconds_left,
            }
    return {"parts_left": len(_kinds_to_do(entry, parts))}


@transaction.atomic
def start_part(entry: Entry) -> None:
    """Asked again before any answer, it starts anew: the sums never reached the tablet."""
    Entry.objects.select_for_update().get(id=entry.id)
    parts = list(entry.parts.filter(phase=entry.study.phase))
    is_under_way = any(part.answers and _seconds_left(part) > 0 for part in parts)
    if not is_under_way and (to_do := _kinds_to_do(entry, parts)):
        entry.parts.update_or_create(
            phase=entry.study.phase, kind=to_do[0], defaults={"started_at": timezone.now()}
        )


@transaction.atomic
def save_answers(pupil: Pupil, kind: str, answers: Sequence[int], part_id: int | None) -> None:
    """Takes all of a part's answers so far, for the child's latest part if none is named.

    The tablet ends the minute, so answers count however late poor Wi-Fi delivers them, even
    after the check has been closed. They can add to those already stored, but not change them.
    """
    parts = Part.objects.filter(entry__in=pupil.column_entries.all(), kind=kind)
    if part_id is not None:
        parts = parts.filter(id=part_id)
    part = parts.select_for_update().order_by("-started_at").first()
    if part and part.answers == list(answers[: len(part.answers)]):
        part.answers = list(answers[: items.COLUMNS_IN_A_PART])
        part.save(update_fields=["answers"])
