"""Sends each family's mail when it is due, at most once: first the request, then the reports."""

from contextlib import suppress
from datetime import timedelta

from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils import timezone

from accounts.mail import pace, sending
from accounts.mail.sending import NotSent
from accounts.models.mail import MailKind, MailTrouble
from games.plans.models import has_run_out, holidays_of
from games.progress.models import Freshness
from games.reports import letters, schedule, subscriptions
from games.reports.models import FamilyMail

SHORTEST_WAIT = timedelta(days=3)  # or one that went late on Thursday would go again on Friday
LONGEST_WAIT = timedelta(days=40)
RETRY_AFTER = timedelta(minutes=30)
BATCH = pace.MOST_FOR_FAMILIES  # figures and files then never wait long behind a school's mail


def due() -> list[str]:
    if not subscriptions.are_possible():
        return []
    now = timezone.now()
    for mail in FamilyMail.objects.filter(due_at__gt=now + LONGEST_WAIT):  # by a wrong clock
        _as_read(mail).update(due_at=schedule.next_time(mail))
    return list(_waiting().order_by("due_at").values_list("id", flat=True)[:BATCH])


def _waiting() -> QuerySet[FamilyMail]:
    return FamilyMail.objects.filter(due_at__lte=timezone.now())


def _as_read(mail: FamilyMail) -> QuerySet[FamilyMail]:
    """Its row, unless another worker, the teacher or the family has changed it since."""
    return FamilyMail.objects.filter(id=mail.id, due_at=mail.due_at, digest=mail.digest)


def send(mail_id: str) -> None:
    if (mail := _waiting().select_related("pupil__school").filter(id=mail_id).first()) is None:
        return
    holidays = holidays_of(mail.pupil.current_class)
    if later := schedule.put_off(mail, timezone.now(), holidays):
        _as_read(mail).update(due_at=later, trouble="")
        return
    if _has_no_news(mail):
        _as_read(mail).update(due_at=schedule.next_time(mail), trouble="")
        return
    try:
        with suppress(pace.NoTurn):  # it stays due
            if sending.send(mail.pupil.school, MailKind.FAMILY, mail.address, lambda: _claim(mail)):
                FamilyMail.objects.filter(id=mail.id, digest=mail.digest).update(trouble="")
    except NotSent as failure:
        _note(failure, mail)


def _has_no_news(mail: FamilyMail) -> bool:
    """After a plan's last week, as in the summer, reports go only while the child goes on."""
    if not (mail.confirmed_at and mail.tried_at and has_run_out(mail.pupil.current_class)):
        return False
    sent_on = mail.tried_at.astimezone(mail.pupil.school.zone).date()
    has_gone_on = Freshness.objects.filter(pupil=mail.pupil, last_played_on__gt=sent_on).exists()
    return not (has_gone_on or mail.trouble)


def _claim(mail: FamilyMail) -> EmailMessage | None:
    """It counts as unanswered from here on, so the teacher also hears of one that a crash lost."""
    message = letters.message_for(mail)
    following = schedule.next_time(mail, pause=SHORTEST_WAIT) if mail.confirmed_at else None
    if not _as_read(mail).update(
        due_at=following, tried_at=timezone.now(), trouble=MailTrouble.UNANSWERED
    ):
        return None
    mail.due_at = following
    return message


def _note(failure: NotSent, mail: FamilyMail) -> None:
    if failure.trouble is MailTrouble.ADDRESS:
        subscriptions.halt(_as_read(mail), FamilyMail.Halt.REFUSED)
        return
    now = timezone.now()
    schools_mail = _waiting().filter(pupil__school=mail.pupil.school)  # or each would wait in vain
    failed = _as_read(mail) if failure.was_connected else schools_mail
    due_at = now + RETRY_AFTER if failure.trouble.is_worth_retrying else mail.due_at
    failed.update(trouble=failure.trouble, tried_at=now, due_at=due_at)
