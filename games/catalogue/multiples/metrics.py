"""A child's figures on one multiple."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from typing import cast

from games.catalogue.multiples.evidence import Evidence, Turn, observe
from games.catalogue.multiples.hesitation import (
    Hesitation,
    TimedMove,
    hesitation,
    is_as_quick_on_large_totals,
)
from games.catalogue.multiples.options import WARM_UP
from games.catalogue.multiples.rules import CARDS
from games.catalogue.multiples.skill import Posterior, Skill, Trial
from games.facts.knowledge import Level
from games.progress.counting import FEWEST_GAMES_FOR_LEVEL, rate
from games.spec.metrics import Metrics, Played

RECENT_GAMES = 10
RUSHED_MS = 1000
RUSHED_SHARE = 0.3
FEWEST_FOR_RUSHING = 15
SAFE_CARD_MULTIPLES = (3, 4)  # on others, merely playing the cards in order sets the hint off
Z_99 = 2.58
TRIPS_KEPT = 5


@dataclass(frozen=True)
class Errors:
    games: int
    choices: int
    errors: int
    error_rate: float | None
    chance_rate: float | None


@dataclass(frozen=True)
class Trip:
    total: int
    times: int


@dataclass(frozen=True)
class MultipleFigures(Errors):
    aided: Errors
    team: Errors
    hesitation: Hesitation
    skill: Skill | None
    level: Level
    level_days: int  # on how many days the games behind the level were played
    checks: int
    checks_right: int
    checks_skipped: int
    rushing: bool
    safe_cards: str | None
    quick_on_large_totals: bool
    trips: tuple[Trip, ...]

    @property
    def strength(self) -> float | None:
        return self.skill.mean if self.skill else None


def summarise(multiple: int, played: Sequence[Played[Evidence]]) -> MultipleFigures:
    games = [game.evidence for game in played]
    own = [game for game in played if game.evidence.own or game.evidence.checks]
    turns, recent = [turn for game in games for turn in game.own], own[-RECENT_GAMES:]
    checks, timed = [right for game in games for right in game.checks], _timed(turns)
    trials = [] if multiple == WARM_UP else list(_trials(multiple, recent))
    posterior = Posterior(trials) if trials else None
    level = posterior.level(len(own)) if posterior else Level.UNCLEAR
    trips = Counter(slip.made for game in games for slip in game.slips)
    hints_at_safe_cards = multiple in SAFE_CARD_MULTIPLES and len(own) >= FEWEST_GAMES_FOR_LEVEL
    return MultipleFigures(
        **vars(_errors([game.evidence.own for game in own])),
        aided=_errors([game.aided for game in games if game.aided]),
        team=_errors([game.team for game in games if game.team]),
        hesitation=hesitation(timed),
        skill=posterior.estimate() if posterior else None,
        level=level,
        level_days=len({game.started.date() for game in recent}),
        checks=len(checks),
        checks_right=sum(checks),
        checks_skipped=sum(len(game.skipped) for game in games),
        rushing=_is_rushing(turns),
        safe_cards=_use_of_safe_cards(turns) if hints_at_safe_cards else None,
        quick_on_large_totals=level is Level.SECURE and is_as_quick_on_large_totals(timed),
        trips=tuple(Trip(made, times) for made, times in trips.most_common(TRIPS_KEPT)),
    )


def _errors(games: Sequence[Sequence[Turn]]) -> Errors:
    choices = [turn for turns in games for turn in turns if turn.is_choice]
    count, errors = len(choices), sum(turn.bust for turn in choices)
    by_chance = fsum(turn.busting / turn.hand_size for turn in choices)
    return Errors(len(games), count, errors, rate(errors, count), rate(by_chance, count))


def _timed(turns: list[Turn]) -> list[TimedMove]:
    return [
        TimedMove(cast(float, turn.think_ms), turn.played_safe, turn.hand_size, turn.total)
        for turn in turns
        if turn.is_timed
    ]


def _trials(multiple: int, games: Sequence[Played[Evidence]]) -> Iterator[Trial]:
    for turn in (turn for game in games for turn in game.evidence.own if turn.is_scored):
        yield Trial(turn.busting / (turn.hand_size - turn.safe), failed=turn.bust)
    for right in (right for game in games for right in game.evidence.checks):
        yield Trial(1 - 1 / min(multiple, len(CARDS)), failed=not right)


def _is_rushing(turns: list[Turn]) -> bool:
    times = [turn.think_ms for turn in turns if turn.is_scored]
    rushed = sum(time is not None and time < RUSHED_MS for time in times)
    return len(times) >= FEWEST_FOR_RUSHING and rushed / len(times) > RUSHED_SHARE


def _use_of_safe_cards(turns: list[Turn]) -> str | None:
    """Whether safe cards are played "first" or kept for "last" more than chance would have it."""
    picks = [
        (turn.played_safe, turn.safe / (turn.hand_size - turn.busting))
        for turn in turns
        if not turn.bust and 0 < turn.safe < turn.hand_size - turn.busting
    ]
    if not picks:
        return None
    z = fsum(safe - p for safe, p in picks) / sqrt(fsum(p * (1 - p) for _, p in picks))
    return None if abs(z) <= Z_99 else "first" if z > 0 else "last"


METRICS = Metrics(
    version=1,
    evidence_type=Evidence,
    figures_type=MultipleFigures,
    observe=observe,
    summarise=summarise,
    in_analyse=(
        *("games", "choices", "errors", "error_rate", "chance_rate", "skill", "level"),
        *(f"hesitation.{name}" for name in ("safe_ms", "non_safe_ms", "ratio", "low", "high")),
    ),
    in_api=(
        *("games", "choices", "error_rate", "chance_rate", "skill", "level", "checks"),
        *("checks_right", "checks_skipped", "rushing", "hesitation", "errors"),
    ),
    more_columns=(),
)
