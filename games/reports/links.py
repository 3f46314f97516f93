"""A link by which a parent can open one report without signing in."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from accounts import restore_journal, signals
from accounts.access import school_lock
from accounts.models import Disclosure, Enrolment, Pupil, SchoolClass, Staff
from games.reports.models import ParentLink
from schoolgames.common.digests import digest
from schoolgames.common.network import Address

LINK_LASTS = timedelta(days=30)


def can_be_opened_at_home() -> bool:
    """Safely, and not only on the school's own network."""
    return bool(settings.HTTPS) and Address(settings.PUBLIC_URL, shareable=True).reaches_homes


@transaction.atomic
def create(pupil: Pupil, pdf: bytes, *, by: Staff, token: str) -> None:
    """An earlier link stops working."""
    school_lock.require_active(by)
    if not Pupil.objects.taught_by(by).contains(pupil):
        raise ValidationError(school_lock.NO_LONGER_ALLOWED)
    Disclosure.note(by, Disclosure.Kind.REPORT, pupil.id)
    withdraw(pupil)
    ParentLink.objects.create(
        pupil=pupil,
        issuer=by,
        digest=digest("parent-link", token),
        expires_at=timezone.now() + LINK_LASTS,
        pdf=pdf,
    )


def address_of(route: str, token: str) -> str:
    return f"{settings.PUBLIC_URL}{reverse(route, args=[token])}"


def withdraw(pupil: Pupil) -> None:
    restore_journal.revoke(ParentLink.objects.filter(pupil=pupil))


def find(token: str) -> ParentLink | None:
    enrolled = Enrolment.objects.filter(ended_on=None).values("pupil")
    valid = ParentLink.objects.filter(expires_at__gt=timezone.now(), pupil__in=enrolled)
    return valid.filter(digest=digest("parent-link", token)).first()


@receiver(signals.pupils_left)
def _end_with_the_pupils(pupils: Iterable[Pupil], **details: object) -> None:
    restore_journal.revoke(ParentLink.objects.filter(pupil__in=pupils))


@receiver(signals.teacher_left)
def _end_with_the_teacher(
    staff: Staff, school_class: SchoolClass | None, **details: object
) -> None:
    theirs = ParentLink.objects.filter(issuer=staff)
    restore_journal.revoke(theirs.filter(pupil__in=school_class.pupils) if school_class else theirs)
