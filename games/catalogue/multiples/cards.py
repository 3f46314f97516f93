"""What a card does to a total."""

from collections.abc import Iterable

CARDS = range(1, 11)


def busts(total: int, card: int, multiple: int) -> bool:
    return (total + card) % multiple == 0


def busting(total: int, cards: Iterable[int], multiple: int) -> tuple[int, ...]:
    return tuple([card for card in cards if (total + card) % multiple == 0])


def safe_cards(total: int, cards: Iterable[int], multiple: int) -> tuple[int, ...]:
    return busting(0, cards, multiple) if total % multiple else ()


def jumped(total: int, card: int, multiple: int) -> range:
    """The multiples that it passes. A bust jumps none."""
    if busts(total, card, multiple):
        return range(0)
    return range(total - total % multiple + multiple, total + card, multiple)
