"""A child's level on a subject now and some time ago, kept on its row so that SQL can count it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from games.facts.knowledge import Level

WEEK, MONTH = timedelta(days=7), timedelta(days=30)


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
