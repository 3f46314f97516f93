"""Think time: how much longer a card that needs arithmetic takes, and whether large totals do."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log, log2, sqrt
from statistics import median

from games.progress.counting import DECIMALS

FEWEST_SAFE = 8
FEWEST_NON_SAFE = 15
FLAT_SLOPE = 0.10
Z_90 = 1.645
# Beyond this the fit is singular in all but name, and exp() would overflow.
LARGEST_EXPONENT = 700


@dataclass(frozen=True)
class Hesitation:
    safe_ms: float | None
    non_safe_ms: float | None
    safe_moves: int
    non_safe_moves: int
    ratio: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class TimedMove:
    think_ms: float
    safe: bool
    hand_size: int
    total: int

    @property
    def log_total(self) -> float:
        return log2(max(self.total, 1))


def hesitation(moves: Sequence[TimedMove]) -> Hesitation:
    safe = [move.think_ms for move in moves if move.safe]
    non_safe = [move.think_ms for move in moves if not move.safe]
    ratio = low = high = None
    if len(safe) >= FEWEST_SAFE and len(non_safe) >= FEWEST_NON_SAFE:
        # Hand size and total are in the fit because children save safe cards for a small hand.
        terms = [(not move.safe, log(move.hand_size), move.log_total) for move in moves]
        if (fit := _first_effect(terms, moves)) and max(map(abs, fit)) < LARGEST_EXPONENT:
            ratio, low, high = (round(exp(value), DECIMALS) for value in fit)
    medians = [median(times) if times else None for times in (safe, non_safe)]
    return Hesitation(medians[0], medians[1], len(safe), len(non_safe), ratio, low, high)


def is_as_quick_on_large_totals(moves: Sequence[TimedMove]) -> bool:
    non_safe = [move for move in moves if not move.safe]
    if len(non_safe) < FEWEST_NON_SAFE:
        return False
    fit = _first_effect([(move.log_total, log(move.hand_size)) for move in non_safe], non_safe)
    return fit is not None and fit[2] < FLAT_SLOPE


def _first_effect(
    terms: Sequence[Sequence[float]], moves: Sequence[TimedMove]
) -> tuple[float, float, float] | None:
    """Least squares of ln t on the terms: the first's effect, low and high; None if singular."""
    import numpy as np  # here, so that web processes never pay for it

    design = np.array([[1, *row] for row in terms])
    rows, columns = design.shape
    effects, squares, rank, _ = np.linalg.lstsq(design, np.log([move.think_ms for move in moves]))
    if rank < columns:
        return None
    effect, sensitivity = float(effects[1]), np.linalg.pinv(design)[1]
    margin = Z_90 * sqrt(squares[0] / (rows - columns) * (sensitivity @ sensitivity))
    return effect, effect - margin, effect + margin
