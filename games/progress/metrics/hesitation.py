"""Hesitation: how much longer a child thinks before a card that needs arithmetic."""

from collections.abc import Sequence
from math import exp, log, log2, sqrt
from statistics import median
from typing import NamedTuple

from games.progress.metrics.evidence import DECIMALS
from games.rules.fields import Json

FEWEST_SAFE = 8
FEWEST_NON_SAFE = 15
Z_90 = 1.645
# Beyond this the fit is singular in all but name, and exp() would overflow.
LARGEST_EXPONENT = 700


class TimedMove(NamedTuple):
    think_ms: float
    safe: bool
    hand_size: int
    total: int


def hesitation(moves: Sequence[TimedMove]) -> Json:
    safe = [move.think_ms for move in moves if move.safe]
    non_safe = [move.think_ms for move in moves if not move.safe]
    enough = len(safe) >= FEWEST_SAFE and len(non_safe) >= FEWEST_NON_SAFE
    ratio, low, high = (enough and _adjusted_ratio(moves)) or (None, None, None)
    return {
        "safe_ms": median(safe) if safe else None,
        "non_safe_ms": median(non_safe) if non_safe else None,
        "safe_moves": len(safe),
        "non_safe_moves": len(non_safe),
        "ratio": ratio,
        "low": low,
        "high": high,
    }


def _adjusted_ratio(moves: Sequence[TimedMove]) -> tuple[float, ...] | None:
    """Hand size and total are in the fit because children save safe cards for a small hand."""
    import numpy as np  # here, so that web processes never pay for it

    design = np.array(
        [[1, not move.safe, log(move.hand_size), log2(max(move.total, 1))] for move in moves]
    )
    times = np.log([move.think_ms for move in moves])
    rows, columns = design.shape
    coefficients, squares, rank, _ = np.linalg.lstsq(design, times)
    if rank < columns:
        return None
    beta = float(coefficients[1])
    sensitivity = np.linalg.pinv(design)[1]
    margin = Z_90 * sqrt(squares[0] / (rows - columns) * (sensitivity @ sensitivity))
    if abs(beta) + margin > LARGEST_EXPONENT:
        return None
    return tuple(round(exp(value), DECIMALS) for value in (beta, beta - margin, beta + margin))
