"""A child's games on one subject, as a list from which a range of indexes picks some out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta, tzinfo
from hashlib import blake2s
from itertools import accumulate

from games.progress.scope import Scope
from games.progress.standing import end_of_week
from schoolgames.common import sql

GAMES_IN_A_STRETCH = 10
MARKS = 2**62

Game = tuple[int, str]  # the id of its evidence, and its start as the database writes it


class Series:
    """Those in one setting, oldest first. There may be thousands, so few of them are looked at."""

    def __init__(self, games: list[Game], marks: Mapping[int, int], zone: tzinfo) -> None:
        self.games, self.zone = games, zone
        self._marks = list(accumulate([marks[id_] for id_, _ in games], initial=0))

    def mark(self, picked: range) -> int:
        """The same games have the same mark, in whichever series."""
        return (self._marks[picked.stop] - self._marks[picked.start]) % MARKS

    def __getitem__(self, picked: range) -> list[Game]:
        return self.games[picked.start : picked.stop]

    def day(self, index: int) -> date:
        return self._day_of(self.games[index])

    def until(self, day: date) -> range:
        return range(bisect_right(self.games, day, key=self._day_of))

    def since(self, day: date) -> range:
        return range(bisect_left(self.games, day, key=self._day_of), len(self.games))

    def within(self, scope: Scope, today: date) -> range:
        picked = self.since(scope.first_day(today))
        return self.until(scope.last_day)[picked.start :] if scope.dates else picked

    def weeks(self, picked: range) -> Iterator[tuple[date, range]]:
        """Those with play, by Monday."""
        while picked:
            sunday = end_of_week(self.day(picked.start))
            games = self.until(sunday).stop - picked.start
            yield sunday - timedelta(days=6), picked[:games]
            picked = picked[games:]

    def _day_of(self, game: Game) -> date:
        return in_zone(game[1], self.zone).date()


def marks_of(games: list[Game], salt: str) -> dict[int, int]:
    """By evidence id. They are added up, and with `hash()` 1 and 4 would often equal 2 and 3."""
    texts = {id_: f"{id_} {started} {salt}".encode() for id_, started in games}
    return {id_: int.from_bytes(blake2s(text).digest()[:8]) for id_, text in texts.items()}


def in_zone(written: str, zone: tzinfo) -> datetime:
    started: datetime = sql.moment(datetime.fromisoformat(written))
    return started.astimezone(zone)


def stretches(picked: range) -> list[range]:
    """Cut at every tenth game, so that new games and other periods share all but the ends."""
    size = GAMES_IN_A_STRETCH
    cuts = [picked.start, *range(picked.start // size * size + size, picked.stop, size)]
    return list(map(range, cuts, [*cuts[1:], picked.stop]))


def split_off_last_stretch(picked: range) -> tuple[range, range]:
    last = stretches(picked)[-1]
    return range(picked.start, last.start), last
