"""Where a child stands now and what there is to celebrate, for their home page and a game's end."""

from collections.abc import Collection
from dataclasses import dataclass

from accounts.models import Pupil
from games.facts.fact import TIMES_TABLES
from games.facts.learner import Learner
from games.facts.what_next import what_next
from games.path import choosing, diploma, parcels, presents
from games.path.awards import Metal, Shelf, medal_name, rung_named
from games.path.goal import Effort, effort_of
from games.path.stops import Stop
from games.play.homework import Progress, homework_of
from games.play.learners import learner
from games.spec.path import Rung

MOST_AT_ONCE = 3  # the others wait for the next game's end, or the next visit home


@dataclass(frozen=True)
class News:
    medals: list[tuple[Stop, Metal]]  # only the best at each stop
    rungs: list[tuple[Stop, Rung]]
    presents: list[presents.Present]
    has_diploma: bool
    offer: parcels.Offer | None  # it is news until the child has chosen
    names: list[str]  # of all the awards that it stands for

    def __bool__(self) -> bool:
        return bool(self.medals or self.rungs or self.presents or self.has_diploma or self.offer)


@dataclass(frozen=True)
class Today:
    shelf: Shelf
    learner: Learner
    effort: Effort
    homework: list[Progress]
    choice: choosing.Choice
    outfit: presents.Outfit
    news: News

    @property
    def is_enough(self) -> bool:
        return self.effort.is_enough and not self.choice.cannot_wait

    @property
    def next_stop(self) -> Stop:
        return self.choice.detour or Stop(TIMES_TABLES, what_next(self.learner).table)

    @property
    def has_present_waiting(self) -> bool:
        return parcels.can_be_earned(self.shelf, self.learner.today)


def today_of(shelf: Shelf) -> Today:
    pupil = shelf.pupil
    known, homework = learner(pupil), homework_of(pupil)
    effort = effort_of(pupil, since=known.today)
    choice = choosing.choose(shelf, known, homework)
    return Today(shelf, known, effort, homework, choice, presents.outfit_of(shelf), news_on(shelf))


def news_on(shelf: Shelf) -> News:
    """The first few awards that wait to be celebrated."""
    waiting = [name for name, award in shelf.awards.items() if not award.is_celebrated]
    medals = {medal_name(stop, metal): (stop, metal) for stop, metal in shelf.medals()}
    outdone = [
        name
        for name, (stop, metal) in medals.items()
        if name in waiting and metal is not shelf.best_medal(stop)
    ]
    passed_over = [*outdone, *parcels.unopened(shelf)]
    shown = [name for name in waiting if name not in passed_over][:MOST_AT_ONCE]
    return News(
        medals=[medals[name] for name in shown if name in medals],
        rungs=[found for name in shown if (found := rung_named(name))],
        presents=[presents.BY_AWARD[name] for name in shown if name in presents.BY_AWARD],
        has_diploma=diploma.AWARD_NAME in shown,
        offer=parcels.offer_on(shelf),
        names=[*shown, *outdone],
    )


def celebrate(pupil: Pupil, names: Collection[str]) -> None:
    """The child has been shown these awards, so they are news no more."""
    waiting = pupil.awards.filter(is_celebrated=False)
    waiting.filter(id__in=[award.id for award in waiting if award.name in names]).update(
        is_celebrated=True
    )
