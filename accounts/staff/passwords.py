from django.contrib.auth import password_validation
from django.utils.translation import gettext as _


class MinimumLength(password_validation.MinimumLengthValidator):
    def get_error_message(self) -> str:
        # Django 5.2 has no Dutch or Czech for its own.
        return _("That password is too short.")
