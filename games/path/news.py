"""What a child has earned and not yet celebrated."""

from dataclasses import dataclass

from games.path import diploma, ladder, presents
from games.path.awards import Metal, Shelf, medal_name, rung_named
from games.path.goal import Effort
from games.path.stops import Stop
from games.spec.path import Rung

MOST_AT_ONCE = 3  # the others wait for the next game's end, or the next visit home


@dataclass(frozen=True)
class News:
    medals: list[tuple[Stop, Metal]]  # only the best at each stop
    rungs: list[tuple[Stop, Rung]]
    presents: list[presents.Present]
    has_diploma: bool

    def __bool__(self) -> bool:
        return bool(self.medals or self.rungs or self.presents or self.has_diploma)


def take_news(shelf: Shelf, effort: Effort) -> News:
    """Adds to the shelf whatever the child's last games and medals have earned them.

    Each award is in the news once: from now on it counts as celebrated.
    """
    ladder.notice_wins(shelf)
    diploma.hand_out(shelf)
    presents.hand_out(shelf, effort)

    waiting = [name for name, award in shelf.awards.items() if not award.is_celebrated]
    medals = {medal_name(stop, metal): (stop, metal) for stop, metal in shelf.medals()}
    outdone = [
        name
        for name, (stop, metal) in medals.items()
        if name in waiting and metal is not shelf.best_medal(stop)
    ]
    shown = [name for name in waiting if name not in outdone][:MOST_AT_ONCE]
    if waiting:
        shelf.pupil.awards.filter(name__in=[*shown, *outdone]).update(is_celebrated=True)
    return News(
        medals=[medals[name] for name in shown if name in medals],
        rungs=[found for name in shown if (found := rung_named(name))],
        presents=[presents.BY_AWARD[name] for name in shown if name in presents.BY_AWARD],
        has_diploma=diploma.AWARD_NAME in shown,
    )
