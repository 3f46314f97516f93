"""Making one record of two that are the same child, and two again if they were not."""

from collections.abc import Iterator, Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts import restore_journal, signals
from accounts.classes import actions
from accounts.classes.actions import Refused
from accounts.models import Disclosure, Merge, Pupil, Staff
from accounts.restore_journal import Change, Line
from games.personal_data import belongings
from games.personal_data.locking import lock_records, tables_of, unfinished_tables_of
from games.play.tables import refresh
from games.progress import backlog
from games.reports.models import ClassFile


def _played_together(one: Pupil, other: Pupil) -> bool:
    return tables_of(one).filter(places__pupil=other).exists()


def require_one_child(one: Pupil, other: Pupil) -> None:
    if _played_together(one, other):
        raise Refused(_("These two have sat at one table, so they are two children."))


def merges_into(kept: Pupil) -> QuerySet[Merge]:
    return Merge.objects.filter(double__merged_into=kept).select_related("double").order_by("at")


def all_merges_into(kept: Pupil) -> Iterator[Merge]:
    """Also those into a record that was itself merged later."""
    for each in merges_into(kept):
        yield each
        yield from all_merges_into(each.double)


@transaction.atomic
def merge(kept: Pupil, double: Pupil, staff: Staff) -> None:
    """`kept` keeps its name, class and card, and gains all that the other had."""
    lock_records(kept, double)
    if merges_into(kept).filter(double=double).exists():
        return
    actions.require_in_care(staff, kept, double)
    require_one_child(kept, double)
    Disclosure.note(staff, Disclosure.Kind.CHILD_MERGED, kept.id)
    restore_journal.note(Change.MERGED, double.id, kept.id)
    _absorb(kept.id, double.id)
    refresh(unfinished_tables_of(kept))


@transaction.atomic
def undo(kept: Pupil, double_id: str, staff: Staff) -> None:
    """The other record is back, with its own card and all that it brought."""
    lock_records(kept)
    actions.require_in_care(staff, kept)
    if merges_into(kept).filter(double=double_id).exists():
        restore_journal.note(Change.UNMERGED, double_id, kept.id)
        unfinished = unfinished_tables_of(kept)
        _separate(kept.id, double_id)
        refresh(unfinished)


def reapply(lines: Sequence[Line]) -> dict[str, str]:
    """Brings restored data to the journal's last word on each pair of records.

    Returns the merges that stand, as the kept record's id by the other's.
    """
    last_word: dict[tuple[str, ...], Change] = {}
    for line in lines:
        if line.kind in (Change.MERGED, Change.UNMERGED):
            last_word.pop(line.subject, None)  # so that the order is that of the last words
            last_word[line.subject] = line.kind
    for (double_id, kept_id), kind in last_word.items():
        if kind is Change.UNMERGED:
            _separate_restored(kept_id, double_id)
    standing = {pair[0]: pair[1] for pair, kind in last_word.items() if kind is Change.MERGED}
    for double_id, kept_id in standing.items():
        both = Pupil.objects.in_bulk([kept_id, double_id])
        if len(both) == 2 and not _played_together(*both.values()):
            _absorb(kept_id, double_id)
    return standing


def _separate_restored(kept_id: str, double_id: str) -> None:
    """If `kept` is merged itself, that is undone first. The caller redoes it if it stands."""
    if Pupil.with_merged.filter(id=double_id, merged_into=kept_id).exists():
        if outer_id := Pupil.with_merged.get(id=kept_id).merged_into_id:
            _separate_restored(outer_id, kept_id)
        _separate(kept_id, double_id)


def _absorb(kept_id: str, double_id: str) -> None:
    kept, double = Pupil.objects.get(id=kept_id), Pupil.objects.get(id=double_id)
    _forget_what_was_derived(double)
    record = Merge(
        double=double, own_enrolment=double.current_enrolment, kept_enrolment=kept.current_enrolment
    )
    double.enrolments.filter(ended_on=None).update(ended_on=kept.school.today())
    double.sign_ins.all().delete()
    double.knocks.all().delete()
    double.attendances.all().delete()
    Pupil.objects.filter(id=double.id).update(merged_into=kept)
    record.handed_over = belongings.hand_over(double, kept)
    belongings.share_group(record)
    _reread_sheets(record, kept)
    record.save()
    signals.pupils_left.send(Pupil, pupils=[double])  # last, as it ends what was not handed over


def _separate(kept_id: str, double_id: str) -> None:
    kept, record = Pupil.objects.get(id=kept_id), Merge.objects.get(double=double_id)
    double, present = record.double, kept.current_enrolment
    _forget_what_was_derived(kept)
    Pupil.with_merged.filter(id=double_id).update(merged_into=None)
    belongings.take_back(double, kept, record.handed_over)
    _reread_sheets(record, kept)
    actions.set_card(double, double.card_version)  # the installation's key may be another by now
    signals.pupils_left.send(Pupil, pupils=[kept])  # a parent's link may show the other's games

    own = record.own_enrolment
    if own and present == record.kept_enrolment and not own.school_class.archived_at:
        own.ended_on = None
        own.save(update_fields=["ended_on"])
    elif own and present:  # the old class may be next year's children by now
        actions.enrol(present.school_class, double)
    elif own:
        Pupil.objects.filter(id=double_id).update(last_class=kept.last_class)
        double.last_teachers.set(kept.last_teachers.all())
    for pupil in (kept, double):  # as namesakes they need their numbers again
        actions.save_pupil(pupil)
    record.delete()


def _reread_sheets(record: Merge, kept: Pupil) -> None:
    if record.handed_over["rows"].get("sheets"):
        backlog.note_change([kept.id, record.double_id])


def _forget_what_was_derived(pupil: Pupil) -> None:
    tables = tables_of(pupil)
    tables.update(seq=F("seq") + 1)  # an analysis under way must not count as the last word
    backlog.start_afresh(tables)
    ClassFile.objects.filter(school_class__in=pupil.enrolments.values("school_class")).delete()
