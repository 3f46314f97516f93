from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext

from games.facts.fact import TIMES_TABLES
from games.rules.bots import Bot
from games.rules.fields import Raw
from games.rules.game import AnyGame
from games.rules.options import Option, Preset, StoredOptions, Switch, Topic
from games.spec.demo import Demo
from games.spec.drills import Drill
from games.spec.families import ForFamilies, Printable
from games.spec.metrics import Metrics
from games.spec.path import OnThePath
from games.spec.robots import Matching, up_and_down
from games.spec.teachers import ForTeachers
from games.spec.wording import Words


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """A game's `game.py` holds one, as `SPEC`. What has a default, a game may do without."""

    label: Words
    title: Words  # with the topic's option as a placeholder
    about: Words  # one sentence, for the teacher who is choosing
    all_rules: tuple[type[AnyGame], ...]  # every version that ever stored a game
    bot: Bot
    metrics: Metrics[Any, Any]
    for_teachers: ForTeachers[Any, Any]
    for_families: ForFamilies[Any]

    robots_for: Matching = up_and_down
    demo: Demo | None = None  # its part in the demo school
    on_the_path: OnThePath | None = None  # its place on the child's map
    printable: Printable | None = None  # if it can be played without a screen
    drill: Drill | None = None  # if it is no card game
    has_one_pile: bool = False  # whether a whole class can play it together, as on the projector
    # How often a usual child pushes the class's robot back, in the time that one turn takes.
    pushes_a_turn: Callable[[StoredOptions], float] = lambda options: 1
    # Labels by name, of the aids that do this game's arithmetic and so flag a move as aided.
    working_aids: Mapping[str, Words] = field(default_factory=dict)

    @cached_property
    def versions(self) -> dict[int, type[AnyGame]]:
        return {rules.version: rules for rules in self.all_rules}

    @property
    def rules(self) -> type[AnyGame]:
        """The newest, by which new games are played."""
        return self.versions[max(self.versions)]

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def options(self) -> dict[str, Option]:
        return self.rules.options_type.declared()

    @property
    def presets(self) -> tuple[Preset, ...]:
        return self.rules.options_type.presets

    @property
    def topic_name(self) -> str:
        return self.rules.options_type.topic_option()[0]

    @property
    def topic(self) -> Topic:
        return self.rules.options_type.topic_option()[1]

    @property
    def usual_topic(self) -> int:
        return self.topic.default or self.topic.offered_first[0]

    def title_for(self, topic: object) -> str:
        for value, name in self.topic.names.items():
            if str(value) == str(topic):
                return f"{self.label}: " + gettext(name)
        return str(self.title) % {self.topic_name: topic}

    def title_with(self, options: Raw) -> str:
        own = self.drill.title(options) if self.drill else None
        return own or self.with_way(self.title_for(options[self.topic_name]), options)

    def with_way(self, title: str, options: Raw) -> str:
        return f"{title} · {self.way_of(options)}" if self.presets else title

    def way_of(self, options: Raw) -> str:
        """The name of their preset, and of all that they have otherwise."""
        options_type, topic = self.rules.options_type, {self.topic_name: self.usual_topic}
        if (preset := options_type.preset_of(options)) is None:
            return ""
        own, its = (
            vars(options_type.read({**topic, **each})) for each in (options, preset.options)
        )
        changed = [
            declared.in_title
            for name, declared in self.options.items()
            if isinstance(declared, Switch) and declared.in_title and own[name] != its[name]
        ]
        return ", ".join(map(gettext, [preset.label, *changed]))

    def title_for_all(self, topics: Sequence[int]) -> str:
        listed = get_text_list([*map(str, topics)], gettext("and"))
        if topics[1:] and self.name == TIMES_TABLES:
            words = ngettext("The %(list)s times table", "The %(list)s times tables", len(topics))
            return words % {"list": listed}
        return self.title_for(listed)

    def seats_for(self, wanted: int) -> int:
        """At a table that a child starts. No bot or classmate joins a drill."""
        return 1 if self.drill else wanted
