"""The one-time link by which a school comes to exist."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.digests import digest
from accounts.models import Invitation, School, Staff

INVITATION_LASTS = timedelta(days=7)


@transaction.atomic
def invite_first_school() -> str:
    """Returns the link's token. Links printed by earlier starts stop working."""
    Invitation.objects.all().delete()
    token = secrets.token_urlsafe(24)
    Invitation.objects.create(
        digest=digest("invitation", token), expires_at=timezone.now() + INVITATION_LASTS
    )
    return token


def open_invitation(token: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(
        digest=digest("invitation", token), expires_at__gt=timezone.now()
    )


def create_school(
    *, school: str, time_zone: str, name: str, email: str, password: str, language: str = "en"
) -> Staff:
    teacher = Staff(email=email.lower(), name=name, is_administrator=True)
    teacher.set_password(password)
    with transaction.atomic():
        teacher.school = School.objects.create(name=school, time_zone=time_zone, language=language)
        teacher.save()
    return teacher


@transaction.atomic
def accept(token: str, **details: str) -> Staff | None:
    """Uses the invitation up. Of two people who race for it, one gets None."""
    deleted, _by_model = open_invitation(token).delete()
    return create_school(**details) if deleted else None
