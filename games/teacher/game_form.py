"""The part of a form that chooses a game and its variants, for assignments and lessons alike."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.assignments.titles import NAMES
from games.rules import multiples, tens
from games.rules.fields import Json
from games.rules.multiples import EASIEST_FIRST, Multiples


def number_field(label: Any, allowed: range, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=allowed[0], max_value=allowed[-1], **options)


def radio_field(label: Any, choices: Any, initial: str, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices, initial=initial, widget=forms.RadioSelect, **options
    )


class GameForm(forms.Form):
    game = radio_field(_("Which game?"), NAMES.items(), Multiples.name)
    multiple = forms.TypedMultipleChoiceField(
        label=_("Which multiple?"),
        choices=[(n, n) for n in multiples.MULTIPLES],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    checks = forms.BooleanField(
        label=_("Quick checks"),
        help_text=_("Three private questions a game. With them a level takes far fewer games."),
        required=False,
        initial=True,
    )
    show_total = forms.BooleanField(
        label=_("Show the total"),
        help_text=_("Turn this off to have children keep the total in their heads."),
        required=False,
        initial=True,
    )
    wrap = forms.BooleanField(
        label=_("Keep totals small"),
        help_text=_("For younger children: past ten times the multiple, that much is taken off."),
        required=False,
    )
    hand_size = forms.TypedChoiceField(
        label=_("How many cards in a hand?"),
        help_text=_("Three cards mean easy sums, but more than half of the hands hold no set."),
        choices=[(n, n) for n in tens.HAND_SIZES],
        coerce=int,
        initial=5,
        required=False,
        empty_value=None,
        widget=forms.RadioSelect,
    )
    deals = number_field(_("Deals in a game"), tens.DEALS, initial=1, required=False)

    def clean_multiple(self) -> list[int]:
        chosen: list[int] = self.cleaned_data["multiple"]
        if self.cleaned_data.get("game") == Multiples.name and not chosen:
            raise forms.ValidationError(gettext("Choose a multiple."))
        order = (multiples.WARM_UP, *EASIEST_FIRST, *multiples.MULTIPLES)
        return sorted(set(chosen), key=order.index)

    @property
    def has_large_multiple(self) -> bool:
        return any(str(n) in map(str, self["multiple"].value() or ()) for n in range(13, 21))

    def topics(self) -> list[int]:
        """Easiest first."""
        data = self.cleaned_data
        return data["multiple"] if data["game"] == Multiples.name else [data["hand_size"] or 5]

    def variants(self) -> Json:
        """The options other than the topic. Those left empty take the rules' defaults."""
        is_multiples = self.cleaned_data["game"] == Multiples.name
        names = ("checks", "show_total", "wrap") if is_multiples else ("deals", "decks")
        given = {name: self.cleaned_data.get(name) for name in names}
        return {name: value for name, value in given.items() if value is not None}
