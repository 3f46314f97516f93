"""Turning a child's private aids on and off."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_pupil
from accounts.models import Pupil
from games.play import tables
from games.play.models import PupilAids, aids_of
from games.spec.registry import GAMES
from schoolgames.common.forms import posted

_NO_EFFECT = _("The child’s moves count as usual.")
_KEPT_APART = _("This does the work, so these moves are kept apart and earn no level.")


class AidsForm(forms.Form):
    dots = forms.BooleanField(label=_("Dots on the cards"), help_text=_NO_EFFECT, required=False)
    read_aloud = forms.BooleanField(
        label=_("Read aloud, with the device’s own voice"), help_text=_NO_EFFECT, required=False
    )
    few_facts = forms.BooleanField(
        label=_("A few facts at a time"),
        help_text=_(
            "From the next game on, the child is asked three new facts among those that they know, "
            "also in homework. As one becomes known, the next takes its place."
        ),
        required=False,
    )
    more_time = forms.BooleanField(
        label=_("Half as much time again in a timed check"), required=False
    )
    no_clock = forms.BooleanField(label=_("No clock in a timed check"), required=False)

    def __init__(self, data: QueryDict | None, pupil: Pupil) -> None:
        super().__init__(data, initial=dict.fromkeys(aids_of(pupil), True))
        for spec in GAMES.values():
            for name, label in spec.working_aids.items():
                self.fields[name] = forms.BooleanField(
                    label=label, help_text=_KEPT_APART, required=False
                )


@transaction.atomic
def _store(pupil: Pupil, names: list[str]) -> None:
    get_object_or_404(Pupil.objects.select_for_update(no_key=True), id=pupil.id)  # unless erased
    if names:
        PupilAids.objects.update_or_create(pupil=pupil, defaults={"names": names})
    else:
        PupilAids.objects.filter(pupil=pupil).delete()
    tables.show_aids(pupil)


@staff_only
def edit(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = own_pupil(request, pupil_id)
    form = AidsForm(posted(request), pupil)
    if form.is_valid():
        names = [name for name, is_on in form.cleaned_data.items() if is_on]
        _store(pupil, names)
        messages.success(request, gettext("The aids apply from the next move."))
        return redirect("teacher:pupil", pupil.id)
    context = {"school_class": pupil.current_class, "pupil": pupil, "form": form}
    return render(request, "teacher/aids.html", context)
