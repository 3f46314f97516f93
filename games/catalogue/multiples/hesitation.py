"""Think time: how much longer a card that needs arithmetic takes, and whether large totals do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import exp, log, log2, sqrt
from operator import mul
from statistics import median

from msgspec import Struct

from games.progress.counting import DECIMALS, Milliseconds

FEWEST_SAFE = 8
FEWEST_NON_SAFE = 15
FLAT_SLOPE = 0.10
Z_90 = 1.645
# Beyond this the fit is singular in all but name, and exp() would overflow.
LARGEST_EXPONENT = 700
SINGULAR_UNDER = 1e-12  # of the largest eigenvalue
TERMS = ONE, NOT_SAFE, LOG_HAND, LOG_TOTAL, LOG_TIME = range(5)
PAIRS = tuple(combinations_with_replacement(TERMS, 2))


@dataclass(frozen=True)
class Hesitation:
    safe_ms: Milliseconds | None
    non_safe_ms: Milliseconds | None
    safe_moves: int
    non_safe_moves: int
    ratio: float | None
    low: float | None
    high: float | None


class TimedMove(Struct, frozen=True):
    think_ms: Milliseconds
    safe: bool
    hand_size: int
    total: int

    @property
    def log_total(self) -> float:
        return log2(max(self.total, 1))


@dataclass(frozen=True)
class Timings:
    """Of the safe moves, or of the others: all that the medians and the fits need."""

    think_ms: tuple[Milliseconds, ...]
    sums: dict[int, float]  # of the products of each of PAIRS, by its index


def timings(moves: Iterable[TimedMove], *, safe: bool) -> Timings:
    chosen = [move for move in moves if move.safe is safe]
    rows = [(1, not safe, log(m.hand_size), m.log_total, log(m.think_ms)) for m in chosen]
    terms = list(zip(*rows, strict=True))
    sums = {n: sum(map(mul, terms[a], terms[b])) for n, (a, b) in enumerate(PAIRS)} if rows else {}
    return Timings(tuple(move.think_ms for move in chosen), sums)


def hesitation(safe: Timings, non_safe: Timings) -> Hesitation:
    counts = len(safe.think_ms), len(non_safe.think_ms)
    ratio = low = high = None
    if counts[0] >= FEWEST_SAFE and counts[1] >= FEWEST_NON_SAFE:
        # Hand size and total are in the fit because children save safe cards for a small hand.
        fit = _first_effect([NOT_SAFE, LOG_HAND, LOG_TOTAL], [safe, non_safe])
        if fit and max(map(abs, fit)) < LARGEST_EXPONENT:
            ratio, low, high = (round(exp(value), DECIMALS) for value in fit)
    medians = [median(each.think_ms) if each.think_ms else None for each in (safe, non_safe)]
    return Hesitation(medians[0], medians[1], *counts, ratio, low, high)


def is_as_quick_on_large_totals(non_safe: Timings) -> bool:
    if len(non_safe.think_ms) < FEWEST_NON_SAFE:
        return False
    fit = _first_effect([LOG_TOTAL, LOG_HAND], [non_safe])
    return fit is not None and fit[2] < FLAT_SLOPE


def _first_effect(terms: list[int], moves: Sequence[Timings]) -> tuple[float, float, float] | None:
    """Least squares of ln t on the terms: the first's effect, low and high; None if singular."""
    import numpy as np  # a web process seldom needs it

    sums, used = np.zeros((len(TERMS), len(TERMS))), [ONE, *terms]
    for index, (a, b) in enumerate(PAIRS):
        sums[a, b] = sums[b, a] = sum(each.sums[index] for each in moves)
    scales, axes = np.linalg.eigh(sums[used][:, used])
    if scales[0] < SINGULAR_UNDER * scales[-1]:
        return None
    inverse, with_time = axes / scales @ axes.T, sums[used, LOG_TIME]
    effects = inverse @ with_time
    unexplained = max(sums[LOG_TIME, LOG_TIME] - effects @ with_time, 0)
    margin = Z_90 * sqrt(unexplained / (sums[ONE, ONE] - len(used)) * inverse[1, 1])
    effect = float(effects[1])
    return effect, effect - margin, effect + margin
