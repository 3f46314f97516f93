"""Which robots give a child who tries about half of her games, at a table of four."""

from collections.abc import Sequence

from games.facts.knowledge import Knowledge, Level
from games.rules.bots import BotLevel

LADDER = tuple(BotLevel)  # weakest first
STREAK = 2  # wins or losses in a row that change the robots


def robots_for(
    known: Knowledge, table: int, recent: Sequence[tuple[BotLevel, bool]] = ()
) -> BotLevel:
    """`recent` holds her latest games on this table, oldest first, and whether she won each."""
    if not recent:
        return BotLevel.STEADY if known.level is Level.SECURE else BotLevel.EASY
    level, won = recent[-1]
    if list(recent[-STREAK:]) != [(level, won)] * STREAK:
        return level
    step = LADDER.index(level) + (1 if won else -1)
    return LADDER[min(max(step, 0), len(LADDER) - 1)]
