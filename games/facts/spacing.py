"""A missed fact comes back the next day, and then at growing gaps until it stays right."""

from collections.abc import Iterable
from datetime import date, timedelta

GAPS_IN_DAYS = (1, 2, 4, 8, 16)


def due_on(outcomes: Iterable[tuple[date, bool]]) -> date | None:
    """From one fact's outcomes, oldest first. None if it was never missed, or has stayed right."""
    due, step = None, 0
    for day, right in outcomes:
        if not right:
            due, step = day + timedelta(days=GAPS_IN_DAYS[0]), 0
        elif due and day >= due:  # an earlier success says little of remembering it this long
            step += 1
            due = day + timedelta(days=GAPS_IN_DAYS[step]) if step < len(GAPS_IN_DAYS) else None
    return due
