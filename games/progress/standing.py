"""The earlier days with which a child's level is compared, and what counts as a change."""

from datetime import date, timedelta

from games.facts.knowledge import Level

WEEK, MONTH = timedelta(days=7), timedelta(days=30)
REPORTS_LOOK_BACK = timedelta(weeks=6)  # where no period says how far
USUAL_LOOKS_BACK = (REPORTS_LOOK_BACK, timedelta(days=90))  # with that of a term's report
RISING = (Level.NEEDS_HELP, Level.DEVELOPING, Level.SECURE)


def sunday_by(day: date) -> date:
    return day - timedelta(days=day.isoweekday() % 7)


def end_of_week(day: date) -> date:
    return day + timedelta(days=7 - day.isoweekday())


def day_to_compare(begun: date, wanted: date) -> date:
    """Before a subject was begun its map is empty, which would make all look newly learnt."""
    return max(sunday_by(wanted), end_of_week(begun))


def change(before: str, now: str) -> int:
    """1 for up and -1 for down. A first level is a change only if it is secure."""
    if before in RISING and now in RISING:
        steps = RISING.index(Level(now)) - RISING.index(Level(before))
        return (steps > 0) - (steps < 0)
    return int(now == Level.SECURE)
