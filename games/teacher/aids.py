"""Turning a child's private aids on and off."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_pupil
from games.play.models import PupilAids, aids_of
from games.rules.game import Aid
from schoolgames.common.forms import posted

_NO_EFFECT = _("The child’s moves count as usual.")
_KEPT_APART = _("This does the work, so these moves are kept apart and earn no level.")


class AidsForm(forms.Form):
    dots = forms.BooleanField(label=_("Dots on the cards"), help_text=_NO_EFFECT, required=False)
    read_aloud = forms.BooleanField(
        label=_("Read aloud, with the device’s own voice"), help_text=_NO_EFFECT, required=False
    )
    number_line = forms.BooleanField(
        label=_("Multiples: a number line with the multiples marked"),
        help_text=_KEPT_APART,
        required=False,
    )
    times_table = forms.BooleanField(
        label=_("Multiples: the times table"), help_text=_KEPT_APART, required=False
    )
    running_sum = forms.BooleanField(
        label=_("Tens: a running sum of the chosen cards"), help_text=_KEPT_APART, required=False
    )


@staff_only
def edit(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = own_pupil(request, pupil_id)
    form = AidsForm(posted(request), initial=dict.fromkeys(aids_of(pupil), True))
    if form.is_valid():
        names = [aid.value for aid in Aid if form.cleaned_data[aid]]
        if names:
            PupilAids.objects.update_or_create(pupil=pupil, defaults={"names": names})
        else:
            PupilAids.objects.filter(pupil=pupil).delete()
        messages.success(request, gettext("The aids apply from the next move."))
        return redirect("teacher:pupil", pupil.id)
    context = {"school_class": pupil.current_class, "pupil": pupil, "form": form}
    return render(request, "teacher/aids.html", context)
