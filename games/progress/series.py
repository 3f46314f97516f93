"""A child's games on one subject, as a list from which a range of indexes picks some out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import accumulate
from typing import NamedTuple

from games.progress.scope import Scope

GAMES_IN_A_STRETCH = 10
MARKS = 2**62


class Game(NamedTuple):
    evidence_id: int
    table_id: str
    started: datetime  # in the school's time zone
    mark: int  # it changes with anything that would change what the game adds to the figures


class Series:
    """Those in one setting, oldest first."""

    def __init__(self, games: list[Game]) -> None:
        self.games, self.days = games, [game.started.date() for game in games]
        self._marks = list(accumulate((game.mark for game in games), initial=0))

    def mark(self, picked: range) -> int:
        """The same games have the same mark, in whichever series."""
        return (self._marks[picked.stop] - self._marks[picked.start]) % MARKS

    def __getitem__(self, picked: range) -> list[Game]:
        return self.games[picked.start : picked.stop]

    def until(self, day: date) -> range:
        return range(bisect_right(self.days, day))

    def within(self, scope: Scope, today: date) -> range:
        return self.until(scope.last_day)[bisect_left(self.days, scope.first_day(today)) :]

    def weeks(self, picked: range) -> Iterator[tuple[date, range]]:
        """Those with play, by Monday."""
        while picked:
            monday = self.days[picked.start] - timedelta(days=self.days[picked.start].weekday())
            games = bisect_left(self.days, monday + timedelta(weeks=1)) - picked.start
            yield monday, picked[:games]
            picked = picked[games:]


def stretches(picked: range) -> list[range]:
    """Cut at every tenth game, so that new games and other periods share all but the ends."""
    size = GAMES_IN_A_STRETCH
    cuts = [picked.start, *range(picked.start // size * size + size, picked.stop, size)]
    return list(map(range, cuts, [*cuts[1:], picked.stop]))


def split_off_last_stretch(picked: range) -> tuple[range, range]:
    cut = max((picked.stop - 1) // GAMES_IN_A_STRETCH * GAMES_IN_A_STRETCH, picked.start)
    return range(picked.start, cut), range(cut, picked.stop)
