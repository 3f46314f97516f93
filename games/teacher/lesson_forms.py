from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import School
from games.lessons.attendance import present
from games.lessons.choices import TEAMS_ON_A_PILE, playable_choices
from games.lessons.lineups import Lineup
from games.lessons.models import LENGTHS, USUAL_MINUTES, Attendance, Layout, Lesson, Seating, Teams
from games.lessons.topics import easiest_first
from games.rules.fields import Json
from games.spec.registry import GAMES, card_games
from games.teacher.game_form import GameForm, number_field, radio_field
from schoolgames.common.forms import showing_refusal

SPARE_TABLES = 2


class LessonForm(GameForm):
    sizes_tables = True

    layout = radio_field(_("How do they play?"), Layout.choices, Layout.TABLES)
    seating = radio_field(_("Who sits together?"), Seating.choices, Seating.MIXED)
    teams = radio_field(
        _("Seats and teams"),
        Teams.choices,
        Teams.NONE,
        help_text=_(
            "Up to six children can share a tablet. From four, a team is quicker, and its "
            "questions go round by name. Error rates and hesitation need a seat each."
        ),
    )
    by_turns = forms.BooleanField(
        label=_("Take turns on a few tablets"),
        help_text=_(
            "Each child plays one game and passes the tablet on. To share them instead, choose "
            "teams below."
        ),
        required=False,
    )
    length = forms.TypedChoiceField(
        label=_("About how many minutes will they play?"),
        help_text=_("It sets how far away the robot’s pond is, and stops nothing."),
        choices=LENGTHS,
        coerce=int,
        initial=USUAL_MINUTES,
        required=False,
    )
    bots = forms.BooleanField(label=_("Bots fill tables up to four"), required=False, initial=True)
    projector_teams = number_field(
        _("How many teams?"),
        TEAMS_ON_A_PILE,
        help_text=_("Each needs a printed set of cards. Nothing is recorded about any child."),
        initial=6,
    )

    def __init__(self, data: QueryDict | None, school: School, *, has_groups: bool) -> None:
        super().__init__(data)
        self.school = school
        offered = [each for each in Seating.choices if has_groups or each[0] != Seating.GROUP]
        self.fields["seating"].choices = offered  # type: ignore[attr-defined]

    @property
    def card_games(self) -> str:
        return ",".join(card_games())

    @property
    def needs_topic(self) -> bool:
        """Groups have theirs in the plan."""
        return bool(self.cleaned_data["seating"] != Seating.GROUP)

    @property
    def games_with_one_pile(self) -> str:
        return ",".join(name for name, spec in GAMES.items() if spec.has_one_pile)

    def choices(self) -> Json:
        data = self.cleaned_data
        names = ("game", "layout", "seating", "teams", "bots", "projector_teams", "by_turns")
        chosen = {name: data[name] for name in names}
        chosen["minutes"] = data["length"] or USUAL_MINUTES
        topics = easiest_first(self.school, data["game"], self.topics())
        return playable_choices(chosen | {"options": self.variants(), "topics": topics})

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            with showing_refusal(self, self.spec.topic_name):
                self.choices()


class SeatingForm(forms.Form):
    """A table for each tablet, and a topic for each table."""

    def __init__(self, data: Any, lesson: Lesson, lineups: Sequence[Lineup]) -> None:
        super().__init__(data)
        self.lesson = lesson
        last = max((lineup.number for lineup in lineups), default=0)
        self.numbers = range(1, last + SPARE_TABLES + 1)
        by_device: defaultdict[str, list[Attendance]] = defaultdict(list)
        for attendance in present(lesson).order_by("pupil__sort_key", "pupil"):
            by_device[attendance.device].append(attendance)
        self.tablets = {rows[0].pupil_id: rows for rows in by_device.values()}

        topics = {lineup.number: lineup.topic for lineup in lineups}
        for number in self.numbers:
            choices = [(topic, lesson.spec.title_for(topic)) for topic in lesson.spec.topic.allowed]
            label = gettext("Table %(number)s") % {"number": number}
            self._add_choice(
                f"topic_{number}", label, choices, topics.get(number, lesson.topics[0])
            )
        seats = {
            pupil: (lineup.number, index)
            for lineup in lineups
            for index, team in enumerate(lineup.teams)
            for pupil in team
        }
        for key in self.tablets:
            table, team = seats.get(key, (1, 0))
            self._add_choice(
                f"table_{key}", gettext("Table"), [(n, n) for n in self.numbers], table
            )
            if lesson.teams in (Teams.TWOS, Teams.THREES):
                letters = list(enumerate(ascii_uppercase))
                self._add_choice(f"team_{key}", gettext("Team"), letters, team)

    def _add_choice(self, name: str, label: str, choices: Any, initial: Any) -> None:
        # Not required: a child may arrive while she is filling this in, and gets the proposal.
        self.fields[name] = forms.TypedChoiceField(
            label=label,
            choices=choices,
            coerce=int,
            initial=initial,
            required=False,
            empty_value=initial,
        )

    def rows(self) -> Iterator[tuple[list[Attendance], list[forms.BoundField]]]:
        for key, rows in self.tablets.items():
            names = (f"table_{key}", f"team_{key}")
            yield rows, [self[name] for name in names if name in self.fields]

    def topic_fields(self) -> list[forms.BoundField]:
        return [self[f"topic_{number}"] for number in self.numbers]

    def lineups(self) -> list[Lineup]:
        data = self.cleaned_data
        has_teams = self.lesson.teams != Teams.NONE
        tables: dict[int, dict[object, list[str]]] = defaultdict(lambda: defaultdict(list))
        for key, rows in self.tablets.items():
            for row in rows:
                team = data.get(f"team_{key}", key) if has_teams else row.pupil_id
                tables[data[f"table_{key}"]][team].append(row.pupil_id)
        return [
            Lineup(number, data[f"topic_{number}"], list(map(tuple, teams.values())))
            for number, teams in sorted(tables.items())
        ]
