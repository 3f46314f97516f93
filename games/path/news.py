"""What a child has earned and not yet celebrated."""

from dataclasses import dataclass

from accounts.models import Pupil
from games.path import diploma, ladder, presents
from games.path.awards import Metal, Shelf, medal_name, rung_named
from games.path.goal import Effort
from games.path.models import Award
from games.path.stops import Stop
from games.spec.path import Rung


@dataclass(frozen=True)
class News:
    medals: list[tuple[Stop, Metal]]  # only the best at each stop
    rungs: list[tuple[Stop, Rung]]
    presents: list[presents.Present]
    has_diploma: bool

    def __bool__(self) -> bool:
        return bool(self.medals or self.rungs or self.presents or self.has_diploma)


def up_to_date_shelf(pupil: Pupil, effort: Effort) -> Shelf:
    """With whatever the child's last games and medals have earned them."""
    shelf = Shelf(pupil)
    ladder.notice_wins(shelf)
    presents.hand_out(shelf, effort)
    diploma.hand_out(shelf)
    return shelf


def take_news(shelf: Shelf) -> News:
    """Each award is in it once: from now on it counts as celebrated."""
    names = [name for name, award in shelf.awards.items() if not award.is_celebrated]
    if names:
        Award.objects.filter(pupil=shelf.pupil, name__in=names).update(is_celebrated=True)
    return News(
        medals=[
            (stop, metal)
            for stop, metal in shelf.medals()
            if medal_name(stop, metal) in names and metal is shelf.best_medal(stop)
        ],
        rungs=[found for name in names if (found := rung_named(name))],
        presents=[presents.BY_AWARD[name] for name in names if name in presents.BY_AWARD],
        has_diploma=diploma.AWARD_NAME in names,
    )
