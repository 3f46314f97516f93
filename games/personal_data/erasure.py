"""Erasing a child. Their seats stay in classmates' games, with nobody's name on them."""

from django.db import connection, transaction

from accounts import restore_journal
from accounts.models import Disclosure, Pupil, Staff
from accounts.restore_journal import Change
from games.play.models import Table
from games.reports.models import ClassFile


@transaction.atomic
def erase(pupil: Pupil, staff: Staff | None, kind: str = Disclosure.Kind.CHILD_ERASED) -> None:
    pupil.school.disclosures.create(staff=staff, kind=kind, subject=pupil.id)
    restore_journal.note(Change.ERASED, pupil.id)
    remove(pupil)


@transaction.atomic
def remove(pupil: Pupil) -> None:
    ClassFile.objects.filter(school_class__in=pupil.enrolments.values("school_class")).delete()
    played = list(pupil.places.values_list("table", flat=True))
    pupil.delete()
    # A game with no other child in it serves nobody now, unless a lesson still shows it.
    alone = Table.objects.filter(id__in=played).exclude(places__pupil__isnull=False)
    alone.exclude(lesson__isnull=False, lesson__ended_at=None).delete()
    if connection.vendor == "sqlite":  # deleted pages are zeroed, but the WAL holds older copies
        transaction.on_commit(_empty_the_wal)


def _empty_the_wal() -> None:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
