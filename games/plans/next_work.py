"""Which game teaches a times table to a child."""

from games.facts.fact import TIMES_TABLES, facts_of
from games.facts.learner import Learner
from games.facts.what_next import Why, what_next
from games.spec.registry import fact_round

ALL_LUCK_AT_CARDS = 2  # on an odd total every odd card busts, so careful play scores like guessing


def game_for(table: int, learner: Learner) -> str:
    """The card game, unless the table is the 2s or has to be got by heart: rounds do that.

    They also teach a child who is kept to a few facts, until most of its jumps can be asked.
    """
    step = what_next(learner)
    is_for_by_heart = step.table == table and step.why in (Why.BY_HEART, Why.KEEP_BY_HEART)
    allowed = sum(map(learner.allows, facts_of(table, learner.times_up_to)))
    by_rounds = table == ALL_LUCK_AT_CARDS or is_for_by_heart or 2 * allowed <= learner.times_up_to
    return fact_round().name if by_rounds else TIMES_TABLES
