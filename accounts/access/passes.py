"""A substitute's pass: a link that lets its holder run one class's lessons for some days."""

import secrets
from datetime import datetime, time, timedelta

from django.http import HttpRequest
from django.urls import reverse

from accounts.access import devices
from accounts.models import SchoolClass, SubstitutePass
from schoolgames.common.digests import digest

SESSION_KEY = "substitute_pass"
DAYS = (1, 2, 7, 14, 28)


def issue(school_class: SchoolClass, days: int) -> str:
    """Returns the link's path, which cannot be shown again. Today is the first day."""
    token, school = secrets.token_urlsafe(16), school_class.school
    last_day = school.today() + timedelta(days=days - 1)
    expires_at = datetime.combine(last_day, time.max, school.zone)
    school_class.passes.create(digest=digest("pass", token), expires_at=expires_at)
    return reverse("accounts:use_pass", args=[token])


def find(token: str) -> SubstitutePass | None:
    return SubstitutePass.objects.valid().filter(digest=digest("pass", token)).first()


def take_up(request: HttpRequest, found: SubstitutePass) -> None:
    devices.sign_out(request)
    request.session.flush()
    request.session[SESSION_KEY] = found.id


def held_by(request: HttpRequest) -> SubstitutePass | None:
    if (pass_id := request.session.get(SESSION_KEY)) is None:
        return None
    valid = SubstitutePass.objects.valid().select_related("school_class__school")
    return valid.filter(id=pass_id).first()
