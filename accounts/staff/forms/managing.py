"""What an administrator chooses on the staff's pages."""

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import SchoolClass, Staff


class SuccessorForm(forms.Form):
    """Who takes a class over. The administrator does, unless they choose a colleague."""

    def __init__(
        self, data: QueryDict | None, by: Staff, leaver: Staff | None = None, auto_id: str = "id_%s"
    ) -> None:
        super().__init__(data, auto_id=auto_id)
        self.by = by
        active = by.school.staff.filter(is_active=True).order_by("name")
        self.candidates = {each.id: each for each in active if each != leaver}
        self.fields["successor"] = forms.ChoiceField(
            label=_("Hand over to"),
            choices=[(each.id, f"{each.name} ({each.email})") for each in self.candidates.values()],
            initial=by.id,
            required=False,
            error_messages={"invalid_choice": _("Choose a colleague who is not blocked.")},
        )

    def chosen(self) -> Staff:
        if not self.is_valid():
            raise ValidationError(self.errors.as_data())
        return self.candidates.get(self.cleaned_data["successor"], self.by)


class HandOverForm(SuccessorForm):
    def __init__(self, data: QueryDict, by: Staff) -> None:
        super().__init__(data, by)
        classes = SchoolClass.objects.filter(school=by.school)
        self.fields["school_class"] = forms.ModelChoiceField(classes)


class WithdrawalForm(forms.Form):
    invitation = forms.IntegerField()
