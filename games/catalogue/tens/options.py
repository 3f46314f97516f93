from dataclasses import dataclass, replace
from typing import Self

from games.rules.errors import Unreadable, gettext_noop
from games.rules.options import Number, Options, Topic, option

CARDS = range(1, 10)
DECK = tuple(CARDS) * 4


@dataclass(frozen=True, kw_only=True)
class TensOptions(Options):
    hand_size: int = option(
        Topic(
            label=gettext_noop("How many cards in a hand?"),
            help_text=gettext_noop(
                "Three cards mean easy sums, but more than half of the hands hold no set."
            ),
            allowed=range(3, 8),
            default=5,
        )
    )
    deals: int = option(
        Number(label=gettext_noop("Deals in a game"), allowed=range(1, 11), default=1)
    )
    decks: int | None = option(
        Number(
            label=gettext_noop("Decks"),
            help_text=gettext_noop("Leave it empty for one deck to every two seats."),
            allowed=range(1, 21),
            default=None,
        )
    )

    def for_table(self, seats: int) -> Self:
        pinned = replace(self, decks=self.decks or (seats + 1) // 2)
        if len(pinned.cards) < seats * self.hand_size:
            raise Unreadable(gettext_noop("There are too few decks to fill every hand."))
        return pinned

    @property
    def cards(self) -> tuple[int, ...]:
        """All that a deal is played with."""
        assert self.decks, "for_table comes first"
        return DECK * self.decks
