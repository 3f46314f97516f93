"""A group's mean gain with its 95% interval, and the difference between two groups'."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance
from typing import NamedTuple

SMALLEST_GROUP = 5  # below this a mean tells too much of single children, and nothing of a method
Z_95 = 1.959964


class Gain(NamedTuple):
    children: int
    mean: float
    low: float
    high: float


def t_95(degrees: float) -> float:
    """Student's t by its Cornish-Fisher series: within 0.2% from four degrees of freedom."""
    z = Z_95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / degrees**power for power, term in enumerate(terms, start=1))


def gain(gains: Sequence[int]) -> Gain | None:
    if len(gains) < SMALLEST_GROUP:
        return None
    mean, margin = fmean(gains), t_95(len(gains) - 1) * sqrt(variance(gains) / len(gains))
    return Gain(len(gains), mean, mean - margin, mean + margin)


def difference(first: Sequence[int], second: Sequence[int]) -> Gain | None:
    """By Welch's method, which does not assume that the groups vary alike."""
    if min(len(first), len(second)) < SMALLEST_GROUP:
        return None
    a, b = variance(first) / len(first), variance(second) / len(second)
    mean, margin = fmean(first) - fmean(second), 0.0
    if a + b:
        degrees = (a + b) ** 2 / (a**2 / (len(first) - 1) + b**2 / (len(second) - 1))
        margin = t_95(degrees) * sqrt(a + b)
    return Gain(len(first) + len(second), mean, mean - margin, mean + margin)
