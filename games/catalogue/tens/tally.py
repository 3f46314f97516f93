"""Sums over some games of Tens. Those of two stretches of games can simply be added."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.catalogue.tens.evidence import Evidence, Turn
from games.progress.counting import Milliseconds
from games.spec.metrics import Played

LARGEST_SET_TIMED_APART = 4


@dataclass(frozen=True)
class Held:
    sets: int
    missed: int


@dataclass(frozen=True)
class Tries:
    games: int
    lays: int
    wrong_sums: int
    held: Held


@dataclass(frozen=True)
class Tally:
    played: int
    own: Tries
    aided: Tries
    team: Tries
    with_a_pair: Held
    larger_only: Held
    bonds_missed: tuple[int, ...]
    # The think times of right first lays
    pairs_ms: tuple[Milliseconds, ...]
    threes_ms: tuple[Milliseconds, ...]
    larger_ms: tuple[Milliseconds, ...]
    points: int
    most_points: int  # on the turns that scored


def tally(hand_size: int, played: Sequence[Played[Evidence]]) -> Tally:
    games = [game.evidence for game in played]
    turns = [turn for game in games for turn in game.own]
    bonds = [(turn, turn.bonds) for turn in turns]
    return Tally(
        played=len(games),
        own=_tries([game.own for game in games]),
        aided=_tries([game.aided for game in games]),
        team=_tries([game.team for game in games]),
        with_a_pair=_held([turn for turn, held in bonds if held]),
        larger_only=_held([turn for turn, held in bonds if not held]),
        bonds_missed=tuple(bond for turn, held in bonds if turn.missed for bond in held),
        pairs_ms=_times(2, turns),
        threes_ms=_times(3, turns),
        larger_ms=_times(LARGEST_SET_TIMED_APART, turns),
        points=sum(turn.points for turn in turns),
        most_points=sum(turn.most_points for turn in turns if turn.points),
    )


def _times(size: int, turns: list[Turn]) -> tuple[float, ...]:
    return tuple(
        turn.think_ms
        for turn in turns
        if min(turn.first_lay, LARGEST_SET_TIMED_APART) == size
        and not turn.first_lay_wrong
        and turn.think_ms is not None
    )


def _held(turns: list[Turn]) -> Held:
    return Held(sum(bool(turn.most_points) for turn in turns), sum(turn.missed for turn in turns))


def _tries(games: list[tuple[Turn, ...]]) -> Tries:
    turns = [turn for game in games for turn in game]
    lays, wrong = sum(bool(t.first_lay) for t in turns), sum(t.first_lay_wrong for t in turns)
    return Tries(sum(map(bool, games)), lays, wrong, _held(turns))
