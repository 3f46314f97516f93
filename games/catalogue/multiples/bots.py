"""How bots play Multiples."""

from functools import cache
from random import Random

from games.catalogue.multiples.rules import Play, busts
from games.rules.bots import EASY_SLIP_CHANCE, BotLevel
from games.rules.fields import Json
from games.rules.game import Move

TELLS_WITH_CARDS = (6, 3)


def choose(view: Json, level: BotLevel, rng: Random) -> Move:
    hand, multiple = view["hand"], view["multiple"]
    total = view["carried"] + sum(entry["card"] for entry in view["pile"])
    fine = [card for card in hand if not busts(total, card, multiple)]
    if not fine or (level is BotLevel.EASY and rng.random() < EASY_SLIP_CHANCE):
        return Play(rng.choice(hand))
    rng.shuffle(fine)
    if level is not BotLevel.SHARP:
        return Play(fine[0])
    remainders = tuple(sorted(card % multiple for card in hand))
    card = min(fine, key=lambda card: _risk(_without(remainders, card % multiple), multiple))
    return Play(card, _saved(hand, card, multiple) if "stars" in view else None)


def _saved(hand: list[int], played: int, multiple: int) -> int | None:
    """A safe card that it holds back. Said twice a game, so that children still listen."""
    safe = [card for card in hand if card % multiple == 0]
    is_worth_saying = len(hand) in TELLS_WITH_CARDS and safe and played not in safe
    return safe[0] if is_worth_saying else None


@cache
def _risk(remainders: tuple[int, ...], multiple: int) -> float:
    """The forced busts to expect from a hand played at its best, if any total may come up."""
    if not remainders:
        return 0.0
    after = {kind: _risk(_without(remainders, kind), multiple) for kind in set(remainders)}
    ranked = sorted(after, key=after.__getitem__)
    best = after[ranked[0]]
    if ranked[0] == 0:  # a safe card can be played on any total
        return best
    # One total in N - 1 rules the best card out, leaving the next best or a bust.
    otherwise = after[ranked[1]] if len(ranked) > 1 else best + 1
    return best + (otherwise - best) / (multiple - 1)


def _without(remainders: tuple[int, ...], remainder: int) -> tuple[int, ...]:
    index = remainders.index(remainder)
    return remainders[:index] + remainders[index + 1 :]
