"""Proving who one is."""

from datetime import timedelta

from django import forms
from django.contrib.auth import authenticate
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.access.throttle import Throttle, address_of
from accounts.models import Staff
from accounts.staff.forms.fields import email_field, password_field

TOO_MANY_PASSWORDS = _("Too many wrong passwords. Try again in ten minutes.")
# Per address and account, so that a child at her tablet cannot lock the teacher out everywhere.
PASSWORD_THROTTLE = Throttle("password", limit=10, window=timedelta(minutes=10))


class EmailForm(forms.Form):
    email = email_field()

    def staff(self) -> Staff | None:
        return Staff.objects.filter(
            email=self.cleaned_data["email"].lower(), is_active=True
        ).first()


class FactorCodeForm(forms.Form):
    code = forms.CharField(
        label=_("The six digits in your authenticator app"),
        max_length=40,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "inputmode": "numeric", "autofocus": True}
        ),
    )


class StaffSignInForm(EmailForm):
    password = password_field("current-password")

    def signed_in_staff(self, request: HttpRequest) -> Staff | None:
        """Checks the password, and leaves the reason on the form if it fails."""
        if not self.is_valid():
            return None
        email, password = self.cleaned_data["email"].lower(), self.cleaned_data["password"]
        # Guesses count against one password, so a new one lifts the lock-out at every address.
        stored = Staff.objects.filter(email=email).values_list("password", flat=True).first()
        subject = f"{address_of(request)} {email} {stored}"
        if not PASSWORD_THROTTLE.admits(subject):
            self.add_error(None, TOO_MANY_PASSWORDS)
        elif isinstance(staff := authenticate(request, email=email, password=password), Staff):
            PASSWORD_THROTTLE.forgive(subject)
            return staff
        else:
            self.add_error(None, gettext("That e-mail address and password do not match."))
        return None
