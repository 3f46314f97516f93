"""A family's address, from the day on which a teacher enters it to the day on which it ends."""

from collections.abc import Iterable

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import restore_journal, signals
from accounts.access import school_lock
from accounts.models import Disclosure, Enrolment, Pupil, SchoolClass, Staff
from accounts.restore_journal import Change
from games.reports.links import can_be_opened_at_home
from games.reports.models import ADDRESS_SLOTS, FamilyMail, new_salt
from games.reports.schedule import next_time

SAME_ADDRESS_TWICE = _("This child already has that address.")
SAID_NO = (FamilyMail.Halt.STOPPED, FamilyMail.Halt.DECLINED)


def are_possible() -> bool:
    return bool(settings.SENDS_MAIL) and can_be_opened_at_home()


def classes_with_trouble(staff: Staff) -> QuerySet[SchoolClass]:
    """Those of hers in which a family is not getting its mail, through no choice of its own."""
    failing = FamilyMail.objects.filter(~Q(trouble="") | Q(halt=FamilyMail.Halt.REFUSED))
    enrolled = Enrolment.objects.filter(ended_on=None, pupil__in=failing.values("pupil"))
    return SchoolClass.objects.filter(teachers=staff, id__in=enrolled.values("school_class"))


def _locked_for(pupil: Pupil, by: Staff) -> QuerySet[FamilyMail]:
    school_lock.require_active(by)
    if not Pupil.objects.taught_by(by).contains(pupil):
        raise ValidationError(school_lock.NO_LONGER_ALLOWED)
    return FamilyMail.objects.select_for_update().filter(pupil=pupil)


@transaction.atomic
def enter(pupil: Pupil, address: str, every: str, *, by: Staff, slot: int = 1) -> None:
    """A new address is first asked to confirm, and an empty one ends the mails.

    Links that went to another address stop working.
    """
    mails = _locked_for(pupil, by)
    mail = mails.filter(slot=slot).first()
    if mail is None and not address:
        return
    if address and mails.filter(address__iexact=address).exclude(slot=slot).exists():
        raise ValidationError(SAME_ADDRESS_TWICE)
    is_new = mail is None or mail.address.lower() != address.lower()
    if mail and is_new:
        _end_links(mail)
        mail.confirmed_at = None
    mail = mail or FamilyMail(pupil=pupil, slot=slot)
    starts_afresh = is_new or bool(mail.halt)
    mail.address, mail.every, mail.entered_by, mail.halt = address, every, by, ""
    if starts_afresh:
        mail.due_at, mail.tried_at, mail.trouble = timezone.now() if address else None, None, ""
    if mail.confirmed_at:
        mail.due_at, mail.trouble = next_time(mail), ""
    if address:
        Disclosure.note(by, Disclosure.Kind.REPORT, pupil.id)
    mail.save()


@transaction.atomic
def ask_again(pupil: Pupil, slot: int, *, by: Staff) -> None:
    """The link in the earlier request keeps working."""
    mail = _locked_for(pupil, by).filter(slot=slot).first()
    if mail and mail.can_be_asked_again:
        mail.due_at, mail.trouble = timezone.now(), ""
        mail.save()


def confirm(mail: FamilyMail) -> bool:
    """Says whether the address is still the one that was asked. A second time changes nothing."""
    asked = FamilyMail.objects.filter(id=mail.id, digest=mail.digest)
    asked.filter(confirmed_at=None).update(
        confirmed_at=timezone.now(), due_at=next_time(mail), trouble=""
    )
    return asked.exists()


def stop(mail: FamilyMail) -> None:
    why = FamilyMail.Halt.STOPPED if mail.confirmed_at else FamilyMail.Halt.DECLINED
    halt(FamilyMail.objects.filter(id=mail.id, address=mail.address), why)


@transaction.atomic
def halt(mails: QuerySet[FamilyMail], why: FamilyMail.Halt) -> None:
    for mail in mails.exclude(address="").select_for_update(of=["self"]):
        _end_links(mail)
        if why in SAID_NO:
            mail.address, mail.confirmed_at = "", None
        mail.due_at, mail.halt, mail.trouble = None, why, ""
        mail.save()


def _end_links(mail: FamilyMail) -> None:
    """Nor does a restore bring the address back."""
    restore_journal.note(Change.SECRET, mail.digest)
    mail.digest = new_salt()


def skip_what_is_due() -> None:
    """For restored data, which cannot know what was sent after its backup.

    A request to confirm stays due, since any answer to it was lost too.
    """
    for mail in FamilyMail.objects.filter(due_at__lte=timezone.now()).exclude(confirmed_at=None):
        mail.due_at, mail.trouble = next_time(mail), ""
        mail.save(update_fields=["due_at", "trouble"])


def hand_over(double: Pupil, kept: Pupil) -> list[str]:
    """In a merge, to a record that is in a class and has room. Returns the ids of what moved."""
    own = FamilyMail.objects.filter(pupil=kept)
    # An address that said no has been deleted, so any of the other record's could be that one.
    if not kept.current_enrolment or own.filter(halt__in=SAID_NO).exists():
        return []
    taken = {mail.slot: mail.address.lower() for mail in own.exclude(address="")}
    free = [slot for slot in ADDRESS_SLOTS if slot not in taken]
    theirs = FamilyMail.objects.filter(pupil=double).exclude(address="")
    new = [mail.id for mail in theirs if mail.address.lower() not in taken.values()][: len(free)]
    for mail_id, slot in zip(new, free, strict=False):
        own.filter(slot=slot).delete()
        FamilyMail.objects.filter(id=mail_id).update(pupil=kept, slot=slot)
    return new


def take_back(mail_ids: list[str], double: Pupil, kept: Pupil) -> None:
    for slot, mail in enumerate(FamilyMail.objects.filter(id__in=mail_ids, pupil=kept), start=1):
        FamilyMail.objects.filter(id=mail.id).update(pupil=double, slot=slot)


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
    halt(theirs, FamilyMail.Halt.TEACHER_LEFT)
