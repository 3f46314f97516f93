"""Erases children who are past their school's period, a month after telling the school."""

import logging
from datetime import datetime, time, timedelta
from math import ceil

from django.db import transaction
from django.db.models import Exists, Min, OuterRef, Q
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import restore_journal
from accounts.access.school_lock import lock_school
from accounts.classes.actions import Refused
from accounts.models import Disclosure, Enrolment, PupilQuerySet, School
from accounts.restore_journal import Change
from accounts.staff.mail import notify
from accounts.staff.outbox import with_link
from games.assignments.sheets import Sheet
from games.personal_data import erasure
from games.play.models import Place
from games.retention import clock
from games.retention.models import RetentionMark

MONTH = timedelta(days=365.25 / 12)
GRACE = timedelta(days=30)
MOST_AT_ONCE = 200  # so that no figures wait long behind it; the next round goes on

logger = logging.getLogger(__name__)


def overdue(school: School, now: datetime, months: int | None = None) -> PupilQuerySet:
    """Children with no game, marked sheet or change of class in the period, and not kept since.

    It goes by whole days, so that a school is told once a day at most.
    """
    day = (now - (months or school.retention_months) * MONTH).astimezone(school.zone).date()
    since = datetime.combine(day, time(), school.zone)
    lately = Q(started_on__gte=day) | Q(ended_on__gte=day)
    moved = Enrolment.objects.filter(lately, pupil=OuterRef("id"))
    played = Place.objects.filter(seen_at__gte=since, pupil=OuterRef("id"))
    kept = RetentionMark.objects.filter(kept_at__gte=since, pupil=OuterRef("id"))
    wrote = Sheet.objects.filter(done_on__gte=day, pupil=OuterRef("id"))
    return school.pupils.filter(*(~Exists(each) for each in (moved, played, wrote, kept)))


def marked(school: School) -> PupilQuerySet:
    """Those who will be erased. A child who has played since the last round is not among them."""
    return overdue(school, timezone.now()).filter(retention_mark__erase_from__isnull=False)


def days_left(pupils: PupilQuerySet) -> int:
    """Until the first of these children can be erased, if the server runs every day."""
    first = pupils.aggregate(first=Min("retention_mark__erase_from"))["first"]
    left = GRACE if first is None else first - clock.time_run()
    return max(0, ceil(left / timedelta(days=1)))


def purge() -> None:
    reading = clock.read()
    for school in School.objects.all():
        _update_marks(school.id, reading)
        due = school.pupils.filter(retention_mark__erase_from__lte=reading.time_run)
        for pupil_id in due.values_list("id", flat=True)[:MOST_AT_ONCE]:
            _erase_if_still_due(school.id, pupil_id, reading)


@transaction.atomic
def set_period(school: School, months: int, *, confirmed: int) -> None:
    """`confirmed` is the number of children that the administrator agreed to lose."""
    reading = clock.read()
    lock_school(school.id)
    if overdue(school, reading.now, months).count() > confirmed:
        raise Refused(_("The number has changed. Check it, and confirm again."))
    _update_marks(school.id, reading)  # a mark that had lapsed must not keep its early date
    school.retention_months = months
    school.save(update_fields=["retention_months"])
    _update_marks(school.id, reading)


@transaction.atomic
def keep_marked(school: School) -> None:
    """Their period starts again."""
    lock_school(school.id)
    marks = RetentionMark.objects.filter(pupil__in=marked(school))
    marks.update(erase_from=None, kept_at=timezone.now())


def _locked(school_id: str) -> School:
    lock_school(school_id)
    return School.objects.get(id=school_id)


@transaction.atomic
def _update_marks(school_id: str, reading: clock.Reading) -> None:
    school = _locked(school_id)
    overdue_ids = set(overdue(school, reading.trusted).values_list("id", flat=True))
    marks = RetentionMark.objects.filter(pupil__school=school, erase_from__isnull=False)
    marked_ids = set(marks.values_list("pupil", flat=True))
    marks.filter(pupil__in=marked_ids - overdue_ids).update(erase_from=None)
    if new_ids := overdue_ids - marked_ids:
        RetentionMark.objects.bulk_create(
            [RetentionMark(pupil_id=id_, erase_from=reading.time_run + GRACE) for id_ in new_ids],
            update_conflicts=True,
            unique_fields=["pupil"],
            update_fields=["erase_from"],
        )
        _tell_administrators(school, len(overdue_ids))


def _tell_administrators(school: School, count: int) -> None:
    """The mail names no child."""
    logger.warning("School %s has %s children marked for erasure.", school.id, count)
    for staff in school.staff.filter(is_administrator=True, is_active=True):
        with translation.override(staff.language or staff.school.language):
            subject = ngettext(
                "%(count)s child will be erased", "%(count)s children will be erased", count
            ) % {"count": count}
            text = _("They are past your school’s retention period. See when, or keep them:")
        notify(staff, subject, with_link(text, reverse("teacher:retention")))


@transaction.atomic
def _erase_if_still_due(school_id: str, pupil_id: str, reading: clock.Reading) -> None:
    school = _locked(school_id)
    for pupil in overdue(school, reading.trusted).filter(id=pupil_id):
        school.disclosures.create(kind=Disclosure.Kind.CHILD_PURGED, subject=pupil.id)
        restore_journal.note(Change.PURGED, pupil.id)
        erasure.remove(pupil)
