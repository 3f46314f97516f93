"""The few pages that belong to no app."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from accounts.audience import public
from accounts.devices import device_of


@public
@require_safe
def front_door(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("teacher:home")
    return redirect("pupil:home" if device_of(request).pupils else "accounts:card")


script_messages = public(JavaScriptCatalog.as_view(packages=["schoolgames"]))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A failed CSRF check is nearly always a tab left open by whoever was signed in before."""
    return render(request, "stale_form.html", status=403)


def installation(request: HttpRequest) -> dict[str, object]:
    return {"demo": settings.DEMO}
