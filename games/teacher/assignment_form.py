from datetime import date, timedelta
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import SchoolClass
from games.assignments.actions import GAMES_SET, NORMAL_SEATS, set_terms
from games.assignments.models import Assignment
from games.play.refusals import explain
from games.rules import GAMES, tens
from games.rules.errors import RuleError
from games.rules.fields import Json
from games.rules.multiples import Multiples
from games.teacher.game_form import GameForm, number_field, radio_field


def _day_field(label: Any, help_text: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, help_text=help_text, required=False, widget=widget)


class AssignmentForm(GameForm):
    games = number_field(
        _("How many games?"), GAMES_SET, help_text=_("A level needs at least three."), initial=3
    )
    opens_on = _day_field(_("From"), _("Leave it empty for today."))
    due_on = _day_field(_("Due date"), _("Leave it empty for none."))
    who = radio_field(
        _("For whom?"), [("class", _("The whole class")), ("chosen", _("Chosen pupils"))], "class"
    )
    pupils = forms.MultipleChoiceField(
        label=_("Pupils"), required=False, widget=forms.CheckboxSelectMultiple
    )
    seats = number_field(
        _("Seats at a table"),
        Multiples.seat_counts,
        help_text=_("Bots take the seats that are left."),
        initial=NORMAL_SEATS,
    )
    decks = number_field(
        _("Decks"),
        tens.DECKS,
        help_text=_("Leave it empty for one deck to every two seats."),
        required=False,
    )

    def __init__(
        self, data: Any, school_class: SchoolClass, edited: Assignment | None = None, **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        self.school_class, self.edited = school_class, edited
        self.today = school_class.school.today()
        self.fields["due_on"].initial = self.today + timedelta(weeks=1)
        pupils: Any = self.fields["pupils"]
        pupils.choices = [(pupil.id, pupil.full_name) for pupil in school_class.pupils]
        if edited:
            self.initial = _terms_of(edited)
            for name in ("game", "multiple", "hand_size"):  # games already played were of these
                self.fields[name].disabled = True

    def clean_due_on(self) -> date | None:
        due_on: date | None = self.cleaned_data["due_on"]
        if due_on and due_on < self.today and due_on != self.initial.get("due_on"):
            raise forms.ValidationError(gettext("That day has already passed."))
        if due_on and due_on < (self.cleaned_data.get("opens_on") or due_on):
            raise forms.ValidationError(gettext("That is before the day on which it opens."))
        return due_on

    def clean_pupils(self) -> list[str]:
        chosen: list[str] = self.cleaned_data["pupils"]
        if self.cleaned_data.get("who") == "chosen" and not chosen:
            raise forms.ValidationError(gettext("Tick at least one pupil."))
        return chosen

    def clean(self) -> None:
        if self.errors:
            return
        rules = GAMES[self.cleaned_data["game"]]
        try:
            rules.read_options(self._options(self.topics()[0]), self.cleaned_data["seats"])
        except RuleError as error:
            self.add_error("seats", explain(error))

    def _options(self, topic: int) -> Json:
        return {**self.variants(), GAMES[self.cleaned_data["game"]].topic_option: topic}

    @transaction.atomic
    def save(self) -> list[Assignment]:
        """One assignment for each multiple."""
        data = self.cleaned_data
        chosen = list(self.school_class.pupils.filter(id__in=data["pupils"]))
        return [
            set_terms(
                self.edited or Assignment(school_class=self.school_class, game=data["game"]),
                options=self._options(topic),
                pupils=chosen if data["who"] == "chosen" else None,
                **{term: data[term] for term in ("games", "seats", "opens_on", "due_on")},
            )
            for topic in self.topics()
        ]


def _terms_of(assignment: Assignment) -> Json:
    terms = ("game", "games", "seats", "opens_on", "due_on")
    return {
        **assignment.options,
        **{term: getattr(assignment, term) for term in terms},
        "multiple": [assignment.topic] if assignment.game == Multiples.name else [],
        "who": "class" if assignment.whole_class else "chosen",
        "pupils": list(assignment.chosen.values_list("id", flat=True)),
    }
