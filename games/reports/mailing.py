"""Mails families a link to their child's report, at most once for each time that is due.

A mail is claimed in the database before it is sent. So a crash can lose one, but never repeat it.
"""

import logging
import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from smtplib import SMTPDataError, SMTPException, SMTPRecipientsRefused, SMTPResponseException

from django.core.mail import EmailMessage, get_connection
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.progress.scope import EVERYTHING
from games.reports import parents, subscriptions
from games.reports.links import address_of
from games.reports.models import FamilyMail, Note
from games.reports.report import Report
from schoolgames.common.digests import digest

LINK_LASTS = timedelta(days=36)  # until next month's has come
SHORTEST_WAIT = timedelta(days=3)  # or one that went late on Thursday would go again on Friday
LONGEST_WAIT = timedelta(days=40)
RETRY_AFTER = timedelta(minutes=30)
BATCH = 20  # at a time, so that figures and files never wait long behind a school's mail
PERMANENT_FROM = 500  # SMTP's reply codes
STOP_PROOF_LENGTH = 24

logger = logging.getLogger(__name__)


def due() -> list[str]:
    if not subscriptions.are_possible():
        return []
    now = timezone.now()
    for mail in FamilyMail.objects.filter(due_at__gt=now + LONGEST_WAIT):  # by a wrong clock
        _as_read(mail).update(due_at=subscriptions.next_time(mail))
    waiting = FamilyMail.objects.filter(due_at__lte=now).order_by("due_at")
    return list(waiting.values_list("id", flat=True)[:BATCH])


def _as_read(mail: FamilyMail) -> QuerySet[FamilyMail]:
    """Its row, unless another worker, the teacher or the family has changed it since."""
    return FamilyMail.objects.filter(id=mail.id, due_at=mail.due_at, digest=mail.digest)


def send(mail_id: str) -> None:
    waiting = FamilyMail.objects.filter(due_at__lte=timezone.now())
    if (mail := waiting.select_related("pupil__school").filter(id=mail_id).first()) is None:
        return
    message = _message(mail)
    message.connection = get_connection()
    try:
        message.connection.open()
    except OSError as error:  # SMTP's errors are these too
        _log(error)
        waiting.update(due_at=timezone.now() + RETRY_AFTER)  # all, or each would wait in vain
        return
    try:
        following = subscriptions.next_time(mail, pause=SHORTEST_WAIT)
        if _as_read(mail).update(due_at=following):
            mail.due_at = following
            _hand_to_server(message, _as_read(mail))
    finally:
        with suppress(SMTPException):
            message.connection.close()


def _hand_to_server(message: EmailMessage, claimed: QuerySet[FamilyMail]) -> None:
    """Only what the server said that it did not take, and might take later, is tried again."""
    try:
        message.send()
    except (SMTPRecipientsRefused, SMTPResponseException) as error:
        _log(error)
        replies = error.recipients.values() if isinstance(error, SMTPRecipientsRefused) else ()
        if any(code >= PERMANENT_FROM for code, _text in replies):
            subscriptions.halt(claimed, FamilyMail.Halt.REFUSED)
        elif not (isinstance(error, SMTPDataError) and error.smtp_code >= PERMANENT_FROM):
            claimed.update(due_at=timezone.now() + RETRY_AFTER)
    except OSError as error:
        _log(error)


def _log(error: Exception) -> None:
    logger.error("A mail could not be sent: %s", type(error).__name__)  # its text has the address


def _message(mail: FamilyMail) -> EmailMessage:
    """It holds the given name, for families with several children, and no result."""
    pupil = mail.pupil
    sent = int(timezone.now().timestamp())
    report = address_of("teacher:mailed_report", _report_token(mail, sent))
    stop = address_of("teacher:stop_mail", _stop_token(mail))
    values = {"name": pupil.given, "school": pupil.school.name}
    with translation.override(pupil.report_language):
        subject = _("%(school)s: how %(name)s is doing in arithmetic") % values
        paragraphs = (
            _("See what %(name)s knows, what is next, and what you can do at home:") % values,
            report,
            _("The link works for five weeks, for anyone who has it."),
            _("To stop these mails, or if this is not your child:"),
            stop,
        )
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(subject, "\n\n".join(paragraphs) + "\n", to=[mail.address], headers=headers)


def _report_token(mail: FamilyMail, sent: int | str) -> str:
    return f"{mail.id}-{sent}-{digest('mailed-report', f'{mail.digest} {sent}')[:32]}"


def _stop_token(mail: FamilyMail) -> str:
    proof = digest("stop-mail", f"{mail.id} {mail.address.lower()}")
    return f"{mail.id}-{proof[:STOP_PROOF_LENGTH]}"


def _named_in(token: str) -> FamilyMail | None:
    mails = FamilyMail.objects.exclude(address="").select_related("pupil__school")
    return mails.filter(id=token.partition("-")[0]).first()


def report_behind(token: str) -> Report | None:
    """Today's, while the link works."""
    mail, sent = _named_in(token), token.partition("-")[2].partition("-")[0]
    if mail is None or not constant_time_compare(token, _report_token(mail, sent)):
        return None
    sent_at = datetime.fromtimestamp(int(sent), UTC)
    if timezone.now() >= sent_at + LINK_LASTS:
        return None
    report = parents.report_on(mail.pupil, EVERYTHING)
    # Notes save as they are typed, so a newer one may be half written. An old one may be untrue.
    fresh = Note.objects.filter(pupil=mail.pupil, written_at__range=(sent_at - LINK_LASTS, sent_at))
    return report if fresh.exists() else replace(report, note=None)


def is_whole_stop_link(token: str) -> bool:
    return bool(re.fullmatch(rf"\w+-[0-9a-f]{{{STOP_PROOF_LENGTH}}}", token))


def stopped_by(token: str) -> FamilyMail | None:
    """Whose mails this link would stop. It does not expire."""
    mail = _named_in(token)
    return mail if mail and constant_time_compare(token, _stop_token(mail)) else None
