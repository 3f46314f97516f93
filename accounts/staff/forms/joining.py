"""What an invitation asks for."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import password_validation
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.fields import NameField
from accounts.models import LONGEST_NAME, Staff
from accounts.staff.credentials import EMAIL_TAKEN
from accounts.staff.forms.fields import email_field, password_field, time_zones


class NewPasswordForm(forms.Form):
    password = password_field(
        "new-password",
        help_text=_("At least 10 characters."),
        validators=[password_validation.validate_password],
    )


class ColleagueForm(NewPasswordForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["password"].required = "provider" not in self.data

    name = NameField(
        label=_("Your name"), max_length=LONGEST_NAME, help_text=_("As parents know you.")
    )
    email = email_field(help_text=_("You sign in with this."))

    field_order = ["school", "name", "email", "password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if Staff.objects.filter(email=email).exists():
            raise forms.ValidationError(EMAIL_TAKEN)
        return email


class SetUpForm(ColleagueForm):
    school = NameField(label=_("School name"), max_length=LONGEST_NAME)
    language = forms.ChoiceField(
        label=_("The school’s language"), choices=settings.LANGUAGES, initial=get_language
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zones,
        initial="Europe/London",
        widget=forms.Select({"data-guess-time-zone": True}),
    )
