"""One-time links: for a new school, colleague or password. No mail server is needed."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts import restore_journal
from accounts.models import Invitation, School, Staff
from accounts.restore_journal import Change
from schoolgames.common.digests import digest

INVITATION_LASTS = timedelta(days=7)
RESET_LASTS = timedelta(days=1)


def _issue(lasts: timedelta, school: School | None = None, staff: Staff | None = None) -> str:
    """Returns the link's path, which cannot be shown again."""
    token, now = secrets.token_urlsafe(24), timezone.now()
    Invitation.objects.create(
        digest=digest("invitation", token), expires_at=now + lasts, school=school, staff=staff
    )
    return reverse("accounts:set_up", args=[token])


def invite_school() -> str:
    return _issue(INVITATION_LASTS)


@transaction.atomic
def invite_first_school() -> str:
    """Links printed by earlier starts stop working."""
    Invitation.objects.all().delete()
    return invite_school()


def invite_colleague(school: School) -> str:
    return _issue(INVITATION_LASTS, school)


@transaction.atomic
def offer_new_password(staff: Staff) -> str:
    staff.invitations.all().delete()
    return _issue(RESET_LASTS, staff.school, staff)


def valid() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).exclude(staff__is_active=False)


def find(token: str) -> Invitation | None:
    return valid().filter(digest=digest("invitation", token)).first()


def create_school(
    *, school: str, time_zone: str, name: str, email: str, password: str, language: str = "en"
) -> Staff:
    with transaction.atomic():
        founded = School.objects.create(name=school, time_zone=time_zone, language=language)
        teacher = Staff(school=founded, email=email.lower(), name=name, is_administrator=True)
        return _with_password(teacher, password)


def _with_password(staff: Staff, password: str) -> Staff:
    """Ends their other sessions. With an empty one they sign in through the school's provider."""
    staff.set_password(password or None)
    staff.save()
    return staff


@transaction.atomic
def accept(invitation: Invitation, **details: str) -> Staff | None:
    """Uses the invitation up. Of two people who race for it, one gets None."""
    deleted, _by_model = Invitation.objects.filter(id=invitation.id).delete()
    if not deleted:
        return None
    if invitation.school is None:
        return create_school(**details)
    password = details.pop("password")
    if invitation.staff:
        return change_password(invitation.staff, password)
    return _with_password(Staff(school=invitation.school, **details), password)


def change_password(staff: Staff, password: str) -> Staff:
    restore_journal.note(Change.PASSWORD, staff.id)
    return _with_password(staff, password)
