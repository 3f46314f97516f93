"""The facts of Tens, and what one turn shows of them.

The rates are assumptions, tried on simulated pupils only; docs/metrics.md has the results.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import prod

from msgspec import Struct

from games.catalogue.tens.rules import Cards, smallest_set, without
from games.facts.observations import Known, Likelihood

BONDS = range(1, 6)  # each is numbered by its smaller card
THREE_MAKE_TEN, THREE_MAKE_TWENTY, FOUR_OR_MORE = 6, 7, 8
FACTS = range(1, FOUR_OR_MORE + 1)
# The prior odds of knowing each fact, against one of middling difficulty.
EASE = (4, 2.5, 1.6, 1.6, 6, 1.2, 0.7, 0.3)
# A long set is easy to overlook, even for a child who can find one.
NOTICED_IF_KNOWN = {
    **dict.fromkeys(BONDS, 0.94),
    THREE_MAKE_TEN: 0.87,
    THREE_MAKE_TWENTY: 0.8,
    FOUR_OR_MORE: 0.7,
}
NOTICED_BY_LUCK = 0.05
# How often a child who sees a pair takes it, rather than another pair or a set that is no better.
OVER_A_PAIR, OVER_A_LARGER_SET = 0.4, 0.55
# The chance of a wrong sum: with care, while slipping in adding, and with a wrong bond in mind.
WRONG_WITH_CARE, WRONG_WHEN_MISADDING, WRONG_BOND_BELIEVED = 0.02, 0.5, 0.15
# Of wrong sums, those that are out by one: among slips, and among guesses.
SLIPS_NEAR, GUESSES_NEAR = 0.7, 0.22
BLIND_DRAWS, RIGHT_BY_LUCK = 0.35, 0.1


def bond_of(card: int) -> int:
    return min(card, 10 - card)


def fact_of(plain_set: Cards) -> int:
    if len(plain_set) == 2:
        return min(plain_set)
    if len(plain_set) == 3:
        return THREE_MAKE_TEN if sum(plain_set) == 10 else THREE_MAKE_TWENTY
    return FOUR_OR_MORE


def facts_in(hand: Cards) -> tuple[int, ...]:
    return _facts_in(tuple(sorted(hand)))


@lru_cache(maxsize=8192)
def _facts_in(hand: Cards) -> tuple[int, ...]:
    return tuple(sorted({fact_of(cards) for cards in _plain_sets(hand, (), 1)}))


def _plain_sets(rising: Cards, chosen: Cards, remainders: int) -> Iterator[Cards]:
    """Those that hold no smaller set. Bit n says that a group within `chosen` ends in n."""
    lacking = -sum(chosen) % 10
    for card in dict.fromkeys(rising):
        if card == lacking:
            yield (*chosen, card)
        elif not remainders >> (10 - card) & 1 and (later := rising[rising.index(card) + 1 :]):
            more = (remainders << card | remainders >> (10 - card)) % 2**10
            yield from _plain_sets(later, (*chosen, card), remainders | more)


@lru_cache(maxsize=4096)
def facts_laid(cards: Cards) -> tuple[int, ...]:
    """3 + 7 + 4 + 6 is two bonds, and no set of four."""
    found = set()
    while part := smallest_set(cards):
        found.add(fact_of(part))
        cards = without(cards, part)
    return tuple(sorted(found))


def _noticed(fact: int, known: Known) -> float:
    return NOTICED_IF_KNOWN[fact] if known[fact] else NOTICED_BY_LUCK


def _sees_none(facts: tuple[int, ...], known: Known) -> float:
    return prod(1 - _noticed(fact, known) for fact in facts)


class Found(Struct, frozen=True):
    """A right first lay. Choosing a set for its points, or for its ease, counts against nothing."""

    laid: tuple[int, ...]
    passed_over: tuple[int, ...]  # bonds that were as easy as any set, and cost no points

    @property
    def facts(self) -> tuple[int, ...]:
        return self.laid + self.passed_over

    @property
    def outcomes(self) -> dict[int, bool]:
        return dict.fromkeys(self.laid, True)

    def likelihood(self, known: Known) -> Likelihood:
        taken = OVER_A_PAIR if self.laid[0] in BONDS else OVER_A_LARGER_SET
        careful = prod(_noticed(fact, known) for fact in self.laid)
        careful *= prod(1 - taken * _noticed(bond, known) for bond in self.passed_over)
        blind = (1 - BLIND_DRAWS) * RIGHT_BY_LUCK * (1 - taken) ** len(self.passed_over)
        return Likelihood(careful, careful * (1 - WRONG_WHEN_MISADDING), blind)


class Overlooked(Struct, frozen=True):
    """A draw with sets in hand."""

    facts: tuple[int, ...]

    @property
    def outcomes(self) -> dict[int, bool]:
        return dict.fromkeys(self.facts, False)

    def likelihood(self, known: Known) -> Likelihood:
        careful = _sees_none(self.facts, known)
        return Likelihood(careful, careful, BLIND_DRAWS, trying=careful * BLIND_DRAWS)


class WrongSum(Struct, frozen=True):
    """A wrong first lay, with sets in hand."""

    held: tuple[int, ...]
    is_out_by_one: bool
    mistaken: tuple[int, ...]  # for a pair like 3 + 8, the bonds of both cards
    was_put_right: bool  # at the second try

    @property
    def facts(self) -> tuple[int, ...]:
        return tuple(sorted({*self.held, *self.mistaken}))

    @property
    def outcomes(self) -> dict[int, bool]:
        return dict.fromkeys(self.mistaken if self.was_put_right else self.facts, False)

    def likelihood(self, known: Known) -> Likelihood:
        slip = SLIPS_NEAR if self.is_out_by_one else 1 - SLIPS_NEAR
        guess = GUESSES_NEAR if self.is_out_by_one else 1 - GUESSES_NEAR
        blind = (1 - BLIND_DRAWS) * (1 - RIGHT_BY_LUCK) * guess
        believed = WRONG_BOND_BELIEVED * any(not known[bond] for bond in self.mistaken)
        careful = WRONG_WITH_CARE * slip + believed
        trying = careful + _sees_none(self.held, known) * blind
        return Likelihood(careful, WRONG_WHEN_MISADDING * slip, blind, trying)
