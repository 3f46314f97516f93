"""Changing what one signs in with."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from accounts.models import Staff
from accounts.staff.forms.fields import password_field
from accounts.staff.forms.joining import NewPasswordForm
from accounts.staff.forms.signing_in import PASSWORD_THROTTLE, TOO_MANY_PASSWORDS


class ChangePasswordForm(NewPasswordForm):
    current = password_field("current-password")

    field_order = ["current"]

    def __init__(self, data: Any, staff: Staff) -> None:
        super().__init__(data)
        self.staff = staff
        self.fields["current"].label = gettext("Your present password")
        self.fields["password"].label = gettext("New password")
        if not staff.has_usable_password():
            del self.fields["current"]

    def clean_current(self) -> None:
        if not PASSWORD_THROTTLE.admits(self.staff.id):
            raise forms.ValidationError(TOO_MANY_PASSWORDS)
        if not self.staff.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(gettext("That is not your present password."))
        PASSWORD_THROTTLE.forgive(self.staff.id)
