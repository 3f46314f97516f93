"""A child's level on a subject now and some time ago, kept on its row so that SQL can count it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from games.facts.knowledge import Level

WEEK, MONTH = timedelta(days=7), timedelta(days=30)
RISING = (Level.NEEDS_HELP, Level.DEVELOPING, Level.SECURE)


def standing_of(
    days: Sequence[date], today: date, level_after: Callable[[int], Level]
) -> dict[str, object]:
    """Fields of PupilTopic, from the days of its games and the level after so many of them."""

    def level_on(day: date) -> str:
        games = bisect_right(days, day)
        return level_after(games) if games else ""

    return {
        "last_played_on": max(days, default=None),
        "level": level_on(date.max),
        "level_a_week_ago": level_on(today - WEEK),
        "level_a_month_ago": level_on(today - MONTH),
    }


def change(before: str, now: str) -> int:
    """1 for up and -1 for down. A first level is a change only if it is secure."""
    if before in RISING and now in RISING:
        steps = RISING.index(Level(now)) - RISING.index(Level(before))
        return (steps > 0) - (steps < 0)
    return int(now == Level.SECURE)
