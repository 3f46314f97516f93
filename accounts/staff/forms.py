from datetime import timedelta
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.http import HttpRequest
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts.access.throttle import Throttle, address_of
from accounts.fields import NameField
from accounts.models import LONGEST_NAME, Staff

TOO_MANY_PASSWORDS = _("Too many wrong passwords. Try again in ten minutes.")
LONGEST_PASSWORD = 200
# Per address and account, so that a child at her tablet cannot lock the teacher out everywhere.
PASSWORD_THROTTLE = Throttle("password", limit=10, window=timedelta(minutes=10))


def time_zones() -> list[tuple[str, str]]:
    places = sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
    return [(zone, zone.replace("_", " ")) for zone in places]


def _password_field(autocomplete: str, **options: Any) -> forms.CharField:
    return forms.CharField(
        label=_("Password"),
        max_length=LONGEST_PASSWORD,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": autocomplete}),
        **options,
    )


def _email_field(**options: Any) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "username"})
    return forms.EmailField(label=_("E-mail address"), max_length=254, widget=widget, **options)


class NewPasswordForm(forms.Form):
    password = _password_field(
        "new-password",
        help_text=_("At least 10 characters."),
        validators=[password_validation.validate_password],
    )


class ChangePasswordForm(NewPasswordForm):
    current = _password_field("current-password")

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


class ColleagueForm(NewPasswordForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["password"].required = "provider" not in self.data

    name = NameField(
        label=_("Your name"), max_length=LONGEST_NAME, help_text=_("As parents know you.")
    )
    email = _email_field(help_text=_("You sign in with this."))

    field_order = ["school", "name", "email", "password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if Staff.objects.filter(email=email).exists():
            raise forms.ValidationError(gettext("There is already an account with this address."))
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


class EmailForm(forms.Form):
    email = _email_field()

    def staff(self) -> Staff | None:
        return Staff.objects.filter(
            email=self.cleaned_data["email"].lower(), is_active=True
        ).first()


class FactorCodeForm(forms.Form):
    code = forms.CharField(
        label=_("The six digits in your authenticator app"),
        max_length=20,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "inputmode": "numeric", "autofocus": True}
        ),
    )


class StaffSignInForm(EmailForm):
    password = _password_field("current-password")

    def signed_in_staff(self, request: HttpRequest) -> Staff | None:
        """Checks the password, and leaves the reason on the form if it fails."""
        if not self.is_valid():
            return None
        email, password = self.cleaned_data["email"].lower(), self.cleaned_data["password"]
        subject = f"{address_of(request)} {email}"
        if not PASSWORD_THROTTLE.admits(subject):
            self.add_error(None, TOO_MANY_PASSWORDS)
        elif isinstance(staff := authenticate(request, email=email, password=password), Staff):
            PASSWORD_THROTTLE.forgive(subject)
            return staff
        else:
            self.add_error(None, gettext("That e-mail address and password do not match."))
        return None
