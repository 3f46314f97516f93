"""A teacher's own settings, and for an administrator the school's."""

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.access.audience import StaffRequest, staff_only
from accounts.classes.actions import sort_again
from accounts.fields import NameField
from accounts.models import Provider, School, Staff
from accounts.staff.forms import time_zones
from schoolgames.common.forms import posted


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
