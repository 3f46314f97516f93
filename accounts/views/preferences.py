"""A teacher's own language, and for an administrator the school's."""

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts import classes
from accounts.audience import StaffRequest, staff_only
from accounts.forms import NameField, time_zones
from accounts.models import School, Staff
from schoolgames.forms import posted


class OwnForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Staff
        fields = ["name", "language"]
        field_classes = {"name": NameField}


class SchoolForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)

    class Meta:
        model = School
        fields = ["name", "language", "time_zone"]
        field_classes = {"name": NameField}


@staff_only
def preferences(request: StaffRequest) -> HttpResponse:
    staff = request.user
    shown: list[OwnForm | SchoolForm] = [OwnForm(posted(request), instance=staff)]
    if staff.is_administrator:
        shown.append(SchoolForm(posted(request), instance=staff.school, prefix="school"))
    if all(form.is_valid() for form in shown):
        with transaction.atomic():
            for form in shown:
                form.save()
            classes.sort_again(staff.school)
        return redirect("front_door")
    return render(request, "accounts/preferences.html", {"forms": shown})
