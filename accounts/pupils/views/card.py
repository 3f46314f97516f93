"""Signing pupils in with a card, and out again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import devices
from accounts.access.audience import public
from accounts.models import School
from accounts.names import short_names
from accounts.pupils import family_devices, lesson_codes
from accounts.pupils.forms import CardForm
from accounts.pupils.views.joining import friend_query, too_many_wrong_codes
from schoolgames.common.forms import posted


@public
def card(request: HttpRequest) -> HttpResponse:
    form = CardForm(posted(request))
    form.is_valid()
    if form.lesson_code:
        return redirect(lesson_codes.path_of(form.lesson_code) + friend_query(request))
    if form.pupil:
        response = devices.onward(request)
        devices.sign_in(devices.claim(request, response, form.pupil), form.pupil)
        family_devices.note_card(request, response, form.pupil)
        return response
    if form.is_bound and (refusal := too_many_wrong_codes(request)):
        return refusal
    pupils = [child.pupil for child in family_devices.remembered_on(request)]
    shown = short_names(pupils)
    context = {
        "form": form,
        "set_up": School.objects.exists(),
        "children": [(pupil.id, shown[pupil.id], pupil.avatar) for pupil in pupils],
    }
    return render(request, "accounts/card.html", context)


@public
@require_POST
def hand_back(request: HttpRequest) -> HttpResponse:
    """Signs the device's pupils out. In a lesson, a school's tablet goes to the list of names."""
    pupils = devices.device_of(request).pupils
    at_school = pupils and not family_devices.remembered_on(request).exists()
    lesson_code = pupils[0].current_class.lesson_codes.valid().first() if at_school else None
    devices.sign_out(request)
    return redirect(lesson_codes.path_of(lesson_code) if lesson_code else "accounts:card")
