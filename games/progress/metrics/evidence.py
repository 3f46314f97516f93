"""Whose work an event is, and small sums that both games' metrics share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

from games.rules.fields import Json
from games.rules.records import Step

FEWEST_EVENTS = 3  # a game with fewer counting events of a child's is left out for that child
SETTLED_FROM = 20
Z_80 = 1.2816
DECIMALS = 4


class Kind(StrEnum):
    """Only a child's own, unaided work enters their metrics. The others are shown beside them."""

    OWN = "own"
    AIDED = "aided"
    TEAM = "team"


class GameEvidence(NamedTuple):
    started: datetime
    facts: Json


def owners(step: Step) -> Iterator[tuple[str, Kind]]:
    if step.pupil is not None:
        yield step.pupil, Kind.AIDED if step.aided else Kind.OWN
    for pupil in step.team:
        yield pupil, Kind.TEAM


def having(kind: Kind, games: Iterable[GameEvidence]) -> list[GameEvidence]:
    return [game for game in games if kind in game.facts]


def by_week(games: Iterable[GameEvidence]) -> dict[date, Sequence[GameEvidence]]:
    """By the Monday of each week with play."""
    weeks: defaultdict[date, list[GameEvidence]] = defaultdict(list)
    for game in games:
        weeks[game.started.date() - timedelta(days=game.started.weekday())].append(game)
    return dict(weeks)


def rate(part: float, whole: int) -> float | None:
    return round(part / whole, DECIMALS) if whole else None


def settled_interval(part: int, whole: int) -> Json | None:
    """The 80% Wilson interval, once there have been enough opportunities."""
    if whole < SETTLED_FROM:
        return None
    centre = (part + Z_80**2 / 2) / (whole + Z_80**2)
    margin = Z_80 * sqrt(part * (whole - part) / whole + Z_80**2 / 4) / (whole + Z_80**2)
    return {
        "low": round(max(centre - margin, 0), DECIMALS),
        "high": round(centre + margin, DECIMALS),
    }
