"""Cards and rules for playing without screens."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.access.audience import StaffRequest, activate_locale_of, staff_only
from accounts.access.lookups import own_pupil
from games.path import diploma
from games.path.awards import Shelf
from games.reports import printables
from games.spec.game import GameSpec
from games.spec.registry import GAMES
from games.teacher.game_form import number_field
from schoolgames.common.downloads import download


def _printable_games() -> dict[str, GameSpec]:
    return {name: spec for name, spec in GAMES.items() if spec.printable}


class PrintForm(forms.Form):
    game = forms.ChoiceField(choices=lambda: [(name, name) for name in _printable_games()])
    what = forms.ChoiceField(choices=[(word, word) for word in ("cards", "rules")])
    copies = number_field(_("How many?"), range(1, 41))


@staff_only
@require_safe
def real_cards(request: StaffRequest) -> HttpResponse:
    form = PrintForm(request.GET or None)
    if not form.is_valid():
        context = {"form": form, "games": _printable_games()}
        return render(request, "teacher/real_cards.html", context)
    spec = GAMES[form.cleaned_data["game"]]
    if form.cleaned_data["what"] == "rules":
        name = _("%(game)s rules") % {"game": spec.label}
        return download(printables.rules_pdf(spec), name, "pdf")
    name = _("%(game)s cards") % {"game": spec.label}
    return download(printables.cards_pdf(spec, form.cleaned_data["copies"]), name, "pdf")


@staff_only
@require_safe
def print_diploma(request: StaffRequest, pupil_id: str) -> HttpResponse:
    pupil = own_pupil(request, pupil_id)
    if diploma.AWARD_NAME not in (shelf := Shelf(pupil)):
        return redirect("teacher:pupil", pupil.id)
    activate_locale_of(pupil)
    return download(diploma.as_pdf(shelf), pupil.full_name, "pdf", inline=True)
