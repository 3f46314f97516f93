"""Skill: the probability k that a child checks a card instead of tapping blindly."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import exp, fsum, log

from games.facts.knowledge import Level
from games.progress.counting import DECIMALS, FEWEST_GAMES_FOR_LEVEL

GRID = tuple(percent / 100 for percent in range(1, 100, 2))
ROUNDING = 1e-12  # so that a probability exactly on a threshold reaches it


@dataclass(frozen=True)
class Skill:
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Trial:
    """One chance to go wrong: a scored move or a quick check."""

    blind_failure: float  # how often a child who does not check would fail it
    failed: bool

    def likelihood(self, k: float) -> float:
        failure = (1 - k) * self.blind_failure
        return failure if self.failed else 1 - failure


@cache  # there are only a hundred or so different trials
def _log_likelihoods(trial: Trial) -> tuple[float, ...]:
    return tuple(log(trial.likelihood(k)) for k in GRID)


class Posterior:
    """Of k, on a grid, from a flat prior."""

    def __init__(self, trials: Iterable[Trial]) -> None:
        logs = [0.0] * len(GRID)
        for trial, times in Counter(trials).items():
            added = zip(logs, _log_likelihoods(trial), strict=True)
            logs = [before + times * each for before, each in added]
        peak = max(logs)
        weights = [exp(value - peak) for value in logs]
        total = fsum(weights)
        self._posterior = {k: weight / total for k, weight in zip(GRID, weights, strict=True)}

    def estimate(self) -> Skill:
        mean = fsum(k * probability for k, probability in self._posterior.items())
        return Skill(round(mean, DECIMALS), self._quantile(0.1), self._quantile(0.9))

    def level(self, games: int) -> Level:
        if games < FEWEST_GAMES_FOR_LEVEL:
            return Level.UNCLEAR
        if self._between(0.70, 1) >= 0.90:
            return Level.SECURE
        if self._between(0, 0.50) >= 0.95:
            return Level.NEEDS_HELP
        if self._between(0.40, 0.86) >= 0.80:
            return Level.DEVELOPING
        return Level.UNCLEAR

    def _between(self, low: float, high: float) -> float:
        return fsum(p for k, p in self._posterior.items() if low < k < high) + ROUNDING

    def _quantile(self, share: float) -> float:
        cumulative = zip(GRID, accumulate(self._posterior.values()), strict=True)
        return next(k for k, reached in cumulative if reached + ROUNDING >= share)
