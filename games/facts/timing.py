"""Whether right answers came by heart or were worked out, from how long this child took.

A grid of kinds of child: by how long they take to type, by how long they work at a fact that they
do not recall, by how many they recall, and by how much their times vary. Within one kind, each
fact is by heart or not independently of the others. Times are log-normal, but for those in which
the child looked out of the window.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from math import log

import numpy as np
from numpy.typing import NDArray

from games.facts.fact import Fact

Array = NDArray[np.float64]

# A child who takes this long over every fact, the easiest too, is not just typing.
SLOWEST_TYPING = 10.3
USUAL_TYPING, TYPING_SPREAD = 3.7, 1.1
CLEARLY_SLOWER = 1.55  # times, or it is not called working out
PACES = np.geomspace(1.5, 24, 7)  # seconds of work at a middling fact
STEEPNESSES = (0.25, 1.0)  # some take about as long over any fact, and some count in steps
# The odds of recalling a fact of middling difficulty, with the share of children.
RECALL = {0.002: 0.14, 0.15: 0.12, 0.8: 0.2, 4.0: 0.18, 100.0: 0.36}
SPREADS = (0.2, 0.32, 0.48)
LOOKS_AWAY, LONGEST_LOOK = 0.07, 20  # the share of answers, and how many times longer they take

_AXES = (np.geomspace(0.8, 16, 25), PACES, STEEPNESSES, SPREADS)
TYPING, PACE, STEEPNESS, SPREAD = (each.ravel() for each in np.meshgrid(*_AXES))
_ODDS = np.array([*RECALL])[:, None]
_LOG_PRIOR = np.log([*RECALL.values()])[:, None] - np.log(TYPING / USUAL_TYPING) ** 2 / (
    2 * TYPING_SPREAD**2
)


class Timing:
    """Arrays have a row for each share of facts recalled, and a column for the rest of the grid."""

    def __init__(self, seconds: Mapping[Fact, Sequence[float]]) -> None:
        """Of each fact's latest right answers."""
        self._by_heart: dict[Fact, Array] = {}
        log_weights = _LOG_PRIOR.copy()
        for fact, times in seconds.items():
            logs, prior = np.log(times)[:, None], _prior(fact)
            quick, slow = (_density(logs, median).prod(axis=0) for median in _medians(fact))
            likelihood = prior * quick + (1 - prior) * slow
            self._by_heart[fact] = prior * quick / likelihood
            log_weights += np.log(likelihood)
        weights = np.exp(log_weights - log_weights.max())
        self.weights: Array = weights / weights.sum()
        self.typing = float(np.exp((self.weights * np.log(TYPING)).sum()))

    def by_heart(self, fact: Fact) -> float:
        """The chance of it, if the fact is known."""
        if self.typing > SLOWEST_TYPING:
            return 0
        chance = float((self.weights * self._by_heart.get(fact, _prior(fact))).sum())
        # One times often opens a round, when a child is still settling. Nobody works it out.
        return max(chance, 0.5) if 1 in fact else chance

    def within(self, seconds: float, fact: Fact) -> Array:
        """For each kind of child, the chance that a right answer comes in time."""
        quick, slow = _in_time(seconds, fact)
        return slow + self._by_heart.get(fact, _prior(fact)) * (quick - slow)


@cache
def _prior(fact: Fact) -> Array:
    """One times anything needs no thought, whatever else the child counts."""
    odds: Array = _ODDS * fact.ease**0.7 + (100 if 1 in fact else 0.3 if 10 in fact else 0)
    return odds / (1 + odds)


@cache
def _medians(fact: Fact) -> tuple[Array, Array]:
    """In log seconds: by heart, and worked out."""
    quick = TYPING * (0.9 + 0.05 * len(str(fact.product))) + 0.4 * (1 not in fact)
    work = PACE * (min(fact) / 5) ** STEEPNESS
    return np.log(quick), np.log(np.maximum(quick + work, CLEARLY_SLOWER * quick))


@cache
def _in_time(seconds: float, fact: Fact) -> tuple[Array, ...]:
    """The chance of it: by heart, and worked out."""
    return tuple(
        (1 - LOOKS_AWAY / 2) * _below((log(seconds) - median) / SPREAD) for median in _medians(fact)
    )


def _density(logs: Array, median: Array) -> Array:
    z = (logs - median) / SPREAD
    usual = np.exp(-(z**2) / 2) / (SPREAD * np.sqrt(2 * np.pi))
    density: Array = (1 - LOOKS_AWAY) * usual + LOOKS_AWAY * (_below(z) + 0.03) / log(LONGEST_LOOK)
    return density


def _below(z: Array) -> Array:
    """The normal distribution, to within 0.01."""
    share: Array = (1 + np.tanh(0.85 * z)) / 2
    return share
