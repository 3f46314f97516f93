"""A fact of Tens on a printed sheet."""

from games.catalogue.tens.facts import BONDS
from games.catalogue.tens.wording import added, examples, name_of, way_to
from games.spec.teachers import BLANK, FactSheet, Sum


def _sums(fact: int) -> list[Sum]:
    """Each of its sets, with the last card left out."""
    sets = [*examples(fact), (10 + fact, 10 - fact)] if fact in BONDS else examples(fact)
    return [
        Sum(f"{added(cards[:-1])} + {BLANK} = {sum(cards)}", cards[-1])
        for cards in dict.fromkeys(sets)
    ]


FACT_SHEET = FactSheet(name=lambda hand_size, fact: name_of(fact), sums=_sums, way=way_to)
