"""Which pupils are signed in on a device. The device holds a random cookie; rows hold the rest."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.utils import timezone

from accounts.digests import digest
from accounts.models import Pupil, SignIn

# A school day, so that a forgotten tablet is nobody's by the morning.
SIGN_IN_LASTS = timedelta(hours=12)


@dataclass(frozen=True)
class Device:
    key: str
    pupils: tuple[Pupil, ...]  # in order of signing in


def key_from(cookies: Mapping[str, str]) -> str:
    return digest("device", cookies.get(settings.DEVICE_COOKIE_NAME, ""))


def device_of(request: HttpRequest) -> Device:
    key = key_from(request.COOKIES)
    sign_ins = SignIn.objects.valid().filter(device=key).select_related("pupil__school")
    return Device(key, tuple(sign_in.pupil for sign_in in sign_ins.order_by("id")))


def pupil_ids_on(key: str) -> frozenset[str]:
    return frozenset(SignIn.objects.valid().filter(device=key).values_list("pupil", flat=True))


@transaction.atomic
def sign_in(request: HttpRequest, response: HttpResponse, pupil: Pupil) -> None:
    """Makes the device this pupil's alone."""
    sign_out(request)
    # A child must not inherit the teacher's pages. In the demo one visitor plays both parts.
    if not settings.DEMO:
        auth.logout(request)
    SignIn.objects.filter(expires_at__lte=timezone.now()).delete()
    cookie = secrets.token_urlsafe(32)
    SignIn.objects.create(
        device=key_from({settings.DEVICE_COOKIE_NAME: cookie}),
        pupil=pupil,
        expires_at=timezone.now() + SIGN_IN_LASTS,
    )
    response.set_cookie(
        settings.DEVICE_COOKIE_NAME,
        cookie,
        max_age=SIGN_IN_LASTS,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def sign_out(request: HttpRequest) -> None:
    SignIn.objects.filter(device=key_from(request.COOKIES)).delete()
    rotate_token(request)  # forms in the last child's tabs stop working
