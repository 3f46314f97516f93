from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from accounts.models import Staff


def staff_with(email: str) -> Staff:
    staff = Staff.objects.active_with(email)
    if staff is None:
        raise CommandError(_("No active account has the address %(email)s.") % {"email": email})
    return staff
