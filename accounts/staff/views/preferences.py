"""A teacher's own settings, password and address, and for an administrator the school's."""

from django import forms
from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.access.audience import StaffRequest, staff_only
from accounts.classes.actions import sort_again
from accounts.fields import NameField
from accounts.models import Provider, School, Staff
from accounts.staff import credentials, mail
from accounts.staff.forms import ChangeEmailForm, ChangePasswordForm, time_zones
from schoolgames.common.forms import posted, showing_refusal


class OwnForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Staff
        fields = ["name", "language"]
        field_classes = {"name": NameField}


class SchoolForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)

    class Meta:
        model = School
        fields = ["name", "language", "time_zone", "retention_months", "requires_second_factor"]
        field_classes = {"name": NameField}


@staff_only
def preferences(request: StaffRequest) -> HttpResponse:
    staff = request.user
    period = staff.school.retention_months
    shown: list[OwnForm | SchoolForm] = [OwnForm(posted(request), instance=staff)]
    if staff.is_administrator:
        shown.append(SchoolForm(posted(request), instance=staff.school, prefix="school"))
    if all(form.is_valid() for form in shown):
        # A shorter period erases children, so it waits until their number has been confirmed.
        asked_for = staff.school.retention_months
        staff.school.retention_months = max(period, asked_for)
        with transaction.atomic():
            for form in shown:  # only their own fields, or a block made meanwhile would be undone
                form.instance.save(update_fields=form.Meta.fields)
            sort_again(staff.school)
        if asked_for < period:
            return redirect(reverse("teacher:retention", query={"months": asked_for}))
        return redirect("front_door")
    provider = Provider.objects.filter(school=staff.school).first()
    return render(request, "accounts/preferences.html", {"forms": shown, "provider": provider})


@staff_only
def new_password(request: StaffRequest) -> HttpResponse:
    form = ChangePasswordForm(posted(request), request.user)
    if form.is_valid():
        credentials.change_password(request.user, form.cleaned_data["password"])
        auth.update_session_auth_hash(request, request.user)
        messages.success(request, gettext("Saved."))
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
            messages.success(
                request, gettext("From now on, sign in with %(email)s.") % {"email": email}
            )
            return redirect("accounts:preferences")
    return render(request, "accounts/staff_email.html", {"form": form, "staff": staff})
