"""All that is stored about one child: handing it over, and erasing it."""

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F

from accounts.models import Disclosure, Pupil, Staff
from games.play.export import records
from games.play.models import Table, aids_of
from games.progress.models import Figures
from games.progress.scope import EVERYTHING
from games.reports.models import ClassFile, note_on
from games.rules.fields import Json

ERASED_LIST = "erased"  # opaque ids, outside the database, so that a restore can erase them again


def export(pupil: Pupil, staff: Staff) -> Json:
    Disclosure.note(staff, Disclosure.Kind.CHILD_EXPORTED, pupil.id)
    figures = Figures.objects.filter(summary__pupil=pupil, **EVERYTHING.as_dict)
    return {
        "format": 1,
        **{field: getattr(pupil, field) for field in ("id", "given", "family", "avatar")},
        **{field: getattr(pupil, field) for field in ("language", "family_language")},
        "school": pupil.school.name,
        "classes": list(
            pupil.enrolments.values("started_on", "ended_on", name=F("school_class__name"))
        ),
        "aids": aids_of(pupil),
        "note": note_on(pupil),
        "chosen_for": list(pupil.chosen_for.values("game", "options", "games", "due_on")),
        "figures": list(
            figures.values("figures", "weeks", game=F("summary__game"), topic=F("summary__topic"))
        ),
        "column_checks": [
            {
                "plays": entry.plays,
                "parts": list(entry.parts.values("phase", "kind", "started_at", "answers")),
            }
            for entry in pupil.column_entries.all()
        ],
        "games": [
            _without_others(each, pupil)
            for each in records(Table.objects.filter(places__pupil=pupil))
        ],
    }


def _without_others(record: Json, pupil: Pupil) -> Json:
    """Of classmates only the cards stay, since the child's moves mean nothing without them."""
    seats = [
        [member if member == pupil.id else None for member in seat] for seat in record["seats"]
    ]

    def is_own(event: Json) -> bool:
        seat = seats[event["seat"]]
        return pupil.id in (seat if event["by"] == "team" else seat[event.get("member", 0) :][:1])

    events = [
        event
        if is_own(event)
        else {k: v for k, v in event.items() if k not in ("think_ms", "flags")}
        for event in record["events"]
        if is_own(event) or event["type"] != "check"
    ]
    return {**record, "seats": seats, "events": events}


def erase(pupil: Pupil, staff: Staff) -> None:
    """The child's seats stay in classmates' games, with nobody's name on them."""
    with transaction.atomic():
        Disclosure.note(staff, Disclosure.Kind.CHILD_ERASED, pupil.id)
        with (settings.DATA_DIR / ERASED_LIST).open("a") as erased:
            erased.write(f"{pupil.id}\n")
        ClassFile.objects.filter(school_class__in=pupil.enrolments.values("school_class")).delete()
        pupil.delete()
    if connection.vendor == "sqlite":  # deleted pages are zeroed, but the WAL holds older copies
        transaction.on_commit(_empty_the_wal)


def _empty_the_wal() -> None:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
