"""Exporting, merging and erasing a child's data, also after they have left."""

import json
from typing import Any

from django import forms
from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_pupil
from accounts.models import Pupil, Staff
from accounts.names import fold
from games.personal_data import erasure, export, merging
from schoolgames.common.downloads import download
from schoolgames.common.forms import posted


@staff_only
def page(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = get_object_or_404(Pupil.objects.in_the_care_of(request.user), id=pupil_id)
    if "export" in request.POST:
        data = export.data_of(pupil, request.user)
        text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)
        return download(text.encode(), pupil.full_name, "json")
    typed = request.POST.get("given")
    if typed is not None and fold(typed) == fold(pupil.given):
        erasure.erase(pupil, request.user)
        messages.success(request, _("The child has been erased."))
        return redirect("front_door")
    return render(
        request, "teacher/personal_data.html", {"pupil": pupil, "mistyped": typed is not None}
    )


class MergeForm(forms.Form):
    double = forms.ChoiceField(label=gettext_lazy("The other record"))

    def __init__(self, data: Any, kept: Pupil, staff: Staff) -> None:
        super().__init__(data)
        self.kept = kept
        others = Pupil.objects.in_the_care_of(staff).exclude(id=kept.id)
        self.others = {
            each.id: each for each in others.prefetch_related("enrolments__school_class")
        }
        namesakes_first = sorted(
            self.others.values(), key=lambda each: fold(each.given) != fold(kept.given)
        )
        field: Any = self.fields["double"]
        field.choices = [("", "…"), *((each.id, _described(each)) for each in namesakes_first)]

    def clean_double(self) -> Pupil:
        double = self.others[self.cleaned_data["double"]]
        if merging.played_together(self.kept, double):
            raise forms.ValidationError(
                _("These two have sat at one table, so they are two children.")
            )
        return double


def _described(pupil: Pupil) -> str:
    last = max(pupil.enrolments.all(), key=lambda each: (each.ended_on is None, each.started_on))
    where = last.school_class.name if last.ended_on is None else _("Left the class")
    return f"{pupil.full_name} ({where})"


@staff_only
def merge(request: StaffRequest, pupil_id: str) -> HttpResponse:
    kept = own_pupil(request, pupil_id)
    form = MergeForm(posted(request), kept, request.user)
    if form.is_valid():
        merging.merge(kept, form.cleaned_data["double"], request.user)
        messages.success(request, _("The two records are now one."))
        return redirect("accounts:pupils", kept.current_class.id)
    return render(request, "teacher/merge.html", {"pupil": kept, "form": form})
