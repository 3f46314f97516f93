"""How bots play Tens."""

from random import Random

from games.catalogue.tens.rules import Draw, Lay, best_set, smallest_set
from games.rules.bots import EASY_SLIP_CHANCE, BotLevel
from games.rules.fields import Json
from games.rules.game import Move


def choose(view: Json, level: BotLevel, rng: Random) -> Move:
    hand = view["hand"]
    if level is BotLevel.EASY and rng.random() < EASY_SLIP_CHANCE:
        hand = rng.sample(hand, len(hand) - 1)  # it overlooks a card
    cards = best_set(hand) if level is BotLevel.SHARP else smallest_set(hand)
    if level is BotLevel.EASY and len(cards) > 3:  # too long a sum for it
        return Draw()
    return Lay(cards) if cards else Draw()
