"""Old work closes by itself. A teacher can open it again, and then has it for as long again."""

from datetime import datetime, timedelta

from django.db.models import Q

from accounts.models import School
from games.assignments.models import Assignment

SHOWN_OVERDUE_FOR = timedelta(weeks=1)
UNDATED_RESTS_FOR = timedelta(weeks=8)


def close_old(now: datetime) -> None:
    for school in School.objects.all():
        today, rested = now.astimezone(school.zone).date(), now - UNDATED_RESTS_FOR
        own = Assignment.objects.open().filter(school_class__school=school)
        overdue = own.filter(
            due_on__lt=today - SHOWN_OVERDUE_FOR, changed_at__lt=now - SHOWN_OVERDUE_FOR
        )
        forgotten = own.filter(due_on=None, changed_at__lt=rested).exclude(
            Q(opens_on__gte=rested.date()) | Q(tables__changed_at__gte=rested)
        )
        if old := [*overdue.values_list("id", flat=True), *forgotten.values_list("id", flat=True)]:
            own.filter(id__in=old).update(closed_at=now)
