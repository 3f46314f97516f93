"""Where each class, and each of its pupils, goes next year."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.classes.moving_up import LEAVING, Moves, next_name
from accounts.fields import NameField
from accounts.models import LONGEST_CLASS_NAME, Enrolment, SchoolClass
from accounts.names import fold

FATES = [("moves", _("Moves to")), ("stays", _("Stays as it is")), ("leaves", _("Leaves school"))]


class PupilLine(NamedTuple):
    enrolment: Enrolment
    goes: bool
    elsewhere: forms.BoundField
    stayed_behind: bool | None  # at an earlier move-up this summer; None if there was none


class ClassFateForm(forms.Form):
    fate = forms.ChoiceField(label=_("Next year"), choices=FATES)
    to = NameField(label=_("Class name"), max_length=LONGEST_CLASS_NAME, required=False)

    def __init__(
        self,
        data: QueryDict | None,
        school_class: SchoolClass,
        placed: Mapping[str, bool],
        *,
        is_own: bool,
    ) -> None:
        current = school_class.enrolments.filter(ended_on=None).select_related("pupil")
        self.enrolments = list(current.order_by("pupil__sort_key", "pupil__namesake_number"))
        self.school_class, self.placed, self.is_own = school_class, placed, is_own
        unplaced = {each.id for each in self.enrolments if each.pupil_id not in placed}
        proposed = next_name(school_class.name)
        fate = "moves" if unplaced and proposed != school_class.name else "stays"
        super().__init__(data, prefix=school_class.id, initial={"fate": fate, "to": proposed})

        self.going = unplaced
        if data is not None and data.keys() & {"move", "confirm", "with_ticks"}:
            ticked = {each for value in data.getlist("move") for each in value.split()}
            self.going = {each.id for each in self.enrolments if str(each.id) in ticked}
        for enrolment in self.enrolments if is_own else ():
            self.fields[f"to-{enrolment.id}"] = NameField(
                max_length=LONGEST_CLASS_NAME,
                required=False,
                widget=forms.TextInput(
                    {"list": "class-names", "autocomplete": "off", "placeholder": _("Other class")}
                ),
            )

    def clean_to(self) -> str:
        name: str = self.cleaned_data["to"]
        if self.cleaned_data.get("fate") != "moves":
            return LEAVING
        if fold(name) in ("", fold(self.school_class.name)):
            raise forms.ValidationError(gettext("Give the name of another class."))
        return name

    def pupil_lines(self) -> list[PupilLine]:
        return [
            PupilLine(
                each, each.id in self.going, self[f"to-{each.id}"], self.placed.get(each.pupil_id)
            )
            for each in self.enrolments
        ]


def moves_in(fates: Sequence[ClassFateForm]) -> Moves:
    """Of forms that are valid, or that are as they were proposed."""
    chosen = {form: form.cleaned_data if form.is_bound else form.initial for form in fates}
    moving = {form: data for form, data in chosen.items() if data["fate"] != "stays"}
    return Moves(
        to={form.school_class: data["to"] for form, data in moving.items()},
        enrolment_ids={each for form in moving for each in form.going},
        elsewhere={
            each.id: data.get(f"to-{each.id}", "")
            for form, data in moving.items()
            for each in form.enrolments
        },
    )
