"""Deletes what has outlived its use, without anyone having to remember."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db.models import Q
from django.utils import timezone

from accounts.models import (
    Disclosure,
    Enrolment,
    FailedAttempt,
    Invitation,
    PupilQuerySet,
    Retention,
    School,
    SignIn,
    SubstitutePass,
)
from games.personal_data import erasure
from games.play.models import Place

MONTH = timedelta(days=365.25 / 12)
MOST_AT_ONCE = 200  # so that no figures wait long behind it; the next round goes on


def overdue(school: School, now: datetime) -> PupilQuerySet:
    """Children who have neither played nor joined or left a class within the school's period."""
    since = now - school.retention_months * MONTH
    day = since.astimezone(school.zone).date()
    lately = Q(started_on__gte=day) | Q(ended_on__gte=day)
    moved = Enrolment.objects.filter(lately, school_class__school=school)
    played = Place.objects.filter(table__school=school, seen_at__gte=since, pupil__isnull=False)
    return school.pupils.exclude(id__in=moved.values("pupil")).exclude(
        id__in=played.values("pupil")
    )


def purge() -> None:
    now = timezone.now()
    for school in School.objects.all():
        for pupil in overdue(school, now)[:MOST_AT_ONCE]:
            erasure.erase(pupil, None, Disclosure.Kind.CHILD_PURGED)
    Disclosure.objects.filter(at__lt=now - max(Retention) * MONTH).delete()


def forget_expired() -> None:
    now = timezone.now()
    for model in (FailedAttempt, Invitation, SignIn, SubstitutePass):
        model.objects.filter(expires_at__lte=now).delete()
    Session.objects.filter(expire_date__lte=now).delete()
