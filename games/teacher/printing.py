"""Cards and rules for playing without screens."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.access.audience import StaffRequest, staff_only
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
