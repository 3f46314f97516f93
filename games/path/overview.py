"""The map and the fact map, as a child sees them: what they have, and never a level."""

from typing import NamedTuple

from games.facts.fact import TIMES_TABLES
from games.facts.few import lately_learnt
from games.facts.knowledge import FactRecord, FactState, Mastery, Recall, unseen
from games.facts.learner import Learner
from games.path.awards import Metal, Shelf
from games.path.stops import Stop, other_stops, table_stops


class Square(NamedTuple):
    """It fills in once when its fact is known, and again when that is by heart."""

    sum: str
    answer: int
    is_met: bool
    is_known: bool
    is_by_heart: bool


class Spot(NamedTuple):
    stop: Stop
    metal: Metal | None
    is_next: bool
    squares: list[Square]


def map_of(shelf: Shelf, learner: Learner, next_stop: Stop) -> list[Spot]:
    """Adding comes before multiplying. A medal for an unlisted table keeps a place at the end."""
    stops = [*other_stops(), *table_stops(learner.table_order), *(s for s, _ in shelf.medals())]
    return [
        Spot(stop, shelf.best_medal(stop), stop == next_stop, squares_of(learner, stop))
        for stop in dict.fromkeys(stops)
    ]


def squares_of(learner: Learner, stop: Stop) -> list[Square]:
    return [
        Square(
            *stop.path.sum_of(stop.topic, number),
            is_met=fact.state is not FactState.UNSEEN,
            is_known=fact.state is FactState.KNOWN,
            is_by_heart=fact.recall is Recall.BY_HEART,
        )
        for number, fact in _facts_at(stop, learner).items()
    ]


def few_squares(learner: Learner) -> list[Square]:
    """Of a child who is kept to a few facts: the latest that have filled in, and then those."""
    facts = [*lately_learnt(learner), *learner.few]
    return [squares_of(learner, Stop(TIMES_TABLES, table))[times - 1] for times, table in facts]


def _facts_at(stop: Stop, learner: Learner) -> dict[int, Mastery]:
    if stop.is_table:
        return learner.facts_of(stop.topic)
    not_met = dict(enumerate(map(unseen, stop.spec.metrics.own_facts), start=1))
    return not_met | learner.knows(stop.game, stop.topic).facts


def count_known(record: FactRecord) -> int:
    """In all games. 7 x 8 and 8 x 7 count once."""
    others = (known.count(FactState.KNOWN) for known in record.games.values())
    return record.count(FactState.KNOWN) + sum(others)


def other_facts(learner: Learner) -> dict[Stop, list[Square]]:
    return {stop: squares for stop in other_stops() if (squares := squares_of(learner, stop))}


def fact_map(learner: Learner) -> dict[Stop, list[Square]]:
    return {stop: squares_of(learner, stop) for stop in table_stops(sorted(learner.table_order))}
