"""Which facts of one table a child knows, and how they go about it, given all that was seen.

An exact Bayesian filter: one probability for every subset of known facts in every manner of
play. Being a likelihood, it is not biased by choosing questions for the child.
"""

from collections.abc import Sequence
from enum import Enum
from functools import cache, lru_cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.facts.observations import WRONG_WHEN_MISADDING, Observation, Occasion

Array = NDArray[np.float64]


class Half(Enum):
    LOWER, UPPER = range(2)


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
AT_ONCE = 30  # observations, whose likelihoods together cannot round to nothing

BLIND, MISADDING, MANNER_PRIOR, TRYING = map(np.array, zip(*MANNERS, strict=True))
CAREFUL = (1 - BLIND) * (1 - MISADDING)
RIGHT_IF_KNOWN = (1 - BLIND) * (1 - WRONG_WHEN_MISADDING * MISADDING)
_MANNER_DRIFT = np.eye(len(MANNERS)) + CHANGES_MANNER * MANNER_PRIOR[:, None]
_MIX = np.column_stack([CAREFUL * (1 - TRYING), (1 - BLIND) * MISADDING, BLIND, CAREFUL * TRYING])


class Posterior:
    def __init__(self, ease: tuple[float, ...], occasions: tuple[Occasion, ...]) -> None:
        """`ease` multiplies each fact's prior odds of being known. Oldest occasion first."""
        self.size = len(ease)
        joint = _filtered(ease, occasions).reshape(len(MANNERS), -1)
        self.joint = joint / joint.sum()
        self.manners = self.joint.sum(axis=1)

    @property
    def known(self) -> list[float]:
        """For each fact, the chance that the child knows it."""
        chances: list[float] = (self.joint.sum(axis=0) @ _bits(self.size)).tolist()
        return chances

    @property
    def blind(self) -> float:
        """The chance that the child often taps without looking."""
        return float(self.manners @ (BLIND >= OFTEN_BLIND))

    @property
    def misadding(self) -> float:
        return float(self.manners @ MISADDING)

    @property
    def skills(self) -> tuple[list[float], list[float]]:
        """The shares of the table that the child may get right, rising, and their probabilities."""
        shares, order, counts = _shares(self.size)
        return shares, (self.joint @ counts).ravel()[order].tolist()


@lru_cache(maxsize=24)  # a child's figures now go on from those of some weeks ago
def _filtered(ease: tuple[float, ...], occasions: tuple[Occasion, ...]) -> Array:
    """In proportion: by manner, by subset of the table's upper half, and of its lower half."""
    size, earlier = len(ease), occasions[:-1]
    joint = _time_passed(_filtered(ease, earlier), size) if earlier else _prior(ease).copy()
    joint *= _likelihood_of(occasions[-1], size)
    return joint


@lru_cache(maxsize=48)  # a game counts for several periods
def _likelihood_of(occasion: Occasion, size: int) -> Array:
    """In proportion, and shaped like `_filtered`."""
    seen = occasion.observations
    whole = _likelihood_of_some(seen[:AT_ONCE], size)
    for first in range(AT_ONCE, len(seen), AT_ONCE):
        whole *= _likelihood_of_some(seen[first : first + AT_ONCE], size) / whole.max()
    return whole


def _likelihood_of_some(seen: Sequence[Observation], size: int) -> Array:
    """Most observations bear on one half only, where they are far cheaper to multiply."""
    high, low = (np.ones((len(MANNERS), 2**facts)) for facts in (size - size // 2, size // 2))
    both: dict[tuple[int, ...], Array] = {}  # by their facts
    for each in seen:
        half, likelihoods = _spread(each, size)
        if half is Half.LOWER:
            low *= likelihoods
        elif half is Half.UPPER:
            high *= likelihoods
        else:
            both[each.facts] = likelihoods * both.get(each.facts, 1)
    whole: Array = np.einsum("mh,ml->mhl", high, low)
    for facts, likelihoods in both.items():  # "clip" only spares checking each index
        whole *= likelihoods.take(_subsets(size, facts), axis=1, mode="clip").reshape(whole.shape)
    return whole


@lru_cache(maxsize=2048)
def _spread(seen: Observation, size: int) -> tuple[Half | None, Array]:
    """Its likelihoods for each subset of the half that it bears on, if that is only one."""
    facts, lower, likelihoods = seen.facts, size // 2, _likelihoods(seen)
    if all(fact <= lower for fact in facts):
        return Half.LOWER, likelihoods.take(_subsets(lower, facts), axis=1)
    if all(fact > lower for fact in facts):
        return Half.UPPER, likelihoods.take(_subsets(size, facts)[:: 2**lower], axis=1)
    return None, likelihoods


def _time_passed(before: Array, size: int) -> Array:
    """Facts change independently, so the step factors into one for each half of the table."""
    manners = before.sum(axis=(1, 2))
    halves = _drift(size - size // 2).T @ before @ _drift(size // 2)
    halves[:, -1, -1] += LEARNS_ALL * manners
    changing = _MANNER_DRIFT / manners.sum()  # which also keeps the numbers from dwindling
    joint: Array = changing @ halves.reshape(len(MANNERS), -1)
    return joint.reshape(halves.shape)


@cache
def _shares(size: int) -> tuple[list[float], NDArray[np.intp], Array]:
    """For each manner and number of facts: sorted, their order, and which subsets have how many."""
    counts = np.arange(size + 1)
    shares = np.outer(RIGHT_IF_KNOWN / RIGHT_IF_KNOWN.max(), counts / size).ravel()
    order = np.argsort(shares, kind="stable")
    return shares[order].tolist(), order, 1.0 * (_bits(size).sum(axis=1)[:, None] == counts)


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
    return np.outer(MANNER_PRIOR, subsets).reshape(len(MANNERS), -1, 2 ** (len(ease) // 2))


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
    by_manner: Array = _MIX @ by_way.T
    return by_manner
