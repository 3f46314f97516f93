"""The few pages that belong to no app."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import translation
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


@public
@require_safe
def script_messages(request: HttpRequest) -> HttpResponseBase:
    """In the language of the page that asks, which need not be the browser's."""
    language = request.GET.get("language", "")
    with translation.override(language if language in dict(settings.LANGUAGES) else "en"):
        return JavaScriptCatalog.as_view(packages=["schoolgames"])(request)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A failed CSRF check is nearly always a tab left open by whoever was signed in before."""
    return render(request, "stale_form.html", status=403)


def installation(request: HttpRequest) -> dict[str, object]:
    return {"demo": settings.DEMO}
