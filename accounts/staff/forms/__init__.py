"""Staff's forms: for `joining`, `signing_in`, changing `credentials` and `managing` colleagues."""

from accounts.staff.forms.credentials import ChangeEmailForm, ChangePasswordForm
from accounts.staff.forms.fields import time_zones
from accounts.staff.forms.joining import ColleagueForm, NewPasswordForm, SetUpForm
from accounts.staff.forms.managing import HandOverForm, SuccessorForm, WithdrawalForm
from accounts.staff.forms.signing_in import (
    PASSWORD_THROTTLE,
    EmailForm,
    FactorCodeForm,
    StaffSignInForm,
)

__all__ = [
    "PASSWORD_THROTTLE",
    "ChangeEmailForm",
    "ChangePasswordForm",
    "ColleagueForm",
    "EmailForm",
    "FactorCodeForm",
    "HandOverForm",
    "NewPasswordForm",
    "SetUpForm",
    "StaffSignInForm",
    "SuccessorForm",
    "WithdrawalForm",
    "time_zones",
]
