"""Signing in on a family's device: a child taps their name, and then their secret pictures."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import devices
from accounts.access.audience import PupilRequest, activate_locale_of, public, pupils_only
from accounts.pupils import cards, family_devices


@pupils_only
@require_POST
def remember(request: PupilRequest) -> HttpResponse:
    response, pupil = (
        redirect(reverse(settings.PUPIL_HOME_URL, fragment="device")),
        request.device.pupils[0],
    )
    if family_devices.may_remember(request, pupil):
        family_devices.remember(request, response, pupil)
    return response


@public
def pictures(request: HttpRequest, pupil_id: str) -> HttpResponse:
    child = family_devices.remembered_on(request).filter(pupil=pupil_id).first()
    if child is None:
        return redirect("accounts:card")
    if "forget" in request.POST:
        child.delete()
        return redirect("accounts:card")

    pupil, tried = child.pupil, request.method == "POST"
    activate_locale_of(pupil)
    if tried and family_devices.knows_pictures(child, request.POST.getlist("picture")):
        response = devices.onward(request)
        devices.sign_in(devices.claim(request, response, pupil), pupil)
        family_devices.remember(request, response, pupil)
        return response
    context = {
        "pupil": pupil,
        "pictures": cards.PICTURES,
        "wrong": tried,
        "locked": not family_devices.remembered_on(request).contains(child),
    }
    return render(request, "accounts/family_pictures.html", context)
