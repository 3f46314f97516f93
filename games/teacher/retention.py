"""For an administrator: who is about to be erased by age, and what a shorter period would do."""

from django import forms
from django.contrib import messages
from django.db.models import Count, F
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access.audience import StaffRequest, staff_only
from accounts.models import Enrolment, PupilQuerySet, Retention
from games.retention import purging
from schoolgames.common.forms import telling_of_refusal


class PeriodForm(forms.Form):
    months = forms.TypedChoiceField(choices=Retention.choices, coerce=int)
    confirmed = forms.IntegerField(required=False)


@staff_only
def page(request: StaffRequest) -> HttpResponse:
    if not request.user.is_administrator:
        return redirect("accounts:preferences")
    school = request.user.school
    if "keep" in request.POST:
        purging.keep_marked(school)
        messages.success(request, _("They are kept, and their period starts again today."))
        return redirect("teacher:home")
    if (form := PeriodForm(request.POST or request.GET)).is_valid():
        return _change_period(request, **form.cleaned_data)
    return render(request, "teacher/retention.html", _counts(purging.marked(school)))


def _change_period(request: StaffRequest, months: int, confirmed: int | None) -> HttpResponse:
    school = request.user.school
    if request.method == "POST":
        with telling_of_refusal(request):
            purging.set_period(school, months, confirmed=confirmed or 0)
            messages.success(request, _("Saved."))
            return redirect("accounts:preferences")
    counts = _counts(purging.overdue(school, timezone.now(), months))
    return render(request, "teacher/retention.html", {"period": Retention(months), **counts})


def _counts(pupils: PupilQuerySet) -> dict[str, object]:
    """By class and without names, since an administrator does not see into colleagues' classes."""
    enrolled = Enrolment.objects.filter(pupil__in=pupils, ended_on=None)
    by_class = enrolled.values(name=F("school_class__name")).annotate(count=Count("id"))
    return {
        "count": pupils.count(),
        "days": purging.days_left(pupils),
        "classes": by_class.order_by("name"),
        "leavers": pupils.leavers().count(),
    }
