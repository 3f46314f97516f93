"""Staff's mails wait in the database until the mail server takes them, or they expire."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.mail import sending
from accounts.mail.pace import NoTurn
from accounts.mail.sending import NotSent
from accounts.models.mail import MailKind, MailTrouble, StaffMail
from accounts.staff import invitations
from schoolgames.common.network import public_address_for_staff

RETRY_AFTER = timedelta(minutes=5)


def send_due() -> None:
    now = timezone.now()
    expired = StaffMail.objects.filter(expires_at__lte=now)
    if expired.exists():  # deleting would take SQLite's one write lock in every round
        expired.delete()
    if not settings.SENDS_MAIL:
        return
    not_yet = (now + timedelta.resolution, now + RETRY_AFTER)  # any later is by a wrong clock
    due = StaffMail.objects.filter(due_at__isnull=False).exclude(due_at__range=not_yet)
    with suppress(NoTurn):
        for mail in due.select_related("school").order_by("due_at"):
            try:
                send(mail)
            except NotSent as failure:
                if not failure.was_connected:  # or each would wait in vain
                    due.filter(school=mail.school).update(due_at=timezone.now() + RETRY_AFTER)
                    return


def send(mail: StaffMail) -> None:
    """Raises what `sending.send` does. The mail still waits if that is of any use."""
    try:
        if sending.send(mail.school, MailKind(mail.kind), mail.address, lambda: _claim(mail)):
            _as_read(mail).delete()
    except NotSent as failure:
        if failure.trouble.is_worth_retrying:
            _as_read(mail).update(due_at=timezone.now() + RETRY_AFTER)
        elif mail.invitation and failure.trouble is not MailTrouble.UNANSWERED:
            mail.invitation.delete()
        else:
            _as_read(mail).delete()
        raise


def _as_read(mail: StaffMail) -> QuerySet[StaffMail]:
    return StaffMail.objects.filter(id=mail.id, due_at=mail.due_at)


@transaction.atomic
def _claim(mail: StaffMail) -> EmailMessage | None:
    path = invitations.renew(mail.invitation_id) if mail.invitation_id else ""
    if not _as_read(mail).update(due_at=None):
        transaction.set_rollback(True)
        return None
    mail.due_at = None
    return EmailMessage(mail.subject, with_link(mail.text, path) if path else mail.text)


def with_link(text: str, path: str) -> str:
    return f"{text}\n\n{public_address_for_staff()}{path}\n"
