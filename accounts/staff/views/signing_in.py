"""Setting up a school, and signing staff in and out."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_POST

from accounts.access.audience import for_secret_holders
from accounts.models import Provider, School
from accounts.staff import forms, invitations, mail, sessions
from accounts.staff.views.providers import leave_for
from schoolgames.common.forms import posted, showing_refusal


@for_secret_holders
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if (invitation := invitations.find(token)) is None:
        return _link_used(request)
    form_class: type[forms.NewPasswordForm] = forms.SetUpForm
    provider = None
    if invitation.school:
        translation.activate(invitation.school.language)
        form_class = forms.NewPasswordForm
        if not invitation.staff:
            form_class = forms.ColleagueForm
            provider = Provider.objects.filter(school=invitation.school).first()
    form = form_class(posted(request))
    if form.is_valid() and provider and "provider" in request.POST:
        details = {field: form.cleaned_data[field] for field in ("name", "email")}
        return leave_for(request, provider, invitation=invitation.id, details=details)
    if form.is_valid() and form.cleaned_data["password"]:
        with showing_refusal(form):
            staff = invitations.accept(invitation, **form.cleaned_data)
            first_page = "front_door" if invitation.school else "accounts:new_class"
            return sessions.admit(request, staff, first_page) if staff else _link_used(request)
    context = {
        "form": form,
        "invitation": invitation,
        "provider": provider,
        "token": token,
        "may_restore": not School.objects.exists(),
    }
    return render(request, "accounts/set_up.html", context)


def _link_used(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/link_used.html", status=404)


@for_secret_holders
def sign_in(request: HttpRequest) -> HttpResponse:
    form = forms.StaffSignInForm(posted(request))
    if staff := form.signed_in_staff(request):
        page, own_device = sessions.page_wanted(request), form.cleaned_data["own_device"]
        return sessions.admit(request, staff, page, own_device=own_device)
    context = {"form": form, "has_provider": Provider.objects.exists()}
    return render(request, "accounts/sign_in.html", context)


@for_secret_holders
def forgotten_password(request: HttpRequest) -> HttpResponse:
    """The answer is the same whether or not the address is known."""
    form = forms.EmailForm(posted(request))
    if settings.SENDS_MAIL and form.is_valid() and (staff := form.staff()):
        mail.send_new_password_link(staff)
    return render(request, "accounts/forgotten_password.html", {"form": form})


@for_secret_holders
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("accounts:sign_in")
