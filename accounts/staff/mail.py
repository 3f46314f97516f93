"""The mails that staff can get, if the operator has named a mail server."""

import logging
from contextlib import suppress
from datetime import timedelta
from threading import Thread

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.access.throttle import Throttle
from accounts.models import Staff
from accounts.staff import invitations

RESET_THROTTLE = Throttle("reset-mail", limit=3, window=timedelta(hours=1))

logger = logging.getLogger(__name__)


def send_invitation(sender: Staff, address: str, token: str) -> None:
    """An invitation that cannot be sent is withdrawn."""
    values = {"name": sender.name, "school": sender.school.name}
    with translation.override(sender.school.language):
        subject = _("Join %(school)s on schoolgames") % values
        text = _("%(name)s invites you. This link works once, within a week:") % values
    sent = send(address, subject, with_link(text, invitations.path_of(token)))
    if not sent and (unsent := invitations.find(token)):
        unsent.delete()


def send_new_password_link(staff: Staff) -> None:
    if staff.email_is_outdated or not RESET_THROTTLE.admits(staff.id):
        return
    with translation.override(staff.language or staff.school.language):
        subject = _("A new password for schoolgames")
        text = _("If you did not ask for this, ignore it. This link works once, within a day:")
    with suppress(ValidationError):  # blocked just now
        path = invitations.offer_new_password(staff, sent_to=staff.email)
        # On a thread, so that the time of the answer does not tell who has an account.
        Thread(target=send, args=(staff.email, subject, with_link(text, path))).start()


def tell_of_new_address(staff: Staff, email: str) -> None:
    """To the old address, which `staff` still holds, in case somebody else changed it."""
    if not settings.SENDS_MAIL or staff.email_is_outdated or staff.email == email.lower():
        return
    with translation.override(staff.language or staff.school.language):
        subject = _("Your e-mail address for schoolgames has changed")
        text = _(
            "You now sign in with %(email)s. If that is a surprise, tell an administrator of "
            "your school."
        ) % {"email": email.lower()}
    Thread(target=send, args=(staff.email, subject, text)).start()


def with_link(text: str, path: str) -> str:
    return f"{text}\n\n{settings.PUBLIC_URL}{path}\n"


def send(address: str, subject: str, text: str) -> bool:
    try:
        EmailMessage(subject, text, to=[address]).send()
    except OSError as error:  # SMTP's errors are these too; the text would hold the address
        logger.error("A mail could not be sent: %s", type(error).__name__)
        return False
    return True
