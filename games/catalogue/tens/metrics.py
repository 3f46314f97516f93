"""A child's figures on Tens, at one hand size."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from games.catalogue.tens.evidence import Evidence, observe
from games.catalogue.tens.facts import EASE, FACTS
from games.catalogue.tens.tally import Held, Tally, Tries, tally
from games.facts.knowledge import Knowledge, estimate, recent
from games.facts.observations import Occasion
from games.progress.counting import Interval, Milliseconds, rate, settled_interval
from games.spec.metrics import Metrics, Played, Tallies, lends_nothing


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
    median_ms: Milliseconds | None
    lays: int


@dataclass(frozen=True)
class MissedBond:
    low: int
    times: int


@dataclass(frozen=True, kw_only=True)
class TensFigures(Knowledge, Mistakes):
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
    level_days: int = 0  # on how many days the games behind the level were played

    @property
    def strength(self) -> float | None:
        return self.skill.mean if self.skill else None


def occasion(hand_size: int, game: Played[Evidence]) -> Occasion:
    seen = (turn.observation for turn in game.evidence.own)
    return Occasion(game.started.date(), [each for each in seen if each])


def figures(
    hand_size: int, sums: Tally, newest_first: Iterable[Occasion], times_up_to: int
) -> TensFigures:
    own, occasions = _mistakes(sums.own), recent(newest_first, observations=0)
    times = {"2": sums.pairs_ms, "3": sums.threes_ms, "4+": sums.larger_ms}
    bonds = sorted(Counter(sums.bonds_missed).items())
    return TensFigures(
        **vars(own),
        **vars(estimate(EASE, occasions)),
        played=sums.played,
        level_days=len({each.day for each in occasions}),
        aided=_mistakes(sums.aided),
        team=_mistakes(sums.team),
        times=tuple(TimeToLay(n, median(ms) if ms else None, len(ms)) for n, ms in times.items()),
        wrong_sum_interval=settled_interval(own.wrong_sums, own.lays),
        missed_interval=settled_interval(own.missed, own.sets_held),
        with_a_pair=_missed(sums.with_a_pair),
        larger_only=_missed(sums.larger_only),
        bonds_missed=tuple(MissedBond(low, count) for low, count in bonds),
        points_share=rate(sums.points, sums.most_points),
    )


def _missed(held: Held) -> Missed:
    return Missed(held.sets, held.missed, rate(held.missed, held.sets))


def _mistakes(tries: Tries) -> Mistakes:
    return Mistakes(
        **vars(_missed(tries.held)),
        games=tries.games,
        lays=tries.lays,
        wrong_sums=tries.wrong_sums,
        wrong_sum_rate=rate(tries.wrong_sums, tries.lays),
    )


TALLIES = Tallies(tally_type=Tally, tally=tally, occasion=occasion, figures=figures)
METRICS = Metrics(
    version=4,
    evidence_type=Evidence,
    figures_type=TensFigures,
    observe=observe,
    tallies=TALLIES,
    lends=lends_nothing,
    has_turnarounds=False,
    in_analyse=("games", "wrong_sum_rate", "missed_rate", "skill", "level", "sure", "facts"),
    in_api=(
        *("games", "lays", "wrong_sums", "wrong_sum_rate", "sets_held", "missed", "missed_rate"),
        *("played", "skill", "level", "sure", "facts"),
    ),
    more_columns=(
        *("played", "sure"),
        *(f"facts.{fact}.{name}" for fact in FACTS for name in ("state", "met", "right")),
    ),
)
