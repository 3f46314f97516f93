"""Making one record of two that are the same child."""

from django.db import transaction
from django.db.models import F

from accounts import restore_journal
from accounts.models import Disclosure, Pupil, Staff
from accounts.restore_journal import Change
from games.personal_data import erasure
from games.play.models import PupilAids, Table, aids_of
from games.progress import analysis
from games.reports.models import ClassFile, Note


def played_together(one: Pupil, other: Pupil) -> bool:
    """Then they are two children, or someone else had one of the cards."""
    return one.places.filter(table__in=other.places.values("table")).exists()


@transaction.atomic
def merge(kept: Pupil, double: Pupil, staff: Staff) -> None:
    """`kept` keeps its name, class and card, and gains the other's history."""
    Disclosure.note(staff, Disclosure.Kind.CHILD_MERGED, kept.id)
    restore_journal.note(Change.MERGED, double.id, kept.id)
    absorb(kept, double)


@transaction.atomic
def absorb(kept: Pupil, double: Pupil) -> None:
    tables = Table.objects.filter(id__in=list(double.places.values_list("table", flat=True)))
    list(tables.select_for_update().order_by("id").values_list("id"))
    double.places.update(pupil=kept)
    tables.update(seq=F("seq") + 1)  # an analysis under way must not count as the last word
    analysis.start_afresh(tables)

    ClassFile.objects.filter(school_class__in=double.enrolments.values("school_class")).delete()
    double.enrolments.filter(ended_on=None).update(ended_on=kept.school.today())
    double.enrolments.update(pupil=kept)
    kept.chosen_for.add(*double.chosen_for.all())
    double.column_entries.exclude(study__entries__pupil=kept).update(pupil=kept)
    if aids := sorted({*aids_of(kept), *aids_of(double)}):
        PupilAids.objects.update_or_create(pupil=kept, defaults={"names": aids})
    if not Note.objects.filter(pupil=kept).exists():
        Note.objects.filter(pupil=double).update(pupil=kept)
    erasure.remove(double)
