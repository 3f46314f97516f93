"""The card page: signing in by card, or by pictures on a family's device, and out again."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.access import devices
from accounts.access.audience import PupilRequest, activate_locale_of, public, pupils_only
from accounts.models import LessonCode, Pupil, School
from accounts.names import short_names
from accounts.pupils import cards, family_devices, lesson_codes
from accounts.pupils.views.joining import friend_query, too_many_wrong_codes
from schoolgames.common.forms import posted


class CardForm(forms.Form):
    code = forms.CharField(
        label=_("Type the code from your card or the board"),
        max_length=40,
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
                "class": "code-input",
            }
        ),
    )
    pupil: Pupil | None = None
    lesson_code: LessonCode | None = None

    def clean_code(self) -> str:
        code = cards.as_typed(self.cleaned_data["code"])
        if len(code) == cards.CODE_LENGTH:
            self.pupil = cards.holder_of(code)
        elif len(code) == lesson_codes.CODE_LENGTH:
            self.lesson_code = lesson_codes.find(code)
        else:
            raise forms.ValidationError(
                _(
                    "A card’s code has 12 letters and numbers, and the board’s has 8. "
                    "You typed %(typed)s."
                ),
                params={"typed": len(code)},
            )
        if not (self.pupil or self.lesson_code):
            raise forms.ValidationError(
                _("That code does not work. Look at it again, or ask your teacher.")
            )
        return code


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


@pupils_only
@require_POST
def remember(request: PupilRequest) -> HttpResponse:
    pupil = request.device.pupils[0]
    response = redirect(reverse(settings.PUPIL_HOME_URL, fragment="device"))
    if family_devices.may_remember(request, pupil):
        family_devices.remember(request, response, pupil)
    return response


@public
def family_pictures(request: HttpRequest, pupil_id: str) -> HttpResponse:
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
