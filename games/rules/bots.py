"""Bots choose from a seat's view, so they know no more than a child in that seat would."""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from games.rules.fields import Json
from games.rules.game import Move

EASY_SLIP_CHANCE = 0.45


class BotLevel(StrEnum):
    EASY = "easy"  # often plays without looking
    STEADY = "steady"  # makes no errors, and no plans
    SHARP = "sharp"  # plays for the end of the game


STAR_CHANCES = {BotLevel.EASY: 0.45, BotLevel.STEADY: 0.65, BotLevel.SHARP: 0.85}

Bot = Callable[[Json, BotLevel, Random], Move]
