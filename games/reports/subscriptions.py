"""A family's address, from the day on which a teacher enters it to the day on which it ends."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts import restore_journal, signals
from accounts.access import standing
from accounts.models import Disclosure, Enrolment, Pupil, SchoolClass, Staff
from accounts.restore_journal import Change
from games.reports.models import FamilyMail, new_salt

FRIDAY, AFTER_SCHOOL = 4, time(16)


def are_possible() -> bool:
    """A link must be safe to open from home."""
    return bool(settings.SENDS_MAIL and settings.HTTPS)


def next_time(mail: FamilyMail, *, pause: timedelta = timedelta()) -> datetime:
    """Fridays, or the first of them in each month. Fixed days leave one mail for each."""
    now = (timezone.now() + pause).astimezone(mail.pupil.school.zone)
    friday = now.date() + timedelta(days=(FRIDAY - now.weekday()) % 7)
    at = datetime.combine(friday, AFTER_SCHOOL, now.tzinfo)
    while at <= now or (mail.every == FamilyMail.Every.MONTH and at.day > 7):
        at += timedelta(weeks=1)
    return at


@transaction.atomic
def enter(pupil: Pupil, address: str, every: str, *, by: Staff) -> None:
    """An empty address ends the mails. Links that went to another address stop working."""
    standing.require_active(by)
    if not Pupil.objects.taught_by(by).contains(pupil):
        raise ValidationError(standing.NO_LONGER_ALLOWED)
    mail = FamilyMail.objects.select_for_update().filter(pupil=pupil).first()
    if mail is None and not address:
        return
    if mail and mail.address != address:
        _end_links(mail)
    mail = mail or FamilyMail(pupil=pupil)
    if address:
        Disclosure.note(by, Disclosure.Kind.REPORT, pupil.id)
    mail.address, mail.every, mail.entered_by, mail.halt = address, every, by, ""
    mail.due_at = next_time(mail) if address else None
    mail.save()


@transaction.atomic
def halt(mails: QuerySet[FamilyMail], why: FamilyMail.Halt) -> None:
    for mail in mails.exclude(address="").select_for_update(of=["self"]):
        _end_links(mail)
        if why is FamilyMail.Halt.STOPPED:
            mail.address = ""
        mail.due_at, mail.halt = None, why
        mail.save()


def _end_links(mail: FamilyMail) -> None:
    """Nor does a restore bring the address back."""
    restore_journal.note(Change.SECRET, mail.digest)
    mail.digest = new_salt()


def skip_what_is_due() -> None:
    """For restored data, which cannot know what was sent after its backup."""
    for mail in FamilyMail.objects.filter(due_at__lte=timezone.now()):
        mail.due_at = next_time(mail)
        mail.save(update_fields=["due_at"])


def hand_over(double: Pupil, kept: Pupil) -> str | None:
    """In a merge, to a record that is in a class and has none. Returns the id of what moved."""
    mail = FamilyMail.objects.filter(pupil=double).exclude(address="").first()
    own = FamilyMail.objects.filter(pupil=kept)
    if mail is None or own.exclude(address="").exists() or not kept.current_enrolment:
        return None
    if own.filter(halt=FamilyMail.Halt.STOPPED).exists():  # the family has said no
        return None
    own.delete()
    FamilyMail.objects.filter(id=mail.id).update(pupil=kept)
    return mail.id


def take_back(mail_id: str, double: Pupil, kept: Pupil) -> None:
    FamilyMail.objects.filter(id=mail_id, pupil=kept).update(pupil=double)


@receiver(signals.pupils_left)
def _end_with_the_pupils(pupils: Iterable[Pupil], **details: object) -> None:
    enrolled = Enrolment.objects.filter(ended_on=None).values("pupil")  # undoing a merge sends it
    restore_journal.revoke(FamilyMail.objects.filter(pupil__in=pupils).exclude(pupil__in=enrolled))


@receiver(signals.teacher_left)
def _pause_with_the_teacher(
    staff: Staff, school_class: SchoolClass | None, **details: object
) -> None:
    """The address could be their own."""
    theirs = FamilyMail.objects.filter(entered_by=staff)
    theirs = theirs.filter(pupil__in=school_class.pupils) if school_class else theirs
    halt(theirs, FamilyMail.Halt.UNCONFIRMED)
