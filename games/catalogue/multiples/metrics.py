"""A child's figures on one multiple."""

from collections import Counter
from collections.abc import Sequence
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
from games.catalogue.multiples.rules import busting, busts
from games.facts.knowledge import (
    RECENT_GAMES,
    TIMES_TABLE_EASE,
    USUAL_TABLE_SIZE,
    Knowledge,
    Level,
    Occasion,
    estimate,
)
from games.facts.observations import Observation
from games.progress.counting import FEWEST_GAMES_FOR_LEVEL, rate
from games.spec.metrics import Metrics, Played, lends_nothing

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
class Beyond:
    """Choices past the end of the times table. They never lower a level."""

    choices: int = 0
    errors: int = 0
    chance_rate: float | None = None


@dataclass(frozen=True, kw_only=True)
class MultipleFigures(Knowledge, Errors):
    played: int = 0  # games that the child took part in: alone, with an aid or in a team
    beyond: Beyond = Beyond()
    aided: Errors
    team: Errors
    hesitation: Hesitation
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
    turns = [turn for game in games for turn in game.own]
    checks, timed = [right for game in games for right in game.checks], _timed(turns)
    size = played[-1].times_up_to if played else USUAL_TABLE_SIZE
    occasions = [each for game in played if (each := _occasion(multiple, game)).observations]
    knowledge = estimate(TIMES_TABLE_EASE[:size], occasions)
    is_secure = knowledge.level is Level.SECURE
    trips = Counter(slip.made for game in games for slip in game.slips)
    hints_at_safe_cards = multiple in SAFE_CARD_MULTIPLES and len(own) >= FEWEST_GAMES_FOR_LEVEL
    return MultipleFigures(
        **vars(_errors([game.evidence.own for game in own])),
        aided=_errors([game.aided for game in games if game.aided]),
        team=_errors([game.team for game in games if game.team]),
        hesitation=hesitation(timed),
        **vars(knowledge),
        played=sum(bool(game.own or game.checks or game.aided or game.team) for game in games),
        beyond=_beyond(multiple, size, games),
        level_days=len({occasion.day for occasion in occasions[-RECENT_GAMES:]}),
        checks=len(checks),
        checks_right=sum(checks),
        checks_skipped=sum(len(game.skipped) for game in games),
        rushing=_is_rushing(turns),
        safe_cards=_use_of_safe_cards(turns) if hints_at_safe_cards else None,
        quick_on_large_totals=is_secure and is_as_quick_on_large_totals(timed),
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


def _occasion(multiple: int, game: Played[Evidence]) -> Occasion:
    evidence, size = game.evidence, game.times_up_to
    dodges = () if multiple == WARM_UP else evidence.dodges
    seen: list[Observation | None] = [
        *(each.observation(multiple, size) for each in dodges),
        *(each.observation(multiple, size) for each in evidence.searches),
        *(each for each in evidence.recalls if each.fact <= size),
    ]
    return Occasion(game.started.date(), [each for each in seen if each])


def _beyond(multiple: int, size: int, games: Sequence[Evidence]) -> Beyond:
    choices = [each for game in games for each in game.dodges if each.is_beyond(multiple, size)]
    errors = sum(busts(each.total, each.card, multiple) for each in choices)
    by_chance = fsum(len(busting(c.total, c.hand, multiple)) / len(c.hand) for c in choices)
    return Beyond(len(choices), errors, rate(by_chance, len(choices)))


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
    version=2,
    evidence_type=Evidence,
    figures_type=MultipleFigures,
    observe=observe,
    summarise=summarise,
    lends=lends_nothing,
    has_turnarounds=True,
    in_analyse=(
        *("games", "choices", "errors", "error_rate", "chance_rate", "skill", "level"),
        *(f"hesitation.{name}" for name in ("safe_ms", "non_safe_ms", "ratio", "low", "high")),
        *("sure", "facts", "beyond"),
    ),
    in_api=(
        *("games", "choices", "error_rate", "chance_rate", "skill", "level", "checks"),
        *("checks_right", "checks_skipped", "rushing", "hesitation", "errors"),
        *("sure", "facts", "beyond", "played"),
    ),
    more_columns=(
        *("played", "sure", "beyond.choices", "beyond.errors", "beyond.chance_rate"),
        *(
            f"facts.{times}.{name}"
            for times in range(1, len(TIMES_TABLE_EASE) + 1)
            for name in ("state", "met", "right")
        ),
    ),
)
