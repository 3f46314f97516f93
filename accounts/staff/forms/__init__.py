"""Staff's forms: for `joining` a school, `signing_in` and changing one's `credentials`."""

from accounts.staff.forms.credentials import ChangePasswordForm
from accounts.staff.forms.fields import time_zones
from accounts.staff.forms.joining import ColleagueForm, NewPasswordForm, SetUpForm
from accounts.staff.forms.signing_in import (
    PASSWORD_THROTTLE,
    EmailForm,
    FactorCodeForm,
    StaffSignInForm,
)

__all__ = [
    "PASSWORD_THROTTLE",
    "ChangePasswordForm",
    "ColleagueForm",
    "EmailForm",
    "FactorCodeForm",
    "NewPasswordForm",
    "SetUpForm",
    "StaffSignInForm",
    "time_zones",
]
