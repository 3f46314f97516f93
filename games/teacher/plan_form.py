from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django import forms
from django.http import QueryDict
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Pupil, SchoolClass
from games.assignments.actions import ANSWERS_SET, USUAL_ANSWERS
from games.facts.fact import TIMES_TABLES
from games.groups.models import division_of
from games.plans.actions import GOAL_TABLES, require_near, save_plan
from games.plans.models import Medium
from games.plans.templates import TEMPLATES, fill, require_long_enough_tables, templates_of
from games.plans.weeks import (
    MOST_WEEKS,
    NEXT_TABLE,
    UNGROUPED,
    WEEK,
    Week,
    cell_titles,
    monday_of,
    recall_cells,
    topic_cells,
)
from games.spec.drills import MIXED
from games.spec.registry import GAMES
from games.teacher.assignment_form import day_field
from games.teacher.game_form import number_field, radio_field
from schoolgames.common.forms import showing_refusal

USUAL_WEEKS = 6
THURSDAY = 3  # from then on a new plan starts next week


@dataclass(frozen=True)
class Column:
    key: str
    name: str
    pupils: list[Pupil]


class PlanForm(forms.Form):
    """From the present week on. Cells are not fields: a year of those is too slow to draw."""

    template = forms.ChoiceField(label=_("Template"), required=False)
    filled_from = forms.CharField(required=False, widget=forms.HiddenInput)
    starts_on = day_field(_("From the week of"))
    weeks = number_field(_("How many weeks?"), range(1, MOST_WEEKS + 1))
    goal = forms.TypedMultipleChoiceField(
        label=_("Times tables to know by the end of the year"),
        choices=[(table, table) for table in GOAL_TABLES],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    answers = number_field(_("Right answers a week"), ANSWERS_SET)
    medium = radio_field(_("Where do they do it?"), [], "", required=False)

    def __init__(
        self, data: QueryDict | None, school_class: SchoolClass, *, reaches_homes: bool
    ) -> None:
        self.reaches_homes = reaches_homes
        self.school_class, self.today = school_class, school_class.school.today()
        self.plan, self.this_monday = school_class.plans.current().first(), monday_of(self.today)
        stored = self.plan.by_monday if self.plan else {}
        self.ahead = {day: week for day, week in stored.items() if day >= self.this_monday}
        soonest = self.this_monday + WEEK * (self.today.weekday() >= THURSDAY)
        initial = {
            "starts_on": min(self.ahead, default=soonest),
            "weeks": len(self.ahead) or USUAL_WEEKS,
            "goal": self.plan.goal if self.plan else [],
            "answers": self.plan.answers if self.plan else USUAL_ANSWERS,
            "medium": self._usual_medium(),
        }
        super().__init__(data, initial=initial)
        self.sent = data or QueryDict()
        self.fields["template"].choices = [  # type: ignore[attr-defined]
            ("", gettext("None: as in the grid")),
            (NEXT_TABLE, gettext("Keep each child on their next table")),
            *((name, each.label) for name, each in templates_of(school_class.school).items()),
        ]
        self.fields["medium"].choices = [  # type: ignore[attr-defined]
            each for each in Medium.choices if reaches_homes or each[0] != Medium.HOME
        ]

    def _usual_medium(self) -> str:
        """A running plan keeps its own. Screens that no home can reach are those of the class."""
        if self.plan and (self.ahead or self.plan.medium != Medium.HOME):
            is_possible = self.reaches_homes or self.plan.medium != Medium.HOME
            return self.plan.medium if is_possible else Medium.CLASS
        return Medium.HOME if self.reaches_homes else Medium.PAPER

    @cached_property
    def columns(self) -> list[Column]:
        division = division_of(self.school_class)
        found = [Column(group.id, group.name, pupils) for group, pupils in division.groups.items()]
        if division.ungrouped or not found:
            name = gettext("Not in a group") if found else gettext("The whole class")
            found.append(Column(UNGROUPED, name, division.ungrouped))
        return found

    @cached_property
    def grid(self) -> dict[date, Week]:
        """As she sent it, even if the form is refused, or else as it is stored."""
        self.is_valid()
        valid = self.cleaned_data if self.is_bound else {}
        first = monday_of(valid.get("starts_on", self.initial["starts_on"]))
        sent = sum(f"{number}-{self.columns[0].key}" in self.data for number in range(MOST_WEEKS))
        count = valid.get("weeks", sent or self.initial["weeks"])
        mondays = [first + number * WEEK for number in range(count)]
        if not self.is_bound:
            return {monday: self.ahead.get(monday, Week()) for monday in mondays}
        holidays = self.sent.getlist("holiday")
        return {
            monday: Week(monday.isoformat() in holidays, self._sent_cells(number))
            for number, monday in enumerate(mondays)
        }

    def _sent_cells(self, number: int) -> dict[str, str]:
        sent = {column.key: self.data.get(f"{number}-{column.key}", "") for column in self.columns}
        return {key: cell for key, cell in sent.items() if cell in self._titles}

    @cached_property
    def _titles(self) -> dict[str, str]:
        return cell_titles()

    def _unusual_cells(self) -> set[str]:
        """Those that are offered only where they are already chosen."""
        taught = self.school_class.school.table_order
        return {
            cell
            for cell, (game, topic) in topic_cells().items()
            if topic not in (taught if game == TIMES_TABLES else GAMES[game].topic.offered_first)
        } | {cell for cell, (_how, n) in recall_cells().items() if n not in (MIXED, *taught)}

    def rows(self) -> Iterator[tuple[date, Week, list[tuple[Column, SafeString]]]]:
        """Each week of the grid, with the options of each of its cells."""
        unusual = self._unusual_cells()
        markup = {
            chosen: format_html_join(
                "",
                '<option value="{}" {}>{}</option>',
                (
                    (cell, "selected" * (cell == chosen), title)
                    for cell, title in self._titles.items()
                    if cell == chosen or cell not in unusual
                ),
            )
            for chosen in {w.cell(c.key) for w in self.grid.values() for c in self.columns}
        }
        for monday, week in self.grid.items():
            yield monday, week, [(column, markup[week.cell(column.key)]) for column in self.columns]

    def clean(self) -> None:
        data = self.cleaned_data
        with showing_refusal(self, "template"):
            require_long_enough_tables(data.get("template", ""), self.school_class.school)
        if "starts_on" in data:
            with showing_refusal(self, "starts_on"):
                require_near(data["starts_on"], self.today)
        if not self.errors and monday_of(data["starts_on"]) + data["weeks"] * WEEK <= self.today:
            self.add_error("starts_on", gettext("All those weeks have already passed."))

    @property
    def awaits_filling(self) -> bool:
        """She chose a template, and has not seen it in the grid."""
        return self.cleaned_data["template"] not in ("", self.cleaned_data["filled_from"])

    def cells_made_by_hand(self) -> set[str]:
        """The names of those that differ from what was stored, or from the template last shown."""
        weeks, template = list(self.grid.values()), self.cleaned_data["filled_from"]
        shown = fill(self.school_class, template, weeks) if template else self.ahead.values()
        before = dict(enumerate(shown))
        return {
            f"{number}-{key}"
            for number, week in enumerate(weeks)
            for key, cell in week.work.items()
            if cell != before.get(number, Week()).cell(key)
        }

    def filled(self, keeping: Collection[str] = ()) -> "PlanForm":
        """With the template in the grid and in the goal. Nothing is stored."""
        data, template = self.sent.copy(), self.cleaned_data["template"]
        data["filled_from"] = template
        if template in TEMPLATES:
            data.setlist("goal", list(map(str, TEMPLATES[template].goal(self.school_class.school))))
        weeks = fill(self.school_class, template, list(self.grid.values())) if template else []
        for number, week in enumerate(weeks):
            for column in self.columns:
                if (name := f"{number}-{column.key}") not in keeping:
                    data[name] = week.cell(column.key)
        return PlanForm(data, self.school_class, reaches_homes=self.reaches_homes)

    def save(self) -> bool:
        """If not, the form holds the reason."""
        weeks = self._earlier_weeks() | self.grid
        with showing_refusal(self):
            save_plan(
                self.school_class,
                starts_on=min(weeks),
                weeks=list(weeks.values()),
                **{name: self.cleaned_data[name] for name in ("goal", "answers", "medium")},
            )
        return not self.errors

    def _earlier_weeks(self) -> dict[date, Week]:
        """Planning the next block leaves the present one running. A new plan can be put off."""
        if not (self.plan and self.ahead) or self.plan.starts_on >= self.this_monday:
            return {}
        first, stored = min(self.grid), self.plan.by_monday
        count = min((first - self.plan.starts_on) // WEEK, MOST_WEEKS - len(self.grid))
        mondays = (first - number * WEEK for number in range(count, 0, -1))
        return {monday: stored.get(monday, Week(holiday=True)) for monday in mondays}
