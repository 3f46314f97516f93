"""Which facts of one table a child knows, and how they go about it, given all that was seen.

An exact Bayesian filter: one probability for every subset of known facts in every manner of
play. Being a likelihood, it is not biased by choosing questions for the child.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.facts.observations import WRONG_WHEN_MISADDING, Observation

Array = NDArray[np.float64]


class Manner(NamedTuple):
    blind: float  # the share of moves made without looking
    misadding: float  # the share of the rest in which they slip in adding
    prior: float
    trying: float = 0.4  # the share of checks with no answer in sight in which they tap anyway


MANNERS = (
    Manner(0.0, 0.01, 0.25, trying=0.03),
    Manner(0.01, 0.01, 0.18, trying=0.9),
    Manner(0.08, 0.01, 0.07),
    Manner(0.18, 0.01, 0.06),
    Manner(0.28, 0.01, 0.06),
    Manner(0.40, 0.01, 0.06),
    Manner(0.52, 0.01, 0.06),
    Manner(0.66, 0.01, 0.06),
    Manner(0.82, 0.01, 0.06),
    Manner(0.98, 0.01, 0.06),
    Manner(0.0, 0.19, 0.07),
    Manner(0.0, 0.6, 0.03),
)
OFTEN_BLIND = 0.25
KNOWS_ALL = 0.36
# For the others: the odds of knowing a fact of middling difficulty, and the share of children.
ABILITIES = {0.25: 0.12, 1.0: 0.33, 3.0: 0.35, 8.0: 0.20}
# Between two games. Children also take a whole table in at once, and change their ways.
LEARNS, FORGETS, LEARNS_ALL, CHANGES_MANNER = 0.025, 0.004, 0.004, 0.01

BLIND, MISADDING, MANNER_PRIOR, TRYING = map(np.array, zip(*MANNERS, strict=True))
CAREFUL = (1 - BLIND) * (1 - MISADDING)
RIGHT_IF_KNOWN = (1 - BLIND) * (1 - WRONG_WHEN_MISADDING * MISADDING)
_MIX = np.column_stack([CAREFUL * (1 - TRYING), (1 - BLIND) * MISADDING, BLIND, CAREFUL * TRYING])


class Posterior:
    def __init__(self, ease: tuple[float, ...], games: Iterable[Sequence[Observation]]) -> None:
        """`ease` multiplies each fact's prior odds of being known. Games come oldest first."""
        self.size = len(ease)
        self.joint = _prior(ease).copy()
        for number, observations in enumerate(games):
            if number:
                self._let_time_pass()
            for each in observations:
                self.joint *= _likelihoods(each).take(_subsets(self.size, each.facts), axis=1)
                self.joint /= self.joint.sum()

    def _let_time_pass(self) -> None:
        # Facts change independently, so the step factors into one for each half of the table.
        high, low = _drift(self.size // 2), _drift(self.size - self.size // 2)
        halves = self.joint.reshape(len(MANNERS), len(high), len(low))
        joint = (high.T @ halves @ low).reshape(self.joint.shape)
        joint += np.outer(CHANGES_MANNER * MANNER_PRIOR, joint.sum(axis=0))
        joint[:, -1] += LEARNS_ALL * joint.sum(axis=1)
        self.joint = joint / joint.sum()

    @property
    def known(self) -> list[float]:
        """For each fact, the chance that the child knows it."""
        return list(map(float, self.joint.sum(axis=0) @ _bits(self.size)))

    @property
    def blind(self) -> float:
        """The chance that the child often taps without looking."""
        return float(self.joint.sum(axis=1) @ (BLIND >= OFTEN_BLIND))

    @property
    def misadding(self) -> float:
        return float(self.joint.sum(axis=1) @ MISADDING)

    @property
    def skills(self) -> list[tuple[float, float]]:
        """Each share of the table that the child may get right, rising, with its probability."""
        counts = np.arange(self.size + 1)
        by_count = self.joint @ (_bits(self.size).sum(axis=1)[:, None] == counts)
        shares = np.outer(RIGHT_IF_KNOWN / RIGHT_IF_KNOWN.max(), counts / self.size)
        return sorted(zip(shares.ravel().tolist(), by_count.ravel().tolist(), strict=True))


@cache
def _bits(size: int) -> Array:
    """A row for each subset, with a 1 for each fact in it."""
    return ((np.arange(2**size)[:, None] >> np.arange(size)) & 1).astype(float)


@cache
def _prior(ease: tuple[float, ...]) -> Array:
    bits, subsets = _bits(len(ease)), np.zeros(2 ** len(ease))
    for ability, share in ABILITIES.items():
        odds = ability * np.array(ease)
        subsets += share * (1 - KNOWS_ALL) * (np.where(bits, odds, 1) / (1 + odds)).prod(axis=1)
    subsets[-1] += KNOWS_ALL
    return np.outer(MANNER_PRIOR, subsets)


@cache
def _drift(size: int) -> Array:
    one = np.array([[1 - LEARNS, LEARNS], [FORGETS, 1 - FORGETS]])
    return reduce(np.kron, [one] * size)


@lru_cache(maxsize=512)
def _subsets(size: int, facts: tuple[int, ...]) -> NDArray[np.intp]:
    """For each subset of the table, which subset of these facts it holds."""
    held = _bits(size)[:, [fact - 1 for fact in facts]]
    return np.asarray(held @ 2 ** np.arange(len(facts)), dtype=np.intp)


@lru_cache(maxsize=8192)
def _likelihoods(seen: Observation) -> Array:
    """A row for each manner, and a column for each subset of the observation's facts."""
    subsets = (dict(zip(seen.facts, map(bool, row), strict=True)) for row in _bits(len(seen.facts)))
    ways = (seen.likelihood(known) for known in subsets)
    by_way: Array = np.array([(*w[:3], w.careful if w.trying is None else w.trying) for w in ways])
    return _MIX @ by_way.T
