"""A child's figures on Tens, at one hand size."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from games.progress.metrics.evidence import FEWEST_EVENTS, GameEvidence, counts_for, rate
from games.rules.fields import Json
from games.rules.game import Verdict
from games.rules.records import Replay, Step
from games.rules.tens import Lay, Tens, holds_set


class Turn(NamedTuple):
    held_set: bool
    laid: bool
    first_lay_wrong: bool
    missed: bool


def observe(played: Replay) -> dict[str, Json]:
    turns: defaultdict[str, list[Turn]] = defaultdict(list)
    events: Counter[str] = Counter()
    for steps in _steps_by_turn(played):
        pupil = counts_for(steps[0])
        if pupil is None or any(counts_for(step) != pupil for step in steps):
            continue
        first = steps[0]
        events[pupil] += len(steps)
        turns[pupil].append(
            Turn(
                held_set=holds_set(cast(Tens, first.before).hands[first.seat]),
                laid=isinstance(first.move, Lay),
                first_lay_wrong=first.verdict is Verdict.WRONG_SUM,
                missed=steps[-1].verdict is Verdict.MISSED,
            )
        )
    return {pupil: {"turns": turns[pupil]} for pupil in turns if events[pupil] >= FEWEST_EVENTS}


def _steps_by_turn(played: Replay) -> Iterator[list[Step]]:
    turn: list[Step] = []
    for step in played.steps:
        if turn and not cast(Tens, step.before).second_try:
            yield turn
            turn = []
        turn.append(step)
    if turn:
        yield turn


def summarise(topic: int, games: Sequence[GameEvidence]) -> Json:
    turns = [Turn(*turn) for game in games for turn in game.facts["turns"]]
    lays, wrong = sum(turn.laid for turn in turns), sum(turn.first_lay_wrong for turn in turns)
    held, missed = sum(turn.held_set for turn in turns), sum(turn.missed for turn in turns)
    return {
        "games": len(games),
        "lays": lays,
        "wrong_sums": wrong,
        "wrong_sum_rate": rate(wrong, lays),
        "sets_held": held,
        "missed": missed,
        "missed_rate": rate(missed, held),
    }


def headline(figures: Json) -> Json:
    return {key: figures[key] for key in ("games", "wrong_sum_rate", "missed_rate")}


def strength(figures: Json) -> float | None:
    chances = figures["lays"] + figures["missed"]
    return rate(figures["lays"] - figures["wrong_sums"], chances)
