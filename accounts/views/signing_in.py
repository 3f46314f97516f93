"""Setting up a school, and signing staff and pupils in and out."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import devices, invitations
from accounts.audience import public
from accounts.forms import CardForm, SetUpForm, StaffSignInForm
from accounts.models import School, Staff
from schoolgames.forms import posted


@public
@sensitive_post_parameters()
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    form = SetUpForm(posted(request))
    if invitations.open_invitation(token).exists():
        if not form.is_valid():
            return render(request, "accounts/set_up.html", {"form": form})
        if teacher := invitations.accept(token, **form.cleaned_data):
            _start_staff_session(request, teacher)
            return redirect("accounts:new_class")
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
    if form.is_valid():
        response = redirect(settings.PUPIL_HOME_URL)
        devices.sign_in(request, response, form.pupil)
        return response
    return render(request, "accounts/card.html", {"form": form, "set_up": School.objects.exists()})


@public
@require_POST
def hand_back(request: HttpRequest) -> HttpResponse:
    devices.sign_out(request)
    return redirect("accounts:card")
