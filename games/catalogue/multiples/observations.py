"""What a turn or a check of Multiples shows of the facts in the times table."""

from collections.abc import Collection, Sequence

from games.catalogue.multiples.rules import CARDS, busting, is_safe
from games.facts.observations import Dodge, Search

SMALLEST_COSTLY_PILE = 2


def from_check(multiple: int, size: int, total: int, picked: Collection[int]) -> Search | None:
    """Cards that lead past the table are left out, picked or not."""
    cards = [card for card in CARDS if total + card <= size * multiple]
    traps, chosen = busting(total, cards, multiple), tuple(c for c in cards if c in picked)
    if not traps:
        return None
    fits = [shift for shift in range(multiple) if busting(total + shift, cards, multiple) == chosen]
    return Search(
        found=tuple((total + card) // multiple for card in traps if card in chosen),
        overlooked=tuple((total + card) // multiple for card in traps if card not in chosen),
        harmless=len(cards) - len(traps),
        strays=len(set(chosen) - set(traps)),
        is_out_by_one=not {1, multiple - 1}.isdisjoint(fits),
        patterns=multiple if fits else 0,
    )


def from_turn(
    multiple: int, size: int, total: int, hand: Sequence[int], card: int, pile_size: int
) -> Dodge | None:
    """A safe card needs no fact, and a bust that takes no cards is hardly a mistake."""
    busts = busting(total, hand, multiple)
    facts = {c: (total + c) // multiple for c in busts if total + c <= size * multiple}
    harmless = [c for c in hand if c not in busts and not is_safe(total, c, multiple)]
    if not (facts and harmless and total) or (card not in facts and card not in harmless):
        return None
    is_cheap = pile_size < SMALLEST_COSTLY_PILE
    return Dodge(tuple(facts.values()), facts.get(card), len(harmless), is_cheap)
