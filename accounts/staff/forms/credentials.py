"""Changing what one signs in with."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.models import Staff
from accounts.staff.forms.fields import email_field, password_field
from accounts.staff.forms.joining import NewPasswordForm
from accounts.staff.forms.signing_in import PASSWORD_THROTTLE, TOO_MANY_PASSWORDS


class PresentPasswordForm(forms.Form):
    """So that a computer left signed in is not enough to take the account over."""

    current = password_field("current-password")

    def __init__(self, data: QueryDict | None, staff: Staff) -> None:
        super().__init__(data, initial={"email": staff.email})
        self.staff = staff
        self.fields["current"].label = _("Your present password")
        if not staff.has_usable_password():
            del self.fields["current"]

    def clean_current(self) -> None:
        subject = f"{self.staff.id} {self.staff.password}"
        if not PASSWORD_THROTTLE.admits(subject):
            raise forms.ValidationError(TOO_MANY_PASSWORDS)
        if not self.staff.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError(_("That is not your present password."))
        PASSWORD_THROTTLE.forgive(subject)


class ChangePasswordForm(PresentPasswordForm, NewPasswordForm):
    field_order = ["current"]

    def __init__(self, data: QueryDict | None, staff: Staff) -> None:
        super().__init__(data, staff)
        self.fields["password"].label = _("New password")


class ChangeEmailForm(PresentPasswordForm):
    email = email_field()

    field_order = ["email"]
