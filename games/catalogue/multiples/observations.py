"""What a turn or a check of Multiples shows of the facts in the times table.

They are stored as they happened, since a school can change where its tables end.
"""

from functools import lru_cache

from msgspec import Struct

from games.catalogue.multiples.cards import CARDS, busting, safe_cards
from games.facts.observations import Dodge, Search

SMALLEST_COSTLY_PILE = 2


class Picks(Struct, frozen=True):
    """An answered check."""

    total: int
    picked: tuple[int, ...]

    def observation(self, multiple: int, size: int) -> Search | None:
        return _search(multiple, size, self.total, self.picked)


@lru_cache(maxsize=4096)  # most checks are answered in one of a few ways
def _search(multiple: int, size: int, total: int, picked: tuple[int, ...]) -> Search | None:
    """Cards that lead past the table are left out, picked or not."""
    cards = CARDS[: max(size * multiple - total, 0)]

    def busting_on(other_total: int) -> range:
        return cards[(-other_total - 1) % multiple :: multiple]

    traps, chosen = busting_on(total), [card for card in cards if card in picked]
    if not traps:
        return None
    fits = [by for by in range(multiple) if list(busting_on(total + by)) == chosen]
    near = {*busting_on(total - 1), *busting_on(total + 1)}
    return Search(
        found=tuple((total + card) // multiple for card in traps if card in chosen),
        overlooked=tuple((total + card) // multiple for card in traps if card not in chosen),
        harmless=len(cards) - len(traps),
        strays=len(set(chosen) - set(traps)),
        is_out_by_one=not {1, multiple - 1}.isdisjoint(fits),
        patterns=multiple if fits else 0,
        near=len(near),
        near_strays=len(near.intersection(chosen)),
    )


class Choice(Struct, frozen=True):
    """A turn on which some cards in hand would bust, and some would not."""

    total: int
    hand: tuple[int, ...]
    card: int
    pile_size: int

    def is_beyond(self, multiple: int, size: int) -> bool:
        """Whether every card that would bust leads past the table."""
        return self.total + min(busting(self.total, self.hand, multiple)) > size * multiple

    def observation(self, multiple: int, size: int) -> Dodge | None:
        """A safe card needs no fact, and a bust that takes no cards is hardly a mistake."""
        total, card = self.total, self.card
        if total >= size * multiple:
            return None
        busts = busting(total, self.hand, multiple)
        facts = {c: (total + c) // multiple for c in busts if total + c <= size * multiple}
        harmless = set(self.hand).difference(busts, safe_cards(total, self.hand, multiple))
        if not (facts and harmless and total) or (card not in facts and card not in harmless):
            return None
        is_cheap = self.pile_size < SMALLEST_COSTLY_PILE
        return Dodge(tuple(facts.values()), facts.get(card), len(harmless), is_cheap)
