"""A form that makes a secret is carried out once, however often it is sent or its answer reloaded.

The secret is not stored. It is worked out again from the form's id, the installation's key and
the browser's CSRF cookie, so only the browser that made it can show it, until the next sign-in.
"""

import secrets
from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.utils import timezone

from accounts.models import Receipt
from schoolgames.common.digests import digest

FIELD = "submission"  # written by {% submission_id %}
PARAMETER = "made"
SHOWN_FOR = timedelta(hours=1)
REMEMBERED_FOR = timedelta(days=14)  # as long as a session
SECRET_BYTES = 24


class Submission:
    """The same form with another choice in it is another submission."""

    def __init__(self, request: HttpRequest) -> None:
        sent = request.POST.dict()
        sent.pop("csrfmiddlewaretoken", None)
        sent.setdefault(FIELD, secrets.token_hex(16))
        self.ticket = digest("submission", repr(sorted(sent.items())))
        self.path = request.path
        self.secret = _secret(request, self.ticket)

    def is_repeat(self) -> bool:
        return Receipt.objects.filter(digest=digest("receipt", self.secret)).exists()

    @transaction.atomic
    def carry_out(self, make: Callable[[str], object]) -> bool:
        """Calls `make` with the secret, unless that was done before. Says whether it did."""
        now = timezone.now()
        _receipt, is_first = Receipt.objects.get_or_create(
            digest=digest("receipt", self.secret),
            defaults={"shown_until": now + SHOWN_FOR, "expires_at": now + REMEMBERED_FOR},
        )
        if is_first:
            make(self.secret)
        return is_first

    def show(self) -> HttpResponse:
        """Leads back to the same view, in which `secret_to_show` then gives the secret."""
        return redirect(f"{self.path}?{PARAMETER}={self.ticket}")


def make_once(request: HttpRequest, make: Callable[[str], object]) -> HttpResponse:
    submission = Submission(request)
    submission.carry_out(make)
    return submission.show()


def secret_to_show(request: HttpRequest) -> str | None:
    if request.method == "POST" or PARAMETER not in request.GET:
        return None
    secret = _secret(request, request.GET[PARAMETER])
    recent = Receipt.objects.filter(shown_until__gt=timezone.now())
    return secret if recent.filter(digest=digest("receipt", secret)).exists() else None


def _secret(request: HttpRequest, ticket: str) -> str:
    get_token(request)  # makes the cookie if there is none
    source = repr((request.user.pk, request.META["CSRF_COOKIE"], request.path, ticket))
    return urlsafe_b64encode(bytes.fromhex(digest("made", source))[:SECRET_BYTES]).decode()
