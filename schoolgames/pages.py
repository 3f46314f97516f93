"""The few pages that belong to no app."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from accounts.access import passes
from accounts.access.audience import activate_locale_of, public
from accounts.access.devices import device_of
from games.api import errors


@public
@require_safe
def front_door(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("teacher:home")
    if held := passes.held_by(request):
        return redirect("teacher:new_lesson", held.school_class_id)
    return redirect("pupil:home" if device_of(request).pupils else "accounts:card")


@public
@require_safe
def script_messages(request: HttpRequest) -> HttpResponseBase:
    """In the language of the page that asks, which need not be the browser's."""
    language = request.GET.get("language", "")
    with translation.override(language if language in dict(settings.LANGUAGES) else "en"):
        return JavaScriptCatalog.as_view(packages=["schoolgames"])(request)


@public
@require_safe
def privacy_notice(request: HttpRequest) -> HttpResponse:
    """For a child to read. Signed in, it says how long their own school keeps things."""
    pupils = device_of(request).pupils
    if pupils:
        activate_locale_of(pupils[0])
    return render(request, "pupil/privacy.html", {"school": pupils and pupils[0].school})


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A failed CSRF check is nearly always a tab left open by whoever was signed in before."""
    return render(request, "stale_form.html", status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(errors.body("server_error", _("Something went wrong")), status=500)
    return defaults.server_error(request)


def installation(request: HttpRequest) -> dict[str, object]:
    return {"demo": settings.DEMO, "sends_mail": settings.SENDS_MAIL}
