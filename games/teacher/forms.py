from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import SchoolClass
from games.assignments.actions import NORMAL_SEATS, assign
from games.assignments.models import Assignment
from games.rules.multiples import MULTIPLES, Multiples

MOST_GAMES = 30


class AssignmentForm(forms.Form):
    multiple = forms.TypedChoiceField(
        label=_("Which multiple?"),
        choices=[(n, n) for n in MULTIPLES],
        coerce=int,
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose a multiple.")},
    )
    games = forms.IntegerField(
        label=_("How many games?"),
        help_text=_("A level needs at least three."),
        min_value=1,
        max_value=MOST_GAMES,
        initial=3,
    )
    due_on = forms.DateField(
        label=_("Due date"),
        help_text=_("Leave it empty for none."),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    who = forms.ChoiceField(
        label=_("For whom?"),
        choices=[("class", _("The whole class")), ("chosen", _("Chosen pupils"))],
        initial="class",
        widget=forms.RadioSelect,
    )
    pupils = forms.MultipleChoiceField(
        label=_("Pupils"), required=False, widget=forms.CheckboxSelectMultiple
    )
    seats = forms.IntegerField(
        label=_("Seats at a table"),
        help_text=_("Bots take the seats that are left."),
        min_value=Multiples.seat_counts[0],
        max_value=Multiples.seat_counts[-1],
        initial=NORMAL_SEATS,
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

    def __init__(self, *args: Any, school_class: SchoolClass, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.school_class = school_class
        self.today = school_class.school.today()
        self.fields["due_on"].initial = self.today + timedelta(weeks=1)
        pupils: Any = self.fields["pupils"]
        pupils.choices = [(pupil.id, pupil.full_name) for pupil in school_class.pupils]

    def clean_due_on(self) -> date | None:
        due_on: date | None = self.cleaned_data["due_on"]
        if due_on and due_on < self.today:
            raise forms.ValidationError(gettext("That day has already passed."))
        return due_on

    def clean_pupils(self) -> list[str]:
        chosen: list[str] = self.cleaned_data["pupils"]
        if self.cleaned_data.get("who") == "chosen" and not chosen:
            raise forms.ValidationError(gettext("Tick at least one pupil."))
        return chosen

    def save(self) -> Assignment:
        data = self.cleaned_data
        chosen = self.school_class.pupils.filter(id__in=data["pupils"])
        return assign(
            self.school_class,
            game=Multiples.name,
            options=data,
            games=data["games"],
            seats=data["seats"],
            due_on=data["due_on"],
            pupils=list(chosen) if data["who"] == "chosen" else None,
        )
