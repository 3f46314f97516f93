"""Rows that are deleted by age. They stop working by the server's clock, and go by the trusted one.

So links and passes that a wrong date has stopped work again once it is put right.
"""

from django.contrib.sessions.models import Session

from accounts.models import (
    Disclosure,
    FailedAttempt,
    Invitation,
    RememberedChild,
    Retention,
    SignIn,
    SubstitutePass,
)
from accounts.models.imports import ClassChange, LeftOutRow
from accounts.models.staff import Receipt
from games.assignments.sheets import UNMARKED_KEPT_FOR, Sheet
from games.reports import files, spreadsheets
from games.reports.models import ClassFile, ParentLink
from games.retention import clock
from games.retention.purging import MONTH

EXPIRING = (
    RememberedChild,
    ClassChange,
    FailedAttempt,
    Invitation,
    LeftOutRow,
    ParentLink,
    Receipt,
    SignIn,
    SubstitutePass,
)
DISCLOSURES_KEPT_FOR = max(Retention) * MONTH


def delete_expired() -> None:
    now = clock.read().trusted
    for model in EXPIRING:
        model.objects.filter(expires_at__lte=now).delete()
    Session.objects.filter(expire_date__lte=now).delete()
    ClassFile.objects.filter(created_at__lte=now - files.KEPT_FOR).delete()
    Sheet.objects.unmarked().filter(created_at__lte=now - UNMARKED_KEPT_FOR).delete()
    Disclosure.objects.filter(at__lte=now - DISCLOSURES_KEPT_FOR).delete()
    spreadsheets.delete_abandoned_drafts()
