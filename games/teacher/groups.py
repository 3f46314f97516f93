"""Teaching groups: proposed from what the children know, then named and adjusted."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access.audience import StaffRequest, staff_only
from accounts.access.lookups import own_class
from accounts.access.school_lock import lock_school
from accounts.classes.actions import Refused
from accounts.fields import NameField
from accounts.models import Pupil, SchoolClass
from games.groups import actions, proposing
from games.groups.models import LONGEST_GROUP_NAME, TeachingGroup, division_of
from games.groups.placement import scores, set_placement
from games.plans import autopilot
from schoolgames.common.forms import posted, showing_refusal, telling_of_refusal

COUNTS_OFFERED = ("2", "3", "4", "5")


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
        chosen = self.proposed[pupil].id if pupil in self.proposed else self._move_of(pupil)
        return Child(pupil, stored, chosen if chosen in ("", *self.groups) else stored)

    def _move_of(self, pupil: Pupil) -> str | None:
        """The id of the group that she chose, empty for no group, or None if she left it alone."""
        chosen: str | None = self.data.get(f"in-{pupil.id}")
        return None if chosen == self.data.get(f"was-{pupil.id}") else chosen

    def save(self) -> bool:
        """If not, the form holds the reason."""
        names = {
            group: self.cleaned_data[name.name]
            for group in self.groups.values()
            if (name := self._name_of(group)) is not None and name.name in self.changed_data
        }
        moves = defaultdict(list)
        for pupil in self.school_class.pupils:
            if (chosen := self._move_of(pupil)) is not None:
                moves[chosen].append(pupil)
        with showing_refusal(self), transaction.atomic():
            if moves.keys() - {"", *self.groups}:
                raise Refused(_("That group has just been deleted."))
            actions.rename_groups(self.school_class, names)
            for chosen, pupils in moves.items():
                actions.place(self.school_class, pupils, self.groups.get(chosen))
        return not self.errors


@staff_only
def page(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class = own_class(request, class_id)
    form = GroupsForm(posted(request), school_class)
    is_proposal = "propose" in request.GET or "proposal" in request.POST
    if is_proposal and request.POST.keys() & {"add", "delete", "enter"}:
        form = _still_unsaved(request, form)
    elif form.is_valid() and form.save():
        return _after_saving(request, form)
    standings, groups = proposing.standings(school_class), form.division.groups
    if is_proposal and not form.is_bound:
        form.proposed = proposing.regroup(groups, standings)
    placed = scores(school_class)
    context = {
        "school_class": school_class,
        "form": form,
        "played": bool(standings),
        "scores": placed,
        "placed": sum(score.is_recent for score in placed.values()),
        "pupils": len(form.division.ungrouped) + sum(map(len, groups.values())),
        "counts": COUNTS_OFFERED,
        "usual_count": str(proposing.USUAL_GROUPS),
        "is_proposal": is_proposal,
        "newcomers": [
            (child, proposing.closest(child.pupil, groups, standings)) for child in form.ungrouped()
        ],
    }
    return render(request, "teacher/groups.html", context)


def _still_unsaved(request: StaffRequest, form: GroupsForm) -> GroupsForm:
    """A proposal, with all that she changed in it, outlasts every button but Save."""
    _add_or_delete(request, form.school_class)
    data = request.POST.copy()
    for group in form.school_class.teaching_groups.current():
        data.setdefault(f"name-{group.id}", group.name)
        data.setdefault(f"initial-name-{group.id}", group.name)
    return GroupsForm(data, form.school_class)


def _after_saving(request: StaffRequest, form: GroupsForm) -> HttpResponse:
    """Her own changes are saved first, so that adding a group loses nothing that was typed."""
    _add_or_delete(request, form.school_class)
    autopilot.set_this_week(form.school_class)
    if request.POST.keys() & {"add", "delete"}:
        return redirect("teacher:groups", form.school_class.id)
    messages.success(request, _("The groups are saved."))
    return redirect("teacher:plan", form.school_class.id)


@transaction.atomic
def _add_or_delete(request: StaffRequest, school_class: SchoolClass) -> None:
    """A page that is sent again does not name the group that it added, and so adds no other."""
    lock_school(school_class.school_id)
    groups = school_class.teaching_groups.current().in_bulk()
    if group := groups.get(request.POST.get("delete", "")):
        actions.delete_group(group)
    elif "add" in request.POST and all(f"name-{each}" in request.POST for each in groups):
        with telling_of_refusal(request):
            actions.create_group(school_class, actions.unused_name(school_class))


@staff_only
@require_POST
def make(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, count = own_class(request, class_id), request.POST.get("count", "")
    if count not in COUNTS_OFFERED:
        return HttpResponseBadRequest()
    actions.divide(school_class, int(count))
    return redirect("teacher:groups", class_id)


@staff_only
@require_POST
def placement(request: StaffRequest, class_id: str) -> HttpResponse:
    school_class, sent = own_class(request, class_id), request.POST
    with telling_of_refusal(request):
        set_placement(school_class, sent.getlist("pupil") if "ticked" in sent else None)
        messages.success(request, _("The placement round is on the children’s pages."))
    return redirect("teacher:groups", class_id)
