"""Which robots give a child who tries about half of their games, at a table of four."""

from games.facts.knowledge import Knowledge, Level, Trouble
from games.rules.bots import BotLevel
from games.spec.robots import Results

LADDER = tuple(BotLevel)  # weakest first
LEAD_TO_CLIMB = 2  # more wins than losses


def robots_for(known: Knowledge, table: int, results: Results = ()) -> BotLevel:
    """The levels are far apart, so they change only while wins and losses are out of balance."""
    if known.trouble is Trouble.TAPS_BLINDLY:
        return BotLevel.STEADY  # whom luck does not beat
    if not results:
        return BotLevel.STEADY if known.level is Level.SECURE else BotLevel.EASY
    level, has_won = results[-1]
    balance = sum(1 if won else -1 for _, won in results)
    step = balance >= LEAD_TO_CLIMB if has_won else -(balance <= 0)
    wanted = LADDER.index(level) + step
    return LADDER[wanted] if wanted in range(len(LADDER)) else level
