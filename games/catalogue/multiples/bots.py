"""How bots play Multiples."""

from functools import cache
from random import Random

from games.catalogue.multiples.cards import CARDS, busts, jumped
from games.catalogue.multiples.events import Play
from games.rules.bots import EASY_SLIP_CHANCE, BotLevel
from games.rules.fields import Json
from games.rules.game import Move

TELLS_WITH_CARDS = (6, 3)
CALM_SLIP_CHANCE = 0.3
BUST = -6  # in stars: it nearly always loses the game


def choose(view: Json, level: BotLevel, rng: Random) -> Move:
    hand, multiple, has_stars = view["hand"], view["multiple"], "stars" in view
    total = view["carried"] + sum(entry["card"] for entry in view["pile"])
    fine = [card for card in hand if not busts(total, card, multiple)]
    if not fine or (level is BotLevel.EASY and rng.random() < _slip_chance(view)):
        return Play(rng.choice(hand))
    rng.shuffle(fine)
    if level is not BotLevel.SHARP:
        return Play(fine[0])
    worth = _worth(tuple(sorted(hand)), multiple, has_stars)
    card = max(fine, key=lambda card: worth[card] + _gain(total, card, multiple, has_stars))
    return Play(card, _saved(hand, card, multiple) if has_stars else None)


def _slip_chance(view: Json) -> float:
    """Right answers dazzle a Wobbly robot, so trying pays where blind tapping does not.

    It slips more on a small table, where each fact that a child lacks costs more busts.
    """
    if "stars" not in view:
        return EASY_SLIP_CHANCE
    return 0.25 + 3.5 / int(view["multiple"]) if view.get("dazzling") else CALM_SLIP_CHANCE


def _saved(hand: list[int], played: int, multiple: int) -> int | None:
    """A safe card that it holds back. Said twice a game, so that children still listen."""
    safe = [card for card in hand if card % multiple == 0]
    is_worth_saying = len(hand) in TELLS_WITH_CARDS and safe and played not in safe
    return safe[0] if is_worth_saying else None


def _gain(total: int, card: int, multiple: int, has_stars: bool) -> int:
    if busts(total, card, multiple):
        return BUST
    return has_stars and bool(jumped(total, card, multiple))


def _worth(hand: tuple[int, ...], multiple: int, has_stars: bool) -> dict[int, float]:
    """By card, what the hand is worth without it."""
    return {
        card: _outlook(hand[:index] + hand[index + 1 :], multiple, has_stars)
        for index, card in enumerate(hand)
    }


@cache
def _outlook(hand: tuple[int, ...], multiple: int, has_stars: bool) -> float:
    """The gains to expect from a hand played at its best, if any total may come up."""
    if not hand:
        return 0
    worth, gains = _worth(hand, multiple, has_stars).items(), _gains(multiple, has_stars)
    return sum(max([rest + gain[card] for card, rest in worth]) for gain in gains) / len(gains)


@cache
def _gains(multiple: int, has_stars: bool) -> list[dict[int, int]]:
    """For each remainder that a total can have, by card."""
    return [
        {card: _gain(total, card, multiple, has_stars) for card in CARDS}
        for total in range(1, multiple)
    ]
