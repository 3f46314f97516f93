from datetime import date, timedelta
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import SchoolClass
from games.assignments.actions import (
    ANSWERS_SET,
    GAMES_SET,
    NORMAL_SEATS,
    USUAL_ANSWERS,
    Terms,
    assign_once,
    most_games_for,
    set_terms,
)
from games.assignments.models import Assignment
from games.groups.models import division_of
from games.lessons.topics import easiest_first
from games.plans.models import Medium
from games.rules.errors import gettext_noop
from games.rules.options import Preset
from games.spec.registry import seat_counts
from games.teacher.game_form import GameForm, number_field, radio_field

PLAIN_TERMS = ("seats", "opens_on", "due_on")
FIELD_OF_TERM = {"options": "seats", "group": "who", "on_paper": "medium"}
USUAL_GAMES = 3
AS_SET = gettext_noop("As it was set")


def day_field(label: Any, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, **options)


class AssignmentForm(GameForm):
    counts = radio_field(
        _("What counts?"),
        [("answers", _("The child’s own right answers")), ("games", _("Finished games"))],
        "answers",
    )
    answers = number_field(
        _("How many right answers?"),
        ANSWERS_SET,
        help_text=_("30 takes two to five games."),
        initial=USUAL_ANSWERS,
        required=False,
    )
    games = number_field(_("How many games?"), GAMES_SET, initial=USUAL_GAMES, required=False)
    opens_on = day_field(_("From"), help_text=_("Leave it empty for today."), required=False)
    due_on = day_field(_("Due date"), help_text=_("Leave it empty for none."), required=False)
    who = radio_field(_("For whom?"), [], "class")
    medium = radio_field(_("Where do they do it?"), [], "", required=False)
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
        self.groups = {
            g.id: (g, members) for g, members in division_of(school_class).groups.items()
        }
        who: Any = self.fields["who"]
        who.choices = [
            ("class", gettext("The whole class")),
            *((group.id, group.name) for group, _members in self.groups.values()),
            ("chosen", gettext("Chosen pupils")),
        ]
        who.error_messages["invalid_choice"] = gettext("That group has just been deleted.")
        pupils: Any = self.fields["pupils"]
        pupils.choices = [(pupil.id, pupil.full_name) for pupil in school_class.pupils]
        if edited:
            self.initial = _terms_of(edited)
            if edited.group_id in self.groups:
                self.initial["who"] = edited.group_id
            for name in ("game", edited.spec.topic_name):  # games already played were of these
                self.fields[name].disabled = True
            self._tick_preset_of(edited)

    def _tick_preset_of(self, edited: Assignment) -> None:
        """Options that are those of no preset become a choice of their own."""
        options_type, topic = edited.spec.rules.options_type, {edited.spec.topic_name: edited.topic}
        if (preset := options_type.preset_of(edited.options)) is None:
            return
        if options_type.read(preset.options | topic) != options_type.read(edited.options):
            preset = Preset("as_set", AS_SET, edited.spec.way_of(edited.options), edited.options)
            self.offer_presets(self.presets | {edited.game: [*edited.spec.presets, preset]})
        self.initial["preset"] = preset.name

    def offer_media(self, *, reaches_homes: bool) -> None:
        """A screen, or paper. Paper is the default for a class whose plan is on paper."""
        screen, plans = Medium.HOME if reaches_homes else Medium.CLASS, self.school_class.plans
        medium: Any = self.fields["medium"]
        medium.choices = [(each, each.label) for each in (screen, Medium.PAPER)]
        is_usual = plans.current().filter(medium=Medium.PAPER).exclude(grid=[]).exists()
        on_paper = (
            self.edited.on_paper if self.edited else is_usual and "purpose" not in self.initial
        )
        medium.initial = Medium.PAPER if on_paper else screen

    def clean_due_on(self) -> date | None:
        """Work may be overdue, but in a date picker that is a slip of the finger."""
        due_on: date | None = self.cleaned_data["due_on"]
        if due_on and due_on < self.today and due_on != self.initial.get("due_on"):
            raise forms.ValidationError(gettext("That day has already passed."))
        return due_on

    def clean(self) -> None:
        super().clean()
        amount = self.cleaned_data.get("counts")
        if amount and amount not in self.errors and self.cleaned_data[amount] is None:
            self.add_error(amount, self.fields[amount].error_messages["required"])

    def clean_pupils(self) -> list[str]:
        chosen: list[str] = self.cleaned_data["pupils"]
        if self.cleaned_data.get("who") == "chosen" and not chosen:
            raise forms.ValidationError(gettext("Tick at least one pupil."))
        return chosen

    def save(self) -> list[Assignment]:
        """One assignment for each topic. With none, the form holds the reason."""
        topics = easiest_first(self.school_class.school, self.spec.name, self.topics())
        try:
            with transaction.atomic():
                return [self._save(self._terms(topic)) for topic in topics]
        except forms.ValidationError as refusal:
            for name, reasons in refusal.message_dict.items():
                field = FIELD_OF_TERM.get(name, name)
                self.add_error(field if field in self.fields else None, reasons[0])
            return []

    def _terms(self, topic: int) -> Terms:
        data = self.cleaned_data
        group, pupils = self.groups.get(data["who"], (None, None))
        if data["who"] == "chosen":
            pupils = list(self.school_class.pupils.filter(id__in=data["pupils"]))
        answers = data["answers"] if data["counts"] == "answers" else None
        return Terms(
            options={**self.variants(), self.spec.topic_name: topic},
            answers=answers,
            games=most_games_for(answers) if answers else data["games"],
            pupils=pupils,
            group_id=group.id if group else None,
            on_paper=data["medium"] == Medium.PAPER if data["medium"] else None,
            **{name: data[name] for name in PLAIN_TERMS},
        )

    def _save(self, terms: Terms) -> Assignment:
        if self.edited:
            return set_terms(self.edited, terms)
        return assign_once(self.school_class, self.spec.name, terms)


def _terms_of(assignment: Assignment) -> dict[str, object]:
    spec = assignment.spec
    return {
        **vars(spec.rules.options_type.read(assignment.options)),
        **{name: getattr(assignment, name) for name in ("game", "games", *PLAIN_TERMS)},
        "counts": "answers" if assignment.answers else "games",
        "answers": assignment.answers or USUAL_ANSWERS,
        spec.topic_name: [assignment.topic] if spec.topic.default is None else assignment.topic,
        "who": "class" if assignment.whole_class else "chosen",
        "pupils": list(assignment.chosen.values_list("id", flat=True)),
    }
