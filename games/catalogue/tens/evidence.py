"""What one game of Tens shows of each child who played it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from games.catalogue.tens.rules import Lay, Tens, Verdict, best_set
from games.progress.counting import FEWEST_EVENTS, owners
from games.rules.records import Replay, Step
from games.spec.metrics import Kind


@dataclass(frozen=True)
class Turn:
    hand: tuple[int, ...]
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


@dataclass(frozen=True)
class Evidence:
    own: tuple[Turn, ...] = ()
    aided: tuple[Turn, ...] = ()
    team: tuple[Turn, ...] = ()


def observe(played: Replay) -> dict[str, Evidence]:
    seen: defaultdict[str, dict[str, tuple[Turn, ...]]] = defaultdict(dict)
    own_events: Counter[str] = Counter()
    for steps in _steps_by_turn(played):
        for pupil, kind in set.intersection(*(set(owners(step)) for step in steps)):
            seen[pupil][kind] = (*seen[pupil].get(kind, ()), _turn(steps))
            own_events[pupil] += len(steps) * (kind is Kind.OWN)
    for pupil, turns in seen.items():
        if own_events[pupil] < FEWEST_EVENTS:
            turns.pop(Kind.OWN, None)
    return {pupil: Evidence(**turns) for pupil, turns in seen.items() if turns}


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
