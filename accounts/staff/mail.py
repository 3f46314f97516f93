"""The two mails that staff can get, if the operator has named a mail server."""

import logging
from datetime import timedelta
from smtplib import SMTPException
from threading import Thread

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.access.throttle import Throttle
from accounts.models import Staff
from accounts.staff import invitations

RESET_THROTTLE = Throttle("reset-mail", limit=3, window=timedelta(hours=1))

logger = logging.getLogger(__name__)


def send_invitation(sender: Staff, address: str) -> bool:
    values = {"name": sender.name, "school": sender.school.name}
    with translation.override(sender.school.language):
        subject = _("Join %(school)s on schoolgames") % values
        text = _("%(name)s invites you. This link works once, within a week:") % values
    return _send(address, subject, text, invitations.invite_colleague(sender.school))


def send_new_password_link(staff: Staff) -> None:
    if not RESET_THROTTLE.admits(staff.id):
        return
    with translation.override(staff.language or staff.school.language):
        subject = _("A new password for schoolgames")
        text = _("If you did not ask for this, ignore it. This link works once, within a day:")
    # On a thread, so that the time of the answer does not tell who has an account.
    Thread(
        target=_send, args=(staff.email, subject, text, invitations.offer_new_password(staff))
    ).start()


def _send(address: str, subject: str, text: str, path: str) -> bool:
    try:
        EmailMessage(subject, f"{text}\n\n{settings.PUBLIC_URL}{path}\n", to=[address]).send()
    except (SMTPException, OSError) as error:  # its text would hold the address
        logger.error("A mail could not be sent: %s", type(error).__name__)
        return False
    return True
