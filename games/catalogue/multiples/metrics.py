"""A child's figures on one multiple."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

from games.catalogue.multiples.evidence import Evidence, observe
from games.catalogue.multiples.hesitation import Hesitation, hesitation, is_as_quick_on_large_totals
from games.catalogue.multiples.options import WARM_UP
from games.catalogue.multiples.tally import UNITS, Choices, SafePicks, Tally, tally
from games.facts.knowledge import TIMES_TABLE_EASE, Knowledge, Level, estimate, recent
from games.facts.observations import Observation, Occasion
from games.progress.counting import FEWEST_GAMES_FOR_LEVEL, rate
from games.spec.metrics import Metrics, Played, Tallies, lends_nothing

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


def occasion(multiple: int, game: Played[Evidence]) -> Occasion:
    evidence, size = game.evidence, game.times_up_to
    dodges = () if multiple == WARM_UP else evidence.dodges
    seen: list[Observation | None] = [
        *(each.observation(multiple, size) for each in dodges),
        *(each.observation(multiple, size) for each in evidence.searches),
        *(each for each in evidence.recalls if each.fact <= size),
    ]
    missed_at = {slip.made // multiple: slip.total for slip in evidence.slips if slip.total}
    return Occasion(game.started.date(), [each for each in seen if each], missed_at)


def figures(
    multiple: int, sums: Tally, newest_first: Iterable[Occasion], times_up_to: int
) -> MultipleFigures:
    occasions = recent(newest_first)
    knowledge = estimate(TIMES_TABLE_EASE[:times_up_to], occasions)
    is_secure, beyond = knowledge.level is Level.SECURE, _errors(sums.beyond)
    trips = Counter(sums.trips).most_common(TRIPS_KEPT)
    hints = multiple in SAFE_CARD_MULTIPLES and sums.own.games >= FEWEST_GAMES_FOR_LEVEL
    return MultipleFigures(
        **vars(_errors(sums.own)),
        **vars(knowledge),
        played=sums.played,
        aided=_errors(sums.aided),
        team=_errors(sums.team),
        beyond=Beyond(beyond.choices, beyond.errors, beyond.chance_rate),
        hesitation=hesitation(sums.safe, sums.non_safe),
        level_days=len({each.day for each in occasions}),
        checks=sums.checks,
        checks_right=sums.checks_right,
        checks_skipped=sums.checks_skipped,
        rushing=_is_rushing(sums),
        safe_cards=_use_of_safe_cards(sums.safe_picks) if hints else None,
        quick_on_large_totals=is_secure and is_as_quick_on_large_totals(sums.non_safe),
        trips=tuple(Trip(made, times) for made, times in trips),
    )


def _errors(sums: Choices) -> Errors:
    rates = (rate(errors, sums.choices) for errors in (sums.errors, sums.by_chance / UNITS))
    return Errors(sums.games, sums.choices, sums.errors, *rates)


def _is_rushing(sums: Tally) -> bool:
    moves = sums.needed_thought
    return moves >= FEWEST_FOR_RUSHING and sums.rushed / moves > RUSHED_SHARE


def _use_of_safe_cards(picks: SafePicks) -> str | None:
    """Whether safe cards are played "first" or kept for "last" more than chance would have it."""
    z = picks.more_than_expected / sqrt(picks.variance) if picks.variance else 0
    return None if abs(z) <= Z_99 else "first" if z > 0 else "last"


TALLIES = Tallies(tally_type=Tally, tally=tally, occasion=occasion, figures=figures)
METRICS = Metrics(
    version=3,
    evidence_type=Evidence,
    figures_type=MultipleFigures,
    observe=observe,
    tallies=TALLIES,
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
