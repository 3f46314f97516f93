from datetime import timedelta
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.http import HttpRequest
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts import cards, classes, lesson_codes
from accounts.models import LONGEST_CLASS_NAME, LONGEST_NAME, LessonCode, Pupil, SchoolClass, Staff
from accounts.names import tidy
from accounts.throttle import Throttle, address_of

CLASS_NAME_TAKEN = _("The school already has a class with this name.")
CLASS_FULL = _("That class is full.")
TOO_MANY_PASSWORDS = _("Too many wrong passwords. Try again in ten minutes.")
LONGEST_PASSWORD = 200
# Per address and account, so that a child at her tablet cannot lock the teacher out everywhere.
PASSWORD_THROTTLE = Throttle("password", limit=10, window=timedelta(minutes=10))


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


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


class CardForm(forms.Form):
    code = forms.CharField(
        label=_("Type the code from your card or the board"),
        max_length=40,
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
                "class": "code-input",
            }
        ),
    )
    pupil: Pupil | None = None
    lesson_code: LessonCode | None = None

    def clean_code(self) -> str:
        code = cards.as_typed(self.cleaned_data["code"])
        if len(code) == cards.CODE_LENGTH:
            self.pupil = cards.holder_of(code)
        elif len(code) == lesson_codes.CODE_LENGTH:
            self.lesson_code = lesson_codes.find(code)
        else:
            raise forms.ValidationError(
                gettext(
                    "A card’s code has 12 letters and numbers, and the board’s has 8. "
                    "You typed %(typed)s."
                ),
                params={"typed": len(code)},
            )
        if not (self.pupil or self.lesson_code):
            raise forms.ValidationError(
                gettext("That code does not work. Look at it again, or ask your teacher.")
            )
        return code


class ClassNameForm(forms.Form):
    name = NameField(label=_("Class name"), max_length=LONGEST_CLASS_NAME)

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        super().__init__(data, initial={"name": school_class.name})
        self.school_class = school_class

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if classes.is_name_taken(self.school_class.school, name, self.school_class):
            raise forms.ValidationError(CLASS_NAME_TAKEN)
        return name


class MoveForm(forms.Form):
    to = forms.ModelChoiceField(SchoolClass.objects.none(), label=_("Move to another class"))

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        super().__init__(data)
        field: Any = self.fields["to"]
        field.queryset = school_class.school.classes.exclude(id=school_class.id)

    def clean_to(self) -> SchoolClass:
        chosen: SchoolClass = self.cleaned_data["to"]
        if not classes.has_room(chosen):
            raise forms.ValidationError(CLASS_FULL)
        return chosen


class PupilForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Pupil
        fields = ["given", "family", "avatar", "language", "family_language"]
        field_classes = {"given": NameField, "family": NameField}
