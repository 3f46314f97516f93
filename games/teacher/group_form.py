from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.fields import NameField
from accounts.models import Pupil, SchoolClass
from games.groups import actions
from games.groups.models import LONGEST_GROUP_NAME, TeachingGroup, division_of
from schoolgames.common.forms import showing_refusal


@dataclass(frozen=True)
class Child:
    pupil: Pupil
    stored: str  # their group's id, or empty
    chosen: str


class GroupsForm(forms.Form):
    """Only what she changed is stored, so a colleague's other changes stand."""

    def __init__(self, data: QueryDict | None, school_class: SchoolClass) -> None:
        super().__init__(data)
        self.school_class, self.division = school_class, division_of(school_class)
        self.groups = {group.id: group for group in self.division.groups}
        self.proposed: Mapping[Pupil, TeachingGroup] = {}
        for group in self.groups.values():
            if data is None or f"name-{group.id}" in data:
                self.fields[f"name-{group.id}"] = NameField(
                    label=_("Name of the group"),
                    max_length=LONGEST_GROUP_NAME,
                    initial=group.name,
                    show_hidden_initial=True,
                )

    def columns(self) -> list[tuple[TeachingGroup, forms.BoundField | None, list[Child]]]:
        return [
            (group, self._name_of(group), [self._child(pupil, group.id) for pupil in members])
            for group, members in self.division.groups.items()
        ]

    def ungrouped(self) -> list[Child]:
        return [self._child(pupil, "") for pupil in self.division.ungrouped]

    def _name_of(self, group: TeachingGroup) -> forms.BoundField | None:
        return self[f"name-{group.id}"] if f"name-{group.id}" in self.fields else None

    def _child(self, pupil: Pupil, stored: str) -> Child:
        shown = self.proposed[pupil].id if pupil in self.proposed else stored
        return Child(pupil, stored, self.data.get(f"in-{pupil.id}", shown))

    def save(self) -> bool:
        """If not, the form holds the reason."""
        names = {
            group: self.cleaned_data[name.name]
            for group in self.groups.values()
            if (name := self._name_of(group)) is not None and name.name in self.changed_data
        }
        moves = defaultdict(list)
        for pupil in self.school_class.pupils:
            chosen = self.data.get(f"in-{pupil.id}")
            if chosen != self.data.get(f"was-{pupil.id}") and chosen in ("", *self.groups):
                moves[self.groups.get(chosen)].append(pupil)
        with showing_refusal(self), transaction.atomic():
            actions.rename_groups(self.school_class, names)
            for group, pupils in moves.items():
                actions.place(self.school_class, pupils, group)
        return not self.errors
