"""Sums over some games of Multiples. Those of two stretches of games can simply be added."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from games.catalogue.multiples.evidence import Evidence, Turn
from games.catalogue.multiples.hesitation import TimedMove, Timings, timings
from games.catalogue.multiples.rules import busting, busts
from games.spec.metrics import Played

RUSHED_MS = 1000
# Shares are counted in whole units this small, so that no order of adding rounds differently.
UNITS = 2**56


@dataclass(frozen=True)
class Choices:
    games: int
    choices: int
    errors: int
    by_chance: int  # errors to expect of blind tapping, in UNITS


@dataclass(frozen=True)
class SafePicks:
    """Of turns on which both a safe card and another would do."""

    more_than_expected: float
    variance: float


@dataclass(frozen=True)
class Tally:
    played: int
    own: Choices
    aided: Choices
    team: Choices
    beyond: Choices
    safe: Timings
    non_safe: Timings
    checks: int
    checks_right: int
    checks_skipped: int
    needed_thought: int
    rushed: int
    safe_picks: SafePicks
    trips: tuple[int, ...]  # each total that the child did not see coming


def tally(multiple: int, played: Sequence[Played[Evidence]]) -> Tally:
    games = [game.evidence for game in played]
    turns = [turn for game in games for turn in game.own]
    timed = [
        TimedMove(cast(float, turn.think_ms), turn.played_safe, turn.hand_size, turn.total)
        for turn in turns
        if turn.is_timed
    ]
    thought = [turn.think_ms for turn in turns if turn.is_scored]
    return Tally(
        played=sum(bool(game.own or game.checks or game.aided or game.team) for game in games),
        own=_choices([game.own for game in games if game.own or game.checks]),
        aided=_choices([game.aided for game in games if game.aided]),
        team=_choices([game.team for game in games if game.team]),
        beyond=_beyond(multiple, played),
        safe=timings(timed, safe=True),
        non_safe=timings(timed, safe=False),
        checks=sum(len(game.checks) for game in games),
        checks_right=sum(sum(game.checks) for game in games),
        checks_skipped=sum(len(game.skipped) for game in games),
        needed_thought=len(thought),
        rushed=sum(time is not None and time < RUSHED_MS for time in thought),
        safe_picks=_safe_picks(turns),
        trips=tuple(slip.made for game in games for slip in game.slips),
    )


def _choices(games: Sequence[Sequence[Turn]]) -> Choices:
    choices = [turn for turns in games for turn in turns if turn.is_choice]
    by_chance = sum(int(turn.busting / turn.hand_size * UNITS) for turn in choices)
    return Choices(len(games), len(choices), sum(turn.bust for turn in choices), by_chance)


def _beyond(multiple: int, played: Sequence[Played[Evidence]]) -> Choices:
    choices = [
        choice
        for game in played
        for choice in game.evidence.dodges
        if choice.is_beyond(multiple, game.times_up_to)
    ]
    errors = sum(busts(each.total, each.card, multiple) for each in choices)
    shares = (len(busting(each.total, each.hand, multiple)) / len(each.hand) for each in choices)
    return Choices(len(played), len(choices), errors, sum(int(each * UNITS) for each in shares))


def _safe_picks(turns: list[Turn]) -> SafePicks:
    picks = [
        (turn.played_safe, turn.safe / (turn.hand_size - turn.busting))
        for turn in turns
        if not turn.bust and 0 < turn.safe < turn.hand_size - turn.busting
    ]
    return SafePicks(sum(safe - p for safe, p in picks), sum(p * (1 - p) for _, p in picks))
