"""The one times table that a child should work on now, and why."""

from dataclasses import dataclass
from enum import StrEnum

from games.facts.knowledge import FactState, Knowledge, Level
from games.facts.learner import Learner

MOST_FACTS_NAMED = 3
NOT_MET = Knowledge({})


class Why(StrEnum):
    NOT_MET = "not_met"
    TOO_EARLY = "too_early"  # met, but too little for a level
    DEVELOPING = "developing"
    NEEDS_HELP = "needs_help"
    ALL_SECURE = "all_secure"  # so this is the least firm of them, to keep it fresh


@dataclass(frozen=True)
class NextStep:
    game: str
    table: int
    why: Why
    facts: tuple[int, ...] = ()  # each k of the weakest k x table, in rising order


def what_next(learner: Learner, game: str) -> NextStep:
    """The first table in the school's order that is not secure. `game` is the one that has them."""
    known = {table: learner.knows.get((game, table), NOT_MET) for table in learner.table_order}
    for table, knowledge in known.items():
        if knowledge.level is not Level.SECURE:
            return NextStep(game, table, _why(knowledge), weakest_facts(knowledge, learner))
    table = min(known, key=lambda each: skill.mean if (skill := known[each].skill) else 1)
    return NextStep(game, table, Why.ALL_SECURE, weakest_facts(known[table], learner))


def has_met(knowledge: Knowledge) -> bool:
    return knowledge.level is not Level.UNCLEAR or any(f.met for f in knowledge.facts.values())


def weakest_facts(knowledge: Knowledge, learner: Learner) -> tuple[int, ...]:
    """Only those that the child has got wrong: one that is merely unproven is no weakness."""
    weak = [
        (fact.state is not FactState.MISSING, fact.chance, times)
        for times, fact in knowledge.facts.items()
        if times <= learner.times_up_to
        and fact.state in (FactState.MISSING, FactState.SHAKY)
        and fact.right < fact.met
    ]
    return tuple(sorted(times for *_, times in sorted(weak)[:MOST_FACTS_NAMED]))


def _why(knowledge: Knowledge) -> Why:
    if knowledge.level is Level.UNCLEAR:
        return Why.TOO_EARLY if has_met(knowledge) else Why.NOT_MET
    return Why.NEEDS_HELP if knowledge.level is Level.NEEDS_HELP else Why.DEVELOPING
