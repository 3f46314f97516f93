"""Marking a sheet. `seen` is what the teacher's page showed, so a colleague's marks are kept."""

from collections.abc import Set

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.access.school_lock import lock_school
from accounts.classes.actions import Refused
from games.assignments.sheets import Sheet
from games.plans.weeks import TO_SUNDAY
from games.progress import backlog


@transaction.atomic
def mark(sheet: Sheet, wrong: Set[int], *, seen: Set[int] = frozenset()) -> None:
    """It came back, with these questions wrong. Only what she changed is changed."""
    _lock_and_reread(sheet)
    if not wrong <= sheet.questions.keys():
        raise Refused(_("This sheet has no question with that number."))
    stored = set(sheet.wrong) if sheet.done_on else set(seen)
    sheet.wrong = sorted(((stored - (seen - wrong)) | (wrong - seen)) & sheet.questions.keys())
    # However late it is marked, it must not outweigh what the child has played since its week.
    sheet.done_on = sheet.done_on or min(sheet.pupil.school.today(), sheet.week + TO_SUNDAY)
    sheet.save(update_fields=["wrong", "done_on"])
    backlog.note_change([sheet.pupil_id], sheet.done_on)


@transaction.atomic
def unmark(sheet: Sheet, *, seen: Set[int]) -> None:
    """It was marked by mistake, and counts as not having come back."""
    _lock_and_reread(sheet)
    if not sheet.done_on:
        return
    if set(sheet.wrong) != seen:
        raise Refused(_("A colleague has just marked this sheet. Look at it again."))
    backlog.note_change([sheet.pupil_id], sheet.done_on)
    sheet.wrong, sheet.done_on = [], None
    sheet.save(update_fields=["wrong", "done_on"])


def _lock_and_reread(sheet: Sheet) -> None:
    lock_school(sheet.pupil.school_id)
    try:
        sheet.refresh_from_db(fields=["pupil", "wrong", "done_on"])
    except Sheet.DoesNotExist:
        raise Refused(_("This sheet has just been thrown away.")) from None
