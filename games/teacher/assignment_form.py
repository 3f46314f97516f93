from datetime import date, timedelta
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import SchoolClass
from games.assignments.actions import GAMES_SET, NORMAL_SEATS, Terms, assign_once, set_terms
from games.assignments.models import Assignment
from games.spec.registry import seat_counts
from games.teacher.game_form import GameForm, number_field, radio_field

PLAIN_TERMS = ("games", "seats", "opens_on", "due_on")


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
        seat_counts(),
        help_text=_("Bots take the seats that are left."),
        initial=NORMAL_SEATS,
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
            for name in ("game", edited.spec.topic_name):  # games already played were of these
                self.fields[name].disabled = True

    def clean_due_on(self) -> date | None:
        """Work may be overdue, but in a date picker that is a slip of the finger."""
        due_on: date | None = self.cleaned_data["due_on"]
        if due_on and due_on < self.today and due_on != self.initial.get("due_on"):
            raise forms.ValidationError(gettext("That day has already passed."))
        return due_on

    def clean_pupils(self) -> list[str]:
        chosen: list[str] = self.cleaned_data["pupils"]
        if self.cleaned_data.get("who") == "chosen" and not chosen:
            raise forms.ValidationError(gettext("Tick at least one pupil."))
        return chosen

    def save(self) -> list[Assignment]:
        """One assignment for each topic. With none, the form holds the reason."""
        try:
            with transaction.atomic():
                return [self._save(self._terms(topic)) for topic in self.topics()]
        except forms.ValidationError as refusal:
            for name, reasons in refusal.message_dict.items():
                self.add_error(name if name in self.fields else "seats", reasons[0])
            return []

    def _terms(self, topic: int) -> Terms:
        data = self.cleaned_data
        chosen = list(self.school_class.pupils.filter(id__in=data["pupils"]))
        return Terms(
            options={**self.variants(), self.spec.topic_name: topic},
            pupils=chosen if data["who"] == "chosen" else None,
            **{name: data[name] for name in PLAIN_TERMS},
        )

    def _save(self, terms: Terms) -> Assignment:
        if self.edited:
            return set_terms(self.edited, terms)
        return assign_once(self.school_class, self.spec.name, terms)[0]


def _terms_of(assignment: Assignment) -> dict[str, object]:
    spec = assignment.spec
    return {
        **dict.fromkeys(spec.rules.options_type.additions(), False),
        **assignment.options,
        **{name: getattr(assignment, name) for name in ("game", *PLAIN_TERMS)},
        spec.topic_name: [assignment.topic] if spec.topic.default is None else assignment.topic,
        "who": "class" if assignment.whole_class else "chosen",
        "pupils": list(assignment.chosen.values_list("id", flat=True)),
    }
