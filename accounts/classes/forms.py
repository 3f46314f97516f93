"""Forms for a class and its pupils. They read what was typed; the actions decide."""

from typing import cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.classes.actions import DETAILS
from accounts.fields import NameField
from accounts.models import LONGEST_CLASS_NAME, LONGEST_NAME, Pupil, SchoolClass


class ClassNameForm(forms.Form):
    name = NameField(label=_("Class name"), max_length=LONGEST_CLASS_NAME)


class MoveForm(forms.Form):
    to = forms.ModelChoiceField(SchoolClass.objects.none(), label=_("Move to another class"))

    def __init__(self, data: QueryDict | None, pupil: Pupil) -> None:
        super().__init__(data)
        present = pupil.enrolments.filter(ended_on=None).values("school_class")
        field = cast("forms.ModelChoiceField[SchoolClass]", self.fields["to"])
        field.queryset = pupil.school.classes.unarchived().exclude(id__in=present)


class NewPupilForm(forms.Form):
    given = NameField(label=_("Given name"), max_length=LONGEST_NAME)
    family = NameField(label=_("Family name"), max_length=LONGEST_NAME, required=False)
    besides = forms.IntegerField(required=False)  # sent by the button that confirms a namesake

    def clean_besides(self) -> int:
        return self.cleaned_data["besides"] or 0


class PupilForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Pupil
        fields = DETAILS
        field_classes = {"given": NameField, "family": NameField}
