"""Tells a school's administrators that children are about to be erased. It names no child."""

import logging

from django.conf import settings
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import School, Staff
from accounts.staff.mail import send, with_link

logger = logging.getLogger(__name__)


def tell_administrators(school: School, count: int) -> None:
    logger.warning("School %s has %s children marked for erasure.", school.id, count)
    if not settings.SENDS_MAIL:
        return
    for staff in school.staff.filter(is_administrator=True, is_active=True):
        _tell(staff, count)


def _tell(staff: Staff, count: int) -> None:
    with translation.override(staff.language or staff.school.language):
        subject = ngettext(
            "%(count)s child will be erased", "%(count)s children will be erased", count
        ) % {"count": count}
        text = _("They are past your school’s retention period. See when, or keep them:")
    send(staff.email, subject, with_link(text, reverse("teacher:retention")))
