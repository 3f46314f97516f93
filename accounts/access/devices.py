"""Which pupils are signed in on a device. The device holds a random cookie; rows hold the rest."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect
from django.utils import timezone

from accounts.models import LessonCode, Pupil, SignIn
from schoolgames.common.digests import digest
from schoolgames.common.network import is_exposed

# A school day, so that a forgotten tablet is nobody's by the morning.
SIGN_IN_LASTS = timedelta(hours=12)
TIME_TO_SIGN_IN = timedelta(minutes=15)
MOST_PUPILS = 6


@dataclass(frozen=True)
class Device:
    key: str
    pupils: tuple[Pupil, ...]  # in order of signing in

    @property
    def pupil_ids(self) -> list[str]:
        return [pupil.id for pupil in self.pupils]


def key_from(cookies: Mapping[str, str]) -> str:
    return digest("device", cookies.get(settings.DEVICE_COOKIE_NAME, ""))


def device_of(request: HttpRequest) -> Device:
    return device_with(key_from(request.COOKIES))


def device_with(key: str) -> Device:
    sign_ins = SignIn.objects.valid().filter(device=key).select_related("pupil__school")
    return Device(key, tuple(sign_in.pupil for sign_in in sign_ins.order_by("id")))


def language_on(key: str) -> str:
    pupil = next(iter(device_with(key).pupils), None)
    return (pupil.language or pupil.school.language) if pupil else settings.LANGUAGE_CODE


def has_room_for(device: Device, pupil: Pupil) -> bool:
    """Only classmates share a device."""
    if not 0 < len(device.pupils) < MOST_PUPILS:
        return False
    return device.pupils[0].current_class == pupil.current_class


def set_cookie(response: HttpResponse, name: str, value: str, lasts: timedelta) -> None:
    response.set_cookie(
        name, value, max_age=lasts, secure=settings.HTTPS, httponly=True, samesite="Lax"
    )


def come_back_to(path: str, response: HttpResponse) -> HttpResponse:
    """In a cookie, since scanning a card opens a new tab that knows nothing of this address."""
    set_cookie(response, settings.ONWARD_COOKIE_NAME, path, TIME_TO_SIGN_IN)
    return response


def onward(request: HttpRequest) -> HttpResponse:
    """For a child who has just signed in: to where they were going, or else home."""
    path = request.COOKIES.get(settings.ONWARD_COOKIE_NAME, "")
    is_ours = re.fullmatch(r"(/[\w-]{1,40}){1,5}/", path, re.ASCII)
    response = redirect(path if is_ours else settings.PUPIL_HOME_URL)
    if path:
        response.delete_cookie(settings.ONWARD_COOKIE_NAME)
    return response


def claim(request: HttpRequest, response: HttpResponse, pupil: Pupil) -> str:
    """Readies the device for a pupil, and returns its key.

    Whoever was signed in is signed out, unless they asked for a friend to be added.
    """
    # A child must not inherit the teacher's pages. In the demo one visitor plays both parts.
    if not settings.DEMO:
        auth.logout(request)
        if is_exposed(request):  # her cookie is not sent here, so her next page signs her out
            lasts = timedelta(seconds=settings.OWN_DEVICE_SESSION_AGE)
            set_cookie(response, settings.CHILD_CAME_COOKIE_NAME, "1", lasts)
    if "friend" in request.GET and has_room_for(device := device_of(request), pupil):
        return device.key
    sign_out(request)
    cookie = secrets.token_urlsafe(32)
    set_cookie(response, settings.DEVICE_COOKIE_NAME, cookie, SIGN_IN_LASTS)
    return key_from({settings.DEVICE_COOKIE_NAME: cookie})


@transaction.atomic
def sign_in(key: str, pupil: Pupil, lesson_code: LessonCode | None = None) -> None:
    now = timezone.now()
    # The tablet that this child was sharing must stop asking to be passed to them.
    shared = SignIn.objects.exclude(pupil=pupil).values("device")
    pupil.sign_ins.filter(Q(device=key) | Q(device__in=shared)).delete()
    expires_at = lesson_code.expires_at if lesson_code else now + SIGN_IN_LASTS
    SignIn.objects.create(device=key, pupil=pupil, lesson_code=lesson_code, expires_at=expires_at)


def sign_out(request: HttpRequest) -> None:
    if settings.DEVICE_COOKIE_NAME in request.COOKIES:
        SignIn.objects.filter(device=key_from(request.COOKIES)).delete()
    if not settings.DEMO:  # there the visitor's tab as teacher must keep working
        rotate_token(request)  # forms in the last child's tabs stop working
