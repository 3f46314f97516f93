"""Changing one's own password or e-mail address."""

from django.contrib import auth, messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access.audience import StaffRequest, staff_only
from accounts.staff import credentials, mail
from accounts.staff.forms import ChangeEmailForm, ChangePasswordForm
from schoolgames.common.forms import posted, showing_refusal


@staff_only
def new_password(request: StaffRequest) -> HttpResponse:
    form = ChangePasswordForm(posted(request), request.user)
    if form.is_valid():
        credentials.change_password(request.user, form.cleaned_data["password"])
        auth.update_session_auth_hash(request, request.user)
        messages.success(request, _("Saved."))
        return redirect("accounts:preferences")
    return render(request, "accounts/new_password.html", {"form": form})


@staff_only
def new_email(request: StaffRequest) -> HttpResponse:
    staff, form = request.user, ChangeEmailForm(posted(request), request.user)
    if form.is_valid():
        email = form.cleaned_data["email"].lower()
        with showing_refusal(form, "email"):
            credentials.change_email(staff, email)
            mail.tell_of_new_address(staff, email)
            messages.success(request, _("From now on, sign in with %(email)s.") % {"email": email})
            return redirect("accounts:preferences")
    return render(request, "accounts/staff_email.html", {"form": form, "staff": staff})
