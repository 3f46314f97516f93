"""Exporting, merging and erasing a child's data, also after they have left."""

import json
from typing import cast

from django import forms
from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Count
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import class_of, own_pupil, pupil_in_care
from accounts.classes.actions import Refused
from accounts.fields import NameField
from accounts.models import LONGEST_NAME, Pupil, SchoolClass, Staff
from accounts.names import fold
from games.personal_data import belongings, erasure, export, merging
from schoolgames.common.downloads import download
from schoolgames.common.forms import showing_refusal, telling_of_refusal


class EraseForm(forms.Form):
    given = NameField(
        label=gettext_lazy("Type the child’s given name to confirm"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


@staff_only
def page(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = pupil_in_care(request, pupil_id)
    if "export" in request.POST:
        data = export.data_of(pupil, request.user)
        text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)
        return download(text.encode(), pupil.full_name, "json")
    form = EraseForm(request.POST if "given" in request.POST else None)
    if form.is_valid():
        with showing_refusal(form, "given"):
            if fold(form.cleaned_data["given"]) != fold(pupil.given):
                raise Refused(_("That is not this child’s given name. Nothing was erased."))
            erasure.erase(pupil, request.user)
            messages.success(request, _("The child has been erased."))
            return redirect("front_door")
    context = {
        "pupil": pupil,
        "form": form,
        "classes": [] if pupil.current_enrolment else SchoolClass.objects.taught_by(request.user),
    }
    return render(request, "teacher/personal_data.html", context)


class MergeForm(forms.Form):
    double = forms.ChoiceField(label=gettext_lazy("The other record"))

    def __init__(self, data: QueryDict | None, kept: Pupil, staff: Staff) -> None:
        super().__init__(data)
        self.kept = kept
        others = Pupil.objects.in_the_care_of(staff).exclude(id=kept.id)
        games = dict(others.values_list("id").annotate(Count("places__table__started_at")))
        self.others = {
            each.id: each for each in others.prefetch_related("enrolments__school_class")
        }
        namesakes_first = sorted(
            self.others.values(), key=lambda each: fold(each.given) != fold(kept.given)
        )
        described = [(each.id, _described(each, games.get(each.id, 0))) for each in namesakes_first]
        cast(forms.ChoiceField, self.fields["double"]).choices = [("", "…"), *described]

    def clean_double(self) -> Pupil:
        double = self.others[self.cleaned_data["double"]]
        with showing_refusal(self, "double"):
            merging.require_one_child(self.kept, double)
        return double


def _described(pupil: Pupil, games: int) -> str:
    present = (each.school_class.name for each in pupil.enrolments.all() if not each.ended_on)
    played = ngettext("%(count)s game", "%(count)s games", games) % {"count": games}
    facts = [next(present, _("Left the class")), pupil.get_avatar_display(), played]
    return " · ".join([pupil.full_name, *facts])


@staff_only
def merge(request: StaffRequest, pupil_id: str) -> HttpResponse:
    """Choosing the other record shows what would happen. Posting that choice does it."""
    kept = own_pupil(request, pupil_id)
    school_class, merges = class_of(kept), list(merging.merges_into(kept))
    if any(each.double_id == request.POST.get("double") for each in merges):  # a double tap
        return redirect("teacher:merge", kept.id)
    chosen = request.POST if request.method == "POST" else request.GET or None
    form = MergeForm(chosen, kept, request.user)
    if form.is_valid() and request.method == "POST":
        with showing_refusal(form, "double"):
            merging.merge(kept, form.cleaned_data["double"], request.user)
            messages.success(request, _("The two records are now one."))
            return redirect("teacher:merge", kept.id)
    context = {"pupil": kept, "form": form, "merges": merges, "class_id": school_class.id}
    if form.is_valid():
        double = form.cleaned_data["double"]
        context |= {"double": double, "notes_fit": belongings.joined_note(kept, double) is not None}
    return render(request, "teacher/merge.html", context)


@staff_only
@require_POST
def undo_merge(request: StaffRequest, pupil_id: str) -> HttpResponse:
    kept = own_pupil(request, pupil_id)
    school_class = class_of(kept)
    with telling_of_refusal(request):
        merging.undo(kept, request.POST.get("double", ""), request.user)
        messages.success(request, _("They are two records again, each with its own card."))
    return redirect("accounts:pupils", school_class.id)
