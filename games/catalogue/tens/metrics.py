"""A child's figures on Tens, at one hand size."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from games.catalogue.tens.evidence import Evidence, Turn, observe
from games.facts.knowledge import Level
from games.progress.counting import Interval, rate, settled_interval
from games.spec.metrics import Metrics, Played, lends_nothing

SET_SIZES = {2: "2", 3: "3", 4: "4+"}


@dataclass(frozen=True)
class Missed:
    sets_held: int
    missed: int
    missed_rate: float | None


@dataclass(frozen=True)
class Mistakes(Missed):
    games: int
    lays: int
    wrong_sums: int
    wrong_sum_rate: float | None


@dataclass(frozen=True)
class TimeToLay:
    set_size: str
    median_ms: float | None
    lays: int


@dataclass(frozen=True)
class MissedBond:
    low: int
    times: int


@dataclass(frozen=True)
class TensFigures(Mistakes):
    aided: Mistakes
    team: Mistakes
    times: tuple[TimeToLay, ...]
    wrong_sum_interval: Interval | None
    missed_interval: Interval | None
    with_a_pair: Missed
    larger_only: Missed
    bonds_missed: tuple[MissedBond, ...]
    points_share: float | None
    played: int = 0  # games that the child took part in: alone, with an aid or in a team

    @property
    def level(self) -> Level:
        return Level.UNCLEAR  # Tens gives none

    @property
    def strength(self) -> float | None:
        return rate(self.lays - self.wrong_sums, self.lays + self.missed)


def summarise(hand_size: int, played: Sequence[Played[Evidence]]) -> TensFigures:
    games = [game.evidence for game in played]
    own = _mistakes([game.own for game in games])
    turns = [turn for game in games for turn in game.own]
    held = [turn for turn in turns if turn.most_points]
    scoring = [turn for turn in turns if turn.points]
    bonds = Counter(bond for turn in held if turn.missed for bond in turn.bonds)
    return TensFigures(
        **vars(own),
        played=len(games),
        aided=_mistakes([game.aided for game in games]),
        team=_mistakes([game.team for game in games]),
        times=tuple(_time_to_lay(size, turns) for size in SET_SIZES),
        wrong_sum_interval=settled_interval(own.wrong_sums, own.lays),
        missed_interval=settled_interval(own.missed, own.sets_held),
        with_a_pair=_missed([turn for turn in held if turn.bonds]),
        larger_only=_missed([turn for turn in held if not turn.bonds]),
        bonds_missed=tuple(MissedBond(low, times) for low, times in sorted(bonds.items())),
        points_share=rate(sum(t.points for t in scoring), sum(t.most_points for t in scoring)),
    )


def _time_to_lay(size: int, turns: list[Turn]) -> TimeToLay:
    right = [t for t in turns if min(t.first_lay, max(SET_SIZES)) == size and not t.first_lay_wrong]
    times = [turn.think_ms for turn in right if turn.think_ms is not None]
    return TimeToLay(SET_SIZES[size], median(times) if times else None, len(times))


def _missed(turns: list[Turn]) -> Missed:
    held, missed = sum(bool(t.most_points) for t in turns), sum(t.missed for t in turns)
    return Missed(held, missed, rate(missed, held))


def _mistakes(games: list[tuple[Turn, ...]]) -> Mistakes:
    turns = [turn for game in games for turn in game]
    lays, wrong = sum(bool(t.first_lay) for t in turns), sum(t.first_lay_wrong for t in turns)
    return Mistakes(
        **vars(_missed(turns)),
        games=sum(map(bool, games)),
        lays=lays,
        wrong_sums=wrong,
        wrong_sum_rate=rate(wrong, lays),
    )


METRICS = Metrics(
    version=2,
    evidence_type=Evidence,
    figures_type=TensFigures,
    observe=observe,
    summarise=summarise,
    tallies=None,
    lends=lends_nothing,
    has_turnarounds=False,
    in_analyse=("games", "wrong_sum_rate", "missed_rate"),
    in_api=(
        "games",
        "lays",
        "wrong_sums",
        "wrong_sum_rate",
        "sets_held",
        "missed",
        "missed_rate",
        "played",
    ),
    more_columns=("played",),
)
