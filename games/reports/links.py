"""A link by which a parent can open one report without signing in."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from accounts import restore_journal
from accounts.models import Pupil
from games.reports.models import ParentLink
from schoolgames.common.digests import digest

LINK_LASTS = timedelta(days=30)


def create(pupil: Pupil, pdf: bytes) -> str:
    """Returns the address, which cannot be shown again. An earlier link stops working."""
    token = secrets.token_urlsafe(16)
    fields = {"digest": digest("parent-link", token), "expires_at": timezone.now() + LINK_LASTS}
    withdraw(pupil)
    ParentLink.objects.update_or_create(pupil=pupil, defaults={**fields, "pdf": pdf})
    return f"{settings.PUBLIC_URL}{reverse('teacher:shared_report', args=[token])}"


def withdraw(pupil: Pupil) -> None:
    restore_journal.revoke(ParentLink.objects.filter(pupil=pupil))


def find(token: str) -> ParentLink | None:
    valid = ParentLink.objects.filter(expires_at__gt=timezone.now())
    return valid.filter(digest=digest("parent-link", token)).first()
