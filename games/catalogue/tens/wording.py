"""The facts of Tens in words, and the ways to work them out."""

from django.utils.translation import gettext as _

from games.catalogue.tens.facts import BONDS, FOUR_OR_MORE, THREE_MAKE_TEN, THREE_MAKE_TWENTY
from games.catalogue.tens.rules import Cards
from games.facts.knowledge import FactState, Knowledge
from games.spec.families import Way

LARGER_SETS = {
    THREE_MAKE_TEN: ((2, 3, 5), (1, 3, 6), (4, 4, 2), (1, 2, 7)),
    THREE_MAKE_TWENTY: ((7, 7, 6), (9, 8, 3), (8, 7, 5), (9, 5, 6)),
    FOUR_OR_MORE: ((1, 2, 3, 4), (3, 3, 6, 8), (2, 4, 5, 9), (6, 7, 8, 9)),
}


def examples(fact: int) -> tuple[Cards, ...]:
    """The first stands for the fact where there is no room for its name."""
    return ((fact, 10 - fact), (10 - fact, fact)) if fact in BONDS else LARGER_SETS[fact]


def added(cards: Cards) -> str:
    return " + ".join(map(str, cards))


def sum_of(cards: Cards) -> str:
    return f"{added(cards)} = {sum(cards)}"


def name_of(fact: int) -> str:
    if fact in BONDS:
        return added(examples(fact)[0]).replace(" ", "\N{NO-BREAK SPACE}")
    if fact == FOUR_OR_MORE:
        return _("sets of four or more")
    return _("three cards that make %(total)s") % {"total": sum(examples(fact)[0])}


def known_neighbour(bond: int, known: Knowledge) -> int | None:
    firm = {number for number, fact in known.facts.items() if fact.state is FactState.KNOWN}
    return next((near for near in (bond + 1, bond - 1) if near in BONDS and near in firm), None)


def way_to(fact: int, known: Knowledge) -> Way:
    cards = examples(fact)[0]
    if fact not in BONDS:
        *first, last = cards
        start = _("Start from %(fact)s.") % {"fact": sum_of(tuple(first))}
        return Way(sum_of(cards), [start, _("Then %(sum)s.") % {"sum": sum_of((sum(first), last))}])
    if near := known_neighbour(fact, known):
        start = _("Start from %(fact)s.") % {"fact": sum_of(examples(near)[0])}
        return Way(sum_of(cards), [start, _("Move one across to the other number.")])
    fingers = _("Hold up %(high)s of your ten fingers.") % {"high": 10 - fact}
    return Way(sum_of(cards), [fingers, _("Count those that are down.")])
