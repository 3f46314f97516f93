"""Setting up a school, and signing staff and pupils in and out."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import devices, invitations, lesson_codes
from accounts.audience import public
from accounts.forms import CardForm, ColleagueForm, NewPasswordForm, SetUpForm, StaffSignInForm
from accounts.models import School, Staff
from accounts.views.joining import friend_query, too_many_wrong_codes
from schoolgames.forms import posted


@public
@sensitive_post_parameters()
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if invitation := invitations.find(token):
        form_class: type[NewPasswordForm] = SetUpForm
        if invitation.school:
            form_class = NewPasswordForm if invitation.staff else ColleagueForm
            translation.activate(invitation.school.language)
        form = form_class(posted(request))
        if not form.is_valid():
            return render(request, "accounts/set_up.html", {"form": form, "invitation": invitation})
        if staff := invitations.accept(invitation, **form.cleaned_data):
            _start_staff_session(request, staff)
            return redirect("front_door" if invitation.school else "accounts:new_class")
    return render(request, "accounts/link_used.html", status=404)


@public
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    form = StaffSignInForm(posted(request))
    if staff := form.signed_in_staff(request):
        _start_staff_session(request, staff)
        wanted = request.GET.get("next", "")
        is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
        return redirect(wanted if is_ours else "front_door")
    return render(request, "accounts/sign_in.html", {"form": form})


def _start_staff_session(request: HttpRequest, staff: Staff) -> None:
    if not settings.DEMO:
        devices.sign_out(request)
    auth.login(request, staff)


@public
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("accounts:sign_in")


@public
@sensitive_post_parameters()
def card(request: HttpRequest) -> HttpResponse:
    form = CardForm(posted(request))
    form.is_valid()
    if form.lesson_code:
        return redirect(lesson_codes.path_of(form.lesson_code) + friend_query(request))
    if form.pupil:
        response = redirect(settings.PUPIL_HOME_URL)
        devices.sign_in(devices.claim(request, response, form.pupil), form.pupil)
        return response
    if form.is_bound and (refusal := too_many_wrong_codes(request)):
        return refusal
    return render(request, "accounts/card.html", {"form": form, "set_up": School.objects.exists()})


@public
@require_POST
def hand_back(request: HttpRequest) -> HttpResponse:
    """Signs the device's pupils out. During a lesson the next child starts at the list of names."""
    pupils = devices.device_of(request).pupils
    lesson_code = pupils[0].current_class.lesson_codes.valid().first() if pupils else None
    devices.sign_out(request)
    return redirect(lesson_codes.path_of(lesson_code) if lesson_code else "accounts:card")
