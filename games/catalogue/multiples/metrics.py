"""A child's figures on one multiple."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import fsum, sqrt

from games.catalogue.multiples.cards import CARDS, busting, busts
from games.catalogue.multiples.evidence import Evidence, Turn, observe
from games.catalogue.multiples.hesitation import Hesitation, hesitation, is_as_quick_on_large_totals
from games.catalogue.multiples.options import WARM_UP
from games.facts.fact import TIMES
from games.facts.observations import Helped, Observation
from games.facts.occasions import Occasion, occasion_of
from games.progress.counting import FEWEST_GAMES_FOR_LEVEL, rate
from games.spec.metrics import Metrics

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

    choices: int
    errors: int
    chance_rate: float | None


@dataclass(frozen=True, kw_only=True)
class MultipleFigures(Errors):
    played: int  # games that the child took part in: alone, with an aid or in a team
    beyond: Beyond
    aided: Errors
    team: Errors
    hesitation: Hesitation
    checks: int
    checks_right: int
    checks_skipped: int
    rushing: bool
    safe_cards: str | None
    quick_on_large_totals: bool
    trips: tuple[Trip, ...]


def facts_met(multiple: int, day: date, evidence: Evidence, times_up_to: int) -> Occasion:
    dodges = () if multiple == WARM_UP else evidence.dodges
    seen: list[Observation | None] = [
        *(each.observation(multiple, times_up_to) for each in dodges),
        *(each.observation(multiple, times_up_to) for each in evidence.searches),
        *(_helped(total, multiple, times_up_to) for total in evidence.helped_on),
    ]
    typed = occasion_of(day, evidence.answers, times_up_to)
    return typed._replace(seen=[*((multiple, each) for each in seen if each), *typed.seen])


def _helped(total: int, multiple: int, times_up_to: int) -> Helped | None:
    reached = ((total + card) // multiple for card in busting(total, CARDS, multiple))
    facts = tuple(times for times in reached if times <= times_up_to)
    return Helped(facts) if facts else None


def count(multiple: int, games: Sequence[Evidence], times_up_to: int) -> MultipleFigures:
    own = _errors([game.own for game in games if game.own or game.checks])
    turns = [turn for game in games for turn in game.own]
    timed = [turn for turn in turns if turn.is_timed]
    trips = Counter(slip.made for game in games for slip in game.slips)
    hints = multiple in SAFE_CARD_MULTIPLES and own.games >= FEWEST_GAMES_FOR_LEVEL
    return MultipleFigures(
        **vars(own),
        played=sum(bool(game.own or game.checks or game.aided or game.team) for game in games),
        aided=_errors([game.aided for game in games if game.aided]),
        team=_errors([game.team for game in games if game.team]),
        beyond=_beyond(multiple, games, times_up_to),
        hesitation=hesitation(timed),
        checks=sum(len(game.checks) for game in games),
        checks_right=sum(sum(game.checks) for game in games),
        checks_skipped=sum(len(game.skipped) for game in games),
        rushing=_is_rushing(turns),
        safe_cards=_use_of_safe_cards(turns) if hints else None,
        quick_on_large_totals=is_as_quick_on_large_totals(timed),
        trips=tuple(Trip(*each) for each in trips.most_common(TRIPS_KEPT)),
    )


def _errors(games: Sequence[Sequence[Turn]]) -> Errors:
    choices = [turn for turns in games for turn in turns if turn.is_choice]
    errors = sum(turn.bust for turn in choices)
    by_chance = fsum(turn.busting / turn.hand_size for turn in choices)
    rates = rate(errors, len(choices)), rate(by_chance, len(choices))
    return Errors(len(games), len(choices), errors, *rates)


def _beyond(multiple: int, games: Sequence[Evidence], times_up_to: int) -> Beyond:
    choices = [c for game in games for c in game.dodges if c.is_beyond(multiple, times_up_to)]
    errors = sum(busts(each.total, each.card, multiple) for each in choices)
    by_chance = fsum(len(busting(c.total, c.hand, multiple)) / len(c.hand) for c in choices)
    return Beyond(len(choices), errors, rate(by_chance, len(choices)))


def _is_rushing(turns: Sequence[Turn]) -> bool:
    thought = [turn.think_ms for turn in turns if turn.is_scored]
    rushed = sum(ms is not None and ms < RUSHED_MS for ms in thought)
    return len(thought) >= FEWEST_FOR_RUSHING and rushed / len(thought) > RUSHED_SHARE


def _use_of_safe_cards(turns: Sequence[Turn]) -> str | None:
    """Whether safe cards are played "first" or kept for "last" more than chance would have it."""
    picks = [
        (turn.played_safe, turn.safe / (turn.hand_size - turn.busting))
        for turn in turns
        if not turn.bust and 0 < turn.safe < turn.hand_size - turn.busting
    ]
    variance = sum(p * (1 - p) for _, p in picks)
    z = sum(safe - p for safe, p in picks) / sqrt(variance) if variance else 0
    return None if abs(z) <= Z_99 else "first" if z > 0 else "last"


METRICS = Metrics(
    version=5,
    evidence_type=Evidence,
    figures_type=MultipleFigures,
    observe=observe,
    count=count,
    facts_met=facts_met,
    in_analyse=(
        *("games", "choices", "errors", "error_rate", "chance_rate", "skill", "level"),
        *(f"hesitation.{name}" for name in ("safe_ms", "non_safe_ms", "ratio", "low", "high")),
        *("sure", "facts", "beyond", "by_heart"),
    ),
    in_api=(
        *("games", "choices", "error_rate", "chance_rate", "skill", "level", "checks"),
        *("checks_right", "checks_skipped", "rushing", "hesitation", "errors"),
        *("sure", "facts", "beyond", "played", "by_heart"),
    ),
    more_columns=(
        *("played", "sure", "beyond.choices", "beyond.errors", "beyond.chance_rate"),
        *(f"facts.{times}.{name}" for times in TIMES for name in ("state", "met", "right")),
    ),
)
