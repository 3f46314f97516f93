"""A child's figures on Tens, at one hand size."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple, cast

from games.catalogue.tens.rules import Lay, Tens, Verdict, best_set
from games.progress.metrics.evidence import (
    FEWEST_EVENTS,
    GameEvidence,
    Kind,
    having,
    owners,
    rate,
    settled_interval,
)
from games.rules.fields import Json
from games.rules.records import Replay, Step

SET_SIZES = ("2", "3", "4+")

Games = Sequence[GameEvidence]


class Turn(NamedTuple):
    hand: Sequence[int]
    most_points: int  # of the best set in hand; 0 if there is none
    first_lay: int  # its number of cards; 0 if the turn began with a draw
    first_lay_wrong: bool
    points: int
    missed: bool
    think_ms: float | None  # of the first event, unless it was interrupted

    @property
    def bonds(self) -> list[int]:
        """The smaller card of each pair in hand that makes ten."""
        return [
            low
            for low in range(1, 6)
            if low in self.hand and self.hand.count(10 - low) > (low == 5)
        ]


def observe(played: Replay) -> dict[str, Json]:
    seen: defaultdict[str, defaultdict[str, list[Turn]]] = defaultdict(lambda: defaultdict(list))
    own_events: Counter[str] = Counter()
    for steps in _steps_by_turn(played):
        for pupil, kind in set.intersection(*(set(owners(step)) for step in steps)):
            seen[pupil][kind].append(_turn(steps))
            own_events[pupil] += len(steps) * (kind is Kind.OWN)
    for pupil, facts in seen.items():
        if own_events[pupil] < FEWEST_EVENTS:
            facts.pop(Kind.OWN, None)
    return {pupil: dict(facts) for pupil, facts in seen.items() if facts}


def _steps_by_turn(played: Replay) -> Iterator[list[Step]]:
    turn: list[Step] = []
    for step in played.steps:
        if turn and not cast(Tens, step.before).second_try:
            yield turn
            turn = []
        turn.append(step)
    if turn:
        yield turn


def _turn(steps: list[Step]) -> Turn:
    first, last = steps[0], steps[-1]
    hand = cast(Tens, first.before).hands[first.seat]
    return Turn(
        hand=hand,
        most_points=sum(best_set(hand)),
        first_lay=len(first.move.cards) if isinstance(first.move, Lay) else 0,
        first_lay_wrong=first.verdict is Verdict.WRONG_SUM,
        points=sum(cast(Lay, last.move).cards) if last.verdict is Verdict.OK else 0,
        missed=last.verdict is Verdict.MISSED,
        think_ms=None if first.interrupted else first.think_ms,
    )


def rates(games: Games) -> Json:
    """The figures that are also shown week by week."""
    right = [
        turn for turn in _turns(games, Kind.OWN) if turn.first_lay and not turn.first_lay_wrong
    ]
    times: dict[str, list[float]] = {size: [] for size in SET_SIZES}
    for turn in right:
        if turn.think_ms is not None:
            times[SET_SIZES[min(turn.first_lay, 4) - 2]].append(turn.think_ms)
    return {
        **_mistakes(games, Kind.OWN),
        "times": [
            {"set_size": size, "median_ms": median(found) if found else None, "lays": len(found)}
            for size, found in times.items()
        ],
        "aided": _mistakes(games, Kind.AIDED),
        "team": _mistakes(games, Kind.TEAM),
    }


def summarise(topic: int, games: Games) -> Json:
    turns, figures = _turns(games, Kind.OWN), rates(games)
    held = [turn for turn in turns if turn.most_points]
    scoring = [turn for turn in turns if turn.points]
    bonds = Counter(bond for turn in held if turn.missed for bond in turn.bonds)
    return {
        **figures,
        "wrong_sum_interval": settled_interval(figures["wrong_sums"], figures["lays"]),
        "missed_interval": settled_interval(figures["missed"], figures["sets_held"]),
        "with_a_pair": _missed([turn for turn in held if turn.bonds]),
        "larger_only": _missed([turn for turn in held if not turn.bonds]),
        "bonds_missed": [{"low": low, "times": times} for low, times in sorted(bonds.items())],
        "points_share": rate(sum(t.points for t in scoring), sum(t.most_points for t in scoring)),
    }


def headline(figures: Json) -> Json:
    return {key: figures[key] for key in ("games", "wrong_sum_rate", "missed_rate")}


def strength(figures: Json) -> float | None:
    return rate(figures["lays"] - figures["wrong_sums"], figures["lays"] + figures["missed"])


def _turns(games: Games, kind: Kind) -> list[Turn]:
    return [Turn._make(turn) for game in games for turn in game.facts.get(kind, ())]


def _missed(turns: list[Turn]) -> Json:
    held, missed = sum(bool(t.most_points) for t in turns), sum(t.missed for t in turns)
    return {"sets_held": held, "missed": missed, "missed_rate": rate(missed, held)}


def _mistakes(games: Games, kind: Kind) -> Json:
    turns = _turns(games, kind)
    lays, wrong = sum(bool(t.first_lay) for t in turns), sum(t.first_lay_wrong for t in turns)
    return {
        "games": len(having(kind, games)),
        "lays": lays,
        "wrong_sums": wrong,
        "wrong_sum_rate": rate(wrong, lays),
        **_missed(turns),
    }
