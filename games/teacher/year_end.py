"""Moving classes up: choose, check the preview, confirm."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.access.audience import StaffRequest, staff_only
from accounts.classes import moving_up
from accounts.fields import NameField
from accounts.models import LONGEST_CLASS_NAME, SchoolClass, Staff
from accounts.names import fold
from games.assignments.models import Assignment
from games.lessons import actions
from games.lessons.models import Lesson
from schoolgames.common.forms import posted

FATES = [("moves", _("Moves to")), ("stays", _("Stays as it is")), ("leaves", _("Leaves school"))]


class ClassFateForm(forms.Form):
    fate = forms.ChoiceField(label=_("Next year"), choices=FATES)
    to = NameField(label=_("Class name"), max_length=LONGEST_CLASS_NAME, required=False)

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        proposed = moving_up.next_name(school_class.name)
        fate = "stays" if proposed == school_class.name else "moves"
        super().__init__(data, prefix=school_class.id, initial={"fate": fate, "to": proposed})
        self.school_class = school_class

    def clean_to(self) -> str:
        name: str = self.cleaned_data["to"]
        if self.cleaned_data.get("fate") != "moves":
            return moving_up.LEAVING
        if fold(name) in ("", fold(self.school_class.name)):
            raise forms.ValidationError(gettext("Give the name of another class."))
        return name


def _preview(staff: Staff, to: dict[SchoolClass, str]) -> list[dict[str, object]]:
    existing, own = moving_up.by_name(staff.school), set(staff.classes.all())
    rows = []
    for school_class, name in to.items():
        target = existing.get(fold(name))
        enrolments = school_class.enrolments.filter(ended_on=None).select_related("pupil")
        rows.append(
            {
                "school_class": school_class,
                "to": target.name if target else name,
                "is_new": target is None,
                "teachers": (target or school_class).teachers.all(),
                "joins": target.pupils.count() if target and target not in to else 0,
                "is_own": school_class in own,
                "enrolments": enrolments.order_by("pupil__sort_key"),
            }
        )
    return rows


@transaction.atomic
def _confirm(request: StaffRequest, to: dict[SchoolClass, str]) -> None:
    ticked = {each for value in request.POST.getlist("move") for each in value.split()}
    ids = {int(each) for each in ticked if each.isdecimal() and len(each) < 19}
    if moved := moving_up.move_up(request.user.school, to, ids):
        for lesson in Lesson.objects.open().filter(school_class__in=to):
            actions.end(lesson.id)
        # Or next year's pupils would find last year's homework waiting.
        Assignment.objects.open().filter(school_class__in=to).update(closed_at=timezone.now())
    done = ngettext("%(count)s pupil was moved.", "%(count)s pupils were moved.", moved)
    messages.success(request, done % {"count": moved})


@staff_only
def move_up(request: StaffRequest) -> HttpResponse:
    movable = moving_up.movable_by(request.user)
    if request.method == "POST":
        shown = [each for each in movable if f"{each.id}-fate" in request.POST]
    else:
        shown = [each for each in movable if each.pupils.exists()]
    fates = [ClassFateForm(posted(request), each) for each in shown]
    if not fates or "change" in request.POST or not all(form.is_valid() for form in fates):
        return render(request, "teacher/move_up.html", {"fates": fates})

    to = {f.school_class: f.cleaned_data["to"] for f in fates if f.cleaned_data["fate"] != "stays"}
    if "confirm" in request.POST:
        try:
            _confirm(request, to)
            return redirect("teacher:home")
        except moving_up.ClassFull as error:
            messages.error(request, str(error))
    context = {"fates": fates, "rows": _preview(request.user, to)}
    return render(request, "teacher/move_up_preview.html", context)
