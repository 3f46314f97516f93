"""Forms for a class and its pupils."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.classes.actions import has_room, is_name_taken
from accounts.fields import NameField
from accounts.models import LONGEST_CLASS_NAME, Pupil, SchoolClass

CLASS_NAME_TAKEN = _("The school already has a class with this name.")
CLASS_FULL = _("That class is full.")


class ClassNameForm(forms.Form):
    name = NameField(label=_("Class name"), max_length=LONGEST_CLASS_NAME)

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        super().__init__(data, initial={"name": school_class.name})
        self.school_class = school_class

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if is_name_taken(self.school_class.school, name, self.school_class):
            raise forms.ValidationError(CLASS_NAME_TAKEN)
        return name


class MoveForm(forms.Form):
    to = forms.ModelChoiceField(SchoolClass.objects.none(), label=_("Move to another class"))

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        super().__init__(data)
        field: Any = self.fields["to"]
        field.queryset = school_class.school.classes.unarchived().exclude(id=school_class.id)

    def clean_to(self) -> SchoolClass:
        chosen: SchoolClass = self.cleaned_data["to"]
        if not has_room(chosen):
            raise forms.ValidationError(CLASS_FULL)
        return chosen


class PupilForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Pupil
        fields = ["given", "family", "avatar", "language", "family_language"]
        field_classes = {"given": NameField, "family": NameField}
