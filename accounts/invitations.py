"""One-time links: for a new school, colleague or password. No mail server is needed."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.digests import digest
from accounts.models import Invitation, School, Staff

INVITATION_LASTS = timedelta(days=7)
RESET_LASTS = timedelta(days=1)


def _issue(lasts: timedelta, school: School | None = None, staff: Staff | None = None) -> str:
    """Returns the link's path, which cannot be shown again."""
    token, now = secrets.token_urlsafe(24), timezone.now()
    Invitation.objects.filter(expires_at__lte=now).delete()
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


def find(token: str) -> Invitation | None:
    valid = Invitation.objects.filter(expires_at__gt=timezone.now()).exclude(staff__is_active=False)
    return valid.filter(digest=digest("invitation", token)).first()


def create_school(
    *, school: str, time_zone: str, name: str, email: str, password: str, language: str = "en"
) -> Staff:
    with transaction.atomic():
        founded = School.objects.create(name=school, time_zone=time_zone, language=language)
        teacher = Staff(school=founded, email=email.lower(), name=name, is_administrator=True)
        return _with_password(teacher, password)


def _with_password(staff: Staff, password: str) -> Staff:
    staff.set_password(password)  # which also ends their other sessions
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
    return _with_password(invitation.staff or Staff(school=invitation.school, **details), password)
