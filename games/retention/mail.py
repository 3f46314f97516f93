"""Tells a school's administrators that children are about to be erased. It names no child."""

import logging
from smtplib import SMTPException

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import School, Staff

logger = logging.getLogger(__name__)


def tell_administrators(school: School, count: int) -> None:
    logger.warning("School %s has %s children marked for erasure.", school.id, count)
    if not settings.SENDS_MAIL:
        return
    for staff in school.staff.filter(is_administrator=True, is_active=True):
        try:
            _mail_to(staff, count).send()
        except (SMTPException, OSError) as error:  # its text would hold the address
            logger.error("A mail could not be sent: %s", type(error).__name__)


def _mail_to(staff: Staff, count: int) -> EmailMessage:
    with translation.override(staff.language or staff.school.language):
        subject = ngettext(
            "%(count)s child will be erased", "%(count)s children will be erased", count
        ) % {"count": count}
        text = _("They are past your school’s retention period. See when, or keep them:")
    link = f"{settings.PUBLIC_URL}{reverse('teacher:retention')}"
    return EmailMessage(subject, f"{text}\n\n{link}\n", to=[staff.email])
