"""A child's figures on one multiple."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import fsum, sqrt
from typing import cast

from games.catalogue.multiples.options import WARM_UP
from games.catalogue.multiples.rules import CARDS
from games.progress.metrics.evidence import GameEvidence, Kind, having, rate
from games.progress.metrics.hesitation import TimedMove, hesitation, is_as_quick_on_large_totals
from games.progress.metrics.multiples_turns import Slip, Turn
from games.progress.metrics.multiples_turns import observe as observe
from games.progress.metrics.skill import FEWEST_GAMES_FOR_LEVEL, Level, Skill, Trial
from games.rules.fields import Json

RECENT_GAMES = 10
RUSHED_MS = 1000
RUSHED_SHARE = 0.3
FEWEST_FOR_RUSHING = 15
SAFE_CARD_MULTIPLES = (3, 4)  # on others, merely playing the cards in order sets the hint off
Z_99 = 2.58
TRIPS_KEPT = 5

Games = Sequence[GameEvidence]


def rates(games: Games) -> Json:
    """The figures that are also shown week by week."""
    turns = _turns(games, Kind.OWN)
    return {
        **_errors(games, Kind.OWN),
        "hesitation": hesitation(_timed(turns)),
        "aided": _errors(games, Kind.AIDED),
        "team": _errors(games, Kind.TEAM),
    }


def summarise(topic: int, games: Games) -> Json:
    own = having(Kind.OWN, games)
    turns, checks, recent = _turns(own, Kind.OWN), _checks(own), own[-RECENT_GAMES:]
    trials = [] if topic == WARM_UP else list(_trials(topic, recent))
    skill = Skill(trials) if trials else None
    level = skill.level(len(own)) if skill else Level.UNCLEAR
    trips = Counter(Slip(*slip).made for game in own for slip in game.facts.get("slips", ()))
    hints_at_safe_cards = topic in SAFE_CARD_MULTIPLES and len(own) >= FEWEST_GAMES_FOR_LEVEL
    return {
        **rates(games),
        "skill": skill and skill.estimate(),
        "level": level.value,
        "level_days": len({game.started.date() for game in recent}),
        "checks": len(checks),
        "checks_right": sum(checks),
        "checks_skipped": sum(len(game.facts.get("skipped", ())) for game in games),
        "rushing": _is_rushing(turns),
        "safe_cards": _use_of_safe_cards(turns) if hints_at_safe_cards else None,
        "quick_on_large_totals": level is Level.SECURE
        and is_as_quick_on_large_totals(_timed(turns)),
        "trips": [{"total": made, "times": times} for made, times in trips.most_common(TRIPS_KEPT)],
    }


def headline(figures: Json) -> Json:
    kept = ("games", "choices", "errors", "error_rate", "chance_rate", "skill", "level")
    times = ("safe_ms", "non_safe_ms", "ratio", "low", "high")
    return {
        **{key: figures[key] for key in kept},
        "hesitation": {key: figures["hesitation"][key] for key in times},
    }


def strength(figures: Json) -> float | None:
    return figures["skill"]["mean"] if figures["skill"] else None


def _turns(games: Games, kind: Kind) -> list[Turn]:
    return [Turn._make(turn) for game in games for turn in game.facts.get(kind, ())]


def _checks(games: Games) -> list[bool]:
    return [right for game in games for right in game.facts.get("checks", ())]


def _errors(games: Games, kind: Kind) -> Json:
    choices = [turn for turn in _turns(games, kind) if turn.is_choice]
    errors = sum(turn.bust for turn in choices)
    return {
        "games": len(having(kind, games)),
        "choices": len(choices),
        "errors": errors,
        "error_rate": rate(errors, len(choices)),
        "chance_rate": rate(fsum(turn.busting / turn.hand_size for turn in choices), len(choices)),
    }


def _timed(turns: list[Turn]) -> list[TimedMove]:
    return [
        TimedMove(cast(float, turn.think_ms), turn.played_safe, turn.hand_size, turn.total)
        for turn in turns
        if turn.is_timed
    ]


def _trials(multiple: int, games: Games) -> Iterator[Trial]:
    for turn in _turns(games, Kind.OWN):
        if turn.is_scored:
            yield Trial(turn.busting / (turn.hand_size - turn.safe), failed=turn.bust)
    for right in _checks(games):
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
