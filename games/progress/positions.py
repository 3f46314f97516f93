"""The positions that tripped a class up most on its latest day of play. No name goes with them."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import NamedTuple

from accounts.models import SchoolClass
from games.catalogue.multiples.rules import Multiples
from games.catalogue.tens.rules import smallest_set
from games.progress.metrics import tens
from games.progress.metrics.evidence import Kind
from games.progress.metrics.multiples_turns import Slip
from games.progress.models import Evidence
from games.rules.fields import Json

MOST_SHOWN = 5


class Position(NamedTuple):
    game: str
    topic: int
    total: int | None
    cards: list[Json]
    answers: list[str]


def most_missed(school_class: SchoolClass) -> tuple[date | None, list[tuple[Position, int]]]:
    """The day, and its positions with how often that multiple or set was missed."""
    zone = school_class.school.zone
    evidence = Evidence.objects.filter(summary__pupil__in=school_class.pupils)
    starts = evidence.order_by("-table__started_at").values_list("table__started_at", flat=True)
    if (latest := starts.first()) is None:
        return None, []
    day = latest.astimezone(zone).date()
    that_day = evidence.filter(table__started_at__gte=datetime.combine(day, time(), zone))
    alike: defaultdict[object, list[Position]] = defaultdict(list)
    for game, topic, facts in that_day.order_by("id").values_list(
        "summary__game", "summary__topic", "facts"
    ):
        for missed, position in _positions(game, topic, facts):
            alike[missed].append(position)
    ranked = sorted(alike.values(), key=len, reverse=True)[:MOST_SHOWN]
    return day, [(positions[0], len(positions)) for positions in ranked]


def _positions(game: str, topic: int, facts: Json) -> Iterator[tuple[object, Position]]:
    if game == Multiples.name:
        for made, total, hand in map(Slip._make, facts.get("slips", ())):
            busting = [card for card in hand if (total + card) % topic == 0]
            cards = [{"value": card, "marked": card in busting} for card in hand]
            sums = [
                f"{total} + {c} = {total + c} = {(total + c) // topic} × {topic}" for c in busting
            ]
            yield (topic, made), Position(game, topic, total, cards, sums)
        return
    for turn in map(tens.Turn._make, facts.get(Kind.OWN, ())):
        if turn.missed:
            hidden = smallest_set(turn.hand)
            cards = [
                {"value": card, "marked": turn.hand[:index].count(card) < hidden.count(card)}
                for index, card in enumerate(turn.hand)
            ]
            answer = f"{' + '.join(map(str, hidden))} = {sum(hidden)}"
            yield hidden, Position(game, topic, None, cards, [answer])
