"""The few facts that a child works on now, if a teacher keeps them to a few at a time."""

from games.facts.fact import Fact, once_each
from games.facts.knowledge import Level
from games.facts.learner import Learner

AID = "few_facts"
AT_A_TIME = 3
# The landmarks, and then each of the others once it is a hop from one that came before.
ORDER = (1, 2, 10, 5, 3, 4, 6, 9, 7, 8, 11, 12)


def few_facts(learner: Learner) -> tuple[Fact, ...]:
    """The first that are not known, in a fixed order, so that each stays until it is.

    Those of a table that has shown itself secure without any work on it wait for all others.
    """
    record = learner.record

    def can_wait(fact: Fact) -> bool:
        table = record.table(fact.table)
        return table.level is Level.SECURE and not table.is_begun and not record.of(fact).is_weak

    to_learn = [fact for fact in _in_order(learner) if not learner.has_learnt(fact)]
    return tuple(sorted(to_learn, key=can_wait)[:AT_A_TIME])


def lately_learnt(learner: Learner) -> list[Fact]:
    """The known facts that came last before the newest of the child's few."""
    every = _in_order(learner)
    before = every[: max(map(every.index, learner.few), default=0)]
    return [fact for fact in before if learner.has_learnt(fact)][-AT_A_TIME:]


def _in_order(learner: Learner) -> list[Fact]:
    times = [each for each in ORDER if each <= learner.times_up_to]
    return once_each(Fact(each, table) for table in learner.table_order for each in times)
