"""Running a column check, and what can honestly be said of it."""

from collections.abc import Sequence
from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.utils import timezone

from accounts.models import Pupil, SchoolClass
from games.catalogue.multiples.rules import Multiples
from games.catalogue.tens.rules import Tens
from games.column_study import items
from games.column_study.gains import difference, gain
from games.column_study.models import Entry, Part, Phase, Study
from games.rules.fields import Json

PART_LASTS = timedelta(seconds=60)
GRACE = timedelta(seconds=10)  # for the last answer to cross poor Wi-Fi
KINDS = ("grouped", "plain")
TESTING = (Phase.BEFORE, Phase.AFTER)


@transaction.atomic
def begin(school_class: SchoolClass, *, split: bool) -> Study:
    SchoolClass.objects.select_for_update().get(id=school_class.id)
    if running := school_class.studies.exclude(phase=Phase.DONE).first():
        return running
    rng = SystemRandom()
    study = school_class.studies.create(split=split, forms=[items.make_form(rng) for _ in range(2)])
    pupils = list(school_class.pupils)
    rng.shuffle(pupils)
    # Dealt out like cards, so that forms and orders are balanced within each half.
    Entry.objects.bulk_create(
        Entry(
            study=study,
            pupil=pupil,
            plays=Multiples.name if split and index % 2 else Tens.name,
            first_form=index // 2 % 2,
            grouped_first=index // 4 % 2 == 0,
        )
        for index, pupil in enumerate(pupils)
    )
    return study


def open_entry(pupil: Pupil) -> Entry | None:
    entries = pupil.column_entries.filter(study__phase__in=TESTING)
    return entries.select_related("study").order_by("-study__created_at").first()


def _columns(entry: Entry, phase: str, kind: str) -> list[items.Column]:
    form = (entry.first_form + (phase == Phase.AFTER)) % 2
    columns: list[items.Column] = entry.study.forms[form][kind]
    return columns


def _seconds_left(part: Part) -> float:
    return (part.started_at + PART_LASTS - timezone.now()).total_seconds()


def state_of(entry: Entry) -> Json:
    """The minute that is running, or else how many are still to do."""
    parts = list(entry.parts.filter(phase=entry.study.phase))
    for part in parts:
        if _seconds_left(part) > 0:
            return {
                "kind": part.kind,
                "columns": _columns(entry, part.phase, part.kind),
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


def scores(entry: Entry, phase: str) -> dict[str, int] | None:
    """Right answers by part; None unless both parts were sat."""
    found = {
        part.kind: sum(
            sum(column) == answer
            for column, answer in zip(_columns(entry, phase, part.kind), part.answers, strict=False)
        )
        for part in entry.parts.all()
        if part.phase == phase and part.answers
    }
    return found if len(found) == len(KINDS) else None


def results(entries: Sequence[Entry]) -> dict[str, Json]:
    """For groups only: the gain on both parts together, and on each."""
    sat = [
        (entry.plays, before, after)
        for entry in entries
        if (before := scores(entry, Phase.BEFORE)) and (after := scores(entry, Phase.AFTER))
    ]

    def compare(*kinds: str) -> Json:
        tens, multiples = (
            [
                sum(after[k] - before[k] for k in kinds)
                for plays, before, after in sat
                if plays == game
            ]
            for game in (Tens.name, Multiples.name)
        )
        return {
            "tens": gain(tens),
            "multiples": gain(multiples),
            "lead": difference(tens, multiples),
        }

    return {"both": compare(*KINDS), **{kind: compare(kind) for kind in KINDS}}
