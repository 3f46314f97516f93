"""A class's groups and plan as rows: one for each child and week."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time

from accounts.models import SchoolClass
from games.groups.models import division_of
from games.plans.weeks import UNGROUPED
from games.reports.spreadsheets import Cell


def plan_rows(school_class: SchoolClass) -> Iterator[Sequence[Cell]]:
    division, plan = division_of(school_class), school_class.plans.current().first()
    weeks = plan.by_monday if plan else {}
    yield ("given", "family", "group", "week", "work")
    for group, pupils in (*division.groups.items(), (None, division.ungrouped)):
        for pupil in pupils:
            child = (pupil.given, pupil.numbered_family, group.name if group else None)
            for monday, week in weeks.items():
                work = "holiday" if week.holiday else week.cell(group.id if group else UNGROUPED)
                yield (*child, datetime.combine(monday, time()), work)
            if not weeks:
                yield (*child, None, None)
