"""How a game matches its robots to a child."""

from collections.abc import Callable, Sequence

from games.facts.knowledge import Knowledge, Level
from games.rules.bots import BotLevel

Results = Sequence[tuple[BotLevel, bool]]  # the robots and whether the child won, oldest first
Matching = Callable[[Knowledge, int, Results], BotLevel]  # given the topic


def up_and_down(known: Knowledge, topic: int, results: Results) -> BotLevel:
    """Stronger after a win and weaker after a loss, which evens out at half of the games."""
    if not results:
        return BotLevel.STEADY if known.level is Level.SECURE else BotLevel.EASY
    levels, (last, has_won) = list(BotLevel), results[-1]
    wanted = levels.index(last) + (1 if has_won else -1)
    return levels[wanted] if wanted in range(len(levels)) else last
