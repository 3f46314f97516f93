"""The part of a form that chooses a game and its options, for assignments and lessons alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.lessons.choices import is_for_lessons
from games.rules.errors import Unreadable
from games.rules.given_facts import parse_facts, write_facts
from games.rules.options import Choice, Facts, Number, Numbers, Option, Preset, StoredOptions, Topic
from games.spec.game import GameSpec
from games.spec.registry import GAMES, game_choices
from games.spec.wording import explain


def number_field(label: Any, allowed: Sequence[int], **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=allowed[0], max_value=allowed[-1], **options)


def radio_field(label: Any, choices: Any, initial: str, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices, initial=initial, widget=forms.RadioSelect, **options
    )


class FactsField(forms.Field):
    """Facts as a teacher would write them on the board: 8 x 7, 6 x 7."""

    widget = forms.TextInput({"autocomplete": "off", "maxlength": 400})

    def prepare_value(self, value: Any) -> str:
        return value if isinstance(value, str) else write_facts(value or ())

    def to_python(self, value: Any) -> list[list[int]]:
        try:
            return parse_facts(value or "")
        except Unreadable as error:
            raise forms.ValidationError(explain(error)) from None


def _field_for(declared: Option) -> forms.Field:
    """None is required, since all games' fields are in the form."""
    shared: dict[str, Any] = {
        "label": gettext(declared.label),
        "help_text": declared.help_text and gettext(declared.help_text),
        "initial": declared.default,
        "required": False,
    }
    if isinstance(declared, Choice):
        choices = [(value, gettext(label)) for value, label in declared.labels.items()]
        return forms.TypedChoiceField(
            choices=choices, empty_value=None, widget=forms.RadioSelect, **shared
        )
    if isinstance(declared, Numbers):
        numbers = [(number, number) for number in declared.allowed]
        return forms.TypedMultipleChoiceField(
            choices=numbers, coerce=int, widget=forms.CheckboxSelectMultiple, **shared
        )
    if isinstance(declared, Facts):
        return FactsField(**shared)
    if not isinstance(declared, Number):
        return forms.BooleanField(**shared)
    if not isinstance(declared, Topic):
        return number_field(allowed=declared.allowed, **shared)
    names = {topic: gettext(name) for topic, name in declared.names.items()}
    shared |= {"choices": [(n, names.get(n, n)) for n in declared.allowed], "coerce": int}
    if declared.default is None:
        return forms.TypedMultipleChoiceField(widget=forms.CheckboxSelectMultiple, **shared)
    shared["empty_value"] = declared.default
    return forms.TypedChoiceField(widget=forms.RadioSelect, **shared)


@dataclass(frozen=True)
class OptionField:
    field: forms.BoundField
    declared: Option

    @property
    def conditions(self) -> list[str]:
        """For `data-shown-when`."""
        wanted = self.declared.shown_when.items()
        return [f"{name}={','.join(map(str, values))}" for name, values in wanted]

    @property
    def is_numbers(self) -> bool:
        return isinstance(self.declared, Numbers)


@dataclass(frozen=True)
class GameFields:
    """One game's share of the form, which is shown while that game is chosen."""

    spec: GameSpec
    topic: forms.BoundField
    usual: list[BoundWidget]
    unusual: list[BoundWidget]
    variants: list[OptionField]
    presets: list[Preset]

    @property
    def topic_conditions(self) -> list[str]:
        return OptionField(self.topic, self.spec.topic).conditions

    @property
    def has_unusual_ticked(self) -> bool:
        return any(choice.data["selected"] for choice in self.unusual)


class GameForm(forms.Form):
    sizes_tables = False  # a lesson does, and so does not ask for what follows from their size

    game = radio_field(_("Which game?"), game_choices, initial="")
    preset = forms.ChoiceField(
        label=_("Which way to play?"), required=False, widget=forms.RadioSelect
    )

    def __init__(self, data: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["game"].initial = next(iter(GAMES))
        for spec in GAMES.values():
            for name in (spec.topic_name, *self._variant_names(spec)):
                self.fields[name] = _field_for(spec.options[name])
        self.offer_presets({spec.name: list(spec.presets) for spec in GAMES.values()})

    def offer_presets(self, by_game: dict[str, list[Preset]]) -> None:
        self.presets = by_game
        names = [preset.name for presets in by_game.values() for preset in presets]
        field: Any = self.fields["preset"]
        field.choices, field.initial = [(name, name) for name in names], next(iter(names), None)

    def _variant_names(self, spec: GameSpec) -> list[str]:
        """A game with presets is set up by those alone."""
        return [
            name
            for name, declared in spec.options.items()
            if name != spec.topic_name and not spec.presets
            if is_for_lessons(declared) or not self.sizes_tables
        ]

    def by_game(self) -> Iterator[GameFields]:
        for spec in GAMES.values():
            topic, usual = self[spec.topic_name], spec.topic.offered_first
            yield GameFields(
                spec,
                topic,
                usual=[choice for choice in topic if choice.data["value"] in usual],
                unusual=[choice for choice in topic if choice.data["value"] not in usual],
                variants=[OptionField(self[n], spec.options[n]) for n in self._variant_names(spec)],
                presets=self.presets[spec.name],
            )

    def full_clean(self) -> None:
        # What is typed in another game's fields is out of sight, and must not stop this one.
        chosen = self["game"].value()
        for spec in GAMES.values() if self.is_bound and chosen in GAMES else ():
            for name in self._variant_names(spec) if spec.name != chosen else ():
                self.fields[name].validators = []
        super().full_clean()

    def clean(self) -> None:
        if not self.errors and self.needs_topic and not self.topics():
            self.add_error(self.spec.topic_name, gettext(self.spec.topic.if_missing))

    @property
    def needs_topic(self) -> bool:
        return True

    @property
    def spec(self) -> GameSpec:
        return GAMES[self.cleaned_data["game"]]

    def topics(self) -> list[int]:
        chosen = self.cleaned_data[self.spec.topic_name]
        return chosen if isinstance(chosen, list) else [chosen]

    def variants(self) -> StoredOptions:
        """The options other than the topic. Those left empty take the rules' defaults."""
        if offered := self.presets[self.spec.name]:
            wanted = self.cleaned_data["preset"] or self["preset"].initial
            return next((each for each in offered if each.name == wanted), offered[0]).options
        given = {name: self.cleaned_data[name] for name in self._variant_names(self.spec)}
        return {name: value for name, value in given.items() if value is not None}
